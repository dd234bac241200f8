"""The lemmatiser and the stop words, against dictionary forms."""

import random

import pytest

from paperclass.text.lemmas import lemma
from paperclass.text.stopwords import STOP_WORDS

FAMILIES = """
    entity entities, class classes, approach approaches, box boxes, cache caches, cause causes,
    virus viruses, bias biases biased, focus focuses focused, analysis analyses, topic topics,
    hypothesis hypotheses, corpus corpora, mouse mice, spectrum spectra, tie ties tied,
    parse parses parsed parsing, name named, require required, create created, treat treated,
    score scoring, monitor monitored, tune tuning, change changed, belong belonging, note noted,
    compile compiled, fail failed, cite cited, limit limited, type typed, develop developed,
    tag tagged tagging, model modelled modeling, control controlled, call called, spell spelling,
    add added, embed embedded embeddings, apply applied applies, exceed exceeds, need needed,
    write wrote written writing, use used uses using, find found findings, age aged
"""


@pytest.mark.parametrize("family", [family.split() for family in FAMILIES.split(",")], ids=str)
def test_all_forms_share_the_dictionary_form(family):
    assert {lemma(form) for form in family} == {family[0]}


@pytest.mark.parametrize(
    "word", "news series species semantics diabetes string thing speed red unsupervised gas".split()
)
def test_words_that_only_look_inflected_stay(word):
    assert lemma(word) == word


def test_no_word_becomes_empty():
    rng = random.Random(0)
    for _ in range(2000):
        assert lemma("".join(rng.choices(["s", "ed", "ing", "ies", "e", "ll", "é"], k=3)))


def test_stop_words_are_function_words_in_lower_case():
    assert {"the", "of", "however", "et", "al"} <= STOP_WORDS
    assert not {"system", "computer", "first", "back", "name", "interest"} & STOP_WORDS
    assert all(word.isalpha() and word.islower() for word in STOP_WORDS)
