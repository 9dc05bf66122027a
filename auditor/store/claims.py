"""Claims with their history: first seen, last seen, and when the source gave another value instead."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple

from sqlmodel import col, select

from auditor.messages import Phrase
from auditor.profiles import Casino, corrections, inheritance
from auditor.records import Claim, timestamp
from auditor.store import checksums, copies, log, sources
from auditor.store.database import Transaction
from auditor.store.sources import StoredSource
from auditor.store.tables.sources import ClaimRow, SnapshotRow, SourceRow

_CORRECTIONS = "corrections"
"""The user's corrections are stored as a second profile, under this name."""
_NEVER_OVERRULED = ("anchor", "salt")
"""Proofs rest on when a page showed these, so a correction must not hide them from the checks."""


class _Subject(NamedTuple):
    """What a claim is about. Two values for one subject replace each other."""

    kind: str
    game: str | None
    chain: str | None


class _Fact(NamedTuple):
    subject: _Subject
    value: str


def record(
    session: Transaction,
    source: StoredSource,
    claims: Iterable[Claim],
    now: datetime,
    snapshot: Callable[[], int | None],
    as_of: datetime | None = None,
) -> int:
    """Notes one reading of a source, and gives the number of new claims. `snapshot` is called only for those.

    A copy from a cache shows what the page said `as_of` an earlier time, and that is when its claims were last seen.
    They are still first seen `now`: a site must not be able to date an announcement back by calling its page old.
    A claim that comes with a `last_seen` of its own keeps it.
    """
    last_seen = as_of or now
    standing = {_fact(row): row for row in _standing(session, source.id)}
    read = {_fact(claim): claim for claim in claims}
    subjects = {fact.subject for fact in read}
    for fact, row in standing.items():
        if fact in read:
            _see_again(row, read[fact], source, last_seen)
        elif _is_withdrawn(fact, subjects, source):
            row.changed_at = now
    fresh = [claim for fact, claim in read.items() if fact not in standing]
    if fresh:
        snapshot_id = snapshot()
        session.add_all([_new_row(claim, source.id, snapshot_id, now, last_seen) for claim in fresh])
        if snapshot_id is not None:
            log.note_news(session, source.casino)
    return len(fresh)


def confirm(session: Transaction, source_id: int, read_as_of: datetime, as_of: datetime) -> None:
    """The page is as it was at `read_as_of`, so it still makes the claims that it made then."""
    for row in _standing(session, source_id):
        if row.last_seen == read_as_of:
            row.last_seen = as_of


def record_profile(session: Transaction, casino: Casino, now: datetime) -> None:
    """Notes what the profile says now."""
    source = sources.ensure(session, casino.slug, "profile", "profile", now)
    record(session, source, casino.profile.stated_claims(), now, lambda: None)


def date_copy(session: Transaction, source_id: int, address: str | None, as_of: datetime | None) -> None:
    """An imported page turns out to be a copy of this address, or to be what the page said at another time."""
    rows = _standing(session, source_id)
    for row in rows:
        row.source = address or row.source
    if as_of:
        for row in _nearest_reading(rows, as_of):
            row.last_seen = as_of


def repeat_copy(session: Transaction, copy: StoredSource, address: str | None, as_of: datetime, now: datetime) -> bool:
    """Notes that the page said the same at another time, if it was read otherwise in between. Says whether it did."""
    rows = _nearest_reading(_standing(session, copy.id), as_of)
    if not rows or address not in (None, rows[0].source):
        return False
    page, read_at = rows[0].source, rows[0].last_seen
    was_undated = read_at == rows[0].first_seen
    if was_undated and as_of < read_at:  # it is only being given its date
        return False
    of_page = select(ClaimRow.last_seen).join(SourceRow).where(SourceRow.casino == copy.casino, ClaimRow.source == page)
    start, end = sorted((read_at, as_of))
    if not any(start < seen < end for seen in session.exec(of_page)):
        return False
    for row in rows:
        again = replace(_claim(row, None), last_seen=as_of)
        session.add(_new_row(again, copy.id, row.snapshot_id, now, as_of))
    return True


def _nearest_reading(rows: list[ClaimRow], as_of: datetime) -> list[ClaimRow]:
    """Of an imported page's claims, those that were seen nearest that time."""
    if not rows:
        return []
    nearest = min(rows, key=lambda row: abs(row.last_seen - as_of))
    return [row for row in rows if row.last_seen == nearest.last_seen]


def correct(session: Transaction, casino: str, correction: Claim, now: datetime) -> None:
    """It replaces any earlier correction of the same fact."""
    source = sources.ensure(session, casino, "profile", _CORRECTIONS, now)
    take_back(session, casino, correction.kind, correction.game, now)
    session.add(_new_row(replace(correction, method="profile", origin="user"), source.id, None, now, now))


