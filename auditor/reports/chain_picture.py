"""Lays out the picture of a chain. Positions are percentages of its width, so that its text never shrinks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from auditor.checks.maps import MAX_STRETCHES
from auditor.messages import Language
from auditor.records import ChainMap

KINDS = ("verified", "unproved", "mismatched", "off", "gap", "unplaced", "ahead")
LISTED = 4
"""The most stretches of one kind that the key names."""
AHEAD = 14.0
"""The width of the rest of the chain, whatever its length."""


@dataclass(frozen=True)
class Stretch:
    kind: str
    first: int
    last: int
    x: float
    width: float


@dataclass(frozen=True)
class Label:
    text: str
    x: float

    @property
    def side(self) -> str:
        """Its `text-anchor`, which keeps it inside the picture."""
        return "start" if self.x < 25 else "end" if self.x > 75 else "middle"


@dataclass(frozen=True)
class Picture:
    stretches: list[Stretch]
    anchor: str
    """`anchor`, `anchor_unreached` or `no_anchor`."""
    trouble: Label | None
    """Points at the first break, or else at the first wrong result."""
    end: Label | None
    key: list[tuple[str, str]]
    """Each kind of stretch that is drawn, with its rounds."""
    notes: list[str]


def chain_picture(chain: ChainMap, language: Language) -> Picture:
    stretches = _placed(_runs(chain), chain)
    played = [each for each in stretches if each.kind != "ahead"]
    kinds = {kind: mine for kind in KINDS if (mine := [each for each in stretches if each.kind == kind])}
    return Picture(
        stretches,
        "anchor" if chain.anchor_round is not None else "anchor_unreached" if chain.anchor else "no_anchor",
        _trouble(kinds, chain, language),
        Label(str(played[-1].last), round(played[-1].x + played[-1].width, 2)) if chain.numbered else None,
        [(kind, _listed(mine, language) if chain.numbered else "") for kind, mine in kinds.items()],
        _notes(chain, played, language),
    )


def _runs(chain: ChainMap) -> list[tuple[str, int, int]]:
    """Every round from the anchor to the newest, as runs of one kind."""
    spans = (*chain.seen, *chain.off_chain, *chain.mismatched)
    edges = {edge for first, last in spans for edge in (first, last + 1)} | {chain.observed_round + 1}
    edges |= {number + 1 for number in (chain.anchor_round, chain.verified_round) if number is not None}
    if len(edges) == 1:
        edges.add(chain.observed_round)
    runs = []
    for kind, group in groupby(pairwise(sorted(edges)), key=lambda pair: _kind(chain, pair[0])):
        pairs = list(group)
        runs.append((kind, pairs[0][0], pairs[-1][1] - 1))
    return runs


def _kind(chain: ChainMap, number: int) -> str:
    def among(spans: Sequence[tuple[int, int]]) -> bool:
        return any(first <= number <= last for first, last in spans)

    proved = chain.verified_round is not None and number <= chain.verified_round
    if among(chain.off_chain):
        return "off"
    if among(chain.mismatched):
        return "mismatched"
    if among(chain.seen):
        return "verified" if proved else "unproved"
    return "gap" if proved or (chain.seen and number < chain.seen[-1][1]) else "unplaced"


def _placed(runs: list[tuple[str, int, int]], chain: ChainMap) -> list[Stretch]:
    """Widths grow with the logarithm, so that one round shows beside millions."""
    end = chain.anchor_round + chain.length if chain.anchor_round is not None and chain.length else None
    goes_on = end is not None and end > runs[-1][2]
    weights = [0.4 + math.log2(last - first + 1) for _, first, last in runs]
    unit, x, stretches = (100 - AHEAD * goes_on) / sum(weights), 0.0, []
    for run, weight in zip(runs, weights, strict=True):
        stretches.append(Stretch(*run, round(x, 2), round(weight * unit, 2)))
        x += weight * unit
    if goes_on and end is not None:
        stretches.append(Stretch("ahead", runs[-1][2] + 1, end, 100 - AHEAD, AHEAD))
    return stretches


def _trouble(kinds: dict[str, list[Stretch]], chain: ChainMap, language: Language) -> Label | None:
    for kind, key in (("off", "picture.break"), ("mismatched", "picture.wrong")):
        if kind in kinds:
            first, words = kinds[kind][0], language.text(key)
            words = language.text("format.colon", label=words, value=first.first) if chain.numbered else words
            return Label(words, round(first.x + (first.width / 2 if first.first == first.last else 0), 2))
    return None


def _listed(stretches: list[Stretch], language: Language) -> str:
    names = [
        str(each.first) if each.first == each.last else language.text("format.range", low=each.first, high=each.last)
        for each in stretches
    ]
    return ", ".join(names if len(names) <= LISTED else [*names[: LISTED - 1], "…", names[-1]])


def _notes(chain: ChainMap, played: list[Stretch], language: Language) -> list[str]:
    gaps_drawn = sum(after[0] - before[1] - 1 for before, after in pairwise(chain.seen))
    wanted = {
        "known": not chain.observed,
        "unnumbered": not chain.numbered,
        "scale": len(played) > 1 or chain.anchor_round is not None,
        "more_gaps": chain.missing > gaps_drawn,
        "joined": MAX_STRETCHES in (len(chain.off_chain), len(chain.mismatched)),
    }
    return [language.text(f"picture.{key}", missing=chain.missing) for key, applies in wanted.items() if applies]
