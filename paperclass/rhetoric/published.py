"""The sentence classifier of Helen, Purwarianti and Widyantoro, section 4 (Tables 7 and 8).

As published it has no class for "no role": it learns from the marked sentences alone, and gives
every sentence a role. Deviations: `lexical` is the TF-IDF of the words without their parts of
speech, and the SVM is linear and one-versus-rest; the paper names neither tagger nor kernel.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from paperclass.learn.bayes import softmax, train_bayes
from paperclass.learn.linear import Linear
from paperclass.learn.report import pushes, strongest
from paperclass.learn.svm import train_svm
from paperclass.learn.vectors import Row, Vocabulary, fit_vocabulary, joined
from paperclass.paper import Paper, Table
from paperclass.rhetoric.wording import Wording, wording

GROUPS = ("sectionClass", "lexical", "isContainTitle", "indicativeWord")
_BAYES_LENGTH = 5.0  # so that each of 25 words counts about once, and smoothing cannot drown it

# Table 8. The table wraps "precision better than" onto two rows.
INDICATIVE_WORDS = {
    "Problem": "problem, we focus, we discuss",
    "Method": "we proposed, in this paper, we used, we take, our method, we considered, "
    "this paper proposes, this paper also explores, this article, we implement, our dynamic, "
    "we can take, our work, articles are processed, we automatically, we describe",
    "Data": "learning corpus, we used, the corpus, web corpus, the data for, wikipedia, manually, "
    "annotate, the ace 2004, we used ace 2004, we took ace 2004, training data, data source, "
    "instance",
    "Result": "the result, precision better than, recall better than, result the best, achieve, "
    "we have proved, value, summary, quite well, evaluation",
}


class Features(NamedTuple):
    """One sentence, as Table 7 describes it."""

    attributes: list[str]  # each as "name=value", false values too
    words: Counter[str]


@dataclass(frozen=True)
class Published:
    """Naive Bayes or an SVM over some of the four feature `GROUPS`."""

    roles: tuple[str, ...]
    groups: tuple[str, ...]
    vocabulary: Vocabulary
    length: float  # of the TF-IDF part of a row
    weights: Linear

    def __post_init__(self) -> None:
        self.weights.require(len(self.vocabulary), len(self.roles))

    def probabilities(self, paper: Paper) -> list[dict[str, float]]:
        """The softmax of the margins: Naive Bayes's posterior, but only a ranking for the SVM."""
        rows = (_row(self.vocabulary, self.length, s) for s in features(paper, self.groups))
        return [dict(zip(self.roles, softmax(self.weights.margins(row)))) for row in rows]

    def explain(self, paper: Paper, keys: Sequence[tuple[int, str]]) -> Iterator[Table]:
        """The given sentences' margins for the given roles."""
        found, names = features(paper, self.groups), self.vocabulary.terms
        for i, role in keys:
            row, k = _row(self.vocabulary, self.length, found[i]), self.roles.index(role)
            yield pushes(f"Key sentence for {role}", names, self.weights, row, k)

    def describe(self) -> Iterator[Table]:
        """The groups in use, and the strongest features."""
        yield Table("Feature groups", ("Group",), tuple((group,) for group in self.groups))
        yield strongest("Sentence roles", self.roles, self.vocabulary.terms, self.weights)


def train_published(
    papers: Sequence[Paper], roles: tuple[str, ...], method: str, groups: Collection[str], seed: int
) -> Published:
    """Fit "bayes" or "svm" on the sentences that have a role."""
    examples = [
        (found, roles.index(sentence.role))
        for paper in papers
        for found, sentence in zip(features(paper, groups), paper.sentences)
        if sentence.role
    ]
    vocabulary = fit_vocabulary([[*found.attributes, *found.words] for found, _ in examples])
    length = _BAYES_LENGTH if method == "bayes" else 1.0
    shape = {"features": len(vocabulary), "labels": len(roles)}
    rows = [_row(vocabulary, length, found) for found, _ in examples]
    if method == "bayes":
        weights = train_bayes(rows, [k for _, k in examples], **shape)
    else:
        weights = train_svm(rows, [[k] for _, k in examples], **shape, seed=seed)
    return Published(roles, tuple(g for g in GROUPS if g in groups), vocabulary, length, weights)


def features(paper: Paper, groups: Collection[str] = GROUPS) -> list[Features]:
    """Table 7, for each sentence. Words, cues and title phrases are compared as lemmas."""
    title = {
        role: {t for p in paper.phrases if p.role == role.lower() for t in wording(p.text).terms}
        for role in ("Problem", "Method", "Data")
    }

    def of(text: str, kind: str | None) -> Features:
        said, attributes = wording(text), []
        if "sectionClass" in groups:
            attributes.append(f"sectionClass={kind}")
        if "isContainTitle" in groups:
            for role, words in title.items():
                attributes.append(f"isContainTitle{role}={not words.isdisjoint(said.terms)}")
        if "indicativeWord" in groups:
            spaced = _spaced(said)
            for role, phrases in _cues().items():
                attributes.append(f"indicativeWord{role}={any(p in spaced for p in phrases)}")
        return Features(attributes, Counter(said.lemmas if "lexical" in groups else ()))

    return [of(s.text, section.kind) for section in paper.sections for s in section.sentences]


@cache
def _cues() -> dict[str, list[str]]:
    cues = INDICATIVE_WORDS.items()
    return {role: [_spaced(wording(cue)) for cue in row.split(", ")] for role, row in cues}


def _spaced(said: Wording) -> str:
    return f" {' '.join(said.lemmas)} "


def _row(vocabulary: Vocabulary, length: float, sentence: Features) -> Row:
    words, values = vocabulary.tfidf(sentence.words)
    return joined(vocabulary.binary(sentence.attributes), (words, [length * v for v in values]))
