"""The parts of a page that are not its own text: menus, footers, banners, teasers and readers' comments."""

import re

from selectolax.lexbor import LexborNode

_NEVER_SHOWN = {"script", "style", "noscript", "template", "svg", "head"}
_AROUND_THE_TEXT = {"nav", "footer", "aside", "select"}
_STRUCK_OUT = {"del", "s", "strike"}
_SKIPPED = _NEVER_SHOWN | _AROUND_THE_TEXT | _STRUCK_OUT

# class="related_articles"
_FURNITURE_NAME = re.compile(
    r"""
    (?:^|[\s_-])
    ( related | teaser | signature | promo | promos | banner | breadcrumbs? | cookies? | sidebar
    | navbar | nav | menu | footer | pager | recommended | advert | ads | chat
    | commentlist | comment-list | comments-area )
    (?:$|[\s_-])
    """,
    re.IGNORECASE | re.VERBOSE,
)
# "You might also like"
_TEASER_HEADING = re.compile(
    r"""
    related | see\ also | read\ (also|next|more) | more\ articles | you\ m(ay|ight)
    | similar\ games | jeux\ similaires
    | connexes | lire\ aussi | voir\ aussi | relacionados
    """,
    re.IGNORECASE | re.VERBOSE,
)
# "Player reviews (12)", "3 commentaires"
_COMMENTS_HEADING = re.compile(
    r"""
    [\W\d]{0,10}
    ( ((player|user|reader|customer)s?['’]?\ )? comments | (player|user|reader|customer)s?['’]?\ reviews
    | (thoughts?|responses?|comments?)\ (on|to)\ [“"].* | (vos\ )?r[eé]actions
    | commentaires | (avis|commentaires)\ (des?\ (nos\ )?)?(joueurs|clients|lecteurs|utilisateurs) )
    [\W\d]{0,10}
    """,
    re.IGNORECASE | re.VERBOSE,
)
_QUESTION_OR_BADGE = re.compile(r"\?|: ?[\d.,]{1,6} ?%")


def is_furniture(element: LexborNode) -> bool:
    if element.tag == "button":
        # A button is a control, unless it holds the question of a folded answer, or is a badge: "Edge: 1%".
        return not _QUESTION_OR_BADGE.search(element.text())
    if element.tag in _SKIPPED or element.attributes.get("role") in ("navigation", "contentinfo"):
        return True
    if element.tag == "header" or _is_named_as_furniture(element):
        # A wrapper around the whole page can carry such a name too, as in "has-sidebar".
        return not _holds_the_page(element)
    return False


def heads_teasers(heading: str) -> bool:
    return len(heading) < 40 and bool(_TEASER_HEADING.search(heading))


def heads_comments(heading: str) -> bool:
    return bool(_COMMENTS_HEADING.fullmatch(heading))


def _is_named_as_furniture(element: LexborNode) -> bool:
    names = (element.attributes.get(attribute) or "" for attribute in ("class", "id"))
    return any(_FURNITURE_NAME.search(name[:1000]) for name in names)


def _holds_the_page(element: LexborNode) -> bool:
    return element.tag in ("body", "html") or element.css_first("h1, main, article") is not None
