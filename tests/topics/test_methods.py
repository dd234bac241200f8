"""What all the paper's methods promise, and then what each adds."""

import re
from math import exp, log

import pytest

from paperclass import store
from paperclass.errors import CorpusError, SettingError
from paperclass.paper import Segments
from paperclass.topics import mlknn
from paperclass.topics.backoff import Backoff
from paperclass.topics.bayes import Bayes
from paperclass.topics.binary import Binary
from paperclass.topics.mlknn import MLkNN
from paperclass.topics.stage import FIXED_SIGMOID, rising_sigmoid
from tests.topics.invented import WORDS, corpus, decide, fit

PAPERS, LABELS = corpus(60)
METHODS = [Backoff(), Binary(), MLkNN(), Bayes()]


@pytest.fixture(scope="module", params=METHODS, ids=lambda method: type(method).__name__)
def model(request):
    return fit(request.param, PAPERS, LABELS)


def about(label):
    return Segments(title=" ".join(WORDS[label][:3]), abstract=" ".join(WORDS[label]))


def test_learns_every_label(model):
    assert model.labels == tuple(WORDS)
    for label in WORDS:
        found = decide(model, about(label))
        assert (found.status, [topic.label for topic in found.chosen]) == ("confident", [label])


@pytest.mark.parametrize("text", ["", "the 42", "xqz wvvk"])
def test_no_known_word_gets_no_label(model, text):
    paper = Segments(text, "", text)
    assert decide(model, paper) == ("no_text", (), ())
    assert "no feature is known" in model.explain(paper)[0].note


def test_another_language_is_not_confident(model):
    paper = Segments("Syntax und Grammatik", "", "Wir beschreiben einen Parser ohne Lexikon.")
    assert decide(model, paper).status == "unsure"


def test_survives_its_file_and_trains_to_the_same_bytes(model):
    saved = store.Model(model, {}).to_bytes()
    assert decide(store.load(saved).learned, PAPERS[9]) == decide(model, PAPERS[9])
    again = fit(model.settings, PAPERS, [own[::-1] for own in LABELS])
    assert store.Model(again, {}).to_bytes() == saved


def test_reports_are_rectangular_and_name_the_answer(model):
    explained, described = model.explain(about("Speech")), model.describe()
    assert all(len(row) == len(t.columns) for t in explained + described for row in t.rows)
    assert "Speech" in explained[0].rows[0]
    assert tuple(row[0] for row in described[-1].rows) == model.labels


@pytest.mark.parametrize("method", [Backoff(), Binary(), Bayes()])
def test_the_strongest_features_are_the_labels_own(method):
    for label, features, *_ in fit(method, PAPERS, LABELS).describe()[-1].rows:
        assert features.split(", ")[0] in WORDS[label]


@pytest.mark.parametrize("method", [Backoff(), Binary(), Bayes(df_cut=False)])
@pytest.mark.parametrize("copies", [1, 2])
def test_a_rare_label_is_learned(method, copies):
    rare = Segments("Emoji sarcasm", "", "emoji sarcasm irony " * 4)
    model = fit(method, PAPERS + [rare] * copies, LABELS + [["Rare"]] * copies)
    assert decide(model, rare).chosen[0].label == "Rare"


@pytest.mark.parametrize("method", [Backoff(), Binary(), Bayes(df_cut=False)])
def test_one_paper_a_label_is_enough(method):
    model = fit(method, list(map(about, WORDS)), [[label] for label in WORDS])
    assert [decide(model, about(label)).chosen[0].label for label in WORDS] == list(WORDS)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("papers", "labels", "message"),
    [
        (PAPERS[:3], ["a", "a", "a"], "two labels"),
        (PAPERS[:1], ["ab"], "two papers"),
        ([Segments("the"), Segments("of")], ["a", "b"], "more text"),
    ],
)
def test_useless_corpora_are_refused(method, papers, labels, message):
    with pytest.raises(CorpusError, match=message):
        fit(method, papers, labels)


@pytest.mark.parametrize(
    ("method", "setting"),
    [
        (Binary, {"feature_set": "title"}),
        (Bayes, {"weights": "bm25"}),
        (Binary, {"df_cut": "no"}),
        (MLkNN, {"k": 0}),
        (MLkNN, {"k": 2.5}),
        (Backoff, {"variant": "BM7"}),
        (Backoff, {"weights": "bm25"}),
        (Backoff, {"thresholds": 0.5}),
        (Backoff, {"thresholds": (0.8, 0.5)}),
        (Backoff, {"thresholds": (80, 80, 80, 50)}),
        (Backoff, {"thresholds": (0.8, 0.8, 0.8, float("nan"))}),
    ],
)
def test_bad_settings_are_refused_with_their_value(method, setting):
    with pytest.raises(SettingError, match=re.escape(repr(*setting.values()))):
        method(**setting)


