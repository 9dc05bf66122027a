"""A scenario is a profile and a series of runs, each with what its report must say."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import httpx

PLACEMENTS = ("first", "middle", "newest", "era-edge", "across-runs")
MINUTES_APART = 10


class Redraw(Exception):
    """The cheat changed nothing where it was put, as when a higher edge meets an instant crash."""


class OneOf(frozenset[Any]):
    """An expected value that several may satisfy."""


@dataclass(frozen=True)
class Expectation:
    """Any warning or failure that it does not provide for is a miss."""

    verdicts: Collection[str] = ("verified",)
    check: str | None = None
    outcome: str = "fail"
    values: Mapping[str, Any] = field(default_factory=dict)
    """Those that the finding must have."""
    echoes: Collection[str] = ()
    """Other checks that may see the same cheat."""
    guilty: Collection[int | str] = ()
    """The rounds that an echo may name: numbers, hashes, or a bet's commitment and nonce."""
    countable: bool = True
    """Whether a round off the chain can be numbered. If not, an echo need only have the right hash."""
    harmless: Collection[str] = ()
    """Checks that may warn, since what they say is true of an honest casino too."""
    compared: int | None = None
    """The results that must have been recomputed."""
    last_round: int | None = None


@dataclass(frozen=True)
class Run:
    """Imports the files, or crawls if there are none, and then verifies."""

    minute: int
    expect: Callable[[], Expectation]
    """Asked afterwards, since it can depend on which pages were read."""
    files: Sequence[str] = ()


@dataclass(frozen=True)
class Script:
    profile: str
    runs: Iterator[Run]
    traits: Collection[str]
    """Its oddities, and how it publishes."""
    serve: Callable[[httpx.Request], httpx.Response] | None = None
