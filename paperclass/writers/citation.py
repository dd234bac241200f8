"""The bibliographic facts in an input record, whatever its format calls them."""

import re
from typing import NamedTuple

from paperclass.paper import Result


class Fact(NamedTuple):
    """One fact, as RIS and a spreadsheet name it."""

    tag: str
    column: str
    value: str


# RIS tag: our column, then the other names in RIS, BibTeX and the exports of Scopus,
# Web of Science, PubMed and Zotero.
_NAMES = {
    "AU": ("authors", "au", "a1", "author", "author names"),
    "PY": ("year", "py", "y1", "publication year", "date"),
    "T2": (
        *("journal", "t2", "jf", "jo", "journaltitle", "booktitle", "venue"),
        *("source title", "publication title", "journal/book"),
    ),
    "VL": ("volume", "vl"),
    "IS": ("issue", "is", "number"),
    "SP": ("pages", "sp"),
    "PB": ("publisher", "pb"),
    "DO": ("doi", "do"),
    "UR": ("url", "ur", "link"),
    "KW": ("keywords", "kw", "author keywords", "manual tags"),
}
_YEAR = re.compile(r"\d{4}")


def facts(result: Result) -> list[Fact]:
    """The facts that the record gives, with one for each author and keyword."""
    given: dict[str, list[str]] = {}
    for name, value in result.fields:
        if value.strip():
            given.setdefault(name.strip().lower().replace("_", " "), []).append(value)
    return [
        Fact(tag, names[0], item.strip())
        for tag, names in _NAMES.items()
        for value in next((given[name] for name in names if name in given), ())
        for item in _items(tag, value, result.format)
        if item.strip()
    ]


def _items(tag: str, value: str, format: str) -> list[str]:
    if tag == "PY":
        return _YEAR.findall(value)[:1]
    if tag == "SP":
        return [value.replace("--", "-")]
    if tag not in ("AU", "KW"):
        return [value]
    if format == "ris":
        return value.split("\n")
    if ";" in value or (tag, format) == ("AU", "bibtex"):
        return value.split(";")
    return value.split(" and " if tag == "AU" else ",")
