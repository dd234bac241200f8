"""File structure, filters and encryption."""

import base64
import random
import zlib
from pathlib import Path

import pytest

from paperclass.errors import InputError
from paperclass.readers.pdf import ciphers, filters, limits, read_pdf
from paperclass.readers.pdf.syntax import Reference, parse
from tests.readers.pdf.builder import SENTENCE, assemble, objects, pdf, stream, text, texts

FIXTURES = Path(__file__).parents[3] / "fixtures" / "pdf"
PLAIN = pdf(text(SENTENCE))


@pytest.mark.parametrize(
    ("source", "value"),
    [
        (
            b"<< /A#20B [1 -2.5 .5 3 0 R] % note\n /C null >>",
            {"A B": [1, -2.5, 0.5, Reference(3)], "C": None},
        ),
        (
            rb"(a (b) \) \101\n\
c)",
            b"a (b) ) A\nc",
        ),
        (b"<48 6 9 7>", b"Hip"),
        (b"[true[false]]", [True, [False]]),
    ],
)
def test_objects_are_parsed(source, value):
    assert parse(source, 0, limits.Budget()) == (value, len(source))


@pytest.mark.parametrize(
    ("name", "encoded", "plain"),
    [
        ("LZWDecode", bytes.fromhex("800B6050220C0C8501"), b"-----A---B"),  # ISO 32000, 7.4.4.2
        ("RunLengthDecode", b"\x01ab\xfec\x80junk", b"abccc"),
        ("ASCIIHexDecode", b"61 62\n6>", b"ab`"),
        (
            "ASCII85Decode",
            base64.a85encode(b"snail\0\0\0\0s", wrapcol=5) + b"~>",
            b"snail\0\0\0\0s",
        ),
        ("FlateDecode", zlib.compress(b"snail")[:-4] + b"oops", b"snail"),
    ],
)
def test_filters(name, encoded, plain):
    assert filters.decode(encoded, name, {}, limits.Budget()) == plain


def test_each_png_predictor():
    rows = bytes([0, 10, 20, 1, 1, 2, 2, 4, 4, 3, 1, 1, 4, 1, 1])
    settings = {"Predictor": 12, "Columns": 2}
    plain = filters.decode(zlib.compress(rows), "FlateDecode", settings, limits.Budget())
    assert list(plain) == [10, 20, 1, 3, 5, 7, 3, 6, 4, 7]


def test_filters_chain():
    packed = base64.a85encode(zlib.compress(text(SENTENCE).encode())) + b"~>"
    content = stream(packed, "/Filter [/ASCII85Decode /FlateDecode]")
    assert texts(pdf("", more={101: content})) == [SENTENCE]


def test_an_update_replaces_an_object():
    table = PLAIN.index(b"xref")
    newer = "Slugs prefer the sunny side of a wall."
    updated = assemble({101: stream(text(newer))}, PLAIN, f"/Prev {table}")
    assert texts(updated) == texts(updated.replace(b"startxref", b"lost")) == [newer]


@pytest.mark.parametrize(
    "broken",
    [
        PLAIN.replace(b"1 0 obj", b"% shifted\n1 0 obj", 1),
        PLAIN[: PLAIN.index(b"xref")] + b"%%EOF",
        PLAIN.replace(b"/Length ", b"/Length 1"),
        b"mail header\r\n" + PLAIN + b"\0" * 5000,
        PLAIN.replace(b"/Root", b"/Prev %d /Root" % PLAIN.index(b"xref")),
    ],
    ids=["offsets", "no table", "length", "wrapped", "table cycle"],
)
def test_a_broken_file_is_recovered(broken):
    assert texts(broken) == [SENTENCE]


@pytest.mark.parametrize("name", ["packed", "rc4-40", "rc4-128", "aes-128", "aes-256"])
def test_files_that_open_without_a_password_are_read(name):
    assert texts((FIXTURES / f"{name}.pdf").read_bytes()) == [SENTENCE]


@pytest.mark.parametrize("name", ["packed", "aes-128"])
def test_object_streams_are_found_without_a_table(name):
    data = (FIXTURES / f"{name}.pdf").read_bytes()
    assert texts(data.replace(b"startxref", b"lost")) == [SENTENCE]


