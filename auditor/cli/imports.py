from pathlib import Path

import click

from auditor.cli import options, output, speaking


@click.command("imports", cls=speaking.Command)
@speaking.lang
@options.as_json
@click.pass_obj
def command(workspace: Path, as_json: bool) -> None:
    """List the imported files.

    Example: auditor imports
    """
    from auditor.api import Auditor

    language = speaking.typed_language()
    stored = Auditor(workspace).imports()
    if as_json:
        output.data([each.to_json() for each in stored])
        return
    if not stored:
        output.aside(language.text("editors.no_imports"))
    for each in stored:
        is_only_a_page = each.claims and not each.rows and not each.skipped
        counts = language.text("editors.import_facts" if is_only_a_page else "editors.import_counts", **vars(each))
        output.say(f"{each.id:>4}  {each.imported_at:%Y-%m-%d %H:%M}  {each.casino}  {counts}")
        for day in each.saved_on:
            key = "editors.import_page" if each.url else "editors.import_unknown_page"
            output.say("      " + language.text(key, url=each.url, day=day.isoformat()))
