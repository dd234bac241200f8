"""One paper's way through the stages, from a Paper to a Result."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass, replace
from typing import Any

from paperclass.errors import SettingError
from paperclass.paper import Paper, Result, Segments
from paperclass.store import Model, bundled
from paperclass.structure.zones import segments
from paperclass.topics.model import Verdict

_FEWEST_LETTERS = 20  # "Editorial" twice is not one paper twice
_PUNCTUATION = bytes(c for c in range(128) if not chr(c).isalnum())
_OPENING = 100  # letters of an abstract: exports add a copyright line, and PDFs their keywords


@dataclass(frozen=True)
class Stages:
    """The user's models, each in place of the bundled one of its task, and how to choose topics."""

    models: tuple[Model, ...] = ()
    top: int | None = None
    threshold: float | None = None

    def __post_init__(self) -> None:
        if not all(isinstance(model, Model) for model in self.models):
            raise SettingError("a model comes from `paperclass.load` or `paperclass.train`")
        tasks = [model.task for model in self.models]
        if twice := [task for task in tasks if tasks.count(task) > 1]:
            raise SettingError(f"two models are for {twice[0]}: give one for each task")
        if self.top is not None and self.top < 1:
            raise SettingError("--top must be 1 or more")
        if self.threshold is not None and not 0 <= self.threshold <= 1:
            raise SettingError("--threshold is a probability, from 0 to 1")

    def model(self, task: str) -> Any:
        """What was learned for a task."""
        return (next((m for m in self.models if m.task == task), None) or bundled(task)).learned

    def classify(self, paper: Paper) -> Result:
        """The paper's topics."""
        parts, model = segments(paper), self.model("topics")
        verdict = self._routed(model.decide(model.settings.features(parts)))
        return Result(
            paper.id,
            paper.source,
            parts.title,
            verdict.chosen,
            verdict.status,
            abstract=paper.abstract,
            fingerprint=fingerprint(parts),
            format=paper.format,
            fields=paper.fields,
            unread_pages=paper.unread_pages,
        )

    def analyze(self, paper: Paper) -> Result:
        """The paper's topics, title phrases, sections and key sentences."""
        result, model = self.classify(paper), self.model("sentences")
        paper = self.structured(paper, result.title)
        sections, digest = model.label(paper)
        abstracts = (section.sentences for section in sections if section.kind == "abstract")
        found = (s.text for sentences in abstracts for s in sentences if not s.aside)
        return replace(
            result,
            abstract=result.abstract or " ".join(found),
            title_phrases=paper.phrases,
            sections=sections,
            roles=tuple(model.labels),
            digest=digest,
        )

    def structured(self, paper: Paper, title: str | None = None) -> Paper:
        """The paper with its title, phrases, sections and sentences, as `rhetoric` takes it."""
        from paperclass.structure.outline import outline  # `classify` starts faster without

        title = segments(paper).title if title is None else title
        sections = outline(paper, self.model("headings"), self.model("sections"))
        phrases = self.model("titles").phrases(title)
        return replace(paper, title=title, sections=sections, phrases=phrases)

    def _routed(self, verdict: Verdict) -> Verdict:
        """The model's own choice, unless `top` or `threshold` overrules it."""
        if not verdict.ranked or (self.top is None and self.threshold is None):
            return verdict
        least = self.threshold or 0.0
        chosen = tuple(topic for topic in verdict.ranked[: self.top] if topic.probability >= least)
        return Verdict(verdict.status if chosen else "unsure", chosen)


def fingerprint(parts: Segments) -> str:
    """A digest of the title and the abstract's opening, or else of all the text."""
    if parts.title and parts.abstract:
        letters = _letters(parts.title) + _letters(parts.abstract[: 3 * _OPENING])[:_OPENING]
    else:
        letters = _letters("".join(parts))
    digest = hashlib.sha256(letters).hexdigest()[:16]
    return digest if len(letters) >= _FEWEST_LETTERS else ""


def _letters(text: str) -> bytes:
    """What formats agree on: no case, spacing, punctuation, accents or ligatures."""
    if not text.isascii():
        text = re.sub(r"[^\0-\x7f](?<!\w)", "", unicodedata.normalize("NFKD", text))
    return text.casefold().encode().translate(None, _PUNCTUATION)
