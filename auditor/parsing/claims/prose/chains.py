"""A chain's length."""

import re
from collections.abc import Iterator

from auditor.parsing.claims.prose import numbers
from auditor.parsing.claims.prose.sentences import Sentence
from auditor.records import Claim

SHORTEST = 1000
LONGEST = 10**10

LINKS = r"(?:hash(?:e?s)?|links?|digests|hachages|empreintes|maillons|condensats|eslabones|elos)"
ROUNDS = r"""(?:
    rounds? | games | spins | results | outcomes | times | iterations | steps | seeds | values | entries | elements
    | crash\ points | long | manches | parties | tours | tirages | resultats | valeurs | fois
    | rondas | rodadas | partidas | jugadas | veces | vezes
)"""
_ADJECTIVES = r"(?:[ -](?!bets?\b|in\b|and\b)[a-z0-9'-]{1,14}){0,2}?[ -](?:d')?"
# What follows the figure in "10 million SHA-256 hashes", and in "10 million crash rounds"
_OF_LINKS = re.compile(rf"{_ADJECTIVES}{LINKS}\b", re.VERBOSE)
_OF_ROUNDS = re.compile(rf"{_ADJECTIVES}{ROUNDS}\b", re.VERBOSE)

_THE_CHAIN = r"(?:the\ |our\ |each\ |la\ |notre\ )?(?:hash\ )?(?:chain|chaine|cadena|cadeia)"
# "Chain length: ", just before the figure
_LENGTH_LABEL = re.compile(
    rf"""
    ( chain[ _]?(length|size|len) | (longueur|taille)_chaine
    | (length|size|longueur|taille|longitud|tamanho|comprimento)\ (of|de|da)\ {_THE_CHAIN}
    | (total|number\ of|nombre\ (total\ )?d[e']|numero\ de|num) [ _]? (?:{LINKS}|{ROUNDS}) (?!\ played|\ jou)
    | {ROUNDS}\ (in|per|dans|de|par)\ {_THE_CHAIN}
    | (^|,\ ) ({LINKS}|length|longueur) (?=\ ?:)
    ) [^\d]{{0,25}}$
    """,
    re.VERBOSE,
)
# "precomputed"
_CHAINING = re.compile(
    r"""
    chain | cadena | cadeia | sha-?\d{3} | \bhashed\b | \bhach[eo] | hashe[ao]
    | generat\w+\ (the\ )?seeds | sequence | pre-?(calcul|comput|generat|determin)
    """,
    re.VERBOSE,
)
# "It is good for"
_HOLDS = re.compile(
    r"""
    cover | hold | contain | good\ for | enough\ for | lasts?\b | spans?\b
    | couvr | contient | compte | cubre | cobre | conte
    """,
    re.VERBOSE,
)
# "round " or "the last ", just before a figure that numbers or counts something else
_ANOTHER_FIGURE = re.compile(
    r"""
    ( round | game | spin | block | bloc | manche | ronda | \# | n°
    | last | first | latest | past | every | another | about | over | than | already
    | derniers? | dernieres | premieres
    )\ ?$
    """,
    re.VERBOSE,
)
_NOT_THE_WHOLE_CHAIN = re.compile(
    r"""
    \b( often | usually | typically | souvent | remain\w* | left | restent? | (per|a|every)\ second
      | simul[ae]\w* | statistic\w+ | to\ measure
      | (old|previous|former)\ chain | ancienne\ chaine | (has|have)\ (\w+\ )?run\ out )\b
    """,
    re.VERBOSE,
)
_ANOTHER_CLAUSE = re.compile(r" (and (we|i)|et nous) ")
_ASKS_FOR_A_LENGTH = re.compile(r"how (long|many)|combien|quelle (longueur|taille)")


def length(sentence: Sentence) -> Iterator[Claim]:
    if not sentence.is_assertion:
        return
    for figure in numbers.ANY_AMOUNT.finditer(sentence.folded):
        value = numbers.amount(figure[0])
        if not SHORTEST <= value <= LONGEST or value % 1:
            continue
        lead = sentence.preceding(figure.start(), 60)
        if _ANOTHER_FIGURE.search(lead) or _NOT_THE_WHOLE_CHAIN.search(_up_to_its_clauses_end(figure)):
            continue
        if _counts_links(sentence, figure, lead) or _is_labelled(sentence, lead) or _is_asked_for(sentence):
            yield sentence.claim("chain_length", int(value), figure.start())


def _up_to_its_clauses_end(figure: re.Match[str]) -> str:
    next_clause = _ANOTHER_CLAUSE.search(figure.string, figure.end())
    return figure.string[: next_clause.start()] if next_clause else figure.string


def _counts_links(sentence: Sentence, figure: re.Match[str], lead: str) -> bool:
    """A count of hashes is a length. A count of rounds is one only where the text speaks of a chain."""
    text = sentence.folded
    if _OF_LINKS.match(text, figure.end()):
        return True
    if not _OF_ROUNDS.match(text, figure.end()):
        return False
    if _CHAINING.search(text):
        return True
    return bool(_HOLDS.search(lead) and _CHAINING.search(sentence.heading + sentence.paragraph[:3000]))


def _is_labelled(sentence: Sentence, lead: str) -> bool:
    label = lead if lead.strip() else sentence.topic
    return sentence.page.has_chain and bool(_LENGTH_LABEL.search(label))


def _is_asked_for(sentence: Sentence) -> bool:
    return bool(_ASKS_FOR_A_LENGTH.search(sentence.topic) and _CHAINING.search(sentence.topic))
