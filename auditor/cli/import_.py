from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from auditor.cli import options, output, speaking
from auditor.cli.progress import Bar

if TYPE_CHECKING:
    from auditor.messages import Language
    from auditor.store.imports import Import


@click.command("import", cls=speaking.Command)
@click.argument("casino")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@options.scope
@options.reading
@click.option("--url", "--source", "url", callback=options.address, metavar="URL", help="A saved page's address.")
@options.day("--date", "saved_on", help="The day on which that page was saved. By default, its own date or today.")
@speaking.lang
@options.as_json
@click.pass_obj
def command(workspace: Path, /, casino: str, files: tuple[str, ...], as_json: bool, **choices: Any) -> int:
    """Store rounds, bets, seeds or saved pages for the next verification.

    FILE may be - for standard input.

    Example: auditor import gamdom rounds.csv
    """
    from auditor.api import Auditor

    language = speaking.typed_language()
    with Bar(language) as bar:
        result = Auditor(workspace, progress=bar).import_files(casino, files, **choices)
    if as_json:
        return output.result(result, as_json)
    for each in result.imports:
        output.say(_what_was_done(each, bool(choices["url"] or choices["saved_on"]), language))
        is_the_page_expected = choices["url"] and not each.rows  # its one note would say that it has no rounds
        if each.new and not is_the_page_expected:
            for note in each.notes:
                output.aside(language.phrase(note))
    pages = [each for each in result.imports if each.claims and (each.new or each.repeated)]
    if pages:
        from auditor.queries.changes import imported
        from auditor.workspace import Workspace

        for line in imported.lines(Workspace.open(workspace), casino, pages, language):
            output.say(line)
    output.trouble(result, language)
    return result.exit_status


def _what_was_done(stored: "Import", has_address_or_date: bool, language: "Language") -> str:
    values = vars(stored)
    if stored.repeated:
        return language.text("editors.repeated", **values)
    if not stored.new and stored.claims and has_address_or_date:
        return language.text("editors.redated", **values)
    if not stored.new:
        return language.text("editors.imported_before", **values)
    if stored.claims and not stored.rows:
        return language.plural("editors.imported_page", stored.claims, **values)
    return language.text("editors.imported", **values)
