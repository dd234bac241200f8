"""Small, uncompressed PDFs for the tests. All their text is invented."""

from paperclass.readers.pdf import read_pdf

CATALOG, PAGES, FIRST_PAGE = 1, 2, 100
FONTS = {"R": "Times-Roman", "B": "Times-Bold", "I": "Times-Italic", "C": "Courier"}
SENTENCE = "Garden snails prefer the shaded side of a wall."


def stream(data, entries=""):
    data = data.encode("latin-1") if isinstance(data, str) else data
    return f"<< /Length {len(data)} {entries} >>\nstream\n".encode() + data + b"\nendstream"


def objects(*contents, font="null", page="", resources=""):
    """The objects of a document with these pages. /F is `font`; numbers 3 to 99 are free."""
    fonts = "".join(f"/{k} << /Subtype /Type1 /BaseFont /{name} >>" for k, name in FONTS.items())
    numbers = range(FIRST_PAGE, FIRST_PAGE + 2 * len(contents), 2)
    found = {
        CATALOG: f"<< /Type /Catalog /Pages {PAGES} 0 R >>",
        PAGES: f"<< /Type /Pages /Kids [{' '.join(f'{n} 0 R' for n in numbers)}]"
        f" /Count {len(contents)} /MediaBox [0 0 612 792]"
        f" /Resources << /Font << {fonts} /F {font} >> {resources} >> >>",
    }
    for number, content in zip(numbers, contents):
        found[number] = f"<< /Type /Page /Parent {PAGES} 0 R /Contents {number + 1} 0 R {page} >>"
        found[number + 1] = stream(content)
    return found


def assemble(numbered, before=b"%PDF-1.7\n", trailer=""):
    """A file of these objects, or an update to the file `before`."""
    data, table = bytearray(before), "xref\n0 1\n0000000000 65535 f \n"
    for number, body in numbered.items():
        table += f"{number} 1\n{len(data):010} 00000 n \n"
        body = body.encode("latin-1") if isinstance(body, str) else body
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    table += f"trailer\n<< /Size {max(numbered) + 1} /Root {CATALOG} 0 R {trailer} >>\n"
    return bytes(data) + f"{table}startxref\n{len(data)}\n%%EOF\n".encode()


def pdf(*contents, more=None, **settings):
    return assemble(objects(*contents, **settings) | (more or {}))


def text(words, x=72, y=100, font="R", size=10):
    """A line whose baseline lies `y` points below the top of the page."""
    return f"BT /{font} {size} Tf {x} {792 - y} Td ({words}) Tj ET\n"


def prose(name, x=72, y=100, count=6, size=10, font="R"):
    """A paragraph 20 em wide, whose lines start with "name a", "name b" and so on."""
    return "".join(
        text(
            f"{name} {chr(97 + n)} the snails go over the wall and then rest in",
            x,
            y + 1.2 * size * n,
            font,
            size,
        )
        for n in range(count)
    )


def texts(data):
    return [line.text for line in read_pdf(data).lines]


def shown(operators, **settings):
    """The line that these text operators make, under a plain one."""
    content = text(SENTENCE) + f"BT /R 10 Tf 72 600 Td {operators} ET"
    return " | ".join(texts(pdf(content, **settings))[1:])
