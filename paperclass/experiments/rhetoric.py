"""Rerun Tables 11, 12, 15 and 16 of Helen, Purwarianti and Widyantoro, on stand-in data.

Their corpus is not public. So the figures show how their methods behave, and cannot confirm theirs.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from paperclass.evaluation.folds import folds, without
from paperclass.evaluation.metrics import Tally, tallies
from paperclass.experiments.sentence_corpus import load, marked_only
from paperclass.paper import Paper, Rows, Table
from paperclass.readers import scan
from paperclass.rhetoric import sentences
from paperclass.rhetoric.published import GROUPS
from paperclass.rhetoric.sentences import ROLES
from paperclass.structure import headings, sections
from paperclass.topics.model import Runner

FOLDS = 5

# Precision, recall and F, in percent.
TABLE_11 = {"section": (65, 95, 77), "non_section": (100, 100, 100)}
TABLE_12 = {
    "introduction": (100, 96, 98),
    "related_work": (94, 68, 79),
    "method": (85, 95, 90),
    "experiment_result": (91, 91, 91),
    "conclusion": (90, 97, 94),
}
# The feature groups by their place in GROUPS, and the F of each role by Naive Bayes and by SVM.
TABLES_15_16 = {
    (0, 1, 2, 3): {"bayes": (68, 71, 69, 76), "svm": (69, 73, 72, 77)},
    (0, 1, 3): {"bayes": (67, 71, 69, 77), "svm": (69, 74, 71, 77)},
    (0, 1): {"bayes": (67, 71, 69, 77), "svm": (69, 74, 71, 77)},
    (0, 3): {"bayes": (61, 63, 21, 71), "svm": (59, 63, 14, 70)},
    (1, 3): {"bayes": (56, 64, 63, 69), "svm": (55, 65, 65, 68)},
    (0,): {"bayes": (66, 64, 0, 71), "svm": (60, 63, 0, 71)},
    (1,): {"bayes": (57, 64, 62, 68), "svm": (55, 66, 66, 68)},
    (3,): {"bayes": (0, 31, 80, 48), "svm": (0, 34, 7, 44)},
}

_DIFFERS = f"The corpus is not the paper's, so the figures do not compare. Ours: {FOLDS} folds of "
_LINES = "SectLabel's papers, which lack the fonts and blank lines that three features need."
_HEADINGS = "ParsCit's section headings."
_SENTENCES = (
    "NLPContributionGraph's marked sentences, and for Data those of Färber, Albers and Schüber. "
    "These come from other papers, without titles, and are given section classes out of context."
)
_MISPRINTS = " The paper's first row omits lexical, and its last row's 0.8 is probably 0.08."

_Run = tuple[Sequence[Paper], Callable[..., Any]]  # papers, and a `train` function
_Counts = dict[str, Tally]


def reproduce(data: Path, *, seed: int, run: Runner = map) -> list[Table]:
    """The four tables."""
    lines, named = ([e.read() for e in scan([data / name])] for name in ("headings", "sections"))
    marked = list(map(marked_only, load(data, "rhetoric") + load(data, "data_used")))
    runs: list[_Run] = [
        (papers, partial(task.train, method=method))
        for papers, task in ((lines, headings), (named, sections))
        for method in ("bayes", task.METHODS[0])
    ]
    runs += [
        (marked, partial(sentences.train, method=method, groups=[GROUPS[i] for i in places]))
        for method in ("bayes", "svm")
        for places in TABLES_15_16
    ]
    counts = iter(run(partial(_cross_validate, seed), runs))
    return [
        _classes("11: headings", TABLE_11, next(counts), next(counts), _LINES),
        _classes("12: section classes", TABLE_12, next(counts), next(counts), _HEADINGS),
        _roles("15: sentence roles by Naive Bayes", "bayes", counts, _SENTENCES + _MISPRINTS),
        _roles("16: sentence roles by SVM", "svm", counts, _SENTENCES),
    ]


def _cross_validate(seed: int, run: _Run) -> _Counts:
    papers, train = run
    pairs = []
    for fold in folds([paper.id for paper in papers], FOLDS, seed):
        model = train(without(papers, fold), seed=seed)
        pairs += [pair for i in fold for pair in model.judge(papers[i])]
    return tallies([[gold] for gold, _ in pairs], [[guess or ""] for _, guess in pairs])


def _classes(
    title: str, published: Mapping[str, Sequence[int]], bayes: _Counts, default: _Counts, note: str
) -> Table:
    rows: Rows = tuple(
        (name, *theirs, *_percent(bayes, name), _percent(default, name)[2])
        for name, theirs in published.items()
    )
    columns = ("Class", *(f"{who} {m}" for who in ("Paper", "Bayes") for m in "PRF"), "Default F")
    return Table(f"Table {title}", columns, rows, _DIFFERS + note, digits=1)


def _roles(title: str, method: str, counts: Iterator[_Counts], note: str) -> Table:
    rows: Rows = tuple(
        (", ".join(GROUPS[i] for i in at), *theirs[method], *(_percent(ours, r)[2] for r in ROLES))
        for (at, theirs), ours in zip(TABLES_15_16.items(), counts)
    )
    columns = ("Features", *(f"{who} {role}" for who in ("Paper", "Our") for role in ROLES))
    return Table(f"Table {title}, F", columns, rows, _DIFFERS + note, digits=1)


def _percent(counts: _Counts, label: str) -> list[float]:
    return [100 * measure for measure in counts.get(label, Tally(0, 0, 1)).measures()]
