"""The games that a piece of text names."""

import re

from auditor.parsing.text import fold

_SPELLINGS = {
    "crash": "crash",
    "hilo": r"hi[- ]?lo(?:w)?|(?:higher(?: or | ?/ ?)lower|high ?/ ?low)(?= ?[:,(]|$)",
    "blackjack": r"black[- ]?jack",
    "baccarat": r"bac+arat?",
    "roulette": r"roulette|ruleta|roleta",
    "video_poker": r"video[- ]?poker|jacks or better|deuces wild",
    "dice": r"dice|dados|(?<=^)des(?=$|\s?[:,])|(?<=jeu de )des|(?<=lancer de )des|(?<=aux )des|(?<=les )des",
    "limbo": "limbo",
    "mines": r"mines|minas|minesweeper",
    "keno": "keno",
    "plinko": "plinko",
    "aviator": "aviator",
    "coinflip": r"coin[- ]?(?:flip(?:per|ping)?|toss)|pile ou face|cara ou coroa",
    "slide": "slide",
    "wheel": r"(?<!zero )(?<!roulette )wheel",
    "tower": r"towers?",
    "diamonds": "diamonds",
    "slots": r"(?:slot|fruit) machines?|slots?|machines? a sous|caca[- ]niqu(?:el|eis)|traga(?:perras|monedas)",
    "craps": "craps",
    "sic_bo": r"sic[- ]?bo",
    "dragon_tiger": r"dragon[- ]tiger",
    "chicken_road": "chicken road",
    "chicken_cross": r"chicken cross(?:ing)?",
    "chicken_run": "chicken run",
    "chicken": "chicken",
    "pump": r"pump(?! (?:it|up)\b)",
    "upgrader": "upgraders?",
    "cases": r"cases|case(?= opening| provably)",
}
_ORDINARY_WORDS = {"slide", "wheel", "tower", "diamonds", "slots", "chicken", "pump", "cases"}
"""These name a game only with a capital or as in "the slide game", and not among the suits of a deck."""
_CALLED_A_GAME = re.compile(r" (game|show|event|seeding)\b|(?<=\D slots) (have|range|pay|return|run)\b")
# What follows the name in "Plinko 2 Slot" or "Aviator crash game". The genre is not a second game.
_BEFORE_ITS_GENRE = re.compile(r"(?: [\dx]{1,4})?(?: online| casino)? (?=slots?\b|crash game\b)")
# In Spanish, "dice" is "says". In Portuguese, "dados" is also "data".
_ANOTHER_WORD = re.compile(
    r"\b(?:(?:te|se|le|les|nos|lo) dice|dice (?:que|si|cuanto)|(?:seus|meus|nossos|banco de|protecao de) dados"
    r"|dados (?:pessoais|bancarios|cadastrais))\b"
)

_ANY_SPELLING = "|".join(f"(?P<{game}>{spelling})" for game, spelling in _SPELLINGS.items())
# A letter and a hyphen before a name, as in "Z-Keno", make it another game's.
_STARTS_A_NAME = r"(?<![a-z])(?<!\b[a-z]-)"
_GAME = re.compile(rf"{_STARTS_A_NAME}(?:{_ANY_SPELLING})(?![a-z])")
_NAME = rf"{_STARTS_A_NAME}(?:{'|'.join(_SPELLINGS.values())})(?![a-z])"
_LIST_OF_GAMES = re.compile(rf"{_NAME}(?:(?:, |,? (?:and|&|et|y|e) (?:le |la |au |de |du )?| ?[/·] ?){_NAME})+")
# A list that ends its clause. In "on Dice and Keno has 2%", Keno opens another.
_CLOSING_LIST = re.compile(rf"{_LIST_OF_GAMES.pattern}(?=[.;]|$|,? (?:and|et|but|mais) \d|, \d)")
_ONE_OR_A_LIST = re.compile(rf"{_LIST_OF_GAMES.pattern}|{_NAME}")

