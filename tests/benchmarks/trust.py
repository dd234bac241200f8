"""How far the default topic model can be trusted, trained on full papers and given less."""

from pathlib import Path
from statistics import fmean

from paperclass.evaluation.folds import folds, without
from paperclass.evaluation.metrics import HEADLINE, score
from paperclass.paper import Segments, Table
from paperclass.pipeline.stages import fingerprint
from paperclass.structure.zones import segments
from paperclass.topics.fused import Fused
from tests.benchmarks import harness

FOLDS = BINS = 10
INPUTS = {
    "Full paper": lambda paper: paper,
    "Title and abstract": lambda paper: Segments(paper.title, abstract=paper.abstract),
    "Title": lambda paper: Segments(paper.title),
}
STATUSES = ("confident", "unsure", "out_of_scope", "no_text")


def measure(data: Path) -> list[Table]:
    corpus, method = harness.papers(data / "acl"), Fused()
    papers, gold = list(map(segments, corpus)), [paper.labels for paper in corpus]
    features = list(map(method.features, papers))
    answers = {name: [] for name in INPUTS}
    for fold in folds([fingerprint(paper) or i for i, paper in enumerate(papers)], FOLDS, seed=0):
        model = method.fit(without(features, fold), without(gold, fold))
        for name, cut in INPUTS.items():
            answers[name] += [
                (gold[i], model.decide(method.features(cut(papers[i])))) for i in fold
            ]
    columns = ("Exact", "Micro-F", "Macro-F", "Calibration error", "Confident", "Of those, right")
    rows = tuple((name, *(100 * x for x in figures(found))) for name, found in answers.items())
    note = (
        f"Percentages, by {FOLDS}-fold cross-validation. The calibration error is the mean gap "
        f"between the first label's probability and how often it is right, in {BINS} bins."
    )
    return [
        Table("Trust: acl", ("Input", *columns, "No topic"), rows, note, digits=1),
        other_fields(data, method.fit(features, gold)),
    ]


def figures(answers):
    guess = [[topic.label for topic in verdict.chosen] for _, verdict in answers]
    scores = score([gold for gold, _ in answers], guess)
    firsts = [(v.status, v.chosen[0], v.chosen[0].label in gold) for gold, v in answers if v.chosen]
    gaps = [0.0] * BINS
    for _, topic, right in firsts:
        gaps[int(topic.probability * BINS)] += topic.probability - right
    confident = [right for status, _, right in firsts if status == "confident"]
    yield from map(scores.get, HEADLINE)
    yield sum(map(abs, gaps)) / len(firsts)
    yield from (len(confident) / len(answers), fmean(confident), 1 - len(firsts) / len(answers))


def other_fields(data, model):
    rows = []
    for folder, name in (
        ("rhetoric", "Recent NLP papers, without references"),
        ("inspec", "Abstracts in computing and control"),
    ):
        papers = map(segments, harness.papers(data / folder))
        found = [model.decide(model.settings.features(paper)).status for paper in papers]
        rows.append((name, *(100 * found.count(status) / len(found) for status in STATUSES)))
    return Table("Scope of the acl model", ("Input", *STATUSES), tuple(rows), digits=1)
