"""Corrects the day of the copy from which a casino was added. Nothing else in its profile changes."""

import re
import tomllib
from datetime import date
from typing import Any

from auditor import files, profiles, tomlfile
from auditor.errors import ProfileError
from auditor.parsing.files import dated_copies
from auditor.pipeline import stages
from auditor.store import claims
from auditor.workspace import Workspace


def redate(workspace: Workspace, slug: str, draft: str, day: date) -> bool:
    """Says whether the profile on disk quotes just what this new draft does, and so has taken its day."""
    path = workspace.casinos / f"{slug}.toml"
    try:
        written = tomlfile.read(path, ProfileError)
    except ProfileError:
        return False
    quoted = _quoted(written)
    if not quoted or quoted != _quoted(tomllib.loads(draft)):
        return False
    old_day = written.get("gathered")
    if not isinstance(old_day, date) or old_day == day:
        return False

    # In bytes, so that the rest stays in whatever encoding the user saved it.
    old_lines = re.compile(rf"^(gathered|read_on) = {old_day}\b".encode(), re.MULTILINE)
    redated, count = old_lines.subn(rf"\1 = {day}".encode(), files.read(path) or b"")
    if not count:
        return False
    files.write(path, redated)
    if workspace.has_store:
        _note_in_store(workspace, slug)
    return True


def _quoted(profile: dict[str, Any]) -> list[dict[str, Any]]:
    """Its facts, without their days, and with one spelling of their address."""
    facts = profile.get("claims")
    if not isinstance(facts, list):
        return []
    quoted = []
    for fact in facts:
        if isinstance(fact, dict):
            quoted.append({**fact, "read_on": None, "source": dated_copies.essential(str(fact.get("source")))})
    return quoted


def _note_in_store(workspace: Workspace, slug: str) -> None:
    """The store orders a page's copies by their days, and the profile's reading is one of them."""
    casino = profiles.load(slug, workspace)
    with stages.start(workspace, "fact") as pipeline:
        pipeline.hold(slug)
        with pipeline.database.transaction() as session:
            claims.record_profile(session, casino, workspace.clock())
