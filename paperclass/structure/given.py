"""Fill in what a format's own sections leave unsaid: their levels, and the parts that they are."""

from collections.abc import Sequence
from itertools import pairwise

from paperclass.paper import Paper, Section
from paperclass.structure.front import LONGEST_ABSTRACT, first_prose
from paperclass.structure.grammar import APPARATUS, Name, parse_all

MOST_SECTIONS = 12  # a list with more headings in its argument holds subsections too


def text_of(section: Section) -> str:
    """The section's text, whether it was given whole or as sentences."""
    return section.text.replace("\r\n", "\n") or " ".join(s.text for s in section.sentences)


def filled(paper: Paper) -> list[Section]:
    """The paper's own sections, each with its text, its level, and its part as its `kind`."""
    return [
        Section(section.heading, text_of(section), section.sentences, level, part)
        for section, level, part in zip(paper.sections, levels_of(paper.sections), _parts(paper))
    ]


def _parts(paper: Paper) -> list[str]:
    """The part that each section is. Before the first step, prose with no heading is one too."""
    parts = [name.part for name in parse_all(section.heading for section in paper.sections)]
    missing = {"introduction", *([] if paper.abstract else ["abstract"])} - set(parts)
    for index, section in enumerate(paper.sections):
        if section.heading.strip():
            if parts[index] not in APPARATUS:
                break
        elif first_prose(text := text_of(section)) is not None and missing:
            short = "abstract" in missing and len(text) <= LONGEST_ABSTRACT
            parts[index] = "abstract" if short else "introduction"
            missing.discard(parts[index])
    return parts


def levels_of(sections: Sequence[Section]) -> list[int]:
    """Each section's level: as given, else by its number, else by the heading that it follows."""
    names = parse_all(section.heading for section in sections)
    roman = sum(name.scheme.startswith("I") for name in names) > 1
    counted = roman or sum(name.scheme.startswith("1") for name in names) > 2
    mixed = _holds_subsections(sections, names)
    levels: list[int] = []
    parent = None
    for section, name in zip(sections, names):
        if section.level or parent is None:
            level = section.level or 1
        elif name.number and (counted or len(name.number) > 1) and name.scheme != "A":
            level = max(len(name.number), 1 + (roman and not name.scheme.startswith("I")))
        elif counted and parent.number:
            level = 1 if name.part in (*APPARATUS, "conclusion") else 2
        else:
            level = 2 if _stands_under(parent, name, mixed) else 1
        if level == 1:
            parent = name
        levels.append(level)
    return levels


def _holds_subsections(sections: Sequence[Section], names: Sequence[Name]) -> bool:
    """Whether the list is long, or has a heading that leaves all its text to the next."""
    with_text = [
        bool(section.text or section.sentences)
        for section, name in zip(sections, names)
        if name.words and name.part not in APPARATUS
    ]
    return len(with_text) > MOST_SECTIONS or (False, True) in pairwise(with_text)


def _stands_under(parent: Name, name: Name, mixed: bool) -> bool:
    """Whether an unnumbered heading is a subsection of the last top-level one."""
    if name.part in APPARATUS or parent.part in APPARATUS:
        return False
    if not name.words:
        return True
    # Journals that use these two names put everything under them.
    if not mixed and not (parent.stock and parent.words.lower().endswith(("methods", "results"))):
        return False
    if parent.part == "method":
        closes = name.part in ("discussion", "conclusion")
        moves_on = closes or name.words.lower().startswith("experiment")
        return not name.stock and not moves_on
    if parent.part == "experiment_result":
        # Here "Method" is most often a table's header; a journal's late section is "Methods".
        return not name.part or (name.part == "method" and not name.words.lower().endswith("s"))
    return parent.part in ("discussion", "conclusion") and not name.part
