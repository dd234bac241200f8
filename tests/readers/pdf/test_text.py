"""Fonts and text operators."""

import pytest

import paperclass
from paperclass.errors import InputError
from paperclass.readers.pdf import glyphs, read_pdf
from tests.readers.pdf.builder import SENTENCE, pdf, prose, shown, stream, text, texts

COMPOSITE = "<< /Subtype /Type0 /Encoding /%s /ToUnicode 3 0 R /DescendantFonts [<< /W [%s] >>] >>"


@pytest.mark.parametrize(
    ("name", "character"),
    {
        "A": "A",
        "eacute": "é",
        "Scaron": "Š",
        "f_f_i": "ffi",
        "uniFB01": "fi",
        "u1D465": "𝑥",
        "a.sc": "a",
        "alpha": "α",
        "Lambda": "Λ",
        "oneoldstyle": "1",
        "parenleftBig": "(",
        "g123": "",
    }.items(),
)
def test_glyph_names(name, character):
    assert glyphs.character(name) == character


@pytest.mark.parametrize(
    ("name", "codes", "expected"),
    [
        ("", b"'\xae\xb1\xd0\xe1\xe8\xf1\xf5\xfb", "’fi–—ÆŁæıß"),
        ("WinAnsiEncoding", b"'\x93\xe9", "'“é"),
        ("MacRomanEncoding", b"\x8e\xde", "éfi"),
        ("Symbol", b"aW\xa3\xb1\xce\xe5", "αΩ≤±∈∑"),
        ("TeX", b'\x0c\x1c\\"{', "fifi“”–"),
    ],
)
def test_encodings(name, codes, expected):
    assert "".join(glyphs.encoding(name)[code] for code in codes) == expected


@pytest.mark.parametrize(
    ("operators", "expected"),
    [
        ("[(W) 80 (a) -30 (ter) -250 (snail)] TJ", "Water snail"),
        ("[(water) -100 -150] TJ (snail) Tj", "water snail"),
        # "mill" is 16.2 points wide, and "ill" 8.4.
        ("(mill) Tj 16.2 0 Td (pond) Tj", "millpond"),
        ("(ill) Tj 16.2 0 Td (pond) Tj", "ill pond"),
        ("50 Tz (mill) Tj 11 0 Td (pond) Tj", "mill pond"),
        (r"(de) Tj /I 10 Tf (\256) Tj /R 10 Tf (ne) Tj", "define"),
        (r"[(caf\302) 390 (e na\310) 300 (\365ve)] TJ", "café naïve"),
        (r"[(fu) 420 (\310) -90 (r)] TJ", "für"),
        (r"3 Tc [(a) 300 (n\256) 300 (g)] TJ", "an fig"),
        ("-2.5 Tw (sn ail) Tj", "snail"),
        ("3 Tc (GARDEN OF SNAILS) Tj", "GARDEN OF SNAILS"),
        ("[(S) -200 (N) -200 (A) -200 (I) -200 (L) -500 (E) -200 (G) -200 (G)] TJ", "SNAIL EGG"),
        ("12 TL (one) Tj T* (two) Tj (three) ' 0 0 (four) \"", "one | two | three | four"),
        ("(x) Tj 4 Ts (2) Tj 0 Ts ( is) Tj", "x2 is"),
        ("(bold) Tj .3 0 Td (bold) Tj", "bold"),
        ("(a (Tj) [b] \\) %c) Tj % (comment) Tj\n", "a (Tj) [b] ) %c"),
        ("BI /W 1 ID (pixels) Tj ( EI (after) Tj", "after"),
        ("oops Td 1 Tm Q (still here) Tj", "still here"),
        ("(seen) Tj 0 900 Td (off the page) Tj", "seen"),
    ],
)
def test_operators(operators, expected):
    assert shown(operators) == expected


def test_differences_and_widths():
    font = "<< /FirstChar 1 /Widths [900 900] /Encoding << /Differences [1 /ffi /x] >> >>"
    assert shown(r"/F 10 Tf (\1) Tj 9 0 Td (\2) Tj 12 0 Td (\2) Tj", font=font) == "ffix x"


def test_a_type1_font_brings_its_own_encoding():
    program = stream("/Encoding 256 array dup 12 /fi put dup 65 /n put readonly def eexec")
    font = "<< /FontDescriptor << /FontFile 3 0 R >> >>"
    assert shown(r"/F 10 Tf (\14A) Tj", font=font, more={3: program}) == "fin"


def test_a_composite_font():
    cmap = stream(
        "1 beginbfchar <0001> <FB01> endbfchar 2 beginbfrange <0002> <0003> <006E>"
        " <0100> <0101> [<0073> <D835DC65>] endbfrange"
    )
    font = COMPOSITE % ("Identity-H", "1 [600 400] 3 257 500")
    operators = "/F 10 Tf <00010002> Tj 10 0 Td <0100> Tj 8 0 Td <00030101> Tj"
    assert shown(operators, font=font, more={3: cmap}) == "fins o𝑥"


