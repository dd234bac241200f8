"""Markdown: its headings give the title and the sections, and its markup is removed."""

import re
from collections.abc import Iterator

from paperclass.paper import Paper, Section

_FRONT_MATTER = re.compile(r"---\n(\w[\w -]*:.*?)\n(?:---|\.\.\.)(?:\n|\Z)", re.DOTALL)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_HEADING = re.compile(r" {0,3}(#{1,6})\s(.*)")
_RULE = re.compile(r" {0,3}(={3,}|-{3,}|\*{3,})\s*")
_FENCE = re.compile(r" {0,3}(```|~~~)[`~]*(?![`~])[^`]*$")
_MARKER = re.compile(r"[ \t]*(?:>+ ?|([-*+]) )")
_FIRST_SECTION = re.compile(r"\d(?:\.\d+)*\.? |(?:I\. )?(?:abstract|introduction)$", re.IGNORECASE)
# Each pattern's first group is the text to keep.
_INLINE = (
    r"()(?:!\[[^\[\]]*\]\([^()]*\)|\[\^\w+\]:?|\{#[^{}]*\})",  # image, note mark, anchor
    r"()</?(?:a|b|i|p|br|em|div|img|sub|sup|span|strong|center)(?:[ /][^<>]*)?>",
    r"(?<!\\)\[((?:\\.|[^\\\[\]])*)\]\([^()]*\)",
    r"`([^`]+)`",
    r"(?<![\w\\*])\*(?=[^\s*])([^*]+)\*(?![\w*])",
    r"\*{2,3}([^*]+)\*{2,3}",
    r"(?<![\w\\])_{1,3}(?=[^\s_])([^_]+)_{1,3}(?!\w)",
    r"\\([^\w\s])",
)


def read_markdown(text: str) -> Paper:
    """The title is that of the YAML front matter, or else a heading that opens the paper."""
    front = _FRONT_MATTER.match(text)
    title, abstract = (_yaml(front[1], key) if front else "" for key in ("title", "abstract"))
    first, *sections = _sections(_COMMENT.sub("", text[front.end() if front else 0 :]))
    if sections and _is_title(sections, title, first.text):
        title = sections[0].heading
        first = Section("", f"{first.text}\n\n{sections.pop(0).text}".strip())
    if not sections:  # any headings are unmarked, and so are found as in plain text
        return Paper(title=title, abstract=abstract, text=first.text, format="markdown")
    top = min(section.level or 1 for section in sections)
    sections = [section._replace(level=(section.level or 1) - top + 1) for section in sections]
    body = (first, *sections) if first.text else tuple(sections)
    return Paper(title=title, abstract=abstract, sections=body, format="markdown")


def _is_title(sections: list[Section], known_title: str, text_above: str) -> bool:
    """Whether the first heading is the paper's title."""
    first, *rest = sections
    if known_title:
        return first.heading == known_title
    outranks_all = all((first.level or 1) < (other.level or 1) for other in rest)
    opens = re.fullmatch(r"(?:arXiv:.*)?", text_above)
    return not _FIRST_SECTION.match(first.heading) and bool(opens or (rest and outranks_all))


def _yaml(front_matter: str, key: str) -> str:
    """A string that is given on the key's line, or on indented lines below it."""
    match = re.search(rf"(?mi)^{key}: *(?:[|>][-+]?)?(.*(?:\n(?:[ \t].*)?$)*)", front_matter)
    value = " ".join(match[1].split()) if match else ""
    quoted = value.startswith(("'", '"')) and value[0] == value[-1]
    return _plain(value[1:-1] if quoted else value)


def _sections(text: str) -> Iterator[Section]:
    """The text above the first heading, under an empty one, and then each section."""
    section = Section("")
    lines: list[str] = []
    for level, line in _lines(text):
        if level:
            yield section._replace(text=_paragraphs(lines))
            section, lines = Section(" ".join(_plain(line).split()), level=level), []
        else:
            lines.append(line)
    yield section._replace(text=_paragraphs(lines))


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line without its block markup, and its level if it is a heading, else 0."""
    lines = text.split("\n")
    fence = ""
    for above, line, below in zip(["", *lines], lines, [*lines[1:], ""]):
        if (mark := _FENCE.match(line)) and fence in ("", mark[1]):
            fence = "" if fence else mark[1]
            yield 0, ""
        elif fence:
            yield 0, line
        elif heading := _HEADING.match(line):
            words, _, last = heading[2].rstrip().rpartition(" ")
            yield len(heading[1]), heading[2] if last.strip("#") else words
        elif _RULE.fullmatch(line):
            yield 0, ""
        elif line.strip() and not above.strip() and _RULE.fullmatch(below) and "*" not in below:
            yield 1 if "=" in below else 2, line
        elif marker := _MARKER.match(line):  # a list item is a paragraph of its own
            yield 0, ("\n" if marker[1] else "") + line[marker.end() :]
        else:
            yield 0, line


def _paragraphs(lines: list[str]) -> str:
    blocks = "\n".join(line.rstrip() for line in lines).split("\n\n")
    return "\n\n".join(filter(None, (_plain(block).strip() for block in blocks)))


def _plain(text: str) -> str:
    for pattern in _INLINE:
        text = re.sub(pattern, r"\1", text)
    return text
