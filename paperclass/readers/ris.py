"""RIS, as reference managers and databases export it."""

import re
from collections.abc import Iterator, Mapping

from paperclass.paper import Fields, Paper
from paperclass.readers.entries import Entry, NoPapersError, Place
from paperclass.readers.records import split_labels, values_of

# For each field, the tags that may hold it, best first.
TAGS = {"id": "id", "title": "ti t1 ct bt", "abstract": "ab n2", "text": "", "labels": "kw k1"}


def scan_ris(text: str, place: Place, columns: Mapping[str, str]) -> Iterator[Entry]:
    empty = True
    for number, fields in _records(text):
        value = {f: "\n".join(values_of(fields, f, tags, columns)) for f, tags in TAGS.items()}
        paper = Paper(
            title=" ".join(value["title"].split()),
            abstract=" ".join(value["abstract"].split()),
            text=value["text"],
            labels=split_labels(value["labels"]),
            format="ris",
            fields=fields,
        )
        if paper.title or paper.abstract or "TY" in dict(fields):  # else it is a stray line
            empty = False
            yield place.at(number, " ".join(value["id"].split())).found(paper)
    if empty:
        raise NoPapersError('no RIS record was found; each starts with a line like "TY  - JOUR"')


def _records(text: str) -> Iterator[tuple[int, Fields]]:
    """Each record's first line number and its tags. Lines between records are passed over."""
    # Two spaces precede the dash, unless the file shows otherwise: "AI - a survey" is no tag.
    gap = " {1,2}" if "TY - " in text and "TY  - " not in text else "  "
    tagged = re.compile(rf"[\ufeff \t]*([A-Za-z][A-Za-z0-9]){gap}-(.*)")
    record: list[tuple[str, list[str]]] = []
    start, typed = 0, False
    for number, line in enumerate([*text.split("\n"), "ER  -"], 1):
        match = tagged.match(line)
        if not match:
            if record and line.strip():
                record[-1][1].append(line.strip())
            continue
        tag = match[1].upper()
        if record and (tag == "ER" or (tag == "TY" and typed)):
            yield start, tuple((name, "\n".join(parts).strip()) for name, parts in record)
            record, typed = [], False
        if tag != "ER":
            start = start if record else number
            typed = typed or tag == "TY"
            record.append((tag, [match[2].strip()]))