def take_back(session: Transaction, casino: str, kind: str, game: str | None, now: datetime) -> bool:
    """Ends a correction, and says whether there was one. It stays in the history."""
    source = sources.find(session, casino, "profile", _CORRECTIONS)
    if source is None:
        return False
    rows = [row for row in _standing(session, source.id) if (row.kind, row.game) == (kind, game)]
    for row in rows:
        row.changed_at = now
    return bool(rows)


class History(NamedTuple):
    """Each is oldest first."""

    claims: list[Claim]
    """Those of pages, feeds, files and the profile."""
    corrections: list[Claim]
    """The user's, with the facts of their own columns."""


def history(session: Transaction, casino: str) -> History:
    """With the values that games inherit from a page's figure for all games."""
    claims, corrected = _as_read(session, casino)
    return History(inheritance.joined(casino, claims), corrected)


def _as_read(session: Transaction, casino: str) -> History:
    query = select(ClaimRow, SnapshotRow.digest, SourceRow.kind, SourceRow.identity)
    query = query.join(SourceRow).outerjoin(SnapshotRow).where(SourceRow.casino == casino)
    readings = []
    corrected = []
    for row, digest, source_kind, identity in session.exec(query.order_by(col(ClaimRow.id))):
        _require_whole(row)
        claim = _claim(row, digest)
        if (source_kind, identity) == ("profile", _CORRECTIONS):
            corrected.append(claim)
        else:
            readings.append(copies.Reading(claim, row.source_id, source_kind, row.first_seen, row.last_seen))
    return History(copies.joined(readings), corrected)


def of_casino(session: Transaction, casino: str) -> list[Claim]:
    """What the checks judge, oldest first: the user's corrections stand in place of what they overrule.

    Once a page has given another value, the correction is left out. The casino never published it, so it cannot
    contradict that page.
    """
    claims, corrected = _as_read(session, casino)
    with_inherited = inheritance.joined(casino, claims)
    for correction in corrected:
        if correction.changed_at or correction.kind.startswith(corrections.OWN):
            continue
        reach = corrections.reach(correction, with_inherited)
        if correction.kind not in _NEVER_OVERRULED:
            # A correction that stands also overrules the game's own reading, which an inherited value may have ended.
            overruled = reach.overruled if reach.later else corrections.reach(correction, claims).overruled
            overruled += corrections.removed_history(correction, claims)
            claims = [claim for claim in claims if claim not in overruled]
        if correction.value != corrections.REMOVED and not reach.later:
            claims.append(correction)
    return claims


def of_source(session: Transaction, source_id: int) -> list[Claim]:
    """What one source says now."""
    return [_claim(row, None) for row in _standing(session, source_id)]


def _claim(row: ClaimRow, snapshot: str | None) -> Claim:
    values: dict[str, Any] = row.model_dump(exclude={"id", "source_id", "snapshot_id", "checksum"})
    return Claim(**values, snapshot=snapshot)


def _require_whole(row: ClaimRow) -> None:
    if row.checksum is not None and row.checksum != _checksum(row):
        raise checksums.DamagedStore(Phrase("damage.claim", source=row.source))


def _checksum(row: ClaimRow) -> int:
    return checksums.of_text(repr((row.kind, row.game, row.chain, row.value, timestamp(row.first_seen))))


def _fact(claim: Claim | ClaimRow) -> _Fact:
    return _Fact(_Subject(claim.kind, claim.game, claim.chain), claim.value)


def _standing(session: Transaction, source_id: int) -> list[ClaimRow]:
    query = select(ClaimRow).where(ClaimRow.source_id == source_id, col(ClaimRow.changed_at).is_(None))
    return list(session.exec(query))


def _see_again(row: ClaimRow, claim: Claim, source: StoredSource, last_seen: datetime) -> None:
    row.last_seen = claim.last_seen or last_seen
    row.method = claim.method
    if row.checksum is None:
        row.checksum = _checksum(row)
    if source.kind == "profile":
        row.source = claim.source
        row.origin = claim.origin
        row.quote = claim.quote


def _is_withdrawn(fact: _Fact, subjects: set[_Subject], source: StoredSource) -> bool:
    """A profile says all that it holds. A fact that a page no longer mentions stands until it gives another value."""
    if source.kind == "profile":
        return True
    return source.kind == "page" and fact.subject in subjects


def _new_row(
    claim: Claim, source_id: int, snapshot_id: int | None, first_seen: datetime, last_seen: datetime
) -> ClaimRow:
    row = ClaimRow(
        source_id=source_id,
        kind=claim.kind,
        game=claim.game,
        value=claim.value,
        quote=claim.quote,
        approximate=claim.approximate,
        condition=claim.condition,
        method=claim.method,
        chain=claim.chain,
        source=claim.source,
        origin=claim.origin,
        snapshot_id=snapshot_id,
        first_seen=first_seen,
        last_seen=claim.last_seen or last_seen,
    )
    row.checksum = _checksum(row)
    return row
