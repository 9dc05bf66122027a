"""The game that a page is about, and the game of each of its passages."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from auditor.parsing.claims import games
from auditor.parsing.claims.passages import Passage
from auditor.parsing.claims.prose import entries, own_games
from auditor.parsing.text import fold

# "Provably Fair Blackjack": up to five words, with no figure, no end of sentence, and no "»" of a trail of links
_TITLE_LIKE = re.compile(r"[^\W\d][^\s\d.:;=!?(]{0,20}(?: [^\s\d.:;=!?(»›>]{1,20}){0,4} ?:?")
# "Ann 12:58 0.5 x2.00", under a game's name in a list of the latest bets
_A_RECENT_BET = re.compile(r"(?:\S+ ){0,2}\d\d?:\d\d\b[^%]{0,60}")
_ARTICLE_AND_NOUN = re.compile(r" (?:the|of) [a-z]+$")
# "For Crash specifically", "in the case of crash"
_SINGLED_OUT = re.compile(r"\bcrash( games?)? (specifically|only|in particular)\b|\bcase of crash\b")


def of_page(passages: Sequence[Passage], title: str) -> str | None:
    """The game of the first heading, or else of the title, or else the one that the text keeps naming."""
    whole = "\n".join(passage.text for passage in passages)
    several = len(games.distinct(whole)) > 1
    opening = _opening_heading(passages, several)
    named = own_games.of_page(passages, title) or games.only_one(opening) or games.only_one(title)
    if named:
        return named
    # A page with a section for another game is not about the one that it names most.
    most_named = _known_by_its_play(whole) or _most_named(whole)
    if _games_with_a_section(passages) <= {most_named}:
        return most_named
    return None


def _known_by_its_play(text: str) -> str | None:
    if games.describes_only_crash(text):
        return "crash"
    if games.describes_only_blackjack(text):
        return "blackjack"
    return None


def _games_with_a_section(passages: Sequence[Passage]) -> set[str]:
    found = set()
    for index, passage in enumerate(passages):
        if passage.is_heading or (_opens_a_section(passage) and not _is_in_a_menu(passages, index)):
            found |= games.titled(passage.text)
    if "aviator" in found:
        found.discard("crash")  # its genre
    return found


def _opening_heading(passages: Sequence[Passage], several_games: bool) -> str:
    """On a page about several games, a heading is the page's only if it comes first and no other game has its like."""
    headings = [passage for passage in passages if passage.is_heading]
    if not headings:
        return _unmarked_title(passages)
    first = headings[0]
    if not several_games:
        return first.text
    peers = " / ".join(heading.text for heading in headings if heading.headings == first.headings)
    if first is not passages[0] or len(games.distinct(peers)) > 1:
        return ""
    return first.text


def _unmarked_title(passages: Sequence[Passage]) -> str:
    """A short first line is the page's title, unless a later line opens another game's section."""
    if not passages or len(passages[0].text) > 70 or passages[0].text.endswith("."):
        return ""
    titles = [passages[0].text]
    for passage, below in pairwise(passages):
        if _opens_a_section(passage) and not _A_RECENT_BET.fullmatch(below.text):
            titles.append(passage.text)
    if len(games.distinct(" / ".join(titles))) > 1:
        return ""
    return passages[0].text


def _most_named(text: str) -> str | None:
    """The only game named, or one that has three mentions in four. A single mention yields to crash's formula."""
    mentions = Counter(games.named_in(text, games.without_instances(games.without_comparisons(fold(text)))))
    if mentions["aviator"] > 1:
        del mentions["crash"]  # its genre
    if mentions.total() == 1 and games.has_a_crash_chain(text):
        return "crash"
    for game, count in mentions.most_common(1):
        if count >= 0.75 * mentions.total() and not _is_an_afterthought(game, text):
            return game
    return None


