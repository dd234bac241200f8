"""Sentence boundaries in scientific text.

A sentence ends at a full stop, question mark or exclamation mark that white space and the start of
a sentence follow, unless the word before the stop is an abbreviation or an initial. A blank line
always ends one. Each decision reads a bounded stretch of text, so time is linear.
"""

import re

# These lead on to a name or a number, so they do not end a sentence.
_LEADING = frozenset(
    """
    a.k.a approx ca cf dept dr e.g eg i.e ie incl mr mrs mt prof st univ v viz vs w.r.t
    """.split()
)
# These end a sentence only if a word that typically opens one follows.
_ABBREVIATIONS = frozenset(
    """
    al alg app appx apr assoc aug avg ch chap co col comput conf corp dec def ed eds eq eqn eqns eqs
    esp feb fig figs inc int jan jr ltd natl nov oct pp proc ref refs resp sci sec secs sect sep
    sept sp spp sr subsp suppl tab thm trans vol vols
    """.split()
)
_OPENERS = frozenset(
    """
    A According Additionally After All Also Although An Another As At Based Because Both But By
    Consequently Each Even Figure Finally First For From Further Furthermore Given Hence Here How
    However If In Instead It Its Let Many Moreover Most Next Note Now On Once One Other Our Results
    Second Section Similarly Since So Some Specifically Such Table That The Their Then There
    Therefore These They This Those Thus To Unlike Using We What When Where While With
    """.split()
)

_CONTEXT = 24  # characters read on each side of a stop
_CANDIDATE = re.compile(
    r"""
    [.?!\n。]
    (?: (?<=\n) [^\S\n]* \n                           # a blank line
      | (?<=。)
      | (?<!\n) ["'”’)\]]{0,3}
        (?: \[ \d [\d,–\- ]{0,30} \]                  # a citation or a note's mark after the stop
          | (?<= [a-z)]{2} \. ) \d{1,3} (?: [,–-] \d{1,3} ){0,8}
        )? (?=\s)
    )
    """,
    re.VERBOSE,
)
_NEXT_WORD = re.compile(r"""\s*(["'“‘`(\[]{0,3})\s?(\w{1,24}|\S?)(.?)""", re.DOTALL)
_INITIALS = re.compile(r"(?:[^\W\d]\.-?)*[^\W\d]|Ph\.D")
_NUMBERING = re.compile(r"(?:(?:Fig\.|Figure|Table|Step) )?(?:\d{1,2}(?:\.\d{1,2})*|[IVX]{1,4})")


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Where each sentence starts and ends. Only white space lies outside the spans."""
    cuts = [0]
    for stop in _CANDIDATE.finditer(text):
        if _ends_sentence(text, cuts[-1], stop):
            cuts.append(stop.end())
    spans = []
    for start, end in zip(cuts, [*cuts[1:], len(text)]):
        if piece := text[start:end].lstrip():
            start = end - len(piece)
            spans.append((start, start + len(piece.rstrip())))
    return spans


def _ends_sentence(text: str, start: int, stop: re.Match[str]) -> bool:
    """Whether `stop` ends the sentence that begins at `start`."""
    at, end = stop.span()
    if text[at] in "\n。":
        return True
    following = _NEXT_WORD.match(text, end)
    assert following  # every part of the pattern is optional
    bracket, word, mark = following.groups()
    before = text[max(start, at - _CONTEXT) : at]
    last = before.split()[-1].lstrip("([\"'“‘") if before.strip() else ""
    if text[at] != ".":
        return word[:1].isupper()
    if last.lower() in _LEADING and last != "V":
        return False
    if last.lower() in _ABBREVIATIONS or (_INITIALS.fullmatch(last) and not before.endswith(" ")):
        return word in _OPENERS and mark != "."
    if at - start < _CONTEXT and _NUMBERING.fullmatch(before.strip()):
        return False
    return _opens_sentence(word, last, bracket)


def _opens_sentence(word: str, last: str, bracket: str) -> bool:
    """Whether a sentence can start with `word`, after one that ends with `last`."""
    if word[:1].isdigit():
        return last.lower() not in ("no", "nos", "etc", "max", "min") and not last.isdigit()
    if word.isalpha() and word.islower() and word.isascii():
        return bracket == "(" and len(word) <= 3 and last != "etc"  # an item such as "(ii)"
    return word[:1].isalpha() or word in ("•", "–", "—", "*", "∗", "©")
