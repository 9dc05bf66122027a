"""Which column of a table holds what: by its name where the content agrees, else by content alone."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from auditor.fairness.links import STEP
from auditor.reading import cells
from auditor.reading.text import excerpt, fold

Row = Sequence[str]

ROLES = ("round", "hash", "crash", "time")
HEADER_ROWS = 50

# Best first, matched against a name in lower case with only its letters and digits.
_NAMES = {
    "round": (
        r"(round|game|manche|partie|ronda|rodada|runde)(id|number|num|no|nr|n)?|(n|no|numero|id)(de|du"
        r"|da)?(manche|partie|jeu|ronda|rodada)",
        r"id|number|numero",
    ),
    "hash": (
        r"(game|round|revealed)?hash|(revealed)?serverseed|hachage|empreinte",
        r"(game|round)?seed|(?!.*(prev|next|hashed|seedhash|salt|client|block|tx|transaction|commit|anchor"
        r"|user)).*(hash|hachage|empreinte).*",
    ),
    "crash": (
        r"(game)?(crash|bust)(ed)?(point|at|value|multiplier)?|pointdecrash",
        r"(?!.*(time|date|id$|hash)).*(crash|bust|bang).*",
        r"(final)?(multiplier|multiplicateur|multiplicador|rate|result|resultat|resultado|outcome"
        r"|coefficient|point|odds|cote|value)x?",
    ),
    "time": (r"(played|created|started|start|begin|end)?(at|time|date|datetime|timestamp)|playdate|heure|fecha",),
}
_LIST_POSITION = re.compile(r"position|index|serial|rank|unnamed|nonce|user|player|count|amount|bet|time|date")
_NOT_A_RESULT = re.compile(
    r"bet|amount|profit|payout|cash|wager|bonus|stake|balance|mise|gain|total|price|target|time|rtp"
)
_NOT_A_ROUND_HASH = re.compile(r"prev|next|hashed|seedhash|salt|client|block|tx|transaction|commit|anchor|user|token")


class Unclear(ValueError):
    """The table may hold rounds, but only the user can say in which column."""


@dataclass
class Layout:
    start: int
    """The index of the first row after the header."""
    header: Row
    roles: dict[str, int]
    guessed: list[str] = field(default_factory=list)
    """The roles given by content alone."""

    @property
    def score(self) -> tuple[bool, int, int]:
        return "hash" in self.roles, len(self.roles.keys() - {"time"}), -len(self.guessed)


def plain_name(name: str) -> str:
    """`gameDetail.Crash Point` is `crashpoint`."""
    return re.sub(r"[^a-z0-9]", "", fold(re.sub(r"^.*\w\.(?=[A-Za-z_])", "", name[:200])))


def recognise(sample: Sequence[Row], overrides: Mapping[str, str]) -> Layout | None:
    """The layout of a table's first rows, or None if they hold no rounds."""
    overrides = {role: name for role, name in overrides.items() if role in ROLES}
    start = _after_header(sample, overrides)
    header, rows = sample[start - 1] if start else (), sample[start:]
    width = max(map(len, (header, *rows)), default=0)
    if width > 1000 or not rows:
        return None
    names = [plain_name(name) for name in header] + [""] * (width - len(header))
    columns = [[row[i] for row in rows if i < len(row) and row[i].strip()] for i in range(width)]
    layout = Layout(start, header, {})
    for role, wanted in overrides.items():
        if wanted:
            if (index := named(wanted, header, width)) is None:
                return None
            layout.roles[role] = index
    for role in ("hash", "crash", "round", "time"):
        free = [index for index in range(width) if index not in layout.roles.values() and columns[index]]
        if role not in overrides and (index := _by_name(role, free, names, columns)) is not None:
            layout.roles[role] = index
    for role in ("hash", "crash", "round"):
        free = [index for index in range(width) if index not in layout.roles.values() and columns[index]]
        if role not in overrides and role not in layout.roles:
            if (index := _by_content(role, free, names, columns)) is not None:
                layout.roles[role] = index
                layout.guessed.append(role)
    return layout if "hash" in layout.roles or "crash" in layout.roles else None


def _after_header(sample: Sequence[Row], overrides: Mapping[str, str]) -> int:
    """Skips title rows. The header is the row that names the most roles, or else the text above the data."""

    def roles_named(row: Row) -> int:
        names = [plain_name(cell) for cell in row[:1000] if len(cell) < 60]
        roles = sum(any(re.fullmatch("|".join(_NAMES[role]), name) for name in names) for role in ROLES)
        return 0 if _has_hash(row) else roles + sum(plain_name(name) in names for name in overrides.values() if name)

    first_hash = next(
        (
            index
            for index, row in enumerate(sample[:HEADER_ROWS])
            if _has_hash(row) and any(_has_hash(r) for r in sample[index + 1 : index + 3] or [row])
        ),
        HEADER_ROWS,
    )
    candidates = [
        (roles_named(row), sum(map(bool, row)), -index)
        for index, row in enumerate(sample[:first_hash])
        if not any(_parses(_is_result, cell) for cell in row[:1000])
    ]
    score, filled, index = max(candidates, default=(0, 0, 0))
    if score and (filled > 1 or all(sum(map(bool, row)) < 2 for row in sample)):
        return 1 - index
    data = next(
        (
            i
            for i, row in enumerate(sample)
            if _has_hash(row) or (first_hash == HEADER_ROWS and any(_parses(_is_result, c) for c in row[:1000]))
        ),
        0,
    )
    return data if data and sum(map(bool, sample[data - 1])) >= sum(map(bool, sample[data])) - 1 > -1 else 0


