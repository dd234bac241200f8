"""A block: one part of a paper as a TF-IDF vector, and a linear SVM on it.

    x[term] = (1 + ln count) · idf, scaled to unit length        margin = w·x + bias

Each unknown term adds to the length as a term of one paper would, so a paper that is mostly unknown
gets small margins. Its familiarity is the mean of ln(1 + df) over its terms, where df counts the
training papers with the term. Unknown terms count as 0, so papers from another field score low.
It is scaled so that the median training paper has 1.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from math import fsum, log, log1p, sqrt
from operator import mul
from typing import NamedTuple

from paperclass.learn.lanes import Lanes
from paperclass.learn.linear import Linear
from paperclass.learn.vectors import Row, Vocabulary
from paperclass.topics.fused.parts import MOST_TERMS, Parts

_TF_STEPS, _IDF_STEPS, _LOG_STEPS = 16, 8, 1024  # per unit: these are counted in integers


class Reading(NamedTuple):
    """What one block, or all of them, make of a paper."""

    margins: Sequence[float]
    familiarity: float


@dataclass(frozen=True)
class Space(Vocabulary):
    """The terms that a block knows, weighted in integers."""

    def vector(self, bag: Sequence[str]) -> tuple[Row, float]:
        """x, and the familiarity that a training paper has to the other training papers."""
        features, counts = self.tally(bag)
        dfs = list(map(self.frequencies.__getitem__, features))
        values = list(map(mul, map(_tf, counts), map(self.idfs.__getitem__, dfs)))
        length = self.length(sum(map(mul, values, values)), len(bag) - sum(counts))
        familiarity = fsum(map(mul, counts, map(log, dfs))) / len(bag)
        return (features, [value / length for value in values]), familiarity

    def length(self, squares: int, unknown: int) -> float:
        """‖x‖ before scaling, given the known terms' sum of squares."""
        return sqrt(squares + unknown * (_tf(1) * self.idfs[1]) ** 2)

    @cached_property
    def idfs(self) -> dict[int, int]:
        """The idf for each df."""
        return {df: round(_IDF_STEPS * self.idf_of(df)) for df in {1, *self.frequencies}}


@dataclass(frozen=True)
class Block:
    """A part's known terms, its SVM, and its vote beside the other blocks."""

    name: str
    space: Space
    svm: Linear
    typical: float  # the median familiarity in training, before it is scaled to 1
    vote: float = 1.0

    def __post_init__(self) -> None:
        if self.svm.features != len(self.space) or self.typical <= 0:
            raise ValueError("every feature needs its weights, and a block its typical paper")

    def read(self, paper: Parts) -> Reading | None:
        """Score a paper, if it has this part.

        The margins are those of `svm.margins(x)`. This is most of what `classify` does, so x is
        never written out: terms of equal count are summed first, at one addition each.
        """
        if not (bag := paper.bag(self.name)):
            return None
        terms, known = self._terms, self.space.index
        get, width = terms.get, terms.lanes.width
        sums: dict[int, int] = defaultdict(int)
        unknown = 0
        for term, count in Counter(bag).items():
            if total := get(term) or (term in known and terms[term]):
                sums[count] += total
            else:
                unknown += count
        packed = squares = logs = 0
        for count, total in sums.items():
            tf, low = _tf(count), total & terms.two_lanes
            packed += tf * (total >> 2 * width)
            squares += tf * tf * (low & terms.one_lane)
            logs += count * (low >> width)
        scale = self.svm.scale / self.space.length(squares, unknown)
        margins = [b + scale * s for b, s in zip(self.svm.bias, terms.lanes.unpack(packed))]
        return Reading(margins, logs / (_LOG_STEPS * len(bag) * self.typical))

    @cached_property
    def _terms(self) -> "_Terms":
        return _Terms(self.space, self.svm)


class _Terms(dict[str, int]):
    """Each term in lanes, made on first use: idf², ln(1 + df), then idf × each label's weight."""

    def __init__(self, space: Space, svm: Linear) -> None:
        self._space, self._svm = space, svm
        # |w·x| ≤ ‖w‖·‖x‖; `dual` keeps ‖w‖ to 2^14, but for rounding; (1 + ln count)² < 1.5·count.
        longest = _TF_STEPS * space.idfs[1] * sqrt(1.5 * MOST_TERMS)
        self.lanes = Lanes(len(svm.bias), 1.01 * 2**14 * longest)
        self.one_lane, self.two_lanes = ((1 << n * self.lanes.width) - 1 for n in (1, 2))

    def __missing__(self, term: str) -> int:
        feature = self._space.index[term]
        df, width = self._space.frequencies[feature], self.lanes.width
        idf, common = self._space.idfs[df], round(_LOG_STEPS * log1p(df))
        weights = idf * self.lanes.pack(self._svm.integers(feature))
        packed = self[term] = (weights << 2 * width) + (common << width) + idf**2
        return packed


@cache
def _tf(count: int) -> int:
    return round(_TF_STEPS * (1 + log(count)))


def fuse(readings: Sequence[Reading | None], votes: Sequence[float]) -> Reading:
    """The blocks' mean margins, by their votes, and their mean familiarity.

    The first block, the title, is part of the second, so its familiarity is not counted again.
    """
    present = [(reading, vote) for reading, vote in zip(readings, votes) if reading]
    total = fsum(vote for _, vote in present)
    margins = [0.0] * len(present[0][0].margins)
    for reading, vote in present:
        share = vote / total
        margins = [m + share * x for m, x in zip(margins, reading.margins)]
    familiar = [reading.familiarity for reading in readings[1:] if reading]
    return Reading(margins, fsum(familiar) / len(familiar))
