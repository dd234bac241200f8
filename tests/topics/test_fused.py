"""The default method: its arithmetic, what it refuses to answer, and corpora at the edge."""

import pickle
import random
import re
from dataclasses import replace
from math import atanh, exp, hypot, log

import pytest

from paperclass import store
from paperclass.errors import CorpusError
from paperclass.learn.linear import linear
from paperclass.paper import Segments
from paperclass.topics.fused import Fused
from paperclass.topics.fused.blocks import Block, Reading, Space, fuse
from paperclass.topics.fused.calibration import HeldOut, fit_gauge, title_vote
from paperclass.topics.fused.gauge import Inputs
from paperclass.topics.fused.parts import MOST_TERMS, Parts, read_parts
from tests.topics.invented import SHARED, WORDS, corpus, decide, fit

BUNDLED = store.bundled("topics").learned
FRENCH = "Nous présentons un système de traduction fondé sur un corpus, et le score BLEU monte. "
GERMAN = "Das Alignment wird in einem Parser an der Treebank trainiert, so dass BLEU steigt. "
CHINESE = "本文提出一种统计机器翻译方法 machine translation，并用 BLEU 评价。"
REFERENCES = "Author A. 2009. Phrase-based statistical machine translation. In Proceedings. " * 9


def prose(paper):
    """The invented paper at length, with the small words of English."""
    return Segments(paper.title, *(part.replace(" ", " of the ") + " of " for part in paper[1:]))


def about(label):
    return Segments(title=" ".join(WORDS[label][:3]), abstract=" ".join(WORDS[label]))


def chosen(model, paper):
    return [topic.label for topic in decide(model, paper).chosen]


SHORT, LABELS = corpus(60)
PAPERS = [Segments(p.title, *(4 * part for part in prose(p)[1:])) for p in SHORT]


@pytest.fixture(scope="module")
def model():
    return fit(Fused(), PAPERS, LABELS)


def test_the_parts_and_their_bags():
    paper = read_parts(Segments("Parsing trees", "Anonymous", "We count words", "Too short"))
    assert paper == (("parse", "tree"), ("count", "word"), (), (), True)
    assert paper.bag("title") == ["parse", "tree", "parse tree", "parse*", "tree*"]
    pairs = ["parse tree", "tree count", "count word"]
    assert sorted(paper.bag("summary")) == sorted(3 * ["parse", "tree", "count", "word"] + pairs)


def test_the_opening_stands_in_for_a_title_and_an_abstract():
    paper = read_parts(Segments(body="tree of " * 30))
    assert paper[:3] == (("tree",) * 10, ("tree",) * 30, ("tree",) * 30)
    assert [paper.cut(kind).kind for kind in range(3)] == [0, 1, 2]


def test_a_block_by_hand():
    space = Space(("parse", "tree"), (1, 3), 3)
    block = Block("text", space, linear([[1], [-2]], [0.5]), typical=2.0)
    parse, tree, unknown = (1 + log(2)) * (log(2) + 1), 1, log(2) + 1
    (margin,), familiarity = block.read(Parts(text=("parse", "new", "tree", "parse")))
    assert margin == pytest.approx(0.5 + (parse - 2 * tree) / hypot(parse, tree, unknown), abs=0.02)
    assert familiarity == pytest.approx((2 * log(2) + log(4)) / 4 / 2, abs=1e-3)
    assert block.read(Parts(("title",))) is None


def test_reading_equals_its_naive_twin(model):
    assert [block.name for block in model.blocks] == ["title", "summary", "text", "references"]
    for block in model.blocks:
        for paper in map(read_parts, PAPERS[:9]):
            x, _ = block.space.vector(paper.bag(block.name))
            assert block.read(paper).margins == pytest.approx(block.svm.margins(x), abs=1e-4)


@pytest.mark.parametrize("repeats", [1, 3, MOST_TERMS])
def test_the_longest_bag_and_weights_do_not_overflow(repeats):
    size = MOST_TERMS // repeats
    space = Space(tuple(map(str, range(size))), (1,) * size, 20_000)
    weight = int(2**14 / size**0.5)
    svm = replace(linear([], [0, 0]), table=(weight.to_bytes(2, "little") + bytes(2)) * size)
    found = Block("text", space, svm, 1.0).read(Parts(text=space.terms * repeats))
    assert found.margins == pytest.approx([weight * size**0.5, 0])


def test_fusing_by_hand():
    readings = Reading([3, 0], 9), Reading([0, 6], 1), None, Reading([0, 0], 0.5)
    assert fuse(readings, [2, 3, 1, 1]) == ([1, 3], 0.75)


