"""The sentence splitter. All text is invented; a bar marks each expected boundary."""

import random

import pytest

from paperclass.text.sentences import sentence_spans


def split_sentences(text):
    return [" ".join(text[start:end].split()) for start, end in sentence_spans(text)]


@pytest.mark.parametrize(
    "marked",
    [
        "It works. | Does it scale? | Yes! | It does. | 40 runs agree.",
        "Anonymous et al. (2010) agree. | So do Anonymous et al. | However, we do not.",
        "See Fig. 2, Eq. (3), Sec. IV and pp. 4-5. | Tab. A1 has more.",
        "Some tools, e.g. Parser One, i.e. The Baseline, fail vs. Ours.",
        "The score rose from 0.5 to 91.25. | That is large.",
        "A. B. Anonymous and J.-P. Author wrote it. | Dr. Author read it.",
        "We grew E. coli and Bacillus sp. Strain 4 in the U.S. | They thrived.",
        "The set is called V. | We prune it.",
        "It is called T . | Models use it.",
        "It was shown before [3]. | It holds.[4, 5] | It recurs.12,13 | Nobody knows why.",
        'They said "stop." | (We did not.) | “Go on,” we said.',
        "Sample no. 5 was lost. | mRNA fell. | p53 rose. | α-Helices formed. | Éclairs sold.",
        "We count nouns, verbs, etc. in each text, and tags etc. | Then we stop.",
        "1. Collect the data. | 2. Train. | (iii) Test.",
        "Figure 2. Accuracy by size. | Bars show errors.",
        "See www.example.org/a.html for more. | © 2020 Example University.",
        "第一句。 | 第二句。",
    ],
)
def test_boundaries(marked):
    sentences = marked.split(" | ")
    assert split_sentences(" ".join(sentences)) == sentences


def test_a_blank_line_ends_a_sentence_and_a_line_break_does_not():
    text = "A heading\r\n \r\nAs Fig.\n2 shows, it\nworks.\nGood."
    assert split_sentences(text) == ["A heading", "As Fig. 2 shows, it works.", "Good."]


def test_spans_are_trimmed_offsets():
    assert sentence_spans("  One.  Two.\n") == [(2, 6), (8, 12)]
    assert sentence_spans(" \n\n ") == []


def test_no_text_is_lost_or_repeated():
    rng = random.Random(0)
    bits = [*'.?!\n\n  ()[]"1aA。', "al.", "The ", "word", "e.g."]
    for _ in range(1000):
        text = "".join(rng.choices(bits, k=rng.randrange(30)))
        sentences = split_sentences(text)
        assert all(sentences)
        assert "".join("".join(sentences).split()) == "".join(text.split())


@pytest.mark.parametrize("unit", [".", "a.", "A. ", " ", "\n ", ".[1", ". (", "ab.1,"])
def test_long_repetitive_text_finishes(unit):
    text = f"x{unit * 20_000}x"
    assert sentence_spans(text)[-1][1] == len(text)
