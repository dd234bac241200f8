"""From what the user names to one Entry a paper."""

import codecs
import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import chain, count, islice
from types import MappingProxyType
from typing import NamedTuple

from paperclass.errors import InputError, SettingError
from paperclass.paper import Paper
from paperclass.readers import acl, documents, folders, formats, records, streams
from paperclass.readers.entries import Entry, NoPapersError, Place, input_errors, mended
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
            return _guarded(self._stream(streams.buffered(given), place, "", None), place)
        if not isinstance(given, str | os.PathLike):
            error = f"not a record, path, bytes or Paper, but {type(given).__name__}; pass one"
            return [place.found(InputError(error))]
        if given == "-":
            return _guarded(self.stdin(), _STDIN)
        path = os.fsdecode(given)
        found = self.folder(path) if os.path.isdir(path) else self.file(path)
        return _guarded(found, Place.of(path))

    def folder(self, top: str) -> Iterator[Entry]:
        empty, found = True, dict(folders.walk(top))
        files = list(filter(found.get, found))
        labels = folders.labels(top, files) if self.labelled else {}
        # A file that a table names is read for its row, unless its subfolder labels it.
        tables = [path for path in files if not labels and formats.by_name(path) == "table"]
        indexed = {entry.file for path in tables for entry in self._entries(path) if entry.file}
        for path, may_hold_papers in found.items():
            if not may_hold_papers:
                self.skipped(path)
            elif os.path.normpath(path) not in indexed:
                for entry in _guarded(self._file_if_papers(path), Place.of(path)):
                    empty, label = False, labels.get(path, "")
                    read = partial(_label, entry.read, label, "labels" in self.columns)
                    yield entry._replace(read=read) if labels else entry
        if empty:
            raise InputError("the folder holds no papers; add PDF, text, XML or exported files")

    def _entries(self, path: str) -> Iterator[Entry]:
        return _guarded(self.file(path), Place.of(path))

    def _file_if_papers(self, path: str) -> Iterator[Entry]:
        try:
            # Much else is kept as JSON, so such a file must show that it holds papers.
            if formats.by_name(path) == "json" and not any(map(_is_whole, self._entries(path))):
                raise NoPapersError
            yield from self.file(path)
        except NoPapersError:
            self.skipped(path)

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


def _guarded(entries: Iterator[Entry], place: Place) -> Iterator[Entry]:
    """The entries, and then one for the error that cut them short, if any."""
    try:
        with input_errors():
            yield from entries
    except InputError as error:
        yield place.found(error)


def _is_whole(entry: Entry) -> bool:
    try:
        paper = entry.read()
    except InputError:
        return False
    return bool(paper.title and (paper.abstract or paper.text or paper.sections))


def _label(read: Callable[[], Paper], label: str, named: bool) -> Paper:
    """The folder's name outranks keywords, but not a JSON record's labels or a `named` column."""
    paper = read()
    if (paper.labels and paper.format == "jsonl") or (named and paper.fields):
        return paper
    return replace(paper, labels=records.distinct([mended(label)]))


def _codec(encoding: str) -> str:
    try:
        "a".encode(encoding).decode(encoding, "ignore")
    except (LookupError, ValueError):
        raise SettingError(f"unknown encoding {encoding!r}; try utf-8, cp1252 or utf-16") from None
    return streams.UTF8 if codecs.lookup(encoding).name.startswith("utf-8") else encoding
