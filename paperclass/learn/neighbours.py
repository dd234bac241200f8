"""Exact nearest neighbours of sparse rows of unit length.

For such rows ‖a − b‖² = 2 − 2·a·b, so the nearest have the largest dot product, their cosine.
Values are rounded to integers, which makes the products exact. A common feature's values for all
rows share one int (see `lanes`), and a rare feature lists the few rows that have it.
"""

import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate, chain, repeat

from paperclass.learn.lanes import Lanes
from paperclass.learn.vectors import Row

STEPS = 2**15  # a value is rounded to this many steps per unit
_POSTING = struct.Struct("<IH")  # a row's number and its value
_COMMON = 1 / 32  # the share of the rows above which a feature is quicker in lanes
_Column = int | dict[int, int]  # one feature's values: in lanes, or by row number


@dataclass(frozen=True)
class Index:
    """The rows, feature by feature. No value is negative."""

    rows: int
    sizes: tuple[int, ...]  # how many rows have each feature
    postings: bytes

    def __post_init__(self) -> None:
        if sum(self.sizes) * _POSTING.size != len(self.postings):
            raise ValueError("every feature needs its list of rows")

    def nearest(self, row: Row, k: int, skip: int | None = None) -> list[tuple[int, float]]:
        """The k nearest rows but `skip`, each with its cosine. Of equals, the earlier is nearer."""
        packed, rare = 0, []
        for feature, value in zip(*row):
            column, steps = self._column(feature), round(value * STEPS)
            if isinstance(column, int):
                packed += steps * column
            else:
                rare.append((steps, column))
        dots = list(self._lanes.unpack(packed))
        for steps, values in rare:
            for other, value in values.items():
                dots[other] += steps * value
        order = sorted(range(self.rows), key=dots.__getitem__, reverse=True)
        return [(other, dots[other] / STEPS**2) for other in order[: k + 1] if other != skip][:k]

    @cached_property
    def _column(self) -> Callable[[int], _Column]:
        """Decodes each feature on first use, so that a model opens at once."""
        starts = list(accumulate((size * _POSTING.size for size in self.sizes), initial=0))

        def decode(feature: int) -> _Column:
            raw = self.postings[starts[feature] : starts[feature + 1]]
            values = dict(_POSTING.iter_unpack(raw))
            every = map(values.get, range(self.rows), repeat(0))
            return self._lanes.pack(every) if len(values) > _COMMON * self.rows else values

        return cache(decode)

    @cached_property
    def _lanes(self) -> Lanes:
        # Rounding to the nearest adds under 0.4 to the length of a row of under 2^29 features.
        return Lanes(self.rows, (1.4 * STEPS) ** 2)


def index(rows: Sequence[Row], features: int) -> Index:
    """Store rows of unit length for search."""
    columns: list[list[bytes]] = [[] for _ in range(features)]
    for number, row in enumerate(rows):
        for feature, value in zip(*row):
            columns[feature].append(_POSTING.pack(number, round(value * STEPS)))
    return Index(len(rows), tuple(map(len, columns)), b"".join(chain.from_iterable(columns)))
