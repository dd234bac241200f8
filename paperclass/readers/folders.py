"""The files under a folder, in sorted order."""

import os
import re
from collections.abc import Iterable, Iterator

from paperclass.readers import acl, formats, streams
from paperclass.readers.entries import split_name

_NOT_PAPERS = frozenset({"readme", "license", "licence", "changelog"})
# How the writers start Markdown, text, JSON Lines and a sheet. A column after ours is the user's.
_OWN_OUTPUT = (
    rb"# Reading notes\r?\n|(?:.+\n){1,9}  Topics  .*(?:%|scope|tell|hand)"
    rb'|\{"id": .*(?:"topic_status": "|", "error": ")'
    rb"|.*paperclass_source(?:[,\t]paperclass_[^,\t\n]*)+\n"
)


def walk(top: str) -> Iterator[tuple[str, bool]]:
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


def labels(top: str, files: Iterable[str]) -> dict[str, str]:
    """Each file's first-level subfolder, or "" for a loose file.

    Nothing if a lone subfolder merely stores files, as in index.csv beside pdfs/.
    """
    found = {path: "".join(os.path.relpath(path, top).split(os.sep)[:-1][:1]) for path in files}
    names = set(found.values())
    return {} if "" in names and len(names) <= 2 else found


def is_spare(path: str) -> bool:
    """Whether a file that a scan passed over may be an earlier report, not the user's data."""
    return formats.by_name(path) in (None, "json") or _is_own_output(path)


def _is_own_output(path: str) -> bool:
    """Whether `analyze` or `classify` wrote a file, and it shows no sign of the user's work."""
    with open(path, "rb") as file:
        head = file.read(streams.HEAD_BYTES)
    if head.startswith(b"TY  - "):
        return all(b"\nN1  - paperclass " in x for x in head.split(b"\nER  -")[:-1] or [head])
    return bool(re.match(_OWN_OUTPUT, head))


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
        return not _is_own_output(path)
    except OSError:
        return True  # the attempt to read it reports why
