"""A paper's body as one string, whether it came as plain text or as printed lines.

Every place in the body is an offset into that string, so that rules can scan it at the speed of
a regular expression and stop only at the few lines that matter.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple

from paperclass.paper import Line, Paper
from paperclass.structure.grammar import parse

LARGER = 0.6  # points above the body's size that make a line stand out
RUNNING_HEAD = 3  # times that a line must recur to be taken for one
FLATTENED = 5000  # characters: a longer text with no line break has lost them

_OFFSET = itemgetter(0)
_LOST_BREAKS = (
    r"(?<=\S) ((?:\d\d?\.? |(?<=\. ))(?:Introduction|Conclusions?|References)|Abstract)"
    r" (?=[A-Z\[\d])"
)


class Look(NamedTuple):
    """How a line is set. A greater look heads a greater part."""

    size: float
    bold: bool
    capitals: bool
    italic: bool


class Heading(NamedTuple):
    """A heading at `start`, whose section's text begins at `stop`."""

    start: int
    stop: int
    text: str
    level: int
    part: str  # as in grammar.Name


def implied(at: int, part: str) -> Heading:
    """The start of a part that no heading names."""
    return Heading(at, at, "", 1, part)


@dataclass(frozen=True)
class Sheet:
    """The running text, which begins and ends with a newline, and what the reader knew of it."""

    text: str
    lines: dict[int, Line] = field(default_factory=dict)  # by offset
    asides: tuple[tuple[int, Line], ...] = ()  # left out of the text at these offsets

    def end(self, start: int) -> int:
        """Where the line ends."""
        return self.text.find("\n", start) if start < len(self.text) else len(self.text)

    def row(self, start: int) -> str:
        """The line that starts here, stripped."""
        return self.text[start : self.end(start)].strip()

    def row_before(self, start: int) -> str:
        """The line above the one that starts here, stripped."""
        return self.text[self.text.rfind("\n", 0, start - 1) + 1 : start].strip()

    def heading(self, start: int, level: int) -> Heading:
        """The line that starts here, as a heading."""
        return Heading(start, self.end(start), self.row(start), level, parse(self.row(start)).part)

    def starts_paragraph(self, start: int) -> bool:
        """Whether a blank line, a gap or an indent sets the line off from the one above."""
        line = self.lines.get(start)
        return bool(line and line.starts_paragraph) or not self.row_before(start)

    def look(self, start: int) -> Look:
        """How the line is set; plain text shows only capitals."""
        line = self.lines.get(start) or Line(self.row(start))
        size = round(2 * (line.size or 0)) / 2
        return Look(size, bool(line.bold), line.text.isupper(), bool(line.italic))

    @cached_property
    def body(self) -> Look | None:
        """The look of most of the text, or None if the reader saw no type."""
        lengths: dict[tuple[float, bool], int] = defaultdict(int)
        for line in self.lines.values():
            if line.size or line.bold is not None:
                lengths[line.size or 0, bool(line.bold)] += len(line.text)
        if not lengths:
            return None
        size, bold = max(lengths, key=lengths.__getitem__)
        return Look(size, bold, False, False)

    @property
    def first_page_end(self) -> int:
        """Where the reader saw the page turn; else the end."""
        page = next(iter(self.lines.values()), Line("")).page
        return next((at for at, line in self.lines.items() if line.page != page), len(self.text))

    def stands_out(self, start: int) -> bool:
        """Whether the line is larger or bolder than the body, or in italics or capitals."""
        look, body = self.look(start), self.body
        if body is None:
            return look.capitals
        larger = look.size > body.size + LARGER
        return larger or look.bold > body.bold or look.italic or look.capitals

    @cached_property
    def printed(self) -> list[tuple[int, Line]]:
        """Every line that is not blank, by offset. In plain text, form feeds give the pages."""
        found, offset, after_blank = list(self.asides), 0, False
        page = 1 if "\f" in self.text else None
        for row in self.text.split("\n"):
            page = page and page + row.count("\f")
            if row.strip():
                line = self.lines.get(offset) or Line(row, page, starts_paragraph=after_blank)
                found.append((offset, line))
            offset, after_blank = offset + len(row) + 1, not row.strip()
        return sorted(found, key=_OFFSET)

    def between(self, start: int, stop: int) -> list[Line]:
        """The printed lines, stripped, between two offsets that may fall inside a line."""
        first, last = (bisect_left(self.printed, at, key=_OFFSET) for at in (start, stop))
        found = []
        for offset, line in self.printed[max(first - 1, 0) : last]:
            if line.aside:
                text = line.text.strip() if offset >= start else ""
            else:
                text = line.text[max(start - offset, 0) : stop - offset].strip()
            if text:
                found.append(line if text == line.text else Line(text, *line[1:]))
        return found


def sheet_of(paper: Paper) -> Sheet:
    """The paper's lines, else its text."""
    if not paper.lines:
        return Sheet(_tidy(f"\n{paper.text}\n"))
    lines, asides, offset = {}, [], 1
    for line in paper.lines:
        if "\n" in line.text or "\r" in line.text:
            line = line._replace(text=" ".join(line.text.split()))
        if line.aside:
            asides.append((offset - 1, line))
        else:
            lines[offset] = line
            offset += len(line.text) + 1
    return Sheet("\n".join(["", *(line.text for line in lines.values()), ""]), lines, tuple(asides))


def _tidy(text: str) -> str:
    """Leave one kind of line end, and each heading bare on a line of its own."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "#" in text:
        text = re.sub(r"\n#{1,6} ", "\n", text)
    if text.find("\n", 1, -2) < 0 and len(text) > FLATTENED:
        text = re.sub(_LOST_BREAKS, r"\n\1\n", text)
    return text
