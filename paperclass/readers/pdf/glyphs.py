"""What glyph names mean, and the standard encodings (ISO 32000, annex D)."""

import re
import unicodedata
from functools import cache, lru_cache

UNKNOWN = "\ufffd"

# A name, and then its character. Letters, accented letters and Greek are derived instead.
_NAMED = """
exclam ! quotedbl " numbersign # dollar $ percent % ampersand & quotesingle ' parenleft (
parenright ) asterisk * plus + comma , hyphen - period . slash / zero 0 one 1 two 2 three 3 four 4
five 5 six 6 seven 7 eight 8 nine 9 colon : semicolon ; less < equal = greater > question ? at @
bracketleft [ backslash \\ bracketright ] asciicircum ^ underscore _ braceleft { bar | braceright }
asciitilde ~ quoteleft ‘ quoteright ’ quotedblleft “ quotedblright ” quotesinglbase ‚ quotedblbase „
guillemotleft « guillemotright » guilsinglleft ‹ guilsinglright › endash – emdash — sfthyphen -
ellipsis … bullet • openbullet ◦ dagger † daggerdbl ‡ section § paragraph ¶ periodcentered ·
copyright © registered ® trademark ™ degree ° perthousand ‰ exclamdown ¡ questiondown ¿ cent ¢
sterling £ yen ¥ Euro € florin ƒ fraction / onehalf ½ onequarter ¼ threequarters ¾ ordfeminine ª
ordmasculine º ff ff fi fi fl fl ffi ffi ffl ffl ae æ AE Æ oe œ OE Œ oslash ø Oslash Ø lslash ł
Lslash Ł germandbls ß dotlessi ı dotlessj ȷ eth ð Eth Ð thorn þ Thorn Þ dcroat đ Dcroat Đ
grave ˋ acute ´ circumflex ˆ tilde ˜ dieresis ¨ macron ¯ breve ˘ dotaccent ˙ ring ˚ cedilla ¸
caron ˇ ogonek ˛ hungarumlaut ˝ minus − plusminus ± minusplus ∓ multiply × divide ÷ asteriskmath ∗
lessequal ≤ greaterequal ≥ notequal ≠ approxequal ≈ similar ∼ similarequal ≃ equivalence ≡
proportional ∝ lessmuch ≪ greatermuch ≫ infinity ∞ element ∈ propersubset ⊂ propersuperset ⊃
reflexsubset ⊆ reflexsuperset ⊇ union ∪ intersection ∩ emptyset ∅ universal ∀ existential ∃
logicalnot ¬ logicaland ∧ logicalor ∨ arrowleft ← arrowright → arrowup ↑ arrowdown ↓ arrowboth ↔
arrowdblright ⇒ arrowdblboth ⇔ circleplus ⊕ circlemultiply ⊗ circledot ⊙ summation ∑ product ∏
integral ∫ radical √ partialdiff ∂ nabla ∇ gradient ∇ prime ′ minute ′ second ″ bardbl ‖ star ⋆
angbracketleft ⟨ angbracketright ⟩ angleleft ⟨ angleright ⟩ latticetop ⊤ perpendicular ⊥ lscript ℓ
dotmath ⋅ check ✓ lambda λ Lambda Λ epsilon1 ε phi1 φ theta1 ϑ sigma1 ς
"""
_MARKS = {
    "acute": "\u0301", "grave": "\u0300", "circumflex": "\u0302", "tilde": "\u0303",
    "macron": "\u0304", "breve": "\u0306", "dotaccent": "\u0307", "dieresis": "\u0308",
    "ring": "\u030a", "hungarumlaut": "\u030b", "caron": "\u030c", "commaaccent": "\u0326",
    "cedilla": "\u0327", "ogonek": "\u0328",
}  # fmt: skip
_CHARACTERS = dict(zip(_NAMED.split()[::2], _NAMED.split()[1::2])) | {"space": " ", "nbspace": " "}
ACCENTS = {_CHARACTERS[name]: mark for name, mark in _MARKS.items() if name in _CHARACTERS}
_LOOSE_ACCENT = re.compile(f"([{''.join(ACCENTS)}]) ?([A-Za-zıȷ]?)")
_CODE_POINTS = re.compile(r"uni((?:[0-9A-F]{4})+)|u([0-9A-F]{4,5})")
_VARIANT = re.compile(r"(?:small|oldstyle|superior|inferior|text|display|[bB]igg?|s[ae]\w\w\w?)$")

