from collections import Counter
from math import log

import pytest

from paperclass.learn.vectors import unit
from paperclass.paper import Segments
from paperclass.topics.backoff import Backoff
from paperclass.topics.binary import Binary
from paperclass.topics.features import Features, View, fit_space
from tests.oracles import ANSWERS

PAPER = Segments("Noun Phrases in Verse", "author", "apple", "pear", "plum", "the 2 figs", "lime")
TAIC = {"noun", "phrase", "verse", "apple", "pear", "fig"}
BIGRAMS, SIGNOUNS = {"bigram:noun phrase"}, {"noun:noun", "noun:phrase", "noun:in+verse"}


def paper(words):
    return Features("", {"title": Counter(words)})


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("all", TAIC | {"plum"}),
        ("taic", TAIC),
        ("taic+bigram", TAIC | BIGRAMS),
        ("taic+signoun", TAIC | SIGNOUNS),
        ("taic+bigram+signoun", TAIC | BIGRAMS | SIGNOUNS),
    ],
)
def test_the_five_feature_sets(name, expected):
    method = Binary(name)
    assert method.features(PAPER).bag(method.view().parts) == Counter(expected)


@pytest.mark.parametrize(
    ("variant", "basic", "df_cut"),
    [
        ("BM1", BIGRAMS, False),
        ("BM2", BIGRAMS, True),
        ("BM3", SIGNOUNS, False),
        ("BM4", SIGNOUNS, True),
        ("BM5", BIGRAMS | SIGNOUNS, False),
        ("BM6", BIGRAMS | SIGNOUNS, True),
    ],
)
def test_the_stages_of_table_2(variant, basic, df_cut):
    method, expected = Backoff(variant), basic | {"noun", "phrase"}
    for view, added in zip(method.views(), ("verse", "apple", "pear", "fig"), strict=True):
        expected.add(added)
        assert (set(method.features(PAPER).bag(view.parts)), view.df_cut) == (expected, df_cut)


def test_counts_add_up_over_the_parts():
    assert Binary().features(Segments("Cats", "", "cat cat")).bag(["title", "abstract"]) == {
        "cat": 3
    }


def test_weights_by_hand():
    training = list(map(paper, ["aab", "ab", "ac"]))
    tfidf, _ = fit_space(View(("title",), "tfidf", df_cut=True), training)
    assert tfidf.vocabulary.terms == ("a", "b")
    assert tfidf.row(paper("abbcz")) == ([0, 1], pytest.approx([1, 2 * (log(4 / 3) + 1)]))
    binary, _ = fit_space(View(("title",), "binary", df_cut=False), training)
    assert binary.row(paper("abbcz")) == ([0, 1, 2], [1, 1, 1])


@pytest.mark.parametrize("case", ANSWERS["tfidf"]["cases"])
def test_agrees_with_scikit_learn(case):
    view = View(("title",), "binary" if case["binary"] else "tfidf", case["df_cut"])
    space, _ = fit_space(view, list(map(paper, ANSWERS["tfidf"]["train"])))
    assert list(space.vocabulary.terms) == case["terms"]
    for words, expected in zip(ANSWERS["tfidf"]["test"], case["rows"]):
        found = dict(zip(*unit(space.row(paper(words)))))
        assert [found.get(f, 0) for f in range(len(expected))] == pytest.approx(expected, abs=1e-12)
