"""Invented papers, and small models trained on invented labels."""

from functools import cache

from paperclass.paper import Line, Paper, Section
from paperclass.structure import headings, sections
from paperclass.structure.layout import find_headings
from paperclass.structure.outline import outline
from paperclass.structure.sheet import sheet_of

TITLE = "Parsing Recipes with Small Grammars"
ABSTRACT = "We parse recipes with a small grammar that one person can write."
OPENING = "Recipes are short texts that people follow while they cook."
CLOSING = "Small grammars are enough for most of the recipes that we tried."
CITED = "Author B. 2001. A grammar of soup. Example Press."
PROSE = (
    "The grammar holds forty rules that cover the common steps of a recipe,\n"
    "and each rule names the tools and the foods that the step will need.\n"
    "Rare steps fall back to one general rule that accepts almost any line."
)


def text(*parts):
    """Plain text in which prose stands under each heading that has no text of its own."""
    return "\n".join(part if "\n" in part else f"{part}\n{PROSE}" for part in parts)


def article(abstract="Abstract\n", opening="1 Introduction", closing="3 Conclusion"):
    return (
        f"{TITLE}\nAuthor A\nExample University\n{abstract}{ABSTRACT}\n{opening}\n{OPENING}\n"
        f"2 Methods\n{PROSE}\n{closing}\n{CLOSING}\nReferences\n{CITED}\n"
    )


def body(words=PROSE, page=1):
    return [Line(row, page, 10, False, False, not i) for i, row in enumerate(words.split("\n"))]


def display(words, size=12, bold=True, italic=False, starts_paragraph=True):
    return Line(words, 1, size, bold, italic, starts_paragraph)


def found(paper):
    """The headings that the rules find, with their levels."""
    paper = Paper(text=paper) if isinstance(paper, str) else paper
    return [(heading.text, heading.level) for heading in find_headings(sheet_of(paper))]


def labelled_lines(*names):
    """A paper whose headings in capitals are sections, and whose others are subsections."""
    lines = []
    for name in names:
        lines.append(Line(name, label="heading" if name.isupper() else "subheading"))
        lines += [Line(row, label="text") for row in PROSE.split("\n")]
        lines += [Line("Flour 12 40", label="table"), Line("That is all.", label="text")]
    return Paper(lines=tuple(lines))


def labelled_sections(**kinds):
    return Paper(sections=tuple(Section(name, kind=kind) for name, kind in kinds.items()))


LINE_CORPUS = [
    labelled_lines("INTRODUCTION", "METHODS", first, second, "RESULTS", "REFERENCES")
    for first, second in [("Oven Settings", "Pan Sizes"), ("Salt Levels", "Stirring Speed")] * 4
]
SECTION_CORPUS = [
    labelled_sections(
        Abstract="other",
        Introduction="introduction",
        Background="related_work",
        **{system: "method", test: "experiment_result"},
        Conclusion="conclusion",
    )
    for system in ("Grammar", "Parser", "Lexicon", "Tagger")
    for test in ("Results", "Performance", "Simulation")
]


@cache
def models():
    return headings.train(LINE_CORPUS), sections.train(SECTION_CORPUS)


def outlined(**fields):
    return outline(Paper(**fields), *models())
