"""Spreading work over processes or an executor, in order and in flat memory."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, TypeVar

from paperclass.errors import InputError, PaperclassError, SettingError
from paperclass.paper import Paper, Result
from paperclass.readers import Entry

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

T = TypeVar("T")
Watch = Callable[[Iterator[Any], int | None], Iterator[Any]]

_BATCH_SECONDS = 0.05  # estimated work sent at a time: enough to hide the cost of sending it
_PAPER_SECONDS = 0.001  # the least that a paper takes, beyond reading it
_FEWEST_BATCHES = 4  # less work is done sooner than processes start
_AHEAD = 4  # batches in hand for each job


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers(ExitStack):
    """The caller's executor, or up to `jobs` processes started when the work is worth them.

    `watch` sees each stream of outcomes, and its length if that is known, to show progress.
    """

    def __init__(
        self, jobs: int = 1, executor: "Executor | None" = None, watch: Watch = lambda x, _: x
    ) -> None:
        if jobs < 1:
            raise SettingError("--jobs must be 1 or more")
        if executor is not None and not hasattr(executor, "submit"):
            raise SettingError("`executor` must be a concurrent.futures.Executor")
        super().__init__()
        self._jobs, self._executor, self._watch = jobs, executor, watch
        self._map: Callable[..., Iterator[Any]] = map
        if executor:
            self._map = partial(_submit, executor, ahead=_AHEAD * max(jobs, cores()))

    def each(self, stage: Callable[[Paper], T], entries: Iterable[Entry]) -> Iterator[T | Result]:
        """Read each entry and pass it through `stage`. One that fails gives an error Result."""
        if self._jobs == 1 and not self._executor:
            return self._watch(map(partial(_outcome, stage), entries), None)
        batches = _batches(entries)
        first = list(islice(batches, max(_FEWEST_BATCHES, self._jobs)))
        if len(first) >= _FEWEST_BATCHES and self._map is map:
            self._start(min(self._jobs, len(first)))
        outcomes = self._map(partial(_outcomes, stage), chain(first, batches))
        return self._watch(chain.from_iterable(outcomes), None)

    def map(self, function: Callable[[Any], T], items: Iterable[Any]) -> Iterator[T]:
        """Like the built-in, but on the workers if `each` found enough work to start them."""
        steps = list(items)
        return self._watch(self._map(function, steps), len(steps))

    def _start(self, jobs: int) -> None:
        """Where processes cannot be started, as in a browser or a daemon, this one goes on."""
        with suppress(ImportError, OSError, EOFError, AssertionError):
            from paperclass.pipeline.processes import spread, start

            self._map = partial(spread, start(jobs, self), ahead=_AHEAD * jobs)


def attempt(stage: Callable[[Paper], T], entry: Entry) -> T:
    """Read an entry and pass it through `stage`."""
    return guarded(lambda: stage(entry.read()), entry.source or entry.id)


def guarded(work: Callable[[], T], name: str) -> T:
    """Do some work on a user's file. Whatever goes wrong is a PaperclassError."""
    try:
        return work()
    except PaperclassError:
        raise
    except Exception as error:  # one paper must not cost the user the rest
        remedy = "if the input and the model are sound, please report this"
        raise InputError(f"{name}: failed with {error!r}; {remedy}") from error


def _outcome(stage: Callable[[Paper], T], entry: Entry) -> T | Result:
    try:
        return attempt(stage, entry)
    except InputError as error:
        format = "table" if entry.cells else ""
        return Result(entry.id, entry.source, error=str(error), format=format, fields=entry.cells)


def _outcomes(stage: Callable[[Paper], T], batch: list[Entry]) -> list[T | Result]:
    return [_outcome(stage, entry) for entry in batch]


def _batches(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    batch, seconds = [], 0.0
    for entry in entries:
        batch.append(entry)
        seconds += entry.cost + _PAPER_SECONDS
        if seconds >= _BATCH_SECONDS:
            yield batch
            batch, seconds = [], 0.0
    if batch:
        yield batch


def _submit(
    executor: "Executor", function: Callable[[Any], T], items: Iterable[Any], ahead: int
) -> Iterator[T]:
    """Like `executor.map`, which would take all the items at once."""
    from concurrent.futures import BrokenExecutor

    pending: deque[Future[T]] = deque()
    try:
        for item in items:
            pending.append(executor.submit(function, item))
            while pending and (len(pending) >= ahead or pending[0].done()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor as error:
        raise PaperclassError(f"the executor has stopped working: {error}") from error
    finally:
        for future in pending:
            future.cancel()
