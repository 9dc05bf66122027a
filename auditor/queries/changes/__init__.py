"""One digest of what has changed since a date, over all casinos: facts, pay tables and verdicts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from typing import Any

from auditor.messages import Language
from auditor.profiles import Casino
from auditor.queries import tables
from auditor.queries.changes import articles, audits, corrected, facts, omissions, pay_tables
from auditor.queries.changes.model import Change
from auditor.records import Period, timestamp
from auditor.reports import house_style
from auditor.reports.tables.formats import Writer
from auditor.reports.tables.model import Cells, Grid
from auditor.store import audits as stored_audits
from auditor.store import claims, periods
from auditor.store.database import Database, Transaction
from auditor.workspace import Workspace

MOST_FINDINGS = 200


@dataclass(frozen=True)
class Digest:
    since: datetime
    by_casino: list[tuple[Casino, list[Change]]]
    """Only the casinos with a change."""
    has_records: bool
    to_mend: list[articles.LineToMend] | None
    """None if no article was given."""

    def to_json(self) -> dict[str, Any]:
        listed = []
        for casino, changes in self.by_casino:
            listed += [{"casino": casino.slug, "name": casino.profile.name, **each.to_json()} for each in changes]
        return {"since": timestamp(self.since), "changes": listed, "lines": [vars(line) for line in self.to_mend or ()]}

    def lines(self, language: Language) -> Iterator[str]:
        count = sum(len(changes) for _, changes in self.by_casino)
        day = self.since.date().isoformat()
        if count:
            yield language.plural("changes.count", count, date=day)
        elif self.has_records:
            yield language.text("changes.none", date=day)
        else:
            yield language.text("table.note.no_store", date=day)
        writer = Writer(Grid({}, []), language, sources=True)
        for casino, changes in self.by_casino:
            yield ""
            yield casino.profile.name
            for change in changes:
                yield f"  {change.date or ''!s:<12}{change.text}"
                if change.citation:
                    yield f"{'':<14}{writer.footnote(change.citation)}"
        if self.to_mend is not None:
            yield ""
            yield language.text("changes.to_mend" if self.to_mend else "changes.nothing_to_mend")
            for line in self.to_mend:
                yield "  " + language.text(line.message, file=line.article, **vars(line))
                if line.caution:
                    yield f"    {line.caution[0].upper()}{line.caution[1:]}."


def digest(
    workspace: Workspace | None, since: datetime, names: Sequence[str], drafts: Sequence[Path], language: Language
) -> Digest:
    cells = Cells(language, house_style.of(workspace))
    casinos = tables.named_or_all(workspace, names)
    found = {casino.slug: list(pay_tables.dated(cells, casino.profile, since.date())) for casino in casinos}
    has_records = workspace is not None and workspace.has_store
    if workspace and has_records:
        with Database.read(workspace) as database, database.transaction() as session:
            for casino in casinos:
                found[casino.slug] += _in_store(session, cells, casino, since)
    changed = [(casino, _in_order(found[casino.slug])) for casino in casinos if found[casino.slug]]
    to_mend = list(articles.to_mend(drafts, changed, workspace, language)) if drafts else None
    return Digest(since, changed, has_records, to_mend)


def _in_order(changes: list[Change]) -> list[Change]:
    """Oldest first. A new version of a game may be both dated in the profile and an edit of it, and is listed once."""
    distinct: dict[object, Change] = {}
    for change in changes:
        key = change.text if change.topic == "pay_table" else change
        if change.topic == "correction":  # one that was made again comes after its taking back
            distinct.pop(key, None)
        distinct.setdefault(key, change)
    return sorted(distinct.values(), key=lambda change: change.date or date.max)


def _in_store(session: Transaction, cells: Cells, casino: Casino, since: datetime) -> Iterator[Change]:
    history = claims.history(session, casino.slug)
    yield from corrected.by_user(cells, casino, history.claims, history.corrections, since)
    yield from facts.on_pages(cells, casino.profile, history.claims, history.corrections, since)
    yield from omissions.of_casino(cells, casino, history, since)

    oldest_first = periods.of_casino(session, casino.slug)[::-1]
    if oldest_first:
        yield from _profile_edits(session, cells, casino, oldest_first, since)
    yield from audits.verdicts(cells.language, oldest_first, since)
    yield from audits.findings(cells.language, stored_audits.troubles(session, [casino.slug], MOST_FINDINGS), since)


def _profile_edits(
    session: Transaction, cells: Cells, casino: Casino, oldest_first: Sequence[Period], since: datetime
) -> Iterator[Change]:
    """From the profile of the last run before `since`, or else the oldest that we hold, to today's."""
    begun = [period for period in oldest_first if period.since < since]
    then = begun[-1] if begun else oldest_first[0]
    if then.profile_digest == casino.digest:
        return
    under_todays = [each for each in oldest_first if each.since > then.since and each.profile_digest == casino.digest]
    day = under_todays[0].since.date() if under_todays else casino.edited
    earlier = Casino.from_text(casino.slug, periods.profile(session, then)).profile
    yield from facts.in_profile(cells, earlier, casino.profile, day)
    yield from pay_tables.edited(cells, earlier, casino.profile, day)
