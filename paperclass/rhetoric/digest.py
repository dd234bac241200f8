"""Which sentences a reader is shown: for each role, the likeliest that can stand alone."""

import re
from collections.abc import Mapping, Sequence

from paperclass.paper import Paper
from paperclass.text.words import terms

MOST_KEYS = 3  # for one role
_LEAST_PROBABILITY = 0.05
_MOST_OVERLAP = 0.8  # the share of the shorter sentence's terms at which two are near-duplicates
_NOT_OWN_WORK = ("related_work", "other")  # section classes

_FEWEST_WORDS = 5
_MOST_CHARACTERS = 700
_LEAST_WORD_SHARE = 0.6  # of a sentence's tokens
_WORD = re.compile(r"[^\W\d_]{2}|^[aAI]$")
_ENDING = re.compile(r"""[.?!]["'”’)\]]?[\[\]\d,–\- ]{0,12}$""")
# Narrower than a page's CAPTION, as "Figure 4 (a) shows" opens a sentence.
_CAPTION = re.compile(r"(?i)(?:Fig\.?|Figure|Table|Algorithm) ?[\dIVX]{1,4} ?[:.|](?!\d)")
_BOILERPLATE = re.compile(
    r"https?:|www\.|©|[Cc]opyright |[Oo]pen[ -][Aa]ccess |[Cc]ompeting interests|Accepted:? \d"
    r"|Key ?words:|\w@\w"
)
# These openings lean on a sentence that the digest does not show.
_DANGLING = re.compile(
    r"(?:They|(?:In|By) contrast|On the other hand|For (?:example|instance)|Not(?:e|ice) that"
    r"|In the latter|The (?:former|latter)|This (?:is|was|in turn)|And|We refer)\b"
)


def key_sentences(
    paper: Paper, chances: Sequence[Mapping[str, float]], roles: Sequence[str | None]
) -> dict[str, list[int]]:
    """Each role's key sentences as indices, best first. None serves twice, or repeats another.

    A role's first may be any sentence, since a weak answer beats none; the rest must already
    have the role, by `roles`. Every role takes its first before any takes a second.
    """
    texts = _candidates(paper)
    offers = sorted(
        (-p, i, role) for i in texts for role, p in chances[i].items() if p >= _LEAST_PROBABILITY
    )
    keys: dict[str, list[int]] = {}
    shown: list[set[str]] = []
    for most in (1, MOST_KEYS):
        for _, i, role in offers:
            wanted = len(keys.get(role, ())) < most and (most == 1 or roles[i] == role)
            if wanted and reads_alone(texts[i]):
                words = set(terms(texts[i]))
                if not any(_repeats(words, other) for other in shown):
                    keys.setdefault(role, []).append(i)
                    shown.append(words)
    return keys


def reads_alone(text: str) -> bool:
    """Whether the text reads well alone: no caption, notice, fragment, formula or table."""
    if len(text) > _MOST_CHARACTERS or _CAPTION.match(text) or _DANGLING.match(text):
        return False
    if _BOILERPLATE.search(text):
        return False
    tokens = text.split()
    words = sum(1 for token in tokens if _WORD.search(token))
    return words >= max(_FEWEST_WORDS, _LEAST_WORD_SHARE * len(tokens))


def _candidates(paper: Paper) -> dict[int, str]:
    """The finished sentences on the authors' own work; each test is waived if none passes it."""
    found = list(enumerate((s.text, part.kind) for part in paper.sections for s in part.sentences))
    own = [(i, (text, kind)) for i, (text, kind) in found if kind not in _NOT_OWN_WORK] or found
    whole = {i: text for i, (text, kind) in own if kind == "abstract" or _ENDING.search(text[-16:])}
    return whole or {i: text for i, (text, _) in own}


def _repeats(words: set[str], other: set[str]) -> bool:
    return len(words & other) >= _MOST_OVERLAP * min(len(words), len(other))
