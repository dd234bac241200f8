"""Join runs that share a baseline into rows of text."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from paperclass.readers.pdf.content import PIECE_GAP, WORD_GAP, Run
from paperclass.readers.pdf.fonts import Font

SAME_LINE = 0.55  # em: baselines nearer than this, as of a superscript, are one line
OVERLAP = 1.2  # em: how far a run may step back, as under an accent, and stay in its row
DROP_CAP = 1.8  # times the size of the text that follows
MIN_TURN_SHARE = 0.2  # of a page's characters: less text in one direction is a stamp or a label


class Row(NamedTuple):
    """A printed line, or the part of one between two wide gaps. Most of it is in `font`."""

    text: str
    left: float
    right: float
    y: float
    size: float
    font: Font
    runs: Sequence[Run]

    @property
    def ems(self) -> float:
        return (self.right - self.left) / self.size


def sheets(runs: list[Run]) -> list[list[Row]]:
    """A page's rows, cut at wide gaps, for each direction in which much of it is written."""
    turns: dict[int, list[Run]] = {}
    for run in runs:
        turns.setdefault(run.turn, []).append(run)
    lengths = {turn: sum(len(run.text) for run in turns[turn]) for turn in sorted(turns)}
    least = MIN_TURN_SHARE * sum(lengths.values())
    return [_pieces(turns[turn]) for turn, length in lengths.items() if length >= least]


def _pieces(runs: list[Run]) -> list[Row]:
    groups: list[list[Run]] = []
    tallest = last = runs[0]
    for run in runs:
        if run.text.isspace():  # its width is no guide: it may stand for a tab, or for nothing
            if groups and abs(run.left - last.right) < run.size and run.y == last.y:
                groups[-1].append(run._replace(left=last.right, right=last.right))
            continue
        size, gap = max(run.size, tallest.size), run.left - last.right
        if groups and run.text == last.text and _overprints(run, last):
            groups[-1][-1] = last._replace(stroked=True)
            continue
        if groups and len(groups[-1]) == 1 and _is_drop_cap(last, run):
            groups[-1] = [run._replace(text=last.text + run.text, left=last.left)]
            tallest = run
        elif (
            groups
            and abs(run.y - tallest.y) < SAME_LINE * size
            and -OVERLAP < gap / size < PIECE_GAP
        ):
            groups[-1].append(run)
            tallest = run if run.size > tallest.size else tallest
        else:
            groups.append([run])
            tallest = run
        last = run
    return [join(group) for group in groups]


def _overprints(run: Run, last: Run) -> bool:
    """Some drivers fake bold by printing twice, a hair apart."""
    return abs(run.left - last.left) + abs(run.y - last.y) < run.size / 8


def _is_drop_cap(cap: Run, run: Run) -> bool:
    return (
        len(cap.text) == 1
        and cap.size > DROP_CAP * run.size
        and cap.text.isupper()
        and 0 < cap.y - run.y < cap.size
        and abs(run.left - cap.right) < run.size
    )


def join(runs: Sequence[Run]) -> Row:
    """One row from runs, with a space at each gap. A change of font does not end a word."""
    main = first = runs[0]
    parts, right = [first.text], first.right
    if len(runs) > 1:
        for before, run in zip(runs, runs[1:]):
            if run.left - right > WORD_GAP * max(before.size, run.size):
                parts.append(" ")
            parts.append(run.text)
            right = max(right, run.right)
        main = max(runs, key=_prominence)
    text = " ".join("".join(parts).split())
    size = main.size
    if text.isupper():  # small capitals are as large as the capitals among them
        size = max(run.size for run in runs if run.y == main.y)
    return Row(text, first.left, right, main.y, size, main.font, runs)


def _prominence(run: Run) -> float:
    return len(run.text.strip()) * run.size**3


def lines(pieces: list[Row]) -> list[Row]:
    """The printed lines of one column, from the top."""
    groups: list[list[Row]] = []
    widest = pieces[0]
    for piece in sorted(pieces, key=lambda piece: piece.y):
        if groups and piece.y - widest.y < SAME_LINE * min(piece.size, widest.size) * 1.2:
            groups[-1].append(piece)
            widest = piece if len(piece.text) > len(widest.text) else widest
        else:
            groups.append([widest := piece])
    return [group[0] if len(group) == 1 else _merged(group) for group in groups]


def _merged(pieces: list[Row]) -> Row:
    return join(
        [run for piece in sorted(pieces, key=lambda piece: piece.left) for run in piece.runs]
    )


def body_size(rows: Iterable[Row]) -> float:
    """The size that most characters have."""
    sizes: Counter[float] = Counter()
    for row in rows:
        sizes[round(row.size, 1)] += len(row.text)
    return max(sizes, key=sizes.__getitem__)
