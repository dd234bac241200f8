"""Topics, by ten-fold cross-validation, beside the peers on the same folds."""

import warnings
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean

import paperclass
from paperclass.evaluation.folds import folds, without
from paperclass.evaluation.metrics import HEADLINE, score
from paperclass.evaluation.randomization import compare
from paperclass.paper import Table
from paperclass.pipeline.stages import fingerprint
from paperclass.pipeline.tasks import TOPIC_METHODS
from paperclass.pipeline.workers import cores
from paperclass.structure.zones import segments
from tests.benchmarks import harness, peers

SEEDS = (0, 1, 2)


def measure(data):
    return [table(data / "acl", TOPIC_METHODS), table(data / "inspec", ["fused"])]


def table(corpus, methods):
    records = harness.records(corpus)
    gold = [record["labels"] for record in records]
    answers = {"fused": [ours(corpus, "fused", seed) for seed in SEEDS]}
    answers |= {method: [ours(corpus, method, 0)] for method in methods if method != "fused"}
    answers |= {name: [theirs(records, learner)] for name, learner in peers.LEARNERS.items()}
    rows = []
    for name, runs in answers.items():
        scores = [100 * fmean(score(gold, run)[metric] for run in runs) for metric in HEADLINE]
        p = compare(gold, answers["fused"][0], runs[0])["micro_f"].p
        rows.append((name, *scores, None if name == "fused" else f"{p:.5f}"))
    columns = ("System", "Exact", "Micro-F", "Macro-F", "p, against fused")
    note = f"fused is the mean of {len(SEEDS)} seeds. The rest, and p for micro-F, are of seed 0."
    return Table(f"Topics: {corpus.name}", columns, tuple(rows), note, digits=1)


def ours(corpus, method, seed):
    found = paperclass.evaluate(corpus, method=method, seed=seed, jobs=cores())
    return [[topic.label for topic in result.topics] for result in found.predictions]


def theirs(records, learner):
    zoned = [segments(paperclass.Paper(**record)) for record in records]
    records = [record | {"segments": blocks(parts)} for record, parts in zip(records, zoned)]
    held_out = folds([fingerprint(parts) or i for i, parts in enumerate(zoned)], 10, 0)
    with ProcessPoolExecutor() as pool:
        answers = pool.map(partial(one_fold, learner, records), held_out)
        guess = {i: labels for fold in zip(held_out, answers) for i, labels in zip(*fold)}
    return [guess[i] for i in range(len(records))]


def blocks(parts):
    texts = parts._asdict() | {"key": f"{parts.abstract} {parts.introduction} {parts.conclusion}"}
    return {name: texts[name].replace("-\n", "").lower() for name in peers.SEGMENT_WEIGHTS}


def one_fold(learner, records, fold):
    warnings.simplefilter("ignore")  # of labels with fewer papers than inner folds
    scores = learner(without(records, fold))([records[i] for i in fold])
    return list(map(peers.chosen, scores))
