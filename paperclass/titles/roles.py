"""The titles task: which phrases of a title name the problem, the method and the data.

The method "patterns" is Table 6 of Helen, Purwarianti and Widyantoro (see `patterns`). The default,
"evidence", gives each piece of a title the role with the highest score:

    score = a linear SVM's margin, from the piece's words, neighbours and Table 6 role
          + CUE_BONUS, for the role that a listed head noun suggests
          + otherwise PATTERN_BONUS × the share of the title's words that training never saw,
            for the Table 6 role

So words settle a title from a familiar field, and prepositions one from a strange field.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from paperclass.errors import CorpusError
from paperclass.learn.linear import Linear, linear
from paperclass.learn.report import strongest
from paperclass.learn.scorer import SVM_VALUE, Example
from paperclass.learn.svm import train_svm
from paperclass.learn.vectors import Vocabulary, fit_vocabulary
from paperclass.paper import Pairs, Paper, Phrase, Table
from paperclass.text.words import words
from paperclass.titles import patterns
from paperclass.titles.evidence import WORD, Piece, pieces

METHODS = ("evidence", "patterns")

# All in units of the SVM's margin.
CUE_BONUS = 1.75
PATTERN_BONUS = 3.0
_WEAK_SOURCE = "acl"  # in the public titles, those that a rule parser labelled
_WEAK_SHARE = 0.3  # how much weak labels count beside trusted ones
_WEAK_ONLY_HANDICAP = 0.7  # for a role that trusted labels never confirm

_ALWAYS_APART = ("based on", "by", "for", "from", "using", "via")
_SMALL_WORDS = frozenset(
    "a an and based by for from in of on the through to using via with".split()
)


@dataclass(frozen=True)
class TitleModel:
    """Finds the phrases of a title. Under "patterns" its vocabulary is empty."""

    task: ClassVar[str] = "titles"
    method: str
    labels: tuple[str, ...]
    vocabulary: Vocabulary
    weights: Linear

    def __post_init__(self) -> None:
        self.weights.require(len(self.vocabulary), len(self.labels))

    def phrases(self, title: str) -> tuple[Phrase, ...]:
        """The phrases of `title`, in order. Each is an exact substring, and none overlap."""
        if self.method == "patterns":
            return patterns.match(title)
        parts = pieces(title)
        roles = [self.labels[s.index(max(s))] for s in self._scores(parts)]
        for i in reversed(range(1, len(parts))):
            if _leans_on(parts[i - 1], parts[i]):
                roles[i - 1] = roles[i]
        return tuple(Phrase(title[i:j], role) for i, j, role in _join(parts, roles))

    def judge(self, paper: Paper) -> Pairs:
        """Each labelled phrase's role, and the role that most of its content words were given."""
        role_of = {w: role for text, role in self.phrases(paper.title) for w in words(text)}
        pairs: Pairs = []
        for text, role in paper.phrases:
            # Reversed, so that the head noun breaks a tie.
            votes = Counter(role_of.get(w) for w in reversed(words(text)) if w not in _SMALL_WORDS)
            pairs += [(role, guess) for guess, _ in votes.most_common(1)]
        return pairs

    def explain(self, paper: Paper) -> list[Table]:
        """The title's phrases, then the sum behind each piece's role."""
        tables = [Table("Title phrases", ("phrase", "role"), self.phrases(paper.title))]
        if self.method == "patterns":
            return [tables[0]._replace(note="The prepositions alone decide, by Table 6.")]
        parts = pieces(paper.title)
        for piece, bonus, score in zip(parts, self._bonuses(parts), self._scores(parts)):
            shares: list[tuple[str, Sequence[float]]] = [
                (self.vocabulary.terms[f], [value * w for w in self.weights.weights(f)])
                for f, value in zip(*self.vocabulary.binary(piece.evidence, SVM_VALUE))
            ]
            reason = "a listed noun" if piece.cue else "Table 6, as words are unseen"
            shares += [("bias", self.weights.bias), (f"bonus: {reason}", bonus), ("total", score)]
            text = paper.title[piece.chunk.start : piece.chunk.end]
            columns = ("evidence", *self.labels)
            tables.append(Table(f'Role of "{text}"', columns, tuple((k, *v) for k, v in shares)))
        return tables

    def describe(self) -> list[Table]:
        """The patterns, or the settings and each role's strongest features."""
        if self.method == "patterns":
            rows = tuple((" ".join(rivals.split()),) for rivals in patterns.TABLE_6.split(","))
            return [Table("Table 6", ("pattern",), rows, "Of rival patterns, the first is used.")]
        features = self.vocabulary.terms
        settings = (
            ("features", len(features)),
            ("bonus for a listed noun", CUE_BONUS),
            ("bonus for Table 6, if no word is known", PATTERN_BONUS),
        )
        return [
            Table("Settings", ("Setting", "Value"), settings),
            strongest("Features", self.labels, features, self.weights),
        ]

    def _scores(self, parts: Sequence[Piece]) -> Iterator[list[float]]:
        for piece, bonus in zip(parts, self._bonuses(parts)):
            margins = self.weights.margins(self.vocabulary.binary(piece.evidence, SVM_VALUE))
            yield [margin + extra for margin, extra in zip(margins, bonus)]

    def _bonuses(self, parts: Sequence[Piece]) -> Iterator[list[float]]:
        known = self.vocabulary.index
        unseen = [e not in known for piece in parts for e in piece.evidence if e.startswith(WORD)]
        weight = PATTERN_BONUS * sum(unseen) / (len(unseen) or 1)
        for piece in parts:
            role, bonus = (piece.cue, CUE_BONUS) if piece.cue else (piece.fallback, weight)
            yield [bonus * (label == role) for label in self.labels]


