"""A one-versus-rest linear SVM for few passes: squared hinge loss, with steps of the best length.

For each label, minimise ‖w‖²/2 + Σ C·max(0, 1 − y·w·x)². As in `svm`, a step takes a random row and
adds a multiple of it to w. Here each row remembers its multiple β, so that w = Σ β·x, and the step
is the one that raises the dual most (Hsieh, Chang, Lin, Keerthi and Sundararajan, "A Dual
Coordinate Descent Method for Large-scale Linear SVM"):

    β ← (‖x‖²·β + y − w·x) / (‖x‖² + 1/(2C)),   or 0 if that has not the sign of y.

Three SVMs each train without one fold. Their mean starts the full SVM, which needs one more pass.
Each margin is then counted from the label's mean margin, which is where so few passes err most,
and narrowed to a fold's scale, so that what is calibrated on the folds holds for the full SVM.
All of it is in integers, and all the labels' weights for one feature share one int (see `lanes`).
"""

import math
import random
from array import array
from collections.abc import Collection, Iterable, Sequence

from paperclass.learn.lanes import Grouped, Lanes, add, dot, grouped, squared_length
from paperclass.learn.linear import Linear
from paperclass.learn.vectors import Row, Targets

STEPS = 64  # a value is rounded to this many steps per unit
DUAL_STEPS = 256  # and a fold's β to this many
C_NEGATIVE, C_POSITIVE = 0.8, 8.0  # a label's own rows are few, so their errors cost more
_RIDGE_NEGATIVE, _RIDGE_POSITIVE = (round(STEPS**2 / (2 * c)) for c in (C_NEGATIVE, C_POSITIVE))
_FOLDS = 3
_FOLD_EPOCHS = 2
_CONSTANT = 19  # in steps: the value of the feature whose weight is the bias
_SAMPLE = 256  # rows over which the mean margin is taken
_WIDER = 1.12  # the full SVM's margins over a fold's, on new rows that both get equally right
_SHIFT = 9  # bits dropped from a finished weight, or more if that keeps ‖w‖ under 2^14


class Machine:
    """An SVM in training. Its β, and so its weights, are counted in `steps` per unit."""

    def __init__(self, lanes: Lanes, weights: list[int], betas: list[int], steps: int) -> None:
        self.lanes, self.weights, self.betas = lanes, weights, betas
        self.one = steps * STEPS**2  # w·x where the margin is 1
        self.centre: list[float] = []

    def step(self, row: int, x: Grouped, length: int, target: Collection[int]) -> None:
        """Give one row the best β for each label, to the nearest integer."""
        scores, old = self.scores(x), self.lanes.unpack(self.betas[row])
        divisor = length + _RIDGE_NEGATIVE
        y = divisor // 2 - self.one  # the half makes // round to the nearest
        new = [v // divisor if (v := length * b + y - s) < 0 else 0 for b, s in zip(old, scores)]
        divisor = length + _RIDGE_POSITIVE
        y = divisor // 2 + self.one
        for label in target:
            new[label] = max(0, (length * old[label] + y - scores[label]) // divisor)
        if change := self.lanes.pack(new) - self.betas[row]:
            self.betas[row] += change
            add(self.weights, change, x)

    def scores(self, x: Grouped) -> tuple[int, ...]:
        """w·x for each label."""
        return self.lanes.unpack(dot(self.weights, x))

    def margins(self, x: Grouped) -> Sequence[float]:
        """The scores, less each label's mean, where 1 is the SVM's margin."""
        return array("f", [(s - mean) / self.one for s, mean in zip(self.scores(x), self.centre)])


class Fit:
    """The SVM of some rows of length 1 or less, and the means to score them as if they were new."""

    def __init__(
        self, rows: Iterable[Row], targets: Targets, *, features: int, labels: int, seed: int = 0
    ) -> None:
        self._bias = (_CONSTANT, [features])
        self._xs = xs = list(map(self._grouped, rows))
        examples = [(x, squared_length(x), y) for x, y in zip(xs, targets, strict=True)]
        longest = largest_norm(len(xs)) * STEPS * DUAL_STEPS * _FOLDS
        lanes = Lanes(labels, longest * math.sqrt(max(length for _, length, _ in examples)))
        rng = random.Random(seed)
        order = rng.sample(range(len(xs)), len(xs))
        sample = [xs[row] for row in order[:_SAMPLE]]
        order.sort(key=lambda row: sorted(targets[row]))  # so that the folds share each label
        self._fold_of = {row: place % _FOLDS for place, row in enumerate(order)}

        def trained(machine: Machine, rows: list[int], epochs: int) -> Machine:
            for _ in range(epochs):
                rng.shuffle(rows)
                for row in rows:
                    machine.step(row, *examples[row])
            machine.centre = [sum(own) / len(sample) for own in zip(*map(machine.scores, sample))]
            return machine

        self._folds = [
            trained(
                Machine(lanes, [0] * (features + 1), [0] * len(xs), DUAL_STEPS),
                [row for row in order if self._fold_of[row] != fold],
                _FOLD_EPOCHS,
            )
            for fold in range(_FOLDS)
        ]
        weights = list(map(sum, zip(*(machine.weights for machine in self._folds))))
        betas = list(map(sum, zip(*(machine.betas for machine in self._folds))))
        full = trained(Machine(lanes, weights, betas, DUAL_STEPS * _FOLDS), order, 1)
        shift = max(_SHIFT, int(longest).bit_length() - 14)
        bias = tuple(round(margin / _WIDER, 4) + 0.0 for margin in full.margins([self._bias]))
        scale = 2**shift * STEPS / full.one / _WIDER
        self.linear = Linear(lanes.narrow(weights[:-1], shift), scale, bias)

    def held_out(self, row: int, instead: Row | None = None) -> Sequence[float]:
        """The margins of a row, or of another `instead`, by the SVM that did not train on it."""
        x = self._xs[row] if instead is None else self._grouped(instead)
        return self._folds[self._fold_of[row]].margins(x)

    def _grouped(self, row: Row) -> Grouped:
        return [*grouped(*row, STEPS), self._bias]


def largest_norm(rows: int) -> float:
    """The most that ‖w‖ can be, and so |w·x| / ‖x‖: it keeps the lanes from overflowing.

    The dual, Σ (|β| − β²/(4C)) − ‖w‖²/2, starts at 0. No step lowers it, and, as it is concave, it
    is not negative at a mean of such points. Each term of the sum is C at most, so ‖w‖² ≤ 2·Σ C.
    """
    return math.sqrt(2 * C_POSITIVE * rows)
