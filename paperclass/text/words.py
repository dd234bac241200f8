"""Text to words, and words to the terms that the learners count."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container
from functools import reduce
from operator import iconcat

from paperclass.text.lemmas import lemma
from paperclass.text.stopwords import STOP_WORDS

_WORD = re.compile(r"[^\W\d_]+")
_BROKEN = re.compile(r"([-–])\n(?=(\w{1,40}))")
_PAIR = re.compile(r"\b(\w+)-(?=(\w+))")
_LAST_WORD = re.compile(r"\w*\Z")
_TAILS = {"aware", "based", "dependent", "driven", "independent", "level", "oriented", "specific"}
_PREFIXES = {"con", "de", "dis", "in", "inter", "re", "un"}  # that join such a tail with no hyphen
# Lowercases ASCII letters and blanks the rest of ASCII; other scripts are left for `words`.
_SIEVE = bytes(c if c > 127 else c | 32 if chr(c).isalpha() else 32 for c in range(256))
_MOST_TOKENS, _LONGEST_TOKEN = 1 << 17, 64  # that are remembered; the length is in bytes


def words(text: str) -> list[str]:
    """The runs of letters, in lowercase, with ligatures expanded and accents kept."""
    return _WORD.findall(unicodedata.normalize("NFKC", text).lower())


def letters(text: str) -> str:
    """The text in a form that ignores case, spacing, digits and punctuation."""
    bare = text.replace(" ", "")
    return (bare if bare.isalpha() else "".join(_WORD.findall(bare))).casefold()


def terms(text: str) -> list[str]:
    """The lemmas of the content words, in order: no stop words, numbers or single letters."""
    tokens = text.replace("-\n", "").encode(errors="replace").translate(_SIEVE).split()
    return reduce(iconcat, map(_TERMS.__getitem__, tokens), [])  # faster than `chain`


def count_terms(text: str) -> Counter[str]:
    """How often each term occurs."""
    return Counter(terms(text))


class _Terms(dict[bytes, tuple[str, ...]]):
    """The terms of the tokens seen lately. A plain dict looks up twice as fast as `lru_cache`."""

    def __missing__(self, token: bytes) -> tuple[str, ...]:
        split = [token.decode()] if token.isascii() else words(token.decode())
        found = tuple([lemma(word) for word in split if word[1:] and word not in STOP_WORDS])
        if len(self) >= _MOST_TOKENS:
            self.clear()
        if len(token) <= _LONGEST_TOKEN:
            self[token] = found
        return found


_TERMS = _Terms()


def compounds(text: str) -> frozenset[str]:
    """The pairs of words, such as "rule-based", that the text hyphenates within a line."""
    found = (_PAIR.findall(token) for token in text.lower().split() if "-" in token)
    return frozenset(f"{left}-{right}" for pairs in found for left, right in pairs)


def mend(text: str, known: Container[str] = ()) -> str:
    """Join the words that a line-end hyphen broke; other line breaks stay.

    The hyphen stays beside a digit, before a capital, before a tail such as "based", and in the
    paper's `known` `compounds`. A dash always stays.
    """

    def join(match: re.Match[str]) -> str:
        before = _LAST_WORD.search(text, max(0, match.start() - 40), match.start())
        left, right = before[0] if before else "", match[2]
        if not left:
            return match[0]
        soft = left[-1].isalpha() and (right[0].islower() or (left + right).isupper())
        compound = f"{left}-{right}".lower() in known or (right in _TAILS and left not in _PREFIXES)
        return "" if match[1] == "-" and soft and not compound else match[1]

    return _BROKEN.sub(join, text)
