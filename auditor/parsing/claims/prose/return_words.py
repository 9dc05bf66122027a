"""The words around a percentage that say whether it is a game's return, and on what terms. `returns` weighs them."""

import re

from auditor.parsing.claims.bounds import CEILING, FLOOR

_NUMBER = r"(?:\d{1,3}(?:[.,]\d{1,8})?|(?<=[ (~])\.\d{1,8})"
_SIGN = r"\ ?(?:%|percent\b|per\ cent\b|pour\ ?cent\b|por\ cien?to\b|por\ cento\b)"
_TO = r"->|[-–—→]|to(?:\ just|\ only)?|up\ to|jusqu'a"


def _percentage(joiners: str) -> re.Pattern[str]:
    return re.compile(
        rf"""
        (?<![\d.,]) (?P<low>{_NUMBER})
        (?: (?:{_SIGN})? \ ?(?P<joiner>{joiners})\ ? (?P<high>{_NUMBER}) )?
        {_SIGN}
        """,
        re.VERBOSE,
    )


# "99%", "97.3 to 99.48%", "97 and 99%"
PERCENT = _percentage(f"{_TO}|and|a|al|et|y|e")
# The same, where "1% and 3%" is two figures
ONE_PERCENT = _percentage(_TO)
BETWEEN = re.compile(r"(between|entre)( el| o)? $")

# "return to player"
_RETURN = r"""
    rtps? | trj | return[- ]to[- ](?:the\ )?players? | payout\ (?:rate|ratio|percentage) | payback
    | (?:theoretical|expected|average|overall|long[- ](?:run|term)|percentage)\ return
    | (?:theoretical|long[- ](?:run|term))\ pay-?out | return\ (?:rate|percentage)
    | (?:hands?|pays?|gives?|paying)\ back
    | returns? (?=\ (?:about\ |around\ |roughly\ |approximately\ |on\ average\ |an\ average\ of\ )?(?:\d|$))
    | return(?=:|\ of\ (?:about\ )?$|\ is\ )
    | (?:pays?|paying)\ out(?=\ (?:about\ )?$) | retour(?:\ joueur)?(?=\ (?:de|moyen|est)|\ ?:)
    | returned\ to\ players | ^payout(?=:)
    | (?:taux|pourcentage)\ de\ (?:retour|redistribution|reversement|paiement)
    | retour\ (?:au\ joueur|aux\ joueurs|theorique)
    | redistribue(?:nt)? | redistribuons | reverse(?:nt)? | reversons | restitue | recuperez
    | (?:get|receive|win)\ back | rend(?:ons|ent)?
    | retorno(?:\ (?:al|ao|para\ o)\ jo?u?e?gador|\ teorico)? | (?:tasa|porcentaje)\ de\ (?:pago|devolucion)
    | devuelve | devolve
"""
# "house edge"
_EDGE = r"""
    house[- ](?:h?edge|advantage|margin|cut) | casino(?:'s)?\ (?:advantage|margin)
    | (?:advantage|edge|margin)\ (?:of|for)\ the\ (?:casino|house)
    | (?:casino|our|an|the)\ edge | edge(?=\ of|\ is|:|\ (?:\d|$))
    | (?:house|casino)\ (?:has|holds)\ an\ advantage
    | (?:house|casino|we)\ (?:keep|tak|retain)\w*
    | avantage(?:\ (?:de\ la\ maison|maison|du\ casino))? | marge\ (?:de\ la\ maison|maison|du\ casino)
    | (?:une|notre|sa)\ marge | maison\ (?:n'y\ |ne\ |y\ )?(?:garde|conserve|preleve)
    | casa\ (?:fica\ com|retem) | (?:ventaja|margen)\ (?:(?:de|para)\ la\ casa|del\ casino)
    | (?:vantagem|margem|borda)\ (?:\w+\ )?(?:d[ao]|para\ a)\ (?:casa|cassino)
"""
CUE = re.compile(rf"(?P<rtp>\b(?:{_RETURN})\b) | (?P<edge>\b(?:{_EDGE})\b)", re.VERBOSE)
"""Either of the above. The group that matched says which."""

