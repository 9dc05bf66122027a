"""Values and labels on lines of their own, where a value does not simply follow its label.

Cards may put each value above its label, and a grid may give all its labels first. Read line by line, each label
would go to its neighbour's value.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from auditor.parsing.claims import games
from auditor.parsing.claims.passages import Passage
from auditor.parsing.claims.prose import hash_words, limit_words, return_words
from auditor.parsing.text import fold

LONGEST_LABEL = 40

_VALUE = re.compile(
    r"""
    [^\w\s]? [a-z]{0,3} [$€£]? \ ? \d[\d .,]{0,20} [km]? \ ? (%|[x×]|[$€£]|[a-z]{3,4})?    # $100, 99%, 2 000 EUR
    | \d:\d | yes | no | oui | non
    | (0x)? [0-9a-f]{64}
    """,
    re.VERBOSE,
)
_MINIMUM_OR_RULE = re.compile(
    r"\bmin(imum|imale?)?\b|soft 17|17 souple|\b(split|separation|surrender|abandon|peeks?|decks)\b|blackjack pa[iy]"
)
_NAMES_A_FACT = (limit_words.MAX_BET, limit_words.MAX_WIN, return_words.CUE, hash_words.CUE, _MINIMUM_OR_RULE)


def paired(passages: Sequence[Passage]) -> list[Passage]:
    """Each such run of lines becomes lines like "Max bet: $100"."""
    found: list[Passage] = []
    for in_a_stack, group in groupby(passages, key=_is_in_a_stack):
        run = list(group)
        if in_a_stack:
            run = _of_run(run, found[-1].text if found else "")
        found += run
    return found


def _of_run(run: list[Passage], introduction: str) -> list[Passage]:
    lines = [line for passage in run for line in passage.text.split("\n")]
    places = [place for place, line in enumerate(lines) if _is_a_value(line)]
    is_one_card = len(lines) == 2 and places == [0] and bool(re.search("[%$€£]", lines[0]))
    if (len(places) < 2 and not is_one_card) or not any(map(_names_a_fact, lines)):
        return run
    first, count = places[0], len(places)
    if count > 1 and places == list(range(first, first + count)):
        rewritten = _with_labels_first(lines, first, count)
    elif places == list(range(first, first + 2 * count, 2)):
        rewritten = _with_labels_below(lines, first, count, introduction)
    else:
        rewritten = lines
    if rewritten == lines:
        return run
    return [replace(run[0], text=line) for line in rewritten]


def _with_labels_first(lines: list[str], first: int, count: int) -> list[str]:
    """The values stand together, after as many labels."""
    labels = lines[max(first - count, 0) : first]
    if len(labels) < count or sum(map(_names_a_fact, labels)) < 2:
        return lines
    joined = map(_joined, labels, lines[first : first + count])
    return [*lines[: first - count], *joined, *lines[first + count :]]


def _with_labels_below(lines: list[str], first: int, count: int, introduction: str) -> list[str]:
    """Values and labels alternate. The lines above the first value and below the last say which comes first."""
    end = first + 2 * count
    above = lines[first - 1] if first else introduction
    if end > len(lines) or _is_its_label(above):
        return lines
    if first == 0:
        return [*map(_joined, lines[1:end:2], lines[:end:2]), *lines[end:]]
    if _names_a_fact(lines[end - 1]):
        return [*lines[:first], *lines[end:]]  # the values may be for the lines above them, or for those below
    return lines


def _is_its_label(above: str) -> bool:
    return above.endswith((":", "?")) or (_is_a_label(above) and _names_a_fact(above))


def _joined(label: str, value: str) -> str:
    return f"{label.rstrip(' :')}: {value}"


def _is_in_a_stack(passage: Passage) -> bool:
    if passage.is_heading or passage.cell:
        return False
    return all(_is_a_value(line) or _is_a_label(line) for line in passage.text.split("\n"))


def _is_a_value(line: str) -> bool:
    return len(line) <= 66 and bool(_VALUE.fullmatch(fold(line)))


def _is_a_label(line: str) -> bool:
    """A game's name ends a stack, since it opens that game's own."""
    if len(line) > LONGEST_LABEL or re.search(r"[%$€£]|: |[.?!]$", line.removesuffix("max.")):
        return False
    return not games.is_only_a_name(line)


def _names_a_fact(line: str) -> bool:
    folded = fold(line)
    return any(words.search(folded) for words in _NAMES_A_FACT)
