"""Lays out the charts of results and of RTP. An x is a percentage of the width, and a y is in pixels."""

import math
from dataclasses import dataclass

from auditor.messages import Language
from auditor.records import Finding

DEVIATIONS = 5
"""Standard deviations from the middle of a row to its edge."""
TOP, BOTTOM = 14, 174
_STEPS = (0.5, 1, 2, 5, 10, 20, 50, 100, 500)


@dataclass(frozen=True)
class CountRow:
    target: str
    expected: str
    observed: str
    x: float
    beyond: bool
    """Whether it lies past the row's edge."""
    description: str


@dataclass(frozen=True)
class Point:
    target: str
    percent: str
    x: float
    y: float
    label_y: float


@dataclass(frozen=True)
class ReturnChart:
    points: list[Point]
    grid: list[tuple[str, float]]
    claim_y: float | None


def count_rows(finding: Finding, language: Language) -> list[CountRow]:
    """For an `rtp.history` finding: the rounds that reached each target, against those expected."""
    rows = []
    for each in finding.values.get("by_target", ()):
        expected, reached = each["expected"], each["reached"]
        # Expected counts are stored to one decimal, so a tiny sample can show no variance at all.
        score = (reached - expected) / math.sqrt(max(0.05, expected * (1 - expected / finding.values["rounds"])))
        rows.append(
            CountRow(
                f"{language.figure(each['target'])}x",
                language.number(expected, 1),
                language.number(reached),
                round(50 + 50 * max(-1, min(1, score / DEVIATIONS)), 1),
                abs(score) > DEVIATIONS,
                language.text("picture.deviations", score=language.number(score, 1)),
            )
        )
    return rows


def return_chart(finding: Finding, language: Language) -> ReturnChart | None:
    """For an `rtp.claim` finding of a crash game: the RTP at each target, against the claim."""
    by_target: dict[str, float] = finding.values.get("by_target", {})
    if not by_target:
        return None
    claim = finding.values["claimed_percent"]
    figures = [*by_target.values(), *([] if claim is None else [claim])]
    step = next((each for each in _STEPS if max(figures) - min(figures) <= 3 * each), _STEPS[-1])
    low, high = math.floor(min(figures) / step - 0.5), math.ceil(max(figures) / step + 0.5)

    def y(figure: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (figure / step - low) / (high - low), 1)

    points = []
    for index, (target, figure) in enumerate(sorted(by_target.items(), key=lambda pair: float(pair[0]))):
        under_claim = claim is not None and 0 < y(figure) - y(claim) < 26
        name = f"{language.figure(target.removesuffix('.00'))}x"
        x = round(100 * (index + 0.5) / len(by_target), 1)
        points.append(Point(name, language.number(figure, 2), x, y(figure), y(figure) + (19 if under_claim else -10)))
    grid = [(language.percent(line * step, int(step < 1)), y(line * step)) for line in range(low, high + 1)]
    return ReturnChart(points, grid, None if claim is None else y(claim))
