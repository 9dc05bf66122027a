"""Opens the store, brings its schema up to date, and hands out transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session

from auditor.errors import WorkspaceError
from auditor.store import tables
from auditor.workspace import Workspace

REVISIONS = ("0001",)
"""Oldest first. Naming them here spares an up-to-date store the import of Alembic."""
MIGRATIONS = Path(__file__).parent / "migrations"

Transaction = Session


class Database:
    def __init__(self, workspace: Workspace) -> None:
        self._path = path = workspace.database
        self._engine = create_engine(URL.create("sqlite", database=str(path)), connect_args={"timeout": 60})
        event.listen(self._engine, "connect", _configure)
        event.listen(self._engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
        try:
            with self.transaction() as session:
                self._migrate(session.connection())
        except WorkspaceError:
            self.close()
            raise

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        """All of it is stored, or none."""
        try:
            with Session(self._engine, expire_on_commit=False) as session, session.begin():
                yield session
        except (DBAPIError, sqlite3.Error) as problem:
            cause = problem.orig if isinstance(problem, DBAPIError) else problem
            if type(cause) not in (sqlite3.OperationalError, sqlite3.DatabaseError):
                raise
            advice = "Check the disk's free space and the folder's permissions, or restore a backup."
            raise WorkspaceError(f"{self._path}: {cause}. This step stored nothing. {advice}") from None

    def _migrate(self, connection: Connection) -> None:
        names = connection.exec_driver_sql("SELECT name FROM sqlite_master").scalars().all()
        if names and "alembic_version" not in names:
            raise WorkspaceError(f"{self._path}: not an auditor store. Move it aside.")
        revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar() if names else None
        if revision == REVISIONS[-1]:
            return
        if revision and revision not in REVISIONS:
            raise WorkspaceError(f"{self._path}: written by a newer auditor (schema {revision}). Upgrade auditor.")
        (upgrade if names else _create)(connection)


def _create(connection: Connection) -> None:
    """Straight from the tables, which is much quicker than importing Alembic."""
    tables.SourceRow.metadata.create_all(connection)
    connection.exec_driver_sql("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)")
    connection.exec_driver_sql("INSERT INTO alembic_version VALUES (?)", (REVISIONS[-1],))


def upgrade(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")


def _configure(connection: sqlite3.Connection, _: Any) -> None:
    connection.isolation_level = None  # we issue BEGIN ourselves, so that schema changes are covered too
    connection.execute("PRAGMA page_size = 16384")
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA foreign_keys = ON")


def driver(session: Transaction) -> sqlite3.Connection:
    """The transaction's own connection, for bulk work that the ORM is too slow for."""
    session.flush()
    connection = session.connection().connection.driver_connection
    assert isinstance(connection, sqlite3.Connection)
    return connection
