"""Output formats. Each module turns results into pieces of text, and loads on first use."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO

from paperclass.errors import SettingError
from paperclass.paper import Result

FORMATS = ("text", "jsonl", "csv", "tsv", "ris", "markdown", "html")


def write(
    results: Iterable[Result],
    format: str,
    out: TextIO,
    *,
    folder: Path | None = None,
    colour: bool = False,
    width: int = 100,
) -> None:
    """Write each result as it arrives. Open `out` as UTF-8, with `newline=""`.

    Links start from `folder`, where the output lies, or else from the working folder.
    `colour` and `width` shape the text format only.
    """
    for piece in _render(results, format, folder or Path(), colour, width):
        out.write(piece)
        out.flush()


def _render(
    results: Iterable[Result], format: str, folder: Path, colour: bool, width: int
) -> Iterator[str]:
    match format:
        case "text":
            from paperclass.writers import text

            return text.render(results, colour, width)
        case "jsonl":
            from paperclass.writers import jsonl

            return jsonl.render(results)
        case "csv" | "tsv":
            from paperclass.writers import spreadsheet

            return spreadsheet.render(results, "," if format == "csv" else "\t")
        case "ris":
            from paperclass.writers import ris

            return ris.render(results, folder)
        case "markdown":
            from paperclass.writers import markdown

            return markdown.render(results, folder)
        case "html":
            from paperclass.writers import survey

            return survey.render(results, folder)
    raise SettingError(f"unknown format {format!r}: choose one of {', '.join(FORMATS)}")
