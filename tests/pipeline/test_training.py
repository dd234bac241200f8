import json
import os

import pytest

import paperclass
from paperclass.errors import CorpusError, InputError, SettingError
from paperclass.pipeline.tasks import TOPIC_METHODS, TopicTask
from tests.conftest import FIXTURES, python, write_records


def test_the_report_says_what_was_read(records):
    records[1]["labels"] = [" PARSING"]
    records[2]["labels"].append("Poetry")
    copy = records[0] | {"title": records[0]["title"].upper()}
    extra = [copy, {"title": "No label here"}, {"id": "bare", "labels": ["Parsing"]}]
    model = paperclass.train(records + extra)
    assert model.labels == ("Parsing", "Poetry", "Sentiment", "Summarisation", "Translation")
    assert model.origin.items() >= {
        ("papers", "36"),
        ("rare labels, with under 5 papers", "Poetry (1)"),
        ("labels merged, differing in case or spacing", "'PARSING' as 'Parsing'"),
        ("duplicate papers, merged", "1"),
        ("duplicate ids", "invented-01"),
        ("skipped, with no label", "1"),
        ("skipped, with no text", "1"),
    }
    assert float(model.origin["micro-F to expect"].rstrip("%")) > 50


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda rs: [r | {"labels": []} for r in rs], "no labels"),
        (lambda rs: [r | {"labels": ["A"]} for r in rs], "only one label, 'A'"),
        (lambda rs: [*rs, rs[1] | {"id": rs[0]["id"]}], "duplicate ids: invented-01"),
        (lambda rs: [r | {"labels": f"A, {r['id']}"} for r in rs], "no two papers share a label"),
        (lambda rs: rs[:6], "10 folds need 10"),
        (lambda rs: [], "no paper"),
    ],
)
def test_a_corpus_that_cannot_serve_is_told_why(records, change, message):
    with pytest.raises(CorpusError, match=message):
        paperclass.evaluate(change(records))


def test_a_flood_of_one_off_keywords_is_left_out(records, small_model):
    noisy = [r | {"labels": [*r["labels"], r["id"]]} for r in records]
    model = paperclass.train([*noisy, {"title": "On Sonnets", "labels": ["Poetry"]}])
    assert model.learned == small_model.learned
    assert model.origin["one-off keywords, left out"] == "37"
    assert model.origin["skipped, with one-off keywords only"] == "1"


def test_copies_are_told_despite_an_exports_typography_and_copyright_line(records):
    plain = records[0] | {"title": "Naive Refinements - A Model's Phrase Table"}
    export = {"title": "Naïve Reﬁnements – A Model’s Phrase Table"}
    export["abstract"] = plain["abstract"] + " © 2020 Example Press."
    other = plain | {"abstract": records[1]["abstract"]}
    first, second, third = (r.fingerprint for r in paperclass.batch([plain, export, other]))
    assert first == second != third


def test_a_saved_model_takes_no_method(records, small_model):
    with pytest.raises(SettingError, match="already"):
        paperclass.evaluate(records, model=small_model, method="bayes")


def test_each_source_of_tagged_records_is_scored_apart():
    tagged = list(map(json.loads, (FIXTURES / "tagged.jsonl").read_text("utf-8").splitlines()))
    tagged = [record for record in tagged if "phrases" in record]
    model = paperclass.train(tagged, task="titles")
    wrong = [r | {"phrases": [p | {"role": "none"} for p in r["phrases"]]} for r in tagged]
    corpus = [r | {"source": "a"} for r in tagged] + [r | {"source": "b"} for r in wrong]
    table = paperclass.evaluate(corpus, model=model).tables[1]
    alone = 100 * paperclass.evaluate(tagged, model=model).scores["exact"]
    assert table.columns == ("Metric", "Percent", "Source a", "Source b")
    assert table.rows[0] == ("exact", pytest.approx(alone / 2), alone, 0)


def test_an_unreadable_paper_raises_unless_it_is_taken(records):
    with pytest.raises(InputError, match=r"missing\.txt"):
        paperclass.train([*records, "missing.txt"])
    failed = []
    model = paperclass.train([*records, "missing.txt"], on_error=failed.append)
    assert ([result.id for result in failed], model.origin["unreadable"]) == (["missing"], "1")


