"""`rtp.claim`: the RTP that is claimed, the one derived from the rules, and the one observed.

There is one finding for each game. It is about the version in use, unless some rows were played under a past one.
"""

from collections.abc import Iterator, Sequence
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from typing import Any

from auditor.checks import return_wording, rtp_history, versions
from auditor.checks.claims import ROUGHLY, with_inherited
from auditor.checks.evidence import Evidence
from auditor.games.odds import crash, side_bets
from auditor.games.odds.returns import SettingReturn
from auditor.messages import Phrase, worded_rtp
from auditor.parsing.claims.bounds import is_ceiling
from auditor.profiles import returns
from auditor.profiles.returns import GameReturn
from auditor.recipes.crash import Formula
from auditor.records import Claim, Finding, Outcome, multiplier

CHECK = "rtp.claim"
MARGIN = Decimal("0.1")
"""Points by which the derived RTP may fall under the claim."""
TARGETS = (101, 150, 200, 500, 1000, 10000)


def judge(evidence: Evidence) -> Iterator[Finding]:
    claims = _claims_in_force(evidence)
    own_games = versions.games_to_judge(evidence)
    by_game: dict[str, list[GameReturn]] = {}
    for game in own_games:
        for version in returns.of_game(evidence.casino.profile, game):
            by_game.setdefault(version.game, []).append(version)
    for claim in claims:
        if claim.game:
            by_game.setdefault(claim.game, [])
    for game, of_game in by_game.items():
        if game in own_games or not evidence.files_only:
            yield _of_game(evidence, game, of_game, _claim_about(game, claims))


def _claims_in_force(evidence: Evidence) -> list[Claim]:
    """Only a workspace stores the profile's own claims, so they are added when files alone are judged."""
    claims = with_inherited(evidence)
    if evidence.files_only:
        claims.extend(evidence.casino.profile.stated_claims())
    standing = [claim for claim in claims if claim.kind == "rtp" and not claim.changed_at]
    return [claim for claim in standing if _is_a_percentage(claim)]


def _is_a_percentage(claim: Claim) -> bool:
    try:
        return bool(0 <= _low_end(claim) <= 1000)
    except InvalidOperation:
        return False


def _low_end(claim: Claim) -> Decimal:
    return Decimal(claim.value.partition("..")[0])


def _claim_about(game: str, claims: Sequence[Claim]) -> Claim | None:
    """A claim about the game wins, then one about all games, which does not cover a side bet.

    Within each, a page wins, then the profile. Of "100% at first, then 99%", the lasting figure is the claim.
    """
    relevant = [claim for claim in claims if claim.game == game]
    if not relevant and game not in side_bets.BETS:
        relevant = [claim for claim in claims if claim.game is None]
    return min(relevant, key=lambda claim: (claim.method == "profile", _low_end(claim)), default=None)


def _of_game(evidence: Evidence, game: str, of_game: Sequence[GameReturn], claim: Claim | None) -> Finding:
    judged = _version_to_judge(evidence, game, of_game)
    past = [version for version in of_game if version.until and version is not judged]
    outcome, key = _outcome(claim, judged, past)

    values = _claim_values(claim)
    values["derived_percent"] = None
    values["observed_percent"] = _observed(evidence, game)
    remarks = []
    if judged:
        values |= _derived_values(judged)
        remarks += _about_the_figure(judged)
        remarks.append(_cost(judged.headline))
    if claim and judged and outcome == "warn":
        claimed_cost = 10 * float(100 - _low_end(claim))
        values["extra_cost_per_1000"] = round(judged.headline.cost_per_1000 - claimed_cost, 2)
        remarks.append(Phrase("rtp.extra_cost", cost=values["extra_cost_per_1000"]))

    current = _current(of_game)
    if current and judged is not current:
        values["current_percent"] = current.headline.percent
        remarks.append(Phrase("rtp.claim.current_version", percent=current.headline.percent))
    if past:
        values["past_versions"] = [_past_values(version, claim) for version in past]
        remarks += map(_about_a_past_version, past)
    is_confirmed = all(version.confirmed for version in ([judged] if judged else past))
    if not is_confirmed:
        remarks.append(Phrase("note.rules_unconfirmed"))
    if "facts_from" in values:
        remarks.append(Phrase("note.facts_from", facts_from=values["facts_from"]))

    return Finding(
        CHECK,
        outcome,
        key,
        game,
        values=values,
        origins=(claim.origin,) if claim else (),
        snapshots=(claim.snapshot,) if claim and claim.snapshot else (),
        remarks=tuple(remarks),
        checked=int(outcome != "unchecked" and is_confirmed),
    )


