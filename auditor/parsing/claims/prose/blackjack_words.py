"""The ways in which a page states a blackjack table's rules. `blackjack` weighs them."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Wording:
    """One way to state a rule."""

    kind: str
    pattern: re.Pattern[str]
    value: str
    value_if_denied: str | None = None


_SOFT_17 = r"""(?:
    soft[ -]'?(?:total\ of\ )?(?:17|seventeen) | 17s?\ \W?(?:soft|souples?|doux|suaves?|blandos?|macio|mole)
)"""
_DOUBLE = r"\b(?:doubl(?:e|es|ed|er|ing|ement)|doblar|dobrar)\b"
_SPLIT = r"(?:split(?:s|ting)?|separation|separe[er]?s?|partage|dividir|divisao|separar)"
_SPLIT_ACES = r"""(?:
    (?<!\bre\ )\bsplit(?:ting)?\ (?:a\ pair\ of\ |two\ )?aces?
    | aces\ (?:are\ |(?:can|may)\ (?:only\ )?be\ )?(?:split|divided)
    | as\ (?:separes?|splitt?es?|partages?) | (?:split|separation|separez?r?)\ (?:des?\ |d'|les\ |deux\ )as\b
    | \bsplit\w*\ (?:\w+\ ){0,3}a\ ?[+-]\ ?a\b
    | ases\ (?:divididos|separados) | (?:split|divisao|dividir|divide)\ (?:de\ |(?:con\ )?u[nm]\ par\ de\ )?ases
)"""
_ONE_CARD = r"""\b(?:
    (?:one|1|single|une(?:\ seule)?|uma|una)\ (?:\w+\ )?(?:card|carte|carta)
    | hit\ (?:only\ )?once | one\ \W?hit | un\ seul\ tirage
)\b"""
_STANDS = r"\b(?:stands?|standing|stays?|sticks?|stops?|reste|rester|s'arreter?|planta|parar?|fica)\b"
_HITS = r"\b(?:hits?|hitting|draws?|takes?\ (?:a|another)\ card|tire|tirer|pide|pede|pedir|compra)\b"
_UNLESS = r"\b(?:except|unless|but\ not|sauf|exceto|excepto)\b"
# "on a soft 17, the dealer must ", just before what the dealer does
_WITH_A_SOFT_17 = rf"""
    (?: ^\W{{0,3}} (?:on|with|(?:if|when)\ the\ dealer\ (?:has|holds)) \ (?:a\ )? {_SOFT_17},?[ ] | {_SOFT_17}\ ?:[ ] )
    (?:the\ |le\ )? (?:(?:dealer|he|she|they|croupier)\ )? (?:(?:must|will|always)\ )?
"""

# "stands on soft 17", "stands on all 17s", "Soft 17: dealer stands"
_STANDS_ON_SOFT_17 = re.compile(
    rf"""
    {_STANDS}
    (?: (?:(?!{_HITS}|{_UNLESS})[^.;]){{0,35}}? {_SOFT_17} (?!\W{{1,3}}(?:\w+\ ){{0,3}}{_HITS}(?!\ on|\ 16))
      | \ (?:on|at|sur|a|em|en|com|con)[ ]
        (?:all|any|every|tous\ les|tout|todos\ l?os|qualquer|cualquier)\ (?:totals?\ of\ )?17
      | \ (?:on|at|sur|a)\ (?:a\ )?17s?\W{{1,3}} (?:whether\ |both\ )?
        (?:including\ soft|soft\ (?:or|and)\ hard|hard\ (?:or|and)\ soft|meme\ sou?[fp])
      | \ on\ (?:a\ |both\ )?soft\ (?:and|or)\ (?:a\ )?hard\ 17
    )
    | {_WITH_A_SOFT_17} {_STANDS}
    | \buntil\b [^.;]{{0,45}}? {_SOFT_17}\W?\ or\ (?:higher|more|above|better)
    | \bs17\b
    """,
    re.VERBOSE,
)
# "hits a soft 17". "Draws to soft 17" means that the dealer stops there.
_HITS_SOFT_17 = re.compile(
    rf"""
    {_HITS} (?:(?!{_HITS}|{_STANDS}|\buntil|\bto\b|\bjusqu|\bate\b)[^.;]){{0,30}}? {_SOFT_17}
    | {_WITH_A_SOFT_17} {_HITS}
    | {_STANDS} [^.;]{{0,25}}? {_UNLESS}\ (?:on\ |for\ |sur\ |it\ is\ )?(?:a\ |un\ )? {_SOFT_17}
    | \bh17\b
    """,
    re.VERBOSE,
)
# "the dealer peeks", "checks for blackjack"
_PEEKS = re.compile(
    r"""
    \bpeek(?:s|ing)?\b | \bdealer\ (?:only\ )?peaks\b
    | \b(?:checks?|looks?|verifies)\b (?![^.;]{0,50}?\ after\ (?:all|the|every)\ (?:\w+\ )?players?\b) [^.;]{0,30}?
        (?: (?:for|(?:if|whether)\ \w+\ ha(?:s|ve))\ (?:a\ )?(?:dealer\ |natural\ )?black\ ?jack
          | hole\ card | face\ down | (?:covered|hidden|second)\)?\ card )
    | \b(?:verifie|regarde|verifica|revisa|espia|confere|mira)\b [^.;]{0,30}?
        (?:black\ ?jack|carte\ cachee|(?:deuxieme|seconde)\ carte|carta\ oculta)
    | \bshows\ an\ ace\ or\ [^.;]{0,25}? dealer\ checks\ for\b
    | dealer\ has\ (?:a\ )?(?:natural\ )?blackjack,\ the\ (?:hand|round|game)\ ends\ immediately
    """,
    re.VERBOSE,
)
# "the dealer does not take a hole card", and so has nothing to look at
_NO_HOLE_CARD = re.compile(
    r"""
    \bno\ hole\ card | \benhc\b | (?:sans|pas\ de)\ carte\ cachee
    | (?:not|n't)\ (?:receive|take|get|have|draw|dealt)\ (?:a\ hole|a\ second|(?:his|their|its)\ second)\ card\ until
    | \bafter\ (?:each|every|all)\ [^.;]{0,40}? dealer\ (?:will\ )?(?:takes?|draws?|is\ dealt)\ \w+\ second\ card
    | \bne\ (?:recoit|tire|prend)\ qu'une\ (?:seule\ )?carte\ visible
    | (?:not|n't)\ (?:receive|take|get|have|dealt)\ a\ hole\ card
    | dealer\ (?:only\ (?:draws|takes|gets|receives)|(?:draws|takes|gets|receives|is\ dealt)\ only)\ (?:one|1)\ card
    """,
    re.VERBOSE,
)
# "double down on any first two cards"
_DOUBLES_ON_ANY = re.compile(
    rf"""
    {_DOUBLE} [^.;]{{0,35}}?
        (?: \bany\ (?:of\ )?(?:your\ |the\ )?(?:first\ |initial\ |starting\ )?(?:two|2|hand|total)\b
                (?![^.;]{{0,30}}?\b(?:9|10)\b[^.;]{{1,10}}?\b11\b)
          | quel(?:le)?s?\ que\ soi(?:en)?t\ (?:la\ valeur|le\ total|[lsv][eo]s\ (?:deux\ )?cartes)
          | n'importe\ quel\w*\ (?:deux|main|total) | deux\ cartes\ quelconques | toutes?\ (?:les\ )?mains?
          | (?:quaisquer|qualquer|cualquier)\ (?:\w+\ )?(?:duas|dos|2|mao|mano) )
    """,
    re.VERBOSE,
)
# "double on your first two cards", with no total or condition in the rest of the sentence
DOUBLES_ON_FIRST_TWO = re.compile(
    rf"""
    {_DOUBLE} (?:\ down)? :? (?:\ \w+){{0,2}}? \ (?:on|sur|nas|con)[ ]
    (?:(?:the|your|les|vos|las)\ )?
    (?: (?:first|initial)\ (?:two|2)\ cards | (?:deux|2)\ (?:premieres\ )?cartes
      | (?:duas|2)\ primeiras\ cartas | dos\ primeras\ cartas )
    (?![^.;]{{0,80}}? \b(?:[89]|1[01]|nine|ten|eleven|certain\w*|some|total\w*|hard|if|when|si|se|only|for\ one)\b)
    """,
    re.VERBOSE,
)
_DOUBLE_ON = rf"{_DOUBLE} (?:(?!doubl)[^.;\d]|2\ card){{0,70}}?"
_AND_OR_TO = r"\ ?(?:[-–,/]|,?\ ?(?:to|through|and|or|a|et|ou|e))\ ?(?:hard\ )?"
_TEN_OR_ELEVEN = rf"\b(?:10|ten) {_AND_OR_TO} (?:11|eleven)\b"
_NINE_TO_ELEVEN = rf"\b(?:9|nine) (?:{_AND_OR_TO}(?:10|ten))? {_AND_OR_TO} (?:11|eleven)\b"
# What follows the totals in "with a total of 10 or 11, you may double"
_THEN_MAY_DOUBLE = rf",?\ (?:you|the\ player|players|vous)\ (?:may|can|pouvez)\ {_DOUBLE}"
# "double on 9, 10 or 11", "double on 10-11"
_DOUBLES_ON_9_TO_11 = re.compile(
    rf"{_DOUBLE_ON} {_NINE_TO_ELEVEN} | (?<!8,\ ) {_NINE_TO_ELEVEN} {_THEN_MAY_DOUBLE}", re.VERBOSE
)
_DOUBLES_ON_10_OR_11 = re.compile(rf"{_DOUBLE_ON} (?<!nine,\ ) {_TEN_OR_ELEVEN}", re.VERBOSE)
_OF_ACES = r"\W{1,2}(?:a\ pair\ of\ |two\ |of\ |d'|des\ |de\ )?(?:aces|as|ases)\b"
# "double after you split", "S17, DAS", "after splitting, you may double"
_DOUBLES_AFTER_SPLIT = re.compile(
    rf"""
    {_DOUBLE} [^.;]{{0,65}}?
        \b(?:after|following|apres|despues\ de|luego\ de|tras|apos|depois\ d[eo])[ ]
        (?:\w+\ ){{0,2}}{_SPLIT}\b (?!{_OF_ACES})
    | (?<=[,(]\ )das(?=[,.)]|$) | (?<=no\ )das(?=[,.)]|$)
    | {_DOUBLE}\ (?:\w+\ ){{0,4}}?on\ (?:a\ |any\ )?split\ hands?
    | {_DOUBLE}\ (?:\w+\ ){{0,4}}?on\ (?:a\ )?hands?\ that\ ha(?:s|ve)\ been\ split
    | \bsplit\ hands?\ (?:can|may|cannot|can't)\ (?:not\ |also\ )?be\ doubled
    | \b(?:after|apres)\W{{1,2}}(?:\w+\ )?{_SPLIT}(?!{_OF_ACES})\W{{1,3}} [^.;]{{0,30}}? {_DOUBLE}
    | \b(?:if|once)\ you\ (?:have\ )?split(?:\ (?:your|a)\ (?:hand|cards|pair))?,?[ ]
        you\ (?:can|may|cannot|can't)\ (?:\w+\ )?{_DOUBLE}
    """,
    re.VERBOSE,
)
_NOT_ONLY = r"(?:\b(?:can|may)\ \w+\ more\ than|\bnot\ (?:limited|restricted))"
# "split aces get one card"
_ONE_CARD_TO_SPLIT_ACES = re.compile(
    rf"""
    {_SPLIT_ACES} (?:(?!{_NOT_ONLY})[^.;]){{0,50}}? {_ONE_CARD}
    | {_ONE_CARD} [^.;]{{0,40}}? {_SPLIT_ACES}
    | \b{_SPLIT}\b [^.]{{0,90}}? [(;,]\ ?(?:con\ |com\ |os\ |los\ |les\ )? (?:aces|ases|(?<=les\ )as)[ ]
        (?:(?:get|receive|recebem|reciben|recoivent|only|solo|so|apenas)\ ){{1,2}} {_ONE_CARD}
    """,
    re.VERBOSE,
)
# "you may hit split aces"
_HITS_SPLIT_ACES = re.compile(
    rf"""
    \b(?:hit|hitting|draw|drawing|tirer)\ (?:or\ (?:double|re\ ?split)\ |(?:additional|more|extra)\ cards\ )?
        (?:(?:de\ |des\ |d'autres\ )cartes?\ (?:supplementaires?\ )?)?
        (?:on\ |to\ |after\ |when\ |apres\ avoir\ |sur\ (?:les|des)\ )? {_SPLIT_ACES}
    | {_SPLIT_ACES}\ (?:can|may|cannot|can't)\ (?:not\ )?be\ hit
    | \b(?:no\ )?(?:further|additional|more)\ cards\ (?:can|may)\ be\ (?:drawn|taken)\ (?:to|on|after)\ {_SPLIT_ACES}
    | {_SPLIT_ACES}\ (?:can|may)\ (?:receive|take|draw|get)\ more\ than\ one\ card
    """,
    re.VERBOSE,
)
# "late surrender", "you may surrender", "Surrender: no". The bare word may be only a heading.
_SURRENDER = re.compile(
    r"""
    \b(?:late|early|no|sans|pas\ d'|ni|sem|sin)\ ?(?:surrender|abandon|desistencia|rendicao|rendicion)\b
    | \b(?:abandon\ tardif|(?:desistencia|rendicao|rendicion)\ tardia)\b
    | \bne\ (?:propose|permet|offre|autorise)\ pas\ (?:\w+\W{1,3}){0,3}abandon\b
    | \bno\ [\w ,]{1,30}?\ or\ surrender\b | \bni\ d'abandon\b
    | ^\W{0,3}surrender\ (?:on\ )?(?:any|your)\ (?:first|initial)\ (?:two|2)\ cards
    | \b(?:may|can|cannot|can't|(?:allowed|permitted|options?|able|choose)\ to|offers?|allows?|peut|pouvez|pode)
        \ (?:\w+\ )?\W?(?:surrender|abandonner|desistir)\b
    | \b(?:surrender(?:s|ing)?|abandon(?:ner)?|capitul\w+|desistir|rendirse|rendicion|rendicao)\b
        (?=[^.;]{0,60}? \b(?:half|moitie|metade|mitad|50\ ?%))
    | \b(?:surrender(?:ing)?|abandon) (?=\ ?[:–-]\ ?(?:yes|no|none|late|early|oui|non)\b | \ (?:yes|no|oui|non)$)
    | \b(?:surrender(?:ing)?|abandon) (?=:?\ (?:\w+\ |n'est\ |isn't\ ){0,3}?
        (?:allowed|available|offered|permitted|unavailable|autorise|permis|possible|propose|interdit))
    """,
    re.VERBOSE,
)

WORDINGS = (
    Wording("hit_soft_17", _STANDS_ON_SOFT_17, "false"),
    Wording("hit_soft_17", _HITS_SOFT_17, "true", "false"),
    Wording("peek", _PEEKS, "true", "false"),
    Wording("peek", _NO_HOLE_CARD, "false", "false"),
    Wording("double_on", _DOUBLES_ON_ANY, "any"),
    Wording("double_on", DOUBLES_ON_FIRST_TWO, "any"),
    Wording("double_on", _DOUBLES_ON_9_TO_11, "9-11"),
    Wording("double_on", _DOUBLES_ON_10_OR_11, "10-11"),
    Wording("double_after_split", _DOUBLES_AFTER_SPLIT, "true", "false"),
    Wording("one_card_to_split_aces", _ONE_CARD_TO_SPLIT_ACES, "true", "true"),
    Wording("one_card_to_split_aces", _HITS_SPLIT_ACES, "false", "true"),
    Wording("surrender", _SURRENDER, "true", "false"),
)

BARE_LABELS = (
    Wording(
        "surrender", re.compile(r"(?<!early )\b(?:surrender|abandon|abandonner)\b(?! (?:after|apres))"), "true", "false"
    ),
    Wording("peek", re.compile(r"\bverification du black ?jack"), "true", "false"),
)
"""These state a rule only where the page answers them with a yes or a no."""
