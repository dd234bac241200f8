"""The stream filters that can hold text (ISO 32000, 7.4). Image filters are never needed."""

import zlib
from collections.abc import Iterator

from paperclass.readers.pdf import limits
from paperclass.readers.pdf.syntax import Dictionary, unhex

_LZW_CLEAR, _LZW_END = 256, 257


def decode(data: bytes, name: str, settings: Dictionary, budget: limits.Budget) -> bytes:
    """Undo one filter, a piece at a time, so that a bomb is refused before it fills memory."""
    if name not in ("FlateDecode", "Crypt"):
        budget.spend(len(data))  # these run in Python, byte by byte
    out = bytearray()
    for piece in _pieces(data, name, settings):
        out += piece
        megabytes = len(out) / limits.MEGABYTE
        limits.check(megabytes, limits.MAX_STREAM, "MB in one stream once inflated")
        budget.spend(len(piece) // limits.BYTES_PER_STEP)
    if settings.get("Predictor", 1) >= 10:
        budget.spend(2 * len(out))
        return _unpredict(out, settings.get("Columns", 1))
    return bytes(out)


def _pieces(data: bytes, name: str, settings: Dictionary) -> Iterator[bytes]:
    if name == "FlateDecode":
        yield from _inflate(data)
    elif name == "LZWDecode":
        yield from _lzw(data, settings.get("EarlyChange", 1))
    elif name == "RunLengthDecode":
        yield from _run_lengths(data)
    elif name == "ASCIIHexDecode":
        yield unhex(data.partition(b">")[0])
    elif name == "ASCII85Decode":
        import base64

        yield base64.a85decode(data.partition(b"~")[0], ignorechars=b" \t\r\n\f\0")
    elif name == "Crypt":
        yield data
    else:
        raise ValueError(f"unknown filter {name}")


def _inflate(data: bytes) -> Iterator[bytes]:
    """Raw deflate after the two header bytes: writers get the closing checksum wrong."""
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    step = 1 << 14  # bytes, which inflate to 17 MB at most
    for start in range(2, len(data), step):
        if not inflater.eof:
            yield inflater.decompress(data[start : start + step])


def _lzw(data: bytes, early: int) -> Iterator[bytes]:
    table = [bytes([code]) for code in range(256)] + [b"", b""]
    previous, bits, held = b"", 0, 0
    for byte in data:
        bits, held = bits << 8 | byte, held + 8
        width = min((len(table) + early).bit_length(), 12)
        if held < width:
            continue
        held -= width
        code, bits = divmod(bits, 1 << held)
        if code == _LZW_END:
            return
        if code == _LZW_CLEAR:
            del table[_LZW_END + 1 :]
            previous = b""
            continue
        entry = table[code] if code < len(table) else previous + previous[:1]
        if previous and len(table) < 1 << 12:
            table.append(previous + entry[:1])
        yield entry
        previous = entry


def _run_lengths(data: bytes) -> Iterator[bytes]:
    at = 0
    while at < len(data) and (length := data[at]) != 128:
        taken, copies = (length + 1, 1) if length < 128 else (1, 257 - length)
        yield data[at + 1 : at + 1 + taken] * copies
        at += 1 + taken


def _unpredict(data: bytearray, columns: int) -> bytes:
    """Undo PNG prediction, for samples of one byte: only images have others."""
    rows = [bytearray(min(columns, len(data)) + 1)]
    for start in range(0, len(data), columns + 1):
        row, above = data[start : start + columns + 1], rows[-1]
        method, row[0] = row[0], 0  # the zero stands for the sample left of the first
        for i in range(1, len(row)):
            guess = above[i] if method == 2 else _guess(method, row[i - 1], above[i], above[i - 1])
            row[i] = (row[i] + guess) & 255
        rows.append(row)
    return b"".join(row[1:] for row in rows[1:])


def _guess(method: int, left: int, up: int, corner: int) -> int:
    if method == 4:
        return min((left, up, corner), key=lambda near: abs(left + up - corner - near))
    return (0, left, up, (left + up) // 2)[method]
