"""JSON Lines: everything in a result, for programs."""

import json
from collections.abc import Iterable, Iterator

from paperclass.paper import Result, Section


def render(results: Iterable[Result]) -> Iterator[str]:
    """One line a result. It is all ASCII, so no character can pass for a line end."""
    for result in results:
        yield json.dumps(record(result), check_circular=False) + "\n"


def record(result: Result) -> dict[str, object]:
    """A result as plain dictionaries and lists."""
    origin: dict[str, object] = {"id": result.id, "source": result.source}
    if result.error is not None:
        return origin | {"error": result.error}
    classified = origin | {
        "title": result.title,
        "topics": [topic._asdict() for topic in result.topics],
        "topic_status": result.topic_status,
    }
    if result.unread_pages:
        classified["unread_pages"] = result.unread_pages
    if not result.roles:
        return classified
    return classified | {
        "title_phrases": [phrase._asdict() for phrase in result.title_phrases],
        "sections": [_section(section) for section in result.sections],
        "key_sentences": {
            role: [{"text": s.text, "probability": s.probability, "page": s.page} for s in ranked]
            for role, ranked in result.key_sentences.items()
        },
    }


def _section(section: Section) -> dict[str, object]:
    return {
        "heading": section.heading,
        "level": section.level,
        "class": section.kind,
        "sentences": [
            {"text": s.text, "role": s.role, "probability": s.probability, "page": s.page}
            for s in section.sentences
        ],
    }
