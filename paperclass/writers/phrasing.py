"""What the formats for people say about a result, so that they all say it alike."""

from collections.abc import Iterator
from pathlib import PurePath

from paperclass.paper import Result, Sentence, Topic

_STATUS_NOTES = {
    "confident": "",
    "unsure": "unsure: check by hand",
    "out_of_scope": "out of scope for this model: use paperclass train to teach it your field",
    "no_text": "too little English text to tell",
}
NOT_FOUND = "none found"


def title(result: Result) -> str:
    """The title, or what can stand for it."""
    return result.title.strip() or result.id or "Untitled"


def origin(result: Result) -> str:
    """The file, and which record of it, unless the file is this paper alone."""
    if PurePath(result.source).stem == result.id:
        return result.source
    return ", ".join(filter(None, (result.source, result.id)))


def confidence(topic: Topic) -> str:
    """A whole percentage. Rounding never claims certainty."""
    return f"{min(topic.probability, 0.99):.0%}"


def role_name(role: str) -> str:
    """A role as a heading."""
    return role[:1].upper() + role[1:]


def best_sentences(result: Result) -> dict[str, Sentence | None]:
    """The digest: each role's best sentence, where it has one."""
    return {role: ranked[0] if ranked else None for role, ranked in result.key_sentences.items()}


def page(sentence: Sentence) -> str:
    """Where the sentence starts, if the format has pages."""
    return f"(p. {sentence.page})" if sentence.page else ""


def cited(sentence: Sentence) -> str:
    """The sentence and its page."""
    return f"{sentence.text} {page(sentence)}".rstrip()


def outline(result: Result) -> list[tuple[int, str]]:
    """Each heading and its depth: 0 at the top, and never more than one below the last."""
    headings: list[tuple[int, str]] = []
    above: list[int] = []
    for section in result.sections:
        if section.heading.strip():
            level = section.level or 1
            above = [other for other in above if other < level] + [level]
            headings.append((len(above) - 1, section.heading))
    return headings


def title_parts(result: Result) -> Iterator[tuple[str, str]]:
    """The whole title in stretches, each with its phrase's role or with none."""
    text, done = title(result), 0
    for phrase in result.title_phrases:
        start = text.find(phrase.text, done)
        if start >= 0:
            yield text[done:start], ""
            yield phrase.text, phrase.role
            done = start + len(phrase.text)
    yield text[done:], ""


def doubts(result: Result) -> list[str]:
    """The reasons not to trust the answers."""
    pages = ", ".join(map(str, result.unread_pages))
    unread = pages and f"no text could be read on p. {pages}"
    return list(filter(None, (_STATUS_NOTES[result.topic_status], unread)))


def verdict(result: Result) -> list[str]:
    """Each topic with its confidence, then any reason for doubt."""
    return [f"{topic.label} {confidence(topic)}" for topic in result.topics] + doubts(result)


def phrases(result: Result) -> list[str]:
    """Each phrase of the title, with its role."""
    return [f"{text} ({role})" for text, role in result.title_phrases]