# "Case Battles"
_ONLY_AS_A_TITLE = re.compile(
    r"""
    duels | case\ battles | battles | poker
    | darts | snakes | rock\ paper\ scissors | sportsbook
    | lottery | scratch\ ?cards? | bingo | andar\ bahar | teen\ patti
    """,
    re.VERBOSE,
)
_OTHER_TITLES = {
    "heads or tails": "coinflip",
    "high low": "hilo",
    "wheel of fortune": "wheel",
    "roue": "wheel",
    "roue de la fortune": "wheel",
    "roda da fortuna": "wheel",
    "rueda de la fortuna": "wheel",
}
# "unlike ", just before a game that is only compared with the subject. In "games like Dice", Dice is the subject.
_COMPARED_WITH = re.compile(
    r"""
    \b(?: (?<!games\ )(?<!games,\ )(?<!originals\ )like | unlike | similar\ to | inspired\ by | than
        | alongside | joins | (?:is\ not|isn't) | (?:fans|lovers|success)\ of
        | if\ you\ (?:enjoy|love) | si\ vous\ aimez
        | (?:amateurs|fans|succes|lignee)\ d(?:e|u|es)
        | (?:version|variant|variation|cousin|clone|mix|blend)\ of | cross\ between
        | (?:same|just)\ as | as\ (?:in|with) | compared\ (?:to|with)
        | contrairement\ (?:a|au|aux) | (?<!jeux\ )comme\ (?:a|au|aux|dans|pour) | inspiree?\ d[eu] )
    \ (?:(?:in|the|our|an?|instant|classic|regular|traditional|standard|popular|famous|\w+-known|la|le)\ ){0,2}$
    """,
    re.VERBOSE,
)
# What stands on either side of the name in "see our Lantern Crash review", which points to another page
_BEFORE_ANOTHER_PAGE = re.compile(r"\b(?:read|see|in) our (?:\w+ )?$")
_ANOTHER_PAGE = re.compile(r" (?:review|guide|article|page)\b")
_EXCEPT = r"\b(?:except(?: for)?|excluding|other than|apart from|sauf|hormis|exceto|excepto)"
# "except ", just before a game that the figure is not for
_EXCEPTED = re.compile(rf"{_EXCEPT} (?:the |le |la |au |o |a )?$")
# What follows an exception that has a figure of its own: "(0.5%)", ", which has"
_ITS_OWN_FIGURE = re.compile(r" ?[(:]|,? (?:which|where|at|qui|dont)\b")
# The word that turns to other games in "a 1% edge, except in Keno" or "a 1% edge beats roulette"
_TURNS_TO_OTHERS = re.compile(
    rf"{_EXCEPT}|\b(?:beats?|versus|vs|compared|promedian|while|whereas|(?:tandis|alors) que)\b"
)
_CASHING_OUT = re.compile(r"\bcash(?:e[sd]|ing)?[ -]?out|\bmultiplier")
_BUSTING = re.compile(r"\b(?:bust(?:s|ed|ing)?|crash(?:es|ed|ing))\b")
_UNLIKE_CRASH = re.compile(r"\bunlike (?:\w+ ){0,2}crash\b")
# "99 / (1 - x)"
_CRASH_FORMULA = re.compile(r"\b9\d ?/ ?\( ?1 ?- ?[a-z($]")
# "the dealer stands on 17", "S17"
_DEALERS_RULE = re.compile(r"\b(?:dealer|croupier|banca|crupier|banque)\b[^.;\n]{0,40}\b17\b|\bsoft 17\b|\b[sh]17\b")
# "(e.g. for Dice)", to the end of its clause, or "Dice as an example"
_INSTANCE = re.compile(
    r"\b(?:e\.g\.|for (?:example|instance)|such as|par exemple)[^.;:)\n]{0,40}|\b\w+ as an example\b"
)
# "all of our games"
EVERY_GAME = re.compile(
    r"""
    \b(all|every|any|each)(\ of)?(\ our|\ the|\ \w+'s)?(\ other)?\ (games?|originals?|titles?)
        (?!s?('s)?\ (hash|seed|round|result))    # "each game hash" is a round's
    | \bboth\ games | \bles\ deux\ jeux
    | \bfor\ our\ (original\ games|originals)\b
    | regardless\ of\ the\ game | (whichever|whatever)\ game
    | (juegos|jogos)\ origina(le|i)s | across\ the\ site | ensemble\ du\ site | tout\ le\ site
    | (site|platform|casino)[-\ ]?wide
    | tous\ (les|nos)\ (jeux|originaux) | quel\ que\ soit\ le\ jeu | toutes\ tables
    | todos\ (los|os|nuestros|nossos)\ (juegos|jogos)
    """,
    re.VERBOSE,
)


def named_in(text: str, folded: str) -> list[str]:
    """In the order of the text, with repeats."""
    lists_suits = "hearts" in folded or "spades" in folded
    named = []
    genre_at = None
    folded = _ANOTHER_WORD.sub(lambda words: " " * len(words[0]), folded)
    for match in _GAME.finditer(folded):
        if match.start() == genre_at:
            continue
        before_genre = _BEFORE_ITS_GENRE.match(folded, match.end())
        genre_at = before_genre.end() if before_genre else None
        game = match.lastgroup or ""
        is_a_name = text[match.start()].isupper() or _CALLED_A_GAME.match(folded, match.end())
        if game not in _ORDINARY_WORDS or (is_a_name and not lists_suits):
            named.append(game)
    return named


