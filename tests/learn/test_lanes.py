import random
import struct

import pytest

from paperclass.learn.lanes import Lanes, add, dot, grouped, squared_length


def test_packing_by_hand():
    lanes = Lanes(3, 100)
    assert lanes.pack([5, -1, 2]) == 5 - 2**32 + 2 * 2**64
    assert lanes.negative(lanes.pack([0, -1, 2])) == lanes.mask([1]) == 2**32


@pytest.mark.parametrize(("bound", "width"), [(2**31 - 1, 32), (2**31, 64), (2**63 - 1, 64)])
def test_the_bound_itself_fits(bound, width):
    lanes, vector = Lanes(4, bound), (bound, -bound, -bound, bound)
    assert lanes.width == width
    assert lanes.unpack(lanes.pack(vector)) == vector
    assert lanes.unpack(1000 * lanes.pack(vector) - 999 * lanes.pack(vector)) == vector


def test_a_bound_past_64_bits_is_refused():
    with pytest.raises(ValueError, match="scale them down"):
        Lanes(1, 2**63)


@pytest.mark.parametrize("bound", [2**30, 2**40])
def test_narrowing_rounds_each_lane(bound):
    lanes = Lanes(3, bound)
    numbers = lanes.pack([-1, 6, -7]), lanes.pack([4 * 32767, -4 * 32768, 5])
    assert struct.unpack("<6h", lanes.narrow(numbers, 2)) == (0, 2, -2, 32767, -32768, 1)


def test_grouping_by_hand():
    x = grouped([4, 7, 9], [0.5, 0.21, 0.52], 10)
    assert x == [(5, (4, 9)), (2, (7,))]
    assert squared_length(x) == 54


@pytest.mark.parametrize("seed", range(10))
def test_dot_and_add_equal_their_naive_twins(seed):
    rng, lanes = random.Random(seed), Lanes(5, 10**6)
    *table, step = [[rng.randint(-999, 999) for _ in range(5)] for _ in range(21)]
    row = {feature: rng.randint(-3, 3) for feature in rng.sample(range(20), 12)}
    weights, x = list(map(lanes.pack, table)), grouped(row, row.values(), 1)
    scores = tuple(sum(table[f][k] * value for f, value in row.items()) for k in range(5))
    assert lanes.unpack(dot(weights, x)) == scores
    add(weights, lanes.pack(step), x)
    moved = [tuple(w + s * row.get(f, 0) for w, s in zip(ws, step)) for f, ws in enumerate(table)]
    assert list(map(lanes.unpack, weights)) == moved
