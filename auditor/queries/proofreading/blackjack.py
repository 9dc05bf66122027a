"""Blackjack's edge on an infinite shoe, under a casino's rules or those that the article gives."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import combinations

from auditor.games.blackjack_hand import Rules
from auditor.messages import Phrase
from auditor.queries.proofreading import blackjack_rules, blackjack_shoes, measures, on_record, stance
from auditor.queries.proofreading.blackjack_rules import edge, named_in
from auditor.queries.proofreading.draft import Draft
from auditor.queries.proofreading.places import Place
from auditor.queries.proofreading.readings import Expected, Reading
from auditor.queries.proofreading.stance_words import COMPUTED, PUBLISHED
from auditor.reports.tables.casino_record import CasinoRecord

HIGHEST_EDGE = 5
WIDEST_SLIP = Fraction(3, 2)
USUAL_DECKS = (1, 2, 4, 5, 6, 7, 8)
ROUND_EDGES = (Fraction(1, 2), Fraction(1))
"""What any blackjack is said to cost: "about 0.5%"."""
QUOTED_COSTS = [Fraction(hundredths, 100) for hundredths in (7, 8, 9, 11, 14, 18, 19, 20, 136, 139, 140)]
"""What the rules cost with several decks. Writers quote these for any shoe."""
QUOTED_EDGES = [Fraction(hundredths, 100) for hundredths in (36, 40, 41, 42, 43, 44, 45, 50, 55)]
"""What writers quote for six or eight decks, where pairs may be split again."""

_INSURANCE = re.compile(r"\b(insurance|assurance)\b")
_EDGE_OF_INSURANCE = re.compile(r"\b(edge (on|of|for) (the )?insurance|avantage\b.{0,15} (sur|de) l'assurance)\b")
_INFINITE = re.compile(r"\b(infini\w*|unlimited|endless|illimite\w*|sans fin)\b")
_NOT_SOLVED = re.compile(
    r"\b(\d|one|single|two|double|four|six|eight|multi|un seul|deux|quatre|huit|plusieurs)[ -](decks?|jeux|paquets?)\b"
    r"|charlie|even[- ]money|\b1:1|\b(9|10) ?(-|–|to|a|or|ou|and|et) ?11|\bcounting|\bcomptage|land-based"
    r"|terrestre|vegas"
    r"|early surrender|(?<!no )(?<!not )(?<!without )\bre-?split|(?<!pas de )(?<!sans )\bresepar"
)
_ELSEWHERE = re.compile(r"land-based|terrestre|vegas|\blive\b|en direct|re-?split|resepar|\bcounting|\bcomptage")
_UNDER_RULES = re.compile(
    r"\b(rules?|regles?|basic|de base|solve\w+|perfect\w*|parfait\w*|optimal\w*|s17|3:2|3 (to|pour|contre) 2"
    r"|by the book"
    r"|baseline|standard|reference|stands?|reste)\b"
)
_RULES_COLUMN = re.compile(r"\b(rules?|regles?|variante?s?|variations?|changes?|changements?|modifications?)\b")
_THE_USUAL_RULES = re.compile(r"\b(base\w*|basic|standard|reference|usual|none|aucune?|depart|s17|3:2|infini\w*)\b")
_ANOTHER_STRATEGY = re.compile(r"\b(never|always|mimic\w*|copy\w*|jamais|toujours|imit\w+)\b")
_BY_SO_MUCH = re.compile(r"\b(effect|effet|impact|change|difference|ecart|worth|vaut|delta|surcout)\b")
_A_CHANGE = re.compile(r"\b(from|pass\w+ de|(grimp|mont|bondi|tomb|descend)\w+ de)\b")
_A_RULES_CELL = re.compile(r"yes|no|oui|non|hits?|stands?|tire|reste|[hs]17|n?das|3:2|6:5|[✓✔✅✗✘❌]")
_ON_TOP = re.compile(
    r"\b(on top|as well|also|too|both|combin\w+|together|add\w*|stack\w*|plus|aussi|ajout\w+|cumul\w+|en outre)\b"
)
_POINTS = re.compile(r" (percentage |de )?(points?|pts?|pp)\b")


def read(draft: Draft, place: Place) -> list[Reading]:
    if _is_about_insurance(draft, place):
        return [_insurance(place)]
    if draft.game_at(place) != "blackjack" or measures.misnamed_as(place):
        return []
    changes = named_in(place.own_words)
    is_a_cost = _is_a_rules_cost(place, changes or _changes_before(place))
    size = "edge" if is_a_cost else _rtp_or_edge(draft, place, changes)
    if size is None:
        return []

    subject = draft.subjects[place]
    records = [draft.records[slug] for slug in subject.casino.names]
    is_published = any(each.ask("rtp", ("blackjack",)).claims for each in records)
    if not changes and not is_a_cost and is_published and not _is_from_rules_on_record(place, records):
        if subject.casino.is_near or (subject.casino.sure and not _changes_before(place)):
            return []  # what the casino publishes comes first
    decks = blackjack_shoes.decks_at(place)
    if decks and not is_a_cost and not subject.casino.is_near:
        if not changes:
            return [_from_a_shoe(draft, place, size, decks)]
        if len(changes) == 1 and not _INFINITE.search(place.statement):
            return [_from_a_shoe(draft, place, size, decks, changes[0])]
    return _from_an_infinite_shoe(draft, place, size, changes, is_a_cost)


def _is_from_rules_on_record(place: Place, records: list[CasinoRecord]) -> bool:
    """Whether it is said to be computed, for a table whose rules are a page's or the user's, and not a scheme's."""
    if not COMPUTED.search(place.own_words) or PUBLISHED.search(place.own_words):
        return False
    return any(_rules_of(each) and (each.blackjack_rules is None or each.departs_from_its_scheme) for each in records)


