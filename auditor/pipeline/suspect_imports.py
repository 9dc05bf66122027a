"""Names the import behind trouble that rests on a user's file alone, with the command that withdraws it."""

import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

from auditor import profiles
from auditor.checks import registry
from auditor.errors import SourceError
from auditor.messages import Phrase
from auditor.profiles import Casino, names
from auditor.records import Finding, Report
from auditor.store import imports
from auditor.store.database import Transaction
from auditor.store.imports import Import
from auditor.workspace import Workspace

MOST_NAMED = 3
HEAD_BYTES = 200_000
MOST_TITLE_PARTS = 5

_TITLE_SEPARATOR = re.compile(r"\s[-–—|·»]\s|:\s")
# What surrounds the name in "Casino Lantern", "Lantern Help Center" or "Lantern.example"
_BESIDE_A_NAME = re.compile(r"^casino | (casino|help cent(er|re)|docs|support)$|\.[a-z]{2,7}$", re.IGNORECASE)


def name_in(session: Transaction, report: Report) -> Report:
    if not any(_may_be_a_typo(finding) for finding in report.findings):
        return report
    stored = imports.listed(session, report.casino)
    findings = []
    for finding in report.findings:
        if _may_be_a_typo(finding):
            remarks = _remarks(_suspects(session, stored, finding), stored)
            finding = replace(finding, remarks=(*finding.remarks, *remarks))
        findings.append(finding)
    return replace(report, findings=tuple(findings))


def _may_be_a_typo(finding: Finding) -> bool:
    return finding.rests_on_user_file and bool(finding.events) and registry.of(finding).alert == "fairness"


def _suspects(session: Transaction, stored: list[Import], finding: Finding) -> list[Import]:
    """A finding cites a file by its own digest, or by that of a part which was kept, as of a browser capture."""
    with_parts = imports.with_snapshots(session, finding.snapshots)
    return [imported for imported in stored if imported.sha256 in finding.snapshots or imported.id in with_parts]


def _remarks(suspects: list[Import], stored: list[Import]) -> list[Phrase]:
    """A file that was imported again under the same name has probably been corrected, so it alone is named."""
    superseded = []
    for suspect in suspects:
        later = [each for each in stored if each.file == suspect.file and each.id > suspect.id]
        if later:
            superseded.append(Phrase("import.superseded", id=suspect.id, file=suspect.file, later=later[-1].id))
    if superseded:
        return superseded[:MOST_NAMED]
    return [Phrase("import.suspect", id=suspect.id, file=suspect.file) for suspect in suspects[:MOST_NAMED]]


def notes_on_namesakes(session: Transaction, imported: Import) -> list[str]:
    """A new import replaces nothing, which a user who has just corrected a file may not expect."""
    earlier = [each for each in imports.listed(session, imported.casino) if each.id < imported.id]
    namesakes = [each for each in earlier if each.file == imported.file]
    if not imported.new or not namesakes:
        return []
    return [Phrase("import.namesake", id=namesakes[-1].id, file=imported.file)]


def notes_on_owner(workspace: Workspace, casino: Casino, imported: Import, path: Path) -> list[str]:
    """A page filed under the wrong casino would put its figures in that casino's tables and report."""
    return _notes_on_address(workspace, casino, imported) or _notes_on_title(workspace, casino, imported, path)


def _notes_on_address(workspace: Workspace, casino: Casino, imported: Import) -> list[str]:
    if imported.url is None:
        return []
    host = _host(imported.url)
    if any(_host(page.url) == host for page in casino.profile.pages):
        return []
    owner = _casino_named_in(host, workspace)
    if owner is None or owner == casino.slug:
        return []
    return [Phrase("import.other_casino", id=imported.id, host=host, owner=owner, casino=casino.slug)]


def _notes_on_title(workspace: Workspace, casino: Casino, imported: Import, path: Path) -> list[str]:
    """The title says whose page it is, even where its address is unknown or only guessed."""
    if not imported.claims:
        return []
    title = _title_of(path)
    if names.in_title(casino.slug, title) or names.in_title(casino.profile.name, title):
        return []
    for part in _TITLE_SEPARATOR.split(title)[:MOST_TITLE_PARTS]:
        owner = profiles.called(part, workspace) or profiles.called(_BESIDE_A_NAME.sub("", part), workspace)
        if owner:
            return [Phrase("import.other_title", id=imported.id, owner=owner, casino=casino.slug)]
    return []


def _title_of(path: Path) -> str:
    """A browser capture holds its pages escaped, which may not parse as markup. It then has no title."""
    from auditor.parsing import markup  # slow to load, and most files are not pages

    with path.open("rb") as file:
        head = file.read(HEAD_BYTES)
    try:
        return markup.select(markup.parse(head), "title") or ""
    except SourceError:
        return ""


def _host(url: str) -> str:
    return (urlsplit(url).hostname or "").removeprefix("www.")


def _casino_named_in(host: str, workspace: Workspace) -> str | None:
    """The name is the domain without its ending, as in help.shuffle.com, or with it, as in bc.game."""
    domain = host.split(".")[-2:]
    return profiles.called(domain[0], workspace) or profiles.called("".join(domain), workspace)
