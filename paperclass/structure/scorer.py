"""A linear classifier over named features, shared by the heading and section models."""

from collections.abc import Sequence
from dataclasses import dataclass

from paperclass.learn.bayes import train_bayes
from paperclass.learn.linear import Linear
from paperclass.learn.report import pushes, strongest
from paperclass.learn.svm import train_svm
from paperclass.learn.vectors import Row, Vocabulary, fit_vocabulary
from paperclass.paper import Table

SVM_VALUE = 0.25  # of a feature that is present: sixteen make the unit row that the SVM suits
EPOCHS = 40  # the training sets are small, so the solver needs many passes


@dataclass(frozen=True)
class Scorer:
    """score[label] = bias[label] + value × the sum of the weights of the features present."""

    labels: tuple[str, ...]
    vocabulary: Vocabulary
    linear: Linear
    value: float

    def __post_init__(self) -> None:
        shape = len(self.labels), len(self.vocabulary.terms)
        if shape != (len(self.linear.bias), self.linear.features):
            raise ValueError("every feature needs one weight for each label")

    def best(self, features: Sequence[str]) -> str:
        """The label that scores highest."""
        scores = self.linear.margins(_row(self.vocabulary, features, self.value))
        return self.labels[scores.index(max(scores))]

    def explain(self, heading: str, features: Sequence[str]) -> Table:
        """The best label's score, feature by feature."""
        label, row = self.best(features), _row(self.vocabulary, features, self.value)
        title = f'Why "{heading}" is {label}'
        return pushes(title, self.vocabulary.terms, self.linear, row, self.labels.index(label))

    def describe(self) -> list[Table]:
        """The features that most favour each label."""
        return [strongest("Features", self.labels, self.vocabulary.terms, self.linear)]


def flags(**features: bool) -> list[str]:
    """Attribute-valued features: that one is false is evidence too."""
    return [f"{name}={str(value).lower()}" for name, value in features.items()]


def fit_scorer(examples: Sequence[tuple[Sequence[str], str]], *, bayes: bool, seed: int) -> Scorer:
    """Train Naive Bayes or an SVM on pairs of features and label."""
    labels = tuple(sorted({label for _, label in examples}))
    vocabulary = fit_vocabulary([set(features) for features, _ in examples])
    value = 1.0 if bayes else SVM_VALUE
    rows = [_row(vocabulary, features, value) for features, _ in examples]
    targets = [labels.index(label) for _, label in examples]
    shape = {"features": len(vocabulary.terms), "labels": len(labels)}
    if bayes:
        linear = train_bayes(rows, targets, **shape)
    else:
        linear = train_svm(rows, [[t] for t in targets], **shape, epochs=EPOCHS, seed=seed)
    return Scorer(labels, vocabulary, linear, value)


def _row(vocabulary: Vocabulary, features: Sequence[str], value: float) -> Row:
    return vocabulary.counts(dict.fromkeys(features, value))
