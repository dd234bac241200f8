"""What a heading says: its number, its name, and the part of a paper that the name stands for.

These are the keyword patterns of Helen, Purwarianti and Widyantoro (section 3.1.1). Theirs allow
a space after any letter; here a name is matched with all but its letters removed, which does the
same. Unlike theirs, a pattern must match a heading, never a word in running text.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from paperclass.text.words import letters

LONGEST = 120  # characters: a longer line is no heading

CHAPTER = r"C(?:hapter|HAPTER) \d\d?[.:]?"
_NUMBER = rf"(?:\d\d?|[A-H](?=\.\d))(?:\.\d\d?){{0,4}}\.?|[IVX]{{1,5}}\.?|[A-H]\.?|{CHAPTER}"
_NUMBERED = re.compile(rf"({_NUMBER})(?:\s+(?:\|\s+)?|(?<=\d\.)(?=[A-Z]))(\S.*)", re.S)
_ROMAN = {
    tens + units: 10 * t + u
    for t, tens in enumerate(("", "X"))
    for u, units in enumerate(("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"))
}

# Whole names that stand for one part of a paper in any field.
_STOCK = {
    "abstract": "(structured)?abstract",
    "keywords": "(authors?|additional|acmclassification)?keywords?(andphrases)?|indexterms"
    "|generalterms|(cr)?categories(and)?subjectdescriptors|ccsconcepts|acmreferenceformat",
    "introduction": "(general)?introduction",
    "related_work": "(related|previous|prior)(works?|research|studies|literature)"
    "|(theoretical)?background|literature(review|survey)|reviewof(the)?literature|stateoftheart",
    "method": "((materials?|patients|subjects|data)(and)?|research|online|star)?"
    "method(s|ology)?((and)?(materials|design))?|experimental(section|procedures?|methods)?",
    "experiment_result": "(experiment(al|s)?(and)?|empirical|main)?results?"
    "((and)?(discussions?|analysis))?|experiments|evaluation|findings",
    "discussion": "(general)?discussions?",
    "conclusion": "((discussions?|summary|conclusions?)(and)?)?(conclusions?|concludingremarks"
    "|summary|outlook|(future|further)(works?|research|directions))|conclusions?and.{1,20}",
    "references": "references?(cited|list|andnotes)?|notesandreferences|bibliography"
    "|(literature|works)cited|literature",
    "appendix": "appendi(x|ces)[a-h]?|(supplementary|supplemental|supporting|additional)"
    "(materials?|information|data|files?)",
    "notes": "acknowledge?ments?|funding(information|sources?|statement)?|abbreviations"
    "|(declarationof)?(competing(financial)?|conflicts?of|conflicting)interests?(statement)?"
    "|authors?(contributions?|details|information)|(data|code)availability(statement)?"
    "|availabilityofdataandmaterials?|disclosures?|declarations|ethics(statement|approval)"
    "|ethicsapprovalandconsenttoparticipate|consentforpublication|publishersnote|(tableof)?contents"
    "|creditauthorshipcontributionstatement",
}
_STOCK_NAME = re.compile("|".join(f"(?P<{part}>{names})" for part, names in _STOCK.items()))
# The parts that stand around a paper's argument, and are no step in it.
APPARATUS = ("abstract", "keywords", "references", "appendix", "notes")
# The parts that an argument may begin with: in medicine, the introduction is "Background".
OPENINGS = ("introduction", "related_work")
# The parts between a journal article's introduction and its conclusion.
CORE = ("method", "experiment_result", "discussion")

# Letters that tell the part in a name that is known to be a heading; < and > are the name's ends.
_CUES = {
    "": "<introductionto",
    "introduction": "<introduction introduction>",
    "related_work": "<related relatedwork previouswork priorwork previousstud previousresearch"
    " <background background>",
    "experiment_result": "<experiment experiments <results results> <evaluation evaluation>"
    " evaluations> <ablation <analysis> <erroranalysis> <furtheranalysis> <qualitativeanalysis>"
    " <performanceanalysis <empirical <validation>",
    "discussion": "<discussion",
    "conclusion": "conclusion concluding finalremarks closingremarks finalthoughts <summaryand"
    " andsummary> futurework futureresearch futuredirection furtherwork furtherresearch"
    " <openproblems <openquestions <perspectives>",
    "appendix": "<appendix <appendices",
    "notes": "<acknowledg",
}
_PART_OF_CUE = {cue: part for part, cues in _CUES.items() for cue in cues.split()}
_CUE = re.compile("|".join(_PART_OF_CUE))


class Name(NamedTuple):
    """A heading, taken apart."""

    number: tuple[int, ...]  # (2, 1) for "2.1", (4,) for "IV." and for "D"
    scheme: str  # how the first of its series is numbered: "1", "1.", "I.", "A", "Chapter"...
    words: str
    part: str  # such as "conclusion", or "" if the words do not tell
    stock: bool  # the words are a part's usual name and nothing more


def parse(heading: str) -> Name:
    """Take a heading apart.

    >>> parse("IV. C ONCLUDING R EMARKS")
    Name(number=(4,), scheme='I.', words='C ONCLUDING R EMARKS', part='conclusion', stock=True)
    """
    return _parse(heading.strip()[: 2 * LONGEST])


def parse_all(headings: Iterable[str]) -> list[Name]:
    """Take a paper's headings apart. A "Summary" that comes first does not close the paper."""
    names = list(map(parse, headings))
    steps = [i for i, name in enumerate(names) if name.words and name.part not in APPARATUS]
    if len(steps) > 1 and letters(names[steps[0]].words) == "summary":
        taken = any(name.part == "abstract" for name in names)
        names[steps[0]] = names[steps[0]]._replace(part="introduction" if taken else "abstract")
    return names


@lru_cache(maxsize=4096)
def _parse(heading: str) -> Name:
    numbered = _NUMBERED.fullmatch(heading)
    # The first letter of "A B S T R A C T" or "I NTRODUCTION" is no number.
    if not numbered or (heading[0].isalpha() and _STOCK_NAME.fullmatch(letters(heading))):
        return Name((), "", heading, *_part(heading))
    return Name(*_number(numbered[1]), numbered[2], *_part(numbered[2]))


@lru_cache(maxsize=1024)
def _number(label: str) -> tuple[tuple[int, ...], str]:
    first, *deeper = label.rstrip(".").split(".")
    if " " in first:
        value, scheme = int(first.split()[1].rstrip(":")), "Chapter"
    elif first.isdecimal():
        value, scheme = int(first), "1"
    elif first[0] in "IVX":
        value, scheme = _ROMAN.get(first, 0), "I"
    else:
        value, scheme = ord(first) - ord("A") + 1, "A"
    return (value, *map(int, deeper)), scheme + "." * label.endswith(".")


def _part(words: str) -> tuple[str, bool]:
    key = letters(words)
    if stock := _STOCK_NAME.fullmatch(key):
        return stock.lastgroup or "", True
    cues = [_PART_OF_CUE[cue] for cue in _CUE.findall(f"<{key}>")]
    # "Results and Future Work" closes the paper, whatever else it does.
    return "conclusion" if cues[-1:] == ["conclusion"] else cues[0] if cues else "", False
