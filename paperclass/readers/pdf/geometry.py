"""Affine maps of the plane, written as PDF writes them (ISO 32000, 8.3)."""

Matrix = tuple[float, ...]  # a, b, c, d, e, f: (x, y) goes to (ax + cy + e, bx + dy + f)
Box = tuple[float, float, float, float]  # left, bottom, right, top

IDENTITY = (1.0, 0.0, 0.0, 1.0, 0.0, 0.0)
EVERYWHERE = (-1e9, -1e9, 1e9, 1e9)


def moved(matrix: Matrix, x: float, y: float) -> Matrix:
    a, b, c, d, e, f = matrix
    return a, b, c, d, x * a + y * c + e, x * b + y * d + f


def product(first: Matrix, then: Matrix) -> Matrix:
    a, b, c, d, e, f = first
    g, h, i, j, x, y = then
    x, y = e * g + f * i + x, e * h + f * j + y
    return a * g + b * i, a * h + b * j, c * g + d * i, c * h + d * j, x, y


def clipped(clip: Box, box: list[float], matrix: Matrix) -> Box:
    """What is left of `clip` inside a rectangle: a cropped figure may hide a page of text."""
    if len(box) != 4:
        return clip
    xs, ys = zip(*(moved(matrix, x, y)[4:] for x in box[::2] for y in box[1::2]))
    left, bottom, right, top = clip
    return max(left, min(xs)), max(bottom, min(ys)), min(right, max(xs)), min(top, max(ys))
