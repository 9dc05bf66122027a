"""The schema. A change here needs a migration in migrations/versions."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import JSON, BigInteger, DateTime, Dialect, Index, TypeDecorator, text
from sqlmodel import Field, SQLModel


class Moment(TypeDecorator[datetime]):
    """Stored in UTC, and read back with its time zone."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Numbered(SQLModel):
    """A row with an id that the database gives."""

    id: int = Field(default=None, primary_key=True)


class SourceRow(Numbered, table=True):
    """A page, a feed, an imported file, a salt block, or the profile."""

    __tablename__ = "sources"
    __table_args__ = (
        Index("sources_identity", "casino", "kind", "identity", unique=True),
        {"sqlite_autoincrement": True},
    )
    casino: str
    kind: str
    identity: str
    """A page's or feed's name, or a file's SHA-256."""
    name: str
    origin: str
    game: str | None = None
    chain: str | None = None
    status: str = "ok"
    detail: str = ""
    failures: int = 0
    first_attempt: datetime = Field(sa_type=Moment)
    last_attempt: datetime = Field(sa_type=Moment)
    last_success: datetime | None = Field(default=None, sa_type=Moment)
    not_before: datetime | None = Field(default=None, sa_type=Moment)
    """When its host said that we may come back."""
    state: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)


class SnapshotRow(Numbered, table=True):
    __tablename__ = "snapshots"
    digest: str = Field(unique=True)
    size: int = Field(sa_type=BigInteger)
    address: str
    first_seen: datetime = Field(sa_type=Moment)
    pruned_at: datetime | None = Field(default=None, sa_type=Moment)


class SnapshotPart(SQLModel, table=True):
    """A body is kept in parts, each a Zstandard frame, so that none needs much memory."""

    __tablename__ = "snapshot_parts"
    snapshot_id: int = Field(primary_key=True, foreign_key="snapshots.id")
    part: int = Field(primary_key=True)
    body: bytes


class BatchRow(Numbered, table=True):
    """One crawl of a feed that found something, or one chunk of a file."""

    __tablename__ = "batches"
    __table_args__ = ({"sqlite_autoincrement": True},)
    source_id: int = Field(foreign_key="sources.id", index=True)
    seen_at: datetime = Field(sa_type=Moment)
    snapshot_id: int | None = Field(default=None, foreign_key="snapshots.id")
    """A file's. A feed's rows each name their own."""
    results_guessed: bool = False


class RoundRow(SQLModel, table=True):
    """One row as read. Only `rereading` updates it. It has no foreign keys, which would slow a bulk insert."""

    __tablename__ = "rounds"
    __table_args__ = (
        Index("rounds_of_feeds", "feed_id", "feed_key", sqlite_where=text("feed_id IS NOT NULL")),
        {"sqlite_with_rowid": False},
    )
    batch_id: int = Field(primary_key=True)
    ordinal: int = Field(primary_key=True)
    number: int | None = Field(default=None, sa_type=BigInteger)
    hash: bytes | None = None
    crash: int | None = Field(default=None, sa_type=BigInteger)
    unrounded: str | None = None
    ref: str | None = None
    played_at: int | None = Field(default=None, sa_type=BigInteger)
    feed_id: int | None = None
    feed_key: int | None = Field(default=None, sa_type=BigInteger)
    """What the feed knows the round by: its number, or else a digest of its id or hash."""
    snapshot_id: int | None = None


class RewriteRow(SQLModel, table=True):
    """A row that contradicts an earlier one from the same feed."""

    __tablename__ = "rewrites"
    batch_id: int = Field(primary_key=True)
    ordinal: int = Field(primary_key=True)
    earlier_batch_id: int
    earlier_ordinal: int


class BetRow(SQLModel, table=True):
    """A seed-pair bet from an imported file; or, with no game, a revealed seed or a commitment."""

    __tablename__ = "bets"
    __table_args__ = ({"sqlite_with_rowid": False},)
    source_id: int = Field(primary_key=True)
    ordinal: int = Field(primary_key=True)
    game: str | None = None
    server_seed: str | None = None
    commitment: str | None = None
    client_seed: str | None = None
    nonce: int | None = Field(default=None, sa_type=BigInteger)
    result: str | None = None
    details: str | None = None
    """A JSON object."""
    played_at: int | None = Field(default=None, sa_type=BigInteger)


