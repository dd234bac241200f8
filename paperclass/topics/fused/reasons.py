"""The fused model's tables for `explain` and `inspect`."""

from collections.abc import Iterator
from math import fsum

from paperclass.learn.report import largest, strongest
from paperclass.paper import Rows, Table
from paperclass.topics.fused import FusedModel
from paperclass.topics.fused.gauge import INPUTS, Gauge
from paperclass.topics.fused.parts import KINDS, Parts

_TOP = 12  # features shown for each label


def explain(model: FusedModel, words: Parts) -> list[Table]:
    """The checks, the probabilities of the chosen labels and the next, and each one's margin."""
    verdict = model.decide(words)
    paper, gauge = model.view(words)
    title = f"Topics: {verdict.status}"
    if not paper.title:
        return [Table(title, ("Check", "Found"), (("Words", 0),), "The paper has no words.")]
    margins, familiarity = model.read(paper)
    inputs = model.inputs(paper, margins)
    best = max(gauge.probabilities(inputs))
    checks = (
        ("Familiarity, for any topic", familiarity, f"over {gauge.floor(best):.4f}"),
        ("Familiarity, for confidence", familiarity, f"{gauge.familiar} or more"),
        ("First probability, for confidence", best, f"{gauge.sure} or more"),
        ("Another language, for confidence", _yes(paper.english is False), "no"),
    )
    note = (
        f"Read as: {KINDS[paper.kind]}. Familiarity is the mean, over the paper's terms, of "
        "ln(1 + the training papers that use the term), as a share of a typical paper's."
    )
    tables = [Table(title, ("Check", "Found", "Needed"), checks, note, digits=4)]
    if not verdict.ranked:
        return tables
    shown = verdict.ranked[: len(verdict.chosen) + 1]
    numbers = [model.labels.index(topic.label) for topic in shown]
    of_label = list(zip(*inputs))
    rows: Rows = tuple(
        (topic.label, margins[k], *of_label[k], topic.probability, _yes(topic in verdict.chosen))
        for topic, k in zip(shown, numbers)
    )
    columns = ("Label", "Margin", *INPUTS, "Probability", "Chosen")
    rule = f"The first label is chosen, and any other with {gauge.threshold} or more."
    tables.append(Table("Probabilities", columns, rows, f"{_formula(gauge)}. {rule}", digits=4))
    return tables + [_margin(model, paper, label) for label in numbers]


def describe(model: FusedModel) -> list[Table]:
    """The blocks, the gauges, and each label's strongest terms."""
    blocks = tuple((block.name, block.svm.features, block.vote) for block in model.blocks)
    gauges = list(zip(KINDS, model.gauges))
    limits = tuple((kind, g.threshold, g.sure, g.familiar, g.in_scope) for kind, g in gauges)
    summary = model.blocks[1]
    return [
        Table("Blocks", ("Block", "Terms", "Vote"), blocks, digits=2),
        Table("Sigmoids", ("Input", "Formula"), tuple((kind, _formula(g)) for kind, g in gauges)),
        Table("Limits", ("Input", "Threshold", "Confident", "Familiar", "In scope"), limits),
        strongest("Titles and abstracts", model.labels, summary.space.terms, summary.svm),
    ]


def _yes(true: bool) -> str:
    return "yes" if true else "no"


def _formula(gauge: Gauge) -> str:
    terms = [f"{a:+g} × {name}" for a, name in zip(gauge.sigmoid.a, INPUTS) if a]
    return f"P = 1 / (1 + exp({' '.join(terms)} {gauge.sigmoid.b:+g}))"


def _margin(model: FusedModel, paper: Parts, label: int) -> Table:
    """The features that move one margin most. The pushes add up to the margin."""
    margin = model.read(paper).margins[label]
    rows = (*largest(_pushes(model, paper, label), _TOP), ("= margin", None, margin))
    note = "A push is a term's value × its weight × its block's share of the votes."
    return Table(f"Margin of {model.labels[label]}", ("Feature", "Block", "Push"), rows, note, 4)


def _pushes(model: FusedModel, paper: Parts, label: int) -> Iterator[tuple[str, str, float]]:
    blocks = [block for block in model.blocks if paper.bag(block.name)]
    votes = fsum(block.vote for block in blocks)
    for block in blocks:
        x, _ = block.space.vector(paper.bag(block.name))
        share = block.vote / votes
        yield "(bias)", block.name, share * block.svm.bias[label]
        for feature, value in zip(*x):
            push = value * block.svm.weights(feature)[label]
            yield block.space.terms[feature], block.name, share * push
