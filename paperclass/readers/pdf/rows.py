"""Join runs that share a baseline into rows of text."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter

from paperclass.readers.pdf.fonts import Font
from paperclass.readers.pdf.glyphs import ACCENTS
from paperclass.readers.pdf.runs import PIECE_GAP, SPACE, WORD_GAP, Run
from paperclass.text.words import letters

SAME_SIZE = 0.045  # the share by which two sizes may differ and look alike
SAME_LINE = 0.6  # em: baselines nearer than this, as of a superscript, are one line
OVERLAP = 1.2  # em: how far a run may step back, as under an accent, and stay in its row
ACCENT_STEP = 0.2  # em: an accent that steps back further stands over the letter before it
DROP_CAP = 1.8  # times the size of the text that follows
MOSTLY = 0.9  # of a row's letters, for the row to be bold or italic
MIN_TURN_SHARE = 0.2  # of a page's characters: less text in one direction is a stamp or a label

_SPACED_OUT = re.compile(r"[^\W\d](?: [^\W\d]){3}")


@dataclass(slots=True, eq=False)
class Row:
    """A printed line, or the part of one between two wide gaps. Most of it is in `font`."""

    text: str
    left: float
    right: float
    y: float
    size: float
    font: Font
    bold: bool  # throughout: a line that opens with a run-in heading is not
    italic: bool
    ems: float  # its width
    runs: Sequence[Run]


def alike(size: float, other: float) -> bool:
    return abs(size - other) <= SAME_SIZE * size


def usual_size(rows: Iterable[Row]) -> float:
    """The size that most of the text has."""
    lengths: dict[float, int] = {}
    for row in rows:
        lengths[row.size] = lengths.get(row.size, 0) + len(row.text)
    sizes: Counter[float] = Counter()
    for size, length in lengths.items():
        sizes[round(size, 1)] += length
    return max(sizes, key=sizes.__getitem__, default=0.0)


def sheets(runs: list[Run]) -> list[list[Row]]:
    """A page's rows, cut at wide gaps, for each direction in which much of it is written."""
    turns: dict[int, list[Run]] = {}
    for turn, stretch in itertools.groupby(runs, key=attrgetter("turn")):
        turns.setdefault(turn, []).extend(stretch)
    lengths = {turn: sum([len(run.text) for run in turns[turn]]) for turn in sorted(turns)}
    least = MIN_TURN_SHARE * sum(lengths.values())
    return [_pieces(turns[turn]) for turn, length in lengths.items() if length >= least]


def _pieces(runs: list[Run]) -> list[Row]:
    """Rows from runs that follow each other both in the file and on the page."""
    groups: list[list[Run]] = []
    tallest = last = replace(runs[0], text="", y=float("inf"))
    for run in runs:
        size = run.size if run.size > tallest.size else tallest.size
        gap = (run.left - last.right) / size
        follows = abs(run.y - tallest.y) < SAME_LINE * size and -OVERLAP < gap < PIECE_GAP
        if run.text.isspace():  # its width is no guide: it may stand for a tab
            if follows and gap > -WORD_GAP:
                run.text, run.left, run.right = " ", last.right, last.right
                run.y, run.size = last.y, last.size
                groups[-1].append(run)
            continue
        if run.text == last.text and abs(run.left - last.left) + abs(run.y - last.y) < size / 8:
            last.bold = True  # printed twice, to look bold
            continue
        if len(last.text) == 1 and len(groups[-1]) == 1 and _is_drop_cap(last, run):
            run.text, run.left = last.text + run.text, last.left
            groups[-1] = [tallest := run]
        elif follows:
            groups[-1].append(run)
            tallest = run if run.size > tallest.size else tallest
        else:
            groups.append([tallest := run])
        last = run
    return [join(group) for group in groups]


def _is_drop_cap(cap: Run, run: Run) -> bool:
    beside = 0 < cap.y - run.y < cap.size and abs(run.left - cap.right) < run.size
    return beside and cap.size > DROP_CAP * run.size and cap.text.isupper()


def join(runs: Sequence[Run]) -> Row:
    """One row from runs, with a space at each gap. A change of font does not end a word."""
    main = first = runs[0]
    text, right, size = first.text, first.right, first.size
    bold, italic = first.bold, first.font.italic
    if len(runs) > 1:
        text, right = _spaced(runs)
        main = max(runs, key=lambda run: len(run.text.replace(" ", "")) * run.size**3)
        # Small capitals are as large as the capitals among them.
        size = max(run.size for run in runs if run.y == main.y) if text.isupper() else main.size
        bold = _mostly(text, [run.text for run in runs if run.bold])
        italic = _mostly(text, [run.text for run in runs if run.font.italic])
    ems = (right - first.left) / size
    return Row(_words(text), first.left, right, main.y, size, main.font, bold, italic, ems, runs)


def _spaced(runs: Sequence[Run]) -> tuple[str, float]:
    """The runs' text, and where it ends."""
    parts, right = [runs[0].text], runs[0].right
    for before, run in itertools.pairwise(runs):
        text, gap = run.text, (run.left - right) / max(before.size, run.size)
        if gap > WORD_GAP:
            parts.append(" " * int(min(gap, 1) / SPACE))
        elif gap < -ACCENT_STEP and text[0] in ACCENTS and before.text[-1].isalpha():
            parts[-1], text = parts[-1][:-1], text[0] + parts[-1][-1] + text[1:]
        parts.append(text)
        right = max(right, run.right)
    return "".join(parts), right


def _words(text: str) -> str:
    """The text with single spaces. Where letters are spaced out, only wider gaps part words."""
    words = text.split()
    line = " ".join(words)
    if 5 * len(words) < 2 * len(line) or not _SPACED_OUT.search(line):
        return line
    letter_gap = min(map(len, re.findall(r"\s+", text.strip())))
    words = re.split(rf"\s{{{letter_gap + 2},}}", text.strip())
    return " ".join("".join(word.split()) for word in words)


def _mostly(text: str, parts: list[str]) -> bool:
    part = "".join(parts)
    if not part or 3 * len(part) < len(text.replace(" ", "")):
        return False
    return len(letters(part)) >= MOSTLY * len(letters(text))


def lines(pieces: list[Row]) -> list[Row]:
    """The printed lines of one column, from the top."""
    groups: list[list[Row]] = []
    longest = pieces[0]
    for piece in sorted(pieces, key=lambda piece: piece.y):
        if groups and piece.y - longest.y < SAME_LINE * min(piece.size, longest.size):
            groups[-1].append(piece)
            longest = piece if len(piece.text) > len(longest.text) else longest
        else:
            groups.append([longest := piece])
    return [group[0] if len(group) == 1 else _merged(group) for group in groups]


def _merged(pieces: list[Row]) -> Row:
    return join([run for piece in sorted(pieces, key=lambda row: row.left) for run in piece.runs])
