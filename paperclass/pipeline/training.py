"""Training a model, and scoring one on papers that it has not seen."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain

from paperclass.evaluation import metrics
from paperclass.evaluation.folds import folds, without
from paperclass.paper import Result, Table
from paperclass.pipeline.corpus import Corpus, OnError, gather, require_distinct_ids
from paperclass.pipeline.tasks import Example, Judgement, Task
from paperclass.pipeline.workers import Workers, guarded
from paperclass.readers import Entry
from paperclass.store import Model

_EXPECTED = {"exact": "exact match", "micro_f": "micro-F", "macro_f": "macro-F"}
_UNSCORED = "not scored: it has no text, or one-off keywords only"  # so that `compare` finds its id
_MOST_SOURCES = 8  # that get a column of scores each


@dataclass(frozen=True)
class Evaluation:
    """How well a model did on labelled papers that it was not trained on."""

    scores: dict[str, float]  # the ten metrics, from 0 to 1
    tables: tuple[Table, ...]  # for people: the corpus, the scores, each label, the confusions
    predictions: tuple[Result, ...]  # topics only, in the corpus's order; then any left out


def train(
    task: Task, entries: Iterable[Entry], seed: int, workers: Workers, on_error: OnError
) -> Model:
    corpus = gather(task.name, workers.each(task.prepare, entries), on_error)
    learned = task.fit(corpus.examples, seed, workers.map)
    expected = getattr(learned, "expected", {})
    notes = {f"{_EXPECTED[name]} to expect": f"{expected[name]:.1%}" for name in expected}
    return Model(learned, corpus.notes | notes | {"seed": str(seed)})


def evaluate(
    task: Task, entries: Iterable[Entry], k: int, seed: int, workers: Workers, on_error: OnError
) -> Evaluation:
    """Judge the task's saved model; or each paper by a model trained without any copy of it."""
    known = task.saved.labels if task.saved else ()
    corpus = gather(task.name, workers.each(task.prepare, entries), on_error, known)
    examples = corpus.examples
    if task.saved:
        scored = [guarded(partial(task.judge, task.saved, e), e.id) for e in examples]
        return _summary(scored, corpus, "the model")
    require_distinct_ids(examples)
    held_out = folds([example.fingerprint for example in examples], k, seed)
    answers = workers.map(partial(_fold, task, examples, seed), held_out)
    judged = dict(zip(chain.from_iterable(held_out), chain.from_iterable(answers), strict=True))
    return _summary([judged[i] for i in range(len(examples))], corpus, f"{k}-fold cross-validation")


def notes_table(title: str, notes: dict[str, str]) -> Table:
    """Names and values, one to a row. An empty value is left out."""
    return Table(title, ("Item", "Value"), tuple(note for note in notes.items() if note[1]))


def _fold(task: Task, examples: Sequence[Example], seed: int, fold: list[int]) -> list[Judgement]:
    model = task.fit(without(examples, fold), seed)
    return [task.judge(model, examples[i]) for i in fold]


def _summary(judged: Sequence[Judgement], corpus: Corpus, how: str) -> Evaluation:
    gold, guess = _sides(judged)
    scores = metrics.score(gold, guess)
    origins = sorted({j.origin for j in judged if j.pairs})
    columns = {"Percent": scores} | {  # sources are labelled in different ways
        f"Source {origin}": metrics.score(*_sides([j for j in judged if j.origin == origin]))
        for origin in origins
        if 1 < len(origins) <= _MOST_SOURCES
    }
    rows = tuple(zip(scores, *([100 * x for x in found.values()] for found in columns.values())))
    tables = (
        notes_table("Corpus", corpus.notes),
        Table(f"Scores of {how}", ("Metric", *columns), rows, digits=1),
        metrics.label_table(gold, guess),
        metrics.confusion_table(gold, guess),
    )
    unscored = (Result(e.id, e.source, error=_UNSCORED) for e in corpus.left_out)
    return Evaluation(scores, tables, (*(j.result for j in judged if j.result), *unscored))


def _sides(judged: Sequence[Judgement]) -> list[list[Collection[str]]]:
    """The gold labels of every item, and the guesses."""
    return [[pair[side] for judgement in judged for pair in judgement.pairs] for side in (0, 1)]
