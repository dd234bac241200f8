from dataclasses import replace

from tests.writers.samples import ANALYZED, FAILED, from_record, saying, written

TOPICS_NOTE = ("N1", "paperclass topics: Parsing 93%; Tagging, Chunking 61%")


def fields(*results, **options):
    lines = written("ris", *results, **options).splitlines()
    return [tuple(line.split("  - ", 1)) for line in lines if line]


def test_topics_become_keywords_and_the_digest_a_note(tmp_path):
    (tmp_path / "p1.pdf").touch()
    assert fields(replace(ANALYZED, source=str(tmp_path / "p1.pdf")), folder=tmp_path) == [
        ("TY", "JOUR"),
        ("ID", "p1"),
        ("TI", "Lattices for Recipe Parsing"),
        ("L1", "p1.pdf"),
        ("KW", "Parsing"),
        ("KW", "Tagging, Chunking"),
        TOPICS_NOTE,
        (
            "N1",
            "paperclass digest: Problem: Recipes lack structure. (p. 1)"
            " | Method: We tag each step with a lattice. (p. 2) | Result: Accuracy rises to 91%.",
        ),
        ("ER", ""),
    ]


def test_every_input_field_survives_and_a_second_run_adds_nothing():
    own = [("TY", "CONF"), ("T1", "T"), ("N1", "Mine"), ("KW", "parsing"), ("C7", ""), ("N1", "2")]
    first = fields(from_record("ris", *own))
    assert first == [*own, ("KW", "Tagging, Chunking"), TOPICS_NOTE, ("ER", "")]
    assert fields(from_record("ris", *first[:-1])) == first


def test_continued_keywords_stay_apart_and_continued_prose_is_joined():
    record = from_record("ris", ("KW", "soup\nbread"), ("AB", "Two\nlines."))
    assert fields(record)[1:4] == [("KW", "soup"), ("KW", "bread"), ("AB", "Two lines.")]


def test_bibtex_and_tables_bring_their_citation():
    citation = [("AU", "A, A."), ("AU", "B, B."), ("PY", "2020"), ("T2", "J"), ("DO", "10.0/x")]
    entry = {"entrytype": "inproceedings", "author": "A, A.; B, B.", "date": "2020-05"}
    record = fields(from_record("bibtex", *entry.items(), ("booktitle", "J"), ("doi", "10.0/x")))
    assert record[0] == ("TY", "CPAPER")
    assert record[3:8] == citation
    row = {"DOI": "10.0/x", "Authors": "A, A.; B, B.", "Year": "2020", "Source title": "J"}
    assert fields(from_record("table", *row.items()))[3:8] == citation


def test_text_cannot_start_a_record():
    text = "a\r\nER  - \nTY  - JOUR\u2028TY  - JOUR\x85ER  - \x1cTY  - JOUR"
    record = from_record("ris", ("KW", text), ("AB", text))
    tags = [tag for tag, _ in fields(saying(text), record)]
    assert tags.count("TY") == tags.count("ER") == 2


def test_a_failure_says_why():
    assert ("N1", "paperclass error: it has no text: run OCR first") in fields(FAILED)
