"""Read the front of a paper, where an abstract or an introduction may begin with no heading."""

import re
from collections.abc import Iterator, Sequence

from paperclass.paper import Paper
from paperclass.structure.grammar import OPENINGS, parse_all
from paperclass.structure.merit import is_prose
from paperclass.structure.sheet import Heading, Sheet, implied
from paperclass.structure.title import AFFILIATION, IMPRINT, ROW, find_title, place_of_title
from paperclass.text.words import letters

# In characters.
FRONT = 6000  # how far below its title a paper's abstract is looked for
SHORT_ABSTRACT, USUAL_ABSTRACT, LONGEST_ABSTRACT = 400, 2000, 3500
KEYWORDS = 300  # the most that a list of keywords takes
LONGEST_PRINTED_LINE = 300  # a longer line is a whole paragraph
SLACK = 50  # how much two printings of one abstract may differ in length

_SENTENCE_END = re.compile(r"[a-z)\]][.?!](?=\s)")


def read_front(
    paper: Paper, sheet: Sheet, headings: list[Heading]
) -> tuple[int, int, list[Heading]]:
    """Where the title starts and ends, and the headings with the implied ones added."""
    if any(heading.part == "conclusion" for heading in headings[:2]):
        names = parse_all(heading.text for heading in headings)
        headings = [heading._replace(part=name.part) for heading, name in zip(headings, names)]
    front = headings[0].start if headings else len(sheet.text)
    start, stop = (
        place_of_title(sheet, front, paper.title) if paper.title else find_title(sheet, front)
    )
    return start, stop, sorted([*_unheaded(sheet, headings, stop, paper.abstract), *headings])


def _unheaded(
    sheet: Sheet, headings: Sequence[Heading], start: int, abstract: str
) -> Iterator[Heading]:
    """The prose between the title and the body is the abstract, and any excess the introduction.

    If the `abstract` is known, only a repeat of it is the abstract.
    """
    body = next((h for h in headings if h.part not in ("abstract", "keywords", "notes")), None)
    stop = body.start if body else len(sheet.text)
    introduced = body is not None and body.part in OPENINGS
    opening = next((h for h in headings if h.part == "abstract"), None)
    longest = LONGEST_ABSTRACT
    if opening is None:
        prose = first_prose(sheet.text[start : headings[0].start if headings else stop])
        if prose is None and headings:
            return
        at = start + (prose or 0)
        if letters(abstract[:100]) not in letters(sheet.text[at : at + SHORT_ABSTRACT]):
            if not introduced:
                yield implied(at, "introduction")
            return
        yield (opening := implied(at, "abstract"))
        longest = len(abstract) + SLACK if abstract else longest
    if not introduced and stop - opening.stop > longest:
        last = max(h for h in (opening, *headings) if h.start < opening.stop + longest)
        if (at := _end_of(sheet, last, abstract)) < stop:
            yield implied(at, "introduction")


def _end_of(sheet: Sheet, heading: Heading, abstract: str) -> int:
    """Where an abstract, or the keywords after it, most likely give way to the paper."""
    if heading.part != "abstract":
        least, most = 1, KEYWORDS
    elif abstract:
        least, most = max(len(abstract) - SLACK, 1), len(abstract) + SLACK
    else:
        least, most = SHORT_ABSTRACT, USUAL_ABSTRACT
    return paragraph_end(sheet, heading.stop + least, heading.stop + most)


def first_prose(text: str) -> int | None:
    """Where the first line of sentences starts, past any names, addresses and notes."""
    for row in ROW.finditer(text, 0, FRONT):
        opening = row[0][:120]
        mid_sentence_or_note = opening[0].islower() or opening[0] in "*∗†"
        if is_prose(opening) and not (
            mid_sentence_or_note or IMPRINT.search(opening) or AFFILIATION.search(opening)
        ):
            return row.start()
    return None


def paragraph_end(sheet: Sheet, least: int, most: int) -> int:
    """The first end of a paragraph between two offsets, else the last of a sentence or a word."""
    at = 0
    for end in _SENTENCE_END.finditer(sheet.text, least, most):
        at = end.end()
        if sheet.text[at] == "\n":
            unwrapped = len(sheet.row_before(at + 1)) > LONGEST_PRINTED_LINE
            if unwrapped or not sheet.row(at + 1) or sheet.starts_paragraph(at + 1):
                break
    return at or max(sheet.text.rfind("\n", least, most), sheet.text.rfind(" ", least, most), least)
