"""The model that the binary approach and the back-off model share: stages, tried in turn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Protocol

from paperclass.evaluation.metrics import headline
from paperclass.learn import report
from paperclass.paper import LabelSets, Segments, Table
from paperclass.topics.decision import Choice, choose, verdict
from paperclass.topics.features import Features, View, require_words
from paperclass.topics.model import Method, Runner, Verdict
from paperclass.topics.stage import Stage, fit_stage


class Plan(Method, Protocol):
    """Settings that name a view and a threshold for each stage."""

    @property
    def thresholds(self) -> tuple[float, ...]:
        """The probability that a label must pass at each stage."""

    def views(self) -> tuple[View, ...]:
        """What each stage reads; the last reads the most."""


@dataclass(frozen=True)
class Cascade:
    """Trained stages. A subclass names its method and the type of its settings."""

    task: ClassVar[str] = "topics"

    settings: Plan
    stages: tuple[Stage, ...]
    expected: dict[str, float]

    def __post_init__(self) -> None:
        if tuple(stage.space.view for stage in self.stages) != self.settings.views():
            raise ValueError("the stages do not match the settings")

    @property
    def labels(self) -> tuple[str, ...]:
        return self.stages[0].labels

    def decide(self, features: Features) -> Verdict:
        choice = self._choose(features)
        return verdict(choice, self.stages[choice.stage].space.known_share(features))

    def explain(self, segments: Segments) -> list[Table]:
        """Each stage's best label, then the arithmetic of the stage that decided."""
        features = self.settings.features(segments)
        choice = self._choose(features)
        columns = ("Stage", "Reads", "Threshold", "Best label", "Probability")
        note = f"Stage {choice.stage + 1} decides: {choice.rule}."
        tables = [Table("Stages", columns, tuple(self._trace(features)), note, digits=4)]
        for label in choice.contenders():
            # Pooled labels may each owe their probability to a different stage.
            offers = [s.probabilities(features).get(label) for s in self.stages]
            own = offers[choice.stage] == choice.probabilities[label]
            number = choice.stage if own else offers.index(choice.probabilities[label])
            tables.append(self._arithmetic(features, label, number))
        return tables

    def describe(self) -> list[Table]:
        """The settings, and each stage's sigmoids and strongest features."""
        tables = [report.settings(self.settings)]
        for number, stage in enumerate(self.stages, 1):
            terms = stage.space.vocabulary.terms
            title = f"Stage {number}: {' + '.join(stage.space.view.parts)}; {len(terms)} features"
            strongest = report.strongest(title, self.labels, terms, stage.svm)
            rows = tuple((*row, *s.a, s.b) for row, s in zip(strongest.rows, stage.sigmoids))
            tables.append(Table(title, (*strongest.columns, "Sigmoid A", "Sigmoid B"), rows))
        return tables

    def _choose(self, features: Features) -> Choice:
        return choose((s.probabilities(features) for s in self.stages), self.settings.thresholds)

    def _trace(self, features: Features) -> Iterator[tuple[str | float | None, ...]]:
        """A row for each stage that is tried."""
        for number, (stage, threshold) in enumerate(zip(self.stages, self.settings.thresholds), 1):
            found = stage.probabilities(features).items()
            label, p = max(found, key=lambda item: item[1]) if found else (None, None)
            yield number, " + ".join(stage.space.view.parts), threshold, label, p
            if (p or 0) > threshold:
                return

    def _arithmetic(self, features: Features, label: str, number: int) -> Table:
        stage, k = self.stages[number], self.labels.index(label)
        row, sigmoid = stage.row(features), stage.sigmoids[k]
        margin = stage.svm.margins(row)[k]
        title = f"{label}, at stage {number + 1}"
        table = report.pushes(title, stage.space.vocabulary.terms, stage.svm, row, k)
        exponent = f"{sigmoid.a[0]:.4f} × {margin:.4f} {sigmoid.b:+.4f}"
        return table._replace(note=f"P = 1 / (1 + exp({exponent})) = {sigmoid(margin):.4f}")


def fit_stages(
    plan: Plan, papers: Sequence[Features], labels: LabelSets, seed: int, run: Runner
) -> tuple[tuple[Stage, ...], dict[str, float]]:
    """The plan's stages, and how well their held-out margins label the training papers."""
    stages, held_out = zip(*run(partial(fit_stage, papers, labels, seed), plan.views()))
    require_words(stages[-1].space)
    return stages, headline(labels, [choose(p, plan.thresholds).labels for p in zip(*held_out)])
