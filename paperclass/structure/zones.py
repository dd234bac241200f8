"""Divide a paper into the segments that topic models read.

These are the six segments of Nguyen and Shirai (section 4.1) and the body between them. They also
give the four zones of Helen, Purwarianti and Widyantoro (section 3.1.1): Paper-id is the title
and authors, and Content-of-paper runs from the introduction to the conclusion.
"""

from collections.abc import Sequence
from dataclasses import replace

from paperclass.paper import Paper, Section, Segments
from paperclass.structure.front import first_prose, paragraph_end, read_front
from paperclass.structure.given import filled, text_of
from paperclass.structure.grammar import APPARATUS, OPENINGS
from paperclass.structure.layout import find_sections
from paperclass.structure.sheet import Sheet, sheet_of
from paperclass.text.words import mend

# In characters. A longer introduction has run past a heading that was not found, so it is cut.
USUAL_INTRODUCTION, LONGEST_INTRODUCTION = 4000, 12000


def segments(paper: Paper) -> Segments:
    """The paper's title, author block, abstract, introduction, body, conclusion and references."""
    if any(section.heading for section in paper.sections):
        return _from_sections(paper)
    if paper.sections:
        paper = replace(paper, text="\n\n".join(map(text_of, paper.sections)), lines=())
    if paper.text or paper.lines:
        return _from_sheet(paper, sheet_of(paper))
    return Segments(paper.title, abstract=paper.abstract)


def _from_sections(paper: Paper) -> Segments:
    sections = filled(paper)
    first, authors = sections[0], ""
    if not first.heading:
        cut = first_prose(first.text)
        authors = first.text[:cut]
        sections[:1] = [] if cut is None else [first._replace(text=first.text[cut:])]
    return _gather(paper.title, authors, paper.abstract, sections)


def _from_sheet(paper: Paper, sheet: Sheet) -> Segments:
    start, stop, headings = read_front(paper, sheet, find_sections(sheet))
    text = sheet.text
    front, *ends = *(heading.start for heading in headings), len(text)
    sections = [
        Section(h.text, text[h.stop : end], (), h.level, h.part) for h, end in zip(headings, ends)
    ]
    sections.append(Section("", "\n".join(line.text for _, line in sheet.asides), (), 1, "notes"))
    title = paper.title or " ".join(mend(text[start:stop]).split()).rstrip("*∗†‡ ")
    return _gather(title, text[:start] + text[stop:front], paper.abstract, sections)


def _gather(title: str, authors: str, abstract: str, sections: Sequence[Section]) -> Segments:
    """Join the sections of each segment. A heading that only names its segment is left out."""
    texts: dict[str, list[str]] = {zone: [] for zone in Segments._fields[2:]}
    for section, zone in zip(sections, _zones(sections)):
        if zone == "body" or section.level != 1 or not section.kind:
            texts[zone].append(section.heading)
        texts[zone].append(section.text.strip())
    found, introduction, body, *rest = ("\n".join(filter(None, t)) for t in texts.values())
    if len(introduction) > LONGEST_INTRODUCTION:
        cut = paragraph_end(Sheet(introduction), USUAL_INTRODUCTION, 2 * USUAL_INTRODUCTION)
        introduction, body = introduction[:cut], f"{introduction[cut:]}\n{body}".strip()
    return Segments(title, authors.strip(), abstract or found, introduction, body, *rest)


def _zones(sections: Sequence[Section]) -> list[str]:
    """Each section's segment. A subsection goes with its section."""
    parts = {i: section.kind or "" for i, section in enumerate(sections) if section.level == 1}
    zones = {i: part if part in ("abstract", "references") else "body" for i, part in parts.items()}
    steps = [i for i in parts if parts[i] not in APPARATUS]
    # An introduction under another name is the first step, unless that is plainly something else.
    opening = [i for i in steps[:3] if parts[i] == "introduction"] or steps
    closing = [i for i in steps if parts[i] == "conclusion"]
    closing = closing or [i for i in steps if parts[i] == "discussion"][-1:]
    zones |= {i: "introduction" for i in opening[:1] if parts[i] in (*OPENINGS, "")}
    zones |= dict.fromkeys(closing, "conclusion")
    zone = "body"
    return [zone := zones.get(i, zone) for i in range(len(sections))]
