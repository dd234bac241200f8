import hashlib
import json
import pickle
import random
import tracemalloc
import zlib

import pytest

import paperclass
from paperclass.errors import ModelError
from tests import fuzzing
from tests.conftest import FIXTURES

RELEASED = FIXTURES / "models"
PAPER = FIXTURES / "papers" / "parsing.txt"
USES = [
    ("analyze", PAPER, "--model"),
    ("explain", PAPER, "--model"),
    ("evaluate", FIXTURES / "corpus.jsonl", "--model"),
    ("inspect", "--format", "json"),
    ("inspect",),
]


def payload(data):
    return zlib.decompress(data.partition(b"\n")[2])


def sealed(payload, version=1):
    """A file with a right checksum around any contents."""
    body = zlib.compress(payload, 1)
    return b"paperclass-model %d %s\n" % (version, hashlib.sha256(body).hexdigest().encode()) + body


def test_a_saved_model_opens_unchanged(small_model, tmp_path):
    small_model.save(tmp_path / "m")
    opened = paperclass.load(tmp_path / "m")
    assert (opened.learned, opened.origin) == (small_model.learned, small_model.origin)


def test_opening_a_small_model_takes_little_memory():
    tracemalloc.start()
    paperclass.load(RELEASED / "v1-topics-bayes.model")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50_000_000


def test_a_model_travels_to_workers(small_model):
    assert pickle.loads(pickle.dumps(small_model)).learned == small_model.learned


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[:-9], "damaged"),
        (lambda data: data[:20], "damaged"),
        (lambda data: data[:200] + bytes([data[200] ^ 1]) + data[201:], "checksum"),
        (lambda data: sealed(payload(data), version=2), "newer release"),
        (lambda data: pickle.dumps([1]), "not a paperclass model"),
        (lambda data: b"", "not a paperclass model"),
        (lambda data: sealed(b'{"class": "os.system", "model": {}}\n'), "no kind of model"),
        (lambda data: sealed(b'{"class": "topics.model.Verdict"}\n'), "no kind of model"),
    ],
)
def test_a_bad_file_gets_an_error_that_names_it(small_model, tmp_path, spoil, message):
    (tmp_path / "bad").write_bytes(spoil(small_model.to_bytes()))
    with pytest.raises(ModelError, match=f"bad: .*{message}"):
        paperclass.load(tmp_path / "bad")


def test_true_is_no_number_in_a_model():
    sound = payload((RELEASED / "v1-sections-bayes.model").read_bytes())
    with pytest.raises(ModelError, match="wrong type"):
        paperclass.load(sealed(sound.replace(b'"value":1.0', b'"value":true')))


def test_a_model_that_inflates_past_the_limit_is_refused(small_model, monkeypatch):
    monkeypatch.setattr("paperclass.store.MOST_BYTES", 1000)
    with pytest.raises(ModelError, match="over 1 GB"):
        paperclass.load(small_model.to_bytes())


def answers(model):
    result = paperclass.analyze(PAPER, model=model)
    return {
        "topics": [[topic.label, round(topic.probability, 2)] for topic in result.topics],
        "headings": [section.heading for section in result.sections],
        "sections": [section.kind for section in result.sections],
        "titles": [list(phrase) for phrase in result.title_phrases],
        "sentences": [[sentence.role, sentence.text] for sentence in result.digest],
    }[model.task]


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*.model")), ids=lambda path: path.stem)
def test_a_released_model_opens_and_gives_its_answers(path):
    expected = json.loads((RELEASED / "answers.json").read_text())
    assert answers(paperclass.load(path)) == expected[path.stem]


def reshaped(head, rng):
    """The JSON with one value replaced or removed, so that it still parses."""
    whole = parent = json.loads(head)
    key = "model"
    while isinstance(parent[key], dict | list) and parent[key] and rng.random() < 0.9:
        parent = parent[key]
        key = rng.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
    parent[key] = rng.choice([0, 1, -1, 7, 10**9, -1e300, 1e300, "", "x", None, True, [], {}])
    if rng.random() < 0.3:
        del parent[key]
    return json.dumps(whole).encode()


@pytest.mark.parametrize("mutate", [fuzzing.mutate, reshaped])
def test_mutants_with_a_right_checksum_answer_or_are_refused(mutate, cli, tmp_path):
    samples = [payload(path.read_bytes()) for path in sorted(RELEASED.glob("*.model"))]
    rng, statuses, path = random.Random(0), set(), tmp_path / "mutant"
    for number in fuzzing.rounds(100):
        head, _, blobs = samples[number % len(samples)].partition(b"\n")
        path.write_bytes(sealed(mutate(head, rng) + b"\n" + blobs))
        status, _, err = cli(*rng.choice(USES), path)
        assert "memory" not in err.lower()
        statuses.add(status)
    assert statuses == {0, 2}


@pytest.mark.parametrize("use", USES[:3], ids=lambda use: use[0])
def test_a_model_of_the_right_shape_but_impossible_counts_gets_an_error(use, cli, tmp_path):
    sound = payload((RELEASED / "v1-topics-fused.model").read_bytes())
    (tmp_path / "m").write_bytes(sealed(sound.replace(b'"counts":[', b'"counts":[-')))
    status, _, err = cli(*use, tmp_path / "m")
    assert (status, "ValueError" in err) == (2, True)
