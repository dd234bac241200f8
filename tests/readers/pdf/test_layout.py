"""Reading order, furniture, asides and front matter."""

import random
from itertools import groupby

from paperclass.readers.pdf import read_pdf
from tests.readers.pdf.builder import assemble, objects, pdf, prose, text, texts

TITLE = "Shade and the Habits of Garden Snails on Old Stone Walls"
RIGHT = 320


def names(data, aside=False):
    """The first word of each stretch of lines."""
    lines = [line for line in read_pdf(data).lines if line.aside == aside]
    return [name for name, _ in groupby(line.text.split()[0] for line in lines)]


def styles(content):
    return [(ln.text, ln.bold, ln.starts_paragraph) for ln in read_pdf(pdf(content)).lines]


def test_columns_are_read_in_turn_whatever_order_they_are_drawn_in():
    page = text(TITLE, 130, 60, "B", 14) + prose("one") + prose("two", y=200)
    page += prose("three", RIGHT) + prose("four", RIGHT, 200)
    page += text("across " + "the full width of the page " * 4, y=300)
    page += prose("five", y=330) + prose("six", RIGHT, 335)
    lines = page.splitlines()
    for seed in range(5):
        random.Random(seed).shuffle(lines)
        order = names(pdf("\n".join(lines)))
        assert order == ["Shade", "one", "two", "three", "four", "across", "five", "six"]


def test_three_columns():
    page = prose("three", 410, size=8) + prose("one", 30, size=8) + prose("two", 220, size=8)
    assert names(pdf(page)) == ["one", "two", "three"]


def test_authors_side_by_side_come_before_both_columns():
    page = text("Author A, Example University", 110, 60) + text(
        "Author B, Example College", 360, 60
    )
    assert names(pdf(page + prose("one") + prose("two", RIGHT))) == ["Author", "one", "two"]


def test_references_under_both_columns_come_after_both():
    page = prose("one") + prose("two", RIGHT) + text("References", y=200, font="B", size=8)
    page += prose("three", y=212, size=8) + prose("four", RIGHT, 212, size=8)
    assert names(pdf(page)) == ["one", "two", "References", "three", "four"]


def test_running_heads_page_numbers_and_stamps_go():
    stamp = "BT /R 20 Tf 0 1 -1 0 30 300 Tm (arXiv:0000.00000v1) Tj ET "
    pages = [
        text(f"Journal of Examples 7, {n}", y=50) + prose(name) + text(n, 300, 750)
        for n, name in enumerate(["one", "two", "three"], 101)
    ]
    paper = read_pdf(pdf(stamp + pages[0], *pages[1:]))
    assert [line.text for line in paper.lines] == texts(pdf(*map(prose, ["one", "two", "three"])))
    assert [line.page for line in paper.lines[::6]] == [1, 2, 3]


def test_margin_line_numbers_go():
    numbers = "".join(text(n + 8, 50, 100 + 12 * n, size=6) for n in range(6))
    assert texts(pdf(numbers + prose("one"))) == texts(pdf(prose("one")))


def test_stacked_headings_stay_apart_and_keep_their_numbers():
    page = text("2", y=70, font="B") + text("Methods", 100, 70, "B")
    page += text("2.1", y=82, font="B") + text("Snails", 100, 82, "B") + prose("One", y=94)
    assert styles(page)[:2] == [("2 Methods", True, True), ("2.1 Snails", True, True)]
    assert [style[1:] for style in styles(page)[2:4]] == [(False, True), (False, False)]


def test_a_wrapped_heading_is_one_paragraph():
    page = text("3 How the snails go over the wall and then rest", y=70, font="B")
    page += text("In Shade", y=82, font="B") + prose("One")
    assert [style[1:] for style in styles(page)[:2]] == [(True, True), (True, False)]


def test_a_run_in_heading_does_not_make_its_line_bold():
    line = "BT /B 10 Tf 72 704 Td (Counting the snails. ) Tj /R 10 Tf (We walked along the) Tj ET "
    assert styles(line + prose("one"))[0] == (
        "Counting the snails. We walked along the",
        False,
        True,
    )


def test_a_nameless_font_that_sets_only_headings_counts_as_bold():
    page = text("Methods", y=80, font="F") + prose("one") + text("Results", y=200, font="F")
    paper = read_pdf(pdf(page + prose("two", y=220), font="<< /BaseFont /AdvP4AD05B >>"))
    assert [line.text for line in paper.lines if line.bold] == ["Methods", "Results"]


def test_an_indent_starts_a_paragraph_but_a_new_column_does_not():
    page = prose("one") + text("the end.", y=172) + text("Then we begin again with", 84, 184)
    starts = [line[0][:5] for line in styles(page + prose("two", RIGHT)) if line[2]]
    assert starts == ["one a", "Then "]


def test_a_drop_cap_joins_its_word():
    page = text("S", y=112, size=30) + text("nails go over the wall and then rest", 89)
    assert texts(pdf(page + prose("one", 89, 112)))[0] == "Snails go over the wall and then rest"


def test_line_end_hyphens_are_left_for_later():
    page = text("The snails keep to the sha-") + text("ded side of the wall.", y=112)
    assert texts(pdf(page)) == ["The snails keep to the sha-", "ded side of the wall."]


