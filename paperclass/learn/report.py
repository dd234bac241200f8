"""A model's settings and weights, as tables for `explain` and `inspect`."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from math import fsum
from typing import Any

from paperclass.learn.linear import Linear
from paperclass.learn.vectors import Row
from paperclass.paper import Table

_PUSHES, _STRONGEST = 10, 8  # features shown


def pushes(title: str, names: Sequence[str], linear: Linear, row: Row, label: int) -> Table:
    """The features that move one label's margin most. The pushes add up to the margin."""
    found = [
        (names[feature], value, linear.weights(feature)[label], push)
        for (feature, push), value in zip(linear.contributions(row, label), row[1])
    ]
    rows = (
        *largest(found, _PUSHES),
        ("(bias)", None, None, linear.bias[label]),
        ("= margin", None, None, linear.margins(row)[label]),
    )
    return Table(title, ("Feature", "Value", "Weight", "Push"), rows, digits=4)


def largest(rows: Iterable[tuple[Any, ...]], top: int) -> Iterator[tuple[Any, ...]]:
    """The rows whose last cell is furthest from 0, highest first, and then the sum of the rest."""
    ranked = sorted(rows, key=lambda row: -abs(row[-1]))
    yield from sorted(ranked[:top], key=lambda row: -row[-1])
    if rest := [row[-1] for row in ranked[top:]]:
        yield f"({len(rest)} others)", *[None] * (len(ranked[0]) - 2), fsum(rest)


def strongest(title: str, labels: Sequence[str], names: Sequence[str], linear: Linear) -> Table:
    """Each label's features whose weights stand furthest above their mean over the labels."""
    weights = list(map(linear.weights, range(linear.features)))
    means = [fsum(row) / len(row) if len(row) > 1 else 0 for row in weights]

    def best(label: int) -> str:
        leads = [row[label] - mean for row, mean in zip(weights, means)]
        top = nlargest(_STRONGEST, range(len(leads)), key=leads.__getitem__)
        return ", ".join(names[f] for f in top)

    rows = tuple((label, best(k)) for k, label in enumerate(labels))
    return Table(title, ("Label", "Strongest features"), rows)


def settings(method: object) -> Table:
    """The fields of a method's dataclass."""
    rows = tuple((name, str(value)) for name, value in vars(method).items())
    return Table("Settings", ("Setting", "Value"), rows)