def _is_an_afterthought(game: str, text: str) -> bool:
    """A game that only one line names, in the second half of the page, is not what the page is about.

    Crash is the exception, since the announcement of a chain may name it only in its formula. But a line that
    singles it out shows that the rest is about other games too.
    """
    if game in games.distinct(text[: len(text) // 2]):
        return False
    if game == "crash" and not _SINGLED_OUT.search(fold(text)):
        return False
    return sum(game in games.distinct(line) for line in text.split("\n")) == 1


def of_passages(passages: Sequence[Passage], page_game: str | None) -> Iterator[str | None]:
    """The game of each passage's section. A line like a title opens a section, even if it is not marked as one."""
    headings: tuple[str, ...] = ()
    game = page_game
    own = own_games.with_a_section(passages) | own_games.described_in(passages)
    own |= own_games.in_the_title(passages, page_game)
    with_a_return: set[str | None] = set()
    with_a_title: set[str | None] = set()
    for index, passage in enumerate(passages):
        if passage.headings != headings or passage.is_heading:
            headings = passage.headings
            game = _of_headings(headings, page_game, own)
        if _opens_a_section(passage) and not _is_in_a_menu(passages, index):
            game = _only(games.titled(passage.text))
            with_a_title |= games.titled(passage.text)
        if not passage.is_heading:
            game = own.get(games.bare_title(passage.text), game)
        if game in with_a_return and len(with_a_return) > 1:
            game = _next_in_the_series(passages, index) or game
        if game in with_a_title and len(with_a_title) > 1:
            game = _titled_and_named_below(passages, index) or game
            with_a_title.add(game)
        if game and own_games.states_a_return(passage):
            with_a_return.add(game)
        yield own_games.set_against(passage) or game


def _next_in_the_series(passages: Sequence[Passage], index: int) -> str | None:
    """After several games that each gave a return, a name on a line of its own with another return is one more."""
    text = passages[index].text
    if (
        passages[index].is_heading
        or not _is_cased_as_a_name(text)
        or not _TITLE_LIKE.fullmatch(text)
        or text.endswith(":")
    ):
        return None
    named = entries.unknown_game(text)
    if named and not games.titled(text) and any(map(own_games.states_a_return, passages[index + 1 : index + 4])):
        return named[0]
    return None


def _is_cased_as_a_name(text: str) -> bool:
    """As "Moon Hop" and "Cross the road" are."""
    return _ARTICLE_AND_NOUN.sub("", text).istitle()


def _titled_and_named_below(passages: Sequence[Passage], index: int) -> str | None:
    """After several games' unmarked titles, one that its paragraph calls a game or a bet is one more game."""
    title = passages[index]
    if title.is_heading or index + 1 == len(passages) or not title.text.istitle():
        return None
    if not _TITLE_LIKE.fullmatch(title.text) or games.titled(title.text):
        return None
    name = re.escape(title.text)
    as_a_game = re.compile(rf"\b(?:[Ii]n|comes to|game of|playing) {name}\b|\b{name} (?:bet|game|round)\b")
    named = entries.unknown_game(title.text)
    if named and as_a_game.search(passages[index + 1].text):
        return named[0]
    return None


def _of_headings(headings: tuple[str, ...], page_game: str | None, own: dict[str, str]) -> str | None:
    """The nearest heading that speaks of games decides."""
    for heading in reversed(headings):
        if games.bare_title(heading) in own:
            return own[games.bare_title(heading)]
        named = games.titled(heading)
        if len(named) > 1 or games.EVERY_GAME.search(fold(heading)):
            return None
        if named:
            return named.pop()
    return page_game


def _opens_a_section(passage: Passage) -> bool:
    if passage.is_heading or len(passage.text) > 40 or not _TITLE_LIKE.fullmatch(passage.text):
        return False
    return bool(games.titled(passage.text))


def _is_in_a_menu(passages: Sequence[Passage], index: int) -> bool:
    """Whether it is a bare name beside another one. A name that repeats an entry above is the title after the menu."""
    passage = passages[index]
    if not _is_a_bare_name(passage):
        return False
    if any(above.text == passage.text for above in passages[max(0, index - 20) : index]):
        return False
    adjacent = passages[max(0, index - 1) : index + 2]
    return len({each.text for each in adjacent if _is_a_bare_name(each)}) > 1


def _only(named: set[str]) -> str | None:
    return named.pop() if len(named) == 1 else None


def _is_a_bare_name(passage: Passage) -> bool:
    return len(passage.text) < 16 and _opens_a_section(passage)
