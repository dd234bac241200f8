"""The default method: which learner reads which paper.

What marks a role depends on how much is written. An abstract states its method once; a full paper
has dozens of sentences on it, of which few are key. So short and long papers each have a `Tagger`.
Full papers differ by field far more than abstracts do. So in a paper from a strange `Field` the
abstract is read on its own, as a short paper, and the chances in the rest are discounted.
"""

from collections.abc import Iterable, Iterator, Sequence, Sized
from dataclasses import dataclass, replace
from math import sqrt
from typing import NamedTuple

from paperclass.errors import CorpusError
from paperclass.learn.linear import Linear
from paperclass.learn.logistic import logistic, train_logistic
from paperclass.learn.report import pushes, strongest
from paperclass.learn.vectors import Row, Vocabulary, fit_vocabulary, joined
from paperclass.paper import Paper, Table
from paperclass.rhetoric.field import Field, fit_field
from paperclass.rhetoric.reading import Reading, read
from paperclass.rhetoric.tagger import FEWEST, Example, Tagger, train_tagger

ONLY = "only"  # a paper with this field is a set of excerpts, marked for that one role
_MOST_SHORT = 40  # sentences
_PAPERS_PER_FEATURE = 6  # what fewer papers use is their own jargon
_PAPERS_PER_STEP = 50  # a small corpus asks for 1, and 1 more for so many papers
_SIDE_LENGTH = 0.4  # of a row's heading, and of its previous sentence; its words have length 1
_PLACE_LENGTH = 0.7
_SPOTTER_C = 10.0

# No labels measure these four; they were set by reading digests.
_DISCOUNT = 0.6  # the share of its chances that the body of a strange paper keeps
_LATE = 0.2  # the share of a spotted chance that is lost by the paper's end
_OVERRULED = 0.3  # the share that other roles keep where an abstract's own label names a role
_FAINT = 0.25  # a lesser spotted chance is none, as a paper need not have data


class _Pass(NamedTuple):
    """A tagger's reading of some of a paper's sentences."""

    tagger: Tagger
    examples: list[Example]
    places: Sequence[int]  # of the examples, among the paper's sentences
    trust: float = 1.0

    def factor(self, k: int, role: str) -> float:
        """What the learner's probability of a role is multiplied by, for example k."""
        if role not in self.tagger.roles:  # a paper introduces its data once, then refers back
            return self.trust * (1 - _LATE * k / len(self.examples))
        part = self.examples[k].part
        return self.trust * (_OVERRULED if part != role and part in self.tagger.roles else 1)


@dataclass(frozen=True)
class Stacked:
    """A vocabulary and its learners. Short of papers of either length, one tagger reads all."""

    vocabulary: Vocabulary
    taggers: tuple[Tagger, ...]  # for short papers, then for long ones
    spotters: dict[str, Linear]  # roles learned from excerpts, and so by words and heading alone
    field: Field  # of the long papers

    def __post_init__(self) -> None:
        if not self.taggers:
            raise ValueError("the taggers are missing")
        for table in (*(tagger.first for tagger in self.taggers), *self.spotters.values()):
            table.require(len(self.vocabulary), len(table.bias))

    def probabilities(self, paper: Paper) -> list[dict[str, float]]:
        """Each sentence's chance of each role."""
        whole, *others = self._passes(paper)
        chances = self._chances(whole)
        for other in others:
            for i, own in zip(other.places, self._chances(other)):
                chances[i] = {role: max(p, chances[i][role]) for role, p in own.items()}
        return chances

    def explain(self, paper: Paper, keys: Sequence[tuple[int, str]]) -> Iterator[Table]:
        """The margins behind the given sentences' chances of the given roles."""
        passes = [(p, dict(zip(p.places, self._chances(p)))) for p in self._passes(paper)]
        for i, role in keys:
            best, _ = max((p for p in passes if i in p[1]), key=lambda p: p[1][i][role])
            tagger, examples, places, _ = best
            title, names, k = f"Key sentence for {role}", self.vocabulary.terms, places.index(i)
            if role in self.spotters:
                tables = [pushes(title, names, self.spotters[role], examples[k].excerpt, 0)]
            else:
                tables = list(tagger.explain(title, names, examples, k, role))
            note = f"Its chance is {best.factor(k, role):.4g} / (1 + e^−margin)."
            yield from (*tables[:-1], tables[-1]._replace(note=note))

    def describe(self) -> Iterator[Table]:
        """Each learner's strongest features."""
        names = self.vocabulary.terms
        uses = ("Short papers", "Long papers") if self.taggers[1:] else ("All papers",)
        for use, tagger in zip(uses, self.taggers):
            yield strongest(f"{use}: first stage", tagger.roles, names, tagger.first)
            for role, stage in tagger.second.items():
                yield strongest(f"{use}: second stage", [role], tagger.inputs, stage)
        for role, spotter in self.spotters.items():
            yield strongest("Learned from excerpts", [role], names, spotter)

    def _chances(self, reading: _Pass) -> list[dict[str, float]]:
        chances = [
            {role: p * reading.factor(k, role) for role, p in own.items()}
            for k, own in enumerate(reading.tagger.probabilities(reading.examples))
        ]
        for role, spotter in self.spotters.items():
            for k, example in enumerate(reading.examples):
                p = logistic(*spotter.margins(example.excerpt)) * reading.factor(k, role)
                chances[k][role] = p if p >= _FAINT else 0.0
        return chances

    def _passes(self, paper: Paper) -> list[_Pass]:
        """The whole paper; then its abstract alone, if its field is strange."""
        readings, short = read(paper), self.taggers[0]
        tagger = self.taggers[-1] if _is_long(readings) else short
        whole = _Pass(tagger, _examples(self.vocabulary, paper, readings), range(len(readings)))
        places = [i for i, reading in enumerate(readings) if reading.traits.in_abstract]
        if tagger is short or not places or self.field.holds(_terms(readings)):
            return [whole]
        alone = replace(paper, sections=tuple(s for s in paper.sections if s.kind == "abstract"))
        abstract = _Pass(short, _examples(self.vocabulary, alone, read(alone)), places)
        return [whole._replace(trust=_DISCOUNT), abstract]


