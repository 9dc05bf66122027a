"""The invented operators' own arithmetic, in doubles as real ones do it. It shares no code with auditor."""

import hashlib
import hmac
import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from random import Random

from operators import LINKS

MIXES = ("none", "hash-keyed", "salt-keyed")
FORMULAS = ("inverse32", "inverse52", "instant52")
ONE_IN = 33


def random_hash(rng: Random, link: str = "sha256-text") -> str:
    return LINKS[link](rng.randbytes(16).hex())


def chain(rng: Random, link: str, length: int) -> list[str]:
    """Index 0 is the anchor."""
    hashes = [random_hash(rng, link)]
    for _ in range(length):
        hashes.append(LINKS[link](hashes[-1]))
    return hashes[::-1]


@dataclass(frozen=True)
class Era:
    salt: str
    mix: str
    formula: str
    edge: float

    def unrounded(self, round_hash: str) -> float:
        digest = {
            "none": round_hash,
            "hash-keyed": hmac.new(round_hash.encode(), self.salt.encode(), "sha256").hexdigest(),
            "salt-keyed": hmac.new(self.salt.encode(), bytes.fromhex(round_hash), "sha256").hexdigest(),
        }[self.mix]
        share = int(digest[:13], 16) / 2**52
        if self.formula == "inverse32":
            return max(1, 2**32 / (int(digest[:8], 16) + 1) * (1 - self.edge))
        if self.formula == "inverse52":
            return max(1, (1 - self.edge) / (1 - share))
        return 1 if int(digest, 16) % ONE_IN == 0 else (1 - share * self.edge) / (1 - share)


def cents(multiplier: float) -> int:
    return math.floor(multiplier * 100)


@dataclass(frozen=True)
class Scheme:
    key: str
    message: str
    hash: str
    deck: tuple[str, ...]

    def floats(self, seed: str, client: str, nonce: int) -> Iterator[float]:
        key = seed.encode() if self.key == "text" else bytes.fromhex(seed)
        for cursor in count():
            digest = hmac.digest(
                key, self.message.format(client=client, nonce=nonce, cursor=cursor).encode(), self.hash
            )
            yield from (int.from_bytes(digest[start : start + 4]) / 2**32 for start in range(0, len(digest), 4))


def commit(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()
