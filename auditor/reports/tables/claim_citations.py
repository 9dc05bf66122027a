"""How a fact is cited when it was read from a page, or corrected by the user."""

from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import urlsplit

from auditor.profiles import fact_values, names
from auditor.profiles.corrections import Reach
from auditor.profiles.profile import Profile
from auditor.records import Claim, Origin
from auditor.reports.tables import other_pages
from auditor.reports.tables.model import OUR_CORRECTION, Citation
from auditor.untrusted import is_web_address


def cite_claim(claim: Claim, profile: Profile) -> Citation:
    """One that was read from a page, or from the user's copy of it."""
    day = claim.last_seen.date() if claim.last_seen else None
    citation = Citation(claim.source, claim.origin, day, claim.quote or None)
    if claim.origin == "user" and is_web_address(claim.source):
        return replace(citation, read_as="copy", page_of=_whose_page(claim.source, profile))
    return citation


def _whose_page(address: str, profile: Profile) -> Origin | None:
    """An address is cited in one way, whether we read it on the site or in a copy."""
    owners: dict[str, Origin] = {page.url: page.source_kind for page in profile.pages}
    for table in (*profile.chains, *profile.schemes, *profile.claims):
        if table.source:
            owners.setdefault(table.source, table.source_kind)
    owner = owners.get(address)
    if owner is None and _is_on_its_own_site(address, profile):
        return "operator"
    return None if owner == "user" else owner


def _is_on_its_own_site(address: str, profile: Profile) -> bool:
    """The host must spell the casino's name, since an operator also publishes on forums that others write in."""
    host = urlsplit(address).hostname or ""
    hosts = {urlsplit(page.url).hostname for page in profile.pages if page.source_kind == "operator"}
    return host in hosts and names.bare(profile.name) in names.bare(host)


def with_rival(citation: Citation, rival: Claim, profile: Profile) -> Citation:
    """A cell that shows another page's value too cites that page after its own."""
    return replace(citation, against=cite_claim(rival, profile), against_another_page=True)


def cite_correction(
    reach: Reach, replaced: Sequence[Claim], their_source: Citation | None, profile: Profile
) -> Citation:
    """The source that the user names, or else their own word, with the day of the correction.

    A page that gives another value is never the source. It is cited after it, with its own day and words.
    """
    correction = reach.correction
    own = replace(cite_claim(correction, profile), read_as="own_reading", page_of=None)
    if not correction.source:
        own = replace(own, source=OUR_CORRECTION)
    if reach.later:
        later = reach.later[-1]
        is_elsewhere = other_pages.is_another_page(later, [correction, *reach.answered])
        return replace(own, read_as="changed", against=cite_claim(later, profile), against_another_page=is_elsewhere)
    if correction.source or not replaced:
        return own
    if their_source is None or not is_web_address(their_source.source):
        return own
    if all(fact_values.same(claim, correction) for claim in replaced):
        return their_source
    return replace(own, read_as="correction", against=their_source)
