"""What the benchmarks share: the data as records, and whole processes timed."""

import json
import os
import subprocess
import sys
from pathlib import Path

from paperclass.readers import scan

OURS = (sys.executable, "-m", "paperclass")
PEER = (sys.executable, Path(__file__).with_name("peers.py"))

# A small go-between, since a child's peak memory starts at its parent's.
_TIMER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def papers(path):
    return [entry.read() for entry in scan([path])]


def records(path):
    names = ("id", "title", "abstract", "text", "labels")
    return [{name: getattr(paper, name) for name in names} for paper in papers(path)]


def saved(path, records):
    with open(path, "w", encoding="utf-8") as file:
        file.writelines(json.dumps(record) + "\n" for record in records)
    return path


def timed(*command, rounds=3):
    """The best wall time in seconds, and the peak megabytes of the largest process."""
    one_thread = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    arguments = [sys.executable, "-S", "-c", _TIMER, *map(str, command)]
    runs = [
        subprocess.run(arguments, env=one_thread, capture_output=True, check=True).stdout.split()
        for _ in range(rounds)
    ]
    return min((float(seconds), round(float(megabytes))) for seconds, megabytes in runs)
