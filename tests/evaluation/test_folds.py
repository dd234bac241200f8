import random

import pytest

from paperclass.errors import CorpusError, SettingError
from paperclass.evaluation.folds import folds, without


def test_each_item_is_held_out_once_in_folds_of_even_size():
    found = folds(range(23), 5, 0)
    assert sorted(i for fold in found for i in fold) == list(range(23))
    assert sorted(map(len, found)) == [4, 4, 5, 5, 5]


def test_a_group_never_straddles():
    groups = random.Random(0).choices("abcdefgh", k=40)
    for fold in folds(groups, 3, 0):
        assert fold
        assert {groups[i] for i in fold}.isdisjoint(without(groups, fold))
        assert len(fold) + len(without(groups, fold)) == 40


def test_the_seed_alone_fixes_the_folds():
    state = random.getstate()
    assert folds("abcdefghij", 3, 1) == folds(range(10), 3, 1) != folds(range(10), 3, 2)
    assert random.getstate() == state


def test_refusals():
    with pytest.raises(CorpusError, match=r"3 folds need 3 different papers or more, .* has 2"):
        folds("aab", 3, 0)
    with pytest.raises(SettingError, match="2 folds or more"):
        folds("abc", 1, 0)
