"""`chain.position`: no links were thrown away between rounds."""

from itertools import zip_longest
from typing import Any

from auditor.checks import commands
from auditor.checks.standing import Standing, incident
from auditor.checks.tally import Piece
from auditor.records import Finding, multiplier

CHECK = "chain.position"
LISTED = 50
_EVIDENCE = ("published", "expected", "command")


def judge(standing: Standing) -> Finding | None:
    good = standing.reference
    if good is None or not good.hashed:
        return None
    if not good.numbered:
        return standing.finding(CHECK, "unchecked", "unnumbered", {"skipped_links": 0}, [good])
    landmarks = standing.survey.landmarks(standing.chain, standing.strand(good))
    stretches = sorted([*good.stretches(), *((number, number, number - at) for number, at in landmarks)])
    skips: list[dict[str, Any]] = []
    reach = stretches[0]
    for stretch, following in zip_longest(stretches, stretches[1:]):
        first, last, offset = stretch
        # A lone round out of step, where the next is back in step, is misnumbered rather than a skip.
        if first == last and following and following[2] == reach[2]:
            continue
        if offset < reach[2] and first > reach[1]:
            skips.append(_skip(standing, good, reach, stretch, with_results=len(skips) < LISTED))
            latest = reach, stretch
        reach = stretch if last >= reach[1] else reach
    if not skips:
        return standing.finding(CHECK, "pass", "pass", {"skipped_links": 0}, [good])
    values = {"skipped_links": sum(skip["links"] for skip in skips), "skips": skips[:LISTED]}
    values |= {key: skips[0][key] for key in _EVIDENCE}
    values |= {"first_bad_round": skips[0]["before_round"], "last_good_round": skips[0]["after_round"]}
    if len(skips) > 1:
        newest = _skip(standing, good, *latest, with_results=True)
        values["latest"] = {"round": newest["before_round"], **{key: newest[key] for key in _EVIDENCE}}
    names = [incident(standing.chain.game, skip["before_round"], None) for skip in (skips[0], skips[-1])]
    return standing.of_offset(standing.finding(CHECK, "warn", "skipped", values, [good], names), good, latest[1][2])


def _skip(
    standing: Standing, good: Piece, before: tuple[int, int, int], after: tuple[int, int, int], with_results: bool
) -> dict[str, Any]:
    low, high = before[1] - before[2], after[0] - after[2]
    skip: dict[str, Any] = {"after_round": before[1], "before_round": after[0], "links": before[2] - after[2]}
    if with_results:
        skip |= {"published": standing.hash_at(good, high), "expected": standing.hash_at(good, low)}
        skip["command"] = commands.hash_back(standing.casino, standing.chain, skip["published"], high - low)
    if with_results and after[0] == before[1] + 1:  # then every hash in between went unplayed
        era = standing.chain.era_at(after[0])
        hashes = standing.atlas.hashes_at(standing.strand(good), range(low + 1, high)[:LISTED])
        skip["unplayed"] = [
            {"hash": value.hex(), "crash_point": era and multiplier(era.recipe.crash_point(value))}
            for _, value in sorted(hashes.items())
        ]
    return skip
