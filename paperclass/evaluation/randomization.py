"""The paired randomization test: Algorithm 1 of Nguyen and Shirai.

Start with X = A and Y = B. In each of R rounds, swap each paper's two answers with probability ½,
and take t = metric(X) − metric(Y). With r the number of rounds whose t is at least the observed
one, p = (r + 1) / (R + 1).

The paper prints the one-sided test; the default here compares |t|, since the better system is
seldom named beforehand. For speed, many rounds run at once: an int holds one 32-bit lane for each
round, so one addition applies a paper's swap to a count in all of them.
"""

import random
import struct
from collections import Counter
from collections.abc import Iterator
from math import fsum
from typing import NamedTuple

from paperclass.errors import SettingError
from paperclass.evaluation.metrics import HEADLINE, Tally, score, tallies
from paperclass.paper import LabelSets

ROUNDS = 100_000
_BATCH = 4096  # rounds run at once: 16 kB for each count
_TIE = 1e-12  # differences this close are equal but for rounding


class Comparison(NamedTuple):
    """One metric of two systems, from 0 to 1, and the p-value of their difference."""

    a: float
    b: float
    p: float


def compare(
    gold: LabelSets,
    a: LabelSets,
    b: LabelSets,
    *,
    rounds: int = ROUNDS,
    seed: int = 0,
    one_sided: bool = False,
) -> dict[str, Comparison]:
    """Test exact, micro_f and macro_f. The one-sided test asks whether A is better than B."""
    if rounds < 1:
        raise SettingError(f"the test needs 1 round or more, not {rounds}")
    of_a, of_b = score(gold, a), score(gold, b)
    swaps, rng = Swaps(gold, a, b), random.Random(seed)
    size = float if one_sided else abs
    reached: Counter[str] = Counter()
    for done in range(0, rounds, _BATCH):
        count = min(_BATCH, rounds - done)
        for name, ts in zip(HEADLINE, swaps.differences(_coins(rng, count), count)):
            observed = size(of_a[name] - of_b[name]) - _TIE
            reached[name] += sum(size(t) >= observed for t in ts)
    return {m: Comparison(of_a[m], of_b[m], (reached[m] + 1) / (rounds + 1)) for m in HEADLINE}


class Swaps:
    """What swapping answers between two systems does to the three metrics."""

    def __init__(self, gold: LabelSets, a: LabelSets, b: LabelSets) -> None:
        papers = [(set(g), set(x), set(y)) for g, x, y in zip(gold, a, b, strict=True)]
        self._papers = len(papers)
        self._differing = [(g, x, y) for g, x, y in papers if x != y]
        self._a, self._b = tallies(gold, a), tallies(gold, b)

    def differences(self, coins: Iterator[int], rounds: int) -> tuple[list[float], ...]:
        """Each round's t for exact, micro_f and macro_f.

        `coins` has an int for each paper whose answers differ, with 1 in the lanes that swap it.
        """
        ones, lanes = _ones(rounds), struct.Struct(f"<{rounds}i")

        def unpack(packed: int) -> tuple[int, ...]:
            return lanes.unpack(packed.to_bytes(lanes.size, "little"))

        def f_gaps(a: Tally, b: Tally, more_right: int, more_guessed: int) -> list[float]:
            """F(X) − F(Y), given what X has gained on A, which is what Y has lost from B."""
            x_right = unpack(a.right * ones + more_right)
            x_guessed = unpack(a.guessed * ones + more_guessed)
            right, guessed, gold = a.right + b.right, a.guessed + b.guessed, a.gold
            if not gold:  # F is 1 for guessing nothing, and otherwise 0
                return [(n == 0) - (n == guessed) for n in x_guessed]
            return [
                2 * (r / (gold + n) - (right - r) / (gold + guessed - n))
                for r, n in zip(x_right, x_guessed)
            ]

        x_exact = either_exact = 0
        right: Counter[str] = Counter()
        guessed: Counter[str] = Counter()
        for (g, a, b), coin in zip(self._differing, coins):
            x_exact += coin if b == g else ones - coin if a == g else 0
            either_exact += g in (a, b)
            for label in a ^ b:
                gain = coin if label in b else -coin
                guessed[label] += gain
                if label in g:
                    right[label] += gain

        exact = [(2 * n - either_exact) / self._papers for n in unpack(x_exact)]
        micro = f_gaps(_total(self._a), _total(self._b), right.total(), guessed.total())
        labels = [label for label, tally in self._a.items() if tally.gold]
        gaps = [f_gaps(self._a[k], self._b[k], right[k], guessed[k]) for k in labels]
        return exact, micro, [fsum(ts) / len(labels) for ts in zip(*gaps)] or micro


def _total(labels: dict[str, Tally]) -> Tally:
    return Tally(*map(sum, zip((0, 0, 0), *labels.values())))


def _ones(rounds: int) -> int:
    return int.from_bytes(b"\1\0\0\0" * rounds, "little")


def _coins(rng: random.Random, rounds: int) -> Iterator[int]:
    """Endless fair coins, one in each lane. A draw of 32 bits a lane serves 32 papers."""
    ones = _ones(rounds)
    while True:
        bits = rng.getrandbits(32 * rounds)
        yield from (bits >> shift & ones for shift in range(32))
