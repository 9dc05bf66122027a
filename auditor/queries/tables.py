"""Builds an editor's table from the profiles, and from the store if there is one."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from auditor import profiles
from auditor.errors import InputError
from auditor.messages import Phrase
from auditor.profiles import Casino
from auditor.queries import terms
from auditor.recipes.draws import Unplayable
from auditor.reports import house_style
from auditor.reports.house_style import Style
from auditor.reports.tables import CALCULATIONS, COMPARISONS, casinos
from auditor.reports.tables.casino_record import CasinoRecord
from auditor.reports.tables.formats import Writer
from auditor.reports.tables.model import Cells, Grid, choose
from auditor.reports.tables.parameters import Parameters
from auditor.workspace import Workspace, now

STALE_AFTER = timedelta(days=90)


@dataclass(frozen=True)
class Request:
    name: str
    lang: str | None = None
    casinos: tuple[str, ...] = ()
    followed: bool = False
    game: str | None = None
    columns: tuple[str, ...] = ()
    sort: str | None = None
    settings: Mapping[str, str] = field(default_factory=dict)
    since: datetime | None = None
    stale_after: timedelta | None = None
    # The house style decides each of these that is None.
    sources: bool | None = None
    guides: bool | None = None
    drop_empty: bool | None = None
    csv: str | None = None


def listing(lang: str | None, workspace: Workspace | None) -> list[dict[str, object]]:
    cells = Cells(house_style.language(lang, workspace))
    listed: list[dict[str, object]] = []
    for name, comparison in COMPARISONS.items():
        listed.append({"name": name, "title": cells.text(f"title.{name}"), "columns": comparison.all_columns})
    for name, calculation in CALCULATIONS.items():
        listed.append({"name": name, "title": cells.text(f"title.{name}"), "settings": dict(calculation.defaults)})
    return listed


def build(request: Request, workspace: Workspace | None) -> Writer:
    cells = Cells(house_style.language(request.lang, workspace), _style(request, workspace))
    name = choose(request.name, [*COMPARISONS, *CALCULATIONS], "table")
    request = replace(request, name=name)
    if name in COMPARISONS:
        grid = _compare(request, cells, workspace)
    else:
        grid = _calculate(request, cells, workspace)
    grid = replace(grid, name=name, title=cells.text(f"title.{name}"))
    return Writer(grid, cells.language, cells.style.sources, cells.style.csv)


def _style(request: Request, workspace: Workspace | None) -> Style:
    asked = {key: getattr(request, key) for key in ("sources", "guides", "drop_empty", "csv")}
    chosen = {key: value for key, value in asked.items() if value is not None}
    return house_style.of(workspace).model_copy(update=chosen)


def _in_house_order(grid: Grid, style: Style) -> Grid:
    if style.sort and style.sort.removeprefix("-") in grid.columns:
        grid = grid.sorted_by(style.sort)
    places = {slug: place for place, slug in enumerate(style.first)}
    return replace(grid, rows=sorted(grid.rows, key=lambda row: places.get(row["casino"].value, len(places))))


def _with_column_keys(request: Request, offered: Collection[str]) -> Request:
    """A column may be named by its French heading."""
    sort = request.sort
    if sort:
        direction = "-" if sort.startswith("-") else ""
        sort = direction + terms.key_of(sort.removeprefix("-"), offered)
    return replace(request, sort=sort, columns=tuple(terms.key_of(name, offered) for name in request.columns))


def _sorted(grid: Grid, request: Request) -> Grid:
    if request.sort:
        return grid.sorted_by(request.sort)
    return grid


def _calculate(request: Request, cells: Cells, workspace: Workspace | None) -> Grid:
    table = CALCULATIONS[request.name]
    if request.since or request.game or request.followed:
        raise InputError(Phrase("editors.is_computed", table=request.name))
    if len(request.casinos) > 1 or (request.casinos and not table.takes_casino):
        raise InputError(Phrase("editors.cannot_follow", table=request.name, casinos=", ".join(request.casinos)))

    values = dict(table.defaults)
    for key, value in request.settings.items():
        values[choose(key, table.defaults, "setting")] = value
    record = None
    if request.casinos:
        (record,) = records(workspace, [profiles.load(request.casinos[0], workspace)])
    try:
        grid = table.build(Parameters(replace(cells, for_odds=True), values, record))
    except Unplayable as problem:
        raise InputError(Phrase("editors.cannot_draw", problem=problem.cause)) from None
    except UnicodeError:
        raise InputError(Phrase("editors.cannot_draw", problem=Phrase("editors.not_text"))) from None
    request = _with_column_keys(request, grid.columns)
    return _sorted(grid, request).with_columns(request.columns or tuple(grid.columns))


def _compare(request: Request, cells: Cells, workspace: Workspace | None) -> Grid:
    table = COMPARISONS[request.name]
    clock = workspace.clock if workspace else now
    today = clock().date()
    if request.settings:
        raise InputError(Phrase("editors.is_comparison", table=request.name))
    if request.since and request.since.date() > today:
        raise InputError(Phrase("editors.future", date=str(request.since.date())))

    chosen = _chosen_casinos(request, workspace)
    current = [replace(record, guides=cells.style.guides) for record in records(workspace, chosen)]
    earlier = current
    if request.since:
        earlier = [replace(record, guides=cells.style.guides) for record in records(workspace, chosen, request.since)]
    rows = []
    for record, earlier_record in zip(current, earlier, strict=True):
        rows += casinos.rows_of(table, cells, record, earlier_record, named=bool(request.casinos))
    if request.game:
        rows = casinos.of_game(rows, terms.game_of(request.game), named=bool(request.casinos))

    own_columns = casinos.own_columns(current)
    if request.casinos and request.columns:  # a column may be empty for these casinos
        own_columns = casinos.own_columns(records(workspace, every_casino(workspace)) + current)
    fresh_from = today - (request.stale_after or STALE_AFTER)
    offered = [*table.all_columns, *own_columns]
    request = _with_column_keys(request, offered)
    columns = tuple(choose(name, offered, "column") for name in request.columns or table.columns)
    grid = casinos.grid(_needed(offered, columns, request, cells.style), cells, rows, fresh_from)
    if request.since is None:
        if not request.sort and not request.casinos:
            grid = _in_house_order(grid, cells.style)
        grid = _sorted(grid, request).with_columns(columns)
        # A row that only a guide filled is left out with the guide.
        if cells.style.drop_empty or not cells.style.guides:
            return casinos.without_empty_rows(grid)
        return grid
    earlier_by_slug = {record.casino.slug: record for record in earlier}
    changed = casinos.changes(cells, grid.with_columns(columns), rows, earlier_by_slug)
    note = _note_on_changes(cells, request.since, bool(changed.rows), current, earlier)
    return _sorted(replace(changed, notes=[note]), request)


def _needed(offered: Sequence[str], shown: Sequence[str], request: Request, style: Style) -> list[str]:
    """The columns that are shown or that order the rows. A derived return is too slow to work out for nothing."""
    needed = ["casino", *shown]
    if request.sort and not request.since:
        needed.append(choose(request.sort.removeprefix("-"), offered, "column"))
    if style.sort and style.sort.removeprefix("-") in offered:
        needed.append(style.sort.removeprefix("-"))
    return list(dict.fromkeys(needed))


def _chosen_casinos(request: Request, workspace: Workspace | None) -> list[Casino]:
    """Those named, in that order. Otherwise those followed, or all that are known, by name."""
    if request.followed and not workspace:
        raise InputError(Phrase("editors.needs_workspace"))
    if request.casinos:
        return [profiles.load(name, workspace) for name in dict.fromkeys(request.casinos)]
    if workspace and request.followed:
        return _by_name(profiles.followed(workspace), workspace)
    return every_casino(workspace)


def every_casino(workspace: Workspace | None) -> list[Casino]:
    return _by_name(profiles.known(workspace), workspace)


def named_or_all(workspace: Workspace | None, names: Sequence[str]) -> list[Casino]:
    """With none named: every casino, those that the workspace follows first."""
    if names:
        return [profiles.load(name, workspace) for name in dict.fromkeys(names)]
    followed = profiles.followed(workspace) if workspace else []
    return sorted(every_casino(workspace), key=lambda casino: casino.slug not in followed)


def _by_name(slugs: Sequence[str], workspace: Workspace | None) -> list[Casino]:
    chosen = [profiles.load(slug, workspace) for slug in slugs]
    return sorted(chosen, key=lambda casino: casino.profile.name.casefold())


def _note_on_changes(
    cells: Cells, since: datetime, changed: bool, current: Sequence[CasinoRecord], earlier: Sequence[CasinoRecord]
) -> str:
    """Says how far the list of changes can be trusted."""
    days_verified = [record.period.until.date() for record in current if record.period]
    if not days_verified and not changed:
        return cells.text("note.no_store", date=since.date())
    sentences = [cells.text("note.since" if changed else "note.unchanged", date=since.date())]
    if days_verified:
        sentences.append(cells.text("note.looked", date=max(days_verified)))
        if not any(record.period for record in earlier):
            sentences.append(cells.text("note.unwatched"))
    return " ".join(sentences)


def records(workspace: Workspace | None, chosen: Sequence[Casino], at: datetime | None = None) -> list[CasinoRecord]:
    """As things stand, or as they stood `at` a time."""
    if workspace is None or not workspace.has_store:
        return [CasinoRecord(casino) for casino in chosen]
    from auditor.queries import stored_records  # the store is slow to import

    return stored_records.read(workspace, chosen, at)
