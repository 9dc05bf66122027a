"""Recomputes every round of a stretch of chain from its checkpoints."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from auditor.catalog.chains import Era
from auditor.checks.atlas import Atlas, Strand
from auditor.fairness import kernel
from auditor.fairness.crash import INSTANT
from auditor.fairness.links import SIZE, Link

TARGETS = (150, 200, 300, 500, 1000, 10000)
LOW = 200
SEGMENTS_PER_BLOCK = 16


@dataclass(frozen=True)
class Block:
    """Consecutive rounds of one era: some segments of equal length, newest first, each given by its newest hash."""

    link: Link
    era: Era | None
    top: int
    """The position of its newest round."""
    starts: bytes
    length: int

    @property
    def size(self) -> int:
        return len(self.starts) // SIZE[self.link] * self.length

    def hashes(self) -> bytes:
        return kernel.expand(self.link, self.starts, self.length)

    def points(self, hashes: bytes) -> "array[int] | None":
        return kernel.crash_points(self.era.recipe, hashes, SIZE[self.link]) if self.era else None


def blocks(atlas: Atlas, strand: Strand, stretches: Sequence[tuple[range, Era | None]]) -> Iterator[Block]:
    """Covers these ranges of positions, which rise, oldest block first."""
    marks = sorted(strand.marks)
    for positions, era in stretches:
        tops = [mark for mark in marks if mark in positions[:-1]] + [positions[-1]]
        hashes = atlas.hashes_at(strand, tops)
        for length, group in groupby(pairwise([positions.start - 1, *tops]), lambda pair: pair[1] - pair[0]):
            alike = [top for _, top in group]
            for index in range(0, len(alike), SEGMENTS_PER_BLOCK):
                part = alike[index : index + SEGMENTS_PER_BLOCK]
                yield Block(atlas.link, era, part[-1], b"".join(hashes[top] for top in reversed(part)), length)


@dataclass
class Summary:
    """Statistics of consecutive rounds. A run is a length with the position of its first round."""

    rounds: int = 0
    uncomputed: int = 0
    reached: list[int] = field(default_factory=lambda: [0] * len(TARGETS))
    instant: int = 0
    highest: tuple[int, int] = (0, 0)
    """The result, and its position."""
    longest: tuple[int, int] = (0, 0)
    opening: int = 0
    closing: int = 0
    """The lengths of the runs under LOW at its oldest and newest ends."""
    top: int = 0

    @classmethod
    def of(cls, block: Block) -> "Summary":
        if (points := block.points(block.hashes()) if block.era else None) is None:
            return cls(block.size, uncomputed=block.size, top=block.top)
        points.reverse()
        (above_instant, *reached), highest, opening, closing, length, start = kernel.summarise(
            points, (INSTANT + 1, *TARGETS), LOW
        )
        first = block.top - block.size + 1
        best, longest = (points[highest], first + highest), (length, first + start)
        return cls(block.size, 0, reached, block.size - above_instant, best, longest, opening, closing, block.top)

    def extend(self, later: "Summary") -> None:
        across = (self.closing + later.opening, later.top - later.rounds + 1 - self.closing)
        self.longest = max(self.longest, across, later.longest, key=lambda run: run[0])
        self.highest = max(self.highest, later.highest, key=lambda result: result[0])
        self.closing = later.closing + (self.closing if later.closing == later.rounds else 0)
        self.reached = [a + b for a, b in zip(self.reached, later.reached, strict=True)]
        self.rounds += later.rounds
        self.uncomputed += later.uncomputed
        self.instant += later.instant
