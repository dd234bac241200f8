"""From what the user names to one Entry a paper."""

import codecs
import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from types import MappingProxyType
from typing import NamedTuple

from paperclass.errors import InputError, SettingError
from paperclass.paper import Paper
from paperclass.readers import acl, documents, folders, formats, records, streams
from paperclass.readers.entries import Entry, NoPapersError, Place, input_errors, mended

Input = str | os.PathLike[str] | bytes | records.Record | Paper

COLUMNS = (*records.FIELDS, "file")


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
    if unknown := sorted(set(columns) - set(COLUMNS)):
        raise SettingError(f"there is no field {unknown[0]!r}; choose from {', '.join(COLUMNS)}")
    scanner = _Scanner(_codec(encoding), dict(columns), labelled, skipped)
    for number, given in enumerate(inputs, 1):
        place = Place(str(number), "", f"input {number}")
        if isinstance(given, Paper):
            yield place._replace(id=given.id or place.id, source=given.source).found(given)
        elif isinstance(given, bytes | bytearray):
            yield from _guarded(scanner.data(given, place), place)
        elif not isinstance(given, str | os.PathLike):
            yield records.record_entry(given, place, columns)
        elif given == "-":
            yield from _guarded(scanner.stdin(), _STDIN)
        else:
            path = os.fspath(given)
            found = scanner.folder(path) if os.path.isdir(path) else scanner.file(path)
            yield from _guarded(found, Place.of(path))


_STDIN = Place("stdin", "-")


class _Scanner(NamedTuple):
    """The settings of a scan. Its methods raise if a whole input is bad."""

    encoding: str
    columns: Mapping[str, str]
    labelled: bool
    skipped: Callable[[str], None]

    def folder(self, top: str) -> Iterator[Entry]:
        empty = True
        for path, may_hold_papers in folders.walk(top):
            if not may_hold_papers:
                self.skipped(path)
                continue
            label = os.path.relpath(path, top).split(os.sep)[:-1][:1] if self.labelled else []
            for entry in _guarded(self._file_if_papers(path), Place.of(path)):
                empty = False
                yield entry._replace(read=partial(_label, entry.read, *label)) if label else entry
        if empty:
            raise InputError("the folder holds no papers; add PDF, text, XML or exported files")

    def _file_if_papers(self, path: str) -> Iterator[Entry]:
        try:
            # Much else is kept as JSON, so such a file must show that it holds papers.
            if formats.by_name(path) == "json" and not any(
                map(_is_whole_paper, _guarded(self.file(path), Place.of(path)))
            ):
                raise NoPapersError
            yield from self.file(path)
        except NoPapersError:
            self.skipped(path)

    def file(self, path: str) -> Iterator[Entry]:
        place, (folder, name) = Place.of(path), os.path.split(path)
        if "\0" in path or ("\n" in path and not os.path.exists(path)):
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
            file = io.BufferedReader(io.BytesIO(file.read()))
        yield from self._stream(file, _STDIN, "", os.curdir)

    def data(self, data: bytes, place: Place) -> Iterator[Entry]:
        # Bytes may be a stranger's upload, so a table in them may not name files to read.
        return self._stream(io.BufferedReader(io.BytesIO(data)), place, "", None)

    def _stream(
        self, file: io.BufferedReader, place: Place, path: str, folder: str | None
    ) -> Iterator[Entry]:
        """`folder` is where the files that a table names are looked for."""
        with streams.inflated(file) as stream:
            head = stream.peek()[: streams.HEAD_BYTES]
            format = formats.identify(path, head, self.encoding, self.columns.values())
            if format == "jsonl":
                lines = streams.read_lines(stream, self.encoding)
                yield from records.scan_lines(lines, place, self.columns)
            elif format not in documents.FORMATS:
                text = streams.decode(
                    streams.read_all(stream, streams.MAX_FILE_BYTES), self.encoding
                )
                yield from self._collection(text, format, place, folder)
            elif os.path.isfile(
                real := os.path.realpath(path)
            ):  # /dev/stdin means nothing to a worker
                read = partial(documents.read_file, real, format, self.encoding)
                yield place.later(read, documents.cost(os.path.getsize(path), format))
            else:  # a pipe can be read only once, and only by this process
                data = documents.read_bytes(stream, format)
                read = partial(documents.parse, data, format, self.encoding)
                yield place.later(read, documents.cost(len(data), format))

    def _collection(
        self, text: str, format: str, place: Place, folder: str | None
    ) -> Iterator[Entry]:
        if format == "table":
            from paperclass.readers.tables import scan_table

            return scan_table(text, place, self.columns, folder, self.encoding)
        if format == "ris":
            from paperclass.readers.ris import scan_ris

            return scan_ris(text, place, self.columns)
        if format == "bibtex":
            from paperclass.readers.bibtex import scan_bibtex

            return scan_bibtex(text, place, self.columns)
        return records.scan_json(text, place, self.columns)


def _guarded(entries: Iterator[Entry], place: Place) -> Iterator[Entry]:
    """The entries, and then one for the error that cut them short, if any."""
    try:
        with input_errors():
            yield from entries
    except InputError as error:
        yield place.found(error)


def _is_whole_paper(entry: Entry) -> bool:
    try:
        paper = entry.read()
    except InputError:
        return False
    return bool(paper.title and (paper.abstract or paper.text or paper.sections))


def _label(read: Callable[[], Paper], label: str) -> Paper:
    """The folder's name outranks a paper's keywords, but not a JSON record's own labels."""
    paper = read()
    if paper.labels and paper.format == "jsonl":
        return paper
    return replace(paper, labels=(mended(label),))


def _codec(encoding: str) -> str:
    try:
        "a".encode(encoding).decode(encoding, "ignore")
    except (LookupError, ValueError):
        raise SettingError(f"unknown encoding {encoding!r}; try utf-8, cp1252 or utf-16") from None
    return streams.UTF8 if codecs.lookup(encoding).name.startswith("utf-8") else encoding
