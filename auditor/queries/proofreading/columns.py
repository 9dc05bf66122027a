"""Tables of odds. A column is read by its figures, whatever its heading says.

If one formula gives most of a column from the rows' targets or cards, that is what the column holds, and the cells
that it does not give are wrong.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from auditor.games.odds.hilo import buttons
from auditor.parsing.articles.figures import Figure
from auditor.parsing.articles.model import Passage, Table
from auditor.queries.proofreading import crash, hilo_calls, hilo_strategies, settings, stance
from auditor.queries.proofreading.crash_events import Event
from auditor.queries.proofreading.draft import Draft
from auditor.queries.proofreading.hilo_calls import CALLS, Calls, rank_of
from auditor.queries.proofreading.hilo_prices import Quantity, quantities
from auditor.queries.proofreading.places import A_SIDE, Place
from auditor.queries.proofreading.readings import Expected, Reading, matches
from auditor.queries.proofreading.settings import Setting

FEWEST_FITTING = 3
SHARE_FITTING = Fraction(2, 3)
MOST_ROWS = 200

Column = dict[int, Place]
"""By row. Where cells hold several figures, each position in them makes a column."""
Keys = dict[int, Calls]
"""The calls that each row is about."""


@dataclass(frozen=True)
class _Formula:
    value: Callable[[int, Figure], Fraction | None]
    reading: Callable[[int, Figure], Reading]


def read(draft: Draft, table: Table) -> dict[Place, Reading]:
    rows = table.rows[:MOST_ROWS]
    readings = _read_rows(draft, rows)
    if not readings and len({len(row) for row in rows}) == 1:
        readings = _read_rows(draft, [list(column) for column in zip(*rows, strict=True)][:MOST_ROWS])
    return readings


def _read_rows(draft: Draft, rows: list[list[Passage]]) -> dict[Place, Reading]:
    columns = _columns(draft, rows)
    if not columns:
        return {}
    game = draft.game_at(next(iter(columns[0].values())))
    rtps = list(dict.fromkeys([*draft.settings, *settings.USUAL_RETURNS]))
    keyings = list(_hilo_keyings(rows, columns, rtps)) if game in ("hilo", None) else []
    readings: dict[Place, Reading] = {}
    for column in columns:
        formulas = list(_hilo_formulas(column, keyings, rtps))
        if game == "hilo":
            formulas += _strategy_formulas(column, rtps)
        if game in (*crash.GAMES, None):
            formulas += _crash_formulas(draft, column, columns, rtps)
        readings |= _fit(column, formulas)
    return readings


def _columns(draft: Draft, rows: list[list[Passage]]) -> list[Column]:
    columns: dict[tuple[int, str, int], Column] = {}
    for index, row in enumerate(rows[1:], start=1):
        for position, cell in enumerate(row):
            seen: Counter[str] = Counter()
            for place in draft.layout.by_passage[cell]:
                unit = place.figure.unit
                columns.setdefault((position, unit, seen[unit]), {})[index] = place
                seen[unit] += 1
    return [column for column in columns.values() if len(column) >= FEWEST_FITTING]


def _fit(column: Column, formulas: Sequence[_Formula]) -> dict[Place, Reading]:
    """Only different values count towards the three, since a column of one value fits too much."""
    best: tuple[_Formula, list[int]] | None = None
    allowed_misses = len(column) - SHARE_FITTING * len(column)
    for formula in formulas:
        fitting = []
        for seen, (row, place) in enumerate(column.items(), start=1):
            value = formula.value(row, place.figure)
            if value is not None and matches(place.figure, value):
                fitting.append(row)
            elif seen - len(fitting) > allowed_misses:
                break
        else:
            if best is None or len(fitting) > len(best[1]):
                best = formula, fitting
    if best is None or len({column[row].figure.value for row in best[1]}) < FEWEST_FITTING:
        return {}
    formula = best[0]
    return {
        place: formula.reading(row, place.figure)
        for row, place in column.items()
        if formula.value(row, place.figure) is not None and _is_worked_out(place)
    }


def _is_worked_out(place: Place) -> bool:
    return not place.figure.bound and not stance.is_in_our_column(place)


def _crash_formulas(draft: Draft, column: Column, columns: list[Column], rtps: list[Fraction]) -> Iterator[_Formula]:
    first = next(iter(column.values()))
    keys = next((each for each in columns if next(iter(each.values())).figure.unit in ("times", "number")), None)
    if keys is None or keys is column or first.figure.unit not in ("percent", "one_in", "number"):
        return
    if first.figure.unit == "number" and not all(place.figure.decimals for place in column.values()):
        return
    targets = {row: place.figure.value for row, place in keys.items() if place.figure.value > 1}
    found = settings.at(draft, first, "crash", witnesses={})
    tried = list(found.likely)
    heading = first.labels[0] if first.labels else first.clause
    if not (found.sure and (heading.casinos or draft.returns_in([heading]))):
        tried += [Setting(rtp) for rtp in [*rtps, Fraction(1)]]
    streaks = [1, *(int(count) for count in re.findall(r"\b\d\d?\b", heading.folded) if int(count) > 1)]
    for setting in tried:
        for streak in dict.fromkeys([*streaks, 10, 5]):
            for reached in (True, False):
                events = {row: Event(target, reached, streak) for row, target in targets.items()}
                yield _Formula(partial(_crash_value, events, setting), partial(_crash_reading, events, setting))


def _crash_value(events: dict[int, Event], setting: Setting, row: int, figure: Figure) -> Fraction | None:
    if row not in events:
        return None
    return crash.in_unit(figure, events[row].chance(setting.formula))


def _crash_reading(events: dict[int, Event], setting: Setting, row: int, figure: Figure) -> Reading:
    expected = [crash.expected(figure, events[row], setting)]
    return Reading("crash_chance", events[row].what, expected, sure=True, casino=setting.casino, game="crash")


def _hilo_keyings(rows: list[list[Passage]], columns: list[Column], rtps: list[Fraction]) -> Iterator[Keys]:
    """A row may be about a card, a number of calls in a row, or the call that its figures agree on."""
    first_words = {index: row[0].folded.split()[:1] for index, row in enumerate(rows) if row and index}
    labels = {index: words[0] for index, words in first_words.items() if words}
    ranks = {index: rank for index, word in labels.items() if (rank := rank_of(word))}
    named_calls = {index: _call_named_in(rows[index], rank) for index, rank in ranks.items()}
    if any(named_calls.values()):
        yield {index: call for index, call in named_calls.items() if call}
        # Beside the call that a row names, a column may give the other side.
        yield {index: _other_call(ranks[index], call) for index, call in named_calls.items() if call}
    else:
        for side in (0, 1):
            yield {index: (buttons(rank)[side],) for index, rank in ranks.items()}
    yield _calls_spelt_out(rows)
    counts = {index: int(word) for index, word in labels.items() if re.fullmatch(r"[1-9][0-9]?", word)}
    for call in CALLS:
        yield {index: (call,) * count for index, count in counts.items()}
    yield _calls_by_vote(len(rows), columns, rtps)


def _calls_spelt_out(rows: list[list[Passage]]) -> Keys:
    """Where the first cell gives both the side and the card, as in "Higher on a 9"."""
    keys: Keys = {}
    for index, row in enumerate(rows):
        calls = hilo_calls.spelt_out_in(row[0].folded) if row and index else ()
        if len(calls) == 1:
            keys[index] = calls
    return keys


def _call_named_in(row: list[Passage], rank: int) -> Calls | None:
    """Where the cell after the card holds nothing but a side, such as "Lower"."""
    if len(row) < 2 or not A_SIDE.fullmatch(row[1].folded):
        return None
    return hilo_calls.on_a_card(rank, row[1].folded)[:1]


def _other_call(rank: int, call: Calls) -> Calls:
    higher, lower = buttons(rank)
    return (lower,) if call == (higher,) else (higher,)


def _calls_by_vote(row_count: int, columns: list[Column], rtps: list[Fraction]) -> Keys:
    possible = [each for each in quantities([*rtps[:3], Fraction(1)]) if each.name != "edge"]
    keys: Keys = {}
    for row in range(row_count):
        votes: Counter[int] = Counter()
        for figure in (column[row].figure for column in columns if row in column):
            suitable = [each for each in possible if each.suits(figure)]
            for call in CALLS:
                gives_it = any(matches(figure, each.value(figure, (call,))) for each in suitable)
                counts_it = figure.unit == "ratio" and figure.value == Fraction(100 * call, 13)
                votes[call] += gives_it or counts_it or (figure.unit == "number" and figure.value == call)
        leaders = votes.most_common(2)
        if leaders and leaders[0][1] > leaders[1][1]:
            keys[row] = (leaders[0][0],)
    return keys


def _hilo_formulas(column: Column, keyings: list[Keys], rtps: list[Fraction]) -> Iterator[_Formula]:
    first = next(iter(column.values())).figure
    for quantity in quantities([*rtps, Fraction(1)]):
        if quantity.suits(first):
            for keys in filter(None, keyings):
                yield _Formula(partial(_hilo_value, keys, quantity), partial(_hilo_reading, keys, quantity))


def _strategy_formulas(column: Column, rtps: list[Fraction]) -> Iterator[_Formula]:
    if next(iter(column.values())).figure.unit == "percent":
        for rtp in rtps:
            edges = hilo_strategies.edges(rtp)
            yield _Formula(partial(_strategy_value, edges), partial(_strategy_reading, edges))


def _strategy_value(edges: list[Expected], _row: int, figure: Figure) -> Fraction:
    return Fraction(hilo_strategies.nearest(figure, edges).value)


def _strategy_reading(edges: list[Expected], _row: int, figure: Figure) -> Reading:
    return hilo_strategies.reading(hilo_strategies.nearest(figure, edges), sure=True)


def _hilo_value(keys: Keys, quantity: Quantity, row: int, figure: Figure) -> Fraction | None:
    if row not in keys:
        return None
    return quantity.value(figure, keys[row])


def _hilo_reading(keys: Keys, quantity: Quantity, row: int, figure: Figure) -> Reading:
    """Games differ on the ace and the king, where a side may win always or never. There, a figure cannot be wrong."""
    is_extreme = figure.value in (0, 100) or (quantity.name == "multiplier" and figure.value <= 1)
    wins_always_or_never = is_extreme and keys[row] in ((1,), (12,))
    return quantity.reading(figure, keys[row], sure=not wins_always_or_never)
