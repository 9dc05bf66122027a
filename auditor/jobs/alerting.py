"""Empties the outbox. An alert is marked only after it arrives, so a crash can repeat one but never lose one."""

from auditor.alerts.channels import Channels
from auditor.jobs.result import RunResult
from auditor.store import outbox
from auditor.store.database import Database
from auditor.workspace import SETTINGS_FILE, Workspace


def deliver(workspace: Workspace, database: Database, result: RunResult) -> None:
    if not workspace.settings.alerts:
        if any(finding.incidents for report in result.reports for finding in report.findings):
            result.notes.append(f"No alert was sent: {SETTINGS_FILE} has no [[alerts]]. They wait until it does.")
        return
    channels = Channels(workspace.settings.alerts)
    result.errors += channels.errors
    with database.transaction() as session:
        pending = outbox.pending(session, channels.names)
    refusals = dict.fromkeys(channels.names, 0)
    for alert_id, alert, channel in pending:
        # One refusal may be about that message. After two, the channel is down, and waiting on it is futile.
        if refusals[channel] < 2 and channels.send(channel, alert):
            with database.transaction() as session:
                outbox.mark_delivered(session, alert_id, channel, workspace.clock())
            result.alerts_delivered += 1
        else:
            refusals[channel] += 1
            result.alerts_undelivered += 1
    for channel in filter(refusals.__getitem__, refusals):
        result.notes.append(f"{channels.names[channel]} did not accept an alert. Every run will try again.")
