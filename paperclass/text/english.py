"""Whether a text is in English, told by its stop words."""

from paperclass.text.stopwords import STOP_WORDS

_LEAST_DENSITY = 1 / 60  # stop words a character: English has about 1/16, French and German 1/150


def is_english(sample: str) -> bool:
    """A text that is too short to tell by counts as English."""
    return sum(map(STOP_WORDS.__contains__, sample.lower().split())) + 1 >= _LEAST_DENSITY * len(
        sample
    )
