"""The facts that a page once gave, and that we no longer read in its newest copy.

The page may have dropped such a fact, or only reworded it. So the fact stays on record, and the editor is told.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from auditor.profiles import built_in
from auditor.records import Claim
from auditor.untrusted import is_web_address


@dataclass(frozen=True)
class Omission:
    claim: Claim
    """The fact as it was last read."""
    missing_on: date
    """The day of the newest copy."""
    learnt: datetime

    @property
    def last_read(self) -> date:
        return last_seen(self.claim).date()

    def is_of(self, claim: Claim, address: str) -> bool:
        return (self.claim.kind, self.claim.game, self.claim.source) == (claim.kind, claim.game, address)


def find(casino: str, claims: Sequence[Claim]) -> Iterator[Omission]:
    by_page: dict[str, list[Claim]] = defaultdict(list)
    for claim in claims:
        if was_read_by_us(claim, casino):
            by_page[claim.source].append(claim)

    for readings in by_page.values():
        newest = max(readings, key=last_seen)
        if newest.method == "profile":
            continue
        still_given = {(each.kind, each.game) for each in readings if last_seen(each) == last_seen(newest)}
        for claim in sorted(readings, key=last_seen, reverse=True):
            subject = claim.kind, claim.game
            if subject in still_given or claim.changed_at:
                continue
            still_given.add(subject)  # so that it is told once
            yield Omission(claim, last_seen(newest).date(), _learnt(claim, newest, readings))


def was_read_by_us(claim: Claim, casino: str) -> bool:
    """A built-in profile's facts were read by its author, who may have seen more in the page than our rules do.

    A correction is the user's reading.
    """
    if not is_web_address(claim.source) or claim.last_seen is None:
        return False
    if claim.method == "profile":
        return bool(claim.quote) and claim.origin != "user" and casino not in built_in()
    return True


def last_seen(claim: Claim) -> datetime:
    assert claim.last_seen
    return claim.last_seen


def _learnt(gone: Claim, newest: Claim, readings: Sequence[Claim]) -> datetime:
    """When the newest copy was imported. A crawled page is newer at each crawl, so there the fact's last day counts."""
    if newest.origin != "user":
        return max(last_seen(gone), gone.first_seen or last_seen(gone))
    imported = [each.first_seen for each in readings if each.first_seen and last_seen(each) == last_seen(newest)]
    return max([last_seen(newest), *imported])