def named(wanted: str, header: Row, width: int) -> int | None:
    for matches in (lambda name: name.strip() == wanted, lambda name: plain_name(name) == plain_name(wanted)):
        if found := [index for index, name in enumerate(header) if matches(name)]:
            return found[0]
    return int(wanted) - 1 if wanted.isdecimal() and 0 < int(wanted) <= width else None


def _by_name(role: str, free: list[int], names: list[str], columns: list[list[str]]) -> int | None:
    for rank, pattern in enumerate(_NAMES[role]):
        called = [index for index in free if re.fullmatch(pattern, names[index])]
        found = [index for index in called if _mostly(_CONTENT[role], columns[index])]
        if role == "round" and rank and any(_mostly(cells.round_hash, column) for column in columns):
            found = [index for index in found if not _counts_from_one(columns[index])]
        if role == "hash" and len(found) > 1:  # a seed beside its own hash: the seed is the round's
            found = [i for i in found if not any(_hashes_to(columns[j][0], columns[i][0]) for j in found)]
        if role == "round":
            found.sort(
                key=lambda index: (
                    not _mostly(lambda cell: isinstance(cells.round_id(cell), int) or None, columns[index])
                )
            )
        elif role != "time" and len({tuple(columns[index]) for index in found}) > 1:
            raise _ambiguous(role, found, names)
        # Under its plainest name a column is kept even if all of it is damaged, so that the damage is called.
        if found or (
            called and not rank and role in ("hash", "crash") and any(_is_damaged(role, c) for c in columns[called[0]])
        ):
            return (found or called)[0]
    return None


def _by_content(role: str, free: list[int], names: list[str], columns: list[list[str]]) -> int | None:
    found = [index for index in free if _mostly(_CONTENT[role], columns[index])]
    if role == "hash":
        found = [
            i for i in found if not _NOT_A_ROUND_HASH.search(names[i]) and len({*columns[i]}) > len(columns[i]) // 2
        ]
    elif role == "crash":
        found = [i for i in found if not _NOT_A_RESULT.search(names[i]) and _looks_like_results(columns[i])]
    else:
        found = [i for i in found if not _LIST_POSITION.search(names[i]) and _counts_rounds(columns[i])]
    if len(found) > 1 and role != "round":
        raise _ambiguous(role, found, names)
    return found[0] if len(found) == 1 else None


def _ambiguous(role: str, found: list[int], names: list[str]) -> Unclear:
    listed = " and ".join(
        f"{index + 1} ({excerpt(names[index])})" if names[index] else str(index + 1) for index in found
    )
    return Unclear(f"columns {listed} could each be the {role}. Choose one with --column {role}={found[0] + 1}")


def _is_result(cell: str) -> Any:
    return cells.number(cell, ".")


_CONTENT: dict[str, Callable[[str], Any]] = {
    "round": cells.round_id,
    "hash": cells.round_hash,
    "crash": _is_result,
    "time": cells.moment,
}


def _parses(parse: Callable[[str], Any], cell: str) -> bool:
    try:
        return parse(cell) is not None
    except cells.Damaged:
        return False


def _is_damaged(role: str, cell: str) -> bool:
    try:
        _CONTENT[role](cell)
    except cells.Damaged:
        return True
    return False


def _mostly(parse: Callable[[str], Any], column: list[str]) -> bool:
    filled = [cell for cell in column if len(cell) > cells.LONGEST or cells.bare(cell)]
    return bool(filled) and 2 * sum(_parses(parse, cell) for cell in filled) >= len(filled)


def _has_hash(row: Row) -> bool:
    return any(len(cell) >= 64 and _parses(cells.round_hash, cell) for cell in row)


def _hashes_to(cell: str, other: str) -> bool:
    if not (_parses(cells.round_hash, cell) and _parses(cells.round_hash, other)):
        return False
    return any(step(cells.round_hash(cell) or b"") == cells.round_hash(other) for step in STEP.values())


def _numbers(column: list[str]) -> list[int]:
    ids = (cells.round_id(cell) for cell in column if _parses(cells.round_id, cell))
    return [each for each in ids if isinstance(each, int)]


def _counts_from_one(column: list[str]) -> bool:
    """Such a column is more likely a place in the list than a round number."""
    return min(_numbers(column), default=2) <= 1


def _counts_rounds(column: list[str]) -> bool:
    steps = [abs(after - before) for before, after in pairwise(_numbers(column))]
    return bool(steps) and 2 * steps.count(1) >= len(steps) and not _counts_from_one(column)


def _looks_like_results(column: list[str]) -> bool:
    mark = cells.decimal_mark(column)
    values = sorted(cells.number(cell, mark or ".") or 0 for cell in column if _parses(_is_result, cell))
    fractional = any(value % 1 for value in values if value < 10**16) or any("x" in cell.lower() for cell in column)
    return (
        fractional
        and not any(0 < value < 1 for value in values)
        and (len(values) < 10 or values[len(values) // 2] < 10)
    )
