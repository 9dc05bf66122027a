"""What the checks on published facts share."""

from collections.abc import Sequence
from decimal import Decimal

from auditor.checks.evidence import Evidence
from auditor.profiles import omissions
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


def without_the_succeeded(evidence: Evidence) -> list[Claim]:
    """Leaves out a game's own value, once its page gives one for all games instead."""
    succeeded = omissions.succeeded(evidence.casino.slug, evidence.claims)
    return [claim for claim in evidence.claims if not any(each.covers(claim) for each in succeeded)]


def origins_of(*claims: Claim) -> tuple[Origin, ...]:
    return tuple(sorted({claim.origin for claim in claims}))


def snapshots_of(*claims: Claim) -> tuple[str, ...]:
    return tuple(dict.fromkeys(claim.snapshot for claim in claims if claim.snapshot))


def is_from_feed(claim: Claim, profile: Profile) -> bool:
    """A feed gives the anchors of chains that come and go, so a new one is no news. The rounds decide on each."""
    if claim.kind != "anchor" or claim.method != "selector":
        return False
    return any(profile.name_of(feed) == claim.source for feed in profile.feeds)
