"""From findings to verdicts. There is no score: a verdict says how much was proved."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from auditor.records import Finding, GameVerdict, Verdict

Judgement = tuple[list[Finding], list[GameVerdict]]

_PROOFS = ("chain.link", "chain.anchor", "round.crash_point")


def of_game(findings: Sequence[Finding], observed: bool) -> Verdict:
    """`findings` are those that rest on observed rounds, or on the profile's known rounds if there are none."""
    if any(finding.outcome == "fail" for finding in findings):
        return "failed"
    proofs = [finding for finding in findings if finding.check in _PROOFS]
    if not any(finding.outcome == "pass" or finding.values.get("compared") for finding in proofs):
        return "unverified"
    gaps = any(_leaves_a_gap(finding) for finding in proofs)
    # A warning that a person must hear of is one that going quiet, or a guess, could be hiding behind.
    alarms = any(finding.incidents and not finding.check.startswith("claim.") for finding in findings)
    return "verified" if observed and not gaps and not alarms else "partial"


def _leaves_a_gap(finding: Finding) -> bool:
    if finding.key == "chain.link.derived":  # a derived hash is on the chain by construction
        return False
    return finding.outcome == "unchecked" or bool(finding.values.get("uncomputed"))


def of_casino(games: Sequence[GameVerdict]) -> Verdict:
    """The worst among the games that were crawled or imported; with none, among those with known rounds."""
    counted = [g for g in games if g.observed or g.verdict == "failed"] or [g for g in games if g.rounds]
    return min((game.verdict for game in counted), key=get_args(Verdict).index, default="unverified")


def combine(of_chains: Judgement, of_bets: Judgement) -> Judgement:
    """A game judged both ways gets the worse verdict. Known rounds give way to observed bets."""
    games = {game.game: game for game in of_chains[1]}
    for game in of_bets[1]:
        if (other := games.get(game.game)) and (other.observed or other.verdict == "failed"):
            game = replace(other, verdict=of_casino([other, game]), observed=True, rounds=other.rounds + game.rounds)
        games[game.game] = game
    return [*of_chains[0], *of_bets[0]], list(games.values())
