"""A font as the text and width of each character code, and its style (ISO 32000, 9.6 to 9.8)."""

import re
import struct
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import repeat
from math import fsum
from typing import Any

from paperclass.readers.pdf.cmaps import to_unicode
from paperclass.readers.pdf.document import Document
from paperclass.readers.pdf.glyphs import UNKNOWN, character, encoding, plain
from paperclass.readers.pdf.syntax import Dictionary, string
from paperclass.readers.pdf.widths import standard_widths

Codes = Sequence[int]
Measured = tuple[str, float, Codes]

# Besides the usual words: URW's "Medi", TeX's "BX", Libertine's "TB" and typesetters' ".B".
_BOLD = re.compile(
    r"(?i:bold|black|heavy|demi)|Medi(?!um)|[-.](?:B|Bd|Blk|Sb|Smbd)(?:I|It|Cn)?(?![A-Za-z])"
    r"|^(?i:CM|SF|EC)(?i:SS)?(?i:BX|B\d|SX|BI|RB|XC)|^CMMIB|^Lin\w{1,9}T[BZ]"
)
_ITALIC = re.compile(
    r"(?i:ital|oblique|slant)|It(?![a-z])|[-.]B?I(?![A-Za-z])"
    r"|^(?i:CM|SF|EC)(?i:BX)?(?i:TI|SL|MI|BI|SSI)|^Lin\w{1,9}T[BZ]?I"
)
_SERIAL = re.compile(
    r"Adv(?:P|M|TT|OT)[0-9A-Fa-f]{3}|^(?:CIDFont\+F|F|T|TT|MSTT|font|Type3 )[0-9A-F]*\d"
)
_FORCE_BOLD, _ITALIC_FLAG = 1 << 18, 1 << 6
_SEMIBOLD = 600  # on the scale of /FontWeight
_BUILT_IN = re.compile(rb"dup {1,9}(\d{1,3}) {0,9}/([\w.]{1,40}) {1,9}put")
_NUMBERED = re.compile(r"(?:a|char|c|G)?(\d{1,3})|[Gx]([0-9A-F]{2})")
_CODECS = {"UCS2": "utf-16-be", "UTF16": "utf-16-be", "GB": "gbk", "RKSJ": "cp932"}
_CODECS |= {"B5": "cp950", "KSC": "cp949"}
_REMEMBERED = 8192  # strings: kerning cuts a paper into the same few syllables
_USUAL_WIDTH = 0.52  # em, the mean over a text font's glyphs


@dataclass(frozen=True, eq=False)
class Font:
    name: str
    bold: bool
    italic: bool
    texts: dict[int, str]
    widths: dict[int, float]  # in units of the font size
    default_width: float
    two_bytes: bool = False
    codec: str = ""  # of a predefined CMap, whose codes are not looked up in `texts`
    em: float = 1.0  # in units of the font size: a Type 3 font may have any scale

    @cached_property
    def anonymous(self) -> bool:
        """Whether its name is a serial number, which tells nothing of its weight."""
        return not (self.bold or self.italic) and bool(_SERIAL.search(self.name))

    @cached_property
    def measure(self) -> Callable[[bytes], Measured]:
        """For a string token: its text, its width and its character codes."""
        return lru_cache(maxsize=_REMEMBERED)(self._measure)

    def glyphs(self, codes: Codes) -> Iterator[str]:
        """The text of each code."""
        return map(chr, codes) if self.codec else map(self.texts.get, codes, repeat(UNKNOWN))

    def word_spaces(self, codes: Codes) -> int:
        """How many of the codes word spacing widens: it applies to the single byte 32."""
        return codes.count(32) if self.codec or not self.two_bytes else 0

    def _measure(self, token: bytes) -> Measured:
        raw = string(token)
        if self.codec:
            text = plain(raw.decode(self.codec, "replace"))
            return text, sum(1 if c > "\xff" else 0.5 for c in text), list(map(ord, text))
        codes = struct.unpack_from(f">{len(raw) // 2}H", raw) if self.two_bytes else raw
        width = fsum(map(self.widths.get, codes, repeat(self.default_width)))
        return "".join(self.glyphs(codes)), width, codes


def unreadable_font() -> Font:
    """A stand-in for a missing or broken font, so that its text counts as lost."""
    return Font("", False, False, {}, {}, _USUAL_WIDTH)


