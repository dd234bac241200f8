"""RC4 and AES (FIPS 197), only to open files whose password is empty. Not constant-time."""

from functools import cache, reduce
from operator import getitem, xor

Tables = list[list[int]]
BLOCK = 16  # bytes


def rc4(key: bytes, data: bytes) -> bytes:
    state, j = list(range(256)), 0
    for i in range(256):
        j = (j + state[i] + key[i % len(key)]) & 255
        state[i], state[j] = state[j], state[i]
    out, i, j = bytearray(), 0, 0
    for byte in data:
        i = (i + 1) & 255
        j = (j + state[i]) & 255
        state[i], state[j] = state[j], state[i]
        out.append(byte ^ state[(state[i] + state[j]) & 255])
    return bytes(out)


def aes_encrypt(key: bytes, vector: bytes, data: bytes) -> bytes:
    """Cipher block chaining, without padding."""
    rounds = _rounds(_round_keys(key), inverse=False)
    blocks = [vector]
    for block in _blocks(data):
        blocks.append(_bytes(_cipher(_number(block) ^ _number(blocks[-1]), *rounds)))
    return b"".join(blocks[1:])


def aes_decrypt(key: bytes, vector: bytes, data: bytes) -> bytes:
    """Cipher block chaining with the equivalent inverse cipher (5.3.5); padding is left on."""
    first, *middle, last = _round_keys(key)
    middle = [_round(_bytes(k).translate(_sbox()), _unshifted(), 0) for k in reversed(middle)]
    rounds = _rounds([last, *middle, first], inverse=True)
    blocks = _blocks(data)
    return b"".join(
        _bytes(_cipher(_number(block), *rounds) ^ _number(before))
        for block, before in zip(blocks, [vector, *blocks])
    )


def _cipher(block: int, first_key: int, rounds: list[tuple[Tables, int]]) -> int:
    block ^= first_key
    for tables, key in rounds:
        block = _round(block.to_bytes(BLOCK, "big"), tables, key)
    return block


def _round(state: bytes, tables: Tables, key: int) -> int:
    return reduce(xor, map(getitem, tables, state), key)


def _rounds(keys: list[int], *, inverse: bool) -> tuple[int, list[tuple[Tables, int]]]:
    shift, column = (-1, (14, 9, 13, 11)) if inverse else (1, (2, 1, 1, 3))
    full, last = _tables(inverse, shift, column), _tables(inverse, shift, (1, 0, 0, 0))
    return keys[0], [(full, key) for key in keys[1:-1]] + [(last, keys[-1])]


def _unshifted() -> Tables:
    return _tables(True, 0, (14, 9, 13, 11))


@cache
def _tables(inverse: bool, shift: int, column: tuple[int, ...]) -> Tables:
    """For each place and byte, what SubBytes, ShiftRows and MixColumns add to the next state."""
    box = [_sbox().index(byte) for byte in range(256)] if inverse else _sbox()
    products = [bytes(_times(byte, factor) for factor in column) for byte in box]
    tables = []
    for place in range(BLOCK):
        row = place % 4
        offset = 32 * (3 - (place // 4 - shift * row) % 4)
        tables.append([_number(word[-row:] + word[:-row]) << offset for word in products])
    return tables


def _round_keys(key: bytes) -> list[int]:
    """Key expansion (5.2)."""
    words = [key[i : i + 4] for i in range(0, len(key), 4)]
    size, constant = len(words), 1
    for i in range(size, 4 * (size + 7)):
        word = words[-1]
        if i % size == 0:
            word = (word[1:] + word[:1]).translate(_sbox())
            word, constant = bytes([word[0] ^ constant]) + word[1:], _times(constant, 2)
        elif size == 8 and i % size == 4:
            word = word.translate(_sbox())
        words.append(bytes(map(xor, word, words[-size])))
    return [_number(block) for block in _blocks(b"".join(words))]


@cache
def _sbox() -> bytes:
    """The inverse in GF(256), read from the powers of 3, and then the affine map (5.1.1)."""
    powers = [1]
    while len(powers) < 255:
        powers.append(_times(powers[-1], 3))
    inverses = [0] + [powers[-powers.index(byte)] for byte in range(1, 256)]
    return bytes(reduce(xor, (b * 0x101 >> n & 255 for n in range(4, 9)), 0x63) for b in inverses)


def _times(a: int, b: int) -> int:
    """The product in GF(256)."""
    product = 0
    while b:
        product ^= a * (b & 1)
        a, b = a << 1 ^ 0x11B * (a >> 7), b >> 1
    return product


def _blocks(data: bytes) -> list[bytes]:
    return [data[i : i + BLOCK] for i in range(0, len(data) - BLOCK + 1, BLOCK)]


def _number(block: bytes) -> int:
    return int.from_bytes(block, "big")


def _bytes(block: int) -> bytes:
    return block.to_bytes(BLOCK, "big")
