"""`claim.changed`: a page gives a new value for a fact."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple, TypedDict

from auditor.checks import claims
from auditor.checks.evidence import Evidence
from auditor.messages import Phrase
from auditor.profiles import fact_values
from auditor.records import Claim, Finding, timestamp

CHECK = "claim.changed"
SETTLED_AFTER = timedelta(days=30)
"""A value that comes back after this long is a change of its own."""


class Values(TypedDict):
    kind: str
    before: str
    after: str
    source: str
    quote: str
    changed_at: str


def judge(evidence: Evidence) -> Iterator[Finding]:
    """Gives the latest change of each fact on each page."""
    histories: dict[tuple[str, str | None, str], list[Claim]] = {}
    for claim in claims.in_force(claims.with_inherited(evidence)):
        if claim.method != "profile" and not claims.is_from_feed(claim, evidence.casino.profile):
            histories.setdefault((claim.kind, claim.game, claim.source), []).append(claim)
    for history in histories.values():
        for versions in _by_currency(history):
            finding = _latest_change(versions)
            if finding:
                yield finding


def _by_currency(history: list[Claim]) -> list[list[Claim]]:
    """A limit that the page gives in several currencies at once has a history in each."""
    by_currency: dict[str, list[Claim]] = {}
    for claim in history:
        by_currency.setdefault(fact_values.currency(claim.kind, claim.value), []).append(claim)
    standing = [versions for versions in by_currency.values() if versions[-1].changed_at is None]
    return standing if len(standing) > 1 else [history]


class _Change(NamedTuple):
    old: Claim
    new: Claim
    at: datetime


def _latest_change(versions: Sequence[Claim]) -> Finding | None:
    change = _change_to_last(versions)
    if change is None:
        return None
    old = change.old
    new = change.new
    if old.inherited and new.inherited:  # told once, for all games
        return None
    values = Values(
        kind=new.kind,
        before=old.value,
        after=new.value,
        source=new.source,
        quote=new.quote,
        changed_at=timestamp(change.at),
    )
    first = _start_of_flapping(versions) or change
    incident = f"changed:{new.kind}:{new.game}:{new.source}:{first.at.isoformat()}"
    return Finding(
        CHECK,
        "warn",
        f"{CHECK}.rtp" if new.kind == "rtp" else f"{CHECK}.warn",
        new.game,
        values=values,
        origins=claims.origins_of(old, new),
        snapshots=claims.snapshots_of(old, new),
        subject=incident,
        incidents=(incident,),
        remarks=() if first == change else (Phrase(f"{CHECK}.returned"),),
    )


def _change_to_last(versions: Sequence[Claim]) -> _Change | None:
    new = versions[-1]
    replaced = [old for old in versions if _is_replaced_by(old, new)]
    if not replaced or new.first_seen is None:
        return None
    old = replaced[-1]
    return _Change(old, new, old.changed_at or new.first_seen)


def _start_of_flapping(versions: Sequence[Claim]) -> _Change | None:
    """The last change that was news. A return to a value that the page dropped lately belongs to that event."""
    last_news = 0
    for index in range(1, len(versions)):
        if not _is_flap(versions[index], versions[:index]):
            last_news = index
    # The first reading of a page is no change, so the event may start with the first return.
    for end in range(last_news + 1, len(versions) + 1):
        change = _change_to_last(versions[:end])
        if change:
            return change
    return None


def _is_flap(version: Claim, before: Sequence[Claim]) -> bool:
    """One return is news all the same if the other value had stood for more than one reading: a change was undone."""
    same = [earlier for earlier in before if earlier.value == version.value]
    dropped = same[-1].changed_at if same else None
    if dropped is None or version.first_seen is None or version.first_seen - dropped > SETTLED_AFTER:
        return False
    other = before[-1]
    other_stood = bool(other.first_seen and other.last_seen and other.last_seen > other.first_seen)
    has_returned_before = len({earlier.value for earlier in before}) < len(before)
    return has_returned_before or not other_stood


def _is_replaced_by(old: Claim, new: Claim) -> bool:
    """A value is replaced when the page stops giving it. A new anchor is news even beside the old one."""
    if old.first_seen == new.first_seen or old.value == new.value:
        return False
    if _is_a_new_reading(old, new):
        return False
    return old.changed_at is not None or new.kind == "anchor"


def _is_a_new_reading(old: Claim, new: Claim) -> bool:
    """The same words give another value where our reading has changed, and not the page.

    A quote may hold several hashes, or only the start of a deck, so it settles nothing for those.
    """
    if new.kind in ("anchor", "salt", "deck_order"):
        return False
    return bool(old.quote) and old.quote == new.quote