def _from_an_infinite_shoe(draft: Draft, place: Place, size: str, changes: list[str], is_a_cost: bool) -> list[Reading]:
    """Under the rules of the casino that it is said of, or else under the usual ones."""
    subject = draft.subjects[place]
    records = [draft.records[slug] for slug in subject.casino.names]
    record = next((each for each in records if _rules_of(each)), None)
    if record and (subject.casino.sure or subject.casino.is_near):
        reading = _of_casino(record, place, size, changes, is_a_cost)
        sure = subject.casino.sure and not subject.casino.rivals
        sure = sure or (not subject.casino.is_near and _has_infinite_shoe(draft, place))
    elif (records and subject.casino.is_near) or (subject.strangers and place.clause.owners):
        return []
    else:
        reading = _worked_out(Rules(), place, size, changes, is_a_cost)
        sure = _has_infinite_shoe(draft, place) and _follows_the_rules(draft, place, changes)

    if _may_be_another_table(place, changes, reading):
        return [reading.only_if_right(place.figure)]
    is_named = draft.measures[place].is_firm and draft.measures[place].kind in ("rtp", "edge")
    has_its_rules = bool(changes or subject.casino.is_own or _UNDER_RULES.search(place.statement))
    if not (is_named and (has_its_rules or reading.casino)):
        sure = sure and _is_near(place, reading, size)
    return [replace(reading, sure=sure and _is_plain(place, changes), is_inferred=not has_its_rules)]


def _may_be_another_table(place: Place, changes: list[str], reading: Reading) -> bool:
    """One with a shoe or a rule that we do not know, or that of some casino which gives its own figure."""
    if _is_not_solved(place.statement) and not _INFINITE.search(place.own_words):
        return True
    if stance.follows_an_if(place) and not named_in(place.statement):
        return True
    if changes or reading.casino:
        return False
    return _is_in_a_table_of_rules(place) or bool(PUBLISHED.search(place.before))


