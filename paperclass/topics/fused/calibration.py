"""Learning the fused model's votes and gauges from margins of papers that the SVMs had not seen."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, compress
from operator import add
from typing import NamedTuple

from paperclass.evaluation.metrics import headline
from paperclass.learn.platt import Sigmoid, fit_sigmoid
from paperclass.topics.fused.blocks import Reading, fuse
from paperclass.topics.fused.gauge import Gauge, Inputs
from paperclass.topics.fused.parts import Parts

_FEWEST = 30  # papers from which a sigmoid can be learned
_FIXED = Sigmoid((-6.0, -5.0, -2.0, -1.0, -0.5), 2.0)  # for fewer: as small corpora give it
_VOTES = 0.05, 2.0  # the least and the most that a title gets
_NAME_BONUS = 0.3  # of margin, for a label's name in the abstract, when candidates are picked
_STEPS, _THRESHOLDS = 20, range(3, 15)  # so from 0.15 to 0.7
_PRECISION = 0.915  # of confident first labels in training, so that 0.9 holds of new papers
_SURE = 0.5, 0.95  # the least and the most that is asked of a confident label's probability
_FAMILIAR = 0.7  # times the median familiarity
_IN_SCOPE = 0.75  # times the median familiarity, at most
_WHOLE_FIELD = 200  # papers; fewer may show only a corner of their field, so the limits are lower
_DEVIATIONS = 2.7  # below the median familiarity, at least: by the normal law, 1 paper in 300


class HeldOut(NamedTuple):
    """A training paper, its labels, and each block's reading of it."""

    paper: Parts
    target: list[int]
    readings: Sequence[Reading | None]


class _Guess(NamedTuple):
    probability: float
    label: int
    right: bool


def title_vote(papers: Sequence[HeldOut]) -> float:
    """What the title's margin is worth, where each other block's is worth 1."""
    if len(papers) < _FEWEST:
        return 1.0
    rows = []
    for _, target, (title, *others) in papers:
        assert title
        rest = fuse([None, *others], [1.0] * (1 + len(others))).margins
        best = _best(list(map(add, title.margins, rest)), 3)
        rows += [(title.margins[label], rest[label], label in target) for label in best]
    *columns, right = zip(*rows)
    a, b = fit_sigmoid(columns, right).a
    return round(min(max(a / b * len(others), _VOTES[0]), _VOTES[1]), 2) if b < 0 else 1.0


def fit_gauge(
    inputs: Inputs, votes: Sequence[float], papers: Sequence[HeldOut]
) -> tuple[Gauge, dict[str, float]]:
    """The gauge of one kind of input, and the scores that it earns.

    Only each paper's likeliest labels are looked at: the rest decide nothing, and would be most of
    the work.
    """
    top = 3 + round(3 * sum(len(p.target) for p in papers) / len(papers))
    candidates, familiarities = [], []
    for paper, _, readings in papers:
        margins, familiarity = fuse(readings, votes)
        columns = inputs(paper, margins)
        names = columns[3] if paper.abstract else columns[2]
        best = _best([m + _NAME_BONUS * name for m, name in zip(margins, names)], top)
        candidates.append({label: [column[label] for column in columns] for label in best})
        familiarities.append(familiarity)
    targets = [paper.target for paper in papers]
    sigmoid = _FIXED if len(papers) < _FEWEST else _rising_sigmoid(candidates, targets)
    guesses = [
        sorted([_Guess(sigmoid(*x), k, k in target) for k, x in found.items()], reverse=True)
        for found, target in zip(candidates, targets)
    ]
    threshold = 0.5 if sigmoid is _FIXED else _threshold(guesses, targets)
    gauge = Gauge(sigmoid, threshold, _sure([g[0] for g in guesses]), *_scope(familiarities))
    chosen = [[str(guess.label) for guess in _chosen(found, threshold)] for found in guesses]
    return gauge, headline([list(map(str, target)) for target in targets], chosen)


def _best(scores: Sequence[float], top: int) -> list[int]:
    return sorted(range(len(scores)), key=scores.__getitem__)[-top:]


def _rising_sigmoid(papers: list[dict[int, list[float]]], targets: list[list[int]]) -> Sigmoid:
    """Platt's fit, without the inputs that never vary or that would count against a label."""
    columns = list(zip(*(x for found in papers for x in found.values())))
    right = [label in target for found, target in zip(papers, targets) for label in found]
    used = [min(column) < max(column) for column in columns]
    while used[0] or used[1]:  # the margin or the lead
        fitted = fit_sigmoid(list(compress(columns, used)), right)
        weights = iter(fitted.a)
        a = [next(weights) if use else 0.0 for use in used]
        if (worst := max(a[:-1])) <= 0:
            return Sigmoid(tuple(a), fitted.b)
        used[a.index(worst)] = False
    return _FIXED


def _chosen(guesses: list[_Guess], threshold: float) -> list[_Guess]:
    return [guess for guess in guesses if guess.probability >= threshold] or guesses[:1]


def _threshold(guesses: list[list[_Guess]], targets: list[list[int]]) -> float:
    """The threshold around which exact match + 2 × micro-F is best; of equals, the nearest 0.5."""
    # Papers that differ in no way that matters are counted together.
    cases: Counter[tuple[int, bool, tuple[tuple[int, bool], ...]]] = Counter()
    for (first, *rest), target in zip(guesses, targets):
        levels = [(level, hit) for p, _, hit in rest if (level := int(_STEPS * p))]
        cases[len(target), first.right, tuple(levels)] += 1

    def merit(step: int) -> float:
        exact = right = total = 0
        for (gold, first, rest), papers in cases.items():
            chosen = [first, *[hit for level, hit in rest if level >= step]]
            exact += papers * (sum(chosen) == len(chosen) == gold)
            right += papers * sum(chosen)
            total += papers * (len(chosen) + gold)
        return exact / len(targets) + 2 * (2 * right / total)

    merits = {step: merit(step) for step in range(1, _STEPS)}

    def smoothed(step: int) -> tuple[float, int]:
        return merits[step - 1] + merits[step] + merits[step + 1], -abs(2 * step - _STEPS)

    return max(_THRESHOLDS, key=smoothed) / _STEPS


def _sure(firsts: list[_Guess]) -> float:
    """The lowest probability from which on the first labels are right often enough."""
    firsts = sorted(firsts, reverse=True)
    hits = accumulate(guess.right for guess in firsts)
    good = [g for n, (g, hit) in enumerate(zip(firsts, hits), 1) if hit / (n + 1) >= _PRECISION]
    return round(min(max(good[-1].probability if good else 1, _SURE[0]), _SURE[1]), 2)


def _scope(familiarities: list[float]) -> tuple[float, float]:
    """Where familiarity is low, and where it is also beyond the spread of the field itself."""
    ranked = sorted(familiarities)
    median, low = ranked[len(ranked) // 2], ranked[len(ranked) // 6]  # one deviation apart
    in_scope = max(0.0, min(_IN_SCOPE * median, median - _DEVIATIONS * (median - low)))
    known = min(1.0, len(ranked) / _WHOLE_FIELD)
    return round(known * _FAMILIAR * median, 3), round(known * in_scope, 3)
