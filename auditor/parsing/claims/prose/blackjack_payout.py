"""What a blackjack pays."""

import re
from collections.abc import Iterator

from auditor.parsing.claims.prose.sentences import Sentence
from auditor.records import Claim

# "pays 3:2", "paid at 6 to 5", "un gain de 3 pour 2"
_PAYS = re.compile(
    r"""
    \b(?:pay\w*|paid|paie\w*|paga\w*|wins?|odds|gain|gagne|rapporte|remporte|receives?)\b [^.;\d]{0,45}?
    (?: (?P<won>[1-7]) [ -]?(?::|/|-|to|pour|contre|a|por|para)[ -]? (?P<staked>[125]) (?![\d%]|[.,]\d)
      | (?P<six_to_five>six\ to\ five)
      | (?P<even>even\ money)
      | (?P<one_and_a_half>1[.,]5\ ?(?:to\ 1|:1|x\W*$|times|fois|vezes
                                  |(?:x\ )?(?:of\ )?(?:their|your|the)\ (?:bet|stake|amount))
          | [x×]\ ?2[.,]5\b | 2[.,]5\ ?[x×]     # with the stake
          | three\ to\ two | 150\ ?% | one\ and\ a\ half | une\ fois\ et\ demi) )
    """,
    re.VERBOSE,
)
# "a 3:2 blackjack payout"
_ODDS_FIRST = re.compile(
    r"\b(?P<odds>3:2|6:5|7:5|1:1) (?:naturals?\b|blackjacks?\b|(?:payouts? )?(?:on|for) (?:a )?(?:black|natural))"
)
# "Blackjack (two cards): 3:2", as a line of a pay table
_PAY_TABLE_LINE = re.compile(
    r"\b(?:black ?jack|natural|naturel)s?(?: \([^)]{1,30}\)|, [a-z ]{1,15})? ?[:=–(-]? ?(?P<odds>3:2|6:5|7:5)\b"
)
_BETWEEN_ODDS = re.compile(r"(?<=\d) (?:to|contre|pour) (?=\d)")
# "3:2 payout". Nothing else at the table pays such odds.
_BARE_PAYOUT = re.compile(r"\b(?P<odds>3:2|6:5) payouts?\b")
_DENIED = re.compile(r"\b(no|not|without|pas de|sans) $")
_LABELLED_BLACKJACK = re.compile(r"\W{0,3}black ?jack ?:")
_PAYOUTS = {"3:2", "6:5", "7:5", "2:1", "1:1"}
_NATURAL = re.compile(r"black[ -]?jack|natural|naturel|\bbj\b|two.card 21")
_POINTS_BACK = re.compile(r"(?:in (?:this|that) case|dans ce cas|(?:it|this(?: hand)?) (?:pays|is paid)|paid|paye)\b")
# The "except" in "all wins pay 1:1 except a blackjack, which pays 3:2", or the comma in "no splits, blackjack pays"
_NEW_SUBJECT = re.compile(
    r"""
    ; | except\ (?=(?:for\ )?(?:a\ )?(?:black\ ?jack|natural)s?,?\ which)
    | (?:,|\band)\ (?=(?:a\ )?(?:black\ ?jack|natural)s?\ pay)
    """,
    re.VERBOSE,
)
# "insurance", "any other win", "max win"
_ANOTHER_PAYOUT = re.compile(
    r"""
    insur | assurance | seguro | side[ -]bet | pair | bonus | suited | split
    | \b(?:other|otherwise|aside|except|without|non|regular|standard|normal|autres?)\b
    | \b(?:not|no\ es|nao\ e|pas)\ (?:a\ |with\ |un\ |um\ )?black
    | \bmax\w*\.?\ (?:win|payout) | \bgain\ max
    | dealer(?:'s|\ has|\ hits|\ gets)
    """,
    re.VERBOSE,
)


def find(sentence: Sentence, text: str) -> Iterator[Claim]:
    """Odds are a blackjack's if it is named since the odds before, and no other kind of win is."""
    with_colons = _BETWEEN_ODDS.sub(":", text)
    odds_first = _ODDS_FIRST.search(with_colons) or _PAY_TABLE_LINE.search(with_colons)
    if sentence.context == "blackjack" and not _ANOTHER_PAYOUT.search(text):
        odds_first = odds_first or _BARE_PAYOUT.search(text)
    if odds_first and _DENIED.search(odds_first.string, 0, odds_first.start()):
        return
    if odds_first:
        yield Claim("blackjack_pays", "blackjack", odds_first["odds"], sentence.quote(odds_first.start()))
        return
    # In an entry such as "Blackjack: two cards that make 21; you win 3:2", the label is the first odds' subject.
    if _LABELLED_BLACKJACK.match(text):
        text = text.replace(";", ",", 1)
    previous_end = 0
    for match in _PAYS.finditer(text):
        subject = _NEW_SUBJECT.split(text[previous_end : match.end()])[-1][-130:]
        previous_end = match.end()
        odds = _odds(match)
        if odds not in _PAYOUTS or match[0].startswith("payai") or _ANOTHER_PAYOUT.search(subject):
            continue
        if not _NATURAL.search(subject) and not _points_to_a_natural(sentence):
            continue
        # Insurance pays 2:1 and an ordinary win 1:1, so a blackjack must be the very subject of those.
        if odds in ("2:1", "1:1") and not _NATURAL.search(sentence.preceding(match.start(), 12)):
            continue
        yield Claim("blackjack_pays", "blackjack", odds, sentence.quote(match.start()))


def _points_to_a_natural(sentence: Sentence) -> bool:
    """As in "Two cards that make 21 are a blackjack. In that case you are paid 3:2"."""
    if sentence.before is None or not _POINTS_BACK.match(sentence.folded):
        return False
    return bool(_NATURAL.search(sentence.before.folded)) and not _ANOTHER_PAYOUT.search(sentence.before.folded)


def _odds(match: re.Match[str]) -> str:
    if match["even"]:
        return "1:1"
    if match["six_to_five"]:
        return "6:5"
    if match["one_and_a_half"]:
        return "3:2"
    return f"{match['won']}:{match['staked']}"
