"""Group the lines of each column into blocks: paragraphs, headings, captions, parts of tables."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from paperclass.readers.pdf.rows import Row, alike, usual_size
from paperclass.text.printed import COPYRIGHT

LEADINGS = 1.1, 1.35, 2.6  # em from line to line: the least, the likeliest and the most
PARAGRAPH_GAP = 0.25  # em beyond the usual leading
SUNK = 5  # em of empty space above a block
INDENT = 0.6  # em
ROOM = 2  # em left over at the end of a line that was ended on purpose
PROSE_WORDS = 25
HEADING_WORDS = 14
LONE_SHARE = 0.6  # of the places where a font is used
PROSE_WEIGHT = 9  # times that prose is counted again in finding the body's size

SECTION_NUMBER = re.compile(
    r"(?:\d{1,2}(?:\.\d{1,2}){0,3}\.?|[A-Z]\.(?:\d\.?)?|[IVX]{2,4}\.) [A-Z]"
)
_SENTENCE_ENDS = (".", "?", "!", ":", ".”", ".)")


class Column(NamedTuple):
    rows: list[Row]
    page: int
    top: float  # of the page's text


@dataclass
class Block:
    """Lines of one size and style with no gap between them."""

    rows: list[Row]
    page: int
    margin: float  # where the column's full lines end
    heads_column: bool  # so it may go on from the column before
    sunk: bool  # much empty space lies above it, such as a picture leaves
    aside: bool = False

    @cached_property
    def text(self) -> str:
        return " ".join(row.text for row in self.rows)

    @cached_property
    def size(self) -> float:
        return max(self.rows, key=lambda row: len(row.text)).size

    @cached_property
    def left(self) -> float:
        return min(row.left for row in self.rows)

    @cached_property
    def right(self) -> float:
        return max(row.right for row in self.rows)

    @cached_property
    def bold(self) -> bool:
        return all(row.bold for row in self.rows)

    @cached_property
    def is_prose(self) -> bool:
        """Whether it is several lines of mostly lower-case words."""
        words = self.text.split(None, 4 * PROSE_WORDS) if len(self.rows) > 1 else []
        return len(words) >= PROSE_WORDS and 2 * sum(map(str.islower, words)) > len(words)

    @cached_property
    def is_heading(self) -> bool:
        """Whether it is short, and set as a heading might be."""
        if len(self.rows) > 2 or len(self.text) < 4 or self.text.count(" ") >= HEADING_WORDS:
            return False
        styled = self.bold or self.rows[0].italic or self.text.isupper()
        return styled or bool(SECTION_NUMBER.match(self.text))

    def paragraph_starts(self, before: Row | None) -> list[bool]:
        """For each line, whether it starts a paragraph. `before` is the line that it follows."""
        first = self.rows[0]
        starts = [before is None or not self._goes_on_from(before, first)]
        for above, row in pairwise(self.rows):
            starts.append(
                above.text.endswith(_SENTENCE_ENDS)
                and not row.text[0].islower()
                and (row.left - above.left > INDENT * row.size or _had_room(above, row, self.right))
            )
        return starts

    def _goes_on_from(self, before: Row, first: Row) -> bool:
        if not alike(first.size, before.size) or self.bold != before.bold:
            return False
        ended = before.text.endswith(_SENTENCE_ENDS)
        full = before.right - before.left > self.right - self.left - ROOM * first.size
        cut_off = before.text.endswith("-") or (self.is_prose and full)
        if not ended and (cut_off or first.text[0].islower()):
            return True
        indented = first.left - self.left > INDENT * first.size
        opens = ended and (len(self.rows) == 1 or SECTION_NUMBER.match(first.text))
        return self.heads_column and not (self.is_heading or indented or opens)


def find_blocks(columns: list[Column]) -> list[Block]:
    """The blocks of a whole paper, in reading order."""
    leadings = _leadings(columns)
    _embolden_headings([row for column in columns for row in column.rows])
    blocks = []
    for rows, page, top in columns:
        margin = sorted(row.right for row in rows)[len(rows) * 9 // 10]
        blocks.append(Block([rows[0]], page, margin, True, rows[0].y - top > SUNK * rows[0].size))
        for above, row in pairwise(rows):
            step = (row.y - above.y) / row.size
            near = step < leadings.get(round(2 * row.size), LEADINGS[1]) + PARAGRAPH_GAP
            if near and alike(row.size, above.size) and _is_same_passage(above, row, margin):
                blocks[-1].rows.append(row)
            else:
                blocks.append(Block([row], page, margin, False, step > SUNK))
    return blocks


def _is_same_passage(above: Row, row: Row, margin: float) -> bool:
    """Whether two close lines of one size belong together. Stacked headings do not."""
    if not (above.bold or row.bold or above.italic or row.italic):
        return not COPYRIGHT.match(row.text)
    if _had_room(above, row, margin):
        stacked = SECTION_NUMBER.match(row.text) or (
            row.text[0].isupper() and row.left == above.left
        )
        return (above.bold, above.italic) == (row.bold, row.italic) and not stacked
    if above.bold and not row.bold:  # a run-in heading that fills its first line, or a heading?
        return row.runs[0].bold or row.text[0].islower()
    return not (row.bold and not above.bold and above.text.endswith(_SENTENCE_ENDS))


def _had_room(above: Row, row: Row, margin: float) -> bool:
    """Whether the first word of a line would have fitted at the end of the line above."""
    word = len(row.text.partition(" ")[0]) / len(row.text) * (row.right - row.left)
    return margin - above.right > word + ROOM * row.size


def _leadings(columns: list[Column]) -> dict[int, float]:
    """For each size in half points, the usual distance between lines of prose, in ems."""
    steps = Counter(
        (round(2 * row.size), round((row.y - above.y) / row.size, 1))
        for column in columns
        for above, row in pairwise(column.rows)
        if row.text[0].islower() and alike(row.size, above.size)
    )
    return {
        size: min(max(step, LEADINGS[0]), LEADINGS[2])
        for (size, step), _ in steps.most_common()[::-1]
    }


def _embolden_headings(rows: list[Row]) -> None:
    """A font that does not tell its weight counts as bold if it sets mostly lone lines."""
    lone: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for (name, _), group in groupby(rows, key=lambda row: (row.font.name, round(row.size))):
        first, *rest = group
        if first.font.anonymous and _has_one_font(first):
            lone[name] += len(rest) < 2 and len(first.text) > 5 and not first.text[0].islower()
            total[name] += 1
    faces = {name for name in total if lone[name] >= max(2, LONE_SHARE * total[name])}
    for row in rows:
        row.bold |= row.font.name in faces and _has_one_font(row)


def _has_one_font(row: Row) -> bool:
    return row.runs[0].font.name == row.font.name == row.runs[-1].font.name


def body_size(blocks: list[Block]) -> float:
    """The size that most prose has. References and tables may outweigh it, but are not prose."""
    prose = [block for block in blocks if block.is_prose]
    return usual_size(row for block in blocks + PROSE_WEIGHT * prose for row in block.rows)
