"""What the commands share: their inputs, models, workers and output."""

import os
import stat
from argparse import Namespace
from codecs import BOM_UTF8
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
        self._outputs = {_identity(1): "standard output"} | dict(zip(map(_identity, paths), paths))
        self._outputs.pop(None, "")
        blank = (p for p in paths if _identity(p) and os.path.getsize(p) <= len(BOM_UTF8))
        self._no_input = set(map(_identity, (1, *blank))) - {None}
        self._protect(*given("inputs", ()), *given("model", ()), *map(given, ("a", "b", "file")))

    def stages(self) -> Stages:
        """The models to use."""
        given = vars(self.options).get
        return Stages(tuple(map(load, self.options.model)), given("top"), given("threshold"))

    def entries(self, labelled: bool = False) -> Iterator[Entry]:
        """The papers that the inputs hold. A folder may hold a blank output, or the shell's."""
        for entry in self._scan(labelled=labelled, skipped=self.skipped.append):
            if not self._no_input or _identity(entry.source) not in self._no_input:
                self._protect(*dict.fromkeys((entry.source, *entry.files)))
                yield entry
        at_risk = self._outputs.keys() - self._no_input
        self._protect(*(p for p in self.skipped if _identity(p) in at_risk and not is_spare(p)))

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

    def _protect(self, *paths: str | None) -> None:
        for path in filter(None, paths if self._outputs else ()):
            if name := self._outputs.get(_identity(path)):
                raise OutputError(f"{name}: it is also an input; choose another name or folder")

    def _watch(self, items: Iterator[Any], steps: int | None) -> Iterator[Any]:
        noun = "papers" if steps is None else "steps"
        return self.console.follow(items, noun, lambda: steps or self._papers)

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
