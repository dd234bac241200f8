"""What the commands share: their inputs, models, workers and output."""

import io
import os
import shutil
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any, NamedTuple, TextIO

from paperclass.atomic import replacing
from paperclass.cli.console import Console
from paperclass.errors import OutputError, SettingError
from paperclass.paper import Table
from paperclass.pipeline.stages import Stages
from paperclass.pipeline.workers import Workers, cores
from paperclass.readers import Entry, scan
from paperclass.store import load

_EXTENSIONS = {"txt": "text", "md": "markdown", "htm": "html", "ndjson": "jsonl"}


class Screen(NamedTuple):
    """An open output, and how text for people should look on it."""

    out: TextIO
    colour: bool = False
    width: int = 100


class Job:
    """One run of a command."""

    def __init__(self, options: Namespace, console: Console) -> None:
        self.options, self.console = options, console
        self.skipped: list[str] = []  # files in folders that hold no papers
        self._outputs = [p for name in ("output", "predictions") if (p := self._given(name))]
        named = [self._given(name) for name in ("a", "b", "file")]
        for path in [*(self._given("inputs") or ()), *(self._given("model") or ()), *named]:
            self._protect(path)
        self._outputs = list(filter(os.path.isfile, self._outputs))

    def stages(self) -> Stages:
        """The models to use."""
        models = tuple(map(load, self.options.model))
        return Stages(models, self._given("top"), self._given("threshold"))

    def entries(self, labelled: bool = False) -> Iterator[Entry]:
        """The papers that the inputs hold."""
        return self._protected(self._scan(labelled=labelled, skipped=self.skipped.append))

    def workers(self) -> Workers:
        """Every core, unless papers trickle in on standard input and should be answered at once."""
        jobs = self.options.jobs
        if jobs is None:
            jobs = 1 if "-" in self.options.inputs else cores()
        return Workers(jobs, watch=self._watch)

    def format(self, formats: tuple[str, ...]) -> str:
        """The format asked for, or the one that the output's extension names."""
        if self.options.format or not self.options.output:
            return self.options.format or "text"
        extension = os.path.splitext(self.options.output)[1][1:].lower()
        if (format := _EXTENSIONS.get(extension, extension)) not in formats:
            choices = ", ".join(formats)
            raise SettingError(f"{self.options.output}: add --format, one of {choices}")
        return str(format)

    def report(self, tables: Iterable[Table], format: str, screen: Screen) -> None:
        """Write tables."""
        from paperclass.writers.tables import write_tables

        write_tables(tables, format, screen.out, colour=screen.colour, width=screen.width)

    def _given(self, name: str) -> Any:
        return getattr(self.options, name, None)

    def _scan(self, **more: Any) -> Iterator[Entry]:
        columns = dict(self.options.column)
        return scan(self.options.inputs, encoding=self.options.encoding, columns=columns, **more)

    def _protect(self, path: str | None) -> None:
        for output in self._outputs if path else ():
            same = False
            with suppress(OSError, ValueError):
                same = os.path.samestat(os.stat(0 if path == "-" else path or ""), os.stat(output))
            if same and os.path.isfile(output):
                raise OutputError(f"{output}: it is also an input; choose another name or folder")

    def _protected(self, items: Iterator[Any]) -> Iterator[Any]:
        for item in items:
            self._protect(item.source)
            yield item

    def _watch(self, items: Iterator[Any], steps: int | None) -> Iterator[Any]:
        if steps is None:  # a row that names a file has that file as its source only once read
            return self.console.follow(self._protected(items), "papers", lambda: self._papers)
        return self.console.follow(items, "steps", lambda: steps)

    @cached_property
    def _papers(self) -> int | None:
        """How many papers there are, unless counting would drain a pipe."""
        if all(os.path.isfile(path) or os.path.isdir(path) for path in self.options.inputs):
            return sum(1 for _ in self._scan())
        return None


@contextmanager
def opened(path: str | None) -> Iterator[Screen]:
    """A file, which is replaced only if all goes well, or else standard output. Both are UTF-8."""
    if path:
        with replacing(path) as file:
            out = io.TextIOWrapper(file, "utf-8", newline="", write_through=True)
            try:
                yield Screen(out)
            finally:
                with suppress(OSError):  # `replacing` meets the same error, and reports it
                    out.detach()
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    live = sys.stdout.isatty()
    colour = live and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    try:
        yield Screen(sys.stdout, colour, shutil.get_terminal_size((100, 24)).columns)
        sys.stdout.flush()
    except (OutputError, BrokenPipeError):
        raise
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would try again as it exits
        raise OutputError(f"standard output cannot be written: {error.strerror}") from error
