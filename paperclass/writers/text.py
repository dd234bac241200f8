"""The terminal view: a short block for each paper."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from paperclass.paper import Result
from paperclass.writers import phrasing
from paperclass.writers.safe import printable
from paperclass.writers.terminal import BOLD, DIM, GLUE, cells, paint, wrap

GREEN, YELLOW, BLUE, MAGENTA, CYAN = "32", "33", "34", "35", "36"
_ROLE_COLOURS = {"problem": MAGENTA, "method": BLUE, "data": GREEN, "result": CYAN}
_INDENT = "  "

_Span = tuple[str, str]  # text and its style
_Row = tuple[_Span, list[_Span]]  # a label and what follows it


def render(results: Iterable[Result], colour: bool, width: int) -> Iterator[str]:
    """A block for each paper. Failures are left out: they belong on standard error."""
    for result in results:
        if result.error is None:
            yield "\n".join(_block(result, colour, width)) + "\n\n"


def _block(result: Result, colour: bool, width: int) -> Iterator[str]:
    def lines(spans: list[_Span], room: int) -> list[str]:
        return wrap("".join(paint(printable(t), s if colour else "") for t, s in spans), room)

    yield from lines([(text, _bold(role)) for text, role in phrasing.title_parts(result)], width)
    if origin := phrasing.origin(result):
        yield from lines([(origin, DIM)], width)
    rows = list(_rows(result))
    gutter = min(max(cells(label) for (label, _), _ in rows), width // 3)
    for label, spans in rows:
        left, right = lines([label], gutter), lines(spans, width - gutter - 2 * len(_INDENT))
        for name, line in zip_longest(left, right, fillvalue=""):
            yield f"{_INDENT}{name}{' ' * (gutter - cells(name))}{_INDENT}{line}".rstrip()


def _rows(result: Result) -> Iterator[_Row]:
    yield ("Topics", BOLD), _topics(result)
    if result.title_phrases:
        phrases = [
            [(phrase.text, _ROLE_COLOURS.get(phrase.role, "")), (f" ({phrase.role})", DIM)]
            for phrase in result.title_phrases
        ]
        yield ("Title", BOLD), _joined(phrases)
    for role, sentence in phrasing.best_sentences(result).items():
        spans = [(phrasing.NOT_FOUND, DIM)]
        if sentence:
            spans = [(sentence.text + " ", ""), (phrasing.page(sentence).replace(" ", GLUE), DIM)]
        yield (phrasing.role_name(role), _bold(role)), spans
    if headings := [[(heading, "")] for depth, heading in phrasing.outline(result) if depth == 0]:
        yield ("Outline", BOLD), _joined(headings)


def _topics(result: Result) -> list[_Span]:
    items = [[(t.label, BOLD), (" " + phrasing.confidence(t), "")] for t in result.topics]
    return _joined(items + [[(doubt, YELLOW)] for doubt in phrasing.doubts(result)])


def _joined(items: list[list[_Span]]) -> list[_Span]:
    """A list whose lines break between its items, where they can."""
    glued = ([(text.replace(" ", GLUE), style) for text, style in item] for item in items)
    return [span for item in glued for span in ((f"{GLUE}· ", DIM), *item)][1:]


def _bold(role: str) -> str:
    return f"{BOLD};{_ROLE_COLOURS[role]}" if role in _ROLE_COLOURS else BOLD
