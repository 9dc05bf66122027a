"""What goes where in a report."""

from collections.abc import Iterable, Mapping, Sequence

from auditor.records import Acknowledgement, Claim, Finding, Period, Report

_OUTCOMES = ("fail", "warn", "pass", "unchecked")
_FAMILIES = ("rtp", "salt", "claim", "source")


def grouped(findings: Iterable[Finding]) -> dict[str, list[Finding]]:
    """Fairness, changed claims and our own health are kept apart. Every failure comes first."""
    groups: dict[str, list[Finding]] = {key: [] for key in (*_OUTCOMES, *_FAMILIES)}
    for finding in findings:
        family = finding.check.partition(".")[0]
        groups[family if family in _FAMILIES and finding.outcome != "fail" else finding.outcome].append(finding)
    return groups


def warned(groups: Mapping[str, Sequence[Finding]]) -> dict[str, str]:
    """Each check that warns, with the group that it is in."""
    return {each.check: key for key, group in groups.items() for each in group if each.outcome == "warn"}


def notes_on(finding: Finding, report: Report) -> list[Acknowledgement]:
    return [each for each in report.acknowledgements if each.note and set(each.events) & set(finding.events)]


def other_notes(report: Report) -> list[Acknowledgement]:
    """Those that stand beside no finding: on an alert that has been resolved, or on a source."""
    shown = {note for each in report.findings if each.check != "source.health" for note in notes_on(each, report)}
    return [note for note in report.acknowledgements if note.note and note not in shown]


def shown_claims(claims: Iterable[Claim]) -> list[Claim]:
    """A value that the user has since corrected in the profile says nothing about the casino."""
    return [claim for claim in claims if not (claim.method == "profile" and claim.changed_at)]


def headline(period: Period) -> tuple[str, float | None, float | None]:
    """The game whose RTP the index shows, with its claimed and derived figures: crash, or the best documented."""
    games = [(game, *figures) for game, figures in period.returns.items()]
    return min(games, key=lambda each: (each[0] != "crash", each.count(None)), default=("", None, None))
