"""The values that pass between the stages."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from auditor import messages

Outcome = Literal["pass", "warn", "fail", "unchecked"]
Verdict = Literal["failed", "unverified", "partial", "verified"]
Origin = Literal["operator", "third-party", "user"]


class Round(NamedTuple):
    """One row of a feed or a file. Any part may be missing."""

    number: int | None = None
    hash: bytes | None = None
    crash: int | None = None
    """The result in whole hundredths, rounded down."""
    unrounded: str | None = None
    """The result as shown, if it has more than two decimals."""
    ref: str | None = None
    """The operator's id, if it is not a number."""
    played_at: int | None = None
    """Milliseconds since 1970."""


@dataclass(frozen=True)
class Rounds:
    """Rows held as the columns of `Round`, so that millions can be handled in bulk."""

    numbers: Sequence[int | None]
    hashes: Sequence[bytes | None]
    crashes: Sequence[int | None]
    unrounded: Sequence[str | None]
    refs: Sequence[str | None]
    played_at: Sequence[int | None]
    results_guessed: bool = False
    """Whether the column of results had no name that plainly says so."""

    @classmethod
    def of(cls, rows: Sequence[Round]) -> "Rounds":
        columns: list[Any] = list(zip(*rows, strict=True)) or [()] * len(Round._fields)
        return cls(*columns)

    @property
    def columns(self) -> tuple[Sequence[Any], ...]:
        return self.numbers, self.hashes, self.crashes, self.unrounded, self.refs, self.played_at

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, index: int) -> Round:
        return Round(*(column[index] for column in self.columns))

    def __iter__(self) -> Iterator[Round]:
        return map(Round, *self.columns)


@dataclass(frozen=True)
class Batch:
    """Rows that arrived together: one crawl of a feed, or one part of a file."""

    id: int
    source: str
    origin: Origin
    rounds: Rounds
    crawled: bool = False
    seen_at: datetime | None = None
    game: str | None = None
    chain: str | None = None
    snapshots: Sequence[str] = ()
    """The SHA-256 of what each row was read from; a single entry stands for every row."""
    earlier: Mapping[int, tuple[Round, str]] = field(default_factory=dict)
    """By row: a different value that this source gave before for the same round, and its snapshot."""

    def snapshot(self, row: int) -> str | None:
        return self.snapshots[min(row, len(self.snapshots) - 1)] if self.snapshots else None


class Bet(NamedTuple):
    """One seed-pair bet, as text until it is replayed. With no game, just a seed or a commitment."""

    game: str | None
    server_seed: str | None = None
    commitment: str | None = None
    client_seed: str | None = None
    nonce: int | None = None
    result: str | None = None
    details: Mapping[str, str] = MappingProxyType({})
    """Such as `mines`, `target`, `actions` or `payout`."""
    played_at: int | None = None


@dataclass(frozen=True)
class BetBatch:
    bets: Sequence[Bet]
    seen_at: datetime | None = None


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

    def to_json(self) -> dict[str, Any]:
        return {name: timestamp(value) if isinstance(value, datetime) else value for name, value in vars(self).items()}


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


@dataclass(frozen=True)
class Finding:
    """One check's outcome. It holds a message key and values, and is worded when shown."""

    check: str
    outcome: Outcome
    key: str
    game: str | None = None
    chain: str | None = None
    values: Mapping[str, Any] = field(default_factory=dict)
    origins: tuple[Origin, ...] = ()
    snapshots: tuple[str, ...] = ()
    subject: str = ""
    """Tells apart findings of one check and chain: the first bad round, a source, a claim."""
    incidents: tuple[str, ...] = ()
    """The events that a person must hear of, once each. Findings about one event share its name."""

    @property
    def message(self) -> str:
        return messages.describe(self.key, self.values, user_file=self.rests_on_user_file)

    @property
    def rests_on_user_file(self) -> bool:
        return self.outcome in ("fail", "warn") and self.origins == ("user",)

    def to_json(self) -> dict[str, Any]:
        return {
            "check": self.check,
            "outcome": self.outcome,
            "game": self.game,
            "chain": self.chain,
            "message": self.message,
            "values": dict(self.values),
            "origins": list(self.origins),
            "snapshots": list(self.snapshots),
        }


@dataclass(frozen=True)
class Alert:
    """A message for a person, worded when it is raised."""

    uid: str
    casino: str
    kind: Literal["fairness", "claim"]
    outcome: Outcome
    incident: str
    title: str
    body: str


@dataclass(frozen=True)
class GameVerdict:
    """What holds for one game, over which rounds, as of when."""

    game: str
    verdict: Verdict
    observed: bool
    """False if only the profile's known rounds were checked."""
    rounds: int = 0
    first_round: int | None = None
    last_round: int | None = None
    as_of: datetime | None = None

    def to_json(self) -> dict[str, Any]:
        return {**vars(self), "as_of": self.as_of and timestamp(self.as_of)}


@dataclass(frozen=True)
class Report:
    """One casino's audit."""

    casino: str
    name: str
    verdict: Verdict
    games: tuple[GameVerdict, ...]
    findings: tuple[Finding, ...]
    claims: tuple[Claim, ...]
    version: str
    profile_digest: str
    generated_at: datetime
    notes: tuple[str, ...] = ()
    """What was skipped or assumed while reading the user's files."""
    skipped: int = 0
    """Rows of those files that were left out, in whole or in part."""

    @property
    def rests_on_user_file(self) -> bool:
        """Whether it failed, and only by what a user supplied."""
        failures = [finding for finding in self.findings if finding.outcome == "fail"]
        return bool(failures) and all(finding.rests_on_user_file for finding in failures)

    def to_json(self) -> dict[str, Any]:
        return {
            **vars(self),
            "games": [game.to_json() for game in self.games],
            "findings": [finding.to_json() for finding in self.findings],
            "claims": [claim.to_json() for claim in self.claims],
            "generated_at": timestamp(self.generated_at),
            "notes": list(self.notes),
        }


def timestamp(moment: datetime) -> str:
    """A moment in UTC, as every output writes it."""
    return moment.strftime("%Y-%m-%dT%H:%M:%SZ")


def multiplier(hundredths: int) -> str:
    """170 is "1.70"."""
    return f"{hundredths // 100}.{hundredths % 100:02d}"
