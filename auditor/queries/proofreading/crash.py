"""The chances of a crash game: of reaching a multiplier, of falling short, and of doing so many times in a row."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import product

from auditor.games.odds import crash
from auditor.messages import Phrase
from auditor.parsing.articles.figures import Figure
from auditor.queries.proofreading import crash_events, measures, settings, stance
from auditor.queries.proofreading.crash_events import Event, Question
from auditor.queries.proofreading.draft import Draft
from auditor.queries.proofreading.places import Place
from auditor.queries.proofreading.readings import Expected, Reading, distance
from auditor.queries.proofreading.settings import MOST_WITNESSES, Setting, Settings, Witnesses
from auditor.recipes.crash import Formula, Instant52, Inverse52

GAMES = ("crash", "limbo")
WIDEST_SLIP = Fraction(3, 2)
"""Where the words leave the question open, a figure is taken for an answer only if it is within this factor of it."""

_ANOTHER_QUESTION = re.compile(
    r"""\b(?: at\ least\ (?:once|one) | au\ moins\ une? | between | (?<!d')entre | exactly\ (?:at\ )?(?:\S+x|one)
    | exactement\ a\ \S+x | (?:il\ faut|faudrait|need\ to|must|have\ to)\ (?:gagner|win|hit)
    | (?:on\ the|a\ la|au)\ (?:second|third|deuxieme|troisieme)\ (?:round|try|manche|tour|essai)
    | (?:doubling|doubler)\ [$€£]?\d+
    | only\ (?:the\ (?:first|second|lower)|one) | seule?\ l[ea]\ premier\w* | both\ bets | within | observ\w+
    | simul\w+ | sample | echantillon | (?<!have\ )recorded | mesur\w+ | measur\w+ | given\ that | already | deja
    | sachant
    | saw | logged | tracked | counted | relevee?s? | constat\w+ | survey | sondage
    | (?:in|en|per|par)\ (?:\w+\ )?(?:hours?|days?|evening|minutes|heures?|jours?|soiree)
    | (?:in|over|across|of|sur|en)\ (?:the\ last\ |my\ |our\ |les\ |mes\ |nos\ |an?\ )?\d[\d\ ,]*[-\ ]
      (?:rounds?|games|bets|manches|parties|tours) )\b""",
    re.VERBOSE,
)
_ANOTHER_OUTCOME = re.compile(
    r"\b(sessions?|martingales?|ruine?|median\w*|bankroll|budget|profit\w*|ahead|somewhere|break[- ]?even|rentab\w+"
    r"|needs?|faudrait)\b"
)
_AT_CARDS = re.compile(r"\b(ties?|egalites?|ranks|rangs|(on an?|sur une?) (ace|king|queen|jack|as|roi|dame|valet))\b")
_PASSES = re.compile(r"\b(above|over|past|pass\w*|beyond|exceed\w*|higher|depass\w+|au-dela|au-dessus|superieur\w*)\b")
_OF_A_SUM = re.compile(r" (of|de|du) (\w+ )?(stake|bet|wager|money|mise|pari|argent)\b| (profit|gain)")
_OF_ROUNDS = re.compile(r" (of (all )?rounds|des manches)")
_A_DIVISION = re.compile(r"\d ?%? ?[/÷] ?\d[\d.,]* ?[=≈] ?$")


def in_unit(figure: Figure, chance: Fraction) -> Fraction:
    """A table may give a chance as a bare 0.495, or as the 2.02 rounds that it takes on average."""
    if figure.unit == "one_in" or (figure.unit == "number" and figure.value > 1):
        return 1 / chance if chance else Fraction(0)
    return chance if figure.unit == "number" else 100 * chance


def expected(figure: Figure, event: Event, setting: Setting) -> Expected:
    working = Phrase("proofread.working.crash", rtp=float(100 * crash.rtp(setting.formula, Fraction(2))))
    return Expected(in_unit(figure, event.chance(setting.formula)), setting.citation, working)


def read(draft: Draft, place: Place) -> list[Reading]:
    figure = place.figure
    question = _question(draft, place)
    if question is None:
        return []
    game = _game(draft, place)
    found = settings.at(draft, place, game or "crash", _witnesses(draft))
    if game is None and not found.sure:
        return []

    answers = [(event, setting) for event in question.likely for setting in found.likely]
    answers.sort(key=lambda answer: distance(figure, expected(figure, *answer).value))
    event, setting = answers[0]
    values = [expected(figure, *answer) for answer in answers]
    tolerated = [in_unit(figure, chance) for chance in _near_misses(figure, question, found)]
    reading = Reading("crash_chance", event.what, values, False, tolerated, setting.casino, "crash")

    if _ANOTHER_QUESTION.search(place.own_words):
        return [reading.only_if_right(figure)]

    is_named = draft.measures[place] == ("chance", True) or figure.unit == "ratio"
    if is_named:
        is_plain = question.is_spelled_out and measures.is_called_a_chance(place)
        is_plain = is_plain and not question.counts_rounds
        is_meant = is_plain or reading.is_near(figure, WIDEST_SLIP)
    else:
        looks_like_one = figure.decimals > 0 or (question.is_spelled_out and _is_expected_here(draft, place))
        is_meant = looks_like_one and reading.is_near(figure, WIDEST_SLIP) and not _OF_A_SUM.match(place.after)
    sure = found.sure and is_meant and not question.has_stray_count and _is_a_plain_chance(place)
    return [replace(reading, sure=sure, is_inferred=not (is_named and question.is_spelled_out))]


def _is_expected_here(draft: Draft, place: Place) -> bool:
    """A whole number that nothing names is a chance only in a text about chances, a list or a table."""
    return draft.measures[place].kind == "chance" or place.figure.passage.kind in ("item", "cell")


def _game(draft: Draft, place: Place) -> str | None:
    """Of the games that the text before has named, a chance of reaching a multiplier is about crash."""
    game = draft.subjects[place].game
    has_a_target = any(each.unit == "times" for each in place.clause.figures)
    if has_a_target and not game.is_near and "crash" in [*game.names, *game.rivals] and draft.theme.game != "hilo":
        return "crash"
    return draft.game_at(place)


def _question(draft: Draft, place: Place) -> Question | None:
    """None unless the figure may be a chance at crash."""
    figure = place.figure
    if figure.unit not in ("percent", "one_in", "ratio") or figure.value > 10**15:
        return None
    if _game(draft, place) not in (*GAMES, None):
        return None
    if _AT_CARDS.search(place.statement) and not draft.subjects[place].game.is_near:
        return None
    measure = draft.measures[place]
    is_something_else = figure.unit == "percent" and measure.is_firm and measure.kind != "chance"
    if is_something_else and not _A_DIVISION.search(place.before):
        return None
    return crash_events.asked_at(place)


def _is_a_plain_chance(place: Place) -> bool:
    figure = place.figure
    if figure.bound or figure.range_end or (figure.unit == "ratio" and figure.step > 1):
        return False
    if figure.unit == "one_in" and figure.value < 10 and not figure.decimals:
        return False  # "one in two" is a manner of speaking
    if re.search(r"\b(not|pas|non|instead of|rather than|au lieu de) (the |a |de )?$", place.before):
        return False
    if any(each.unit == "times" and each.range_end for span in place.own_spans for each in span.figures):
        return False
    if stance.is_a_premise(place) or stance.is_disowned(place) or stance.is_measured(place):
        return False
    if _ANOTHER_OUTCOME.search(place.own_words) and not _OF_ROUNDS.match(place.after):
        return False
    return not _ANOTHER_QUESTION.search(place.statement)


@lru_cache(maxsize=1)
def _witnesses(draft: Draft) -> Witnesses:
    """The chances that have too many digits to be right under a return by accident. Each value counts once."""
    found: dict[Fraction, dict[Fraction, Place]] = {rtp: {} for rtp in [*settings.USUAL_RETURNS, *draft.settings]}
    for place in draft.layout.places:
        figure = place.figure
        question = _question(draft, place) if figure.value >= 30 * figure.step else None
        events = question.likely if question else []
        fitting = [rtp for rtp in found if any(_is_right(figure, event, rtp) for event in events)]
        for rtp in settings.borne_out(draft, fitting):
            found[rtp].setdefault(figure.value, place)
    return {rtp: list(places.values())[:MOST_WITNESSES] for rtp, places in found.items()}


def _is_right(figure: Figure, event: Event, rtp: Fraction) -> bool:
    return figure.rounds(in_unit(figure, event.chance(Inverse52(1 - rtp))))


def _near_misses(figure: Figure, question: Question, found: Settings) -> Iterator[Fraction]:
    """What the chance would be under another reading of the words, another edge, or another formula."""
    for event, setting in product(question.possible, found.likely + found.possible):
        yield event.chance(setting.formula)
        if event.streak > 1:
            yield 1 - event.chance(setting.formula)
            yield from _once_in_so_many_rounds(event, setting.formula)
        if isinstance(setting.formula, Instant52):
            yield Fraction(1, setting.formula.one_in)
    for event, setting in product(question.likely, found.likely):
        edge = 1 - crash.rtp_limit(setting.formula)
        if event.target == crash.FIRST_CENT and not event.reached:
            yield edge  # many games crash at once exactly that often
        if event.target < 10 and _PASSES.search(
            figure.before(60) + figure.after(60)
        ):  # some count the rounds that pass the target, not those that reach it
            yield replace(event, target=event.target + Fraction(1, 100)).chance(setting.formula)
        if isinstance(setting.formula, Instant52):
            yield event.chance(Inverse52(edge))
        if figure.about or (not figure.decimals and not found.is_own):
            yield event.chance(Inverse52(Fraction(0)))  # the round figure: "100x comes about once in 100"


def _once_in_so_many_rounds(streak: Event, formula: Formula) -> Iterator[Fraction]:
    """How often a streak starts in a long session, and 1 over the mean wait for the first."""
    whole = streak.chance(formula)
    starts = whole * (1 - replace(streak, streak=1).chance(formula))
    yield starts
    if whole < 1:
        yield starts / (1 - whole)
