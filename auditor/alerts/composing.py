"""Decides what is news, and words it. Several checks that see one event make one alert."""

import uuid
from collections.abc import Iterator, Sequence

from auditor import messages
from auditor.catalog import Casino
from auditor.records import Alert, Finding


def compose(casino: Casino, before: Sequence[Finding], after: Sequence[Finding]) -> Iterator[Alert]:
    """An alert for each incident not raised already, or now a failure, or now shown by more than a user's file."""
    told: dict[str, tuple[bool, bool]] = {}
    for finding in before:
        told |= {name: max(_weight(finding), told.get(name, (False, False))) for name in finding.incidents}
    news: dict[str, list[Finding]] = {}
    for finding in sorted(after, key=_weight, reverse=True):
        if fresh := [name for name in finding.incidents if name not in told or _weight(finding) > told[name]]:
            news.setdefault(fresh[0], []).append(finding)
    for name, findings in news.items():
        yield _alert(casino, name, findings)


def _weight(finding: Finding) -> tuple[bool, bool]:
    return not finding.rests_on_user_file, finding.outcome == "fail"


def _alert(casino: Casino, incident: str, findings: list[Finding]) -> Alert:
    first, uid = findings[0], uuid.uuid4().hex[:16]
    number = first.values.get("first_bad_round")
    if incident != first.incidents[0]:
        number = first.values["latest"]["round"]
    name = " ".join(casino.profile.name.split())
    title = messages.text(f"alert.{first.outcome}", name=name, casino=casino.slug, check=first.check)
    if number is not None:
        title += messages.text("alert.round", number=number)
    paragraphs = [title]
    for finding in findings:
        paragraphs.append(f"{finding.check} ({finding.outcome}, {finding.game or casino.slug}): {finding.message}")
        if command := finding.values.get("command"):
            paragraphs.append(messages.text("alert.redo", command=command))
    paragraphs.append(messages.text("alert.footer", casino=casino.slug, uid=uid))
    body, is_claim = "\n\n".join(paragraphs), first.check.startswith("claim.")
    return Alert(uid, casino.slug, "claim" if is_claim else "fairness", first.outcome, incident, title, body)
