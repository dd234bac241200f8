"""A rule-based lemmatiser for English nouns and verbs."""

import re

_IRREGULAR = dict(
    pair.split(":")
    for pair in """
    analyses:analysis built:build children:child chosen:choose corpora:corpus criteria:criterion
    drawn:draw found:find given:give hypotheses:hypothesis indices:index known:know learnt:learn
    made:make matrices:matrix men:man mice:mouse phenomena:phenomenon seen:see series:series
    shown:show species:species spoken:speak taken:take used:use using:use women:woman written:write
    """.split()
)
_HAS_VOWEL = re.compile("[aeiouy]")
_LOST_AN_E = re.compile(
    r"(?:[cvuz]|[^s]s|[^aeo]at|[bcdfgkptz]l|[^aeiou][aiu][dgkmr]|[^aeiou](?:in|ut|ib|od|ok)|[dr]g)$"
)


def lemma(word: str) -> str:
    """The dictionary form of a lowercase word: "entities" is "entity", "named" is "name"."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) <= 3 or word.endswith(("ss", "us", "is", "ics", "eed")):
        return word
    if word.endswith(("ies", "ied")) and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("sses", "xes", "ches", "shes")):
        return word[:-2]
    stem = word.removesuffix("s")
    if stem.endswith(("ing", "ed")):
        return _verb(stem[:-3] if stem.endswith("ing") else stem[:-2]) or stem
    return stem


def _verb(stem: str) -> str:
    """The verb that is left without "-ing" or "-ed"; empty if the ending was no suffix."""
    if len(stem) < 3 or not _HAS_VOWEL.search(stem):
        return ""
    if len(stem) > 3 and stem[-1] == stem[-2] and stem[-1] in "bgmnprt":
        return stem[:-1]
    return stem + "e" if _LOST_AN_E.search(stem[-4:]) else stem
