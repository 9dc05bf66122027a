"""Writes the report site from fresh reports and the store."""

from collections.abc import Sequence

from auditor.records import Report
from auditor.store import periods
from auditor.store.database import Database
from auditor.workspace import Workspace


def publish(workspace: Workspace, database: Database, fresh: Sequence[Report]) -> None:
    from auditor import reports

    for report in fresh:
        reports.write_casino(workspace.reports, report)
    with database.transaction() as session:
        latest = [each for each in periods.latest(session).values() if (workspace.reports / each.casino).is_dir()]
    reports.write_index(workspace.reports, latest)
