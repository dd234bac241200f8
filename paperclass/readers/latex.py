"""The LaTeX in a BibTeX value, as plain text."""

import re
import unicodedata

# Each accent command, and the combining character that it stands for.
_ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvdckb",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328\u0331",
    )
)
_NAMES = """
    aa å  AA Å  ae æ  AE Æ  oe œ  OE Œ  o ø  O Ø  l ł  L Ł  ss ß  i ı  dj đ  DJ Đ  dh ð  th þ
    textendash –  textemdash —  textquoteleft ‘  textquoteright ’  textquotesingle '
    textquotedblleft “  textquotedblright ”  textquotedbl "  textless <  textgreater >  textbar |
    textunderscore _  textasciitilde ~  textdegree °  copyright ©  textcopyright ©  ldots …  dots …
    times ×  pm ±  sim ~  approx ≈  leq ≤  geq ≥  log log  TeX TeX  LaTeX LaTeX  BibTeX BibTeX
    alpha α  beta β  gamma γ  delta δ  epsilon ε  theta θ  kappa κ  lambda λ  mu μ  pi π  rho ρ
    sigma σ  tau τ  phi φ  chi χ  omega ω  Delta Δ  Sigma Σ  Omega Ω
"""
_SYMBOLS: dict[str, str] = dict(re.findall(r"(\S+) (\S+)", _NAMES))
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
        return _SYMBOLS.get(command, "")
    if escaped:
        return _ESCAPES.get(escaped, escaped)
    return _MARKS[token[0]]
