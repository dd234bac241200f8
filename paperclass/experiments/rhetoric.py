"""Rerun Tables 11, 12, 15 and 16 of Helen, Purwarianti and Widyantoro, on stand-in data.

Their corpus is not public. So the figures show how their methods behave, and cannot confirm theirs.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from paperclass.evaluation.folds import folds, without
from paperclass.evaluation.metrics import Tally, tallies
from paperclass.experiments.sentence_corpus import load, marked_only
from paperclass.paper import Paper, Table
from paperclass.readers import scan
from paperclass.rhetoric import sentences
from paperclass.rhetoric.published import GROUPS
from paperclass.structure import headings, sections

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

_Row = tuple[str | float, ...]
_Scorer = Callable[[Callable[..., Any]], dict[str, Tally]]  # cross-validates a `train` function


def reproduce(data: Path, *, seed: int, progress: Callable[[int, int], None]) -> list[Table]:
    """The four tables. `progress` is told how many runs are done, and of how many."""
    done, runs = count(1), 2 * (2 + len(TABLES_15_16))

    def scored(papers: Sequence[Paper], train: Callable[..., Any]) -> dict[str, Tally]:
        pairs = []
        for fold in folds([paper.id for paper in papers], FOLDS, seed):
            model = train(without(papers, fold), seed=seed)
            pairs += [pair for i in fold for pair in model.judge(papers[i])]
        progress(next(done), runs)
        return tallies([[gold] for gold, _ in pairs], [[guess or ""] for _, guess in pairs])

    lines, named = ([e.read() for e in scan([data / name])] for name in ("headings", "sections"))
    marked = list(map(marked_only, load(data, "rhetoric") + load(data, "data_used")))
    return [
        _classes("11: headings", TABLE_11, partial(scored, lines), headings.train, _LINES),
        _classes(
            "12: section classes", TABLE_12, partial(scored, named), sections.train, _HEADINGS
        ),
        _roles("15: sentence roles by Naive Bayes", "bayes", partial(scored, marked), _MISPRINTS),
        _roles("16: sentence roles by SVM", "svm", partial(scored, marked)),
    ]


def _classes(
    title: str,
    published: dict[str, tuple[int, int, int]],
    scored: _Scorer,
    train: Callable[..., Any],
    corpus: str,
) -> Table:
    bayes, default = scored(partial(train, method="bayes")), scored(train)
    rows: tuple[_Row, ...] = tuple(
        (name, *theirs, *_percent(bayes, name), _percent(default, name)[2])
        for name, theirs in published.items()
    )
    columns = (
        "Class",
        "Paper P",
        "Paper R",
        "Paper F",
        "Bayes P",
        "Bayes R",
        "Bayes F",
        "Default F",
    )
    return Table(f"Table {title}", columns, rows, _DIFFERS + corpus, digits=1)


def _roles(title: str, method: str, scored: _Scorer, remark: str = "") -> Table:
    rows: list[_Row] = []
    for places, published in TABLES_15_16.items():
        groups = [GROUPS[place] for place in places]
        counts = scored(partial(sentences.train, method=method, groups=groups))
        ours = [_percent(counts, role)[2] for role in sentences.ROLES]
        rows.append((", ".join(groups), *published[method], *ours))
    columns = (
        "Features",
        *(f"{who} {role}" for who in ("Paper", "Our") for role in sentences.ROLES),
    )
    return Table(
        f"Table {title}, F", columns, tuple(rows), _DIFFERS + _SENTENCES + remark, digits=1
    )


def _percent(counts: dict[str, Tally], label: str) -> list[float]:
    return [100 * measure for measure in counts.get(label, Tally(0, 0, 1)).measures()]
