import random
from math import cos, dist, radians, sin

import pytest

from paperclass.learn.mlknn import train_mlknn
from paperclass.learn.neighbours import index
from paperclass.learn.vectors import unit
from tests.oracles import sparse


def at(degrees):
    return sparse([cos(radians(degrees)), sin(radians(degrees))])


def test_by_hand():
    # The nearest other row: 0° and 10° have each other, 25° has 10°, 80° and 90° have each other.
    model = train_mlknn(
        list(map(at, (0, 10, 25, 80, 90))), [[0], [0], [], [], []], features=2, labels=1, k=1
    )
    assert (model.present, model.absent) == (((0, 2),), ((2, 1),))
    (evidence,) = model.evidence(at(4))
    assert evidence == pytest.approx((1, 3 / 7, 3 / 4, 2 / 5))
    assert evidence.posterior == pytest.approx(45 / 77)


def test_a_row_is_not_its_own_neighbour_in_training_but_its_copy_is():
    model = train_mlknn([at(0), at(0), at(90)], [[0], [], []], features=2, labels=1, k=1)
    assert (model.present, model.absent) == (((1, 0),), ((0, 2),))
    assert model.evidence(at(0))[0].votes == 1  # a new row may meet any training row


def test_exactly_k_are_nearest_and_ties_go_to_the_earlier():
    stored = index([at(0)] * 4, 2)
    assert stored.nearest(at(0), 2) == stored.nearest(at(0), 2, skip=3) == [(0, 1), (1, 1)]
    assert stored.nearest(at(0), 2, skip=0) == [(1, 1), (2, 1)]


def brute_force(points, targets, k, query, label):
    """Zhang and Zhou's pseudocode, line by line, with Euclidean distances."""

    def votes(point, own=None):
        others = sorted((dist(point, p), i) for i, p in enumerate(points) if i != own)
        return sum(label in targets[i] for _, i in others[:k])

    c, c_not = [0] * (k + 1), [0] * (k + 1)
    for i, point in enumerate(points):
        (c if label in targets[i] else c_not)[votes(point, i)] += 1
    prior, j = (1 + sum(label in t for t in targets)) / (2 + len(points)), votes(query)
    yes = prior * (1 + c[j]) / (k + 1 + sum(c))
    no = (1 - prior) * (1 + c_not[j]) / (k + 1 + sum(c_not))
    return yes / (yes + no)


@pytest.mark.parametrize("k", [1, 7])
def test_agrees_with_brute_force(k):
    rng = random.Random(k)
    # Three features are in every row, and the rest are rare: the index keeps them differently.
    dense = [[rng.random() * (f < 3 or rng.random() < 0.04) for f in range(30)] for _ in range(70)]
    points = [unit((range(30), values))[1] for values in dense]
    points, queries = points[:66], points[66:]
    targets = [rng.sample(range(3), rng.randrange(3)) for _ in points]
    model = train_mlknn(list(map(sparse, points)), targets, features=30, labels=3, k=k)
    for query in queries:
        expected = [brute_force(points, targets, k, query, label) for label in range(3)]
        found = [evidence.posterior for evidence in model.evidence(sparse(query))]
        assert found == pytest.approx(expected, abs=1e-12)
        for i, cosine in model.index.nearest(sparse(query), len(points)):
            assert cosine == pytest.approx(1 - dist(query, points[i]) ** 2 / 2, abs=1e-4)
