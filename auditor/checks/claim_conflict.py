"""`claim.conflict`: two sources, the profile included, have no value in common for one fact."""

from collections.abc import Iterator, Sequence
from decimal import Decimal, InvalidOperation
from itertools import combinations, product
from typing import TypedDict

from auditor.checks import claims
from auditor.checks.evidence import Evidence
from auditor.messages import Phrase
from auditor.profiles import fact_values
from auditor.records import Claim, Finding

CHECK = "claim.conflict"

MOST_COMPARED = 20
"""The most sources of one fact that are compared, and the most values from each."""

_FACTS_OF_ONE_CHAIN = ("anchor", "salt", "salt_block", "chain_length")

Statement = list[Claim]
"""The values that one source now gives for one fact."""


class Values(TypedDict):
    kind: str
    value: str
    other_value: str
    source: str
    other_source: str


def judge(evidence: Evidence) -> Iterator[Finding]:
    """A limit is a fact of its own in each currency."""
    by_fact: dict[tuple[str, str | None, str], dict[str, Statement]] = {}
    for claim in _comparable_claims(evidence):
        source = "profile" if claim.method == "profile" else claim.source
        by_source = by_fact.setdefault((claim.kind, claim.game, fact_values.currency(claim.kind, claim.value)), {})
        by_source.setdefault(source, []).append(claim)
    for by_source in by_fact.values():
        for one, other in combinations(_distinct(list(by_source.values())), 2):
            if _disagree(one, other):
                yield _conflict(one[-1], other[-1])
                break


def _comparable_claims(evidence: Evidence) -> Iterator[Claim]:
    in_force = claims.in_force(claims.with_inherited(evidence))
    games_left_to_pages = {chain.game for chain in evidence.casino.profile.chains if chain.is_blank}
    # A page that has moved on to a new chain has changed. It is not in conflict.
    moved_on = set()
    for claim in in_force:
        if claim.changed_at and claim.method != "profile" and claim.kind in _FACTS_OF_ONE_CHAIN:
            moved_on.add((claim.kind, claim.source))
    for claim in in_force:
        if claim.changed_at or claims.is_from_feed(claim, evidence.casino.profile):
            continue
        if claim.method != "profile" and (claim.kind, claim.source) in moved_on:
            continue
        # Where the profile leaves an anchor to the page, its own list of anchors is not meant to be whole.
        if claim.method == "profile" and claim.kind == "anchor" and claim.game in games_left_to_pages:
            continue
        yield claim


def _distinct(statements: Sequence[Statement]) -> list[Statement]:
    by_content: dict[frozenset[object], Statement] = {}
    for statement in statements:
        if len(statement) <= MOST_COMPARED:
            content = frozenset((claim.value, claim.approximate, bool(claim.condition)) for claim in statement)
            by_content.setdefault(content, statement)
    return list(by_content.values())[-MOST_COMPARED:]


def _disagree(ones: Statement, others: Statement) -> bool:
    """A figure that holds on a condition is compared only with another such figure."""
    pairs = [(one, other) for one, other in product(ones, others) if bool(one.condition) == bool(other.condition)]
    if not pairs:
        return False
    return not any(_agree(one, other) for one, other in pairs)


def _agree(one: Claim, other: Claim) -> bool:
    if one.kind == "rtp":
        return _returns_overlap(one, other)
    return one.value.lower().removeprefix("0x") == other.value.lower().removeprefix("0x")


def _returns_overlap(one: Claim, other: Claim) -> bool:
    try:
        low, high = _interval(one)
        other_low, other_high = _interval(other)
        return low <= other_high and other_low <= high
    except InvalidOperation:
        return one.value == other.value


def _interval(claim: Claim) -> tuple[Decimal, Decimal]:
    ends = [Decimal(end) for end in claim.value.split("..")]
    if claim.approximate:
        return min(ends) - claims.ROUGHLY, max(ends) + claims.ROUGHLY
    return min(ends), max(ends)


def _conflict(one: Claim, other: Claim) -> Finding:
    values = Values(
        kind=one.kind,
        value=one.value,
        other_value=other.value,
        source=_source_name(one),
        other_source=_source_name(other),
    )
    return Finding(
        CHECK,
        "warn",
        f"{CHECK}.rtp" if one.kind == "rtp" else f"{CHECK}.warn",
        one.game,
        values=values,
        origins=claims.origins_of(one, other),
        snapshots=claims.snapshots_of(one, other),
        subject=f"conflict:{one.kind}:{one.game}:{one.value}:{other.value}",
    )


def _source_name(claim: Claim) -> str:
    if claim.method != "profile":
        return claim.source
    if claim.source:
        return Phrase("claim.conflict.profile_citing", source=claim.source)
    return Phrase("claim.conflict.profile")
