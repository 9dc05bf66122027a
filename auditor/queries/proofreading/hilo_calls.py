"""Which Hi-Lo calls a piece of text speaks of. A call is its count of winning ranks, out of 13."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, product

from auditor.games.hilo import RANKS
from auditor.games.odds.hilo import buttons
from auditor.parsing.claims.prose import numbers
from auditor.queries.proofreading.places import Place
from auditor.queries.proofreading.spans import Span

Calls = tuple[int, ...]
CALLS = range(1, RANKS)
SINGLE_CALLS: list[Calls] = [(call,) for call in CALLS]
LONGEST_RUN = 12
"""Of calls that a text spells out one by one."""
LONGEST_TOLD_RUN = 5
"""Of cards whose sides are tried both ways."""
CACHED = 64
"""Each figure of a sentence asks the same of it."""

FACES = {"ace": 1, "as": 1, "deuce": 2, "jack": 11, "valet": 11, "queen": 12, "dame": 12, "reine": 12}
FACES |= {"king": 13, "roi": 13}
_LETTERS = {"a": 1, "j": 11, "v": 11, "q": 12, "d": 12, "k": 13, "r": 13}
_COUNTS = {**numbers.WORDS, "sixty": 60, "soixante": 60, "eleven": 11, "onze": 11, "twice": 2}
_TENS = {word: count for word, count in _COUNTS.items() if count in range(20, 100, 10)}
_UNITS = {word: count for word, count in _COUNTS.items() if count < 10} | {"un": 1, "une": 1}
_TENS_AND_UNITS = re.compile(rf"\b(?P<tens>{'|'.join(_TENS)})(-|[ -]et[ -])(?P<units>{'|'.join(_UNITS)})\b")
_SMALL = "10|[2-9]|two|three|four|five|six|seven|eight|nine|ten|deux|trois|quatre|cinq|sept|huit|neuf|dix"
_CALLS_IN_WORDS = (
    r"calls?|guess(?:es)?|wins|steps|picks|predictions|times|in\ a\ row|straight|consecuti\w+|correct|right|good|such"
    r"|annonces|appels|paris|reponses|coups|etapes|fois|bonnes?|bons|victoires|succes|memes|premiers|derniers"
    r"|de\ suite|d'affilee|more|further"
)
_CARD = re.compile(
    rf"""\b(?P<face> ace | deuce | jack | queen | king | valet | dame | reine | roi )s?\b
    | (?:\b(?:un|des|sur|et|ou)\ |\bl'|^\W*) (?P<ace> as )\b(?!\ [a-z]+\ as\b)
    | (?: \b(?:an?|the|that|this|on|from|une?|le|ce|du|des|les|sur|card|carte|with|showing|same|meme)[ ]
        | ^\W*(?=\w+\ ?(?:$|[,:(–—→-]|(?:or|ou|and|et|higher|lower|plus)\b)) )
      (?P<small> {_SMALL} ) \b
      (?! [.,/]\d | \ ?[%x×/$]
      | [\ -](?:{_CALLS_IN_WORDS}|ranks?|rangs?|valeurs|cards|cartes|decimal|chances?
               |cotes|boutons|choix|sides|buttons|sur|in|out|of)\b )
    | \ban?\ (?P<winning> {_SMALL} )(?=\ wins\b)
    | \b(?P<plural> {_SMALL} )(?:'?s|es)\b""",
    re.VERBOSE,
)
_HIGHER = re.compile(r"\b(higher|high|hi(?!-? ?lo)|up|over|above|haute?|hausse|superieure?|au-dessus|monter)\b")
_LOWER = re.compile(r"\b(lower|low|(?<!hi-)(?<!hi )lo|down|under|below|bas(se)?|baisse|inferieure?|dessous)\b")
_SAME = re.compile(
    r"(?<!or )(?<!or the )(?<!ou )(?<!/)\b(?<!grace a l')(?<!to the )(?<!include the )"
    r"(same(?! (card|way|bet|call|as|odds))|equal|tie|egale?|egalite)\b"
)
_A_SIDE = re.compile(r"\b(call(s|ing)? (higher|lower)|(parier|annoncer|jouer) plus (haut|bas))\b")
_PHRASE_END = re.compile(r"[,;](?= (?:[a-z']+ ){2})|\b(?:then|puis|followed by|suivi)\b")
_THIRTEENTHS = re.compile(
    rf"\b(1[0-2]|[1-9]|one|une?|{_SMALL}|eleven|twelve|onze|douze)(?: ?/ ?| (?:[a-z]+ ){{0,2}}(?:sur|in|out of"
    rf"|of|des) (?:the |les )?)(?:13|thirteen|treize)\b"
)
_WINNING_RANKS = re.compile(
    rf"(?:\b(?:a|couvre|gagne sur|covers?|covering|wins on|with) |\b(?=\w+-rank\b))"
    rf"(?P<count>1[12]|{_SMALL}|eleven|twelve|onze|douze)"
    r"(?: (?:winning )?(?:ranks|rangs|valeurs)|-rank)\b(?! (?:perdant|against|contre))"
)
_THE_SAFEST = re.compile(
    r"\b(safe(st)? (calls?|buttons?|bets?)|near-certain\w*"
    r"|(boutons?|annonces?|appels?|paris?|coups?) (l[ae] plus )?sure?s?"
    r"(?! (un|une|le|la|les|\d))|quasi[ -]certain\w*|quasi-certitude)\b"
)
_ANOTHER_CARD = re.compile(r"\b(cards?|cartes?|ranks?|rangs?|deck|paquet|skip\w*|pass\w+)\b")
_CARD_THEN_BRACKET = re.compile(r"\b(on|sur) (an?|une?) \w+ \($")
_COUNT = re.compile(
    rf"(?<![\d.,/])\b(\d{{1,2}}|{'|'.join(word for word, value in _COUNTS.items() if value > 1)})\b(?![.,/]\d"
    rf"|[ ]?[%x×/])"
)
_A_RUN = re.compile(
    rf"""\b(?: in\ a\ row | consecuti\w+ | de\ suite | d'affilee | streaks? | chain\w* | enchain\w+ | cumul\w+ | total
    | then | puis | second(?!\ (?:ace|king|as|roi)\b) | third | deuxieme | troisieme
    | twice | followed | suivie?s? | coup\ sur\ coup
    | back[-\ ]to[-\ ]back
    | again | after | apres | reach\w* | attein\w+
    | series? | runs? | sequence | running | combin\w+ | together | compound\w* | both\ (?:calls|guesses) | ensemble )\b
    | {_COUNT.pattern}\ (?:\S+\ ){{0,2}}(?:{_CALLS_IN_WORDS})\b(?!\ (?:in|sur|out))""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Named:
    likely: list[int]
    in_order: list[Calls]
    """For each card that the text around names, the calls that may be made on it."""
    is_own: bool
    """Whether the figure's own sentence or row names the card."""
    is_plain: bool = False
    """Whether the text just before names one card, and the figure's own words one side."""


def rank_of(word: str) -> int | None:
    rank = _LETTERS.get(word) or FACES.get(word) or numbers.WORDS.get(word)
    if re.fullmatch("[0-9]{1,2}", word):
        rank = int(word)
    return rank if rank and rank <= RANKS else None


def at(place: Place) -> Named:
    """The nearest card, with the nearest side. "Higher pays 4.29x" goes on from the card that was named before."""
    near = [*place.own_spans, *place.earlier_clauses, *place.later_clauses[:1]]
    around = [*near, *place.context[:3], *place.frame.headings[:1]]
    in_order = [*place.earlier_sentences[:3][::-1], *place.earlier_clauses[::-1], place.clause, *place.later_clauses]
    cards = [card for span in in_order for card in cards_in(span, "")]
    sides = " ".join(span.folded for span in place.own_spans)
    for span in around:
        calls = [call for card in cards_in(span, sides) for call in card]
        if span not in place.own_spans and _sides_in(sides):
            calls = [call for rank in _ranks_in(span.folded) for call in _calls_on(rank, _sides_in(sides))] or calls
        if calls:
            has_one_call = len(set(calls)) == 1 and bool(_sides_in(sides))
            return Named(calls, cards, span in near, has_one_call and _deals_its_card(span, place))
    return Named([1] if _SAME.search(place.own_words) else [], cards, is_own=False)


def _deals_its_card(span: Span, place: Place) -> bool:
    """Whether the text just before only deals one card, as "You hold a 4" does, and play then stays on that card."""
    if span not in place.context[:1] or len(set(_ranks_in(span.folded))) != 1:
        return False
    has_its_own_odds = any(each.unit in ("percent", "times") for each in span.figures)
    return not has_its_own_odds and not _ANOTHER_CARD.search(f"{span.folded} {place.sentence.folded}")


def stretches_of_play(place: Place) -> Iterator[Calls]:
    """Each way to play a stretch of the cards that its paragraph has dealt, whatever sides the text gives them."""
    told_in = [*place.earlier_sentences[::-1], place.sentence]
    cards = [_calls_on(rank, []) for span in told_in for rank in _ranks_in(span.folded)][-LONGEST_TOLD_RUN:]
    for start, end in combinations(range(len(cards) + 1), 2):
        if end - start > 1:
            yield from product(*cards[start:end])


@lru_cache(maxsize=CACHED)
def cards_in(span: Span, sides: str) -> list[Calls]:
    """The calls that it spells out, as "12/13" or as a card. A card's side is in its own phrase, or else in `sides`."""
    written = _THIRTEENTHS.findall(span.folded) or [each["count"] for each in _WINNING_RANKS.finditer(span.folded)]
    counts = [_COUNTS.get(count) or int(count) for count in written]
    if counts:
        return [(count,) for count in counts]
    cards = []
    for phrase in _PHRASE_END.split(span.folded):
        chosen = _sides_in(phrase) or _sides_in(sides) or _sides_in(span.folded)
        cards += [_calls_on(rank, chosen) for rank in _ranks_in(phrase)]
    if not cards and _THE_SAFEST.search(span.folded):
        return [(RANKS - 1,)]
    return cards


def on_its_card(place: Place) -> list[int]:
    """The calls on the card just before it, or on the one that its sentence or row names, whatever count it gives."""
    just_before = _CARD_THEN_BRACKET.search(place.before)
    if just_before and _ranks_in(just_before[0]):
        return list(_calls_on(_ranks_in(just_before[0])[-1], []))
    sides = _sides_in(place.own_words)
    ranks = {rank for span in [place.sentence, *place.labels] for rank in _ranks_in(span.folded)}
    if sides == ["same"] and ranks <= {1, RANKS}:
        return [1]
    if len(ranks) != 1:
        return []
    is_one_call = len(sides) == 1 and sum(each.unit == "ratio" for each in place.sentence.figures) == 1
    return list(_calls_on(ranks.pop(), sides if is_one_call else []))


def on_a_card(rank: int, side: str) -> Calls:
    """`side` is a button's name, as the article writes it."""
    return _calls_on(rank, _sides_in(side))


def spelt_out_in(text: str) -> Calls:
    """The calls of a text that names one card and one side."""
    ranks, sides = _ranks_in(text), _sides_in(text)
    if len(ranks) != 1 or len(sides) != 1:
        return ()
    return _calls_on(ranks[0], sides)


def is_on_an_ace_or_a_king(place: Place) -> bool:
    """There, a tie loses in our game too."""
    ranks = next(filter(None, (_ranks_in(span.folded) for span in [place.sentence, *place.context])), [])
    return bool(ranks) and set(ranks) <= {1, RANKS}


def follows_its_card(place: Place) -> bool:
    """As in "on a 3 (11/13)"."""
    return bool(_CARD_THEN_BRACKET.search(place.before))


def names_a_side(span: Span) -> bool:
    return bool(_A_SIDE.search(span.folded))


def names_a_card(span: Span) -> bool:
    return bool(cards_in(span, ""))


@lru_cache(maxsize=CACHED)
def _sides_in(text: str) -> list[str]:
    return [side for side, words in (("higher", _HIGHER), ("lower", _LOWER), ("same", _SAME)) if words.search(text)]


def _calls_on(rank: int, sides: list[str]) -> Calls:
    higher, lower = buttons(rank)
    calls = {"higher": higher, "lower": lower, "same": 1}
    return tuple(dict.fromkeys(calls[side] for side in sides or ("higher", "lower")))


@lru_cache(maxsize=CACHED)
def _ranks_in(text: str) -> list[int]:
    if text.strip() in _LETTERS:
        return [_LETTERS[text.strip()]]
    words = [match[match.lastgroup or 0] for match in _CARD.finditer(text)]
    return [rank for rank in map(rank_of, words) if rank]


@lru_cache(maxsize=CACHED)
def is_about_a_run(text: str) -> bool:
    return bool(_A_RUN.search(_CARD.sub("", text)))


def _in_digits(words: re.Match[str]) -> str:
    return str(_TENS[words["tens"]] + _UNITS[words["units"]])


@lru_cache(maxsize=CACHED)
def counts_in(text: str) -> list[int]:
    """How many calls a run may have."""
    in_digits = _TENS_AND_UNITS.sub(_in_digits, _THIRTEENTHS.sub("", text))
    words = _COUNT.findall(_CARD.sub("", in_digits))
    return [count for count in dict.fromkeys(_COUNTS.get(word) or int(word) for word in words) if count > 1]
