"""Bytes to text, within the size limits."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from paperclass.errors import InputError

# Both limits count inflated bytes, so a small gzip file cannot fill the memory.
MAX_FILE_BYTES = 500_000_000  # a PDF, table, RIS, BibTeX or JSON file, which is held whole
MAX_PAPER_BYTES = 50_000_000  # a text, Markdown or XML paper, or one line of JSON Lines

HEAD_BYTES = 16_384  # enough to tell a format
BUFFER_BYTES = 65_536
UTF8 = "utf-8-sig"
EMPTY = "the file is empty; save or download it again"

_SAMPLE_LENGTH = 2048  # characters
_BINARY_SHARE = 0.05  # of characters; random bytes have twice as many control codes
_CONTROL_CODE = re.compile(r"[\0-\x08\x0e-\x1a]")


def opened(path: str) -> io.BufferedReader:
    """A file, with a buffer that is large enough to peek at its head."""
    return io.BufferedReader(io.FileIO(path), BUFFER_BYTES)


def buffered(data: bytes | bytearray) -> io.BufferedReader:
    """Bytes, to be read like such a file."""
    return io.BufferedReader(io.BytesIO(data), BUFFER_BYTES)


@contextmanager
def inflated(stream: io.BufferedReader) -> Iterator[io.BufferedReader]:
    """The stream's content, whether or not it is gzipped."""
    if not stream.peek(2).startswith(b"\x1f\x8b"):
        yield stream
        return
    import gzip
    import zlib

    try:
        with gzip.GzipFile(fileobj=stream) as content:
            yield io.BufferedReader(content, BUFFER_BYTES)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError("the gzip data is damaged or cut short; download it again") from None


def limit(format: str) -> int:
    """The most bytes that a file of this format may hold."""
    return MAX_PAPER_BYTES if format in ("text", "markdown", "xml") else MAX_FILE_BYTES


def read_all(stream: io.BufferedReader, format: str) -> bytes:
    """The rest of the stream, which must be neither empty nor over its format's limit."""
    whole = io.BytesIO()
    while chunk := stream.read(1 << 20):  # read(limit) would reserve `limit` bytes at once
        whole.write(chunk)
        check_size(whole.tell(), limit(format))
    if not whole.tell():
        raise InputError(EMPTY)
    return whole.getvalue()


def read_lines(stream: io.BufferedReader, encoding: str) -> Iterator[bytes]:
    """Lines in UTF-8, with any bad byte left in, so that it spoils one line only."""
    if _is_binary(stream.peek().decode(encoding, "ignore")):
        raise not_text(encoding)
    try:
        with io.TextIOWrapper(stream, encoding, "surrogateescape") as text:
            for line in iter(partial(text.readline, MAX_PAPER_BYTES + 1), ""):
                yield line.encode(errors="surrogateescape")
    except UnicodeError:
        raise not_text(encoding) from None


def check_size(size: int, limit: int, what: str = "the content") -> None:
    """Refuse an input of more than `limit` bytes."""
    if size > limit:
        raise InputError(f"{what} is over the limit of {limit // 10**6} MB; split it into parts")


def encoding_of(data: bytes, named: str) -> str:
    """An encoding is named for a whole batch, so a file that is marked as UTF-8 keeps to that."""
    return UTF8 if data.startswith(codecs.BOM_UTF8) else named


def decode(data: bytes, encoding: str) -> str:
    """A file's text, with every line ending in a line feed."""
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding_of(data, encoding)).read()
    except UnicodeError:
        raise not_text(encoding) from None
    if _is_binary(text):
        raise not_text(encoding)
    if not text or text.isspace():
        raise InputError(EMPTY)
    return text


def _is_binary(text: str) -> bool:
    sample = text[:_SAMPLE_LENGTH]
    return len(_CONTROL_CODE.findall(sample)) > _BINARY_SHARE * len(sample)


def not_text(encoding: str) -> InputError:
    """The error for data that does not decode."""
    return InputError(
        f"not {'UTF-8' if encoding == UTF8 else encoding} text; unless it is a binary file, "
        "name its encoding, as in --encoding cp1252 or --encoding utf-16"
    )
