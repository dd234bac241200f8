"""Real PDFs: their text beside pypdf's, and their titles, headings and scope."""

import json
from contextlib import suppress
from statistics import fmean

import pypdf

import paperclass
from paperclass.paper import Table
from paperclass.text.words import words
from tests.benchmarks import harness
from tests.benchmarks.structure import name, top_level


def measure(data):
    bodies = {paper.id: body(paper) for paper in harness.papers(data / "rhetoric")}
    rows = []
    for folder in ("pdf", "publishers"):
        results = list(paperclass.batch(sorted((data / folder).glob("*.pdf")), jobs=2))
        truths = {p.stem: json.loads(p.read_bytes()) for p in (data / folder).glob("*.json")}
        known = [(r, truths[r.id]) for r in results if r.id in truths]
        texts = [(r, truth.get("body") or bodies[truth["id"]]) for r, truth in known]
        measures = {
            "read": [not result.error for result in results],
            "word triples found": [recall(text, body(r)) for r, text in texts],
            "word triples found by pypdf": [recall(text, by_pypdf(r.source)) for r, text in texts],
            "titles right": [name(r.title) == name(t["title"]) for r, t in known if t["title"]],
            "out of scope": [result.topic_status == "out_of_scope" for result, _ in known],
        }
        if folder == "publishers":  # the other folder's headings are a machine's
            found = [name(h) in top_level(r) for r, truth in known for h in truth["headings"]]
            measures["top-level headings found"] = found
        rows += [(folder, what, len(xs), 100 * fmean(xs)) for what, xs in measures.items()]
    return [Table("PDF", ("Folder", "Measure", "Of", "Percent"), tuple(rows), digits=1)]


def body(paper):
    return " ".join(sentence.text for section in paper.sections for sentence in section.sentences)


def by_pypdf(path):
    """Line-end hyphens are mended for it. A page that it refuses gives no text."""
    texts = []
    for page in pypdf.PdfReader(path).pages:
        with suppress(pypdf.errors.PyPdfError):
            texts.append(page.extract_text())
    return "\n".join(texts).replace("-\n", "")


def recall(truth, text):
    wanted, found = (set(zip(w, w[1:], w[2:])) for w in (words(truth), words(text)))
    return len(wanted & found) / len(wanted)
