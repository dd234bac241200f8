import pytest

from paperclass.paper import Section
from paperclass.readers.markdown import read_markdown


def outline(text):
    paper = read_markdown(text)
    return paper.title, [(section.heading, section.level) for section in paper.sections]


@pytest.mark.parametrize(
    "text",
    [
        "# On C#\n## A\n### B",
        "# **On C#** #\n# A {#a}\n## B",
        "On C#\n=====\n\nA\n---\n### B",
        '---\ntitle: "On C#"\n---\n# A\n## B',
        "---\ntitle: On C#\n---\n# On C#\n## A\n### B",
        "<!--\n# Draft\n-->\n#\u00a0On C#\n## A\n```\n# a comment\n~~~\n```\n### B",
    ],
)
def test_title_and_levels(text):
    assert outline(text) == ("On C#", [("A", 1), ("B", 2)])


def test_a_first_section_is_not_taken_for_the_title():
    assert outline("# 1 Aims\n# 2 Means") == ("", [("1 Aims", 1), ("2 Means", 1)])
    assert outline("A Title\n\n# Aims\n# Means") == ("", [("", None), ("Aims", 1), ("Means", 1)])


def test_an_abstract_in_the_front_matter():
    paper = read_markdown("---\nabstract: >\n  One\n\n  two.\nyear: 2010\n---\nBody")
    assert (paper.abstract, paper.text) == ("One two.", "Body")


def test_without_marked_sections_the_body_is_plain_text():
    paper = read_markdown("# T\n**Abstract**\nWe parse.")
    assert (paper.title, paper.text, paper.sections) == ("T", "Abstract\nWe parse.", ())


def test_markup_goes_and_words_stay():
    text = (
        "# T\n## A\n***a*** **b *c* d** _e_ `f` [g](x) ![h](y)i<sup>2</sup>[^1] \\*\n"
        "> 2 * 3 * 4, a_b_c, p < 0.1 > q\n\n---\n- one\n- two"
    )
    expected = "a b c d e f g i2 *\n2 * 3 * 4, a_b_c, p < 0.1 > q\n\none\n\ntwo"
    assert read_markdown(text).sections == (Section("A", expected, level=1),)


@pytest.mark.parametrize("opening", ["# 20 Ferns", "arXiv:0000.00000v1 [cs.CL]\n\n## 20 Ferns"])
def test_what_converters_write(opening):
    paper = read_markdown(opening + "\n\n## Soil\n\nSee [\\[1\\]](#page-9-1).\n\n## Rain")
    assert (paper.title, paper.sections[-2].text) == ("20 Ferns", "See [1].")
