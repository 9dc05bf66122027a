"""A change for each fact that we no longer read in its page."""

from collections.abc import Iterator
from datetime import datetime

from auditor.profiles import Casino, omissions
from auditor.queries.changes.model import Change
from auditor.reports.tables import claim_cells
from auditor.reports.tables.model import Cells
from auditor.store.claims import History


def of_casino(cells: Cells, casino: Casino, history: History, since: datetime | None) -> Iterator[Change]:
    """With no `since`, all of them. A fact that the user has set no longer rests on its page."""
    settled = {(each.kind, each.game) for each in history.corrections if not each.changed_at}
    for omission in omissions.find(casino.slug, history.claims):
        if (omission.claim.kind, omission.claim.game) in settled:
            continue
        if since is None or omission.learnt >= since:
            yield _change(cells, omission)


def _change(cells: Cells, omission: omissions.Omission) -> Change:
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
