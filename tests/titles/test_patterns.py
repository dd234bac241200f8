"""Table 6 of Helen, Purwarianti and Widyantoro, and their worked examples."""

import re

import pytest

from paperclass.titles.patterns import ROLES, TABLE_6, match

GROUPS = [[" ".join(p.split()) for p in rivals.split("|")] for rivals in TABLE_6.split(",")]


def marked(title):
    return " ".join(f"{role[0].upper()}[{text}]" for text, role in match(title))


def test_the_table_has_53_patterns_of_45_sequences_and_six_collide():
    assert len({pattern for group in GROUPS for pattern in group}) == 53
    assert len({re.sub("[PMD]", "X", pattern) for group in GROUPS for pattern in group}) == 45
    assert len(GROUPS) == 45
    assert sum(len(group) > 1 for group in GROUPS) == 6


@pytest.mark.parametrize("pattern", [group[0] for group in GROUPS])
def test_each_pattern_matches_itself(pattern):
    expected = [(letter, ROLES[letter]) for letter in re.findall("[PMD]", pattern)]
    assert list(match(pattern)) == expected


def test_the_examples_of_section_3_2():
    assert marked("Statistical Models for Text Segmentation") == (
        "M[Statistical Models] P[Text Segmentation]"
    )
    assert marked("Topic Tiling: A Text Segmentation Algorithm based on LDA") == (
        "P[Topic Tiling] M[A Text Segmentation Algorithm] M[LDA]"
    )


@pytest.mark.parametrize(
    "expected",
    [
        "M[a seed-driven bottom-up machine learning framework] for "
        "P[extracting relations of various complexity]",
        "P[large scale learning of relation extraction rules] with M[distant supervision] from "
        "D[the web]",
        # The paper's own output, which it counts as an error: a rival pattern is the right one.
        "P[the role of technology] in D[knowledge management]: "
        "M[trends in the Australian corporate environment]",
    ],
)
def test_table_14(expected):
    title = re.sub(r"[PMD]\[|\]", "", expected)
    assert marked(title) == " ".join(re.findall(r"[PMD]\[.*?\]", expected))


def test_an_unlisted_title_takes_its_longest_known_start_or_is_all_problem():
    assert marked("Tags via Rules for Poems") == "P[Tags] M[Rules for Poems]"
    assert marked("Notes on Tags") == "P[Notes on Tags]"
    assert marked("Using Rules") == "P[Rules]"
    assert match(" ? ") == ()
