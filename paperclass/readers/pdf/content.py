"""Run a page's content stream, and note where it puts text (ISO 32000, 8.4 and 9.4).

One regular expression splits the stream at the few operators that bear on text, so drawing
costs no Python at all. What lies between two of them ends with the second one's operands.
"""

import re
from collections import deque
from collections.abc import Iterator
from typing import Any, NamedTuple

from paperclass.errors import InputError
from paperclass.readers.pdf import limits
from paperclass.readers.pdf.document import MALFORMED, Document
from paperclass.readers.pdf.fonts import Font, load_font, unreadable_font
from paperclass.readers.pdf.geometry import EVERYWHERE, IDENTITY, Matrix, clipped, moved, product
from paperclass.readers.pdf.runs import Run, State, show
from paperclass.readers.pdf.syntax import STRING, Dictionary, Stream, name

_TOKEN = re.compile(
    rb"(\[[^\]\[(]*(?:(?:" + STRING + rb")[^\]\[(]*)*\]?(?:\s{0,9}TJ)?"  # an array, and its TJ
    rb"|T[dDmfjJcwzLsr*]|BT|q|Q|cm|Do|'|\"|" + STRING + rb"|/[^\s/\[(<]*"
    rb"|%[^\r\n]*|BI\s.*?(?:\sEI\s|\Z))",  # comments and inline images, which may hold anything
    re.DOTALL,
)
_SAVED_STATES = 1000  # some writers save the state for every shape and never restore it
_SETTINGS = {
    b"Tc": "char_space",
    b"Tw": "word_space",
    b"Tz": "percent_scale",
    b"TL": "leading",
    b"Ts": "rise",
    b"Tr": "mode",
}


class Page(NamedTuple):
    runs: list[Run]  # in the order they are drawn
    pictured: bool  # it has an image, so without text it is not blank


class Interpreter:
    """Turns the pages of one document into runs. Fonts and forms are loaded once."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._fonts: dict[int, Font] = {}
        self._unreadable = unreadable_font()
        self._forms: dict[int, bytes] = {}
        self._runs: list[Run] = []
        self._pictured = False

    def page(self, page: Dictionary) -> Page:
        """What a page's dictionary draws."""
        document, first, self._pictured = self.document, len(self._runs), False
        content = b"\n".join(map(document.read, document.array(page, "Contents")))
        box = document.array(page, "CropBox") or document.array(page, "MediaBox")
        state = State(clipped(EVERYWHERE, box, IDENTITY), self._unreadable)
        self._execute(content, document.dictionary(page, "Resources"), state)
        return Page(self._runs[first:], self._pictured)

    def _execute(self, content: bytes, resources: Dictionary, state: State) -> None:
        saved: deque[State] = deque(maxlen=_SAVED_STATES)
        fonts: dict[bytes, Font] = {}
        line: Matrix = IDENTITY  # the start of the current line
        advance = 0.0  # from there, in text space
        operand = lead = b""  # the latest name, string or array, and the numbers before it
        for before, token in self._tokens(content):
            try:
                if token[0] in b"[(</":
                    lead, operand = before, token
                    if token.endswith(b"TJ") and token.startswith(b"["):
                        advance = self._show(token, state, line, advance)
                elif token in (b"Td", b"TD"):
                    x, y = map(float, before.rsplit(None, 2)[-2:])
                    line, advance = moved(line, x, y), 0.0
                    state.leading = -y if token == b"TD" else state.leading
                elif token == b"Tf":
                    state.size, state.font = float(before), self._unreadable
                    if operand not in fonts:
                        fonts[operand] = self._font(self._resource(resources, "Font", operand))
                    state.font = fonts[operand]
                elif token in (b"Tj", b"TJ"):
                    advance = self._show(operand, state, line, advance)
                elif token in (b"Tm", b"BT"):
                    line, advance = _numbers(before, 6) if token == b"Tm" else IDENTITY, 0.0
                elif token in _SETTINGS:
                    setattr(state, _SETTINGS[token], *_numbers(before, 1))
                elif token == b"q":
                    saved.append(state.copy())
                elif token == b"Q":
                    state = saved.pop()
                elif token == b"cm":
                    state.matrix = product(_numbers(before, 6), state.matrix)
                elif token in (b"T*", b"'", b'"'):
                    line, advance = moved(line, 0, -state.leading), 0.0
                    if token == b'"':
                        state.word_space, state.char_space = _numbers(lead, 2)
                    if token != b"T*":
                        advance = self._show(operand, state, line, advance)
                elif token == b"Do":
                    self._draw(self._resource(resources, "XObject", operand), resources, state)
            except InputError:
                raise
            except MALFORMED:
                continue  # as in a viewer, one bad operator does not spoil the page

    def _tokens(self, content: bytes) -> Iterator[tuple[bytes, bytes]]:
        """Each token of interest, after the bytes that were skipped to reach it."""
        # The pattern keeps a note of each bracket and escape, so they are counted first.
        brackets = content.count(b"(") + content.count(b"\\")
        limits.check(brackets, limits.MAX_STRINGS, "strings on one page")
        parts = _TOKEN.split(content, limits.MAX_TOKENS + 1)
        limits.check(len(parts) // 2, limits.MAX_TOKENS, "operators on one page")
        self.document.budget.spend(limits.PART + len(parts) + len(content) // limits.BYTES_PER_STEP)
        return zip(parts[::2], parts[1::2])

    def _show(self, operand: bytes, state: State, line: Matrix, advance: float) -> float:
        size = len(operand)
        if size > limits.MAX_STRING or len(self._runs) > limits.MAX_RUNS:
            limits.check(size, limits.MAX_STRING, "bytes in one line of text")
            limits.check(len(self._runs), limits.MAX_RUNS, "separate pieces of text")
        self.document.budget.spend(size)
        return show(operand, state, line, advance, self._runs)

    def _resource(self, resources: Dictionary, kind: str, token: bytes) -> Any:
        named = self.document.dictionary(resources, kind)
        return self.document.resolve(named.get(name(token[:256])))

    def _font(self, entries: Dictionary) -> Font:
        if id(entries) not in self._fonts:
            self.document.budget.spend(limits.PART)
            self._fonts[id(entries)] = self._unreadable  # and so it stays, if loading fails
            self._fonts[id(entries)] = load_font(self.document, entries)
        return self._fonts[id(entries)]

    def _draw(self, form: Any, resources: Dictionary, state: State) -> None:
        """Run a form. Images, and forms that only draw, are passed over."""
        document = self.document
        if not isinstance(form, Stream) or document.get(form.entries, "Subtype", "") != "Form":
            self._pictured = True
            return
        if form.number not in self._forms:
            content = document.read(form)
            self._forms[form.number] = content if b"BT" in content or b"Do" in content else b""
        if content := self._forms[form.number]:
            state = state.copy()
            state.depth += 1
            limits.check_nesting(state.depth)
            matrix = tuple(document.array(form.entries, "Matrix")) or IDENTITY
            state.matrix = product(matrix, state.matrix)
            state.clip = clipped(state.clip, document.array(form.entries, "BBox"), state.matrix)
            self._execute(content, document.get(form.entries, "Resources", resources), state)


def _numbers(operands: bytes, count: int) -> tuple[float, ...]:
    """The last `count` numbers."""
    words = operands.rsplit(None, count)
    if len(words) < count:
        raise ValueError("too few operands")
    return tuple(map(float, words[-count:]))
