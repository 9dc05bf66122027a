"""What is known of a source: whose it is, what it claims, and how reading it went."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Annotated, Any, Literal

from pydantic import Field

from auditor.records.writing import plain

Origin = Literal["operator", "third-party", "user"]


@dataclass(frozen=True)
class Claim:
    """A fact that someone published. The source and dates are filled in once it is stored."""

    kind: str
    game: str | None
    value: str
    quote: str = ""
    approximate: bool = False
    condition: str | None = None
    method: Literal["selector", "text", "profile"] = "text"
    chain: str | None = None
    source: str = ""
    origin: Origin = "operator"
    snapshot: str | None = None
    first_seen: datetime | None = None
    last_seen: datetime | None = None
    changed_at: datetime | None = None
    """When the same source was first seen giving another value instead."""
    first_copy: Annotated[datetime | None, Field(exclude=True)] = None
    """The time of the oldest saved copy that gives it, if a later one repeats it. It is never written out."""
    inherited: Annotated[bool, Field(exclude=True)] = False
    """Whether it is a page's value for all games, taken for one game's. It is never written out."""

    def stood(self, at: datetime | None) -> bool:
        """Whether its source was giving it at that time, or is now."""
        if at is None:
            return self.changed_at is None
        if self.first_seen is None or at < self.first_seen:
            return False
        return self.changed_at is None or at < self.changed_at

    def replaced(self, at: datetime) -> "Claim":
        """Once its page has given another value. The profile's quote is then the page's past, like any other."""
        ended = replace(self, changed_at=at)
        if self.method == "profile" and self.first_seen:
            # Claims first seen at one moment are taken for one reading, and an import stores the profile with the copy.
            return replace(ended, method="text", first_seen=self.first_seen - timedelta(microseconds=1))
        return ended

    def to_json(self) -> dict[str, Any]:
        written = dict(plain(self))
        del written["first_copy"], written["inherited"]
        return written


@dataclass(frozen=True)
class EmptyReply:
    """A polled feed's first page, at a time when it listed no round yet."""

    source: str
    received_at: datetime
    snapshot: str


@dataclass(frozen=True)
class SourceHealth:
    """How reading one page or feed went."""

    url: str
    kind: Literal["page", "feed"]
    game: str | None
    status: str
    detail: str
    first_attempt: datetime
    last_attempt: datetime
    last_success: datetime | None
    failures: int = 0
    """Attempts that failed since the last that did not."""
