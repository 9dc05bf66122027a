import shlex
import sys
from dataclasses import dataclass, fields
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from auditor.cli import options, output, speaking
from auditor.errors import InputError

if TYPE_CHECKING:
    from auditor.messages import Language
    from auditor.queries.articles import Refreshed

FORMATS = ("md", "html", "csv", "json", "xlsx")
_OTHER_ENDINGS = {"": "md", "txt": "md", "markdown": "md", "htm": "html"}


@dataclass(frozen=True)
class _Action:
    """The options that say what to do. The others describe a table, and an article's marker may give them too."""

    show_list: bool = False
    target: Path | None = None
    articles: tuple[Path, ...] = ()
    check: bool = False
    as_json: bool = False

    @classmethod
    def take_from(cls, given: dict[str, Any]) -> "_Action":
        return cls(**{field.name: given.pop(field.name) for field in fields(cls)})


@click.command("table", cls=speaking.Command)
@click.argument("names", nargs=-1, metavar="[NAME]")
@click.option("--list", "show_list", is_flag=True, help="Name the tables, with their columns and settings.")
@options.lang
@click.option("--format", "form", type=click.Choice(FORMATS), help="By default md, or that of --output's name.")
@click.option("--output", "-o", "target", type=Path, metavar="FILE", help="Write it to a file.")
@options.casino_list
@click.option("--followed", is_flag=True, help="Only the casinos that the workspace follows.")
@click.option("--game", metavar="GAME", help="Only this game's rows.")
@click.option("--columns", multiple=True, callback=options.listed, metavar="A,B", help="Only these, in this order.")
@click.option("--sort", metavar="COLUMN", help="Order the rows. --sort=-COLUMN reverses.")
@click.option(
    "--set", "settings", multiple=True, callback=options.pairs, metavar="KEY=VALUE", help="An odds table's setting."
)
@options.table_style
@click.option("--since", callback=options.moment, metavar="DATE", help="List the cells that have changed since then.")
@click.option("--stale-after", "days", type=click.IntRange(1, 36500), metavar="DAYS", help="Default: 90.")
@click.option(
    "--update", "articles", multiple=True, type=Path, metavar="ARTICLE...", help="Refresh the marked tables in place."
)
@click.option("--check", is_flag=True, help="Change nothing, and exit 1 if an article's tables are out of date.")
@options.as_json
@click.pass_obj
def command(folder: Path, /, **given: Any) -> int:
    """Print a table for an article: a comparison of casinos, or odds.

    Example: auditor table crash-systems --lang fr
    """
    action = _Action.take_from(given)
    names = given.pop("names")
    with speaking.language(folder, given["lang"]) as language:
        if action.show_list:
            _list(folder, given["lang"], action.as_json)
            return 0
        if action.articles or (action.check and names):
            return _update(folder, [*action.articles, *map(Path, names)], given["lang"], action, language)
        if len(names) != 1:
            raise click.UsageError(language.text("editors.name_a_table"))
        _write(folder, {**given, "name": names[0]}, action, language)
    return 0


def _format(asked: str | None, action: _Action, language: "Language") -> str:
    """--json wins, then --format, then the ending of the output's name. An ending that we do not write is refused."""
    suffix = action.target.suffix[1:].lower() if action.target else ""
    by_name = _OTHER_ENDINGS.get(suffix, suffix)
    if by_name not in FORMATS:
        endings = ", ".join(f".{form}" for form in FORMATS)
        raise click.UsageError(language.text("editors.unknown_format", file=action.target, formats=endings))
    form = "json" if action.as_json else asked or by_name
    if by_name == "xlsx" and form != "xlsx":  # a spreadsheet would refuse to open it
        raise click.UsageError(language.text("editors.not_a_workbook", file=action.target, format=form))
    return form


def _write(folder: Path, given: dict[str, Any], action: _Action, language: "Language") -> None:
    from auditor.queries import table_files

    form = _format(given.pop("form"), action, language)
    if form == "xlsx" and not action.target and sys.stdout.isatty():
        raise click.UsageError(language.text("editors.workbook"))
    content = _render(folder, form, **given)
    if isinstance(content, str):
        if form == "html" and action.target:  # a browser or a word processor must be told the encoding
            content = f'<meta charset="utf-8">\n{content}'
        # Without a byte-order mark, spreadsheets misread a CSV file's accents.
        encoding = "utf-8-sig" if form == "csv" and action.target else "utf-8"
        content = content.encode(encoding, "replace")
    if action.target:
        copy = table_files.save(action.target, content)
        output.aside(language.text("editors.wrote", file=action.target))
        if copy:
            output.aside(language.text("article.copied", file=action.target, copy=copy))
    else:
        sys.stdout.buffer.write(content)


def _render(folder: Path, form: str, days: int | None, **asked: Any) -> str | bytes:
    from auditor.pipeline import inputs
    from auditor.queries import tables

    request = tables.Request(**asked, stale_after=timedelta(days) if days else None)
    return tables.build(request, inputs.nearby_workspace(folder)).write(form)


def _list(folder: Path, lang: str | None, as_json: bool) -> None:
    from auditor.pipeline import inputs
    from auditor.queries import tables

    listed: list[dict[str, Any]] = tables.listing(lang, inputs.nearby_workspace(folder))
    if as_json:
        output.data(listed)
        return
    for table in listed:
        output.field(table["name"], table["title"])
        if "columns" in table:
            output.field("", f"  --columns {','.join(table['columns'])}")
        elif table["settings"]:
            settings = " ".join(f"{key}={shlex.quote(value)}" for key, value in table["settings"].items())
            output.field("", f"  --set {settings}")


def _render_marker(folder: Path, article: Path, lang: str | None, arguments: str) -> str:
    """A marker's arguments are those of this command. Its format is by default the article's."""
    from auditor.messages import Phrase

    try:
        given = command.make_context("table", shlex.split(arguments), help_option_names=[]).params
    except click.ClickException as problem:
        raise InputError(speaking.worded(problem)) from None
    except ValueError:
        raise InputError(Phrase("article.open_quote")) from None
    action = _Action.take_from(given)
    form = given.pop("form")
    names = given.pop("names")
    if form is None:
        form = "html" if article.suffix.lower() in (".html", ".htm") else "md"
    if len(names) > 1:
        raise InputError(Phrase("article.stray_word", word=names[1]))
    if action != _Action() or not names or form not in ("md", "html"):
        raise InputError(Phrase("article.bad_marker"))
    given["lang"] = given["lang"] or lang
    return str(_render(folder, form, name=names[0], **given))


def _update(folder: Path, paths: list[Path], lang: str | None, action: _Action, language: "Language") -> int:
    """If any article is faulty, none is written. A check goes on with the others."""
    from auditor.queries import articles

    refreshed = []
    status = 0
    for path in dict.fromkeys(paths):
        try:
            refreshed.append(articles.refresh(path, partial(_render_marker, folder, path, lang)))
        except InputError as problem:
            if not action.check:
                raise
            output.error(problem, language)
            status = problem.exit_status
    if not refreshed:
        return status
    if not action.check:
        for article in refreshed:
            article.save()
    _show_refreshed(refreshed, action, language)
    if action.check and any(article.outdated for article in refreshed):
        return 1
    return status


def _show_refreshed(refreshed: list["Refreshed"], action: _Action, language: "Language") -> None:
    if action.as_json:
        listed = [article.to_json() for article in refreshed]
        output.data({**listed[0], "articles": listed})
        return
    for article in refreshed:
        for line in article.account(language, "out_of_date" if action.check else "updated"):
            output.say(line)
