import pickle

import pytest

from paperclass.learn.linear import Linear, linear

MODEL = linear([[1, -2], [0, 4], [3, 1]], [0.5, -1], unit=0.5)
ROW = [2, 0], [0.25, 2]


def test_margins_by_hand():
    assert MODEL.features == 3
    assert MODEL.weights(1) == pytest.approx([0, 2])
    assert MODEL.margins(ROW) == pytest.approx([0.5 + 0.375 + 1, -1 + 0.125 - 2], abs=1e-4)
    assert MODEL.margins(([], [])) == [0.5, -1]


def test_contributions_add_up_to_the_margin():
    pushes = [push for _, push in MODEL.contributions(ROW, 1)]
    assert sum(pushes) + MODEL.bias[1] == pytest.approx(MODEL.margins(ROW)[1], abs=1e-12)


def test_large_counts_do_not_overflow():
    assert MODEL.margins(([1], [10**9])) == pytest.approx([0.5, 2e9])


@pytest.mark.parametrize("weights", [[], [[0, 0]]])
def test_no_weight_leaves_the_bias(weights):
    assert linear(weights, [1, 2]).margins((range(len(weights)), [1])) == [1, 2]


def test_travels_to_a_worker_after_use():
    margins = MODEL.margins(ROW)
    assert pickle.loads(pickle.dumps(MODEL)).margins(ROW) == margins


def test_a_ragged_table_is_refused():
    with pytest.raises(ValueError, match="each label"):
        Linear(bytes(6), 1.0, (0.0, 0.0))
