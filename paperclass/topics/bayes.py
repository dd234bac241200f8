"""Multinomial Naive Bayes on the features of Nguyen and Shirai: a baseline that they do not run.

A paper with several labels counts once for each. The posteriors add up to 1, so the answer is one
label. Rows keep their length, since the model reads their values as counts.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from paperclass.learn import report
from paperclass.learn.bayes import softmax, train_bayes
from paperclass.learn.linear import Linear, linear
from paperclass.learn.vectors import Row
from paperclass.paper import LabelSets, Segments, Table
from paperclass.topics.decision import choose
from paperclass.topics.features import Features, OneView, fit_space, require_words
from paperclass.topics.model import Runner, number_labels
from paperclass.topics.single import Single


@dataclass(frozen=True)
class Bayes(OneView):
    """The settings of Naive Bayes."""

    df_cut: bool = True

    def fit(
        self, features: Sequence[Features], labels: LabelSets, *, seed: int = 0, run: Runner = map
    ) -> "BayesModel":
        names, targets = number_labels(labels)
        space, rows = fit_space(self.view(), features)
        require_words(space)
        copies, classes = zip(*((row, k) for row, own in zip(rows, targets) for k in own))
        learned = train_bayes(copies, classes, features=len(space.vocabulary), labels=len(names))
        return BayesModel(self, names, space, learned)


@dataclass(frozen=True)
class BayesModel(Single):
    """ln P(feature | label) as weights, and ln P(label) as the bias."""

    method: ClassVar[str] = "bayes"

    settings: Bayes
    logs: Linear

    def __post_init__(self) -> None:
        self.logs.require(len(self.space.vocabulary), len(self.labels))

    def posteriors(self, row: Row) -> list[float]:
        """P(label | row), in proportion to exp(margin)."""
        return softmax(self.logs.margins(row))

    def explain(self, segments: Segments) -> list[Table]:
        """The features that set the best label apart from the second best."""
        features = self.settings.features(segments)
        choice, row = choose([self.probabilities(features)]), self.space.row(features)
        margins = self.logs.margins(row)
        order = sorted(range(len(margins)), key=margins.__getitem__, reverse=True)[:5]
        if not choice.labels:
            return [Table("Posteriors", ("Label",), (), f"Here {choice.rule}.")]
        rows = tuple(
            (self.labels[k], margins[k], choice.probabilities[self.labels[k]]) for k in order
        )
        note = "The margin is ln P(label) + Σ value × ln P(feature | label); P ∝ exp(margin)."
        best, second = order[:2]
        gaps = [[w[best] - w[second]] for w in map(self.logs.weights, row[0])]
        odds = linear(gaps, [self.logs.bias[best] - self.logs.bias[second]])
        names = [self.space.vocabulary.terms[feature] for feature in row[0]]
        title = f"Log odds of {self.labels[best]} against {self.labels[second]}"
        return [
            Table("Posteriors", ("Label", "Margin", "P"), rows, note, digits=4),
            report.pushes(title, names, odds, (range(len(names)), row[1]), 0),
        ]

    def describe(self) -> list[Table]:
        terms = self.space.vocabulary.terms
        strongest = report.strongest(f"{len(terms)} features", self.labels, terms, self.logs)
        return [report.settings(self.settings), strongest]