def words_around_the_name(text: str) -> tuple[str, str] | None:
    """The folded words before and after the one game that the text names."""
    folded = fold(text)
    name = _GAME.search(folded)
    if name is None or len(named_in(text, folded)) != 1:
        return None
    return folded[: name.start()], folded[name.end() :]


def without_comparisons(folded: str) -> str:
    """The text with the games that are only compared with its subject blanked out, as Dice is in "Unlike Dice, …"."""

    def blank_if_compared(names: re.Match[str]) -> str:
        lead = folded[max(0, names.start() - 50) : names.start()]
        is_excepted = _EXCEPTED.search(lead) and not _ITS_OWN_FIGURE.match(folded, names.end())
        is_another_page = _BEFORE_ANOTHER_PAGE.search(lead) and _ANOTHER_PAGE.match(folded, names.end())
        if is_excepted or is_another_page or _COMPARED_WITH.search(lead):
            return " " * len(names[0])
        return names[0]

    return _ONE_OR_A_LIST.sub(blank_if_compared, folded)


def without_closing_lists(folded: str) -> str:
    """The text with each list of games that ends a clause made one word, so that its commas do not end the clause."""
    return _CLOSING_LIST.sub(lambda listing: "x" * len(listing[0]), folded)


def makes_an_exception(folded: str) -> bool:
    return bool(re.search(_EXCEPT, folded))


def before_the_others(folded: str, start: int) -> int:
    """Where the sentence turns to exceptions or comparisons, from this point on; or else its end."""
    turn = _TURNS_TO_OTHERS.search(folded, start)
    return turn.start() if turn else len(folded)


def is_known(game: str) -> bool:
    """Whether we recognise its name in a sentence."""
    return game in _SPELLINGS


def last_listed(text: str, folded: str) -> list[str]:
    """The game named last, with those listed just before it, as in "Blackjack, Hilo and Baccarat"."""
    named = named_in(text, folded)
    for listing in reversed(list(_LIST_OF_GAMES.finditer(folded))):
        if not named_in(text[listing.end() :], folded[listing.end() :]):
            return named_in(text[listing.start() : listing.end()], listing[0]) or named[-1:]
    return named[-1:]


def bare_title(title: str) -> str:
    """Folded, and without the number, bullet or emoji before it."""
    return re.sub(r"^[\W\d]+", "", fold(title)).rstrip(" :")


def titled(title: str) -> set[str]:
    """The games that a heading names. A few names are so ordinary that they count only as a whole heading."""
    name = bare_title(title)
    if name in _OTHER_TITLES:
        return {_OTHER_TITLES[name]}
    if _ONLY_AS_A_TITLE.fullmatch(name):
        return {name.replace(" ", "_")}
    return distinct(title)


def is_only_a_name(text: str) -> bool:
    """As "Dice" is, and "Dice RTP" is not."""
    name = bare_title(text)
    return bool(_GAME.fullmatch(name) or _ONLY_AS_A_TITLE.fullmatch(name) or name in _OTHER_TITLES)


def distinct(text: str) -> set[str]:
    return set(named_in(text, without_comparisons(fold(text))))


def describes_only_crash(text: str) -> bool:
    """Whether it names no other game, and has players cash out before a bust, or a chain and crash's formula.

    A site with one game often gives it no name, or its own. A game that is "unlike Crash" is another.
    """
    folded = fold(text)
    if _UNLIKE_CRASH.search(folded):
        return False
    by_its_play = _CASHING_OUT.search(folded) and _BUSTING.search(folded)
    return bool(by_its_play or has_a_crash_chain(text)) and distinct(text) <= {"crash"}


def describes_only_blackjack(text: str) -> bool:
    """Whether it names no other game, and gives the dealer's rule for 17, which only blackjack has."""
    return has_a_dealers_rule(fold(text)) and distinct(text) <= {"blackjack"}


def has_a_dealers_rule(folded: str) -> bool:
    return bool(_DEALERS_RULE.search(folded))


def has_a_crash_chain(text: str) -> bool:
    """Whether it speaks of a chain, and gives crash's formula."""
    folded = fold(text)
    return "chain" in folded and bool(_CRASH_FORMULA.search(folded))


def without_instances(folded: str) -> str:
    """The text with its "such as Dice" blanked out. A page that cites a game as an instance is about more than it."""
    return _INSTANCE.sub(lambda instance: " " * len(instance[0]), folded)


def only_one(text: str) -> str | None:
    """The game that the text names, if it names no other."""
    named = distinct(text)
    return named.pop() if len(named) == 1 else None
