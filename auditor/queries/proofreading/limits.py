"""A named casino's maximum bet or maximum win."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import partial

from auditor.parsing.claims.prose import limit_words
from auditor.queries.proofreading import on_record, stance
from auditor.queries.proofreading.draft import Draft
from auditor.queries.proofreading.places import Place
from auditor.queries.proofreading.readings import Expected, Reading
from auditor.queries.proofreading.spans import Span
from auditor.reports.tables.casino_record import CasinoRecord

WIDEST_SLIP = 4
"""Where the words do not say which limit a sum is, it is taken for one only if it is within this factor of it."""
WIDEST_BLUNDER = 20
"""Likewise where they do say. A far smaller sum is a limit that a player sets, unless it only lacks some zeros."""

_LIMIT = re.compile(
    r"""\b(?: max\w* | cap(?:s|ped|ping)? | limit\w* | plafon\w+ | ceilings? | (?:the\ )most | up\ to
    | as\ (?:much|high)\ as
    | more\ than | (?:tops?|topping|maxes)\ out | at\ most | exceed\w* | biggest | largest | highest | top
    | beyond | past
    | stops? | cuts?\ (?:\w+\ )?off | forc\w+ | draws?\ the\ line | allows? | accept\w* | will\ take | lets?
    | high[-\ ]rollers?
    | how\ (?:much|high|big) | plus\ de | jusqu'\w+ | depass\w+ | exced\w+ | au\ plus | au-dela | arret\w+ | bloqu\w+
    | autoris\w+ | permet\w* | monte\w* | born\w+ | (?:le|la)\ plus\ (?:gros\w*|elevee?|haute?) | combien )\b""",
    re.VERBOSE,
)
_KINDS = {
    "max_win": re.compile(
        r"\b(win(s|nings?)?|pay(s|outs?|ing)?|paid|profits?|prizes?|cash(es|ed|ing)?[ -]?(\w+ )?outs?|runs?|streaks?"
        r"|gains?|gagne\w*|paiements?|paie|paye\w*|verse\w*|rapport(e|er|ent)|encaiss\w+|empoch\w+|remporter|series?)\b"
    ),
    "max_bet": re.compile(
        r"\b(bet(s|ting)?|wager(s|ing)?|put|seats?|spots?|(?<=on a )hand|box|sieges?|place|(?<=[a-z] )stakes"
        r"|table (limit|max\w*)|(?:max\w*|main|the|your|can|to|you) stake|mise[rsz]?|paris?|parier|engager|poser)\b"
    ),
}
_PER_HAND = re.compile(r" (per|a|on a|on one|par|sur une) (hand|seat|main|place)\b")
_EACH_BET = re.compile(r"\b(per|par|each|single|one|a) (bet|mise|pari|wager)\b")
_NO_MORE_THAN = re.compile(
    r"(\bnot|n't|\bnever|\bno|\bpas|\bjamais|\bcannot|\bne \w+|impossible)\b ([\w'-]+ ){0,5}"
    r"(more than|above|over|beyond|past|exceeds?|plus de|depasser?|exceder?|au-dela de) $"
)
_ANOTHER_SUM = re.compile(
    r"\b(min(imum|imale?|\.)?|bonus\w*|deposit\w*|depots?|withdraw\w*|retraits?|jackpots?|daily|weekly|monthly|day|week"
    r"|month|jour|semaine|mois|promo\w*|races?|tourn\w+|cashback|loss|pertes?|won(?!'t)|a gagne|remporte|(?<!on )record"
    r"|bankroll|quotidien\w*|journalier|hebdomadaire|mensuel\w*|in total|au total"
    r"|side bets?|package|pool|cagnotte|so far|to date|ever|canadiens?|canadian|volume|revenue|fined?|amende"
    r"|cumul\w+|combined|both bets|deux (paris|mises)"
    r"|raffle|giveaway|challenge|defi|leaderboard|classement|on paper|sur le papier)\b"
)
# "in demo mode", "we advise", "I set myself"
_FOR_SOME_PLAYERS = re.compile(
    r"\b(vips?|demo|auto-?(play|bet)|kyc|unverified|(non|pas) verifies?|advis\w+|recommend\w*|conseill\w+|recommand\w+"
    r"|new (players|customers|accounts)|nouveaux (joueurs|clients|comptes)"
    r"|myself|yourself|(my|our|ma|mon|notre) (own )?(max\w*|biggest|plus|mise|gain)|(me|vous|te) fix\w+|fixez)\b"
)
# "a net win", "stake included". The record does not say whether its maximum win counts the stake.
_ADJUSTED_FOR_THE_STAKE = re.compile(
    r"\b(nets?|gross|bruts?|(stake|mise) (included|excluded|deducted|comprise|incluse|deduite)"
    r"|(including|excluding|minus|plus|less) (the|your) (stake|bet)|hors mise)\b"
)
# "with a $10 bet", "pour une mise de 10 €". What that stake can win is not the cap.
_FOR_A_STAKE = re.compile(
    r"\b((pour|avec) une mise de|(with|on|for) a (bet|stake) of) \W?\d|\b(with|on|for) an? \W?[\d.,]+ (bet|stake)\b"
)
_A_PROMOTION = re.compile(r"\b(bonus\w*|promo(tion)?s?|tournaments?|tournois?|wagering|rollover|free spins)\b")
TERMS_OF_A_PROMOTION = 3
"""So many figures after a bonus's may still be its terms."""
_AN_EVENT = re.compile(r"\b(\w{3,}ed|paid|hit|took|lost|player|streamer|joueur|(a|ont) \w+[eiu])\b")
_A_DIFFERENCE = re.compile(r" (more|less|higher|lower|above|below|short|gap|de plus|de moins|d'ecart)\b")
_AN_EXAMPLE = re.compile(r"\b(an?|with|une mise de|avec|en misant|betting|misez|from|pour|for) $|^\W*(bet|stake) $")


