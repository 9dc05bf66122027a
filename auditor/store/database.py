"""Opens the store, in SQLite or PostgreSQL, and hands out transactions."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol, Self

from sqlalchemy import URL, Engine, NullPool, create_engine, event
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session, SQLModel

from auditor.errors import WorkspaceError
from auditor.settings import expand
from auditor.store import schema
from auditor.workspace import Workspace

Transaction = Session

_OUTSIDE_TROUBLE = ("DatabaseError", "InterfaceError", "InsufficientPrivilege", "ReadOnlySqlTransaction")


class Driver(Protocol):
    """SQL with `?` for each value."""

    def execute(self, statement: str, values: Sequence[Any] = (), /) -> Any: ...

    def executemany(self, statement: str, rows: Iterable[Sequence[Any]], /) -> Any: ...


class Database:
    """One connection. On PostgreSQL it holds our locks too, so no work can outlive them."""

    def __init__(self, location: Path | str) -> None:
        """`location` is a file, or a PostgreSQL address."""
        self.is_shared = isinstance(location, str)
        if isinstance(location, str):
            from auditor.store import postgresql

            self.name, self._engine = postgresql.engine(location)
        else:
            self.name, self._engine = str(location), _sqlite(location.absolute())
        with self.explained():
            self.connection = self._engine.connect()

    @classmethod
    def open(cls, workspace: Workspace) -> Self:
        """The workspace's store, made or brought up to date if need be."""
        address = workspace.settings.database
        database = cls(expand(address, "database") if address else workspace.database)
        try:
            database._prepare(workspace)
        except BaseException:
            database.close()
            raise
        return database

    def _prepare(self, workspace: Workspace) -> None:
        from auditor.store import copying

        with self.transaction() as session:
            revision = schema.revision(session.connection(), self.name)
        if revision == schema.REVISIONS[-1]:
            return
        if revision:
            copying.backup(self, workspace.root / f"auditor-before-upgrade-{revision}.db")
        elif self.is_shared and workspace.database.exists():
            raise WorkspaceError(f"{self.name} is empty, and {workspace.database} is not. Run `auditor move` first.")
        with self.transaction() as session:
            schema.prepare(session.connection(), self.name)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.connection.close()

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        """All of it is stored, or none."""
        if self.connection.invalidated:
            raise WorkspaceError(f"{self.name}: the connection was lost. This step stored nothing.")
        with self.explained(), Session(self.connection, expire_on_commit=False) as session, session.begin():
            yield session

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Trouble with the disk or the server is the workspace's. A faulty query stays our own fault."""
        library: Any = self._engine.dialect.loaded_dbapi
        try:
            yield
        except (DBAPIError, library.Error) as problem:
            cause = problem.orig if isinstance(problem, DBAPIError) else problem
            if not isinstance(cause, library.OperationalError) and type(cause).__name__ not in _OUTSIDE_TROUBLE:
                raise
            advice = "Check the disk's free space and the folder's permissions, or restore a backup."
            if self.is_shared:
                advice = "Check the server, and `database` in the settings."
            said = " ".join(str(cause).split()).rstrip(".")
            raise WorkspaceError(f"{self.name}: {said}. This step stored nothing. {advice}") from None


@lru_cache(maxsize=4)
def _sqlite(path: Path) -> Engine:
    """Kept for its compiled statements. It holds no connection."""
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": 60, "check_same_thread": False},
        poolclass=NullPool,
    )
    event.listen(engine, "connect", _configure)
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    return engine


def _configure(connection: sqlite3.Connection, _: Any) -> None:
    connection.isolation_level = None  # we issue BEGIN ourselves, so that schema changes are covered too
    connection.execute("PRAGMA page_size = 16384")
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA foreign_keys = ON")


def is_shared(session: Transaction) -> bool:
    return session.get_bind().dialect.name == "postgresql"


def driver(session: Transaction) -> Driver:
    """The transaction's own connection, for bulk work that the ORM is too slow for."""
    session.flush()
    connection: Any = session.connection().connection.driver_connection
    if isinstance(connection, sqlite3.Connection):
        return connection
    from auditor.store.postgresql import Statements

    return Statements(connection)


def insert_new(session: Transaction, table: type[SQLModel], **values: Any) -> bool:
    """Adds a row unless its key is taken, even by a transaction still under way. Says whether it did."""
    dialect = import_module(f"sqlalchemy.dialects.{session.get_bind().dialect.name}")
    statement = dialect.insert(table).values(values).on_conflict_do_nothing()
    return bool(session.connection().execute(statement.execution_options(preserve_rowcount=True)).rowcount)
