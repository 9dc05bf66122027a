"""The tables that compare casinos: their rows and columns, and what changed in them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from auditor.profiles.schemes import RULE_KEYS
from auditor.reports.tables.casino_record import CasinoRecord, Games
from auditor.reports.tables.casino_row import CasinoRow
from auditor.reports.tables.model import Cell, Cells, Grid, Row

CARD_GAMES = ("blackjack", "hilo")
BLACKJACK_RULES = RULE_KEYS
_MAIN_GAMES = ("crash", *CARD_GAMES)
_CHANGE_AT_EVERY_RUN = ("rounds", "checked")


@dataclass(frozen=True)
class Comparison:
    rows: Callable[[CasinoRecord], list[Games]]
    """The games of each row that a casino gets."""
    columns: tuple[str, ...]
    more: tuple[str, ...] = ()
    """Columns that are shown only when asked for."""
    games: Games = (None,)
    """The row of a casino that was asked for by name, and has none."""

    @property
    def all_columns(self) -> list[str]:
        return list(dict.fromkeys(self.columns + self.more))


def _offering(games: Games, columns: tuple[str, ...], more: tuple[str, ...] = ()) -> Comparison:
    """A table with one row for each casino that offers any of these games."""

    def rows(record: CasinoRecord) -> list[Games]:
        claimed = record.games_with("rtp", "anchor", "shoe", "chain_length", *_LIMITS, *RULE_KEYS)
        offered = tuple(game for game in games if game in record.profile.own_games or game in claimed)
        if not offered:
            return []
        return [offered]

    return Comparison(rows, ("casino", *columns), more, games)


def _row_per_game(games: Games) -> list[Games]:
    return [(game,) for game in dict.fromkeys(games)]


def _rtp_rows(record: CasinoRecord) -> list[Games]:
    offered = [game for game in record.profile.own_games if game in _MAIN_GAMES]
    return _row_per_game([*offered, *record.games_with("rtp"), *record.derived])


def _limit_rows(record: CasinoRecord) -> list[Games]:
    games = record.games_with("max_win", "max_bet")
    for scheme in record.profile.schemes:
        games += [game for game, rules in scheme.games.items() if rules.max_win]
    return _row_per_game(games or [None])


def _studio_rows(record: CasinoRecord) -> list[Games]:
    return _row_per_game([offer.game for offer in record.profile.games if offer.studio])


_DRAW = ("algorithm", "deck_order", "first_nonce", "shoe")
_RETURNS = ("rtp", "house_edge", "derived_rtp", "derived_edge")
_LIMITS = ("max_bet", "max_win")

TABLES = {
    "crash-systems": _offering(
        ("crash",),
        ("system", "chain_length", "salt_block", "rtp", "verifiable"),
        ("algorithm", "anchor", *_RETURNS, *_LIMITS),
    ),
    "rtp": Comparison(_rtp_rows, ("casino", "game", "rtp", "house_edge", "derived_rtp"), _RETURNS),
    "card-draws": _offering(CARD_GAMES, _DRAW),
    "hilo-casinos": _offering(("hilo",), ("system", "rtp", "max_win", "verifiable"), (*_DRAW, *_RETURNS, *_LIMITS)),
    "blackjack-casinos": _offering(
        ("blackjack",), ("system", "shoe", "rtp", "max_bet", "verifiable"), (*_DRAW, *_RETURNS, *_LIMITS)
    ),
    "blackjack-rules": _offering(
        ("blackjack",),
        ("shoe", *(key for key in RULE_KEYS if key != "surrender"), "derived_edge", "perfect_pairs_edge", "21+3_edge"),
        ("surrender", *_RETURNS),
    ),
    "limits": Comparison(_limit_rows, ("casino", "game", *_LIMITS)),
    "studio-games": Comparison(_studio_rows, ("casino", "game", "studio", "title")),
    "verdicts": Comparison(lambda _: [(None,)], ("casino", "verdict", "rounds", "attention", "checked")),
}
ALL_COLUMNS = {column for table in TABLES.values() for column in table.all_columns}


def own_columns(records: Sequence[CasinoRecord]) -> list[str]:
    return list(dict.fromkeys(column for record in records for column in record.own_columns))


def rows_of(table: Comparison, cells: Cells, now: CasinoRecord, earlier: CasinoRecord, named: bool) -> list[CasinoRow]:
    """Those that the casino has now, and those that it had earlier, since a row that has gone is a change too."""
    games_by_row = list(dict.fromkeys(table.rows(now) + table.rows(earlier)))
    if named and not games_by_row:
        games_by_row = [table.games]
    return [CasinoRow(cells, now, games) for games in games_by_row]


def of_game(rows: Sequence[CasinoRow], game: str, named: bool) -> list[CasinoRow]:
    """A casino that was asked for by name, and has no row for the game, answers with its row for all games."""
    with_its_own = {row.record.casino.slug for row in rows if game in row.games}
    kept = []
    for row in rows:
        stands_in = tuple(row.games) == (None,) and row.record.casino.slug not in with_its_own
        if game in row.games or (named and stands_in):
            kept.append(row)
    return kept


def grid(columns: Sequence[str], cells: Cells, rows: Sequence[CasinoRow], fresh_from: date) -> Grid:
    """A cell last confirmed before `fresh_from` is stale."""
    filled = []
    for row in rows:
        filled.append({key: _mark_if_stale(_shown(row, key), fresh_from) for key in columns})
    return Grid(_headings(cells, columns), filled)


def _shown(row: CasinoRow, column: str) -> Cell:
    cell = row.column(column)
    if cell.citation and cell.citation.guide_only and not row.record.guides:
        return row.cells.unknown("not-checked")
    return cell


def without_empty_rows(table: Grid) -> Grid:
    """Something is on record in a row if one of its cells has a source. "Not published" counts, and "blocked" not."""
    if table.columns.keys() <= {"casino", "game"}:
        return table
    rows = [row for row in table.rows if any(cell.citation and cell.state != "blocked" for cell in row.values())]
    return replace(table, rows=rows)


def _mark_if_stale(cell: Cell, fresh_from: date) -> Cell:
    if cell.citation and cell.citation.date and cell.citation.date < fresh_from:
        return replace(cell, stale=True)
    return cell


def changes(cells: Cells, now: Grid, rows: Sequence[CasinoRow], earlier: Mapping[str, CasinoRecord]) -> Grid:
    """A row for each cell of `now` that read otherwise under the earlier records, which are by slug."""
    changed: list[Row] = []
    for row, filled in zip(rows, now.rows, strict=True):
        earlier_row = replace(row, record=earlier[row.record.casino.slug])
        for key, after in filled.items():
            before = _shown(earlier_row, key)
            if key in _CHANGE_AT_EVERY_RUN or before.text == after.text:
                continue
            column = Cell(now.columns[key], key)
            changed.append(
                {"casino": row.casino(), "game": row.game(), "column": column, "before": before, "after": after}
            )
    return Grid(_headings(cells, ["casino", "game", "column", "before", "after"]), changed)


def _headings(cells: Cells, keys: Sequence[str]) -> dict[str, str]:
    return {key: cells.heading(key) for key in keys}
