"""Find a sheet's headings by rule, with no trained model."""

import re
from collections.abc import Iterable

from paperclass.structure.grammar import CORE, LONGEST, parse
from paperclass.structure.merit import has_clause, is_prose, merit, runs_on
from paperclass.structure.naming import unnumbered_headings
from paperclass.structure.numbering import numbered_sections, numbered_subsections
from paperclass.structure.sheet import Heading, Sheet, implied
from paperclass.text.words import letters, mend

# In characters. A heading shorter than a full line had room for another word, so did not wrap.
FULL_LINE, FULL_LINE_IN_DISPLAY_TYPE = 28, 18
LAST_LINE = 42  # the most that plain text is trusted to add to a heading
MOST_WRAPS = 2  # lines that a heading may run over

# A first cited work, known by its year, and the label of a second.
_FIRST_CITATIONS = r"(?s)\n\f?(?:\[1\]|1\.) (?=[A-Z].{0,400}?(?:19|20)\d\d).{0,500}?\n\[?2[.\]] "
_REFERENCES = re.compile(
    r"\n(?=[0-9IVXRBLWN \t\f])[ \t\f]*(?:[\dIVX]{1,4}\.? +)?"
    r"[RBLWN] ?(?i:e ?f|ibl|iterature|orks c|otes and).{0,24}(?=\n)"
)


def find_sections(sheet: Sheet) -> list[Heading]:
    """The headings that zoning needs: all but the numbered subsections."""
    references = _references(sheet)
    numbered = numbered_sections(sheet, references)
    if numbered and _is_list(sheet, numbered, references):
        numbered = []
    found = merged(sheet, [], numbered + unnumbered_headings(sheet, numbered, references))
    unnamed = references == len(sheet.text)  # journals of physics print no heading over the list
    if unnamed and (cited := re.compile(_FIRST_CITATIONS).search(sheet.text, references // 2)):
        return merged(sheet, found, [implied(cited.start() + 1, "references")])
    return found


def _is_list(sheet: Sheet, numbered: list[Heading], references: int) -> bool:
    """A long numbered list can pass for the sections of a paper that numbers none."""
    if any(heading.part in ("introduction", "conclusion") for heading in numbered):
        return False
    named = unnumbered_headings(sheet, [], references)
    return len({h.part for h in named if not parse(h.text).number}.intersection(CORE)) > 1


def find_headings(sheet: Sheet) -> list[Heading]:
    """All the headings, in order, with their levels."""
    sections = find_sections(sheet)
    return merged(sheet, sections, numbered_subsections(sheet, sections))


def merged(sheet: Sheet, headings: list[Heading], more: Iterable[Heading]) -> list[Heading]:
    """The headings and `more`, in order. Each new one takes in the lines that it wraps over."""
    found: list[Heading] = []
    for heading in sorted(headings + [_unwrapped(sheet, heading) for heading in more]):
        if not found or heading.start >= found[-1].stop:
            found.append(heading)
    return found


def _references(sheet: Sheet) -> int:
    """Where the reference list starts, else the end. Tables and contents also hold its name."""
    end = len(sheet.text)
    for since in (2 * end // 3, 0):  # most often, the last third is all that need be read
        lines = [
            x for x in _REFERENCES.finditer(sheet.text, since) if parse(x[0]).part == "references"
        ]
        if plural := [x for x in lines if not letters(x[0]).endswith(("reference", "literature"))]:
            return plural[-1].start() + 1
    # In the singular it is more often a label, unless it stands late.
    return max((line.start() + 1 for line in lines if 2 * line.start() > end), default=end)


def _unwrapped(sheet: Sheet, heading: Heading) -> Heading:
    for _ in range(MOST_WRAPS):
        if len(heading.text) < FULL_LINE_IN_DISPLAY_TYPE or not _wraps(sheet, heading):
            break
        start = heading.stop + 1
        text = mend(f"{heading.text}\n{sheet.row(start)}").replace("\n", " ")
        heading = Heading(heading.start, sheet.end(start), text, heading.level, parse(text).part)
    return heading


def _wraps(sheet: Sheet, heading: Heading) -> bool:
    """Whether the next line is more of the heading."""
    text, start = heading.text, heading.stop + 1
    if sheet.text[heading.stop] != "\n":
        return False
    following = sheet.row(start)
    if not 0 < len(following) <= (LONGEST if sheet.body else LAST_LINE):
        return False
    rest, displayed = parse(following), bool(sheet.body) or text.isupper()
    if rest.number or (displayed and sheet.look(start) != sheet.look(heading.start)):
        return False
    if sheet.body and (sheet.starts_paragraph(start) or not sheet.stands_out(start)):
        return False
    if runs_on(text, following):
        return True
    if parse(text).stock or merit(rest) <= -following[0].islower():
        return False
    return displayed or (len(text) >= FULL_LINE and not _opens_sentence(sheet, start))


def _opens_sentence(sheet: Sheet, start: int) -> bool:
    row, after = sheet.row(start), sheet.row(sheet.end(start) + 1)
    return has_clause(row) or is_prose(row) or after[:1].islower() or runs_on(row, after)