def test_copies_never_straddle_folds(records, monkeypatch):
    trained_on, fit, judge = [], TopicTask.fit, TopicTask.judge

    def spy_fit(task, examples, seed):
        trained_on[:] = [example.id.removesuffix("-copy") for example in examples]
        return fit(task, examples, seed)

    def spy_judge(task, model, example):
        assert example.id.removesuffix("-copy") not in trained_on
        return judge(task, model, example)

    monkeypatch.setattr(TopicTask, "fit", spy_fit)
    monkeypatch.setattr(TopicTask, "judge", spy_judge)
    corpus = records + [record | {"id": record["id"] + "-copy"} for record in records]
    found = paperclass.evaluate(corpus, folds=3)
    assert [result.id for result in found.predictions] == [record["id"] for record in corpus]


def test_a_paper_filed_under_two_folders_gets_both_labels(records, tmp_path):
    for record in records:
        for label in record["labels"]:
            (tmp_path / label).mkdir(exist_ok=True)
            text = f"{record['title']}\n\nAbstract\n{record['abstract']}\n"
            (tmp_path / label / f"{record['id']}.txt").write_text(text)
    model = paperclass.train(tmp_path)
    assert (model.origin["papers"], model.origin["duplicate papers, merged"]) == ("36", "4")
    assert model.learned == paperclass.train(sorted(records, key=filed)).learned


def filed(record):
    return min(record["labels"]), record["id"]


@pytest.mark.parametrize("method", TOPIC_METHODS)
def test_every_topic_method_trains_saves_answers_and_explains(method, records):
    settings = {"k": 5} if method == "mlknn" else {}
    model = paperclass.load(paperclass.train(records, method=method, **settings).to_bytes())
    assert model.method == method
    assert paperclass.evaluate(records, model=model).scores["micro_f"] > 0.8
    assert paperclass.classify({"text": "qzx wvvk"}, model=model).topic_status == "no_text"
    assert any("Parsing" in str(table) for table in paperclass.explain(records[1], model=model))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"task": "rhyme"}, "unknown task"),
        ({"method": "magic"}, "choose one of fused"),
        ({"task": "headings", "method": "magic"}, "choose one of layout, bayes"),
        ({"task": "sections", "method": "magic"}, "choose one of order, bayes"),
        ({"task": "titles", "method": "magic"}, "choose one of evidence, patterns"),
        ({"task": "sentences", "method": "magic"}, "choose one of stacked, bayes, svm"),
        ({"df_cut": True}, "fused has no --df-cut"),
        ({"jobs": 0}, "--jobs"),
    ],
)
def test_a_bad_setting_is_named(records, options, message):
    with pytest.raises(SettingError, match=message):
        paperclass.train(records, **options)


def test_the_seed_alone_fixes_the_model(records, tmp_path):
    larger = [r | {"title": f"{r['title']} {n}", "id": ""} for n in range(7) for r in records]
    corpus, files = write_records(tmp_path / "corpus.jsonl", larger), set()
    for jobs in ("1", "2"):
        command = ("-m", "paperclass", "train", corpus, "-o", tmp_path / jobs, "--jobs", jobs)
        assert python(*command, env=os.environ | {"PYTHONHASHSEED": jobs}).returncode == 0
        files.add((tmp_path / jobs).read_bytes())
    assert files == {paperclass.train(corpus).to_bytes()}
    assert paperclass.train(corpus, seed=1).learned != paperclass.load(files.pop()).learned


@pytest.mark.parametrize("task", ["headings", "sections", "titles", "sentences"])
def test_every_tagging_task_cross_validates(task):
    found = paperclass.evaluate(FIXTURES / "tagged.jsonl", task=task, folds=2)
    assert found.scores["micro_f"] > 0.5


@pytest.mark.parametrize("task", ["headings", "sections", "titles", "sentences"])
def test_a_tagging_task_refuses_a_corpus_without_its_labels(task, records):
    with pytest.raises(CorpusError):
        paperclass.train(records, task=task)


def test_composed_and_decomposed_accents_make_one_label(records):
    for record, label in zip(records, ["Caf\xe9", "Cafe\u0301", "Caf\xe9", "Tea"] * 9):
        record["labels"] = [label]
    assert paperclass.train(records, method="bayes").labels == ("Caf\xe9", "Tea")
