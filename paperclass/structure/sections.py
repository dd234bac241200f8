"""The `sections` task: the class of each section, from its heading.

"bayes" is the method of Helen, Purwarianti and Widyantoro (section 3.1.3): Naive Bayes over the
seven features of their Table 5. "order", the default, trusts the names that mean one thing in any
field, and gives other headings to a linear SVM that also reads the headings around them.

In both, the abstract and the references are known by name, as in the paper, and a subsection
takes the class of its section.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import ClassVar, NamedTuple

from paperclass.errors import CorpusError
from paperclass.learn.scorer import Scored, fit_scorer, flags
from paperclass.paper import Pairs, Paper, Section, Table
from paperclass.structure.given import levels_of, text_of
from paperclass.structure.grammar import APPARATUS, Name, parse, parse_all
from paperclass.text.words import terms

METHODS = ("order", "bayes")
UNLEARNED = ("abstract", "references", "other")

# The clue words of Table 5's wordContained, and a few more of the kind.
_CLUE = re.compile(
    "abstract|introduction|related|background|previous|method|experiment|result|evaluation"
    "|discussion|conclu|future|summary|references"
)
# Words that lean to a class without settling it. They stand in for the headings of fields that
# a training corpus lacks.
_HINTS = {
    "introduction": "introduc|motivation|overview|aims?$|objectives?$|rationale|purpose",
    "related_work": "related|previous|prior|background|literature|existing|state of the art"
    "|history|preliminar|notions|prerequisites",
    "method": "method|approach|model|algorithm|design|architecture|system|framework|implement"
    "|propos|defini|formul|theor|proof|material|participants|procedure|protocol|synthesis|data",
    "experiment_result": "experiment|result|evaluat|performance|empirical|validat|simulation"
    "|findings|ablation|benchmark|numerical|compari|compara|case stud|user stud|testing",
    "conclusion": "conclu|discussion|summary|future|outlook|perspective|remarks|limitations"
    "|open (problem|question|issue)|further|lessons",
}
_SECOND_LOOK = re.compile("analys[ie]s|visuali[sz]ation|case stud|ablation", re.I)  # at results
_AFTER_HEAD = re.compile(" (?:of|on|for|in|with|to|by|using|from|between) |:")
_HINT = re.compile(r"\b(?:" + "|".join(f"(?P<{k}>{words})" for k, words in _HINTS.items()) + ")")


class _Decision(NamedTuple):
    kind: str
    reason: str
    features: Sequence[str] = ()


@dataclass(frozen=True)
class SectionModel(Scored):
    """Gives each section of a paper its class."""

    task: ClassVar[str] = "sections"

    def classify(self, sections: Sequence[Section]) -> list[str]:
        """Each section's class. Only one with no heading keeps a `kind` that it comes with."""
        return [decision.kind for decision in self._decide(sections)]

    def judge(self, paper: Paper) -> Pairs:
        """Gold and guess for each headed section whose gold class is one that is learned."""
        pairs = zip(paper.sections, self.classify(paper.sections))
        return [(s.kind, guess) for s, guess in pairs if s.heading and _is_learned(s.kind)]

    def explain(self, paper: Paper) -> list[Table]:
        """Each section's class and its reason, then the arithmetic where the classifier chose."""
        pairs = [(s.heading, d) for s, d in zip(paper.sections, self._decide(paper.sections))]
        rows = tuple((heading, d.kind, d.reason) for heading, d in pairs)
        sums = [self.scorer.explain(heading, d.features) for heading, d in pairs if d.features]
        return [Table("Section classes", ("Heading", "Class", "Decided by"), rows), *sums]

    def _decide(self, sections: Sequence[Section]) -> list[_Decision]:
        names, levels = parse_all(s.heading for s in sections), levels_of(sections)
        steps = _steps(names, levels)
        features = _features(self.method, sections, steps)
        settled = _settled(steps, sections) if self.method == "order" else {}
        decisions: list[_Decision] = []
        for index, (section, name, level) in enumerate(zip(sections, names, levels)):
            if level > 1 and decisions:
                decision = _Decision(decisions[-1].kind, "the section above")
            elif not name.words:
                implied = section.kind in ("abstract", "introduction", "references")
                decision = _Decision(str(section.kind) if implied else "other", "place")
            elif index not in steps:
                decision = _Decision(name.part if name.part in UNLEARNED else "other", "name")
            elif settled.get(index) in self.labels:
                decision = _Decision(settled[index], "name")
            else:
                evidence = features[index]
                decision = _Decision(self.scorer.best(evidence), "classifier", evidence)
            decisions.append(decision)
        return decisions


