import gzip
import io
import os
import random
import sys
import threading
import zipfile

import pytest

from paperclass.errors import SettingError
from paperclass.paper import Paper
from paperclass.readers import scan, streams
from tests.readers.reading import only, outcomes, saved

posix = pytest.mark.skipif(sys.platform != "linux", reason="needs links, pipes and any file name")


def zipped(member):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(member, "x")
    return data.getvalue()


def test_a_text_file_is_one_paper_named_by_its_stem(tmp_path):
    path = saved(tmp_path / "my paper.v2.TXT", "Title\rBody\0 with one stray zero byte")
    text = "Title\nBody\0 with one stray zero byte"
    assert only(path) == Paper("my paper.v2", str(path), text=text, format="text")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"", "is empty"),
        ("a.pdf", b"", "is empty"),
        ("a.txt", b" \n\n", "is empty"),
        ("a.jsonl", b"\n\n", "is empty"),
        ("a.txt", random.Random(0).randbytes(4000), "binary"),
        ("a.jsonl", random.Random(0).randbytes(4000), "binary"),
        ("a.txt", bytes(100), "binary"),
        ("a.txt", b"caf\xe9", "--encoding cp1252"),
        ("a.txt.gz", gzip.compress(b"word " * 99)[:-9], "cut short"),
        ("a.xlsx", b"anything", "save it as CSV"),
        ("a.csv", zipped("xl/workbook.xml"), "save it as CSV"),
        ("a.docx", b"anything", "save it as PDF"),
        ("a", zipped("word/document.xml"), "save it as PDF"),
        ("a.zip", zipped("a.txt"), "unpack it"),
        ("a.html", b"<!DOCTYPE html><p>Log in", "a web page"),
        ("a.xml", b"<?xml version='1.0'?><settings/>", "not an article"),
        ("a.txt", b"FN Clarivate Analytics Web of Science\nVR 1.0", "export as RIS"),
        ("a.txt", b"%0 Journal Article\n%T A", "export as RIS"),
        ("a.txt", b"Scopus\nEXPORT DATE: 1 May 2020", "export as RIS"),
        ("a.txt", b"1. Ferns. 2020.\n\nPMID: 1\n\n2. Moss. 2021.\n\nPMID: 2", "export as RIS"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_once_with_its_cause_and_the_batch_goes_on(
    tmp_path, name, content, cause
):
    path = saved(tmp_path / name, content)
    message, paper = outcomes(path, saved(tmp_path / "good.txt", "Good"))
    assert message.startswith(f"{path}: ") and message.count(str(path)) == 1
    assert cause in message
    assert paper.text == "Good"


def test_a_missing_file_and_text_in_place_of_a_path(tmp_path):
    assert "no such file" in only(tmp_path / "gone.pdf")
    assert '{"text": ...}' in only("A Title\nThe body of a paper")
    assert '{"text": ...}' in only("a\0b")
    assert len(only("word " * 10_000)) < 700


def test_a_file_that_goes_between_scanning_and_reading(tmp_path):
    path = saved(tmp_path / "a.txt", "Text")
    (entry,) = scan([path])
    path.unlink()
    with pytest.raises(ValueError, match=r"a\.txt: no such file"):
        entry.read()


@pytest.mark.parametrize("name", ["a.txt", "a.txt.gz", "a.pdf", "a.csv", "a.jsonl", "a.jsonl.gz"])
def test_size_limits_count_inflated_bytes(tmp_path, monkeypatch, name):
    monkeypatch.setattr(streams, "MAX_PAPER_BYTES", 1000)
    monkeypatch.setattr(streams, "MAX_FILE_BYTES", 1000)
    data = b"x" * 1001
    path = saved(tmp_path / name, gzip.compress(data) if name.endswith("gz") else data)
    assert "over the limit" in only(path)


def test_values_in_memory_are_numbered_by_position():
    found = outcomes(b"Some text", {"title": "T"}, Paper(id="mine"), 7)
    assert [paper.id for paper in found[:3]] == ["1", "2", "mine"]
    assert found[3].startswith("input 4: not a record")


@pytest.mark.parametrize(
    "settings", [{"encoding": "klingon"}, {"encoding": "hex"}, {"columns": {"x": "y"}}]
)
def test_senseless_settings_are_refused(settings):
    with pytest.raises(SettingError):
        outcomes(b"Text", **settings)


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b'{"title": "A"}\n{}\n')))
    assert [(p.id, p.source) for p in outcomes("-")] == [("stdin:1", "-"), ("stdin:2", "-")]


@posix
def test_a_record_on_standard_input_is_given_before_the_next_arrives(monkeypatch):
    reading, writing = os.pipe()
    with open(reading) as stdin, open(writing, "wb", buffering=0) as producer:
        os.set_blocking(reading, False)  # a reader that waited for more would fail, not hang
        monkeypatch.setattr(sys, "stdin", stdin)
        entries = scan(["-"])
        for title in "AB":
            producer.write(b'{"title": "%s"}\n' % title.encode())
            assert next(entries).read().title == title


def test_a_pipes_format_is_not_told_by_its_first_write_alone(monkeypatch):
    class Trickle(io.BytesIO):
        def readinto(self, buffer):
            return super().readinto(memoryview(buffer)[:1])

    pipe = io.BufferedReader(Trickle(b'\n{"title": "A"}\n'))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(pipe))
    assert only("-").title == "A"


def test_records_may_end_in_carriage_returns_alone():
    assert [p.title for p in outcomes(b'{"title": "A"}\r\r{"title": "B"}\r')] == ["A", "B"]


@pytest.mark.parametrize(
    "data",
    [
        b'{"title": "A", "labels": "k"}',
        b"TY  - JOUR\nTI  - A\nKW  - k\nER  -",
        b"@misc{a, title = {A}, keywords = {k}}",
    ],
)
def test_a_column_named_for_a_table_costs_other_inputs_no_title(data):
    paper = only(data, columns={"title": "Titel", "labels": "Track"})
    assert (paper.title, paper.labels) == ("A", ())


@posix
def test_a_named_pipe_is_read_once(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    threading.Thread(target=pipe.write_text, args=["Piped"], daemon=True).start()
    assert only(pipe).text == "Piped"


@posix
def test_odd_file_names_give_writable_ids_and_one_line_errors(tmp_path):
    saved(tmp_path / "a\nb.txt", "")
    saved(tmp_path / os.fsdecode(b"caf\xe9.txt"), "Text")
    message, paper = outcomes(tmp_path)
    assert r"a\nb.txt" in message
    assert (paper.id, paper.text) == ("caf?", "Text")