def test_rc4_matches_rfc_6229():
    assert ciphers.rc4(bytes([1, 2, 3, 4, 5]), bytes(8)).hex() == "b2396305f03dc027"


@pytest.mark.parametrize(
    ("size", "secret"),
    [(16, "69c4e0d86a7b0430d8cdb78070b4c55a"), (32, "8ea2b7ca516745bfeafc49904b496089")],
)
def test_aes_matches_fips_197(size, secret):
    key, plain = bytes(range(size)), bytes(range(0, 256, 17))
    assert ciphers.aes_encrypt(key, bytes(16), plain).hex() == secret
    assert ciphers.aes_decrypt(key, bytes(16), bytes.fromhex(secret)) == plain


def test_aes_chains_blocks():
    key, vector, plain = (random.Random(n).randbytes(n) for n in (32, 16, 80))
    assert ciphers.aes_decrypt(key, vector, ciphers.aes_encrypt(key, vector, plain)) == plain


def form(content):
    return {"resources": "/XObject << /X 3 0 R >>", "more": {3: stream(content, "/Subtype /Form")}}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b"Just words.", "not a PDF"),
        (b"\n<!DOCTYPE HTML><title>Sign in</title>", "web page"),
        (PLAIN[:300], "truncated"),
        (PLAIN + PLAIN[9:300], "truncated"),
        ((FIXTURES / "password.pdf").read_bytes(), "needs a password"),
        (pdf("q 612 0 0 792 0 0 cm /Image Do Q"), "scan; run OCR"),
        (pdf(*[text("Downloaded from the Example University library")] * 3), "scan"),
        (pdf(text(SENTENCE * 3), "", "", ""), "scan"),
        (b"%PDF-1.4\n%%EOF", "damaged"),
        (pdf("", more={101: stream("not deflated", "/Filter /FlateDecode")}), "damaged"),
        (pdf("", more={2: "<< /Kids [2 0 R] >>"}), "refers to itself"),
        (pdf("", more={101: "3 0 R", 3: "101 0 R"}), "refers to itself"),
        (pdf("/X Do", **form("/X Do /X Do")), "refers to itself"),
        (pdf("", more={101: "[" * 99}), "50 levels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_refusal_names_its_cause(data, message):
    with pytest.raises(InputError, match=message):
        read_pdf(data)


def test_too_many_pages():
    with pytest.raises(InputError, match="5,000 pages"):
        read_pdf(pdf("", more={2: f"<< /Kids [{'100 0 R ' * 5001}] >>"}))


@pytest.mark.parametrize(
    ("limit", "value", "message"),
    [
        ("MAX_STREAM", 1, "once inflated"),
        ("MAX_TOKENS", 5, "operators on one page"),
        ("MAX_STRINGS", 2, "strings on one page"),
        ("MAX_STRING", 5, "one line"),
        ("MAX_RUNS", 1, "pieces of text"),
        ("MAX_STEPS", 100_000, "steps"),
    ],
)
def test_limits(monkeypatch, limit, value, message):
    content = zlib.compress(text(SENTENCE).encode() * 3 + b" " * (2 << 20))
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(InputError, match=message):
        read_pdf(pdf("", more={101: stream(content, "/Filter /FlateDecode")}))


def test_forms_that_multiply_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_STEPS", 100_000)
    names = "".join(f"/X{n} {n} 0 R" + " " for n in range(3, 40))
    forms = {n: stream(f"/X{n + 1} Do " * 9, "/Subtype /Form") for n in range(3, 40)}
    with pytest.raises(InputError, match="steps"):
        read_pdf(assemble(objects("/X3 Do", resources=f"/XObject << {names} >>") | forms))


def test_images_are_never_inflated(monkeypatch):
    monkeypatch.setattr(limits, "MAX_STREAM", 0)
    image = stream(zlib.compress(bytes(99)), "/Subtype /Image /Filter /FlateDecode")
    data = pdf(text(SENTENCE) + "/X Do", resources="/XObject << /X 3 0 R >>", more={3: image})
    assert texts(data) == [SENTENCE]
