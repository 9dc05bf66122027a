from pathlib import Path
from typing import TYPE_CHECKING

import click

from auditor.cli import options, output, speaking
from auditor.cli.progress import Bar

if TYPE_CHECKING:
    from auditor.records import Report


@click.command("withdraw", cls=speaking.Command)
@click.argument("import_id", type=int, metavar="ID")
@speaking.lang
@options.as_json
@click.pass_obj
def command(workspace: Path, import_id: int, as_json: bool) -> int:
    """Remove a mistaken import, and its findings with it.

    `auditor imports` gives the ids.

    Example: auditor withdraw 3
    """
    from auditor.api import Auditor

    language = speaking.typed_language()
    with Bar(language) as bar:
        result = Auditor(workspace, progress=bar).withdraw(import_id)
    if not as_json:
        result.reports = [report for report in result.reports if _has_something_to_say(report)]
    output.result(result, as_json, language=language)
    return result.error_status


def _has_something_to_say(report: "Report") -> bool:
    """With only pages on record, a verdict of "unverified" tells an editor nothing."""
    return bool(report.rounds) or any(each.outcome in ("fail", "warn") for each in report.findings)
