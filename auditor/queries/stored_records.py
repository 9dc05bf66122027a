"""What the store holds about casinos, now or at an earlier time, for the editors' tables."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from auditor.profiles import Casino, corrections, omissions
from auditor.records import Period
from auditor.reports.tables.casino_record import CasinoRecord, PageAttempt
from auditor.store import claims, periods, sources
from auditor.store.database import Database, Transaction
from auditor.workspace import Workspace


def read(workspace: Workspace, casinos: Sequence[Casino], at: datetime | None) -> list[CasinoRecord]:
    with Database.read(workspace) as database, database.transaction() as session:
        latest = periods.latest(session, at)
        if at is None:
            return [_current(session, casino, latest.get(casino.slug)) for casino in casinos]
        return [_earlier(session, casino, latest.get(casino.slug), at) for casino in casinos]


def _current(session: Transaction, casino: Casino, period: Period | None) -> CasinoRecord:
    attempts = {}
    for health in sources.health(session, casino.slug, casino.profile):
        attempts[health.url] = PageAttempt(health.status, health.last_attempt.date())
    return _record(session, casino, attempts, period, at=None)


def _earlier(session: Transaction, casino: Casino, period: Period | None, at: datetime) -> CasinoRecord:
    attempts = {}
    if period:
        attempts = {url: PageAttempt(status, at.date()) for url, status in period.sources.items()}
    return _record(session, _as_described_then(session, casino, period), attempts, period, at)


def _as_described_then(session: Transaction, casino: Casino, period: Period | None) -> Casino:
    """With the period's profile. For the time before our first verification, that is the oldest that we hold."""
    if period is None:
        newest_first = periods.of_casino(session, casino.slug)
        if not newest_first:
            return casino
        period = newest_first[-1]
    return Casino.from_text(casino.slug, periods.profile(session, period))


def _record(
    session: Transaction, casino: Casino, attempts: dict[str, PageAttempt], period: Period | None, at: datetime | None
) -> CasinoRecord:
    stored = claims.history(session, casino.slug)
    on_pages = [claim for claim in stored.claims if claim.method != "profile" and claim.stood(at)]
    known_then = [claim for claim in stored.claims if at is None or (claim.first_seen or at) <= at]
    corrected = [corrections.reach(each, known_then) for each in stored.corrections if each.stood(at)]
    omitted = [each for each in omissions.find(casino.slug, known_then) if at is None or each.learnt <= at]
    # A game has no value of its own to inherit once the user has corrected the one for all games.
    for_all = {each.correction.kind for each in corrected if each.correction.game is None}
    on_pages = [claim for claim in on_pages if not (claim.inherited and claim.kind in for_all)]
    record = CasinoRecord(casino, on_pages, attempts, period, corrected, omitted)
    for each in corrected:
        if each.correction.value == corrections.REMOVED:
            record = _without(record, each)
    return record


def _without(record: CasinoRecord, removal: corrections.Reach) -> CasinoRecord:
    """As if the fact had never been read. A value that a page has given since is kept."""
    subject = (removal.correction.kind, removal.correction.game)
    facts = tuple(fact for fact in record.profile.claims if (fact.kind, fact.game) != subject)
    return replace(
        record,
        casino=replace(record.casino, profile=record.profile.model_copy(update={"claims": facts})),
        claims=[claim for claim in record.claims if claim not in removal.overruled],
        corrections=[each for each in record.corrections if each is not removal],
        removals=[*record.removals, removal.correction],
    )
