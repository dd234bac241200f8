"""What every topic method offers, so that the rest of the package need not know which it has."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Protocol

from paperclass.errors import CorpusError
from paperclass.paper import LabelSets, Segments, Status, Table, Topic

# An ordered map, such as the built-in one. It may run in other processes, so the function is
# one of module level (or a `partial` of one) and the items can be pickled.
Runner = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]


class Verdict(NamedTuple):
    """A topic model's answer. With no text, or out of scope, both lists are empty."""

    status: Status
    chosen: tuple[Topic, ...] = ()  # best first
    ranked: tuple[Topic, ...] = ()  # every label, best first, for --top and --threshold


class Method(Protocol):
    """The settings of one way to learn topics."""

    def features(self, segments: Segments) -> Any:
        """What the method reads of a paper. Nothing is fitted here, so folds can share it."""

    def fit(
        self, features: Sequence[Any], labels: LabelSets, *, seed: int = 0, run: Runner = map
    ) -> "TopicModel":
        """Train on each paper's features and labels."""


class TopicModel(Protocol):
    """A finished topic model: a frozen dataclass.

    It has a `task` ("topics"), its `method`'s name, that method's `settings`, and sorted `labels`.
    It may have `expected`: the `headline` scores of its held-out answers.
    """

    def decide(self, features: Any) -> Verdict:
        """Label one paper, given `settings.features` of it."""

    def explain(self, segments: Segments) -> list[Table]:
        """The arithmetic behind `decide`."""

    def describe(self) -> list[Table]:
        """The settings and the strongest features."""


def number_labels(labels: LabelSets) -> tuple[tuple[str, ...], list[list[int]]]:
    """The sorted labels, and each paper's labels as positions among them."""
    names = tuple(sorted(set().union(*labels)))
    if len(labels) < 2 or len(names) < 2:
        found = f", and has only one label, {names[0]!r}" if len(names) == 1 else ""
        remedy = "add more, or name other labels with --column"
        raise CorpusError(f"training needs two papers and two labels{found}: {remedy}")
    number = {name: i for i, name in enumerate(names)}
    return names, [sorted({number[name] for name in own}) for own in labels]