def _from_a_shoe(draft: Draft, place: Place, size: str, decks: int, change: str | None = None) -> Reading:
    """Each source has its own rules and figure for six decks. So the article's other figures must be our solver's."""
    expected = blackjack_shoes.main_edge(decks, change)
    if size == "rtp":
        expected = replace(expected, value=100 - Fraction(expected.value))
    reading = Reading("blackjack_edge", Phrase("proofread.what.blackjack"), [expected], game="blackjack")
    figure = place.figure
    other_changes = set(_changes_before(place)) - {change}
    has_other_rules = other_changes or _ELSEWHERE.search(place.statement) or place.clause.owners
    is_plain = figure.decimals >= 2 and not figure.bound and not figure.range_end and not stance.is_set_aside(place)
    sure = is_plain and not has_other_rules and _follows_our_solver(draft) and _is_near(place, reading, size)
    return replace(reading, sure=sure, tolerated=_quoted_for_a_shoe(change))


def _quoted_for_a_shoe(change: str | None) -> list[Fraction]:
    """The edge of an infinite shoe, and what other sources give where pairs may be split again."""
    infinite = edge(Rules(), [change] if change else [])
    cost = infinite - edge(Rules())
    return [infinite, 100 - infinite, *(each + cost for each in QUOTED_EDGES)]


def _is_about_insurance(draft: Draft, place: Place) -> bool:
    """Whether it is the edge of that bet, which no other game has been named since."""
    if place.figure.unit != "percent" or draft.measures[place].kind != "edge" or not place.figure.decimals:
        return False
    if _EDGE_OF_INSURANCE.search(place.before):
        return True
    questions = [span for span in place.context[:2] if span.is_question]
    nearby = [place.clause, *place.earlier_clauses, *place.earlier_sentences[:1], *questions]
    nearest = next((span for span in nearby if span.games), None)
    return nearest is not None and len(nearest.games) == 1 and bool(_INSURANCE.search(nearest.folded))


def _insurance(place: Place) -> Reading:
    decks = blackjack_shoes.decks_at(place)
    expected = blackjack_shoes.insurance_edge(decks)
    reading = Reading("blackjack_edge", Phrase("proofread.what.insurance"), [expected], game="blackjack")
    is_plain = stance.is_asserted(place) and not place.figure.bound and not place.figure.range_end
    reading = replace(reading, sure=is_plain and reading.is_near(place.figure, WIDEST_SLIP))
    is_infinite = bool(_INFINITE.search(place.statement)) and not _is_not_solved(place.statement)
    if is_infinite or decks is not None:
        return reading
    # Writers quote 7.4% and 7.5%, which are right with six and eight decks. With no shoe named, any may be meant.
    return replace(reading, tolerated=[blackjack_shoes.insurance_edge(decks).value for decks in USUAL_DECKS])


def _rtp_or_edge(draft: Draft, place: Place, changes: list[str]) -> str | None:
    """A figure that nothing names is an edge if it is as small and precise as one."""
    figure, measure = place.figure, draft.measures[place]
    if figure.unit != "percent" or (measure.is_firm and measure.kind in ("chance", "other")):
        return None
    if measure.is_firm or (min(figure.value, 100 - figure.value) < HIGHEST_EDGE and (figure.decimals or changes)):
        return measures.by_size(figure)
    return None


def _is_a_rules_cost(place: Place, changes: list[str]) -> bool:
    """As in "hitting soft 17 adds 0.22%"."""
    figure = place.figure
    if len(changes) != 1 or figure.value > HIGHEST_EDGE or not figure.decimals:
        return False
    if stance.is_the_result_of_a_change(place):
        return False
    if figure.unit == "number":
        return bool(_POINTS.match(place.after)) or any(_BY_SO_MUCH.search(each.folded) for each in place.labels[:1])
    return figure.unit == "percent" and (measures.is_a_difference(place) or bool(_BY_SO_MUCH.search(place.own_words)))


def _changes_before(place: Place) -> list[str]:
    """The rule that the clause or sentence before it is about. A list of several rules describes the usual table."""
    for span in [
        place.clause,
        *place.earlier_clauses,
        *(place.earlier_sentences[:2] or place.context[:1]),
        *place.frame.headings[:1],
    ]:
        named, touched = named_in(span.folded), blackjack_rules.touched_in(span.folded)
        if span is not place.clause and named:
            return named
        if len(touched) == 1 and not named:
            return touched
    return []


