"""A game's history on a page that sometimes gives it a figure of its own, and sometimes one figure for all games.

The store keeps the two apart. Joined, 97% for Crash, then 98% for all games, then 96% for Crash are two changes.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from auditor.profiles import fact_values
from auditor.profiles.omissions import last_seen, was_read_by_us
from auditor.records import Claim

FOR_ALL_GAMES = ("rtp", "max_win", "max_bet")
"""The kinds of which a value for all games is that of each game."""


def joined(casino: str, claims: Sequence[Claim]) -> list[Claim]:
    """The claims, with an `inherited` one for each game and time at which its page had only a figure for all games."""
    by_page: dict[tuple[str, str], list[Claim]] = defaultdict(list)
    for claim in claims:
        if claim.kind in FOR_ALL_GAMES and claim.first_seen and was_read_by_us(claim, casino):
            by_page[claim.source, claim.kind].append(claim)

    result = list(claims)
    for readings in by_page.values():
        for game in dict.fromkeys(each.game for each in readings if each.game):
            own = [each for each in readings if each.game == game]
            inherited = [replace(each, game=game, inherited=True) for each in _standing_in_for(own, readings)]
            if inherited:
                place = result.index(own[0])
                result = [each for each in result if each not in own]
                result[place:place] = _in_turn([*own, *inherited])
    return result


def _standing_in_for(own: Sequence[Claim], readings: Sequence[Claim]) -> list[Claim]:
    """The values for all games that the page gave while it gave none for this game.

    One that stood beside a game's own does not count: it was for the other games, or for one whose name we missed.
    """
    for_all = [each for each in readings if each.game is None]
    for_one = [each for each in readings if each.game is not None]
    beside_it = [each for each in for_all if _was_read_with(each, own)]
    found = []
    for claim in for_all:
        if _was_read_with(claim, for_one) or any(fact_values.same(claim, each) for each in beside_it):
            continue
        if not any(_first_seen(each) <= last_seen(claim) <= last_seen(each) for each in own):
            found.append(claim)
    return found


def _was_read_with(claim: Claim, others: Sequence[Claim]) -> bool:
    return any(claim.snapshot == each.snapshot or last_seen(claim) == last_seen(each) for each in others)


def _in_turn(versions: Sequence[Claim]) -> list[Claim]:
    """Oldest first. A game's own value ends at the next inherited one, and an inherited one at its next own."""
    in_time = sorted(versions, key=last_seen)
    ended = []
    for claim in in_time:
        later = [each for each in in_time if last_seen(each) > last_seen(claim)]
        of_the_other_sort = [each for each in later if each.inherited != claim.inherited]
        if of_the_other_sort and (claim.changed_at is None or later[0] is of_the_other_sort[0]):
            claim = _ended_by(claim, of_the_other_sort[0])
        ended.append(claim)
    return ended


def _ended_by(old: Claim, new: Claim) -> Claim:
    """The change dates from when we held both readings."""
    return old.replaced(at=max(_first_seen(old), last_seen(old), _first_seen(new)))


def _first_seen(claim: Claim) -> datetime:
    assert claim.first_seen
    return claim.first_seen
