"""An Entry is a paper that has been found, and can be read later or in another process."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from paperclass.errors import InputError
from paperclass.paper import Fields, Paper

_LONGEST_NAME = 500  # characters; a longer "path" is likely a paper's text


class NoPapersError(InputError):
    """The file is sound but holds something else, so a folder's scan passes over it."""


class Entry(NamedTuple):
    """One paper to come. `read()` gives it, or raises an InputError that says where it is."""

    id: str  # for the error record; the Paper's own id may differ
    source: str
    cost: float  # a rough reading time, in seconds
    read: Callable[[], Paper]
    cells: Fields = ()  # of a table's row, which the error record keeps if its file fails
    files: tuple[str, ...] = ()  # read for it, by their true names: `source` is fit to print


class Place(NamedTuple):
    """Where a paper lies: it supplies the default id, and the start of any error message."""

    id: str
    source: str
    position: str = ""  # within the file, such as "line 7"

    @staticmethod
    def of(path: str) -> "Place":
        """The place of a whole file."""
        return Place(mended(split_name(path)[0]), mended(path))

    def at(self, number: int, id: str = "", unit: str = "line") -> "Place":
        """The place of one record of this file."""
        return Place(id or f"{self.id}:{number}", self.source, f"{unit} {number}")

    def later(self, load: Callable[[], Paper], cost: float = 0.0) -> Entry:
        """An entry that calls `load`, which must be picklable, when it is read."""
        return Entry(self.id, self.source, cost, partial(self._read, load))

    def found(self, outcome: Paper | InputError) -> Entry:
        """An entry for a paper that is read already, or for the reason why it cannot be."""
        return self.later(partial(_unwrap, outcome))

    def guard(self, entries: Iterator[Entry]) -> Iterator[Entry]:
        """The entries, and then one for the error that cut them short, if any."""
        try:
            with _input_errors():
                yield from entries
        except InputError as error:
            yield self.found(error)

    def _read(self, load: Callable[[], Paper]) -> Paper:
        try:
            with _input_errors():
                paper = load()
        except InputError as error:
            name = self.source[:_LONGEST_NAME]
            name = name if name.isprintable() else repr(name)  # the message stays one line
            where = ", ".join(filter(None, (name, self.position)))
            raise InputError(f"{where}: {error}") from None
        if re.match(r"\s*<(?:jats:|p>|h\d>)", paper.abstract):
            from paperclass.readers.articles import without_tags

            paper = replace(paper, abstract=without_tags(paper.abstract))
        return replace(paper, id=paper.id or self.id, source=self.source)


@contextmanager
def _input_errors() -> Iterator[None]:
    """Turn the system's refusal to read a file into an InputError."""
    try:
        yield
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise InputError(f"{cause}; check the path and its permissions") from None


def mended(text: str) -> str:
    """Replace lone surrogates, which JSON and file names allow but UTF-8 cannot write."""
    if not text.isascii():
        try:
            text.encode("utf-16")  # the quickest check
        except UnicodeError:
            return text.encode("utf-8", "replace").decode()
    return text


def split_name(path: str) -> tuple[str, str]:
    """A file's stem and lower-case extension, looking past a final ".gz"."""
    name = os.path.basename(path.rstrip(os.sep))
    stem, extension = os.path.splitext(name[:-3] if name.lower().endswith(".gz") else name)
    return stem, extension.lower()


def _unwrap(outcome: Paper | InputError) -> Paper:
    if isinstance(outcome, InputError):
        raise outcome
    return outcome
