"""One weight for each feature and label: what the SVM and Naive Bayes both learn."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import mul

from paperclass.learn.lanes import Lanes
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
            raise ValueError("every feature needs one weight for each label")

    @property
    def features(self) -> int:
        """How many features there are."""
        return len(self.table) // (2 * len(self.bias))

    def weights(self, feature: int) -> list[float]:
        """One feature's weight for each label."""
        return [self.scale * weight for weight in self._packed.integers(feature)]

    def integers(self, feature: int) -> tuple[int, ...]:
        """The same, as the table holds them."""
        return self._packed.integers(feature)

    def margins(self, row: Row) -> list[float]:
        """The row's score for each label."""
        features, values = row
        steps = [round(value * _STEPS) for value in values]
        total = sum(map(mul, map(self._packed.__getitem__, features), steps))
        scale = self.scale / _STEPS
        return [b + scale * s for b, s in zip(self.bias, self._packed.lanes.unpack(total))]

    def contributions(self, row: Row, label: int) -> list[tuple[int, float]]:
        """Each feature's share of one margin; with the bias, they add up to it."""
        return [(f, self.weights(f)[label] * round(v * _STEPS) / _STEPS) for f, v in zip(*row)]

    @cached_property
    def _packed(self) -> "_Packed":
        return _Packed(self.table, len(self.bias))

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Linear, (self.table, self.scale, self.bias)  # workers rebuild the cache


class _Packed(dict[int, int]):
    """Each feature's weights in lanes, packed on first use so that a model opens at once."""

    def __init__(self, table: bytes, labels: int) -> None:
        self._table, self._struct = table, struct.Struct(f"<{labels}h")
        self.lanes = Lanes(labels, 2**62)  # holds any row whose values add up to under 2^31

    def integers(self, feature: int) -> tuple[int, ...]:
        return self._struct.unpack_from(self._table, feature * self._struct.size)

    def __missing__(self, feature: int) -> int:
        packed = self[feature] = self.lanes.pack(self.integers(feature))
        return packed


def linear(weights: Sequence[Sequence[float]], bias: Sequence[float], unit: float = 1) -> Linear:
    """Round `weights[feature][label]`, counted in `unit`s, to 16 bits."""
    step = max([max(map(abs, row)) for row in weights], default=0) / _LARGEST or 1.0
    pack = struct.Struct(f"<{len(bias)}h").pack
    table = b"".join([pack(*[round(weight / step) for weight in row]) for row in weights])
    return Linear(table, float(f"{step * unit:.9g}"), tuple(round(b, 9) + 0.0 for b in bias))
