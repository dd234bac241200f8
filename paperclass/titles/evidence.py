"""Cut a title into the smallest pieces that can have a role, and list the evidence on each."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from paperclass.text.lemmas import lemma
from paperclass.text.words import terms
from paperclass.titles.chunker import PREPOSITIONS, Chunk, chunks, is_gerund
from paperclass.titles.patterns import assign

# Labelled titles come from computing alone. These head nouns carry the roles to other fields.
_DATA = frozenset(
    """
    abstract archive article benchmark biobank blog catalogue census collection corpus data database
    dataset dictionary document email encyclopedia image imagery literature microblog news newspaper
    newswire note photograph post record registry sample specimen text transcript treebank tweet
    twitter video web wikipedia
    """.split()
)
_SUBJECTS = frozenset(
    """
    adolescent adult animal athlete boy cattle cell child cohort dog donor drosophila elderly
    employee firm girl household human individual infant macaque man monkey mother mouse neonate
    newborn nurse outpatient participant patient people person pig population rabbit rat resident
    smoker student survivor tissue veteran volunteer woman worker yeast zebrafish
    """.split()
)
_METHODS = frozenset(
    """
    algorithm approach assay calculation chromatography cryo-em crystallography cytometry
    diffraction experiment fmri framework interferometry lidar meta-analysis method methodology
    microscopy mri pcr photometry protocol questionnaire randomisation randomization regression
    review rna-seq simulation spectrometry spectroscopy study supervision survey technique
    tomography trial ultrasound
    """.split()
)

_NAME = re.compile(r"(?=\S+[A-Z])[\w+-]+")  # of a system or a data set, as in "WordNet: ..."
# A modifier that names a method within the problem's phrase: "Graph-Based | Summarization".
_MODIFIER = re.compile(
    r"(?:^|-)(?:based|driven|guided|assisted|(?:un)?supervised)$"
    r"|^(?:bayesian|discriminative|probabilistic)$"
)
_AFTER_MODIFIER = "+"  # stands as the separator of what such a modifier qualifies
_LEAD_TO_METHODS = ("based on", "by", "through", "using", "via", "with")
_LEAD_TO_DATA = ("from", "in", "on")
_WEAK_SEPARATORS = ("of", _AFTER_MODIFIER)
WORD = "word="


class Piece(NamedTuple):
    """A stretch of a title, and what speaks for its role."""

    chunk: Chunk
    fallback: str  # its role if no word is known
    cue: str  # the role that a listed noun gives it, if any
    evidence: tuple[str, ...]  # features, as name=value


def pieces(title: str) -> list[Piece]:
    """The pieces of `title`, in order."""
    assigned = [
        (part, role)
        for group, role in assign(chunks(title))
        for chunk in group
        for part in _split_modifier(chunk)
    ]
    parts = [part for part, _ in assigned]
    heads = ["^", *map(_head, parts), "$"]
    openers = [part.separator for part in parts]
    closers = [*(b.separator if a.clause == b.clause else ":" for a, b in pairwise(parts)), "$"]
    before, after = _carry(openers), _carry(closers[::-1])[::-1]
    found = []
    for i, (part, role) in enumerate(assigned):
        cue = _cue(part, heads[i + 1], heads[i])
        if i == 0 and closers[0] == ":" and _NAME.fullmatch(title, part.start, part.end):
            cue = "data" if heads[2] in _DATA else "method"
        evidence = [
            f"pattern={role}",
            f"pattern,follows={role},{openers[i]}",
            f"follows={openers[i]}",
            f"precedes={closers[i]}",
            f"between={openers[i]},{closers[i]}",
            f"phrase follows={before[i]}",
            f"phrase precedes={after[i]}",
            f"phrase between={before[i]},{after[i]}",
            f"previous head={heads[i]}",
            f"head={heads[i + 1]}",
            f"next head={heads[i + 2]}",
            f"cue={cue or 'none'}",
            f"first={part.words[0]}",
            f"ending={part.words[-1][-3:]}",
            f"gerund={is_gerund(part.words[0])}",
            *(WORD + term for term in terms(" ".join(part.words))),
        ]
        # Table 6 also has Data before a colon or after "for", where it is seldom right.
        fallback = "problem" if role == "data" and before[i] not in _LEAD_TO_DATA else role
        found.append(Piece(part, fallback, cue, tuple(dict.fromkeys(evidence))))
    return found


def _cue(chunk: Chunk, head: str, previous_head: str) -> str:
    """The role that a head noun suggests. Subjects are data "in mice", not in "Mice Dream"."""
    separator = chunk.separator
    if head in _METHODS or _MODIFIER.search(chunk.words[-1]):
        return "method"
    if separator == "to" or is_gerund(chunk.words[0]):  # "to Classify Notes" is a task
        return ""
    studied = head in _SUBJECTS and separator in PREPOSITIONS
    described = previous_head in _SUBJECTS and separator == "with"  # as in "patients with asthma"
    return "data" if head in _DATA or studied or described else ""


def _split_modifier(chunk: Chunk) -> Iterator[Chunk]:
    separator, clause, words, spans = chunk
    if separator in _LEAD_TO_METHODS:
        yield chunk
        return
    cut = max((i for i, word in enumerate(words[:-1], 1) if _MODIFIER.search(word)), default=0)
    if cut and words[cut] not in (",", "and", "or", "(", ")") and "(" not in words[:cut]:
        yield Chunk(separator, clause, words[:cut], spans[:cut])
        yield Chunk(_AFTER_MODIFIER, clause, words[cut:], spans[cut:])
    else:
        yield chunk


def _head(chunk: Chunk) -> str:
    """The lemma of the last word before any bracket."""
    words = chunk.words
    return lemma(words[words.index("(") - 1] if "(" in words else words[-1])


def _carry(separators: Sequence[str]) -> list[str]:
    """Replace each weak separator by the last strong one."""
    strong = [""]
    for separator in separators:
        strong.append(strong[-1] if separator in _WEAK_SEPARATORS else separator)
    return strong[1:]
