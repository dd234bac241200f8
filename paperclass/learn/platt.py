"""Platt scaling: margins to probabilities, fitted as LibSVM does (Lin, Lin and Weng).

    P = 1 / (1 + exp(A·f + B))

A and B minimise the cross-entropy against the targets (N₊ + 1)/(N₊ + 2) and 1/(N₋ + 2), by Newton's
method with a backtracking line search. f may be several numbers, each with an A of its own; with
one, this is LibSVM's `sigmoid_train`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, fsum, log, log1p
from operator import mul, sub

_ITERATIONS = 100
_RIDGE = 1e-12
_GRADIENT_TOLERANCE = 1e-5
_ARMIJO = 1e-4
_SMALLEST_STEP = 1e-10
_CLIP = 1e-7
_LARGE = 700.0  # exp overflows a little above this


@dataclass(frozen=True)
class Sigmoid:
    """A fitted sigmoid. A negative A means that the probability rises with that input."""

    a: tuple[float, ...]
    b: float

    def __call__(self, *inputs: float) -> float:
        """The probability for one margin, or for one value of each input."""
        p = 1 / (1 + exp(min(_dot(self.a, inputs) + self.b, _LARGE)))
        return min(max(p, _CLIP), 1 - _CLIP)


def fit_sigmoid(inputs: Sequence[Sequence[float]], positive: Sequence[bool]) -> Sigmoid:
    """Fit on held-out data. `inputs` holds one column an input: `[margins]` for Platt's own."""
    yes = sum(positive)
    no = len(positive) - yes
    targets = [(yes + 1) / (yes + 2) if y else 1 / (no + 2) for y in positive]
    columns = [*inputs, [1.0] * len(positive)]
    theta = [0.0] * len(inputs) + [log((no + 1) / (yes + 1))]
    zs, loss = _loss(theta, columns, targets)
    for _ in range(_ITERATIONS):
        ps = [1 / (1 + exp(z)) if z < _LARGE else 0.0 for z in zs]
        residuals = list(map(sub, targets, ps))
        gradient = [_dot(column, residuals) for column in columns]
        if max(map(abs, gradient)) < _GRADIENT_TOLERANCE:
            break
        direction = _solve(_hessian(columns, [p * (1 - p) for p in ps]), gradient)
        step = 1.0
        while step >= _SMALLEST_STEP:
            trial = [t - step * d for t, d in zip(theta, direction)]
            trial_zs, trial_loss = _loss(trial, columns, targets)
            if trial_loss < loss - _ARMIJO * step * _dot(gradient, direction):
                theta, zs, loss = trial, trial_zs, trial_loss
                break
            step /= 2
        else:
            break
    *a, b = (round(t, 6) + 0.0 for t in theta)
    return Sigmoid(tuple(a), b)


def _dot(u: Sequence[float], v: Sequence[float]) -> float:
    return fsum(map(mul, u, v))


def _loss(
    theta: list[float], columns: list[Sequence[float]], targets: list[float]
) -> tuple[list[float], float]:
    """Each example's A·f + B, and their cross-entropy, Σ t·z + ln(1 + exp(−z))."""
    zs = [theta[-1]] * len(targets)
    for weight, column in zip(theta[:-1], columns):
        zs = [z + weight * x for z, x in zip(zs, column)]
    return zs, _dot(targets, zs) + fsum([log1p(exp(-z)) if z > -_LARGE else -z for z in zs])


def _hessian(columns: list[Sequence[float]], variances: list[float]) -> list[list[float]]:
    """H[i][j] = Σ p·(1 − p)·xᵢ·xⱼ. It is symmetric, so half is computed and half is copied."""
    rows: list[list[float]] = []
    for i, column in enumerate(columns):
        weighted = list(map(mul, column, variances))
        rows.append([row[i] for row in rows] + [_dot(weighted, other) for other in columns[i:]])
    return rows


def _solve(hessian: list[list[float]], gradient: list[float]) -> list[float]:
    """(H + ridge·I)⁻¹·g, by Gauss-Jordan elimination."""
    rows = [[*row, g] for row, g in zip(hessian, gradient)]
    for i in range(len(rows)):
        rows[i][i] = max(rows[i][i], 0) + _RIDGE
        pivot = [x / rows[i][i] for x in rows[i]]
        rows = [
            pivot if k == i else [x - row[i] * p for x, p in zip(row, pivot)]
            for k, row in enumerate(rows)
        ]
    return [row[-1] for row in rows]
