"""A pool of processes, each on a pipe of its own.

ProcessPoolExecutor shares one pipe, so it waits for ever if a worker is killed while it answers;
it cannot stop work that has begun; and its semaphores are missing in some sandboxes.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from itertools import islice
from multiprocessing.connection import wait
from typing import Any

from paperclass.errors import PaperclassError


def start(jobs: int, cleanup: ExitStack) -> list[Any]:
    """The pipes of `jobs` workers that are ready. `cleanup` kills them."""
    # A fork would copy the locks that other threads hold, and nobody would release them.
    context: Any = multiprocessing.get_context("spawn" if threading.active_count() > 1 else None)
    pipes = []
    with ExitStack() as starting:
        with suppress(ValueError):  # only the main thread may set a handler
            # Workers inherit this, so Ctrl-C draws no traceback even from one that is starting.
            usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
            starting.callback(signal.signal, signal.SIGINT, usual or signal.SIG_DFL)
        for _ in range(jobs):
            ours, theirs = context.Pipe()
            pipes.append(cleanup.enter_context(ours))
            worker = context.Process(target=_serve, args=(theirs,), daemon=True)
            with theirs:
                worker.start()
            cleanup.callback(worker.join)
            cleanup.callback(worker.kill)
    return [pipe for pipe in pipes if pipe.recv()]


def spread(
    pipes: list[Any], function: Callable[[Any], Any], items: Iterable[Any], ahead: int
) -> Iterator[Any]:
    """An ordered map, with up to `ahead` items in hand. Each worker is sent `function` once."""
    numbered, idle, told = enumerate(items), list(pipes), set()
    busy: dict[Any, int] = {}
    done: dict[int, Any] = {}
    turn = 0
    pipe: Any
    while True:
        for number, item in islice(numbered, min(len(idle), ahead - len(busy) - len(done))):
            pipe = idle.pop()
            _talk(pipe.send, (None if pipe in told else function, item))
            told.add(pipe)
            busy[pipe] = number
        if turn in done:
            outcome, error = done.pop(turn)
            if error:
                raise error
            yield outcome
            turn += 1
        elif busy:
            for pipe in wait(busy):
                done[busy.pop(pipe)] = _talk(pipe.recv)
                idle.append(pipe)
        else:
            return


def _talk(action: Callable[..., Any], *sent: object) -> Any:
    try:
        return action(*sent)
    except (EOFError, OSError) as error:
        message = "a worker process was killed, perhaps for lack of memory: try --jobs 1"
        raise PaperclassError(message) from error


def _serve(pipe: Any) -> None:
    """A worker's life. It leaves signals to its parent, and never outlives it."""

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=follow_parent, daemon=True).start()
    function: Any = None
    answer: tuple[Any, Exception | None]
    with suppress(EOFError, OSError, KeyboardInterrupt):
        pipe.send("ready")
        while True:
            new, item = pipe.recv()
            function = new or function
            try:
                answer = function(item), None
            except Exception as error:
                answer = None, error
            pipe.send(answer)
