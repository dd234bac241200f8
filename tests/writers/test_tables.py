import io
import json
import textwrap

import pytest

from paperclass.paper import Table
from paperclass.writers.tables import write_tables

SCORES = Table(
    "Scores",
    ("measure", "p", "papers"),
    (("exact match on held-out papers", 0.00001, 1972), ("micro|F", 0.5, None)),
    note="1. Invented figures.",
)


def report(format, *tables, **options):
    out = io.StringIO()
    write_tables(tables, format, out, **options)
    return out.getvalue()


def test_text_wraps_words_and_aligns_numbers():
    assert report(
        "text", SCORES, Table("Empty", ("a",), (), "Nothing."), width=32
    ) == textwrap.dedent("""\
        Scores
        measure                p  papers
        ───────────────  ───────  ──────
        exact match on   1.0e-05    1972
        held-out papers
        micro|F            0.500
        1. Invented figures.

        Empty
        Nothing.
        """)


def test_a_narrow_window_breaks_words_but_never_numbers():
    table = Table("T", ("x" * 50, "n"), (("y" * 50, 123456789012),))
    lines = report("text", table, width=24).splitlines()
    assert max(map(len, lines)) == 24
    assert "yyyyyyyyyy  123456789012" in lines
    assert "123456789012" in report("text", table, width=5)


def test_zero_has_no_sign():
    assert report("text", Table("T", ("n",), ((-0.0,),), digits=1)).endswith("\n0.0\n")


def test_markdown():
    assert (
        report("markdown", SCORES)
        == textwrap.dedent(r"""
        ## Scores

        | measure | p | papers |
        | --- | ---: | ---: |
        | exact match on held-out papers | 1.0e-05 | 1972 |
        | micro\|F | 0.500 |  |

        1\. Invented figures.
        """).lstrip()
    )


def test_json_keeps_every_digit_and_stays_valid():
    table = Table("T", ("a", "b"), ((1 / 3, float("nan")),))
    assert json.loads(report("json", table)) == [
        {"title": "T", "columns": ["a", "b"], "rows": [[1 / 3, None]], "note": ""}
    ]
    assert json.loads(report("json")) == []


@pytest.mark.parametrize("format", ["text", "markdown", "json"])
def test_no_escape_code_gets_through(format):
    code = "\x1b[2J"
    assert "\x1b" not in report(format, Table(code, (code,), ((code,),), code))
