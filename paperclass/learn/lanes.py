"""Many small signed integers side by side in one Python int.

The vector v is the number Σ v[k]·2^(width·k). That map is linear, so adding two such numbers, or
multiplying one by an integer, acts on every lane at once, in C. Lanes borrow from their neighbours
on the way, but the final vector reads back exactly if each of its entries is below 2^(width-1) in
size. So only results need a bound, and `Lanes` takes its width from the bound that it is given.
"""

import struct
from collections.abc import Iterable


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
