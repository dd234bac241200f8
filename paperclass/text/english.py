"""Whether a text is in English, told by its commonest words."""

_COMMONEST = frozenset("and are by for from is of that the this to we which with".split())
CHARACTERS_EACH = 120  # at most; English has one of those words in about 30 characters


def is_english(sample: str) -> bool:
    """A sample of under `CHARACTERS_EACH` is too short to tell by, and counts as English."""
    found = sum(map(_COMMONEST.__contains__, sample.lower().split()))
    return found >= len(sample) // CHARACTERS_EACH
