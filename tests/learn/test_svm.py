import pytest

from paperclass.learn import svm
from paperclass.learn.lanes import Lanes
from paperclass.learn.svm import STEPS, cross_train, train_svm
from tests.learn import naive_svm
from tests.learn.problems import problem

SIZES = {"features": 12, "labels": 3}


def test_two_steps_by_hand():
    # λ = 1/2. Both rows violate, so w = Σ y·x / (λt) with t = 2.
    model = train_svm([([0], [1]), ([1], [1])], [[0], []], features=2, labels=1, epochs=1)
    assert model.weights(0) + model.weights(1) == pytest.approx([1, -1])
    assert model.bias == (0,)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("c", [0.13, 1.1, 47])
def test_equals_its_naive_twin(seed, c):
    rows, targets = problem(seed, STEPS)
    settings = {"c": c, "epochs": 4, "intercept": 0.2, "seed": seed, **SIZES}
    model = train_svm(rows, targets, **settings)
    for label, (*weights, bias) in enumerate(naive_svm.train_svm(rows, targets, **settings)):
        found = [model.weights(feature)[label] for feature in range(12)]
        assert found == pytest.approx(weights, abs=model.scale)
        assert model.bias[label] == pytest.approx(0.2 * bias, abs=1e-6)


def test_the_folds_leave_the_full_svm_alone_and_never_see_their_own_labels():
    rows, targets = problem(0, STEPS)
    folds = [range(10), range(10, 30)]
    model, margins = cross_train(rows, targets, folds, **SIZES)
    assert model == train_svm(rows, targets, **SIZES)
    _, changed = cross_train(rows, [{2}] * 10 + targets[10:], folds, **SIZES)
    assert changed[:10] == margins[:10]
    assert changed[10:] != margins[10:]


@pytest.mark.parametrize(("value", "c"), [(1, 1), (1, 1e-3), (1, 1e4), (300, 1), (-300, 1e3)])
def test_lanes_never_overflow(value, c, monkeypatch):
    """Equal rows with opposite labels violate for ever, which makes the sums as large as can be."""
    hard = [([0, 1], [value, value])] * 60, [[i % 2, 2] for i in range(60)]
    model = train_svm(*hard, features=2, labels=3, c=c)
    monkeypatch.setattr(svm, "Lanes", lambda count, _: Lanes(count, 2**62))
    assert model == train_svm(*hard, features=2, labels=3, c=c)
