"""One-versus-rest logistic regression, by stochastic dual coordinate ascent.

For each label, minimise ‖w‖²/2 + C·Σ ln(1 + e^(−y·w·x)). At the optimum w = C·Σ α·x, where a row's
α is its residual: 1 or 0, less its probability. Each visit to a row closes part of that gap,

    α ← α + (residual − α) / (1 + C·‖x‖²/4)

which is the safe step of Shalev-Shwartz and Zhang, so there is no rate to tune. Values and α are
rounded to integers, and all the labels' sums for one feature share one int (see `lanes`).
"""

import math
import random
from collections.abc import Iterable
from operator import mul
from typing import Any

from paperclass.learn.lanes import Lanes, add, dot, grouped, rounded
from paperclass.learn.linear import Linear, linear
from paperclass.learn.vectors import Row, Targets

_STEPS = 255  # a value is rounded to this many steps per unit
_DUAL_STEPS = 1024  # and α to this many; a row whose α stays put costs no update


def train_logistic(
    rows: Iterable[Row],
    targets: Targets,
    *,
    features: int,
    labels: int,
    c: float = 1.0,
    epochs: int = 6,
    intercept: float = 0.5,
    seed: int = 0,
    dense: bool = False,
) -> Linear:
    """Fit all labels at once; `logistic` of a margin is that label's probability.

    `intercept` is the value of a constant feature.
    Rows that are `dense` have every feature, in order; saying so only saves time.
    """
    constant, sizes = round(intercept * _STEPS), []
    examples: list[tuple[Any, float, list[bool], list[int]]] = []
    product, update = (_dense_dot, _dense_add) if dense else (dot, add)
    for (indices, values), target in zip(rows, targets, strict=True):
        x = [*rounded(values, _STEPS), constant]
        rate = 1 / (1 + c * _dense_dot(x, x) / _STEPS**2 / 4)
        row = x if dense else grouped([*indices, features], x, 1)
        examples.append((row, rate, [label in target for label in range(labels)], [0] * labels))
        sizes.append(sum(map(abs, x)))
    # |α| ≤ 1, so no sum passes Σ max|x|, and no score passes that times a row's Σ|x|.
    lanes = Lanes(labels, _DUAL_STEPS * sum(sizes) * max(sizes))
    unit = c / (_DUAL_STEPS * _STEPS)  # the weight that a sum of 1 stands for
    sums, shuffle = [0] * (features + 1), random.Random(seed).shuffle
    for _ in range(epochs):
        shuffle(examples)
        for row, rate, wanted, alphas in examples:
            scores = lanes.unpack(product(sums, row))
            moves = [
                round(((y - logistic(score * unit / _STEPS)) * _DUAL_STEPS - alpha) * rate)
                for y, score, alpha in zip(wanted, scores, alphas)
            ]
            if move := lanes.pack(moves):
                alphas[:] = map(sum, zip(alphas, moves))
                update(sums, move, row)
    *weights, bias = map(lanes.unpack, sums)
    return linear(weights, [b * unit * constant / _STEPS for b in bias], unit)


def _dense_dot(weights: list[int], x: Any) -> int:
    return sum(map(mul, weights, x))


def _dense_add(weights: list[int], step: int, x: Any) -> None:
    weights[:] = [weight + step * value for weight, value in zip(weights, x)]


def logistic(margin: float) -> float:
    """1 / (1 + e^−margin), without overflow."""
    return 0.5 + math.tanh(margin / 2) / 2
