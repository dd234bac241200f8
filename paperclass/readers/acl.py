"""Nguyen and Shirai's corpus of ACL papers, in its published layout: papers.txt and TXT/."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from paperclass.errors import InputError
from paperclass.paper import Paper
from paperclass.readers import documents
from paperclass.readers.entries import Entry, Place
from paperclass.readers.records import distinct

INDEX = "papers.txt"

# The columns are id, title, authors, URL, track, first label and all labels. The track would
# give the answer away, so it is not kept.
_ROW = re.compile(r"([\w-]+)\t([^\t]*)(?:\t[^\t]*){4}\t([^\t]*)")
_LABEL = re.compile(r"\[([^\[\]]+)\]")  # as in 14[Grammar and Syntax],32[Parsing]
_SECONDS_PER_PAPER = 2e-4


def is_corpus(folder: str) -> bool:
    """Whether a folder has the corpus's layout."""
    texts, index = os.path.join(folder, "TXT"), os.path.join(folder, INDEX)
    return os.path.isdir(texts) and os.path.isfile(index)


def scan_corpus(folder: str, place: Place, encoding: str) -> Iterator[Entry]:
    """One entry for each row of the index, which lies at `place`."""
    index = documents.read_file(os.path.join(folder, INDEX), "text", encoding).text
    for number, line in enumerate(index.split("\n"), 1):
        if row := _ROW.fullmatch(line):
            id, title, labels = row.groups()
            path = os.path.join(folder, "TXT", f"{id}.txt")
            read = partial(_read, path, encoding, title, distinct(_LABEL.findall(labels)))
            yield Place.of(path).later(read, _SECONDS_PER_PAPER)
        elif line.strip():
            error = InputError("not an id and six more tab-separated columns; mend the row")
            yield place.at(number).found(error)


def _read(path: str, encoding: str, title: str, labels: tuple[str, ...]) -> Paper:
    return replace(documents.read_file(path, "text", encoding), title=title, labels=labels)
