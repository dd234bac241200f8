"""The bundled model, on invented papers."""

import math

import pytest

from paperclass.store import bundled
from tests.rhetoric.papers import of_sections

TRIAL = {
    "problem": "The aim of this study was to determine whether nettle tea shortens colds.",
    "data": "A total of 240 patients were recruited from three rural clinics.",
    "method": "Symptoms were measured daily using a diary and analysed by survival regression.",
    "result": "The results show that the tea significantly reduced the duration of symptoms.",
}
CLINICAL = ["Nasal mucosa swells when rhinovirus infects the epithelium of the throat."] * 50


def digest(paper):
    return {s.role: s.text for s in reversed(bundled("sentences").learned.label(paper)[1])}


def test_an_abstract_alone():
    assert digest(of_sections(("abstract", TRIAL.values()))) == TRIAL


def test_a_paper_from_a_strange_field_is_digested_by_its_abstract():
    paper = of_sections(("abstract", TRIAL.values()), ("introduction", CLINICAL))
    assert digest(paper) == TRIAL


def test_explain_follows_a_strange_paper_too():
    paper = of_sections(("abstract", TRIAL.values()), ("introduction", CLINICAL))
    keys, *tables = bundled("sentences").learned.explain(paper)
    lasts = [table for table in tables if table.note]
    given = [float(t.note.split()[3]) / (1 + math.exp(-t.rows[-1][-1])) for t in lasts]
    assert given == pytest.approx([row[1] for row in keys.rows], abs=1e-3)


@pytest.mark.parametrize("role", TRIAL)
def test_one_sentence(role):
    assert digest(of_sections(("abstract", [TRIAL[role]]))) == {role: TRIAL[role]}


def test_another_language_gets_no_roles():
    german = "Wir untersuchen, ob Brennnesseltee die Dauer einer Erkältung deutlich verkürzt."
    assert digest(of_sections(("abstract", [german] * 4))) == {}


def test_the_labels_of_a_structured_abstract_are_believed():
    method, result = "Methods: Both groups kept a diary.", "Results: Colds were shorter."
    texts = [method, result, TRIAL["method"], "Conclusions: The tea is of use to some."]
    assert digest(of_sections(("abstract", texts)))["method"] == method
