"""The fused model's tables for `explain` and `inspect`."""

from collections.abc import Iterator
from math import fsum

from paperclass.learn.report import strongest
from paperclass.paper import Table
from paperclass.topics.blocks import KINDS, Words, bag, weigh
from paperclass.topics.fused import FusedModel
from paperclass.topics.gauge import INPUTS, Gauge

_TOP = 12  # features shown for each label


def explain(model: FusedModel, words: Words) -> list[Table]:
    """The checks, the probabilities of the chosen labels and the next, and each one's margin."""
    verdict = model.decide(words)
    paper, gauge = model.view(words)
    title = f"Topics: {verdict.status}"
    if not paper.title + paper.abstract:
        return [Table(title, ("Check", "Found"), (("Words", 0),), "The paper has no words.")]
    margins, familiarity = model.read(paper)
    first = verdict.ranked[0].probability if verdict.ranked else None
    checks = (
        ("Familiarity, for any topic", familiarity, f"over {gauge.in_scope}"),
        ("Familiarity, for confidence", familiarity, f"{gauge.familiar} or more"),
        ("First probability, for confidence", first, f"{gauge.sure} or more"),
        ("Reads as English, for confidence", "yes" if paper.english else "no", "yes"),
    )
    note = (
        f"Read as: {KINDS[paper.kind]}. Familiarity is the mean, over the paper's terms, of "
        "ln(1 + the training papers that use the term)."
    )
    tables = [Table(title, ("Check", "Found", "Needed"), checks, note, digits=4)]
    if not verdict.ranked:
        return tables
    shown = verdict.ranked[: len(verdict.chosen) + 1]
    numbers = [model.labels.index(topic.label) for topic in shown]
    inputs = list(zip(*model.inputs(paper, margins)))
    rows = tuple(
        (topic.label, *inputs[k], topic.probability, "yes" if topic in verdict.chosen else "no")
        for topic, k in zip(shown, numbers)
    )
    columns = ("Label", *map(str.capitalize, INPUTS), "Probability", "Chosen")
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
        strongest("Titles and abstracts", model.labels, summary.vocabulary.terms, summary.svm),
    ]


def _formula(gauge: Gauge) -> str:
    terms = [f"{a:+g} × {name}" for a, name in zip(gauge.sigmoid.a, INPUTS) if a]
    return f"P = 1 / (1 + exp({' '.join(terms)} {gauge.sigmoid.b:+g}))"


def _margin(model: FusedModel, paper: Words, label: int) -> Table:
    """The features that move one margin most. The pushes add up to the margin."""
    found = sorted(_pushes(model, paper, label), key=lambda row: -abs(row[2]))
    rows = (
        *sorted(found[:_TOP], key=lambda row: -row[2]),
        *(
            [(f"({len(found) - _TOP} others)", None, fsum(r[2] for r in found[_TOP:]))]
            * (len(found) > _TOP)
        ),
        ("= margin", None, model.read(paper).margins[label]),
    )
    note = "A push is a term's value × its weight × its block's share of the votes."
    return Table(f"Margin of {model.labels[label]}", ("Feature", "Block", "Push"), rows, note, 4)


def _pushes(model: FusedModel, paper: Words, label: int) -> Iterator[tuple[str, str, float]]:
    blocks = [block for block in model.blocks if bag(block.name, paper)]
    votes = fsum(block.vote for block in blocks)
    for block in blocks:
        row, _ = weigh(block.vocabulary, bag(block.name, paper))
        share = block.vote / votes
        yield "(bias)", block.name, share * block.svm.bias[label]
        for feature, push in block.svm.contributions(row, label):
            yield block.vocabulary.terms[feature], block.name, share * push
