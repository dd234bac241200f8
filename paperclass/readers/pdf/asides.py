"""Mark the blocks that interrupt the running text: captions, tables, figures and footnotes."""

import re
from collections import Counter
from itertools import groupby

from paperclass.readers.pdf.blocks import Block, alike, cells, is_italic
from paperclass.readers.pdf.columns import WIDE

SMALL = 0.955  # times the body size
TINY = 0.7  # times the body size: no heading is smaller
HEADING_WORDS = 14
PROSE_WORDS = 25
LONG_PRINT = 30  # lines of small print in a row: more than any footnote has
NEAR = 4  # em from baseline to baseline, between a heading and its text

_CAPTION = re.compile(
    r"(?i:(?:supplementary |extended data )?(?:fig(?:ure)?|tab(?:le)?|algorithm|scheme|listing|box)"
    r"\.? ?)(?:[A-Z]?\.?\d{1,3}(?:[.-]\d{1,3})?[a-z]?|[IVX]{1,5})(?:$| ?[:.|–—-](?!\d)| (?=[A-Z(]))"
)
_SECTION = re.compile(
    r"\d{1,2}(?:\.\d{1,2}){0,3}\.? [A-Z][a-z]|(?i:references$|acknowledge?ments?$)"
)


def mark_asides(blocks: list[Block], body: float) -> None:
    """Set `aside` on each such block. `body` is the size of the running text."""
    faces = {b.rows[1].font.name for b in blocks if alike(b.size, body) and is_prose(b)}
    pages_of_text = {
        block.page for block in blocks if not block.rows[0].runs[0].in_form and len(block.text) > 80
    }
    for block in blocks:
        first = block.rows[0]
        drawn = (
            first.runs[0].in_form and block.page in pages_of_text and first.font.name not in faces
        )
        block.aside = _is_caption(block, body) or _is_table(block) or (drawn and block.page > 1)
    _extend_captions(blocks, body)
    _mark_small_print(blocks, body)
    _mark_enclosed(blocks)


def is_prose(block: Block) -> bool:
    """Whether a block is several wide lines of mostly lower-case words."""
    if len(block.rows) < 2 or block.rows[0].ems < WIDE:
        return False
    words = block.text.split()
    return len(words) >= PROSE_WORDS and 2 * sum(map(str.islower, words)) > len(words)


def is_heading(block: Block) -> bool:
    """Whether a block is short, and set as a heading might be."""
    if len(block.rows) > 2 or len(block.text) < 4 or block.text.count(" ") >= HEADING_WORDS:
        return False
    styled = block.bold or block.text.isupper() or is_italic(block.rows[0])
    return styled or bool(_SECTION.match(block.text))


def _is_caption(block: Block, body: float) -> bool:
    """At the top of a column, "Figure 3. We then" may instead end a sentence begun before."""
    first = block.rows[0]
    match = _CAPTION.match(first.text)
    if not match:
        return False
    styled = not alike(block.size, body) or first.runs[0].font.bold or first.runs[0].font.italic
    return styled or block.after_gap or block.sunk or not match[0].endswith(".")


def _is_table(block: Block) -> bool:
    """Most rows have three cells, or two with a number last; a heading's number comes first."""
    rows = [row for row in block.rows if len(row.runs) > 1]
    tabular = sum(cells(row) + (row.text[-1] in "0123456789%") > 2 for row in rows)
    return 2 * tabular > len(block.rows)


def _extend_captions(blocks: list[Block], body: float) -> None:
    """A caption goes on where only its weight changes, or after a line that is just its label."""
    for above, block in zip(blocks, blocks[1:]):
        if above.aside and _CAPTION.match(above.text) and _is_under(block, above, 1.6):
            block.aside |= alike(block.size, above.size) or block.size < SMALL * body


def _mark_small_print(blocks: list[Block], body: float) -> None:
    """Small print is an aside, but for front matter, what a heading opens, and long stretches."""
    lengths = _stretches(blocks, body)
    running, begun = blocks[0], False  # the latest block that is no aside; past the front matter
    for block, after, length in zip(blocks, [*blocks[1:], blocks[0]], lengths):
        if block.size < SMALL * body and not block.aside:
            opened = is_heading(running) and _is_under(block, running, NEAR)
            opens = is_heading(block) and block.size > TINY * body and _is_under(after, block, NEAR)
            opens = (
                opens
                and not after.aside
                and (after.rows[0].ems > 2 * WIDE or after.size > SMALL * body)
            )
            continues = alike(running.size, block.size) and not (block.sunk and len(block.rows) < 3)
            block.aside = begun and not (opened or opens or continues or length > LONG_PRINT)
        if not block.aside:
            running = block
            begun = begun or block.page > 2 or (block.size >= SMALL * body and is_prose(block))


def _stretches(blocks: list[Block], body: float) -> list[int]:
    """For each block, the lines of its size in the stretch of small print that it lies in."""
    lengths = []
    for _, group in groupby(blocks, key=lambda block: block.size < SMALL * body):
        stretch = list(group)
        counts: Counter[int] = Counter()
        for block in stretch:
            if not block.aside and len(block.rows) > 1 and block.rows[0].ems > 2 * WIDE:
                counts[round(block.size)] += len(block.rows)
        lengths += [counts[round(block.size)] for block in stretch]
    return lengths


def _mark_enclosed(blocks: list[Block]) -> None:
    """Scraps between two asides of a page, or above the first, are parts of a table or figure."""
    for _, group in groupby(blocks, key=lambda block: block.page):
        page = list(group)
        scraps: list[Block] | None = None
        for block in page:
            if block.aside:
                for scrap in scraps or ():
                    scrap.aside = True
                scraps = []
            elif is_prose(block) or _SECTION.match(block.text) or block.text.endswith("."):
                scraps = None
            elif scraps is not None and block.page > 1:
                scraps.append(block)


def _is_under(block: Block, above: Block, ems: float) -> bool:
    return block.page == above.page and 0 < block.rows[0].y - above.rows[-1].y < ems * above.size
