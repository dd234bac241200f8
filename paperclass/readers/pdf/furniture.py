"""Remove what belongs to the page and not to the paper: running heads, page and line numbers."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator

from paperclass.readers.pdf.columns import WIDE
from paperclass.readers.pdf.rows import Row, usual_size

EDGE_LINES = 3  # at the top of a page, and at its foot, that may be furniture
MIN_LINE_NUMBERS = 4  # on a page
RISING = 0.7  # the share of line numbers that follow the one above
SET_OFF = 1.6  # em from baseline to baseline: furniture stands at least this far from the text
LARGEST_HEAD = 1.3  # times the text's size: what is larger and changes is a chapter's name

_DIGITS = re.compile(r"[\d\s]+")
_PAGE_NUMBER = re.compile(
    r"(?i:page )?[-–—(\[]? ?(?:\d{1,6}|[ivx]{1,5}) ?[-–—)\]]?(?: ?(?:of|/) ?\d{1,4})?"
)

Key = tuple[str, int, int]  # words, height and size
Place = tuple[int, int]


def strip_furniture(sheets: list[list[Row]]) -> list[list[Row]]:
    """The sheets without their furniture, which is known by standing at one height on many."""
    sheets = [_without_line_numbers(sheet) for sheet in sheets]
    edges = [[_edge(sheet, 1), _edge(sheet, -1)] for sheet in sheets]
    counts = Counter(key for pair in edges for key in {_key(ln) for edge in pair for ln in edge})
    # Heads that name the section change from page to page, but stay at the same height.
    places = Counter(key[1:] for key in counts.elements() if counts[key] > 1 and key[0])
    largest = LARGEST_HEAD * usual_size(itertools.chain(*sheets))
    usual = {at for at, n in places.items() if n > max(2, len(sheets) / 3) and at[1] <= largest}
    kept = []
    for sheet, pair in zip(sheets, edges):
        gone = {row for edge in pair for row in _furniture(edge, counts, usual)}
        kept.append([row for row in sheet if row not in gone])
    return kept


def _furniture(edge: list[list[Row]], counts: Counter[Key], usual: set[Place]) -> Iterator[Row]:
    outermost = True  # only furniture lies between this line and the paper's edge
    for line, inner in zip(edge[:EDGE_LINES], [*edge[1:], None]):
        key = _key(line)
        apart = inner is None or abs(inner[0].y - line[0].y) > SET_OFF * line[0].size
        numbered = len(line) == 1 and bool(_PAGE_NUMBER.fullmatch(line[0].text))
        repeated = counts[key] > 1 and (numbered or bool(key[0]))
        outermost &= repeated or (apart and (numbered or key[1:] in usual))
        if outermost or (numbered and repeated):
            yield from line


def _edge(sheet: list[Row], direction: int) -> list[list[Row]]:
    """The outermost lines of a sheet, from the top (1) or the foot (-1), each as its rows."""
    edge: list[list[Row]] = []
    for row in sorted(sheet, key=lambda row: direction * row.y):
        if edge and abs(row.y - edge[-1][0].y) < row.size / 2:
            edge[-1].append(row)
        elif len(edge) > EDGE_LINES:
            break
        else:
            edge.append([row])
    return edge


def _key(line: list[Row]) -> Key:
    """A line's words, height and size. Facing pages mirror the order of its parts."""
    main = max(line, key=lambda row: len(row.text))
    words = "".join(sorted(_DIGITS.sub("", row.text) for row in line))
    return words, round(main.y / 3), round(main.size)


def _without_line_numbers(sheet: list[Row]) -> list[Row]:
    """Drop rising numbers that stand one above another, in a strip that no prose enters."""
    numbers = [row for row in sheet if len(row.text) < 6 and row.text.isdecimal()]
    if len(numbers) < MIN_LINE_NUMBERS:
        return sheet
    prose = [row for row in sheet if row.ems > WIDE]
    strips: list[list[Row]] = []
    for row in sorted(numbers, key=lambda row: row.left):
        if strips and row.left < strips[-1][0].right + row.size / 2:
            strips[-1].append(row)
        else:
            strips.append([row])
    gone: set[Row] = set()
    for strip in sorted(strips, key=len, reverse=True)[:4]:
        values = [int(row.text) for row in sorted(strip, key=lambda row: row.y)]
        rising = sum(b - a in (1, 5, 10) for a, b in itertools.pairwise(values))
        entering = sum(row.left < strip[0].right and row.right > strip[0].left for row in prose)
        if rising + 1 >= max(MIN_LINE_NUMBERS, RISING * len(strip)) and entering <= len(prose) / 8:
            gone.update(strip)
    return [row for row in sheet if row not in gone]
