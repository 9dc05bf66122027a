"""A table, worded in one language and ready for any format."""

from dataclasses import dataclass, field, replace
from datetime import date
from difflib import get_close_matches
from typing import Any, Literal

from auditor.errors import InputError
from auditor.messages import Language
from auditor.messages.wording import Number
from auditor.records import Origin

State = Literal["known", "not-published", "not-checked", "blocked"]
OUR_AUDIT, THE_PROFILE = "our audit", "the profile"
"""Sources that need no word on whose they are."""


@dataclass(frozen=True)
class Citation:
    source: str
    origin: Origin
    date: date | None
    """When the source was last seen to say so."""


@dataclass(frozen=True)
class Cell:
    text: str
    value: Any = None
    """The same in every language. Percentages are out of 100."""
    state: State = "known"
    citation: Citation | None = None
    stale: bool = False
    pattern: str | None = None
    """A spreadsheet's number format, if the text says no more than the value."""

    def cited(self, citation: Citation | None) -> "Cell":
        return replace(self, citation=citation)


@dataclass(frozen=True)
class Cells:
    """Makes cells in a language."""

    language: Language

    def term(self, key: str, /, **values: Any) -> Cell:
        return Cell(self.language.text(f"table.{key}", **values), key.rpartition(".")[2])

    def unknown(self, state: State, citation: Citation | None = None) -> Cell:
        return Cell(self.language.text(f"table.state.{state}"), None, state, citation)

    def number(self, value: Number, decimals: int = 0) -> Cell:
        exact = value if isinstance(value, int) else round(float(value), 8)
        return Cell(self.language.number(value, decimals), exact, pattern=_pattern(decimals))

    def percent(self, share: Number, decimals: int = 2) -> Cell:
        """`share` is out of 1."""
        text, value = self.language.percent(100 * share, decimals), round(float(100 * share), 8)
        return Cell(text, value, pattern=f"{_pattern(decimals)}%")

    def times(self, value: Number, decimals: int = 2) -> Cell:
        return Cell(self.language.times(value, decimals), round(float(value), 8), pattern=f'{_pattern(decimals)}"x"')


def _pattern(decimals: int) -> str:
    return "#,##0" + f".{'0' * decimals}" * bool(decimals)


Row = dict[str, Cell]


@dataclass(frozen=True)
class Grid:
    columns: dict[str, str]
    """Each key's heading, in order."""
    rows: list[Row]
    notes: list[str] = field(default_factory=list)
    name: str = ""
    title: str = ""

    def is_numeric(self, column: str) -> bool:
        known = [row[column] for row in self.rows if row[column].value is not None]
        return bool(known) and all(cell.pattern for cell in known)

    def sorted_by(self, column: str) -> "Grid":
        """A leading `-` reverses the order. Cells with no value come last either way."""
        key = choose(column.removeprefix("-"), self.columns, "column")

        def rank(row: Row) -> tuple[bool, Any]:
            value = row[key].value[0] if isinstance(row[key].value, list) else row[key].value
            return (False, value) if isinstance(value, int | float) else (True, row[key].text.casefold())

        known = sorted((row for row in self.rows if row[key].value is not None), key=rank, reverse=column[0] == "-")
        return replace(self, rows=known + [row for row in self.rows if row[key].value is None])

    def with_columns(self, wanted: tuple[str, ...]) -> "Grid":
        keys = [choose(name, self.columns, "column") for name in wanted]
        rows = [{key: row[key] for key in keys} for row in self.rows]
        return replace(self, columns={key: self.columns[key] for key in keys}, rows=rows)


def choose(name: str, among: dict[str, Any], what: str) -> str:
    """The key that the user means: case, and `-` for `_`, make no difference."""
    keys = {key.lower().replace("_", "-"): key for key in among}
    if found := keys.get(name.strip().lower().replace("_", "-")):
        return found
    close = "".join(f" Did you mean `{keys[each]}`?" for each in get_close_matches(name.lower(), keys, n=1))
    raise InputError(f"There is no {what} `{name}`.{close} Choose among: {', '.join(among) or 'none'}.")
