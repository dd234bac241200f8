"""Output formats. Each module turns results into pieces of text, and loads on first use."""

import os
from collections.abc import Iterable
from importlib import import_module
from typing import TextIO

from paperclass.paper import Result


def write(
    results: Iterable[Result],
    format: str,
    out: TextIO,
    *,
    folder: str | os.PathLike[str] = "",
    colour: bool = False,
    width: int = 100,
) -> None:
    """Write each result as it arrives. Open `out` as UTF-8, with `newline=""`.

    Links start from `folder`, where the output lies. `colour` and `width` shape text only.
    """
    folder = os.fspath(folder) or os.curdir
    module, settings = {
        "text": ("text", (colour, width)),
        "jsonl": ("jsonl", ()),
        "csv": ("spreadsheet", (",",)),
        "tsv": ("spreadsheet", ("\t",)),
        "ris": ("ris", (folder,)),
        "markdown": ("markdown", (folder,)),
        "html": ("survey", (folder,)),
    }[format]
    for piece in import_module(f"paperclass.writers.{module}").render(results, *settings):
        out.write(piece)
        out.flush()
