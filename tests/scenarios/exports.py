"""Rows as a user's CSV file, with the oddities that a file can have."""

import csv
import io
from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import Any


def export(rng: Random, rows: Sequence[Mapping[str, Any]], traits: Collection[str]) -> str:
    """`rows` come oldest first."""
    listed = list(rows)
    if "repeats" in traits:  # as when two overlapping pages are pasted together
        stop = rng.randint(1, len(listed))
        listed[stop:stop] = listed[max(0, stop - rng.randint(1, 4)) : stop]
    if "shuffled" in traits:
        rng.shuffle(listed)
    elif "newest-first" in traits:
        listed.reverse()
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(name for row in listed for name in row)))
    writer.writeheader()
    writer.writerows(listed)
    return text.getvalue()
