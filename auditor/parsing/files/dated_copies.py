"""Which page a saved file is a copy of, and of when."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, time
from pathlib import Path

from auditor.parsing.files import formats
from auditor.profiles.fields import web_address
from auditor.profiles.profile import Profile
from auditor.records import Claim

_SAVED_FROM = re.compile(rb"<!--\s*(?:saved from url=\(\d{4}\)|Page saved with SingleFile\s+url: )([!-~]+?)(?:\s|-->)")
_OPENING_BYTES = 4096
_INESSENTIAL = re.compile(r"^https?(?=:)|(?<=://)www\.|/(?=[?#]|$)")
_TRACKING = re.compile(r"(utm_\w+|gclid|fbclid|msclkid|mc_[ce]id)=")


def address_in(body: bytes) -> str | None:
    """The one that the browser noted when it saved the page, or else the page's canonical link."""
    noted = _SAVED_FROM.search(body[:_OPENING_BYTES])
    if noted:
        return _without_query(noted[1].decode())
    if b"canonical" not in body:
        return None
    from auditor.parsing import markup  # slow to load, and most files are not pages

    link = markup.parse(body).css_first('link[rel="canonical"]')
    if link is None:
        return None
    return _without_query(link.attributes.get("href") or "")


def address_of_archive(path: Path) -> str | None:
    """The one that an MHTML file gives."""
    return _without_query(formats.archive_header(path, "Snapshot-Content-Location"))


def day_of_archive(path: Path) -> date | None:
    """The day on which an MHTML file says that it was saved."""
    from email.utils import parsedate_to_datetime

    try:
        return parsedate_to_datetime(formats.archive_header(path, "Date")).date()
    except (ValueError, OverflowError):
        return None


def without_tracking(url: str) -> str:
    """A link from a newsletter or an advertisement leads to the same page."""
    located, hash_mark, fragment = url.partition("#")
    page, _, query = located.partition("?")
    kept = "&".join(pair for pair in query.split("&") if not _TRACKING.match(pair))
    if kept == query:
        return url
    if kept:
        page += "?" + kept
    return page + hash_mark + fragment


def is_the_same_page(one: str, other: str) -> bool:
    return essential(one) == essential(other)


def essential(url: str) -> str:
    """Without its scheme, "www", last slash or tracking parameters. A fragment may name a page of its own."""
    return _INESSENTIAL.sub("", without_tracking(url))


def address_by_wording(claims: Sequence[Claim], profile: Profile) -> str | None:
    """The one page from which the profile quotes sentences that this copy has too, whatever their figures.

    The copy must have most of them, since two pages of one site may share a sentence.
    """
    sentences = {_without_figures(claim.quote) for claim in claims}
    quoted: dict[str, set[str]] = {}
    for fact in profile.claims:
        if fact.quote and fact.source and fact.source.startswith("http"):
            quoted.setdefault(fact.source, set()).add(_without_figures(fact.quote))
    alike = [address for address, quotes in quoted.items() if 2 * len(quotes & sentences) > len(quotes)]
    return alike[0] if len(alike) == 1 else None


def _without_figures(quote: str) -> str:
    return re.sub(r"[0-9a-fA-F]{64,}|[0-9.,\s]", "", quote)


def _without_query(url: str) -> str | None:
    """Addresses are published, and a query may hold a visitor's token. An address with one is left to the user."""
    try:
        address = without_tracking(web_address(url.partition("#")[0]))
    except ValueError:
        return None
    return None if "?" in address else address


def as_of(saved_on: date | None, now: datetime) -> datetime:
    """A copy of an earlier day counts from its noon, and so as newer than a profile's reading of that day."""
    if saved_on is None or saved_on >= now.date():
        return now
    return datetime.combine(saved_on, time(12), UTC)
