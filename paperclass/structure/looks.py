"""Find the headings of a paper that numbers none, and their levels, by how they are set."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from paperclass.structure.grammar import APPARATUS, CORE, Name
from paperclass.structure.merit import is_prose, merit
from paperclass.structure.sheet import RUNNING_HEAD, Look, Sheet

# In characters.
STRUCTURED_ABSTRACT = 4000  # the most that an abstract with headings of its own takes
SOON = 300  # how far below a heading its text is looked for

FEWEST_LETTERS = 6  # different characters in a heading: fewer are a formula or a figure's label
FEWEST_STOPS = 9  # full stops in the authors' initials and an abstract together
FEWEST_ALIKE = 3  # headings that share a look, if none has a stock name

Names = dict[int, Name]  # by where the line starts


def levels_by_look(sheet: Sheet, names: Names, references: int) -> dict[int, int]:
    """Lines set like "Methods" or "Results" head sections; lesser looks head subsections."""
    shown = list(_displayed(sheet, names, references))
    # A thesis may print its chapters with no number, but "2.1" still tells its own level.
    depths = {at: len(names[at].number) for at in shown if len(names[at].number) > 1}
    looks = {at: sheet.look(at) for at in shown if at not in depths}
    if (top := _top_look(names, looks)) is None:
        return dict.fromkeys(depths, 1)
    levels = {at: 1 for at, look in looks.items() if names[at].stock and look >= top}
    first = min(levels, default=len(sheet.text))
    second = max((look for look in looks.values() if look < top), default=top)
    for at, look in looks.items():
        if look == top and (at > first or _follows_abstract(sheet, at)):
            levels[at] = 1
        elif (look < top or look.capitals < top.capitals) and first < at < references:
            levels.setdefault(at, 3 if look.italic and look != second else 2)
    if sheet.body and set(levels.values()) == {1}:
        levels |= dict.fromkeys(_inside_core(names, sorted(levels)), 2)
    last = max((at for at in levels if names[at].part in CORE), default=0)
    for at, name in names.items():  # "Ethics statement" may be a part of the methods
        if first < at < last and name.stock and name.part == "notes" and sheet.look(at) < top:
            levels[at] = 2
    return levels | depths


def _displayed(sheet: Sheet, names: Names, references: int) -> Iterator[int]:
    """The lines that have a stock name or stand out, and are no cell, author or running head."""
    repeats = Counter(name.words for name in names.values())
    for at, name in names.items():
        if name.part in APPARATUS:
            continue
        if name.stock:
            if (sheet.body and sheet.stands_out(at)) or _text_follows(sheet, at):
                yield at
        elif sheet.stands_out(at) and repeats[name.words] < RUNNING_HEAD:
            cited = at > references and (not sheet.body or "," in name.words)
            worded = merit(name) > 0 and len(set(name.words)) >= FEWEST_LETTERS
            if worded and not cited and not _in_sentence(sheet, at) and _text_follows(sheet, at):
                yield at


def _in_sentence(sheet: Sheet, at: int) -> bool:
    above = sheet.row_before(at)
    return bool(sheet.body) and not sheet.starts_paragraph(at) and is_prose(above)


def _text_follows(sheet: Sheet, at: int) -> bool:
    below = sheet.text[sheet.end(at) : sheet.end(at) + SOON].split("\n")[1:7]
    return any(is_prose(row) or (row.endswith(".") and row[-2:].islower()) for row in below)


def _follows_abstract(sheet: Sheet, at: int) -> bool:
    """Whether sentences stand above the line, as they do not above a title or its authors."""
    return sheet.text.count(". ", 0, min(at, STRUCTURED_ABSTRACT)) >= FEWEST_STOPS


def _top_look(names: Names, looks: dict[int, Look]) -> Look | None:
    """The greatest look that two kinds of stock name share; failing that, the likeliest."""
    parts = defaultdict(set)
    for at, look in looks.items():
        if names[at].stock:
            parts[look].add(names[at].part)
    if parts:
        return max(parts, key=lambda look: (len(parts[look]) > 1, look))
    counts = Counter(look for look in looks.values() if not look.italic)
    return max((look for look in counts if counts[look] >= FEWEST_ALIKE), default=None)


def _inside_core(names: Names, starts: list[int]) -> Iterator[int]:
    """Where all headings look alike, those inside Methods, Results or Discussion are lesser."""
    stock = [i for i, at in enumerate(starts) if names[at].stock]
    if {names[starts[i]].part for i in stock}.issuperset(CORE):
        for i, following in pairwise(stock):
            if names[starts[i]].part in CORE:
                yield from starts[i + 1 : following]
