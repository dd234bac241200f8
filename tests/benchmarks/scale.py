"""Time and memory at ten times the usual size."""

import random
import tempfile
from pathlib import Path

from paperclass.paper import Table
from tests.benchmarks import harness
from tests.benchmarks.harness import OURS, saved, timed


def measure(data):
    records, rows = harness.records(data / "acl"), []
    with tempfile.TemporaryDirectory() as folder:
        path, model = Path(folder, "papers.jsonl"), Path(folder, "model")

        def run(job, papers, *commands):
            saved(path, papers)
            for command in commands:
                more = ("-o", model) if command == "train" else ("--format", "jsonl")
                rows.append(
                    (command, job, *timed(*OURS, command, path, *more, "--jobs", 1, rounds=1))
                )

        for count in (2_000, 20_000):
            run(f"{count:,} papers", recombined(records, count), "train", "classify")
        for labels in (50, 500):
            relabelled = [r | {"labels": [f"L{i % labels}"]} for i, r in enumerate(records)]
            run(f"{labels} arbitrary labels", relabelled, "train")
        for count in (30, 300):
            text = "\n".join(r["text"].rpartition("References")[0] for r in records[:count])
            size = f"{len(text) / 1e6:.1f} MB"
            run(f"one paper of {size}", [{"text": text}], "analyze")
            run(f"one line of {size}", [{"text": " ".join(text.split())}], "analyze")
    return [
        Table(
            "Scale",
            ("Command", "Input", "Seconds", "MB"),
            tuple(sorted(rows, key=lambda r: r[0])),
            digits=1,
        )
    ]


def recombined(records, count):
    """Papers that are not copies: each gets a second title, drawn at random, after its own."""
    rng = random.Random(0)
    for i in range(count):
        record = records[i % len(records)]
        yield record | {"id": str(i), "title": f"{record['title']} {rng.choice(records)['title']}"}
