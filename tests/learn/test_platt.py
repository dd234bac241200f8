import random
from math import exp, log

import pytest

from paperclass.learn.platt import Sigmoid, fit_sigmoid
from tests.oracles import ANSWERS


def test_two_margins_by_hand():
    # The curve can meet both targets: 4/5 for three positives at 1, 1/3 for one negative at −1.
    sigmoid = fit_sigmoid([[1, 1, 1, -1]], [True, True, True, False])
    assert (*sigmoid.a, sigmoid.b) == pytest.approx((-log(8) / 2, -log(2) / 2), abs=1e-4)
    assert (sigmoid(1), sigmoid(-1)) == pytest.approx((4 / 5, 1 / 3), abs=1e-4)


@pytest.mark.parametrize("peer", ANSWERS["platt"])
def test_agrees_with_libsvm(peer):
    sigmoid = fit_sigmoid([peer["margins"]], peer["positive"])
    assert (*sigmoid.a, sigmoid.b) == pytest.approx((peer["a"], peer["b"]), abs=1e-6)


def test_with_several_inputs_the_gradient_vanishes():
    rng = random.Random(0)
    rows = [(rng.gauss(0, 1), rng.gauss(0, 30), 1) for _ in range(200)]
    positive = [rng.random() < 1 / (1 + exp(3 - 4 * x + y / 30)) for x, y, _ in rows]
    sigmoid, yes = fit_sigmoid(list(zip(*rows))[:2], positive), sum(positive)
    targets = [(yes + 1) / (yes + 2) if y else 1 / (202 - yes) for y in positive]
    for i in range(3):
        slope = sum((t - sigmoid(*row[:2])) * row[i] for t, row in zip(targets, rows))
        assert slope == pytest.approx(0, abs=1e-2)


def test_a_step_that_overshoots_is_shortened():
    sigmoid = fit_sigmoid([[5] * 3 + [-1] * 500], [True] * 3 + [False] * 500)
    assert (sigmoid(5), sigmoid(-1)) == pytest.approx((4 / 5, 1 / 502), rel=1e-3)


def test_one_class_or_one_margin_gives_the_mean_target():
    assert fit_sigmoid([[0.5, -1]], [False, False])(9) == pytest.approx(1 / 4, abs=1e-5)
    assert fit_sigmoid([[1, 1]], [True, False])(1) == pytest.approx(1 / 2)


def test_probabilities_are_clipped_and_never_overflow():
    assert [Sigmoid((-1.0,), 0.0)(f) for f in (-1e9, 0, 1e9)] == [1e-7, 0.5, 1 - 1e-7]
