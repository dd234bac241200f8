import random
import re
import textwrap
from dataclasses import replace

import pytest

from paperclass.paper import Phrase, Section, Topic
from paperclass.writers import phrasing
from paperclass.writers.safe import printable
from paperclass.writers.terminal import cells, wrap
from tests.writers.samples import ANALYZED, CLASSIFIED, FAILED, saying, written


def test_the_view_of_a_paper():
    assert written("text", FAILED, ANALYZED, width=48) == textwrap.dedent("""\
        Lattices for Recipe Parsing
        papers/p1.pdf
          Topics   Parsing 93% · Tagging, Chunking 61%
          Title    Lattices (method) ·
                   Recipe Parsing (problem)
          Problem  Recipes lack structure. (p. 1)
          Method   We tag each step with a lattice.
                   (p. 2)
          Data     none found
          Result   Accuracy rises to 91%.
          Outline  1 Introduction · 2 Model

        """)


@pytest.mark.parametrize(
    ("status", "words"),
    [
        ("unsure", "unsure"),
        ("out_of_scope", "paperclass train"),
        ("no_text", "too little English text"),
    ],
)
def test_doubt_is_put_in_words(status, words):
    assert words in written("text", replace(CLASSIFIED, topics=(), topic_status=status))


def test_a_record_is_named_by_its_file_and_its_id():
    assert "\nall.csv, p1\n" in written("text", replace(CLASSIFIED, source="all.csv"))


def test_rounding_never_claims_certainty():
    assert "A 99%" in written("text", replace(CLASSIFIED, topics=(Topic("A", 0.9999),)))


@pytest.mark.parametrize("width", [20, 33, 80])
def test_wide_text_fits_and_colour_changes_nothing_else(width):
    results = ANALYZED, saying("形態素解析" * 20 + " https://example.org/" + "x" * 90)
    plain = written("text", *results, width=width)
    assert (
        max(len(line) + len(re.findall("[形態素解析]", line)) for line in plain.splitlines())
        <= width
    )
    coloured = written("text", *results, width=width, colour=True)
    assert coloured != plain
    assert re.sub(r"\x1b\[[\d;]+m", "", coloured) == plain


def test_printable_text_cannot_command_a_terminal():
    assert printable("a\x1b[2J\x9b\u202e\udce9b\r\nc é語") == "a�[2J���b c é語"


def test_cells():
    assert [cells(text) for text in ("abc", "e\u0301", "語", "\x1b[1ma\x1b[0m")] == [3, 1, 2, 1]


def test_wrap_agrees_with_the_standard_library():
    rng = random.Random(0)
    for _ in range(200):
        text = " ".join("x" * rng.randint(1, 9) for _ in range(rng.randint(1, 30)))
        width = rng.randint(9, 40)
        assert wrap(text, width) == textwrap.wrap(text, width)


def test_an_outline_skips_no_depth():
    levels = (2, 4, 4, 3, 2, None)
    sections = (Section(""), *(Section("H", level=level) for level in levels))
    outline = phrasing.outline(replace(ANALYZED, sections=sections))
    assert [depth for depth, _ in outline] == [0, 1, 1, 1, 0, 0]


def test_marking_phrases_loses_none_of_the_title():
    phrases = (Phrase("Tags", "method"), Phrase("absent", "data"), Phrase("Tags", "problem"))
    parts = phrasing.title_parts(replace(ANALYZED, title="Tags for Tags?", title_phrases=phrases))
    assert [part for part in parts if part[0]] == [
        ("Tags", "method"),
        (" for ", ""),
        ("Tags", "problem"),
        ("?", ""),
    ]
