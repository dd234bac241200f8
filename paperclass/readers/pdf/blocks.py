"""Group the lines of a column into blocks: paragraphs, headings, captions, rows of a table."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from paperclass.readers.pdf.content import Run
from paperclass.readers.pdf.rows import Row

SAME_SIZE = 0.045  # the share by which two sizes may differ and look alike
PARAGRAPH_GAP = 0.25  # em beyond the usual distance between lines
INDENT = 0.6  # em
SHORT = 2  # em of room at the end of a paragraph's last line
CELL_GAP = 1.4  # em: wider than any space between words
SUNK = 5  # em of empty space
MOSTLY = 0.9  # of a line's letters, for the line to be bold or italic

_NOT_LETTERS = re.compile(r"[\W\d_]+")


@dataclass
class Block:
    """Lines of one size and weight with no gap between them."""

    rows: list[Row]
    page: int
    bold: bool
    after_gap: bool  # space or a change of type sets it off, and not just the end of a column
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


def alike(size: float, other: float) -> bool:
    return abs(size - other) <= SAME_SIZE * size


def is_bold(row: Row) -> bool:
    """Whether all of a line is bold: one that opens with a run-in heading is not."""
    return _mostly(row, [run for run in row.runs if run.font.bold or run.stroked])


def is_italic(row: Row) -> bool:
    return _mostly(row, [run for run in row.runs if run.font.italic])


def _mostly(row: Row, runs: list[Run]) -> bool:
    if not runs or len(runs) == len(row.runs):
        return bool(runs)
    letters, total = (
        len(_NOT_LETTERS.sub("", "".join(r.text for r in part))) for part in (runs, row.runs)
    )
    return letters >= MOSTLY * total > 0


def cells(row: Row) -> int:
    """The number of parts between gaps that no sentence has."""
    gap = CELL_GAP * row.size
    return 1 + sum(run.left - before.right > gap for before, run in zip(row.runs, row.runs[1:]))


def leadings(columns: list[list[Row]]) -> dict[int, float]:
    """For each size in half points, the usual distance between lines of prose, in ems."""
    steps = Counter(
        (round(2 * row.size), round((row.y - above.y) / row.size, 1))
        for column in columns
        for above, row in zip(column, column[1:])
        if row.text[0].islower() and alike(row.size, above.size)
    )
    return dict(size_and_step for size_and_step, _ in reversed(steps.most_common()))


def blocks(column: list[Row], page: int, usual: dict[int, float], top: float) -> list[Block]:
    first = column[0]
    found = [Block([first], page, is_bold(first), False, first.y - top > SUNK * first.size)]
    for above, row in zip(column, column[1:]):
        leading = min(max(usual.get(round(2 * row.size), 1.35), 1.1), 2.6)
        bold = is_bold(row)
        near = row.y - above.y < (leading + PARAGRAPH_GAP) * row.size
        runs_in = found[-1].bold and not bold and _opens_bold(row)
        if near and alike(row.size, above.size) and (bold == found[-1].bold or runs_in):
            found[-1].rows.append(row)
            found[-1].bold = bold
        else:
            found.append(Block([row], page, bold, True, row.y - above.y > SUNK * row.size))
    return found


def _opens_bold(row: Row) -> bool:
    return row.runs[0].font.bold and row.text[0].islower()


def paragraph_starts(block: Block, before: Row | None) -> list[bool]:
    """For each line, whether a paragraph starts there. `before` is the line that the block follows."""
    starts = []
    for number, row in enumerate(block.rows):
        above = block.rows[number - 1] if number else before
        ended = above is None or above.text.endswith((".", "?", "!", ":", ".”", ".)"))
        indented = row.left - block.left > INDENT * row.size
        if above is None or not number:
            changed = (
                above is None or not alike(row.size, above.size) or block.bold != is_bold(above)
            )
            flows = row.text[0].islower() and not ended
            starts.append(
                changed
                or (not flows and (block.after_gap or ended and (indented or len(block.rows) == 1)))
            )
        else:
            short = block.right - above.right > SHORT * row.size
            shifted = row.left - above.left > INDENT * row.size
            hangs = above.left - row.left > INDENT * row.size and short
            starts.append(
                ended
                and not row.text[0].islower()
                and (shifted or hangs or _had_room(above, row, block))
            )
    return starts


def _had_room(above: Row, row: Row, block: Block) -> bool:
    """Whether the first word of a line would have fitted at the end of the line above."""
    word = len(row.text.partition(" ")[0]) / len(row.text) * (row.right - row.left)
    return block.right - above.right > word + SHORT * row.size
