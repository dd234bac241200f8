"""Records: JSON Lines, JSON, and mappings from Python. Every field is optional."""

import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from paperclass.errors import InputError
from paperclass.paper import Fields, Line, Paper, Phrase, Section, Sentence
from paperclass.readers import streams
from paperclass.readers.entries import Entry, Place, mended

Record = Mapping[str, Any]

_TEXTS = ("title", "abstract", "text", "sections", "lines", "headings", "sentences")
_KNOWN = frozenset(("id", "labels", *_TEXTS))
_SECONDS_PER_BYTE = 5e-9
_LEADING_ID = re.compile(rb'\{\s*"id":\s*"([ !#-\[\]-~]+)"')


def scan_lines(lines: Iterable[bytes], place: Place, columns: Mapping[str, str]) -> Iterator[Entry]:
    """One entry for each line that is not blank. The JSON is parsed when the entry is read."""
    empty = True
    for number, line in enumerate(lines, 1):
        streams.check_size(len(line), streams.MAX_PAPER_BYTES, f"line {number}")
        if line.isspace():
            continue
        empty = False
        id = _LEADING_ID.match(line)  # so that even a broken record is reported by its id
        here = place.at(number, id[1].decode() if id else "")
        yield here.later(partial(_read_line, line, columns), len(line) * _SECONDS_PER_BYTE)
    if empty:
        raise InputError(streams.EMPTY)


def scan_json(text: str, place: Place, columns: Mapping[str, str]) -> Iterator[Entry]:
    """The entries of a JSON document: one record, or an array of them."""
    if re.match(r"\{.*\}\n\s*\{", text):  # JSON Lines, whatever the file is called
        yield from scan_lines(io.BytesIO(mended(text).encode()), place, columns)
        return
    value = _parse(text)
    records = value if isinstance(value, list) else [value]
    if not any(isinstance(r, dict) and _has_text(_renamed(r, columns)) for r in records):
        raise InputError('no record has a "title", "abstract", "text" or "sections"; add one')
    for number, record in enumerate(records, 1):
        here = place.at(number, unit="record") if records is value else place
        yield record_entry(record, here, columns)


def record_entry(record: object, place: Place, columns: Mapping[str, str]) -> Entry:
    """The entry of a record that is already in memory."""
    try:
        paper = read_record(record, columns)
    except InputError as error:
        id = record.get("id") if isinstance(record, Mapping) else None
        return place._replace(id=mended(id) if isinstance(id, str) else place.id).found(error)
    return place._replace(id=paper.id or place.id).found(paper)


def read_record(given: object, columns: Mapping[str, str]) -> Paper:
    """A record as a Paper. Titles, sections and sentences are kept as given, one for one."""
    if not isinstance(given, Mapping):
        raise InputError('not a record; write one like {"title": "...", "abstract": "..."}')
    record = _renamed(given, columns)
    text, labels = _text(record), record.get("labels")
    return Paper(
        id=_name(record.get("id"), "id"),
        title=_text(record, "title"),
        abstract=_text(record, "abstract"),
        text=text.replace("\r\n", "\n") if "\r" in text else text,
        lines=tuple(Line(_text(r), label=_text(r, "label")) for r in _parts(record, "lines")),
        sections=_sections(record),
        labels=distinct(_name(label, "labels") for label in labels)
        if isinstance(labels, list | tuple)
        else split_labels(_name(labels, "labels")),
        phrases=tuple(Phrase(_text(r), _text(r, "role")) for r in _parts(record, "phrases")),
        format="jsonl",
        fields=tuple(
            (mended(str(key)), mended(str(value)))
            for key, value in record.items()
            if str(key).lower() not in _KNOWN and isinstance(value, str | int | float)
        ),
    )


def values_of(record: Fields, field: str, usual: str, columns: Mapping[str, str]) -> list[str]:
    """A field's values in a RIS or BibTeX record, under the first of its names that has any.

    The user's name comes first, and keywords never stand in for the labels that it names.
    """
    own = [columns[field].lower()] if field in columns else []
    names = own if own and field == "labels" else own + usual.split()
    values = ([value for name, value in record if name.lower() == wanted] for wanted in names)
    return next(filter(any, values), [""])


def split_labels(text: str) -> tuple[str, ...]:
    """Split at semicolons, bars and line ends, but not at commas, which label names contain."""
    return distinct(re.split(r"[;|\n]", text))


def distinct(labels: Iterable[str]) -> tuple[str, ...]:
    """Labels in their first order, trimmed, without blanks or repeats."""
    return tuple(dict.fromkeys(filter(None, map(str.strip, labels))))


def _read_line(line: bytes, columns: Mapping[str, str]) -> Paper:
    try:
        text = line.decode(streams.UTF8)
    except UnicodeError:
        raise streams.not_text(streams.UTF8) from None
    return read_record(_parse(text.rstrip()), columns)


def _parse(text: str) -> object:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}" if "\n" in text else f"column {error.colno}"
        cause = error.msg.removesuffix(" at").lower()
        raise InputError(f"not valid JSON ({cause} at {where}); mend or remove it") from None
    except (RecursionError, ValueError):
        raise InputError("the JSON nests too deeply or has a huge number; simplify it") from None


def _renamed(record: Record, columns: Mapping[str, str]) -> Record:
    """The record under our names: keys in any case, and the user's own keys for fields."""
    lower = {str(key).lower(): value for key, value in record.items()}
    named = {
        field: record.get(key, lower.get(key.lower()))
        for field, key in columns.items()
        if key.lower() in lower or field == "labels"
    }
    return {**{key: lower[key] for key in _KNOWN.intersection(lower)}, **record, **named}


def _has_text(record: Record) -> bool:
    return any(key in record for key in _TEXTS)


def _sections(record: Record) -> tuple[Section, ...]:
    """From "sections", or from the "headings" or loose "sentences" of training data."""
    if parts := _parts(record, "sections"):
        return tuple(map(_section, parts))
    if parts := _parts(record, "headings"):
        return tuple(Section(_text(r), kind=_text(r, "class") or None) for r in parts)
    parts = _parts(record, "sentences")
    return tuple(Section(_text(r, "heading"), sentences=(_sentence(r),)) for r in parts)


def _section(record: Record) -> Section:
    return Section(
        heading=_text(record, "heading"),
        text=_text(record),
        sentences=tuple(map(_sentence, _parts(record, "sentences"))),
        level=_ordinal(record.get("level")),
        kind=_text(record, "class") or None,
    )


def _sentence(record: Record) -> Sentence:
    role = _name(record.get("role"), "role") or None
    return Sentence(_text(record), role, page=_ordinal(record.get("page")))


def _parts(record: Record, key: str) -> Sequence[Record]:
    """A list of objects, in which a bare string stands for {"text": string}."""
    parts = record.get(key)
    if parts is None:
        return ()
    if not isinstance(parts, list | tuple) or not all(isinstance(p, dict | str) for p in parts):
        raise InputError(f'"{key}" must be a list of objects, such as [{{"text": "..."}}]')
    return [{"text": part} if isinstance(part, str) else part for part in parts]


def _text(record: Record, key: str = "text") -> str:
    value = record.get(key)
    if isinstance(value, str):
        return mended(value)
    if value is None or (isinstance(value, float) and value != value):  # a data frame's NaN
        return ""
    raise InputError(f'"{key}" must be a string, not {type(value).__name__}')


def _name(value: object, key: str) -> str:
    """An id, label or role, for which a whole number also serves."""
    return str(value) if type(value) is int else _text({key: value}, key)


def _ordinal(value: object) -> int | None:
    return value if type(value) is int and 0 < value < 100_000 else None
