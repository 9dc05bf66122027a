"""Hi-Lo's multipliers, chances and edges in prose.

There are only twelve calls, so a precise figure that is no call's price is wrong even where its card is not named.
That holds only if the article's other figures show that its game is the one that we work out.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import islice, product

from auditor.games.hilo import RANKS
from auditor.messages import Phrase
from auditor.queries.proofreading import hilo_calls, hilo_strategies, measure_words, settings, stance
from auditor.queries.proofreading.draft import Draft
from auditor.queries.proofreading.hilo_calls import CALLS, LONGEST_RUN, SINGLE_CALLS, Calls
from auditor.queries.proofreading.hilo_near_misses import A_DRAW, near_misses
from auditor.queries.proofreading.hilo_prices import Quantity, quantities
from auditor.queries.proofreading.hilo_witnesses import calls_implied, is_our_game, shows_fair_odds, ties_win, witnesses
from auditor.queries.proofreading.places import Place
from auditor.queries.proofreading.readings import Expected, Reading, distance, matches
from auditor.queries.proofreading.spans import Span

MOST_FIGURES = 30
"""A sentence with more is a list of results, and not of prices."""
WIDEST_SLIP = Fraction(3, 2)
MOST_WAYS = 8
"""To play one stretch of cards whose sides are not named."""

_AT_EACH_CALL = re.compile(r"\b(per|each|every|par|chaque) (step|call|guess|etape|annonce|appel|pari|coup)\b")
_A_CHANCE = re.compile(
    r"\b(chances?|probab\w+|of the time|du temps|des (cas|parties)|of (games|runs)"
    r"|wins?|gagne\w*|bouton|button|appel|call)\b"
)
_A_PRICE = re.compile(
    r"\b(pays?|paying|paid|payouts?|pric\w+|returns?|worth|offers?|shows?|buttons?|calls?|multipliers?|odds"
    r"|paie\w*|paye\w*|rapporte\w*|affich\w+|vaut|vaudrait|boutons?|appels?|annonces?|coups?|prix|cote\w*|multiplicateurs?)\b"
)
_A_LATER_CALL = re.compile(
    r"\b(next|later|further|following|subsequent|second|third|extra|step|suivante?s?|deuxieme|troisieme"
    r"|supplementaire|etape)\b"
)
_SOME_CARD = re.compile(r"\b((a|another|other|une|autre) (\w+ )?(card|carte)|peaks?|culmine|at best|au mieux)\b")
_A_COST = re.compile(
    r"\b(cout\w*|cost\w*|edge|avantage|marge|part de la maison|house's (cut|share)"
    r"|(house|casino|maison) (keeps|takes|retains|conserve|garde|prend|preleve|empoche))\b"
)
_OTHER_BET = re.compile(
    r"\b(jokers?|colou?rs?|couleur|red|rouge|black|noire?|suits|(?<=the )suit|spades|hearts?|clubs"
    r"|pique|coeur|trefle|carreau|a few|several|quelques|plusieurs|average|moyenne)\b"
)
_STRICTLY = re.compile(r"\bstrict")
_OTHER_RULES = re.compile(
    r"\b(ties? (los\w+|push\w*)|aces? (is |are )?high|(single|one) deck|egalites? (fait |font )?perd\w+"
    r"|un seul (jeu|paquet))\b"
)
_ROUNDS_DOWN = re.compile(r"\b(round\w* (\S+ ){0,4}down|floor\w*|truncat\w+|vers le bas|tronqu\w+|planchers?)\b")
_AN_AIM = re.compile(
    r"\b(max\w*|caps?|capped|plafon\w+|up to|jusqu'a|target\w*|aim\w*|stop\w*|cible|objectif|vis(er|ez|ent)|arret\w+"
    r"|cash(ing)? out (at|around)|encaiss\w+ (a|vers)|(stands?|sitting|you are|you're|already) at|(etes|en est"
    r"|deja) a)\b"
)
# "three wins at ", before a round multiplier that is aimed at, and not worked out
_AT_A_TARGET = re.compile(r"\b(at|suite a|fois a) $")


def read(draft: Draft, place: Place) -> list[Reading]:
    figure = place.figure
    if draft.game_at(place) != "hilo":
        return []
    if figure.unit == "ratio":
        return _count_of_ranks(draft, place)
    if figure.unit == "times" and not figure.decimals and _AT_A_TARGET.search(place.before):
        return []
    compounded = _compounded_return(draft, place)
    if compounded:
        return [compounded]
    if not _may_be_worked_out(draft, place):
        return []
    rtps, other_rtps, has_its_return = _returns_at(draft, place)
    if hilo_strategies.is_spoken_of(place):
        return [_of_a_strategy(draft, place, [*rtps, *other_rtps], has_its_return)]
    return _of_some_calls(draft, place, rtps, other_rtps, has_its_return)


def _of_some_calls(
    draft: Draft, place: Place, rtps: list[Fraction], other_rtps: list[Fraction], has_its_return: bool
) -> list[Reading]:
    """The answer that the figure fits, or else the nearest."""
    figure = place.figure
    suitable = _suitable(draft, place, rtps)
    if not suitable:
        return []

    named = hilo_calls.at(place)
    calls = list(dict.fromkeys([*named.likely, *_beside_a_count(place), *calls_implied(place, rtps)]))
    runs: list[Calls] = [(call,) for call in calls]
    has_its_card = named.is_own or named.is_plain
    if figure.decimals and not (has_its_card and _has_the_card_to_itself(place, named.likely)):
        runs = SINGLE_CALLS
    longer_runs = list(_longer_runs(place, calls, named.in_order))
    answers = list(product(suitable, runs + longer_runs))
    for quantity, run in answers:
        if matches(figure, quantity.value(figure, run)) and (calls or figure.decimals >= 2 or is_our_game(draft)):
            return [quantity.reading(figure, run, sure=True)]
    if not answers or len(place.neighbours) > MOST_FIGURES:
        return []

    quantity, run = min(answers, key=lambda answer: distance(figure, answer[0].value(figure, answer[1])))
    reading = quantity.reading(figure, run, sure=False)
    if quantity.name != "chance" and not has_its_return:
        return [reading]
    if not _can_mean_nothing_else(draft, place, reading, named.is_own, calls, longer_runs):
        return [reading]
    tolerated = list(near_misses(draft, place, quantity, [*rtps, *other_rtps], runs + longer_runs))
    return [replace(reading, sure=True, tolerated=tolerated)]


def _of_a_strategy(draft: Draft, place: Place, rtps: list[Fraction], has_its_return: bool) -> Reading:
    """Where a game rounds otherwise, every side costs the same, and that is tolerated."""
    edges = [edge for rtp in rtps for edge in hilo_strategies.edges(rtp)]
    sure = has_its_return and draft.says(_ROUNDS_DOWN) and not draft.says(_OTHER_RULES)
    sure = sure and not place.figure.bound and not stance.is_disowned(place) and not stance.is_measured(place)
    reading = hilo_strategies.reading(hilo_strategies.nearest(place.figure, edges), sure)
    return replace(reading, tolerated=[100 * (1 - rtp) for rtp in rtps])


def _can_mean_nothing_else(
    draft: Draft, place: Place, reading: Reading, has_its_card: bool, calls: list[int], longer_runs: list[Calls]
) -> bool:
    """Whether a figure that fits no answer must still be one, and so is wrong."""
    if not _is_precise(place, has_its_card) or _is_another_game(draft, place):
        return False
    if hilo_calls.is_about_a_run(place.statement) and not longer_runs:
        return False
    if not has_its_card and not longer_runs and any(_asks_how_many(span) for span in place.context[:2]):
        return False
    if (longer_runs or not has_its_card) and not reading.is_near(place.figure, WIDEST_SLIP):
        return False
    return bool(calls) or _must_be_some_calls(draft, place)


def _count_of_ranks(draft: Draft, place: Place) -> list[Reading]:
    """As in "higher on a 4 wins 10 times in 13". It is wrong only if a tie is known to win."""
    figure, calls = place.figure, hilo_calls.on_its_card(place)
    if figure.step != Fraction(100, RANKS) or not calls:
        return []
    readings = [Quantity("chance").reading(figure, (call,), sure=False) for call in calls]
    is_of_one_call = hilo_calls.follows_its_card(place) or not hilo_calls.is_about_a_run(place.statement)
    sure = ties_win(draft) and not _is_another_game(draft, place) and is_of_one_call
    tolerated = [figure.step * count for call in calls for count in (1, RANKS - call, call - 1)]
    expected = [each.expected[0] for each in readings]
    sure = sure and not A_DRAW.search(place.own_words)
    return [replace(readings[0], expected=expected, sure=sure, tolerated=tolerated)]


def _beside_a_count(place: Place) -> list[int]:
    """Where a count of ranks is given, it may be the slip, and the card right."""
    has_a_count = any(each.unit == "ratio" for each in place.sentence.figures)
    return hilo_calls.on_its_card(place) if has_a_count else []


def _may_lead_to_a_run(span: Span) -> bool:
    return hilo_calls.is_about_a_run(span.folded) or _asks_how_many(span)


def _asks_how_many(span: Span) -> bool:
    return bool(re.search(r"\b(how many|combien)\b", span.folded))


def _has_the_card_to_itself(place: Place, calls: list[int]) -> bool:
    """In "the 7 pays 1.80x and the long shot 12.61x", the second figure is another card's."""
    if _SOME_CARD.search(place.statement):
        return False
    spans = [place.clause] if hilo_calls.names_a_card(place.clause) else [place.sentence]
    alike = [each for span in spans for each in span.figures if each.unit == place.figure.unit]
    return len(alike) <= len(set(calls))


