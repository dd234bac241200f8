"""Training a model, and scoring one on papers that it has not seen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from paperclass.errors import CorpusError
from paperclass.evaluation import metrics
from paperclass.evaluation.folds import folds, without
from paperclass.paper import Result, Table
from paperclass.pipeline.corpus import Corpus, listing, repeated_ids, require_labels
from paperclass.pipeline.tasks import Example, Judgement, Task
from paperclass.store import Model
from paperclass.topics.model import Runner

_EXPECTED = {"exact": "exact match", "micro_f": "micro-F", "macro_f": "macro-F"}


@dataclass(frozen=True)
class Evaluation:
    """How well a model did on labelled papers that it was not trained on."""

    scores: dict[str, float]  # the ten metrics, from 0 to 1
    tables: tuple[Table, ...]  # for people: the corpus, the scores, each label, the confusions
    predictions: tuple[Result, ...]  # topics only, in the corpus's order


def fit(task: Task, corpus: Corpus, seed: int, run: Runner) -> Model:
    """Train on the whole corpus."""
    require_labels(corpus.examples)
    learned = task.fit(corpus.examples, seed, run)
    expected = getattr(learned, "expected", {})
    notes = {f"{_EXPECTED[name]} to expect": f"{expected[name]:.1%}" for name in expected}
    return Model(learned, corpus.notes | notes | {"seed": str(seed)})


def cross_validate(
    task: Task, corpus: Corpus, k: int, seed: int, run: Runner, tick: Callable[[], None]
) -> Evaluation:
    """Judge each paper by a model trained without it, or any copy of it."""
    examples = corpus.examples
    require_labels(examples)
    if repeated := repeated_ids(examples):
        raise CorpusError(f"duplicate ids: {listing(repeated)}. Give each paper an id of its own")
    held_out = folds([example.fingerprint or i for i, example in enumerate(examples)], k, seed)
    judged: dict[int, Judgement] = {}
    for fold, judgements in zip(held_out, run(partial(_fold, task, examples, seed), held_out)):
        judged.update(zip(fold, judgements))
        tick()
    return _summary([judged[i] for i in range(len(examples))], corpus, f"{k}-fold cross-validation")


def score_model(task: Task, corpus: Corpus, model: Model) -> Evaluation:
    """Judge a finished model."""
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
