"""Measure accuracy, time and peak memory beside the peers, and print Markdown.

    python -m tests.benchmarks DATA [PART...]

DATA is the folder of public data. Run it on an idle Unix machine, with the peers installed:
pip install scikit-learn pypdf fasttext-wheel "dask[distributed]"
"""

import argparse
import sys
from importlib import import_module
from pathlib import Path

from paperclass.writers.tables import write_tables

PARTS = ("accuracy", "trust", "structure", "rhetoric", "pdf", "speed", "scale", "significance")

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; default: all")
    options = parser.parse_args()
    for part in options.parts or PARTS:
        tables = import_module(f"tests.benchmarks.{part}").measure(options.data)
        write_tables(tables, "markdown", sys.stdout)
        print(flush=True)