def test_the_inputs_by_hand():
    inputs = Inputs(["Summarisation", "Machine Translation, Speech", "X"], [1, 4, 4], 8)
    found = inputs(Parts(("summarize", "machine"), ("machine", "translate")), [0.5, 2, -1])
    assert found[1:] == [[-1.5, 1.5, -3], [1, 0.5, 0], [0, 1, 0], [log(2 / 8), 0, 0]]


def simulated(chance, title_knows=False):
    """Papers of two labels. The first, with margin m against −m, is right with `chance(m)`."""
    rng, papers = random.Random(0), []
    for _ in range(1500):
        m, noise = rng.uniform(-1, 1), rng.uniform(-1, 1)
        title = Reading([m, -m] if title_knows else [noise, -noise], 1)
        rest = Reading([noise, -noise] if title_knows else [m, -m], rng.gauss(1, 0.05))
        papers.append(HeldOut(Parts(("word",)), [int(rng.random() > chance(m))], [title, rest]))
    return papers


def logistic(margin):
    return 1 / (1 + exp(-4 * margin))


def test_the_gauge_recovers_known_probabilities_and_limits():
    inputs = Inputs("ab", [750, 750], 1500)
    gauge, expected = fit_gauge(inputs, [0, 1], simulated(logistic))
    for m in (0.1, 0.4, 0.9):
        found = gauge.probabilities(inputs(Parts(), [m, -m]))
        assert found == pytest.approx([logistic(m), logistic(-m)], abs=0.03)
    assert 0.68 < gauge.sure < 0.82  # from m = 0.27 on, 91% are right
    assert expected["exact"] == pytest.approx(0.83, abs=0.02)  # the mean of logistic(|m|)
    assert (gauge.familiar, gauge.in_scope) == pytest.approx((0.7, 0.75), abs=0.01)


def test_the_title_gets_the_vote_that_it_earns():
    assert title_vote(simulated(logistic)) < 0.15
    assert title_vote(simulated(logistic, title_knows=True)) == 2


@pytest.mark.parametrize("chance", [logistic, lambda _: 0.5, lambda m: logistic(-m)])
def test_probability_never_falls_as_the_margin_rises(chance):
    inputs = Inputs("ab", [750, 750], 1500)
    gauge, _ = fit_gauge(inputs, [0, 1], simulated(chance)[:200])
    found = [gauge.probabilities(inputs(Parts(), [m / 4, 0]))[0] for m in range(-400, 400, 7)]
    assert found == sorted(found)
    assert found[0] < found[-1] < 1


def test_every_kind_of_input_is_labelled(model):
    for label in WORDS:
        assert chosen(model, about(label)) == chosen(model, Segments(about(label).title)) == [label]
    assert [chosen(model, paper) for paper in PAPERS[:3]] == LABELS[:3]
    assert decide(model, PAPERS[0]).status == "confident"
    assert model.expected["micro_f"] > 0.9


def test_labels_follow_from_the_printed_probabilities(model):
    verdicts = [decide(model, paper) for paper in PAPERS]
    for _, found, ranked in verdicts:
        assert sorted(ranked, key=lambda topic: -topic.probability) == list(ranked)
        above = [topic for topic in ranked if topic.probability >= model.gauges[2].threshold]
        assert list(found) == (above or [ranked[0]])
    assert {len(verdict.chosen) for verdict in verdicts} == {1, 2}


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("", "no_text"),
        ("the 42", "no_text"),
        ("xqz wvvk", "no_text"),
        ("lorem ipsum dolor sit amet " * 9, "no_text"),
        ("Germination of gentians", "out_of_scope"),
        ("We found that the alpine gentian germinates after snowmelt. " * 3, "out_of_scope"),
    ],
)
def test_no_topic_without_words_of_the_field(model, text, status):
    for each in model, BUNDLED:
        assert decide(each, Segments(abstract=text)) == (status, (), ())
        assert status in each.explain(Segments(abstract=text))[0].title


@pytest.mark.parametrize("text", [FRENCH, GERMAN, CHINESE])
def test_another_language_is_never_confident(text):
    english = "Statistical machine translation with phrases and the BLEU score"
    for paper in (
        Segments(text),
        Segments(english, "", text * 5, references=REFERENCES),
        Segments(english, "", english, text * 20, text * 20, text, REFERENCES),
    ):
        assert decide(BUNDLED, paper).status != "confident"
    assert decide(BUNDLED, Segments(english)).status == "confident"


