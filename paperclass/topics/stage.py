"""One classifier of the binary approach: a linear SVM and a Platt sigmoid for each label.

As in LibSVM, the sigmoids are fitted on margins from five shuffled folds, each scored by an SVM
that did not train on it. Unlike LibSVM, a label gets the fixed sigmoid 1/(1 + exp(−4·margin)) if it
has too few papers to fit one, or if the fitted one does not rise with the margin.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from paperclass.evaluation.folds import folds
from paperclass.learn.linear import Linear
from paperclass.learn.platt import Sigmoid, fit_sigmoid
from paperclass.learn.svm import cross_train
from paperclass.learn.vectors import Row, unit
from paperclass.paper import LabelSets
from paperclass.topics.decision import Probabilities, rounded
from paperclass.topics.features import Features, Space, View, fit_space
from paperclass.topics.model import number_labels

FIXED_SIGMOID = Sigmoid((-4.0,), 0.0)  # 0.5 on the SVM's boundary, and 0.98 on its margin
_FOLDS = 5
_FEWEST = 3  # papers with the label, and without it, for a sigmoid of its own
_EPOCHS = 5  # once calibrated, the SVM gains nothing from more


@dataclass(frozen=True)
class Stage:
    """The probability of each label, given one view of a paper."""

    labels: tuple[str, ...]
    space: Space
    svm: Linear
    sigmoids: tuple[Sigmoid, ...]

    def __post_init__(self) -> None:
        self.svm.require(len(self.space.vocabulary), len(self.labels))
        if len(self.sigmoids) != len(self.labels):
            raise ValueError("every label needs one sigmoid")

    def row(self, paper: Features) -> Row:
        """The paper as the SVM sees it."""
        return unit(self.space.row(paper))

    def probabilities(self, paper: Features) -> Probabilities:
        """Each label's probability; nothing if no feature of the paper is known."""
        row = self.row(paper)
        return self.calibrated(self.svm.margins(row)) if row[0] else {}

    def calibrated(self, margins: Sequence[float]) -> Probabilities:
        """Each label's margin, through its sigmoid."""
        return rounded(self.labels, [sigmoid(m) for sigmoid, m in zip(self.sigmoids, margins)])


def fit_stage(
    papers: Sequence[Features], labels: LabelSets, seed: int, view: View
) -> tuple[Stage, list[Probabilities]]:
    """The stage, and the probabilities of the training papers from their held-out margins."""
    names, targets = number_labels(labels)
    space, rows = fit_space(view, papers)
    svm, margins = cross_train(
        list(map(unit, rows)),
        targets,
        folds(range(len(rows)), min(_FOLDS, len(rows)), seed),
        features=len(space.vocabulary),
        labels=len(names),
        epochs=_EPOCHS,
        seed=seed,
    )
    sigmoids = tuple(
        rising_sigmoid(column, [label in target for target in targets])
        for label, column in enumerate(zip(*margins))
    )
    stage = Stage(names, space, svm, sigmoids)
    return stage, [stage.calibrated(m) if row[0] else {} for row, m in zip(rows, margins)]


def rising_sigmoid(margins: Sequence[float], positive: Sequence[bool]) -> Sigmoid:
    """Platt's sigmoid where it can be trusted, and otherwise the fixed one."""
    if min(positive.count(True), positive.count(False)) < _FEWEST:
        return FIXED_SIGMOID
    fitted = fit_sigmoid([margins], positive)
    return fitted if fitted.a[0] < 0 else FIXED_SIGMOID
