"""The titles task. Titles are the paper's worked examples or invented."""

import math
import random
import re

import pytest

from paperclass import store
from paperclass.errors import CorpusError
from paperclass.paper import Paper, Phrase
from paperclass.titles.patterns import ROLES
from paperclass.titles.roles import METHODS, train

MARK = re.compile(r"([A-Z])\[(.*?)\]")


def paper(marked, source=""):
    phrases = tuple(Phrase(text, ROLES.get(role, role)) for role, text in MARK.findall(marked))
    return Paper(title=MARK.sub(r"\2", marked), phrases=phrases, fields=(("source", source),))


CORPUS = [
    paper(form.format(tool, task))
    for form in ("M[{}] in P[{}]", "P[{1}] in M[{0}]")
    for tool in ("Kernels", "Forests", "Lattices")
    for task in ("Translation", "Retrieval", "Dialogue")
]


@pytest.fixture(scope="module")
def bundled():
    return store.bundled("titles").learned


@pytest.mark.parametrize(
    "marked",
    [
        "M[Statistical Models] for P[Text Segmentation]",
        "P[Topic Tiling]: M[A Text Segmentation Algorithm] based on M[LDA]",
        "M[a seed-driven bottom-up machine learning framework] for "
        "P[extracting relations of various complexity]",
        "P[large scale learning of relation extraction rules] with M[distant supervision] from "
        "D[the web]",
        "M[TagNet]: M[Neural Networks] for P[Sarcasm Detection] in D[Tweets]",
        "P[Effect of zinc on fatigue] in D[patients with asthma]: M[a randomized trial]",
        "P[Ocean acidification]: M[a review]",
        "P[Structure of a fungal toxin] determined by M[electron microscopy]",
        "P[Mapping glacier retreat] from D[satellite imagery] using M[random forests]",
    ],
)
def test_the_bundled_model(bundled, marked):
    assert bundled.phrases(paper(marked).title) == paper(marked).phrases


def test_the_bundled_model_picks_the_rival_pattern_of_table_14(bundled):
    title = "the role of technology in knowledge management: trends in the Australian corporate"
    assert bundled.phrases(title + " environment")[:2] == (
        ("the role of technology", "method"),
        ("knowledge management", "problem"),
    )


def test_words_settle_what_prepositions_cannot():
    model = train(CORPUS[1:-1])
    for unseen in (CORPUS[0], CORPUS[-1]):
        assert model.phrases(unseen.title) == unseen.phrases


def test_unseen_words_leave_it_to_table_6():
    expected = paper("P[Corrosion] via M[Electrolysis]")
    assert train(CORPUS).phrases(expected.title) == expected.phrases


def test_any_roles_can_be_learned():
    corpus = [paper("X[Aspirin] for Y[Pain]"), paper("Y[Fever] after X[Penicillin]")]
    model = train(corpus * 3)
    assert model.labels == ("X", "Y")
    assert model.judge(corpus[1]) == [("Y", "Y"), ("X", "X")]


def test_weak_labels_add_roles_but_cannot_outvote_trusted_ones():
    weak = [paper("P[Kernels] in M[Retrieval] from D[Diaries]", "acl")] * 200
    model = train(CORPUS + weak)
    assert model.phrases(CORPUS[1].title) == CORPUS[1].phrases
    assert model.labels == ("data", "method", "problem")
    assert train(weak).phrases(weak[0].title) == weak[0].phrases


def test_judge_takes_the_role_of_most_words_and_the_head_breaks_a_tie():
    model = train(CORPUS, method="patterns")
    assert model.judge(paper("P[Big Trees for Tags]")) == [("problem", "method")]
    assert model.judge(paper("P[Trees for Tags] D[in]")) == [("problem", "problem")]


@pytest.mark.parametrize("method", METHODS)
def test_phrases_are_substrings_in_order(method):
    model, rng = train(CORPUS, method=method), random.Random(0)
    bits = "of for using based on : ? ( ) , and A İ Tag-Based tagged mice with “x” - 3".split()
    for _ in range(400):
        rest = title = " ".join(rng.choices(bits, k=rng.randrange(10)))
        for text, role in model.phrases(title):
            assert text and text == text.strip() and text in rest and role in model.labels
            rest = rest.partition(text)[2]


@pytest.mark.parametrize("method", METHODS)
def test_a_model_is_repeatable_and_survives_saving(method, tmp_path):
    model = train(CORPUS, method=method)
    store.Model(model, origin={}).save(tmp_path / "titles.model")
    assert store.load(tmp_path / "titles.model").learned == train(CORPUS, method=method)
    for table in model.describe() + model.explain(CORPUS[0]):
        assert {len(row) for row in table.rows} == {len(table.columns)}


def test_an_explanation_adds_up(bundled):
    _, *tables = bundled.explain(Paper(title="Kernels for Tagging in Mice"))
    assert len(tables) == 3
    for table in tables:
        for *shares, total in list(zip(*table.rows))[1:]:
            assert math.fsum(shares) == pytest.approx(total)


def test_bad_training_input_is_refused():
    stray = Paper(title="Tags", phrases=(Phrase("Trees", "method"),))
    with pytest.raises(CorpusError, match="no title has labelled phrases"):
        train([Paper(title="Tags"), stray])
