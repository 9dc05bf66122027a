"""Holds a report to an expectation."""

from collections.abc import Iterator

from auditor import Finding, Report

from scenarios.script import Expectation, OneOf

RECOMPUTING = ("round.crash_point", "bet.outcome")


def faults(report: Report, expected: Expectation) -> Iterator[str]:
    """Each way in which the report is wrong."""
    troubles = [each for each in report.findings if each.outcome in ("fail", "warn")]
    if expected.check and not any(_is_the_one(each, expected) for each in troubles):
        found = ", ".join(map(_brief, troubles)) or "nothing"
        yield f"no {expected.check} {expected.outcome} with {dict(expected.values)}; found {found}"
    for each in troubles:
        harmless = each.outcome == "warn" and each.check in expected.harmless
        if not (harmless or _is_the_one(each, expected) or _is_an_echo(each, expected)):
            yield f"unexpected {_brief(each)}: {each.message}"
    if report.verdict not in expected.verdicts:
        yield f"the verdict is {report.verdict}"
    compared = sum(each.values["compared"] for each in report.findings if each.check in RECOMPUTING)
    if expected.compared not in (None, compared):
        yield f"{compared} results were compared, not {expected.compared}"
    if expected.last_round not in (None, *(game.last_round for game in report.games)):
        yield f"the verdict does not end at round {expected.last_round}"


def _is_the_one(finding: Finding, expected: Expectation) -> bool:
    same = (finding.check, finding.outcome) == (expected.check, expected.outcome)
    agrees = (
        finding.values.get(key) in (value if isinstance(value, OneOf) else [value])
        for key, value in expected.values.items()
    )
    return same and all(agrees) and bool(finding.message and finding.incidents)


def _is_an_echo(finding: Finding, expected: Expectation) -> bool:
    """It must name a round that was tampered with."""
    values = finding.values
    names = [values.get(key) for key in ("first_bad_round", "id", "hash", "published")]
    if expected.countable and names[0] is not None:
        return finding.check in expected.echoes and names[0] in expected.guilty
    names.append(f"{values.get('commitment')}:{values.get('nonce')}")
    return finding.check in expected.echoes and any(name in expected.guilty for name in names)


def _brief(finding: Finding) -> str:
    where = finding.values.get("first_bad_round", finding.values.get("nonce"))
    return f"{finding.key} {finding.outcome}" + f" at {where}" * (where is not None)
