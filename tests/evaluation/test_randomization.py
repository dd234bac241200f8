import random
from itertools import product

import pytest

from paperclass.errors import SettingError
from paperclass.evaluation.metrics import HEADLINE, score
from paperclass.evaluation.randomization import Swaps, compare
from tests.oracles import ANSWERS


def every_swap(gold, a, b):
    """The naive twin: each way to swap the differing answers, and the three t that it gives."""
    differing = [i for i in range(len(gold)) if set(a[i]) != set(b[i])]
    for coins in product((0, 1), repeat=len(differing)):
        x, y = list(a), list(b)
        for i, coin in zip(differing, coins):
            if coin:
                x[i], y[i] = y[i], x[i]
        of_x, of_y = score(gold, x), score(gold, y)
        yield coins, [of_x[metric] - of_y[metric] for metric in HEADLINE]


def systems(seed, gold_labels="abc"):
    rng = random.Random(seed)
    return [
        [set(rng.sample(labels, rng.randrange(len(labels) or 1))) for _ in range(7)]
        for labels in (gold_labels, "abc", "abz")
    ]


@pytest.mark.parametrize("case", [*map(systems, range(5)), systems(0, "")])
def test_the_lanes_give_each_rounds_difference(case):
    rounds, expected = zip(*every_swap(*case))
    coins = (sum(coin << 32 * lane for lane, coin in enumerate(paper)) for paper in zip(*rounds))
    for found, wanted in zip(Swaps(*case).differences(coins, len(rounds)), zip(*expected)):
        assert found == pytest.approx(wanted, abs=1e-13)


@pytest.mark.parametrize("seed", range(3))
def test_agrees_with_exhaustive_enumeration(seed):
    case = systems(seed)
    found = compare(*case, rounds=10_000)
    for metric, ts in zip(HEADLINE, zip(*(t for _, t in every_swap(*case)))):
        exact = sum(abs(t) >= abs(ts[0]) - 1e-9 for t in ts) / len(ts)
        assert found[metric].p == pytest.approx(exact, abs=0.02)  # four standard errors


def test_agrees_with_scipy():
    peer = ANSWERS["randomization"]
    found = compare(peer["gold"], peer["a"], peer["b"], rounds=10_000, one_sided=True)
    assert [found[metric].p for metric in HEADLINE] == pytest.approx(peer["p"], abs=0.02)


def test_three_wins_by_hand():
    # Of the 8 ways to swap, one keeps A's full lead, and one gives it to B.
    gold, wrong = "aaa", "bbb"
    assert compare(gold, gold, wrong)["exact"] == pytest.approx((1, 0, 2 / 8), abs=0.005)
    assert compare(gold, wrong, gold, rounds=99, one_sided=True)["exact"].p == 1
    assert compare(gold, gold, wrong, rounds=9999, one_sided=True)["exact"].p == pytest.approx(
        1 / 8, abs=0.015
    )


def test_coins_are_independent_past_one_draw():
    # A wins 40 papers and B wins 32: the sign test gives 0.4096.
    found = compare("a" * 72, "a" * 40 + "b" * 32, "b" * 40 + "a" * 32, rounds=10_000)
    assert found["exact"].p == pytest.approx(0.4096, abs=0.02)


def test_p_is_never_zero_and_is_one_for_equal_systems():
    assert {c.p for c in compare("a" * 60, "a" * 60, "b" * 60, rounds=999).values()} == {1 / 1000}
    assert {c.p for c in compare("abc", "abb", "abb", rounds=5000).values()} == {1}


def test_the_seed_fixes_p():
    first, again, other = (compare(*systems(1), rounds=999, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


def test_no_rounds():
    with pytest.raises(SettingError, match="1 round or more"):
        compare("a", "a", "b", rounds=0)
