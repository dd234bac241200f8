"""The sentence model's figures, by cross-validation grouped by paper."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from paperclass.evaluation.folds import folds, without
from paperclass.evaluation.metrics import tallies
from paperclass.experiments.sentence_corpus import load, sentence_corpus
from paperclass.paper import Paper, Section, Sentence, Table
from paperclass.pipeline.stages import Stages
from paperclass.rhetoric.sentences import SentenceModel, train
from paperclass.rhetoric.stacked import ONLY

FOLDS = 5
SCORED = ("problem", "method", "result")


class Answer(NamedTuple):
    """A held-out paper's sentences, as marked and as guessed, and its digest."""

    gold: list[Sentence]
    guess: list[Sentence]
    digest: tuple[Sentence, ...]


def measure(data: Path) -> list[Table]:
    """Train the bundled model's recipe five times, and a model of CSAbstruct's roles once."""
    answers: dict[str, list[Answer]] = {"rhetoric": [], "abstracts": [], "data_used": []}
    corpus = sentence_corpus(data)
    for fold in folds([paper.id for paper in corpus], FOLDS, seed=0):
        model = train(without(corpus, fold))
        for paper in map(corpus.__getitem__, fold):
            source = Path(paper.source).parent.name
            if source == "data_used":
                answers[source] += [answer(model, alone) for alone in lone_sentences(paper)]
            elif ONLY not in dict(paper.fields):
                answers[source].append(answer(model, paper))
    rows = (*figures(**answers), ("CSAbstruct five-role accuracy, dev", five_roles(data)))
    note = f"{FOLDS}-fold cross-validation by paper; CSAbstruct by its own split."
    scores = tuple((name, 100 * value) for name, value in rows)
    return [
        Table("Sentence roles", ("Measure", "Percent"), scores, note, digits=1),
        calibration(answers["rhetoric"]),
    ]


def answer(model: SentenceModel, paper: Paper) -> Answer:
    sections, digest = model.label(paper)
    return Answer(paper.sentences, replace(paper, sections=sections).sentences, digest)


def lone_sentences(paper: Paper) -> Iterator[Paper]:
    """Each sentence as a record of its own, with nothing but its heading."""
    for section in paper.sections:
        if section.sentences:
            given = Section(section.heading, sentences=section.sentences)
            yield Stages().structured(Paper(sections=(given,)))


def figures(
    rhetoric: Sequence[Answer], abstracts: Sequence[Answer], data_used: Sequence[Answer]
) -> Iterator[tuple[str, float]]:
    pairs = [(g.role, z.role) for gold, guess, _ in rhetoric for g, z in zip(gold, guess)]
    counts = tallies([[str(g)] for g, _ in pairs], [[str(z)] for _, z in pairs])
    for name, scores in (
        ("F1 of all sentences", [counts[role].measures()[2] for role in SCORED]),
        ("First key sentence", [first_is_right(rhetoric, role) for role in SCORED]),
        ("First key sentence of an abstract", [first_is_right(abstracts, r) for r in SCORED]),
    ):
        yield from zip((f"{name}: {role}" for role in SCORED), scores)
        yield f"{name}: mean", fmean(scores)
    yield "Data: recall", fmean(s.role == "data" for found in data_used for s in found.guess)
    yield "Other roles not taken for Data", fmean(z != "data" for g, z in pairs if g in SCORED)


def first_is_right(answers: Sequence[Answer], role: str) -> float:
    """How often the role's first key sentence has it, over the papers that mark the role."""
    return fmean(
        next((s.text for s in digest if s.role == role), None) in marked
        for gold, _, digest in answers
        if (marked := {s.text for s in gold if s.role == role})
    )


def calibration(answers: Sequence[Answer]) -> Table:
    """The probabilities given in full papers, beside how often they came true."""
    given = [
        (z.probability or 0, g.role == z.role)
        for gold, guess, _ in answers
        for g, z in zip(gold, guess)
        if z.role in SCORED
    ]
    rows = []
    for low, high in pairwise((0, 0.3, 0.4, 0.5, 0.6, 0.8, 1)):
        if some := [pair for pair in given if low < pair[0] <= high]:
            rows.append((f"{low} to {high}", len(some), *map(fmean, zip(*some))))
    columns = ("Probability", "Sentences", "Mean given", "Share right")
    return Table("Calibration of sentence roles", columns, tuple(rows), digits=2)


def five_roles(data: Path) -> float:
    abstracts = load(data, "abstracts")
    model = train([paper for paper in abstracts if paper.id.startswith("train")])
    return fmean(g == z for p in abstracts if p.id.startswith("dev") for g, z in model.judge(p))
