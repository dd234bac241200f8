"""The training corpus and the reproduction, on an invented data folder."""

import json

import pytest

from paperclass.experiments.rhetoric import reproduce
from paperclass.experiments.sentence_corpus import sentence_corpus
from tests.rhetoric.papers import abstract

STATEMENT = "We evaluate on the Fern corpus."
MENTION = "The Fern corpus is old."


@pytest.fixture
def data(tmp_path):
    def record(sentences):
        return {"sections": [{"heading": "Abstract", "sentences": sentences}]}

    def sentence(text, role=None):
        return {"text": text, "role": role, "heading": "Data"}

    marked = [sentence(s.text, s.role) for s in abstract(0).sentences]
    lines = [("1 Introduction", "sectionHeader"), ("Ferns grow.", "bodyText")]
    records = {
        "rhetoric": record([sentence(MENTION), sentence(STATEMENT), *marked]),
        "abstracts": record([sentence("Ferns.", "background"), sentence("Why?", "objective")]),
        "data_used": {
            "ncg_id": "rhetoric0",
            "sentences": [sentence("On Fern.", "data"), sentence("No.")],
        },
        "headings": {"lines": [{"text": text, "label": label} for text, label in lines]},
        "sections": {"headings": [{"text": "Introduction", "class": "introduction"}]},
    }
    for name, fields in records.items():
        (tmp_path / name).mkdir()
        rows = (json.dumps({"id": f"{name}{i}"} | fields) + "\n" for i in range(5))
        (tmp_path / name / "set.jsonl").write_text("".join(rows))
    return tmp_path


def test_what_is_unlabelled_is_no_counter_example_of_data(data):
    corpus = sentence_corpus(data)
    assert [s.role for s in corpus[5].sentences] == [None, "problem"]
    excerpts = [paper for paper in corpus if paper.fields == (("only", "data"),)]
    roles = {s.text: s.role for paper in excerpts for s in paper.sentences}
    assert roles[STATEMENT] == roles["On Fern."] == "data"
    assert MENTION not in roles and "No." not in roles
    assert not any(paper.id.startswith("data_used") for paper in corpus)


def test_reproduce_gives_four_tables_that_say_the_corpus_differs(data):
    tables = reproduce(data, seed=0)
    assert [table.title[:8] for table in tables] == [f"Table {n}" for n in (11, 12, 15, 16)]
    assert all("not the paper's" in table.note for table in tables)
    assert [len(table.rows) for table in tables] == [2, 5, 8, 8]
    assert tables[3].rows[0][1:8] == (69, 73, 72, 77, 100, 100, 0)  # Data is in one fold alone
