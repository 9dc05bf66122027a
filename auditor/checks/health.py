"""`source.health`: whether we could read each source, and whether each feed still brings proved rounds."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from auditor.checks.tally import Tally
from auditor.records import Finding, SourceHealth, timestamp

CHECK = "source.health"


def judge(sources: Sequence[SourceHealth], tally: Tally, now: datetime, stale_after: timedelta) -> Iterator[Finding]:
    for source in sources:
        values = {"status": source.status, "source": source.url, "last_attempt": timestamp(source.last_attempt)}
        head = tally.heads.get(source.url)
        since = head.seen_at if head else source.first_attempt
        stale = source.kind == "feed" and now - since > stale_after
        if source.status != "ok":
            key, detail = f"{CHECK}.{source.status}", {"detail": source.detail, "failures": source.failures}
            yield Finding(CHECK, "warn", key, source.game, values=values | detail, subject=source.url)
        elif not stale:
            yield Finding(CHECK, "pass", f"{CHECK}.ok", source.game, values=values, subject=source.url)
        if stale:
            name = f"stale:{source.url}"
            values = values | {"status": "stale", "since": timestamp(since)}
            yield Finding(CHECK, "warn", f"{CHECK}.stale", source.game, values=values, subject=name, incidents=(name,))
