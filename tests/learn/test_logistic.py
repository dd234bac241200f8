import math
import random

import pytest

from paperclass.learn.logistic import logistic, train_logistic


def test_the_logistic_function_and_its_extremes():
    assert logistic(math.log(3)) == pytest.approx(0.75)
    assert (logistic(-1e9), logistic(1e9)) == (0, 1)


def test_it_reaches_the_optimum_that_gradient_descent_finds():
    rng = random.Random(0)
    xs = [[rng.randint(-255, 255) / 255 for _ in range(3)] for _ in range(40)]
    targets = [[k for k in range(2) if x[k] + rng.gauss(0, 0.5) > 0.2] for x in xs]
    rows = [(range(3), x) for x in xs]
    fit = train_logistic(rows, targets, features=3, labels=2, c=2, epochs=30, intercept=1)
    for label in range(2):
        w = [0.0] * 4
        for _ in range(300):
            gradient = list(w)
            for x, target in zip(([*x, 1] for x in xs), targets):
                p = 1 / (1 + math.exp(-sum(a * b for a, b in zip(w, x))))
                gradient = [g + 2 * (p - (label in target)) * v for g, v in zip(gradient, x)]
            w = [a - 0.04 * g for a, g in zip(w, gradient)]
        found = [fit.weights(f)[label] for f in range(3)] + [fit.bias[label]]
        assert found == pytest.approx(w, abs=0.01)


def test_saying_that_rows_are_dense_changes_nothing():
    rng = random.Random(0)
    rows = [(range(5), [rng.gauss(0, 1) for _ in range(5)]) for _ in range(50)]
    targets = [[int(values[0] > values[1])] for _, values in rows]
    fits = [train_logistic(rows, targets, features=5, labels=2, dense=d) for d in (False, True)]
    assert fits[0] == fits[1]
