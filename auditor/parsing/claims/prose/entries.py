"""The games that one entry of a table or list is about, including those that we do not know by name."""

import re
from collections.abc import Collection
from itertools import dropwhile

from auditor.parsing.claims import games
from auditor.parsing.text import fold
from auditor.profiles.fields import game_name

MOST_WORDS = 5
LONGEST = 40
"""A game's name has at most that many words and this many characters. More make a description."""

# "🎲 Pump: 98%", "- Pump — 98%", "Pump (98% RTP)", "Pump 2% edge", or a table's "Pump, RTP: 98%"
_ENTRY = re.compile(
    r"""
    [\W\d]{0,6} (?P<name>[^\W\d][\w'’ -]{1,32}?) (?:\ \([^)]{1,30}\))?
    (?: (?:,\ [^:]{1,30})? \ ?:[ ] | \ [-–—][ ] | \ \(\D{0,12}\d | \ [\d.,]{1,6}\ ?%\ (?:[Ee]dge|RTP)$ )
    """,
    re.VERBOSE,
)
# What a page says of a game, or of them all: "Max win", "Total"
_NOT_A_NAME = re.compile(
    r"""
    rtp | trj | edge | return | retorno | avantage | vantagem | taux | marge
    | \b( others? | autres | outros | average | total | overall | all | tous | todos | games | jeux | jogos | originals
        | m(ax|in)(i|im\w+|win|bet)? | limit\w* | bets? | mises? | apostas? | pay\w+ | rules? | regles
        | house(?!\ of\ \w) | odds | fair\w* | how | what | why | faq | overview | summary | features?
        | notes? | examples? | default | general
        | introduction | description | seeds? | nonce | hash\w* | verif\w+ | random\w* | rng | help | terms | about
        | casino(?!\ (hold|war)) | cassino | bonus\w* | strateg\w+ | common | shared
        | comment | como | tips | settings | controls
        | information | instructions | gameplay | objective | online | free | volatility )\b
    """,
    re.VERBOSE,
)
# "All games", "Others"
_SEVERAL_GAMES = re.compile(
    r"(all|others?|average|total|overall|default|tous|autres|todos|outros)\b|.*\b(games|jeux|jogos)$"
)
_CAPITALISED = r"[A-Z][a-z][\w'’-]{0,20}(?: [A-Z][a-z]\w{0,20}){0,2}"
_JOINER = re.compile(r",? (?:and|&|et) |, ")
# "Dice, Keno and Moon Hop", in unfolded text
_LIST_OF_NAMES = re.compile(rf"\b{_CAPITALISED}(?:, {_CAPITALISED}){{0,20}},? (?:and|&|et) {_CAPITALISED}\b")
_BRACKETS = re.compile(r"\([^()]*\)")
_BETWEEN_NAMES = re.compile(r"[,·]")


def name_of(line: str) -> str:
    """What comes before the colon or dash of a list's entry, or nothing if the line is not one."""
    entry = _ENTRY.match(line)
    return entry["name"] if entry else ""


def is_a_bare_percentage(line: str) -> bool:
    """As in "Pump: 2%"."""
    return bool(re.fullmatch(r"[^:\d]+: [\d.,]{1,6} ?%", line))


def listed_with(known: Collection[str | None], text: str) -> list[str]:
    """The games that we do not know in a list with these, as Moon Hop is in "Dice, Keno and Moon Hop".

    The list starts at its first known game, since the name before a comma may be the casino's.
    """
    found = []
    for listing in _LIST_OF_NAMES.finditer(text):
        names = list(dropwhile(lambda name: not games.distinct(name), _JOINER.split(listing[0])))
        if not games.distinct(" / ".join(names)) & set(known):
            continue
        for name in names:
            if not games.titled(name):
                found += unknown_game(name)
    return found


def games_in(name: str) -> list[str]:
    """A row may be for several games, as in "Dice, Moon Hop, Keno". In "Moon Hop, any colour" it is for one."""
    parts = [part.strip() for part in _BETWEEN_NAMES.split(_BRACKETS.sub("", name))]
    found: list[str] = []
    for index, part in enumerate(parts):
        found.extend(sorted(games.titled(part)))
        may_be_a_name = index == 0 or (len(parts) > 2 and not part.islower())
        if may_be_a_name and not games.titled(part):
            found.extend(_game_of_a_row(part))
    return found or sorted(games.distinct(name))


def _game_of_a_row(name: str) -> list[str]:
    """Whatever a column of games holds is a game, unless it stands for several."""
    plain = _plain(name)[:LONGEST].strip()
    if not re.search("[a-z]{2}", plain) or _SEVERAL_GAMES.match(plain):
        return []
    return [game_name(plain)]


def unknown_game(name: str) -> list[str]:
    """The game that is called so, if that could be a game's name."""
    plain = _plain(name)
    if len(plain.split()) > MOST_WORDS or len(plain) > LONGEST:
        return []
    if not re.search("[a-z]{2}", plain) or _NOT_A_NAME.search(plain):
        return []
    return [game_name(plain)]


def _plain(name: str) -> str:
    return " ".join(re.findall("[a-z0-9]+", fold(name)))
