"""What a passage names: casinos, games, casinos in general, and names that we do not know."""

import re
from collections.abc import Iterator, Sequence

from auditor.parsing.articles.model import Article, Passage
from auditor.parsing.text import fold
from auditor.profiles import Casino
from auditor.queries.proofreading import game_names
from auditor.queries.proofreading.mentions import Mention, in_general, with_asides
from auditor.queries.proofreading.unknown_names import UnknownNames, is_in_title_case, starts_a_sentence

_PLAIN_WORDS_AS_NAMES = {"stake", "shuffle", "thrill", "duel", "blaze", "degen", "goated", "chips", "yeet"}
_BEFORE_A_PLAIN_WORD = re.compile(r"\b(max\.?|min\.?|maximum|minimum|your|total) $")
_AS_A_PLAIN_WORD = re.compile(r" (\$|(?!21 ?\+)\d|(a|an|the|your|size|amount|per)\b)")
_WORDS_BEFORE = re.compile(r"(?<![\w'])(?P<word>[A-Z][a-zé]+)( or)? $")
_WORD_AFTER = re.compile(r" (?P<word>[A-Z][a-zé]+|[X-Z]{1,2})\b")
_OF = re.compile(r"( maison| originaux)? (of |at |de |d'|chez )")
_ADDRESS = re.compile(r"https?://[^\s/]{1,250}(?P<path>/\S*)")
_NO_PART_OF_A_TITLE = {"original", "originals", "originaux", "classic", "casino", "game", "games", "fair"}


class Names:
    """The names to look for in one article."""

    def __init__(self, casinos: Sequence[Casino], article: Article) -> None:
        self._slugs = {"aviator": ("spribe", "aviator")}
        for casino in casinos:
            name = fold(casino.profile.name)
            for spelling in (casino.slug, name, re.sub(r" casino$|^casino |\.(gg|com)$", "", name)):
                if len(spelling) > 2 and not spelling.isdigit():
                    self._slugs[re.sub(r"[ .-]", "", spelling)] = casino.slug, spelling
        spellings = sorted((spelling for _, spelling in self._slugs.values()), key=len, reverse=True)
        patterns = ["[ .-]?".join(map(re.escape, re.split(r"[ .-]", spelling))) for spelling in spellings]
        self._casino = re.compile(rf"(?<![\w.])(?P<name>{'|'.join(patterns)})(?:\.(?:com|io|gg))?(?!\w)")
        self._titles = _own_titles(casinos, article)
        self._language = article.language
        self._unknown = UnknownNames(article)

    def mentions_in(self, passage: Passage) -> list[Mention]:
        """In the order of the text."""
        casinos = list(self._casinos(passage))
        found = [*casinos, *self._games(passage, casinos), *self._titled_games(passage)]
        taken = {offset for each in casinos for offset in range(each.start, each.end)}
        for each in in_general(passage):
            if taken.isdisjoint(range(each.start, each.end)) and not _is_of_a_casino(passage, each, taken):
                found.append(each)
        taken = {offset for each in found for offset in range(each.start, each.end)}
        found += [each for each in self._unknown.find(passage) if each.start not in taken]
        return with_asides(passage, sorted(_outside_paths(passage, found)))

    def _casinos(self, passage: Passage) -> Iterator[Mention]:
        for match in self._casino.finditer(passage.folded):
            if self._is_a_name(passage, match):
                slug, _ = self._slugs[re.sub(r"[ .-]", "", match["name"])]
                yield Mention(*match.span(), "casino", slug)

    def _is_a_name(self, passage: Passage, match: re.Match[str]) -> bool:
        """ "Stake" is a casino, and "your stake", "Max Stake" or "Stake $10" is not."""
        if match[0] not in _PLAIN_WORDS_AS_NAMES:
            return True
        if _BEFORE_A_PLAIN_WORD.search(passage.folded[max(match.start() - 9, 0) : match.start()]):
            return False
        if self._language == "en" and starts_a_sentence(passage, match):
            if _AS_A_PLAIN_WORD.match(passage.folded, match.end()):
                return False
        return passage.text[match.start()].isupper()

    def _games(self, passage: Passage, casinos: list[Mention]) -> Iterator[Mention]:
        """A game's name inside a longer title, as in "Big Bass Crash" or "Blackjack Switch", is some other game's."""
        named = list(game_names.find(passage))
        taken = {offset for start, end, _ in named for offset in range(start, end)}
        taken |= {offset for each in casinos for offset in range(each.start, each.end)}
        for start, end, game in named:
            if game not in game_names.VAGUE and self._is_in_a_title(passage, start, end, taken):
                yield Mention(start, end, "game", game_names.OTHER_GAME)
            else:
                yield Mention(start, end, "game", game)

    def _titled_games(self, passage: Passage) -> Iterator[Mention]:
        """Such a title names its casino too, as Aviator names Spribe."""
        for title, (slug, game) in self._titles.items():
            for match in re.finditer(rf"\b{re.escape(title)}\b", passage.text):
                yield Mention(*match.span(), "casino", slug)
                yield Mention(*match.span(), "game", game)

    def _is_in_a_title(self, passage: Passage, start: int, end: int, taken: set[int]) -> bool:
        """Whether a word beside it has a capital for no other reason. `taken` has the offsets of known names."""
        if not passage.text[start].isupper() or is_in_title_case(passage):
            return False
        before = _WORDS_BEFORE.search(passage.text, max(start - 30, 0), start)
        after = _WORD_AFTER.match(passage.text, end)
        for beside in filter(None, (before, after)):
            word = fold(beside["word"])
            if beside.start("word") in taken or word in _NO_PART_OF_A_TITLE:
                continue
            if not starts_a_sentence(passage, beside) or not self._unknown.is_ordinary(word):
                return True
        return False


def _outside_paths(passage: Passage, found: list[Mention]) -> list[Mention]:
    """The words in the path of an address are not the article's. Its host may still name a casino."""
    in_paths = {offset for each in _ADDRESS.finditer(passage.folded) for offset in range(*each.span("path"))}
    return [each for each in found if each.start not in in_paths]


def _is_of_a_casino(passage: Passage, general: Mention, in_casinos: set[int]) -> bool:
    """As in "the other games of Stake". `in_casinos` has the offsets of the casinos' names."""
    of = _OF.match(passage.folded, general.end)
    return of is not None and of.end() in in_casinos


def _own_titles(casinos: Sequence[Casino], article: Article) -> dict[str, tuple[str, str]]:
    """The slug and game of each title that one of the article's casinos gives a game, such as Blast for crash."""
    titles = {}
    for casino in casinos:
        for offer in casino.profile.games:
            is_its_own = offer.title and not offer.studio and not game_names.is_known(fold(offer.title))
            if offer.title and is_its_own and fold(casino.profile.name) in article.folded:
                titles[offer.title] = casino.slug, offer.game
    return titles
