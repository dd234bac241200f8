"""Run a page's content stream, and note where it puts text (ISO 32000, 8.4 and 9.3 to 9.4).

One regular expression splits the stream at the few operators that bear on text, so drawing
costs no Python at all. What lies between two of them ends with the second one's operands.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot
from typing import Any, NamedTuple

from paperclass.errors import InputError
from paperclass.readers.pdf import syntax
from paperclass.readers.pdf.document import MALFORMED, Document
from paperclass.readers.pdf.fonts import Font, Measured, load_font
from paperclass.readers.pdf.limits import BYTES_PER_STEP, MAX_RUNS, check_nesting, too_much
from paperclass.readers.pdf.syntax import STRING, Dictionary, Stream

Matrix = tuple[float, ...]  # a, b, c, d, e, f
Box = tuple[float, float, float, float]  # left, bottom, right, top

WORD_GAP = 0.13  # em: a wider gap is written as spaces
SPACE = 0.1  # em that each of those spaces stands for
PIECE_GAP = 0.8  # em: a wider gap may part two columns or cells

_OUTLINED = 2  # the rendering mode with which word processors fake bold
_IDENTITY = (1.0, 0.0, 0.0, 1.0, 0.0, 0.0)
_EVERYWHERE = (-1e9, -1e9, 1e9, 1e9)
_BROKEN = Font("", False, False, {}, {}, 0.5)  # its text is unknown, but counts as lost
_OPERATOR = re.compile(
    rb"(\[[^\]\[(]*(?:(?:" + STRING + rb")[^\]\[(]*)*\]?(?:\s{0,9}TJ)?"
    rb"|T[dDmfjJcwzLsr*]|" + STRING + rb"|BT|q|Q|cm|Do|'|\"|/[^\s/\[(<]*|%[^\r\n]*"
    rb"|BI\s.*?(?:\sEI\s|\Z))",
    re.DOTALL,
)
_PIECE = re.compile(rb"([^(<]{0,99})(" + STRING + rb")", re.DOTALL)


class Run(NamedTuple):
    """Text on one baseline in one font. x grows along the text and y down the page, in points."""

    text: str
    left: float
    right: float
    y: float
    size: float
    font: Font
    turn: int  # quarter turns from the page's own axes to the text's
    bold: bool
    depth: int  # of the forms that draw it: figures lie deeper than the text


@dataclass
class _State:
    """The graphics state that bears on text."""

    matrix: Matrix = _IDENTITY
    clip: Box = _EVERYWHERE
    font: Font = _BROKEN
    size: float = 0.0
    char_space: float = 0.0
    word_space: float = 0.0
    scale: float = 1.0
    leading: float = 0.0
    rise: float = 0.0
    mode: float = 0.0

    def copy(self) -> "_State":
        return _State(*vars(self).values())


_SETTERS = {
    b"Tc": "char_space",
    b"Tw": "word_space",
    b"TL": "leading",
    b"Ts": "rise",
    b"Tr": "mode",
}


class Interpreter:
    """Turns the pages of one document into runs. Fonts and measured strings are shared."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._fonts: dict[int, Font] = {}
        self._forms: dict[int, bytes] = {}
        self._measured: dict[Font, dict[bytes, Measured]] = {}
        self._runs: list[Run] = []
        self._room = MAX_RUNS

    def runs(self, page: Dictionary) -> list[Run]:
        """The page's text, in the order it is drawn."""
        document, self._runs = self.document, []
        content = b"\n".join(map(document.read, document.array(page, "Contents")))
        box = document.array(page, "CropBox") or document.array(page, "MediaBox")
        state = _State(clip=_clipped(_EVERYWHERE, box, _IDENTITY))
        self._execute(content, document.get(page, "Resources", {}), state, 0)
        return self._runs

    def _execute(self, content: bytes, resources: Dictionary, state: _State, depth: int) -> None:
        check_nesting(depth)
        budget = self.document.budget
        parts = _OPERATOR.split(content, budget.steps // 4 + 1)
        budget.spend(2 * len(parts) + len(content) // BYTES_PER_STEP)
        saved: list[_State] = []
        line: Matrix = _IDENTITY  # the start of the current line
        advance = 0.0  # from there, in text space
        operand = b""  # the latest name, string or array
        for before, token in zip(parts[::2], parts[1::2]):
            try:
                if token[0] in b"[(</":
                    operand = token
                    if token[0] == 91 and token.endswith(b"TJ"):
                        advance = self._show(token, state, line, advance, depth)
                elif token in (b"Td", b"TD"):
                    x, y = map(float, before.rsplit(None, 2)[-2:])
                    line, advance = _moved(line, x, y), 0.0
                    if token == b"TD":
                        state.leading = -y
                elif token == b"Tf":
                    state.size, state.font = float(before), _BROKEN
                    state.font = self._font(resources, operand)
                elif token in (b"Tj", b"TJ"):
                    advance = self._show(operand, state, line, advance, depth)
                elif token in (b"Tm", b"BT"):
                    line, advance = _matrix(before) if token == b"Tm" else _IDENTITY, 0.0
                elif token in _SETTERS:
                    setattr(state, _SETTERS[token], float(before.rsplit(None, 1)[-1]))
                elif token == b"q":
                    saved.append(state.copy())
                elif token == b"Q":
                    state = saved.pop()
                elif token == b"cm":
                    state.matrix = _product(_matrix(before), state.matrix)
                elif token == b"Tz":
                    state.scale = float(before.rsplit(None, 1)[-1]) / 100
                elif token in (b"T*", b"'", b'"'):
                    line, advance = _moved(line, 0, -state.leading), 0.0
                    if token != b"T*":
                        advance = self._show(operand, state, line, advance, depth)
                elif token == b"Do":
                    self._draw(resources, operand, state.copy(), depth)
            except InputError:
                raise
            except MALFORMED:
                continue  # as viewers do: one bad operator does not spoil a page

    def _resource(self, resources: Dictionary, kind: str, token: bytes) -> Any:
        return self.document.resolve(self.document.get(resources, kind, {}).get(syntax.name(token)))

    def _font(self, resources: Dictionary, token: bytes) -> Font:
        entries = self._resource(resources, "Font", token)
        if id(entries) not in self._fonts:
            self._fonts[id(entries)] = _BROKEN  # and so it stays, if loading fails
            self._fonts[id(entries)] = load_font(self.document, entries)
        return self._fonts[id(entries)]

    def _draw(self, resources: Dictionary, token: bytes, state: _State, depth: int) -> None:
        """Run a form. Images, and forms that only draw, are passed over."""
        document, form = self.document, self._resource(resources, "XObject", token)
        if not isinstance(form, Stream) or document.get(form.entries, "Subtype", "") != "Form":
            return
        if form.number not in self._forms:
            content = document.read(form)
            self._forms[form.number] = content if b"BT" in content or b"Do" in content else b""
        if content := self._forms[form.number]:
            matrix = tuple(document.array(form.entries, "Matrix")) or _IDENTITY
            state.matrix = _product(matrix, state.matrix)
            state.clip = _clipped(state.clip, document.array(form.entries, "BBox"), state.matrix)
            self._execute(
                content, document.get(form.entries, "Resources", resources), state, depth + 1
            )

    def _show(self, operand: bytes, state: _State, line: Matrix, x: float, depth: int) -> float:
        """Add the runs of a string, or an array of strings and shifts; return the new advance."""
        font, size = state.font, state.size
        self.document.budget.spend(len(operand) >> 2)
        measured = self._measured.setdefault(font, {})
        # Lengths are in units of the font size, until a run is placed.
        unit = size * state.scale
        char_space, word_space = state.char_space / size, state.word_space / size
        word_gap, space, piece_gap = WORD_GAP * font.em, SPACE * font.em, PIECE_GAP * font.em
        run, start = "", 0.0
        x = end = x / unit
        for shift, token in _PIECE.findall(operand, operand[0] == 91):
            if shift:
                x -= _shift(shift)
            if token not in measured:
                measured[token] = font.measure(syntax.string(token))
            text, width, glyphs, spaces = measured[token]
            if not run:
                start = x
            elif word_gap < (gap := x - end) < piece_gap:
                run += " " * int(gap / space)
            elif gap >= piece_gap or gap < -2 * word_gap:
                self._place(run, start * unit, end * unit, state, font, line, depth)
                run, start = "", x
            if char_space or word_space:
                width += len(glyphs) * char_space + spaces * word_space
                if char_space > word_gap or word_space < -word_gap:
                    text = _respaced(glyphs, font, char_space, word_space)
            run += text
            x += width
            end = x - char_space
        self._place(run, start * unit, end * unit, state, font, line, depth)
        return x * unit

    def _place(
        self,
        text: str,
        start: float,
        end: float,
        state: _State,
        font: Font,
        line: Matrix,
        depth: int,
    ) -> None:
        a, b, c, d, e, f = _product(line, state.matrix)
        x, y = start * a + state.rise * c + e, start * b + state.rise * d + f
        left, bottom, right, top = state.clip
        if not (text and left - 2 <= x <= right and bottom - 2 <= y <= top):
            return
        along = hypot(a, b)
        size = abs(state.size * font.em * (a * d - b * c)) / along
        if abs(b) < along / 10:
            turn, x, y = (0, x, -y) if a > 0 else (2, -x, y)
        elif abs(a) < along / 10:
            turn, x, y = (1, y, x) if b > 0 else (3, -y, -x)
        else:
            return  # slanted text is a watermark or a label in a figure
        length = (end - start) * along
        if 1 < size < 1e4 and abs(length) < 1e6:
            self._room -= 1
            if self._room < 0:
                raise too_much(f"has more than {MAX_RUNS:,} separate pieces of text")
            self._runs.append(
                Run(
                    text,
                    x,
                    x + length,
                    y,
                    size,
                    font,
                    turn,
                    font.bold or state.mode == _OUTLINED,
                    depth,
                )
            )


def _respaced(glyphs: Sequence[str], font: Font, char_space: float, word_space: float) -> str:
    """Distiller spaces words with character spacing, and kerns with spaces that have no width."""
    space = font.widths.get(32, font.default_width) + word_space + 2 * char_space
    if space < WORD_GAP * font.em / 2 and not font.two_bytes:
        glyphs = [glyph for glyph in glyphs if glyph != " "]
    gap = min(char_space / font.em, PIECE_GAP)
    return (" " * int(gap / SPACE) if gap > WORD_GAP else "").join(glyphs)


def _shift(numbers: bytes) -> float:
    try:
        return float(numbers) / 1000
    except ValueError:
        return sum(map(float, numbers.split())) / 1000


def _matrix(operands: bytes) -> Matrix:
    a, b, c, d, e, f = map(float, operands.rsplit(None, 6)[-6:])
    return a, b, c, d, e, f


def _moved(matrix: Matrix, x: float, y: float) -> Matrix:
    a, b, c, d, e, f = matrix
    return a, b, c, d, x * a + y * c + e, x * b + y * d + f


def _product(first: Matrix, then: Matrix) -> Matrix:
    a, b, c, d, e, f = first
    g, h, i, j, k, m = then
    return (
        a * g + b * i,
        a * h + b * j,
        c * g + d * i,
        c * h + d * j,
        e * g + f * i + k,
        e * h + f * j + m,
    )


def _clipped(clip: Box, box: list[float], matrix: Matrix) -> Box:
    """What is left of `clip` inside a rectangle: cropped figures hide whole pages of text."""
    if len(box) != 4:
        return clip
    xs, ys = zip(*(_moved(matrix, x, y)[4:] for x in box[::2] for y in box[1::2]))
    return (
        max(clip[0], min(xs)),
        max(clip[1], min(ys)),
        min(clip[2], max(xs)),
        min(clip[3], max(ys)),
    )
