"""Pegasos as its authors print it: floats, and one label at a time."""

import random


def train_svm(rows, targets, *, features, labels, c=1.0, epochs=10, intercept=0.3, seed=0):
    """Each label's weights. The last is that of the constant feature."""
    xs = [[*zip(*row), (features, intercept)] for row in rows]
    return [
        pegasos(xs, [1 if label in target else -1 for target in targets], features, c, epochs, seed)
        for label in range(labels)
    ]


def pegasos(xs, ys, features, c, epochs, seed):
    """w is kept as scale × v, so that shrinking it costs one multiplication."""
    regulariser, examples, rng = 1 / (c * len(xs)), list(zip(xs, ys)), random.Random(seed)
    v, scale, t = [0.0] * (features + 1), 1.0, 0
    for _ in range(epochs):
        rng.shuffle(examples)
        for x, y in examples:
            t += 1
            margin = y * scale * sum(v[feature] * value for feature, value in x)
            scale *= 1 - 1 / t if t > 1 else 1  # at the first step, w is 0 already
            if margin < 1:
                step = y / (regulariser * t * scale)
                for feature, value in x:
                    v[feature] += step * value
    return [scale * weight for weight in v]
