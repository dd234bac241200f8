"""Whether a line reads like a heading, like the rest of one, or like prose."""

import re

from paperclass.structure.grammar import Name

# Signs of a formula, a row of figures, an address, or a sentence that ends in mid-line.
# One class of characters comes first because the search then skips all others at once.
_DEBRIS = re.compile(
    r"""
    [=<>@|{}\[\]%+\ufffd\d.;/]
    (?: (?<![\d.;/]) | (?<=\d) (?:[ .,]\d|\d{3}) | (?<=//) | (?<=\.\ \.) | (?<=[a-z]{2}[.;]) \ \w )
    """,
    re.VERBOSE,
)
_WORD = re.compile(r"[^\W\d]{3}")
_CLAUSE_WORDS = frozenset(
    "We we is are was were be been has have that which can If if This These There It".split()
)
_JOINING_WORDS = frozenset(
    """
    & a against an and as at between by for from in into of on or over the through to towards
    under using versus via vs vs. with without
    """.split()
)
_LOWER_CASE_WORD = re.compile(r" [a-z]{3}")


def merit(name: Name) -> float:
    """How much the words read like a heading, in points: above zero if more so than not."""
    words = name.words
    if name.stock:
        return 4.0
    return (
        1.5
        + 1.5 * bool(name.part)
        + 0.5 * (words.isupper() and len(words) > 8)
        - 2.5 * bool(_DEBRIS.search(words))
        - 2.0 * words[0].islower()
        - 1.5 * (words[-1] in ".,;")
        - 1.5 * (not _WORD.search(words))
        - 1.0 * has_clause(words)
        - 1.0 * (len(words) > 70)
        - 0.5 * (":" in words or words[-1].isdigit())
        - 0.3 * is_prose(words)
    )


def has_clause(text: str) -> bool:
    """Whether the text has a word that belongs in a sentence, such as "we" or "is"."""
    return not _CLAUSE_WORDS.isdisjoint(text.split())


def is_prose(text: str) -> bool:
    """Whether the text has several words in lower case, as names, cells and formulas do not."""
    return len(_LOWER_CASE_WORD.findall(text, 0, 200)) >= 4


def runs_on(line: str, following: str) -> bool:
    """Whether the two lines cannot be parted: a joining word or mark stands at the break."""
    last, first = line.rpartition(" ")[2].lower(), following.partition(" ")[0]
    return line.endswith(("-", ",")) or last in _JOINING_WORDS or first in _JOINING_WORDS
