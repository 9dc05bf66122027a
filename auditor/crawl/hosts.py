"""One host's turn-taking: a request at a time, a pause between them, and its robots.txt."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

import httpx
from protego import Protego

from auditor.errors import SourceError

LONGEST_WAIT = 120.0
"""Seconds. If a host asks for more, it is left for a later run."""


@dataclass
class Host:
    http: httpx.AsyncClient
    delay: float
    robots: dict[str, Protego | SourceError] = field(default_factory=dict)
    """By scheme."""
    robots_lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    _lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    _finished: float = float("-inf")
    _not_before: float = float("-inf")

    def hold(self, seconds: float) -> None:
        self._not_before = max(self._not_before, time.monotonic() + seconds)

    @property
    def held_for(self) -> float:
        return max(0.0, self._not_before - time.monotonic())

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        async with self._lock:
            wait = max(self.held_for, self._finished + self.delay - time.monotonic())
            if self.held_for > LONGEST_WAIT:
                raise SourceError("unreachable", f"it asked us to wait {self.held_for:,.0f} seconds (Retry-After)")
            await asyncio.sleep(wait)
            try:
                yield
            finally:
                self._finished = time.monotonic()


def identity(url: httpx.URL) -> str:
    """The host as limits count it: `www.` is the same site, and another port is another."""
    return url.host.removeprefix("www.") + (f":{url.port}" if url.port else "")


def retry_after(header: str) -> float:
    """Seconds, from a count or a date; 0 if it is neither. A week at most."""
    try:
        seconds = (
            float(int(header))
            if header.strip().isdigit()
            else (parsedate_to_datetime(header) - datetime.now(UTC)).total_seconds()
        )
    except (ValueError, TypeError, OverflowError):
        return 0
    return min(max(seconds, 0), 7 * 86400)
