"""From the fused margins to probabilities, labels and a status.

One sigmoid serves all the labels, so a rare label is as well calibrated as a common one:

    P = 1 / (1 + exp(A·(tanh(margin), lead, name in title, name in abstract, prior) + B))

Past 1, a wider margin says little more: hence the tanh. The lead is the margin less the best margin
of any other label. The name inputs are the share of the label's own words that the paper uses;
"Anaphora, Coreference" is two names, and the better one counts. The prior is the log-odds of the
label in training.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import exp, log, tanh

from paperclass.learn.platt import Sigmoid
from paperclass.paper import Status
from paperclass.text.words import terms
from paperclass.topics.fused.parts import Parts

INPUTS = ("tanh(margin)", "lead", "name in title", "name in abstract", "prior")
_LENIENCE = 0.8  # a likely topic is itself a sign of the field, so less familiarity will do
_ALWAYS = 30.0  # the log-odds of a label that every paper has, whose margin can say nothing
_STEM = 6  # letters compared, so that "Summarisation" is found in "summarizing"


class Inputs:
    """The sigmoid's inputs for a set of labels, of which `papers` had each as often as `counts`."""

    def __init__(self, labels: Sequence[str], counts: Sequence[int], papers: int) -> None:
        self._priors = [log((n + 1) / (papers - n + 1)) if n < papers else _ALWAYS for n in counts]
        self._names: dict[str, list[tuple[int, frozenset[str]]]] = {}  # by each of their stems
        for label, names in enumerate(labels):
            for name in map(_stems, map(terms, re.split("[,/(]", names))):
                for stem in name:
                    self._names.setdefault(stem, []).append((label, name))

    def __call__(self, paper: Parts, margins: Sequence[float]) -> list[Sequence[float]]:
        """One column for each of `INPUTS`, with a row for each label."""
        second, best = sorted(margins)[-2:]
        leads = [margin - (second if margin == best else best) for margin in margins]
        names = self._named(paper.title), self._named(paper.abstract)
        return [list(map(tanh, margins)), leads, *names, self._priors]

    def _named(self, words: Iterable[str]) -> list[float]:
        shares, found = [0.0] * len(self._priors), _stems(words)
        for stem in filter(self._names.__contains__, found):
            for label, name in self._names[stem]:
                shares[label] = max(shares[label], len(name & found) / len(name))
        return shares


def _stems(words: Iterable[str]) -> frozenset[str]:
    return frozenset([word[:_STEM] for word in words])


@dataclass(frozen=True)
class Gauge:
    """What was learned about one kind of input, from papers that the SVMs had not seen."""

    sigmoid: Sigmoid
    threshold: float  # the first label is chosen, and any other with this probability or more
    sure: float  # the least probability of a confident first label
    familiar: float  # the least familiarity of a confident paper
    in_scope: float  # the least of a paper that gets a topic, unless that topic is likely

    def __post_init__(self) -> None:
        if len(self.sigmoid.a) != len(INPUTS):
            raise ValueError("the sigmoid needs one weight for each input")

    def probabilities(self, inputs: Sequence[Sequence[float]]) -> list[float]:
        """Each label's sigmoid, to four decimals, so that labels follow from what is printed."""
        (a, b, c, d, e), constant = self.sigmoid.a, self.sigmoid.b
        zs = [a * v + b * w + c * x + d * y + e * z + constant for v, w, x, y, z in zip(*inputs)]
        return [
            0.0 if z > 10 else 0.9999 if z < -9 else round(1e4 / (1 + exp(z))) / 1e4 for z in zs
        ]

    def floor(self, best: float) -> float:
        """The familiarity to pass for a topic, if the first label has the probability `best`."""
        return self.in_scope * (_LENIENCE if best >= 0.5 else 1)

    def status(self, paper: Parts, familiarity: float, best: float) -> Status:
        """How far to trust an answer whose first label has the probability `best`."""
        foreign = paper.english is False
        if familiarity <= self.floor(best):
            readable = paper.english or (familiarity and not foreign)
            return "out_of_scope" if readable else "no_text"
        sure = not foreign and familiarity >= self.familiar and best >= self.sure
        return "confident" if sure else "unsure"
