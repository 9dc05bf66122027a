"""Figures and labels on lines of their own, where a figure does not simply follow its label.

Cards may put each figure above its label, and a grid may give all its labels first. Read line by line, each label
would go to its neighbour's figure.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from auditor.parsing.claims import games
from auditor.parsing.claims.passages import Passage
from auditor.parsing.claims.prose import limit_words, return_words
from auditor.parsing.text import fold

LONGEST_LINE = 30

# "$100", "99%", "1,000x", "2 000 EUR"
_FIGURE = re.compile(r"[^\w\s]?[a-z]{0,3}\W? ?\d[\d .,]*[km]? ?(%|[x×]|[$€£]|[a-z]{3,4})?")
_MINIMUM = re.compile(r"\bmin(imum|imale?)?\b")


def paired(passages: Sequence[Passage]) -> list[Passage]:
    """Each such run becomes lines like "Max bet: $100"."""
    found: list[Passage] = []
    for in_a_stack, group in groupby(passages, key=_is_in_a_stack):
        run = list(group)
        if in_a_stack:
            run = list(_of_run(run, found[-1] if found else None))
        found += run
    return found


def _of_run(run: list[Passage], above: Passage | None) -> Iterator[Passage]:
    lines = [line for passage in run for line in passage.text.split("\n")]
    labels = [line for line in lines if _is_a_label(line)]
    figures = [line for line in lines if not _is_a_label(line)]
    follows_its_label = lines[::2] == labels
    if len(labels) != len(figures) or follows_its_label:
        yield from run
        return
    if lines[0] in figures and above and _may_label_the_first(above):
        return  # the figures may be for the lines above them, or for those below
    for label, figure in zip(labels, figures, strict=True):
        yield replace(run[0], text=f"{label.rstrip(' :')}: {figure}")


def _may_label_the_first(above: Passage) -> bool:
    """As "Jackpot" would, though it names nothing that we read."""
    is_short = len(above.text) <= LONGEST_LINE and not above.text.endswith(".")
    return is_short and not above.is_heading and not games.titled(above.text)


def _is_in_a_stack(passage: Passage) -> bool:
    if passage.is_heading or passage.cell:
        return False
    return all(_is_a_label(line) or _is_a_figure(line) for line in passage.text.split("\n"))


def _is_a_figure(line: str) -> bool:
    return len(line) <= LONGEST_LINE and bool(_FIGURE.fullmatch(fold(line)))


def _is_a_label(line: str) -> bool:
    if len(line) > LONGEST_LINE or re.search(r"\d|[.?!]$", line.removesuffix("max.")):
        return False
    folded = fold(line)
    return any(each.search(folded) for each in (limit_words.MAX_BET, limit_words.MAX_WIN, _MINIMUM, return_words.CUE))
