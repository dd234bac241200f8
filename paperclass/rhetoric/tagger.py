"""Two logistic regressions in a row: one reads a sentence, the next its surroundings.

The first stage scores each sentence by its words, heading and place. The second sees how those
scores lie around the sentence and across the paper, and gives the probability. It learns from
scores of papers that the first stage had not seen (stacked generalisation, after Wolpert), which
is also what calibrates it.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, groupby
from math import fsum, log1p, sqrt
from operator import mul, sub
from typing import NamedTuple

from paperclass.evaluation.folds import folds, without
from paperclass.learn.linear import Linear, linear
from paperclass.learn.logistic import logistic, train_logistic
from paperclass.learn.report import pushes
from paperclass.learn.vectors import Row, joined
from paperclass.paper import Table
from paperclass.rhetoric.reading import Traits

_FIRST_C = 3.0
_SECOND_C = 0.008
_FOLDS = 3
FEWEST = 15  # papers, and sentences of a role: fewer teach a second stage nothing
_MOST_ROLES = 16  # the second stages together cost the square of this; with more, there are none
_CONSTANT = 1e-4  # an input with less variance is ignored
_HOPELESS = -5.0  # a first margin (0.7%) below which the second stage is not asked

_VIEWS = ("first margin", "wording margin")
_CONTEXT = (
    "own",
    "previous sentence's",
    "next sentence's",
    "best earlier in section",
    "best later in section",
    "section's mean",
    "section's best, less paper's",
    "less paper's best",
    "rank in paper",
    "sum of earlier",
)


class Example(NamedTuple):
    """One sentence in a model's own feature numbers. The three rows share no feature."""

    section: int
    part: str | None
    words: Row
    heading: Row
    setting: Row  # its place, and the sentence before
    traits: Traits
    role: str | None

    @property
    def row(self) -> Row:
        """All that the first stage reads."""
        return joined(self.words, self.heading, self.setting)

    @property
    def excerpt(self) -> Row:
        """What is known of a sentence that is taken out of its paper."""
        return joined(self.words, self.heading)


@dataclass(frozen=True)
class Tagger:
    """Gives every sentence of a paper a probability for each of the `roles`."""

    roles: tuple[str, ...]
    first: Linear
    second: dict[str, Linear]  # for each role that had enough examples

    def __post_init__(self) -> None:
        self.first.require(self.first.features, len(self.roles))
        for stage in self.second.values():
            stage.require(len(self.inputs), 1)

    @property
    def inputs(self) -> list[str]:
        """The names of the second stage's features."""
        context = [f"{r} {view}: {c}" for view in _VIEWS for r in self.roles for c in _CONTEXT]
        return context + [name.replace("_", " ") for name in Traits._fields]

    def probabilities(self, paper: Sequence[Example]) -> list[dict[str, float]]:
        """For each sentence, each role against the rest."""
        return [
            {role: logistic(self._final(role, m, row)) for role, m in zip(self.roles, margins)}
            for margins, row in _first_stage(self.first, paper)
        ]

    def explain(
        self, title: str, names: Sequence[str], paper: Sequence[Example], i: int, role: str
    ) -> Iterator[Table]:
        """Sentence i's margin for a role, at each stage that it reaches."""
        k, (margins, row) = self.roles.index(role), _first_stage(self.first, paper)[i]
        yield pushes(f"{title}: first stage", names, self.first, paper[i].row, k)
        if margins[k] > _HOPELESS and role in self.second:
            yield pushes(f"{title}: second stage", self.inputs, self.second[role], row, 0)

    def _final(self, role: str, margin: float, row: Row) -> float:
        asked = margin > _HOPELESS and role in self.second
        return self.second[role].margins(row)[0] if asked else margin


