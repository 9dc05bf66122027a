"""What imported copies of pages have changed."""

from collections.abc import Iterator, Sequence

from auditor import profiles
from auditor.messages import Language
from auditor.queries.changes import facts, omissions
from auditor.reports import house_style
from auditor.reports.tables.model import Cells
from auditor.store import claims
from auditor.store.database import Database
from auditor.store.imports import Import
from auditor.workspace import Workspace


def lines(workspace: Workspace, casino: str, pages: Sequence[Import], language: Language) -> Iterator[str]:
    """`pages` have just been imported."""
    found = profiles.load(casino, workspace)
    with Database.read(workspace) as database, database.transaction() as session:
        history = claims.history(session, found.slug)
    since = min(page.imported_at for page in pages)
    cells = Cells(language, house_style.of(workspace))
    every_change = facts.on_pages(cells, found.profile, history.claims, history.corrections, since)
    changes = [change for change in every_change if change.before is not None]
    if changes:
        yield language.plural("changes.imported", len(changes))
    else:
        yield language.text("changes.none_imported")
    for change in changes:
        yield f"  {change.text}"
    for omission in omissions.of_casino(cells, found, history, since=None):
        yield omission.text
