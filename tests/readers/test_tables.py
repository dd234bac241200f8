import csv
import io
import random

import pytest

from paperclass.readers import scan
from tests.readers.reading import only, outcomes, saved


@pytest.fixture
def table(tmp_path):
    return lambda text: saved(tmp_path / "t.csv", text)


def gist(paper):
    return paper.id, paper.title, paper.abstract, paper.labels


@pytest.mark.parametrize(
    "text",
    [
        'id,title,abstract,labels\n1,T,"a, b",X|Y',
        'ID;Title;Abstract;Labels\n1;T;a, b;"X; Y"',
        "id\ttitle\tabstract\tlabels\n1\tT\ta, b\tX;Y",
        'id, title, abstract, labels\n1, T, "a, b", X;Y',
        'sep=,\nBy title, 2010\n,,\n\n ID ,TITLE,Abstract*,Label\n,,,\n1,T,"a, b",X;Y,,\n',
        'id,"Notes\n(if any)",title,abstract,labels\n1,,T,"a, b",X;Y',
        'Key,Title,Abstract Note,File Attachments,Manual Tags\n1,T,"a, b",a.pdf,X; Y',
        'Title,Abstract,Author Keywords,Index Keywords,EID\nT,"a, b",X; Y,Z,1',
        "TI\tDE\tID\tAB\tUT\nT\tX; Y\tPLUS\ta, b\t1\t",
        'Article Title,Author Keywords,Abstract,UT (Unique WOS ID)\nT,X; Y,"a, b",1',
        '#,title,keywords,topics,abstract\n1,T,Z,"X\nY","a, b"',
        'Source Title,Paper ID,Submission Title,Abstract (max 250 words),Tags\nS,1,T,"a, b",X;Y',
        "id,Title (German),Paper Title,Abstract (words),Summary,Topic (other),Tags\n"
        '1,D,T,2,"a, b",Z,X;Y',
        "Submissions of 2010\n\nid\tPaper_Title\tPaper Abstract\tlabels\n1\tT\ta, b\tX;Y",
    ],
)
def test_the_ways_that_tables_are_saved(table, text):
    assert gist(only(table(text))) == ("1", "T", "a, b", ("X", "Y"))
    assert gist(only(text.encode())) == ("1", "T", "a, b", ("X", "Y"))  # with no name to tell by


@pytest.mark.parametrize("delimiter", ",;\t")
def test_every_cell_survives_in_order(table, delimiter):
    rng = random.Random(1)
    header = ["Notes", "Title", "", "Notes", "Abstract"]
    rows = [["".join(rng.choices('aé ",;\t\n\u2028=', k=6)) for _ in header] for _ in range(100)]
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows([header, *rows])
    papers = outcomes(table(out.getvalue()))
    assert [paper.fields for paper in papers] == [tuple(zip(header, row)) for row in rows]


def test_chosen_labels_outrank_keywords_and_are_not_split_at_commas(table):
    path = table('Title,Keywords,Label\nT,k,"Anaphora, Coreference"\nU,k,')
    assert [paper.labels for paper in outcomes(path)] == [("Anaphora, Coreference",), ()]


def test_the_user_names_columns(table):
    text = "Name,Title,Track\nT,Dr,X"
    columns = {"title": "name", "labels": "Track"}
    assert gist(only(table(text), columns=columns)) == ("t:2", "T", "", ("X",))
    assert only(text.encode(), columns=columns).title == "T"
    message = only(table(text), columns={"labels": "Area"})
    assert message.endswith("no column is headed 'Area'; choose from 'Name', 'Title', 'Track'")


def test_a_table_without_a_known_header_or_without_rows(table):
    assert "--column" in only(table("a,b\n1,2"))
    assert "no rows" in only(table("title,abstract\n,\n"))


def test_a_row_without_text_is_a_paper_and_a_repeated_header_is_not(table):
    first, second = outcomes(
        table("id,title,abstract\n1\nid,title,abstract\n2,,[No abstract available]")
    )
    assert first.fields == (("id", "1"), ("title", ""), ("abstract", ""))
    assert gist(second) == ("2", "", "", ())


@pytest.mark.parametrize("row", ['"Open,b', '"Half" quoted,b', "Too,many,cells"])
def test_a_bad_row_is_named_by_its_line_and_swallows_no_other(table, row):
    path = table(f'title,abstract\nA,"two\nlines"\n{row}\nB,a 5" disk\nC,"c, d"')
    first, message, *rest = outcomes(path)
    assert message.startswith(f"{path}, line 4: ")
    assert [paper.abstract for paper in (first, *rest)] == ["two\nlines", 'a 5" disk', "c, d"]


def test_between_tabs_a_quote_may_be_mere_text(table):
    papers = outcomes(table('TI\tAB\n"Why" questions\ta\n"Open\tb\nLast\tc'))
    assert [paper.title for paper in papers] == ['"Why" questions', '"Open', "Last"]


def test_endless_open_quotes_are_refused(table):
    messages = outcomes(table("title,abstract\n" + 'a","b\n' * 300))
    assert len(messages) < 110
    assert "never closed" in messages[-1]


def test_a_lone_column_keeps_its_commas_and_a_cell_may_hold_a_paper(table):
    assert only(table("Title\nFast, Cheap; Good")).title == "Fast, Cheap; Good"
    assert len(only(table("id,text\n1," + "x" * 200_000)).text) == 200_000


def test_rows_name_files_beside_the_table(table, tmp_path):
    file = saved(tmp_path / "papers/a.txt", "Body")
    saved(tmp_path / "secret.key", "?")
    path = table("File name,Label\npapers\\a.txt,X\ngone.pdf,Y\nsecret.key,Z")
    paper, missing, refused = outcomes(path)
    assert (paper.id, paper.source, paper.text, paper.labels) == ("a", str(file), "Body", ("X",))
    assert paper.fields == (("File name", "papers\\a.txt"), ("Label", "X"))
    assert missing.startswith(f"{path}, line 3: ") and "gone.pdf" in missing
    assert "there is no PDF, text" in refused
    assert {entry.source for entry in scan([path])} == {str(path)}


def test_a_file_is_read_beside_an_abstract_only_on_request(table, tmp_path):
    saved(tmp_path / "a.txt", "Body")
    path = table("title,abstract,pdf\nT,A,a.txt")
    assert only(path).text == ""
    paper = only(path, columns={"file": "pdf"})
    assert (paper.title, paper.abstract, paper.text) == ("T", "A", "Body")


def test_a_table_given_as_bytes_reads_no_files(tmp_path):
    file = saved(tmp_path / "a.txt", "Private")
    assert "may not name files" in only(f"file,label\n{file},X".encode())
