from pathlib import Path

import click

from auditor.cli import options, output


@click.command("init")
@options.as_json
@click.pass_obj
def command(workspace: Path, as_json: bool) -> None:
    """Make a workspace, with a commented auditor.toml.

    Example: auditor -C audits init
    """
    from auditor.settings import SETTINGS_FILE
    from auditor.workspace import Workspace

    settings = workspace / SETTINGS_FILE
    existed = settings.exists()
    Workspace.create(workspace)
    if as_json:
        output.data({"settings": str(settings), "created": not existed})
    elif existed:
        output.say(f"{settings} exists already, and was left as it is.")
    else:
        output.say(f"Wrote {settings}. List built-in casinos under `follow`, or put profiles in casinos/.")
