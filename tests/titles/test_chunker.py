"""The title chunker, Title Bi-Gram and Title SigNoun. Titles are the papers' or invented."""

import pytest

from paperclass.titles.chunker import chunks, title_bigrams, title_signouns

FIGURE_1 = "Annotating and Recognising Named Entities in Clinical Notes"


@pytest.mark.parametrize("title", [FIGURE_1, FIGURE_1.upper(), FIGURE_1.capitalize()])
def test_figure_1_gives_exactly_the_papers_features(title):
    assert title_bigrams(title) == ["bigram:name entity", "bigram:clinical note"]
    assert title_signouns(title) == ["noun:name", "noun:entity", "noun:in+note"]


@pytest.mark.parametrize(
    ("title", "bigrams", "nouns"),
    [
        ("Tools for Information Retrieval", "information retrieval", "tool for+retrieval"),
        ("Parsing with Bilingual Lexicons", "bilingual lexicon", "parse with+lexicon"),
        ("Robust Tagging and Word Senses", "robust tag,word sense", "tag word sense"),
        ("Tiles: A Rule-Based Tagger", "rule-base tagger", "tile tagger"),
        ("Automatically Mining Lexical Rules", "lexical rule", "rule"),
        ("String Kernels", "string kernel", "string kernel"),
        ("Towards Conﬁdence Scores in 2020", "confidence score", "towards+score"),
        ("A Writer's Style", "writer style", "writer style"),
        ("", "", ""),
    ],
)
def test_features(title, bigrams, nouns):
    assert ",".join(f.removeprefix("bigram:") for f in title_bigrams(title)) == bigrams
    assert " ".join(f.removeprefix("noun:") for f in title_signouns(title)) == nouns


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Tags Based on Rules", "|Tags / based on|Rules"),
        ("Tags by Using Rules", "|Tags / using|Rules"),
        ("Tags Exploiting Rules", "|Tags / using|Rules"),
        ("Exploiting Rules", "|Exploiting Rules"),
        ("Folds determined by light", "|Folds / by|light"),
        ("Why? Because - or Never. Part 2", "|Why / :|Because / :|Never / :|Part 2"),
        ("E. coli in vitro vs. U.S. yeast", "|E. coli in vitro / vs|U.S. yeast"),
        ("Tags (of a Kind) for “Text-to-Speech”", "|Tags (of a Kind) / for|“Text-to-Speech”"),
        ("Tools for, and Uses of, C++", "|Tools / for|Uses / of|C++"),
        ("A 1:1 Cafe\u0301", "|A 1:1 Cafe\u0301"),
        ("( ) : of", ""),
    ],
)
def test_chunks(title, expected):
    assert " / ".join(f"{c.separator}|{title[c.start : c.end]}" for c in chunks(title)) == expected
