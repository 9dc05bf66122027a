"""Blackjack from a shoe of so many decks: its edge under the usual rules or with one change, and that of insurance."""

import re
from fractions import Fraction
from functools import cache

from auditor import cache as disk
from auditor.games.blackjack_hand import Rules
from auditor.games.odds import side_bets
from auditor.messages import Phrase
from auditor.parsing.claims.prose import numbers
from auditor.queries import odds
from auditor.queries.proofreading import blackjack_rules
from auditor.queries.proofreading.places import Place
from auditor.queries.proofreading.readings import Expected

_COUNT = r"(?P<count>[468]|four|six|eight|quatre|huit)"
_DECKS = re.compile(rf"\b{_COUNT}[ -](decks?|jeux|paquets?)\b")
# "and six to 0.46%", "0,46 % avec six", after a clause that has named the decks
_COUNT_ALONE = re.compile(rf"\b(and|with|et|avec|sur) {_COUNT}\b(?=(,? to|,? a| it is| it's| il est de)?\W*(\d|$))")


def decks_at(place: Place) -> int | None:
    """The one count that its clause or row gives, or the clause that leads to it.

    Games of one or two decks have rules of their own, and are left.
    """
    found = list(_DECKS.finditer(place.own_words))
    if not found and any(_DECKS.search(span.folded) for span in [*place.earlier_clauses, *place.earlier_sentences[:1]]):
        found = list(_COUNT_ALONE.finditer(place.clause.folded))
    if not found and place.earlier_clauses:
        lead = place.earlier_clauses[0]
        has_its_own_edge = any(each.unit == "percent" for each in lead.figures)
        if not has_its_own_edge:
            found = list(_DECKS.finditer(lead.folded))
    counts = {_count(each) for each in found}
    return counts.pop() if len(counts) == 1 else None


def counts_in(text: str) -> set[int]:
    return {_count(each) for each in _DECKS.finditer(text)}


def _count(found: re.Match[str]) -> int:
    return numbers.WORDS.get(found["count"]) or int(found["count"])


def main_edge(decks: int, change: str | None = None) -> Expected:
    """Under the usual rules, or with one of `blackjack_rules.CHANGES`."""
    working = Phrase("proofread.working.blackjack_decks", decks=decks)
    if change:
        working = Phrase("proofread.working.with_rule", working=working, rule=change)
    return Expected(_solved(decks, change), working=working)


def insurance_edge(decks: int | None) -> Expected:
    """None is an infinite shoe."""
    working = Phrase("proofread.working.insurance")
    if decks:
        working = Phrase("proofread.working.insurance_decks", decks=decks)
    return Expected(100 * side_bets.insurance_edge(decks), working=working)


@cache
def _solved(decks: int, change: str | None) -> Fraction:
    name = f"blackjack-{decks}-decks"
    rules = Rules()
    if change:
        name += f"-{change}"
        rules = blackjack_rules.changed(rules, [change])
    edge = disk.remember(name, lambda: odds.blackjack_solver(rules, decks).house_edge())
    return 100 * Fraction(edge)
