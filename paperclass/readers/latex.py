"""The LaTeX in a BibTeX value, as plain text."""

import re
import unicodedata
from html.entities import html5

# Each accent command, and the combining character that it stands for.
_ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvdckb",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328\u0331",
    )
)
# Other symbols have the names that HTML gives them, with or without "text" before.
_NAMES = """
    aa å  AA Å  ae æ  AE Æ  oe œ  OE Œ  o ø  O Ø  l ł  L Ł  ss ß  i ı  dj đ  DJ Đ  dh ð  th þ
    endash –  emdash —  quoteleft ‘  quoteright ’  quotesingle '  quotedblleft “  quotedblright ”
    quotedbl "  less <  greater >  textbar |  underscore _  asciitilde ~  degree °  circ °  cdot ·
    copyright ©  registered ®  ldots …  dots …  sim ~  to →  infty ∞  neq ≠  log log  ln ln
    TeX TeX  LaTeX LaTeX  BibTeX BibTeX
"""
_SYMBOLS: dict[str, str] = dict(re.findall(r"(\S+) (\S+)", _NAMES))
_SYMBOLS |= dict.fromkeys(("it", "sc", "par", "dot", "tilde", "breve", "check"), "")  # not HTML's
_MARKS = {"---": "—", "--": "–", "``": "“", "''": "”", "~": " ", "{": "", "}": "", "$": ""}
_ESCAPES = {"\\": " ", ",": " ", ";": " ", "-": "", "!": "", "/": "", "(": "", ")": ""}
_TOKEN = re.compile(
    r"""\\ ([`'^~=."] | [urHvdckb](?![A-Za-z])) [ ]? \{? ([A-Za-z] | \\[ij]\b[ ]?)  # accent, letter
      | \\ ([A-Za-z]+) [ ]?  # command
      | \\ (.)  # escaped character
      | ---? | `` | '' | [~{}$]""",
    re.VERBOSE,
)


def plain_text(latex: str) -> str:
    """Accents and symbols become characters. Other commands go, and leave their arguments."""
    return " ".join(_TOKEN.sub(_replace, " ".join(latex.split())).split())


def _replace(token: re.Match[str]) -> str:
    accent, letter, command, escaped = token.groups("")
    if accent:
        return unicodedata.normalize("NFC", letter.strip("\\ ") + _ACCENTS[accent])
    if command:
        name = command if command in _SYMBOLS else command.removeprefix("text")
        return _SYMBOLS.get(name, html5.get(f"{name};", ""))
    if escaped:
        return _ESCAPES.get(escaped, escaped)
    return _MARKS[token[0]]
