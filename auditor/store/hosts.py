"""Lets workers take turns at a host. Time is the server's, since their own clocks may differ."""

from auditor.store import locks
from auditor.store.database import Database, Transaction, driver

_NOW = "(clock_timestamp() AT TIME ZONE 'UTC')"


class SharedHosts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def take(self, host: str, pause: float) -> float | None:
        with self._database.transaction() as session:
            if not locks.take(session, f"host {host}"):
                return None
            query = f"SELECT extract(epoch FROM not_before - {_NOW}) FROM hosts WHERE name = ?"
            wait = max([0.0, *(float(seconds) for (seconds,) in driver(session).execute(query, (host,)))])
            _hold(session, host, wait + pause)  # in case we die before leaving
        return wait

    def leave(self, host: str, pause: float) -> None:
        with self._database.transaction() as session:
            _hold(session, host, pause)
        with self._database.transaction() as session:
            locks.release(session, f"host {host}")


def _hold(session: Transaction, host: str, seconds: float) -> None:
    statement = (
        f"INSERT INTO hosts VALUES (?, {_NOW} + ? * interval '1 second')"
        " ON CONFLICT (name) DO UPDATE SET not_before = excluded.not_before"
    )
    driver(session).execute(statement, (host, seconds))
