import math

import pytest

from paperclass.errors import CorpusError
from paperclass.learn.scorer import fit_scorer
from paperclass.paper import Line, Paper, Section
from paperclass.structure import headings, sections
from paperclass.structure.sheet import sheet_of
from tests.structure.papers import (
    LINE_CORPUS,
    SECTION_CORPUS,
    body,
    display,
    labelled_lines,
    labelled_sections,
    models,
    text,
)

INTRO, METHOD, RESULT, END = "introduction", "method", "experiment_result", "conclusion"


def test_table_4():
    sheet = sheet_of(Paper(lines=(*body("it ends here."), display("4. Methods"))))
    prose, heading = (headings.table_4(sheet, start) for start in sheet.lines)
    assert heading == [
        "isBoldChar=true",
        "fontSizeCmp2Before=true",
        "isParagraphStart=true",
        "isStartWithNumerical=true",
        "isCapital=true",
        "isEndOfLine=true",
    ]
    assert [feature for feature in prose if feature.endswith("true")] == ["isParagraphStart=true"]


def test_table_5():
    assert sections.table_5("III. EXPERIMENT AND RESULT", 0.64) == [
        "isFirstSentence=true",
        "lengthNumeric=2",
        "sectionPosition=6",
        "isCapital=true",
        "isPrefixType=true",
        "isNewParagraph=true",
        "wordContained=experiment",
        "wordContained=result",
    ]


def test_the_bayes_score_is_the_log_of_prior_times_likelihood():
    examples = [(["bold=true"], "section"), *[(["bold=false"], "text")] * 3]
    table = fit_scorer(examples, bayes=True, seed=0).explain("Soup", ["bold=false"])
    assert table.title == 'Why "Soup" is text'
    assert table.rows[-1][-1] == pytest.approx(math.log(3 / 4 * (3 + 1) / (3 + 2)), abs=1e-4)


def test_bayes_finds_sections_by_their_type():
    def paper(*names):
        rest = [line._replace(label="text") for line in body()]
        rows = [[display(name)._replace(label="heading"), *rest] for name in names]
        return Paper(lines=tuple(line for row in rows for line in row))

    model = headings.train([paper("Introduction", "Soup", "Salt", "Rice")], method="bayes")
    unseen = paper("Introduction", "Tea")
    assert [heading.text for heading in model.find(sheet_of(unseen))] == ["Introduction", "Tea"]
    assert model.judge(unseen) == 2 * ([("section",) * 2] + 3 * [("non_section",) * 2])


def test_the_default_learns_subheadings_that_plain_text_does_not_mark():
    paper = labelled_lines("INTRODUCTION", "METHODS", "Whisk Choice", "RESULTS")
    overview, arithmetic = models()[0].explain(paper)
    assert overview.rows == (
        ("INTRODUCTION", 1, "name"),
        ("METHODS", 1, "name"),
        ("Whisk Choice", 2, "classifier"),
        ("RESULTS", 1, "name"),
    )
    assert arithmetic.title == 'Why "Whisk Choice" is subsection'


def test_a_corpus_that_the_rules_cover_still_trains():
    rows = text("1 Introduction", "2 Soup").split("\n")
    paper = Paper(lines=tuple(Line(r, label="heading" if r[0].isdigit() else "text") for r in rows))
    model = headings.train([paper])
    assert all(gold == guess for gold, guess in model.judge(paper))
    assert model.describe()[0].rows == (("non_section", ""),)


@pytest.mark.parametrize(
    "expected",
    [
        {
            "Background": INTRO,
            "Patients and methods": METHOD,
            "Outcome evaluation": METHOD,
            "Results": RESULT,
            "Adverse events": RESULT,
            "Discussion": END,
            "Funding": "other",
        },
        {
            "Summary": "abstract",
            "Introduction": INTRO,
            "Results": RESULT,
            "Discussion": END,
            "References": "references",
            "Methods": METHOD,
        },
        {
            "Introduction": INTRO,
            "Results and Discussion": RESULT,
            "Conclusions": END,
            "Experimental Section": METHOD,
        },
        {
            "Why Cook": INTRO,
            "Literature Review": "related_work",
            "Data and Methods": METHOD,
            "Findings": RESULT,
        },
        {
            "1 Introduction": INTRO,
            "2 Results": RESULT,
            "2.1 Related Work": RESULT,
            "3 A Case Study": RESULT,
        },
        {
            "I. Introduction": INTRO,
            "II. Results": RESULT,
            "A. Grammar": RESULT,
            "III. Outlook": END,
        },
        {
            "Introduction": INTRO,
            "Chunker": METHOD,
            "Performance": RESULT,
            "Conclusion": END,
            "References": "references",
            "More Experiments": "other",
        },
    ],
)
def test_classes_across_fields(expected):
    assert models()[1].classify([Section(name) for name in expected]) == list(expected.values())


def test_a_heading_with_no_text_is_the_parent_of_the_next():
    flat = [Section("Introduction", "A."), Section("Experiments"), Section("Grammar", "B.")]
    assert models()[1].classify(flat) == [INTRO, RESULT, RESULT]


@pytest.mark.parametrize("method", sections.METHODS)
def test_any_classes_can_be_learned(method):
    paper = labelled_sections(Abstract="other", Introduction="start", Soup="middle", Summary="end")
    model = sections.train([paper] * 3, method=method)
    assert model.labels == ("end", "middle", "start")
    assert model.judge(paper) == [("start", "start"), ("middle", "middle"), ("end", "end")]
    assert model.explain(paper)[0].rows[:2] == (
        ("Abstract", "abstract", "name"),
        ("Introduction", "start", "classifier"),
    )


@pytest.mark.parametrize(("task", "corpus"), [(headings, LINE_CORPUS), (sections, SECTION_CORPUS)])
def test_training_is_repeatable_and_refuses_what_it_cannot_use(task, corpus):
    assert task.train(corpus) in models()
    with pytest.raises(CorpusError):
        task.train([Paper(text="No labels.")])


def test_with_no_methods_heading_the_sections_after_the_introduction_are_its_peers():
    sheet = sheet_of(Paper(text=text("Introduction", "Soup Grammar", "Results", "Pan Sizes")))
    assert [heading.level for heading in models()[0].find(sheet)] == [1, 1, 1, 2]
