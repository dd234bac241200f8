"""CSV and TSV, as spreadsheets, reference managers and submission systems save them."""

import csv
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from paperclass.errors import InputError
from paperclass.paper import Fields, Paper
from paperclass.readers import documents, formats, headers
from paperclass.readers.entries import Entry, NoPapersError, Place, mended, split_name
from paperclass.readers.records import split_labels
from paperclass.readers.streams import MAX_PAPER_BYTES

_DELIMITERS = "\t,;"  # a lone column takes the first, and so keeps its commas
_HEADER_LINES = 30  # how far down the header may lie
_HEADER_LENGTH = 20_000  # characters
_MAX_BROKEN_ROWS = 100  # each may cost a pass over the rest of the file

Row = list[str]


def scan_table(
    text: str, place: Place, columns: Mapping[str, str], folder: str | None, encoding: str
) -> Iterator[Entry]:
    """One entry for each row that is not empty. Files that rows name are sought in `folder`."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_PAPER_BYTES))  # a cell may hold a paper
    lines = re.findall(r".*\n|.+", text.replace("\0", ""))  # Python 3.10's csv rejects zeros
    start, delimiter, header = _find_header(lines, columns)
    positions = headers.positions(header, columns)
    if missing := [name for field, name in columns.items() if field not in positions]:
        present = ", ".join(map(repr, filter(None, header)))[:300]
        raise InputError(f"no column is headed {missing[0]!r}; choose from {present}")
    empty = True
    for number, row in _rows(lines, start, delimiter, len(header)):
        if isinstance(row, InputError):
            yield place.at(number).found(row)
        elif row == header or not any(map(str.strip, row)):
            continue
        else:
            cell = defaultdict(str, {field: row[at].strip() for field, at in positions.items()})
            paper = _paper(cell, tuple(zip(header, row)))
            file = cell["file"].replace("\\", "/")  # the table may come from Windows
            here = place.at(number, cell["id"] or split_name(file)[0])
            # Unless the user asks for the file, it is read only for want of any other text.
            if file and ("file" in columns or not (paper.abstract or paper.text or "://" in file)):
                entry = _with_file(paper, here, file, folder, encoding)
                # The table is an input, and must be known as one.
                yield entry._replace(source=place.source, cells=paper.fields)
            else:
                yield here.found(paper)
        empty = False
    if empty:
        raise NoPapersError("the table has a header but no rows; export it again")


def _paper(cell: dict[str, str], fields: Fields) -> Paper:
    return Paper(
        title=" ".join(cell["title"].split()),
        abstract=cell["abstract"].replace("[No abstract available]", ""),  # as Scopus puts it
        text=cell["text"],
        labels=split_labels(cell["labels"]),
        format="table",
        fields=fields,
    )


def _find_header(lines: list[str], columns: Mapping[str, str]) -> tuple[int, str, Row]:
    """The first row that names the most fields: its last line's number, delimiter and cells."""
    top = [line[:_HEADER_LENGTH] for line in lines[:_HEADER_LINES]]
    best: tuple[int, str, Row] | None = None
    most = 0
    for index in range(len(top)):
        candidates = []
        for delimiter in _DELIMITERS:
            reader = csv.reader(
                top[index:], delimiter=delimiter, skipinitialspace=f"{delimiter} " in top[index]
            )
            row = next(reader)
            candidates.append((index + reader.line_num, delimiter, row))
        for candidate in sorted(candidates, key=lambda candidate: -len(candidate[2])):
            found = headers.positions(candidate[2], columns)
            if len(found) > most and not found.keys().isdisjoint(headers.CONTENT):
                best, most = candidate, len(found)
    if best is None:
        wanted = [repr(columns[field]) for field in headers.CONTENT if field in columns]
        names = " or ".join(wanted) or "Title, Abstract, Text or File"
        raise NoPapersError(f"no column is headed {names}; rename one, or name it with --column")
    return best


def _rows(
    lines: list[str], start: int, delimiter: str, width: int
) -> Iterator[tuple[int, Row | InputError]]:
    """Each row's line number, and its `width` cells or its fault.

    A stray quote would swallow the rows below it, so reading starts afresh on the next line.
    """
    position = start
    broken = 0
    spaced = f"{delimiter} " in lines[start - 1]  # typed by hand, as in: A title, "An abstract"

    def unread() -> Iterator[str]:
        nonlocal position
        while position < len(lines):
            position += 1
            yield lines[position - 1]

    while position < len(lines):
        number = position + 1
        try:
            row = next(
                csv.reader(unread(), delimiter=delimiter, skipinitialspace=spaced, strict=True)
            )
        except csv.Error:
            broken += position > number
            position = number
            row = lines[number - 1].rstrip("\n").split(delimiter)
            if delimiter != "\t" or len(row) < width:  # with tabs, quotes are often mere text
                yield number, InputError('a quote is out of place; close it, or double it ("")')
                row = []
        if broken > _MAX_BROKEN_ROWS:
            raise InputError(f"over {_MAX_BROKEN_ROWS} quotes are never closed; export it again")
        if any(map(str.strip, row[width:])):
            remedy = f"put quotes round any cell that holds {delimiter!r}"
            yield number, InputError(f"{len(row)} cells under {width} headers; {remedy}")
        elif row:
            yield number, (row + [""] * width)[:width]


def _with_file(row: Paper, place: Place, name: str, folder: str | None, encoding: str) -> Entry:
    """The entry of a row that names its paper's file."""
    if folder is None:
        return place.found(InputError("a table given as bytes may not name files; give its path"))
    path = os.path.normpath(os.path.join(folder, name))
    format = formats.by_name(path) or ""
    if format not in documents.FORMATS or not os.path.isfile(path):
        kinds = "PDF, text, Markdown or XML file"
        return place.found(InputError(f"there is no {kinds} {path[:300]!r}; correct the name"))
    read = partial(_read_row, row, path, format, encoding)
    cost = documents.cost(os.path.getsize(path), format)
    return Place(place.id, mended(path)).later(read, cost)._replace(files=(path,))


def _read_row(row: Paper, path: str, format: str, encoding: str) -> Paper:
    paper = documents.read_file(path, format, encoding)
    return replace(
        paper,
        title=row.title or paper.title,
        abstract=row.abstract or paper.abstract,
        labels=row.labels,
        format=row.format,
        fields=row.fields,
    )
