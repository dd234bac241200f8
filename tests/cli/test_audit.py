import json
import shutil

import pytest

from paperclass.pipeline.tasks import TASKS
from tests.conftest import FIXTURES, write_records

CORPUS = FIXTURES / "corpus.jsonl"


def answers(records, label=None):
    return [
        {"id": r["id"], "topics": [{"label": x} for x in ([label] if label else r["labels"])]}
        for r in records
    ]


def test_train_reports_and_its_model_serves_classify(cli, tmp_path):
    options = ("--method", "backoff", "--variant", "bm5", "--thresholds", "80-80-70-50")
    status, out, _ = cli("train", CORPUS, "-o", tmp_path / "m", *options)
    assert (status, "papers" in out, "36" in out) == (0, True, True)
    done = cli("classify", CORPUS, "--model", tmp_path / "m", "--format", "jsonl")
    assert done.records[1]["topics"][0]["label"] == "Parsing"
    settings = cli("inspect", tmp_path / "m", "--format", "json").records[0]["model"]["settings"]
    assert (settings["variant"], settings["thresholds"]) == ("BM5", [0.8, 0.8, 0.7, 0.5])


def test_train_replaces_a_model_and_nothing_else(cli, tmp_path):
    assert [cli("train", CORPUS, "-o", tmp_path / "m").status for _ in range(2)] == [0, 0]
    other = shutil.copy(CORPUS, tmp_path)
    assert "is not a model" in cli("train", CORPUS, "-o", other).err
    assert (tmp_path / CORPUS.name).read_bytes() == CORPUS.read_bytes()


def test_two_outputs_may_not_be_one_file(cli, tmp_path):
    done = cli("evaluate", CORPUS, "-o", tmp_path / "a.md", "--predictions", tmp_path / "a.md")
    assert (done.status, "two outputs" in done.err) == (2, True)


def test_compare_reads_what_evaluate_predicts(cli, records, tmp_path):
    options = ("--folds", 3, "--predictions", tmp_path / "a", "--format", "json")
    scores = cli("evaluate", CORPUS, *options).records[0]
    poor = write_records(tmp_path / "b", answers(records[::-1], "Parsing"))
    found = cli("compare", CORPUS, tmp_path / "a", poor, "--rounds", 999, "--format", "json")
    assert list(found.records[0]) == ["exact", "micro_f", "macro_f"]
    for name, test in found.records[0].items():
        assert (test["a"], test["p"] < 0.01) == (pytest.approx(scores[name]), True)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda rs: rs[1:], "lacks ids of the gold standard: invented-01"),
        (lambda rs: [*rs, rs[0] | {"id": "stray"}], "gold standard lacks: stray"),
        (lambda rs: [*rs, rs[0]], "duplicate ids: invented-01"),
        (lambda rs: [*rs, {"id": "x"}], "line 37: not what `classify"),
    ],
)
def test_compare_says_which_ids_do_not_match(cli, records, tmp_path, change, message):
    a = write_records(tmp_path / "a", answers(records))
    b = write_records(tmp_path / "b", change(answers(records)))
    status, _, err = cli("compare", CORPUS, a, b)
    assert (status, message in err, str(b) in err) == (2, True, True)


def test_compare_finds_the_papers_that_evaluate_left_out(cli, records, tmp_path):
    corpus = write_records(tmp_path / "c.jsonl", [{"id": "bare", "labels": ["Parsing"]}, *records])
    cli("evaluate", corpus, "--folds", 2, "--predictions", tmp_path / "a")
    done = cli("compare", corpus, tmp_path / "a", tmp_path / "a", "--rounds", 9)
    assert (done.status, "37 papers" in done.out) == (0, True)


def test_explain_takes_one_paper_of_many_by_id(cli):
    assert "--id" in cli("explain", CORPUS).err
    assert "no such file" in cli("explain", "missing", "--id", "x").err
    assert "no paper has the id" in cli("explain", CORPUS, "--id", "x").err
    assert "Zones of invented-02" in cli("explain", CORPUS, "--id", "invented-02").out


@pytest.mark.parametrize("task", TASKS)
def test_every_bundled_model_explains_and_describes_itself(cli, task):
    done = cli("explain", FIXTURES / "papers/translation.pdf", "--task", task, "--format", "json")
    assert json.loads(done.out)[1]["rows"]
    assert f"| task | {task} |" in cli("inspect", "--task", task, "--format", "markdown").out
