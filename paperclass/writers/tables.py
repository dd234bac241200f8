"""Reports: lists of tables, as text, Markdown or JSON."""

import json
import math
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import TextIO

from paperclass.paper import Table
from paperclass.writers.safe import markdown_line, markdown_text, printable
from paperclass.writers.terminal import BOLD, DIM, cells, paint, wrap

_GAP = "  "
_NARROWEST = 8  # cells: text wrapped tighter than this cannot be read

_Value = str | int | float | None


def write_tables(
    tables: Iterable[Table], format: str, out: TextIO, *, colour: bool = False, width: int = 100
) -> None:
    """Write a report. `colour` and `width` shape the text format only."""
    if format == "json":
        out.write("[\n" + ",\n".join(map(_json, tables)) + "\n]\n")
        return
    for number, table in enumerate(tables):
        lines = _text(table, colour, width) if format == "text" else _markdown(table)
        out.write(("\n" if number else "") + "\n".join(lines) + "\n")
        out.flush()


def _json(table: Table) -> str:
    rows = [  # JSON has no NaN or infinity
        [None if isinstance(value, float) and not math.isfinite(value) else value for value in row]
        for row in table.rows
    ]
    return json.dumps(
        {"title": table.title, "columns": table.columns, "rows": rows, "note": table.note}
    )


def _shown(value: _Value, digits: int) -> str:
    """A value for people. A number too small for the decimals is never shown as zero."""
    if isinstance(value, float):
        return f"{value:.1e}" if value and not round(value, digits) else f"{value + 0:.{digits}f}"
    return "" if value is None else printable(str(value))


def _numeric(table: Table) -> list[bool]:
    """Which columns hold more numbers than words."""
    filled = ([value for value in column if value not in (None, "")] for column in zip(*table.rows))
    return [2 * sum(isinstance(v, str) for v in column) < len(column) for column in filled]


def _markdown(table: Table) -> Iterator[str]:
    def line(texts: Iterable[str]) -> str:
        return f"| {' | '.join(texts)} |"

    yield f"## {markdown_text(table.title)}"
    if table.rows:
        yield "\n" + line(map(markdown_text, table.columns))
        yield line("---:" if right else "---" for right in _numeric(table))
    for row in table.rows:
        yield line(markdown_text(_shown(value, table.digits)) for value in row)
    if table.note:
        yield "\n" + markdown_line(table.note)


def _text(table: Table, colour: bool, width: int) -> Iterator[str]:
    bold, dim = (BOLD, DIM) if colour else ("", "")
    yield from wrap(paint(printable(table.title), bold), width)
    if table.rows:
        header = [printable(name) for name in table.columns]
        rows = [[_shown(value, table.digits) for value in row] for row in table.rows]
        numeric = _numeric(table)
        widths = _widths(table, [header, *rows], width)
        yield from _row([paint(name, dim) for name in header], widths, numeric)
        yield paint(_GAP.join("─" * size for size in widths), dim)
        for row in rows:
            yield from _row(row, widths, numeric)
    if table.note:
        yield from wrap(paint(printable(table.note), dim), width)


def _widths(table: Table, rows: list[list[str]], width: int) -> list[int]:
    """Narrow the widest columns until the table fits: between words if that is enough.

    Numbers are never broken, so a table of too many of them stays wider than the window.
    """
    widths, words, least = [], [], []
    for texts, values in zip(zip(*rows), zip(*table.rows)):
        numbers = (text for text, value in zip(texts[1:], values) if not isinstance(value, str))
        least.append(max([_NARROWEST, *map(len, numbers)]))
        words.append(max(map(cells, " ".join(texts).split(" "))))
        widths.append(min(max(1, *map(cells, texts)), max(width, least[-1])))
    for floors in (words, least):
        while sum(widths) + len(_GAP) * (len(widths) - 1) > width:
            loose = [i for i, floor in enumerate(floors) if widths[i] > max(floor, 1)]
            if not loose:
                break
            widths[max(loose, key=widths.__getitem__)] -= 1
    return widths


def _row(texts: list[str], widths: list[int], numeric: list[bool]) -> Iterator[str]:
    for parts in zip_longest(*map(wrap, texts, widths), fillvalue=""):
        gaps = [" " * (size - cells(part)) for part, size in zip(parts, widths)]
        yield _GAP.join(
            gap + part if right else part + gap for part, gap, right in zip(parts, gaps, numeric)
        ).rstrip()
