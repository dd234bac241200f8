"""Training the fused model: the blocks' SVMs, and then all else from their held-out margins."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple

from paperclass.errors import CorpusError
from paperclass.learn.dual import Fit
from paperclass.learn.vectors import fit_vocabulary
from paperclass.paper import LabelSets
from paperclass.topics.fused import FusedModel
from paperclass.topics.fused.blocks import Block, Reading, Space
from paperclass.topics.fused.calibration import HeldOut, fit_gauge, title_vote
from paperclass.topics.fused.gauge import Inputs
from paperclass.topics.fused.parts import Parts
from paperclass.topics.model import Runner, number_labels

# The least df of a known term, over the fourth root of the number of papers: 2, 3 and 13 in 2,000.
_RAREST_IN_SHORT, _RAREST_BESIDE_LONG, _RAREST_IN_LONG = 0.3, 0.45, 2.0


class _Job(NamedTuple):
    block: str
    papers: list[Parts]  # with only the parts that the block reads, since they may travel
    rarest: float


class _Trained(NamedTuple):
    block: Block
    whole: list[Reading | None]  # of each paper, by an SVM that did not train on it
    titles: list[Reading | None]  # likewise, of its title alone


def train(papers: Sequence[Parts], labels: LabelSets, seed: int, run: Runner) -> FusedModel:
    """Learn the blocks, and the kinds of input, that half of the papers or more have."""
    readable = [i for i, paper in enumerate(papers) if paper.title]
    if papers and not readable:
        raise CorpusError("the papers hold no words to learn from: give their titles or text")
    names, targets = number_labels([labels[i] for i in readable])
    fullest = sorted(papers[i].kind for i in readable)[len(readable) // 2]
    papers = [papers[i].cut(fullest) for i in readable]
    # The longest jobs are the last. Starting with them keeps the workers evenly busy.
    trained = list(run(partial(_fit_block, targets, len(names), seed), _jobs(papers)[::-1]))[::-1]
    held_out = [list(_held_out(kind, papers, targets, trained)) for kind in range(fullest + 1)]
    votes = [title_vote(held_out[-1]), *[1.0] * (len(trained) - 1)]
    blocks = tuple(replace(t.block, vote=vote) for t, vote in zip(trained, votes))
    counts = tuple(n for _, n in sorted(Counter(chain.from_iterable(targets)).items()))
    fit = partial(fit_gauge, Inputs(names, counts, len(papers)), votes)
    gauges, expected = zip(*run(fit, held_out[::-1]))
    return FusedModel(names, counts, len(papers), blocks, gauges[::-1], expected[0])


def _jobs(papers: Sequence[Parts]) -> list[_Job]:
    long = [
        _Job("text", [Parts(text=p.text) for p in papers], _RAREST_IN_LONG),
        _Job("references", [Parts(references=p.references) for p in papers], _RAREST_IN_LONG),
    ]
    long = [job for job in long if 2 * sum(p != Parts() for p in job.papers) >= len(papers)]
    rarest = _RAREST_BESIDE_LONG if long else _RAREST_IN_SHORT
    return [
        _Job("title", [Parts(p.title) for p in papers], _RAREST_IN_SHORT),
        _Job("summary", [Parts(p.title, p.abstract) for p in papers], rarest),
        *long,
    ]


def _fit_block(targets: list[list[int]], labels: int, seed: int, job: _Job) -> _Trained:
    bags = {i: bag for i, paper in enumerate(job.papers) if (bag := paper.bag(job.block))}
    least = min(round(job.rarest * len(bags) ** 0.25), 1 + len(bags) // 20)
    space = Space(**vars(fit_vocabulary(list(map(set, bags.values())), min_df=least)))
    rows, familiarities = zip(*map(space.vector, bags.values()))
    typical = round(sorted(familiarities)[len(bags) // 2], 3) or 1.0
    own = [targets[i] for i in bags]
    fit = Fit(rows, own, features=len(space), labels=labels, seed=seed)
    whole: list[Reading | None] = [None] * len(targets)
    titles = whole if job.block == "title" else whole.copy()
    for row, i in enumerate(bags):
        whole[i] = Reading(fit.held_out(row), familiarities[row] / typical)
        if job.block == "summary":
            title, familiarity = space.vector(job.papers[i].cut(0).bag(job.block))
            titles[i] = Reading(fit.held_out(row, title), familiarity / typical)
    return _Trained(Block(job.block, space, fit.linear, typical), whole, titles)


def _held_out(
    kind: int, papers: Sequence[Parts], targets: list[list[int]], trained: list[_Trained]
) -> Iterator[HeldOut]:
    """The papers that can be cut down to a kind of input, as the blocks read them then."""
    blocks = trained if kind == 2 else trained[:2]
    for i, paper in enumerate(papers):
        if paper.kind >= kind:
            readings = [(block.whole if kind else block.titles)[i] for block in blocks]
            yield HeldOut(Parts(paper.title, paper.abstract if kind else ()), targets[i], readings)
