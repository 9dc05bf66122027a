"""Joins the readings of one page into one history, whether it was crawled, imported, or quoted in the profile.

This is worked out at each reading of the store. So copies may be imported in any order, and withdrawing one
brings back what it replaced.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, time
from itertools import groupby, zip_longest
from typing import NamedTuple

from auditor.profiles import fact_values
from auditor.records import Claim


class Reading(NamedTuple):
    claim: Claim
    source_id: int
    source_kind: str
    first_seen: datetime
    as_of: datetime
    """When the page last said so, as far as this source knows."""


def joined(readings: Sequence[Reading]) -> list[Claim]:
    """In the order given, except that the readings of one fact on one page follow the page's own time."""
    places_by_fact: dict[tuple[str, str, str | None], list[int]] = {}
    for place, reading in enumerate(readings):
        claim = reading.claim
        if _is_of_a_page(reading):
            places_by_fact.setdefault((claim.source, claim.kind, claim.game), []).append(place)

    claims: list[Claim | None] = [reading.claim for reading in readings]
    for places in places_by_fact.values():
        of_fact = [readings[place] for place in places]
        if len({reading.source_id for reading in of_fact}) > 1:
            for place, version in zip_longest(places, _history(of_fact)):
                claims[place] = version
    return [claim for claim in claims if claim]


def _is_of_a_page(reading: Reading) -> bool:
    """A profile's fact counts if it quotes the page and gives the day, which is stored as its midnight."""
    if reading.source_kind == "profile":
        return reading.as_of.time() == time.min and bool(reading.claim.quote) and not reading.claim.changed_at
    return reading.source_kind in ("page", "file")


def _history(readings: Sequence[Reading]) -> list[Claim]:
    """Oldest first. A saved copy that repeats an earlier one only brings its date forward."""
    in_time = sorted(readings, key=lambda reading: (reading.as_of, reading.source_kind != "profile"))
    history: list[Reading] = []
    for _, group in groupby(in_time, key=lambda reading: (reading.as_of, reading.source_id)):
        copy = list(group)
        news = list(copy)
        for place, earlier in enumerate(history):
            # A crawled page keeps its own history.
            is_its_own_past = earlier.source_id == copy[0].source_id and earlier.source_kind != "file"
            if earlier.claim.changed_at or is_its_own_past:
                continue
            repeat = next((each for each in copy if fact_values.same(each.claim, earlier.claim)), None)
            if repeat is None:
                history[place] = earlier._replace(claim=_replaced(earlier, copy[0]))
            elif repeat in news and earlier.source_kind == repeat.source_kind == "file":
                seen_again = replace(earlier.claim, last_seen=repeat.as_of, first_copy=earlier.as_of)
                history[place] = earlier._replace(claim=seen_again)
                news.remove(repeat)
        history += news
    return [reading.claim for reading in history]


def _replaced(old: Reading, new: Reading) -> Claim:
    """The change dates from when we held both readings."""
    return old.claim.replaced(at=max(old.first_seen, new.first_seen))
