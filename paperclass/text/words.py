"""Text to words, and words to the terms that the learners count."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container
from functools import lru_cache
from itertools import chain

from paperclass.text.lemmas import lemma
from paperclass.text.stopwords import STOP_WORDS

_WORD = re.compile(r"[^\W\d_]+")
_BROKEN = re.compile(r"-\n(?=(\w{1,40}))")
_LAST_WORD = re.compile(r"\w*$")
# Lowercases ASCII letters and blanks the rest of ASCII; other scripts are left for `words`.
_SIEVE = bytes(c if c > 127 else c | 32 if chr(c).isalpha() else 32 for c in range(256))


def words(text: str) -> list[str]:
    """The runs of letters, in lowercase, with ligatures expanded and accents kept."""
    return _WORD.findall(unicodedata.normalize("NFKC", text).lower())


def terms(text: str) -> list[str]:
    """The lemmas of the content words, in order: no stop words, numbers or single letters."""
    tokens = text.replace("-\n", "").encode(errors="replace").translate(_SIEVE).split()
    return list(chain.from_iterable(map(_terms_of, tokens)))


def count_terms(text: str) -> Counter[str]:
    """How often each term occurs."""
    return Counter(terms(text))


@lru_cache(maxsize=1 << 17)
def _terms_of(token: bytes) -> tuple[str, ...]:
    return tuple(lemma(w) for w in words(token.decode()) if len(w) > 1 and w not in STOP_WORDS)


def compounds(text: str) -> frozenset[str]:
    """The pairs of words, such as "rule-based", that the text hyphenates within a line."""
    found = (_PAIR.findall(token) for token in text.lower().split() if "-" in token)
    return frozenset(f"{left}-{right}" for pairs in found for left, right in pairs)


_PAIR = re.compile(r"\b(\w+)-(?=(\w+))")


def mend(text: str, known: Container[str] = ()) -> str:
    """Join the words that a line-end hyphen broke; other line breaks stay.

    The hyphen stays beside a digit, before a capital, and in the paper's `known` `compounds`.
    """

    def join(match: re.Match[str]) -> str:
        before = _LAST_WORD.search(text, max(0, match.start() - 40), match.start())
        left, right = before[0] if before else "", match[1]
        if not left:
            return match[0]
        soft = left[-1].isalpha() and (right[0].islower() or (left + right).isupper())
        return "" if soft and f"{left}-{right}".lower() not in known else "-"

    return _BROKEN.sub(join, text)
