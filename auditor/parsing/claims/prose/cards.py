"""The order of the deck, from a list of its cards or from a description."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations, takewhile

from auditor.games.cards import ACE_HIGH, ACE_LOW, deck
from auditor.parsing.claims.prose.sentences import Sentence
from auditor.records import Claim

_SUIT_LETTERS = dict(zip("♦♥♠♣♢♡♤♧DHSCdhsc", "DHSC" * 4, strict=True))
_OTHER_RANK_LETTERS = {"T": "10", "V": "J", "D": "Q", "R": "K"}
"""T is the ten. The others are French: valet, dame, roi."""

_RANK = r"10|[2-9TJQKAVDR]"
_SYMBOL = "[♦♥♠♣♢♡♤♧]"
# "♦2", "2♦" or "2d", in unfolded text
_CARD = re.compile(
    rf"""
    (?P<suit_first>{_SYMBOL}) \ufe0f?\ ? (?P<rank_last>{_RANK}) (?![♦♥♠♣\w])
    | (?<!\w) (?P<rank_first>{_RANK}) (?P<suit_last>{_SYMBOL}|[DHSCdhsc](?!\w))
    """,
    re.VERBOSE,
)
# "D2" or "D-2", in unfolded text
_LETTER_THEN_RANK = re.compile(r"(?<!\w)(?P<suit_first>[DHSC])[-_]?(?P<rank_last>10|[2-9TJQKA])(?!\w)")
# "2d" or "ac". Some of these are words too, so only a whole deck is read in this notation.
_LOWER_CASE = re.compile(r"(?<!\w)(?P<rank_first>10|[2-9tjqka])(?P<suit_last>[dhsc])(?!\w)")
_WITH_ITS_INDEX = re.compile(r"\S{2,4} ?\((\d\d?)\)")

# "diamonds". Each group is named for its suit's letter.
_SUIT = re.compile(
    r"""
    \b(?: (?P<D>diamonds?|carreaux?) | (?P<H>hearts?|c(?:œ|oe)urs?)
        | (?P<S>spades?|piques?) | (?P<C>clubs?|trefles?) )\b
    """,
    re.VERBOSE,
)
# What comes between the two ranks in "ace up to the king"
_UP_TO = r"""
    \b [^.;]{0,20}?
    (?: \b(?:to|through|until|first\ and|first,|a|au|aux|en\ premier\ et)\b | [-–→…] )
    [^.;]{0,12}? \b
"""
_ACE_TO_KING = re.compile(rf"\b(?:aces?|l'as|as) {_UP_TO} (?:kings?|rois?)\b | \ba\ ?(?:to|[-–])\ ?k\b", re.VERBOSE)
_TWO_TO_ACE = re.compile(rf"\b(?:2s?|twos?|deuces?|deux) {_UP_TO} (?:aces?|as)\b | \b2\ ?(?:to|[-–])\ ?a\b", re.VERBOSE)
# "rank by rank"
_GROUPED_BY = re.compile(
    r"""
    \b(?:by|par|each|every|chaque|one|within\ a)[ ]
    (?: (?P<rank>rank|value|valeur|rang|hauteur) | (?P<suit>suit|couleur|enseigne|famille) )s?\b
    """,
    re.VERBOSE,
)
# "ace to king of hearts, then diamonds"
_ONE_SUIT_THEN_THE_NEXT = re.compile(
    r"""
    \b(king|ace|roi|as)\ (of|in|de|en)[ ]
    (diamonds|hearts|spades|clubs|carreau|c(œ|oe)ur|pique|trefle),
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class _Mention:
    card: str
    offset: int


def order(sentence: Sentence) -> Iterator[Claim]:
    """A deck takes many sentences, so each passage is read whole, at its first sentence."""
    text = sentence.passage.text
    if not sentence.opens_passage or len(text) >= 20_000:
        return
    found = listed_order(text) or described_order(sentence.paragraph)
    if not found and _starts_rows_of_cards(sentence):
        text = _rows_of_cards(sentence)
        found = listed_order(text)
    if found:
        yield Claim("deck_order", sentence.game_at(0), found, " ".join(text.split())[:600])


def _starts_rows_of_cards(sentence: Sentence) -> bool:
    """A list may be set out as one paragraph for each row."""
    return _is_a_row(sentence) and not (sentence.before and _is_a_row(sentence.before))


