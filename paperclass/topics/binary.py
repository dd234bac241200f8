"""The binary approach of Nguyen and Shirai, section 4.4: one SVM for each label.

Every label with a probability above 0.5 is chosen; if there is none, the likeliest is.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from paperclass.paper import LabelSets
from paperclass.topics.cascade import Cascade, fit_stages
from paperclass.topics.decision import EVEN
from paperclass.topics.features import Features, OneView, View
from paperclass.topics.model import Runner


@dataclass(frozen=True)
class Binary(OneView):
    """The defaults are the best row of the paper's Table 4."""

    thresholds: ClassVar[tuple[float, ...]] = (EVEN,)

    def views(self) -> tuple[View, ...]:
        return (self.view(),)

    def fit(
        self, features: Sequence[Features], labels: LabelSets, *, seed: int = 0, run: Runner = map
    ) -> "BinaryModel":
        return BinaryModel(self, *fit_stages(self, features, labels, seed, map))


@dataclass(frozen=True)
class BinaryModel(Cascade):
    """A cascade of one stage."""

    method: ClassVar[str] = "binary"

    settings: Binary