def read(draft: Draft, place: Place) -> list[Reading]:
    if place.figure.unit != "money" or _ANOTHER_SUM.search(_words_of(place)) or _A_DIFFERENCE.match(place.after):
        return []
    if limit_words.CHANGED_BY.search(place.before) and not place.figure.range_end:
        return []
    nearby = [place.sentence, *place.labels, *place.context[:3], *place.frame.headings[:1]]
    kinds = _kinds(place)
    if not any(_LIMIT.search(span.folded) for span in nearby) and not _reads_as_a_rule(draft, place, kinds):
        return []
    is_asserted = stance.is_asserted(place) or bool(_NO_MORE_THAN.search(place.before))
    sure = is_asserted and place.figure.range_end != "low" and not _is_an_example(place)
    sure = sure and not _FOR_SOME_PLAYERS.search(place.statement)
    sure = sure and not _is_for_a_promotion(draft, place)
    sure = sure and not _ADJUSTED_FOR_THE_STAKE.search(place.own_words)
    sure = sure and not (kinds == ["max_win"] and _FOR_A_STAKE.search(place.sentence.folded))
    is_named = len(kinds) == 1 and bool(_LIMIT.search(place.own_words))
    found = []
    for kind in kinds:
        found += on_record.readings(draft, place, partial(_of_game, kind, place), sure)
    subject = draft.subjects[place]
    is_inferred = not (is_named and (subject.casino.is_own or subject.game.is_own))
    widest = WIDEST_BLUNDER if is_named else WIDEST_SLIP
    readings = []
    for each in found:
        is_meant = each.is_near(place.figure, widest) or (not is_inferred and _has_its_digits(place, each))
        readings.append(replace(each, is_inferred=is_inferred, sure=each.sure and is_meant))
    return readings