def _is_a_row(sentence: Sentence) -> bool:
    return len(sentence.text) < 200 and bool(_CARD.search(sentence.text))


def _rows_of_cards(first: Sentence) -> str:
    rows = takewhile(_is_a_row, (first, *first.later(60)))
    return "\n".join(row.text for row in rows)


def listed_order(text: str) -> str | None:
    """From a list of cards: all 52, or the start of a regular order and its last card."""
    usual = _mentions(_CARD, text)
    letter_first = _mentions(_LETTER_THEN_RANK, text)
    for mentions in (usual, letter_first, _mentions(_LOWER_CASE, text)):
        whole = _whole_deck(mentions, text)
        if whole:
            return whole
    cards = [mention.card for mention in max(usual, letter_first, key=len)]
    if len(cards) < 5 or not ("…" in text or "..." in text):
        return None
    fitting = [regular for regular in _regular_orders() if _abridges(cards, regular)]
    return " ".join(fitting[0]) if len(fitting) == 1 else None


def _whole_deck(mentions: list[_Mention], text: str) -> str | None:
    """The 52 different cards that stand closest together.

    Cards are often mentioned beside the list too, as in "from ♦2 to ♣A". Counting one of those would rotate the deck.
    """
    decks = []
    for start in range(min(len(mentions) - 51, 20)):
        run = mentions[start : start + 52]
        if len({mention.card for mention in run}) == 52:
            decks.append(run)
    if not decks:
        return None
    closest = min(decks, key=lambda run: run[-1].offset - run[0].offset)
    return " ".join(mention.card for mention in _by_their_indexes(closest, text))


def _by_their_indexes(cards: list[_Mention], text: str) -> list[_Mention]:
    """Where each card gives its index, as in "3♦ (4)", the indexes decide, whatever the layout."""
    indexes = {}
    for mention in cards:
        index = _WITH_ITS_INDEX.match(text, mention.offset)
        if index is None:
            return cards
        indexes[mention] = int(index[1])
    return sorted(cards, key=indexes.__getitem__)


def _mentions(notation: re.Pattern[str], text: str) -> list[_Mention]:
    mentions = []
    for match in notation.finditer(text):
        parts = match.groupdict()
        rank = parts.get("rank_first") or parts["rank_last"]
        suit = parts.get("suit_first") or parts["suit_last"]
        mentions.append(_Mention(_card(rank.upper(), suit), match.start()))
    return mentions


def _card(rank: str, suit: str) -> str:
    return _OTHER_RANK_LETTERS.get(rank, rank) + _SUIT_LETTERS[suit]


def _regular_orders() -> Iterator[list[str]]:
    for suits in permutations("DHSC"):
        for ranks in (ACE_LOW, ACE_HIGH):
            yield deck(suits, ranks, by_rank=True)
            yield deck(suits, ranks, by_rank=False)


def _abridges(cards: list[str], whole: list[str]) -> bool:
    """Whether the cards are that deck with some left out of the middle."""
    return cards[:3] == whole[:3] and cards[-1] == whole[-1] and cards == sorted(cards, key=whole.index)


def described_order(text: str) -> str | None:
    """From folded prose that lists the suits, gives the range of ranks, and says by which the cards are grouped."""
    suits = _four_suits(text)
    if suits is None:
        return None
    ace_is_low = bool(_ACE_TO_KING.search(text))
    ace_is_high = bool(_TWO_TO_ACE.search(text))
    if ace_is_low == ace_is_high:
        return None
    ranks = ACE_LOW if ace_is_low else ACE_HIGH
    grouping = _GROUPED_BY.search(text)
    if grouping:
        return " ".join(deck(suits, ranks, by_rank=bool(grouping["rank"])))
    if _ONE_SUIT_THEN_THE_NEXT.search(text):
        return " ".join(deck(suits, ranks, by_rank=False))
    return None


def _four_suits(text: str) -> tuple[str, ...] | None:
    """The first four different suits that are named in a row."""
    named = [match.lastgroup or "" for match in _SUIT.finditer(text)]
    for start in range(len(named)):
        suits = tuple(named[start : start + 4])
        if len(set(suits)) == 4:
            return suits
    return None
