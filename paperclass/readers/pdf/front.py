"""The front matter: a paper's title, and an abstract that has no heading."""

import re

from paperclass.readers.pdf.asides import SMALL
from paperclass.readers.pdf.blocks import Block
from paperclass.readers.pdf.rows import Row, alike, join
from paperclass.text.printed import COPYRIGHT
from paperclass.text.words import letters

TITLE_WORDS, MASTHEAD_WORDS = 45, 11  # at most
TITLE_LEADING = 2.4  # em from baseline to baseline, at most
LARGER = 1.08  # times the body size: a title is larger, or else bold or in capitals

# A phrase's prominence is its size times each of these that applies.
BREVITY = (0, 0.45, 0.72, 0.84, 0.9, 0.93, 0.96)  # by its number of words
MASTHEAD = 0.4  # if it names the journal or the kind of article
OVER_HOMEPAGE = 0.8  # if "journal homepage" stands under it
LATENESS = 0.99  # for each phrase above it
DECLARED = 1.6  # if the file's properties give it as the title

ABSTRACT_WORDS = range(40, 600)
INSET = 3  # em by which an abstract is narrower or wider than the text

_WORD = re.compile(r"[^\W\d]{2}")
_JOURNAL = re.compile(
    r"(?i)\b(?:journal|proceedings|transactions on|annals of|issn|vol(?:ume|\.) ?\d)"
    r"|universit.*(?:repository|archive|portal)|^(?:the )?university of \w+$|^\w+ university$"
)
_NO_TITLE = re.compile(
    r"(?i)\bdoi\b|www\.|https?:|@|^arxiv|^(?:\d\.? )?introduction$"
    r"|^(?:references|contents|highlights)$|^running (?:head|title)|^(?:to cite|citation).*:$"
    r"|^(?:\w+ ){0,2}(?:article|paper|report|communication|manuscript|access|abstract)s?\W*$"
)
_VERSION = re.compile(r"\[v(?:ersion )?\d.*")  # as in "[version 2; peer review: 2 approved]"
_ABSTRACT = re.compile(r"(?:abstract|summary)\W*$|\W{0,3}(?:A(?i:bstract)|S(?i:ummary))")
_STRUCTURED = re.compile(r"(?i:background|objectives?|importance|purpose|aims?)[:.]? [A-Z]")
_OPENING = re.compile(r"(?i:introduction|background|motivation)\b(?!:)|[1I]\.? [A-Z]")
_KEYWORDS = re.compile(r"(?i)key ?words|index terms|pacs")


def find_title(blocks: list[Block], body: float, declared: str) -> list[Row]:
    """The lines of the most prominent phrase on the first page, or after a cover on the second."""
    first, second = ([b for b in blocks if b.page == blocks[0].page + n] for n in (0, 1))
    if title := _most_prominent(first, body, declared):
        return title
    title = _most_prominent(second, body, declared)
    cited = letters(title_text(title)) in letters("".join(block.text for block in first))
    return title if cited or not any(block.is_prose for block in first) else []


def _most_prominent(page: list[Block], body: float, declared: str) -> list[Row]:
    phrases = _phrases(page)
    best: tuple[float, list[Row]] = body * BREVITY[3], []
    for rank, (rows, below) in enumerate(zip(phrases, [*phrases[1:], []])):
        score = _prominence(rows, below, body) * LATENESS**rank
        if score and declared and letters(title_text(rows)) == letters(declared):
            score *= DECLARED
        if score > best[0]:
            best = score, rows
    return best[1]


def title_text(rows: list[Row]) -> str:
    """A title's lines as one, without the marks of its footnotes."""
    text = ""
    for row in rows:
        runs = list(row.runs)
        while row is rows[-1] and runs[-1].y < row.y - row.size / 5:
            runs.pop()
        text += ("" if text.endswith("-") else " ") + join(runs).text
    return _VERSION.sub("", text).strip(" *∗†‡⋆☆\ufffd")


def _phrases(blocks: list[Block]) -> list[list[Row]]:
    """The blocks' lines, joined again where only a title's loose leading parted them."""
    phrases: list[list[Row]] = []
    for block in blocks:
        if phrases and _is_next_line(phrases[-1], block.rows[0]):
            phrases[-1] += block.rows
        else:
            phrases.append(list(block.rows))
    return phrases


def _is_next_line(rows: list[Row], row: Row) -> bool:
    last = rows[-1]
    most = 1.2 * (last.y - rows[-2].y) if len(rows) > 1 else TITLE_LEADING * row.size
    return alike(last.size, row.size) and last.bold == row.bold and 0 < row.y - last.y < most


def _prominence(rows: list[Row], below: list[Row], body: float) -> float:
    """A phrase's size, less its discounts; 0 for ordinary text."""
    text = " ".join(row.text for row in rows)
    words = sum(1 for word in text.split() if _WORD.search(word))
    size = max(row.size for row in rows)
    styled = rows[0].bold or text.isupper()
    if words > TITLE_WORDS or size < body * (SMALL if styled else LARGER):
        return 0
    size *= BREVITY[words] if words < len(BREVITY) else 1
    if _NO_TITLE.search(text) or (words <= MASTHEAD_WORDS and _JOURNAL.search(text)):
        return size * MASTHEAD
    homepage = below and below[0].text.lower().startswith("journal homepage")
    return size * OVER_HOMEPAGE if homepage else size


def find_abstract(blocks: list[Block], title: list[Row], body: float) -> Block | None:
    """The first prose after the title, if no heading names it and the layout sets it apart."""
    ends = [i for i, block in enumerate(blocks) if title and block.rows[-1] is title[-1]]
    front = [block for i in ends for block in blocks[i + 1 :] if block.page <= blocks[i].page + 1]
    if any(_ABSTRACT.match(row.text) for block in front for row in block.rows):
        return None
    for number, block in enumerate(front):
        introduced = block.is_heading and _OPENING.match(block.text) and "," not in block.text
        if introduced or _STRUCTURED.match(block.text):  # labels delimit a structured abstract
            break
        long_enough = block.is_prose and len(block.text.split()) in ABSTRACT_WORDS
        if long_enough and not COPYRIGHT.match(block.text):
            later = [other for other in front[number + 1 :] if not other.aside]
            return block if _is_set_apart(block, later, body) else None
    return None


def _is_set_apart(block: Block, later: list[Block], body: float) -> bool:
    prose = next((other for other in later if other.is_prose), None)
    if prose is None or later[0].text[0].islower():
        return False
    announced = _OPENING.match(later[0].text) or _KEYWORDS.match(later[0].text)
    styled = block.bold or block.rows[0].italic or not alike(block.size, body)
    inset = abs((block.right - block.left) - (prose.right - prose.left)) > INSET * body
    return bool(announced or styled or (inset and block.text.endswith(".")))
