"""PDF objects (ISO 32000, 7.3). A name becomes `str`, a string `bytes`, and null `None`."""

import re
from typing import Any, NamedTuple

from paperclass.readers.pdf.limits import MAX_OBJECT, Budget, check_nesting

Dictionary = dict[str, Any]


class Reference(NamedTuple):
    number: int


class Stream(NamedTuple):
    """A dictionary and its bytes, still encrypted and compressed."""

    entries: Dictionary
    raw: memoryview
    number: int
    generation: int


def _literal(depth: int) -> bytes:
    """A pattern for "(text)". Closing brackets are optional, so it never backtracks."""
    inner = b"|" + _literal(depth - 1) if depth else b""
    return rb"\([^()\\]*(?:(?:\\." + inner + rb")[^()\\]*)*\)?"


STRING = _literal(4) + rb"|<[0-9A-Fa-f\s]*>"
_REGULAR = rb"[^\0\s()<>\[\]{}/%]"
_TOKEN = re.compile(
    rb"(?P<name>/" + _REGULAR + rb"*)"
    rb"|(?P<reference>\d{1,10})\s+\d{1,5}\s+R\b"
    rb"|(?P<number>[-+]?(?:\d{1,20}\.?\d{0,20}|\.\d{1,20}))"
    rb"|\[(?P<integers>[\d\s]{1,4000})\]"  # such as a font's widths, at one go
    rb"|(?P<open><<|\[)|(?P<close>>>|\])"
    rb"|(?P<string>" + STRING + rb")"
    rb"|(?P<word>" + _REGULAR + rb"+)|%[^\r\n]*",
    re.DOTALL,
)
_NAME_ESCAPE = re.compile(r"#([0-9A-Fa-f]{2})")
_STRING_ESCAPE = re.compile(rb"\\([0-7]{1,3}|\r\n|.)", re.DOTALL)
_ESCAPES = {b"n": b"\n", b"r": b"\r", b"t": b"\t", b"b": b"\b", b"f": b"\f"}
_WORDS = {b"true": True, b"false": False}


def parse(data: bytes, start: int, budget: Budget) -> tuple[Any, int]:
    """The object that begins at `start`, and the offset where it ends."""
    stack: list[list[Any]] = []
    value: Any
    value, end = None, min(len(data), start + MAX_OBJECT)
    for match in _TOKEN.finditer(data, start, end):
        kind, token = match.lastgroup, match[0]
        if kind == "name":
            value = name(token)
        elif kind == "number":
            value = float(token) if b"." in token else int(token)
        elif kind == "reference":
            value = Reference(int(match[kind]))
        elif kind == "integers":
            value = list(map(int, match[kind].split()))
        elif kind == "open":
            stack.append([])
            check_nesting(len(stack))
            continue
        elif kind == "close" and stack:
            value = stack.pop()
            if token == b">>":
                value = {k: v for k, v in zip(value[::2], value[1::2]) if isinstance(k, str)}
        elif kind == "string":
            value = string(token)
        elif kind is None:
            continue
        elif token == b"endobj":
            stack, value = [], None
        else:
            value = _WORDS.get(token)
        if not stack:
            end = match.end()
            break
        stack[-1].append(value)
    budget.spend(max(end - start, 0) // 2)
    return value, end


def name(token: bytes) -> str:
    """The text of "/Name"."""
    text = token[1:].decode("latin-1")
    return _NAME_ESCAPE.sub(lambda match: chr(int(match[1], 16)), text) if "#" in text else text


def string(token: bytes) -> bytes:
    """The bytes of "(literal)" or "<hexadecimal>"."""
    if token.startswith(b"<"):
        return unhex(token[1:-1])
    return _STRING_ESCAPE.sub(_unescape, token[1:-1]) if b"\\" in token else token[1:-1]


def unhex(digits: bytes) -> bytes:
    digits = b"".join(digits.split())
    return bytes.fromhex(digits.decode("ascii") + "0" * (len(digits) % 2))


def _unescape(match: re.Match[bytes]) -> bytes:
    """A backslash before a line end continues the line."""
    code = match[1]
    if code[0] in b"01234567":
        return bytes([int(code, 8) & 255])
    return _ESCAPES.get(code, code.strip(b"\r\n"))
