"""A table, worded in one language and ready for any format."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import date
from difflib import get_close_matches
from fractions import Fraction
from typing import Any, Literal

from auditor.errors import InputError
from auditor.messages import Language, Phrase
from auditor.messages.wording import Number, number_pattern
from auditor.parsing.text import fold, shortened
from auditor.records import Origin
from auditor.reports.house_style import Style

State = Literal["known", "not-published", "not-checked", "blocked"]

# These sources need no word on whose they are.
OUR_AUDIT = "our audit"
OUR_CORRECTION = "our own record"
THE_PROFILE = "the profile"

_MOST_DECIMALS = 12
"""Of a percentage. Beyond these, a float holds only noise."""
_AS_GOOD_AS_FAIR = Fraction(1, 10**7)
"""An edge below this, which is a cent in 100,000, comes only from the last digits of a pay table."""


@dataclass(frozen=True)
class Citation:
    source: str
    origin: Origin
    date: date | None
    """When the source was last seen to say so."""
    quote: str | None = None
    unquoted: bool = False
    """Whether it was read from a table, an image, code or data, which has no words to quote."""
    undated_copy: bool = False
    """Whether `date` is only the day on which we read a copy of unknown age."""
    guide_only: bool = False
    copy_at: str | None = None
    """Where a public copy of the source is kept."""
    read_as: Literal["published", "copy", "correction", "own_reading", "changed"] = "published"
    """Whether it comes from the user's saved copy, their correction of our reading, or their own reading.

    "changed" is a correction whose page has given another value since.
    """
    page_of: Origin | None = None
    """For the user's saved copy: whose page it is, if the profile says."""
    against: "Citation | None" = None
    """The reading that gives another value."""
    against_another_page: bool = False
    """Whether that reading is of another page than the one that is cited, or was corrected."""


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
    style: Style = field(default_factory=Style)
    for_odds: bool = False
    """Whether they fill a table of odds, in which 0.57% and 0.79% must not both print as 1%."""

    def heading(self, column: str) -> str:
        """A column of the user's own is headed by its name."""
        return self.style.headings.get(column) or self.language.catalogue.get(f"table.column.{column}", column)

    def text(self, key: str, /, **values: Any) -> str:
        return self.language.text(f"table.{key}", **values)

    def term(self, key: str, /, **values: Any) -> Cell:
        """Its value is the last part of the key."""
        return Cell(self.text(key, **values), key.rpartition(".")[2])

    def unknown(self, state: State, citation: Citation | None = None) -> Cell:
        return Cell(self.text(f"state.{state}"), None, state, citation)

    def number(self, value: Number, decimals: int = 0) -> Cell:
        exact = value if isinstance(value, int) else _rounded(value)
        return Cell(self.language.number(value, decimals), exact, pattern=number_pattern(decimals))

    def percent(self, share: Number, decimals: int | None = None) -> Cell:
        """`share` is out of 1."""
        if decimals is None:
            decimals = self._decimals(share)
        text = self.language.percent(100 * share, decimals)
        return Cell(text, _rounded(100 * share), pattern=f"{number_pattern(decimals)}%")

    def return_or_edge(self, share: Number) -> Cell:
        """An RTP and its edge sum to 100% as printed, and only a fair game prints as 100% and 0%.

        So both take more decimals than the house style's where they must: 98.55% and 1.45%, or 99.99% and 0.01%.
        """
        exact = round(Fraction(share), _MOST_DECIMALS + 2)
        if min(abs(exact), abs(1 - exact)) < _AS_GOOD_AS_FAIR:
            exact = Fraction(round(exact))
        decimals = max(self._decimals(exact), self._decimals(1 - exact))
        while _misleads(100 * exact, decimals):
            decimals += 1
        return self.percent(exact, decimals)

    def _decimals(self, share: Number) -> int:
        """The house style's. Odds take up to two, as far as their first three digits need."""
        decimals = self.style.decimals
        percent = 100 * float(share)
        while self.for_odds and decimals < 2 and f"{round(percent, decimals):.3g}" != f"{round(percent, 2):.3g}":
            decimals += 1
        return decimals

    def times(self, value: Number, decimals: int = 2) -> Cell:
        text = self.language.times(value, decimals)
        return Cell(text, _rounded(value), pattern=f'{number_pattern(decimals)}"x"')


def _misleads(percent: Fraction, decimals: int) -> bool:
    """A figure halfway between two roundings goes up, and so does the rest of 100."""
    is_halfway = percent * 10**decimals % 1 == Fraction(1, 2)
    looks_fair = round(percent, decimals) in (0, 100) and percent not in (0, 100)
    return is_halfway or looks_fair


def _rounded(value: Number) -> float:
    return round(float(value), 8)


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
        known = [row for row in self.rows if row[key].value is not None]
        unknown = [row for row in self.rows if row[key].value is None]
        known.sort(key=lambda row: _sort_key(row[key]), reverse=column.startswith("-"))
        return replace(self, rows=known + unknown)

    def with_columns(self, wanted: tuple[str, ...]) -> "Grid":
        keys = [choose(name, self.columns, "column") for name in wanted]
        rows = [{key: row[key] for key in keys} for row in self.rows]
        return replace(self, columns={key: self.columns[key] for key in keys}, rows=rows)


def _sort_key(cell: Cell) -> tuple[int, Any]:
    """Numbers come before text. A cell with several values sorts by the first."""
    value = cell.value
    if isinstance(value, list):
        value = value[0]
    if isinstance(value, int | float):
        return 0, value
    return 1, cell.text.casefold()


def choose(name: str, among: Collection[str], what: str) -> str:
    """The key that the user means: case, accents, and `-` for `_` make no difference."""
    keys = {spelling(key): key for key in among}
    if spelling(name) in keys:
        return keys[spelling(name)]
    values = {"what": what, "name": shortened(name, 80), "choices": ", ".join(among) or "—"}
    close = get_close_matches(name.lower(), keys, n=1)
    if close:
        raise InputError(Phrase("editors.unknown_but_close", close=keys[close[0]], **values))
    raise InputError(Phrase("editors.unknown", **values))


def spelling(name: str) -> str:
    return "-".join(fold(name).replace("_", " ").split())