def load_font(document: Document, entries: Dictionary) -> Font:
    """The font that a font dictionary describes."""
    descendants = document.array(entries, "DescendantFonts")
    face = descendants[0] if descendants else entries
    descriptor = document.dictionary(face, "FontDescriptor")
    name = re.sub(r"^[A-Z]{6}\+", "", document.get(face, "BaseFont", ""))[:127]
    name = name or f"Type3 {id(entries)}"
    flags = document.get(descriptor, "Flags", 0)
    heavy = flags & _FORCE_BOLD or document.get(descriptor, "FontWeight", 0.0) >= _SEMIBOLD
    slanted = flags & _ITALIC_FLAG or document.get(descriptor, "ItalicAngle", 0.0)
    bold, italic = bool(heavy or _BOLD.search(name)), bool(slanted or _ITALIC.search(name))
    mapped = to_unicode(document.read(entries.get("ToUnicode")), document.budget)
    if descendants:
        cmap = document.get(entries, "Encoding", "")
        codec = next((codec for key, codec in _CODECS.items() if key in cmap), "")
        widths, default = _cid_widths(document, face), document.get(face, "DW", 1000.0) / 1000
        mapped = mapped or _by_position(widths, default)
        return Font(name, bold, italic, mapped, widths, default, True, codec)

    known = {code: text for code, text in mapped.items() if text != UNKNOWN}
    texts = _encoding(document, entries, descriptor, name) | known
    unit = (document.array(entries, "FontMatrix") or [0.001])[0]
    listed = enumerate(document.array(entries, "Widths"), document.get(entries, "FirstChar", 0))
    widths = {code: width * unit for code, width in listed}
    if not widths:
        standard = standard_widths(name, bold=bold, italic=italic)
        widths = {code: standard.get(text, _USUAL_WIDTH) for code, text in texts.items()}
    em = _type3_em(widths) if "FontMatrix" in entries else 1.0
    default = document.get(descriptor, "MissingWidth", 0.0) * unit
    return Font(name, bold, italic, texts, widths, default, em=em)


def _encoding(
    document: Document, font: Dictionary, descriptor: Dictionary, name: str
) -> dict[int, str]:
    """A simple font's texts: a named or built-in encoding, and then the differences from it."""
    changes = document.dictionary(font, "Encoding")
    base = document.get(font, "Encoding", "") or document.get(changes, "BaseEncoding", "")
    own = "Symbol" if "Symbol" in name else "TeX" if "CharProcs" in font else ""
    texts = dict(encoding(own if own == "Symbol" else base or own))
    if not base:
        clear_text = document.read(descriptor.get("FontFile")).partition(b"eexec")[0]
        document.budget.spend(len(clear_text) // 4)
        for number, glyph in _BUILT_IN.findall(clear_text):
            texts[int(number)] = character(glyph.decode()) or UNKNOWN
    code = 0
    for item in document.array(changes, "Differences"):
        if isinstance(item, str):
            texts[code] = character(item) or _by_number(item, code, own)
            code += 1
        else:
            code = int(item)
    return texts


def _by_number(glyph: str, code: int, own: str) -> str:
    """Bitmap and converted fonts name a glyph after its code: "a65" and "G41" are both "A"."""
    match = _NUMBERED.fullmatch(glyph)
    if match and (match[1] == str(code) or match[2] == f"{code:02X}"):
        return encoding(own or "WinAnsiEncoding").get(code, UNKNOWN)
    return UNKNOWN


def _by_position(widths: dict[int, float], default: float) -> dict[int, str]:
    """Many TrueType fonts keep ASCII in order from glyph 3. Their widths show whether they do."""
    texts = {code - 29: chr(code) for code in range(32, 127)}
    width = {text: widths.get(code, default) for code, text in texts.items()}
    ordered = 0 < 1.2 * max(width["i"], width["l"], width["t"]) < width["e"] < width["m"] / 1.4
    return texts if ordered and width["n"] > width["r"] > width["i"] > 0 else {}


def _cid_widths(document: Document, face: Dictionary) -> dict[int, float]:
    """/W holds groups of two shapes: "first [width ...]" and "first last width"."""
    widths: dict[int, Any] = {}
    items = iter(document.array(face, "W"))
    for first, second in zip(items, items):
        if isinstance(second, list):
            document.budget.spend(len(second))
            widths.update(enumerate(map(document.resolve, second), first))
        else:
            codes = range(first, second + 1)
            document.budget.spend(len(codes))
            widths.update(dict.fromkeys(codes, next(items, 0)))
    return {code: width / 1000 for code, width in widths.items()}


def _type3_em(widths: dict[int, float]) -> float:
    """A Type 3 font states no em. Where its widths rule out 1, estimate it from them."""
    used = [abs(width) for width in widths.values() if width]
    em = fsum(used) / len(used) / _USUAL_WIDTH if used else 1.0
    return 1.0 if 0.4 < em < 2.5 else em
