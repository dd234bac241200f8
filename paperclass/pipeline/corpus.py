"""A labelled corpus: reading it, tidying its labels, and saying what was found."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple
from unicodedata import normalize

from paperclass.errors import CorpusError, InputError
from paperclass.paper import Result
from paperclass.pipeline.tasks import Example

OnError = Callable[[Result], None]  # told of each input that cannot be read; it may raise

RARE = 5  # a label with fewer papers is learned, but poorly
_MOST_ONE_OFFS = 20  # labels of one paper each; more, if they are the majority, are free keywords
_LISTED = 8  # names in one message


class Corpus(NamedTuple):
    """The usable examples, and notes for people on what was read."""

    examples: list[Example]
    notes: dict[str, str]
    left_out: Sequence[Example] = ()  # labelled, but of no use


def refuse(failed: Result) -> None:
    """The OnError that lets no unreadable input pass."""
    raise InputError(failed.error)


def gather(
    task: str, prepared: Iterable[Example | Result], on_error: OnError, known: Sequence[str] = ()
) -> Corpus:
    """Keep what can be learned from. Labels are spelled as in `known`, if they are there."""
    examples, unread = list[Example](), 0
    for item in prepared:
        if isinstance(item, Result):
            on_error(item)
            unread += 1
        else:
            examples.append(item._replace(fingerprint=item.fingerprint or f"#{len(examples)}"))
    if not examples:
        raise CorpusError("no paper could be read from the corpus")
    corpus = Corpus(examples, {"papers": str(len(examples))})
    if task == "topics":
        corpus = _labelled(examples, known)
    return corpus._replace(notes=corpus.notes | ({"unreadable": str(unread)} if unread else {}))


def require_distinct_ids(examples: Iterable[Example]) -> None:
    """Refuse a corpus whose answers could not be told apart."""
    if repeated := _repeated_ids(examples):
        raise CorpusError(f"duplicate ids: {listing(repeated)}. Give each paper an id of its own")


def _repeated_ids(examples: Iterable[Example]) -> list[str]:
    """The ids that one file gives to more than one paper."""
    counts = Counter((example.id, example.source) for example in examples)
    return [id for (id, _), n in counts.items() if n > 1]


def listing(names: Sequence[str]) -> str:
    """A few names, and how many more there are."""
    more = len(names) - _LISTED
    return "; ".join(names[:_LISTED]) + (f"; and {more} more" if more > 0 else "")


def _labelled(read: list[Example], known: Sequence[str]) -> Corpus:
    labelled = [example for example in read if example.labels]
    if not labelled:
        raise CorpusError(
            'the corpus has no labels: give records "labels", a table a labels column '
            "(see --column), references keywords, or a folder one subfolder for each label"
        )
    examples = [example for example in labelled if example.features is not None]
    if not examples:
        raise CorpusError("no labelled paper has a title, an abstract or any text")
    spelled = spellings([label for example in examples for label in example.labels], known)
    examples = [e._replace(labels=tuple(sorted({spelled[x] for x in e.labels}))) for e in examples]
    kept, one_offs = _without_one_offs(examples, known)
    ranked = sorted(_sizes(kept).items(), key=lambda item: (-item[1], item[0]))
    papers = len({example.fingerprint for example in kept})
    notes = {
        "papers": papers,
        "labels": len(ranked),
        "commonest labels": listing([f"{label} ({n})" for label, n in ranked if n >= RARE]),
        f"rare labels, with under {RARE} papers": listing(
            [f"{label} ({n})" for label, n in ranked if n < RARE]
        ),
        "one-off keywords, left out": one_offs,
        "labels merged, differing in case or spacing": listing(
            [f"{old!r} as {new!r}" for old, new in sorted(spelled.items()) if old != new]
        ),
        "duplicate papers, merged": len(kept) - papers,
        "duplicate ids": listing(_repeated_ids(kept)),
        "skipped, with no label": len(read) - len(labelled),
        "skipped, with one-off keywords only": len(examples) - len(kept),
        "skipped, with no text": len(labelled) - len(examples),
    }
    used = {(example.id, example.source) for example in kept}
    left_out = [example for example in labelled if (example.id, example.source) not in used]
    return Corpus(kept, {name: str(note) for name, note in notes.items() if note}, left_out)


def _without_one_offs(examples: list[Example], known: Sequence[str]) -> tuple[list[Example], int]:
    """Free keywords teach nothing, and each would cost as much to learn as a real label."""
    sizes = _sizes(examples)
    one_offs = {label for label, n in sizes.items() if n == 1 and label not in known}
    if len(one_offs) <= max(_MOST_ONE_OFFS, len(sizes) / 2):
        return examples, 0
    if len(one_offs) == len(sizes):
        raise CorpusError(
            f"no two papers share a label, such as {min(one_offs)!r}: put ; between labels, "
            "or name another column with --column labels=HEADER"
        )
    kept = [e._replace(labels=tuple(x for x in e.labels if x not in one_offs)) for e in examples]
    return [example for example in kept if example.labels], len(one_offs)


def _sizes(examples: Sequence[Example]) -> Counter[str]:
    """How many papers have each label. Copies count once."""
    held = {(example.fingerprint, label) for example in examples for label in example.labels}
    return Counter(label for _, label in held)


def spellings(labels: Iterable[str], preferred: Sequence[str] = ()) -> dict[str, str]:
    """Each label's commonest spelling, among those that differ only in case or spacing."""

    def key(label: str) -> str:
        return "".join(normalize("NFKC", label).casefold().split())

    counts = Counter(labels)
    ranked = sorted(counts, key=lambda label: (-counts[label], label))
    best = {key(label): label for label in reversed([*preferred, *ranked])}
    return {label: best[key(label)] for label in counts}
