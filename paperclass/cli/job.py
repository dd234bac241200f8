"""What the commands share: their inputs, models, workers and output."""

import os
import stat
from argparse import Namespace
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from functools import cached_property
from typing import Any

from paperclass.cli.console import Console
from paperclass.cli.output import Output, opened
from paperclass.errors import OutputError, SettingError
from paperclass.pipeline.stages import Stages
from paperclass.pipeline.workers import Workers, cores
from paperclass.readers import Entry, scan
from paperclass.readers.folders import is_spare
from paperclass.store import load

_EXTENSIONS = {"txt": "text", "md": "markdown", "htm": "html", "ndjson": "jsonl"}


class Job:
    """One run of a command. It refuses to write over anything that it reads."""

    def __init__(self, options: Namespace, console: Console) -> None:
        self.options, self.console = options, console
        self.skipped: list[str] = []  # files in folders that hold no papers
        given = vars(options).get
        paths = list(filter(None, (options.output, given("predictions"))))
        if len(set(map(os.path.realpath, paths))) < len(paths):
            raise OutputError(f"{paths[0]}: it is named for two outputs; choose another name")
        self._stdout = _identity(1)
        self._outputs = {self._stdout: "standard output"} | dict(zip(map(_identity, paths), paths))
        self._outputs.pop(None, "")
        for path in (*given("inputs", ()), *given("model", ()), *map(given, ("a", "b", "file"))):
            self._protect(path)

    def stages(self) -> Stages:
        """The models to use."""
        given = vars(self.options).get
        return Stages(tuple(map(load, self.options.model)), given("top"), given("threshold"))

    def entries(self, labelled: bool = False) -> Iterator[Entry]:
        """The papers that the inputs hold. A folder may hold the file that the shell has opened."""
        entries = self._scan(labelled=labelled, skipped=self.skipped.append)
        yield from self._protected(e for e in entries if not self._is_stdout(e.source))
        for path in self.skipped:
            if _identity(path) in self._outputs and not (self._is_stdout(path) or is_spare(path)):
                self._protect(path)

    def workers(self) -> Workers:
        """Every core, unless papers trickle in on standard input and should be answered at once."""
        usual = 1 if "-" in self.options.inputs else cores()
        return Workers(usual if self.options.jobs is None else self.options.jobs, watch=self._watch)

    def output(self) -> AbstractContextManager[Output]:
        """The output, in the format asked for, or else in the one that its extension names."""
        path, formats = self.options.output, self.options.formats
        extension = os.path.splitext(path)[1][1:].lower() if path else "txt"
        format = self.options.format or _EXTENSIONS.get(extension, extension)
        if format not in formats:
            raise SettingError(f"{path}: add --format, one of {', '.join(formats)}")
        return opened(path, format)

    def _scan(self, **more: Any) -> Iterator[Entry]:
        columns = dict(self.options.column)
        return scan(self.options.inputs, encoding=self.options.encoding, columns=columns, **more)

    def _is_stdout(self, path: str) -> bool:
        return bool(self._stdout) and _identity(path) == self._stdout

    def _protect(self, path: str | None) -> None:
        if path and self._outputs and (name := self._outputs.get(_identity(path))):
            raise OutputError(f"{name}: it is also an input; choose another name or folder")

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


def _identity(file: str | int) -> tuple[int, int] | None:
    """What a regular file's names and descriptors have in common."""
    with suppress(OSError, ValueError):
        if stat.S_ISREG((status := os.stat(0 if file == "-" else file)).st_mode):
            return status.st_dev, status.st_ino
    return None
