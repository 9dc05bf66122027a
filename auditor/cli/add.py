from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from auditor.cli import options, output, speaking

if TYPE_CHECKING:
    from auditor.messages import Language

_SAVED_PAGES = (".html", ".htm", ".mhtml", ".mht", ".md", ".pdf")


@click.command("add", cls=speaking.Command)
@click.argument("source", metavar="URL|CAPTURE.har")
@click.option("--slug", metavar="NAME", help="The casino's short name. By default, from the host.")
@click.option("--salt", "salts", multiple=True, help="For a capture: a salt to try, besides those in it.")
@click.option("--saved", metavar="FILE", help="Read this saved copy instead of fetching URL.")
@options.day("--date", "saved_on", help="The day on which that copy was saved. By default, its own date or today.")
@click.option("--render", is_flag=True, help="Read the page through Chromium.")
@speaking.lang
@options.as_json
@click.pass_obj
def command(
    workspace: Path,
    source: str,
    slug: str | None,
    salts: tuple[str, ...],
    saved: str | None,
    saved_on: date | None,
    render: bool,
    as_json: bool,
) -> None:
    """Draft a profile from a browser capture, or from a fairness page.

    It is saved in the workspace's casinos/, or printed if there is no workspace.

    Example: auditor add lantern.har
    """
    from auditor.messages import ENGLISH
    from auditor.queries import drafting

    language = ENGLISH if as_json else speaking.typed_language()
    if saved_on and not saved:
        raise click.UsageError(language.text("usage.date_without_copy"))
    if _is_a_file(source):
        from auditor.queries import capturing

        if source.lower().endswith(_SAVED_PAGES):
            raise click.UsageError(language.text("usage.page_needs_its_address", file=source))
        if saved or render:
            raise click.UsageError(language.text("usage.not_for_a_capture"))
        draft = capturing.add(source, slug, salts, workspace, language)
    elif salts:
        raise click.UsageError(language.text("usage.not_for_a_page"))
    else:
        draft = drafting.add(source, slug, saved, render, workspace, saved_on, language)

    if as_json:
        output.data(draft)
    elif not draft["path"]:
        output.say(draft["profile"].rstrip())
    elif "found" in draft:
        _show_account(draft, language)
    else:
        _show_page_draft(draft, bool(saved and not saved_on), language)


def _show_page_draft(draft: dict[str, Any], is_day_assumed: bool, language: "Language") -> None:
    if draft["redated"]:
        output.say(language.text("editors.draft_redated", casino=draft["casino"], day=draft["read_on"]))
        return
    if not draft["claims"]:
        output.say(language.text("editors.drafted_empty", file=draft["path"], casino=draft["casino"]))
        return
    output.say(language.plural("editors.drafted", len(draft["claims"]), file=draft["path"], casino=draft["casino"]))
    if is_day_assumed:
        output.aside(language.text("editors.day_assumed", day=draft["read_on"]))


def _is_a_file(source: str) -> bool:
    if source.lower().startswith(("http://", "https://")):
        return False
    return source == "-" or source.lower().endswith(".har") or Path(source).is_file()


def _show_account(draft: dict[str, Any], language: "Language") -> None:
    for key in ("found", "guessed", "to_do"):
        if draft[key]:
            output.say(language.text(f"capture.heading.{key}"))
        for line in draft[key]:
            output.say(f"  {language.phrase(line)}")
    output.say(language.text("capture.wrote", file=draft["path"], casino=draft["casino"]))
