"""Find numbered headings. Unlike lists, footnotes and table rows, they count up through a paper."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter

from paperclass.structure.grammar import CHAPTER, LONGEST, Name, parse
from paperclass.structure.merit import is_prose, merit
from paperclass.structure.sheet import Heading, Sheet

# In points, the unit of `merit`.
TYPE = 2.0  # for a printed line that stands out and starts a paragraph; against one that does not
NAMED = 3.0  # for "Chapter 2": a table of contents has the same numbers and names without the word
PROSE = 0.3  # for a line of plain text that prose follows; against one that it does not
SKIPPED_NUMBER = 1.5  # the cost of a gap in the count
CROWDED = 2.5  # the cost of following the last heading closely, as list items do
CONVINCING = 5.0  # the least that a series must earn

CLOSE = 200  # characters between the starts of two crowded headings


# Text extractors often leave the number on a line of its own, with a blank line after it.
_AFTER_NUMBER = (
    r"(?:[ \t]{1,9}(?:\| )?|\n\n|(?<=\d\.))(?![a-z]+[ .,;\n])[\"“`‘]?(?:[^\W\d_]|\d[A-Z])"
)
# This runs over every paper, so it first asks for what most lines lack.
_SECTION = re.compile(
    r"\n(?=[0-9IVXC \t\f])[ \t\f]*"
    rf"(?:(?:\d\d?|[IVX]{{1,5}})\.?{_AFTER_NUMBER}|{CHAPTER}\s{{1,3}}[A-Z]).{{1,{LONGEST}}}(?=\n)"
)
# A subsection's text may run in after a full stop.
_SUBSECTION = (
    rf"\n[ \t\f]*(?:\d\d?(?:\.(?:1\d|[1-9])){{1,4}}\.?|[A-H]\.){_AFTER_NUMBER}"
    rf".{{1,{LONGEST}}}?(?:(?=\n)|(?<=[a-z]{{3}}|..\))\.(?= [A-Z]))"
)


@dataclass(slots=True)
class _Candidate:
    start: int
    stop: int
    name: Name
    points: float

    def heading(self, sheet: Sheet, level: int) -> Heading:
        text = " ".join(sheet.text[self.start : self.stop].split())
        return Heading(self.start, self.stop, text, level, self.name.part)


def numbered_sections(sheet: Sheet, references: int) -> list[Heading]:
    """The numbered top-level headings, in order. The reference list starts at `references`."""
    candidates = [c for c in _candidates(sheet, _SECTION) if c.start <= references or c.name.part]
    series = _best_series(candidates)
    strays = _strays(candidates, series) if 0 < len(series) < len(candidates) else []
    return sorted([candidate.heading(sheet, 1) for candidate in series + strays])


def numbered_subsections(sheet: Sheet, sections: Sequence[Heading]) -> Iterator[Heading]:
    """Lines such as "3.1" in or beside section 3, or "A.", "B."... under a Roman numeral."""
    starts = [section.start for section in sections]
    letters = [0] * len(sections)
    for candidate in _candidates(sheet, re.compile(_SUBSECTION)):
        under = bisect(starts, candidate.start) - 1
        if under < 0 or candidate.points <= 0 or not (parent := parse(sections[under].text)).number:
            continue
        name = candidate.name
        if name.scheme[0] == "1" and abs(name.number[0] - parent.number[0]) <= 1:
            yield candidate.heading(sheet, len(name.number))
        elif (parent.scheme[0], name.scheme, name.number) == ("I", "A.", (letters[under] + 1,)):
            letters[under] += 1
            yield candidate.heading(sheet, 2)


def _candidates(sheet: Sheet, pattern: re.Pattern[str]) -> Iterator[_Candidate]:
    for line in pattern.finditer(sheet.text):
        start, stop = line.start() + 1, line.end()
        name = parse(line[0] if sheet.text[stop] == "\n" else line[0][:-1])
        if name.number and " . . " not in name.words:  # a line of the table of contents
            points = merit(name) + NAMED * (name.scheme == "Chapter")
            if sheet.body:
                points += TYPE * (sheet.stands_out(start) + sheet.starts_paragraph(start) - 1)
            elif not name.stock:
                points += PROSE if is_prose(sheet.text[stop : stop + 100]) else -PROSE
            yield _Candidate(start, stop, name, points)


def _best_series(candidates: Iterable[_Candidate]) -> list[_Candidate]:
    """The run of numbers 1, 2, 3... in one scheme that earns most, if it is convincing.

    This is a heaviest increasing subsequence. A number may only follow one of the three below it,
    so one best series for each scheme and last number is all that need be kept.
    """
    best: dict[tuple[str, int], tuple[float, list[_Candidate]]] = {}
    for candidate in candidates:
        scheme, number = candidate.name.scheme, candidate.name.number[0]
        most = -SKIPPED_NUMBER * abs(number - 1)
        before: list[_Candidate] = []
        for skipped in 0, 1, 2:
            if earlier := best.get((scheme, number - 1 - skipped)):
                points, series = earlier
                crowded = candidate.start - series[-1].start < CLOSE and not candidate.name.stock
                points -= SKIPPED_NUMBER * skipped + CROWDED * crowded
                if points > most:
                    most, before = points, series
        most += candidate.points
        if (scheme, number) not in best or most >= best[scheme, number][0]:
            best[scheme, number] = most, [*before, candidate]
    points, series = max(best.values(), key=itemgetter(0), default=(0, []))
    return series if points >= CONVINCING else []


def _strays(candidates: Sequence[_Candidate], series: Sequence[_Candidate]) -> list[_Candidate]:
    """Headings that break the count, because an author slipped or columns were read out of turn."""
    first, parts = series[0], {c.name.part for c in series}
    missing = set(range(1, series[-1].name.number[0])) - {c.name.number[0] for c in series}
    strays = {
        c.name.number: c
        for c in candidates
        if (c.name.number[0] in missing and c.name.scheme == first.name.scheme and c.points > 1)
        or (c.name.stock and c.name.part not in parts)
        if c.start > first.start
    }
    return list(strays.values())
