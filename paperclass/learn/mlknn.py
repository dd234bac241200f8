"""ML-kNN (Zhang and Zhou), with the smoothing s = 1.

For each label, H says that a row has it, and Eⱼ that exactly j of the row's k neighbours do.
Of n training rows, c[j] have the label and j such neighbours, and c′[j] lack it and have j:

    P(H) = (s + Σc) / (2s + n)
    P(Eⱼ | H) = (s + c[j]) / (s·(k + 1) + Σc),  and P(Eⱼ | ¬H) likewise from c′
    P(H | Eⱼ) = P(H)·P(Eⱼ | H) / (P(H)·P(Eⱼ | H) + P(¬H)·P(Eⱼ | ¬H))

A training row is never its own neighbour, though a copy of it may be.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from paperclass.learn.neighbours import Index, index
from paperclass.learn.vectors import Row, Targets

_S = 1


class Evidence(NamedTuple):
    """One label's terms of Bayes' rule."""

    votes: int  # j
    prior: float  # P(H)
    if_present: float  # P(Eⱼ | H)
    if_absent: float  # P(Eⱼ | ¬H)

    @property
    def posterior(self) -> float:
        """P(H | Eⱼ)."""
        present = self.prior * self.if_present
        return present / (present + (1 - self.prior) * self.if_absent)


@dataclass(frozen=True)
class Voters:
    """The training rows, their labels, and each label's c and c′."""

    k: int
    index: Index
    targets: tuple[tuple[int, ...], ...]
    present: tuple[tuple[int, ...], ...]
    absent: tuple[tuple[int, ...], ...]

    def __post_init__(self) -> None:
        if len(self.targets) != self.index.rows or len(self.present) != len(self.absent):
            raise ValueError("every row needs its labels, and every label its counts")
        if {len(counts) for counts in self.present + self.absent} != {self.k + 1}:
            raise ValueError("every label needs a count for 0 to k votes")

    def evidence(self, row: Row) -> list[Evidence]:
        """What the row's neighbours say of each label."""
        votes = _votes(self.index.nearest(row, self.k), self.targets)
        return [self.given(label, votes[label]) for label in range(len(self.present))]

    def given(self, label: int, votes: int) -> Evidence:
        """What it means for a label that so many neighbours have it."""
        c, other, n = self.present[label], self.absent[label], self.index.rows
        positives = sum(c)
        return Evidence(
            votes,
            (_S + positives) / (2 * _S + n),
            (_S + c[votes]) / (_S * (self.k + 1) + positives),
            (_S + other[votes]) / (_S * (self.k + 1) + n - positives),
        )


def train_mlknn(
    rows: Sequence[Row], targets: Targets, *, features: int, labels: int, k: int
) -> Voters:
    """Fit on more than k rows of unit length. The time grows with the square of their number."""
    stored, own = index(rows, features), tuple(tuple(sorted(set(target))) for target in targets)
    present, absent = ([[0] * (k + 1) for _ in range(labels)] for _ in range(2))
    for number, (row, target) in enumerate(zip(rows, own, strict=True)):
        votes = _votes(stored.nearest(row, k, skip=number), own)
        for label in range(labels):
            (present if label in target else absent)[label][votes[label]] += 1
    return Voters(k, stored, own, tuple(map(tuple, present)), tuple(map(tuple, absent)))


def _votes(nearest: Iterable[tuple[int, float]], targets: Sequence[Iterable[int]]) -> Counter[int]:
    return Counter(chain.from_iterable(targets[other] for other, _ in nearest))
