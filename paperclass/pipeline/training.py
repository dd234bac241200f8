"""Training a model, and scoring one on papers that it has not seen."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain

from paperclass.evaluation import metrics
from paperclass.evaluation.folds import folds, without
from paperclass.paper import Result, Table
from paperclass.pipeline.corpus import Corpus, OnError, gather, require_distinct_ids, require_labels
from paperclass.pipeline.stages import Stages
from paperclass.pipeline.tasks import Example, Judgement, Task, task_of
from paperclass.pipeline.workers import Workers
from paperclass.readers import Entry
from paperclass.store import Model

_EXPECTED = {"exact": "exact match", "micro_f": "micro-F", "macro_f": "macro-F"}


@dataclass(frozen=True)
class Evaluation:
    """How well a model did on labelled papers that it was not trained on."""

    scores: dict[str, float]  # the ten metrics, from 0 to 1
    tables: tuple[Table, ...]  # for people: the corpus, the scores, each label, the confusions
    predictions: tuple[Result, ...]  # topics only, in the corpus's order


def train(
    task: Task, entries: Iterable[Entry], seed: int, workers: Workers, on_error: OnError
) -> Model:
    """Train on a whole corpus."""
    corpus = gather(task.name, workers.each(task.prepare, entries), on_error)
    require_labels(corpus.examples)
    learned = task.fit(corpus.examples, seed, workers.map)
    expected = getattr(learned, "expected", {})
    notes = {f"{_EXPECTED[name]} to expect": f"{expected[name]:.1%}" for name in expected}
    return Model(learned, corpus.notes | notes | {"seed": str(seed)})


def cross_validate(
    task: Task, entries: Iterable[Entry], k: int, seed: int, workers: Workers, on_error: OnError
) -> Evaluation:
    """Judge each paper by a model trained without it, or any copy of it."""
    corpus = gather(task.name, workers.each(task.prepare, entries), on_error)
    examples = corpus.examples
    require_labels(examples)
    require_distinct_ids(examples)
    held_out = folds([example.fingerprint or i for i, example in enumerate(examples)], k, seed)
    answers = workers.map(partial(_fold, task, examples, seed), held_out)
    judged = dict(zip(chain.from_iterable(held_out), chain.from_iterable(answers), strict=True))
    return _summary([judged[i] for i in range(len(examples))], corpus, f"{k}-fold cross-validation")


def score_model(
    model: Model, stages: Stages, entries: Iterable[Entry], workers: Workers, on_error: OnError
) -> Evaluation:
    """Judge a finished model."""
    task = task_of(model.learned, stages)
    corpus = gather(task.name, workers.each(task.prepare, entries), on_error, model.labels)
    return _summary([task.judge(model.learned, e) for e in corpus.examples], corpus, "the model")


def notes_table(title: str, notes: dict[str, str]) -> Table:
    """Names and values, one to a row."""
    return Table(title, ("Item", "Value"), tuple(notes.items()))


def _fold(task: Task, examples: Sequence[Example], seed: int, fold: list[int]) -> list[Judgement]:
    model = task.fit(without(examples, fold), seed)
    return [task.judge(model, examples[i]) for i in fold]


def _summary(judged: Sequence[Judgement], corpus: Corpus, how: str) -> Evaluation:
    gold = [g for judgement in judged for g, _ in judgement.pairs]
    guess = [z for judgement in judged for _, z in judgement.pairs]
    scores = metrics.score(gold, guess)
    rows = tuple((name, 100 * value) for name, value in scores.items())
    tables = (
        notes_table("Corpus", corpus.notes),
        Table(f"Scores of {how}", ("Metric", "Percent"), rows, digits=1),
        metrics.label_table(gold, guess),
        metrics.confusion_table(gold, guess),
    )
    return Evaluation(scores, tables, tuple(j.result for j in judged if j.result))
