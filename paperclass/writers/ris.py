"""RIS, for Zotero and its kind: topics become keywords, and the digest a note."""

from collections.abc import Iterable, Iterator

from paperclass.paper import Result
from paperclass.writers import citation, links, phrasing
from paperclass.writers.safe import printable

_TYPES = {
    "article": "JOUR",
    "book": "BOOK",
    "conference": "CPAPER",
    "inbook": "CHAP",
    "incollection": "CHAP",
    "inproceedings": "CPAPER",
    "mastersthesis": "THES",
    "misc": "GEN",
    "phdthesis": "THES",
    "techreport": "RPRT",
    "thesis": "THES",
    "unpublished": "UNPB",
}
_LISTS = ("AU", "A1", "KW", "L1", "UR")  # under these tags, each line is an item

_Field = tuple[str, str]


def render(results: Iterable[Result], folder: str) -> Iterator[str]:
    """One record a result. Each value stays on its tag's line, so none can start a record."""
    for result in results:
        fields = _fields(result, links.link(result, folder))
        yield "".join(f"{tag}  - {printable(value)}\r\n" for tag, value in fields) + "\r\n"


def _fields(result: Result, link: links.Link) -> Iterator[_Field]:
    """The record's own fields, then ours. Our notes replace those of an earlier run."""
    own = list(
        _kept(result) if result.format == "ris" and result.fields else _converted(result, link)
    )
    notes = {f"paperclass {name}: ": text for name, text in _notes(result, link)}
    yield "TY", dict(own).get("TY") or "JOUR"
    for tag, value in own:
        if tag != "TY" and not (tag == "N1" and value.startswith(tuple(notes))):
            yield tag, value
    keywords = {value.casefold() for tag, value in own if tag == "KW"}
    yield from (("KW", label) for label, _ in result.topics if label.casefold() not in keywords)
    yield from (("N1", start + text) for start, text in notes.items())
    yield "ER", ""


def _kept(result: Result) -> Iterator[_Field]:
    for tag, value in result.fields:
        yield from ((tag, item) for item in (value.split("\n") if tag in _LISTS else [value]))


def _converted(result: Result, link: links.Link) -> Iterator[_Field]:
    fields = [
        ("TY", _TYPES.get(dict(result.fields).get("entrytype", ""), "")),
        ("ID", result.id),
        ("TI", phrasing.title(result)),
        *((fact.tag, fact.value) for fact in citation.facts(result)),
        ("AB", result.abstract),
        ("L1", link.path if link.path.lower().endswith(".pdf") else ""),
    ]
    return ((tag, value) for tag, value in fields if value)


def _notes(result: Result, link: links.Link) -> Iterator[_Field]:
    if result.error is not None:
        yield "error", links.error(result, link)
        return
    yield "topics", "; ".join(phrasing.verdict(result))
    best = phrasing.best_sentences(result).items()
    if digest := [f"{phrasing.role_name(role)}: {phrasing.cited(s)}" for role, s in best if s]:
        yield "digest", " | ".join(digest)
