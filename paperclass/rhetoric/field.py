"""Whether a paper belongs to the field of the training papers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from math import fsum

_LEAST_SHARE = 0.05  # of the training papers, that use a term of the field
# Measured against NLP papers: others in computing reach 0.85 of their share, biology's 0.35 to 0.7.
_FAMILIAR = 0.8


@dataclass(frozen=True)
class Field:
    """A field's terms, and the share of a training paper's text that they usually make up."""

    terms: tuple[str, ...]
    usual_share: float

    def share(self, paper: Sequence[str]) -> float:
        """The share of a paper's terms, repeats included, that are the field's."""
        return sum(map(self._known.__contains__, paper)) / (len(paper) or 1)

    def holds(self, paper: Sequence[str]) -> bool:
        """Whether the paper uses the field's terms nearly as much as the training papers do."""
        return self.share(paper) >= _FAMILIAR * self.usual_share

    @cached_property
    def _known(self) -> frozenset[str]:
        return frozenset(self.terms)


def fit_field(papers: Sequence[Sequence[str]]) -> Field:
    """Learn from each paper's terms."""
    users = Counter(chain.from_iterable(map(set, papers)))
    terms = tuple(sorted(t for t, n in users.items() if n > max(1, _LEAST_SHARE * len(papers))))
    return Field(terms, round(fsum(map(Field(terms, 0).share, papers)) / (len(papers) or 1), 3))
