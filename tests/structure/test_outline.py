import random
from collections import Counter

from paperclass.paper import Line, Paper, Section, Sentence
from paperclass.structure.zones import segments
from paperclass.text.words import letters
from tests.structure.papers import ABSTRACT, CITED, PROSE, article, body, display, outlined, text


def said(section):
    return [sentence.text for sentence in section.sentences]


def test_plain_text():
    assert [(s.heading, s.level, s.kind, len(s.sentences)) for s in outlined(text=article())] == [
        ("", 1, "other", 3),
        ("Abstract", 1, "abstract", 1),
        ("1 Introduction", 1, "introduction", 1),
        ("2 Methods", 1, "method", 2),
        ("3 Conclusion", 1, "conclusion", 1),
        ("References", 1, "references", 1),
    ]


def test_given_sections_and_sentences_are_kept_one_for_one():
    sentences = (Sentence("One. Two.", "data"), Sentence(""))
    given = (
        Section("Results", kind="method"),
        Section("Discussion", sentences=sentences, level=3),
        Section("", "A bro-\r\nken word. Another.", level=1),
    )
    assert outlined(sections=given) == (
        Section("Results", "", (), 1, "experiment_result"),
        Section("Discussion", "", sentences, 3, "experiment_result"),
        Section("", "", (Sentence("A broken word."), Sentence("Another.")), 1, "other"),
    )


def test_a_given_abstract_becomes_a_section_once():
    alone = Section("Abstract", "", (Sentence(ABSTRACT),), 1, "abstract")
    assert outlined(abstract=ABSTRACT) == (alone,)
    assert outlined(abstract=ABSTRACT, sections=(Section("Abstract", ABSTRACT),)) == (alone,)
    assert (
        outlined(abstract=ABSTRACT, text=article().replace(f"Abstract\n{ABSTRACT}\n", ""))[1]
        == alone
    )
    assert outlined(abstract=ABSTRACT, text=ABSTRACT) == (alone._replace(heading=""),)


def test_no_text_gives_no_sections():
    assert outlined() == outlined(text="\n \n") == ()


def test_a_subsection_inherits_its_class():
    sections = outlined(text=text("1 Introduction", "2 Results", "2.1 Grammar"))
    assert (sections[2].level, sections[2].kind) == (2, "experiment_result")


def test_a_hyphen_stays_where_the_paper_spells_it_so():
    (section,) = outlined(text="We test rule-based parsers and other rule-\nbased gram-\nmars.")
    assert said(section) == ["We test rule-based parsers and other rule-based grammars."]


def test_an_aside_waits_for_the_end_of_its_section():
    lines = (
        display("Introduction"),
        *body("Each cook follows the steps of the"),
        Line("Figure 1: A pot.", 1, 9, aside=True),
        *body("recipe in turn. Then they eat.", page=2),
    )
    assert outlined(lines=lines)[0].sentences == (
        Sentence("Each cook follows the steps of the recipe in turn.", page=1),
        Sentence("Then they eat.", page=2),
        Sentence("Figure 1: A pot.", page=1, aside=True),
    )


def test_plain_text_keeps_page_furniture_out_of_sentences():
    pages = [
        "Introduction\nEach cook follows the\n1\nA note stands here under the text.\n7",
        "steps of the recipe\nTable 1: Pots and pans.\nPot 1\nPan 2\nLid 3\nCup 4\n8",
        "in turn, as they are listed in\nTable 2. Then they eat.\n9\n",
    ]
    (section,) = outlined(text="\nKitchen Letters\n\f".join([*pages, ""]))
    assert [(s.text, s.page) for s in section.sentences if not s.aside] == [
        ("Each cook follows the steps of the recipe in turn, as they are listed in Table 2.", 1),
        ("Then they eat.", 3),
    ]


def test_a_reference_list_is_split_into_works():
    for works in (
        [CITED, "A. Author. 2002. Broth.\nIn Soup, pages 1-2."],
        ["[1] Soup.\nA. B.", "[2] Tea"],
    ):
        sections = outlined(text="\n".join([PROSE, "References", *works]))
        assert said(sections[-1]) == [work.replace("\n", " ") for work in works]


def test_no_text_is_dropped_or_doubled():
    rng = random.Random(0)
    rows = [
        *article().split("\n"),
        "Abstract: We cook rice.",
        "2.1 Pots. We boil",
        "\f",
        "4",
        "II.",
        "gram-",
        "Table 1: Tea",
        "APPENDIX",
        "٣ Rice",
    ]
    for _ in range(300):
        chosen = rng.choices(rows, k=rng.randrange(30))
        lines = [
            Line(row, 1, rng.choice([10, 12]), *(rng.random() < 0.2 for _ in range(4)))
            for row in chosen
        ]
        for fields in ({"text": "\n".join(chosen)}, {"lines": tuple(lines)}):
            kept = "".join(s.heading + "".join(said(s)) for s in outlined(**fields))
            everything = Counter(letters("".join(chosen)))
            assert Counter(letters(kept)) == everything
            assert Counter(letters("".join(segments(Paper(**fields))))) <= everything
