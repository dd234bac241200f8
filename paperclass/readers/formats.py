"""Which reader a file needs: told by its extension, and failing that by its first bytes."""

import re
from collections.abc import Mapping

from paperclass.errors import InputError
from paperclass.readers import headers
from paperclass.readers.entries import NoPapersError, split_name
from paperclass.readers.streams import EMPTY

_EXTENSIONS = {
    "pdf": ".pdf",
    "text": ".txt .text",
    "markdown": ".md .markdown",
    "xml": ".xml .nxml .tei",
    "jsonl": ".jsonl .ndjson",
    "json": ".json",
    "table": ".csv .tsv",
    "ris": ".ris",
    "bibtex": ".bib .bibtex",
}
_BY_EXTENSION = {end: format for format, ends in _EXTENSIONS.items() for end in ends.split()}

_WORKBOOK = "a workbook cannot be read; save it as CSV (UTF-8)"
_WORD = "a word processor's file cannot be read; save it as PDF or plain text"
_EXPORT = "this kind of export cannot be read; export as RIS, or have a reference manager do so"
_REFUSED_EXTENSIONS = {
    **dict.fromkeys((".xls", ".xlsx", ".xlsm", ".xlsb", ".ods", ".numbers"), _WORKBOOK),
    **dict.fromkeys((".doc", ".docx", ".odt", ".rtf", ".pages"), _WORD),
}
_REFUSED_CONTENT = {
    rb"PK\x03\x04.*(?:xl/|opendocument\.spreadsheet)": _WORKBOOK,
    rb"PK\x03\x04.*(?:word/|opendocument\.text)|\{\\rtf": _WORD,
    rb"PK\x03\x04": "a zip archive cannot be read; unpack it and give the folder",
    rb"\xd0\xcf\x11\xe0": "an Office file cannot be read; save a workbook as CSV, a text as PDF",
    rb"(?i)\s*<(?:!doctype html|html)": "a web page cannot be read; download the paper's PDF",
    rb"\W*(?:FN Clarivate|FN Thomson|PMID- |(?<=%)0 [A-Z]|Scopus\s+EXPORT DATE)": _EXPORT,
    rb"\W*1\. (?=.*\n2\. ).*\nPMID: \d": _EXPORT,  # PubMed's abstracts
}

# Tried in order, on the text's start. The patterns are compiled only when they are needed.
_SIGNS = {
    "pdf": r"%PDF-",
    "xml": r"<(?:\?xml|!DOCTYPE|article[\s>]|TEI[\s>])",
    "jsonl": r'\{ *(?:\}|"[^"\n]*" *:.*(?:\} *(?:[\r\n]|\Z)|\n\s*\{|\Z))',
    "json": r'\{\s*"|\[\s*\{\s*"',
    "ris": r"(?:.*\n){0,20}TY {1,2}- ",
    "bibtex": r"(?:(?:%.*|\r?)\n)*(?:.*\n){0,3}@[A-Za-z]+ ?\{[^\s,@{}]*(?:,\s*[\w-]+)? *=",
    "markdown": r"# \S|---\r?\n[\w-]+:",
}


def by_name(path: str) -> str | None:
    """The format that a file's extension promises, if any."""
    return _BY_EXTENSION.get(split_name(path)[1])


def identify(path: str, head: bytes, encoding: str, columns: Mapping[str, str]) -> str:
    """The format of a file that starts with `head`.

    The path is empty for a nameless stream. `columns` are the user's own names for fields.
    """
    named = by_name(path)
    if not head:
        raise InputError(EMPTY)
    if named == "pdf":  # its reader says best what else such a file is
        return named
    _refuse_foreign(path, head)
    start = head.decode(encoding, "ignore").lstrip()  # the reader reports bad bytes
    if named == "jsonl" and re.match(r'\[\s+\{|\{\r?\n\s*"', start):  # indented JSON
        return "json"
    # ".txt" promises little, since databases export RIS and tables under that name.
    format = named if named and named != "text" else _by_content(start, columns)
    if format == "xml" and not re.search(r"[<:](?:article|art|TEI)[\s>]", start.replace("\0", "")):
        raise NoPapersError("the XML is not an article; give JATS, or GROBID's TEI")
    return format


def _refuse_foreign(path: str, head: bytes) -> None:
    if refusal := _REFUSED_EXTENSIONS.get(split_name(path)[1]):
        raise InputError(refusal)
    for sign, refusal in _REFUSED_CONTENT.items():
        if re.match(sign, head, re.DOTALL):
            raise InputError(refusal)


def _by_content(start: str, columns: Mapping[str, str]) -> str:
    for format, sign in _SIGNS.items():
        if re.match(sign, start):
            return format
    return "table" if headers.opens_table(start, columns) else "text"
