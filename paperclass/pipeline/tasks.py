"""The five tasks, behind one face: prepare each paper, fit on the examples, judge the model."""

import inspect
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any, ClassVar, NamedTuple

from paperclass.errors import SettingError, require_choice
from paperclass.paper import Paper, Result
from paperclass.pipeline.stages import Stages, fingerprint
from paperclass.structure.zones import segments
from paperclass.topics.model import Method, Runner

TOPIC_METHODS = {
    "fused": "Fused",
    "backoff": "Backoff",
    "binary": "Binary",
    "mlknn": "MLkNN",
    "bayes": "Bayes",
}
TAGGERS = {
    "headings": "structure.headings",
    "sections": "structure.sections",
    "titles": "titles.roles",
    "sentences": "rhetoric.sentences",
}
TASKS = ("topics", *TAGGERS)


class Example(NamedTuple):
    """A paper as a task needs it, with all the work done that needs no training."""

    id: str
    source: str
    fingerprint: str  # shared by copies; in a gathered corpus, never empty
    labels: tuple[str, ...]
    features: Any


class Judgement(NamedTuple):
    """A model's answers for one paper: a pair of label sets for each item, gold and guessed."""

    pairs: list[tuple[Collection[str], Collection[str]]]
    result: Result | None = None  # topics only: what `classify` would have said
    origin: str = ""  # tagging only: the record's "source" key, to score each source apart


def zoned(paper: Paper) -> Example:
    """An example whose features are the paper's segments, or None if it has no text."""
    parts = segments(paper)
    found = parts if any(map(str.strip, parts)) else None
    return Example(paper.id, paper.source, fingerprint(parts), paper.labels, found)


@dataclass(frozen=True)
class TopicTask:
    """Labelling whole papers."""

    method: Method
    saved: Any = None  # a finished model, to be judged in place of training one
    name: ClassVar[str] = "topics"

    def prepare(self, paper: Paper) -> Example:
        """Zone and tokenise a paper."""
        example = zoned(paper)
        features = example.features and self.method.features(example.features)
        return example._replace(features=features)

    def fit(self, examples: Sequence[Example], seed: int, run: Runner = map) -> Any:
        """Train. Copies of a paper become one, with all their labels, so no fold can split them."""
        papers: dict[str, tuple[Any, set[str]]] = {}
        for e in examples:
            papers.setdefault(e.fingerprint, (e.features, set()))[1].update(e.labels)
        features, labels = zip(*papers.values())
        return self.method.fit(features, labels, seed=seed, run=run)

    def judge(self, model: Any, example: Example) -> Judgement:
        """Set the model's topics beside the paper's labels."""
        verdict = model.decide(example.features)
        result = Result(example.id, example.source, "", verdict.chosen, verdict.status)
        return Judgement([(example.labels, [topic.label for topic in verdict.chosen])], result)


@dataclass(frozen=True)
class TaggingTask:
    """Labelling the lines, headings, title phrases or sentences of a paper."""

    name: str
    settings: Mapping[str, Any]
    stages: Stages
    saved: Any = None

    def prepare(self, paper: Paper) -> Example:
        """Sentences are learned in the context that the other models give them."""
        parts = segments(paper)
        ready = self.stages.structured(paper, parts.title) if self.name == "sentences" else paper
        return Example(paper.id, paper.source, fingerprint(parts), (), ready)

    def fit(self, examples: Sequence[Example], seed: int, run: Runner = map) -> Any:
        papers = [example.features for example in examples]
        return _tagger(self.name).train(papers, seed=seed, **self.settings)

    def judge(self, model: Any, example: Example) -> Judgement:
        """Set the model's answer beside each labelled item; no label is an empty set."""
        pairs = model.judge(example.features)
        origin = dict(example.features.fields).get("source", "")
        return Judgement([([g] if g else [], [z] if z else []) for g, z in pairs], None, origin)


Task = TopicTask | TaggingTask


def choose(task: str, method: str | None, settings: Mapping[str, Any], stages: Stages) -> Task:
    """The task with that name, by that method or else its default."""
    require_choice("task", task, TASKS)
    methods = tuple(TOPIC_METHODS if task == "topics" else _tagger(task).METHODS)
    method = method or methods[0]
    require_choice(f"{task} method", method, methods)
    if task != "topics":
        _check(settings, _tagger(task).train, method)
        return TaggingTask(task, {"method": method, **settings}, stages)
    kind = getattr(import_module(f"paperclass.topics.{method}"), TOPIC_METHODS[method])
    _check(settings, kind, method)
    return TopicTask(kind(**settings))


def to_evaluate(
    task: str | None, method: str | None, settings: Mapping[str, Any], stages: Stages
) -> Task:
    """The task of the user's saved model, if one is for `task`; else one to cross-validate."""
    saved = next((m.learned for m in stages.models if task in (None, m.task)), None)
    if not saved:
        return choose(task or "topics", method, settings, stages)
    if method or settings:
        raise SettingError("a saved --model has its method and settings already: drop them")
    if saved.task == "topics":
        return TopicTask(saved.settings, saved)
    return TaggingTask(saved.task, {}, stages, saved)


def _tagger(task: str) -> Any:
    return import_module(f"paperclass.{TAGGERS[task]}")


def _check(settings: Mapping[str, Any], taker: Callable[..., object], method: str) -> None:
    for name in settings:
        if name == "papers" or name not in inspect.signature(taker).parameters:
            option = name.replace("_", "-")
            raise SettingError(f"method {method} has no --{option}: drop it, or change --method")
