"""The features of Nguyen and Shirai, sections 4.2 and 4.3.

A paper is counted part by part, once. A `View` says which parts a classifier reads and how it
weights them, and a `Space` is a view with the vocabulary of its training papers.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from paperclass.errors import CorpusError, SettingError, require_choice
from paperclass.learn.vectors import Row, Vocabulary, fit_vocabulary
from paperclass.paper import Segments
from paperclass.text.words import count_terms
from paperclass.titles.chunker import title_bigrams, title_signouns

AIC = ("abstract", "introduction", "conclusion")
# The author block and the references are in no feature set.
FEATURE_SETS = {
    "all": ("title", *AIC, "body"),
    "taic": ("title", *AIC),
    "taic+bigram": ("title", "bigram", *AIC),
    "taic+signoun": ("title", "signoun", *AIC),
    "taic+bigram+signoun": ("title", "bigram", "signoun", *AIC),
}
WEIGHTS = ("tfidf", "binary")
_TITLE_FEATURES = {"bigram": title_bigrams, "signoun": title_signouns}
_FEWEST_PAPERS = 2  # that must hold a feature for it to survive the document-frequency cut


class Features(NamedTuple):
    """A paper's title, and how often each feature occurs in each of its parts."""

    title: str
    parts: dict[str, Counter[str]]

    def bag(self, parts: Iterable[str]) -> Counter[str]:
        """The counts of some parts, added up."""
        total: Counter[str] = Counter()
        for part in parts:
            total.update(self.parts[part])
        return total


def count(segments: Segments, parts: Iterable[str]) -> Features:
    """Count the lemmas of each named segment; "bigram" and "signoun" name the title features."""

    def of(part: str) -> Counter[str]:
        if part in _TITLE_FEATURES:
            return Counter(_TITLE_FEATURES[part](segments.title))
        return count_terms(getattr(segments, part))

    return Features(segments.title, {part: of(part) for part in parts})


@dataclass(frozen=True)
class View:
    """What one classifier reads of a paper."""

    parts: tuple[str, ...]
    weights: str
    df_cut: bool

    def __post_init__(self) -> None:
        require_choice("weights", self.weights, WEIGHTS)
        if not isinstance(self.df_cut, bool):
            raise SettingError(f"df_cut must be True or False, not {self.df_cut!r}")
        for part in self.parts:
            require_choice("part", part, (*Segments._fields, *_TITLE_FEATURES))


@dataclass(frozen=True)
class Space:
    """A view, and the features and document frequencies that training found in it."""

    view: View
    vocabulary: Vocabulary

    def row(self, paper: Features) -> Row:
        """The paper's known features with their weights, not yet scaled to unit length."""
        return self.weigh(paper.bag(self.view.parts))

    def weigh(self, bag: Counter[str]) -> Row:
        """Binary weights are 1. TF-IDF weights are count × (ln((1 + n)/(1 + df)) + 1)."""
        if self.view.weights == "binary":
            return self.vocabulary.binary(bag)
        return self.vocabulary.weighted(bag)

    def known_share(self, paper: Features) -> float:
        """The share of the paper's distinct words that training saw."""
        words = set().union(*(paper.parts[p] for p in self.view.parts if p not in _TITLE_FEATURES))
        return len(self.vocabulary.index.keys() & words) / (len(words) or 1)


def fit_space(view: View, papers: Sequence[Features]) -> tuple[Space, list[Row]]:
    """The space of the training papers, and their rows in it."""
    bags = [paper.bag(view.parts) for paper in papers]
    space = Space(view, fit_vocabulary(bags, min_df=_FEWEST_PAPERS if view.df_cut else 1))
    return space, list(map(space.weigh, bags))


def require_words(space: Space) -> None:
    """Refuse a corpus that leaves a model nothing to read."""
    if not space.vocabulary.terms:
        where = "is in two papers" if space.view.df_cut else "is left but stop words"
        raise CorpusError(f"no word of the feature set {where}: give the papers more text")


@dataclass(frozen=True)
class OneView:
    """The settings of a method that reads a single feature set."""

    feature_set: str = "taic+bigram+signoun"
    weights: str = "tfidf"
    df_cut: bool = False

    def __post_init__(self) -> None:
        require_choice("feature set", self.feature_set, FEATURE_SETS)
        self.view()

    def view(self) -> View:
        """What its classifier reads."""
        return View(FEATURE_SETS[self.feature_set], self.weights, self.df_cut)

    def features(self, segments: Segments) -> Features:
        """Count the parts of the feature set."""
        return count(segments, FEATURE_SETS[self.feature_set])
