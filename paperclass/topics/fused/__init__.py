"""The default topic model.

The title, the title with the abstract, the introduction with the conclusion, and the references
each have an SVM (`blocks`). Where the back-off model of Nguyen and Shirai asks such stages in turn,
this one takes the mean of their margins, and one sigmoid makes it a probability (`gauge`). A title,
an abstract and a full paper each have their own sigmoid and limits, which `training` learns.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import ClassVar

from paperclass.paper import LabelSets, Segments, Table, Topic
from paperclass.topics.fused.blocks import Block, Reading, fuse
from paperclass.topics.fused.gauge import Gauge, Inputs
from paperclass.topics.fused.parts import Parts, read_parts
from paperclass.topics.model import Runner, Verdict

_topic = partial(tuple.__new__, Topic)  # from a pair, in a third of the time that Topic() takes


@dataclass(frozen=True)
class Fused:
    """The method has no settings: what depends on the corpus is learned from it."""

    def features(self, segments: Segments) -> Parts:
        return read_parts(segments)

    def fit(
        self, features: Sequence[Parts], labels: LabelSets, *, seed: int = 0, run: Runner = map
    ) -> "FusedModel":
        from paperclass.topics.fused.training import train  # `classify` starts faster without

        return train(features, labels, seed, run)


@dataclass(frozen=True)
class FusedModel:
    """The blocks and the kinds of input that the training papers had."""

    task: ClassVar[str] = "topics"
    method: ClassVar[str] = "fused"
    settings: ClassVar[Fused] = Fused()

    labels: tuple[str, ...]
    counts: tuple[int, ...]  # of each label among the training papers
    papers: int
    blocks: tuple[Block, ...]
    gauges: tuple[Gauge, ...]  # in the order of `KINDS`
    expected: dict[str, float]

    def __post_init__(self) -> None:
        sizes = {len(self.labels), len(self.counts), *(len(b.svm.bias) for b in self.blocks)}
        if len(sizes) > 1 or len(self.labels) < 2:
            raise ValueError("every label needs a count, and an SVM in each block")
        if len(self.blocks) < 2 or not self.gauges:
            raise ValueError("the blocks or the gauges are missing")

    @cached_property
    def inputs(self) -> Inputs:
        """Gives the sigmoid's inputs for a paper and its margins."""
        return Inputs(self.labels, self.counts, self.papers)

    def view(self, paper: Parts) -> tuple[Parts, Gauge]:
        """As much of a paper as the model was trained on, and the gauge for that."""
        kind = min(paper.kind, len(self.gauges) - 1)
        return paper.cut(kind), self.gauges[kind]

    def read(self, paper: Parts) -> Reading:
        """The fused margins and familiarity."""
        return fuse([b.read(paper) for b in self.blocks], [b.vote for b in self.blocks])

    def decide(self, features: Parts) -> Verdict:
        paper, gauge = self.view(features)
        if not paper.title:
            return Verdict("no_text")
        margins, familiarity = self.read(paper)
        found = gauge.probabilities(self.inputs(paper, margins))
        order = sorted(range(len(found)), key=margins.__getitem__, reverse=True)  # settles ties
        order.sort(key=found.__getitem__, reverse=True)
        printed = list(map(found.__getitem__, order))
        status = gauge.status(paper, familiarity, printed[0])
        if status not in ("confident", "unsure"):
            return Verdict(status)
        ranked = tuple(map(_topic, zip(map(self.labels.__getitem__, order), printed)))
        return Verdict(status, ranked[: sum(p >= gauge.threshold for p in printed) or 1], ranked)

    def explain(self, segments: Segments) -> list[Table]:
        from paperclass.topics.fused.reasons import explain

        return explain(self, read_parts(segments))

    def describe(self) -> list[Table]:
        from paperclass.topics.fused.reasons import describe

        return describe(self)
