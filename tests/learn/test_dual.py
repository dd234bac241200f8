from math import hypot

import pytest

from paperclass.learn import dual
from paperclass.learn.dual import C_NEGATIVE, C_POSITIVE, STEPS, Fit, Machine, largest_norm
from paperclass.learn.lanes import Lanes, grouped, squared_length
from tests.learn.problems import problem

FINE = 2**20  # steps of β
SIZES = {"features": 12, "labels": 3}


def trained(rows, targets, epochs):
    """Each label's weights, after passes in order."""
    machine = Machine(Lanes(3, 2**62), [0] * 12, [0] * len(rows), FINE)
    for _ in range(epochs):
        for i, (row, target) in enumerate(zip(rows, targets)):
            x = grouped(*row, STEPS)
            machine.step(i, x, squared_length(x), target)
    table = map(machine.lanes.unpack, machine.weights)
    return [[weight / (FINE * STEPS) for weight in column] for column in zip(*table)]


def test_one_step_by_hand():
    # β = y / (‖x‖² + 1/(2C)): 1/1.0625 for the row's label, and −1/1.625 for the others.
    weights = trained([([0], [1.0])], [{1}], epochs=1)
    assert [w[0] for w in weights] == pytest.approx([-1 / 1.625, 1 / 1.0625, -1 / 1.625], abs=1e-3)


@pytest.mark.parametrize("seed", range(3))
def test_ends_where_the_gradient_of_the_objective_is_zero(seed):
    rows, targets = problem(seed, STEPS)
    for label, w in enumerate(trained(rows, targets, epochs=150)):
        gradient = list(w)
        for row, target in zip(rows, targets):
            y, c = (1, C_POSITIVE) if label in target else (-1, C_NEGATIVE)
            loss = max(0, 1 - y * sum(w[f] * value for f, value in zip(*row)))
            for f, value in zip(*row):
                gradient[f] -= 2 * c * loss * y * value
        assert hypot(*gradient) < 0.01
        assert 1 < hypot(*w) < largest_norm(len(rows))


def test_learns_and_centres_its_margins():
    rows, targets = problem(0, STEPS, size=90)
    fit = Fit(rows, targets, **SIZES)
    margins = list(map(fit.linear.margins, rows))
    held_out = list(map(fit.held_out, range(90)))
    for found in margins, held_out:
        assert sum(m.index(max(m)) in target for m, target in zip(found, targets)) > 70
    assert [sum(column) / 90 for column in zip(*margins)] == pytest.approx([0] * 3, abs=0.01)


def test_a_held_out_row_is_never_trained_on():
    """Each row has a feature of its own, so only an SVM that saw the row can tell its label."""
    rows, targets = [([i], [1.0]) for i in range(12)], [{i % 3} for i in range(12)]
    fit = Fit(rows, targets, **SIZES)
    for i, row in enumerate(rows):
        assert fit.held_out(i) == fit.held_out(i, row) == fit.held_out(i, ([], []))
        assert fit.linear.margins(row)[i % 3] > 0.5


@pytest.mark.parametrize("size", [2, 300])
def test_lanes_never_overflow(size, monkeypatch):
    """Rows with nothing in common make ‖w‖ as large as can be."""
    hard = [([i], [1.0]) for i in range(size)], [{0, i % 2} for i in range(size)]
    narrow = Fit(*hard, features=size, labels=3).linear
    assert all(hypot(*w) < 2**14 for w in zip(*map(narrow.integers, range(size))))
    monkeypatch.setattr(dual, "Lanes", lambda count, _: Lanes(count, 2**62))
    assert narrow == Fit(*hard, features=size, labels=3).linear
