"""The default method: which learner reads which paper.

What marks a role depends on how much is written. An abstract states its method once; a full paper
has dozens of sentences on it, of which few are key. So short and long papers each have a `Tagger`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from math import sqrt

from paperclass.learn.linear import Linear
from paperclass.learn.logistic import logistic, train_logistic
from paperclass.learn.report import pushes, strongest
from paperclass.learn.vectors import Row, Vocabulary, fit_vocabulary
from paperclass.paper import Paper, Table
from paperclass.rhetoric.reading import Reading, read, sentences_of
from paperclass.rhetoric.tagger import Example, Tagger, train_tagger

ONLY = "only"  # a paper with this field is a set of excerpts, marked for that one role
_MOST_SHORT = 40  # sentences
_PAPERS_PER_FEATURE = 3  # what fewer papers use is their jargon, unless the corpus is tiny
_TINY = 30  # papers
_HEADING_LENGTH = 0.4  # of a row's heading part, where its words have length 1
_PLACE_VALUE = 0.25
_SPOTTER_C = 10.0


@dataclass(frozen=True)
class Spotter:
    """Finds one role by words and heading alone, since it learns from excerpts."""

    role: str
    weights: Linear

    def probability(self, example: Example) -> float:
        """The chance that the sentence has the role."""
        return logistic(self.weights.margins(example.excerpt)[0])


@dataclass(frozen=True)
class Stacked:
    """A vocabulary and its learners. Trained on one length of paper, it has one tagger for all."""

    vocabulary: Vocabulary
    taggers: tuple[Tagger, ...]  # for short papers, then for long ones
    spotters: tuple[Spotter, ...]

    def __post_init__(self) -> None:
        tables = [*(t.first for t in self.taggers), *(s.weights for s in self.spotters)]
        if any(table.features != len(self.vocabulary.terms) for table in tables):
            raise ValueError("every feature needs one weight for each role")

    def probabilities(self, paper: Paper) -> list[dict[str, float]]:
        """Each sentence's chance of each role."""
        examples = _examples(self.vocabulary, paper, read(paper))
        chances = self._tagger(examples).probabilities(examples)
        return [
            own | {spotter.role: spotter.probability(example) for spotter in self.spotters}
            for own, example in zip(chances, examples)
        ]

    def explain(self, paper: Paper, keys: Sequence[tuple[int, str]]) -> Iterator[Table]:
        """The margins behind the given sentences' chances of the given roles."""
        examples, names = _examples(self.vocabulary, paper, read(paper)), self.vocabulary.terms
        tagger, spotters = self._tagger(examples), {s.role: s.weights for s in self.spotters}
        stages = tagger.stages(examples)
        for i, role in keys:
            title, example = f"Key sentence for {role}", examples[i]
            if role in spotters:
                yield pushes(title, names, spotters[role], example.excerpt, 0)
                continue
            k = tagger.roles.index(role)
            yield pushes(f"{title}: first stage", names, tagger.first, example.row, k)
            if tagger.second and (row := stages[i][1]):
                yield pushes(f"{title}: second stage", tagger.inputs, tagger.second, row, k)

    def describe(self) -> Iterator[Table]:
        """Each learner's strongest features."""
        names = self.vocabulary.terms
        uses = ("Short papers", "Long papers") if self.taggers[1:] else ("All papers",)
        for use, tagger in zip(uses, self.taggers):
            yield strongest(f"{use}: first stage", tagger.roles, names, tagger.first)
            if tagger.second:
                yield strongest(f"{use}: second stage", tagger.roles, tagger.inputs, tagger.second)
        for spotter in self.spotters:
            yield strongest("Learned from excerpts", [spotter.role], names, spotter.weights)

    def _tagger(self, examples: Sequence[Example]) -> Tagger:
        return self.taggers[0 if len(examples) <= _MOST_SHORT else -1]


def train_stacked(papers: Sequence[Paper], roles: Sequence[str], seed: int) -> Stacked:
    """Fit a tagger for each length of paper, and a spotter for each role that has excerpts."""
    readings = list(map(read, papers))
    vocabulary = fit_vocabulary(
        [{f for r in paper for f in chain(r.words, r.heading, r.place)} for paper in readings],
        min_df=_PAPERS_PER_FEATURE if len(papers) > _TINY else 1,
    )
    excerpts: dict[str, list[Example]] = {}
    short: list[list[Example]] = []
    long: list[list[Example]] = []
    for paper, reading in zip(papers, readings):
        examples = _examples(vocabulary, paper, reading)
        if role := dict(paper.fields).get(ONLY):
            excerpts.setdefault(role, []).extend(examples)
        else:
            (short if len(examples) <= _MOST_SHORT else long).append(examples)
    tagged, size = tuple(role for role in roles if role not in excerpts), len(vocabulary.terms)
    return Stacked(
        vocabulary,
        tuple(
            train_tagger(some, tagged, features=size, seed=seed) for some in (short, long) if some
        ),
        tuple(_train_spotter(r, excerpts[r], size, seed) for r in roles if r in excerpts),
    )


def _train_spotter(role: str, examples: Sequence[Example], features: int, seed: int) -> Spotter:
    rows = (example.excerpt for example in examples)
    targets = [[0] if example.role == role else [] for example in examples]
    fit = train_logistic(rows, targets, features=features, labels=1, c=_SPOTTER_C, seed=seed)
    return Spotter(role, fit)


def _examples(vocabulary: Vocabulary, paper: Paper, readings: Sequence[Reading]) -> list[Example]:
    def row(names: Sequence[str], length: float) -> Row:
        known = [number for number in map(vocabulary.index.get, names) if number is not None]
        return known, [length / sqrt(len(known) or 1)] * len(known)

    return [
        Example(
            r.section,
            row(r.words, 1),
            row(r.heading, _HEADING_LENGTH),
            row(r.place, _PLACE_VALUE * sqrt(len(r.place))),
            r.traits,
            sentence.role,
        )
        for r, sentence in zip(readings, sentences_of(paper))
    ]
