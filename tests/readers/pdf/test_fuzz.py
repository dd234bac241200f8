"""Whatever the bytes, the outcome is a Paper or an InputError."""

import random
from collections import Counter
from pathlib import Path

from paperclass.errors import InputError
from paperclass.readers.pdf import read_pdf
from tests import fuzzing
from tests.readers.pdf.builder import assemble, objects, prose, stream, text

FIXTURES = Path(__file__).parents[3] / "fixtures" / "pdf"
FONTS = [
    "<< /Subtype /Type0 /Encoding /Identity-H /ToUnicode 4 0 R /DescendantFonts"
    " [<< /BaseFont /F1 /DW 500 /W [1 [600 400] 3 90 500] >>] >>",
    "<< /CharProcs << >> /FontMatrix [.01 0 0 .01 0 0] /FirstChar 97 /Widths [50 60 70]"
    " /Encoding << /Differences [97 /a97 /uni0062 /f_i /acute] >> /ToUnicode 4 0 R >>",
    "<< /BaseFont /CMBX10 /FontDescriptor << /Flags 4 /FontFile 4 0 R /MissingWidth 9 >> >>",
]
CMAP = (
    "1 beginbfchar <61> <FB01> endbfchar 2 beginbfrange <6162> <6170> <006E>"
    " <6364> <6365> [<0073> <00B4>] endbfrange dup 98 /fi put"
)
OPERATORS = (
    "q 1 0 0 1 9 9 cm /X Do Q BT /F 9 Tf 1 0 0 1 72 400 Tm 2 Tc -2 Tw 90 Tz 11 TL"
    r" [(ab) -900 (cd) 500 <6162>] TJ T* (a\142 d) Tj 3 Ts 0 -9 TD (abcd) ' 1 2 (ab) "
    '" ET BI /W 1 ID x EI '
)
PAGE = (
    text("Snails on Old Walls", y=60, font="B", size=16)
    + prose("one", count=4)
    + prose("two", 320, count=4)
    + "".join(text(n, 50, 100 + 12 * n) for n in range(4))
    + text("Table 1: Snails.", y=200, size=8)
)


def parts(font):
    """A document's objects, and apart from them the contents and entries of its streams."""
    numbered = objects("", "", font="5 0 R", resources="/XObject << /X 3 0 R >>") | {5: font}
    form = text("label"), "/Subtype /Form /BBox [0 0 612 792] /Matrix [1 0 0 1 0 -400]"
    return numbered, {3: form, 4: (CMAP, ""), 101: (PAGE, ""), 103: (OPERATORS, "")}


def whole(numbered, streams):
    return assemble(numbered | {n: stream(*part) for n, part in streams.items()})


def outcomes(files):
    counts = Counter()
    for data in files:
        try:
            paper = read_pdf(data)
        except InputError as error:
            assert "\n" not in str(error)
            counts["refused"] += 1
        else:
            assert all(line.text.encode() for line in paper.lines)
            counts["read"] += 1
    return counts


def test_mutated_files():
    samples = [whole(*parts(font)) for font in FONTS]
    samples += [(FIXTURES / f"{name}.pdf").read_bytes() for name in ("packed", "rc4-40", "aes-128")]
    assert set(outcomes(fuzzing.mutants(samples, 150))) == {"read", "refused"}


def test_mutated_objects_in_sound_files():
    """The table stays right, so every mutation reaches a font, a map or a page's content."""
    rng = random.Random(0)

    def mutant():
        numbered, streams = parts(rng.choice(FONTS))
        number = rng.choice([2, 3, 4, 5, 5, 101, 103, 103])
        if number in streams:
            content, entries = streams[number]
            streams[number] = fuzzing.mutate(content.encode(), rng), entries
        else:
            numbered[number] = fuzzing.mutate(numbered[number].encode(), rng)
        return whole(numbered, streams)

    assert outcomes(mutant() for _ in fuzzing.rounds(150))["read"]
