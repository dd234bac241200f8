"""The standard security handler, revisions 2 to 6, with the empty password (ISO 32000, 7.6)."""

import hashlib
from typing import NamedTuple

from paperclass.errors import InputError
from paperclass.readers.pdf.ciphers import BLOCK, aes_decrypt, aes_encrypt, rc4
from paperclass.readers.pdf.syntax import Dictionary, Stream

_PADDING = bytes.fromhex("28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a")


class Lock(NamedTuple):
    """A file's key, and the method it is used with: V2 (RC4), AESV2, AESV3 or None."""

    key: bytes
    method: str

    def decrypt(self, stream: Stream) -> bytes:
        """Algorithms 1 and 1.A."""
        key, data = self.key, bytes(stream.raw)
        if self.method == "None":
            return data
        if self.method != "AESV3":
            seed = key + _little(stream.number, 3) + _little(stream.generation, 2)
            key = _md5(seed + b"sAlT" * (self.method == "AESV2"))[: len(key) + 5]
        if self.method == "V2":
            return rc4(key, data)
        plain = aes_decrypt(key, data[:BLOCK], data[BLOCK:])
        return plain and plain[: -plain[-1]]


def unlock(entries: Dictionary, file_id: bytes) -> Lock:
    """The lock that an encryption dictionary describes, if the empty password opens it."""
    key = None
    if entries.get("Filter") == "Standard":
        key = _aes256_key(entries) if entries["R"] >= 5 else _md5_key(entries, file_id)
    if key is None:
        raise InputError("the PDF needs a password; open it and save a copy without one")
    if entries.get("V", 0) < 4:
        return Lock(key, "V2")
    return Lock(key, entries.get("CF", {}).get(entries.get("StmF"), {}).get("CFM", "None"))


def _md5_key(entries: Dictionary, file_id: bytes) -> bytes | None:
    """Algorithm 2, checked by algorithm 4 or 5."""
    revision = entries["R"]
    size = {2: 5, 4: 16}.get(revision) or entries.get("Length", 40) // 8
    seed = _PADDING + entries["O"][:32] + _little(entries["P"], 4) + file_id
    if revision == 4 and entries.get("EncryptMetadata") is False:
        seed += b"\xff" * 4
    key = _md5(seed)[:size]
    if revision == 2:
        return key if rc4(key, _PADDING) == entries["U"][:32] else None
    for _ in range(50):
        key = _md5(key)[:size]
    check = _md5(_PADDING + file_id)
    for turn in range(20):
        check = rc4(bytes(byte ^ turn for byte in key), check)
    return key if check == entries["U"][:16] else None


def _aes256_key(entries: Dictionary) -> bytes | None:
    """Algorithm 2.A."""
    user, revision = entries["U"], entries["R"]
    if _hash(user[32:40], revision) != user[:32]:
        return None
    return aes_decrypt(_hash(user[40:48], revision), bytes(BLOCK), entries["UE"][:32])


def _hash(salt: bytes, revision: int) -> bytes:
    """Algorithm 2.B; revision 5 stops after its first step."""
    key, turn, last = hashlib.sha256(salt).digest(), 0, 0
    while revision > 5 and (turn < 64 or last > turn - 32):
        mixed = aes_encrypt(key[:16], key[16:32], key * 64)
        key = hashlib.new(("sha256", "sha384", "sha512")[sum(mixed[:16]) % 3], mixed).digest()
        turn, last = turn + 1, mixed[-1]
    return key[:32]


def _md5(data: bytes) -> bytes:
    return hashlib.md5(data, usedforsecurity=False).digest()


def _little(number: int, size: int) -> bytes:
    return (number % (1 << 8 * size)).to_bytes(size, "little")
