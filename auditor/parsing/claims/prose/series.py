"""Headings that follow one pattern, and so each name a game: "Dice fairness" and "Moon Hop fairness"."""

import re
from collections.abc import Sequence

from auditor.parsing.claims import games
from auditor.parsing.claims.prose import entries
from auditor.parsing.text import fold

MOST_HEADINGS = 100
LONGEST_HEADING = 80

# "Game 2: Moon Hop"
_NUMBERED_GAME = re.compile(r"\W*(?:Game|Jeu|Juego|Jogo) (?:n[°o] ?|#)?\d\d? ?[:.–—-] ?(?P<name>.+)")
_A_NAME = re.compile(r"[A-Z][\w'’-]+(?: [A-Z][\w'’-]+){0,2}")
_ARTICLE = r"(?:(?:the|le|la|el|o|a) )?"
# "What is Lantern?" may ask about the casino itself.
_ASKS_WHAT_IT_IS = re.compile(r"what|qu'est|que es|o que|about|a propos")


def games_of(siblings: Sequence[str]) -> dict[str, str]:
    """Of the headings of one level, each that names a game that we do not know, with that game."""
    siblings = [heading for heading in siblings[:MOST_HEADINGS] if len(heading) <= LONGEST_HEADING]
    patterns = [pattern for pattern in map(_pattern_of, siblings) if pattern]
    found = {}
    for heading in siblings:
        for game in entries.unknown_game(_name_in(heading, patterns)):
            if not games.titled(heading):
                found[heading] = game
    return found


def _pattern_of(heading: str) -> re.Pattern[str] | None:
    """Its words with a place for another name, if it has a game that we know and other words too."""
    around = games.words_around_the_name(heading)
    if around is None:
        return None
    before, after = around
    before = re.sub(rf"\b{_ARTICLE}$", "", re.sub(r"^[\W\d]+", "", before))
    after = after.rstrip(" ?:.")
    if not (before or after) or _ASKS_WHAT_IT_IS.match(before):
        return None
    ending = re.escape(after)
    if len(before.split()) > 1:  # enough of a pattern by itself
        ending = f"(?:{ending})?"
    return re.compile(rf"[\W\d]*{re.escape(before)}{_ARTICLE}(?P<name>\w.*?){ending}[ ?:.]*")


def _name_in(heading: str, patterns: Sequence[re.Pattern[str]]) -> str:
    numbered = _NUMBERED_GAME.fullmatch(heading)
    if numbered:
        return numbered["name"]
    folded = fold(heading)
    for pattern in patterns:
        match = pattern.fullmatch(folded)
        if match and _A_NAME.fullmatch(heading, match.start("name"), match.end("name")):
            return match["name"]
    return ""
