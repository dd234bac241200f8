"""Markdown reading notes: a heading and a few bullets for each paper."""

from collections.abc import Iterable, Iterator

from paperclass.paper import Result
from paperclass.writers import links, phrasing
from paperclass.writers.safe import markdown_line, markdown_text


def render(results: Iterable[Result], folder: str) -> Iterator[str]:
    """The notes, one paper at a time."""
    yield "# Reading notes\n"
    for result in results:
        yield "\n" + "\n".join(_note(result, links.link(result, folder))) + "\n"


def _note(result: Result, link: links.Link) -> Iterator[str]:
    yield f"## {markdown_text(phrasing.title(result))}\n"
    if link.url:
        yield f"- **Source:** [{markdown_text(link.text)}]({link.url})"
    elif link.text:
        yield _bullet("Source", link.text)
    if result.error is not None:
        yield _bullet("Failed", links.error(result, link))
        return
    yield _bullet("Topics", " · ".join(phrasing.verdict(result)))
    if result.title_phrases:
        yield _bullet("Title", " · ".join(phrasing.phrases(result)))
    for role, sentence in phrasing.best_sentences(result).items():
        text = phrasing.cited(sentence) if sentence else phrasing.NOT_FOUND
        yield _bullet(phrasing.role_name(role), text)
    if outline := phrasing.outline(result):
        yield "- **Outline:**"
        yield from (f"{'  ' * depth}  - {markdown_line(heading)}" for depth, heading in outline)


def _bullet(name: str, text: str) -> str:
    return f"- **{markdown_text(name)}:** {markdown_text(text)}"
