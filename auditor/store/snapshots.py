"""The bytes of a reply or an imported file, stored once under their SHA-256."""

import hashlib
import io
import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

import zstandard
from sqlmodel import col, select

from auditor.errors import InputError
from auditor.store.database import Transaction, driver
from auditor.store.tables import SnapshotPart, SnapshotRow

PART_BYTES = 4 << 20


def digest_of(body: bytes | Path) -> str:
    if isinstance(body, bytes):
        return hashlib.sha256(body).hexdigest()
    with body.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def keep(session: Transaction, body: bytes | Path, address: str, now: datetime, digest: str | None = None) -> int:
    digest = digest or digest_of(body)
    if found := session.exec(select(SnapshotRow.id).where(SnapshotRow.digest == digest)).first():
        return found
    size = len(body) if isinstance(body, bytes) else body.stat().st_size
    session.add(row := SnapshotRow(digest=digest, size=size, address=address, first_seen=now))
    connection, compressor = driver(session), zstandard.ZstdCompressor(level=1, threads=2 * (size > PART_BYTES))
    with io.BytesIO(body) if isinstance(body, bytes) else body.open("rb") as file:
        parts = map(compressor.compress, iter(lambda: file.read(PART_BYTES), b""))
        connection.executemany(f"INSERT INTO snapshot_parts VALUES ({row.id:d}, ?, ?)", enumerate(parts))
    return row.id


def read(session: Transaction, prefix: str) -> Iterator[bytes]:
    """The body whose digest starts with `prefix`."""
    if not re.fullmatch("[0-9a-f]{8,64}", prefix):
        raise InputError("A snapshot is named by at least the first 8 hex characters of its SHA-256.")
    found = session.exec(select(SnapshotRow.id).where(col(SnapshotRow.digest).startswith(prefix))).all()
    if len(found) != 1:
        raise InputError(f"{len(found)} snapshots start with {prefix}. Copy the whole digest from the report.")
    parts = select(SnapshotPart.body).where(SnapshotPart.snapshot_id == found[0]).order_by(col(SnapshotPart.part))
    return map(zstandard.decompress, session.exec(parts.execution_options(yield_per=1)))


def drop_unused(session: Transaction, candidates: set[int]) -> None:
    connection = driver(session)
    for snapshot in candidates:
        uses = (
            "SELECT 1 FROM batches WHERE snapshot_id = :id UNION ALL SELECT 1 FROM claims WHERE snapshot_id = :id"
            " UNION ALL SELECT 1 FROM rounds WHERE feed_id IS NOT NULL AND snapshot_id = :id LIMIT 1"
        )
        if not connection.execute(uses, {"id": snapshot}).fetchone():
            connection.execute("DELETE FROM snapshot_parts WHERE snapshot_id = ?", (snapshot,))
            connection.execute("DELETE FROM snapshots WHERE id = ?", (snapshot,))
