"""Refuse what is not text: a scan, or the junk that a font without a usable encoding gives."""

import re
from itertools import chain

from paperclass.errors import InputError
from paperclass.readers.pdf.fonts import Font
from paperclass.readers.pdf.glyphs import UNKNOWN
from paperclass.readers.pdf.rows import Row

MIN_TEXT = 20  # characters a page, on average
MIN_PAGES = 0.26  # the share of pages that have any text
MIN_SAMPLE = 200  # characters in long rows that it takes to judge a font
SAMPLE_ROWS = 40
FIRST_CODES = frozenset("!#$%&")  # a subset font numbers its glyphs from "!" as they are first used
LONG_ROW = 30  # characters
MIN_PLAIN = 0.6  # share of letters and digits: prose has 0.95
COMMON = "aeilnorst"
MIN_COMMON = 0.45  # share of these letters among a to z: English has 0.7, and a cipher 0.35
MAX_LATIN1 = 0.4  # share of accented letters and signs: no language has so many

_PLAIN = re.compile(r"[^\W_]|\.")
_WORD = re.compile("[a-z]{5}")
_LATIN1 = re.compile("[\xa1-\u02ff]")


def readable(sheets: list[list[Row]]) -> list[list[Row]]:
    """The sheets without their junk. If that is most of the text, the file is refused."""
    samples: dict[Font, list[str]] = {}
    for row in chain.from_iterable(sheets):
        samples.setdefault(row.font, []).append(row.text)
    junk = {font for font, texts in samples.items() if _is_junk(texts)}

    def is_text(row: Row) -> bool:
        return row.font not in junk and 2 * row.text.count(UNKNOWN) < len(row.text)

    kept = [list(filter(is_text, sheet)) for sheet in sheets]
    if is_mostly_lost(sheets, kept):
        raise InputError(
            "the PDF's fonts do not say which letters they show, so its text is unreadable; "
            "run OCR on it, or get another copy"
        )
    return kept


def is_mostly_lost(sheets: list[list[Row]], kept: list[list[Row]]) -> bool:
    return 2 * _length(kept) < _length(sheets)


def refuse_scan(sheets: list[list[Row]], pages: int) -> None:
    """A scan may still have a stamp on each page, or a cover sheet."""
    if _length(sheets) < MIN_TEXT * pages or sum(map(bool, sheets)) < MIN_PAGES * pages:
        raise InputError("the PDF has no text, so it is probably a scan; run OCR on it first")


def _length(sheets: list[list[Row]]) -> int:
    return sum(len(row.text) for sheet in sheets for row in sheet)


def _is_junk(texts: list[str]) -> bool:
    """Whether one font's rows are junk. Formulas are short, so only long rows must be language."""
    if set("".join(texts[:SAMPLE_ROWS])) >= FIRST_CODES and not any(map(_WORD.search, texts)):
        return True
    long = [text for text in texts if len(text) >= LONG_ROW]
    text = "".join(long[:: 1 + len(long) // SAMPLE_ROWS]).replace(" ", "").lower()
    if len(text) < MIN_SAMPLE:
        return False
    letters = len(re.findall("[a-z]", text))
    return (
        len(_PLAIN.findall(text)) < MIN_PLAIN * len(text)
        or len(_LATIN1.findall(text)) > MAX_LATIN1 * len(text)
        or (3 * letters > len(text) and sum(map(text.count, COMMON)) < MIN_COMMON * letters)
    )
