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
# A name may also have "text" before it, as in \textmu.
_NAMES = """
    aa å  AA Å  ae æ  AE Æ  oe œ  OE Œ  o ø  O Ø  l ł  L Ł  ss ß  i ı  dj đ  DJ Đ  dh ð  th þ
    endash –  emdash —  quoteleft ‘  quoteright ’  quotesingle '  quotedblleft “  quotedblright ”
    quotedbl "  less <  greater >  textbar |  underscore _  asciitilde ~  degree °  copyright ©
    ldots …  dots …  times ×  cdot ·  pm ±  sim ~  approx ≈  le ≤  leq ≤  ge ≥  geq ≥  ne ≠  neq ≠
    ll ≪  gg ≫  in ∈  to →  rightarrow →  leftarrow ←  infty ∞  sqrt √  log log  ln ln
    alpha α  beta β  gamma γ  delta δ  epsilon ε  varepsilon ε  zeta ζ  eta η  theta θ  kappa κ
    lambda λ  mu μ  nu ν  xi ξ  pi π  rho ρ  sigma σ  tau τ  phi φ  varphi φ  chi χ  psi ψ  omega ω
    Gamma Γ  Delta Δ  Theta Θ  Lambda Λ  Pi Π  Sigma Σ  Phi Φ  Psi Ψ  Omega Ω
    TeX TeX  LaTeX LaTeX  BibTeX BibTeX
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
        return _SYMBOLS.get(command) or _SYMBOLS.get(command.removeprefix("text"), "")
    if escaped:
        return _ESCAPES.get(escaped, escaped)
    return _MARKS[token[0]]
