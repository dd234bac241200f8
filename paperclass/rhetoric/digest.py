"""Which sentences a reader is shown: for each role, the likeliest that can stand alone."""

import re
from collections.abc import Mapping, Sequence

from paperclass.text.words import terms

MOST_KEYS = 3  # for one role
_LEAST_PROBABILITY = 0.02  # of a role's first key sentence
_MOST_OVERLAP = 0.6  # the share of the shorter sentence's terms that another key may repeat
_FEWEST_WORDS = 5
_MOST_CHARACTERS = 700
_LEAST_PROSE = 0.6  # the share of a sentence's tokens that are words
_WORD = re.compile(r"[^\W\d_]{2}|^[aAI]$")
_CAPTION = re.compile(r"(?:Fig\.?|Figure|Table|Algorithm) ?[\dIVX]{1,4} ?[:.|]", re.IGNORECASE)


def key_sentences(
    texts: Sequence[str], chances: Sequence[Mapping[str, float]], roles: Sequence[str | None]
) -> dict[str, list[int]]:
    """Each role's key sentences as indices, best first. None serves twice, or repeats another.

    A role's first may be any sentence, since a weak answer beats none; the rest must already
    have the role, by `roles`. Every role takes its first before any takes a second.
    """
    offers = sorted(
        (-p, i, role)
        for i, own in enumerate(chances)
        for role, p in own.items()
        if p >= _LEAST_PROBABILITY
    )
    keys: dict[str, list[int]] = {}
    shown: list[set[str]] = []
    for most in (1, MOST_KEYS):
        for _, i, role in offers:
            wanted = len(keys.get(role, ())) < most and (most == 1 or roles[i] == role)
            if wanted and is_prose(texts[i]):
                words = set(terms(texts[i]))
                if not any(_repeats(words, other) for other in shown):
                    keys.setdefault(role, []).append(i)
                    shown.append(words)
    return keys


def is_prose(text: str) -> bool:
    """Whether the text is a readable sentence: no caption, fragment, formula or run of cells."""
    if len(text) > _MOST_CHARACTERS or _CAPTION.match(text):
        return False
    tokens = text.split()
    words = sum(1 for token in tokens if _WORD.search(token))
    return words >= max(_FEWEST_WORDS, _LEAST_PROSE * len(tokens))


def _repeats(words: set[str], other: set[str]) -> bool:
    return len(words & other) >= _MOST_OVERLAP * min(len(words), len(other))
