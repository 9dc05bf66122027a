"""Empties the outbox. A notice is marked only after it arrives, so a crash can repeat one but never lose one."""

from collections import Counter
from typing import Any

from auditor import catalog, messages
from auditor.alerts import channels, composing, offline
from auditor.alerts.channels import Sender
from auditor.alerts.lifecycle import Desk
from auditor.errors import WorkspaceError
from auditor.jobs.result import RunResult
from auditor.settings import SETTINGS_FILE
from auditor.store import outbox
from auditor.store.database import Database
from auditor.workspace import Workspace

REFUSALS = 2
"""One may be about that message. After two, the channel is down, and waiting on it is futile."""


def deliver(workspace: Workspace, database: Database, result: RunResult) -> None:
    senders = channels.senders(workspace)
    result.errors += filter(None, (sender.problem for sender in senders))
    with database.transaction() as session:
        desk = Desk(session, workspace.settings, workspace.clock())
        desk.follow_up(offline.review(desk, {*catalog.followed(workspace), *(r.casino for r in result.reports)}))
        pending = outbox.notices(session)
    if not senders and any(not alert.resolved_at for _, alert in pending):
        result.notes.append(f"No alert was sent: {SETTINGS_FILE} has no [[alerts]]. They wait until it does.")
    refusals, reasons, behind = Counter[Sender](), dict[Sender, str](), set[tuple[Sender, int]]()
    for notice, alert in pending:
        reached = set(notice.delivered)
        wanting = [sender for sender in senders if sender.channel.wants(alert.casino, alert.kind)]
        for sender in (each for each in wanting if each.key not in reached):
            # A channel hears that an alert opened before it hears that it resolved.
            if refusals[sender] < REFUSALS and (sender, alert.id) not in behind:
                if (reason := sender.send(composing.message(notice, alert))) is None:
                    with database.transaction() as session:
                        outbox.mark_delivered(session, notice.id, sender.key)
                    reached.add(sender.key)
                    result.alerts_delivered += 1
                    continue
                refusals[sender], reasons[sender] = refusals[sender] + 1, reason
            behind.add((sender, alert.id))
            result.alerts_undelivered += 1
        if all(sender.key in reached for sender in wanting) and (senders or alert.resolved_at):
            with database.transaction() as session:
                outbox.close(session, notice.id, workspace.clock())
    result.notes += [f"{each.name} missed an alert: {why}. Every run will try again." for each, why in reasons.items()]


def try_channels(workspace: Workspace) -> list[dict[str, Any]]:
    """Sends a test to each channel, whatever it is meant to hear of."""
    if not (senders := channels.senders(workspace)):
        raise WorkspaceError(f"{SETTINGS_FILE} has no [[alerts]]. Add a block with a `url` or a `command`.")
    message = composing.trial(messages.language(workspace.settings.lang))
    reasons = [str(sender.problem) if sender.problem else sender.send(message) for sender in senders]
    return [{"channel": s.name, "delivered": not why, "reason": why} for s, why in zip(senders, reasons, strict=True)]