def _current(of_game: Sequence[GameReturn]) -> GameReturn | None:
    return next((version for version in of_game if version.until is None), None)


def _version_to_judge(evidence: Evidence, game: str, of_game: Sequence[GameReturn]) -> GameReturn | None:
    """Of the past versions that rows were played under, the one that paid least. With none, the one in use."""
    schemes = versions.ended_but_played(evidence, game)
    played = [version for version in of_game if versions.is_among(version.scheme, schemes)]
    return min(played, key=lambda version: version.headline.percent, default=_current(of_game))


def _outcome(claim: Claim | None, judged: GameReturn | None, past: Sequence[GameReturn]) -> tuple[Outcome, str]:
    """With the key of the finding's first sentence."""
    if judged is None:
        return "unchecked", f"{CHECK}.only_past" if past else f"{CHECK}.underived"
    ending = ".past" if judged.until else ""
    if claim is None:
        return "unchecked", f"{CHECK}.unclaimed{ending}"
    outcome: Outcome = "warn" if _falls_short(judged, claim) else "pass"
    return outcome, f"{CHECK}.{outcome}{ending}"


def _falls_short(version: GameReturn, claim: Claim) -> bool:
    """A range is held to its low end, and "up to" to the best setting. A simulation must be short all through."""
    held = version.best if is_ceiling(claim.condition) else version.headline
    at_most = held.interval_percent[1] if held.interval_percent else held.percent
    allowance = MARGIN + ROUGHLY if claim.approximate else MARGIN
    return Decimal(str(at_most)) < _low_end(claim) - allowance


def _observed(evidence: Evidence, game: str) -> float | None:
    of_rounds = rtp_history.observed_percent(evidence, game)
    if of_rounds is not None:
        return of_rounds
    totals = evidence.bets.games.get(game)
    if totals is None or not totals.staked or totals.payout.mismatched:
        return None
    return round(100 * totals.returned / totals.staked, 4)


def _claim_values(claim: Claim | None) -> dict[str, Any]:
    if claim is None:
        return {"claimed_percent": None}
    values = {"claimed_percent": float(_low_end(claim)), "claim": worded_rtp(claim.value, claim.approximate)}
    if claim.source and claim.origin == "third-party":
        values["facts_from"] = claim.source
    return values


def _derived_values(version: GameReturn) -> dict[str, Any]:
    values = {
        **_figures(version),
        "worst_setting": dict(version.worst.setting),
        "worst_percent": version.worst.percent,
        "best_percent": version.best.percent,
        "assumption": version.assumption,
        "confirmed": version.confirmed,
    }
    if version.formula:
        values["by_target"] = {multiplier(target): _at_target(version.formula, target) for target in TARGETS}
        values["limit_percent"] = version.limit_percent
    if version.scheme and version.until:
        values["period"] = return_wording.period_of(version.scheme)
    return values


def _figures(version: GameReturn) -> dict[str, Any]:
    headline = version.headline
    values = {
        **versions.dates(version.scheme),
        "derived_percent": headline.percent,
        "setting": dict(headline.setting),
        "cost_per_1000": headline.cost_per_1000,
    }
    if headline.interval:
        values["interval_percent"] = headline.interval_percent
    return values


def _past_values(version: GameReturn, claim: Claim | None) -> dict[str, Any]:
    return {**_figures(version), "short": claim is not None and _falls_short(version, claim)}


def _at_target(formula: Formula, hundredths: int) -> float:
    return round(100 * float(crash.rtp(formula, Fraction(hundredths, 100))), 4)


def _about_the_figure(version: GameReturn) -> list[Phrase]:
    """Which setting it is for, what it assumes, and how sure it is."""
    remarks = []
    if version.varies and version.headline is version.worst:
        setting = return_wording.of_setting(version.what_decides(version.worst))
        remarks.append(Phrase("rtp.claim.worst", setting=setting, best_percent=version.best.percent))
    if version.assumption:
        remarks.append(return_wording.of_assumption(version))
    return remarks + return_wording.of_simulation(version.headline)


def _cost(found: SettingReturn) -> Phrase:
    if found.cost_per_1000 < 0:
        return Phrase("rtp.gain", gain=-found.cost_per_1000)
    return Phrase("rtp.cost", cost=found.cost_per_1000)


def _about_a_past_version(version: GameReturn) -> Phrase:
    assert version.scheme is not None
    period = return_wording.period_of(version.scheme)
    headline = version.headline
    if not version.varies:
        return Phrase("rtp.claim.past_version", period=period, percent=headline.percent)
    setting = return_wording.of_setting(version.what_decides(headline))
    return Phrase("rtp.claim.past_version_at", period=period, percent=headline.percent, setting=setting)