class ClaimRow(Numbered, table=True):
    __tablename__ = "claims"
    source_id: int = Field(foreign_key="sources.id", index=True)
    kind: str
    game: str | None
    value: str
    quote: str
    approximate: bool
    condition: str | None
    method: str
    chain: str | None
    source: str
    origin: str
    snapshot_id: int | None = Field(foreign_key="snapshots.id")
    first_seen: datetime = Field(sa_type=Moment)
    last_seen: datetime = Field(sa_type=Moment)
    changed_at: datetime | None = Field(default=None, sa_type=Moment)


class CheckpointRow(SQLModel, table=True):
    __tablename__ = "checkpoints"
    __table_args__ = ({"sqlite_with_rowid": False},)
    casino: str = Field(primary_key=True)
    link: str = Field(primary_key=True)
    strand: int = Field(primary_key=True, sa_type=BigInteger)
    position: int = Field(primary_key=True, sa_type=BigInteger)
    hash: bytes
    is_base: bool


class AuditRow(SQLModel, table=True):
    """A casino's latest verification."""

    __tablename__ = "audits"
    casino: str = Field(primary_key=True)
    profile_digest: str
    verified_at: datetime = Field(sa_type=Moment)
    games: list[dict[str, Any]] = Field(sa_type=JSON)
    chains: list[dict[str, Any]] = Field(sa_type=JSON)
    tally: bytes | None = None
    """Running totals. They are rebuilt from the rounds if absent, or written by another version."""


class ProfileRow(SQLModel, table=True):
    """Each version of a profile that a verification used."""

    __tablename__ = "profiles"
    casino: str = Field(primary_key=True)
    digest: str = Field(primary_key=True)
    text: str


class PeriodRow(Numbered, table=True):
    __tablename__ = "periods"
    casino: str = Field(index=True)
    since: datetime = Field(sa_type=Moment)
    period: dict[str, Any] = Field(sa_type=JSON)


class FindingRow(Numbered, table=True):
    __tablename__ = "findings"
    casino: str = Field(index=True)
    check: str
    game: str | None
    chain: str | None
    subject: str
    outcome: str
    key: str
    values: dict[str, Any] = Field(sa_type=JSON)
    origins: list[str] = Field(sa_type=JSON)
    snapshots: list[str] = Field(sa_type=JSON)
    incidents: list[str] = Field(sa_type=JSON)
    place: int
    """Its order in the report."""
    opened_at: datetime = Field(sa_type=Moment)
    closed_at: datetime | None = Field(default=None, sa_type=Moment)


class AlertRow(Numbered, table=True):
    """One event that a person must hear of, from when it opens until it resolves."""

    __tablename__ = "alerts"
    uid: str = Field(unique=True)
    casino: str = Field(index=True)
    """Empty for the alert that we are offline."""
    kind: str
    events: list[str] = Field(sa_type=JSON)
    outcome: str = "warn"
    user_file: bool = False
    cases: dict[str, int] = Field(default_factory=dict, sa_type=JSON)
    """By sort of trouble, how many there were when it was last told or acknowledged."""
    status: str = ""
    """A source's."""
    title: str = ""
    body: str = ""
    findings: list[dict[str, Any]] = Field(default_factory=list, sa_type=JSON)
    profile_digest: str = ""
    """That under which it last held."""
    due: bool = False
    """False while a source's trouble has yet to repeat."""
    heard: bool = False
    """Whether any channel has had word of it."""
    noted: bool = False
    notes: list[dict[str, str]] = Field(default_factory=list, sa_type=JSON)
    opened_at: datetime = Field(sa_type=Moment)
    notified_at: datetime | None = Field(default=None, sa_type=Moment)
    acknowledged_at: datetime | None = Field(default=None, sa_type=Moment)
    resolved_at: datetime | None = Field(default=None, sa_type=Moment)


class NoticeRow(Numbered, table=True):
    """The outbox: one message about an alert. It is deleted once every channel has it."""

    __tablename__ = "notices"
    alert_id: int = Field(foreign_key="alerts.id")
    event: str
    title: str
    body: str
    created_at: datetime = Field(sa_type=Moment)
    refusals: int = 0
    delivered: list[str] = Field(default_factory=list, sa_type=JSON)
    """Digests of the channels that have it. Their addresses hold secrets."""


class HostRow(SQLModel, table=True):
    """When any worker may next ask a host."""

    __tablename__ = "hosts"
    name: str = Field(primary_key=True)
    not_before: datetime = Field(sa_type=Moment)


class RunRow(Numbered, table=True):
    __tablename__ = "runs"
    command: str
    version: str
    started_at: datetime = Field(sa_type=Moment)
    finished_at: datetime | None = Field(default=None, sa_type=Moment)
    exit_status: int | None = None
