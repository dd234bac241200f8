"""Many small signed integers side by side in one Python int.

The vector v is the number Σ v[k]·2^(width·k). That map is linear, so adding two such numbers, or
multiplying one by an integer, acts on every lane at once, in C. Lanes borrow from their neighbours
on the way, but the final vector reads back exactly if each of its entries is below 2^(width-1) in
size. So only results need a bound, and `Lanes` takes its width from the bound that it is given.
"""

import struct
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from operator import mul

Grouped = list[tuple[int, Sequence[int]]]  # each integer value of a row, and its features


class Lanes:
    """The layout of `count` lanes whose entries never pass `bound` in size."""

    def __init__(self, count: int, bound: float) -> None:
        if not bound < 2**63:
            raise ValueError("the values are too large for 64-bit lanes: scale them down")
        self.width = 32 if bound < 2**31 else 64
        self._struct = struct.Struct(f"<{count}{'i' if self.width == 32 else 'q'}")
        self.ones = self.mask(range(count))
        self._signs = self.ones << (self.width - 1)

    def mask(self, lanes: Iterable[int]) -> int:
        """1 in the given lanes, and 0 in the rest."""
        return sum(1 << (self.width * lane) for lane in lanes)

    def pack(self, vector: Iterable[int]) -> int:
        """The number that stands for a vector."""
        return (int.from_bytes(self._struct.pack(*vector), "little") ^ self._signs) - self._signs

    def unpack(self, packed: int) -> tuple[int, ...]:
        """The vector that a number stands for."""
        raw = (packed + self._signs) ^ self._signs
        return self._struct.unpack(raw.to_bytes(self._struct.size, "little"))

    def negative(self, packed: int) -> int:
        """1 in the lanes that are below zero, and 0 in the rest."""
        return (~(packed + self._signs) & self._signs) >> (self.width - 1)

    def narrow(self, numbers: Iterable[int], shift: int) -> bytes:
        """Every entry ÷ 2^shift, rounded, as little-endian 16-bit integers, which it must fit."""
        lift = self._signs + self.ones * (1 << shift >> 1)  # so that no lane borrows
        size, stride = self._struct.size, self.width // 16
        raw = ((number + lift >> shift).to_bytes(size, "little") for number in numbers)
        return memoryview(b"".join(raw)).cast("H")[::stride].tobytes()


def rounded(values: Iterable[float], steps: int) -> Iterator[int]:
    """Values in `steps` per unit. A loop over `round` is slower."""
    return map(float.__round__, map(mul, values, repeat(float(steps))))


def grouped(features: Iterable[int], values: Iterable[float], steps: int) -> Grouped:
    """A row, rounded to `steps` per unit. Few values are distinct, so few products are needed."""
    groups = defaultdict(list)
    for feature, value in zip(features, rounded(values, steps)):
        groups[value].append(feature)
    return list(zip(groups, map(tuple, groups.values())))  # tuples spare the garbage collector


def squared_length(x: Grouped) -> int:
    """‖x‖²."""
    return sum([value * value * len(features) for value, features in x])


def dot(weights: Sequence[int], x: Grouped) -> int:
    """w·x, in every lane."""
    total = 0
    for value, features in x:
        group = 0
        for feature in features:  # most groups are too small to repay a call of `sum`
            group += weights[feature]
        total += value * group
    return total


def add(weights: list[int], step: int, x: Grouped) -> None:
    """w ← w + step·x, where each lane has a step of its own."""
    for value, features in x:
        change = step * value
        for feature in features:
            weights[feature] += change
