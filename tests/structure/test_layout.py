import itertools
import random

import pytest

from paperclass.paper import Paper
from paperclass.structure import numbering
from paperclass.structure.grammar import parse
from tests.structure.papers import PROSE, body, display, found, text


@pytest.mark.parametrize(
    ("heading", "number", "part"),
    [
        ("2.1. Related Work", (2, 1), "related_work"),
        ("IV. C ONCLUDING R EMARKS", (4,), "conclusion"),
        ("I NTRODUCTION", (), "introduction"),
        ("3 | Materials & Methods", (3,), "method"),
        ("Conﬂict of interest", (), "notes"),
        ("Results and Future Work", (), "conclusion"),
        ("Introduction to Soup", (), ""),
        ("Selectional Preferences", (), ""),
    ],
)
def test_a_heading_is_taken_apart(heading, number, part):
    assert (parse(heading).number, parse(heading).part) == (number, part)


@pytest.mark.parametrize(
    "expected",
    [
        [
            ("1 Introduction", 1),
            ("2 Grammar", 1),
            ("2.1 Rules", 2),
            ("2.1.1 Verbs", 3),
            ("3 Tests", 1),
        ],
        [
            ("I. INTRODUCTION", 1),
            ("II. GRAMMAR", 1),
            ("A. Rules", 2),
            ("B. Verbs", 2),
            ("III. TESTS", 1),
        ],
        [("1. Introduction", 1), ("3. Tests", 1), ("2. Grammar", 1), ("4. Conclusion", 1)],
        [("INTRODUCTION", 1), ("SOUP GRAMMAR", 1), ("RESULTS", 1)],
        [("Background", 1), ("Results", 1), ("Discussion", 1), ("Online Methods", 1)],
    ],
)
def test_levels_in_plain_text(expected):
    assert found(text(*(heading for heading, _ in expected))) == expected


@pytest.mark.parametrize(
    "intruder",
    [
        "1. Boil water\n2. Add salt\n3. Stir",
        "2 We thank the cooks.\n",
        "2 Soup 0.5 0.7\n",
        "Method\n",
        "2.49 Grams\n",
    ],
)
def test_lists_footnotes_and_cells_are_no_headings(intruder):
    names = ["1 Introduction", "2 Grammar", "3 Conclusion"]
    assert found(text(*names[:2], intruder, names[2])) == [(name, 1) for name in names]


def test_a_list_does_not_displace_unnumbered_headings():
    items = [f"{n}. Measure the {food}" for n, food in enumerate(["salt", "oil", "rice", "tea"], 1)]
    names = ["Methods", "Results", "Discussion"]
    assert found(text(names[0], *items, *names[1:])) == [(name, 1) for name in names]


@pytest.mark.parametrize(
    ("wrapped", "whole"),
    [
        ("2 A Small Grammar for Cooking\nRecipes", "2 A Small Grammar for Cooking Recipes"),
        ("2 A Small Grammar of\nsoups", "2 A Small Grammar of soups"),
        ("2 THE PARSING MECH-\nANISM", "2 THE PARSING MECHANISM"),
        ("2 A Small Grammar for Cooking\nWe list the rules.", "2 A Small Grammar for Cooking"),
    ],
)
def test_a_wrapped_heading_is_joined(wrapped, whole):
    assert found(text("1 Introduction", f"{wrapped}\n{PROSE}"))[1] == (whole, 1)


def test_a_subsection_may_run_into_its_text():
    assert found(text("1. Introduction", "2. Results", "2.1. Yield. It rose."))[2] == (
        "2.1. Yield.",
        2,
    )


def test_a_letter_runs_its_headings_in_after_a_dash():
    run_in = [f"{name}.—{PROSE}" for name in ("Introduction", "Soup model", "Conclusion")]
    assert found(text(*run_in)) == [("Introduction", 1), ("Soup model", 1), ("Conclusion", 1)]
    assert found(text("Results", run_in[1])) == [("Results", 1)]