def _is_for_a_promotion(draft: Draft, place: Place) -> bool:
    """A bonus or a tournament has limits of its own. They stand under its heading, or follow its other terms."""
    subject = draft.subjects[place]
    if subject.casino.is_own and subject.game.is_own:
        return False
    has_a_title_above = len(place.frame.headings) > 1
    if place.section and has_a_title_above and _A_PROMOTION.search(place.section.folded):
        return True
    if subject.game.is_near or subject.casino.is_own:
        return False
    earlier = draft.layout.places[max(place.index - TERMS_OF_A_PROMOTION, 0) : place.index]
    return any(each.section is place.section and _A_PROMOTION.search(each.statement) for each in earlier)


def _has_its_digits(place: Place, reading: Reading) -> bool:
    """As $2,000 has those of $2,000,000."""
    digits = str(place.figure.value).rstrip("0")
    return any(str(each.value).rstrip("0") == digits for each in reading.expected)


def _reads_as_a_rule(draft: Draft, place: Place, kinds: list[str]) -> bool:
    """With no word for a limit: a round sum that is said of a named casino's bets or wins, and not of one player's."""
    is_round = place.figure.value % 10_000 == 0
    has_its_casino = draft.subjects[place].casino.is_own
    return is_round and has_its_casino and len(kinds) == 1 and not _AN_EVENT.search(place.own_words)


def _words_of(place: Place) -> str:
    """With those of the sum before, if its own name no limit: "a bonus of $100 at Stake and $200 at Thrill"."""
    words = " ".join([place.before, place.after.partition(", ")[0], *(label.folded for label in place.labels)])
    if _LIMIT.search(place.own_words) or not place.earlier_clauses:
        return words
    return f"{place.earlier_clauses[0].folded} {words}"


def _kinds(place: Place) -> list[str]:
    """The nearest word before the figure says which limit it is. Failing that, the nearest text that has one."""
    named_before = _kinds_in(place.before)
    if named_before:
        return named_before[-1:]
    around = [*place.labels, *place.earlier_clauses, *_introducing(place)]
    for text in [place.after, *(span.folded for span in around)]:
        if _kinds_in(text):
            return _kinds_in(text)
    return list(_KINDS)


def _kinds_in(text: str) -> list[str]:
    """In the order in which they are last named."""
    words = _EACH_BET.sub("", text)
    last_seen = {kind: match.start() for kind, word in _KINDS.items() for match in word.finditer(words)}
    return sorted(last_seen, key=last_seen.__getitem__)


def _introducing(place: Place) -> list[Span]:
    """The text before it that speaks of a limit."""
    return [span for span in [*place.context[:3], *place.frame.headings[:1]] if _LIMIT.search(span.folded)]


def _is_an_example(place: Place) -> bool:
    """As in "a $100 bet reaches the cap at 5,000x"."""
    if re.search(r"(more than|plus de) $", place.before):
        return not _NO_MORE_THAN.search(place.before)
    return bool(_AN_EXAMPLE.search(place.figure.written_before())) and not _LIMIT.search(
        " ".join(place.after.split()[:3])
    )


def _of_game(kind: str, place: Place, record: CasinoRecord, game: str | None) -> Reading:
    """Where the article names no game, a limit that is on record for just one may be meant, or another's."""
    game = game or on_record.only_game(record)
    answer = record.ask(kind, (game,))
    sure = True
    if game is None and not answer.claims and len(record.games_with(kind)) == 1:
        game = record.games_with(kind)[0]
        sure = game == "blackjack" and bool(_PER_HAND.match(place.after))
        answer = record.ask(kind, (game,))
    expected = []
    for claim in answer.claims:
        amount, _, currency = claim.value.partition(" ")
        if re.fullmatch(r"[0-9]+(\.[0-9]+)?", amount) and _same_currency(place.figure.currency, currency):
            expected.append(Expected(Fraction(amount), answer.citation, on_record.caution(answer), currency=currency))
    return Reading(kind, on_record.describe(kind, record, game), expected, sure, casino=record.casino.slug, game=game)


def _same_currency(written: str | None, recorded: str) -> bool:
    """A sum in another currency may have been converted, so it is not compared."""
    if written == "$":
        return recorded in ("USD", "USDT", "CAD", "AUD", "")
    return written == recorded
