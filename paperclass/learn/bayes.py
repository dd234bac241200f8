"""Multinomial Naive Bayes with add-one smoothing.

    P(class | x) ∝ P(class) · Π P(feature | class)^x[feature]
    P(feature | class) = (count + 1) / (the class's total count + number of features)

Its logarithm is linear in x, so the model is a `Linear`, and `softmax` of its margins is the
posterior. Attribute-valued data fits too: give each `name=value` pair a feature of its own.
"""

import math
from collections import Counter
from collections.abc import Sequence

from paperclass.learn.linear import Linear, linear
from paperclass.learn.vectors import Row


def train_bayes(
    rows: Sequence[Row], targets: Sequence[int], *, features: int, labels: int
) -> Linear:
    """Fit on rows of counts, which may be fractional. `targets` holds each row's class number."""
    counts = [[1.0] * features for _ in range(labels)]
    for (indices, values), target in zip(rows, targets, strict=True):
        if min(values, default=0) < 0:
            raise ValueError("Naive Bayes needs counts of zero or more")
        for index, value in zip(indices, values):
            counts[target][index] += value
    totals = list(map(math.fsum, counts))
    weights = [[math.log(n / total) for n, total in zip(ns, totals)] for ns in zip(*counts)]
    sizes = Counter(targets)
    # A class with no rows gets a prior too small to win, since a model file holds no infinity.
    return linear(weights, [math.log(sizes[k] / len(rows) or 1e-300) for k in range(labels)])


def softmax(margins: Sequence[float]) -> list[float]:
    """Probabilities in proportion to e^margin."""
    top = max(margins)
    powers = [math.exp(margin - top) for margin in margins]
    total = math.fsum(powers)
    return [power / total for power in powers]
