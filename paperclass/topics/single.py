"""The model that ML-kNN and Naive Bayes share: one classifier, on one feature set."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from paperclass.learn.vectors import Row
from paperclass.topics.decision import Probabilities, choose, rounded, verdict
from paperclass.topics.features import Features, OneView, Space
from paperclass.topics.model import Verdict


@dataclass(frozen=True)
class Single(ABC):
    """A subclass names its method and the type of its settings, and adds what it learned."""

    task: ClassVar[str] = "topics"

    settings: OneView
    labels: tuple[str, ...]
    space: Space

    @abstractmethod
    def posteriors(self, row: Row) -> list[float]:
        """Each label's probability, given a row of the space."""

    def probabilities(self, features: Features) -> Probabilities:
        """Each label's posterior; nothing if no feature of the paper is known."""
        row = self.space.row(features)
        return rounded(self.labels, self.posteriors(row)) if row[0] else {}

    def decide(self, features: Features) -> Verdict:
        return verdict(choose([self.probabilities(features)]), self.space.known_share(features))
