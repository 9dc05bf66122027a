"""Changes that the user made, by correcting a fact or taking a correction back."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from auditor.profiles import Casino, fact_values
from auditor.queries.changes.model import Change
from auditor.queries.changes.pairs import Subject, by_subject, change_of
from auditor.records import Claim
from auditor.reports.tables.casino_record import CasinoRecord
from auditor.reports.tables.model import Cells


def by_user(
    cells: Cells, casino: Casino, claims: Sequence[Claim], corrected: Sequence[Claim], since: datetime
) -> Iterator[Change]:
    profile = casino.profile
    readings = by_subject(claims)
    for subject, versions in by_subject(corrected).items():
        of_subject = readings.get(subject, [])
        implied = _implied(casino, subject)
        for claim in versions:
            if claim.first_seen and claim.first_seen >= since:
                replaced = [each for each in versions if each.changed_at == claim.first_seen and each is not claim]
                replaced = replaced or _in_force(of_subject, claim.first_seen) or implied
                for old in _differing_from(claim, replaced):
                    yield change_of(cells, profile, "correction", old, claim, claim.first_seen.date())
            was_taken_back = not any(each.first_seen == claim.changed_at for each in versions if each is not claim)
            if claim.changed_at and claim.changed_at >= since and was_taken_back:
                day = claim.changed_at.date()
                for restored in _differing_from(claim, _in_force(of_subject, claim.changed_at) or implied):
                    yield change_of(cells, profile, "correction", claim, restored, day, "changes.taken_back")


def _differing_from(correction: Claim, readings: Sequence[Claim]) -> Sequence[Claim | None]:
    """The last reading in each currency, unless it gives the corrected value. With no reading at all, one None."""
    if not readings:
        return [None]
    last_by_currency = {fact_values.currency(each.kind, each.value): each for each in readings}
    return [each for each in last_by_currency.values() if not fact_values.same(each, correction)]


def _implied(casino: Casino, subject: Subject) -> list[Claim]:
    """What the profile gives without a claim, such as a rule of its blackjack."""
    kind, game = subject
    return [claim for claim in CasinoRecord(casino).ask(kind, (game,)).claims if claim.method != "profile"]


def _in_force(claims: Sequence[Claim], at: datetime) -> list[Claim]:
    """A page's come last, since they outrank the profile's."""
    return sorted((claim for claim in claims if claim.stood(at)), key=lambda claim: claim.method != "profile")
