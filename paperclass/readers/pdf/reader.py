"""From the bytes of a PDF to a Paper."""

from paperclass.errors import InputError
from paperclass.paper import Line, Paper
from paperclass.readers.pdf import blocks, front, junk, rows
from paperclass.readers.pdf.asides import mark_asides
from paperclass.readers.pdf.blocks import Block
from paperclass.readers.pdf.columns import columns
from paperclass.readers.pdf.content import Interpreter, Run
from paperclass.readers.pdf.document import MALFORMED, Document
from paperclass.readers.pdf.furniture import strip_furniture
from paperclass.readers.pdf.glyphs import UNKNOWN, place_accents
from paperclass.readers.pdf.limits import MAX_FILE, MEGABYTE, Budget, too_much
from paperclass.text.words import mend

HEADER_ROOM = 1024  # bytes that may stand before "%PDF-"


def read_pdf(data: bytes) -> Paper:
    """A PDF's title and its lines in reading order. Raises InputError if it cannot be read."""
    pages = _runs(_whole_pdf(data))
    found = _blocks(pages)
    body = rows.body_size(row for block in found for row in block.rows)
    mark_asides(found, body)
    title = front.find_title(found, body)
    abstract = front.find_abstract(found, title, body)
    return Paper(
        title=_clean(front.title_text(title)),
        abstract=_clean(mend("\n".join(row.text for row in abstract.rows))) if abstract else "",
        lines=_lines([block for block in found if block is not abstract]),
        format="pdf",
    )


def _whole_pdf(data: bytes) -> bytes:
    """The file from its header on, unless it is plainly something else, or only a part."""
    if len(data) > MAX_FILE:
        raise too_much(f"is larger than {MAX_FILE // MEGABYTE} MB")
    head = data[:HEADER_ROOM]
    if b"%PDF-" not in head:
        if any(tag in head.lower() for tag in (b"<html", b"<!doctype html", b"<head", b"<script")):
            raise InputError("this is a web page, not a PDF; download the paper itself")
        raise InputError(f"the file is {'not a PDF' if data else 'empty'}; download it again")
    if max(data.rfind(b"startxref"), data.rfind(b"%%EOF")) <= data.rfind(b" obj"):
        raise InputError("the PDF is truncated; download it again")
    return data[head.index(b"%PDF-") :]


def _runs(data: bytes) -> list[list[Run]]:
    """Each page's runs: by the file's own table of objects, or failing that by a search."""
    budget = Budget()
    for rebuild in False, True:
        try:
            document = Document(data, budget, rebuild=rebuild)
            return list(map(Interpreter(document).runs, document.pages()))
        except InputError:
            raise
        except (*MALFORMED, RecursionError):
            continue
    raise InputError("the PDF is damaged; download it again, or print it to a new PDF")


def _blocks(pages: list[list[Run]]) -> list[Block]:
    """The text in reading order, without junk and furniture."""
    numbered = [(n, sheet) for n, runs in enumerate(pages, 1) for sheet in rows.sheets(runs)]
    sheets = strip_furniture(junk.readable([sheet for _, sheet in numbered]))
    if junk.length(sheets) < junk.MIN_TEXT * len(pages):
        raise InputError("the PDF has no text, so it is probably a scan; run OCR on it first")
    ordered = [
        (page, rows.lines(column), top)
        for (page, _), sheet in zip(numbered, sheets)
        for top in [min((row.y for row in sheet), default=0.0)]
        for column in columns(sheet)
    ]
    usual = blocks.leadings([column for _, column, _ in ordered])
    return [
        block for page, column, top in ordered for block in blocks.blocks(column, page, usual, top)
    ]


def _lines(found: list[Block]) -> tuple[Line, ...]:
    lines = []
    before = None  # the latest line of running text
    for block in found:
        starts = blocks.paragraph_starts(block, None if block.aside else before)
        for row, start in zip(block.rows, starts):
            style = round(row.size, 1), blocks.is_bold(row), blocks.is_italic(row)
            if text := _clean(row.text):
                lines.append(Line(text, block.page, *style, start, block.aside))
        before = before if block.aside else block.rows[-1]
    return tuple(lines)


def _clean(text: str) -> str:
    return text if text.isascii() else " ".join(place_accents(text).replace(UNKNOWN, " ").split())