def follows_a_change(place: Place) -> bool:
    """Whether its sentence or the one before speaks of a rule other than the usual ones."""
    return any(named_in(span.folded) for span in [place.sentence, *place.earlier_sentences[:1]])


def _rules_of(record: CasinoRecord) -> Rules | None:
    """Those on record, if its shoe is infinite."""
    if [claim.value for claim in record.ask("shoe", ("blackjack",)).claims] != ["infinite"]:
        return None
    return record.blackjack_table


def _of_casino(record: CasinoRecord, place: Place, size: str, changes: list[str], is_a_cost: bool) -> Reading:
    rules = _rules_of(record)
    assert rules
    reading = _worked_out(rules, place, size, changes, is_a_cost)
    if is_a_cost:
        return reading
    citation = record.source_of_blackjack_table
    expected = [replace(each, citation=citation) for each in reading.expected]
    what = on_record.describe(size, record, "blackjack")
    # The top of a range that the casino gives for all its games is often taken for its blackjack's.
    tops = [Fraction(each.value.partition("..")[2]) for each in record.ask("rtp", (None,)).claims if ".." in each.value]
    tolerated = [*reading.tolerated, *tops, *(100 - top for top in tops)]
    return replace(reading, tolerated=tolerated, kind="rtp", what=what, expected=expected, casino=record.casino.slug)


def _worked_out(base: Rules, place: Place, size: str, changes: list[str], is_a_cost: bool) -> Reading:
    """Under its own rules, under those of the text before, or under both."""
    before = _changes_before(place)
    if is_a_cost:
        (name,) = changes or before
        cost = Expected(abs(edge(base, [name]) - edge(base)), working=_working([name]))
        what = Phrase("proofread.what.blackjack_rule")
        return Reading("blackjack_edge", what, [cost], tolerated=[*QUOTED_COSTS, edge(base, [name])], game="blackjack")

    def in_size(value: Fraction) -> Fraction:
        return value if size == "edge" else 100 - value

    likely = [changes, list(dict.fromkeys(before + changes))]
    if place.figure.range_end:  # "goes from 0.57% to 1.92%"
        likely.append([])
    likely.sort(key=lambda each: abs(in_size(edge(base, each)) - place.figure.value))
    expected = [Expected(in_size(edge(base, each)), working=_working(each)) for each in likely]
    others = [edge(base, each) for each in _other_combinations(place, changes)]
    others += [abs(edge(base, [name]) - edge(base)) for name in changes + before]  # a rule's cost, given alone
    if place.figure.decimals < 2 and not changes:
        others += ROUND_EDGES
    what = Phrase("proofread.what.blackjack")
    return Reading("blackjack_edge", what, expected, tolerated=[in_size(each) for each in others], game="blackjack")


def _other_combinations(place: Place, changes: list[str]) -> list[tuple[str, ...]]:
    """A rule that the text gave earlier may still hold, and a sentence may give the edge without its own."""
    in_paragraph = [span for span in place.context if span.passage is place.sentence.passage or not place.in_table]
    standing = named_in(" ".join(span.folded for span in [place.sentence, *in_paragraph]))
    found = [(*changes, *each) for size in (1, 2, len(standing)) for each in combinations(standing, size)]
    if not changes and not place.clause.casinos and not place.in_table:
        found += [(name,) for name in blackjack_rules.COMMON_CHANGES]  # a rule may be worded as we do not know
    if changes and _ON_TOP.search(place.statement):
        found += [(*changes, name) for name in blackjack_rules.CHANGES]  # the other rule may be only pointed to
    if place.figure.passage.kind == "paragraph":
        found.append(())
    return found


def _working(changes: list[str]) -> Phrase:
    working = Phrase("proofread.working.blackjack")
    for name in changes:
        working = Phrase("proofread.working.with_rule", working=working, rule=name)
    return working