def _may_be_worked_out(draft: Draft, place: Place) -> bool:
    """Whether it may be a price, a chance or a cost, other than the article's own RTP or edge."""
    figure = place.figure
    if figure.unit not in ("times", "number", "percent", "one_in"):
        return False
    if figure.unit == "percent" and place.heads_a_column:
        return False  # the setting for the figures below it
    if figure.unit == "percent" and measure_words.CALLED.search(place.before) and not _is_a_cost(place):
        return False  # what is called an edge or an RTP is no chance
    if figure.unit == "percent" and draft.measures[place] == ("other", True):
        return figure.decimals >= 2 and _is_a_cost(place)
    if figure.unit == "percent" and figure.decimals < 2:
        is_a_setting = figure.value / 100 in [*draft.settings, *settings.USUAL_RETURNS]
        return place not in draft.stated_returns and not is_a_setting
    return True


def _returns_at(draft: Draft, place: Place) -> tuple[list[Fraction], list[Fraction], bool]:
    """The likely returns, the possible ones, and whether they are known. An edge that it works out is no setting."""
    found = settings.at(draft, place, "hilo", witnesses(draft))
    likely = [each.rtp for each in found.likely if (1000 * each.rtp).denominator == 1]
    possible = [each.rtp for each in found.possible if (1000 * each.rtp).denominator == 1]
    if likely:
        return likely, possible, found.sure
    return draft.settings or settings.USUAL_RETURNS[:1], possible, bool(draft.settings)


