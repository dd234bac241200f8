"""A model's settings and weights, as tables for `explain` and `inspect`."""

from collections.abc import Sequence
from heapq import nlargest
from math import fsum

from paperclass.learn.linear import Linear
from paperclass.learn.vectors import Row
from paperclass.paper import Table


def pushes(
    title: str, names: Sequence[str], linear: Linear, row: Row, label: int, top: int = 10
) -> Table:
    """The features that move one label's margin most. The pushes add up to the margin."""
    found = [
        (names[feature], value, linear.weights(feature)[label], push)
        for (feature, push), value in zip(linear.contributions(row, label), row[1])
    ]
    found.sort(key=lambda line: -abs(line[3]))
    rest = [line[3] for line in found[top:]]
    rows = (
        *sorted(found[:top], key=lambda line: -line[3]),
        *([(f"({len(rest)} others)", None, None, fsum(rest))] if rest else []),
        ("(bias)", None, None, linear.bias[label]),
        ("= margin", None, None, linear.margins(row)[label]),
    )
    return Table(title, ("Feature", "Value", "Weight", "Push"), rows, digits=4)


def strongest(
    title: str, labels: Sequence[str], names: Sequence[str], linear: Linear, top: int = 8
) -> Table:
    """Each label's features whose weights stand furthest above their mean over the labels."""
    weights = list(map(linear.weights, range(linear.features)))
    means = [fsum(row) / len(row) if len(row) > 1 else 0 for row in weights]

    def best(label: int) -> str:
        leads = [row[label] - mean for row, mean in zip(weights, means)]
        return ", ".join(names[f] for f in nlargest(top, range(len(leads)), key=leads.__getitem__))

    rows = tuple((label, best(k)) for k, label in enumerate(labels))
    return Table(title, ("Label", "Strongest features"), rows)


def settings(method: object) -> Table:
    """The fields of a method's dataclass."""
    rows = tuple((name, str(value)) for name, value in vars(method).items())
    return Table("Settings", ("Setting", "Value"), rows)
