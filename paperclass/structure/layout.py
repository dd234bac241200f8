"""Find a sheet's headings by rule, with no trained model."""

import re
from collections.abc import Iterable

from paperclass.structure.grammar import LONGEST, parse
from paperclass.structure.naming import unnumbered_headings
from paperclass.structure.numbering import numbered_sections, numbered_subsections
from paperclass.structure.sheet import Heading, Sheet
from paperclass.structure.wording import has_clause, is_prose, merit, runs_on
from paperclass.text.words import mend

# In characters. A heading shorter than a full line had room for another word, so did not wrap.
FULL_LINE, FULL_LINE_IN_DISPLAY_TYPE = 28, 18
LAST_LINE = 42  # the most that plain text is trusted to add to a heading

_REFERENCES = re.compile(
    r"\n(?=[0-9IVXRBLWN \t\f])[ \t\f]*(?:[\dIVX]{1,4}\.? +)?"
    r"[RBLWN] ?(?i:e ?f|ibl|iterature|orks c|otes and).{0,24}(?=\n)"
)


def find_sections(sheet: Sheet) -> list[Heading]:
    """The headings that zoning needs: all but the numbered subsections."""
    references = _references(sheet)
    numbered = numbered_sections(sheet, references)
    if numbered and not any(h.part in ("introduction", "conclusion") for h in numbered):
        # A long numbered list can pass for the sections of a paper that numbers none.
        named = unnumbered_headings(sheet, [], references)
        parts = {h.part for h in named if not parse(h.text).number}
        if len(parts & {"method", "experiment_result", "discussion"}) > 1:
            return merged(sheet, [], named)
    return merged(sheet, [], numbered + unnumbered_headings(sheet, numbered, references))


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
        found = []
        for line in _REFERENCES.finditer(sheet.text, since):
            name, start = parse(line[0]), line.start() + 1
            # In the singular it is more often a label, unless it stands bare and late.
            singular = name.words.lower().strip(" :.") in ("reference", "literature")
            if name.part == "references" and (
                not singular or (name.words.isalpha() and 2 * start > end)
            ):
                found.append((not singular, bool(sheet.body and sheet.stands_out(start)), start))
        if found and (max(found)[0] or not since):
            return max(found)[-1]
    return end


def _unwrapped(sheet: Sheet, heading: Heading) -> Heading:
    for _ in range(2):
        if not _wraps(sheet, heading):
            break
        start = heading.stop + 1
        text = mend(f"{heading.text}\n{sheet.row(start)}").replace("\n", " ")
        heading = Heading(heading.start, sheet.end(start), text, heading.level, parse(text).part)
    return heading


def _wraps(sheet: Sheet, heading: Heading) -> bool:
    """Whether the next line is more of the heading."""
    text, start = heading.text, heading.stop + 1
    if len(text) < FULL_LINE_IN_DISPLAY_TYPE or sheet.text[heading.stop] != "\n":
        return False
    following = sheet.row(start)
    if not 0 < len(following) <= (LONGEST if sheet.body else LAST_LINE):
        return False
    name, rest = parse(text), parse(following)
    displayed = bool(sheet.body) or text.isupper()
    if (rest.number and rest.scheme != "A") or (
        displayed and sheet.look(start) != sheet.look(heading.start)
    ):
        return False
    if sheet.body and (sheet.starts_paragraph(start) or not sheet.stands_out(start)):
        return False
    if runs_on(text, following):
        return True
    if name.stock or (rest.stock and not name.number) or merit(rest) <= -following[0].islower():
        return False
    if displayed:
        return True
    after = sheet.row(sheet.end(start) + 1)
    opens_sentence = has_clause(following) or after[:1].islower() or runs_on(following, after)
    opens_sentence |= following[0].isupper() and is_prose(following)
    return len(text) >= FULL_LINE and not opens_sentence
