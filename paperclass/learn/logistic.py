"""One-versus-rest logistic regression, by stochastic dual coordinate ascent.

For each label, minimise ‖w‖²/2 + C·Σ ln(1 + e^(−y·w·x)). At the optimum w = C·Σ α·x, where a row's
α is its residual: 1 or 0, less its probability. Each visit to a row closes part of that gap,

    α ← α + (residual − α) / (1 + C·‖x‖²/4)

which is the safe step of Shalev-Shwartz and Zhang, so there is no rate to tune. Values and α are
rounded to integers, and all the labels' sums for one feature share one int (see `lanes`).
"""

import math
import random
from collections.abc import Collection, Iterable, Sequence

from paperclass.learn.lanes import Lanes, add, dot, grouped, squared_length
from paperclass.learn.linear import Linear, linear
from paperclass.learn.vectors import Row

_STEPS = 255  # a value is rounded to this many steps per unit
_DUAL_STEPS = 1024  # and α to this many; a row whose α stays put costs no update


def train_logistic(
    rows: Iterable[Row],
    targets: Sequence[Collection[int]],
    *,
    features: int,
    labels: int,
    c: float = 1.0,
    epochs: int = 6,
    intercept: float = 0.5,
    seed: int = 0,
) -> Linear:
    """Fit all labels at once; `logistic` of a margin is that label's probability.

    `targets` holds each row's label numbers, and `intercept` is the value of a constant feature.
    """
    constant = round(intercept * _STEPS)
    examples = []
    for (indices, values), target in zip(rows, targets, strict=True):
        x = [*grouped(indices, values, _STEPS), (constant, [features])]
        rate = 1 / (1 + c * squared_length(x) / _STEPS**2 / 4)
        examples.append((x, rate, [label in target for label in range(labels)], [0] * labels))
    # |α| ≤ 1, so no sum passes Σ max|x|, and no score passes that times a row's Σ|x|.
    sizes = [sum([abs(value) * len(group) for value, group in x]) for x, *_ in examples]
    lanes = Lanes(labels, _DUAL_STEPS * sum(sizes) * max(sizes))
    unit = c / (_DUAL_STEPS * _STEPS)  # the weight that a sum of 1 stands for
    sums, shuffle = [0] * (features + 1), random.Random(seed).shuffle
    for _ in range(epochs):
        shuffle(examples)
        for x, rate, wanted, alphas in examples:
            scores = lanes.unpack(dot(sums, x))
            moves = [
                round(((y - logistic(score * unit / _STEPS)) * _DUAL_STEPS - alpha) * rate)
                for y, score, alpha in zip(wanted, scores, alphas)
            ]
            if move := lanes.pack(moves):
                alphas[:] = map(sum, zip(alphas, moves))
                add(sums, move, x)
    *weights, bias = map(lanes.unpack, sums)
    return linear(weights, [b * unit * constant / _STEPS for b in bias], unit)


def logistic(margin: float) -> float:
    """1 / (1 + e^−margin), without overflow."""
    return 0.5 + math.tanh(margin / 2) / 2
