"""What a sentence says, as features that read alike in any field and from any reader."""

import re
from functools import lru_cache
from typing import NamedTuple

from paperclass.text.lemmas import lemma
from paperclass.text.stopwords import STOP_WORDS

# The labelled papers are about computing. Through these classes, what is learned of "we use a
# corpus" carries over to "we recruited a cohort".
_CLASSES = {
    "MATERIAL": """dataset datasets corpus corpora benchmark benchmarks treebank treebanks database
        databases cohort cohorts registry questionnaire questionnaires interviews""",
    "CASES": """patients participants subjects volunteers respondents children women men adults
        infants students individuals animals mice rats specimens isolates strains samples""",
    "GATHERED": """collected recruited enrolled gathered obtained sampled purchased downloaded
        surveyed interviewed crawled retrieved""",
}
_CLASS_OF = {word: name for name, members in _CLASSES.items() for word in members.split()}
_TOKEN = re.compile(r"[^\W\d_]\w*|\d+(?:[.,]\d+)*|[%?:=(,]")
# Citations and pointers to floats: some converters drop them, so nothing is learned from them.
_POINTER = re.compile(
    r"\[[\d,;–\- ]{1,40}\]|\([^()]{0,200}(?:19|20)\d\d[a-z]?\)|(?:Table|Figure|Fig\.) ?\d+"
)
AUTHORS = ("we", "our")
_REACH = 4  # tokens
_MOST_CHARACTERS = 1000  # read of one sentence; what runs on beyond is a table or a list


class Wording(NamedTuple):
    """One sentence, or one heading, taken apart."""

    lemmas: tuple[str, ...]  # every token; a number is "0" or "0.0"
    shapes: tuple[str, ...]  # the same, but a name is "NAME" and a word of a class is its class
    terms: tuple[str, ...]  # the content words alone

    def features(self) -> list[str]:
        """Tokens and their pairs ("^" is the start), the opening, and what follows "we"."""
        lemmas, shapes, _ = self
        found = [*lemmas, *shapes, *map(" ".join, zip(("^", *shapes), shapes))]
        found += ["^ " + " ".join(shapes[:3]), *["early=" + shape for shape in shapes[:_REACH]]]
        for author in AUTHORS:
            if author in shapes:
                after = shapes.index(author) + 1
                found += ["after we=" + shape for shape in shapes[after : after + _REACH]]
        return found


def wording(text: str) -> Wording:
    """Take a sentence apart.

    >>> wording("We recruited 40 adults [3] for MRI.").shapes
    ('we', 'GATHERED', '0', 'CASES', 'for', 'NAME')
    """
    tokens = _TOKEN.findall(_POINTER.sub(" ", text[:_MOST_CHARACTERS]))
    if not tokens:
        return Wording((), (), ())
    lemmas, shapes, content = zip(*map(_forms, tokens))
    return Wording(lemmas, shapes, tuple(filter(None, content)))


@lru_cache(maxsize=1 << 16)
def _forms(token: str) -> tuple[str, str, str]:
    if token[0].isdigit():
        number = "0.0" if "." in token else "0"
        return number, number, ""
    lower = token.lower()
    base = lemma(lower)
    shape = _CLASS_OF.get(lower) or (base if token[1:] == lower[1:] else "NAME")
    return base, shape, base if len(lower) > 1 and lower not in STOP_WORDS else ""