def _is_near(place: Place, reading: Reading, size: str) -> bool:
    """An RTP is compared by the edge that it leaves, or by 3 points."""
    if size == "edge":
        return reading.is_near(place.figure, WIDEST_SLIP)
    return place.figure.decimals > 0 and abs(Fraction(reading.expected[0].value) - place.figure.value) <= 3


def _is_in_a_table_of_rules(place: Place) -> bool:
    """In any row but that of the usual rules."""
    header = place.frame.header
    if not header or not _RULES_COLUMN.search(header[0].folded):
        return False
    return not any(_THE_USUAL_RULES.search(label.folded) for label in place.labels[1:])


def _is_not_solved(text: str) -> bool:
    """Whether it speaks of a shoe or a rule that the solver is not asked about."""
    return bool(_NOT_SOLVED.search(blackjack_rules.without_changes(text)))


def _has_infinite_shoe(draft: Draft, place: Place) -> bool:
    """The nearest text that speaks of the shoe decides. Failing that, the article or its other figures do."""
    for span in [place.sentence, *place.labels, *place.context]:
        if _is_not_solved(span.folded) or _INFINITE.search(span.folded):
            return bool(_INFINITE.search(span.folded)) and not (span is place.sentence and _is_not_solved(span.folded))
    return draft.says(_INFINITE) or _has_solved_figures(draft)


@lru_cache(maxsize=1)
def _has_solved_figures(draft: Draft) -> bool:
    """Whether two of its edges are, to two decimals, those of an infinite shoe."""
    return sum(_gives_the_edge(draft, each) for each in _infinite_edges()) >= 2


def _infinite_edges() -> list[Fraction]:
    return [edge(Rules(), [name]) for name in blackjack_rules.COMMON_CHANGES] + [edge(Rules())]


@lru_cache(maxsize=1)
def _follows_our_solver(draft: Draft) -> bool:
    """Those of an infinite shoe show it. So do three, with those of the shoes that it names."""
    if _has_solved_figures(draft):
        return True
    named = blackjack_shoes.counts_in(draft.article.folded)
    edges = _infinite_edges() + [Fraction(blackjack_shoes.main_edge(decks).value) for decks in named]
    return sum(_gives_the_edge(draft, each) for each in edges) >= 3


@lru_cache(maxsize=1)
def has_the_usual_edge(draft: Draft) -> bool:
    """Whether it gives an infinite shoe's edge under the usual rules."""
    return _gives_the_edge(draft, edge(Rules()))


def _gives_the_edge(draft: Draft, percent: Fraction) -> bool:
    """To two decimals, as an edge or as a return."""
    figures = [place.figure for place in draft.layout.places if place.figure.decimals >= 2]
    return any(each.rounds(percent) or each.rounds(100 - percent) for each in figures)


def _follows_the_rules(draft: Draft, place: Place, changes: list[str]) -> bool:
    """Whether it is an edge under the article's rules, and not one of a table or a player at large."""
    is_in_general = any(each.kind == "general" for each in place.clause.owners)
    if place.figure.decimals == 0 or (is_in_general and not changes):
        return False
    if changes or _changes_before(place) or _UNDER_RULES.search(place.statement) or _INFINITE.search(place.statement):
        return True
    return place.figure.decimals >= 2 and not draft.subjects[place].casino.names


def _is_plain(place: Place, changes: list[str]) -> bool:
    figure = place.figure
    is_a_range = figure.range_end and not ((changes or _changes_before(place)) and _A_CHANGE.search(place.before))
    if figure.bound or is_a_range or _is_not_solved(place.own_words) or _ANOTHER_STRATEGY.search(place.before):
        return False
    if stance.is_qualified(place):
        return False
    if any(_A_RULES_CELL.fullmatch(cell.folded.strip()) for cell in place.frame.row):
        return False  # a table with a column for each rule
    if changes or _changes_before(place):
        return not stance.is_disowned(place)
    return stance.is_asserted(place) and not stance.is_the_result_of_a_change(place)
