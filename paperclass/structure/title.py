"""Find the title in the text of a paper. It is often not the first line."""

import re
from itertools import islice, pairwise

from paperclass.structure.merit import is_prose, runs_on
from paperclass.structure.sheet import Sheet
from paperclass.text.words import letters

FIRST_LINES, MOST_LINES = 40, 6  # the title starts among the former, and fills at most the latter
LONGEST_TITLE, LONGEST_FURTHER_LINE = 300, 100  # characters
FULL_LINE = 60  # characters: after so long a line, a lone word is the title's last
EVIDENCE = 20_000  # characters of the text that are searched for the title's words

ROW = re.compile(r"\S(?:.*\S)?")
# What a publisher prints above the title: the kind of article, the journal, dates and addresses.
IMPRINT = re.compile(
    r"""
    ^(?: to\ appear | published | accepted | submitted | received | under\ review | preprint
       | (?:in\ )?proceedings | copyright | contents\ lists | available\ online | open\ access$
       | running\ (?:head|title) | version\ \d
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


def find_title(sheet: Sheet, stop: int) -> tuple[int, int]:
    """Where the title starts and ends, before offset `stop`; (0, 0) if there is none.

    It starts at the first line of words that is no journal's imprint, and runs to the authors.
    """
    rows = list(islice(ROW.finditer(sheet.text, 0, min(stop, sheet.first_page_end)), FIRST_LINES))
    imprints = [row[0] for row in rows if IMPRINT.search(row[0][:LONGEST_TITLE])]
    for index, row in enumerate(rows):
        line = row[0]
        if len(line) > LONGEST_TITLE or _is_sentence(line):
            break
        if not _can_open(line) or any(imprint.startswith(line) for imprint in imprints):
            continue
        end = _title_end(rows[index : index + MOST_LINES], sheet)
        if _PROSE_GOES_ON.match(sheet.text, end):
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
        if not (seen and wanted.startswith(seen + more)):
            start, seen = row.start(), ""
        seen += more
        if seen == wanted:
            return start, row.end()
    return 0, 0


def _title_end(rows: list[re.Match[str]], sheet: Sheet) -> int:
    for row, following in pairwise(rows):
        adjoins = sheet.text.count("\n", row.end(), following.start()) == 1
        if not adjoins or not _continues(row[0], following[0], sheet):
            return row.end()
    return rows[-1].end()


def _can_open(line: str) -> bool:
    """One word is a label, and so is a line that is mostly figures or goes on from another."""
    return (
        " " in line and not line.lower().startswith("and ") and 2 * len(letters(line)) > len(line)
    )


def _is_sentence(line: str) -> bool:
    return is_prose(line) and bool(_SENTENCE.search(line))


def _continues(line: str, following: str, sheet: Sheet) -> bool:
    """Whether the `following` line is more of the title."""
    if len(following) > LONGEST_FURTHER_LINE or _is_sentence(following):
        return False
    if AFFILIATION.search(following) or IMPRINT.search(following):
        return False
    last_word = len(line) > FULL_LINE and following.isalpha()
    if last_word or line.endswith(":") or following[0].islower() or runs_on(line, following):
        return True
    return not (_AUTHOR_MARK.search(following) or _are_names(following, sheet))


def _are_names(line: str, sheet: Sheet) -> bool:
    """A paper goes on to use the words of its title in lower case, but not its authors' names."""
    text = sheet.text[:EVIDENCE]
    words = [word for word in re.findall(r"[^\W\d_]{3,}", line) if word != "and"]
    common = sum(
        f" {word.lower()} "[:7] in text or (word.isupper() and text.count(word) > 2)
        for word in words
    )
    return 2 * common <= len(words)
