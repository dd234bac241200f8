"""ToUnicode maps: the text of each character code (ISO 32000, 9.10.3)."""

import re
from collections.abc import Iterator

from paperclass.readers.pdf.glyphs import plain
from paperclass.readers.pdf.limits import Budget
from paperclass.readers.pdf.syntax import unhex

_SECTION = re.compile(rb"beginbf(char|range)([^n]*)")  # the first "n" is that of "endbf"
_HEX = rb"<([0-9A-Fa-f\s]{0,64})>\s{0,9}"
_CHAR = re.compile(_HEX * 2)
_RANGE = re.compile(_HEX * 2 + rb"(?:" + _HEX + rb"|\[([^\[\]]*)\])")
_MAX_RANGE = 1 << 16  # codes


def to_unicode(cmap: bytes, budget: Budget) -> dict[int, str]:
    budget.spend(len(cmap) // 4)
    texts = {}
    for kind, body in _SECTION.findall(cmap):
        if kind == b"char":
            texts.update({_code(code): _text(target) for code, target in _CHAR.findall(body)})
            continue
        for low, high, target, targets in _RANGE.findall(body):
            codes = range(_code(low), min(_code(high) + 1, _code(low) + _MAX_RANGE))
            budget.spend(10 * len(codes))
            listed = map(_text, re.findall(_HEX, targets))
            texts.update(zip(codes, _successors(target) if target else listed))
    return texts


def _code(digits: bytes) -> int:
    return int.from_bytes(unhex(digits), "big")


def _text(digits: bytes) -> str:
    return plain(unhex(digits).rjust(2, b"\0").decode("utf-16-be", "replace"))


def _successors(digits: bytes) -> Iterator[str]:
    """A range's texts: its first, and then the same with the last code unit counting up."""
    first = unhex(digits)
    for unit in range(int.from_bytes(first[-2:], "big"), 1 << 16):
        yield plain((first[:-2] + unit.to_bytes(2, "big")).decode("utf-16-be", "replace"))
