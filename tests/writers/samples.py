"""Invented results for the writers' tests."""

import io
from dataclasses import replace

from paperclass.paper import Phrase, Result, Section, Sentence, Topic
from paperclass.writers import write

PROBLEM = Sentence("Recipes lack structure.", "problem", 0.71, 1)
METHOD = Sentence("We tag each step with a lattice.", "method", 0.9, 2)
RUNNER_UP = Sentence("The lattice is pruned.", "method", 0.6, 3)
RESULT = Sentence("Accuracy rises to 91%.", "result", 0.8, None)

CLASSIFIED = Result(
    id="p1",
    source="papers/p1.pdf",
    title="Lattices for Recipe Parsing",
    topics=(Topic("Parsing", 0.93), Topic("Tagging, Chunking", 0.61)),
    topic_status="confident",
)
ANALYZED = replace(
    CLASSIFIED,
    title_phrases=(Phrase("Lattices", "method"), Phrase("Recipe Parsing", "problem")),
    sections=(
        Section("1 Introduction", sentences=(PROBLEM,), level=1, kind="introduction"),
        Section("2 Model", sentences=(METHOD,), level=1, kind="method"),
        Section("2.1 Pruning", sentences=(RUNNER_UP, RESULT), level=2, kind="method"),
    ),
    roles=("problem", "method", "data", "result"),
    digest=(PROBLEM, METHOD, RUNNER_UP, RESULT),
)
FAILED = Result("scan", "papers/scan.pdf", error="it has no text: run OCR first")


def saying(text):
    """A result with this text in every place where an input can put it."""
    sentence = Sentence(text, text, 0.5, 1)
    return Result(
        id=text,
        source=text,
        title=text,
        topics=(Topic(text, 0.5),),
        topic_status="unsure",
        title_phrases=(Phrase(text, text),),
        sections=(Section(text, sentences=(sentence,), level=1, kind=text),),
        roles=(text,),
        digest=(sentence,),
        abstract=text,
    )


def written(format, *results, **options):
    """The output, after a strict trip through UTF-8."""
    out = io.StringIO(newline="")
    write(iter(results), format, out, **options)
    return out.getvalue().encode().decode()


def from_record(format, *fields):
    """The classified paper, as if it came from a record with these (name, value) fields."""
    return replace(CLASSIFIED, source=f"export.{format}", format=format, fields=fields)
