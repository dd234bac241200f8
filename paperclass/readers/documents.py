"""Files that hold one paper each: PDF, XML, Markdown and plain text."""

import os

from paperclass.paper import Paper
from paperclass.readers import streams

_SECONDS_PER_BYTE = {"pdf": 1e-7, "xml": 2e-7, "markdown": 1e-7, "text": 3e-9}
FORMATS = frozenset(_SECONDS_PER_BYTE)


def cost(size: int, format: str) -> float:
    """Roughly how many seconds it takes to read a paper of `size` bytes."""
    return size * _SECONDS_PER_BYTE[format]


def read_file(path: str, format: str, encoding: str) -> Paper:
    """The paper in a file, which may be gzipped."""
    with streams.opened(path) as file:
        streams.check_size(os.path.getsize(path), streams.limit(format))
        with streams.inflated(file) as stream:
            return parse(streams.read_all(stream, format), format, encoding)


def parse(data: bytes, format: str, encoding: str) -> Paper:
    """The paper in `data`. Each parser is imported when it is first needed."""
    if format == "pdf":
        from paperclass.readers.pdf import read_pdf

        return read_pdf(data)
    if format == "xml":
        from paperclass.readers.articles import read_xml

        return read_xml(data)  # XML names its own encoding
    text = streams.decode(data, encoding)
    if format == "markdown":
        from paperclass.readers.markdown import read_markdown

        return read_markdown(text)
    return Paper(text=text, format="text")
