"""Cards that show a figure above their title. Read in order, each figure would go to the card before."""

import re
from collections import defaultdict

from auditor.parsing.articles.model import Passage, Table

LONGEST_BADGE = 25

Block = Passage | Table


def under_their_titles(blocks: list[Block]) -> list[Block]:
    """A short line with a figure is a badge if one stands above every heading of a level, and there are several."""
    headings_by_level: dict[int, list[int]] = defaultdict(list)
    for place, block in enumerate(blocks):
        if isinstance(block, Passage) and block.kind == "heading":
            headings_by_level[block.level].append(place)

    ordered = list(blocks)
    for places in headings_by_level.values():
        if len(places) > 1 and all(place > 0 and _is_a_badge(blocks[place - 1]) for place in places):
            for place in places:
                ordered[place - 1], ordered[place] = blocks[place], blocks[place - 1]
    return ordered


def _is_a_badge(block: Block) -> bool:
    if not isinstance(block, Passage) or block.kind != "paragraph" or len(block.text) > LONGEST_BADGE:
        return False
    return bool(re.search(r"[%$€£]", block.text)) and not block.text.endswith(".")
