"""Standard error: complaints, progress and the closing summary."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from typing import TypeVar

from paperclass.paper import Result
from paperclass.writers.safe import printable

T = TypeVar("T")

_QUIET_SECONDS = 0.5  # shorter work shows no progress
_REFRESH_SECONDS = 0.1


class Console:
    """Talks to the person at the terminal, and remembers the exit status."""

    def __init__(self) -> None:
        self.status = 0
        self._live = sys.stderr is not None and sys.stderr.isatty()
        self._shown = 0  # characters of progress on the screen

    def say(self, message: str) -> None:
        self.clear()
        self._write(printable(message) + "\n")

    def complain(self, message: str) -> None:
        self.say(f"paperclass: {message}")

    def failed(self, result: Result) -> None:
        """Report an input that could not be read. The rest go on."""
        self.status = 1
        self.complain(result.error or "")

    def clear(self) -> None:
        """Take the progress line off the screen."""
        if self._shown:
            self._write("\r" + " " * self._shown + "\r")
            self._shown = 0

    def follow(self, items: Iterator[T], noun: str, total: Callable[[], int | None]) -> Iterator[T]:
        """Pass the items on, showing progress if they take long. Only then is `total` called."""
        start = time.monotonic()
        due = start + _QUIET_SECONDS
        for done, item in enumerate(items, 1):
            yield item
            if self._live and (now := time.monotonic()) > due:
                self._show(done, total(), noun, now - start)
                due = time.monotonic() + _REFRESH_SECONDS
        self.clear()

    def _show(self, done: int, total: int | None, noun: str, seconds: float) -> None:
        line = f"{done:,} {noun}"
        if total and done <= total:
            left = round(seconds * (total - done) / done)
            line = f"{done:,} of {total:,} {noun}, {left // 60}:{left % 60:02} left"
        # "\r" could not return over a line that has wrapped.
        line = line[: (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 1]
        self._write("\r" + line.ljust(self._shown))
        self._shown = max(len(line), self._shown)

    def _write(self, text: str) -> None:
        try:
            sys.stderr.write(text)
            sys.stderr.flush()
        except (OSError, AttributeError):  # results matter more than a closed or full stderr
            sys.stderr, self._live = None, False