def train_tagger(
    papers: Sequence[Sequence[Example]], roles: tuple[str, ...], *, features: int, seed: int
) -> Tagger:
    """Fit both stages. A role that is not among the `roles` counts as none."""

    def fit(some: Sequence[Sequence[Example]]) -> Linear:
        examples = list(chain.from_iterable(some))
        rows = (example.row for example in examples)
        targets = [[k for k, role in enumerate(roles) if role == e.role] for e in examples]
        return train_logistic(
            rows, targets, features=features, labels=len(roles), c=_FIRST_C, seed=seed
        )

    if len(papers) < FEWEST or len(roles) > _MOST_ROLES:
        return Tagger(roles, fit(papers), {})
    lessons: dict[str, list[tuple[Sequence[float], bool]]] = {role: [] for role in roles}
    held_out = folds(range(len(papers)), _FOLDS, seed)
    strangers = [fit(without(papers, fold)) for fold in held_out]
    for fold, stranger in zip(held_out, strangers):
        for paper in map(papers.__getitem__, fold):
            for example, (margins, (_, values)) in zip(paper, _first_stage(stranger, paper)):
                for role, margin in zip(roles, margins):
                    if margin > _HOPELESS:
                        lessons[role].append((values, example.role == role))
    second = {
        role: _train_second(some, seed)
        for role, some in lessons.items()
        if sum(right for _, right in some) >= FEWEST
    }
    return Tagger(roles, _mean(strangers), second)


def _mean(fits: Sequence[Linear]) -> Linear:
    """Unlike a new fit on all papers, this has margins of the size that the second stage saw."""

    def mean(vectors: Iterable[Sequence[float]]) -> list[float]:
        return [fsum(column) / len(fits) for column in zip(*vectors)]

    weights = [mean(fit.weights(f) for fit in fits) for f in range(fits[0].features)]
    return linear(weights, mean(fit.bias for fit in fits))


def _train_second(lessons: Sequence[tuple[Sequence[float], bool]], seed: int) -> Linear:
    """Fit on standardised inputs, then restate the weights for the inputs as they come."""
    rows, n = [values for values, _ in lessons], len(lessons)
    means = [fsum(column) / n for column in zip(*rows)]
    variances = (fsum(map(mul, xs, xs)) / n - m * m for xs, m in zip(zip(*rows), means))
    scales = [1 / sqrt(v) if v > _CONSTANT else 0.0 for v in variances]
    every = range(len(means))
    fit = train_logistic(
        ((every, list(map(mul, map(sub, row, means), scales))) for row in rows),
        [[0] if right else [] for _, right in lessons],
        features=len(every),
        labels=1,
        c=max(_SECOND_C, 10 / n),  # lest the penalty drown a small corpus
        epochs=3,  # a small C converges sooner
        intercept=3,
        seed=seed,
        dense=True,
    )
    weights = [fit.weights(feature)[0] * scale for feature, scale in enumerate(scales)]
    return linear([[w] for w in weights], [fit.bias[0] - fsum(map(mul, weights, means))])


def _first_stage(first: Linear, paper: Sequence[Example]) -> list[tuple[list[float], Row]]:
    """Each sentence's margins, and its row for the second stage."""
    wording = [first.margins(example.words) for example in paper]
    rest = (first.margins(joined(example.heading, example.setting)) for example in paper)
    whole = [[w + r - b for w, r, b in zip(ws, rs, first.bias)] for ws, rs in zip(wording, rest)]
    sizes = [len(list(run)) for _, run in groupby(example.section for example in paper)]
    views = [*zip(*whole), *zip(*wording)]
    contexts = zip(*(column for margins in views for column in _context(margins, sizes)))
    rows = (context + example.traits for context, example in zip(contexts, paper))
    return [(margins, (range(len(row)), row)) for margins, row in zip(whole, rows)]


def _context(margins: Sequence[float], sizes: Sequence[int]) -> Iterator[Sequence[float]]:
    """The columns named in `_CONTEXT`, from one role's margins and the sections' sizes."""
    best, chances = max(margins), list(map(logistic, margins))
    previous, following, earlier, later, mean, top = (list[float]() for _ in range(6))
    for end, size in zip(accumulate(sizes), sizes):
        own, ps = margins[end - size : end], chances[end - size : end]
        previous += [0, *ps[:-1]]
        following += [*ps[1:], 0]
        earlier += accumulate(ps[:-1], max, initial=0.0)
        later += reversed(list(accumulate(ps[:0:-1], max, initial=0.0)))
        mean += [fsum(own) / size] * size
        top += [max(own) - best] * size
    yield from (margins, previous, following, earlier, later, mean, top)
    yield [margin - best for margin in margins]
    rank = {margin: log1p(i) for i, margin in enumerate(sorted(margins, reverse=True))}
    yield list(map(rank.__getitem__, margins))
    yield list(map(log1p, accumulate(chances[:-1], initial=0)))