def _suitable(draft: Draft, place: Place, rtps: list[Fraction]) -> list[Quantity]:
    """A game that rounds down shows fair odds on its buttons, and any game does after the first call."""
    is_a_later_call = _A_LATER_CALL.search(place.statement)
    if shows_fair_odds(draft) or is_a_later_call or place.figure.unit == "number":
        rtps = [*rtps, Fraction(1)]
    found = [each for each in quantities(rtps) if each.suits(place.figure)]
    if place.figure.unit == "percent":
        return [each for each in found if (each.name == "edge") == _is_a_cost(place)]
    return found


def _is_a_cost(place: Place) -> bool:
    if re.match(r" (de chances?|chance|of the time|du temps)", place.after) or place.figure.value > 25:
        return False
    just_before = re.sub(r".*% de chances?", "", place.before)[-20:]
    return bool(_A_COST.search(place.statement)) and not _A_CHANCE.search(just_before)


def _longer_runs(place: Place, calls: list[int], in_order: list[Calls]) -> Iterator[Calls]:
    """One call as many times as the text counts, and each stretch of the calls that it spells out."""
    around = [*place.earlier_sentences[:2], *place.frame.lead_in[:1]]
    counts = hilo_calls.counts_in(place.own_words) or hilo_calls.counts_in(place.statement)
    if not hilo_calls.is_about_a_run(" ".join([place.statement, *(span.folded for span in around)])):
        yield from ((call,) * count for count, call in product(counts, calls))
        in_order = hilo_calls.cards_in(place.clause, "")
    else:
        counts = counts or [count for span in around[:1] for count in hilo_calls.counts_in(span.folded)]
        yield from ((call,) * count for count, call in product(counts, calls or CALLS))
    in_order = in_order[-LONGEST_RUN:]
    for start in range(len(in_order)):
        for end in range(start + 2, len(in_order) + 1):
            yield from islice(product(*in_order[start:end]), MOST_WAYS)


