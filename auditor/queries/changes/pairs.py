"""An old and a new value of one fact, worded as a change."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from auditor.profiles import corrections
from auditor.profiles.profile import Profile
from auditor.queries.changes.model import Change, Topic
from auditor.records import Claim
from auditor.reports.tables import claim_cells
from auditor.reports.tables.claim_citations import cite_claim
from auditor.reports.tables.model import Cells

Subject = tuple[str, str | None]
"""A kind of fact, and its game."""


def by_subject(claims: Iterable[Claim]) -> dict[Subject, list[Claim]]:
    grouped: dict[Subject, list[Claim]] = {}
    for claim in claims:
        grouped.setdefault((claim.kind, claim.game), []).append(claim)
    return grouped


def with_a_value(claim: Claim | None) -> Claim | None:
    """A removal gives none."""
    if claim is None or claim.value == corrections.REMOVED:
        return None
    return claim


def shown(cells: Cells, claim: Claim | None) -> str:
    if claim is None:
        return cells.language.text("changes.nothing")
    return claim_cells.value(cells, claim).text


def change_of(
    cells: Cells,
    profile: Profile,
    topic: Topic,
    old: Claim | None,
    new: Claim | None,
    day: date | None,
    message: str | None = None,
) -> Change:
    claim = new or old
    assert claim
    old, new = with_a_value(old), with_a_value(new)
    subject = claim_cells.subject(cells, claim.game, claim.kind)
    text = cells.language.text(
        message or f"changes.{topic}", subject=subject, before=shown(cells, old), after=shown(cells, new)
    )
    citation = cite_claim(new, profile) if new and new.source else None
    if citation and topic == "correction" and citation.read_as == "copy":
        citation = replace(citation, read_as="own_reading", page_of=None)
    before = old.value if old else None
    after = new.value if new else None
    return Change(topic, text, day, claim.game, claim.kind, before, after, citation)
