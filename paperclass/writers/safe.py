"""Keep a paper's text, or a file's name, from acting as anything but text."""

import re

_LINE_BREAKS = "[\t-\r\x85\u2028\u2029]+"
# Controls start escape codes, direction overrides reorder what follows them, and the lone
# surrogates that stand for a file name's odd bytes cannot be encoded.
_UNPRINTABLE = "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
# Besides the usual marks: what starts mathematics, an entity or a bare link.
_MARKUP = r"[\\`*_\[\]|~#$^{}@]|&(?=#?\w)|:(?=//)|(?<=www)\."
_BLOCK_START = r"^(\d+(?=[.)](?: |$))|(?=[-+>=]))(.)"


def printable(text: str) -> str:
    """One line that is safe to show on a terminal."""
    return text if text.isprintable() else printable_lines(re.sub(_LINE_BREAKS, " ", text))


def printable_lines(text: str) -> str:
    """The text with its tabs and line ends, and with U+FFFD for each other control."""
    return re.sub(_UNPRINTABLE, "\ufffd", text)


def markdown_text(text: str) -> str:
    """One line in which Markdown finds no markup, given that it does not start a line."""
    return re.sub(_MARKUP, r"\\\g<0>", printable(text).strip()).replace("<", "&lt;")


def markdown_line(text: str) -> str:
    """Like `markdown_text`, for the start of a line, where a list or a quotation could begin."""
    return re.sub(_BLOCK_START, r"\1\\\2", markdown_text(text))
