"""Spreading work over processes, in order and in flat memory."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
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
_AHEAD = 4  # batches in flight for each job
_resident: list[Callable[[Any], Any]] = []  # in a worker: its stage, so that models travel once


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """The caller's executor, or `jobs` processes started when the work is worth them, or none.

    `watch` sees each stream of outcomes, and its length if that is known, to show progress.
    """

    def __init__(
        self, jobs: int = 1, executor: "Executor | None" = None, watch: Watch = lambda x, _: x
    ) -> None:
        if jobs < 1:
            raise SettingError("--jobs must be 1 or more")
        self._jobs = max(jobs, cores()) if executor else jobs
        self._executor, self._borrowed, self._watch = executor, executor is not None, watch

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if self._executor and not self._borrowed:
            self._executor.shutdown(wait=not failure, cancel_futures=True)

    def each(self, stage: Callable[[Paper], T], entries: Iterable[Entry]) -> Iterator[T | Result]:
        """Read each entry and pass it through `stage`. One that fails gives an error Result."""
        if self._jobs == 1 and not self._executor:
            return self._watch(map(partial(_attempt, stage), entries), None)
        batches = _batches(entries)
        first = list(islice(batches, _FEWEST_BATCHES))
        work: Callable[[list[Entry]], list[T | Result]] = partial(_attempt_all, stage)
        if len(first) == _FEWEST_BATCHES and not self._executor:
            self._executor = _processes(self._jobs, work)
            work = _resident_work if self._executor else work
        return self._watch(chain.from_iterable(self._map(work, chain(first, batches))), None)

    def map(self, function: Callable[[Any], T], items: Iterable[Any]) -> Iterator[T]:
        """Like the built-in, but on the workers if `each` found enough work to start them."""
        steps = list(items)
        return self._watch(self._map(function, steps), len(steps))

    def _map(self, function: Callable[[Any], T], items: Iterable[Any]) -> Iterator[T]:
        if not self._executor:
            yield from map(function, items)
            return
        from concurrent.futures import BrokenExecutor

        pending: deque[Future[T]] = deque()
        try:
            for item in items:
                pending.append(self._executor.submit(function, item))
                while pending and (len(pending) >= _AHEAD * self._jobs or pending[0].done()):
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except BrokenExecutor as error:
            message = "a worker process was killed, perhaps for lack of memory: try --jobs 1"
            raise PaperclassError(message) from error
        finally:
            for future in pending:
                future.cancel()


def _attempt(stage: Callable[[Paper], T], entry: Entry) -> T | Result:
    try:
        return stage(entry.read())
    except InputError as error:
        return Result(entry.id, entry.source, error=str(error))
    except PaperclassError:
        raise
    except Exception as error:  # one paper must not cost the user the rest
        message = f"{entry.source}: paperclass failed on it ({error!r}); please report this"
        return Result(entry.id, entry.source, error=message)


def _attempt_all(stage: Callable[[Paper], T], batch: list[Entry]) -> list[T | Result]:
    return [_attempt(stage, entry) for entry in batch]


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


def _processes(jobs: int, work: Callable[[Any], Any]) -> "Executor | None":
    """A pool that works, or None where processes cannot be started."""
    try:
        from concurrent.futures import ProcessPoolExecutor

        pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(work,))
        pool.submit(int).result()
    except (ImportError, OSError, RuntimeError, AssertionError):  # the last: in a daemon process
        return None
    return pool


def _resident_work(batch: list[Entry]) -> Any:
    return _resident[0](batch)


def _start_worker(work: Callable[[Any], Any]) -> None:
    """Keep the work at hand, end in silence on Ctrl-C, and never outlive the parent."""
    import multiprocessing
    import signal
    import threading

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    _resident.append(work)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=wait, daemon=True).start()
