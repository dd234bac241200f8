"""Measure, colour and wrap text in a terminal's cells."""

import re
from collections.abc import Iterator
from unicodedata import category, east_asian_width

BOLD, DIM = "1", "2"
GLUE = "\xa0"  # a space at which `wrap` breaks only if it must

_WORD = re.compile(r"\S+")
_CODE = re.compile(r"\x1b\[[\d;]+m")
_CODE_OR_CHARACTER = re.compile(_CODE.pattern + "|.")


def paint(text: str, style: str) -> str:
    """Style each word on its own, so that no style runs over a line end."""
    return _WORD.sub(lambda word: f"\x1b[{style}m{word[0]}\x1b[0m", text) if style else text


def cells(text: str) -> int:
    """The width on screen: East Asian characters take two cells, accents and styles none."""
    if "\x1b" in text:
        text = _CODE.sub("", text)
    return len(text) if text.isascii() else sum(map(_character_cells, text))


def _character_cells(character: str) -> int:
    if category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if east_asian_width(character) in ("W", "F") else 1


def wrap(text: str, width: int) -> list[str]:
    """Fill lines of at most `width` cells. There is always at least one line."""
    lines: list[list[str]] = [[]]
    room = width
    for word, size in _words(text, width):
        if size > room and lines[-1]:
            lines.append([])
            room = width
        lines[-1].append(word)
        room -= size + 1
    return [" ".join(line).replace(GLUE, " ") for line in lines]


def _words(text: str, width: int) -> Iterator[tuple[str, int]]:
    """Each word and its width. A word that is wider than a line comes in pieces."""
    for word in filter(None, text.split(" ")):
        size = cells(word)
        if size > width and GLUE in word:
            yield from _words(word.replace(GLUE, " "), width)
            continue
        if size > width:
            parts, word, size = _CODE_OR_CHARACTER.findall(word), "", 0
            for part in parts:
                if size + cells(part) > width and size:
                    yield word, size
                    word, size = "", 0
                word, size = word + part, size + cells(part)
        yield word, size
