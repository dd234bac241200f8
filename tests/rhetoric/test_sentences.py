import math
import os
import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from paperclass import store
from paperclass.errors import CorpusError
from paperclass.paper import Paper, Sentence
from paperclass.rhetoric.sentences import METHODS, train
from tests.rhetoric.papers import abstract, of_sections, sentence


@pytest.fixture(scope="module")
def model():
    return train(list(map(abstract, range(30))))


def labelled(model, paper):
    return replace(paper, sections=model.label(paper)[0]).sentences


def renamed(paper, names):
    return of_sections(("abstract", [s._replace(role=names[s.role]) for s in paper.sentences]))


def test_it_learns_the_roles_and_abstains(model):
    assert model.labels == ("problem", "method", "result")
    assert [guess for _, guess in model.judge(abstract(99))] == [None, *model.labels]


def test_given_roles_do_not_sway_it(model):
    bare = renamed(abstract(99), dict.fromkeys([None, *model.labels]))
    assert labelled(model, bare) == labelled(model, abstract(99))


def test_any_roles_will_do_and_if_all_sentences_have_one_it_never_abstains():
    names = {None: "other", "problem": "aim", "method": "how", "result": "gain"}
    own = train([renamed(abstract(seed), names) for seed in range(3)])
    assert own.labels == ("aim", "gain", "how", "other")
    assert all(gold == guess for gold, guess in own.judge(renamed(abstract(9), names)))
    assert labelled(own, of_sections(("other", ["Zzz."])))[0].role


def test_probabilities_match_how_often_a_sentence_is_marked():
    roles, given = ("problem", None, "method"), []
    for seed in range(4):  # a single corpus this small can be off by 0.1
        marks = random.Random(seed).sample(["method"] * 48 + [None] * 32, 80)
        names = ({"problem": "problem", None: None, "method": mark} for mark in marks)
        noisy = train([renamed(abstract(i, roles), own) for i, own in enumerate(names)])
        given += [labelled(noisy, abstract(i, roles))[2].probability or 0 for i in range(80, 90)]
    assert sum(given) / len(given) == pytest.approx(0.6, abs=0.08)


def test_asides_references_and_front_matter_have_no_role(model):
    key = sentence("method", random.Random(0))
    paper = of_sections(
        ("other", [key]),
        ("abstract", [key._replace(aside=True), key._replace(page=3)]),
        ("references", [key]),
    )
    paper = replace(paper, sections=(paper.sections[0]._replace(heading=""), *paper.sections[1:]))
    assert [s.role for s in labelled(model, paper)] == [None, None, "method", None]
    assert [(s.text, s.page) for s in model.label(paper)[1]] == [(key.text, 3)]


def test_a_role_is_learned_from_excerpts():
    texts = [Sentence(f"We recruited {n} adults for the trial.", "data") for n in range(9)]
    excerpts = of_sections(("method", [*texts, *abstract(0).sentences]))
    excerpts = replace(excerpts, fields=(("only", "data"),))
    both = train([excerpts, *map(abstract, range(4))])
    assert both.labels == ("problem", "method", "data", "result")
    paper = of_sections(("method", ["We enrolled 80 children for the trial."]))
    assert labelled(both, paper)[0].role == "data"
    with pytest.raises(CorpusError, match="whole papers"):
        train([excerpts])


def test_nothing_labelled_is_refused():
    with pytest.raises(CorpusError, match="role"):
        train([abstract(0, [None])])


@pytest.mark.parametrize("method", METHODS)
def test_empty_and_odd_papers(method):
    tiny = train([abstract(0, ["method"])], method=method)
    assert tiny.label(Paper()) == ((), ())
    odd = of_sections(("method", []), ("method", ["", "…", "∑ ½ ٣"]))
    assert [s.text for s in labelled(tiny, odd)] == ["", "…", "∑ ½ ٣"]
    assert tiny.explain(odd)[0].rows == ()


def test_explain_adds_up_to_the_probability(model):
    keys, *stages = model.explain(abstract(99))
    assert len(stages) == 2 * len(keys.rows) == 6
    for (_, probability, _, _), table in zip(keys.rows, stages[1::2]):
        *terms, margin = (row[-1] for row in table.rows)
        assert math.fsum(terms) == pytest.approx(margin)
        assert probability == pytest.approx(1 / (1 + math.exp(-margin)), abs=1e-3)


@pytest.mark.parametrize("method", METHODS)
def test_a_saved_model_answers_and_describes_itself_alike(method):
    first = train(list(map(abstract, range(15))), method=method)
    second = store.load(store.Model(first, {}).to_bytes()).learned
    assert second.label(abstract(99)) == first.label(abstract(99))
    assert second.describe() == first.describe()


def test_the_hash_seed_does_not_change_the_model(model):
    script = (
        "import sys; from paperclass.store import Model;"
        "from paperclass.rhetoric.sentences import train;"
        "from tests.rhetoric.papers import abstract;"
        "sys.stdout.buffer.write(Model(train(list(map(abstract, range(30)))), {}).to_bytes())"
    )
    options = {"env": os.environ | {"PYTHONHASHSEED": "7"}, "cwd": Path(__file__).parents[2]}
    saved = subprocess.check_output([sys.executable, "-c", script], **options)
    assert saved == store.Model(model, {}).to_bytes()