def test_stacked_headings_stay_apart():
    stacked = f"2 A Small Grammar for Cooking\n2.1 Rules\n{PROSE}"
    assert found(text("1 Introduction", stacked))[1:] == [
        ("2 A Small Grammar for Cooking", 1),
        ("2.1 Rules", 2),
    ]
    lines = [display("Materials and methods"), display("Soups and their stocks"), *body()]
    assert found(Paper(lines=tuple(lines))) == [
        ("Materials and methods", 1),
        ("Soups and their stocks", 1),
    ]


def test_type_gives_the_levels_of_unnumbered_headings():
    lines = [
        *(display("A Title in Large Type", 18), display("Author A and Author B"), *body()),
        *(display("Background"), *body()),
        *(display("Methods"), display("Study design", 10), *body()),
        *(display("Oven settings", 10, bold=False, italic=True), *body()),
        *(display("What the cooks said of"), display("the soup", starts_paragraph=False), *body()),
    ]
    assert found(Paper(lines=tuple(lines))) == [
        ("Background", 1),
        ("Methods", 1),
        ("Study design", 2),
        ("Oven settings", 3),
        ("What the cooks said of the soup", 1),
    ]


def set_in(*headings):
    """The headings that are found when prose stands under each of these lines."""
    return found(Paper(lines=tuple(line for heading in headings for line in (heading, *body()))))


def test_headings_of_one_look_are_lesser_inside_methods_and_results():
    names = ["Methods", "Oven settings", "Results", "Cooking times", "Discussion", "Trial status"]
    assert set_in(*map(display, names)) == list(zip(names, [1, 2, 1, 2, 1, 1]))


def test_small_capitals_outrank_larger_lower_case():
    lines = display("METHODS", 9), display("Oven settings", 10), display("RESULTS", 9)
    assert [level for _, level in set_in(*lines)] == [1, 2, 1]


def test_an_ethics_statement_may_be_part_of_the_methods():
    lines = display("Methods"), display("Ethics statement", 10), display("Results")
    assert [level for _, level in set_in(*lines, display("Funding", 10))] == [1, 2, 1, 1]


def test_chapters_head_their_numbered_sections():
    lines = [
        *(display("Introduction", 20), display("1.1 Background"), display("Soup Grammars", 20)),
        *(display("2.1 Introduction"), display("2.1.1 Methods"), display("2.2 Conclusions")),
    ]
    assert [level for _, level in set_in(*lines)] == [1, 2, 1, 2, 3, 2]


def test_a_table_of_contents_does_not_stand_for_the_chapters():
    contents = "Contents\n1 Introduction\n1.1 Soups . . . . 2\n2 Results\n"
    first, second = f"Chapter 1\n\nIntroduction\n{PROSE}", "Chapter 2: Results"
    assert found(text(contents, first, "1.1 Soups", second)) == [
        ("Contents", 1),
        ("Chapter 1 Introduction", 1),
        ("1.1 Soups", 2),
        (second, 1),
    ]


def points(series):
    """What a series earns, by the definition; None if it is no series."""
    total = -numbering.SKIPPED_NUMBER * (series[0].name.number[0] - 1)
    for before, after in itertools.pairwise(series):
        skipped = after.name.number[0] - before.name.number[0] - 1
        if not 0 <= skipped <= 2 or before.name.scheme != after.name.scheme:
            return None
        total -= numbering.SKIPPED_NUMBER * skipped
    return total + sum(candidate.points for candidate in series)


def test_the_best_series_is_the_best_of_all_subsequences():
    rng = random.Random(0)
    for _ in range(60):
        names = [parse(f"{rng.randint(1, 5)}{rng.choice(['', '', '.'])} Soup") for _ in range(8)]
        candidates = [
            numbering._Candidate(1000 * i, 0, name, rng.randint(-2, 6))
            for i, name in enumerate(names)
        ]
        every = (s for n in range(1, 6) for s in itertools.combinations(candidates, n))
        most = max(p for p in map(points, every) if p is not None)
        best = numbering._best_series(candidates)
        assert points(best) == most if best else most < numbering.CONVINCING