def _is_another_game(draft: Draft, place: Place) -> bool:
    is_strangers = draft.subjects[place].strangers and place.clause.owners
    if is_strangers or _OTHER_BET.search(place.statement):
        return True
    if _STRICTLY.search(place.statement) and not hilo_calls.is_on_an_ace_or_a_king(place):
        return True
    if is_our_game(draft):
        return any(_OTHER_RULES.search(span.folded) for span in [place.sentence, *place.labels, *place.context])
    return draft.says(_OTHER_RULES)


def _must_be_some_calls(draft: Draft, place: Place) -> bool:
    """Whether a figure whose card is not named is still the price, chance or cost of one of the twelve calls."""
    if not is_our_game(draft):
        return False
    if not hilo_calls.names_a_side(place.clause) and any(_may_lead_to_a_run(span) for span in place.context[:2]):
        return False
    if place.figure.unit in ("percent", "one_in"):
        return place.figure.decimals > 0 and (draft.measures[place].kind == "chance" or _is_a_cost(place))
    return bool(_A_PRICE.search(place.statement))


def _is_precise(place: Place, has_its_card: bool) -> bool:
    """A round figure such as 2x or 1.50x is an aim or an example, not a price, unless its card is named."""
    figure = place.figure
    if figure.bound or _AN_AIM.search(place.before[-30:]) or stance.is_disowned(place) or stance.is_measured(place):
        return False
    if stance.is_only_a_contrast(place):
        return False
    if figure.range_end and not _is_a_cost(place):
        return False
    if figure.unit == "number":
        return "multipli" in place.before[-45:] and "/" not in place.after[:3]
    if figure.unit == "times":
        is_round = (4 * figure.value).denominator == 1
        return figure.decimals >= 2 and (not is_round or has_its_card)
    if _is_a_cost(place):
        return figure.decimals >= 2
    if figure.unit == "percent" and not figure.decimals and figure.value in (50, 100):
        return False
    return bool(figure.decimals or figure.unit == "one_in" or _A_CHANCE.search(place.own_words))


def _compounded_return(draft: Draft, place: Place) -> Reading | None:
    """ "At 99% a step, five calls return 95.1%"."""
    counts = hilo_calls.counts_in(place.clause.folded)
    steps = [each.figure for each in place.neighbours if _AT_EACH_CALL.search(each.figure.after(16))]
    if place.figure.unit != "percent" or len(counts) != 1 or len(steps) != 1 or steps[0] is place.figure:
        return None
    if steps[0].unit != "percent" or steps[0].value / 100 not in draft.settings or place.figure.value < 50:
        return None
    rtp = steps[0].value / 100
    working = Phrase("proofread.working.hilo.chance", chances=f"{steps[0].text} ^ {counts[0]}")
    expected = Expected(100 * rtp ** counts[0], working=working)
    return Reading("hilo_edge", Phrase("proofread.what.hilo_return"), [expected], sure=True, game="hilo")
