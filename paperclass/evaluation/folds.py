"""Seeded folds for cross-validation."""

import random
from collections.abc import Hashable, Sequence
from typing import TypeVar

from paperclass.errors import CorpusError, SettingError

T = TypeVar("T")


def folds(groups: Sequence[Hashable], k: int, seed: int) -> list[list[int]]:
    """The held-out indices of each of k folds. Items of one group, such as copies, stay together.

    The groups are shuffled, and each joins the fold that is smallest so far. Labels play no part.
    """
    members: dict[Hashable, list[int]] = {}
    for index, group in enumerate(groups):
        members.setdefault(group, []).append(index)
    if k < 2:
        raise SettingError(f"cross-validation needs 2 folds or more, not {k}")
    if len(members) < k:
        raise CorpusError(
            f"{k} folds need {k} different papers or more, and the corpus has {len(members)}: "
            "add papers, or ask for fewer folds"
        )
    shuffled = list(members.values())
    random.Random(seed).shuffle(shuffled)
    held_out: list[list[int]] = [[] for _ in range(k)]
    for indices in shuffled:
        min(held_out, key=len).extend(indices)
    return [sorted(fold) for fold in held_out]


def without(items: Sequence[T], held_out: Sequence[int]) -> list[T]:
    """The items that a fold trains on."""
    skip = set(held_out)
    return [item for index, item in enumerate(items) if index not in skip]
