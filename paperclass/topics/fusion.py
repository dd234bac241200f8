"""Training the fused model: the blocks' SVMs, then all else from their held-out margins."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from paperclass.errors import CorpusError
from paperclass.learn.dual import Fit
from paperclass.learn.vectors import fit_vocabulary
from paperclass.topics.blocks import Block, Reading, Words, bag, weigh
from paperclass.topics.calibration import HeldOut, fit_gauge, title_vote
from paperclass.topics.features import number_labels
from paperclass.topics.fused import FusedModel
from paperclass.topics.gauge import Inputs
from paperclass.topics.model import Runner

# Each block's parts, and the least df of its terms as a multiple of the fourth root of the number
# of papers. At 2,000 papers that is 2 or 7.
_BLOCKS = {
    "title": (("title",), 0.3),
    "summary": (("title", "abstract"), 0.3),
    "text": (("text",), 1.0),
    "references": (("references",), 1.0),
}
_Readings = list[tuple[Reading | None, Reading | None]]  # of each paper: its title alone, and whole


def train(
    papers: Sequence[Words], labels: Sequence[Collection[str]], seed: int, run: Runner
) -> FusedModel:
    """Learn the blocks, and the kinds of input, that half of the papers or more have."""
    readable = [i for i, paper in enumerate(papers) if paper.title + paper.abstract]
    if len(readable) < min(2, len(papers)):
        raise CorpusError("the papers hold no words to learn from: give their titles or text")
    names, targets = number_labels([labels[i] for i in readable])
    fullest = sorted(papers[i].kind for i in readable)[len(readable) // 2]
    papers = [papers[i].cut(fullest) for i in readable]
    jobs = [
        (name, [Words(())._replace(**{part: getattr(p, part) for part in parts}) for p in papers])
        for name, (parts, _) in _BLOCKS.items()
        if name in ("title", "summary")
        or 2 * sum(bool(bag(name, p)) for p in papers) >= len(papers)
    ]
    blocks, readings = zip(*run(partial(_fit_block, targets, len(names), seed), jobs))
    alone, whole = (list(zip(*([r[i] for r in rs] for rs in readings))) for i in (0, 1))
    votes = [title_vote(whole, targets), *[1.0] * (len(blocks) - 1)]
    views = alone, [readings[:2] for readings in whole], whole
    held_out = [
        [
            HeldOut(paper.cut(min(kind, 1)), target, readings)
            for paper, target, readings in zip(papers, targets, views[kind])
            if paper.kind >= kind and any(readings)
        ]
        for kind in range(fullest + 1)
    ]
    counted = Counter(chain.from_iterable(targets))
    counts = tuple(counted[label] for label in range(len(names)))
    inputs = Inputs(names, counts, len(papers))
    gauges, expected = zip(*run(partial(fit_gauge, inputs, votes), held_out))
    blocks = tuple(replace(block, vote=vote) for block, vote in zip(blocks, votes))
    return FusedModel(names, counts, len(papers), blocks, gauges, expected[-1])


def _fit_block(
    targets: list[list[int]], labels: int, seed: int, job: tuple[str, list[Words]]
) -> tuple[Block, _Readings]:
    """A block, and its reading of each paper by an SVM that did not train on that paper."""
    name, papers = job
    bags = {i: found for i, paper in enumerate(papers) if (found := bag(name, paper))}
    least = max(1, round(_BLOCKS[name][1] * len(bags) ** 0.25))
    known = fit_vocabulary([set(found) for found in bags.values()], min_df=least)
    rows, familiarities = zip(*(weigh(known, found, trained_on=True) for found in bags.values()))
    features = len(known.terms)
    fit = Fit(rows, [targets[i] for i in bags], features=features, labels=labels, seed=seed)
    readings: _Readings = [(None, None)] * len(papers)
    for row, i in enumerate(bags):
        whole = Reading(fit.held_out(row), familiarities[row])
        alone = whole if name == "title" else None
        if name == "summary" and papers[i].title:
            title, familiarity = weigh(known, bag("title", papers[i]), trained_on=True)
            alone = Reading(fit.held_out(row, title), familiarity)
        readings[i] = alone, whole
    return Block(name, known, fit.linear), readings
