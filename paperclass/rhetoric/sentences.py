"""The sentences task: the role of each sentence of a structured paper, and its digest."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from math import fsum
from typing import ClassVar

from paperclass.errors import CorpusError, SettingError
from paperclass.paper import Pairs, Paper, Section, Sentence, Table
from paperclass.rhetoric.digest import key_sentences
from paperclass.rhetoric.published import GROUPS, Published, train_published
from paperclass.rhetoric.stacked import Stacked, train_stacked
from paperclass.text.english import is_english

METHODS = ("stacked", "bayes", "svm")
ROLES = ("problem", "method", "data", "result")  # a digest's order; other roles follow, sorted

# With calibrated probabilities, F1 peaks at a threshold of half its own value, here about 0.55.
THRESHOLD = 0.28
_SAMPLED = 20  # sentences, to tell the language


@dataclass(frozen=True)
class SentenceModel:
    """Gives sentences their roles. It `abstains` if its corpus left some without one."""

    task: ClassVar[str] = "sentences"
    method: str
    labels: tuple[str, ...]
    abstains: bool
    english: bool  # if so, a paper in another language gets no roles
    scorer: Stacked | Published

    def label(self, paper: Paper) -> tuple[tuple[Section, ...], tuple[Sentence, ...]]:
        """The sections with their sentences' roles, and the key sentences, role by role."""
        body, places = _body(paper, self.english)
        sentences, keys = self._decide(body)
        decided = dict(zip(places, sentences))
        sections = tuple(
            section._replace(
                sentences=tuple(
                    decided.get((k, i)) or sentence._replace(role=None)
                    for i, sentence in enumerate(section.sentences)
                )
            )
            for k, section in enumerate(paper.sections)
        )
        return sections, tuple(sentence for _, sentence in keys)

    def judge(self, paper: Paper) -> Pairs:
        """Each sentence's marked role and its guessed one; None is no role."""
        guessed = replace(paper, sections=self.label(paper)[0]).sentences
        return [(a.role, b.role) for a, b in zip(paper.sentences, guessed)]

    def explain(self, paper: Paper) -> list[Table]:
        """The key sentences, and the arithmetic of each role's first."""
        body = _body(paper, self.english)[0]
        keys = self._decide(body)[1]
        rows = tuple((s.role, s.probability, s.page, s.text) for _, s in keys)
        table = Table("Key sentences", ("Role", "Probability", "Page", "Sentence"), rows)
        firsts = {s.role: i for i, s in reversed(keys)}
        asked = [(firsts[role], role) for role in self.labels if role in firsts]
        return [table, *(self.scorer.explain(body, asked) if asked else ())]

    def describe(self) -> list[Table]:
        """When it abstains, and its strongest features."""
        rows = (("abstains", f"below {THRESHOLD}" if self.abstains else "never"),)
        return [Table("Settings", ("Setting", "Value"), rows), *self.scorer.describe()]

    def _decide(self, body: Paper) -> tuple[list[Sentence], list[tuple[int, Sentence]]]:
        """All sentences with their roles, and the key sentences with their indices."""
        sentences = body.sentences
        chances = self.scorer.probabilities(body)
        if not self.abstains:
            chances = list(map(_normalised, chances))

        def given(i: int, role: str | None) -> Sentence:
            probability = round(chances[i][role], 3) if role else None
            return sentences[i]._replace(role=role, probability=probability)

        roles = list(map(self._role, chances))
        chosen = key_sentences(body, chances, roles)
        keys = [(i, given(i, role)) for role in self.labels for i in chosen.get(role, ())]
        promoted = dict(keys) if self.abstains else {}
        return [promoted.get(i) or given(i, role) for i, role in enumerate(roles)], keys

    def _role(self, chances: Mapping[str, float]) -> str | None:
        best = max(chances, key=chances.__getitem__)
        return None if self.abstains and chances[best] < THRESHOLD else best


def train(
    papers: Sequence[Paper],
    *,
    method: str = METHODS[0],
    seed: int = 0,
    groups: Collection[str] | None = None,
) -> SentenceModel:
    """Learn any set of roles from structured papers. `groups` is for "bayes" and "svm"."""
    if groups is not None and method == METHODS[0]:
        raise SettingError("--groups is for the published methods: add --method bayes or svm")
    if groups is not None and not (groups and set(groups) <= set(GROUPS)):
        raise SettingError(f"--groups takes one or more of {', '.join(GROUPS)}")
    # A paper with no marks at all has not been labelled, and would teach that nothing has a role.
    bodies = [body for body, _ in map(_body, papers) if any(s.role for s in body.sentences)]
    if not bodies:
        raise CorpusError('no sentence is labelled: give some of them a "role"')
    marks = {sentence.role for body in bodies for sentence in body.sentences}
    roles = (*(r for r in ROLES if r in marks), *sorted(r for r in marks if r and r not in ROLES))
    if method != METHODS[0]:
        scorer = train_published(bodies, roles, method, groups or GROUPS, seed)
        return SentenceModel(method, roles, False, False, scorer)
    english = is_english(" ".join(map(_sample, bodies)))
    return SentenceModel(method, roles, not all(marks), english, train_stacked(bodies, roles, seed))


def _body(paper: Paper, english: bool = False) -> tuple[Paper, list[tuple[int, int]]]:
    """The paper less what never has a role, and each remaining sentence's section and place."""
    sections = []
    places: list[tuple[int, int]] = []
    for k, section in enumerate(paper.sections):
        front_matter = (k, section.heading, section.kind) == (0, "", "other") and paper.sections[1:]
        if not front_matter and section.kind != "references":
            kept = {(k, i): s for i, s in enumerate(section.sentences) if not s.aside}
            sections.append(section._replace(sentences=tuple(kept.values())))
            places += kept
    body = replace(paper, sections=tuple(sections))
    if english and not is_english(_sample(body)):
        return replace(paper, sections=()), []
    return body, places


def _sample(paper: Paper) -> str:
    sentences = paper.sentences
    return " ".join(s.text for s in sentences[:: 1 + len(sentences) // _SAMPLED])


def _normalised(chances: Mapping[str, float]) -> dict[str, float]:
    total = fsum(chances.values()) or 1.0
    return {role: chance / total for role, chance in chances.items()}
