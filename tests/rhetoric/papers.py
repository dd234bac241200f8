"""Invented structured papers, built from templates."""

import random

from paperclass.paper import Paper, Section, Sentence

THINGS = "ferns comets glaciers ballads beetles harbours magnets violins deserts lichens".split()
TEMPLATES = {
    "problem": "Counting {} among {} remains a difficult open problem.",
    "method": "We propose a sieve that sorts {} by their {}.",
    "result": "Accuracy on {} rises to 91.5 percent and beats the {} baseline.",
    None: "Some {} were mentioned in passing by writers on {}.",
}


def sentence(role, rng):
    return Sentence(TEMPLATES[role].format(*rng.sample(THINGS, 2)), role)


def abstract(seed, roles=(None, "problem", "method", "result")):
    rng = random.Random(seed)
    sentences = tuple(sentence(role, rng) for role in roles)
    return Paper(id=f"a{seed}", sections=(Section("Abstract", "", sentences, 1, "abstract"),))


def of_sections(*sections):
    """A paper of (class, sentences) pairs; a sentence may be its text alone."""
    return Paper(
        sections=tuple(
            Section(kind, "", tuple(Sentence(s) if isinstance(s, str) else s for s in ss), 1, kind)
            for kind, ss in sections
        )
    )
