"""The games that a passage names, as articles spell them."""

import re
from collections.abc import Iterator

from auditor.parsing.articles.model import Passage
from auditor.parsing.claims.games import EVERY_GAME

ALL_GAMES = "*"
OTHER_GAME = "?"
SIDE_BET = "side bet"
VAGUE = (ALL_GAMES, OTHER_GAME, SIDE_BET)

_SPELLINGS = {
    OTHER_GAME: r"""slots?(?!\ in(?:to)?\b) | machines?\ a\ sous | (?<=des\ )machines | sports?\w*
        | live\ (?:dealer|casino|tables?|games|game\ show|black\w+|roul\w+)
        | (?:\w+\ )?en\ direct | croupiers?\ reels? | poker | craps
        | lotter(?:y|ies)(?!\ (?:player|ticket)) | loterie | insurance
        | assurance | (?:daily|loyalty|bonus|prize|lucky)\ (?:spin|wheel) | roue\ (?:quotidienne|bonus|de\ fidelite)""",
    SIDE_BET: r"side[-\ ]?bets? | (?:mises?|paris?)\ (?:parallele|annexe|secondaire)s?",
    ALL_GAMES: rf"""originals | originaux | jeux\ maison | (?:in-)?house\ games
    | (?:its|their|ses|leurs)\ (?:games|jeux)
        | {EVERY_GAME.pattern}""",
    "crash": r"crash | aviator",
    "hilo": r"""hi[-\ ]?low? | high[-\ ]low | higher-or-lower
        | (?:higher|lower)[-\ ]or[-\ ](?:same|equal) | plus\ (?:haute?|bas(?:se)?)\ ou\ egale?""",
    "blackjack": r"""black[-\ ]?jack | main\ (?:bet|hand|wager) | (?:mise|main)\ principale
        | 21\ maison | soft\ 17 | 17\ souple | naturals | (?<=on\ a\ )natural""",
    "perfect_pairs": r"perfect\ pairs? | paires?\ parfaites?",
    "21+3": r"21\ ?\+\ ?3",
    "baccarat": r"bac+arat?",
    "roulette": r"roulette",
    "video_poker": r"video[-\ ]?poker",
    "dice": r"dice | des | (?<=\ble\ )de",
    "limbo": r"limbo",
    "mines": r"mines",
    "keno": r"keno",
    "plinko": r"plinko",
    "coinflip": r"coin[-\ ]?flip | pile\ ou\ face",
    "slide": r"slide",
    "wheel": r"(?<!zero\ )(?<!roulette\ )wheel | roue",
    "tower": r"(?:dragon\ )?towers? | (?<=\bla\ )tour | (?<=jeu\ de\ )tour",
    "diamonds": r"diamonds",
}
_GAMES = list(_SPELLINGS)
_ANY_SPELLING = "|".join(f"(?P<game{index}>{spelling})" for index, spelling in enumerate(_SPELLINGS.values()))
_GAME = re.compile(rf"\b(?:{_ANY_SPELLING})\b", re.VERBOSE)
_ORDINARY_WORDS = {"slide", "wheel", "tower", "diamonds"}
"""These name a game only with a capital, or just before a figure or "game"."""
_BEFORE_A_FIGURE = re.compile(r" ?[:(]? ?\d| game\b")
_THERE_ARE_NO = re.compile(r"\b(no|without|pas de|sans|ni) (paris )?$")
# "almost a coin flip", "un billet de loterie"
_AS_A_FIGURE_OF_SPEECH = re.compile(
    r"\b(an?|un|vrai|faux|true|presque|c'est|pas du|a fait|quite|almost|near|quasi|billet de|ticket de)[ -]$"
)


def is_known(name: str) -> bool:
    return bool(_GAME.fullmatch(name))


def find(passage: Passage) -> Iterator[tuple[int, int, str]]:
    """Where each name starts and ends, with its game."""
    for match in _GAME.finditer(passage.folded):
        game = _GAMES[int((match.lastgroup or "").removeprefix("game"))]
        if _names_it(passage, match, game):
            yield *match.span(), game


def _names_it(passage: Passage, match: re.Match[str], game: str) -> bool:
    written = passage.text[match.start() : match.end()]
    if match[0] in ("de", "des"):
        return written.lower() in ("dé", "dés")
    before = passage.folded[max(match.start() - 15, 0) : match.start()]
    if game == OTHER_GAME and _THERE_ARE_NO.search(before):
        return False
    if game == "coinflip" or match[0].startswith("lot"):
        return not _AS_A_FIGURE_OF_SPEECH.search(before)
    if game not in _ORDINARY_WORDS or written[0].isupper() or written in ("towers", "dragon tower", "tour"):
        return True
    return bool(_BEFORE_A_FIGURE.match(passage.folded, match.end()))