def test_probability_never_falls_as_the_margin_rises():
    positive = [True] * 3 + [False] * 3
    assert rising_sigmoid([-1] * 3 + [1] * 3, positive) == FIXED_SIGMOID
    assert FIXED_SIGMOID(-1) < FIXED_SIGMOID(0) == 0.5 < FIXED_SIGMOID(1)
    assert rising_sigmoid([1] * 3 + [-1] * 3, positive)(1) == pytest.approx(4 / 5, abs=1e-4)


def test_two_papers_are_too_few_for_a_sigmoid():
    assert rising_sigmoid([1, 1] + [-1] * 9, [True, True] + [False] * 9) == FIXED_SIGMOID


def test_calibration_sees_only_held_out_margins():
    # Each paper has a word of its own, so an SVM that had seen it would be right every time.
    papers = [Segments(abstract=f"zq{x}{y}x") for x in "bcdfgh" for y in "bcdfgh"]
    assert fit(Binary(), papers, ["a", "b", "c"] * 12).expected["exact"] < 0.6
    assert fit(Binary(), PAPERS, LABELS).expected["exact"] > 0.8


def test_the_binary_approach_gives_two_labels():
    both = Segments(abstract=" ".join(WORDS["Parsing"] + WORDS["Speech"]))
    chosen = decide(fit(Binary(), PAPERS, LABELS), both).chosen
    assert {topic.label for topic in chosen} == {"Parsing", "Speech"}


def test_backoff_trusts_a_clear_title_and_backs_off_from_a_vague_one():
    model, speech = fit(Backoff(), PAPERS, LABELS), about("Speech").abstract
    for paper, label, stage in [
        (Segments(about("Parsing").title, "", speech * 9), "Parsing", 1),
        (Segments("Untitled", "", speech), "Speech", 2),
        (Segments(introduction=speech), "Speech", 3),
        (Segments(conclusion=speech), "Speech", 4),
    ]:
        trace = model.explain(paper)[0]
        assert decide(model, paper).chosen[0].label == trace.rows[-1][3] == label
        assert len(trace.rows) == stage
        assert trace.note.startswith(f"Stage {stage} decides")


@pytest.mark.parametrize("method", [Binary(), Backoff(), Backoff(thresholds=[1, 1, 1, 1])])
def test_the_explanation_adds_up_to_the_answer(method):
    model = fit(method, PAPERS, LABELS)
    for paper in PAPERS[5:20]:
        for topic, table in zip(decide(model, paper).chosen, model.explain(paper)[1:]):
            *pushes, margin = (row[-1] for row in table.rows)
            a, shown, b, p = map(float, re.findall(r"[-+]?\d+\.\d+", table.note))
            assert table.title.startswith(topic.label)
            assert (sum(pushes), shown) == (pytest.approx(margin, abs=1e-9), round(margin, 4))
            assert p == topic.probability == pytest.approx(1 / (1 + exp(a * shown + b)), abs=1e-3)


def test_the_svm_and_mlknn_ignore_a_papers_length():
    short, long = (Segments(abstract="grammar audio model " * n) for n in (1, 9))
    for model in fit(Binary(), PAPERS, LABELS), fit(MLkNN(), PAPERS, LABELS):
        assert decide(model, short) == decide(model, long)


def test_mlknn_shows_the_neighbours_who_voted():
    votes, neighbours = fit(MLkNN(k=9), PAPERS, LABELS).explain(PAPERS[9])
    assert len(neighbours.rows) == 9
    assert neighbours.rows[0][:2] == (pytest.approx(1, abs=1e-3), PAPERS[9].title)
    for label, count, *_ in votes.rows:
        assert count == sum(label in row[2] for row in neighbours.rows)


def test_mlknn_k_and_limits(monkeypatch):
    assert fit(MLkNN(), PAPERS, LABELS).voters.k == 6
    with pytest.raises(CorpusError, match="k is 60, but there are only 60 papers"):
        fit(MLkNN(k=60), PAPERS, LABELS)
    monkeypatch.setattr(mlknn, "MOST_PAPERS", 59)
    with pytest.raises(CorpusError, match="59 papers at most"):
        fit(MLkNN(), PAPERS, LABELS)


def test_bayes_counts_a_paper_once_for_each_label():
    # a has the prior 2/3 and P(cat) = 2/4; b has 1/3 and P(cat) = 1/3. The odds are 3 to 1.
    model = fit(Bayes("taic", "binary", False), [Segments("cat"), Segments("dog")], ["a", "ab"])
    assert decide(model, Segments("cat")).ranked == (("a", 0.75), ("b", 0.25))
    assert model.explain(Segments("cat"))[1].rows[-1][-1] == pytest.approx(log(3), abs=1e-3)
