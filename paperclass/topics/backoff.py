"""The back-off model of Nguyen and Shirai, section 4.4, Table 2 and Fig. 2.

Four classifiers of the binary approach read ever more of a paper: the basic features of its title,
then the abstract as well, then the introduction, then the conclusion. See `decision` for the rule.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from paperclass.errors import SettingError, require_choice
from paperclass.paper import LabelSets, Segments
from paperclass.topics.cascade import Cascade, fit_stages
from paperclass.topics.features import AIC, Features, View, count
from paperclass.topics.model import Runner

# Table 2: the basic features, and whether the document-frequency cut is made.
VARIANTS = {
    "BM1": (("title", "bigram"), False),
    "BM2": (("title", "bigram"), True),
    "BM3": (("title", "signoun"), False),
    "BM4": (("title", "signoun"), True),
    "BM5": (("title", "bigram", "signoun"), False),
    "BM6": (("title", "bigram", "signoun"), True),
}
_STAGES = 1 + len(AIC)


@dataclass(frozen=True)
class Backoff:
    """The defaults are the best row of the paper's Table 7."""

    variant: str = "BM1"
    thresholds: tuple[float, ...] = (0.8, 0.8, 0.8, 0.5)
    weights: str = "tfidf"

    def __post_init__(self) -> None:
        require_choice("variant", self.variant, VARIANTS)
        self.views()
        given = self.thresholds if isinstance(self.thresholds, Sequence) else ()
        if len(given) != _STAGES or not all(
            isinstance(t, int | float) and 0 <= t <= 1 for t in given
        ):
            raise SettingError(
                f"thresholds must be four numbers from 0 to 1, not {self.thresholds!r}"
            )
        object.__setattr__(self, "thresholds", tuple(map(float, given)))

    def views(self) -> tuple[View, ...]:
        basic, df_cut = VARIANTS[self.variant]
        return tuple(View(basic + AIC[:n], self.weights, df_cut) for n in range(_STAGES))

    def features(self, segments: Segments) -> Features:
        """Count the parts that the last stage reads."""
        return count(segments, VARIANTS[self.variant][0] + AIC)

    def fit(
        self, features: Sequence[Features], labels: LabelSets, *, seed: int = 0, run: Runner = map
    ) -> "BackoffModel":
        """Train the four stages, each on every paper."""
        return BackoffModel(self, *fit_stages(self, features, labels, seed, run))


@dataclass(frozen=True)
class BackoffModel(Cascade):
    """A cascade of four stages."""

    method: ClassVar[str] = "backoff"

    settings: Backoff
