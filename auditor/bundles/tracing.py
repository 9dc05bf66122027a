"""Finds each crawled row again in the reply that it is said to come from."""

from contextlib import suppress
from itertools import groupby

from auditor.bundles.contents import Contents
from auditor.catalog.profile import Profile
from auditor.errors import SourceError
from auditor.reading import feeds
from auditor.records import Round


def trace(contents: Contents, profile: Profile) -> tuple[int, int]:
    """Gives how many were found, and of how many. A reply may be pruned, or from before the feed was redesigned."""
    named, archive, found, total = {profile.name_of(feed): feed for feed in profile.feeds}, contents.archive, 0, 0
    for batch in contents.batches(lambda batch_id: contents.about.batches[batch_id].crawled):
        total += len(batch.rounds)
        for digest, pairs in groupby(
            sorted(zip(batch.snapshots, range(len(batch.rounds)), strict=True)), lambda p: p[0]
        ):
            shown = list[Round]()
            if (feed := named.get(batch.source)) and f"snapshots/{digest}" in archive.names:
                with suppress(SourceError):
                    shown = feeds.read(feed, archive.read(f"snapshots/{digest}"), None).rows
            # A newest round's result of 0 is stored as none, since it may still be in play.
            rows = {*shown, *(row._replace(crash=None) for row in shown if row.crash == 0)}
            found += sum(batch.rounds[index] in rows for _, index in pairs)
    return found, total