def test_captions_tables_and_footnotes_are_asides():
    table = "".join(
        text("Wall", y=y) + text("12", 150, y) + text("3.5", 220, y) for y in (230, 242, 254)
    )
    page = prose("one") + text("Table 1: Snails on each wall.", y=200) + table
    page += prose("two", y=290) + prose("note", y=700, count=2, size=8)
    data = pdf(page, prose("three"))
    assert names(data) == ["one", "two", "three"]
    assert names(data, aside=True) == ["Table", "Wall", "note"]


def test_a_sentence_about_a_figure_is_no_caption():
    page = prose("one") + text("Figure 2 shows the snails on the wall.", y=190)
    assert names(pdf(page), aside=True) == []


def test_small_print_under_a_heading_is_running_text():
    page = prose("one", count=9) + text("Funding", y=230, font="B", size=8)
    assert names(pdf(page + prose("two", y=242, size=8))) == ["one", "Funding", "two"]


def test_the_title_is_not_the_journal_and_has_no_footnote_mark():
    page = text("Journal of Example Studies", y=40, size=24) + text(
        "Shade and the Long-", y=80, size=16
    )
    page += "BT /R 16 Tf 72 682 Td (Term Habits of Snails) Tj /R 9 Tf 6 Ts (1) Tj 0 Ts ET "
    page += text("Author A and Author B", y=140, size=12) + prose("one", y=200)
    assert read_pdf(pdf(page)).title == "Shade and the Long-Term Habits of Snails"


def test_plain_text_has_no_title():
    assert read_pdf(pdf(prose("one"))).title == ""


def front_page(heading=""):
    page = text(TITLE, y=60, size=16) + heading + prose("summed", size=9, count=4)
    page += text("over-", y=143.2, size=9) + text("all.", y=154, size=9)
    return pdf(page + text("1 Introduction", y=190, font="B") + prose("one", y=210, count=9))


def test_an_abstract_without_a_heading_is_found():
    paper = read_pdf(front_page())
    assert paper.abstract.startswith("summed a the snails")
    assert paper.abstract.endswith("rest in overall.")
    assert names(front_page()) == ["Shade", "1", "one"]


def test_an_abstract_with_a_heading_stays_in_the_lines():
    data = front_page(text("Abstract", y=85, font="B"))
    assert read_pdf(data).abstract == ""
    assert "summed" in names(data)


def test_a_side_bar_does_not_take_in_the_columns_below_it():
    page = prose("side", 30, size=6, count=9) + prose("summed", 200, size=8, count=12)
    page += text("Introduction", 72, 250, "B") + prose("one", y=274, count=3)
    page += prose("two", RIGHT, 250, count=5)
    assert names(pdf(page)) == ["side", "summed", "Introduction", "one", "two"]


def test_the_declared_title_outranks_a_larger_masthead():
    page = text("Garden Science and Practice", y=40, size=22) + text(TITLE, y=80, size=16)
    numbered = objects(page + prose("one", y=200))
    for declared, title in (TITLE, TITLE), ("draft.doc", "Garden Science and Practice"):
        data = assemble(numbered | {3: f"<< /Title ({declared}) >>"}, trailer="/Info 3 0 R")
        assert read_pdf(data).title == title


def test_a_cover_sheet_gives_way_to_the_title_that_it_cites():
    cover = text("Example University Research Repository", y=60, size=20) + prose("terms")
    page = text(f"{TITLE} [version 2]", y=70, size=16) + prose("one", y=130)
    assert read_pdf(pdf(cover + text(f"Author A. {TITLE}.", y=300), page)).title == TITLE
    assert read_pdf(pdf(cover, page)).title == ""


def test_a_licence_is_no_abstract():
    page = (
        text(TITLE, y=60, size=16)
        + text("Copyright 2001 Author A.", y=89.2, size=9)
        + prose("terms", size=9, count=4)
    )
    page += prose("summed", y=170, size=9, count=4) + prose("One", y=240, count=12)
    assert read_pdf(pdf(page)).abstract.startswith("summed a")


def test_a_structured_abstract_stays_whole_in_the_lines():
    page = text(TITLE, y=60, size=16) + text("OBJECTIVE To count the snails.", y=80, size=9)
    page += prose("METHODS", size=9, count=4) + prose("One", y=200, count=9)
    assert names(pdf(page)) == ["Shade", "OBJECTIVE", "METHODS", "One"]


def test_a_chapter_name_is_no_running_head():
    tops = ["Chapter 1", "Chapter 2", "Chapter 3", "Bibliography"]
    pages = [
        text(top, y=60, font="B", size=20) + prose(name)
        for top, name in zip(tops, ["one", "two", "three", "four"])
    ]
    assert "Bibliography" in texts(pdf(*pages))


def test_a_table_of_words_is_an_aside_with_its_headers():
    table = text("Table 1: Walls.", y=250, size=9) + text("Kind of wall", y=270, font="B", size=8)
    page = prose("one", count=11) + table + prose("cell", y=282, size=8) + prose("two", y=380)
    assert names(pdf(page)) == ["one", "two"]


def test_a_copyright_notice_is_no_part_of_the_paragraph_above():
    data = pdf(prose("one") + text("Copyright 2001 Example Press. All rights reserved.", y=172))
    assert (names(data), names(data, aside=True)) == (["one"], ["Copyright"])


def test_an_ornament_is_no_part_of_a_heading():
    font = "<< /BaseFont /Times-Bold /Encoding << /Differences [1 /uni25A0] >> >>"
    assert (
        texts(pdf(text("\x01 METHODS", y=80, font="F") + prose("one"), font=font))[0] == "METHODS"
    )
