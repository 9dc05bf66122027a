"""Claims that cannot all hold for what they are filed under."""

from collections import Counter, defaultdict
from decimal import Decimal

from auditor.parsing.claims.prose.blackjack_words import DOUBLES_ON_FIRST_TWO, WORDINGS
from auditor.parsing.text import fold
from auditor.records import Claim

FEWEST_SETTINGS = 3
"""So many returns for one game, each a point apart, are those of its targets or levels."""

_TABLE_RULES = {wording.kind for wording in WORDINGS} | {"blackjack_pays", "shoe"}
_LIMITS = {"max_bet", "max_win"}


def left_out(claims: list[Claim]) -> list[Claim]:
    """The claims without those that disagree.

    A page that gives a blackjack rule, a shoe or a limit two ways describes two tables, and we cannot say which has
    which. Nor can we say which has which return.
    One that gives two returns for every game describes games whose names we did not find.
    """
    claims = _without_implied_doubling(claims)
    answers = Counter(map(_question, claims))
    disputed = [claim for claim in claims if _question(claim) and answers[_question(claim)] > 1]
    disputed += _returns_of_several_tables(claims, disputed)
    disputed += _returns_of_settings(claims)
    set_aside = {(claim.kind, claim.game, claim.value) for claim in disputed}
    return [claim for claim in claims if (claim.kind, claim.game, claim.value) not in set_aside]


def _without_implied_doubling(claims: list[Claim]) -> list[Claim]:
    """Doubling "on your first two cards" means on any two, unless the page also says on which totals."""
    doubling = [claim for claim in claims if claim.kind == "double_on"]
    if all(claim.value == "any" for claim in doubling):
        return claims
    implied = [claim for claim in doubling if claim.value == "any" and DOUBLES_ON_FIRST_TWO.search(fold(claim.quote))]
    return [claim for claim in claims if claim not in implied]


def _returns_of_several_tables(claims: list[Claim], disputed: list[Claim]) -> list[Claim]:
    """Blackjack's returns, if there are several and its rules are given two ways."""
    if not any(claim.game == "blackjack" and claim.kind not in _LIMITS for claim in disputed):
        return []
    returns = [claim for claim in claims if claim.kind == "rtp" and claim.game == "blackjack"]
    return returns if len(returns) > 1 else []


def _returns_of_settings(claims: list[Claim]) -> list[Claim]:
    """A game's single returns, if it has three or more; or else those that lie within a range that it is given."""
    by_game: dict[str | None, list[Claim]] = defaultdict(list)
    for claim in claims:
        if claim.kind == "rtp" and not claim.condition:
            by_game[claim.game].append(claim)

    found = []
    for returns in by_game.values():
        single = [claim for claim in returns if ".." not in claim.value]
        ranges = [claim for claim in returns if ".." in claim.value]
        if len({round(Decimal(claim.value)) for claim in single}) >= FEWEST_SETTINGS:
            found += single
        else:
            found += [claim for claim in single if any(_lies_within(claim, each) for each in ranges)]
    return found


def _lies_within(single: Claim, a_range: Claim) -> bool:
    low, _, high = a_range.value.partition("..")
    return Decimal(low) <= Decimal(single.value) <= Decimal(high)


def _question(claim: Claim) -> tuple[str, str | None, str] | None:
    """What it answers, if that can have only one answer: its kind, its game, and the currency of a sum."""
    if claim.condition:
        return None
    if claim.kind in _LIMITS:
        _, _, currency = claim.value.partition(" ")
        return claim.kind, claim.game, currency
    if claim.kind in _TABLE_RULES or (claim.kind == "rtp" and claim.game is None):
        return claim.kind, claim.game, ""
    return None
