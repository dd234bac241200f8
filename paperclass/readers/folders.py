"""The papers under a folder, in sorted order: which files hold any, and what labels them."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from paperclass.errors import InputError
from paperclass.paper import Paper
from paperclass.readers import acl, formats, records, streams
from paperclass.readers.entries import Entry, NoPapersError, Place, mended, split_name

_Scan = Callable[[str], Iterator[Entry]]  # gives a file's entries, and raises if all of it is bad

_NOT_PAPERS = frozenset({"readme", "license", "licence", "changelog"})
# How the writers start Markdown, text, JSON Lines and a sheet.
_OWN_OUTPUT = (
    rb"# Reading notes\r?\n|(?:.+\n){1,9}  Topics  .*(?:%|scope|tell|hand)"
    rb'|\{"id": .*(?:"topic_status": "|", "error": ")|.*paperclass_status'
)
# A sheet that has been given a column after ours, or saved in another dialect.
_EDITED = rb".*paperclass_source(?!(?:[,\t]paperclass_[^,\t\n]*)+\n)"


def scan(
    top: str, file: _Scan, skipped: Callable[[str], None], labelled: bool, named: bool
) -> Iterator[Entry]:
    """Each file's entries. If they are `labelled`, it is by subfolders or by a `named` column."""
    empty, found = True, dict(_walk(top))
    files = list(filter(found.get, found))
    labels = _labels(top, files) if labelled else {}
    # A file that a table names is read for its row, unless its subfolder labels it.
    tables = [path for path in files if not labels and formats.by_name(path) == "table"]
    indexed = {f for path in tables for row in Place.of(path).guard(file(path)) for f in row.files}
    for path, may_hold_papers in found.items():
        if not may_hold_papers:
            skipped(path)
        elif os.path.normpath(path) not in indexed:
            for entry in Place.of(path).guard(_if_papers(path, file, skipped)):
                empty, read = False, entry.read
                if labels:
                    read = partial(_label, read, labels[path], named)
                yield entry._replace(read=read, files=(path, *entry.files))
    if empty:
        raise InputError("the folder holds no papers; add PDF, text, XML or exported files")


def _if_papers(path: str, file: _Scan, skipped: Callable[[str], None]) -> Iterator[Entry]:
    try:
        # Much else is kept as JSON, so such a file must show that it holds papers.
        is_json = formats.by_name(path) == "json"
        if is_json and not any(map(_is_whole, Place.of(path).guard(file(path)))):
            raise NoPapersError
        yield from file(path)
    except NoPapersError:
        skipped(path)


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


def _walk(top: str) -> Iterator[tuple[str, bool]]:
    """Each path under `top` that is not hidden, and whether it may hold papers.

    A link is followed unless it leads back to a folder above it. A folder that cannot be listed
    is given like a file, so that the attempt to read it reports why.
    """
    stack: list[tuple[str, frozenset[str]]] = [(top, frozenset())]
    while stack:
        path, above = stack.pop()
        if not os.path.isdir(path):
            yield path, _may_hold_papers(path)
        elif acl.is_corpus(path):
            yield os.path.join(path, acl.INDEX), True
        elif (real := os.path.realpath(path)) not in above:
            try:
                names = sorted(os.listdir(path), reverse=True)
            except OSError:
                yield path, True
                continue
            above |= {real}
            stack += [(os.path.join(path, name), above) for name in names if not _hidden(name)]


def _labels(top: str, files: Iterable[str]) -> dict[str, str]:
    """Each file's first-level subfolder, or "" for a loose file.

    Nothing if a lone subfolder merely stores files, as in index.csv beside pdfs/.
    """
    found = {path: "".join(os.path.relpath(path, top).split(os.sep)[:-1][:1]) for path in files}
    names = set(found.values())
    return {} if "" in names and len(names) <= 2 else found


def is_spare(path: str) -> bool:
    """Whether a file that a scan passed over may be an earlier report, not the user's work."""
    if formats.by_name(path) in (None, "json"):
        return True
    return _is_own_output(head := _head(path)) and not re.match(_EDITED, head)


def _is_own_output(head: bytes) -> bool:
    if head.startswith(b"TY  - "):  # a library may hold a few of our records
        return all(b"\nN1  - paperclass " in x for x in head.split(b"\nER  -")[:-1] or [head])
    return bool(re.match(_OWN_OUTPUT, head))


def _head(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read(streams.HEAD_BYTES)


def _hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name == "__MACOSX"


def _may_hold_papers(path: str) -> bool:
    format = formats.by_name(path)
    if format is None or split_name(path)[0].lower() in _NOT_PAPERS:
        return False
    if format == "json" and os.path.exists(os.path.splitext(path)[0] + ".pdf"):
        return False  # metadata about the paper beside it
    if os.path.exists(path) and not os.path.isfile(path):
        return False  # opening a named pipe would wait for ever
    try:
        return not _is_own_output(_head(path))
    except OSError:
        return True  # the attempt to read it reports why
