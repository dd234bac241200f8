"""A paper as sections, each with its level, its class and its sentences."""

from paperclass.paper import Line, Paper, Section
from paperclass.structure.asides import running_heads, with_asides
from paperclass.structure.front import read_front
from paperclass.structure.given import filled
from paperclass.structure.headings import HeadingModel
from paperclass.structure.prose import entries_of, sentence, sentences_of
from paperclass.structure.sections import SectionModel
from paperclass.structure.sheet import sheet_of
from paperclass.text.words import compounds


def outline(paper: Paper, headings: HeadingModel, classes: SectionModel) -> tuple[Section, ...]:
    """The paper's sections. Those that it gives are kept one for one, and no text is dropped.

    Front matter is a section with no heading, of class "other". A given abstract becomes a
    section too, unless the paper has one.
    """
    sections = _given(paper) if paper.sections else _found(paper, headings)
    if paper.abstract.strip() and all(section.kind != "abstract" for section in sections):
        page = paper.lines[0].page if paper.lines else None
        abstract = Line(paper.abstract.replace("\r\n", "\n"), page)
        sentences = sentences_of([abstract], compounds(paper.abstract))
        after_front = bool(sections) and not sections[0].heading and not sections[0].kind
        sections.insert(after_front, Section("Abstract", "", sentences, 1, "abstract"))
    kinds = classes.classify(sections)
    return tuple(section._replace(kind=kind) for section, kind in zip(sections, kinds))


def _given(paper: Paper) -> list[Section]:
    """The paper's own sections, split into sentences."""
    known = compounds(" ".join(section.text for section in paper.sections))
    return [
        s._replace(text="", sentences=s.sentences or sentences_of([Line(s.text)], known))
        for s in filled(paper)
    ]


def _found(paper: Paper, model: HeadingModel) -> list[Section]:
    """The sections between the headings of the paper's lines or text. A `kind` is still a part."""
    sheet = sheet_of(paper)
    *_, headings = read_front(paper, sheet, model.find(sheet))
    front, *ends = *(heading.start for heading in headings), len(sheet.text)
    known = compounds(sheet.text)
    heads = set() if sheet.body else running_heads(line for _, line in sheet.printed)
    front_matter = tuple(sentence(line.text, line) for line in sheet.between(0, front))
    sections = [Section("", "", front_matter, 1)]
    for heading, end in zip(headings, ends):
        lines = sheet.between(heading.stop, end)
        if heading.part == "references":
            sentences = entries_of(lines, known)
        else:
            sentences = sentences_of(lines if sheet.body else with_asides(lines, heads), known)
        sections.append(Section(heading.text, "", sentences, heading.level, heading.part))
    return [section for section in sections if section.heading or section.sentences]
