"""One paper on the survey page."""

import html
from collections.abc import Iterator

from paperclass.paper import Result, Sentence
from paperclass.writers import links, phrasing
from paperclass.writers.safe import printable


def escape(text: str) -> str:
    """Text for an element or a quoted attribute."""
    return html.escape(printable(text))


def head(result: Result, link: links.Link) -> str:
    """The title with its phrases marked, and the link to the file."""
    title = "".join(
        f'<mark data-role="{escape(role)}">{escape(text)}</mark>' if role else escape(text)
        for text, role in phrasing.title_parts(result)
    )
    return f'<h2 dir="auto">{title}</h2><p class="origin">{_anchor(link.text, link.url)}</p>'


def body(result: Result, link: links.Link) -> Iterator[str]:
    """Topics, digest, abstract and outline; or what went wrong."""
    if result.error is not None:
        yield f'<p class="note">Failed: {escape(links.error(result, link))}</p>'
        return
    yield '<ul class="topics">'
    for topic in result.topics:
        yield f"<li>{escape(topic.label)} <b>{phrasing.confidence(topic)}</b></li>"
    yield from (f'<li class="note">{doubt}</li>' for doubt in phrasing.doubts(result))
    yield "</ul>"
    if any((best := phrasing.best_sentences(result)).values()):
        yield f"<dl>{''.join(_digest_line(role, best[role], link) for role in best)}</dl>"
    yield from _details(result)


def _details(result: Result) -> Iterator[str]:
    parts = {}
    if result.abstract:
        parts["abstract"] = f"<p>{escape(result.abstract)}</p>"
    if outline := phrasing.outline(result):
        items = (f'<li aria-level="{depth + 1}">{escape(text)}</li>' for depth, text in outline)
        parts["outline"] = f"<ol>{''.join(items)}</ol>"
    if parts:
        yield f"<details><summary>{' and '.join(parts).capitalize()}</summary>"
        yield from (*parts.values(), "</details>")


def _digest_line(role: str, sentence: Sentence | None, link: links.Link) -> str:
    name = f'<dt data-role="{escape(role)}">{escape(phrasing.role_name(role))}</dt>'
    if sentence is None:
        return f'{name}<dd class="none">{phrasing.NOT_FOUND}</dd>'
    url = f"{link.url}#page={sentence.page}" if link.url and sentence.page else ""
    page = _anchor(phrasing.page(sentence), url)
    return f"{name}<dd>{escape(sentence.text)} <small>{page}</small></dd>"


def _anchor(text: str, url: str) -> str:
    return f'<a href="{escape(url)}">{escape(text)}</a>' if url else escape(text)
