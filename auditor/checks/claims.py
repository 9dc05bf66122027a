"""What the checks on published facts share."""

from collections.abc import Sequence
from decimal import Decimal

from auditor.checks.evidence import Evidence
from auditor.profiles import inheritance
from auditor.profiles.profile import Profile
from auditor.records import Claim, Origin

ROUGHLY = Decimal("0.5")
"""Points of RTP that "about" allows either way."""


def in_force(claims: Sequence[Claim]) -> list[Claim]:
    """Leaves out the anchors in a page's prose once a selector gives that page's anchor.

    Those may announce the next chain, so they neither change nor contradict the present one.
    """
    pages_with_selector = set()
    kept = []
    for claim in claims:
        if claim.kind == "anchor" and claim.method == "selector":
            pages_with_selector.add(claim.source)
        is_prose_anchor = claim.kind == "anchor" and claim.method == "text"
        if not (is_prose_anchor and claim.source in pages_with_selector):
            kept.append(claim)
    return kept


def with_inherited(evidence: Evidence) -> list[Claim]:
    """With the values that games inherit from a page's figure for all games, unless the user has corrected them."""
    by_the_user = [each for each in evidence.claims if (each.method, each.origin) == ("profile", "user")]
    corrected = {(each.kind, each.game) for each in by_the_user if not each.changed_at}
    joined = inheritance.joined(evidence.casino.slug, evidence.claims)
    return [claim for claim in joined if not (claim.inherited and (claim.kind, claim.game) in corrected)]


def origins_of(*claims: Claim) -> tuple[Origin, ...]:
    return tuple(sorted({claim.origin for claim in claims}))


def snapshots_of(*claims: Claim) -> tuple[str, ...]:
    return tuple(dict.fromkeys(claim.snapshot for claim in claims if claim.snapshot))


def is_from_feed(claim: Claim, profile: Profile) -> bool:
    """A feed gives the anchors of chains that come and go, so a new one is no news. The rounds decide on each."""
    if claim.kind != "anchor" or claim.method != "selector":
        return False
    return any(profile.name_of(feed) == claim.source for feed in profile.feeds)
