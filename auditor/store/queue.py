"""Procrastinate's tables, which live beside ours."""

from sqlalchemy import inspect

from auditor.store import schema
from auditor.store.database import Transaction


def prepare(session: Transaction, definition: str) -> None:
    connection = session.connection()
    schema.take_turn(connection)
    if not inspect(connection).has_table(f"{schema.QUEUE_PREFIX}jobs"):
        connection.exec_driver_sql(definition.replace("%", "%%"))
