"""Seeded multi-label problems."""

import random

from paperclass.learn.vectors import unit


def problem(seed, steps, size=30, features=12, labels=3):
    """Rows of about unit length, in whole `steps`. Feature k leans to label k % labels."""
    rng, rows, targets = random.Random(seed), [], []
    for i in range(size):
        target = {i % labels, rng.randrange(labels)} if i % 5 == 0 else {i % labels}
        own = [f for f in range(features) if rng.random() < (0.7 if f % labels in target else 0.2)]
        _, values = unit((own, [rng.uniform(0.2, 1) for _ in own]))
        rows.append((own, [round(value * steps) / steps for value in values]))
        targets.append(target)
    return rows, targets
