"""Reading order: cut a page at its gutters, whatever order it was drawn in.

A gutter is tried at each edge that wide rows share. Rows that cross it, such as a title, part
the page into bands. A band with text on both sides is read left side first. Each part is then
cut again, which finds third columns and side bars.
"""

from bisect import bisect
from collections import Counter

from paperclass.readers.pdf.rows import Row

WIDE = 8  # em: prose, as opposed to a label, a cell or an equation's number
OVERHANG = 1.5  # em: a row may stick this far into the other column
BAND_GAP = 1.9  # em from baseline to baseline: crossing rows nearer than this share a band
MIN_LINES = 3  # wide rows that it takes to make a column
EDGES = 4  # the commonest left edges, and right edges, that are tried
MAX_CUTS = 5  # one inside another


def columns(rows: list[Row], depth: int = 0) -> list[list[Row]]:
    """The rows in groups, in reading order. No group holds two columns."""
    wide = [row for row in rows if row.right - row.left > WIDE * row.size]
    if len(wide) >= MIN_LINES and depth < MAX_CUTS:
        cuts = [_cut(rows, gutter) for gutter in _gutters(rows, wide)]
        score, parts = max(cuts, key=lambda cut: cut[0], default=(0, []))
        if score:
            return [column for part in parts if part for column in columns(part, depth + 1)]
    return [rows] if rows else []


def _gutters(rows: list[Row], wide: list[Row]) -> list[float]:
    lefts = Counter(round(row.left) - 3.0 for row in wide).most_common(EDGES)
    rights = Counter(round(row.right) + 3.0 for row in wide).most_common(EDGES)
    margin = WIDE * wide[0].size
    low, high = min(row.left for row in rows) + margin, max(row.right for row in rows) - margin
    return [x for x, count in lefts + rights if low < x < high and count > 1]


def _cut(rows: list[Row], gutter: float) -> tuple[int, list[list[Row]]]:
    """How many wide rows a gutter puts into columns, and the parts that it makes."""
    score = 0
    parts: list[list[Row]] = [[]]
    for number, band in enumerate(_bands(rows, gutter)):
        left = [row for row in band if row.left + row.right < 2 * gutter]
        right = [row for row in band if row.left + row.right >= 2 * gutter]
        if number % 2 or not (weight := _weight(left, right)):
            parts[-1] += band
            continue
        score += weight
        top = _top(band, gutter)
        parts[-1] += [row for row in band if row.y < top]
        parts += [[row for row in side if row.y >= top] for side in (left, right)] + [[]]
    return score, parts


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


def _weight(left: list[Row], right: list[Row]) -> int:
    """The number of wide rows, if one side is a column and the other is more than labels."""
    for side in left, right:
        if not side or max(r.right for r in side) - min(r.left for r in side) < WIDE * side[0].size:
            return 0
    counts = [sum(r.right - r.left > WIDE * r.size for r in side) for side in (left, right)]
    return sum(counts) if max(counts) >= MIN_LINES or min(counts) > 1 else 0


def _top(band: list[Row], gutter: float) -> float:
    """Where the columns start. Centred rows above a gap, such as authors, belong to neither."""
    wide = [row for row in band if row.right - row.left > WIDE * row.size]
    edges = [Counter(round(r.left) for r in wide if (r.left < gutter) == s) for s in (True, False)]
    flush = [x for edge in edges for x, count in edge.most_common(2) if count >= MIN_LINES]
    rows = sorted(band, key=lambda row: row.y)
    top = rows[0].y
    for above, row in zip(rows, rows[1:]):
        if not flush or any(abs(above.left - x) <= 1 for x in flush):
            break
        if row.y - above.y > BAND_GAP * row.size:
            top = row.y
    return top
