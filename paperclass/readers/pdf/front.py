"""The front matter: a paper's title, and an abstract that has no heading."""

import re

from paperclass.readers.pdf.asides import is_heading, is_prose
from paperclass.readers.pdf.blocks import Block, alike, is_italic
from paperclass.readers.pdf.rows import Row, join

TITLE_WORDS = 45  # at most
TITLE_LEADING = 2.3  # em from baseline to baseline, at most
ABSTRACT_WORDS = range(40, 600)

_MASTHEAD = re.compile(
    r"(?i)\bjournal\b|\bproceedings\b|\btransactions on\b|\bissn\b|\bvol(?:ume|\.) ?\d|\bdoi\b|www\."
    r"|https?:|@|^arxiv|^(?:\w+ )?(?:article|paper|report|communication|manuscript|access)s?\b\W*$"
    r"|^(?:\d\.? )?(?:abstract|introduction|references)$"
)
_ABSTRACT = re.compile(r"(?i)\W{0,3}(?:a ?b ?s ?t ?r ?a ?c ?t|s ?u ?m ?m ?a ?r ?y)")
_OPENING = re.compile(
    r"(?i)(?:[1I]\.? ?)?(?:introduction|background|motivation)\b(?!:)|[1I]\.? (?-i:[A-Z])"
)
_KEYWORDS = re.compile(r"(?i)key ?words|index terms|pacs")


def find_title(blocks: list[Block], body: float) -> list[Row]:
    """The lines of the title: the most prominent phrase on the first page that has one."""
    for page in sorted({block.page for block in blocks})[:2]:
        candidates = _phrases([block for block in blocks if block.page == page])
        scores = [_prominence(rows, body, rank) for rank, rows in enumerate(candidates)]
        if max(scores) > 0:
            return candidates[scores.index(max(scores))]
    return []


def title_text(rows: list[Row]) -> str:
    """A title's lines as one, without the marks of its footnotes."""
    text = ""
    for row in rows:
        runs = list(row.runs)
        while row is rows[-1] and runs[-1].y < row.y - row.size / 5 and len(runs) > 1:
            runs.pop()
        text += ("" if text.endswith("-") else " ") + join(runs).text
    return text.strip(" *∗†‡⋆☆\ufffd")


def _phrases(blocks: list[Block]) -> list[list[Row]]:
    """The blocks' lines, joined again where only a title's loose leading parted them."""
    phrases = [list(blocks[0].rows)]
    for above, block in zip(blocks, blocks[1:]):
        last, first = above.rows[-1], block.rows[0]
        same = alike(last.size, first.size) and above.bold == block.bold
        if (
            same
            and 0 < first.y - last.y < TITLE_LEADING * first.size
            and last.font.name == first.font.name
        ):
            phrases[-1] += block.rows
        else:
            phrases.append(list(block.rows))
    return phrases


def _prominence(rows: list[Row], body: float, rank: int) -> float:
    """Size, less a discount for what is short, late or names the journal; 0 for ordinary text."""
    text = " ".join(row.text for row in rows)
    words = len(re.findall(r"[^\W\d]{2,}", text))
    size = max(row.size for row in rows)
    styled = rows[0].font.bold or text.isupper()
    if not 0 < words <= TITLE_WORDS or size < body * (0.95 if styled else 1.08):
        return 0
    brevity = {1: 0.4, 2: 0.55, 3: 0.8}.get(words, 1)
    return (
        size * brevity * (0.4 if _MASTHEAD.search(text) else 1) * (1 + 0.05 * styled) * 0.99**rank
    )


def find_abstract(blocks: list[Block], title: list[Row], body: float) -> Block | None:
    """The first prose after the title, if no heading names it and the layout sets it apart."""
    start = next(
        (i for i, block in enumerate(blocks) if title and block.rows[-1] is title[-1]), None
    )
    if start is None:
        return None
    front = [block for block in blocks[start + 1 :] if block.page <= blocks[start].page + 1]
    if any(_ABSTRACT.match(row.text) and not row.text.islower() for b in front for row in b.rows):
        return None
    for number, block in enumerate(front):
        if _OPENING.match(block.text) and is_heading(block):
            return None
        if is_prose(block) and len(block.text.split()) in ABSTRACT_WORDS:
            return block if _set_apart(block, front[number + 1 :], body) else None
    return None


def _set_apart(block: Block, later: list[Block], body: float) -> bool:
    later = [other for other in later if not other.aside]
    prose = next(filter(is_prose, later), None)
    if prose is None:
        return False
    announced = _OPENING.match(later[0].text) or _KEYWORDS.match(later[0].text)
    widths = block.right - block.left, prose.right - prose.left
    styled = block.bold or is_italic(block.rows[0]) or not alike(block.size, body)
    return bool(announced or styled or abs(widths[0] - widths[1]) > 3 * body)
