"""What the fused model reads of a paper: four blocks of terms, each with an SVM of its own."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import fsum, log, log1p, sqrt
from operator import mul
from typing import NamedTuple

from paperclass.learn.linear import Linear
from paperclass.learn.vectors import Row, Vocabulary, unit
from paperclass.paper import Segments
from paperclass.text.stopwords import STOP_WORDS
from paperclass.text.words import terms

KINDS = ("title", "abstract", "full text")  # of input, shortest first

# Characters read of each segment. Reading further costs time, and gains next to nothing.
_TITLE, _ABSTRACT, _INTRODUCTION, _CONCLUSION, _REFERENCES = 400, 3000, 2500, 1200, 4000
_AS_TITLE, _AS_ABSTRACT = 120, 1000  # of the opening text, where one of those is missing
_FEWEST_TERMS = 20  # of a text or a reference list: less would be noise with an equal vote
_SAMPLE = 300  # characters of each of three segments, to tell the language
_ENGLISH = 1 / 60  # stop words a character: English has about 1/16, French and German 1/150


class Words(NamedTuple):
    """The terms of a paper's parts, in order."""

    title: tuple[str, ...]
    abstract: tuple[str, ...] = ()
    text: tuple[str, ...] = ()  # the introduction and the conclusion
    references: tuple[str, ...] = ()
    english: bool = True

    @property
    def kind(self) -> int:
        """The kind of input, as a position in `KINDS`."""
        return 2 if self.text else 1 if self.abstract else 0

    def cut(self, kind: int) -> "Words":
        """The paper as a shorter kind of record would give it."""
        return self if kind == 2 else Words(self.title, self.abstract * kind, english=self.english)


def read_words(paper: Segments) -> Words:
    """Tokenise a paper. Its opening stands in for a missing title or abstract."""
    text = paper.introduction or paper.body[:_INTRODUCTION]
    abstract = paper.abstract[:_ABSTRACT] or (text or paper.conclusion)[:_AS_ABSTRACT]
    title = terms(paper.title[:_TITLE]) or terms(abstract[:_AS_TITLE])
    long = (
        f"{text[:_INTRODUCTION]} {paper.conclusion[:_CONCLUSION]}",
        paper.references[:_REFERENCES],
    )
    ends, references = (tuple(t) if len(t) >= _FEWEST_TERMS else () for t in map(terms, long))
    return Words(tuple(title), tuple(terms(abstract)), ends, references, _is_english(paper))


def _is_english(paper: Segments) -> bool:
    """Whether the abstract, and the text after it, have English's share of stop words.

    A title is too short to tell by, and a reference list may be in another language than the paper.
    """
    middle = len(paper.body) // 3
    text = paper.introduction[:_SAMPLE] + paper.body[middle : middle + _SAMPLE]
    sample = text if len(text) >= _SAMPLE else paper.abstract[: 2 * _SAMPLE]
    found = sum(map(STOP_WORDS.__contains__, sample.lower().split()))
    return found + 1 >= _ENGLISH * len(sample)


def bag(block: str, paper: Words) -> Sequence[str]:
    """A block's terms, with repeats. The two short blocks also have each pair of neighbours."""
    if block in ("text", "references"):
        return paper.text if block == "text" else paper.references
    words = paper.title if block == "title" else paper.title + paper.abstract
    return [*words, *map(" ".join, pairwise(words))]


class Reading(NamedTuple):
    """What one block makes of one paper."""

    margins: Sequence[float]
    familiarity: float  # the mean of ln(1 + df) over the paper's terms, unknown ones included


def weigh(known: Vocabulary, bag: Sequence[str], trained_on: bool = False) -> tuple[Row, float]:
    """√count × idf at unit length, and the familiarity, to which no paper adds its own df."""
    features, counts = known.tally(bag)
    values = list(map(mul, map(sqrt, counts), map(known.idf.__getitem__, features)))
    frequencies = map(known.frequencies.__getitem__, features)
    logs = map(log if trained_on else log1p, frequencies)
    return unit((features, values)), fsum(map(mul, counts, logs)) / len(bag)


@dataclass(frozen=True)
class Block:
    """A part of the paper, its SVM, and its vote beside the other blocks."""

    name: str
    vocabulary: Vocabulary
    svm: Linear
    vote: float = 1.0

    def __post_init__(self) -> None:
        if self.svm.features != len(self.vocabulary.terms):
            raise ValueError("every feature needs its weights")

    def read(self, paper: Words) -> Reading | None:
        """Score a paper, if it has this part."""
        if not (found := bag(self.name, paper)):
            return None
        row, familiarity = weigh(self.vocabulary, found)
        return Reading(self.svm.margins(row), familiarity)


def fuse(readings: Sequence[Reading | None], votes: Sequence[float]) -> Reading:
    """The mean of the blocks' margins by their votes, and of their familiarity, the title's apart."""
    present = [(reading, vote) for reading, vote in zip(readings, votes) if reading]
    total = fsum(vote for _, vote in present)
    margins = [0.0] * len(present[0][0].margins)
    for reading, vote in present:
        share = vote / total
        margins = [m + share * x for m, x in zip(margins, reading.margins)]
    familiar = [reading.familiarity for reading in readings[1:] if reading]
    return Reading(margins, fsum(familiar) / len(familiar))
