"""An invented operator's own arithmetic, in doubles as real ones do it. It shares no code with auditor."""

import hashlib
import hmac
import math

SALT = "pepper"

LINKS = {
    "sha256-text": lambda text: hashlib.sha256(text.encode()).hexdigest(),
    "sha256-bytes": lambda text: hashlib.sha256(bytes.fromhex(text)).hexdigest(),
    "sha512-text": lambda text: hashlib.sha512(text.encode()).hexdigest(),
}


def chain(length=1000, secret="lantern", link="sha256-text"):
    """Index n is round n's hash; index 0 is the anchor."""
    hashes = [LINKS[link](secret.encode().hex())]
    for _ in range(length):
        hashes.append(LINKS[link](hashes[-1]))
    return hashes[::-1]


def stray(name="stray"):
    return hashlib.sha256(str(name).encode()).hexdigest()


def unrounded(round_hash, salt=SALT, edge=0.01):
    word = int(hmac.new(round_hash.encode(), salt.encode(), "sha256").hexdigest()[:8], 16)
    return max(1, 2**32 / (word + 1) * (1 - edge))


def crash(round_hash, salt=SALT, edge=0.01):
    return f"{math.floor(unrounded(round_hash, salt, edge) * 100) / 100:.2f}"


def rows(hashes, numbers, **era):
    return [{"round": n, "hash": hashes[n], "crash": crash(hashes[n], **era)} for n in numbers]


def era(from_round=1, salt=SALT, edge="0.01", extra=""):
    return f"""
[[chains.eras]]
from_round = {from_round}
salt = "{salt}"
mix = "hash-keyed"
formula = {{ name = "inverse32", edge = "{edge}" }}
{extra}
"""


def chain_table(anchor, eras=None, known=(), **keys):
    """A profile's [[chains]] table. A key given as None is left out."""
    keys = {"id": "main", "game": "crash", "link": "sha256-text", "length": 1000, "anchor_round": 0, **keys}
    lines = [
        f"{key} = {str(value).lower() if isinstance(value, bool) else repr(value)}"
        for key, value in {**keys, "anchor": anchor}.items()
        if value is not None
    ]
    text = "\n[[chains]]\n" + "\n".join(lines) + "\n" + (era() if eras is None else eras)
    return text + "".join(f'\n[[chains.known]]\nround = {number}\nhash = "{value}"\n' for number, value in known)


def profile(anchor, **options):
    return 'name = "Lantern"\n' + chain_table(anchor, **options)


def csv_text(table, columns=("round", "hash", "crash")):
    lines = [columns, *([row.get(column, "") for column in columns] for row in table)]
    return "".join(",".join(map(str, line)) + "\n" for line in lines)