def train_stacked(papers: Sequence[Paper], roles: Sequence[str], seed: int) -> Stacked:
    """Fit a tagger for each length of paper, and a spotter for each role that has excerpts."""
    readings = list(map(read, papers))
    vocabulary = _fit_vocabulary(papers, readings)
    excerpts: dict[str, list[Example]] = {}
    whole, long_terms = [], []
    for paper, reading in zip(papers, readings):
        examples = _examples(vocabulary, paper, reading)
        if role := dict(paper.fields).get(ONLY):
            excerpts.setdefault(role, []).extend(examples)
        else:
            whole.append(examples)
            long_terms += [_terms(reading)] if _is_long(reading) else []
    tagged, size = tuple(role for role in roles if role not in excerpts), len(vocabulary)
    if not (tagged and whole):
        raise CorpusError(f'every role is learned from "{ONLY}" records: add whole papers')
    by_length = [[paper for paper in whole if _is_long(paper) == long] for long in (False, True)]
    corpora = by_length if min(map(len, by_length)) >= FEWEST else [whole]
    taggers = tuple(train_tagger(some, tagged, features=size, seed=seed) for some in corpora)
    spotters = {r: _train_spotter(r, excerpts[r], size, seed) for r in roles if r in excerpts}
    return Stacked(vocabulary, taggers, spotters, fit_field(long_terms))


def _fit_vocabulary(papers: Sequence[Paper], readings: Sequence[Sequence[Reading]]) -> Vocabulary:
    used: dict[str | int, set[str]] = {}
    for i, (paper, reading) in enumerate(zip(papers, readings)):
        for r in reading:  # a paper and its excerpts count as one
            used.setdefault(paper.id or i, set()).update(r.words, r.heading, r.previous, r.place)
    least = min(_PAPERS_PER_FEATURE, 1 + len(used) // _PAPERS_PER_STEP)
    return fit_vocabulary(list(used.values()), min_df=least)


def _train_spotter(role: str, examples: Sequence[Example], features: int, seed: int) -> Linear:
    rows = (example.excerpt for example in examples)
    targets = [[0] if example.role == role else [] for example in examples]
    return train_logistic(rows, targets, features=features, labels=1, c=_SPOTTER_C, seed=seed)


def _is_long(sentences: Sized) -> bool:
    return len(sentences) > _MOST_SHORT


def _terms(readings: Iterable[Reading]) -> list[str]:
    return [term for reading in readings for term in reading.terms]


def _examples(vocabulary: Vocabulary, paper: Paper, readings: Sequence[Reading]) -> list[Example]:
    number_of = vocabulary.index.get

    def row(names: Iterable[str], length: float) -> Row:
        known = [n for n in map(number_of, dict.fromkeys(names)) if n is not None]
        return known, [length / sqrt(len(known) or 1)] * len(known)

    return [
        Example(
            r.section,
            r.part,
            row(r.words, 1),
            row(r.heading, _SIDE_LENGTH),
            joined(row(r.previous, _SIDE_LENGTH), row(r.place, _PLACE_LENGTH)),
            r.traits,
            sentence.role,
        )
        for r, sentence in zip(readings, paper.sentences)
    ]
