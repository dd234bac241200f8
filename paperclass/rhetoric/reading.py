"""A paper's sentences as the default method sees them: words, place, and ties to the rest."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise
from math import fsum, log1p
from typing import NamedTuple

from paperclass.paper import Paper, Section
from paperclass.rhetoric.wording import AUTHORS, Wording, wording

_DOUBLINGS = (1, 2, 3, 5, 8, 12, 20)  # edges of the bins for counts of sentences
_LENGTHS = (4, 8, 12, 18, 26, 40, 60)  # and for counts of tokens
_LONGEST_LABEL = 4  # tokens, with the colon
_LONGEST_INTRODUCTION = 60  # sentences
_USUAL_ENDS = {"introduction": 0.15, "method": 0.55, "experiment_result": 0.95, "conclusion": 1}


class Reading(NamedTuple):
    """One sentence. Nothing here is fitted."""

    section: int  # which section of the paper it is in
    part: str | None  # of a structured abstract: "method" from "Methods:" on
    terms: tuple[str, ...]
    words: list[str]
    heading: list[str]
    previous: list[str]  # the words of the sentence before
    place: list[str]  # binned, for the first stage
    traits: "Traits"  # measured, for the second


class Traits(NamedTuple):
    """Counts are given as ln(1 + count), and the rest as shares from 0 to 1."""

    in_abstract: float
    in_introduction: float
    opens_section: float
    from_section_start: float
    from_section_end: float
    through_section: float
    from_class_start: float
    from_paper_start: float
    length: float
    names: float
    decimals: float
    full_stop: float
    defines_name: float
    names_authors: float
    authors_named_before: float
    title_words: float
    title_problem_words: float
    title_pairs_first_used: float
    abstract_words: float
    conclusion_words: float
    previous_sentence_words: float
    word_frequency: float
    frequency_of_new_pair: float


def read(paper: Paper) -> list[Reading]:
    """Each sentence of a structured paper, in order."""
    paper = replace(paper, sections=tuple(chain.from_iterable(map(_divided, paper.sections))))
    said = [[wording(s.text) for s in section.sentences] for section in paper.sections]
    traits, total = _traits(paper, said), sum(map(len, said))
    readings: list[Reading] = []
    previous: list[str] = []
    for number, (section, sentences) in enumerate(zip(paper.sections, said)):
        named, part = wording(section.heading), None
        heading = ["heading=" + word for word in named.terms + named.shapes]
        for i, (sentence, own) in enumerate(zip(sentences, traits)):
            if own.in_abstract and ":" in sentence.lemmas[1:_LONGEST_LABEL]:
                part = sentence.lemmas[0]
            place = [
                *_place(section, i),
                f"tenth of paper={10 * len(readings) // total}",
                f"length bin={bisect(_LENGTHS, len(sentence.lemmas))}",
                f"title words bin={round(5 * own.title_words)}",
                f"abstract words bin={round(5 * own.abstract_words)}",
            ]
            text = sentence.terms, sentence.features()
            readings.append(Reading(number, part, *text, heading, previous, place, own))
            previous = ["previous=" + word for word in sentence.lemmas]
    return readings


def _divided(section: Section) -> list[Section]:
    """A whole paper without headings, cut where papers usually are; any other section as it is."""
    size = len(section.sentences)
    if section.heading or section.kind != "introduction" or size <= _LONGEST_INTRODUCTION:
        return [section]
    cuts = [0, *(round(size * end) for end in _USUAL_ENDS.values())]
    return [
        Section(kind.replace("_", " "), sentences=section.sentences[start:end], kind=kind)
        for kind, (start, end) in zip(_USUAL_ENDS, pairwise(cuts))
    ]


def _place(section: Section, i: int) -> list[str]:
    kind, size = section.kind, len(section.sentences)
    return [
        f"section={kind}",
        f"{kind} from start bin={bisect(_DOUBLINGS, i)}",
        f"{kind} from end bin={bisect(_DOUBLINGS, size - 1 - i)}",
        f"{kind} fifth={5 * i // size}",
    ]


def _traits(paper: Paper, said: Sequence[Sequence[Wording]]) -> Iterator[Traits]:
    def words_of(kind: str) -> set[str]:
        parts = (part for section, part in zip(paper.sections, said) if section.kind == kind)
        return {term for sentence in chain.from_iterable(parts) for term in sentence.terms}

    title = wording(paper.title).terms
    problem = wording(" ".join(p.text for p in paper.phrases if p.role == "problem")).terms
    title_words, problem_words, title_pairs = set(title), set(problem), set(pairwise(title))
    abstract, conclusion = words_of("abstract"), words_of("conclusion")
    everything = [sentence.terms for sentence in chain.from_iterable(said)]
    weight = {term: log1p(n) for term, n in Counter(chain.from_iterable(everything)).items()}
    unseen = Counter(chain.from_iterable(map(pairwise, everything)))
    passed: Counter[str | None] = Counter()
    spoken_in: set[str | None] = set()
    previous: set[str] = set()
    for section, sentences in zip(paper.sections, said):
        kind, size = section.kind, len(sentences)
        for i, (sentence, (lemmas, shapes, terms)) in enumerate(zip(section.sentences, sentences)):
            words, personal = set(terms), any(map(lemmas.__contains__, AUTHORS))
            new = {pair: unseen.pop(pair) for pair in pairwise(terms) if pair in unseen}
            yield Traits(
                in_abstract=kind == "abstract",
                in_introduction=kind == "introduction",
                opens_section=i == 0,
                from_section_start=log1p(i),
                from_section_end=log1p(size - 1 - i),
                through_section=i / size,
                from_class_start=log1p(passed[kind]),
                from_paper_start=log1p(passed.total()),
                length=log1p(len(lemmas)),
                names=log1p(shapes.count("NAME")),
                decimals=log1p(shapes.count("0.0")),
                full_stop=sentence.text.endswith("."),
                defines_name=("(", "NAME") in pairwise(shapes),
                names_authors=personal,
                authors_named_before=kind in spoken_in,
                title_words=_share(title_words, words),
                title_problem_words=_share(problem_words, words),
                title_pairs_first_used=log1p(len(title_pairs.intersection(new))),
                abstract_words=_share(words, abstract) if kind != "abstract" else 0,
                conclusion_words=_share(words, conclusion),
                previous_sentence_words=_share(words, previous),
                word_frequency=fsum(map(weight.__getitem__, words)) / (len(words) or 1),
                frequency_of_new_pair=log1p(max(new.values(), default=0)),
            )
            passed[kind] += 1
            if personal:
                spoken_in.add(kind)
            previous = words


def _share(words: set[str], others: set[str]) -> float:
    """The share of `words` that are among the `others`."""
    return len(words & others) / (len(words) or 1)
