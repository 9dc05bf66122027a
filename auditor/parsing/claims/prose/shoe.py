"""The size of the shoe: a number of decks, or infinite."""

import re
from collections.abc import Iterator

from auditor.parsing.claims.prose import numbers
from auditor.parsing.claims.prose.sentences import Sentence
from auditor.records import Claim

MOST_DECKS = 16

# "an unlimited number of decks", "the shoe is infinite"
_INFINITE = re.compile(
    r"""
    \b(infinite|unlimited|endless|limitless|infinie?s?|illimitee?s?|infinit[oa]s?|ilimitad[oa]s?)\b
        [^.;]{0,22} \b(decks?|shoe|cards|paquets?|jeux|sabot|barajas|baralhos)\b
    | \b(decks?|shoe|sabot|paquets?|jeux?\ de\ cartes|baraja|baralho|sapato)\b
        [^.;]{0,25} \b(infinite|unlimited|endless|infinie?s?|illimitee?s?|infinit[oa]|sans\ fin)\b
    | \b(cards?|cartes?)\b [^.;]{0,45} \b(with\ replacement|avec\ remise)\b
    """,
    re.VERBOSE,
)
_OF_WHAT_KIND = r"""(?:
    standard | regular | normal | full | complete | shuffled | fresh | ordinary | international | french | virtual
    | playing | (?:(?:52|fifty[- ]two)[- ])?cards?
)"""
# "eight standard decks", "un sabot de six jeux", "Decks: 8". "A deck" gives no count.
_DECKS = re.compile(
    rf"""
    (?<![\w,.-]) (?!(?:a|un|une|um)\ ) (\d\d?|{numbers.WORD}|double(?=[ -]deck\b)) (?:\ \(\d\d?\))? [ -]
        (?:{_OF_WHAT_KIND},?\ ){{0,5}}
        (?:decks?|packs?|paquets?|jeux?\ de\ (?:52\ )?cartes|jeux(?=.*(?:sabot|croupier))|barajas|mazos|baralhos)\b
    | sabot\W+ (?:\w+\ ){{0,2}}? (\d\d?|{numbers.WORD})\ jeux
    | (?:number\ of\ decks|decks|nombre\ de\ (?:jeux|paquets)|jeux\ de\ cartes|baralhos)
        (?:\ used|\ in\ (?:play|the\ shoe))?
        \ ?[:–-]\ ?(\d\d?)\b (?!\ ?(?:[-–,]|to|or)\ ?\d)
    | \b(\d\d?) \ ?[x×]\ ? 52[-\ ]card
    """,
    re.VERBOSE,
)
# "unlike the six decks of a real casino"
_NOT_THIS_SHOE = re.compile(
    r"""
    \b( not | no(?!\ jokers) | unlike | instead\ of | rather\ than | forget | oubliez | contrairement | au\ lieu | pas
      | physical | traditional | real\ casinos? | or | ou
      | usually | typically | generally | generalement | de\ facon\ generale | \d\ ?(to|a|-) | up\ to )\b
    """,
    re.VERBOSE,
)
# "from one to ", "between four and ", "52 cards in " or "every ", just before a count that is not the shoe's
_BEFORE_ANOTHER_COUNT = re.compile(rf"\b(?:(?:\d|{numbers.WORD}) (?:to|and|a|et|e)|cards (?:in|per|to)|every|each) $")
# What follows the count in "single-deck games" or "one deck from the end"
_AFTER_ANOTHER_COUNT = re.compile(r" (?:(?:blackjack )?(?:games|tables|variants|versions)|from the (?:end|back))\b")
_NEGATION = re.compile(r"\b(not|n't|pas|never)\b")
_ASKS_FOR_DECKS = re.compile(r"how many decks|combien de (jeux|paquets)|^(number of )?decks$|^(shoe|sabot)$")
# "Eight.", as the answer to such a question
_BARE_ANSWER = re.compile(rf"^(\d\d?|{numbers.WORD}|infinite|unlimited|infini|illimite)(?=\W*$|[,.])")


def size(sentence: Sentence) -> Iterator[Claim]:
    if not sentence.is_assertion:
        return
    text = sentence.folded
    if _ASKS_FOR_DECKS.search(sentence.topic):
        text = _BARE_ANSWER.sub(r"\1 decks", text)

    infinite = _INFINITE.search(text)
    if infinite:
        if not _NEGATION.search(sentence.preceding(infinite.start(), 15) + infinite[0]):
            yield from sentence.claim_for_each_game("shoe", "infinite", infinite.start())
        return

    counted = _DECKS.search(text)
    if not counted or _counts_something_else(counted):
        return
    decks = _number(counted[counted.lastindex or 1])
    if 1 <= decks <= MOST_DECKS:
        yield from sentence.claim_for_each_game("shoe", decks, counted.start())


def _counts_something_else(counted: re.Match[str]) -> bool:
    text = counted.string
    lead = text[max(0, counted.start() - 70) : counted.start()]
    if _NOT_THIS_SHOE.search(lead) or _BEFORE_ANOTHER_COUNT.search(lead):
        return True
    return bool(_AFTER_ANOTHER_COUNT.match(text, counted.end()))


def _number(count: str) -> int:
    if count == "double":
        return 2
    return numbers.WORDS.get(count) or int(count)
