import random

import pytest

from paperclass.text import words as module
from paperclass.text.lemmas import lemma
from paperclass.text.stopwords import STOP_WORDS
from paperclass.text.words import compounds, count_terms, mend, terms, words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The Named Entities of 2 x-ray corpora", ["name", "entity", "ray", "corpus"]),
        ("classiﬁcation of trans-\nlation", ["classification", "translation"]),
        ("Café cafe\u0301 “tree”—word", ["café", "café", "tree", "word"]),
        ("tree\ud800word", ["tree", "word"]),
        ("the 42 _", []),
    ],
)
def test_terms(text, expected):
    assert terms(text) == expected


def test_counts():
    assert count_terms("Trees, a tree and words") == {"tree": 2, "word": 1}


def test_terms_equal_their_naive_twin():
    rng = random.Random(0)
    pieces = ["The", "trees", "É", "ﬁ", "语", "Σ", "x", " ", " ", "’", "-", "3", "_", "\t", "\xa0"]
    for _ in range(300):
        text = "".join(rng.choices(pieces, k=12))
        assert terms(text) == [lemma(w) for w in words(text) if len(w) > 1 and w not in STOP_WORDS]


def test_the_cache_is_bounded(monkeypatch):
    monkeypatch.setattr(module, "_MOST_TOKENS", 5)
    many = [f"qq{a}{b}" for a in "abcde" for b in "abcde"] + ["q" * 1000]
    assert terms(" ".join(many)) == many
    assert sum(map(len, module._TERMS)) <= 5 * 4


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("trans-\nlation of\ntext", "translation of\ntext"),
        ("INTRO-\nDUCTION", "INTRODUCTION"),
        ("5-\ngram, top-\n10", "5-gram, top-10"),
        ("Chinese-\nEnglish", "Chinese-English"),
        ("word-\nnet", "word-net"),
        ("domain-\nspecific", "domain-specific"),
        ("in-\ndependent", "independent"),
        ("target–\naspect", "target–aspect"),
        ("a list\n-\nof one -\nitem", "a list\n-\nof one -\nitem"),
    ],
)
def test_mend(text, expected):
    assert mend(text, {"word-net"}) == expected


def test_compounds():
    assert compounds("A State-of-art (top-10) trans-\nlation") == {"state-of", "of-art", "top-10"}
