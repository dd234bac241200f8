import gzip
import json

import pytest

from paperclass.paper import Paper
from tests.fuzzing import mutants
from tests.readers.reading import FIXTURES, outcomes

RECORD = {
    "id": 1,
    "labels": "A; B",
    "lines": [{"text": "T", "label": "title"}],
    "phrases": [{"text": "T", "role": "problem"}],
    "sections": [{"heading": "H", "level": 1, "sentences": [{"text": "S.", "role": None}]}],
}
SAMPLES = {
    **{p.name: p.read_bytes() for p in (FIXTURES / "formats").iterdir() if p.suffix != ".pdf"},
    "record.json": json.dumps([RECORD], indent=1).encode(),
    "record.jsonl.gz": gzip.compress(json.dumps(RECORD).encode(), mtime=0),
    "files.csv": b"file;label\na.txt;X\n",
}


@pytest.mark.parametrize("name", sorted(SAMPLES))
def test_a_damaged_file_gives_papers_or_input_errors(name, tmp_path):
    path = tmp_path / name
    for data in mutants([SAMPLES[name]], 60):
        path.write_bytes(data)
        found = outcomes(path) + outcomes(data)
        assert len(found) >= 2
        for outcome in found:
            text = outcome.title + outcome.text if isinstance(outcome, Paper) else outcome
            assert text.encode("utf-8", "ignore").decode() == text
