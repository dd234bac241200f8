"""Mark what plain text mixes into the running text: page furniture, captions, tables, footnotes."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, pairwise

from paperclass.paper import Line
from paperclass.structure.merit import is_prose
from paperclass.structure.sheet import RUNNING_HEAD
from paperclass.text.printed import CAPTION

# In lines.
MARGIN = 4  # at each end of a page, where running heads stand
LONGEST_CAPTION, LONGEST_FOOTNOTES = 6, 10
SHORTEST_TABLE = 4  # this many in a row with no prose are a table, a figure or a formula

SHORT_LINE = 35  # characters: a caption ends with such a line

_FURNITURE = re.compile(
    r"(?:Page )?\d{1,5}(?: of \d{1,4})?$|Proceedings of|Permission to make|\d?\d? ?https?://\S*$"
    r"|.{0,80}(?:©|Copyright|\. c) ?(?:19|20)\d\d"
)
_WORDY = re.compile(r"[^\W\d_] [^\W\d_]{1,20},? [^\W\d_A-Z]{2}|[a-z]{3}[.,:]$")


def running_heads(lines: Iterable[Line]) -> set[str]:
    """The lines that recur at the top or foot of pages."""
    counts: Counter[str] = Counter()
    for _, page in groupby(lines, lambda line: line.page):
        texts = [line.text.strip() for line in page]
        counts.update({*texts[:MARGIN], *texts[-MARGIN:]})
    return {text for text, count in counts.items() if count >= RUNNING_HEAD}


def with_asides(lines: Sequence[Line], heads: set[str]) -> list[Line]:
    """One section's lines, with `aside` set on those that are no part of its running text."""
    furniture = (i for i, x in enumerate(lines) if x.text in heads or _FURNITURE.match(x.text))
    asides = set(chain(furniture, *_captions(lines), *_footnotes(lines), *_tables(lines)))
    return [line._replace(aside=True) if i in asides else line for i, line in enumerate(lines)]


def _captions(lines: Sequence[Line]) -> Iterator[range]:
    for start, line in enumerate(lines):
        if label := CAPTION.match(line.text):
            # After "...is shown in", a line that starts "Table 2. The" is no caption.
            before = lines[start - 1].text if start and not line.starts_paragraph else ""
            if label[0].endswith(":") or not (is_prose(before) and before[-1].isalpha()):
                yield range(start, _caption_end(lines, start))


def _caption_end(lines: Sequence[Line], start: int) -> int:
    """A caption ends with a full stop, a short line or a gap; failing those, it is one line."""
    for index, line in enumerate(lines[start : start + LONGEST_CAPTION], start):
        if index > start and line.starts_paragraph:
            return index
        if line.text.endswith(".") or len(line.text) < SHORT_LINE:
            return index + 1
    return start + 1


def _footnotes(lines: Sequence[Line]) -> Iterator[range]:
    """From a mark that stands alone above a sentence to the foot of the page, if that is near."""
    for start, (mark, note) in enumerate(pairwise(lines)):
        marked = len(mark.text) <= 2 and mark.text.isdecimal()
        if marked and note.text[0].isupper() and is_prose(note.text):
            pages = [line.page for line in lines[start : start + LONGEST_FOOTNOTES]]
            if pages[-1] != mark.page:
                yield range(start, start + pages.count(mark.page))


def _tables(lines: Sequence[Line]) -> Iterator[range]:
    start = 0
    for wordy, run in groupby(bool(_WORDY.search(line.text)) for line in lines):
        stop = start + len(list(run))
        if not wordy and stop - start >= SHORTEST_TABLE:
            yield range(start, stop)
        start = stop
