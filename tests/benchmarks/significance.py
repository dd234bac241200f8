"""The randomization test beside SciPy's `permutation_test`, on two systems' real answers."""

import time
from importlib.util import find_spec
from pathlib import Path

from paperclass.evaluation.metrics import HEADLINE
from paperclass.evaluation.randomization import ROUNDS, compare
from paperclass.paper import Table
from paperclass.readers import scan
from paperclass.structure.zones import segments
from paperclass.topics.bayes import Bayes


def measure(data: Path) -> list[Table]:
    """CPU seconds for all three metrics. The SciPy row is left out if SciPy is not installed."""
    papers = [entry.read() for entry in scan([data / "acl"])]
    gold, features = [p.labels for p in papers], [Bayes().features(segments(p)) for p in papers]
    a, b = (answers(Bayes(name), features, gold) for name in ("taic+bigram", "taic"))
    tests = {"paperclass": ours} | ({"SciPy": scipy} if find_spec("scipy") else {})
    rows = []
    for name, test in tests.items():
        start = time.process_time()
        ps = test(gold, a, b)
        rows.append((name, time.process_time() - start, *ps))
    title = f"Randomization test: {len(gold):,} papers, {ROUNDS:,} rounds"
    return [Table(title, ("Test", "CPU seconds", *(f"p, {m}" for m in HEADLINE)), tuple(rows))]


def answers(method, features, gold):
    """Each paper's labels, by a model of the other half of the corpus."""
    models = [method.fit(features[1 - half :: 2], gold[1 - half :: 2]) for half in (0, 1)]
    return [[t.label for t in models[i % 2].decide(f).chosen] for i, f in enumerate(features)]


def ours(gold, a, b):
    return [comparison.p for comparison in compare(gold, a, b).values()]


def scipy(gold, a, b):
    """A vectorised statistic: each metric comes from sums of rows of a table of counts."""
    import numpy as np
    from scipy.stats import permutation_test

    n, labels = len(gold), sorted(set().union(*gold))
    g, z = (np.array([[k in own for k in labels] for own in side]) for side in (gold * 2, a + b))
    counts = np.column_stack([g & z, z, (g == z).all(1)]).astype(np.float32)
    of_a, of_both, gain, wanted = (
        counts[:n].sum(0),
        counts.sum(0),
        counts[n:] - counts[:n],
        g[:n].sum(0),
    )

    def metrics(total):
        right, guessed = np.split(total[..., :-1].astype(float), 2, axis=-1)
        micro = 2 * right.sum(-1) / (wanted.sum() + guessed.sum(-1))
        return np.stack([total[..., -1] / n, micro, (2 * right / (wanted + guessed)).mean(-1)])

    leads = []

    def lead(swapped, _, axis):
        """SciPy tests one number, so the other two are kept aside, from the same swaps."""
        x = of_a + swapped @ gain
        leads.append(abs(metrics(x) - metrics(of_both - x)).round(10))
        return leads[-1][0]

    sides = np.zeros(n, np.float32), np.ones(n, np.float32)
    permutation_test(sides, lead, permutation_type="samples", n_resamples=ROUNDS, batch=1000, rng=0)
    observed, *rounds = leads
    return (((observed <= np.hstack(rounds).T).sum(0) + 1) / (ROUNDS + 1)).tolist()
