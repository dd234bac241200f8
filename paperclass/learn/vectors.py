"""Counts of named features to sparse rows, with TF-IDF or binary weights."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, repeat
from operator import mul

Row = tuple[Sequence[int], Sequence[float]]  # feature numbers, each once, and their values
Targets = Sequence[Collection[int]]  # each row's label numbers


@dataclass(frozen=True)
class Vocabulary:
    """The features seen in training, and how many of the `documents` hold each."""

    terms: tuple[str, ...]
    frequencies: tuple[int, ...]
    documents: int

    def __post_init__(self) -> None:
        if len(self) != len(self.frequencies):
            raise ValueError("every term needs one document frequency")

    def __len__(self) -> int:
        return len(self.terms)

    @cached_property
    def index(self) -> dict[str, int]:
        """Each term's feature number."""
        return dict(zip(self.terms, range(len(self))))

    @cached_property
    def idf(self) -> list[float]:
        """Each feature's `idf_of`."""
        of = {df: self.idf_of(df) for df in set(self.frequencies)}
        return list(map(of.__getitem__, self.frequencies))

    def idf_of(self, df: int) -> float:
        """ln((1 + n) / (1 + df)) + 1, as scikit-learn smooths it."""
        return math.log((1 + self.documents) / (1 + df)) + 1

    def counts(self, counts: Mapping[str, float]) -> Row:
        """The known terms with their values unchanged."""
        known = list(filter(self.index.__contains__, counts))
        return list(map(self.index.__getitem__, known)), list(map(counts.__getitem__, known))

    def tally(self, terms: Iterable[str]) -> tuple[list[int], list[int]]:
        """How often each known term occurs."""
        found = Counter(map(self.index.get, terms, repeat(-1)))
        del found[-1]
        return list(found), list(found.values())

    def weighted(self, counts: Mapping[str, float]) -> Row:
        """count × idf."""
        features, values = self.counts(counts)
        return features, list(map(mul, values, map(self.idf.__getitem__, features)))

    def tfidf(self, counts: Mapping[str, float]) -> Row:
        """count × idf, scaled to unit length."""
        return unit(self.weighted(counts))

    def binary(self, terms: Iterable[str], value: float = 1.0) -> Row:
        """`value` for each known term, however often it occurs."""
        return self.counts(dict.fromkeys(terms, value))


def fit_vocabulary(documents: Sequence[Collection[str]], *, min_df: int = 1) -> Vocabulary:
    """Keep the terms of `min_df` documents or more. A document names each term once."""
    frequency = Counter(chain.from_iterable(documents))
    terms = sorted(term for term, df in frequency.items() if df >= min_df)
    return Vocabulary(tuple(terms), tuple(map(frequency.__getitem__, terms)), len(documents))


def joined(*rows: Row) -> Row:
    """One row with the features of all, which share none."""
    features: list[int] = []
    values: list[float] = []
    for row in rows:
        features += row[0]
        values += row[1]
    return features, values


def unit(row: Row) -> Row:
    """The row scaled to Euclidean length 1; an empty row stays empty."""
    features, values = row
    length = math.sqrt(math.fsum(map(mul, values, values))) or 1.0
    return features, [value / length for value in values]