def test_a_predefined_cmap():
    assert shown("/F 10 Tf <41D6D0> Tj", font=COMPOSITE % ("GBK-EUC-H", "")) == "A中"


def test_a_font_without_a_map_is_read_only_if_its_widths_show_the_usual_order():
    widths = "72 [556] 76 [222] 79 [222 %d 556] 85 [333] 87 [278]"
    operators = "/F 10 Tf <0050004C00510057> Tj"
    assert shown(operators, font=COMPOSITE % ("Identity-H", widths % 833)) == "mint"
    assert shown(operators, font=COMPOSITE % ("Identity-H", widths % 222)) == ""


def test_a_type3_font_of_any_scale():
    font = (
        "<< /Subtype /Type3 /CharProcs << >> /FontMatrix [1 0 0 -1 0 0] /FirstChar 110"
        " /Widths [52 52] /Encoding << /Differences [12 /a12 110 /a110 /a111] >> >>"
    )
    content = text(SENTENCE) + r"BT /F .1 Tf 72 680 Td [(no) -30000 (on)] TJ ET"
    line = read_pdf(pdf(content, font=font)).lines[1]
    assert (line.text, line.size) == ("no on", 10)


@pytest.mark.parametrize(
    ("entries", "bold", "italic"),
    [
        ("/BaseFont /ABCDEF+CMBX12", True, False),
        ("/BaseFont /NimbusRomNo9L-MediItal", True, True),
        ("/BaseFont /AdvTTaf7f9f4f.B", True, False),
        ("/BaseFont /Arial,BoldItalic", True, True),
        ("/BaseFont /MinionPro-It", False, True),
        ("/BaseFont /Roboto-Medium", False, False),
        ("/BaseFont /CMR10", False, False),
        ("/FontDescriptor << /FontWeight 700 /ItalicAngle -12 >>", True, True),
    ],
)
def test_style(entries, bold, italic):
    [line] = read_pdf(pdf(text(SENTENCE, font="F"), font=f"<< {entries} >>")).lines
    assert (line.bold, line.italic) == (bold, italic)


def test_outlined_text_is_bold():
    assert read_pdf(pdf("2 Tr " + text(SENTENCE))).lines[0].bold


def test_forms_are_placed_and_cropped():
    content = text("inside the box", 0, 782) + text("cropped away", 0, 700)
    form = stream(content, "/Subtype /Form /BBox [0 0 200 20] /Matrix [2 0 0 2 0 0]")
    page = "q 1 0 0 1 72 700 cm /X Do Q " + text(SENTENCE, y=200)
    paper = read_pdf(pdf(page, resources="/XObject << /X 3 0 R >>", more={3: form}))
    assert [(line.text, line.size) for line in paper.lines] == [
        ("inside the box", 20),
        (SENTENCE, 10),
    ]


@pytest.mark.parametrize("matrix", ["0 1 -1 0 792 0", "-1 0 0 -1 612 792", "0 -1 1 0 -200 612"])
def test_rotated_pages(matrix):
    turned = pdf(f"{matrix} cm " + prose("x", y=300), page="/Rotate 90")
    assert texts(turned) == texts(pdf(prose("x")))


SHIFTED = " ".join(f"/{chr(97 + (n + 1) % 26)}" for n in range(26))
SUBSET = " ".join(f"/g{n}" for n in range(95))


@pytest.mark.parametrize("differences", [f"97 {SHIFTED}", f"32 {SUBSET}"], ids=["cipher", "subset"])
def test_junk_is_dropped_or_refused(differences):
    font = f"<< /Encoding << /Differences [{differences}] >> >>"
    junk = prose("x", y=400, font="F")
    assert texts(pdf(prose("x", count=9) + junk, font=font)) == texts(pdf(prose("x", count=9)))
    with pytest.raises(InputError, match="unreadable"):
        read_pdf(pdf(text(SENTENCE) + junk, font=font))


def test_short_labels_in_a_renumbered_font_are_dropped():
    labels = text('!"#$%', y=300, font="C") + text("&'#*+!", y=320, font="C")
    assert texts(pdf(text(SENTENCE) + labels)) == [SENTENCE]


def test_pages_that_give_no_text_are_named_unless_they_are_blank():
    junk, scan, blank = prose("x", font="F"), "/Image Do", ""
    data = pdf(
        *(junk, prose("one", count=20), scan, blank, prose("two") + scan),
        font="<< /Subtype /Type0 /DescendantFonts [<< >>] >>",
        resources="/XObject << /Image 3 0 R >>",
        more={3: stream("", "/Subtype /Image")},
    )
    assert paperclass.classify(data).unread_pages == (1, 3)
