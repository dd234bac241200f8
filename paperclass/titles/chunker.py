"""A shallow parser for titles, and the Title Bi-Gram and Title SigNoun features.

Source: Nguyen and Shirai, "Text Classification of Technical Papers Focusing on Title and Important
Segments", section 4.2. Deviation: rules stand in for the Stanford parser. A title is seldom more
than noun phrases joined by prepositions, so closed word classes and suffixes find its structure.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from paperclass.text.lemmas import lemma

PREPOSITIONS = frozenset(
    """
    about across after against along among amongst around as at before behind between beyond by
    despite during for from in inside into of on onto over through throughout to toward towards
    under upon using versus via vs with within without
    """.split()
)
_COMPOUNDS = {
    "based on": "based on",
    "based upon": "based on",
    "by using": "using",
    "according to": "according to",
    "due to": "due to",
    "evidence from": "from",
}
_LIKE_USING = frozenset("employing exploiting incorporating leveraging utilising utilizing".split())
# Determiners, conjunctions, pronouns and common verbs: no noun phrase runs across one.
_BETWEEN_PHRASES = frozenset(
    """
    a all an and any are assign be been both but can classify could detect did do does each every
    extract generate had has have helps how i identify if improve improves is it its learn makes may
    meets more most much my no nor not or our predict reveals revisited should so some such than
    that the their them these they this those was we were what when where whether which while who
    whose why will would you your
    """.split()
)
# Even at the head of a phrase, these are nouns or modifiers more often than verbs.
_NOT_GERUNDS = frozenset(
    """
    centering emerging existing meaning missing overlapping programming reading reasoning referring
    spelling underlying working
    """.split()
)
_ADJECTIVES = frozenset(
    """
    accurate bad best better big complex deep different discrete early easy efficient explicit fast
    faster fine first flat free full good hard high hybrid implicit joint large latent linear local
    long low modern multiple new non novel online open poor rapid rare real recent recurrent rich
    robust shallow short simple small soft sparse spoken strong unknown very weak wide written
    """.split()
)
_ADJECTIVE_ENDING = re.compile(r"...(?:al|ic|ive|ous|[ai]ble|less|ful|ly|ular)$|..[^e]ed$|driven$")
_NOUNS = frozenset(
    """
    adjective alternative animal anomaly appraisal archive arithmetic assembly cable clinic
    derivative family heuristic hospital initiative interval journal logic manual material metal
    metric music name narrative objective perspective potential proposal removal retrieval rhetoric
    signal survival syllable topic traffic trial tutorial variable
    """.split()
)

_PARTICIPLE = re.compile(r"[a-z]{3,}[^e]ed")
_POSSESSIVE = re.compile("['’]s$")
_QUOTES = "\"'“”‘’[]"
_LETTERS = r"[\w\u0300-\u036f]+"  # with any combining accents
_WORD = rf"[Ii]n\ (?i:vivo|vitro|situ|silico)\b | {_LETTERS} (?: [-‐–'’./&]{_LETTERS} | :\d+ )*"
_TOKEN = re.compile(
    rf"""
      [{re.escape(_QUOTES)}]? (?:{_WORD}) [{re.escape(_QUOTES)}+\#%]*
    | [,()]
    | [:;—] | -- | (?<=\s)[-–](?=\s) | [?!](?=\s)  # these open a subtitle,
    | (?<=\w{{4}})\.(?=\s)                         # as does a stop, unless it abbreviates
    """,
    re.VERBOSE,
)
_NO_NOUNS = PREPOSITIONS | _BETWEEN_PHRASES
_LOOSE_ENDS = (",", "and", "or")


class Chunk(NamedTuple):
    """What stands between one preposition or colon and the next."""

    separator: str  # a preposition, ":" for any mark that opens a subtitle, or "" at the start
    clause: int  # 0 in the main title, 1 in the first subtitle, and so on
    words: tuple[str, ...]  # in lower case; commas and brackets count as words
    spans: tuple[tuple[int, int], ...]  # where each word lies in the title

    @property
    def start(self) -> int:
        """The offset in the title of the first character."""
        return self.spans[0][0]

    @property
    def end(self) -> int:
        """The offset just past the last character."""
        return self.spans[-1][1]


def chunks(title: str) -> list[Chunk]:
    """Cut a title at its prepositions and colons, except within brackets.

    >>> [(c.separator, " ".join(c.words)) for c in chunks("Tiling: A Method Based on LDA")]
    [('', 'tiling'), (':', 'a method'), ('based on', 'lda')]
    """
    tokens = list(_TOKEN.finditer(title))
    words = tuple([token[0].lower().strip(_QUOTES) for token in tokens])
    spans = tuple([token.span() for token in tokens])
    found: list[Chunk] = []
    separator, clause, first = "", 0, 0
    for last, following, after in _separators(words):
        while first < last and words[last - 1] in _LOOSE_ENDS:
            last -= 1
        while first < last and words[first] in _LOOSE_ENDS:
            first += 1
        if any(map(str.isalnum, "".join(words[first:last]))):
            found.append(Chunk(separator, clause, words[first:last], spans[first:last]))
        if following == ":" and found:
            clause = found[-1].clause + 1
        separator, first = following, after
    return found


def _separators(words: tuple[str, ...]) -> Iterator[tuple[int, str, int]]:
    """Each separator, between the indexes at which it starts and ends. One closes the title."""
    in_brackets = False
    for i, word in enumerate(words):
        if word in "()":
            in_brackets = word == "("
        elif in_brackets:
            continue
        elif word in PREPOSITIONS:
            previous = words[i - 1] if i else ""
            if compound := _COMPOUNDS.get(f"{previous} {word}"):
                yield i - 1, compound, i + 1
            else:  # a participle, as in "determined by", goes with its preposition
                yield i - bool(_PARTICIPLE.fullmatch(previous)), word, i + 1
        elif word in _LIKE_USING and i and words[i - 1].isalpha() and words[i - 1] not in _NO_NOUNS:
            yield i, "using", i + 1
        elif word[0] in ":;.?!-–—":
            yield i, ":", i + 1
    yield len(words), ":", len(words)


def title_bigrams(title: str) -> list[str]:
    """Title Bi-Gram: each pair of neighbouring words within a noun phrase.

    >>> title_bigrams("Annotating and Recognising Named Entities in Clinical Notes")
    ['bigram:name entity', 'bigram:clinical note']
    """
    return [
        f"bigram:{left.lemma} {right.lemma}"
        for chunk in chunks(title)
        for phrase in _noun_phrases(chunk)
        for left, right in pairwise(phrase)
    ]


def title_signouns(title: str) -> list[str]:
    """Title SigNoun: the nouns of a head phrase, and p+n for each prepositional phrase.

    Here p is the preposition and n the last noun, as in the paper's Fig. 1. A subtitle has a head
    phrase of its own.

    >>> title_signouns("Annotating and Recognising Named Entities in Clinical Notes")
    ['noun:name', 'noun:entity', 'noun:in+note']
    """
    features = []
    for chunk in chunks(title):
        nouns = [word.lemma for phrase in _noun_phrases(chunk) for word in phrase if word.is_noun]
        if chunk.separator in ("", ":"):
            features += [f"noun:{noun}" for noun in nouns]
        elif nouns:
            features.append(f"noun:{chunk.separator}+{nouns[-1]}")
    return features


def is_gerund(word: str) -> bool:
    """Whether a lower-case word is a verb in -ing, were it to open a phrase."""
    return word.endswith("ing") and word not in _NOT_GERUNDS and lemma(word) != word


class _Word(NamedTuple):
    lemma: str
    is_noun: bool


def _noun_phrases(chunk: Chunk) -> list[list[_Word]]:
    """The runs of content words, less the leading verbs of "Annotating and Recognising X"."""
    words = chunk.words
    first = 0
    for i, word in enumerate(words[:-1]):
        if is_gerund(word):
            first = i + 1 if words[i + 1] not in ("and", ",") else first
        elif word not in ("and", ",") and not word.endswith("ly"):
            break
    phrases: list[list[_Word]] = [[]]
    for word in words[first:]:
        if tagged := _tag(word):
            phrases[-1].append(tagged)
        else:
            phrases.append([])
    return phrases


@lru_cache(maxsize=1 << 15)
def _tag(word: str) -> _Word | None:
    """A content word's lemma and class; None for a function word, a number or a mark."""
    if word in _BETWEEN_PHRASES or not any(map(str.isalpha, word)):
        return None
    stem, hyphen, head = _POSSESSIVE.sub("", unicodedata.normalize("NFKC", word)).rpartition("-")
    base = lemma(head)
    is_adjective = head in _ADJECTIVES or bool(_ADJECTIVE_ENDING.search(head))
    return _Word(stem + hyphen + base, base in _NOUNS or not is_adjective)
