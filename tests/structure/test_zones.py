import pytest

from paperclass.paper import Paper, Section, Segments, Sentence
from paperclass.structure.zones import segments
from tests.structure.papers import (
    ABSTRACT,
    CITED,
    CLOSING,
    OPENING,
    PROSE,
    TITLE,
    article,
    body,
    display,
)

AUTHORS = "Author A\nExample University"
EXPECTED = Segments(TITLE, AUTHORS, ABSTRACT, OPENING, f"2 Methods\n{PROSE}", CLOSING, CITED)
SECTIONS = (
    Section("", AUTHORS),
    Section("Abstract", ABSTRACT),
    Section("1 Introduction", OPENING),
    Section("2 Methods", PROSE),
    Section("3 Conclusion", sentences=(Sentence(CLOSING),)),
    Section("References", CITED),
)
LINES = (
    display(TITLE, 16),
    *body(AUTHORS),
    *(
        line
        for s in SECTIONS[1:]
        for line in (display(s.heading), *body(s.text or s.sentences[0].text))
    ),
)


@pytest.mark.parametrize(
    "paper",
    [
        Paper(text=article()),
        Paper(text=article().replace("\n", "\r\n")),
        Paper(text=article().replace("\nReferences", "\n\fReferences")),
        Paper(text=article().replace("\n1 ", "\n## 1 ")),
        Paper(text=article(), title=TITLE, abstract=ABSTRACT),
        Paper(text=article(abstract=""), abstract=ABSTRACT),
        Paper(title=TITLE, sections=SECTIONS),
        Paper(title=TITLE, sections=(Section("", f"{AUTHORS}\n\n{ABSTRACT}"), *SECTIONS[2:])),
        Paper(title=TITLE, abstract=ABSTRACT, sections=SECTIONS[:1] + SECTIONS[2:]),
        Paper(sections=(Section("", article()),)),
        Paper(lines=LINES),
    ],
)
def test_a_paper_gives_the_same_segments_in_any_form(paper):
    assert segments(paper) == EXPECTED


@pytest.mark.parametrize(
    "label",
    [
        "ABSTRACT\n",
        "A b s t r a c t\n",
        "a b s t r a c t\n",
        "Abstract—",
        "Abstract. ",
        "Summary\n",
        "",
    ],
)
def test_ways_to_open_an_abstract(label):
    assert segments(Paper(text=article(abstract=label))) == EXPECTED


@pytest.mark.parametrize("heading", ["1 I NTRODUCTION", "Introduction", "1\n\nIntroduction"])
def test_ways_to_open_an_introduction(heading):
    assert segments(Paper(text=article(opening=heading))) == EXPECTED


def test_an_introduction_under_another_name_keeps_its_heading():
    assert (
        segments(Paper(text=article(opening="1 Why Cook"))).introduction == f"1 Why Cook\n{OPENING}"
    )


@pytest.mark.parametrize(
    "heading",
    [
        "3 Concluding Remarks",
        "3 Summary and Future Work",
        "3 Discussion",
        "Conclusions",
        "Summary and Future Work",
        "2 Conclusion",
    ],
)
def test_ways_to_conclude(heading):
    assert segments(Paper(text=article(closing=heading))).conclusion == CLOSING


def test_a_discussion_is_body_when_there_is_a_conclusion():
    parts = segments(Paper(text=article(closing=f"3 Discussion\n{PROSE}\n4 Conclusion")))
    assert parts.conclusion == CLOSING
    assert "3 Discussion" in parts.body


def test_a_zone_may_be_missing():
    assert segments(Paper(text=article(closing="3 Results"))).conclusion == ""


@pytest.mark.parametrize("heading", ["Appendix", "Appendix B: The Rules", "A Proof of the Lemma"])
def test_an_appendix_is_no_part_of_the_references(heading):
    parts = segments(Paper(text=f"{article()}{heading}\n{OPENING}"))
    assert parts.references == CITED
    assert parts.body.endswith(OPENING)


def test_a_cited_title_is_no_appendix():
    cited = "Author C. 2003.\nA Theory of Broth\nExample Press."
    assert segments(Paper(text=article() + cited)).references.endswith(cited)


