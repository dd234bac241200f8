"""Reading order: cut a page at its gutters, whatever order it was drawn in.

A gutter is tried at each edge that wide rows share. Rows that cross it, such as a title, part
the page into bands. A band with text on both sides is read left side first. Each part is then
cut again, which finds third columns and side bars.
"""

import itertools
from bisect import bisect
from collections import Counter

from paperclass.readers.pdf.rows import Row, alike, usual_size

WIDE = 8  # em: prose, as opposed to a label, a cell or an equation's number
OVERHANG = 1.5  # em: a row may stick this far into the other column
BAND_GAP = 1.9  # em from baseline to baseline: crossing rows nearer than this share a band
MIN_LINES = 3  # wide rows that it takes to make a column
EDGES = 4  # the commonest left edges, and right edges, that are tried
MAX_CUTS = 5  # one inside another


def columns(rows: list[Row], depth: int = 0) -> list[list[Row]]:
    """The rows in groups, in reading order. No group holds two columns."""
    best = 0, 0.0
    for gutter in _gutters(rows) if depth < MAX_CUTS else ():
        weight = sum(_weight(band, gutter) for band in _bands(rows, gutter)[::2])
        best = max(best, (weight, gutter))
    weight, gutter = best
    if not weight:
        return [rows] if rows else []
    return [column for part in _cut(rows, gutter) for column in columns(part, depth + 1)]


def _gutters(rows: list[Row]) -> list[float]:
    wide = [row for row in rows if row.ems > WIDE]
    if len(wide) < MIN_LINES:
        return []
    lefts = Counter(round(row.left) - 3.0 for row in wide).most_common(EDGES)
    rights = Counter(round(row.right) + 3.0 for row in wide).most_common(EDGES)
    margin = WIDE * min(row.size for row in wide)
    low, high = min(row.left for row in rows) + margin, max(row.right for row in rows) - margin
    return [x for x, count in lefts + rights if low < x < high and count > 1]


def _cut(rows: list[Row], gutter: float) -> list[list[Row]]:
    parts: list[list[Row]] = [[]]
    for number, band in enumerate(_bands(rows, gutter)):
        if number % 2 or not _weight(band, gutter):
            parts[-1] += band
            continue
        band.sort(key=lambda row: row.y)
        start = _start(band, gutter)
        end = max(start, _end(band, gutter))
        parts[-1] += band[:start]
        parts += [*_sides(band[start:end], gutter), band[end:]]
    return parts


def _bands(rows: list[Row], gutter: float) -> list[list[Row]]:
    """The rows from the top down, in bands. The odd bands hold what crosses the gutter."""
    crossing = [
        r for r in rows if r.left + OVERHANG * r.size < gutter < r.right - OVERHANG * r.size
    ]
    borders: list[float] = []
    for row in sorted(crossing, key=lambda row: row.y):
        if borders and row.y - borders[-1] < (BAND_GAP - 0.5) * row.size:
            borders[-1] = max(borders[-1], row.y + row.size / 2)
        else:
            borders += [row.y - row.size / 2, row.y + row.size / 2]
    bands: list[list[Row]] = [[] for _ in range(len(borders) + 1)]
    for row in rows:
        bands[bisect(borders, row.y)].append(row)
    return bands


def _sides(band: list[Row], gutter: float) -> tuple[list[Row], list[Row]]:
    """The rows left and right of a gutter. Numbers that hang into it go with the right side."""
    ends = [row.right for row in band if row.right < gutter and row.ems > WIDE]
    edge = max(ends, default=gutter)
    sides: tuple[list[Row], list[Row]] = [], []
    for row in band:
        hangs = row.left > edge and row.left > gutter - 2 * OVERHANG * row.size
        sides[hangs or row.left + row.right > 2 * gutter].append(row)
    return sides


def _weight(band: list[Row], gutter: float) -> int:
    """The number of wide rows, if one side is a column and the other is more than labels."""
    if len(band) <= MIN_LINES:
        return 0
    counts = []
    for side in _sides(band, gutter):
        if not side or max(r.right for r in side) - min(r.left for r in side) < WIDE * side[0].size:
            return 0
        counts.append(sum(row.ems > WIDE for row in side))
    return sum(counts) if max(counts) >= MIN_LINES or min(counts) > 1 else 0


def _start(band: list[Row], gutter: float) -> int:
    """Where the columns start. Centred rows above a gap, such as authors, belong to neither."""
    edges = [Counter(round(r.left) for r in side if r.ems > WIDE) for side in _sides(band, gutter)]
    flush = [x for edge in edges for x, count in edge.most_common(2) if count >= MIN_LINES]
    # A lone first row is the short last line of what crosses the gutter above.
    start = int(band[0].left < gutter and band[1].y - band[0].y > BAND_GAP * band[1].size)
    for number, (above, row) in enumerate(itertools.pairwise(band), 1):
        if not flush or any(abs(above.left - x) <= 1 for x in flush):
            break
        if row.y - above.y > BAND_GAP * row.size:
            start = number
    return start


def _end(band: list[Row], gutter: float) -> int:
    """Where they end: at a gap in both, under which the size changes, as after an abstract."""
    gap, end = max(((band[i].y - band[i - 1].y) / band[i].size, i) for i in range(1, len(band)))
    pairs = zip(_sides(band[:end], gutter), _sides(band[end:], gutter))
    changes = all(
        len(a) >= MIN_LINES and b and not alike(usual_size(a), usual_size(b)) for a, b in pairs
    )
    return end if gap > BAND_GAP and changes else len(band)
