"""What a user's correction overrules, and what a page has said since."""

from collections.abc import Sequence
from typing import NamedTuple

from auditor.profiles import fact_values
from auditor.records import Claim

OWN = "own:"
"""Starts the kind of a fact in a column of the user's own, as in "own:Licence". No check or report sees those."""
REMOVED = ""
"""The value of a correction which says that a reading was a mistake, and gives nothing in its place."""


class Reach(NamedTuple):
    correction: Claim
    overruled: list[Claim]
    """The standing claims that the correction replaces."""
    later: list[Claim]
    """The standing claims in which a page has given a new value since, and not the corrected one."""
    answered: list[Claim]
    """The readings that were on record when it was made."""


def reach(correction: Claim, claims: Sequence[Claim]) -> Reach:
    """A correction answers the values that were on record when it was made, or else the first that were read.

    A newer copy of a page that is misread in the same way is therefore overruled too, unless the page gave another
    value in between. So is a copy from before the day that the user gives for the correction.
    """
    about_it = _about(correction, claims)
    answered = [claim for claim in about_it if claim.stood(correction.first_seen)]
    if not answered:
        answered = [claim for claim in about_it if claim.first_seen == about_it[0].first_seen]

    found = Reach(correction, [], [], answered)
    for claim in about_it:
        if claim.changed_at or fact_values.same(claim, correction):
            continue
        was_answered = _is_among(claim, answered) and not _has_come_back(claim, answered, about_it)
        if was_answered or claim.method == "profile" or _predates(claim, correction):
            found.overruled.append(claim)
        else:
            found.later.append(claim)
    return found


def removed_history(correction: Claim, claims: Sequence[Claim]) -> list[Claim]:
    """The earlier values of a fact that is removed. They were misread too, so the page never changed them."""
    if correction.value != REMOVED or correction.first_seen is None:
        return []
    about_it = _about(correction, claims)
    return [claim for claim in about_it if claim.changed_at and claim.changed_at <= correction.first_seen]


def _about(correction: Claim, claims: Sequence[Claim]) -> list[Claim]:
    return [claim for claim in claims if (claim.kind, claim.game) == (correction.kind, correction.game)]


def _is_among(claim: Claim, others: Sequence[Claim]) -> bool:
    return any(fact_values.same(claim, each) for each in others)


def _has_come_back(claim: Claim, answered: Sequence[Claim], versions: Sequence[Claim]) -> bool:
    """Whether its page gave another value between the reading that was corrected and this one."""
    corrected_days = [each.last_seen for each in answered if each.last_seen and each.source == claim.source]
    if not corrected_days or claim.last_seen is None:
        return False
    others = [each for each in versions if each.source == claim.source and not _is_among(each, answered)]
    return any(each.last_seen and max(corrected_days) < each.last_seen < claim.last_seen for each in others)


def _predates(claim: Claim, correction: Claim) -> bool:
    """A correction with no date of its own is dated when it is made, which says nothing of what the user had read."""
    if not (claim.last_seen and correction.last_seen and correction.first_seen):
        return False
    return claim.last_seen.date() < correction.last_seen.date() < correction.first_seen.date()
