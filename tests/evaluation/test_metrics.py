import random

import pytest

from paperclass.errors import CorpusError
from paperclass.evaluation.metrics import confusion_table, label_table, score
from tests.oracles import ANSWERS

# Each letter is a label. Right, guessed and gold: a has 2, 3, 2; b has 1, 1, 3; c has 0, 2, 1.
GOLD = ["a", "ab", "b", "bc"]
GUESS = ["a", "ac", "abc", ""]


def test_ten_metrics_by_hand():
    assert score(GOLD, GUESS) == pytest.approx(
        {
            "exact": 1 / 4,
            "accuracy": (1 + 1 / 3 + 1 / 3 + 0) / 4,
            "precision": (1 + 1 / 2 + 1 / 3 + 0) / 4,
            "recall": (1 + 1 / 2 + 1 + 0) / 4,
            "micro_p": 3 / 6,
            "micro_r": 3 / 6,
            "micro_f": 6 / 12,
            "macro_p": (2 / 3 + 1 + 0) / 3,
            "macro_r": (1 + 1 / 3 + 0) / 3,
            "macro_f": (4 / 5 + 2 / 4 + 0) / 3,
        }
    )


def test_agrees_with_scikit_learn():
    peer = ANSWERS["scores"]
    found = score(peer["gold"], peer["guess"])
    assert list(found.values()) == pytest.approx(peer["scores"], abs=1e-12)


@pytest.mark.parametrize(("gold", "guess", "value"), [("", "", 1), ("a", "", 0), ("", "a", 0)])
def test_zero_over_zero(gold, guess, value):
    assert set(score([gold], [guess]).values()) == {value}


def test_a_label_outside_the_gold_standard_lowers_micro_but_joins_no_macro_average():
    found = score(["a"], ["az"])
    assert (found["micro_p"], found["macro_p"]) == (0.5, 1)


def test_order_and_repeats_do_not_matter_and_the_metrics_are_ordered():
    rng = random.Random(0)
    for _ in range(50):
        pairs = [[rng.choices("abc", k=rng.randrange(4)) for _ in "gz"] for _ in range(6)]
        found = score(*zip(*pairs))
        assert found == score(*zip(*[(g * 2, z[::-1]) for g, z in reversed(pairs)]))
        assert 0 <= found["exact"] <= found["accuracy"] <= found["precision"] <= 1
        assert found["macro_f"] <= (found["macro_p"] + found["macro_r"]) / 2 + 1e-12


def test_tables():
    assert label_table(GOLD, GUESS).rows[0] == ("b", 3, 1, 1, 100, pytest.approx(100 / 3), 50)
    table = confusion_table(["a", "b", "b", "c"], ["c", "a", "ac", "c"], top=2)
    assert table.rows == (("b", "a", 2), ("a", "c", 1))


def test_no_papers():
    with pytest.raises(CorpusError, match="nothing to score"):
        score([], [])
