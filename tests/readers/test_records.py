import json
import tracemalloc

import pytest

from paperclass.paper import Line, Phrase, Section, Sentence
from paperclass.readers import scan
from tests.readers.reading import FIXTURES, only, outcomes, saved


def test_sections_and_sentences_are_kept_one_for_one():
    sections = [
        {"heading": " Odd  spacing ", "text": ""},
        {"heading": "B", "level": 2, "sentences": [{"text": "One. Two.", "role": "data"}, ""]},
        {},
    ]
    assert only({"sections": sections}).sections == (
        Section(" Odd  spacing "),
        Section("B", sentences=(Sentence("One. Two.", "data"), Sentence("")), level=2),
        Section(""),
    )


def test_the_shapes_of_training_records():
    assert only({"lines": [{"text": "T", "label": "title"}]}).lines == (Line("T", label="title"),)
    headings = [{"text": "Prior Art", "class": "related_work"}]
    assert only({"headings": headings}).sections == (Section("Prior Art", kind="related_work"),)
    paper = only({"phrases": [{"text": "Parsing", "role": "problem"}], "source": "x", "n": 1})
    assert paper.phrases == (Phrase("Parsing", "problem"),)
    assert paper.fields == (("source", "x"), ("n", "1"))
    sentences = [{"text": "S.", "role": None, "heading": "H"}]
    assert only({"sentences": sentences}).sections == (Section("H", sentences=(Sentence("S."),)),)


@pytest.mark.parametrize(
    ("given", "labels"),
    [
        (["A; B", " C ", "", "C", 3], ("A; B", "C", "3")),
        ("Anaphora, Coreference; Parsing|Speech", ("Anaphora, Coreference", "Parsing", "Speech")),
        (0, ("0",)),
        (None, ()),
        (float("nan"), ()),
    ],
)
def test_labels(given, labels):
    assert only({"labels": given}).labels == labels


def test_keys_in_any_case_and_the_users_own_keys():
    paper = only({"ID": 7, "Title": "T", "track": "X"}, columns={"labels": "Track"})
    assert (paper.id, paper.title, paper.labels) == ("7", "T", ("X",))


def test_text_is_made_writable():
    assert only(rb'{"text": "a\ud800b\r\n\ud835\udc65"}').text == "a?b\n\U0001d465"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"title": "cut', "not valid JSON (unterminated string starting at column 11)"),
        (b"[1]", "not a record"),
        (b'{"title": 1}', '"title" must be a string'),
        (b'{"sections": "text"}', '"sections" must be a list'),
        (b'{"title": "caf\xe9"}', "not UTF-8 text"),
        (b"[" * 100_000, "the JSON nests too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_is_named_and_the_rest_are_read(tmp_path, line, cause):
    path = saved(tmp_path / "a.jsonl", b'{"id": "first"}\n\n' + line + b"\n{}")
    first, message, last = outcomes(path)
    assert (first.id, last.id) == ("first", "a:4")
    assert message.startswith(f"{path}, line 3: {cause}")


def test_a_broken_record_keeps_its_id():
    entries = scan([b'{"id": "p1", "title": 1}', {"id": "p2", "title": 1}])
    assert [entry.id for entry in entries] == ["p1", "p2"]


@pytest.mark.parametrize("name", ["a.json", "a.jsonl", "a"])
def test_indented_json_holds_one_record_or_an_array(tmp_path, name):
    assert only(saved(tmp_path / name, json.dumps({"title": "T"}, indent=1))).id == "a"
    paper, message = outcomes(saved(tmp_path / name, json.dumps([{"title": "T"}, 1], indent=1)))
    assert (paper.id, paper.title) == ("a:1", "T")
    assert ", record 2: not a record" in message


def test_a_json_file_may_hold_lines_but_must_hold_papers(tmp_path):
    assert len(outcomes(saved(tmp_path / "a.json", '{"title": "A"}\n{"title": "B"}\n'))) == 2
    assert "no record has" in only(saved(tmp_path / "a.json", '{"version": 1}'))


def test_json_lines_stream_in_flat_memory(tmp_path):
    path = saved(tmp_path / "big.jsonl", (json.dumps({"text": "word " * 4000}) + "\n") * 200)
    tracemalloc.start()
    length = sum(len(entry.read().text) for entry in scan([path]))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert length == 4_000_000
    assert peak < length / 5


def test_the_sample_corpus():
    papers = outcomes(FIXTURES / "corpus.jsonl")
    assert sorted(len(paper.labels) for paper in papers) == [1] * 32 + [2] * 4
