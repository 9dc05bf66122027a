"""Copies a whole store as it stands at one moment, while others go on using it."""

from pathlib import Path
from typing import Any

from sqlalchemy import Connection, MetaData, func, select

from auditor import files
from auditor.errors import WorkspaceError
from auditor.store import schema
from auditor.store.database import Database

CHUNK_ROWS = 5000


def backup(database: Database, target: Path) -> None:
    """Always an SQLite file, which can serve as a workspace's `auditor.db`."""
    with files.replacing(target) as draft:
        if database.is_shared:
            with Database(draft) as copy:
                transfer(database, copy)
        else:
            connection: Any = database.connection.connection.driver_connection
            with database.explained():
                connection.execute("VACUUM INTO ?", (str(draft),))


def transfer(source: Database, target: Database) -> dict[str, int]:
    """Into an empty store, all of it or none. Gives each table's count of rows."""
    with source.transaction() as reading, target.transaction() as writing:
        old, new = reading.connection(), writing.connection()
        if source.is_shared:
            old.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        schema.take_turn(new)
        if schema.revision(new, target.name):
            raise WorkspaceError(f"{target.name} holds a store already. Name an empty database.")
        schema.upgrade(new, schema.revision(old, source.name) or "head")
        return _copy_rows(old, new)


def _copy_rows(old: Connection, new: Connection) -> dict[str, int]:
    theirs, ours, counts = MetaData(), MetaData(), {}
    ours.reflect(new, only=lambda name, _: name != "alembic_version" and not name.startswith(schema.QUEUE_PREFIX))
    theirs.reflect(old, only=list(ours.tables))
    for table in ours.sorted_tables:
        size = 10 if table.name == "snapshot_parts" else CHUNK_ROWS
        for rows in old.execute(select(theirs.tables[table.name]).execution_options(yield_per=size)).partitions():
            new.execute(table.insert(), [row._asdict() for row in rows])
        counts[table.name] = new.execute(select(func.count()).select_from(table)).scalar_one()
        if new.dialect.name == "postgresql" and "id" in table.c:
            new.execute(select(func.setval(func.pg_get_serial_sequence(table.name, "id"), func.max(table.c.id))))
    return counts
