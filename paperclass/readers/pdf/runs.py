"""Where the strings of a text operator land on the page (ISO 32000, 9.3 and 9.4)."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from math import copysign, fsum, hypot

from paperclass.readers.pdf.fonts import Font
from paperclass.readers.pdf.geometry import IDENTITY, Box, Matrix, product
from paperclass.readers.pdf.syntax import STRING

WORD_GAP = 0.13  # em: a wider gap is written as spaces
SPACE = 0.1  # em that each of those spaces stands for
PIECE_GAP = 0.8  # em: a wider gap may part two columns or cells
STEP_BACK = 0.25  # em: more than kerning, so an accent
TILT = 0.1  # radians: text at a steeper angle is a watermark, or a label in a figure

_OUTLINED = 2  # the rendering mode with which word processors fake bold
# A shift and then a string. Either may be missing, so that the pattern never backtracks.
_PIECE = re.compile(rb"([^(<]*)(" + STRING + rb"|<?)", re.DOTALL)


@dataclass(slots=True)
class Run:
    """Text on one baseline in one font. x grows along the text and y down the page, in points."""

    text: str
    left: float
    right: float
    y: float
    size: float
    font: Font
    bold: bool
    turn: int  # quarter turns from the page's own axes to the text's
    depth: int  # of the forms that draw it: figures lie deeper than the text


@dataclass
class State:
    """The part of the graphics state that bears on text."""

    clip: Box
    font: Font
    matrix: Matrix = IDENTITY
    depth: int = 0
    size: float = 0.0
    char_space: float = 0.0
    word_space: float = 0.0
    percent_scale: float = 100.0
    leading: float = 0.0
    rise: float = 0.0
    mode: float = 0.0

    def copy(self) -> "State":
        return State(*vars(self).values())


def show(operand: bytes, state: State, line: Matrix, advance: float, runs: list[Run]) -> float:
    """Add the runs of a string, or of an array of strings and shifts; return the new advance."""
    font, unit = state.font, state.size * state.percent_scale / 100
    measure, space = font.measure, SPACE * font.em
    step_back, word_gap, piece_gap = -STEP_BACK * font.em, WORD_GAP * font.em, PIECE_GAP * font.em
    char_space, word_space = state.char_space / state.size, state.word_space / state.size
    run = ""
    start = end = x = advance / unit  # in units of the font size
    for shift, string in _PIECE.findall(operand.strip(b"[]TJ \r\n")):
        if shift:
            try:
                x -= float(shift) / 1000.0
            except ValueError:  # only white space, or several numbers
                x -= fsum(map(float, shift.split())) / 1000.0
        text, width, codes = measure(string)
        if not codes:
            continue
        gap = x - end
        if not run:
            start = x
        elif gap >= piece_gap or gap < step_back:
            _place(run, start * unit, end * unit, state, line, runs)
            run, start = "", x
        elif gap > word_gap:
            run += " " * int(gap / space)
        if char_space or word_space:
            width += len(codes) * char_space + font.word_spaces(codes) * word_space
            if char_space > word_gap or word_space < -word_gap:
                text = _respaced(font.glyphs(codes), font, char_space, word_space)
        run += text
        x += width
        end = x - char_space
    _place(run, start * unit, end * unit, state, line, runs)
    return x * unit


def _respaced(glyphs: Iterable[str], font: Font, char_space: float, word_space: float) -> str:
    """Distiller parts words with character spacing, and kerns with spaces that have no width."""
    space = font.widths.get(32, font.default_width) + word_space + 2 * char_space
    if space < WORD_GAP * font.em / 2 and not font.two_bytes:
        glyphs = [glyph for glyph in glyphs if glyph != " "]
    gap = min(char_space / font.em, PIECE_GAP)
    return (" " * int(gap / SPACE) if gap > WORD_GAP else "").join(glyphs)


def _place(
    text: str, start: float, end: float, state: State, line: Matrix, runs: list[Run]
) -> None:
    """Add a run, turned upright, if it can be seen."""
    a, b, c, d, e, f = line if state.matrix is IDENTITY else product(line, state.matrix)
    x, y = start * a + state.rise * c + e, start * b + state.rise * d + f
    left, bottom, right, top = state.clip
    if not (text and left - 2 <= x <= right and bottom - 2 <= y <= top):  # with 2 points to spare
        return
    font, scale = state.font, copysign(hypot(a, b), state.size)
    if abs(b / scale) < TILT:
        turn, x, y = (0, x, -y) if a / scale > 0 else (2, -x, y)
    elif abs(a / scale) < TILT:
        turn, x, y = (1, y, x) if b / scale > 0 else (3, -y, -x)
    else:
        return
    size, length = abs(state.size * font.em * (a * d - b * c) / scale), (end - start) * scale
    if 1 < size < 1e4 and abs(length) < 1e6:
        bold = font.bold or state.mode == _OUTLINED
        runs.append(Run(text, x, x + length, y, size, font, bold, turn, state.depth))
