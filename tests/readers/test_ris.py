from tests.readers.reading import only, outcomes, saved


def test_every_tag_survives_in_order():
    paper = only(
        b"TY  - JOUR\nAU  - Author A\nN1  - one\ntwo\nAU  - Author B\nZ9  -\nTI  - T\nER  - "
    )
    assert paper.fields == (
        ("TY", "JOUR"),
        ("AU", "Author A"),
        ("N1", "one\ntwo"),
        ("AU", "Author B"),
        ("Z9", ""),
        ("TI", "T"),
    )


def test_alternative_tags_continued_lines_and_keywords():
    paper = only(
        b"TY  - CONF\nTI  -\nT1  - A long\n   title\nT2  - Proceedings\nN2  - On\nAI - a survey\n"
        b"KW  - Anaphora, Coreference\nParsing\nKW  - A; B\nER  -"
    )
    assert (paper.title, paper.abstract) == ("A long title", "On AI - a survey")
    assert paper.labels == ("Anaphora, Coreference", "Parsing", "A", "B")


def test_stray_lines_and_missing_ends_lose_no_record(tmp_path):
    text = (
        "Provider: Example\n\n1.\nTY  - JOUR\nTI  - A\nER  -\n"
        "Link to the full text\nUR  - x\nER  -\n"
        "\ufeffTY  - JOUR\nTI  - B\nTY  - JOUR\nID  - c\nTI  - C\nER  -\nTI  - D"
    )
    papers = outcomes(saved(tmp_path / "r.ris", text))
    expected = [("r:4", "A"), ("r:10", "B"), ("c", "C"), ("r:16", "D")]
    assert [(paper.id, paper.title) for paper in papers] == expected


def test_one_space_before_the_dash():
    assert only(b"TY - JOUR\nTI - T\nER -").title == "T"


def test_the_user_names_a_tag():
    assert only(b"TY  - JOUR\nKW  - k\nLB  - X", columns={"labels": "lb"}).labels == ("X",)


def test_a_file_without_records(tmp_path):
    assert "no RIS record" in only(saved(tmp_path / "r.ris", "Session expired"))
