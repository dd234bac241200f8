"""An invented corpus: each label has words of its own, among words that all papers share."""

import random

from paperclass.paper import Segments

WORDS = {
    "Parsing": ["grammar", "treebank", "dependency", "parser", "syntax"],
    "Speech": ["acoustic", "phoneme", "audio", "prosody", "speaker"],
    "Translation": ["bilingual", "decoder", "alignment", "bleu", "phrase"],
}
SHARED = ["model", "corpus", "method", "feature", "baseline", "accuracy", "network"]


def corpus(size, own_share=0.6):
    """Segments and labels. Every tenth paper has two labels."""
    rng, names = random.Random(0), list(WORDS)
    labels = [[names[i % 3]] + [names[i % 3 - 1]] * (i % 10 == 9) for i in range(size)]

    def text(own, length):
        pools = (
            WORDS[rng.choice(own)] if rng.random() < own_share else SHARED for _ in range(length)
        )
        return " ".join(map(rng.choice, pools))

    return [
        Segments(
            f"{text(own, 2)} for {text(own, 2)}", "Anonymous", *(text(own, 6) for _ in range(5))
        )
        for own in labels
    ], labels


def fit(method, papers, labels, **options):
    return method.fit(list(map(method.features, papers)), labels, **options)


def decide(model, paper):
    return model.decide(model.settings.features(paper))
