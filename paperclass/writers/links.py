"""Point from an output file to a paper's file, so that the two can move together."""

import os
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from paperclass.paper import Result
from paperclass.writers import phrasing


class Link(NamedTuple):
    """Where a paper came from."""

    text: str  # the file, and which record of it
    path: str  # empty if the source is no file
    url: str  # likewise


def link(result: Result, folder: str) -> Link:
    """The way from `folder` to the source. Colons are quoted, so no name becomes a scheme."""
    if not os.path.isfile(result.source):
        return Link(phrasing.origin(result), "", "")
    try:
        path = Path(os.path.relpath(result.source, folder)).as_posix()
        url = quote(os.fsencode(path))
    except ValueError:  # on Windows, no relative path leads to another drive
        path = os.path.abspath(result.source)
        url = Path(path).as_uri()
    return Link(phrasing.origin(result).replace(result.source, path, 1), path, url)


def error(result: Result, link: Link) -> str:
    """Why the paper failed, naming its file no more fully than the link does."""
    message = result.error or ""
    return message.replace(result.source, link.path) if link.path else message
