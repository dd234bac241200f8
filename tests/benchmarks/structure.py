"""Headings, section classes and title phrases, by ten-fold cross-validation grouped by paper."""

import re

import paperclass
from paperclass.evaluation.folds import folds, without
from paperclass.paper import Paper, Table
from paperclass.structure import headings, sections
from paperclass.text.words import words
from paperclass.titles import roles
from tests.benchmarks import harness

FIVE = {"introduction", "related_work", "method", "experiment_result", "conclusion"}
KEYWORD_LINES = (
    "categories",
    "generalterms",
    "keyword",
    "authorkeyword",
    "acmkeyword",
    "classificationkeyword",
)


def measure(data):
    rows = (
        ("Top-level heading F1, plain text", *heading_f(harness.papers(data / "headings"))),
        ("Five-class section accuracy", *section_accuracy(harness.papers(data / "sections"))),
        *title_accuracy(harness.papers(data / "titles")),
    )
    return [Table("Structure", ("Measure", "Default", "The paper's method"), rows, digits=1)]


def held_out(task, method, papers, groups=None):
    """Each paper, with a model that was trained without it."""
    for fold in folds(groups or range(len(papers)), 10, 0):
        model = task.train(without(papers, fold), method=method)
        yield from ((papers[i], model) for i in fold)


def name(heading):
    """A heading's letters, without its number."""
    return "".join(words(re.sub(r"^\s*(?:[0-9.]+|[IVX]+\.?|[A-Z]\.)\s", "", heading)))


def top_level(result):
    return {name(section.heading) for section in result.sections if section.level == 1}


def heading_f(papers):
    for method in headings.METHODS:
        right = total = 0
        for paper, model in held_out(headings, method, papers):
            plain = Paper(text="\n".join(line.text for line in paper.lines))
            found = top_level(paperclass.analyze(plain, model=paperclass.Model(model, {})))
            marked = (x.text + " " if x.label == "sectionHeader" else "\n" for x in paper.lines)
            gold, found = (
                {n for n in names if n and not n.startswith(KEYWORD_LINES)}
                for names in (map(name, "".join(marked).splitlines()), found)
            )
            right, total = right + len(gold & found), total + len(gold) + len(found)
        yield 200 * right / total


def accuracy(pairs):
    return 100 * sum(gold == guess for gold, guess in pairs) / len(pairs)


def section_accuracy(papers):
    for method in sections.METHODS:
        judged = held_out(sections, method, papers)
        yield accuracy([pair for p, model in judged for pair in model.judge(p) if pair[0] in FIVE])


def title_accuracy(papers):
    groups = ["".join(words(paper.title)) for paper in papers]  # sources share titles
    judged = [list(held_out(roles, method, papers, groups)) for method in roles.METHODS]
    for source in ("ftd", "ncg"):
        own = [[(p, m) for p, m in run if dict(p.fields)["source"] == source] for run in judged]
        figures = (accuracy([pair for p, model in run for pair in model.judge(p)]) for run in own)
        yield (f"Title phrase accuracy, {source}", *figures)