_ASCII = {code: chr(code) for code in range(32, 127)}
_STANDARD_HIGH = (
    "¡¢£/¥ƒ§¤'“«‹›ﬁﬂ –†‡· ¶•‚„”»…‰ ¿ ˋ´ˆ˜¯˘˙¨ ˚¸ ˝˛ˇ—                Æ ª    ŁØŒº     æ   ı  łøœß"
)
_SYMBOL_LETTERS = "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"
_SYMBOL_HIGH = "ϒ′≤/∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑"
_CODECS = {"WinAnsiEncoding": "cp1252", "MacRomanEncoding": "mac_roman"}
# Ligatures fall apart; characters that print nothing go; every kind of space or hyphen is plain.
_PLAIN = {
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
    **dict.fromkeys([*range(32), *range(0x7F, 0xA0), 0xFFFE, 0xFFFF], UNKNOWN),
    **dict.fromkeys([0x200B, 0x200C, 0x200D, 0x2060, 0xFEFF], ""),
    **dict.fromkeys([9, 10, 13, 0xA0, *range(0x2000, 0x200B), 0x202F, 0x3000], " "),
    **dict.fromkeys([0xAD, 0x2010, 0x2011], "-"),
}
_PRIVATE = re.compile("[\ud800-\uf8ff]")


def plain(text: str) -> str:
    """The characters that a reader would type for these."""
    return _PRIVATE.sub(UNKNOWN, text.translate(_PLAIN))


@lru_cache(maxsize=4096)
def character(name: str) -> str:
    """The text of a glyph name, such as "eacute", "f_i" or "uni03B1"; "" if it says nothing."""
    return plain("".join(map(_component, name.partition(".")[0].split("_"))))


def _component(name: str) -> str:
    if len(name) <= 1 or name in _CHARACTERS:
        return _CHARACTERS.get(name, name)
    if name[1:] in _MARKS:
        return unicodedata.normalize("NFC", name[0] + _MARKS[name[1:]])
    if match := _CODE_POINTS.fullmatch(name):
        digits = [match[2]] if match[2] else re.findall("....", match[1])
        return "".join(chr(int(point, 16)) for point in digits)
    try:
        return unicodedata.lookup(f"GREEK {'SMALL' if name.islower() else 'CAPITAL'} LETTER {name}")
    except KeyError:
        base = _VARIANT.sub("", name)
        return _CHARACTERS.get(base, base if len(base) == 1 else "")


@cache
def encoding(name: str) -> dict[int, str]:
    """The text of each code. "Symbol" and "TeX" are fonts' own; any other name is the standard."""
    if name in _CODECS:
        characters = dict(enumerate(bytes(range(256)).decode(_CODECS[name], "replace")))
    elif name == "Symbol":
        characters = _ASCII | _row(65, _SYMBOL_LETTERS) | _row(161, _SYMBOL_HIGH) | _row(45, "−")
    elif name == "TeX":  # OT1, with T1's quotes, dashes and ligatures where both can be told apart
        low = "ΓΔΘΛΞΠΣΥΦΨΩﬀﬁﬂﬃﬄı”ˋ´ˇ–¯˚¸ßæﬀﬁﬂﬃﬄ"
        high = _row(192, bytes(range(192, 256)).decode("latin-1"))
        characters = _ASCII | _row(0, low) | _row(34, "”    ’") | _row(92, "“]ˆ˙‘") | high
        characters |= _row(123, "–—˝˜¨")
    else:
        characters = _ASCII | _row(39, "’") | _row(96, "‘") | _row(161, _STANDARD_HIGH)
    return {code: plain(text) for code, text in characters.items()}


def _row(first: int, characters: str) -> dict[int, str]:
    return {code: text for code, text in enumerate(characters, first) if text != " "}


def place_accents(text: str) -> str:
    """TeX prints an accent and then the letter under it: "´e" becomes "é"."""
    return _LOOSE_ACCENT.sub(_accented, text)


def _accented(match: re.Match[str]) -> str:
    letter = {"ı": "i", "ȷ": "j"}.get(match[2], match[2])
    return unicodedata.normalize("NFC", letter + ACCENTS[match[1]]) if letter else match[0]
