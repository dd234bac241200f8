import pytest

from paperclass.rhetoric.digest import key_sentences, reads_alone
from tests.rhetoric.papers import of_sections

TEXTS = [
    "We sort the ferns with a small sieve.",
    "We sort these ferns with the small sieve again.",
    "Comets are counted by their long tails.",
    "Each glacier is weighed twice a year.",
    "Old ballads are sung to tune the violins.",
]


def keys(paper, *chances):
    return key_sentences(paper, chances, [max(own, key=own.get) for own in chances])


def test_three_are_ranked_without_near_duplicates():
    chances = [{"method": p} for p in (0.9, 0.8, 0.5, 0.7, 0.4)]
    assert keys(of_sections(("method", TEXTS)), *chances) == {"method": [0, 3, 2]}


def test_no_sentence_serves_two_roles_and_a_hopeless_role_has_none():
    chances = {"a": 0.9, "b": 0.8, "c": 0.01}, {"a": 0.6, "b": 0.2, "c": 0.01}
    assert keys(of_sections(("method", TEXTS[2:4])), *chances) == {"a": [0], "b": [1]}


@pytest.mark.parametrize(
    ("kind", "text"), [("related_work", TEXTS[0]), ("method", TEXTS[0].rstrip("."))]
)
def test_related_work_and_fragments_serve_only_if_there_is_nothing_else(kind, text):
    paper = of_sections((kind, [text]), ("method", [TEXTS[2]]))
    assert keys(paper, {"a": 0.9}, {"a": 0.3}) == {"a": [1]}
    assert keys(of_sections((kind, [text])), {"a": 0.9}) == {"a": [0]}


@pytest.mark.parametrize(
    "text",
    [
        "Table 2: Accuracy of the sieve on both sets.",
        "where x = f ( y ) + 2 z , and the sum is 1 .",
        "Sieve 91.5 88.0 Net 90.1 87.2 Comb 80.3 79.9 Rake 70.0 71.1 Hand 60.2 61.0.",
        "It works well.",
        "This article is under copyright of Example University.",
        "In contrast, the rake finds far fewer ferns.",
        "ferns and " * 100,
    ],
)
def test_what_cannot_stand_alone(text):
    assert not reads_alone(text)


@pytest.mark.parametrize("start", ["Table 2 shows that", "Table 2.1 shows that", "Thus"])
def test_what_can(start):
    assert reads_alone(f"{start} the sieve reaches 91.5% (p < 0.05) on both sets.")