def test_a_reference_list_needs_no_heading():
    works = f"[1] {CITED}\n[2] {CITED}"
    parts = segments(Paper(text=article().replace(f"References\n{CITED}", works)))
    assert (parts.conclusion, parts.references) == (CLOSING, works)


@pytest.mark.parametrize("label", ["Abstract\n", "Summary\n", ""])
def test_a_structured_abstract_keeps_its_own_headings(label):
    steps = "".join(f"{name}\n{OPENING}\n" for name in ("Background", "Results", "Conclusions"))
    parts = segments(Paper(text=f"{label}{steps}Background\n{PROSE}\nMethods\n{PROSE}"))
    assert (parts.abstract, parts.introduction) == (steps.strip(), PROSE)


@pytest.mark.parametrize("text", [ABSTRACT, PROSE, "parsing"])
def test_a_short_text_is_an_abstract(text):
    assert segments(Paper(text=text)) == Segments(abstract=text)


@pytest.mark.parametrize("gap", ["\n", ". "])
def test_a_given_title_is_not_counted_twice(gap):
    assert segments(Paper(title=TITLE, text=TITLE + gap + ABSTRACT)) == Segments(
        TITLE, "", ABSTRACT
    )


def test_a_long_line_is_a_paragraph():
    paragraph = " ".join([OPENING] * 8)
    assert segments(Paper(text="\n".join([paragraph] * 20))).abstract == paragraph


@pytest.mark.parametrize("gap", ["\n\n", " "])
def test_a_long_text_with_no_headings_still_has_an_abstract_and_an_introduction(gap):
    text = gap.join([OPENING] * 400)
    parts = segments(Paper(text=text))
    assert 400 <= len(parts.abstract) <= 2000
    assert 4000 <= len(parts.introduction) <= 8000
    assert " ".join(parts).split() == text.split()


def test_text_that_lost_its_line_breaks_is_still_zoned():
    parts = segments(Paper(text=article().replace(PROSE, PROSE * 30).replace("\n", " ")))
    assert (parts.abstract, parts.conclusion, parts.references) == (ABSTRACT, CLOSING, CITED)


def test_an_aside_goes_to_the_body():
    caption = body("Figure 1: A soup.")[0]._replace(aside=True)
    parts = segments(Paper(lines=(*LINES[:7], caption, *LINES[7:])))
    assert parts == EXPECTED._replace(body=f"{EXPECTED.body}\nFigure 1: A soup.")


@pytest.mark.parametrize(
    ("front", "title"),
    [
        (
            f"Proceedings of the Example Workshop, pages 1-8,\nTown, June 2005. c 2005\n{TITLE}",
            TITLE,
        ),
        (f"Kitchen Letters 8 (2015) 1-9\n\nKitchen Letters\n\nResearch Article\n{TITLE}", TITLE),
        (f"Running head: PARSING RECIPES\n{TITLE}", TITLE),
        (f"{TITLE} and {TITLE}\nAbroad", f"{TITLE} and {TITLE} Abroad"),
        (f"METHODOLOGY\n\n{TITLE}", TITLE),
        ("Parsing Recipes with\nSmall Grammars*", TITLE),
        ("Parsing Recipes with Small Gram-\nmars", TITLE),
        ("Parsing Cooking\nRecipes Rules", "Parsing Cooking Recipes Rules"),
        (f"{TITLE}\nXxyz Qqrs", TITLE),
        (f"{TITLE}\nA. Grammar", TITLE),
    ],
)
def test_the_title_is_found_between_the_imprint_and_the_authors(front, title):
    assert segments(Paper(text=article().replace(TITLE, front))).title == title


def test_a_title_is_not_pieced_together_from_later_pages():
    lines = (display("version 2"), display("Changes Since the Last Version")._replace(page=3))
    assert segments(Paper(lines=(*lines, *body(page=3)))).title == ""


def test_nothing_gives_nothing():
    assert segments(Paper()) == segments(Paper(text=" \n\n")) == Segments()
