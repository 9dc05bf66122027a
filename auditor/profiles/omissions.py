"""The facts that a page once gave, and that we no longer read in its newest copy.

The page may have dropped such a fact, or only reworded it. So the fact stays on record, and the editor is told.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from auditor.profiles import built_in, fact_values
from auditor.records import Claim

FOR_ALL_GAMES = ("rtp", "max_win", "max_bet")
"""The kinds of which a value for all games is that of each game."""


@dataclass(frozen=True)
class Omission:
    claim: Claim
    """The fact as it was last read."""
    missing_on: date
    """The day of the newest copy."""
    learnt: datetime
    successor: Claim | None = None
    """What that copy says of all games instead. The fact has then changed, and has not gone."""

    @property
    def last_read(self) -> date:
        return _last_seen(self.claim).date()

    def is_of(self, claim: Claim, address: str) -> bool:
        return (self.claim.kind, self.claim.game, self.claim.source) == (claim.kind, claim.game, address)

    def covers(self, claim: Claim) -> bool:
        """Whether it is a reading of this fact that nothing else has replaced."""
        return claim.changed_at is None and self.is_of(claim, claim.source)

    def overtakes(self, correction: Claim) -> bool:
        """Whether the successor gives a new value, of which the user did not know when correcting the fact."""
        if (correction.kind, correction.game) != (self.claim.kind, self.claim.game):
            return False
        if self.successor is None or correction.first_seen is None or self.learnt <= correction.first_seen:
            return False
        known = (self.claim.value, correction.value)
        return not any(fact_values.same(correction.kind, self.successor.value, value) for value in known)


def find(casino: str, claims: Sequence[Claim]) -> Iterator[Omission]:
    by_page: dict[str, list[Claim]] = defaultdict(list)
    for claim in claims:
        if _was_read_by_us(claim, casino):
            by_page[claim.source].append(claim)

    for readings in by_page.values():
        newest = max(readings, key=_last_seen)
        if newest.method == "profile":
            continue
        still_given = {(each.kind, each.game) for each in readings if _last_seen(each) == _last_seen(newest)}
        for claim in sorted(readings, key=_last_seen, reverse=True):
            subject = claim.kind, claim.game
            if subject in still_given or claim.changed_at:
                continue
            still_given.add(subject)  # so that it is told once
            successor = _successor(claim, newest, readings)
            learnt = _learnt(claim, newest, readings)
            if successor and successor.first_seen:
                learnt = max(learnt, successor.first_seen)
            yield Omission(claim, _last_seen(newest).date(), learnt, successor)


def succeeded(casino: str, claims: Sequence[Claim]) -> list[Omission]:
    """The games' own values in place of which their page now gives one for all games."""
    return [each for each in find(casino, claims) if each.successor]


def _successor(gone: Claim, newest: Claim, readings: Sequence[Claim]) -> Claim | None:
    """The newest copy's only value, if it is for all games.

    Beside other games' values, it may be one more game's whose name we missed. One that stood beside this game's
    own never covered it.
    """
    if gone.game is None or gone.kind not in FOR_ALL_GAMES:
        return None
    for_all = [each for each in readings if each.kind == gone.kind and each.game is None]
    if any(_were_read_together(each, gone) for each in for_all):
        return None
    current = [each for each in readings if each.kind == gone.kind and _last_seen(each) == _last_seen(newest)]
    if len(current) == 1 and current[0].game is None:
        return current[0]
    return None


def _were_read_together(one: Claim, other: Claim) -> bool:
    return one.snapshot == other.snapshot or _last_seen(one) == _last_seen(other)


def _was_read_by_us(claim: Claim, casino: str) -> bool:
    """A built-in profile's facts were read by its author, who may have seen more in the page than our rules do."""
    if not claim.source.startswith(("http://", "https://")) or claim.last_seen is None:
        return False
    if claim.method == "profile":
        return bool(claim.quote) and casino not in built_in()
    return True


def _last_seen(claim: Claim) -> datetime:
    assert claim.last_seen
    return claim.last_seen


def _learnt(gone: Claim, newest: Claim, readings: Sequence[Claim]) -> datetime:
    """When the newest copy was imported. A crawled page is newer at each crawl, so there the fact's last day counts."""
    if newest.origin != "user":
        return max(_last_seen(gone), gone.first_seen or _last_seen(gone))
    imported = [each.first_seen for each in readings if each.first_seen and _last_seen(each) == _last_seen(newest)]
    return max([_last_seen(newest), *imported])
