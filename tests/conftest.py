"""What the tests of the whole product share."""

import json
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

import paperclass
from paperclass.cli import run

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "fixtures"


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capsys):
    """Run a command in this process."""

    def call(*arguments):
        return Outcome(run(list(map(str, arguments))), *capsys.readouterr())

    return call


def python(*arguments, **options):
    """Run Python in a process of its own, with the package importable."""
    options = {"cwd": ROOT, "capture_output": True, "timeout": 120} | options
    return subprocess.run([sys.executable, *map(str, arguments)], check=False, **options)


def write_records(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records), "utf-8")
    return path


@pytest.fixture
def records():
    """The invented corpus, to change at will."""
    return [json.loads(line) for line in (FIXTURES / "corpus.jsonl").read_text().splitlines()]


@pytest.fixture(scope="session")
def small_model():
    return paperclass.train(FIXTURES / "corpus.jsonl")
