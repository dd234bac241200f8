"""What the fused model reads of a paper."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from paperclass.paper import Segments
from paperclass.text.english import CHARACTERS_EACH, is_english
from paperclass.text.stopwords import STOP_WORDS
from paperclass.text.words import terms

KINDS = ("title", "abstract", "full text")  # of input, shortest first
MOST_TERMS = 4096  # in a bag

# Characters read of each segment. Reading further costs time, and gains next to nothing.
_TITLE, _ABSTRACT, _INTRODUCTION, _CONCLUSION, _REFERENCES = 400, 3000, 1200, 400, 4000
_AS_ABSTRACT = 1000  # characters of the opening text, where the abstract is missing
_AS_TITLE = 10  # terms of the abstract, where the title is missing
_OPENING = 20  # terms that count three times in the summary: papers state their topic first
_PREFIX = 5  # letters of each title word that are a term too, as "summa*" is
_FEWEST_TERMS = 20  # of a text or a reference list: fewer would be noise with an equal vote
_SAMPLE = 300  # characters from each of two places, to tell the language


class Parts(NamedTuple):
    """The terms of a paper's parts, in order."""

    title: tuple[str, ...] = ()  # empty only if the paper has no words
    abstract: tuple[str, ...] = ()
    text: tuple[str, ...] = ()  # the introduction and the conclusion
    references: tuple[str, ...] = ()
    english: bool | None = None  # None if there is too little to tell

    @property
    def kind(self) -> int:
        """The kind of input, as a position in `KINDS`."""
        return 2 if self.text else 1 if self.abstract else 0

    def cut(self, kind: int) -> "Parts":
        """The paper as a record of that kind would give it."""
        if kind == 2:
            return self
        return Parts(self.title, self.abstract if kind else (), english=self.english)

    def bag(self, block: str) -> Sequence[str]:
        """A block's terms, with repeats. The short blocks also have each pair of neighbours."""
        if block in ("text", "references"):
            return (self.text if block == "text" else self.references)[:MOST_TERMS]
        if block == "title":
            words, more = self.title, [f"{word[:_PREFIX]}*" for word in self.title]
        else:
            words = self.title + self.abstract
            more = 2 * list(words[:_OPENING])
        return [*words, *map(" ".join, pairwise(words)), *more][:MOST_TERMS]


def read_parts(paper: Segments) -> Parts:
    """Tokenise a paper. Its opening stands in for a missing title or abstract."""
    opening = (paper.introduction or paper.body)[:_INTRODUCTION]
    abstract = terms(paper.abstract[:_ABSTRACT]) or terms(
        (opening or paper.conclusion)[:_AS_ABSTRACT]
    )
    return Parts(
        tuple(terms(paper.title[:_TITLE]) or abstract[:_AS_TITLE]),
        tuple(abstract),
        _if_long(f"{opening} {paper.conclusion[:_CONCLUSION]}"),
        _if_long(paper.references[:_REFERENCES]),
        _is_english(paper),
    )


def _if_long(text: str) -> tuple[str, ...]:
    found = terms(text)
    return tuple(found) if len(found) >= _FEWEST_TERMS else ()


def _is_english(paper: Segments) -> bool | None:
    """Whether the running text, or else the abstract, is in English.

    The references may be in another language than the paper, so they play no part.
    """
    middle = len(paper.body) // 3
    text = paper.introduction[:_SAMPLE] + paper.body[middle : middle + _SAMPLE]
    sample = text if len(text) >= _SAMPLE else paper.abstract[: 2 * _SAMPLE]
    if len(sample) >= CHARACTERS_EACH:
        return is_english(sample)
    short = f"{paper.title[:_TITLE]} {sample}"
    return None if STOP_WORDS.isdisjoint(short.lower().split()) else True
