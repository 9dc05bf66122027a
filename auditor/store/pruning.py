"""Drops the bodies of old replies that nothing rests on. The rounds read from them, and their digests, stay."""

from datetime import datetime

from sqlmodel import col, select

from auditor.store.database import Transaction, driver
from auditor.store.tables import FindingRow, SnapshotRow

_NAMED_ROUNDS = ("first_bad_round", "witness_round", "last_good_round")
_IN_USE = (
    "SELECT snapshot_id FROM claims UNION SELECT snapshot_id FROM batches UNION SELECT r.snapshot_id FROM rewrites w"
    " JOIN rounds r ON (r.batch_id, r.ordinal) = (w.batch_id, w.ordinal) UNION SELECT r.snapshot_id FROM rewrites w"
    " JOIN rounds r ON (r.batch_id, r.ordinal) = (w.earlier_batch_id, w.earlier_ordinal)"
)
_OF_ROUND = "SELECT snapshot_id FROM rounds WHERE feed_id IN (SELECT id FROM sources WHERE casino = ?) AND feed_key = ?"


def prune(session: Transaction, before: datetime, now: datetime, dry_run: bool) -> tuple[int, int]:
    """Gives how many bodies went, and their stored bytes."""
    connection, digests = driver(session), set[str]()
    kept = {snapshot for (snapshot,) in connection.execute(_IN_USE)}
    for finding in session.exec(select(FindingRow)):
        digests.update(finding.snapshots)
        numbers = [*map(finding.values.get, _NAMED_ROUNDS), finding.values.get("latest", {}).get("round")]
        for number in (each for each in numbers if isinstance(each, int) and abs(each) < 2**63):
            kept.update(snapshot for (snapshot,) in connection.execute(_OF_ROUND, (finding.casino, number)))
    old = select(SnapshotRow).where(SnapshotRow.first_seen < before, col(SnapshotRow.pruned_at).is_(None))
    unused, freed = [row for row in session.exec(old) if row.id not in kept and row.digest not in digests], 0
    for row in unused:
        sizes = connection.execute("SELECT length(body) FROM snapshot_parts WHERE snapshot_id = ?", (row.id,))
        freed += sum(size for (size,) in sizes)
        if not dry_run:
            connection.execute("DELETE FROM snapshot_parts WHERE snapshot_id = ?", (row.id,))
            row.pruned_at = now
    return len(unused), freed
