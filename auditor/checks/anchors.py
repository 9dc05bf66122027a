"""`chain.anchor`, `chain.replaced` and `chain.remaining`: the rounds stay on the chain that was committed to."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from auditor.checks import commands
from auditor.checks.lineup import sightings
from auditor.checks.standing import Standing, incident, most_telling
from auditor.checks.tally import Piece
from auditor.records import WORST_FIRST, Finding, timestamp

RUNNING_OUT = 0.02
"""The share of a chain left at which to warn."""


def anchor(standing: Standing) -> Finding:
    check, chain, pieces = "chain.anchor", standing.chain, standing.pieces
    if standing.main and standing.links is not None:
        return standing.finding(check, "pass", "pass", _reached(standing, standing.main), [standing.main])
    walked = most_telling([piece for piece in pieces if standing.is_exhausted(piece)])
    if not chain.anchor and (standing.main or not chain.known or not walked):
        return standing.finding(check, "unchecked", "none", {"links": None}, pieces)
    if not walked:
        return standing.finding(check, "unchecked", "unwalked", {"links": None}, pieces)
    first = max(walked, key=lambda piece: piece.seen.size > 1)
    published = standing.hash_at(first, first.seen.first)
    values = {
        "links": None,
        "first_bad_round": first.shown(first.low),
        "published": published,
        "expected": chain.anchor or max(chain.known, key=lambda known: known.round).hash,
        "limit": chain.walk_limit,
        "command": commands.look_up(standing.casino, chain, published),
        "doubt": standing.doubt(first),
    }
    key = "missed" if chain.anchor else "missed_known"
    return standing.finding(check, "fail", key, values, walked, [standing.incident(first)])


def _reached(standing: Standing, main: Piece) -> dict[str, Any]:
    stored = _first_stored(standing, standing.chain.anchor)
    others = (piece.first_crawled for pieces in standing.tally.pieces.values() for piece in pieces.values())
    # Only if we were already watching can we say that no round of it was played before the anchor was out.
    proved = bool(stored and main.first_crawled and stored < main.first_crawled) and any(
        stored and time and time <= stored for time in others
    )
    return {
        "links": standing.links,
        "newest_round": main.shown(main.high),
        "anchor": standing.chain.anchor,
        "anchor_first_seen": stored and timestamp(stored),
        "timing": "proved" if proved else "unproved",
    }


def _first_stored(standing: Standing, value: str | None) -> datetime | None:
    times = (claim.first_seen for claim in standing.claims if claim.kind == "anchor" and claim.value == value)
    return min(filter(None, times), default=None)


def replaced(standing: Standing) -> Finding | None:
    """The worst of what became of this chain. None if it has no rounds, and no chain follows it."""
    findings = list(_successions(standing))
    if replacements := most_telling(standing.replacements):
        first = replacements[0]
        values = _break(standing, first) | {"doubt": standing.doubt(first)}
        findings.append(
            standing.finding("chain.replaced", "fail", "swap", values, replacements, [standing.incident(first)])
        )
    elif standing.main:
        findings.append(standing.finding("chain.replaced", "pass", "pass", {}, [standing.main]))
    return min(findings, key=lambda finding: WORST_FIRST.index(finding.outcome), default=None)


def _successions(standing: Standing) -> Iterator[Finding]:
    """Rounds reached an anchor that only a page has given. Was it up before they began?"""
    for chain in standing.lineup.chains:
        piece = next((piece for piece in standing.tally.of(chain.id) if piece.main), None)
        if piece is None or standing.lineup.predecessors.get(chain.id) != standing.chain.id:
            continue
        began = piece.first_crawled or piece.last_seen
        new, old = sightings(standing.claims, chain.anchor)[0], sightings(standing.claims, standing.chain.anchor)[1]
        values = _break(standing, piece) | {"new_anchor": chain.anchor, "new_chain": chain.id}
        names = [standing.incident(piece)]
        if piece.basis == "links" and (last := _last_round_before(standing, piece)) is not None:
            # Counted from its own anchor it would be round 1, which is an innocent round of the chain before.
            values |= {"first_bad_round": last + 1, "round_inferred": True}
            names = [incident(chain.game, last + 1, None)]
        if new and began and new < began:
            yield standing.finding("chain.replaced", "pass", "announced", {"new_chain": chain.id}, [piece])
        elif new and old and piece.first_crawled and old >= piece.first_crawled < new:
            values["doubt"] = standing.doubt(piece)
            yield standing.finding("chain.replaced", "fail", "late_anchor", values, [piece], names)
        else:
            yield standing.finding("chain.replaced", "warn", "order_unknown", values, [piece], names)


def _last_round_before(standing: Standing, piece: Piece) -> int | None:
    """The newest round of the game's chain that was in play when this piece was first crawled."""
    if (began := piece.first_crawled) is None:
        return None
    earlier = [
        (other.first_crawled, other.high)
        for chain in standing.lineup.chains
        for other in standing.tally.of(chain.id)
        if chain.game == standing.chain.game and other.main and other is not piece and other.basis != "none"
        if other.first_crawled and other.first_crawled <= began
    ]
    return max(earlier)[1] if earlier else None


def _break(standing: Standing, piece: Piece) -> dict[str, Any]:
    """Where the good rounds end and this piece begins, with both hashes."""
    chain, published = standing.chain, standing.hash_at(piece, piece.seen.first)
    good = standing.reference if standing.reference is not piece else None
    last = None if piece.renumbered else standing.last_good_round(piece.low)
    expected = next((known.hash for known in chain.known if known.round == last), None)
    if expected is None and good:
        position = good.seen.last - (0 if last is None else max(0, good.high - last))
        last, expected = good.shown(good.number_at(position)), standing.hash_at(good, position)
    if piece.numbered and last is not None and 0 < piece.low - last <= chain.walk_limit:
        command = commands.hash_back(standing.casino, chain, published, piece.low - last)
    else:
        command = commands.look_up(standing.casino, chain, published)
    return {
        "last_good_round": last,
        "first_bad_round": piece.shown(piece.low),
        "rounds": piece.seen.size,
        "published": published,
        "expected": expected or chain.anchor,
        "command": command,
        **({"round_inferred": True} if not piece.numbered and piece.basis == "round" else {}),
    }


def remaining(standing: Standing) -> Finding | None:
    chain = standing.chain
    in_play = chain.current or chain.id in standing.tally.advanced
    if standing.links is None or chain.length is None or not in_play:
        return None
    if standing.links > chain.length:
        beyond = {"remaining": 0, "length": chain.length, "links": standing.links}
        return standing.finding("chain.remaining", "warn", "beyond", beyond, incidents=[f"beyond:{chain.id}"])
    left = chain.length - standing.links
    low = left <= RUNNING_OUT * chain.length
    values = {"remaining": left, "length": chain.length}
    return standing.finding("chain.remaining", "warn" if low else "pass", "low" if low else "pass", values)
