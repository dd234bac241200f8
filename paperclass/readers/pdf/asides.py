"""Mark the blocks that interrupt the running text: captions, tables, figures, notes and notices."""

import re
from collections import Counter
from itertools import accumulate, groupby, pairwise

from paperclass.readers.pdf.blocks import SECTION_NUMBER, Block
from paperclass.readers.pdf.limits import MAX_NESTING
from paperclass.readers.pdf.rows import Row, alike
from paperclass.text.printed import CAPTION, COPYRIGHT

SMALL = 0.955  # times the body size
TINY = 0.7  # times the body size: no heading is smaller
CELL_GAP = 1.4  # em: wider than any space between words
FULL_LINE = 16  # em
LONG_PRINT = 30  # full lines of small print in a row: more than any footnote has
NEXT_LINE, NEAR = 1.6, 4  # em between baselines: within a caption; from a heading to its text

_NUMBERS = re.compile(r"(?: [\d.]{1,9}%?){3}$")
_BACK_MATTER = re.compile(r"(?i:references|acknowledge?ments?|abbreviations|funding)$|\[1\] ")


def mark_asides(blocks: list[Block], body: float) -> None:
    """Set `aside` on each such block. `body` is the size of the running text."""
    prose = [block.rows[1] for block in blocks if block.is_prose and alike(block.size, body)]
    depth = max((row.runs[0].depth for row in prose), default=MAX_NESTING)
    for block in blocks:
        drawn = block.rows[0].runs[0].depth > depth
        notice = bool(COPYRIGHT.match(block.text))
        block.aside = _is_caption(block, body) or _is_table(block) or drawn or notice
    for above, block in pairwise(blocks):
        if _is_under(block, above, NEXT_LINE) and above.aside and CAPTION.match(above.text):
            block.aside |= alike(block.size, above.size)  # a caption goes on in another style
        if block.aside and _is_under(block, above, NEAR) and _cells(above.rows[-1]) > 1:
            above.aside |= not (above.is_prose or SECTION_NUMBER.match(above.text))  # column heads
    _mark_small_print(blocks, body)
    _mark_scraps(blocks, body)


def _is_caption(block: Block, body: float) -> bool:
    """At the top of a column, "Figure 3. We then" may instead end a sentence begun before."""
    if not (label := CAPTION.match(block.text)):
        return False
    styled = block.rows[0].runs[0].bold or not alike(block.size, body)
    return styled or block.sunk or not block.heads_column or not label[0].endswith(".")


def _is_table(block: Block) -> bool:
    return 2 * sum(_is_tabular(row) for row in block.rows if len(row.runs) > 1) > len(block.rows)


def _is_tabular(row: Row) -> bool:
    """Three cells or three numbers, or two cells and a number last: a heading's comes first."""
    if row.text[-1] not in "0123456789%":
        return _cells(row) > 2
    return _cells(row) > 1 or bool(_NUMBERS.search(row.text[-40:]))


def _cells(row: Row) -> int:
    ends = accumulate((run.right for run in row.runs), max)
    return 1 + sum(run.left - end > CELL_GAP * row.size for end, run in zip(ends, row.runs[1:]))


def _mark_small_print(blocks: list[Block], body: float) -> None:
    """Small print is an aside, but for front matter, what a heading opens, and long stretches."""
    running = blocks[0]  # the latest block that is no aside
    begun = False  # whether the front matter is past
    table = 0  # the page of a table's caption that no running text has followed
    for block, after, length in zip(blocks, [*blocks[1:], blocks[0]], _stretches(blocks, body)):
        if block.aside:
            table = block.page if block.text.startswith(("Tab", "TAB")) else table
        elif begun and block.size < SMALL * body and not _BACK_MATTER.match(block.text):
            goes_on = alike(running.size, block.size) and not (block.sunk and len(block.rows) < 3)
            headed = _opens(running, block, body) or (
                _opens(block, after, body) and not after.aside
            )
            block.aside = not goes_on and (
                block.page == table or not (headed or length > LONG_PRINT)
            )
        if not block.aside:
            running, table = block, 0
            begun = begun or (block.size >= SMALL * body and block.is_prose)


def _opens(heading: Block, text: Block, body: float) -> bool:
    """Whether a block is a heading, with text or another heading right under it."""
    is_text = text.rows[0].ems > FULL_LINE or text.size >= SMALL * body or text.text.endswith(".")
    is_heading = heading.is_heading and heading.size > TINY * body
    return is_heading and is_text and _is_under(text, heading, NEAR)


def _stretches(blocks: list[Block], body: float) -> list[int]:
    """For each block, the full lines of its size in the stretch of small print that it lies in."""
    lengths = []
    for _, group in groupby(blocks, key=lambda block: block.size < SMALL * body):
        stretch = list(group)
        counts: Counter[int] = Counter()
        for block in stretch:
            if not block.aside and len(block.rows) > 1 and block.rows[0].ems > FULL_LINE:
                counts[round(block.size)] += len(block.rows)
        lengths += [counts[round(block.size)] for block in stretch]
    return lengths


def _mark_scraps(blocks: list[Block], body: float) -> None:
    """Scraps between two asides of a page are parts of a table or a figure."""
    for _, page in groupby(blocks, key=lambda block: block.page):
        scraps: list[Block] | None = None
        for block in page:
            if block.aside:
                for scrap in scraps or ():
                    scrap.aside = True
                scraps = []
            elif _is_running_text(block, body):
                scraps = None
            elif scraps is not None and block.page > 1:
                scraps.append(block)


def _is_running_text(block: Block, body: float) -> bool:
    full = alike(block.size, body) and block.rows[0].ems > FULL_LINE and _cells(block.rows[0]) == 1
    numbered = bool(SECTION_NUMBER.match(block.text))
    return full or numbered or block.is_prose or block.text[-1] in ".:"


def _is_under(block: Block, above: Block, ems: float) -> bool:
    return block.page == above.page and 0 < block.rows[0].y - above.rows[-1].y < ems * above.size
