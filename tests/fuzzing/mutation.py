"""Mutations that keep a text's syntax, so that an input gets past the JSON or TOML parser to the code behind it."""

import re
from collections.abc import Sequence
from random import Random

_VALUE = re.compile(rb'"[^"\n]*"|[\w.]+')
_WORD = re.compile(rb"\w+")
_PART = re.compile(rb"[^\n]*\n|<[^<]*")


def mutate(data: bytes, words: Sequence[bytes], random: Random) -> bytes:
    """Replaces, extends, repeats or drops one value, word, line or tag."""
    spans = [match.span() for match in random.choice((_VALUE, _WORD, _PART)).finditer(data, 1)]
    if not spans:
        return data
    start, stop = random.choice(spans)
    old, word, other = data[start:stop], random.choice(words), data[slice(*random.choice(spans))]
    repeated = random.choice((old, word)) * random.choice((2, 3, 30, 500))
    new = random.choice((word, b'"%s"' % word, old + word, word + b" " + old, other, b"[%s]" % old, repeated, b""))
    return data[:start] + new + data[stop:]
