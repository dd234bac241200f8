"""The `headings` task: which lines of a paper head its sections.

"bayes" is the method of Helen, Purwarianti and Widyantoro (section 3.1.2): Naive Bayes calls each
line of the Content-of-paper zone Section or Non-Section, by the six features of their Table 4.

"layout", the default, starts from the rules of `layout`, which give levels and join wrapped lines.
Plain text shows no type, so there a linear SVM also reads the short lines that the rules left.
"""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from paperclass.errors import CorpusError
from paperclass.learn.scorer import Scored, fit_scorer, flags
from paperclass.paper import Line, Pairs, Paper, Table
from paperclass.structure.grammar import APPARATUS, OPENINGS, parse
from paperclass.structure.layout import find_headings, merged
from paperclass.structure.merit import has_clause, is_prose, merit, runs_on
from paperclass.structure.sheet import RUNNING_HEAD, Heading, Sheet, implied, sheet_of
from paperclass.text.words import letters

METHODS = ("layout", "bayes")
SECTION, SUBSECTION, NON_SECTION = "section", "subsection", "non_section"
BELOW = 400  # characters under a line that its features may read

_ROW = re.compile(r"\n(?=[^\S\n]*\S)")
_SHORT_ROW = re.compile(r"\n(?=[ \t\f]*([A-Z].{2,70})(?<![.,;-])\n)")
_HEADING_LABEL = re.compile(r"((?:sub)*)(?:section(?:header)?|heading)", re.I)

_Examples = Iterator[tuple[int, list[str]]]  # where a line starts, and its features


@dataclass(frozen=True)
class HeadingModel(Scored):
    """Finds the headings of a paper that came as lines or as plain text."""

    task: ClassVar[str] = "headings"

    def find(self, sheet: Sheet) -> list[Heading]:
        """The sheet's headings, in order."""
        ruled = find_headings(sheet)
        learned = list(self._learned(sheet, ruled))
        if self.method == "layout":
            return merged(sheet, ruled, learned)
        # The paper finds the abstract, the introduction and the references by pattern.
        start, stop = _content_zone(sheet, ruled)
        return sorted(learned + [h for h in ruled if not start < h.start < stop])

    def _learned(self, sheet: Sheet, ruled: Sequence[Heading]) -> Iterator[Heading]:
        # Where no type tells the levels apart and nothing is called "Methods", the headings
        # that follow the introduction name the method, and are no part of the introduction.
        unnamed = not any(h.part == "method" or h.text.isupper() for h in ruled)
        parent = implied(0, "")
        for start, features in _examples(self.method, sheet, ruled):
            if (label := self.scorer.best(features)) != NON_SECTION:
                parent = max(parent, _last_before(ruled, start))
                top = label == SECTION or (unnamed and parent.part in (*OPENINGS, ""))
                heading = sheet.heading(start, 1 if top else 2)
                parent = heading if top else parent
                yield heading

    def judge(self, paper: Paper) -> Pairs:
        """Gold and guess for each labelled line: Section or Non-Section, as in Table 11."""
        sheet = sheet_of(paper)
        tops = [heading for heading in self.find(sheet) if heading.level == 1]
        pairs: Pairs = []
        for start, line in sheet.lines.items():
            if line.label:
                gold, found = _gold(line) == SECTION, start < _last_before(tops, start).stop
                pairs.append((SECTION if gold else NON_SECTION, SECTION if found else NON_SECTION))
        return pairs

    def explain(self, paper: Paper) -> list[Table]:
        """Each heading and what found it, then the arithmetic for those that the classifier did."""
        if paper.sections:
            return [Table("Headings", ("Heading",), (), "The input gives its own headings.")]
        sheet = sheet_of(paper)
        scored = dict(_examples(self.method, sheet, find_headings(sheet)))
        found = self.find(sheet)
        rows = tuple(
            (h.text, h.level, "classifier" if h.start in scored else _rule(h)) for h in found
        )
        sums = [self.scorer.explain(h.text, scored[h.start]) for h in found if h.start in scored]
        return [Table("Headings", ("Heading", "Level", "Found by"), rows), *sums]


