"""Two logistic regressions in a row: one reads a sentence, the next its surroundings.

The first stage scores each sentence by its words, heading and place. The second sees how those
scores lie around the sentence and across the paper, and gives the probability. It learns from
scores of papers that the first stage had not seen (stacked generalisation, after Wolpert), which
is also what calibrates it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, groupby
from math import fsum, log1p, sqrt
from operator import mul
from typing import NamedTuple

from paperclass.evaluation.folds import folds, without
from paperclass.learn.linear import Linear, linear
from paperclass.learn.logistic import logistic, train_logistic
from paperclass.learn.vectors import Row
from paperclass.rhetoric.reading import Traits

_FIRST_C = 3.0
_SECOND_C = 0.01
_FOLDS = 3
_FEWEST_PAPERS = 15  # with fewer, held-out scores teach the second stage nothing
_HOPELESS = -4.5  # a first margin (1%) below which the second stage is not asked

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
    words: Row
    heading: Row
    place: Row
    traits: Traits
    role: str | None = None

    @property
    def row(self) -> Row:
        """All that the first stage reads."""
        return joined(self.words, self.heading, self.place)

    @property
    def excerpt(self) -> Row:
        """What is known of a sentence that is taken out of its paper."""
        return joined(self.words, self.heading)


@dataclass(frozen=True)
class Tagger:
    """Gives every sentence of a paper a probability for each of the `roles`."""

    roles: tuple[str, ...]
    first: Linear
    second: Linear | None

    def __post_init__(self) -> None:
        stages = [self.first, self.second or self.first]
        if any(len(stage.bias) != len(self.roles) for stage in stages) or (
            self.second and self.second.features != len(self.inputs)
        ):
            raise ValueError("every feature needs one weight for each role")

    @property
    def inputs(self) -> list[str]:
        """The names of the second stage's features."""
        context = [f"{r} {view}: {c}" for view in _VIEWS for r in self.roles for c in _CONTEXT]
        return context + [name.replace("_", " ") for name in Traits._fields]

    def stages(self, paper: Sequence[Example]) -> list[tuple[list[float], Row | None]]:
        """Each sentence's first margins, and its row for the second stage if it gets that far."""
        return _stages(self.first, paper, self.second is not None)

    def probabilities(self, paper: Sequence[Example]) -> list[dict[str, float]]:
        """For each sentence, each role against the rest."""
        final = (self.second.margins(x) if self.second and x else m for m, x in self.stages(paper))
        return [dict(zip(self.roles, map(logistic, margins))) for margins in final]


def train_tagger(
    papers: Sequence[Sequence[Example]], roles: tuple[str, ...], *, features: int, seed: int
) -> Tagger:
    """Fit both stages. A role that is not among the `roles` counts as none."""

    def target(example: Example) -> list[int]:
        return [k for k, role in enumerate(roles) if role == example.role]

    def first_stage(some: Sequence[Sequence[Example]]) -> Linear:
        examples = list(chain.from_iterable(some))
        rows, targets = (e.row for e in examples), list(map(target, examples))
        return train_logistic(
            rows, targets, features=features, labels=len(roles), c=_FIRST_C, seed=seed
        )

    rows, targets = [], []
    for fold in folds(range(len(papers)), _FOLDS, seed) if len(papers) >= _FEWEST_PAPERS else ():
        stranger = first_stage(without(papers, fold))
        for paper in map(papers.__getitem__, fold):
            for example, (_, row) in zip(paper, _stages(stranger, paper, True)):
                if row:
                    rows.append(row[1])
                    targets.append(target(example))
    second = _second_stage(rows, targets, len(roles), seed) if rows else None
    return Tagger(roles, first_stage(papers), second)


def joined(*rows: Row) -> Row:
    """One row with the features of all."""
    indices, values = zip(*rows)
    return list(chain.from_iterable(indices)), list(chain.from_iterable(values))


def _second_stage(
    rows: Sequence[Sequence[float]], targets: Sequence[Sequence[int]], labels: int, seed: int
) -> Linear:
    """Fit on standardised inputs, then restate the weights for the inputs as they come."""
    means = [fsum(column) / len(rows) for column in zip(*rows)]
    variances = (fsum((x - m) ** 2 for x in xs) / len(rows) for xs, m in zip(zip(*rows), means))
    scales = [1 / sqrt(v) if v > 1e-4 else 0.0 for v in variances]
    every = range(len(means))
    standard = ((every, [(x - m) * s for x, m, s in zip(row, means, scales)]) for row in rows)
    c = max(_SECOND_C, 10 / len(rows))  # lest the penalty drown a small corpus
    fit = train_logistic(
        standard, targets, features=len(every), labels=labels, c=c, intercept=3, seed=seed
    )
    weights = [[weight * scale for weight in fit.weights(f)] for f, scale in enumerate(scales)]
    return linear(
        weights, [b - fsum(map(mul, ws, means)) for b, ws in zip(fit.bias, zip(*weights))]
    )


def _stages(
    first: Linear, paper: Sequence[Example], stacked: bool
) -> list[tuple[list[float], Row | None]]:
    wording = [first.margins(example.words) for example in paper]
    rest = (first.margins(joined(example.heading, example.place)) for example in paper)
    whole = [[w + r - b for w, r, b in zip(ws, rs, first.bias)] for ws, rs in zip(wording, rest)]
    sizes = [len(list(run)) for _, run in groupby(example.section for example in paper)]
    views = [*zip(*whole), *zip(*wording)]
    inputs = zip(*(column for margins in views for column in _context(margins, sizes)))
    every = range(len(views) * len(_CONTEXT) + len(Traits._fields))
    return [
        (
            margins,
            (every, context + example.traits) if stacked and max(margins) > _HOPELESS else None,
        )
        for example, margins, context in zip(paper, whole, inputs)
    ]


def _context(margins: Sequence[float], sizes: Sequence[int]) -> Iterator[Sequence[float]]:
    """The columns named in `_CONTEXT`, from one role's margins and the sections' sizes."""
    best, chances = max(margins), list(map(logistic, margins))
    previous, following, earlier, later, mean, top = ([0.0] * 0 for _ in range(6))
    for end, size in zip(accumulate(sizes), sizes):
        own, ps = margins[end - size : end], chances[end - size : end]
        previous += [0, *ps[:-1]]
        following += [*ps[1:], 0]
        earlier += accumulate(ps[:-1], max, initial=0)
        later += reversed(list(accumulate(ps[:0:-1], max, initial=0)))
        mean += [fsum(own) / size] * size
        top += [max(own) - best] * size
    yield from (margins, previous, following, earlier, later, mean, top)
    yield [margin - best for margin in margins]
    rank = {margin: log1p(i) for i, margin in enumerate(sorted(margins, reverse=True))}
    yield list(map(rank.__getitem__, margins))
    yield list(map(log1p, accumulate(chances[:-1], initial=0)))
