import os
import sys

import pytest

from paperclass.readers import streams
from tests.readers.reading import only, outcomes, saved


def test_folders_are_read_in_sorted_order_and_one_stem_may_occur_twice(tmp_path):
    names = ["a/p.txt", "a/z/q.TXT", "b.md", "b.txt", "c/p.txt"]
    for name in reversed(names):
        saved(tmp_path / name, "Text")
    papers = outcomes(tmp_path)
    assert [paper.id for paper in papers] == ["p", "q", "b", "b", "p"]
    assert [paper.source for paper in papers] == [str(tmp_path / name) for name in names]


def test_other_files_are_counted_and_hidden_ones_are_not(tmp_path):
    others = {
        "README.md": "# About this folder",
        "broken.json": "{",
        "data.csv": "x,y\n1,2",
        "figure.png": "?",
        "layout.xml": "<layout/>",
        "notes.docx": "?",
        "schema.json": '{"title": "Settings", "type": "object"}',
    }
    hidden = dict.fromkeys([".git/a.txt", "._paper.txt", "__MACOSX/a.txt", "~$notes.csv"], "?")
    for name, content in {**others, **hidden, "p.json": '{"title": "T", "text": "B"}'}.items():
        saved(tmp_path / name, content)
    skipped = []
    assert only(tmp_path, skipped=skipped.append).id == "p"
    assert skipped == [str(tmp_path / name) for name in others]


def test_json_beside_a_pdf_describes_it_and_is_no_second_paper(tmp_path):
    saved(tmp_path / "p.json", '{"title": "T", "abstract": "A"}')
    saved(tmp_path / "p.pdf", "")
    assert only(tmp_path).startswith(str(tmp_path / "p.pdf"))


def test_a_folder_without_papers_is_an_error(tmp_path):
    assert only(tmp_path).startswith(f"{tmp_path}: the folder holds no papers")


def test_a_folder_that_cannot_be_listed_is_reported(tmp_path, monkeypatch):
    def refuse(path):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(os, "listdir", refuse)
    monkeypatch.setattr(streams, "opened", refuse)
    assert only(tmp_path).startswith(f"{tmp_path}: permission denied")


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and pipes")
def test_links_are_followed_but_loops_and_pipes_do_not_hang(tmp_path):
    saved(tmp_path / "elsewhere/p.txt", "Text")
    top = tmp_path / "top"
    top.mkdir()
    (top / "broken.pdf").symlink_to("nothing")
    (top / "linked").symlink_to(tmp_path / "elsewhere")
    (top / "loop").symlink_to(top)
    os.mkfifo(top / "pipe.txt")
    message, paper = outcomes(top)
    assert "broken.pdf: no such file" in message
    assert paper.source == str(top / "linked/p.txt")


def test_subfolders_name_labels_only_when_asked(tmp_path):
    saved(tmp_path / "Birds, large/2020/a.txt", "Text")
    saved(tmp_path / "Fish/b.ris", "TY  - JOUR\nKW  - a keyword\nER  -")
    saved(tmp_path / "Fish/c.jsonl", '{"labels": ["Own"]}')
    saved(tmp_path / "loose.csv", "Title,Keywords\nA stray sheet,a keyword")
    labels = [paper.labels for paper in outcomes(tmp_path, labelled=True)]
    assert labels == [("Birds, large",), ("Fish",), ("Own",), ()]
    assert outcomes(tmp_path)[0].labels == ()


def test_a_lone_subfolder_beside_its_index_names_no_label(tmp_path):
    saved(tmp_path / "files/a.txt", "Text")
    saved(tmp_path / "index.csv", "File,Labels\nfiles/a.txt,Birds")
    assert [paper.labels for paper in outcomes(tmp_path, labelled=True)] == [("Birds",)]


@pytest.mark.parametrize("index", ["a.csv", "z.csv"])
def test_a_file_that_an_index_names_is_read_once(tmp_path, index):
    for name in "ab":
        saved(tmp_path / f"files/{name}.txt", f"Text {name}")
    saved(tmp_path / index, "File,Title\n./files/a.txt,Given")
    found = sorted((paper.text, paper.title) for paper in outcomes(tmp_path))
    assert found == [("Text a", "Given"), ("Text b", "")]


def test_a_row_whose_file_is_missing_costs_a_folder_no_other_row(tmp_path):
    saved(tmp_path / "a.csv", "Title,File\nA,gone.pdf\nB,")
    message, paper = outcomes(tmp_path)
    assert ("gone.pdf" in message, paper.title) == (True, "B")


def test_a_named_column_outranks_the_subfolders(tmp_path):
    saved(tmp_path / "2024/a.csv", "Title,Track\nT,Birds\nU,")
    saved(tmp_path / "Fish/b.txt", "Text")
    papers = outcomes(tmp_path, labelled=True, columns={"labels": "Track"})
    assert [paper.labels for paper in papers] == [("Birds",), (), ("Fish",)]


def test_the_acl_layout_gives_all_labels_and_never_the_track(tmp_path):
    row = "P1\tA Title\tAuthor A\turl\tTRACK\t2[Anaphora, Coreference]\t"
    index = saved(
        tmp_path / "papers.txt", row + "2[Anaphora, Coreference],32[Parsing]\nP2\tShort\n"
    )
    saved(tmp_path / "TXT/P1.txt", "Body")
    paper, message = outcomes(tmp_path, labelled=True)
    assert (paper.id, paper.title, paper.text) == ("P1", "A Title", "Body")
    assert paper.labels == ("Anaphora, Coreference", "Parsing")
    assert "TRACK" not in repr(paper)
    assert message.startswith(f"{index}, line 2: ")
    assert outcomes(index) == [paper, message]


def test_a_file_named_txt_makes_no_acl_layout(tmp_path):
    saved(tmp_path / "TXT", "Notes")
    assert only(saved(tmp_path / "papers.txt", "A list of papers")).text == "A list of papers"


def test_an_empty_file_that_a_row_names_is_called_empty(tmp_path):
    saved(tmp_path / "a.xml", "")
    assert "is empty" in only(saved(tmp_path / "index.csv", "File\na.xml"))
