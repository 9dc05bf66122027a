"""Finds each crawled row again in the reply that it is said to come from."""

from contextlib import suppress

from auditor.bundles.contents import Contents
from auditor.catalog.profile import Profile
from auditor.errors import SourceError
from auditor.reading import feeds
from auditor.records import Round


def trace(contents: Contents, profile: Profile) -> tuple[int, int]:
    """Gives how many were found, and of how many. A reply may be pruned, or from before the feed was redesigned."""
    named, archive, found, total = {profile.name_of(feed): feed for feed in profile.feeds}, contents.archive, 0, 0
    for batch in contents.batches(lambda batch_id: contents.about.batches[batch_id].crawled):
        cited: dict[str, list[Round]] = {}
        for row, digest in (*zip(batch.rounds, batch.snapshots, strict=True), *batch.earlier.values()):
            cited.setdefault(digest, []).append(row)
        for digest, rows in cited.items():
            shown: dict[object, list[Round]] = {}
            if (feed := named.get(batch.source)) and f"snapshots/{digest}" in archive.names:
                with suppress(SourceError):
                    for each in feeds.read(feed, archive.read(f"snapshots/{digest}"), None).rows:
                        shown.setdefault(_name(each), []).append(each)
            for row in (each for each in rows if _name(each) in shown):
                if not any(
                    row.hash in (None, its.hash) and row.crash in (None, its.crash) for its in shown[_name(row)]
                ):
                    raise archive.refuse(f"a row differs from what the profile reads in the reply {digest[:16]}")
                found += 1
            total += len(rows)
    return found, total


def _name(row: Round) -> object:
    return row.ref or row.hash if row.number is None else row.number
