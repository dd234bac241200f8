import math
from dataclasses import replace

import pytest

from paperclass.errors import SettingError
from paperclass.paper import Phrase, Sentence
from paperclass.rhetoric.published import GROUPS, features
from paperclass.rhetoric.sentences import train
from tests.rhetoric.papers import abstract, of_sections


def true_of(text, phrases=()):
    paper = replace(of_sections(("method", [text])), phrases=phrases)
    return [a.removesuffix("=True") for a in features(paper)[0].attributes if "False" not in a]


def test_table_7():
    phrases = Phrase("Statistical Models", "method"), Phrase("the Text Segmentation", "problem")
    assert true_of("The model is small.", phrases) == [
        "sectionClass=method",
        "isContainTitleMethod",
    ]


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("We focus on ferns.", ["Problem"]),
        ("We used ferns.", ["Method", "Data"]),
        ("It achieves more.", ["Result"]),
        ("It has precision better than that.", ["Result"]),
        ("It is less problematic than that.", []),
    ],
)
def test_table_8(text, roles):
    assert true_of(text)[1:] == [f"indicativeWord{role}" for role in roles]


@pytest.mark.parametrize(("group", "attributes"), list(zip(GROUPS, (1, 0, 3, 4))))
def test_each_group_switches_alone(group, attributes):
    (found,) = features(of_sections(("method", ["Ferns beget ferns."])), [group])
    assert len(found.attributes) == attributes
    assert all(name.startswith(group) for name in found.attributes)
    assert found.words == ({"fern": 2, "beget": 1} if group == "lexical" else {})


def test_bayes_by_hand():
    paper = of_sections(
        ("abstract", [Sentence("a", "problem"), Sentence("b", "problem"), "unmarked"]),
        ("method", [Sentence("c", "method")]),
    )
    model = train([paper], method="bayes", groups=["sectionClass"])
    problem, method = 2 / 3 * 3 / 4, 1 / 3 * 1 / 3  # prior × (count + 1) / (total + 2)
    first = model.label(paper)[0][0].sentences[0]
    assert first.role == "problem"
    assert math.isclose(first.probability, problem / (problem + method), abs_tol=1e-3)


@pytest.mark.parametrize("method", ["bayes", "svm"])
def test_every_sentence_gets_a_role(method):
    pairs = train(list(map(abstract, range(5))), method=method).judge(abstract(9))
    assert all(guess and gold in (guess, None) for gold, guess in pairs)


@pytest.mark.parametrize(
    "settings",
    [
        {"method": "svm", "groups": ["colour"]},
        {"method": "svm", "groups": []},
        {"groups": ["lexical"]},
    ],
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(SettingError):
        train([abstract(0)], **settings)
