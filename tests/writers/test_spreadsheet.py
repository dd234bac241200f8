import csv
import io
from dataclasses import replace

import pytest

from paperclass.paper import Topic
from tests.writers.samples import ANALYZED, CLASSIFIED, FAILED, from_record, written


def sheet(*results, format="csv"):
    output = written(format, *results)
    assert output.startswith("\ufeff")
    dialect = "excel" if format == "csv" else "excel-tab"
    return list(csv.reader(io.StringIO(output[1:], newline=""), dialect))


def cell(text):
    return sheet(from_record("table", ("note", text)))[1][0]


@pytest.mark.parametrize("format", ["csv", "tsv"])
def test_a_row_for_each_paper(format):
    header, failed, analyzed = sheet(FAILED, ANALYZED, format=format)
    assert list(zip(header, analyzed)) == [
        ("id", "p1"),
        ("title", "Lattices for Recipe Parsing"),
        ("abstract", ""),
        ("paperclass_source", "papers/p1.pdf"),
        ("paperclass_topics", "Parsing; Tagging, Chunking"),
        ("paperclass_confidence", "0.930"),
        ("paperclass_probabilities", "0.930; 0.610"),
        ("paperclass_status", "confident"),
        ("paperclass_error", ""),
        ("paperclass_title_phrases", "Lattices (method); Recipe Parsing (problem)"),
        ("paperclass_key_problem", "Recipes lack structure. (p. 1)"),
        ("paperclass_key_method", "We tag each step with a lattice. (p. 2)"),
        ("paperclass_key_data", ""),
        ("paperclass_key_result", "Accuracy rises to 91%."),
    ]
    assert list(filter(None, failed)) == ["scan", "papers/scan.pdf", "failed", FAILED.error]


def test_a_table_keeps_its_columns_even_if_they_repeat_or_resemble_ours():
    fields = ("Year", "2020"), ("topics", "mine"), ("", "a"), ("", 'b,\n"c"'), ("Title", "T")
    header, row = sheet(from_record("table", *fields))
    assert tuple(zip(header, row))[:5] == fields
    assert all(name.startswith("paperclass_") for name in header[5:])


def test_mixed_inputs_lose_no_column():
    rows = sheet(
        CLASSIFIED,
        from_record("table", ("Title", "T"), ("a", "1")),
        from_record("table", ("b", "2"), ("TITLE", "U")),
    )
    assert [row[:4] for row in rows] == [
        ["Title", "a", "b", "id"],
        [CLASSIFIED.title, "", "", "p1"],
        ["T", "1", "", ""],
        ["U", "", "2", ""],
    ]


def test_a_second_run_replaces_the_answers_and_nothing_else():
    header, row = sheet(replace(ANALYZED, title="=1+1"))
    again = replace(from_record("table", *zip(header, row)), topics=(Topic("New", 0.5),))
    new_header, new_row = sheet(again)
    assert new_header == header
    assert [new for old, new in zip(row, new_row) if old != new] == ["New", "0.500", "0.500"]


def test_a_reference_brings_its_citation():
    header, row = sheet(from_record("ris", ("AU", "A"), ("AU", "B"), ("Y1", "2019/05//")))
    assert list(zip(header, row))[2:4] == [("authors", "A; B"), ("year", "2019")]


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-1+1", "@SUM(A1)", "  =1", "\t1", "＝1"])
def test_a_formula_becomes_text(text):
    assert cell(text) == "'" + text
    assert sheet(from_record("table", (text, "")))[0][0] == "'" + text


@pytest.mark.parametrize("text", ["-3", "-0.25", "-1,5", "+2", "-1e-05", "-12%", "-", "a=b"])
def test_a_number_stays_a_number(text):
    assert cell(text) == text


def test_a_cell_stays_within_the_limit_of_excel():
    assert cell("x" * 32_767) == "x" * 32_767
    assert cell("x" * 32_768) == "x" * 32_766 + "…"
    assert cell("x" + "😀" * 20_000) == "x" + "😀" * 16_382 + "…"
