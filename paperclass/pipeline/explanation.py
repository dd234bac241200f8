"""Why a paper got its answers, and what a model holds."""

import json
from collections.abc import Iterator, Sequence

from paperclass.learn.linear import Linear
from paperclass.paper import Paper, Segments, Table
from paperclass.pipeline.stages import Stages
from paperclass.pipeline.training import notes_table
from paperclass.pipeline.workers import attempt
from paperclass.readers import Entry
from paperclass.store import Model, as_record
from paperclass.structure.zones import segments
from paperclass.titles.chunker import chunks, title_bigrams, title_signouns

_EDGE_WORDS = 8  # shown from each end of a zone


def explain(entry: Entry, stages: Stages, tasks: Sequence[str]) -> list[Table]:
    """The zones found, then each task's arithmetic."""
    return attempt(lambda paper: list(_steps(paper, stages, tasks)), entry)


def _steps(paper: Paper, stages: Stages, tasks: Sequence[str]) -> Iterator[Table]:
    parts = segments(paper)
    structured = stages.structured(paper, parts.title)
    yield _zones(paper, parts)
    for task in tasks:
        model = stages.model(task)
        if task == "topics":
            yield _title(parts.title)
            yield from model.explain(parts)
        else:
            yield from model.explain(paper if task == "headings" else structured)


def describe(model: Model) -> list[Table]:
    """A model's task, origin, labels, settings and strongest features."""
    card = {"task": model.task, "method": model.method, **model.origin}
    labels = Table("Labels", ("Label",), tuple((label,) for label in model.labels))
    return [notes_table("Model", card), labels, *model.learned.describe()]


def dump(model: Model) -> str:
    """All that a model holds, as JSON, with its packed weights written out."""

    def plain(part: object) -> object:
        if isinstance(part, Linear):
            return {"bias": part.bias, "weights": [*map(part.weights, range(part.features))]}
        return part.hex() if isinstance(part, bytes) else as_record(part)

    card = {"task": model.task, "method": model.method, "labels": model.labels}
    return json.dumps(card | {"origin": dict(model.origin), "model": model.learned}, default=plain)


def _zones(paper: Paper, parts: Segments) -> Table:
    rows = []
    for name, text in parts._asdict().items():
        words = text.split()
        long = len(words) > 2 * _EDGE_WORDS
        shown = [*words[:_EDGE_WORDS], "…", *words[-_EDGE_WORDS:]] if long else words
        rows.append((name, len(words), " ".join(shown)))
    return Table(f"Zones of {paper.id}", ("Zone", "Words", "Text"), tuple(rows))


def _title(title: str) -> Table:
    rows = tuple((chunk.separator, title[chunk.start : chunk.end]) for chunk in chunks(title))
    features = ", ".join([*title_bigrams(title), *title_signouns(title)]) or "none"
    note = f"Title Bi-Gram and Title SigNoun features: {features}."
    return Table("Chunks of the title", ("After", "Chunk"), rows, note)
