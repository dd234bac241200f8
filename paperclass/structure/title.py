"""Find the title in the text of a paper. It is often not the first line."""

import re
from itertools import islice, pairwise

from paperclass.structure.grammar import letters
from paperclass.structure.sheet import Sheet
from paperclass.structure.wording import has_clause, is_prose, runs_on

FIRST_LINES, MOST_LINES = 40, 6  # the title starts among the former, and fills at most the latter
LONGEST_TITLE, LONGEST_FURTHER_LINE = 300, 100  # characters
EVIDENCE = 20_000  # characters of the text that are searched for the title's words

ROW = re.compile(r"\S(?:.*\S)?")
# What a publisher prints above the title: the kind of article, the journal, dates and addresses.
IMPRINT = re.compile(
    r"""
    ^(?: to\ appear | published | accepted | submitted | received | under\ review | preprint
       | (?:in\ )?proceedings | copyright | contents\ lists | available\ online | open\ access$
       | (?:\w+\ )?(?:research|article|review|paper|report|protocol|communication)$ )
    | ournal(?:\ of|\ homepage|$) | publishing\ (?:corp|group) | conference\ on\b
    | \b(?: pages\ \d | vol(?:ume|\.)\ ?\d | doi\b | issn\b | et\ al\b | (?:19|20)\d\d(?:\)|\.\ ) )
    | arxiv: | https?: | www\. | ©
    """,
    re.I | re.X,
)
AFFILIATION = re.compile(
    r"@|\b(?:Universi|Institut|Department|Dept\b|School of|College|Laborator|Cent(?:er|re) for"
    r"|Inc\b|Anonymous|Author\b|Correspond[ei]n[cg]e?\b(?: [Aa]uthor|:| should|$)|Creative Commons)"
)
_SENTENCE = re.compile(r"^(?:We|This|In this|Here we) [a-z]|[a-z]{4}\. [A-Z].{60}|[a-z]{4}\.$")
_PROSE_GOES_ON = re.compile(r" *\n *[a-z]+ [a-z]+ [a-z]")
# Initials, the marks of affiliations, broken accents and lists.
_AUTHOR_MARK = re.compile(r"\b[A-Z]\.|[a-z]{2}\d|[\ufffd`´¨]$|,[^,]*,")
_TECHNICAL_ENDING = ("tion", "tions", "sis", "ics", "ment", "ity", "ogy", "ems", "ning", "sing")


def find_title(sheet: Sheet, stop: int) -> tuple[int, int]:
    """Where the title starts and ends, before offset `stop`; (0, 0) if there is none.

    It starts at the first line of words that is no journal's imprint, and runs to the authors.
    """
    rows = list(islice(ROW.finditer(sheet.text, 0, stop), FIRST_LINES))
    imprints = [row[0] for row in rows if IMPRINT.search(row[0][:LONGEST_TITLE])]
    for index, row in enumerate(rows):
        line = row[0]
        if len(line) > LONGEST_TITLE or _is_sentence(line):
            break
        if not _can_open(line, sheet) or any(_names_journal(line, imprint) for imprint in imprints):
            continue
        end = _title_end(rows[index : index + MOST_LINES], imprints, sheet)
        if _PROSE_GOES_ON.match(sheet.text, end) or _is_sentence(
            sheet.text[row.start() : end].replace("\n", " ")
        ):
            break
        return row.start(), end
    return 0, 0


def place_of_title(sheet: Sheet, stop: int, title: str) -> tuple[int, int]:
    """Where the lines before `stop` repeat a known title, however set; (0, 0) if they do not."""
    wanted, start, seen = letters(title), 0, ""
    for row in islice(ROW.finditer(sheet.text, 0, stop), FIRST_LINES):
        if row[0].startswith(f"{title}. ") and not seen:
            return row.start(), row.start() + len(title) + 1
        more = letters(row[0][: 2 * LONGEST_TITLE])
        start, seen = (
            (start, seen + more) if seen and wanted.startswith(seen + more) else (row.start(), more)
        )
        if seen == wanted:
            return start, row.end()
    return 0, 0


def _title_end(rows: list[re.Match[str]], imprints: list[str], sheet: Sheet) -> int:
    for row, following in pairwise(rows):
        adjoins = sheet.text.count("\n", row.end(), following.start()) == 1
        if not adjoins or following[0] in imprints or not _continues(row[0], following[0], sheet):
            return row.end()
    return rows[-1].end()


def _names_journal(line: str, imprint: str) -> bool:
    """Whether the line is the imprint, or the same without its volume and pages."""
    return imprint.startswith(line) and not imprint[len(line) :].lstrip(", ")[:1].isalpha()


def _can_open(line: str, sheet: Sheet) -> bool:
    """One word is a label, unless the paper goes on to use it."""
    if " " not in line:
        return (
            line.isalpha() and not line.isupper() and sheet.text.count(f" {line} ", 0, EVIDENCE) > 2
        )
    return 2 * len(letters(line)) > len(line) and not line.lower().startswith("and ")


def _is_sentence(line: str) -> bool:
    return is_prose(line) and bool(_SENTENCE.search(line) or (has_clause(line) and line[-1] == "."))


def _continues(line: str, following: str, sheet: Sheet) -> bool:
    """Whether the `following` line is more of the title."""
    if (
        len(following) > LONGEST_FURTHER_LINE
        or AFFILIATION.search(following)
        or _is_sentence(following)
    ):
        return False
    if (
        runs_on(line, following)
        or line.endswith(":")
        or (following[0].islower() and len(following) > 3)
    ):
        return True
    if (line.isupper() and not following.isupper()) or (
        is_prose(following) and has_clause(following)
    ):
        return False
    return is_prose(following) or not (
        _AUTHOR_MARK.search(following) or _are_names(following, sheet)
    )


def _are_names(line: str, sheet: Sheet) -> bool:
    """A paper goes on to use the words of its title in lower case, but not its authors' names."""
    text = sheet.text[:EVIDENCE]
    words = [word for word in re.findall(r"[^\W\d_]{3,}", line) if word != "and"]
    if any(word.islower() and len(word) > 3 for word in line.split()):
        return False
    common = sum(
        word.lower().endswith(_TECHNICAL_ENDING)
        or f" {word.lower()} "[:7] in text
        or ((word.isupper() or len(words) == 1) and text.count(word) > 2)
        for word in words
    )
    return 2 * common <= len(words)
