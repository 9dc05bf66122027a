"""A change for each fact that we no longer read in its page."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from auditor.profiles import Casino, corrections, fact_values, omissions
from auditor.profiles.omissions import Omission
from auditor.queries.changes.model import Change
from auditor.records import Claim
from auditor.reports.tables import claim_cells
from auditor.reports.tables.claim_citations import cite_claim
from auditor.reports.tables.model import Cells
from auditor.store.claims import History


def of_casino(cells: Cells, casino: Casino, history: History, since: datetime | None) -> Iterator[Change]:
    """With no `since`, all of them. A fact that the user has set no longer rests on its page."""
    settled = {(each.kind, each.game) for each in history.corrections if not each.changed_at}
    for omission in _since(casino, history, since):
        if omission.successor is None and (omission.claim.kind, omission.claim.game) not in settled:
            yield _no_longer_read(cells, omission)


def succeeded(cells: Cells, casino: Casino, history: History, since: datetime) -> Iterator[Change]:
    """A change for each game whose own value has given way to another, for all games."""
    settled = {(each.kind, each.game): each for each in history.corrections if not each.changed_at}
    for omission in _since(casino, history, since):
        gone, successor = omission.claim, omission.successor
        if successor is None or fact_values.same(gone.kind, gone.value, successor.value):
            continue
        change = _to_its_successor(cells, casino, omission, successor)
        correction = settled.get((gone.kind, gone.game))
        if correction and correction.value == corrections.REMOVED:
            continue
        if correction and omission.overtakes(correction):
            warning = cells.language.text("changes.after_correction", value=claim_cells.value(cells, correction).text)
            change = replace(change, text=f"{change.text} {warning}", after_correction=True)
        yield change


def _since(casino: Casino, history: History, since: datetime | None) -> list[Omission]:
    return [each for each in omissions.find(casino.slug, history.claims) if since is None or each.learnt >= since]


def _to_its_successor(cells: Cells, casino: Casino, omission: Omission, successor: Claim) -> Change:
    gone = omission.claim
    text = cells.language.text(
        "changes.now_for_all_games",
        subject=claim_cells.subject(cells, gone.game, gone.kind),
        before=claim_cells.value(cells, gone).text,
        after=claim_cells.value(cells, successor).text,
    )
    citation = cite_claim(successor, casino.profile)
    return Change("claim", text, omission.learnt.date(), gone.game, gone.kind, gone.value, successor.value, citation)


def _no_longer_read(cells: Cells, omission: Omission) -> Change:
    gone = omission.claim
    text = cells.language.text(
        "changes.no_longer_read",
        subject=claim_cells.subject(cells, gone.game, gone.kind),
        value=claim_cells.value(cells, gone).text,
        address=gone.source,
        newest=str(omission.missing_on),
        last_read=str(omission.last_read),
    )
    return Change("claim", text, omission.learnt.date(), gone.game, gone.kind, before=gone.value, no_longer_read=True)
