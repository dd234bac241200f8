"""Which column of a table holds which field, by what people call it."""

import re
from collections.abc import Mapping, Sequence

# For each field, the headers that name it, best first. Labels that somebody chose come before an
# author's keywords; "ut" comes before "id", under which Web of Science lists keywords.
_NAMES = {
    "id": "ut utuniquewosid id paperid submissionid key eid pmid #",
    "title": "title articletitle documenttitle papertitle itemtitle primarytitle ti",
    "abstract": "abstract abstractnote ab summary",
    "text": "text fulltext body",
    "labels": "labels label topics topic categories category class tags manualtags keywords "
    "authorkeywords de indexkeywords automatictags",
    "file": "file filename filepath path pdf",
}
CONTENT = ("title", "abstract", "text", "file")
FIELDS = tuple(_NAMES)

_MARKS = re.compile(r"[\s_()*:.\"-]+")
# Failing those: "Submission Title", though not "Source Title"; "Abstract (250 words)".
_LOOSE = re.compile(
    r"\W*(?:article|document|manuscript|paper|poster|submission|talk)?[ _-]?"
    r"(title|abstract)(?:[ _]?text)?[ *:\"]*(?:[(\[]|$)"
)
_TOP_LINES = 5  # among which a table of no telling name has its header
_TELLING = frozenset("id abstract ab text file label labels keywords author authors year".split())


def positions(header: Sequence[str], columns: Mapping[str, str]) -> dict[str, int]:
    """The column of each field. The user's choices come first, and no column serves twice."""
    exact = {_MARKS.sub("", name.casefold()): at for at, name in reversed(list(enumerate(header)))}
    loose = [(m[1], at) for at, name in enumerate(header) if (m := _LOOSE.match(name.casefold()))]
    named = {field: exact.get(_MARKS.sub("", name.casefold())) for field, name in columns.items()}
    found = {field: at for field, at in named.items() if at is not None}
    for field, names in _NAMES.items():
        usual = [*map(exact.get, names.split()), *(at for kind, at in loose if kind == field)]
        free = [at for at in usual if at is not None and at not in found.values()]
        if free and field not in columns:
            found[field] = free[0]
    return found


def opens_table(text: str, columns: Mapping[str, str]) -> bool:
    """Whether a text with no telling name is a table. "Text, Topics, and Tags" is a title."""
    for number, line in enumerate(text.split("\n", _TOP_LINES)[:_TOP_LINES]):
        cells = re.split(r"[,;\t]", line.lower())
        # Lower down, a paper has lines such as "Keywords: summary, text".
        if number == 0 or ("title" in line.lower() and ":" not in line):
            found = positions(cells, columns)
            telling = len(_TELLING.intersection(cell.strip('" \r') for cell in cells))
            if telling + len(found) * ("title" in found) > 1 or found.keys() & columns:
                return True
    return False
