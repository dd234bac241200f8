import pytest

from paperclass.topics.decision import choose, rounded, verdict

THRESHOLDS = (0.8, 0.8, 0.7, 0.6)
LOW = (0.1, 0.1, 0.1)


@pytest.mark.parametrize(
    ("stages", "labels", "deciding"),
    [
        ([(0.9, 0.85, 0.6), (0.1, 0.1, 0.99), LOW, LOW], "ab", 0),
        ([(0.8, 0.1, 0.1), (0.1, 0.81, 0.1), LOW, LOW], "b", 1),  # equal is not above
        ([(0.75, 0.1, 0.1), LOW, (0.1, 0.1, 0.75), LOW], "c", 2),
        ([(0.75, 0.1, 0.1), LOW, LOW, (0.1, 0.65, 0.1)], "b", 3),
        ([(0.55, 0.1, 0.5), LOW, (0.1, 0.6, 0.1), LOW], "ab", 2),  # all four stages are pooled
        ([LOW, (0.1, 0.1, 0.4), LOW, (0.3, 0.1, 0.1)], "c", 1),
        ([LOW] * 4, "a", 0),
        ([(), LOW, (0.1, 0.2, 0.1), LOW], "b", 2),
        ([()] * 4, "", 3),
    ],
)
def test_figure_2(stages, labels, deciding):
    choice = choose([dict(zip("abc", stage)) for stage in stages], THRESHOLDS)
    assert (choice.labels, choice.stage) == (list(labels), deciding)


def test_later_stages_are_not_computed():
    stages = iter([{"a": 0.1}, {"a": 0.9}, {"a": 0.2}, {"a": 0.3}])
    choose(stages, THRESHOLDS)
    assert list(stages) == [{"a": 0.2}, {"a": 0.3}]


def test_labels_follow_from_the_printed_probabilities():
    assert choose([rounded("abc", [0.50004, 0.50006, 0.9])]).labels == ["b", "c"]


@pytest.mark.parametrize(
    ("probabilities", "known_share", "status", "chosen"),
    [
        ((0.6, 0.2, 0.9), 0.5, "confident", "ca"),
        ((0.6, 0.2, 0.9), 0.4, "unsure", "ca"),
        ((0.1, 0.5, 0.2), 1.0, "unsure", "b"),
        ((), 0.0, "no_text", ""),
    ],
)
def test_status(probabilities, known_share, status, chosen):
    found = verdict(choose([dict(zip("abc", probabilities))]), known_share)
    assert (found.status, [topic.label for topic in found.chosen]) == (status, list(chosen))
    assert [topic.probability for topic in found.ranked] == sorted(probabilities, reverse=True)