def test_the_explanation_adds_up_to_the_answer(model):
    _, table, *margins = model.explain(PAPERS[9])
    *factors, constant = map(float, re.findall(r"[+-][\d.]+(?:e-\d+)?", table.note))
    used = [i for i, a in enumerate(model.gauges[2].sigmoid.a) if a]
    ranked = decide(model, PAPERS[9]).ranked
    for (label, margin, *inputs, probability, _), pushes, topic in zip(table.rows, margins, ranked):
        *parts, total = [push for *_, push in pushes.rows]
        assert sum(parts) == pytest.approx(total) == margin == pytest.approx(atanh(inputs[0]))
        z = sum(a * inputs[i] for a, i in zip(factors, used, strict=True)) + constant
        assert probability == pytest.approx(1 / (1 + exp(z)), abs=2e-4)
        assert topic == (label, probability)
    assert len(margins) == 3


def test_the_strongest_features_are_the_labels_own(model):
    assert all(len(row) == len(table.columns) for table in model.describe() for row in table.rows)
    for label, features in model.describe()[-1].rows:
        assert features.split(", ")[0] in WORDS[label]


def test_workers_and_the_file_change_nothing(model):
    def far(function, items):
        jobs = [pickle.loads(pickle.dumps((function, item))) for item in items]
        return [pickle.loads(pickle.dumps(f(item))) for f, item in reversed(jobs)][::-1]

    saved = store.Model(model, {}).to_bytes()
    assert store.Model(fit(Fused(), PAPERS, LABELS, run=far), {}).to_bytes() == saved
    assert decide(store.load(saved).learned, PAPERS[9]) == decide(model, PAPERS[9])
    assert fit(Fused(), PAPERS, LABELS, seed=1) != model


@pytest.mark.parametrize("size", [2, 3, 6, 29, 31])
@pytest.mark.parametrize("parts", [("title",), ("abstract",), ("body",), Segments._fields])
def test_small_corpora_of_any_parts_know_their_own_field(size, parts):
    papers = [Segments(**{part: getattr(p, part) for part in parts}) for p in PAPERS[:size]]
    model = fit(Fused(), papers, LABELS[:size])
    assert all(decide(model, paper).chosen for paper in PAPERS[:size])
    assert sum(chosen(model, p)[0] in own for p, own in zip(papers, LABELS)) > 0.8 * size


@pytest.mark.parametrize("size", [6, 60])
@pytest.mark.parametrize("copies", [1, 2])
def test_a_rare_label_is_learned(size, copies):
    rare = Segments("Emoji sarcasm", "", "emoji sarcasm irony " * 4)
    model = fit(Fused(), SHORT[:size] + [rare] * copies, LABELS[:size] + [["Rare"]] * copies)
    assert chosen(model, rare)[:1] == ["Rare"]


@pytest.mark.parametrize("size", [6, 60])
def test_a_label_that_every_paper_has_is_always_given(size):
    model = fit(Fused(), PAPERS[:size], [[*own, "Science"] for own in LABELS[:size]])
    for paper, (own,) in zip(PAPERS[:6], LABELS):
        assert set(chosen(model, paper)) == {own, "Science"}


def test_papers_that_lack_parts_or_words_train_with_the_rest():
    papers = [*PAPERS[:30], *[Segments(p.title) for p in PAPERS[30:58]], Segments("the")]
    model = fit(Fused(), papers, LABELS[:59])
    assert (model.papers, len(model.gauges)) == (58, 3)
    assert chosen(model, PAPERS[58]) == LABELS[58]


def test_a_corpus_with_nothing_to_learn_is_never_confident():
    model = fit(Fused(), [Segments(" ".join(SHARED))] * 60, LABELS)
    assert decide(model, Segments(" ".join(SHARED))).status == "unsure"


@pytest.mark.parametrize(
    ("papers", "labels", "message"),
    [
        ([], [], "two papers"),
        (PAPERS[:3], ["a", "a", "a"], "two labels"),
        (PAPERS[:1], ["ab"], "two papers"),
        ([Segments("the"), Segments("of")], ["a", "b"], "no words"),
    ],
)
def test_useless_corpora_are_refused(papers, labels, message):
    with pytest.raises(CorpusError, match=message):
        fit(Fused(), papers, labels)


@pytest.mark.parametrize("field", ["labels", "counts", "blocks", "gauges"])
def test_a_model_with_parts_missing_is_refused(model, field):
    with pytest.raises(ValueError, match=r"every label|missing"):
        replace(model, **{field: ()})
