"""Find the headings that have no number: by their names, and then by their `looks`."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from paperclass.structure.grammar import APPARATUS, LONGEST, OPENINGS, Name, parse
from paperclass.structure.looks import SOON, STRUCTURED_ABSTRACT, Names, levels_by_look
from paperclass.structure.sheet import Heading, Sheet, implied
from paperclass.text.words import letters

_AFTER_LABEL = " :.—–\ufffd-"
_RUN_IN = (
    r"(?=[A-Z])(?i:abstract|key ?words?|index terms|general terms|acknowledge?ments?"
    rf"|categories and subject descriptors)(?: ?[{_AFTER_LABEL[1:]}]{{1,3}}| (?=[A-Z]))(?=.{{9}})"
)
# Letters in physics run every heading in, as in "Introduction.—Light is".
_DASHED = r"[A-Z][a-z -]{4,50}\. ?[—–]"
# Words alone, an appendix with its name, or the spaced-out "a b s t r a c t".
_WORDS = r"[A-Z][A-Za-z ’'&/ﬀ-ﬄ]{4,50}[\d*:. ]{0,3}|A(?i:ppendix).{0,100}|a b.{9,14}"
_WORDS_OR_CAPITALS = rf"(?:\d\d?\.? )?{_WORDS}|[A-Z][^a-z\n]{{4,{LONGEST}}}"
# Most papers are numbered plain text, where little is left to find. Asking for the first letters
# of those few names spares a look at every author's.
_STOCK_OPENING = (
    r"(?=[A-Za] |A[bBcCpPu]|Bib|BIB|C[aoO][tnmNM]|D[iI][sS]|F[uU]|Gen|I[nN][dtDT]|K[eE][yY]"
    r"|L[iI][tT]|R[eE][fF]|S[uU][mpMP]|Works|Notes|Data|Decl)"
)
_ANYTHING = rf"(?:[^\W_a-z]|a(?= ?b)).{{2,{LONGEST}}}"
_YEAR = re.compile(r"(?:19|20)\d\d")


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
        elif not name.words[0].islower() or (name.part == "abstract" and name.words[-1] != "."):
            names[at] = name
    levels = {at: 1 for at, name in names.items() if _is_apparatus(sheet, at, name, references)}
    if numbered:
        levels |= dict.fromkeys(_beside_numbers(sheet, names, numbered, references), 1)
    else:
        levels |= levels_by_look(sheet, names, references)
    headings += [sheet.heading(at, level) for at, level in levels.items()]
    body = numbered[0].start if numbered else len(sheet.text)
    return _fold_structured_abstract(_one_abstract(sorted(headings), body))


def _lines(sheet: Sheet, numbered: Sequence[Heading], references: int) -> Iterator[re.Match[str]]:
    """The lines worth a look. The less that a sheet could hide, the fewer they are."""
    name = _ANYTHING if sheet.body else _WORDS if numbered else _WORDS_OR_CAPITALS
    opening = _STOCK_OPENING if name is _WORDS else ""
    dashed = not numbered and re.search(r"\nIntroduction\. ?[—–]", sheet.text)
    label = f"{_RUN_IN}|{_DASHED}" if dashed else _RUN_IN
    scan = re.compile(rf"\n[ \t\f]*{opening}(?:(?P<label>{label})|(?:{name}) *(?=\n))").finditer
    if numbered:
        yield from scan(sheet.text, 0, numbered[0].start)
    yield from scan(sheet.text, min(numbered[-1].stop, references - 1) if numbered else 0)


def _is_apparatus(sheet: Sheet, at: int, name: Name, references: int) -> bool:
    """Names such as "Abstract" and "Funding" head a part however they are set."""
    if name.part == "references":
        return at == references
    if name.part == "appendix" and not name.stock:
        return sheet.stands_out(at) or at > references
    return name.stock and name.part in APPARATUS


def _beside_numbers(
    sheet: Sheet, names: Names, numbered: Sequence[Heading], references: int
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
        return sheet.look(at) == sheet.look(first) and sheet.stands_out(at)
    # The title of a cited work may begin with "A" too, but has a year nearby.
    return name.scheme == "A" and not _YEAR.search(sheet.text, at - 20, at + SOON)


def _one_abstract(headings: list[Heading], body: int) -> list[Heading]:
    """Keep the first "Abstract" alone, if it stands before the `body` and the second step."""
    steps = [h for h in headings if h.part not in APPARATUS]
    body = min(body, steps[1].start) if len(steps) > 1 else body
    abstract = next((h for h in headings if h.part == "abstract" and h.start < body), None)
    # A name above the abstract tells the kind of article, such as "Methodology".
    if abstract and steps and steps[0] < abstract and steps[0].part != "introduction":
        headings.remove(steps[0])
    return [h for h in headings if h.part != "abstract" or h is abstract]


def _fold_structured_abstract(headings: list[Heading]) -> list[Heading]:
    """A paper that concludes at once, and then starts again, began with a structured abstract."""
    steps = [h for h in headings if h.part not in APPARATUS]
    for last, following in pairwise(steps[1:]):
        if last.part in ("conclusion", "discussion") and following.part in OPENINGS:
            first = next((h for h in headings if h.part == "abstract"), steps[0])
            if last.start > first.stop + STRUCTURED_ABSTRACT:
                break
            if first.part != "abstract" and letters(first.text) != "summary":
                first = implied(first.start, "abstract")
            outside = [h for h in headings if not first.start <= h.start <= last.start]
            return sorted([first._replace(level=1, part="abstract"), *outside])
    return headings
