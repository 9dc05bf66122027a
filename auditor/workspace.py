"""A workspace: the folder that holds the settings, the user's profiles, the store and the reports."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from pydantic import Field

from auditor import tomlfile
from auditor.errors import WorkspaceError
from auditor.messages import Code
from auditor.tomlfile import Duration, Table

SETTINGS_FILE = "auditor.toml"
TEMPLATE = """\
# Built-in profiles to audit, such as ["stake", "gamdom"]. Every file in casinos/ is audited too.
follow = []

[crawl]
# delay = 1.0             # seconds between requests to one host
# backfill_pages = 100    # pages of history read on the first crawl of a feed
# stale_after = "24h"     # alert when a feed has brought no new proved round for this long
# esplora = "https://blockstream.info/api"   # where to look up Bitcoin salt blocks
# contact = "audits@yourdomain.example"   # added to the User-Agent

# Where alerts go: one block per channel, each with an Apprise URL.
# [[alerts]]
# url = "json://127.0.0.1:8099/hook"
"""


class CrawlSettings(Table):
    delay: float = Field(default=1.0, ge=0)
    backfill_pages: int = Field(default=100, ge=1)
    stale_after: Duration = timedelta(hours=24)
    contact: str | None = Field(default=None, pattern=r"^[ -~]{1,200}$")
    attempts: int = Field(default=3, ge=1, le=10)
    timeout: float = Field(default=30.0, gt=0)
    source_timeout: float = Field(default=1800.0, gt=0)
    max_pages: int = Field(default=1000, ge=1)
    max_body_bytes: int = Field(default=10_000_000, ge=1)
    chromium: str | None = None
    esplora: str | None = Field(default=None, pattern=r"^https?://[^/\s@]+(/\S*)?$")


class Channel(Table):
    url: str


class Settings(Table):
    follow: tuple[str, ...] = ()
    lang: Code = "en"
    crawl: CrawlSettings = Field(default_factory=CrawlSettings)
    alerts: tuple[Channel, ...] = ()


def now() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True)
class Workspace:
    root: Path
    settings: Settings
    clock: Callable[[], datetime] = now

    @classmethod
    def open(cls, root: Path) -> "Workspace":
        if not (root / SETTINGS_FILE).is_file():
            raise WorkspaceError(f"{root / SETTINGS_FILE}: not found. Run `auditor init`, or name a workspace with -C.")
        return cls(root, tomlfile.load(root / SETTINGS_FILE, Settings, WorkspaceError))

    @classmethod
    def create(cls, root: Path) -> "Workspace":
        """Writes commented settings. Existing ones are kept."""
        try:
            (root / "casinos").mkdir(parents=True, exist_ok=True)
            if not (root / SETTINGS_FILE).exists():
                (root / SETTINGS_FILE).write_text(TEMPLATE, encoding="utf-8")
        except OSError as problem:
            raise WorkspaceError(f"{root}: {problem.strerror}. Choose a folder you can write to.") from None
        return cls.open(root)

    @property
    def casinos(self) -> Path:
        return self.root / "casinos"

    @property
    def database(self) -> Path:
        return self.root / "auditor.db"

    @property
    def has_store(self) -> bool:
        return self.database.exists()

    @property
    def reports(self) -> Path:
        return self.root / "reports"
