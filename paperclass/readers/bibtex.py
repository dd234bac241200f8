"""BibTeX and BibLaTeX: braces, quotes, @string macros and "#" concatenation."""

import re
from collections.abc import Iterator, Mapping

from paperclass.errors import InputError
from paperclass.paper import Fields, Paper
from paperclass.readers.entries import Entry, NoPapersError, Place
from paperclass.readers.latex import plain_text
from paperclass.readers.records import distinct, values_of

_KEYWORDS = "keywords keyword author_keywords"  # the names that may hold labels, best first
_VERBATIM = frozenset({"url", "doi", "file", "eprint", "pdf"})  # "~" and "--" mean themselves
_MAX_EXPANSION = 100  # times the file's length; macros of macros can grow without end

# The file is cut at each entry's start, so that an unclosed brace spoils only its own entry.
# "@me (a bot)" in an abstract starts none.
_START = re.compile(r"(?m)(?:^[\ufeff \t]*|(?<=\})[, \t]*)@ ?([A-Za-z]+)\s*(?:\{|\((?![\w ]*\)))")
_KEY = re.compile(r"([^,=]*),|([^,={}()]*)(?=[})])|")
_GAP = re.compile(r"[\s,]*(?:%.*[\s,]*)*")
_NAME = re.compile(r"([^\s=,{}\"#][^=,{}\"#\n]*)=\s*")
_BARE = re.compile(r"[^\s,#{}()\"]*")
_JOIN = re.compile(r"\s*#\s*")
_DELIMITER = re.compile(r'\\"|[{}"]')  # as in BibTeX itself, a backslash does not hide a brace


def scan_bibtex(text: str, place: Place, columns: Mapping[str, str]) -> Iterator[Entry]:
    """One entry for each @article, @book and so on. Text between them is passed over."""
    parser = _Parser(_MAX_EXPANSION * len(text))
    empty = True
    for number, kind, body in _chunks(text):
        key = _KEY.match(body)
        assert key  # the pattern's last branch is empty
        here = place.at(number, " ".join((key[1] or key[2] or "").split()))
        try:
            if kind == "string":
                parser.macros.update(parser.fields(body, 0))
            elif kind not in ("comment", "preamble"):
                empty = False
                yield here.found(_paper(kind, parser.fields(body, key.end()), columns))
        except InputError as error:
            yield here.found(error)
    if empty:
        raise NoPapersError("no BibTeX entry was found; each starts like @article{key,")


def _chunks(text: str) -> Iterator[tuple[int, str, str]]:
    """Each entry's line number, its type, and the text up to the next entry."""
    starts = list(_START.finditer(text))
    number, counted = 1, 0
    for start, end in zip(starts, [*(later.start() for later in starts[1:]), len(text)]):
        number += text.count("\n", counted, start.start())
        counted = start.start()
        yield number, start[1].lower(), text[start.end() : end]


def _paper(kind: str, raw: Fields, columns: Mapping[str, str]) -> Paper:
    fields = tuple((name, _plain(name, value)) for name, value in raw)
    return Paper(
        id=values_of(fields, "id", "", columns)[-1],
        title=values_of(fields, "title", "title", columns)[-1],
        abstract=values_of(fields, "abstract", "abstract", columns)[-1],
        text=values_of(fields, "text", "", columns)[-1],
        labels=_labels(values_of(raw, "labels", _KEYWORDS, columns)),
        format="bibtex",
        fields=(("entrytype", kind), *fields),
    )


def _plain(name: str, value: str) -> str:
    if name in _VERBATIM:
        return re.sub(r"\{?\\([_%&#])\}?", r"\1", value) if name in ("doi", "url") else value
    if name == "author":  # "{Food and Drug Administration}" is one
        value = re.sub(r"(\{[^{}]*\})|(?<!\s)\s+and\s", lambda found: found[1] or "; ", value)
    return plain_text(value)


def _labels(values: list[str]) -> tuple[str, ...]:
    """Commas part keywords, as is BibTeX's custom, unless braces, ";" or "|" say otherwise."""
    labels: list[str] = []
    for value in values:
        if re.search(r"[;|]", value):
            labels += re.split(r"[;|]", value)
        else:
            labels += re.findall(r"(?:\{[^{}]*\}|[^,])+", value)
    return distinct(map(plain_text, labels))


class _Parser:
    """Reads `name = value` lists, and keeps the macros that have been defined so far."""

    def __init__(self, allowance: int) -> None:
        self.macros: dict[str, str] = {}
        self._allowance = allowance  # characters that macros may still expand to

    def fields(self, body: str, position: int) -> Fields:
        """The fields from `position` to the entry's closing brace, with their LaTeX intact."""
        fields: list[tuple[str, str]] = []
        while True:
            position = _skip(_GAP, body, position)
            if body.startswith(("}", ")"), position):
                return tuple(fields)
            name = _NAME.match(body, position)
            if not name:
                found = repr(body[position : position + 30]) if body[position:] else "its end"
                raise InputError(f'the entry needs "name = value" or "}}" at {found}; mend it')
            value, position = self._value(body, name.end())
            fields.append((name[1].strip().lower(), value))

    def _value(self, body: str, position: int) -> tuple[str, int]:
        pieces = []
        while True:
            if body.startswith(("{", '"'), position):
                end = _closed(body, position)
                pieces.append(body[position + 1 : end - 1])
            else:
                end = _skip(_BARE, body, position)
                pieces.append(self._expand(body[position:end]))
            position = _skip(_JOIN, body, end)
            if position == end:
                return "".join(pieces), end

    def _expand(self, word: str) -> str:
        """A macro's text. A number, a month or an unknown macro stands for itself."""
        text = self.macros.get(word.lower(), word)
        if len(text) > self._allowance:
            raise InputError("the @string macros expand too far; write the values out")
        self._allowance -= len(text)
        return text


def _skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position


def _closed(body: str, start: int) -> int:
    """The position after the brace or quote that closes the one at `start`."""
    closer = "}" if body[start] == "{" else '"'
    depth = 0
    for mark in _DELIMITER.finditer(body, start + 1):
        if depth == 0 and mark[0] == closer:
            return mark.end()
        depth += (mark[0] == "{") - (mark[0] == "}")
    raise InputError("a brace or quote in the entry is never closed; close it")
