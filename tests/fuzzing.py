"""Seeded mutation of sample files. PAPERCLASS_FUZZ sets how many mutants each test tries."""

import faulthandler
import os
import random
import sys

_AWKWARD = (
    *(bytes([byte]) for byte in b"\0\xff\r\n\t \"'\\{}[]()<>,;:=@#%&/-"),
    *(b"-1", b"0", b"1e999", b"9" * 30, b"null", b"true", b"[]", b"{}", rb"\ud800"),
    *(char.encode() for char in "\ufeff\u2028\u00b2\u0130\U0001d465"),
)


MOST_SECONDS, MOST_BYTES = 5, 1 << 30


def rounds(default):
    """Count the mutants. In a long run, one that takes too much time or memory ends the run."""
    if "PAPERCLASS_FUZZ" not in os.environ:
        yield from range(default)
        return
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    try:
        for number in range(int(os.environ["PAPERCLASS_FUZZ"])):
            faulthandler.dump_traceback_later(MOST_SECONDS, exit=True, file=sys.__stderr__)
            yield number
    finally:
        faulthandler.cancel_dump_traceback_later()


def mutate(data, rng):
    """`data` after a few random edits."""
    data = bytearray(data)
    for _ in range(rng.choice((1, 1, 2, 4, 8))):
        start, other = rng.randint(0, len(data)), rng.randint(0, len(data))
        length = rng.choice((1, 1, 2, 8, 64))
        end = start + length
        match rng.randrange(13):
            case 0 | 1:
                data[start:end] = rng.randbytes(length)
            case 2 | 3:
                del data[start:end]
            case 4 | 5:
                data[start:start] = rng.choice(_AWKWARD)
            case 6 | 7:  # keeps the length, and so any offsets
                piece = rng.choice(_AWKWARD)
                data[start : start + len(piece)] = piece
            case 8 | 9:
                data[start:start] = data[other : other + length]
            case 10:
                data[start:end] *= rng.choice((2, 30, 1100))
            case 11:
                data[start:start] = rng.choice(_AWKWARD) * 1100  # past the recursion limit
            case 12:
                del data[start:]
    return bytes(data)


def mutants(samples, default, seed=0):
    """`rounds(default)` mutants of the byte strings in `samples`, taken in turn."""
    rng = random.Random(seed)
    for number in rounds(default):
        yield mutate(samples[number % len(samples)], rng)
