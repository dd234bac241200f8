"""The public functions. They never print, keep no state, and raise only PaperclassError.

An input is a path, a file's bytes, a record such as {"title": ..., "text": ...}, or a Paper.
"""

import io
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import wraps
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from paperclass.errors import PaperclassError as PaperclassError
from paperclass.errors import SettingError
from paperclass.paper import Paper as Paper
from paperclass.paper import Result as Result
from paperclass.paper import Table
from paperclass.pipeline import explanation, tasks, training
from paperclass.pipeline.corpus import refuse
from paperclass.pipeline.stages import Stages
from paperclass.pipeline.training import Evaluation as Evaluation
from paperclass.pipeline.workers import Workers, attempt
from paperclass.readers import Entry, Input, scan, sole
from paperclass.store import Model as Model
from paperclass.store import load as load

if TYPE_CHECKING:
    from concurrent.futures import Executor

Inputs = Input | Iterable[Input]
Models = Model | Iterable[Model] | None
_P = ParamSpec("_P")
_T = TypeVar("_T")

_OPTION_TYPES: dict[str, Any] = {
    **dict.fromkeys(("jobs", "seed", "folds"), int),
    "top": int | None,
    "threshold": float | int | None,
    "encoding": str,
    "columns": Mapping | None,
    "on_error": Callable,
}


def _typed(function: Callable[_P, _T]) -> Callable[_P, _T]:
    """Refuse an option of the wrong type, before it does harm deep inside."""

    @wraps(function)
    def checked(*arguments: _P.args, **options: _P.kwargs) -> _T:
        for name, value in options.items():
            if not isinstance(value, kind := _OPTION_TYPES.get(name, object)):
                raise SettingError(f"{name} must be {getattr(kind, '__name__', kind)}: {value!r}")
        return function(*arguments, **options)

    return checked


@_typed
def analyze(paper: Input, *, model: Models = None, encoding: str = "utf-8") -> Result:
    """One paper's topics, title phrases, sections and key sentences.

    Each `model` given takes the place of the bundled one of its task.
    """
    return attempt(_stages(model).analyze, _one(paper, encoding))


@_typed
def classify(
    paper: Input,
    *,
    model: Models = None,
    top: int | None = None,
    threshold: float | None = None,
    encoding: str = "utf-8",
) -> Result:
    """One paper's topics: the model's choice, or its `top` few, or all that reach `threshold`."""
    return attempt(_stages(model, top, threshold).classify, _one(paper, encoding))


@_typed
def batch(
    inputs: Inputs,
    *,
    topics_only: bool = False,
    model: Models = None,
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
    stages, entries = _stages(model, top, threshold), _entries(inputs, encoding, columns)
    workers = Workers(jobs, executor)

    def results() -> Iterator[Result]:  # apart, so that a bad setting raises at the call
        with workers:
            yield from workers.each(stages.classify if topics_only else stages.analyze, entries)

    return results()


@_typed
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


@_typed
def evaluate(
    corpus: Inputs,
    *,
    model: Models = None,
    task: str | None = None,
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
    chosen = tasks.to_evaluate(task, method, settings, _stages(model))
    with Workers(jobs) as workers:
        entries = _entries(corpus, encoding, columns, labelled=True)
        return training.evaluate(chosen, entries, folds, seed, workers, on_error)


@_typed
def explain(paper: Input, *, model: Models = None, encoding: str = "utf-8") -> list[Table]:
    """Why one paper got its answers, down to the arithmetic."""
    return explanation.explain(_one(paper, encoding), _stages(model), tasks.TASKS)


def _stages(model: Models, top: int | None = None, threshold: float | None = None) -> Stages:
    models = () if model is None else model if isinstance(model, Iterable) else [model]
    return Stages(tuple(models), top, threshold)


def _entries(
    inputs: Any, encoding: str, columns: Mapping[str, str] | None, labelled: bool = False
) -> Iterator[Entry]:
    single = isinstance(inputs, str | bytes | bytearray | os.PathLike | Mapping | io.IOBase)
    many = [inputs] if single or not isinstance(inputs, Iterable) else inputs
    return scan(many, encoding=encoding, columns=columns or {}, labelled=labelled)


def _one(paper: Input, encoding: str) -> Entry:
    return sole(scan([paper], encoding=encoding), "use `batch`")
