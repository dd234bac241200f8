"""What the bundled sentence model learns from: full papers, abstracts, and excerpts on data.

The papers and abstracts seldom mark Data, so there a sentence without a role may well be Data. It
is learned from excerpts instead: the marked sentences, those that `_DATA_STATEMENT` matches
(model-labelled), and as counter-examples only sentences that have another role or mention no data.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from pathlib import Path

from paperclass.paper import Paper, Sentence
from paperclass.pipeline.stages import Stages
from paperclass.readers import scan
from paperclass.rhetoric.stacked import ONLY
from paperclass.rhetoric.wording import wording

_ABSTRACT_ROLES = {"objective": "problem", "method": "method", "result": "result"}
_SAMPLED = 5  # of the sentences that have no role and mention no data, one in so many is kept
_REPEATS = 2  # of each statement, so that it outranks a passing mention

# Both are matched against a sentence's shapes (see `rhetoric.wording`).
_MENTIONS_DATA = re.compile(r"MATERIAL|CASES|\bdata\b")
_DATA_STATEMENT = re.compile(
    r"""
      \bwe\ (\w+\ ){0,2}(use|evaluate|conduct|perform|train|test|experiment|analy[sz]e|GATHERED)
        \ (\S+\ ){0,12}MATERIAL
    | \b(experiment|evaluation)\ (is|are|was|were)\ (\S+\ ){1,10}MATERIAL
    | MATERIAL\ (\S+\ ){0,3}(consist|contain|comprise)\ (\S+\ ){0,3}0
    | (CASES|MATERIAL|\bdata)\ (\S+\ ){0,10}(was|were)\ (\w+\ )?(GATHERED|include)
    | \bwe\ (\w+\ )?GATHERED\ (\S+\ ){0,5}(CASES|data\b)
    | \b(of|from|with|on|among|include|involve)\ 0\ (\w+\ ){0,3}CASES
    """,
    re.VERBOSE,
)
_FINDING = re.compile(r"\b(outperform|achieve|show|improve|significantly|than|%)")


def sentence_corpus(data: Path) -> list[Paper]:
    """The structured training papers. Excerpts have the id of their paper."""
    papers = load(data, "rhetoric")
    abstracts = [_relabelled(paper, _as_in_papers) for paper in load(data, "abstracts")]
    marked = list(map(marked_only, load(data, "data_used")))
    unmarked = [_relabelled(paper, _unmarked_if_on_data) for paper in abstracts]
    labelled = [_relabelled(paper, _as_excerpt) for paper in papers + unmarked]
    statements = [_relabelled(p, lambda _, s: s if _states_data(s) else None) for p in labelled]
    excerpts = marked + labelled + [paper for paper in statements if paper.sentences] * _REPEATS
    return papers + abstracts + [replace(paper, fields=((ONLY, "data"),)) for paper in excerpts]


def load(data: Path, name: str) -> list[Paper]:
    """One of the public data sets, structured. A paper that is in two of them has one id."""
    papers = (Stages().structured(entry.read()) for entry in scan([data / name]))
    return [replace(paper, id=dict(paper.fields).get("ncg_id") or paper.id) for paper in papers]


def marked_only(paper: Paper) -> Paper:
    """The paper less its sentences without a role."""
    return _relabelled(paper, lambda _, sentence: sentence if sentence.role else None)


def _relabelled(paper: Paper, change: Callable[[int, Sentence], Sentence | None]) -> Paper:
    """Change or drop each sentence, given its place in its section."""
    sections = (
        section._replace(sentences=tuple(filter(None, map(change, count(), section.sentences))))
        for section in paper.sections
    )
    return replace(paper, sections=tuple(sections))


def _as_in_papers(_: int, sentence: Sentence) -> Sentence:
    return sentence._replace(role=_ABSTRACT_ROLES.get(sentence.role or ""))


def _unmarked_if_on_data(_: int, sentence: Sentence) -> Sentence:
    """An abstract's method or result may be its statement of data too."""
    return sentence._replace(role=None) if _MENTIONS_DATA.search(_shapes(sentence)) else sentence


def _as_excerpt(place: int, sentence: Sentence) -> Sentence | None:
    if _states_data(sentence):
        return sentence._replace(role="data")
    sampled = place % _SAMPLED == 0 and not _MENTIONS_DATA.search(_shapes(sentence))
    return sentence if sentence.role or sampled else None


def _states_data(sentence: Sentence) -> bool:
    shapes = _shapes(sentence)
    return bool(_DATA_STATEMENT.search(shapes)) and not _FINDING.search(shapes)


def _shapes(sentence: Sentence) -> str:
    return " ".join(wording(sentence.text).shapes)
