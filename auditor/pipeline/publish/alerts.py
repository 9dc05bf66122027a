"""Empties the outbox. A notice is marked only after it arrives, so a crash can repeat one but never lose one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any

from auditor import messages, profiles
from auditor.alerts import channels, composing, offline
from auditor.alerts.channels import Sender
from auditor.alerts.manager import AlertManager
from auditor.errors import WorkspaceError
from auditor.messages import Phrase
from auditor.pipeline.result import RunResult
from auditor.settings import SETTINGS_FILE
from auditor.store import audits, outbox
from auditor.store.database import Database, Transaction
from auditor.store.outbox import Notice
from auditor.workspace import Workspace

REFUSALS = 2
"""One may be about that message. After two, the channel is down, and waiting on it is futile."""


def deliver(workspace: Workspace, database: Database, result: RunResult) -> None:
    senders = channels.senders(workspace)
    with database.transaction() as session:
        follow_up(session, workspace, [report.casino for report in result.reports])
        pending = outbox.notices(session)
        misrouted = misrouted_channels(session, workspace, senders)
    result.errors += [sender.problem for sender in senders if sender.problem]
    result.errors += misrouted
    result.notes += notes_on_waiting(senders, pending)

    for sender in senders:
        delivery = Delivery(sender, result)
        for notice in delivery.worth_trying(pending):
            reason = sender.send(composing.message(notice))
            with database.transaction() as session:
                delivery.record(session, notice, reason)
    if not misrouted:  # a notice is kept for a channel whose `casinos` is yet to be corrected
        with database.transaction() as session:
            close_arrived(session, senders, workspace.clock())


def follow_up(session: Transaction, workspace: Workspace, audited: Iterable[str]) -> None:
    """Posts the reminders and the health alerts that have become due."""
    manager = AlertManager(session, workspace.settings, workspace.clock())
    manager.follow_up(offline.review(manager, {*profiles.followed(workspace), *audited}))


def notes_on_waiting(senders: Sequence[Sender], pending: Sequence[Notice]) -> list[str]:
    if senders or all(notice.alert.resolved_at for notice in pending):
        return []
    return [Phrase("alerts.no_channel", file=SETTINGS_FILE)]


def close_arrived(session: Transaction, senders: Sequence[Sender], now: datetime) -> None:
    """Closes the notices that every channel has. With no channel yet, those of a standing alert are kept."""
    for notice in outbox.notices(session):
        awaits_channel = not (senders or notice.alert.resolved_at)
        if not awaits_channel and not any(is_owed(sender, notice) for sender in senders):
            outbox.close(session, notice.id, now)


def is_owed(sender: Sender, notice: Notice) -> bool:
    return sender.key not in notice.delivered and sender.channel.wants(notice.alert.casino, notice.alert.kind)


def _least_refused_first(pending: list[Notice]) -> list[Notice]:
    """A message that a channel will never take must not hold up the others. One alert's notices keep their order."""
    refusals: Counter[int] = Counter()
    for notice in pending:
        refusals[notice.alert.id] += notice.refusals
    return sorted(pending, key=lambda notice: refusals[notice.alert.id])


def misrouted_channels(session: Transaction, workspace: Workspace, senders: Sequence[Sender]) -> list[WorkspaceError]:
    known = {slug.lower() for slug in (*profiles.known(workspace), *audits.casinos(session))}
    errors = []
    for sender in senders:
        for slug in sender.channel.casinos or ():
            if slug.lower() not in known:
                cause = f"no casino is called `{slug}`. Correct `casinos`."
                errors.append(WorkspaceError(f"{SETTINGS_FILE}: {sender.name}: {cause}"))
    return errors


class Delivery:
    """One channel's pass over the outbox. Each notice that it gives must be recorded before the next is asked for."""

    def __init__(self, sender: Sender, result: RunResult) -> None:
        self._sender = sender
        self._result = result
        self._refusals: list[str] = []
        self._missed_alerts: set[int] = set()

    def worth_trying(self, pending: list[Notice]) -> Iterator[Notice]:
        """A channel must hear that an alert opened before it hears that it resolved."""
        for notice in _least_refused_first(pending):
            if not is_owed(self._sender, notice):
                continue
            if len(self._refusals) < REFUSALS and notice.alert.id not in self._missed_alerts:
                yield notice
            else:
                self._miss(notice)
        if self._refusals:
            note = f"{self._sender.name} missed an alert: {self._refusals[-1]}. Every run will try again."
            self._result.notes.append(note)

    def record(self, session: Transaction, notice: Notice, refusal: str | None) -> None:
        if refusal is None:
            outbox.mark_delivered(session, notice.id, self._sender.key)
            self._result.alerts_delivered += 1
            return
        outbox.mark_refused(session, notice.id)
        self._refusals.append(refusal)
        self._miss(notice)

    def _miss(self, notice: Notice) -> None:
        self._result.alerts_undelivered += 1
        self._missed_alerts.add(notice.alert.id)


def try_channels(workspace: Workspace) -> list[dict[str, Any]]:
    """Sends a test to each channel, whatever it is meant to hear of."""
    senders = channels.senders(workspace)
    if not senders:
        raise WorkspaceError(f"{SETTINGS_FILE} has no [[alerts]]. Add a block with a `url` or a `command`.")
    with Database.read(workspace) as database, database.transaction() as session:
        misrouted = misrouted_channels(session, workspace, senders)
    if misrouted:
        raise misrouted[0]
    message = composing.test_message(messages.language(workspace.settings.lang), workspace.clock())
    outcomes = []
    for sender in senders:
        reason = str(sender.problem) if sender.problem else sender.send(message)
        outcomes.append({"channel": sender.name, "delivered": reason is None, "reason": reason})
    return outcomes
