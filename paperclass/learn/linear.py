"""One weight for each feature and label: what the SVM and Naive Bayes both learn."""

import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from operator import mul

from paperclass.learn.lanes import Lanes, rounded
from paperclass.learn.vectors import Row

_LARGEST = 2**15 - 1  # weights are kept as 16-bit integers
_STEPS = 2**16  # a value is rounded to this many steps per unit when a row is scored


@dataclass(frozen=True)
class Linear:
    """margin[label] = bias[label] + Σ weight[feature][label] × value[feature]."""

    table: bytes  # little-endian 16-bit weights, feature by feature
    scale: float  # the weight that a 1 in the table stands for
    bias: tuple[float, ...]

    def __post_init__(self) -> None:
        if not self.bias or len(self.table) % (2 * len(self.bias)):
            raise ValueError("each label needs a whole column of the table")

    @property
    def features(self) -> int:
        """How many features there are."""
        return len(self.table) // (2 * len(self.bias))

    def require(self, features: int, labels: int) -> None:
        """Refuse to serve a model of another shape, as a damaged file might ask."""
        if (self.features, len(self.bias)) != (features, labels):
            raise ValueError("every feature needs one weight for each label")

    def weights(self, feature: int) -> list[float]:
        """One feature's weight for each label."""
        return [self.scale * weight for weight in self.integers(feature)]

    def integers(self, feature: int) -> tuple[int, ...]:
        """The same, as the table holds them."""
        return struct.unpack_from(f"<{len(self.bias)}h", self.table, 2 * len(self.bias) * feature)

    def margins(self, row: Row) -> list[float]:
        """The row's score for each label."""
        (features, values), (lanes, packed) = row, self._packed
        total = sum(map(mul, map(packed, features), rounded(values, _STEPS)))
        scale = self.scale / _STEPS
        return [b + scale * s for b, s in zip(self.bias, lanes.unpack(total))]

    def contributions(self, row: Row, label: int) -> list[tuple[int, float]]:
        """Each feature's share of one margin; with the bias, they add up to it."""
        return [
            (f, self.weights(f)[label] * v / _STEPS)
            for f, v in zip(row[0], rounded(row[1], _STEPS))
        ]

    @cached_property
    def _packed(self) -> tuple[Lanes, Callable[[int], int]]:
        """Each feature's weights in lanes, packed on first use so that a model opens at once."""
        lanes = Lanes(len(self.bias), 2**62)  # holds any row whose values add up to under 2^31
        return lanes, cache(lambda feature: lanes.pack(self.integers(feature)))

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Linear, (self.table, self.scale, self.bias)  # workers rebuild the cache


def linear(weights: Sequence[Sequence[float]], bias: Sequence[float], unit: float = 1) -> Linear:
    """Round `weights[feature][label]`, counted in `unit`s, to 16 bits."""
    step = max([max(map(abs, row)) for row in weights], default=0) / _LARGEST or 1.0
    pack = struct.Struct(f"<{len(bias)}h").pack
    table = b"".join([pack(*[round(weight / step) for weight in row]) for row in weights])
    return Linear(table, float(f"{step * unit:.9g}"), tuple(round(b, 9) + 0.0 for b in bias))
