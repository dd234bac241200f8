"""Articles in XML: JATS, BioMed Central's own schema, and GROBID's TEI.

The three nest their sections alike under different names, so one walk reads them all.
"""

import re
from collections.abc import Iterator
from html import unescape
from html.entities import html5
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from paperclass.errors import InputError
from paperclass.paper import Paper, Section

MAX_DEPTH = 200  # nested elements

# By root element: the paths to the title, to the abstract, and to the parts with sections.
_SCHEMAS = {
    "article": ("front//title-group/article-title", "front//abstract", ("body", "back")),
    "art": ("fm/bibl/title", "fm/abs", ("bdy", "bm")),
    "TEI": ("teiHeader//titleStmt/title", "teiHeader//abstract", ("text/body", "text/back")),
}
_HEADINGS = frozenset({"title", "st", "head"})
_REFERENCE_LISTS = frozenset({"ref-list", "refgrp", "listBibl"})
_REFERENCES = frozenset({"ref", "bibl", "biblStruct"})
_SECTIONS = frozenset({"sec", "div", "app", "ack"})
_BLOCKS = frozenset({"p", "s", "break", "lb", "item", "list-item"})  # words end at their edges
_ASIDES = frozenset(
    {"fig", "figure", "table-wrap", "table", "tbl", "supplementary-material", "suppl"}
    | {"disp-formula", "display-formula", "formula", "tex-math", "fn", "fn-group", "note"}
    | {"annotation"}  # a formula once more, in TeX
)


def read_xml(data: bytes) -> Paper:
    """The article's title, abstract, sections and references, without figures and footnotes."""
    root = _parse(data)
    articles = [root] if root.tag in _SCHEMAS else [e for e in root.iter() if e.tag in _SCHEMAS]
    if len(articles) != 1:
        raise InputError(f"the XML holds {len(articles)} JATS or TEI articles; give one a file")
    article = articles[0]
    title_path, abstract_path, part_paths = _SCHEMAS[article.tag]
    # An abstract with a type is a teaser or a summary for lay readers.
    abstracts = sorted(article.findall(abstract_path), key=lambda e: "abstract-type" in e.attrib)
    parts = [part for path in part_paths for part in article.findall(path)]
    return Paper(
        title=next(map(_text, article.findall(title_path)), ""),
        abstract="\n\n".join(s.text for s in _sections(abstracts[:1]) if s.text),
        sections=_sections(parts),
        format="xml",
    )


def without_tags(abstract: str) -> str:
    """Crossref and Europe PMC give abstracts as XML or HTML, and exports pass that on."""
    spaced = re.sub(r"</?(?:jats:)?(?:p|title|sec|h\d|br|li|ul|ol)(?: [^<>]*)?/?>", " ", abstract)
    bare = re.sub(r"</?(?:\w+:[\w-]+|[abi]|em|strong|su[bp]|span)(?: [\w:-]+=[^<>]*)?>", "", spaced)
    return " ".join(unescape(bare).split())


def _parse(data: bytes) -> Element:
    """The tree, without namespace prefixes. No DTD is fetched, and no entity may be declared."""
    builder = TreeBuilder()
    depth = 0

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        depth += 1
        if depth > MAX_DEPTH:
            raise InputError(f"the XML nests more than {MAX_DEPTH} deep; flatten it")
        builder.start(name.rpartition(":")[2], attributes)

    def end(name: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(name.rpartition(":")[2])

    def refuse(*declaration: object) -> None:
        raise InputError("the XML declares entities, which can expand without end; remove them")

    parser = expat.ParserCreate()
    parser.buffer_text = parser.specified_attributes = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = builder.data, refuse
    parser.UseForeignDTD(True)  # so that "&nbsp;" and its kind are looked up, not rejected
    parser.SkippedEntityHandler = lambda name, _: builder.data(html5.get(f"{name};", " "))
    try:
        parser.Parse(data.lstrip(), True)
    except InputError:
        raise
    except (expat.ExpatError, LookupError, ValueError) as error:  # the last two: a bad encoding
        raise InputError(f"the XML is damaged ({error}); download it again") from None
    return builder.close()


def _sections(parts: list[Element]) -> tuple[Section, ...]:
    found: list[tuple[Section, list[str]]] = [(Section(""), [])]
    for part in parts:
        for item in _walk(part, 1):
            if isinstance(item, Section):
                found.append((item, []))
            elif item:
                found[-1][1].append(item)
    return tuple(s._replace(text="\n\n".join(texts)) for s, texts in found if s.heading or texts)


def _walk(parent: Element, depth: int) -> Iterator[Section | str]:
    """Headings, as empty Sections, and paragraphs, in reading order."""
    if parent.text and parent.text.strip() and not len(parent):
        yield _text(parent)
    for element in parent:
        if element.tag in _REFERENCE_LISTS:
            if references := [_reference(e) for e in _references(element)]:
                yield Section("References", level=1)
                yield from references
        elif element.tag == "p":
            yield _text(element)
        elif element.tag in _SECTIONS and (heading := _heading(element, depth)):
            yield heading
            yield from _walk(element, depth + 1)
        elif element.tag not in _ASIDES | _HEADINGS | {"label", "object-id"}:
            yield from _walk(element, depth)


def _heading(section: Element, depth: int) -> Section | None:
    head = next((element for element in section if element.tag in _HEADINGS), None)
    if head is None:
        thanks = section.tag == "ack" and section.find("sec") is None
        return Section("Acknowledgements", level=1) if thanks else None
    number = head.get("n") or section.findtext("label") or ""
    level: int | None = depth
    if head.tag == "head" and depth == 1:  # GROBID nests nothing: only a number tells the level
        level = number.strip(".").count(".") + 1 if number else None
    return Section(" ".join(f"{number} {_text(head)}".split()), level=level)


def _references(parent: Element) -> Iterator[Element]:
    """The references in a list, which may be grouped in further lists."""
    for element in parent:
        if element.tag in _REFERENCES:
            yield element
        else:
            yield from _references(element)


def _reference(element: Element) -> str:
    """Names, titles and dates are elements of their own, often with no space between them."""
    return re.sub(r" (?=[.,;:)])|(?<=\() ", "", " ".join(" ".join(element.itertext()).split()))


def _text(element: Element) -> str:
    return " ".join(_running_text(element).split())


def _running_text(parent: Element) -> str:
    pieces = [parent.text or ""]
    for element in parent:
        note_mark = element.get("ref-type") == "fn" or element.get("type") == "foot"
        raised_citation = element.tag == "sup" and element.find("xref") is not None
        if element.tag in _ASIDES:
            pieces.append(" ")
        elif not (note_mark or raised_citation):
            text = _running_text(element)
            pieces.append(f" {text} " if element.tag in _BLOCKS else text)
        pieces.append(element.tail or "")
    return "".join(pieces)
