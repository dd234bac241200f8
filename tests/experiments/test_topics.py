import pytest

from paperclass.evaluation.folds import folds, without
from paperclass.evaluation.randomization import Comparison
from paperclass.experiments import topics
from paperclass.experiments.topics_published import CLAIMS, TABLES
from paperclass.topics.backoff import Backoff
from paperclass.topics.binary import Binary
from paperclass.topics.mlknn import MLkNN
from tests.topics.invented import corpus, decide, fit

PAPERS, LABELS = corpus(24, own_share=0.2)


@pytest.fixture(autouse=True)
def few_folds(monkeypatch):
    monkeypatch.setattr(topics, "FOLDS", 2)


def test_sharing_work_gives_what_training_each_system_alone_gives():
    systems = [Backoff(), Backoff(thresholds=(0.5,) * 4), Binary("taic+bigram"), MLkNN("all")]
    steps = []

    def run(function, items):
        steps.extend(items)
        return map(function, items)

    for method, answers in zip(systems, topics.cross_validate(systems, PAPERS, LABELS, 3, run)):
        for fold in folds(range(len(PAPERS)), 2, 3):
            model = fit(method, without(PAPERS, fold), without(LABELS, fold), seed=3)
            for i in fold:
                assert answers[i] == sorted(t.label for t in decide(model, PAPERS[i]).chosen)
    assert len(steps) == 2 * (4 + 1)


def test_the_published_rows_are_complete_and_consistent():
    assert [len(rows) for rows in TABLES.values()] == [14, 14, 2, 6, 18, 11]
    rows = dict(row for rows in TABLES.values() for row in rows)
    systems = {named[0]: figures for named, figures in rows.items() if len(named) == 1}
    assert len(set(map(topics.system, systems))) == 46
    assert all(name in systems for named in rows for name in named)
    assert all(pair in rows for pair in CLAIMS.values())
    for _, _, _, _, p, r, f, _, _, _ in systems.values():
        assert f == pytest.approx(2 * p * r / (p + r), abs=0.04)  # catches a misplaced column


@pytest.mark.parametrize(
    ("table", "best"), [("Table 3", MLkNN()), ("Table 4", Binary()), ("Table 7", Backoff())]
)
def test_the_defaults_are_the_papers_best_rows(table, best):
    rows = next(rows for title, rows in TABLES.items() if title.startswith(table))
    (name,), _ = max(rows, key=lambda row: row[1][0])
    assert topics.system(name) == best


def test_the_headline_tables():
    # Only the body tells the labels apart, so the whole text wins and the first claim fails.
    clear, labels = corpus(24, own_share=1)
    papers = [vague._replace(body=p.body * 9) for vague, p in zip(corpus(24, 0)[0], clear)]
    *tables, claims = topics.reproduce(papers, labels)
    assert [len(table.rows) for table in tables] == [2, 6, 2, 2, 2, 4]
    assert all(len(row) == len(table.columns) for table in tables for row in table.rows)
    assert tables[4].rows[1][:3] == ("backoff BM1 80-80-80-50", "published", 60.45)
    whole, _, segments, *_ = tables[1].rows
    assert claims.rows[0][1] == pytest.approx(segments[2] - whole[2])
    assert claims.rows[0][-1].startswith("does not hold")
    assert tables[2].rows[0][3] > 0.9


@pytest.mark.parametrize(
    ("last", "verdict"),
    [
        ((0.6, 0.5, 0.01), "holds"),
        ((0.6, 0.5, 0.05), "not confirmed: the lead in Ma-F is not significant"),
        ((0.5, 0.5, 0.50), "does not hold: no lead in Ma-F"),
    ],
)
def test_verdicts(last, verdict):
    assert topics.judge([Comparison(0.6, 0.5, 0.01)] * 2 + [Comparison(*last)]) == verdict
