"""Reports to pages: HTML, Markdown and JSON for each casino, and an index."""

import json
import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from auditor import messages
from auditor.errors import WorkspaceError
from auditor.records import Period, Report
from auditor.reports import filters
from auditor.version import VERSION


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__name__),
        autoescape=jinja2.select_autoescape(["html.j2"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= filters.ALL
    environment.globals |= {"text": messages.text, "version": VERSION}
    return environment


def write_casino(folder: Path, report: Report) -> None:
    _write(folder / report.casino / "report.json", _json(report.to_json()))
    for name, template in (("index.html", "casino.html.j2"), ("report.md", "casino.md.j2")):
        _write(folder / report.casino / name, _templates().get_template(template).render(report=report))


def write_index(folder: Path, reports: Sequence[Period]) -> None:
    reports = sorted(reports, key=lambda report: (report.verdict != "failed", report.name.casefold()))
    summary = [{"casino": report.casino, "name": report.name, "verdict": report.verdict} for report in reports]
    _write(folder / "index.json", _json({"version": VERSION, "casinos": summary}))
    for name in ("index.html", "index.md"):
        _write(folder / name, _templates().get_template(f"{name}.j2").render(reports=reports))


def _json(value: Any) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False) + "\n"


def _write(path: Path, content: str) -> None:
    """A reader sees the old page or the new one, never half of either."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(content, encoding="utf-8", errors="replace")
        draft.replace(path)
    except OSError as problem:
        raise WorkspaceError(f"{path}: {problem.strerror}. Check the disk and the folder's permissions.") from None
