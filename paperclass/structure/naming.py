"""Find headings that have no number, by their names and by how they are set."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from paperclass.structure.grammar import APPARATUS, LONGEST, OPENINGS, Name, letters, parse
from paperclass.structure.sheet import RUNNING_HEAD, Heading, Look, Sheet
from paperclass.structure.wording import is_prose, merit

# In characters.
STRUCTURED_ABSTRACT = 4000  # the most that an abstract with headings of its own takes
SOON = 300  # how far below a heading its text is looked for

FEWEST_LETTERS = 6  # different characters in a heading: fewer are a formula or a figure's label
FEWEST_STOPS = 9  # full stops in the authors' initials and an abstract together

_AFTER_LABEL = " :.—–\ufffd-"
_RUN_IN = (
    r"(?=[A-Z])(?i:abstract|key ?words?|index terms|general terms|acknowledge?ments?"
    rf"|categories and subject descriptors)(?: ?[{_AFTER_LABEL[1:]}]{{1,3}}| (?=[A-Z]))(?=.{{9}})"
)
# Words alone, an appendix with its name, or the spaced-out "a b s t r a c t".
_WORDS = r"[A-Z][A-Za-z ’'&/ﬀ-ﬄ]{4,50}[\d*:. ]{0,3}|A(?i:ppendix).{0,100}|a b.{9,14}"
_WORDS_OR_CAPITALS = rf"(?:\d\d?\.? )?{_WORDS}|[A-Z][^a-z\n]{{4,{LONGEST}}}"
# Most papers are numbered plain text, where little is left to find. Asking for the first letters
# of those few names spares a look at every author's.
_STOCK_OPENING = (
    r"(?=[A-Za] |A[bBcCpPu]|Bib|BIB|C[aoO][tnmNM]|D[iI][sS]|F[uU]|Gen|I[nN][dtDT]|K[eE][yY]"
    r"|L[iI][tT]|R[eE][fF]|S[uU][mpMP]|Works|Notes|Data|Decl)"
)
_ANYTHING = rf"[^\W_].{{2,{LONGEST}}}"
_YEAR = re.compile(r"(?:19|20)\d\d")

_Names = dict[int, Name]  # by where the line starts


def unnumbered_headings(
    sheet: Sheet, numbered: Sequence[Heading], references: int
) -> list[Heading]:
    """The headings before and after the `numbered` ones, or everywhere if there are none."""
    headings, names = [], {}
    for line in _lines(sheet, numbered, references):
        at, name = line.start() + 1, parse(line[0])
        if line["label"]:
            label = line["label"].rstrip(_AFTER_LABEL)
            headings.append(Heading(at, line.end(), label, 1, name.part))
        elif not name.words[0].islower() or name.part == "abstract":
            names[at] = name
    levels = {at: 1 for at, name in names.items() if _is_apparatus(sheet, at, name, references)}
    if numbered:
        levels |= dict.fromkeys(_beside_numbers(sheet, names, numbered, references), 1)
    else:
        levels |= _by_look(sheet, names, references)
    for at, level in levels.items():
        headings.append(Heading(at, sheet.end(at), sheet.row(at), level, names[at].part))
    return _one_abstract(sorted(headings), numbered[0].start if numbered else len(sheet.text))


def _lines(sheet: Sheet, numbered: Sequence[Heading], references: int) -> Iterator[re.Match[str]]:
    """The lines worth a look. The less that a sheet could hide, the fewer they are."""
    name = _ANYTHING if sheet.body else _WORDS if numbered else _WORDS_OR_CAPITALS
    opening = _STOCK_OPENING if name is _WORDS else ""
    scan = re.compile(rf"\n[ \t\f]*{opening}(?:(?P<label>{_RUN_IN})|(?:{name}) *(?=\n))").finditer
    if numbered:
        yield from scan(sheet.text, 0, numbered[0].start)
    yield from scan(sheet.text, min(numbered[-1].stop, references - 1) if numbered else 0)


def _is_apparatus(sheet: Sheet, at: int, name: Name, references: int) -> bool:
    """Names such as "Abstract" and "Funding" head a part however they are set."""
    if name.part == "references":
        return at == references
    if name.part == "abstract":
        return not name.words.endswith(".") or name.words[0].isupper()
    if name.part == "appendix" and not name.stock:
        return sheet.stands_out(at) or (at > references and merit(name) > 0)
    return name.stock and name.part in APPARATUS


def _beside_numbers(
    sheet: Sheet, names: _Names, numbered: Sequence[Heading], references: int
) -> Iterator[int]:
    """A summary, introduction or conclusion that was left out of the count, and appendices."""
    first, parts = numbered[0].start, {heading.part for heading in numbered}
    for at, name in names.items():
        if name.stock and not name.number:
            wanted = "introduction" if at < first else "conclusion"
            summary = at < first and letters(name.words) == "summary"
            if summary or (name.part == wanted and wanted not in parts):
                yield at
        elif at > references and _heads_appendix(sheet, at, name, first):
            yield at


def _heads_appendix(sheet: Sheet, at: int, name: Name, first: int) -> bool:
    """Whether a line after the references is set like the `first` heading, or has a letter."""
    if sheet.body:
        return sheet.look(at) == sheet.look(first) and merit(name) > 0
    # The title of a cited work may begin with "A" too, but has a year nearby.
    return name.scheme == "A" and not _YEAR.search(sheet.text, at - 20, at + SOON)


def _is_displayed(sheet: Sheet, at: int, name: Name) -> bool:
    """Whether the line has a stock name or stands out, and is no cell or part of a sentence."""
    if name.stock:
        return bool(sheet.body and sheet.stands_out(at)) or _text_follows(sheet, at)
    if not sheet.stands_out(at) or merit(name) <= 0 or len(set(name.words)) < FEWEST_LETTERS:
        return False
    before = sheet.row_before(at)
    mid_sentence = not sheet.starts_paragraph(at) and is_prose(before) and before[-1] != "."
    return not (sheet.body and mid_sentence) and _text_follows(sheet, at)


def _text_follows(sheet: Sheet, at: int) -> bool:
    below = sheet.text[sheet.end(at) : sheet.end(at) + SOON].split("\n")[1:7]
    return any(is_prose(row) or (row.endswith(".") and row[-2:].islower()) for row in below)


def _by_look(sheet: Sheet, names: _Names, references: int) -> dict[int, int]:
    """Lines set like "Methods" or "Results" head sections; lesser looks head subsections."""
    repeats = Counter(name.words for name in names.values())
    looks = {
        at: sheet.look(at)
        for at, name in names.items()
        if name.part not in APPARATUS
        and (name.stock or repeats[name.words] < RUNNING_HEAD)
        and (name.stock or at < references or (sheet.body and "," not in name.words))  # no authors
        and _is_displayed(sheet, at, name)
    }
    if (top := _top_look(names, looks)) is None:
        return {}
    levels = {at: 1 for at, look in looks.items() if names[at].stock and look >= top}
    first = min(levels, default=len(sheet.text))
    second = max((look for look in looks.values() if look < top), default=top)
    for at, look in looks.items():
        if look == top and (at > first or _follows_abstract(sheet, at)):
            levels[at] = 1
        elif look < top and first < at < references:
            levels[at] = 3 if look.italic and look != second else 2
    return levels


def _follows_abstract(sheet: Sheet, at: int) -> bool:
    """Whether sentences stand above the line, as they do not above a title or its authors."""
    return sheet.text.count(". ", 0, min(at, STRUCTURED_ABSTRACT)) >= FEWEST_STOPS


def _top_look(names: _Names, looks: dict[int, Look]) -> Look | None:
    """The greatest look that two kinds of stock name share; failing that, the likeliest."""
    parts = defaultdict(set)
    for at, look in looks.items():
        if names[at].stock:
            parts[look].add(names[at].part)
    if parts:
        return max(parts, key=lambda look: (len(parts[look]) > 1, look))
    counts = Counter(looks.values())
    return max((look for look in counts if counts[look] > 2 and not look.italic), default=None)


def _one_abstract(headings: list[Heading], body: int) -> list[Heading]:
    """Keep the first "Abstract" alone, and drop what only seems to be a heading above or in it."""
    steps = [h for h in headings if h.part not in APPARATUS]
    body = min(body, steps[1].start) if len(steps) > 1 else body
    abstract = next((h for h in headings if h.part == "abstract" and h.start < body), None)
    headings = [h for h in headings if h.part != "abstract" or h is abstract]
    if abstract is None:
        return headings
    # A name above the abstract tells the kind of article, such as "Methodology".
    if steps and steps[0].start < abstract.start and steps[0].part != "introduction":
        headings.remove(steps.pop(0))
    for last, following in pairwise(steps):
        starts_again = last.part in ("conclusion", "discussion") and following.part in OPENINGS
        if starts_again and last.start < abstract.stop + STRUCTURED_ABSTRACT:
            return [h for h in headings if not abstract.start < h.start <= last.start]
    return headings