# What follows the figure in "2% (house edge)"
CUE_IN_BRACKETS = re.compile(rf"\ ?\( (?:{CUE.pattern}) \)", re.VERBOSE)
# What follows the figure in "10% of the house edge"
SHARE_OF = re.compile(r" (of|de|du|da) (the |our |its |l'|la |house )")
# What follows the figure in "99% of all stakes are returned"
OF_STAKES_RETURNED = re.compile(
    r"""
    \ of\ (?:\w+\ ){1,4} (?:is\ |are\ |goes\ |go\ |comes?\ ) (?:returned|paid\ back|back)
    | \ (?:des|de\ vos)\ mises\ (?:\w+\ )? re(?:distribu|vers|vien|ndu)
    """,
    re.VERBOSE,
)
# What comes before the figure in "the house has a 1% advantage"
HOUSE_HAS = re.compile(r"\b(?:house|casino) (?:has|holds) an? $")
# What comes between the figure and its cue in "a 1% fixed house edge"
BEFORE_A_CUE = re.compile(r"^ ?(?:de |d'|of |theoretical |fixed |flat )?")

# "roughly ", just before the figure
ABOUT = re.compile(
    r"""
    ( about | around | approx\w*\.? | roughly | nearly | almost | close\ to | ~ | ≈
    | environ | pres\ de | autour\ de | a\ peu\ pres
    | aproximadamente | alrededor\ del? | cerca\ del? | en\ torno\ al? | em\ torno\ de
    )\ ?$
    """,
    re.VERBOSE,
)
# "up to ", just before the figure
BOUND = re.compile(rf"({CEILING.pattern}|{FLOOR.pattern}) $")
# "we lowered the edge from ", just before "3% to 1%"
CHANGED_FROM = re.compile(
    r"""
    \b(?: lowered | raised | reduced | increased | decreased | cut | changed | improved | dropped | drops
        | adjusted | updated | went | rose | fell | moved | goes | moves | passe(?:nt)?
        | (?:est|sont|a|ont|avons)\ (?:ete\ )?(?:passe|a?baisse|augmente|releve|reduit)e?s?
    )\b [^,;]* \b(?:from|de)\ ~?$
    | \b(?:cutting|lowering|reducing|raising|increasing|changing|cuts|lowers|reduces)\b [^,;]* \b(?:from|of)\ ~?$
    """,
    re.VERBOSE,
)
# "the edge will rise from ", just before "1% to 2%". We cannot tell whether that day has come.
WILL_CHANGE_FROM = re.compile(
    r"""
    \b(?: will\ (?:go|move|change|rise|fall|drop|(?:in|de)crease|be\ (?:lower|rais|reduc|increas|chang)ed|be\ cut)
        | (?:pass|baiss|augment|mont)er(?:a|ont) | (?:va|vont)\ (?:pass|baiss|augment|mont)er
        | ser(?:a|ont)\ (?:abaisse|augmente|releve|reduit|porte)e?s?
    )\b [^,;]* \b(?:from|de)\ ~?$
    """,
    re.VERBOSE,
)
# "for the first $5,000", "with perfect play"
CONDITION = re.compile(
    r"""
    \b(?: (?:for|on|over|after|beyond|sur|pour|apres)\ (?:the\ |your\ |les\ |vos\ )?(?:first|premiers?|premieres?)\b
        | then\b | thereafter | afterwards | ensuite | puis\b
        | depending | selon | segun | conforme | dependiendo | played\ by\ the\ book
        | (?:with|using|under|avec|en\ jouant)\ (?:\w+\ ){0,2}?(?:strateg\w+|play\b)
        | when[ ] | if\ you(?!\ (?:like|love|enjoy)) | si\ vous(?!\ aimez)
    )
    (?: [^,;()] | ,(?=\d) )*    # the rest of the clause
    """,
    re.VERBOSE,
)
