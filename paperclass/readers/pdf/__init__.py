"""Read the text of a PDF. The stages, in order:

document (syntax, filters, encryption)  bytes to objects and pages
content, runs (fonts, glyphs, cmaps)    pages to runs of text
rows, junk, furniture, columns          runs to lines, in reading order
blocks, asides, front                   lines to paragraphs, captions, title and abstract
"""

from paperclass.readers.pdf.reader import read_pdf

__all__ = ["read_pdf"]