def _leans_on(piece: Piece, following: Piece) -> bool:
    """Whether `piece` says too little to have a role of its own, as in "The Use | of Trees"."""
    content = [word for word in piece.chunk.words if word not in _SMALL_WORDS]
    return len(content) < 2 and following.chunk.separator == "of" and following.cue != "data"


def _join(parts: Sequence[Piece], roles: Sequence[str]) -> list[tuple[int, int, str]]:
    """Join neighbouring pieces of one role into phrases: start, end and role."""
    spans: list[tuple[int, int, str]] = []
    for i, (piece, role) in enumerate(zip(parts, roles)):
        chunk, previous = piece.chunk, parts[i - 1].chunk
        linked = i > 0 and chunk.clause == previous.clause and chunk.separator not in _ALWAYS_APART
        if linked and role == roles[i - 1]:
            spans[-1] = spans[-1][0], chunk.end, role
        else:
            spans.append((chunk.start, chunk.end, role))
    return spans


def train(papers: Sequence[Paper], *, method: str = METHODS[0], seed: int = 0) -> TitleModel:
    """Learn any set of roles from titles with labelled phrases.

    Weakly labelled titles get an SVM of their own, so that they cannot outvote a trusted few.
    """
    if not any(any(_examples(paper)) for paper in papers):
        raise CorpusError('no title has labelled phrases: give "phrases" that occur in the "title"')
    if method == "patterns":
        labels = tuple(sorted(patterns.ROLES.values()))
        return TitleModel(method, labels, fit_vocabulary([]), linear([], [0] * len(labels)))
    trusted = [example for paper in papers if not _is_weak(paper) for example in _examples(paper)]
    weak = [example for paper in papers if _is_weak(paper) for example in _examples(paper)]
    if not trusted:
        trusted, weak = weak, []
    labels = tuple(sorted({role for _, role in trusted + weak}))
    # A trusted example counts as three, so that none of its features is cut as rare.
    vocabulary = fit_vocabulary([evidence for evidence, _ in trusted * 3 + weak], min_df=3)
    shape = {"features": len(vocabulary), "labels": len(labels)}

    def fit(examples: Sequence[Example], c: float, epochs: int) -> list[list[float]]:
        """Each feature's weight for each role; the biases come last."""
        rows = [vocabulary.binary(evidence, SVM_VALUE) for evidence, _ in examples]
        targets = [[labels.index(role)] for _, role in examples]
        svm = train_svm(rows, targets, **shape, c=c, epochs=epochs, seed=seed)
        return [*map(svm.weights, range(svm.features)), list(svm.bias)]

    table = fit(trusted, c=3, epochs=30)
    if weak:
        hints = fit(weak, c=0.5, epochs=5)
        confirmed = {role for _, role in trusted}
        for k, label in enumerate(labels):
            for row, hint in zip(table, hints):
                row[k] = row[k] + _WEAK_SHARE * hint[k] if label in confirmed else hint[k]
            table[-1][k] -= 0 if label in confirmed else _WEAK_ONLY_HANDICAP
    return TitleModel(method, labels, vocabulary, linear(table[:-1], table[-1]))


def _is_weak(paper: Paper) -> bool:
    return ("source", _WEAK_SOURCE) in paper.fields


def _examples(paper: Paper) -> Iterator[Example]:
    """Each piece that a labelled phrase touches, with the role of most of its words."""
    role_at: dict[int, str] = {}
    for text, role in paper.phrases:
        if (start := paper.title.find(text)) >= 0:
            role_at.update(dict.fromkeys(range(start, start + len(text)), role))
    for piece in pieces(paper.title) if role_at else ():
        # Rule parsers take whatever follows "of" for a resource.
        if not (piece.chunk.separator == "of" and _is_weak(paper)):
            votes = Counter(
                role_at[i] for i in range(piece.chunk.start, piece.chunk.end) if i in role_at
            )
            yield from ((piece.evidence, role) for role, _ in votes.most_common(1))
