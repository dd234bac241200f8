"""Which column of a table holds which field, by what people call it."""

import re
from collections.abc import Mapping, Sequence

# For each field, the headers that name it, best first. Labels that somebody chose come before an
# author's keywords; "ut" comes before "id", under which Web of Science lists keywords.
_NAMES = {
    "id": "ut id key eid pmid #",
    "title": "title ti",
    "abstract": "abstract abstractnote abstracttext ab summary description",
    "text": "text fulltext body",
    "labels": "labels label topics topic categories category class tags manualtags keywords "
    "authorkeywords de indexkeywords automatictags",
    "file": "file filename filepath path pdf",
}
CONTENT = ("title", "abstract", "text", "file")
FIELDS = tuple(_NAMES)
_TOP_LINES = 5  # among which a table of no telling name has its header

_MARKS = re.compile(r"[\s_()*:.\"-]+")
# "Paper Title" is a title, unlike "Source Title"; and "Abstract (250 words)" is an abstract.
_PADDING = re.compile(
    r"^\s*(?:article|document|item|manuscript|paper|poster|primary|submission|talk)"
    r"(?=[\s_-]*(?:id|title|abstract))|[(\[].*"
)


def positions(header: Sequence[str], columns: Mapping[str, str]) -> dict[str, int]:
    """The column of each field. The user's choices come first, and no column serves twice."""
    backwards = [(name.casefold(), at) for at, name in enumerate(header)][::-1]  # so the first wins
    exact = {_MARKS.sub("", name): at for name, at in backwards}
    loose = {_MARKS.sub("", _PADDING.sub("", name)): at for name, at in backwards} | exact
    named = {field: exact.get(_MARKS.sub("", name.casefold())) for field, name in columns.items()}
    found = {field: at for field, at in named.items() if at is not None}
    for field, names in _NAMES.items():
        usual = [loose[x] for x in names.split() if x in loose and loose[x] not in found.values()]
        if usual and field not in columns:
            found[field] = usual[0]
    return found


def opens_table(text: str, columns: Mapping[str, str]) -> bool:
    """Whether a text with no telling name is a table. "Text, Speech and Dialogue" is a title."""
    for number, line in enumerate(text.split("\n", _TOP_LINES)[:_TOP_LINES]):
        cells = re.split(r"[,;\t]", line.lower())
        # Lower down, a paper has lines such as "Keywords: summary, text".
        if number == 0 or ("title" in line.lower() and ":" not in line):
            found = positions(cells, columns)
            cited = {cell.strip('" \r') for cell in cells} & {"author", "authors", "year"}
            if len(found) + len(cited) > 1 or not found.keys().isdisjoint(columns):
                return True
    return False
