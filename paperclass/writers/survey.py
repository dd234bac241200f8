"""The survey: one self-contained HTML page. It reads without its script, which only filters."""

import base64
import hashlib
import pkgutil
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from paperclass.paper import Result
from paperclass.writers import card, links
from paperclass.writers.card import escape

_FLAGS = {
    "unsure": "Unsure",
    "out_of_scope": "Out of scope",
    "no_text": "No text",
    "duplicate": "Duplicates",
    "failed": "Failed",
}

_PAGE = """\
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; \
form-action 'none'; style-src '{style_hash}'; script-src '{script_hash}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
<form id="filters" role="search">
<header><p>paperclass</p><h1>{title}</h1></header>
<input type="search" name="words" aria-label="Search" placeholder="Search titles and sentences">
<fieldset id="flags"><legend>Show</legend>{flags}</fieldset>
<fieldset id="chart"><legend>Topics</legend>{chart}</fieldset>
</form>
<main>
<p id="summary"><span id="count" role="status"></span>
<button hidden>Show all</button></p>
{articles}
</main>
<script>{script}</script>
</body>
</html>
"""


class _Entry(NamedTuple):
    """What the page keeps of a result."""

    origin: str
    labels: list[str]
    status: str
    fingerprint: str
    head: str
    body: str


def render(results: Iterable[Result], folder: str) -> Iterator[str]:
    """The page, once the last result is in: the chart at its top counts them all."""
    entries = [_entry(result, links.link(result, folder)) for result in results]
    counts = Counter(label for entry in entries for label in entry.labels)
    ranked = sorted(counts, key=lambda label: (-counts[label], label))
    keys = {label: str(rank) for rank, label in enumerate(ranked)}
    copies = _copies(entries)
    flags = Counter(entry.status for entry in entries) + Counter(duplicate=len(copies))
    style, script = _asset("survey.css"), _asset("survey.js")
    most = max(counts.values(), default=1)
    bars = (_choice("topic", keys[x], x, counts[x], _bar(counts[x] / most)) for x in ranked)
    yield _PAGE.format(
        title=f"Survey of {len(entries):,} paper{'' if len(entries) == 1 else 's'}",
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        flags=_choice("flag", "", "All", len(entries))
        + "".join(_choice("flag", f, name, flags[f]) for f, name in _FLAGS.items() if flags[f]),
        chart=_choice("topic", "", "All topics", len(entries)) + "".join(bars),
        articles="\n".join(_articles(entries, keys, copies)),
    )


def _entry(result: Result, link: links.Link) -> _Entry:
    return _Entry(
        link.text,
        [topic.label for topic in result.topics],
        result.topic_status if result.error is None else "failed",
        result.fingerprint,
        card.head(result, link),
        "".join(card.body(result, link)),
    )


def _copies(entries: list[_Entry]) -> dict[int, int]:
    """For each paper with copies, the next of them; the last leads back to the first."""
    groups: dict[str, list[int]] = {}
    for number, entry in enumerate(entries):
        if entry.fingerprint:
            groups.setdefault(entry.fingerprint, []).append(number)
    rings = (zip(group, group[1:] + group[:1]) for group in groups.values() if len(group) > 1)
    return {number: following for ring in rings for number, following in ring}


def _articles(entries: list[_Entry], keys: dict[str, str], copies: dict[int, int]) -> Iterator[str]:
    for number, entry in enumerate(entries):
        flags, note = entry.status, ""
        if (copy := copies.get(number)) is not None:
            flags += " duplicate"
            name = escape(entries[copy].origin or "another input")
            note = f'<p class="note">Duplicate of <a href="#paper-{copy}">{name}</a></p>'
        topics = " ".join(keys[label] for label in entry.labels)
        yield (
            f'<article id="paper-{number}" data-topic="{topics}" data-flag="{flags}">'
            f"{entry.head}{note}{entry.body}</article>"
        )


def _choice(group: str, key: str, name: str, count: int, bar: str = "") -> str:
    """A radio button: however many there are, a group is one stop for the Tab key."""
    return (
        f'\n<label><input type="radio" name="{group}" value="{key}"{"" if key else " checked"}>'
        f"<span>{escape(name)}</span> <b>{count:,}</b>{bar}</label>"
    )


def _bar(share: float) -> str:
    return f'<svg aria-hidden="true"><rect width="{share:.1%}" height="100%" rx="2"/></svg>'


def _asset(name: str) -> str:
    """A browser hashes inline text with plain line ends, whatever the checkout has."""
    return (pkgutil.get_data("paperclass.writers", name) or b"").decode().replace("\r\n", "\n")


def _hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
