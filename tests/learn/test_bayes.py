import pytest

from paperclass.learn.bayes import softmax, train_bayes
from tests.oracles import ANSWERS, sparse


def test_by_hand():
    # Class 0 has a prior of 2/3 and the likelihoods 4/6, 2/6; class 1 has 1/3 and 1/4, 3/4.
    model = train_bayes(
        list(map(sparse, [[2, 0], [1, 1], [0, 2]])), [0, 0, 1], features=2, labels=2
    )
    joint = [2 / 3 * (4 / 6) * (2 / 6) ** 2, 1 / 3 * (1 / 4) * (3 / 4) ** 2]
    expected = [p / sum(joint) for p in joint]
    assert softmax(model.margins(sparse([1, 2]))) == pytest.approx(expected, abs=1e-4)


def test_agrees_with_scikit_learn():
    peer = ANSWERS["bayes"]
    model = train_bayes(list(map(sparse, peer["train"])), peer["classes"], features=6, labels=3)
    for row, posterior in zip(peer["test"], peer["posteriors"]):
        assert softmax(model.margins(sparse(row))) == pytest.approx(posterior, abs=1e-3)


def test_an_empty_row_gets_the_prior_and_a_class_with_no_rows_gets_nothing():
    model = train_bayes([sparse([1])] * 4, [0, 0, 0, 2], features=1, labels=3)
    assert softmax(model.margins(sparse([]))) == pytest.approx([3 / 4, 0, 1 / 4])


def test_softmax_does_not_underflow():
    assert softmax([-1e5, -1e5]) == [0.5, 0.5]


def test_negative_counts_are_refused():
    with pytest.raises(ValueError, match="zero or more"):
        train_bayes([sparse([-1])], [0], features=1, labels=1)
