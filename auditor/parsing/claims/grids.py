"""A row or grid of cards, each under its own title. What follows the grid is not the last card's."""

from dataclasses import dataclass
from itertools import islice

from selectolax.lexbor import LexborNode

from auditor.parsing import markup
from auditor.parsing.claims import games
from auditor.parsing.claims.panels import CARD_TITLES

MOST_CARDS = 60
LONGEST_TITLE = 40
DEEPEST_TITLE = 4
_CARDS = ("div", "li", "article", "section")


@dataclass(frozen=True)
class Grid:
    titles: list[LexborNode]
    is_of_games: bool
    """Whether at least two cards, and half of them, are titled with a game's name. The others are games too."""


def read(element: LexborNode) -> Grid | None:
    """None unless its children are alike, and each opens with a heading, or most with a game's name."""
    cards = list(islice(element.iter(), MOST_CARDS + 1))
    if not 2 <= len(cards) <= MOST_CARDS or len({card.tag for card in cards}) > 1 or cards[0].tag not in _CARDS:
        return None
    titles = []
    for card in cards:
        title = _title(card)
        if title is None:
            return None
        titles.append(title)
    if len({title.tag for title in titles}) > 1:
        return None

    known = sum(games.is_only_a_name(title.text().strip()) for title in titles)
    is_of_games = known >= 2 and 2 * known >= len(titles)
    if is_of_games or titles[0].tag in CARD_TITLES:
        return Grid(titles, is_of_games)
    return None


def _title(card: LexborNode) -> LexborNode | None:
    """The element with the card's first words, if they are few and more follow on another line."""
    holder = card
    has_more = False
    for _ in range(DEEPEST_TITLE):
        with_words = list(islice(filter(_has_words, holder.iter(include_text=True)), 2))
        if not with_words or with_words[0].is_text_node or holder.tag in CARD_TITLES:
            break
        if len(with_words) > 1:
            if all(map(_stays_on_the_line, with_words)):
                return None
            has_more = True
        holder = with_words[0]
    if has_more and len(holder.text().strip()) <= LONGEST_TITLE:
        return holder
    return None


def _has_words(node: LexborNode) -> bool:
    return any(map(str.isalnum, node.text() or ""))


def _stays_on_the_line(node: LexborNode) -> bool:
    return node.is_text_node or node.tag in markup.INLINE
