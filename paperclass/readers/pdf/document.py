"""A PDF file as numbered objects, found on demand, and its pages (ISO 32000, 7.5 and 7.7)."""

import re
import zlib
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from paperclass.readers.pdf import filters, limits
from paperclass.readers.pdf.limits import BYTES_PER_STEP, Budget, check_nesting
from paperclass.readers.pdf.syntax import Dictionary, Reference, Stream, parse

T = TypeVar("T")
# What Python raises when an object has the wrong type, size or value for its place.
MALFORMED = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, zlib.error)

_OBJECT = re.compile(rb"\s{0,9}(?<!\d)(\d{1,10})\s{1,9}(\d{1,5})\s{1,9}obj")
_STREAM = re.compile(rb"\s{0,99}stream[ \t]{0,9}(?:\r\n|\n|\r)")
_STREAM_END = re.compile(rb"\s{0,9}endstream")
_TABLE = re.compile(rb"\s{0,9}xref")
_TABLE_ROW = re.compile(rb"\s{0,9}(\d{1,10}) {1,9}(\d{1,10}) {0,9}([nf]?)")
_LONGEST_TITLE = 1000  # bytes
_INHERITED = ("Resources", "MediaBox", "CropBox")


class Document:
    """The objects of one file. With `rebuild`, they are found by search and not by its table."""

    def __init__(self, data: bytes, budget: Budget, *, rebuild: bool) -> None:
        self.data, self.budget = data, budget
        self.trailer: Dictionary = {}
        # An object lies at an offset, or inside the object stream referred to.
        self._places: dict[int, int | Reference] = {}
        self._objects: dict[int, Any] = {}
        self._packs: dict[int, tuple[bytes, dict[int, int]]] = {}
        self._decrypt: Callable[[Stream], bytes] | None = None
        if rebuild:
            self._search()
        else:
            self._read_tables()
            self._unlock()

    def resolve(self, value: Any) -> Any:
        """The object that a reference names; any other value as it is."""
        depth = 0
        while isinstance(value, Reference):
            check_nesting(depth := depth + 1)
            if value.number not in self._objects:
                self._objects[value.number] = None  # what an object that needs itself will see
                self._objects[value.number] = self._load(value.number)
            value = self._objects[value.number]
        return value

    def dictionary(self, entries: Dictionary, key: str) -> Dictionary:
        return self.get(entries, key, {})

    def get(self, entries: Dictionary, key: str, default: T) -> T:
        """An entry, resolved, or the default if the entry is not of the default's type."""
        value = self.resolve(entries.get(key))
        kind = (int, float) if isinstance(default, float) else type(default)
        return value if isinstance(value, kind) else default  # type: ignore[return-value]

    def array(self, entries: Dictionary, key: str) -> list[Any]:
        """An entry's items, resolved. A lone value counts as an array of one."""
        value = self.resolve(entries.get(key))
        items = value if isinstance(value, list) else [] if value is None else [value]
        self.budget.spend(len(items))
        return [self.resolve(item) if isinstance(item, Reference) else item for item in items]

    def read(self, stream: Any) -> bytes:
        """A stream's plain bytes; none for anything that is not a stream."""
        if not isinstance(stream := self.resolve(stream), Stream):
            return b""
        self.budget.spend(len(stream.raw) // (1 if self._decrypt else BYTES_PER_STEP))
        data = self._decrypt(stream) if self._decrypt else bytes(stream.raw)
        settings = iter(self.array(stream.entries, "DecodeParms"))
        for name in self.array(stream.entries, "Filter"):
            data = filters.decode(data, name, next(settings, {}) or {}, self.budget)
        return data

    def pages(self) -> list[Dictionary]:
        """Each page's dictionary, with what it inherits."""
        pages = []
        for page in self._leaves(self.resolve(self.resolve(self.trailer["Root"])["Pages"]), {}, 0):
            pages.append(page)
            limits.check(len(pages), limits.MAX_PAGES, "pages")
        if not pages:
            raise ValueError("no pages")
        return pages

    def title(self) -> str:
        """The title among the file's properties. It is often a file name, or encrypted."""
        try:
            raw = self.get(self.dictionary(self.trailer, "Info"), "Title", b"")[:_LONGEST_TITLE]
        except MALFORMED:
            return ""
        return raw.decode("utf-16" if raw.startswith(b"\xfe\xff") else "latin-1", "replace")

    def _leaves(self, node: Dictionary, inherited: Dictionary, depth: int) -> Iterator[Dictionary]:
        check_nesting(depth)
        self.budget.spend(limits.PART + len(node))
        node = inherited | node
        if "Kids" not in node:
            yield node
        for kid in self.array(node, "Kids"):
            yield from self._leaves(kid, {k: node[k] for k in _INHERITED if k in node}, depth + 1)

    def _load(self, number: int) -> Any:
        place = self._places.get(number)
        if isinstance(place, Reference):
            data, starts = self._pack(place.number)
            return parse(data, starts[number], self.budget)[0]
        return self._object_at(place) if place else None

    def _object_at(self, offset: int) -> Any:
        head = self._head(offset)
        value, end = parse(self.data, head.end(), self.budget)
        if not isinstance(value, dict) or not (opening := _STREAM.match(self.data, end)):
            return value
        start = opening.end()
        end = start + self.get(value, "Length", 0)
        if not _STREAM_END.match(self.data, end):
            end = self.data.find(b"endstream", start) % (len(self.data) + 1)  # or the file's end
            self.budget.spend((end - start) // BYTES_PER_STEP)
        return Stream(value, memoryview(self.data)[start:end], int(head[1]), int(head[2]))

    def _head(self, offset: int) -> re.Match[bytes]:
        if head := _OBJECT.match(self.data, offset):
            return head
        raise ValueError("the table points at no object")

    def _pack(self, number: int) -> tuple[bytes, dict[int, int]]:
        """An object stream's bytes, and where each of its objects starts."""
        if number not in self._packs:
            stream = self.resolve(Reference(number))
            data, first = self.read(stream), self.get(stream.entries, "First", 0)
            self.budget.spend(abs(first))
            index = [int(word) for word in data[: abs(first)].split()]
            self._packs[number] = data, {n: first + at for n, at in zip(index[::2], index[1::2])}
        return self._packs[number]

    def _read_tables(self) -> None:
        """Follow the chain of tables from the newest, whose entries win."""
        start = self.data.rindex(b"startxref") + len(b"startxref")
        offsets, seen = [parse(self.data, start, self.budget)[0]], set()
        while offsets:
            if (offset := offsets.pop()) in seen:
                continue
            seen.add(offset)
            table = _TABLE.match(self.data, offset)
            trailer = self._read_table(table.end()) if table else self._read_table_stream(offset)
            offsets += [trailer[key] for key in ("Prev", "XRefStm") if trailer.get(key)]
            for key in trailer.keys() & {"Root", "Encrypt", "ID", "Info"}:
                self.trailer.setdefault(key, trailer[key])
        for number, place in self._places.items():
            if place and isinstance(place, int) and int(self._head(place)[1]) != number:
                raise ValueError("the table points at another object")

    def _read_table(self, at: int) -> Any:
        start, number = at, 0
        while row := _TABLE_ROW.match(self.data, at):
            if row[3] == b"n":
                self._places.setdefault(number, int(row[1]))
            at, number = row.end(), number + 1 if row[3] else int(row[1])
        at = self.data.index(b"trailer", at) + len(b"trailer")
        self.budget.spend((at - start) // 10)
        return parse(self.data, at, self.budget)[0]

    def _read_table_stream(self, offset: int) -> Any:
        stream = self._object_at(offset)
        data, (a, b, c) = self.read(stream), stream.entries["W"]
        self.budget.spend(3 * len(data))
        index = stream.entries.get("Index", [0, stream.entries["Size"]])
        spans = zip(index[::2], index[1::2])
        numbers = (n for low, count in spans for n in range(low, low + count))
        for number, at in zip(numbers, range(0, len(data), a + b + c)):
            kind = int.from_bytes(data[at : at + a], "big") if a else 1
            place = int.from_bytes(data[at + a : at + a + b], "big")
            if kind in (1, 2):
                self._places.setdefault(number, place if kind == 1 else Reference(place))
        return stream.entries

    def _search(self) -> None:
        """Find every object and trailer in the file. Later ones replace earlier ones."""
        self.budget.spend(len(self.data) // BYTES_PER_STEP)
        found = []
        for head in _OBJECT.finditer(self.data):
            self._places[int(head[1])] = head.start()
            found.append((int(head[1]), head.start(), parse(self.data, head.end(), self.budget)[0]))
        for word in re.finditer(rb"trailer(?=\s{0,9}<<)", self.data):
            self.trailer |= parse(self.data, word.end(), self.budget)[0] or {}
        typed = [(n, at, value) for n, at, value in found if isinstance(value, dict)]
        for number, _, entries in typed:
            if entries.get("Type") == "XRef":
                self.trailer |= entries
            elif entries.get("Type") == "Catalog":
                self.trailer["Root"] = Reference(number)
        self._unlock()
        for number, offset, entries in typed:
            for member in self._pack(number)[1] if entries.get("Type") == "ObjStm" else ():
                place = self._places.get(member)
                if not isinstance(place, int) or place < offset:
                    self._places[member] = Reference(number)

    def _unlock(self) -> None:
        if entries := self.dictionary(self.trailer, "Encrypt"):
            from paperclass.readers.pdf.encryption import unlock

            file_id = (self.array(self.trailer, "ID") or [b""])[0]
            settings = {key: self.resolve(value) for key, value in entries.items()}
            self._decrypt = unlock(settings, file_id).decrypt