def train(papers: Sequence[Paper], *, method: str = METHODS[0], seed: int = 0) -> HeadingModel:
    """Learn from labelled lines.

    The labels "heading", "section" and "sectionHeader" mark a heading, and with "sub" before them
    a subheading. Any other label marks a line that is neither.
    """
    if not any(_gold(line) != NON_SECTION for paper in papers for line in paper.lines):
        raise CorpusError('no line is labelled "heading"; give records with labelled "lines"')
    examples = []
    for sheet in map(sheet_of, papers):
        for start, features in _examples(method, sheet, find_headings(sheet)):
            if start in sheet.lines and sheet.lines[start].label:
                gold = _gold(sheet.lines[start])
                two_classes = method == "bayes" and gold == SUBSECTION
                examples.append((features, NON_SECTION if two_classes else gold))
    scorer = fit_scorer(examples or [([], NON_SECTION)], bayes=method == "bayes", seed=seed)
    return HeadingModel(method, scorer)


def _gold(line: Line) -> str:
    label = _HEADING_LABEL.fullmatch(line.label)
    return NON_SECTION if not label else SUBSECTION if label[1] else SECTION


def _rule(heading: Heading) -> str:
    return "number" if parse(heading.text).number else "name" if heading.part else "type"


def _content_zone(sheet: Sheet, ruled: Sequence[Heading]) -> tuple[int, int]:
    """From the first heading of the argument to the references."""
    start = next((h.start for h in ruled if h.part not in APPARATUS), 0)
    return start, next((h.start for h in ruled if h.part == "references"), len(sheet.text))


def _examples(method: str, sheet: Sheet, ruled: Sequence[Heading]) -> _Examples:
    """The lines that the method's classifier reads."""
    start, stop = _content_zone(sheet, ruled)
    if method == "bayes":
        for line in _ROW.finditer(sheet.text, start, stop):
            yield line.end(), table_4(sheet, line.end())
    elif start and not sheet.body and not any(parse(h.text).number for h in ruled):
        rows = {row.end(): row[1] for row in _SHORT_ROW.finditer(sheet.text, start, stop)}
        repeats = Counter(map(letters, rows.values()))
        for at, row in rows.items():
            above = _last_before(ruled, at)
            plausible = repeats[letters(row)] < RUNNING_HEAD and merit(parse(row)) > 1
            if at > above.stop and plausible and not runs_on(row, ""):
                yield at, _shape(sheet, at, under_heading=at == above.stop + 1)


def _last_before(headings: Sequence[Heading], at: int) -> Heading:
    count = bisect(headings, at, key=lambda heading: heading.start)
    return headings[count - 1] if count else implied(0, "")


def table_4(sheet: Sheet, start: int) -> list[str]:
    """The paper's six features of the line that starts here.

    fontSizeCmp2Before compares with the last line that is not blank, and isCapital looks at the
    first letter after the number, as the paper's section 5.1.1 settles it.
    """
    row = sheet.row(start)
    name, line = parse(row), sheet.lines.get(start, Line(row))
    above = start - 1
    while above > 0 and sheet.text[above - 1].isspace():
        above -= 1
    before = sheet.lines.get(sheet.text.rfind("\n", 0, above) + 1, line)
    return flags(
        isBoldChar=bool(line.bold),
        fontSizeCmp2Before=(line.size or 0) > (before.size or 0),
        isParagraphStart=sheet.starts_paragraph(start),
        isStartWithNumerical=bool(name.number),
        isCapital=name.words[:1].isupper(),
        isEndOfLine=not row.endswith("."),
    )


def _shape(sheet: Sheet, start: int, *, under_heading: bool) -> list[str]:
    """What plain text shows of a line and its neighbours. No feature names a word."""
    row, before = sheet.row(start), sheet.row_before(start)
    below = sheet.text[sheet.end(start) : sheet.end(start) + BELOW]
    after, _, further = below.lstrip().partition("\n")
    closed = under_heading or before[-1:] in (".", "?", ":", ")", "")
    opened = after[:1].isupper() and is_prose(after)
    return flags(
        under_heading=under_heading,
        after_a_stop=closed,
        before_a_sentence=opened,
        between_paragraphs=closed and opened,
        before_lower_case=after[:1].islower(),
        prose_follows=is_prose(further.partition("\n")[0]),
        shorter_than_next=1.3 * len(row) < len(after),
        title_case=all(word[0].isupper() for word in row.split() if len(word) > 4),
        capitals=row.isupper(),
        clause=has_clause(row),
        stock_name=parse(row).stock,
        digits=any(map(str.isdigit, row)),
        colon=row.endswith(":"),
    )
