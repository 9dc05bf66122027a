"""`claim.changed` and `claim.conflict`: what an operator publishes stays the same, and agrees with itself."""

from collections.abc import Container, Iterator, Sequence
from decimal import Decimal, InvalidOperation
from itertools import combinations

from auditor.records import Claim, Finding, timestamp

ROUGHLY = Decimal("0.5")
"""Points of RTP that "about" allows either way."""

COMPARED = 20
"""The most versions of one fact that are compared, and the most values in each."""

_PER_CHAIN = ("anchor", "salt", "salt_block", "chain_length")


def judge(claims: Sequence[Claim], left_to_pages: Container[str | None]) -> Iterator[Finding]:
    """`claims` come oldest first. In the games `left_to_pages`, the profile does not give every chain's anchor."""
    claims = list(_without_candidates(claims))
    yield from _changes(claims)
    current: dict[tuple[str, str | None], dict[str, list[Claim]]] = {}
    for claim in claims:
        incomplete = (claim.kind, claim.method) == ("anchor", "profile") and claim.game in left_to_pages
        if claim.changed_at is None and not incomplete:
            source = "profile" if claim.method == "profile" else claim.source
            current.setdefault((claim.kind, claim.game), {}).setdefault(source, []).append(claim)
    # A page that moved on to a new chain is a change, not a conflict.
    moved = {(c.kind, c.source) for c in claims if c.kind in _PER_CHAIN and c.changed_at and c.method != "profile"}
    for (kind, _), sources in current.items():
        steady = (each for source, each in sources.items() if (kind, source) not in moved and len(each) <= COMPARED)
        distinct: dict[frozenset[object], list[Claim]] = {}
        for each in steady:
            distinct.setdefault(frozenset((c.value, c.approximate, bool(c.condition)) for c in each), each)
        if pair := next(
            (pair for pair in combinations(list(distinct.values())[-COMPARED:], 2) if _disagree(*pair)), None
        ):
            yield _conflict(pair[0][-1], pair[1][-1])


def _without_candidates(claims: Sequence[Claim]) -> Iterator[Claim]:
    """Once a selector gives a page's anchor, those in its prose only stand ready for a new chain."""
    selected = set[str]()
    for claim in claims:
        if (claim.kind, claim.method) == ("anchor", "selector"):
            selected.add(claim.source)
        elif claim.kind == "anchor" and claim.method != "profile" and claim.source in selected:
            continue
        yield claim


def _changes(claims: Sequence[Claim]) -> Iterator[Finding]:
    """The latest change of each fact on each page."""
    history: dict[tuple[str, str | None, str], list[Claim]] = {}
    for claim in claims:
        if claim.method != "profile":
            history.setdefault((claim.kind, claim.game, claim.source), []).append(claim)
    for (kind, game, source), versions in history.items():
        new = versions[-1]
        earlier = [old for old in versions if old.first_seen != new.first_seen and old.value != new.value]
        # An anchor that is added beside the old one is news too.
        replaced = [old for old in earlier if old.changed_at or kind == "anchor"]
        if replaced and new.first_seen and (when := replaced[-1].changed_at or new.first_seen):
            old = replaced[-1]
            values = {"kind": kind, "before": old.value, "after": new.value, "source": source, "quote": new.quote}
            values["changed_at"] = timestamp(when)
            name = f"changed:{kind}:{game}:{source}:{when.isoformat()}"
            yield _finding("claim.changed", old, new, values, name)


def _disagree(ones: list[Claim], others: list[Claim]) -> bool:
    """Whether two sources have no value in common."""
    comparable = [(a, b) for a in ones for b in others if bool(a.condition) == bool(b.condition)]
    return bool(comparable) and not any(_agree(one, other) for one, other in comparable)


def _agree(one: Claim, other: Claim) -> bool:
    if one.kind == "max_win" and one.value.split()[1:] != other.value.split()[1:]:
        return True  # different currencies cannot be compared
    if one.kind != "rtp":
        return one.value.lower().removeprefix("0x") == other.value.lower().removeprefix("0x")
    try:
        (low, high), (other_low, other_high) = _interval(one), _interval(other)
        return low <= other_high and other_low <= high
    except InvalidOperation:
        return one.value == other.value


def _interval(claim: Claim) -> tuple[Decimal, Decimal]:
    ends, slack = [Decimal(end) for end in claim.value.split("..")], ROUGHLY * claim.approximate
    return min(ends) - slack, max(ends) + slack


def _conflict(one: Claim, other: Claim) -> Finding:
    values = {"kind": one.kind, "value": one.value, "other_value": other.value}
    values |= {"source": _name(one), "other_source": _name(other)}
    name = f"conflict:{one.kind}:{one.game}:{one.value}:{other.value}"
    return _finding("claim.conflict", one, other, values, name)


def _name(claim: Claim) -> str:
    return f"the profile ({claim.source})".removesuffix(" ()") if claim.method == "profile" else claim.source


def _finding(check: str, one: Claim, other: Claim, values: dict[str, str], name: str) -> Finding:
    origins = tuple(sorted({one.origin, other.origin}))
    snapshots = tuple(dict.fromkeys(filter(None, (one.snapshot, other.snapshot))))
    incidents = (name,) if check == "claim.changed" else ()
    return Finding(check, "warn", f"{check}.warn", one.game, None, values, origins, snapshots, name, incidents)
