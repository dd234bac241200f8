"""CSV and TSV that Excel opens as they are: one row a paper."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from paperclass.paper import Result
from paperclass.writers import citation, phrasing
from paperclass.writers.safe import printable_lines

# Our answers carry a prefix, so they never take the place of a user's "topics" or "method".
_PREFIX = "paperclass_"
_CELL_LIMIT = 32_767  # UTF-16 units, in Excel
_FORMULA = re.compile(r"[\t\r\n]|\s*[-=+@－＝＋＠]")
_NUMBER = re.compile(r"[-+][\d.,]*(?:[eE][-+]?\d+)?%?")

_Column = tuple[str, int]  # a name in lower case, and how many of that name come before it
_Cells = Iterable[tuple[str, str]]


def render(results: Iterable[Result], delimiter: str) -> Iterator[str]:
    """The sheet. It gathers all rows first, since the last input may bring a new column.

    The columns are those of input tables, then what other inputs say, then our answers.
    """
    given: dict[_Column, str] = {}
    described: dict[_Column, str] = {}
    answered: dict[_Column, str] = {}
    rows = []
    for result in results:
        if result.format == "table" and result.fields:
            row = _place(result.fields, given)
        else:
            row = _place(_description(result), described)
        # An earlier run's answers are replaced, but its source is nearer to the paper.
        source = _place([(_PREFIX + "source", result.source)], answered)
        answers = _place(((_PREFIX + name, text) for name, text in _answers(result)), answered)
        rows.append(source | row | answers)
    header = given | {key: name for key, name in (described | answered).items() if key not in given}
    sheet = io.StringIO()
    csv.writer(sheet, delimiter=delimiter).writerows(
        [_cell(row.get(column, "")) for column in header] for row in (header, *rows) if header
    )
    yield "\ufeff" + sheet.getvalue()  # Excel reads UTF-8 only after a byte-order mark


def _place(cells: _Cells, header: dict[_Column, str]) -> dict[_Column, str]:
    """Key the cells by column, adding new columns to the header."""
    row = {}
    seen: Counter[str] = Counter()
    for name, text in cells:
        key = name.lower()
        header.setdefault((key, seen[key]), name)
        row[key, seen[key]] = text
        seen[key] += 1
    return row


def _description(result: Result) -> _Cells:
    yield "id", result.id
    if result.error is None:
        yield "title", result.title
        columns: dict[str, list[str]] = {}
        for fact in citation.facts(result):
            columns.setdefault(fact.column, []).append(fact.value)
        yield from ((name, "; ".join(values)) for name, values in columns.items())
        yield "abstract", result.abstract


def _answers(result: Result) -> _Cells:
    probabilities = [f"{topic.probability:.3f}" for topic in result.topics]
    yield "topics", "; ".join(topic.label for topic in result.topics)
    yield "confidence", "".join(probabilities[:1])  # a number to sort by
    yield "probabilities", "; ".join(probabilities)
    yield "status", result.topic_status if result.error is None else "failed"
    yield "error", result.error or ""
    if result.unread_pages:
        yield "unread_pages", "; ".join(map(str, result.unread_pages))
    if result.roles:
        yield "title_phrases", "; ".join(phrasing.phrases(result))
    for role, sentence in phrasing.best_sentences(result).items():
        yield f"key_{role}", phrasing.cited(sentence) if sentence else ""


def _cell(text: str) -> str:
    """Text that a spreadsheet neither computes nor spills into the next row."""
    text = printable_lines(text)
    if _FORMULA.match(text) and not _NUMBER.fullmatch(text):
        text = "'" + text
    units = text.encode("utf-16-le")
    if len(units) > 2 * _CELL_LIMIT:
        text = units[: 2 * (_CELL_LIMIT - 1)].decode("utf-16-le", "ignore") + "…"
    return text
