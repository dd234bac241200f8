"""Title phrases as Problem, Method or Data, by the pattern of the title's prepositions.

Source: Helen, Purwarianti and Widyantoro, "Rhetorical Sentences Classification Based on Section
Class and Title of Paper for Experimental Technical Papers", section 3.2 and Table 6.

The paper takes "the first pattern found", in an order that it does not give, and is silent on
titles that match none. Here the likelier of two rival patterns comes first, and an unlisted title
takes the longest pattern that it starts with.
"""

import re
from collections.abc import Sequence

from paperclass.paper import Phrase
from paperclass.titles.chunker import Chunk, chunks

ROLES = {"P": "problem", "M": "method", "D": "data"}

# The 53 distinct, legible patterns. A bar divides rivals, which have the same prepositions.
TABLE_6 = """
    P,
    P based on M, P by M, P with M, P using M, P via M, P from D, P in D, M to P, M for P, D : P,

    D : M for P, D for D : M, D for P based on M, D using M for P, M for P by M, M for P for D,
    M for P using M | D for P using M | M for D using M | P for D using M,
    M for P in D | M for D in P, M for P on D, M for P with D, M from D for P,
    M in D for P | M in P for D, P in D : M | M in P : P, M in P in D, M to P for D,
    M to P in D, M to P using M, M with D for P | M with M for D, P based on M for D,
    P in D using M, P using M in D | P using M in P, P with M from D, using M for P, using M to P,

    M to P with M from D, M for P with M to P, M for P from D to P, P using M from P to P,
    M : M to P from D, M for P using M in D, P using M in D using M, using M for P in D,
    using M to P from D, using M to P in D
"""
_WORKED_EXAMPLE = "P : M based on M"  # section 3.2 uses it, though the table leaves it out


def _parse(pattern: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """What comes before each phrase, and each phrase's role."""
    parts = [part.strip() for part in re.split("([PMD])", pattern)]
    return tuple(parts[:-1:2]), tuple(ROLES[letter] for letter in parts[1::2])


_PATTERNS = dict(_parse(rivals.split("|")[0]) for rivals in [*TABLE_6.split(","), _WORKED_EXAMPLE])
_SEPARATORS = frozenset(separator for pattern in _PATTERNS for separator in pattern)
_LONGEST = max(map(len, _PATTERNS))


def match(title: str) -> tuple[Phrase, ...]:
    """The phrases of `title`, with the roles that Table 6 gives them.

    >>> [tuple(phrase) for phrase in match("Statistical Models for Text Segmentation")]
    [('Statistical Models', 'method'), ('Text Segmentation', 'problem')]
    """
    return tuple(
        Phrase(title[group[0].start : group[-1].end], role) for group, role in assign(chunks(title))
    )


def assign(parts: Sequence[Chunk]) -> list[tuple[Sequence[Chunk], str]]:
    """Group chunks into phrases, each with its role. The last takes what the pattern leaves."""
    if not parts:
        return []
    cuts = {0: "using" if parts[0].separator == "using" else ""}
    for i, chunk in enumerate(parts[1:], 1):
        if chunk.clause != parts[i - 1].clause:
            cuts[i] = ":"
        elif chunk.separator in _SEPARATORS:
            cuts[i] = chunk.separator
    pattern = tuple(cuts.values())[:_LONGEST]
    while pattern and pattern not in _PATTERNS:
        pattern = pattern[:-1]
    roles = _PATTERNS.get(pattern, ("problem",))
    starts = list(cuts)[: len(roles)]
    return [(parts[i:j], role) for i, j, role in zip(starts, [*starts[1:], len(parts)], roles)]
