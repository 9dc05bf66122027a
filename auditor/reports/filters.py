"""Template filters. Whatever came from a page, a file or a profile stays text."""

import re
from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any

from markupsafe import Markup, escape

from auditor import messages
from auditor.records import Claim, Finding, GameVerdict, Period

_HASH = re.compile(r"\b(?:0x)?[0-9a-f]{64,128}\b")


def markdown(value: object) -> str:
    """One line of inert text."""
    text = re.sub(r"([\\`*_\[\]|#~$])", r"\\\1", " ".join(str(value).split()))
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def with_hashes(value: str) -> Markup:
    """HTML with each hash in a fixed-width font."""
    return Markup(_HASH.sub(r"<code>\g<0></code>", str(escape(value))))


def day(moment: datetime | None) -> str:
    return moment.strftime("%Y-%m-%d") if moment else "—"


def minute(moment: datetime | None) -> str:
    return moment.strftime("%Y-%m-%d %H:%M UTC") if moment else "—"


def coverage(game: GameVerdict) -> str:
    if not game.rounds:
        return "none"
    span = f", {game.first_round} to {game.last_round}" if game.first_round != game.last_round else ""
    return f"{game.rounds:,}{'' if game.observed else ' known'}{span}"


def rounds(period: Period) -> str:
    return f"{period.rounds:,}{'' if period.observed else ' known'}" if period.rounds else "none"


def attention(period: Period) -> str:
    return ", ".join(period.attention) or "—"


def scope(finding: Finding) -> str:
    chain = finding.chain if finding.chain != finding.game else None
    return ", ".join(filter(None, (finding.game, chain and f"chain {chain}")))


def evidence(finding: Finding) -> list[tuple[str, str]]:
    """The values that a reader compares."""
    labels = {
        "first_bad_round": "Round",
        "client_seed": "Client seed",
        "nonce": "Nonce",
        "published": "Published",
        "computed": "Hashes back to",
        "expected": "Expected",
    }
    return [(label, str(finding.values[key])) for key, label in labels.items() if finding.values.get(key) is not None]


def origins(finding: Finding) -> str:
    return " and ".join(messages.text(f"origin.{origin}") for origin in finding.origins)


def sections(findings: Iterable[Finding]) -> list[tuple[str, list[Finding]]]:
    """Fairness, changed claims and our own health are kept apart."""
    titles = {"fail": "What failed", "warn": "Warnings", "pass": "What was proved", "unchecked": "What was not proved"}
    titles |= {
        "rtp": "House edge",
        "salt": "Salts",
        "claim": "Changes and conflicts in what is published",
        "source": "Sources",
    }
    groups: dict[str, list[Finding]] = {key: [] for key in titles}
    for finding in findings:
        family = finding.check.partition(".")[0]
        groups[family if family in groups and finding.outcome != "fail" else finding.outcome].append(finding)
    return [(titles[key], group) for key, group in groups.items() if group]


def returns(findings: Iterable[Finding]) -> list[tuple[str, ...]]:
    """For each game: its name, then its claimed, derived and observed RTP."""
    rows = []
    for each in (finding for finding in findings if finding.check == "rtp.claim"):
        figures = (
            "—" if (value := each.values[f"{name}_percent"]) is None else f"{value:.2f}%"
            for name in ("derived", "observed")
        )
        rows.append(((each.game or "").replace("_", " "), each.values.get("claim", "—"), *figures))
    return rows


def claim_value(claim: Claim) -> str:
    value = claim.value
    if claim.kind == "rtp":
        value = " to ".join(f"{end}%" for end in value.split(".."))
    elif claim.kind == "chain_length" and value.isdecimal():
        value = f"{int(value):,}"
    return f"{'about ' * claim.approximate}{value}{f' ({claim.condition})' if claim.condition else ''}"


def claim_scope(claim: Claim) -> str:
    chain = claim.chain if claim.chain != claim.game else None
    return ", ".join(filter(None, (claim.game or "all", chain)))


def claim_source(claim: Claim) -> str:
    origin = messages.text(f"origin.{claim.origin}")
    if claim.method == "profile":
        return f"the profile, citing {origin} ({claim.source})" if claim.source else "the profile"
    return f"{origin} ({claim.source})"


def shown_claims(claims: Iterable[Claim]) -> list[Claim]:
    """A value that the user has since corrected in the profile says nothing about the casino."""
    return [claim for claim in claims if not (claim.method == "profile" and claim.changed_at)]


ALL: dict[str, Callable[..., Any]] = {
    each.__name__: each
    for each in (
        markdown,
        with_hashes,
        day,
        minute,
        coverage,
        rounds,
        attention,
        scope,
        evidence,
        origins,
        sections,
        returns,
        claim_value,
        claim_scope,
        claim_source,
        shown_claims,
    )
}
