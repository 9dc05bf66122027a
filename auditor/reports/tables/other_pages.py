"""How one reading of a fact stands to the others on record: outdated by one, or disputed by one."""

from collections.abc import Sequence
from datetime import timedelta

from auditor.profiles import Casino, built_in, fact_values
from auditor.profiles.profile import Profile
from auditor.records import Claim
from auditor.untrusted import is_web_address

SAME_TIME = timedelta(days=90)
"""Two pages that were read further apart may have agreed on both days."""
_OF_ONE_CHAIN = ("anchor", "chain_length", "salt", "salt_block")
"""Each chain has its own, so two values are no dispute."""


def was_read_later(claim: Claim, profile: Profile) -> bool:
    """Whether the profile has this fact from a newer copy of the same page.

    Against a copy of the user's, a dated reading of any of the operator's pages counts.
    """
    for fact in profile.claims:
        if (fact.kind, fact.game) != (claim.kind, claim.game) or not fact.read_on or not claim.last_seen:
            continue
        is_the_operators = fact.source_kind == "operator" and bool(fact.quote) and not fact.undated_copy
        is_comparable = fact.source == claim.source or (claim.origin == "user" and is_the_operators)
        if is_comparable and fact.read_on > claim.last_seen.date():
            return True
    return False


def is_another_page(claim: Claim, others: Sequence[Claim]) -> bool:
    """Whether it is known to come from a page that none of the others does. A file with no address may be any page."""
    sources = [each.source for each in others if each.source]
    if not sources or not all(map(is_web_address, [claim.source, *sources])):
        return False
    return claim.source not in sources


def rival(given: Sequence[Claim], on_pages: Sequence[Claim], casino: Casino) -> Claim | None:
    """Another value, from another page that was read at about the same time. A built-in profile's do not count.

    A sum in the same currency comes first. One in another is given too, since the cell would otherwise hide it.
    """
    read = list(on_pages)
    if casino.slug not in built_in():
        quoted = [fact.as_claim() for fact in casino.profile.claims if fact.quote]
        read += [claim for claim in quoted if not any(_is_a_reading_of(each, claim) for each in on_pages)]
    others = [claim for claim in reversed(read) if _disputes(claim, given)]
    currencies = {fact_values.currency(each.kind, each.value) for each in given}
    comparable = [claim for claim in others if fact_values.currency(claim.kind, claim.value) in currencies]
    return next(iter(comparable or others), None)


def _is_a_reading_of(one: Claim, other: Claim) -> bool:
    return (one.kind, one.game, one.source) == (other.kind, other.game, other.source)


def _disputes(claim: Claim, given: Sequence[Claim]) -> bool:
    first = given[0]
    if (claim.kind, claim.game) != (first.kind, first.game) or claim.kind in _OF_ONE_CHAIN:
        return False
    if claim.source == first.source or not is_web_address(claim.source) or not is_web_address(first.source):
        return False
    if not claim.last_seen or not first.last_seen or abs(claim.last_seen - first.last_seen) > SAME_TIME:
        return False
    return not any(fact_values.same(claim, each) for each in given)
