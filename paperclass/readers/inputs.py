"""From what the user names to one Entry a paper."""

import codecs
import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import chain, count, islice
from types import MappingProxyType
from typing import NamedTuple

from paperclass.errors import InputError, SettingError
from paperclass.paper import Paper
from paperclass.readers import acl, documents, folders, formats, records, streams
from paperclass.readers.entries import Entry, Place
from paperclass.readers.headers import FIELDS

Input = str | os.PathLike[str] | bytes | records.Record | Paper

_STDIN = Place("stdin", "-")


def scan(
    inputs: Iterable[Input],
    *,
    encoding: str = "utf-8",
    columns: Mapping[str, str] = MappingProxyType({}),
    labelled: bool = False,
    skipped: Callable[[str], None] = lambda path: None,
) -> Iterator[Entry]:
    """The papers in files, folders, standard input ("-"), bytes and records, in order.

    A bad input gives an entry whose `read` raises, so it never stops the others. `columns` maps
    a field to the user's name for it. With `labelled`, a folder's subfolders name labels.
    `skipped` is called with each file in a folder that holds no papers.
    """
    if unknown := sorted(set(columns) - set(FIELDS)):
        raise SettingError(f"there is no field {unknown[0]!r}; choose from {', '.join(FIELDS)}")
    if not all(isinstance(name, str) for name in columns.values()):
        raise SettingError('columns are named by their headers, as in {"labels": "Track"}')
    scanner = _Scanner(_codec(encoding), dict(columns), labelled, skipped)
    return chain.from_iterable(map(scanner.entries, inputs, count(1)))


def sole(entries: Iterable[Entry], remedy: str) -> Entry:
    """The entry of an input that should hold one paper."""
    first, *more = islice(entries, 2)
    if more:
        raise InputError(f"{first.source or 'the input'} holds several papers: {remedy}")
    return first


class _Scanner(NamedTuple):
    """The settings of a scan. Its methods raise if a whole input is bad."""

    encoding: str
    columns: Mapping[str, str]
    labelled: bool
    skipped: Callable[[str], None]

    def entries(self, given: object, number: int) -> Iterable[Entry]:
        place = Place(str(number), "", f"input {number}")
        if isinstance(given, Paper):
            return [place._replace(id=given.id or place.id, source=given.source).found(given)]
        if isinstance(given, Mapping):
            return [records.record_entry(given, place, self.columns)]
        if isinstance(given, bytes | bytearray):
            # Bytes may be a stranger's upload, so a table in them may not name files to read.
            return place.guard(self._stream(streams.buffered(given), place, "", None))
        if not isinstance(given, str | os.PathLike):
            error = f"not a record, path, bytes or Paper, but {type(given).__name__}; pass one"
            return [place.found(InputError(error))]
        if given == "-":
            return _STDIN.guard(self.stdin())
        path = os.fsdecode(given)
        if not os.path.isdir(path):
            return Place.of(path).guard(self.file(path))
        found = folders.scan(path, self.file, self.skipped, self.labelled, "labels" in self.columns)
        return Place.of(path).guard(found)

    def file(self, path: str) -> Iterator[Entry]:
        place, (folder, name) = Place.of(path), os.path.split(path)
        if "\0" in path or not path or ("\n" in path and not os.path.exists(path)):
            raise InputError('not a path; pass a paper\'s text as a record, {"text": ...}')
        if name == acl.INDEX and acl.is_corpus(folder):
            yield from acl.scan_corpus(folder, place, self.encoding)
            return
        with streams.opened(path) as file:
            yield from self._stream(file, place, path, folder)

    def stdin(self) -> Iterator[Entry]:
        if sys.stdin is None or sys.stdin.closed:
            raise InputError("standard input is closed; name a file")
        file = sys.stdin.buffer
        if not isinstance(file, io.BufferedReader):  # a host program has replaced it
            file = streams.buffered(file.read())
        yield from self._stream(file, _STDIN, "", os.curdir)

    def _stream(
        self, file: io.BufferedReader, place: Place, path: str, folder: str | None
    ) -> Iterator[Entry]:
        """`folder` is where the files that a table names are looked for."""
        with streams.inflated(file) as stream:
            # A pipe shows only what has come so far. Records are answered as they come.
            if len(stream.peek()) < streams.HEAD_BYTES and b"{" not in stream.peek()[:4]:
                stream = streams.buffered(streams.read_all(stream, "unknown"))
            head = stream.peek()[: streams.HEAD_BYTES]
            encoding = streams.encoding_of(head, self.encoding)
            real = os.path.realpath(path)  # /dev/stdin means nothing to a worker
            format = formats.identify(path, head, encoding, self.columns)
            if format == "jsonl":
                lines = streams.read_lines(stream, encoding)
                yield from records.scan_lines(lines, place, self.columns)
            elif format not in documents.FORMATS:
                text = streams.decode(streams.read_all(stream, format), self.encoding)
                yield from self._collection(text, format, place, folder)
            elif os.path.isfile(real):
                read = partial(documents.read_file, real, format, self.encoding)
                yield place.later(read, documents.cost(os.path.getsize(real), format))
            else:  # a pipe can be read only once, and only by this process
                data = streams.read_all(stream, format)
                read = partial(documents.parse, data, format, self.encoding)
                yield place.later(read, documents.cost(len(data), format))

    def _collection(
        self, text: str, format: str, place: Place, folder: str | None
    ) -> Iterator[Entry]:
        if format == "json":
            return records.scan_json(text, place, self.columns)
        from paperclass.readers import bibtex, ris, tables  # `classify` starts faster without

        if format == "table":
            return tables.scan_table(text, place, self.columns, folder, self.encoding)
        return (ris.scan_ris if format == "ris" else bibtex.scan_bibtex)(text, place, self.columns)


def _codec(encoding: str) -> str:
    try:
        "a".encode(encoding).decode(encoding, "ignore")
    except (LookupError, ValueError):
        raise SettingError(f"unknown encoding {encoding!r}; try utf-8, cp1252 or utf-16") from None
    return streams.UTF8 if codecs.lookup(encoding).name.startswith("utf-8") else encoding
