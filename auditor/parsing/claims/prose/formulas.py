"""An RTP that a page gives only in the code of its formula."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from auditor.parsing.claims.prose import numbers
from auditor.parsing.claims.prose.returns import LOWEST_RTP
from auditor.parsing.claims.prose.sentences import Sentence
from auditor.records import Claim

# "98 / (1 - x)", "0.98 / (1 - x)" or "floor(98 / x)". With x uniform, a result reaches m with a chance of 98% / m.
_RETURN_OVER_CHANCE = re.compile(
    r"""
    (?: [=(,]\ ? | return[ ] )
    (?: (?P<percent>\d\d(?:\.\d{1,3})?) | (?P<share>0\.\d{2,5}) )
    \ ?/\ ? (?: (?:max)?\(\ ?1(?:\.0)?\ ?[-−]\ ?[a-z($] | [a-z$]\w{0,20}\ ?\) )
    """,
    re.VERBOSE,
)
# "(2 ** 32 / (int + 1)) * (1 - 0.02)"
_LESS_THE_EDGE = re.compile(r"\+ ?1\)\)? ?\* ?\(1 ?- ?(?P<edge>0\.\d{1,5})\)")
# "(1 - 0.04) / (1 - x)", "(1 - 0.04) / win chance"
_EDGE_OVER_CHANCE = re.compile(
    r"\(1 ?[-−] ?(?P<edge>0\.\d{1,5})\) ?[/÷] ?(?:\(1 ?[-−] ?[a-z$]|(?:win[ _]?)?(?:chance|probability))"
)
# "0.99 * e / (e - h)" or "99 * e / (e - h)", which is 0.99 / (1 - h / e)
_SCALED_QUOTIENT = re.compile(
    r"""
    (?<![\d.]) (?: (?P<percent>\d\d) | (?P<share>0\.\d{2,5}) )
    \ ?[*×]\ ? (?P<size>[\w^]{1,20}) \)? \ ?/\ ? \( (?P=size) \ ?-\ ? \w{1,20} \)
    """,
    re.VERBOSE,
)
# "99 / win chance", as the multiplier of a roll
_PERCENT_OVER_CHANCE = re.compile(r"(?<![\d.])(?P<percent>\d\d(?:\.\d{1,3})?) ?[/÷] ?\(?(?:win[ _]?)?chance")
# "1000000 / (roll + 1) * 0.96"
_TIMES_THE_RETURN = re.compile(r"/ ?\(\w{1,20} ?\+ ?1\)\)? ?\* ?(?P<share>0\.\d{2,5})")
# "const HOUSE_EDGE = 0.04". A larger value could be a percentage, or the share that is paid back.
_EDGE_CONSTANT = re.compile(r"house_?edge\"? ?[=:] ?(?P<edge>0\.0\d{1,4})(?![\d%]| ?[%*/])")
# "houseEdge of 0.99 (1%)", where the factor is the share that is paid back
_FACTOR_WITH_ITS_EDGE = re.compile(r"house_?edge of (?P<share>0\.\d{2,4}) \((?P<edge>\d(?:\.\d\d?)?) ?%\)")
# "houseEdge = 0.99", and the ") * houseEdge" that shows it to be that share
_LARGE_CONSTANT = re.compile(r"house_?edge ?= ?(?P<share>0\.9\d{0,3})(?![\d%]| ?[%*/])")
_TIMES_THE_CONSTANT = re.compile(r"\) ?\* ?house_?edge\b(?! ?/)")
# "if (hash % 33 === 0)"
_INSTANT_CRASH = re.compile(r"divisible|% ?\d+\)? ?===? ?0")


def rtp(sentence: Sentence) -> Iterator[Claim]:
    if not sentence.is_assertion or sentence.is_in_an_example:
        return
    percent = _percent_returned(sentence.folded) or _factor_called_an_edge(sentence)
    if percent is None or not LOWEST_RTP <= percent < 100 or _also_crashes_at_once(sentence):
        return
    for game in _games_of(sentence):
        yield Claim("rtp", game, numbers.plain(percent), sentence.quote(0))


def _games_of(sentence: Sentence) -> Sequence[str]:
    """A formula is never every game's. On a page about a chain that names no game, it is crash's."""
    game = sentence.context or sentence.game_at(len(sentence.text))
    if game:
        return [game]
    if sentence.page.has_chain and not sentence.page.games:
        return ["crash"]
    return sentence.heading_games


def _percent_returned(code: str) -> Decimal | None:
    quotient = _RETURN_OVER_CHANCE.search(code) or _SCALED_QUOTIENT.search(code)
    if quotient and quotient["percent"]:
        return Decimal(quotient["percent"])
    if quotient:
        return 100 * Decimal(quotient["share"])
    multiplier = _PERCENT_OVER_CHANCE.search(code)
    if multiplier:
        return Decimal(multiplier["percent"])
    product = _TIMES_THE_RETURN.search(code)
    if product:
        return 100 * Decimal(product["share"])
    factor = _FACTOR_WITH_ITS_EDGE.search(code)
    if factor and 100 * Decimal(factor["share"]) + Decimal(factor["edge"]) == 100:
        return 100 * Decimal(factor["share"])
    deduction = _LESS_THE_EDGE.search(code) or _EDGE_OVER_CHANCE.search(code) or _EDGE_CONSTANT.search(code)
    if deduction:
        return 100 * (1 - Decimal(deduction["edge"]))
    return None


def _factor_called_an_edge(sentence: Sentence) -> Decimal | None:
    """A `houseEdge` of 0.99 is the share that is paid back, if the code goes on to multiply its result by it."""
    constant = _LARGE_CONSTANT.search(sentence.folded)
    if constant and _TIMES_THE_CONSTANT.search(sentence.paragraph[:5000]):
        return 100 * Decimal(constant["share"])
    return None


def _also_crashes_at_once(sentence: Sentence) -> bool:
    """Rounds that end before the formula is reached add to the edge, so the formula alone would understate it."""
    return any(_INSTANT_CRASH.search(line.folded) for line in (sentence, *sentence.earlier(15)))