def train(papers: Sequence[Paper], *, method: str = METHODS[0], seed: int = 0) -> SectionModel:
    """Learn from sections whose `kind` is set; any set of classes will do."""
    examples = []
    for sections in (paper.sections for paper in papers):
        steps = _steps(parse_all(s.heading for s in sections), [s.level or 1 for s in sections])
        for index, features in _features(method, sections, steps).items():
            if _is_learned(kind := sections[index].kind):
                examples.append((features, str(kind)))
    if not examples:
        raise CorpusError('no section has a class; give records with "headings" that have one')
    return SectionModel(method, fit_scorer(examples, bayes=method == "bayes", seed=seed))


def _is_learned(kind: str | None) -> bool:
    return bool(kind) and kind not in UNLEARNED


def _steps(names: Sequence[Name], levels: Sequence[int]) -> dict[int, Name]:
    """The top-level headings of the paper's argument, by index."""
    steps: dict[int, Name] = {}
    closed = False
    for index, (name, level) in enumerate(zip(names, levels)):
        if level > 1 or not name.words:
            continue
        if name.part in APPARATUS:
            closed |= name.part == "references" or (name.part == "appendix" and bool(steps))
        # What follows the references is an appendix, but some journals put Methods there.
        elif name.stock or not closed:
            steps[index] = name
    return steps


def _settled(steps: dict[int, Name], sections: Sequence[Section]) -> dict[int, str]:
    """The classes that names settle with no classifier."""
    kinds, after_results = {}, False
    for index, name in steps.items():
        if name.stock:
            kinds[index] = "conclusion" if name.part == "discussion" else name.part
        elif after_results and not name.part and _SECOND_LOOK.search(name.words):
            kinds[index] = "experiment_result"
        after_results |= name.part == "experiment_result"
    # An introduction under another name comes first; in medicine it is "Background".
    introduced = any(name.part == "introduction" for name in steps.values()) or any(
        section.kind == "introduction" and not section.heading for section in sections
    )
    if len(steps) > 1 and not introduced:
        words = steps[min(steps)].words
        if words.lower().startswith("background") or _hints(words)[0] in ("none", "introduction"):
            kinds[min(steps)] = "introduction"
    return kinds


def _hints(words: str) -> list[str]:
    return [str(hint.lastgroup) for hint in _HINT.finditer(words.lower())] or ["none"]


def _features(
    method: str, sections: Sequence[Section], steps: dict[int, Name]
) -> dict[int, list[str]]:
    if method == "order":
        return dict(zip(steps, _in_order(list(steps.values()))))
    starts = [0, *accumulate(len(section.heading) + len(text_of(section)) for section in sections)]
    return {index: table_5(sections[index].heading, starts[index] / starts[-1]) for index in steps}


def table_5(heading: str, position: float) -> list[str]:
    """The paper's seven features of a heading that starts at this fraction of the paper.

    The numbers are binned: length by tens of characters, position by tenths. A heading that has
    been found always starts a line and a paragraph, so two of the features never vary.
    """
    name = parse(heading)
    return [
        *flags(isFirstSentence=True),
        f"lengthNumeric={min(len(heading) // 10, 6)}",
        f"sectionPosition={int(10 * position)}",
        *flags(
            isCapital=name.words[:1].isupper(), isPrefixType=bool(name.number), isNewParagraph=True
        ),
        *(f"wordContained={word}" for word in _CLUE.findall(name.words.lower()) or ["none"]),
    ]


def _in_order(names: Sequence[Name]) -> Iterator[list[str]]:
    """Each heading's words, its place among the others, and the parts on either side of it."""
    parts = ["start", *(name.part or "unknown" for name in names), "end"]
    for place, name in enumerate(names, 1):
        # "Evaluation Models" are models, and "Evaluation of Models" is an evaluation.
        head = _AFTER_HEAD.split(name.words.lower())[0].rpartition(" ")[2]
        yield [
            *(f"word={term}" for term in terms(name.words)),
            *(f"hint={hint}" for hint in _hints(name.words)),
            f"head_hint={_hints(head)[0]}",
            f"part={parts[place]}",
            f"follows={parts[place - 1]}",
            f"precedes={parts[place + 1]}",
            f"from_start={min(place, 3)}",
            f"from_end={min(len(names) + 1 - place, 4)}",
        ]
