"""Model files: versioned, checksummed, and nothing but data.

    paperclass-model VERSION SHA256 \\n  zlib( JSON \\n BLOBS )

The JSON holds the fields of the model's dataclasses; a `bytes` field is a [start, end] slice of
BLOBS. Reading checks every value against its field's annotation, and builds no class but a model's.
A field may be a scalar, bytes, a dataclass, a `dict[str, X]`, `tuple[X, ...]` or union.
"""

import hashlib
import json
import math
import os
import pkgutil
import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass
from functools import cache, cached_property, lru_cache, partial
from importlib import import_module
from itertools import islice
from types import MappingProxyType, UnionType
from typing import Any, get_args, get_origin

from paperclass.atomic import replacing
from paperclass.errors import ModelError

MAGIC = b"paperclass-model"
VERSION = 1
MOST_BYTES = 1 << 30  # of a model, before and after inflating
_HEADER = re.compile(MAGIC + rb" (\d{1,9}) ([0-9a-f]{64})\n")
_MODEL_CLASS = re.compile(r"((?:topics|structure|titles|rhetoric)\.[a-z_]+)\.([A-Z]\w+)")


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """A trained model of any task, with notes on what it was trained on."""

    learned: Any
    origin: Mapping[str, str]

    def __post_init__(self) -> None:
        vars(self)["origin"] = MappingProxyType(dict(self.origin))

    @property
    def task(self) -> str:
        """topics, headings, sections, titles or sentences."""
        return str(self.learned.task)

    @property
    def method(self) -> str:
        """How it was trained, such as "fused"."""
        return str(self.learned.method)

    @property
    def labels(self) -> tuple[str, ...]:
        """The answers that it can give."""
        return tuple(self.learned.labels)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model's file, atomically."""
        with replacing(path) as file:
            file.write(self._file)

    def to_bytes(self) -> bytes:
        """The model's file, for `load`."""
        return self._file

    @cached_property
    def _file(self) -> bytes:
        blobs = bytearray()

        def plain(part: object) -> object:
            if not isinstance(part, bytes):
                return as_record(part)
            blobs.extend(part)
            return [len(blobs) - len(part), len(blobs)]

        kind = type(self.learned)
        head = {
            "class": f"{kind.__module__.removeprefix('paperclass.')}.{kind.__name__}",
            "origin": dict(self.origin),
            "model": self.learned,
        }
        text = json.dumps(head, default=plain, allow_nan=False, separators=(",", ":"))
        body = zlib.compress(text.encode() + b"\n" + blobs, 4)
        return b"%s %d %s\n%s" % (MAGIC, VERSION, _checksum(body), body)

    def __reduce__(self) -> tuple[object, tuple[bytes]]:
        return _reopen, (self._file,)  # so a worker decodes it once, however many batches it gets

    def __repr__(self) -> str:
        return f"<Model of {self.task}, by {self.method}, with {len(self.labels)} labels>"


def as_record(part: Any) -> dict[str, object]:
    """A dataclass's name and fields."""
    return {"@": type(part).__name__} | {f.name: getattr(part, f.name) for f in fields(part)}


def load(source: str | os.PathLike[str] | bytes) -> Model:
    """Open a model, given its path or its file's bytes."""
    if isinstance(source, bytes | bytearray):
        return _decode(bytes(source), "the model")
    try:
        with open(os.fspath(source), "rb") as file:
            data = file.read(len(MAGIC))
            # One read of MOST_BYTES would reserve them all.
            chunks = islice(iter(partial(file.read, 1 << 20), b""), 1 + (MOST_BYTES >> 20))
            data += b"".join(chunks) if data == MAGIC else b""
    except OSError as error:
        raise ModelError(f"{os.fspath(source)}: cannot open the model: {error.strerror}") from error
    except (TypeError, ValueError):
        raise ModelError(f"{source!r}: not a path; give a model's path or its bytes") from None
    return _decode(data, os.fspath(source))


@cache
def bundled(task: str) -> Model:
    """The model that comes with the package."""
    try:
        return load(pkgutil.get_data("paperclass", f"data/{task}.model") or b"")
    except OSError as error:
        raise ModelError(f"the bundled {task} model is missing: reinstall paperclass") from error


@lru_cache(maxsize=8)
def _reopen(data: bytes) -> Model:
    return load(data)


def _checksum(body: bytes) -> bytes:
    return hashlib.sha256(body).hexdigest().encode()


def _decode(data: bytes, name: str) -> Model:
    if not data.startswith(MAGIC):
        raise ModelError(f"{name}: not a paperclass model; `paperclass train` makes one")
    header = _HEADER.match(data)
    if header and int(header[1]) > VERSION:
        raise ModelError(f"{name}: saved by a newer release; upgrade paperclass to open it")
    try:
        if not header or _checksum(body := data[header.end() :]) != header[2]:
            raise ValueError("its checksum does not match")
        inflater = zlib.decompressobj()
        text, _, blobs = inflater.decompress(body, MOST_BYTES).partition(b"\n")
        if not inflater.eof:
            raise ValueError("it is cut short, or over 1 GB")
        head = json.loads(text)
        learned = _build(_model_class(head["class"]), head["model"], blobs)
        model = Model(learned, _build(dict[str, str], head["origin"], blobs))
    except Exception as error:  # whatever is wrong with the data, the remedy is the same
        raise ModelError(f"{name}: damaged ({error}); copy or train it again") from error
    vars(model)["_file"] = data
    return model


def _model_class(name: str) -> Any:
    if found := _MODEL_CLASS.fullmatch(name):
        kind = getattr(import_module(f"paperclass.{found[1]}"), found[2])
        if is_dataclass(kind) and hasattr(kind, "task"):
            return kind
    raise ValueError("it names no kind of model")


def _build(kind: Any, data: Any, blobs: bytes) -> Any:
    """The value of type `kind` that the JSON `data` stands for."""
    shape, parts = get_origin(kind), get_args(kind)
    if shape is UnionType:
        name = data.get("@", "dict") if isinstance(data, dict) else type(data).__name__
        named = [part for part in parts if part.__name__ == name]
        return _build((named or parts)[0], data, blobs)
    if isinstance(kind, type) and is_dataclass(kind):
        return kind(**{f.name: _build(f.type, data[f.name], blobs) for f in fields(kind)})
    if shape is dict:
        return dict(zip(data, _build_all(parts[1], list(data.values()), blobs)))
    if shape is tuple and isinstance(data, list):
        return _build_all(parts[0], data, blobs)
    if kind is bytes:
        start, end = data
        return blobs[start:end]
    if kind is float and type(data) in (int, float) and math.isfinite(data):
        return data
    if kind is not float and type(data) is kind:
        return data
    raise ValueError("a value has the wrong type")


def _build_all(kind: Any, items: list[Any], blobs: bytes) -> tuple[Any, ...]:
    if kind in (str, int) and set(map(type, items)) <= {kind}:  # vocabularies are long
        return tuple(items)
    return tuple(_build(kind, item, blobs) for item in items)
