"""A one-versus-rest linear SVM, trained by stochastic gradient descent.

For each label, minimise λ/2·‖w‖² + (1/n)·Σ max(0, 1 − y·w·x), with λ = 1/(C·n), by Pegasos
(Shalev-Shwartz, Singer and Srebro) without its optional projection:

    w ← (1 − 1/t)·w + y·x/(λt)   if y·w·x < 1,   else only the shrinking.

Unrolled, w = S/(λt), where S is the sum of y·x over the violations so far. Values are rounded to
integers, so S is exact, and all the labels' sums for one feature share one int (see `lanes`).
The bias is the weight of a constant feature, and so is regularised, as in LIBLINEAR.
Rows of about unit length suit it.
"""

import math
import random
from collections.abc import Sequence
from typing import Any

from paperclass.learn.lanes import Grouped, Lanes, add, dot, grouped, squared_length
from paperclass.learn.linear import Linear, linear
from paperclass.learn.vectors import Row, Targets

STEPS = 255  # a value is rounded to this many steps per unit


def train_svm(rows: Sequence[Row], targets: Targets, **settings: Any) -> Linear:
    """The SVM alone. `settings` are the keywords of `cross_train`, such as `features`."""
    return cross_train(rows, targets, (), **settings)[0]


def cross_train(
    rows: Sequence[Row],
    targets: Targets,
    folds: Sequence[Sequence[int]],
    *,
    features: int,
    labels: int,
    c: float = 1.0,
    epochs: int = 10,
    intercept: float = 0.3,
    seed: int = 0,
) -> tuple[Linear, list[list[float]]]:
    """The SVM of all labels, and each held-out row's margins by one that never saw its fold.

    `intercept` is the value of the constant feature.
    Each fold's SVM has lanes of its own, after those of the full one, and all learn in one pass.
    A held-out row is a step without loss, which leaves C as it is. Margins come in row order.
    """
    constant = round(intercept * STEPS)
    xs = [[*grouped(*row, STEPS), (constant, [features])] for row in rows]
    unit = STEPS**2 / (c * len(rows))  # S·x equals unit·t where the margin is 1
    starts = range(0, labels * (len(folds) + 1), labels)
    lanes = Lanes(starts.stop, _bound(xs, unit, epochs * len(rows)))
    blind = {row: start for start, fold in zip(starts[1:], folds) for row in fold}
    examples, every_label = [], lanes.mask(range(labels))
    for row, (x, target) in enumerate(zip(xs, targets, strict=True)):
        learners = lanes.mask(start for start in starts if start != blind.get(row))
        positive = lanes.mask(set(target))
        examples.append((x, learners * positive, learners * (every_label - positive)))
    sums, steps = _pegasos(examples, lanes, features + 1, unit, epochs, seed)
    margins = [
        [s / (unit * steps) for s in lanes.unpack(dot(sums, examples[row][0]))[at : at + labels]]
        for row, at in sorted(blind.items())
    ]
    *weights, bias = (lanes.unpack(packed)[:labels] for packed in sums)
    scale = STEPS / (unit * steps)
    return linear(weights, [b * scale * constant / STEPS for b in bias], scale), margins


def _pegasos(
    examples: Sequence[tuple[Grouped, int, int]],
    lanes: Lanes,
    features: int,
    unit: float,
    epochs: int,
    seed: int,
) -> tuple[list[int], int]:
    """S and t. An example is a row, and the lanes in which it is positive and negative."""
    sums, t, order, shuffle = [0] * features, 0, list(examples), random.Random(seed).shuffle
    for _ in range(epochs):
        shuffle(order)
        for x, positive, negative in order:
            score, one = dot(sums, x), lanes.ones * max(1, math.ceil(unit * t))
            too_low = lanes.negative(score - one) & positive
            too_high = lanes.negative(-score - one) & negative
            if y := too_low - too_high:
                add(sums, y, x)
            t += 1
    return sums, t


def _bound(xs: Sequence[Grouped], unit: float, steps: int) -> float:
    """The most that |S·x| + unit·t can be, so that no lane overflows.

    A violation at step t has y·S·x < unit·t + 1, and so adds under 2·unit·t + 2 + R² to ‖S‖², where
    R is the longest row's length. Summed over T steps, ‖S‖² < unit·T² + (R² + 2)·T; and
    |S·x| ≤ ‖S‖·R, by Cauchy and Schwarz.
    """
    r2 = max(1, *map(squared_length, xs))
    return math.sqrt(r2 * (unit * steps**2 + (r2 + 2) * steps)) + unit * steps + 1
