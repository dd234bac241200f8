"""Lining up two files of `classify` output with the gold labels, for the significance test."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence

from paperclass.errors import CorpusError, InputError
from paperclass.pipeline.corpus import listing, spellings
from paperclass.readers import Entry

_Row = tuple[str, str, Sequence[str]]  # a paper's id, source and labels


def aligned(gold: Iterable[Entry], *paths: str) -> list[list[list[str]]]:
    """The gold labels and then each file's, over the labelled papers, in the same order."""
    rows = [(paper.id, paper.source, paper.labels) for paper in (entry.read() for entry in gold)]
    shared = {id for id, n in Counter(id for id, _, _ in rows).items() if n > 1}
    known = _by_name(rows, shared, "the gold standard")
    wanted = [name for name, labels in known.items() if labels]
    if not wanted:
        raise CorpusError("the gold standard has no labels: name the labelled corpus first")
    systems = [known]
    for path in paths:
        found = _by_name(_answers(path), shared, path)
        if missing := [name for name in wanted if name not in found]:
            raise CorpusError(f"{path}: lacks ids of the gold standard: {listing(missing)}")
        if extra := [name for name in found if name not in known]:
            raise CorpusError(f"{path}: has ids that the gold standard lacks: {listing(extra)}")
        systems.append(found)
    spelled = spellings(x for system in systems for labels in system.values() for x in labels)
    return [[[spelled[x] for x in system[name]] for name in wanted] for system in systems]


def _by_name(rows: Sequence[_Row], shared: set[str], where: str) -> dict[str, Sequence[str]]:
    """Papers go by id, and by source as well where files share a stem."""
    names = [f"{id} ({source})" if id in shared else id for id, source, _ in rows]
    if twice := [name for name, n in Counter(names).items() if n > 1]:
        raise CorpusError(f"{where}: duplicate ids: {listing(twice)}")
    return {name: labels for name, (_, _, labels) in zip(names, rows)}


def _answers(path: str) -> list[_Row]:
    rows: list[_Row] = []
    number = 0
    try:
        with open(path, "rb") as file:
            for number, line in enumerate(file, 1):  # noqa: B007 (the error names the line)
                if line.strip():
                    record = json.loads(line)
                    topics = [] if "error" in record else record["topics"]
                    labels = [str(topic["label"]) for topic in topics]
                    rows.append((str(record["id"]), str(record.get("source")), labels))
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from error
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        message = f"{path}, line {number}: not what `classify --format jsonl` writes"
        raise InputError(message) from error
    return rows
