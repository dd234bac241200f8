"""The ten multi-label metrics of Nguyen and Shirai, section 5.1.

With G a paper's gold labels and Z its guessed ones, four are means over the papers:

    exact = [G = Z]    accuracy = |G ∩ Z| / |G ∪ Z|
    precision = |G ∩ Z| / |Z|    recall = |G ∩ Z| / |G|

Six come from each label's counts: P = right/guessed, R = right/gold, F = 2·right/(gold + guessed).
Micro averages add the counts up first. Macro averages are means over the labels that the gold
standard uses, so that two systems are always averaged over the same labels.

0/0 is 1 where nothing was to be found and nothing was guessed, and otherwise 0, as in MULAN.
"""

from collections import Counter
from collections.abc import Sequence
from math import fsum
from typing import NamedTuple

from paperclass.errors import CorpusError
from paperclass.paper import LabelSets, Rows, Table

HEADLINE = ("exact", "micro_f", "macro_f")  # the three that the paper tests for significance


class Tally(NamedTuple):
    """How many labels were guessed rightly, were guessed at all, and were to be found."""

    right: int
    guessed: int
    gold: int

    def measures(self) -> tuple[float, float, float]:
        """Precision, recall and F."""
        right, guessed, gold = self
        if not right:
            return (0.0, 0.0, 0.0) if guessed or gold else (1.0, 1.0, 1.0)
        return right / guessed, right / gold, 2 * right / (gold + guessed)


def score(gold: LabelSets, guess: LabelSets) -> dict[str, float]:
    """All ten metrics, from 0 to 1, in the order of the paper's tables."""
    if not gold:
        raise CorpusError("there is nothing to score: give at least one labelled paper")
    papers = [Tally(len(g & z), len(z), len(g)) for g, z in _pairs(gold, guess)]
    total = Tally(*map(sum, zip(*papers)))
    labels = [tally for tally in tallies(gold, guess).values() if tally.gold] or [total]
    precision, recall, _ = _means(papers)
    return {
        "exact": sum(t.right == t.guessed == t.gold for t in papers) / len(papers),
        "accuracy": fsum(map(_jaccard, papers)) / len(papers),
        "precision": precision,
        "recall": recall,
        **dict(zip(("micro_p", "micro_r", "micro_f"), total.measures())),
        **dict(zip(("macro_p", "macro_r", "macro_f"), _means(labels))),
    }


def headline(gold: LabelSets, guess: LabelSets) -> dict[str, float]:
    """The three `HEADLINE` metrics, rounded for a model to keep."""
    return {name: round(x, 4) for name, x in score(gold, guess).items() if name in HEADLINE}


def tallies(gold: LabelSets, guess: LabelSets) -> dict[str, Tally]:
    """The counts of each label that either side uses, in sorted order."""
    pairs = _pairs(gold, guess)
    right = Counter(label for g, z in pairs for label in g & z)
    guessed = Counter(label for _, z in pairs for label in z)
    wanted = Counter(label for g, _ in pairs for label in g)
    return {k: Tally(right[k], guessed[k], wanted[k]) for k in sorted(wanted | guessed)}


def label_table(gold: LabelSets, guess: LabelSets) -> Table:
    """Each label's counts and percentages, the commonest label first."""
    rows: Rows = tuple(
        (label, t.gold, t.guessed, t.right, *(100 * m for m in t.measures()))
        for label, t in sorted(tallies(gold, guess).items(), key=lambda item: -item[1].gold)
    )
    columns = ("Label", "Gold", "Guessed", "Right", "Precision", "Recall", "F")
    return Table("Each label", columns, rows, digits=1)


def confusion_table(gold: LabelSets, guess: LabelSets, top: int = 10) -> Table:
    """The commonest pairs of a label that was missed and one that was guessed in its place."""
    confused = Counter(
        (missed, wrong) for g, z in _pairs(gold, guess) for missed in g - z for wrong in z - g
    )
    rows = sorted(((*pair, n) for pair, n in confused.items()), key=lambda row: (-row[2], row))
    return Table("Most confused pairs", ("Gold", "Guessed instead", "Times"), tuple(rows[:top]))


def _pairs(gold: LabelSets, guess: LabelSets) -> list[tuple[set[str], set[str]]]:
    return [(set(g), set(z)) for g, z in zip(gold, guess, strict=True)]


def _jaccard(paper: Tally) -> float:
    union = paper.gold + paper.guessed - paper.right
    return paper.right / union if union else 1.0


def _means(counts: Sequence[Tally]) -> list[float]:
    return [fsum(column) / len(counts) for column in zip(*map(Tally.measures, counts))]
