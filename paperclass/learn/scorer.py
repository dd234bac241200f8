"""One label out of several, from named features that are present or absent."""

from collections.abc import Sequence
from dataclasses import dataclass

from paperclass.learn.bayes import train_bayes
from paperclass.learn.linear import Linear
from paperclass.learn.report import pushes, strongest
from paperclass.learn.svm import train_svm
from paperclass.learn.vectors import Vocabulary, fit_vocabulary
from paperclass.paper import Table

Example = tuple[Sequence[str], str]  # features, and their label

# Saved title models do not hold this value, so it is part of their format.
SVM_VALUE = 0.25  # of a feature that is present: sixteen make the unit row that the SVM suits
_EPOCHS = 40  # the training sets are small, so the solver needs many passes


@dataclass(frozen=True)
class Scorer:
    """score[label] = bias[label] + value × the sum of the weights of the features present."""

    labels: tuple[str, ...]
    vocabulary: Vocabulary
    linear: Linear
    value: float

    def __post_init__(self) -> None:
        self.linear.require(len(self.vocabulary), len(self.labels))

    def best(self, features: Sequence[str]) -> str:
        """The label that scores highest."""
        scores = self.linear.margins(self.vocabulary.binary(features, self.value))
        return self.labels[scores.index(max(scores))]

    def explain(self, name: str, features: Sequence[str]) -> Table:
        """The best label's score, feature by feature."""
        label, row = self.best(features), self.vocabulary.binary(features, self.value)
        title = f'Why "{name}" is {label}'
        return pushes(title, self.vocabulary.terms, self.linear, row, self.labels.index(label))


@dataclass(frozen=True)
class Scored:
    """A model that has learned nothing but a scorer."""

    method: str
    scorer: Scorer

    @property
    def labels(self) -> tuple[str, ...]:
        """The labels that were learned."""
        return self.scorer.labels

    def describe(self) -> list[Table]:
        """The features that most favour each label."""
        terms = self.scorer.vocabulary.terms
        return [strongest("Features", self.labels, terms, self.scorer.linear)]


def flags(**features: bool) -> list[str]:
    """Attribute-valued features: that one is false is evidence too."""
    return [f"{name}={str(value).lower()}" for name, value in features.items()]


def fit_scorer(examples: Sequence[Example], *, bayes: bool, seed: int) -> Scorer:
    """Train Naive Bayes or an SVM."""
    labels = tuple(sorted({label for _, label in examples}))
    vocabulary = fit_vocabulary([set(features) for features, _ in examples])
    value = 1.0 if bayes else SVM_VALUE
    rows = [vocabulary.binary(features, value) for features, _ in examples]
    targets = [labels.index(label) for _, label in examples]
    shape = {"features": len(vocabulary), "labels": len(labels)}
    if bayes:
        linear = train_bayes(rows, targets, **shape)
    else:
        linear = train_svm(rows, [[t] for t in targets], **shape, epochs=_EPOCHS, seed=seed)
    return Scorer(labels, vocabulary, linear, value)
