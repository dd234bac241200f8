import gzip
import pickle

import pytest

from paperclass.readers import scan
from paperclass.structure.zones import segments
from tests.readers.reading import FIXTURES, only, saved

FILES = sorted((FIXTURES / "formats").iterdir())
TEXT_FILES = [path for path in FILES if path.suffix != ".pdf"]
TITLE = "A Naïve Decoder for Machine Translation"
ABSTRACT = (
    "We propose a naïve decoder for statistical machine translation. It translates phrases "
    "from left to right, and is 40% faster than beam search at equal BLEU."
)


def name(path):
    return path.name


def content(paper):
    return {key: value for key, value in vars(paper).items() if key not in ("id", "source")}


@pytest.mark.parametrize("path", FILES, ids=name)
def test_every_form_gives_the_same_title_and_abstract(path):
    parts = segments(only(path))
    assert (parts.title, " ".join(parts.abstract.split())) == (TITLE, ABSTRACT)


@pytest.mark.parametrize("path", FILES, ids=name)
def test_content_tells_the_format_where_no_name_does(path, tmp_path):
    data, expected = path.read_bytes(), content(only(path))
    assert content(only(data)) == expected
    assert content(only(saved(tmp_path / "download", data))) == expected
    assert content(only(saved(tmp_path / "export.txt", data))) == expected
    assert (
        content(only(saved(tmp_path / f"{path.name}.gz".upper(), gzip.compress(data)))) == expected
    )


@pytest.mark.parametrize("path", TEXT_FILES, ids=name)
def test_windows_line_ends_and_byte_order_mark_change_nothing(path, tmp_path):
    data = b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n")
    assert content(only(saved(tmp_path / path.name, data))) == content(only(path))
    assert content(only(data)) == content(only(path))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("path", [p for p in TEXT_FILES if p.suffix != ".xml"], ids=name)
def test_another_encoding_must_be_named(path, encoding, tmp_path):
    other = saved(tmp_path / path.name, path.read_text("utf-8").encode(encoding))
    if path.suffix != ".bib" or encoding != "cp1252":  # the BibTeX file is pure ASCII
        assert f"--encoding {encoding[:6]}" in only(other)
    assert content(only(other, encoding=encoding)) == content(only(path))


@pytest.mark.parametrize("path", FILES, ids=name)
def test_entries_can_be_sent_to_another_process(path):
    (entry,) = scan([path])
    assert pickle.loads(pickle.dumps(entry)).read() == entry.read()


@pytest.mark.parametrize(
    "text",
    [
        "Text, Speech and Dialogue\nA survey.",
        "Headlines\nKeywords: news, title, summary, text\nA survey.",
        "Text, Topics, and Tags\nA survey.",
        "[Draft] Parsing\nA survey.",
        "{a,b}@example.org\nA survey.",
        "Parsing\n" + "A line.\n" * 6 + "@article{cite-as,\n title = {Parsing}}",
    ],
)
def test_prose_that_resembles_another_format_stays_text(text):
    assert only(text.encode()).text == text


@pytest.mark.parametrize("path", TEXT_FILES, ids=name)
def test_a_byte_order_mark_outranks_the_encoding_of_the_batch(path, tmp_path):
    marked = saved(tmp_path / path.name, b"\xef\xbb\xbf" + path.read_bytes())
    assert content(only(marked, encoding="cp1252")) == content(only(path))


def test_an_abstract_in_markup_is_read_as_text():
    xml = "<jats:p>H<jats:sub>2</jats:sub>O flows.</jats:p><jats:p>p &lt; 0.1</jats:p>"
    assert only(f"Title,Abstract\nT,{xml}".encode()).abstract == "H2O flows. p < 0.1"
    html = "<p>A<br/>b if n<k and m>2</p><ul><li>c</li><li><a href='x'>d</a></li></ul>"
    assert only({"abstract": html}).abstract == "A b if n<k and m>2 c d"
    assert only({"abstract": "The <p> tag &lt;"}).abstract == "The <p> tag &lt;"
