from math import hypot, log

import pytest

from paperclass.learn.vectors import Vocabulary, fit_vocabulary, unit

DOCUMENTS = [{"tree", "parse"}, {"tree", "word"}, {"tree", "parse", "rare"}]
KNOWN = fit_vocabulary(DOCUMENTS, min_df=2)


def test_rare_terms_go_and_the_rest_are_sorted():
    assert Vocabulary(("parse", "tree"), (2, 3), 3) == KNOWN


def test_tfidf_by_hand():
    parse = 2 * (log(4 / 3) + 1)
    features, values = KNOWN.tfidf({"tree": 1, "rare": 9, "parse": 2})
    assert features == [1, 0]
    assert values == pytest.approx([1 / hypot(1, parse), parse / hypot(1, parse)])


def test_unknown_terms_are_left_out():
    terms = ["tree", "new", "parse", "tree"]
    assert KNOWN.tally(terms) == ([1, 0], [2, 1])
    assert KNOWN.binary(terms) == ([1, 0], [1, 1])
    assert KNOWN.tfidf({"new": 1}) == KNOWN.tally([]) == unit(([], [])) == ([], [])


def test_sizes_must_agree():
    with pytest.raises(ValueError, match="frequency"):
        Vocabulary(("tree",), (), 1)
