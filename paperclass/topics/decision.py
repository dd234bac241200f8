"""From probabilities to labels: Fig. 2 of Nguyen and Shirai, as a pure function.

The first stage with any probability above its threshold gives those labels. If none has, the
stages are pooled: every label above 0.5 in any stage is chosen, or else the single highest.
A method with one classifier is the case of one stage and a threshold of 0.5.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from paperclass.paper import Topic
from paperclass.topics.model import Verdict

Probabilities = dict[str, float]  # empty where a stage knows no feature of the paper

EVEN = 0.5
_DIGITS = 4  # probabilities are rounded first, so that the labels follow from those printed
_FAMILIAR = 0.5  # the share of a paper's distinct words that a confident model must know


class Choice(NamedTuple):
    """The labels, and what settled them."""

    labels: list[str]
    probabilities: Probabilities  # those of the deciding stage, or each label's highest
    stage: int  # counted from 0; after pooling, the stage that gave the highest probability
    rule: str  # in words

    def ranked(self) -> list[Topic]:
        """Every label, best first, so the chosen ones lead."""
        return sorted(map(Topic._make, self.probabilities.items()), key=lambda t: -t.probability)

    def contenders(self) -> list[str]:
        """The chosen labels and the best that was not chosen, best first."""
        return [topic.label for topic in self.ranked()[: len(self.labels) + 1]]


def rounded(labels: Sequence[str], probabilities: Iterable[float]) -> Probabilities:
    """Each label's probability, as it is printed."""
    return {label: round(p, _DIGITS) for label, p in zip(labels, probabilities, strict=True)}


def choose(stages: Iterable[Probabilities], thresholds: Sequence[float] = (EVEN,)) -> Choice:
    """Decide. `stages` may be lazy: those after the deciding one are never asked for."""
    seen: list[Probabilities] = []
    for threshold, stage in zip(thresholds, stages):
        if labels := _above(stage, threshold):
            return Choice(labels, stage, len(seen), f"every label above {threshold:g} is chosen")
        seen.append(stage)
    pooled = {label: max(s.get(label, 0.0) for s in seen) for label in max(seen, key=len)}
    if not pooled:
        return Choice([], {}, len(seen) - 1, "no feature is known, so no label is chosen")
    best = max(pooled, key=pooled.__getitem__)
    origin = [stage.get(best) for stage in seen].index(pooled[best])
    if labels := _above(pooled, EVEN):
        return Choice(labels, pooled, origin, "no threshold is passed, so all above 0.5 are chosen")
    return Choice([best], pooled, origin, "no label is above 0.5, so the highest is chosen")


def verdict(choice: Choice, known_share: float) -> Verdict:
    """Rank the labels. The answer is confident if it is likely, and rests on familiar words."""
    if not choice.labels:
        return Verdict("no_text")
    ranked = choice.ranked()
    sure = ranked[0].probability > EVEN and known_share >= _FAMILIAR
    chosen = tuple(ranked[: len(choice.labels)])
    return Verdict("confident" if sure else "unsure", chosen, tuple(ranked))


def _above(probabilities: Probabilities, threshold: float) -> list[str]:
    return [label for label, p in probabilities.items() if p > threshold]
