"""A named casino's RTP or house edge, against what it publishes and what its rules pay."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import partial

from auditor.queries.proofreading import measures, on_record, return_records, stance
from auditor.queries.proofreading.draft import Draft
from auditor.queries.proofreading.places import Place
from auditor.queries.proofreading.readings import Expected, Reading
from auditor.queries.proofreading.stance_words import PUBLISHED
from auditor.queries.proofreading.vocabulary import FUNCTION_WORDS
from auditor.reports.tables.casino_record import CasinoRecord

WIDEST_SLIP = 4
"""In points. A figure that no word names is taken for an RTP or an edge only if it is this close to the record."""
LOWEST_SHORT_RETURN = 50
LOW_TARGET, HIGH_TARGET = Fraction(3, 2), 4
"""Between these, neither the chance of reaching a multiplier nor that of missing it once is as high as a return."""

# "With a 3% edge, ", which sets up an example
_SETS_UP = re.compile(
    r"\W*(with|at|on|for|take|assum\w+|given|avec|a|pour|sur|prenons|prenez|passez a) (an? |une? )?[a-z' ]{0,30}$"
)
# "An RTP of 96% means"
_AS_AN_INSTANCE = re.compile(r"(.*, |\W*)(an?|une?) [a-z' ]{0,25}")
_EXPLAINS = re.compile(r"\b(means?|is|costs?|gives?|implies|signifie|veut|coute|donne|correspond|equivaut|est)\b")
_OVERALL = re.compile(r"\b(overall|global|site-?wide) (payout|rtp|return)|\b(rtp|trj|taux( de \w+)?) (global|general)")
_RETURNS = re.compile(r"\b(returns|rtp|rend|reverse)( \w+){0,2} $")
_HERE = re.compile(r"\b(here|ici|figure|number|chiffre|taux)\b")
_THE_PLAYERS = re.compile(r"\b(you|your|i|my|vous|votre|vos|je|mon|per|par|players?|joueurs?)\b")
_REPEATS = re.compile(r"\b(the|its|this|that|same|(son|sa|cet|cette|ce) \w+( de la maison| maison)? de) $")
_GOES_ON_WITH_IT = re.compile(r"\b(its?|il|elle|son|sa|ses|the (game|site|casino)|le (jeu|site|casino))\b")
_ONE_VERSION = re.compile(r"\b((lowest|highest|least \w+) (setting|version)|l[ea] (moins|plus) genereu\w+)\b")
_AS_FAR_AS = re.compile(r"\b(as (little|low|much) as|(descend\w*|tombe\w*) (jusqu')?a) $")
_GIVEN_BY = re.compile(
    r" (that |que |qu')?([\w.]+ ){0,2}(publishes|advertises|lists|claims|publie|annonce|affiche)s?\b"
    r"| (published|advertised|listed|claimed) (by|for)\b"
)
_GIVEN_AS = re.compile(
    r"\b((advertised|listed|sold|marketed|rated|(re)?calculated|(re)?computed) at"
    r"|(annonce|affiche|presente|vendu|(re)?calcule)e?s? a|(est|sont) donnee?s? pour"
    r"|(lists|advertises|rates) its [\w-]+ at|(annonce|affiche) son [\w-]+ a|(works?|comes?) out (at|to)"
    r"|we (get|find)|nous (trouvons|obtenons)|on (trouve|obtient)"
    r"|(formul[ae]|calcul|calculation|maths?|grille|pay ?table)\b.{0,60}"
    r"\b(gives?|yields?|donne|aboutit|indique|descend|tombe)\b[a-z' ]{0,20}) $"
)


def read(draft: Draft, place: Place) -> list[Reading]:
    called = measures.misnamed_as(place)
    if called:
        return _as_it_is_called(draft, place, called)
    measure = draft.measures[place]
    size = measures.by_size(place.figure)
    if size is None and LOWEST_SHORT_RETURN < place.figure.value < measures.LOWEST_RTP:
        size = "rtp"  # no word names it firmly, so it is compared only with a return as low
    if place.figure.unit != "percent" or size is None or (measure.is_firm and measure.kind != size):
        return []
    sure = stance.is_asserted(place) and not stance.is_qualified(place)
    sure = sure and not _is_an_example(draft, place) and not _is_the_whole_sites(draft, place)
    readings = on_record.readings(draft, place, partial(_reading, draft, place, size), sure)
    is_named = measure.is_firm or _is_given_as_a_return(draft, place)
    is_inferred = not (is_named and _has_its_subject(draft, place))
    readings = [replace(each, is_inferred=is_inferred) for each in readings]
    if measure.is_firm:
        return readings
    if place.figure.value < measures.LOWEST_RTP and measures.follows_a_word_for_returns(place):
        return [each for each in readings if any(_is_short(expected) for expected in each.expected)]
    readings = [each for each in readings if any(_is_close(place, expected) for expected in each.expected)]
    if _may_be_unnamed(draft, place):
        return readings
    if place.fills_a_cell:
        return [replace(each, is_inferred=False, is_a_guess=True) for each in readings]
    return [replace(each, sure=False) for each in readings if place.figure.decimals >= 2]


def _as_it_is_called(draft: Draft, place: Place, called: str) -> list[Reading]:
    """It differs if it is the other of the two, put in the wrong place. Any other such figure is unknown."""
    sure = stance.is_asserted(place) and not stance.is_qualified(place)
    readings = []
    for each in on_record.readings(draft, place, partial(_reading, draft, place, called), sure):
        is_swapped = any(place.figure.rounds(100 - Fraction(expected.value)) for expected in each.expected)
        readings.append(replace(each, sure=each.sure and is_swapped))
    return readings


def _is_the_whole_sites(draft: Draft, place: Place) -> bool:
    """An "overall payout rate" that names no game is an average over them all."""
    return bool(_OVERALL.search(place.own_words)) and not draft.subjects[place].game.is_near


def _has_its_subject(draft: Draft, place: Place) -> bool:
    """By name, or as in "its 1% edge", which repeats what was said."""
    subject = draft.subjects[place]
    return subject.casino.is_own or subject.game.is_own or bool(_REPEATS.search(place.before))


def _is_an_example(draft: Draft, place: Place) -> bool:
    """ "With a 3% edge, 2x comes up less often" says nothing of the casino that was named before."""
    if place.heads_a_column:
        return not place.clause.casinos
    if draft.subjects[place].casino.is_near or place.in_table:
        return False
    if any(each.start < place.figure.start for each in place.clause.game_mentions) or _opens_an_entry(place):
        return False
    up_to_it = place.figure.passage.folded[place.sentence.start : place.figure.start]
    if not up_to_it.strip() and re.match(r" [\w ]{3,20}(:| =| →)", place.after):
        return True  # "95% RTP: you lose $5"
    if _AS_AN_INSTANCE.fullmatch(up_to_it) and _EXPLAINS.search(place.after):
        return True
    return bool(_SETS_UP.fullmatch(up_to_it)) and not _GOES_ON_WITH_IT.search(place.sentence.folded)


def _opens_an_entry(place: Place) -> bool:
    """In a ranking, the first sentence under the heading of a casino or a game is about it."""
    headings = place.frame.headings
    if len(headings) < 2 or place.frame.earlier_blocks or place.earlier_sentences:
        return False
    return len(headings[0].casinos) == 1 or len(headings[0].games) == 1


def _may_be_unnamed(draft: Draft, place: Place) -> bool:
    """A figure that no word names needs a subject beside it, a twin, or a sentence that it goes on from.

    Many things are a few percent, so a small one also needs an article about edges, and must not be the player's own.
    """
    subject, kind = draft.subjects[place], draft.measures[place].kind
    if _is_given_as_a_return(draft, place):
        return True
    if _may_be_a_chance(place) or kind in ("chance", "other"):
        return False
    if any(draft.measures[each].kind in ("rtp", "edge") for each in place.neighbours if each is not place):
        return True
    has_a_subject = subject.casino.is_own or subject.game.is_own
    is_small = measures.by_size(place.figure) == "edge"
    if is_small and _THE_PLAYERS.search(place.before + place.after[:10]) and not (has_a_subject and kind == "edge"):
        return False
    if has_a_subject:
        return bool(draft.stated_returns)
    follows = place.earlier_clauses or place.earlier_sentences or any(span.is_question for span in place.context[:1])
    goes_on = follows or _HERE.search(place.before) or PUBLISHED.search(place.before)
    own_words = len(set(re.findall(r"[a-z]+", place.before.rpartition(", ")[2])) - FUNCTION_WORDS)
    if kind in ("rtp", "edge"):
        return bool(goes_on) and own_words <= 3
    is_returned = bool(_RETURNS.search(place.before))
    return bool(goes_on) and (own_words <= 2 or is_returned) and not is_small


def _may_be_a_chance(place: Place) -> bool:
    if not measures.has_a_target(place):
        return False
    targets = [each.value for each in place.clause.figures if each.unit == "times"]
    return measures.by_size(place.figure) != "rtp" or not all(LOW_TARGET <= each <= HIGH_TARGET for each in targets)


def _is_given_as_a_return(draft: Draft, place: Place) -> bool:
    """A game that is "advertised at 99%", or whose "formula gives 98%", can hardly be said to do anything else."""
    subject = draft.subjects[place]
    if measures.by_size(place.figure) != "rtp" or not subject.sure or not subject.game.names:
        return False
    if measures.is_something_else(place):
        return False
    if _GIVEN_AS.search(place.before) or _GIVEN_BY.match(place.after):
        return True
    next_word = re.match(r" ([a-z]+)", place.after)
    is_bare = not next_word or next_word[1] in FUNCTION_WORDS - {"of", "de", "d", "des", "du"}
    return is_bare and bool(PUBLISHED.search(" ".join(place.before.split()[-4:])))


def _is_short(expected: Expected) -> bool:
    return LOWEST_SHORT_RETURN < Fraction(expected.value) < measures.LOWEST_RTP


def _is_close(place: Place, expected: Expected) -> bool:
    return abs(Fraction(expected.value) - place.figure.value) <= WIDEST_SLIP


def _reading(draft: Draft, place: Place, size: str, record: CasinoRecord, game: str | None) -> Reading:
    game = game or on_record.only_game(record)
    reading = replace(return_records.of_game(draft, record, game, place), what=on_record.describe(size, record, game))
    if size == "edge":
        reading = _as_edge(reading)
    if place.figure.bound and not _is_an_extreme(place, reading):
        reading = replace(reading, sure=False)
    if _is_for_one_way_to_play(place, game):
        return reading.only_if_right(place.figure)
    return reading


def _is_an_extreme(place: Place, reading: Reading) -> bool:
    """ "As little as 96.9%" gives the worst of a game's settings, and is no mere bound."""
    varies = len({each.value for each in reading.expected if each.working}) > 1
    return varies and place.figure.decimals > 0 and bool(_AS_FAR_AS.search(place.before))


def _is_for_one_way_to_play(place: Place, game: str | None) -> bool:
    """One bet, a rule that the casino's table does not have, or a version of the game that we have no record of."""
    if game == "baccarat":
        return stance.is_for_one_baccarat_bet(place)
    if game == "crash":
        return bool(_ONE_VERSION.search(place.own_words))
    is_about_its_shoe = game == "blackjack" and re.search(r"\b(decks|jeux|paquets)\b", place.statement)
    return game in ("blackjack", "roulette") and stance.is_the_result_of_a_change(place) and not is_about_its_shoe


def _as_edge(reading: Reading) -> Reading:
    expected = [replace(each, value=100 - Fraction(each.value)) for each in reading.expected]
    return replace(reading, expected=expected, tolerated=[100 - Fraction(value) for value in reading.tolerated])
