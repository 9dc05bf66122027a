"""A table of data as lines of text, each naming its row and its column: "Dice, RTP: 99%"."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from selectolax.lexbor import LexborNode

from auditor.parsing import markup
from auditor.parsing.claims import games, table_headers, yes_or_no
from auditor.parsing.text import fold

LABEL = 200
"""Text that is said again for each cell or field is cut to this length."""

# "Game", "Game name", "Nom du jeu"
_GAME_COLUMN = re.compile(
    r"\W*(casino |mini-?|nom du )?(game|jeu|juego|jogo|original|machine)[sx]?( name| title| type)?$", re.IGNORECASE
)
# The name of a column that says only that it holds the rows' values
_VALUES = re.compile(
    r"""
    values? | settings? | status | details? | answer | amount | valeurs? | statut | reglages? | reponse | montant
    | (at\ this|a\ cette)\ table
    | now | after | (new|current)(\ \w+)? | desormais | apres | nouve(au|lle)(\ \w+)? | .*\((current|en\ cours)\)
    """,
    re.VERBOSE,
)
_ENDED = r"finished|retired|ended|expired|exhausted|archived|terminee?|epuisee?|archivee?"
# "Before", "Ancienne valeur" or "Chain 1 (retired)", above values that no longer hold
_PAST_COLUMN = re.compile(rf"before|was|avant|(old|previous|former|ancien(ne)?)( [\w.]+){{0,3}}|.*\(({_ENDED})\)")
_PAST_ROW = re.compile(_ENDED)
_SUMS_UP = re.compile("average|mean|total|moyenne")
_HASH_OR_PERCENTAGE = re.compile("[0-9a-fA-F]{64}|%")


@dataclass(frozen=True)
class Line:
    text: str
    game: str = ""
    """What its row has in the column of games, if the table has one."""
    column: str = ""
    column_varies: bool = False
    """Whether the rows differ in its column."""


def holds_data(table: LexborNode) -> bool:
    """Whether it is a table of values, rather than one that lays out a page."""
    if not table.css_first("td table, td p, td div, td h2"):
        return True
    if table.css_first("td table"):
        return False
    # Some editors wrap each value in a paragraph, but the cells stay short.
    cells = table.css("td")
    return len(cells) > 1 and all(len(cell.text()) < 200 for cell in cells)


def lines(table: LexborNode) -> Iterator[Line]:
    rows = [row for row in markup.table_rows(table) if any(row)]
    if not _has_header(table, rows):
        for row in rows:
            yield Line(_line(row[0], "", " ".join(row[1:])))
        return
    joined = table_headers.of_two_rows(table)
    if joined:
        rows = [joined, *rows[2:]]
    header = rows[0]
    if all(yes_or_no.of(name) is not None for name in header):
        yield from _listed_by_verdict(rows)
        return
    if _has_a_game_in_each_column(rows):
        rows = _with_a_game_in_each_row(rows)
    rows = _without_the_past(rows)
    header = rows[0]
    game_column = _game_column(header)
    varying = _varying_columns(rows)
    for row in rows[1:]:
        if game_column is not None and game_column < len(row):
            yield from _game_lines(header, row, game_column)
        elif _HASH_OR_PERCENTAGE.search(row[0]):
            # The first cell is a value, so the row has no name.
            yield from _row_lines("", header, row, varying)
        else:
            yield from _row_lines(row[0], header[1:], row[1:], varying)


def _has_a_game_in_each_column(rows: list[list[str]]) -> bool:
    """Whether games head at least half of the columns, and none of the rows. The others may be games new to us."""
    columns = rows[0][1:]
    named = [name for name in columns if games.is_only_a_name(name[:LABEL])]
    if not named or 2 * len(named) < len(columns) or max(map(len, rows)) > table_headers.MOST_COLUMNS:
        return False
    return not any(games.titled(row[0][:LABEL]) for row in rows[1:])


def _with_a_game_in_each_row(rows: list[list[str]]) -> list[list[str]]:
    """A column that sums up the others is no game, and is dropped."""
    if games.is_only_a_name(rows[0][0][:LABEL]):  # the rows have no names: each cell says what it is
        rows = [["", *row] for row in rows]
    header, *others = (list(column) for column in zip_longest(*rows, fillvalue=""))
    of_games = [row for row in others if not _SUMS_UP.fullmatch(fold(row[0][:LABEL]))]
    return [["Game", *header[1:]], *of_games]


def _without_the_past(rows: list[list[str]]) -> list[list[str]]:
    """Without the columns of old values, and the rows whose status is that they have ended."""
    past = {column for column, name in enumerate(rows[0]) if column and _PAST_COLUMN.fullmatch(fold(name[:LABEL]))}
    current = [row for row in rows[1:] if not any(_PAST_ROW.fullmatch(fold(cell[:LABEL])) for cell in row)]
    return [[cell for column, cell in enumerate(row) if column not in past] for row in (rows[0], *current)]


def _listed_by_verdict(rows: list[list[str]]) -> Iterator[Line]:
    """Under "Allowed" and "Forbidden", each column is a list of its own."""
    for row in rows[1:]:
        for verdict, cell in zip(rows[0], row, strict=False):
            if cell:
                yield Line(f"{cell}: {verdict}")


def _game_column(header: list[str]) -> int | None:
    for column, name in enumerate(header):
        if _GAME_COLUMN.match(name):
            return column
    return None


def _game_lines(header: list[str], row: list[str], game_column: int) -> Iterator[Line]:
    """The game names the row, whichever column it is in."""
    game = row[game_column]
    columns = header[:game_column] + header[game_column + 1 :]
    cells = row[:game_column] + row[game_column + 1 :]
    for line in _row_lines(game, columns, cells, set()):
        yield Line(line.text, game[:LABEL], line.column)


def _varying_columns(rows: list[list[str]]) -> set[str]:
    values = defaultdict(set)
    for row in rows[1:]:
        for column, cell in zip(rows[0], row, strict=False):
            values[column].add(cell)
    return {column for column, cells in values.items() if len(cells - {""}) > 1}


def _has_header(table: LexborNode, rows: list[list[str]]) -> bool:
    if len(rows) < 2:
        return False
    first_row = table.css_first("tr")
    if first_row is not None and not first_row.css_first("td"):
        return True
    if len(rows[0]) > 2 and _GAME_COLUMN.match(rows[0][0]):
        return True
    if _has_a_percentage_over_each_column(rows):
        return True
    if any(character.isdigit() for character in "".join(rows[0])):
        return False
    # Two columns of words are usually a label and its value, unless the first is called "Game".
    return len(rows[0]) > 2 or bool(_GAME_COLUMN.match(rows[0][0])) or _heads_figures(rows)


def _has_a_percentage_over_each_column(rows: list[list[str]]) -> bool:
    """As where "1% edge" and "2% edge" each head a column of multipliers."""
    columns = rows[0][1:]
    if len(columns) < 2 or not all("%" in name for name in columns):
        return False
    return not any("%" in cell for row in rows[1:] for cell in row)


def _heads_figures(rows: list[list[str]]) -> bool:
    """Whether the last column has only percentages, or only sums, under its first row."""
    cells = [row[-1] for row in rows[1:]]
    return len(cells) > 1 and any(all(sign in cell for cell in cells) for sign in "%$€£")


def _row_lines(name: str, columns: list[str], cells: list[str], varying: set[str]) -> Iterator[Line]:
    """The row's name is said whole with its first cell, and cut short with the others."""
    for index, (column, cell) in enumerate(zip(columns, cells, strict=False)):
        if index > 0 and not cell:
            continue
        text = _line(name if index == 0 else name[:LABEL], column, cell)
        yield Line(text, column=column[:LABEL], column_varies=column in varying)


def _line(row: str, column: str, cell: str) -> str:
    if not cell:
        return row
    cell = table_headers.with_unit(row, table_headers.with_unit(column, cell))
    column = column[:LABEL]
    heads_with, answer = yes_or_no.of(column), yes_or_no.of(cell[:LABEL])
    if heads_with is not None and answer is not None:  # a tick under "Not allowed" is a no
        column, cell = "", cell if heads_with else _opposite(answer)
    if _VALUES.fullmatch(fold(column)) and row:
        column = ""
    label = ", ".join(name for name in (row, column) if name)
    return f"{label}: {cell}"


def _opposite(answer: bool) -> str:
    return "✗" if answer else "✓"
