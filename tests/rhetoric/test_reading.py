from dataclasses import replace
from math import log1p

import pytest

from paperclass.paper import Paper, Section, Sentence
from paperclass.rhetoric.field import Field, fit_field
from paperclass.rhetoric.reading import read
from paperclass.rhetoric.wording import wording
from tests.rhetoric.papers import of_sections


def test_citations_and_pointers_leave_no_trace():
    cited = wording("Sieves [3, 4] work (Anonymous et al., 2010), as Table 2 shows.")
    assert cited == wording("Sieves work, as shows.")


def test_traits_by_hand():
    paper = of_sections(
        ("abstract", ["Fern sieves work."]),
        ("introduction", ["Rakes fail.", "We build fern sieves (FS) quickly."]),
    )
    traits = read(replace(paper, title="Fern Sieves for Damp Gardens"))[2].traits
    assert (traits.in_introduction, traits.names_authors, traits.defines_name) == (1, 1, 1)
    assert (traits.through_section, traits.from_paper_start) == (0.5, log1p(2))
    assert (traits.title_words, traits.abstract_words) == pytest.approx((2 / 4, 2 / 5))
    assert traits.title_pairs_first_used == 0  # the abstract used "fern sieve" first


def test_a_label_in_an_abstract_holds_until_the_next():
    paper = of_sections(("abstract", ["Ferns.", "Methods: a sieve.", "A rake.", "Results: none."]))
    assert [reading.part for reading in read(paper)] == [None, "method", "method", "result"]


def test_a_paper_without_headings_is_cut_where_papers_usually_are():
    body = Section("", sentences=(Sentence("Ferns grow."),) * 100, kind="introduction")
    sections = [reading.section for reading in read(Paper(sections=(body,)))]
    assert [sections.count(k) for k in range(4)] == [15, 40, 40, 5]


def test_a_field_is_the_terms_that_its_papers_share():
    field = fit_field([["fern", "sieve", "sieve", "rake"], ["fern", "sieve", "fern", "comb"]])
    assert field == Field(("fern", "sieve"), 0.75)
    assert field.holds(["fern", "fern", "comet"])
    assert not field.holds(["fern", "comet"])
