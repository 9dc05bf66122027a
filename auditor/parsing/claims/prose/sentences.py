"""Passages to sentences, each knowing its neighbours and the game that it speaks of."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from auditor.parsing.claims import games
from auditor.parsing.claims.passages import Passage
from auditor.parsing.claims.prose import entries, money, subjects
from auditor.parsing.claims.prose import sentence_words as words
from auditor.parsing.text import fold
from auditor.records import Claim

LONGEST = 1500
"""A longer sentence is cut into pieces of this length."""
QUOTE = 400

# The space in "It is fixed. We publish it", in unfolded text
_SENTENCE_END = re.compile(
    r"""
    (?<=[.!?])
    (?<!\b[nN]o\.) (?<!pprox\.) (?<!e\.g\.) (?<!\bex\.) (?<![Mm]ax\.) (?<!env\.) (?<!\.\.)  # not an abbreviation
    (?<!^\d\.) (?<!^\d\d\.)                                                                   # nor an item's number
    \s+ (?=[A-ZÀ-Ý¿¡«"“(])
    | \n
    """,
    re.VERBOSE,
)
_ALSO_A_NOUN = re.compile(r"\b(?:dice|dados|crash|mines|minas|coin[- ]?(?:flip|toss))\b")
# In unfolded text, where "Shuffle" with a capital is a name
_DONE_EACH_ROUND = re.compile(r"[Nn]once|shuffl|Shuffl(?:ed|ing)|(?:result|outcome) (?:of|for) each game")
_ONLY_A_VALUE = re.compile(r"\W?(0x)?[0-9a-f]{64,128}\W?|[^a-z]+( [a-z]{3,4})?")
# "5 million hashes for ", before a game
_VALUE_THEN_FOR = re.compile(r"(?:\d|[0-9a-f]{8})(?: [a-z]+){0,3}? (?:for|pour) (?:the |le |la |les )?")
_HEX_RUN = re.compile("[0-9a-f]{64}")
_CHAIN_WORD = re.compile(r"chain|cadena|cadeia|corrente|linked|links|hachages|hashes|empreintes")


@dataclass(frozen=True)
class PageOutline:
    games: set[str]
    """Those that it names anywhere."""
    has_chain: bool
    has_hmac: bool
    has_a_dealers_rule: bool
    """Only blackjack has one for 17, so its rules need not name the game."""
    dollar: str | None
    """The code of the dollar in which it says that its amounts are."""


@dataclass
class Sentence:
    text: str
    folded: str
    """In lower case without accents, at the same offsets."""
    passage: Passage
    paragraph: str
    """The folded passage."""
    opens_passage: bool
    context: str | None
    """The game of its paragraph, section or page."""
    page: PageOutline
    row_games: Sequence[str]
    """Those of its row, in a table of games."""
    before: "Sentence | None" = None
    after: "Sentence | None" = None

    @cached_property
    def heading(self) -> str:
        """The nearest heading above it, folded."""
        if not self.passage.headings:
            return ""
        return fold(self.passage.headings[-1])

    @cached_property
    def topic(self) -> str:
        """The short label just above it, or the question that its paragraph answers; folded."""
        if self.opens_passage and self.before and _is_label(self.before.folded):
            return self.before.folded
        for earlier in self.earlier(6):
            if earlier.folded.endswith("?"):
                return earlier.folded
            if earlier.after and earlier.after.opens_passage:
                break
        return ""

    @cached_property
    def list_opener(self) -> str:
        """The line that ends in a colon above its list, folded. The list has bullets, or else short lines."""
        for line in (self, *self.earlier(12)):
            if line is not self and line.folded.endswith(":"):
                return line.folded
            is_an_item = line.paragraph.startswith(("-", "•", "*")) or len(line.paragraph) < 80
            if line.passage.is_heading or not is_an_item:
                break
        return ""

    @cached_property
    def is_assertion(self) -> bool:
        """Neither a question, a supposition, nor about other casinos or the past."""
        old_value = words.THEN_THE_OLD_VALUE.search(self.folded)
        return self.asserts_up_to(old_value.start() if old_value else len(self.folded))

    @property
    def is_under_a_heading_of_the_past(self) -> bool:
        return bool(words.HEADS_THE_PAST.fullmatch(self.heading))

    @cached_property
    def is_advice(self) -> bool:
        """Whether its figures are what a player should seek or keep to."""
        return bool(words.ADVICE.search(self.folded))

    def asserts_up_to(self, offset: int) -> bool:
        """Whether it is an assertion this far, even if it goes on to suppose or compare."""
        return not self.folded.rstrip().endswith("?") and not words.NOT_ASSERTED.search(self.folded, 0, offset)

    @cached_property
    def is_in_an_example(self) -> bool:
        """Whether it opens an example, comes under a heading that does, or follows one closely in its paragraph."""
        if words.EXAMPLE.search(self.folded[:60]):
            return True
        if any(words.EXAMPLE_LABEL.match(text) for text in (self.paragraph, self.heading, self.topic)):
            return True
        if any(words.EXAMPLE.match(each.folded) for each in self.earlier(2) if each.passage is self.passage):
            return True
        return self._is_listed_under_an_example()

    def _is_listed_under_an_example(self) -> bool:
        """The lines under "Example:" belong to it, up to a full stop or a new section."""
        for line in self.earlier(6):
            if line.folded.endswith(".") or line.context != self.context:
                return False
            if _is_label(line.folded) and words.EXAMPLE_LABEL.match(line.folded):
                return True
            if line.passage.is_heading:
                return False
        return False

    def later(self, count: int) -> list["Sentence"]:
        """Up to `count` sentences after it, nearest first."""
        found: list[Sentence] = []
        sentence = self.after
        while sentence and len(found) < count:
            found.append(sentence)
            sentence = sentence.after
        return found

    def earlier(self, count: int) -> list["Sentence"]:
        """Up to `count` sentences before it, nearest first."""
        found: list[Sentence] = []
        sentence = self.before
        while sentence and len(found) < count:
            found.append(sentence)
            sentence = sentence.before
        return found

    def preceding(self, offset: int, length: int) -> str:
        """Up to `length` folded characters before this point."""
        return self.folded[max(0, offset - length) : offset]

    def games(self, start: int = 0, stop: int | None = None) -> list[str]:
        named = games.named_in(self.text[start:stop], self._naming_games[start:stop])
        return self._without_the_genre(named)

    @cached_property
    def _naming_games(self) -> str:
        """The folded text, in which only the games that it is about can be found.

        The rules of craps, sic bo or a game of the casino's own may speak of "dice" or a "crash".
        There, those need a capital.
        """
        folded = games.without_comparisons(self.folded)
        if self.context is None:
            return folded
        if games.is_known(self.context) and self.context not in ("craps", "sic_bo"):
            return folded
        return _ALSO_A_NOUN.sub(
            lambda word: word[0] if self.text[word.start()].isupper() else " " * len(word[0]), folded
        )

    def _without_the_genre(self, named: list[str]) -> list[str]:
        """Where the subject is a game of that family, "crash" is its genre or its ending, not another game."""
        if self.context in ("aviator", "limbo", "slide") and "Crash" not in self.text:
            return [game for game in named if game != "crash"]
        return named

    def games_at(self, offset: int) -> Sequence[str | None]:
        """The games of its entry, or else those listed last before this point, or after it, or the context's.

        None stands for every game.
        """
        if self.entry_games:
            return self.entry_games
        if self._gives_each_value_before_its_game:
            return self.games(offset)[:1] or [None]
        listed = self._last_listed(0, offset)
        if listed:
            return listed
        listed = self._last_listed(offset, games.before_the_others(self.folded, offset))
        if listed:
            return listed if set(listed) == set(self.games()) else [None]
        if self._is_about_every_game():
            return [None]
        listed = self._games_of_its_introduction()
        if listed:
            return listed
        game = self.context or self._game_of_the_entry_above()
        if game is None and self.heading_games:
            return self.heading_games
        return [game]

    @cached_property
    def heading_games(self) -> list[str]:
        """Those that the nearest heading about games lists, as in "Mines and Keno"."""
        for heading in reversed(self.passage.headings):
            folded = fold(heading)
            named = games.distinct(heading)
            if games.EVERY_GAME.search(folded):
                return []
            if named:
                listed = games.last_listed(heading, games.without_comparisons(folded))
                return listed if len(listed) > 1 and set(listed) == named else []
        return []

    @cached_property
    def entry_games(self) -> Sequence[str]:
        """Those of its row. In a list of games, an entry with a name that we do not know is one more game."""
        if self.row_games:
            return self.row_games
        name = entries.name_of(self.text)
        if not name or games.distinct(name) or self.games():
            return []
        if games.is_only_a_name(name):
            return sorted(games.titled(name))
        nearby = [line for line in (*self.earlier(6), *self.later(6)) if line.passage.headings == self.passage.headings]
        listed = {games.only_one(entries.name_of(line.text)) for line in nearby} - {None}
        fewest = 1 if entries.is_a_bare_percentage(self.text) else 2
        return entries.unknown_game(name) if len(listed) >= fewest else []

    @cached_property
    def _gives_each_value_before_its_game(self) -> bool:
        """As in "block 900 for Crash and block 910 for Slide"."""
        pairs = list(_VALUE_THEN_FOR.finditer(self.folded))
        if len(pairs) < 2 or len(pairs) != len(self.games()):
            return False
        return all(self.games(pair.end(), pair.end() + 15) for pair in pairs) and not self.games(0, pairs[0].start())

    def _is_about_every_game(self) -> bool:
        """On a page about a chain, or beside a nonce, a shuffle or its result, "every game" is every round."""
        phrase = games.EVERY_GAME.search(self.folded)
        if phrase is None:
            return False
        counts_rounds = self.page.has_chain or bool(_DONE_EACH_ROUND.search(self.text))
        return not (counts_rounds and phrase[0] in ("every game", "each game", "any game"))

    def _games_of_its_introduction(self) -> list[str]:
        """A value on a line of its own is for the game of the line above, if that ends in a colon."""
        if self.before is None or not self.before.folded.endswith(":") or not _ONLY_A_VALUE.fullmatch(self.folded):
            return []
        return self.before._last_listed(0, len(self.before.text))

    def _game_of_the_entry_above(self) -> str | None:
        """An entry such as "Limbo: we divide…" may go on in the next line. One that holds its figure is complete."""
        if self.before is None or re.search(r"%|\d$", self.before.folded):
            return None
        name, colon, _ = self.before.text.partition(": ")
        if not colon or len(name) > 15 or ": " in self.text[:20]:
            return None
        return games.only_one(name)

    def _last_listed(self, start: int, stop: int) -> list[str]:
        return self._without_the_genre(games.last_listed(self.text[start:stop], self._naming_games[start:stop]))

    def game_at(self, offset: int) -> str | None:
        """The one game that a fact at this point is about. A fact that several share has none."""
        named = set(self.games_at(offset))
        return named.pop() if len(named) == 1 else None

    def claim(self, kind: str, value: object, offset: int) -> Claim:
        return Claim(kind, self.game_at(offset), str(value), self.quote(offset))

    def claim_for_each_game(self, kind: str, value: object, offset: int) -> list[Claim]:
        about = self.with_those_listed(self.games_at(offset))
        return [Claim(kind, game, str(value), self.quote(offset)) for game in about]

    def with_those_listed(self, named: Sequence[str | None]) -> list[str | None]:
        """These games, and those that we do not know but that it lists with them. A title's capitals say nothing."""
        if self.passage.is_heading or self.text.istitle():
            return list(named)
        return [*named, *entries.listed_with(named, self.text)]

    def quote(self, offset: int) -> str:
        """The words around this point. A value on a line of its own is quoted with the line before."""
        start = max(0, min(offset - QUOTE // 2, len(self.text) - QUOTE))
        quote = self.text[start : start + QUOTE]
        stands_alone = offset < 12 and self.text[offset : offset + 64].isalnum()
        if self.before and stands_alone and not _HEX_RUN.search(self.before.folded):
            return f"{self.before.text[-QUOTE // 2 :]} {quote}"
        return quote


def _is_label(text: str) -> bool:
    """A short line with no value of its own."""
    is_a_sentence = text.endswith(".") and not text.endswith((" max.", " min."))
    return len(text) < 45 and not is_a_sentence and not re.search(r"\d{3}|%|: \S", text)


def sentences(passages: Sequence[Passage], title: str, game: str | None) -> list[Sentence]:
    whole = "\n".join(passage.text for passage in passages)
    page_game = game or subjects.of_page(passages, title)
    named = games.distinct(f"{title}\n{whole}")
    if page_game:
        named.add(page_game)
    folded = fold(whole)
    page = PageOutline(
        named,
        has_chain=bool(_CHAIN_WORD.search(folded)),
        has_hmac="hmac" in folded,
        has_a_dealers_rule=games.has_a_dealers_rule(folded),
        dollar=money.dollar_of_page(folded),
    )
    found: list[Sentence] = []
    for passage, section_game in zip(passages, subjects.of_passages(passages, page_game), strict=True):
        found.extend(_of_passage(passage, section_game, page))
    for before, after in pairwise(found):
        before.after = after
        after.before = before
    return found


def _of_passage(passage: Passage, section_game: str | None, page: PageOutline) -> Iterator[Sentence]:
    paragraph = fold(passage.text)
    row_games = entries.games_in(passage.cell.game) if passage.cell else []
    if len(row_games) == 1:
        section_game = row_games[0]
    context = section_game
    named_before = None
    for index, text in enumerate(_split(passage.text)):
        yield Sentence(text, fold(text), passage, paragraph, index == 0, context, page, row_games)
        # Outside any game's section, a sentence that names a game sets the subject for the rest of its paragraph.
        # Short lines that each name another game are only a list.
        if not section_game:
            named = games.only_one(text)
            is_a_list = named and named_before and named != named_before and len(text) < 45
            context = None if is_a_list else named or context
            named_before = named


def _split(text: str) -> Iterator[str]:
    for sentence in _SENTENCE_END.split(text):
        for start in range(0, len(sentence), LONGEST):
            yield sentence[start : start + LONGEST]
