"""The frozen values that pass between the layers: a Paper goes in, a Result comes out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

Status = Literal["confident", "unsure", "out_of_scope", "no_text"]
Fields = tuple[tuple[str, str], ...]
Rows = tuple[tuple[str | int | float | None, ...], ...]
Pairs = list[tuple[str | None, str | None]]  # the gold answer and the guess, for each item
LabelSets = Sequence[Collection[str]]  # the labels of each of some papers


class Line(NamedTuple):
    """A printed line. What the format does not show is None."""

    text: str
    page: int | None = None  # counted from 1
    size: float | None = None  # points
    bold: bool | None = None
    italic: bool | None = None
    starts_paragraph: bool = False  # a gap or an indent sets it off from the line before
    aside: bool = False  # part of a caption, footnote, table or figure
    label: str = ""  # training data only, such as "sectionHeader"


class Sentence(NamedTuple):
    """A sentence, and its rhetorical role if it has one."""

    text: str
    role: str | None = None
    probability: float | None = None
    page: int | None = None
    aside: bool = False  # kept, but never a key sentence


class Section(NamedTuple):
    """A heading and what stands under it: `text` as read, or `sentences` once split."""

    heading: str
    text: str = ""
    sentences: tuple[Sentence, ...] = ()
    level: int | None = None  # 1 is the top; None where the format does not say
    kind: str | None = None  # the section class, such as "related_work"


class Phrase(NamedTuple):
    """A stretch of a title, and whether it names the problem, the method or the data."""

    text: str
    role: str


class Topic(NamedTuple):
    """A label that a topic model chose."""

    label: str
    probability: float


@dataclass(frozen=True)
class Paper:
    """One paper as it was read. Its body is `sections`, else `lines`, else `text`."""

    id: str = ""
    source: str = ""
    title: str = ""
    abstract: str = ""
    text: str = ""
    lines: tuple[Line, ...] = ()
    sections: tuple[Section, ...] = ()
    labels: tuple[str, ...] = ()
    phrases: tuple[Phrase, ...] = ()
    format: str = ""  # the reader's name, such as "ris": it says what `fields` mean
    fields: Fields = ()  # the record's own columns or tags, in order, for writers to keep
    unread_pages: tuple[int, ...] = ()  # of a PDF: scanned, or in a font that cannot be read

    @property
    def sentences(self) -> list[Sentence]:
        """Those of all its sections, in order."""
        return [sentence for section in self.sections for sentence in section.sentences]


class Segments(NamedTuple):
    """The parts of a paper that topic models read. None overlap, and any may be empty."""

    title: str = ""
    authors: str = ""
    abstract: str = ""
    introduction: str = ""
    body: str = ""  # all that no other segment holds, appendices included
    conclusion: str = ""
    references: str = ""


@dataclass(frozen=True)
class Result:
    """What paperclass says of one input. If `error` is set, the input could not be read."""

    id: str
    source: str
    title: str = ""
    topics: tuple[Topic, ...] = ()  # best first
    topic_status: Status = "no_text"
    title_phrases: tuple[Phrase, ...] = ()
    sections: tuple[Section, ...] = ()
    roles: tuple[str, ...] = ()  # those of the sentence model; empty after `classify`
    digest: tuple[Sentence, ...] = ()  # the key sentences of all roles, each role's best first
    error: str | None = None
    abstract: str = ""
    fingerprint: str = ""  # copies of one paper share it; empty if there is too little to tell
    format: str = ""
    fields: Fields = ()
    unread_pages: tuple[int, ...] = ()

    @property
    def key_sentences(self) -> dict[str, tuple[Sentence, ...]]:
        """Each role's key sentences, best first."""
        return {role: tuple(s for s in self.digest if s.role == role) for role in self.roles}


class Table(NamedTuple):
    """One part of a report: an evaluation, an explanation or a model's description."""

    title: str
    columns: tuple[str, ...]
    rows: Rows
    note: str = ""
    digits: int = 3  # decimals shown to people; JSON keeps them all
