"""A one-versus-rest linear SVM, trained by stochastic gradient descent.

For each label, minimise λ/2·‖w‖² + (1/n)·Σ max(0, 1 − y·w·x), with λ = 1/(C·n), by Pegasos
(Shalev-Shwartz, Singer and Srebro) without its optional projection:

    w ← (1 − 1/t)·w + y·x/(λt)   if y·w·x < 1,   else only the shrinking.

Unrolled, w = S/(λt), where S is the sum of y·x over the violations so far. Values are rounded to
integers, so S is exact, and all the labels' sums for one feature share one int (see `lanes`).
The bias is the weight of a constant feature, and so is regularised, as in LIBLINEAR.
"""

import math
import random
from collections.abc import Collection, Sequence
from operator import mul

from paperclass.learn.lanes import Lanes
from paperclass.learn.linear import Linear, linear
from paperclass.learn.vectors import Row

STEPS = 255  # a value is rounded to this many steps per unit


def train_svm(
    rows: Sequence[Row],
    targets: Sequence[Collection[int]],
    *,
    features: int,
    labels: int,
    c: float = 1.0,
    epochs: int = 10,
    intercept: float = 0.3,
    seed: int = 0,
) -> Linear:
    """Fit all labels at once. `targets` holds each row's label numbers; rows suit unit length.

    `intercept` is the value of the constant feature.
    """
    constant = round(intercept * STEPS)
    xs = [([*fs, features], [*(round(v * STEPS) for v in vs), constant]) for fs, vs in rows]
    unit = STEPS**2 / (c * len(rows))  # S·x equals unit·t where the margin is 1
    lanes = Lanes(labels, _bound([x for _, x in xs], unit, epochs * len(rows)))
    examples = [(*x, lanes.mask(set(target))) for x, target in zip(xs, targets, strict=True)]
    sums, t, shuffle = [0] * (features + 1), 0, random.Random(seed).shuffle
    for _ in range(epochs):
        shuffle(examples)
        for indices, values, positive in examples:
            score = sum(map(mul, map(sums.__getitem__, indices), values))
            one = lanes.ones * max(1, math.ceil(unit * t))
            too_low = lanes.negative(score - one) & positive
            too_high = lanes.negative(-score - one) & ~positive
            if y := too_low - too_high:
                for index, value in zip(indices, values):
                    sums[index] += y * value
            t += 1
    *weights, bias = map(lanes.unpack, sums)
    scale = STEPS / (unit * t)
    return linear(weights, [b * scale * constant / STEPS for b in bias], scale)


def _bound(xs: Sequence[Sequence[int]], unit: float, steps: int) -> float:
    """The most that |S·x| + unit·t can be, so that no lane overflows.

    A violation at step t has y·S·x < unit·t + 1, and so adds under 2·unit·t + 2 + R² to ‖S‖², where
    R is the longest row's length. Summed over T steps, ‖S‖² < unit·T² + (R² + 2)·T; and
    |S·x| ≤ ‖S‖·R, by Cauchy and Schwarz.
    """
    r2 = max(1, *(sum(map(mul, x, x)) for x in xs))
    return math.sqrt(r2 * (unit * steps**2 + (r2 + 2) * steps)) + unit * steps + 1
