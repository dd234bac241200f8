import dataclasses
import shutil
import zipapp

import pytest

import paperclass
from paperclass.errors import InputError, SettingError
from tests.conftest import FIXTURES, ROOT, python

PAPERS = FIXTURES / "papers"


def test_a_pdf_goes_from_bytes_to_a_digest(capsys):
    result = paperclass.analyze((PAPERS / "translation.pdf").read_bytes())
    assert result.topics[0].label.startswith("Machine Translation")
    assert list(result.key_sentences) == ["problem", "method", "data", "result"]
    assert all(ranked[0].page in (1, 2) for ranked in result.key_sentences.values())
    assert {"abstract", "introduction", "conclusion"} <= {s.kind for s in result.sections}
    assert capsys.readouterr() == ("", "")


def test_paths_bytes_records_and_papers_give_one_answer():
    path = PAPERS / "parsing.txt"
    text = path.read_text("utf-8")
    inputs = [path, str(path), path.read_bytes(), {"text": text}, paperclass.Paper(text=text)]
    answers = {(r.title, r.topics, r.digest) for r in map(paperclass.analyze, inputs)}
    assert [topics[0].label for _, topics, _ in answers] == ["Parsing"]


def test_one_paper_gives_one_topic_in_every_format():
    results = list(paperclass.batch(FIXTURES / "formats"))
    assert len(results) == len(list((FIXTURES / "formats").iterdir()))
    assert len({(r.title, r.topics[0].label, r.fingerprint) for r in results}) == 1


def test_a_paper_from_another_field_gets_no_topic_but_a_digest():
    result = paperclass.analyze(PAPERS / "botany.txt")
    assert (result.topic_status, result.topics) == ("out_of_scope", ())
    assert result.key_sentences["result"]


@pytest.mark.parametrize("record", [{}, {"title": "?"}, {"text": "qzx wvvk 123"}])
def test_a_record_short_of_text_has_not_failed(record):
    result = paperclass.analyze(record)
    assert (result.error, result.topic_status, result.topics) == (None, "no_text", ())


def test_results_are_frozen():
    result = paperclass.analyze(PAPERS / "parsing.txt")
    assert result in {result}
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.title = ""


def test_models_are_frozen(small_model):
    with pytest.raises(TypeError):
        small_model.origin["seed"] = "1"


def test_top_and_threshold_route(small_model, records):
    def routed(**options):
        return paperclass.classify(records[1], model=small_model, **options)

    ranked = routed(top=9).topics
    assert sorted(ranked, key=lambda topic: -topic.probability) == list(ranked)
    assert (len(ranked), routed(top=2).topics) == (4, ranked[:2])
    assert routed(threshold=ranked[0].probability).topics == ranked[:1]
    assert (routed(threshold=1).topics, routed(threshold=1).topic_status) == ((), "unsure")


@pytest.mark.parametrize(
    ("paper", "options", "error", "message"),
    [
        ("missing.pdf", {}, InputError, "missing.pdf"),
        (FIXTURES / "corpus.jsonl", {}, InputError, "use `batch`"),
        (42, {}, InputError, "input 1"),
        (paperclass.Paper(title=None), {}, InputError, "TypeError"),
        ({}, {"top": 1.5}, SettingError, "top must be int"),
        ({}, {"encoding": None}, SettingError, "encoding must be str"),
        ({}, {"top": 0}, SettingError, "--top"),
        ({}, {"threshold": 50}, SettingError, "from 0 to 1"),
        ({}, {"model": "my.model"}, SettingError, "paperclass.load"),
    ],
)
def test_mistakes_raise_the_packages_own_errors(paper, options, error, message):
    with pytest.raises(error, match=message):
        paperclass.classify(paper, **options)


@pytest.mark.parametrize(
    "options",
    [{"top": 0}, {"jobs": None}, {"encoding": "x"}, {"executor": 2}, {"columns": {"id": 1}}],
)
def test_batch_refuses_a_bad_setting_at_the_call(options):
    with pytest.raises(SettingError):
        paperclass.batch([], **options)


def test_an_open_file_is_not_taken_for_a_list_of_paths():
    with (FIXTURES / "corpus.jsonl").open() as file:
        (result,) = paperclass.batch(file)
    assert "TextIOWrapper" in result.error


@pytest.mark.parametrize("path", [None, 1, "a\0b"])
def test_what_is_no_path_is_neither_loaded_nor_saved_to(small_model, path):
    for call in (paperclass.load, small_model.save):
        with pytest.raises(paperclass.PaperclassError, match="not a path"):
            call(path)


def test_it_runs_from_one_zip_file_in_an_isolated_python(tmp_path):
    ignore = shutil.ignore_patterns("__pycache__", "docs")
    shutil.copytree(ROOT / "paperclass", tmp_path / "app" / "paperclass", ignore=ignore)
    zipapp.create_archive(tmp_path / "app", tmp_path / "p.pyz", main="paperclass.cli:main")
    done = python("-I", "-S", "-B", "p.pyz", "analyze", PAPERS, "--format", "html", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"Machine Translation" in done.stdout
