"""Read the text of a PDF. The stages, in order:

document (syntax, filters, encryption)  bytes to objects and pages
content, runs (fonts, glyphs, cmaps)    pages to runs of text
rows, junk, furniture, columns          runs to lines, in reading order
blocks, asides, front                   lines to paragraphs, captions, title and abstract
"""

from paperclass.errors import InputError
from paperclass.paper import Line, Paper
from paperclass.readers.pdf import front, junk, limits, rows
from paperclass.readers.pdf.asides import mark_asides
from paperclass.readers.pdf.blocks import Block, Column, body_size, find_blocks
from paperclass.readers.pdf.columns import columns
from paperclass.readers.pdf.content import Interpreter, Page
from paperclass.readers.pdf.document import MALFORMED, Document
from paperclass.readers.pdf.furniture import strip_furniture
from paperclass.readers.pdf.glyphs import UNKNOWN, place_accents
from paperclass.text.words import compounds, mend

HEADER_ROOM = 1024  # bytes that may stand before "%PDF-"
ORNAMENTS = "■▪"  # some journals print one before each heading


def read_pdf(data: bytes) -> Paper:
    """A PDF's title and its lines in reading order. Raises InputError if it cannot be read."""
    pages, declared_title = _contents(_whole_pdf(data))
    blocks, unread = _blocks(pages)
    body = body_size(blocks)
    mark_asides(blocks, body)
    title = front.find_title(blocks, body, declared_title)
    abstract = front.find_abstract(blocks, title, body)
    return Paper(
        title=_clean(front.title_text(title)),
        abstract=_paragraph(abstract) if abstract else "",
        lines=_lines([block for block in blocks if block is not abstract]),
        format="pdf",
        unread_pages=tuple(sorted(unread)),
    )


def _whole_pdf(data: bytes) -> bytes:
    """The file from its header on, unless it is plainly something else, or only a part."""
    head = data[:HEADER_ROOM]
    if b"%PDF-" not in head:
        if any(tag in head.lower() for tag in (b"<html", b"<!doctype html", b"<head", b"<script")):
            raise InputError("this is a web page, not a PDF; download the paper itself")
        raise InputError(f"the file is {'not a PDF' if data else 'empty'}; download it again")
    if max(data.rfind(b"startxref"), data.rfind(b"%%EOF")) <= data.rfind(b" obj"):
        raise InputError("the PDF is truncated; download it again")
    return data[head.index(b"%PDF-") :]


def _contents(data: bytes) -> tuple[list[Page], str]:
    """The pages and the declared title, by the file's table of objects or else a search."""
    budget = limits.Budget()
    for rebuild in False, True:
        try:
            document = Document(data, budget, rebuild=rebuild)
            return list(map(Interpreter(document).page, document.pages())), document.title()
        except InputError:
            raise
        except (*MALFORMED, RecursionError):
            continue
    raise InputError("the PDF is damaged; download it again, or print it to a new PDF")


def _blocks(pages: list[Page]) -> tuple[list[Block], set[int]]:
    """The text in reading order, without junk and furniture; and the pages that gave none of it."""
    numbered = [(n, sheet) for n, page in enumerate(pages, 1) for sheet in rows.sheets(page.runs)]
    legible = junk.readable([sheet for _, sheet in numbered])
    sheets = strip_furniture(legible)
    junk.refuse_scan(sheets, len(pages))
    ordered = []
    for (page, _), sheet in zip(numbered, sheets):
        top = min((row.y for row in sheet), default=0.0)
        ordered += [Column(rows.lines(column), page, top) for column in columns(sheet)]
    garbled = {n for (n, a), b in zip(numbered, legible) if junk.is_mostly_lost([a], [b])}
    scanned = {n for n, page in enumerate(pages, 1) if page.pictured} - {c.page for c in ordered}
    return find_blocks(ordered), garbled | scanned


def _lines(blocks: list[Block]) -> tuple[Line, ...]:
    lines = []
    before = None  # the latest line of running text
    for block in blocks:
        for row, starts in zip(block.rows, block.paragraph_starts(None if block.aside else before)):
            if text := _clean(row.text):
                style = round(row.size, 1), block.bold, row.italic
                lines.append(Line(text, block.page, *style, starts, block.aside))
        before = before if block.aside else block.rows[-1]
    return tuple(lines)


def _paragraph(block: Block) -> str:
    text = "\n".join(_clean(row.text) for row in block.rows)
    return mend(text, compounds(text)).replace("\n", " ")


def _clean(text: str) -> str:
    if text.isascii():
        return text
    return " ".join(place_accents(text).replace(UNKNOWN, " ").lstrip(ORNAMENTS).split())
