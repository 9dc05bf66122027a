"""Games that we do not know by name, which a page introduces itself: "Moon Hop is a game of…".

Without this, their figures would pass for the whole casino's, or for those of a game that the page mentions.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

from auditor.parsing.claims import games
from auditor.parsing.claims.passages import Passage
from auditor.parsing.claims.prose import entries, return_words, series
from auditor.parsing.text import fold
from auditor.profiles.fields import game_name

_NAME = r"(?P<name>(?:[A-Z]-)?[A-ZÀ-Ý][\w'’]{1,20}(?:\ (?:(?:and|of|the|or|&)\ )?[A-ZÀ-Ý][\w'’]{1,20}){0,3})"
# In unfolded text
_INTRODUCTIONS = (
    # "Moon Hop is a fast multiplier game", but not "Moon Bet is a casino with one game"
    re.compile(
        rf"""
        (?:^|(?<=[.!?]\ )) {_NAME} \ (?:is|est)\ (?:an?|our|un|notre)[ ]
        (?P<kind> (?:(?!casino\ (?!game)|site|platform|with|for|that|where|of\b)[\w,'’-]{{1,20}}\ ){{0,7}}?
            (?:game|slot|jeu)\b (?!\ (?:provider|studio|developer|platform|site)) (?:\ de\ \w+)? )
        """,
        re.VERBOSE,
    ),
    # "Introducing Moon Hop, our newest Original"
    re.compile(
        rf"""
        \b(?i:introduc(?:e|ing)|meet|launch(?:es|ing)?|unveil(?:s|ing)?|presenting|d[ée]voil\w+|d[ée]couvrez|voici)
        \ {_NAME} (?:,|\ ?[:–—])\ (?i:an?|our|un|notre)[ ]
        (?P<kind> (?:[\w-]{{1,20}}\ ){{0,4}}? (?i:game|original|jeu)\b )
        """,
        re.VERBOSE,
    ),
    # "Is Moon Hop a fair game?"
    re.compile(rf"^Is\ {_NAME}\ an?\ (?P<kind>(?:\w{{1,20}}\ ){{0,3}}game)\?", re.VERBOSE),
    # "Game name: Moon Hop"
    re.compile(rf"^(?:Game\ [Nn]ame|Nom\ du\ jeu)\ ?:\ {_NAME}(?P<kind>)$", re.VERBOSE),
)
_NOT_A_NAME = re.compile(r"(this|it|that|there|here|each|every|what|ce|ceci|il|provably)\b")
_ANNOUNCEMENT = re.compile(r"^(New( [Gg]ame)?|Nouveau( jeu)?|Nouveauté) ?: ")
_TITLE_SEPARATOR = re.compile(r" [-–—|] |: ")

# "Games", "Our original games", "Jeux disponibles"
_HEADS_GAMES = re.compile(r"(\w+ ){0,2}(games|originals|jeux|jogos|juegos)( disponi\w+| available| offered| list)?")
_HEADS_THEIR_DETAILS = re.compile(r"games? (details|list|catalog(ue)?|library)")
# "this game", "c'est un jeu", or the line of a fact sheet that names a game's maker
_THIS_GAME = re.compile(
    r"""
    \b( this\ (game|slot) | ce\ jeu | n?este\ jogo | este\ juego
      | this\ is\ an?\ (\w+\ ){0,2}game | c'est\ un\ jeu | este\ (e\ um\ jogo|es\ un\ juego) )\b
    | ^(provider|fournisseur|editeur|provedor|proveedor)\ ?:
    """,
    re.VERBOSE | re.MULTILINE,
)
# "Fast 3D racing game.", as the first words under a title
_A_TAGLINE = re.compile(r"((?!(our|the|every|each|your|is|are)\b)[\w-]+,? ){1,6}(game|slot)\.")
# What surrounds the name in "How to play Moon Hop" or "Moon Hop game rules"
_AROUND_A_NAME = re.compile(
    r"^(how to play|regles d[eu]|regras d[eo]|fiche technique d[eu]) "
    r"|( game| slot| slot machine| betting)?( rules| review| guide)?$"
)
# "How to play Moon Hop", "Moon Hop slot review"
_TITLE_OF_A_GAME = re.compile(r"^how to play | slot( machine| review)?$|\w (?<!the )game$")
_VERSUS = re.compile(rf"(?P<known>.{{3,30}}) (?:vs\.?|versus|contre) {_NAME}")
_A_WHOLE_CASINO = re.compile(r"\b(cass?ino|games|jeux|jogos|juegos)\b")
_HEADS_ITS_RULES = re.compile(r"how to play|game rules|comment jouer|regles du jeu|como (jogar|jugar)")


def described_in(passages: Sequence[Passage]) -> dict[str, str]:
    """Each such name, folded, with its game. "Blast is a crash game" gives crash."""
    if games.describes_only_crash("\n".join(passage.text for passage in passages)):
        return {}
    found: dict[str, str] = {}
    for passage in passages:
        for introduction in _INTRODUCTIONS:
            for match in introduction.finditer(passage.text):
                name = fold(match["name"])
                if not _NOT_A_NAME.match(name) and not games.titled(match["name"]):
                    found.setdefault(name, games.only_one(match["kind"]) or game_name(name))
    return found


def with_a_section(passages: Sequence[Passage]) -> dict[str, str]:
    """Each such name, folded, whose heading is among those of games."""
    siblings: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for passage in passages:
        if passage.is_heading:
            siblings[passage.headings].append(passage.text)
    with_a_return = {heading for passage in passages if states_a_return(passage) for heading in passage.headings}
    titles = [passage.text for passage in passages if passage.titles_a_game]
    for above, headings in siblings.items():
        titles += _among_games(headings, above, with_a_return)

    found: dict[str, str] = {}
    for headings in siblings.values():
        for heading, game in series.games_of(headings).items():
            found[games.bare_title(heading)] = game
    for title in titles:
        name = re.split(r"[(:]| [-–—] ", title)[0]
        for game in entries.unknown_game(games.bare_title(name)):
            if not games.titled(title):
                found.setdefault(games.bare_title(title), game)
    return found


def _among_games(headings: list[str], above: tuple[str, ...], with_a_return: set[str]) -> list[str]:
    """The headings under "Games", those between two games that we know, and those that give a return as two such do."""
    if above and _HEADS_GAMES.fullmatch(games.bare_title(above[-1])):
        return headings
    if above and _HEADS_THEIR_DETAILS.fullmatch(games.bare_title(above[-1])):
        giving_a_return = [heading for heading in headings if heading in with_a_return]
        if len(giving_a_return) > 1 and not any(games.titled(heading) for heading in above):
            return giving_a_return
    known = [index for index, heading in enumerate(headings) if games.titled(heading)]
    if len(known) < 2 or any(games.titled(heading) for heading in above):
        return []
    among = headings[known[0] : known[-1]]
    if sum(headings[index] in with_a_return for index in known) > 1:
        among += [heading for heading in headings if heading in with_a_return]
    return among


def states_a_return(passage: Passage) -> bool:
    if "%" not in passage.text:
        return False
    text = fold(passage.text)
    return bool(return_words.CUE.search(text)) and not games.EVERY_GAME.search(text)


def of_page(passages: Sequence[Passage], title: str) -> str | None:
    """The one such game, if the page's title or first line names it."""
    taught = _taught_under_its_heading(passages)
    if taught:
        return taught
    described = described_in(passages)
    if not described:
        return _called_this_game(passages)
    if len(described) != 1 or not passages:
        return None
    name, game = described.popitem()
    first_line = _ANNOUNCEMENT.sub("", passages[0].text[:200])
    for heading in (first_line, title):
        subject = _TITLE_SEPARATOR.split(heading)[0]
        if len(subject) < 70 and name in fold(subject) and not games.distinct(subject):
            return game
    return None


def _taught_under_its_heading(passages: Sequence[Passage]) -> str | None:
    """The name in the first heading, if another heading is "How to play" that name."""
    headings = [passage.text for passage in passages if passage.is_heading]
    if not headings or games.titled(headings[0]):
        return None
    name = games.bare_title(headings[0])
    named = entries.unknown_game(name)
    if not named:
        return None
    how_to_play = re.compile(rf"(how to play|comment jouer (a|au|aux)|como (jogar|jugar( al?)?)) {re.escape(name)}\b")
    if any(how_to_play.match(games.bare_title(heading)) for heading in headings[1:]):
        return named[0]
    return None


def set_against(passage: Passage) -> str | None:
    """Under "Mines vs Moon Hop", a paragraph that opens with Moon Hop is about that game."""
    versus = _VERSUS.fullmatch(passage.headings[-1]) if passage.headings else None
    if versus is None or not games.titled(versus["known"]) or games.titled(versus["name"]):
        return None
    named = entries.unknown_game(versus["name"])
    if named and passage.text.startswith(f"{versus['name']} "):
        return named[0]
    return None


def in_the_title(passages: Sequence[Passage], page_game: str | None) -> dict[str, str]:
    """The first line, folded, if it names the page's own game. "Moon Hop slot" does not open a section on slots."""
    if not passages or page_game is None or games.is_known(page_game):
        return {}
    title = games.bare_title(passages[0].text)
    return {title: page_game} if game_name(title).startswith(page_game) else {}


def _called_this_game(passages: Sequence[Passage]) -> str | None:
    """A page that names no game that we know is about the one in its first line, if it calls that a game."""
    whole = "\n".join(passage.text for passage in passages)
    if not passages or games.distinct(whole) - {"slots"} or games.describes_only_crash(whole):
        return None
    first = _TITLE_SEPARATOR.split(passages[0].text)[0]
    if len(first) > 50 or first.endswith((".", "?", "!")):
        return None
    title = games.bare_title(first)
    name = _AROUND_A_NAME.sub("", title)
    named = entries.unknown_game(name)
    if not named or games.titled(name.title()):
        return None
    has_a_tagline = len(passages) > 1 and _A_TAGLINE.match(fold(passages[1].text))
    if has_a_tagline or _TITLE_OF_A_GAME.search(title) or _calls_it_a_game(fold(whole), name):
        return named[0]
    if _says_how_to_play_it(passages, name):
        return named[0]
    return None


def _says_how_to_play_it(passages: Sequence[Passage], name: str) -> bool:
    """Whether a heading of one or two words has a section such as "How to play" under it.

    A page that speaks of a casino or of its games may have the casino's name for its heading.
    """
    if not passages[0].is_heading or len(name.split()) > 2:
        return False
    if any(_A_WHOLE_CASINO.search(fold(each.text)) for each in passages):
        return False
    return any(each.is_heading and _HEADS_ITS_RULES.fullmatch(games.bare_title(each.text)) for each in passages)


def _calls_it_a_game(folded: str, name: str) -> bool:
    """As in "this game", "the game Moon Hop" or "the Moon Hop game"."""
    escaped = re.escape(name)
    by_name = re.compile(rf"\b(?:the game|le jeu) \W?{escaped}\b|\bthe {escaped} (?:game|slot)\b")
    return bool(_THIS_GAME.search(folded) or by_name.search(folded))
