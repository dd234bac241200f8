import pytest

from paperclass.paper import Section
from tests.readers.reading import FIXTURES, only


def jats(body, front="", prologue=""):
    return f"{prologue}<article><front>{front}</front><body>{body}</body></article>".encode()


@pytest.mark.parametrize("name", ["paper.jats.xml", "paper.tei.xml", "paper.md"])
def test_sections_and_levels(name):
    sections = only(FIXTURES / "formats" / name).sections[-4:]
    expected = [("1 Introduction", 1), ("2 Method", 1), ("2.1 Scoring", 2), ("References", 1)]
    assert [(section.heading, section.level) for section in sections] == expected
    assert sections[2].text == "A language model scores each phrase."
    assert "Beam search for translation" in sections[3].text


def test_running_text_is_whole_and_asides_are_left_out():
    body = (
        "<p>CO<sub>2</sub> rose.<sup><xref>1</xref></sup> See <xref>Table 1</xref>&mdash;it"
        "<fig><caption><p>Caption</p></caption></fig>shows:<list><list-item>a</list-item>"
        "<list-item>b</list-item></list></p><table-wrap><p>Cell</p></table-wrap>"
        "<disp-quote><p>Quoted.<annotation>TeX</annotation></p></disp-quote>"
    )
    text = "CO2 rose. See Table 1—it shows: a b\n\nQuoted."
    assert only(jats(body)).sections == (Section("", text),)


def test_the_main_abstract_is_chosen_without_its_headings():
    front = (
        "<abstract abstract-type='teaser'><p>Wow</p></abstract><abstract><title>Abstract</title>"
        "<sec><title>Aim</title><p>One.</p></sec><sec><title>Result</title><p>Two.</p></sec>"
        "</abstract>"
    )
    assert only(jats("", front)).abstract == "One.\n\nTwo."


def test_biomed_central():
    paper = only(
        b"<?xml version='1.0'?><art><fm><bibl><title><p>T</p></title></bibl><abs><p>A</p></abs>"
        b"</fm><bdy><sec><st><p>H</p></st><p>B</p></sec></bdy>"
        b"<bm><refgrp><bibl><snm>Anonymous</snm><source>J</source></bibl></refgrp></bm></art>"
    )
    assert (paper.title, paper.abstract) == ("T", "A")
    references = Section("References", "Anonymous J", level=1)
    assert paper.sections == (Section("H", "B", level=1), references)


def test_an_unnumbered_tei_heading_has_no_level():
    data = (
        b"<TEI><text><body><div><head>H</head><p>a</p></div><div><p>b</p></div></body></text></TEI>"
    )
    assert only(data).sections == (Section("H", "a\n\nb"),)


def test_a_wrapper_and_a_declared_encoding():
    prologue = b"<?xml version='1.0' encoding='ISO-8859-1'?><pmc-articleset>"
    data = prologue + b"<article><body><p>caf\xe9</p></body></article></pmc-articleset>"
    assert only(data).sections[0].text == "café"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (jats("&b;", prologue='<!DOCTYPE a [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]>'), "entities"),
        (jats("&a;", prologue='<!DOCTYPE a [<!ENTITY a SYSTEM "other.txt">]>'), "entities"),
        (jats("<sec>" * 5000), "nests more than 200"),
        (jats("<p>cut")[:-5], "damaged (mismatched tag: line 1"),
        (jats("", prologue="<?xml version='1.0' encoding='x'?>"), "damaged"),
        (b"<?xml version='1.0'?><set>" + jats("") * 2 + b"</set>", "holds 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(data, cause):
    assert cause in only(data)
