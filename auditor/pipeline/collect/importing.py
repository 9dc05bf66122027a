"""Stores a user's file: all of it, or nothing."""

from dataclasses import replace
from datetime import datetime
from pathlib import Path

from auditor.crypto.log_entries import Entry
from auditor.errors import InputError
from auditor.messages import Phrase, system_cause
from auditor.parsing.files import dated_copies
from auditor.parsing.files.parts import Part
from auditor.parsing.files.reader import FileReader
from auditor.parsing.files.tables import Options
from auditor.profiles import Casino
from auditor.profiles.profile import Profile
from auditor.progress import Progress
from auditor.store import bets, claims, imports, log, rounds, snapshots, sources
from auditor.store.database import Transaction
from auditor.store.imports import Import
from auditor.store.sources import StoredSource


def store_file(
    session: Transaction, casino: Casino, file: tuple[str, Path], options: Options, now: datetime, progress: Progress
) -> Import:
    name, path = file
    try:
        digest = snapshots.digest_of(path)
    except OSError as problem:
        raise InputError(Phrase("usage.unreadable", file=name, cause=system_cause(problem))) from None
    earlier = sources.find(session, casino.slug, "file", digest)
    if options.address:
        options = replace(options, address=_as_on_record(session, options.address, casino))
    if earlier:
        return _store_again(session, earlier, options, now)

    public_name = Path(name).name  # reports are published, and the folder is nobody's business
    source = sources.ensure(session, casino.slug, "file", digest, now, "user", options.game, options.chain, public_name)
    log.enter(session, casino.slug, [Entry("file", now, digest)])
    reader = FileReader(name, path, options, casino.profile)
    writer = _FileWriter(session, source, path, options, casino.profile, now, progress)
    for part in reader.parts():
        writer.write(part)
    if writer.claims:
        claims.record_profile(session, casino, now)  # so that what the page changes is on record too
    notes = [*reader.notes.summary(name), *writer.notes]
    summary = {"rows": writer.rows, "claims": writer.claims, "skipped": reader.notes.skipped, "notes": notes}
    sources.set_state(session, source.id, summary)
    stored = imports.describe(sources.get(session, source.id), new=True)
    return replace(stored, notes=tuple(notes))  # the store keeps only their English


def _as_on_record(session: Transaction, address: str, casino: Casino) -> str:
    """One page has one history, however its address is spelt."""
    on_record = [page.url for page in casino.profile.pages]
    on_record += [fact.source for fact in casino.profile.claims if fact.source]
    on_record += [claim.source for claim in claims.history(session, casino.slug).claims]
    if address in on_record:
        return address
    same_page = (each for each in on_record if dated_copies.is_the_same_page(each, address))
    return next(same_page, dated_copies.without_tracking(address))


def _store_again(session: Transaction, earlier: StoredSource, options: Options, now: datetime) -> Import:
    """A file that is stored already takes the new address or date.

    But if another copy of the page lies between its two dates, the page has gone back to what it said before.
    """
    stored = imports.describe(earlier)
    as_of = dated_copies.as_of(options.saved_on, now) if options.saved_on else None
    if as_of and claims.repeat_copy(session, earlier, options.address, as_of, now):
        return replace(stored, imported_at=now, repeated=True)
    claims.date_copy(session, earlier.id, options.address, as_of)
    return stored


class _FileWriter:
    def __init__(
        self,
        session: Transaction,
        source: StoredSource,
        path: Path,
        options: Options,
        profile: Profile,
        now: datetime,
        progress: Progress,
    ) -> None:
        self.rows = 0
        self.claims = 0
        self.notes: list[str] = []
        self._session = session
        self._source = source
        self._path = path
        self._options = options
        self._profile = profile
        self._now = now
        self._progress = progress

    def write(self, part: Part) -> None:
        for listed in part.bets:
            bets.add(self._session, self._source.id, self.rows, listed)
            self._count(len(listed))
            if any(bet.commitment for bet in listed):
                log.note_news(self._session, self._source.casino)
        if part.body is None:
            return
        digest = self._source.identity if part.body is self._path else snapshots.digest_of(part.body)
        if digest != self._source.identity:
            log.enter(self._session, self._source.casino, [Entry("extract", self._now, digest)])
        snapshot_id = snapshots.keep(self._session, part.body, self._source.name, self._now, digest)
        for chunk in part.rounds:
            rounds.add_chunk(self._session, self._source.id, snapshot_id, self._now, chunk)
            self._count(len(chunk))
        if part.claims:
            self._record_claims(part, snapshot_id)

    def _record_claims(self, part: Part, snapshot_id: int) -> None:
        """Under the page's address, if the user, the page or its wording gives it, or else under the file's name."""
        address = self._options.address
        if address is None and isinstance(part.body, bytes):
            address = dated_copies.address_of_archive(self._path) or dated_copies.address_in(part.body)
        if address is None:
            address = dated_copies.address_by_wording(part.claims, self._profile)
            if address:
                self.notes.append(Phrase("editors.taken_for", file=self._source.name, address=address))
        found = [
            replace(claim, game=claim.game or self._options.game, source=address or self._source.name, origin="user")
            for claim in part.claims
        ]
        saved_on = self._options.saved_on or dated_copies.day_of_archive(self._path)
        as_of = dated_copies.as_of(saved_on, self._now)
        self.claims += claims.record(self._session, self._source, found, self._now, lambda: snapshot_id, as_of)

    def _count(self, rows: int) -> None:
        self.rows += rows
        self._progress(Phrase("progress.importing", file=self._source.name), self.rows, 0)
