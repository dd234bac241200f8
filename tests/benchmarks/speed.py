"""Whole processes beside the peers on one core, then two cores, then the parts."""

import io
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import paperclass
from paperclass import writers
from paperclass.cli.options import RESULT_FORMATS
from paperclass.learn.svm import train_svm
from paperclass.learn.vectors import fit_vocabulary
from paperclass.paper import Table
from paperclass.structure.zones import segments
from paperclass.text.words import count_terms
from tests.benchmarks import harness
from tests.benchmarks.accuracy import blocks
from tests.benchmarks.harness import OURS, PEER, saved, timed
from tests.benchmarks.peers import LEARNERS
from tests.learn import naive_svm


def measure(data):
    records = harness.records(data / "acl")
    with tempfile.TemporaryDirectory() as folder:
        return [
            races(data, records, Path(folder)),
            rivals(records, Path(folder)),
            parts(data, records),
        ]


def races(data, records, folder):
    corpus, one = saved(folder / "all.jsonl", records), saved(folder / "one.jsonl", records[:1])
    pdfs = sorted(data.glob("p*/*.pdf"))[::5]
    ours, theirs, quiet = folder / "ours", folder / "theirs", ("--format", "jsonl")
    jobs = {
        f"train, {len(records):,} papers": (
            ("train", corpus, "-o", ours),
            ("train", corpus, theirs),
        ),
        "classify them": (
            ("classify", corpus, "--model", ours, *quiet),
            ("classify", corpus, theirs),
        ),
        "classify one": (("classify", one, "--model", ours, *quiet), ("classify", one, theirs)),
        f"classify {len(pdfs)} PDFs; pypdf only reads": (
            ("classify", *pdfs, *quiet),
            ("pdf", *pdfs),
        ),
    }
    rows = []
    for job, (mine, other) in jobs.items():
        (seconds, size), (two, _) = (timed(*OURS, *mine, "--jobs", n) for n in (1, 2))
        peer_seconds, peer_size = timed(*PEER, *other)
        rows.append(
            (job, seconds, peer_seconds, peer_seconds / seconds, size, peer_size, seconds / two)
        )
    columns = ("Job", "Seconds", "Peer's", "Times as fast", "MB", "Peer's", "Gain on two cores")
    return Table("Whole processes", columns, tuple(rows), "One core; the best of three runs.", 2)


def rivals(records, folder):
    zoned = (
        {"labels": r["labels"], "segments": blocks(segments(paperclass.Paper(**r)))}
        for r in records
    )
    corpus, model = saved(folder / "zoned.jsonl", zoned), folder / "rival"
    rows = tuple(
        (
            name,
            *timed(*PEER, "train", corpus, model, name),
            *timed(*PEER, "classify", corpus, model),
        )
        for name in LEARNERS
        if "segments" in name
    )
    columns = ("System", "Train, seconds", "MB", "Classify, seconds", "MB")
    return Table("Other peers", columns, rows, "Their segments are cut beforehand, untimed.", 2)


def seconds(function, *arguments, **options):
    start = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - start


def parts(data, records):
    papers = [
        paper for path in sorted(data.glob("pdf/*.pdf"))[::3] for paper in harness.papers(path)
    ]
    results = list(paperclass.batch(papers))
    full, short = (seconds(list, paperclass.batch(papers, topics_only=x)) for x in (False, True))
    many = list(islice(cycle(results), 2000))
    rows = [
        ("--help", timed(*OURS, "--help", rounds=9)[0]),
        ("Python itself", timed(OURS[0], "-c", "pass", rounds=9)[0]),
        ("What analyze adds to classify, for one PDF", (full - short) / len(papers)),
        *(
            (f"Write 2,000 papers as {form}", seconds(writers.write, many, form, io.StringIO()))
            for form in RESULT_FORMATS
        ),
        *solvers(records),
        *cluster(records),
    ]
    return Table("Parts", ("Job", "Seconds"), tuple(rows))


def solvers(records):
    counts = [count_terms(record["text"][:5000]) for record in records]
    vocabulary = fit_vocabulary(counts, min_df=2)
    labels = sorted({label for record in records for label in record["labels"]})
    problem = (
        list(map(vocabulary.tfidf, counts)),
        [[*map(labels.index, r["labels"])] for r in records],
    )
    sizes = {"features": len(vocabulary.terms), "labels": len(labels)}
    yield f"One {len(labels)}-label SVM", seconds(train_svm, *problem, **sizes)
    yield "The same, by its naive twin", seconds(naive_svm.train_svm, *problem, **sizes)


def cluster(records):
    from dask.distributed import Client

    here, there = [], []
    yield "Analyze 500 papers in one process", seconds(here.extend, paperclass.batch(records[:500]))
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        spread = paperclass.batch(records[:500], executor=client.get_executor())
        yield "The same, on a local Dask cluster of two", seconds(there.extend, spread)
    assert here == there
