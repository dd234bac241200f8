"""Turn the lines of a section into sentences with pages."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise

from paperclass.paper import Line, Sentence
from paperclass.structure.merit import is_prose
from paperclass.text.sentences import sentence_spans
from paperclass.text.words import mend

_ENTRY_LABEL = re.compile(r"\[\w{1,12}\]|\d{1,3}\.(?: ?[^\W\d]|$)")
_AUTHORS = re.compile(
    r"(?!In )(?:[A-Z]\.|[A-Z]\S{1,30}(?:,| [A-Z]{1,2}\b| [A-Z]\S{1,30}(?:,| and|\. \(?[12])))"
)
_CLOSED_ENTRY = re.compile(r"[^A-Z]\.$")


def sentences_of(lines: Sequence[Line], compounds: frozenset[str]) -> tuple[Sentence, ...]:
    """The sentences of the running text, then those of each aside."""
    sentences = list(_split([line for line in lines if not line.aside], compounds))
    for aside, run in groupby(lines, lambda line: line.aside):
        if aside:
            sentences += _split(list(run), compounds)
    return tuple(sentences)


def entries_of(lines: Sequence[Line], compounds: frozenset[str]) -> tuple[Sentence, ...]:
    """A reference list, one cited work to a sentence as far as labels, names and stops show."""
    labelled = bool(lines and _ENTRY_LABEL.match(lines[0].text))
    entries = [[line] for line in lines[:1]]
    for before, line in pairwise(lines):
        if line.aside != before.aside or _opens_entry(before, line, labelled):
            entries.append([])
        entries[-1].append(line)
    return tuple(sentence("\n".join(x.text for x in e), e[0], compounds) for e in entries)


def sentence(text: str, first: Line, compounds: frozenset[str] = frozenset()) -> Sentence:
    """The text, which starts on the `first` line, with its broken words mended."""
    return Sentence(" ".join(mend(text, compounds).split()), page=first.page, aside=first.aside)


def _opens_entry(before: Line, line: Line, labelled: bool) -> bool:
    if labelled:
        return bool(_ENTRY_LABEL.match(line.text))
    return bool(_CLOSED_ENTRY.match(before.text[-2:]) and _AUTHORS.match(line.text))


def _split(lines: Sequence[Line], compounds: frozenset[str]) -> Iterator[Sentence]:
    pieces = [line.text for line in lines]
    for index in range(1, len(lines)):
        if lines[index].starts_paragraph and _gap_ends_sentence(pieces[index - 1], pieces[index]):
            pieces[index - 1] += "\n"
    text = "\n".join(pieces)
    ends = list(accumulate(len(piece) + 1 for piece in pieces))
    for start, end in sentence_spans(text):
        yield sentence(text[start:end], lines[bisect(ends, start)], compounds)


def _gap_ends_sentence(before: str, after: str) -> bool:
    """A column, a page or a formula can leave a gap in the middle of a sentence."""
    unfinished = is_prose(before[-100:]) and (before[-1].islower() or before[-1] in ",-")
    return not (unfinished or after[0].islower() or after[0] in ",;.)")
