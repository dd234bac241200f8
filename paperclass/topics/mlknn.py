"""ML-kNN as Nguyen and Shirai use it, section 4.4.

Neighbours are nearest by cosine. Every label with a posterior above 0.5 is chosen; if there is
none, the likeliest is, as the figures of the paper's Table 3 imply.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from paperclass.errors import CorpusError, SettingError
from paperclass.learn import report
from paperclass.learn.mlknn import Voters, train_mlknn
from paperclass.learn.vectors import Row, unit
from paperclass.paper import LabelSets, Segments, Table
from paperclass.topics.decision import choose
from paperclass.topics.features import Features, OneView, fit_space, require_words
from paperclass.topics.model import Runner, number_labels
from paperclass.topics.single import Single

MOST_PAPERS = 20_000  # training compares every pair
_PAPER_K = 100
_PAPERS_PER_NEIGHBOUR = 10  # in a small corpus, 100 neighbours would be nearly every paper


@dataclass(frozen=True)
class MLkNN(OneView):
    """The defaults are the best row of the paper's Table 3.

    Unless it is given, k is the paper's 100, or a tenth of the training papers if that is fewer.
    """

    df_cut: bool = True
    k: int | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.k is not None and (type(self.k) is not int or self.k < 1):
            raise SettingError(f"k must be a whole number of 1 or more, not {self.k!r}")

    def fit(
        self, features: Sequence[Features], labels: LabelSets, *, seed: int = 0, run: Runner = map
    ) -> "MLkNNModel":
        names, targets = number_labels(labels)
        n = len(features)
        k = self.k or max(1, min(_PAPER_K, n // _PAPERS_PER_NEIGHBOUR))
        if k >= n:
            raise CorpusError(f"k is {k}, but there are only {n} papers to train on: lower --k")
        if n > MOST_PAPERS:
            raise CorpusError(f"mlknn takes {MOST_PAPERS:,} papers at most: use another --method")
        space, rows = fit_space(self.view(), features)
        require_words(space)
        size = len(space.vocabulary)
        voters = train_mlknn(list(map(unit, rows)), targets, features=size, labels=len(names), k=k)
        return MLkNNModel(self, names, space, voters, tuple(paper.title for paper in features))


@dataclass(frozen=True)
class MLkNNModel(Single):
    """The training papers, and what their neighbours' labels say of their own."""

    method: ClassVar[str] = "mlknn"

    settings: MLkNN
    voters: Voters
    titles: tuple[str, ...]

    def __post_init__(self) -> None:
        index, terms = self.voters.index, self.space.vocabulary.terms
        sizes = index.rows, len(index.sizes), len(self.voters.present)
        if sizes != (len(self.titles), len(terms), len(self.labels)):
            raise ValueError("the papers, features and labels do not match their counts")

    def posteriors(self, row: Row) -> list[float]:
        """P(label | the votes of the row's neighbours)."""
        return [evidence.posterior for evidence in self.voters.evidence(unit(row))]

    def explain(self, segments: Segments) -> list[Table]:
        """The terms of Bayes' rule for the best labels, and the neighbours who voted."""
        features = self.settings.features(segments)
        choice, row = choose([self.probabilities(features)]), unit(self.space.row(features))
        found = dict(zip(self.labels, self.voters.evidence(row)))
        rows = tuple((x, *found[x], found[x].posterior) for x in choice.contenders())
        columns = ("Label", "Votes j", "P(H)", "P(j | H)", "P(j | not H)", "P(H | j)")
        votes = Table("Votes", columns, rows, f"H: the paper has the label. Here {choice.rule}.", 4)
        neighbours = tuple(
            (cosine, self.titles[i], "; ".join(self.labels[k] for k in self.voters.targets[i]))
            for i, cosine in self.voters.index.nearest(row, self.voters.k if rows else 0)
        )
        return [votes, Table("Neighbours", ("Cosine", "Title", "Labels"), neighbours)]

    def describe(self) -> list[Table]:
        """The settings, and each label's share of the training papers. It has no weights."""
        rows = tuple(
            (label, sum(self.voters.present[k]), self.voters.given(k, 0).prior)
            for k, label in enumerate(self.labels)
        )
        title = f"{self.voters.k} neighbours; {len(self.space.vocabulary)} features"
        return [report.settings(self.settings), Table(title, ("Label", "Papers", "P(H)"), rows)]
