"""Tabs, folded sections and cards, whose titles are not headings that come before their text."""

from collections.abc import Iterable
from itertools import islice, takewhile

from selectolax.lexbor import LexborHTMLParser, LexborNode

from auditor.parsing.claims.tables import LABEL

_TABS = '[role="tab"], [data-toggle="tab"], [data-bs-toggle="tab"]'
CARD_TITLES = ("h2", "h3", "h4", "h5", "h6")
LONGEST_BADGE = 40
MOST_BADGE_PARTS = 3


def titles_of_tabs(tree: LexborHTMLParser) -> dict[str, str]:
    """By the id of the panel that each tab shows."""
    titles = {}
    for tab in tree.css(_TABS):
        attributes = tab.attributes
        target = attributes.get("aria-controls") or attributes.get("data-bs-target") or attributes.get("href")
        if target:
            titles[target.removeprefix("#")] = " ".join(tab.text().split())[:LABEL]
    return titles


def unfolds_a_section(element: LexborNode) -> bool:
    """As the button of an accordion does."""
    if element.tag != "button":
        return False
    if _is_of_an_accordion(element):
        return True
    if "aria-expanded" not in element.attributes:
        return False
    return _is_of_an_accordion(element.parent) or element.text().rstrip().endswith("?")


def _is_of_an_accordion(element: LexborNode | None) -> bool:
    return element is not None and "accordion" in (element.attributes.get("class") or "")


def with_title_first(element: LexborNode) -> Iterable[LexborNode]:
    """Its children. In a row of cards, a badge above a card's title would otherwise go to the card before."""
    children = element.iter(include_text=True)
    title = _title_under_a_badge(element)
    if title is None or not any(_title_under_a_badge(each) for each in _neighbours(element)):
        return children
    return [title, *(child for child in children if child.mem_id != title.mem_id)]


def _title_under_a_badge(card: LexborNode) -> LexborNode | None:
    """A badge may have several parts, such as a figure and its label."""
    opening = list(islice(card.iter(), MOST_BADGE_PARTS + 1))
    badge = list(takewhile(lambda part: part.tag not in ("h1", *CARD_TITLES), opening))
    if not badge or len(badge) == len(opening) or opening[len(badge)].tag == "h1":
        return None
    if sum(len(part.text().strip()) for part in badge) > LONGEST_BADGE:
        return None
    return opening[len(badge)]


def _neighbours(element: LexborNode) -> list[LexborNode]:
    """The elements just before and after it."""
    before, after = element.prev, element.next
    if before is not None and before.is_text_node:
        before = before.prev
    if after is not None and after.is_text_node:
        after = after.next
    return [each for each in (before, after) if each is not None and each.is_element_node]
