"""Alerts waiting to be delivered, and where each has arrived."""

from collections.abc import Collection, Sequence
from datetime import datetime

from sqlmodel import col, select

from auditor.records import Alert
from auditor.store.database import Transaction
from auditor.store.tables import AlertRow, DeliveryRow


def add(session: Transaction, alert: Alert, channels: Sequence[str], now: datetime) -> None:
    session.add(AlertRow(**vars(alert), channels=list(channels), created_at=now))


def pending(session: Transaction, channels: Collection[str]) -> list[tuple[int, Alert, str]]:
    """Each alert's id, the alert and a channel that it has yet to reach.

    An alert that has reached nobody goes to every channel, so that correcting a URL loses nothing.
    """
    delivered: dict[int, set[str]] = {}
    for delivery in session.exec(select(DeliveryRow)):
        delivered.setdefault(delivery.alert_id, set()).add(delivery.channel)
    waiting = []
    for row in session.exec(select(AlertRow).order_by(col(AlertRow.id))):
        if row.id not in delivered:
            row.channels = sorted({*row.channels, *channels})
        alert = Alert(**row.model_dump(include=set(Alert.__dataclass_fields__)))
        due = [each for each in channels if each in row.channels and each not in delivered.get(row.id, ())]
        waiting += [(row.id, alert, channel) for channel in due]
    return waiting


def mark_delivered(session: Transaction, alert_id: int, channel: str, now: datetime) -> None:
    session.add(DeliveryRow(alert_id=alert_id, channel=channel, delivered_at=now))


def drop_unsent(session: Transaction, casino: str, incidents: Collection[str]) -> None:
    sent = select(DeliveryRow.alert_id)
    query = select(AlertRow).where(
        AlertRow.casino == casino, col(AlertRow.incident).in_(incidents), col(AlertRow.id).not_in(sent)
    )
    for row in session.exec(query):
        session.delete(row)
