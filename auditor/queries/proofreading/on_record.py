"""What the readers of a casino's own facts share: a reading for each subject that a figure may have."""

from collections.abc import Callable
from dataclasses import replace
from itertools import product

from auditor.messages import ENGLISH, Phrase
from auditor.queries.proofreading.draft import Draft
from auditor.queries.proofreading.game_names import ALL_GAMES, OTHER_GAME
from auditor.queries.proofreading.places import Place
from auditor.queries.proofreading.readings import Reading
from auditor.records import Claim
from auditor.reports.tables.casino_record import Answer, CasinoRecord

Reader = Callable[[CasinoRecord, str | None], Reading]
"""Gives what is on record for one game, or for all if it is None."""


def readings(draft: Draft, place: Place, reader: Reader, sure: bool, for_any_game: bool = False) -> list[Reading]:
    """A value that a rival subject has is tolerated. If a rival has none on record, any may be its own.

    `for_any_game` is for a fact that few games have, such as a chain, so that doubt about the game does not matter.
    """
    subject = draft.subjects[place]

    def read_all(casinos: list[str], games: list[str]) -> list[Reading]:
        found = []
        for slug, game in product(casinos, games):
            if game == OTHER_GAME:
                found.append(Reading("", Phrase("proofread.not_checked"), casino=slug))
            else:
                found.append(reader(draft.records[slug], None if game == ALL_GAMES else game))
        return found

    games = subject.game.names or [ALL_GAMES]
    found = read_all(subject.casino.names, games)
    if games == [ALL_GAMES] and subject.game.in_hand and not any(each.expected for each in found):
        games = [subject.game.in_hand]
        found = read_all(subject.casino.names, games)
    if for_any_game and not subject.game.is_near and not any(each.expected for each in found):
        games = [ALL_GAMES]
        found = read_all(subject.casino.names, games)
    rival_casinos = subject.casino.rivals
    if for_any_game and subject.casino.is_own:
        rival_casinos = [slug for slug in rival_casinos if draft.records[slug].profile.chains]
    rivals = read_all(rival_casinos, games)
    other_games = read_all(subject.casino.names, subject.game.rivals)
    tolerated = [each.value for rival in rivals + other_games for each in rival.expected]
    if not for_any_game:
        rivals += other_games
        sure = sure and subject.sure
    if len(subject.casino.names) > 1 and not subject.casino.is_near:
        rivals += found  # a list that was named earlier may be gone through one by one
    sure = sure and subject.casino.sure and all(rival.expected for rival in rivals)
    return [
        replace(each, sure=sure and each.sure, tolerated=[*each.tolerated, *tolerated]) for each in found if each.kind
    ]


def only_game(record: CasinoRecord) -> str | None:
    """The casino's game, if it has just one."""
    games = {*record.profile.own_games, *record.games_with("rtp", "max_win", "max_bet")}
    return games.pop() if len(games) == 1 else None


def describe(what: str, record: CasinoRecord, game: str | None) -> Phrase:
    name = Phrase(f"proofread.what.{what}")
    if game is None:
        return Phrase("proofread.of_casino", what=name, casino=record.profile.name)
    shown = Phrase(f"game.{game}") if f"game.{game}" in ENGLISH.catalogue else game
    return Phrase("proofread.of_game", what=name, casino=record.profile.name, game=shown)


def caution(answer: Answer) -> Phrase | None:
    if answer.missing_on:
        return Phrase("proofread.working.no_longer_read", day=str(answer.missing_on))
    if answer.later:
        later = answer.later[-1]
        caution = "corrected_and_another_page" if answer.later_is_on_another_page else "page_changed"
        return Phrase(f"proofread.working.{caution}", value=_as_shown(later), address=later.source)
    if answer.rival:
        return Phrase("proofread.working.another_page", value=_as_shown(answer.rival), address=answer.rival.source)
    return None


def _as_shown(claim: Claim) -> str:
    if claim.kind in ("max_bet", "max_win"):
        amount, _, currency = claim.value.partition(" ")
        return Phrase("proofread.sum", amount=amount, currency=currency)
    if claim.kind == "rtp":
        return Phrase("proofread.an_rtp", value=claim.value)
    return claim.value
