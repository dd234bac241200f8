"""Rerun Tables 3 to 8 of Nguyen and Shirai, by ten-fold cross-validation.

Each paper is counted once. Each distinct classifier is trained once a fold, by the code that `fit`
runs, and serves every system that has it: the back-off model's thresholds share their stages, and
its last stage is a row of the binary approach. Everything is fitted inside the training folds.
"""

from collections.abc import Sequence
from functools import cache, partial
from itertools import chain, product

from paperclass.evaluation.folds import folds, without
from paperclass.evaluation.metrics import HEADLINE, score
from paperclass.evaluation.randomization import Comparison, compare
from paperclass.experiments.topics_published import CLAIMS, TABLES
from paperclass.paper import LabelSets, Rows, Segments, Table
from paperclass.pipeline.stages import fingerprint
from paperclass.topics.backoff import Backoff
from paperclass.topics.binary import Binary
from paperclass.topics.decision import EVEN, Probabilities, choose
from paperclass.topics.features import FEATURE_SETS, Features, View, count
from paperclass.topics.mlknn import MLkNN
from paperclass.topics.model import Runner
from paperclass.topics.stage import fit_stage

Classifier = View | MLkNN  # a view stands for the SVM stage that reads it

FOLDS = 10
SIGNIFICANT = 0.05
_PARTS = sorted(set(chain.from_iterable(FEATURE_SETS.values())))
_METRICS = ("EMR", "A", "P", "R", "Mi-P", "Mi-R", "Mi-F", "Ma-P", "Ma-R", "Ma-F")
_TESTED = ("EMR", "Mi-F", "Ma-F")
_P_NOTE = "One-sided p-values of the second system's lead, from 100,000 randomizations."


def reproduce(
    segments: Sequence[Segments],
    labels: LabelSets,
    *,
    everything: bool = False,
    seed: int = 0,
    run: Runner = map,
) -> list[Table]:
    """Our figures beside the published ones, and last whether each claim holds.

    Unless `everything` is asked for, only the rows that the claims rest on are run.
    """
    headline = {*CLAIMS.values(), *((name,) for pair in CLAIMS.values() for name in pair)}
    published = {
        title: [row for row in rows if everything or row[0] in headline]
        for title, rows in TABLES.items()
    }
    names = sorted({name for rows in published.values() for named, _ in rows for name in named})
    answers = dict(
        zip(names, cross_validate(list(map(system, names)), segments, labels, seed, run))
    )

    @cache
    def test(first: str, second: str) -> list[Comparison]:
        found = compare(labels, answers[second], answers[first], seed=seed, one_sided=True)
        return [found[metric] for metric in HEADLINE]

    def ours(named: tuple[str, ...]) -> list[float]:
        if len(named) == 2:
            return [comparison.p for comparison in test(*named)]
        return [100 * value for value in score(labels, answers[named[0]]).values()]

    tables = [
        _beside(title, [(named, ours(named), theirs) for named, theirs in rows])
        for title, rows in published.items()
    ]
    return [*tables, _claims({claim: test(*pair) for claim, pair in CLAIMS.items()}, len(labels))]


def system(name: str) -> Backoff | Binary | MLkNN:
    """The settings that a published row's name stands for."""
    method, first, second, *cut = name.split()
    if method == "backoff":
        return Backoff(first, tuple(int(percent) / 100 for percent in second.split("-")))
    return (Binary if method == "binary" else MLkNN)(first, second, bool(cut))


def cross_validate(
    systems: Sequence[Backoff | Binary | MLkNN],
    segments: Sequence[Segments],
    labels: LabelSets,
    seed: int,
    run: Runner,
) -> list[list[list[str]]]:
    """Each system's labels for each paper, from the fold that holds the paper out."""
    held_out = folds([fingerprint(paper) or i for i, paper in enumerate(segments)], FOLDS, seed)
    papers = [count(paper, _PARTS) for paper in segments]
    plans = list(map(_plan, systems))
    needed = dict.fromkeys(classifier for stages, _ in plans for classifier in stages)
    read = {classifier: _only(papers, classifier) for classifier in needed}
    steps = [(classifier, read[classifier], fold) for classifier, fold in product(needed, held_out)]
    found: dict[Classifier, dict[int, Probabilities]] = {classifier: {} for classifier in needed}
    for (classifier, _, fold), answers in zip(
        steps, run(partial(_fold, labels, seed), steps), strict=True
    ):
        found[classifier].update(zip(fold, answers))
    return [
        [choose([found[c][i] for c in stages], thresholds).labels for i in range(len(papers))]
        for stages, thresholds in plans
    ]


def _plan(method: Backoff | Binary | MLkNN) -> tuple[Sequence[Classifier], Sequence[float]]:
    return ([method], [EVEN]) if isinstance(method, MLkNN) else (method.views(), method.thresholds)


def _only(papers: list[Features], classifier: Classifier) -> list[Features]:
    """The parts that a classifier reads, so that no more travels to a worker."""
    parts = (classifier.view() if isinstance(classifier, MLkNN) else classifier).parts
    return [paper._replace(parts={part: paper.parts[part] for part in parts}) for paper in papers]


def _fold(
    labels: LabelSets, seed: int, step: tuple[Classifier, list[Features], list[int]]
) -> list[Probabilities]:
    classifier, papers, fold = step
    training = without(papers, fold), without(labels, fold)
    if isinstance(classifier, MLkNN):
        return list(map(classifier.fit(*training).probabilities, [papers[i] for i in fold]))
    stage, _ = fit_stage(*training, seed, classifier)
    return [stage.probabilities(papers[i]) for i in fold]


def _beside(
    title: str, rows: Sequence[tuple[tuple[str, ...], Sequence[float], Sequence[float]]]
) -> Table:
    """Two lines for each of the paper's rows: our figures, and its own."""
    lines: Rows = tuple(
        (*named, source, *figures)
        for named, *both in rows
        for source, figures in zip(("ours", "published"), both)
    )
    if len(rows[0][0]) == 2:
        return Table(title, ("First", "Second", "Source", *_TESTED), lines, _P_NOTE, digits=5)
    return Table(title, ("System", "Source", *_METRICS), lines, digits=2)


def _claims(tests: dict[str, list[Comparison]], papers: int) -> Table:
    rows: Rows = tuple(
        (claim, *(100 * (c.a - c.b) for c in found), judge(found)) for claim, found in tests.items()
    )
    note = (
        f"Leads in points, on these {papers:,} papers; the published figures are for the paper's "
        f"1,972. A claim holds if all three leads are significant at {SIGNIFICANT}."
    )
    return Table("The paper's claims", ("Claim", *_TESTED, "Verdict"), rows, note, digits=2)


def judge(found: Sequence[Comparison]) -> str:
    """Whether A's lead over B holds on the three metrics, and if not, where it fails."""
    if behind := [name for name, c in zip(_TESTED, found) if c.a <= c.b]:
        return f"does not hold: no lead in {', '.join(behind)}"
    if weak := [name for name, c in zip(_TESTED, found) if c.p >= SIGNIFICANT]:
        return f"not confirmed: the lead in {', '.join(weak)} is not significant"
    return "holds"
