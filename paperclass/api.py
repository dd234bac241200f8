"""The public functions. They never print, keep no state, and raise only PaperclassError.

An input is a path, a file's bytes, a record such as {"title": ..., "text": ...}, or a Paper.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any

from paperclass.errors import InputError
from paperclass.errors import PaperclassError as PaperclassError
from paperclass.paper import Paper as Paper
from paperclass.paper import Result as Result
from paperclass.paper import Table
from paperclass.pipeline import explanation, tasks, training
from paperclass.pipeline.corpus import refuse
from paperclass.pipeline.stages import Stages
from paperclass.pipeline.training import Evaluation as Evaluation
from paperclass.pipeline.workers import Workers
from paperclass.readers import Entry, Input, scan
from paperclass.store import Model as Model
from paperclass.store import load as load

if TYPE_CHECKING:
    from concurrent.futures import Executor

Inputs = Input | Iterable[Input]
Models = Model | Iterable[Model]


def analyze(paper: Input, *, model: Models = (), encoding: str = "utf-8") -> Result:
    """One paper's topics, title phrases, sections and key sentences.

    Each `model` given takes the place of the bundled one of its task.
    """
    return _stages(model).analyze(_one(paper, encoding))


def classify(
    paper: Input,
    *,
    model: Models = (),
    top: int | None = None,
    threshold: float | None = None,
    encoding: str = "utf-8",
) -> Result:
    """One paper's topics: the model's choice, or its `top` few, or all that reach `threshold`."""
    return _stages(model, top, threshold).classify(_one(paper, encoding))


def batch(
    inputs: Inputs,
    *,
    topics_only: bool = False,
    model: Models = (),
    top: int | None = None,
    threshold: float | None = None,
    encoding: str = "utf-8",
    columns: Mapping[str, str] | None = None,
    jobs: int = 1,
    executor: "Executor | None" = None,
) -> Iterator[Result]:
    """Analyse many papers, lazily and in order. One that cannot be read has its `error` set.

    The work runs in up to `jobs` processes, or on your `executor`, which is left open.
    """
    stages = _stages(model, top, threshold)
    with Workers(jobs, executor) as workers:
        stage = stages.classify if topics_only else stages.analyze
        yield from workers.each(stage, _entries(inputs, encoding, columns))


def train(
    corpus: Inputs,
    *,
    task: str = "topics",
    method: str | None = None,
    seed: int = 0,
    encoding: str = "utf-8",
    columns: Mapping[str, str] | None = None,
    jobs: int = 1,
    on_error: Callable[[Result], None] = refuse,
    **settings: Any,
) -> Model:
    """Learn a task from labelled papers. `Model.origin` says what was read, and what to expect.

    `settings` are the method's own. An unreadable paper raises, unless `on_error` takes it.
    """
    chosen = tasks.choose(task, method, settings, Stages())
    with Workers(jobs) as workers:
        entries = _entries(corpus, encoding, columns, labelled=True)
        return training.train(chosen, entries, seed, workers, on_error)


def evaluate(
    corpus: Inputs,
    *,
    model: Model | None = None,
    task: str = "topics",
    method: str | None = None,
    folds: int = 10,
    seed: int = 0,
    encoding: str = "utf-8",
    columns: Mapping[str, str] | None = None,
    jobs: int = 1,
    on_error: Callable[[Result], None] = refuse,
    **settings: Any,
) -> Evaluation:
    """Score a `model` on labelled papers; without one, cross-validate what `train` would do."""
    entries = _entries(corpus, encoding, columns, labelled=True)
    with Workers(jobs) as workers:
        if model:
            return training.score_model(model, _stages(model), entries, workers, on_error)
        chosen = tasks.choose(task, method, settings, Stages())
        return training.cross_validate(chosen, entries, folds, seed, workers, on_error)


def explain(paper: Input, *, model: Models = (), encoding: str = "utf-8") -> list[Table]:
    """Why one paper got its answers, down to the arithmetic."""
    return list(explanation.explain(_one(paper, encoding), _stages(model), tasks.TASKS))


def _stages(model: Models, top: int | None = None, threshold: float | None = None) -> Stages:
    return Stages(tuple(model) if isinstance(model, Iterable) else (model,), top, threshold)


def _entries(
    inputs: Any, encoding: str, columns: Mapping[str, str] | None, labelled: bool = False
) -> Iterator[Entry]:
    single = isinstance(inputs, str | bytes | bytearray | os.PathLike | Mapping)
    many = [inputs] if single or not isinstance(inputs, Iterable) else inputs
    return scan(many, encoding=encoding, columns=columns or {}, labelled=labelled)


def _one(paper: Input, encoding: str) -> Paper:
    first, *more = islice(scan([paper], encoding=encoding), 2)
    if more:
        raise InputError(f"{first.source or 'the input'} holds several papers: use `batch`")
    return first.read()
