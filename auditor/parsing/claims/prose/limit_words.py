"""The words around a sum that say whether it is a limit, and on what. `limits` weighs them."""

import re

_WIN = r"""(?:
    win | wins | winnings? | pay | pays | payouts? | profits? | prizes?
    | gains? | gagner | remporter | rapporter? | paiements?
    | ganancias? | premios? | ganhos? | pagos? | pagamentos? | lucro
)"""
_CAPPED = r"""(?:
    capp?(?:ed|s)? | limit(?:ed)? | ceiling | exceeds? | tops?\ out | at\ most | more\ than | max\w*
    | plafon\w+ | limitee?s? | exceder | depasser? | plus\ de | au\ plus | tope | teto
)"""
# "the maximum payout", "winnings are capped"
MAX_WIN = re.compile(
    rf"""
    \b(?:max(?:imum|imal|\.)?|most|largest|highest|biggest|caps?|ceiling|limit|plafond|plafonnons)
        [ _-]? (?:[\w']+\ ){{0,4}}? {_WIN}\b
    | \b{_WIN}\b (?:\ [\w']+){{0,7}}? \ {_CAPPED}\b
    | \b(?:maximum\ amount|most)\ that\ can\ be\ won\b
    | \bwin\ up\ to\b (?=[^.;]{{1,20}}?\ (?:per|[oi]n\ (?:a\ single|one))[ ]
        (?:bet|roll|round|spin|hand|game|ticket)\b)
    """,
    re.VERBOSE,
)
# "minimum bet" or "1000x": a sum that comes after this is not the maximum win
NO_LONGER_THE_WIN = re.compile(r"\b(max\w*|min\w*)\.? (bet|stake|wager)|\bmises? m|\d ?[x×](?!\w)|\d times|;")
# "10,000x or ", before the sum that also caps a win
MULTIPLE_OR_SUM = re.compile(r"[x×](?: (?:your|the) (?:bet|stake))?,? (?:or|capped at|up to|ou) $")
# "the biggest win so far", "highest win: $900 by Ann"
A_RECORD = re.compile(
    r"""
    \b(?: so\ far | to\ date | ever | record | (?:last|this)\ (?:week|month|year) | today | all[- ]time | was
        | (?<!can\ be\ )won )\b
    | (?:biggest|highest|largest)\ wins?\ ?:
    """,
    re.VERBOSE,
)
# "Biggest wins", above a list
RECORD_WINS = re.compile(r"\b(?:biggest|highest|largest|top|recent|latest) (?:wins|payouts|bets)\b")

BET = r"(?:bets?|stakes?|wagers?|mises?|apuestas?|apostas?)"
# "pour une mise de ", "starting from ", just before a sum that is staked
BEFORE_A_STAKE = re.compile(rf"\b(?:{BET} (?:of|de)|betting|staking|misant|from|des|a partir de) (?:just |only )?$")
# "the maximum bet", "stakes are capped", "you can bet up to"
MAX_BET = re.compile(
    rf"""
    \b(?:max(?:imum|imal|\.)?|highest|largest) [ _-]? (?:(?:allowed|single|total|possible|table|main)\ )? {BET}\b
    | \b{BET}\ (?:maximales?|maximums?|maximas?|max)\b (?!\ {_WIN})
    | \b{BET}\ (?:\w+\ ){{0,2}}? (?:capped|limited|plafonnees?|limitees?)\ (?:at|to|a)\b
    | \b(?:{BET}|miser|parier)\ (?:of\ |go\ )?(?:up\ to|at\ most|jusqu'a|as\ much\ as)
    | \b{BET}\ (?:[^.;]|\.(?=\d)){{0,35}}? \b(?:can|and)\ go(?:es)?\ (?:all\ the\ way\ )?up\ to\b
    | \bminimum\ [^;]{{1,20}}? \bmaximum\b (?=[^;]{{1,20}}?\ per\ (?:hand|spin|round|roll|bet)\b)
    | \btable\ max(?:imum)?\b (?!\ {_WIN}) | \b(?:bet|betting|stake|table)\ limit\ (?:is|of)\b
    | \blimite\ de\ (?:table|mise)\ est\b
    | \bmost\ you\ can\ {BET}\b
    | \b(?:minimum|min\.?|minimale)\ {BET}\b [^;]{{1,40}}?
        \bmax(?:imum|imale)?\b (?=\ (?:is|of|est|de|goes|reaches)\b|\ ?:)
    """,
    re.VERBOSE,
)
# "maximum win" or "minimum": a sum that comes after this is not the maximum bet
NO_LONGER_THE_BET = re.compile(rf"\b{_WIN}\b | \bmin(?:imum|imale?)?\b | \d | ;", re.VERBOSE)
# "bets range from", "betting limits:", "min/max bet", before two sums
BET_RANGE = re.compile(
    rf"""
    \b(?:{BET}|betting|table|miser)\b [^.;\d]{{0,40}}?
        \b(?:range[sd]?|ranging|limits?|between|from|vont\ de|va\ de|entre|varient?\ de)\b
    | \bmin(?:imum)?\.?\ ?(?:/|and|&|-)\ ?max(?:imum)?\.?\ {BET}\b
    | \b{BET}\ min\w*\.?\ ?(?:/|et|e|-)\ ?max\w*
    | \b(?:mises?|miser|parier|apostas?)\b [^.;\d]{{0,30}}? \b(?:de|entre)\b
    | (?:^\W{{0,3}}|,\ ) (?:{BET}|bet\ (?:size|amount)s?) \ ?: | ^\W{{0,3}} limite?s? (?:\ de\ table)? \ ?:
    """,
    re.VERBOSE,
)
# "$0.10 to ", between such words and the higher sum
LOWER_END = re.compile(
    r"""
    [^\d;]{0,25} \d[\d.,]{0,12} [^\d;]{0,10}?
    (?: [-–—/] | \b(?:to|and|a|et|e)\b ) \ ? (?:(?:reach\ )?a\ maximum\ of\ |as\ (?:much|high)\ as\ )?
    """,
    re.VERBOSE,
)
# "Min: $1", "• maximum – $900"
BARE_MINIMUM = re.compile(r"\W{0,3}min(imum)?\.?( ?[:–-]| from\b| of\b)")
BARE_MAXIMUM = re.compile(r"\W{0,3}max(imum)?\.?( ?[:–-]| up to\b| of\b)")
BARE_LIMITS = re.compile(r"\W{0,3}limite?s? ?:")
PER_HAND = re.compile(r" (per (seat|hand|box|spot)|par (main|place|case))\b")

# "the daily withdrawal limit"
ANOTHER_LIMIT = re.compile(
    r"""
    withdraw | retrait | retiro | saque | bonus | free\ spins? | tours\ gratuits | deposit | depot
    | daily | weekly | monthly | quotidien | journalier | hebdomadaire | mensuel
    | (the|this|welcome|launch)\ offer | (l'|cette\ )offre | offre\ de\ (bienvenue|lancement)
    | parlay | accumulator | jackpot | \braces?\b | leaderboard | tournament | tournoi
    | per\ (day|week|month) | par\ (jour|semaine|mois)
    """,
    re.VERBOSE,
)
# "while a bonus is active", "side bets"
ANOTHER_BET = re.compile(
    r"""
    bonus | wagering | rollover | promot | free\ bet | jackpot
    | responsible\ (?:gam\w+|play) | jeu\ responsable
    | side[ -]?bet | annexe | parallele | secondaire | insurance | assurance
    | perfect\ pair | paires?\ parfaite | \b21\ ?\+\ ?3\b
    """,
    re.VERBOSE,
)
# "if the max bet is", "with a $1 bet, the most", "1% of the bankroll, now": the sum is not a fixed limit
NOT_FIXED = re.compile(
    rf"""
    \bif\ (?:you\ {BET}\ \W?\d|the\ (?:table\ )?max\w*(?:\ \w+)?\ is\b) | \b(?:with|on|for)\ an?\ \W?[\d.,]+\ {BET}\b
    | \b(?:pour|avec)\ une\ mise\ de\ \W?\d | \b(?:with|on|for)\ a\ {BET}\ of\ \W?\d
    | %\ of\ (?:\w+\ ){{0,2}}bankroll
    """,
    re.VERBOSE,
)
# "max bet / max win", "mise et gain maximaux", before a sum for each
BET_THEN_WIN = re.compile(rf"\b{BET}(?:\ max\w*\.?)? \ ?(?:/|&|and|et)\ ? (?:le\ |max\w*\.?\ )? {_WIN}\b", re.VERBOSE)
WIN_THEN_BET = re.compile(rf"\b{_WIN}(?:\ max\w*\.?)? \ ?(?:/|&|and|et)\ ? (?:la\ |max\w*\.?\ )? {BET}\b", re.VERBOSE)
ENDS_AN_ITEM = re.compile(r" ?[,;|·•/] | (and|et) ")
# "has been raised by ", just before a difference
CHANGED_BY = re.compile(
    r"\b(?:(?:rais|increas|lower|reduc|cut|rose|fell|went up)\w* (?:[\w']+ ){0,4}by"
    r"|(?:augment|relev|a?baiss|redui|diminu)\w+ de) $"
)
# What follows the sum in "$500 on a single number"
ON_ONE_NUMBER = re.compile(r" (?:on (?:a |one )?(?:single number|straight[- ]up)|per number|(?:sur un|par) numero)")
ARROW = re.compile(r" ?(?:→|->) ?")
TO = re.compile(r" (?:to|a) ")
# "medium difficulty", "risque élevé"
SETTING = r"""(?:
    \b(?:easy|medium|hard|expert|extreme|low|high)[- ](?:mode|risk|difficulty)\b
    | \b(?:risque|mode|difficulte|niveau)\ (?:faible|moyen(?:ne)?|elevee?|facile|difficile|expert|extreme)\b
)"""
ONE_SETTING = re.compile(SETTING, re.VERBOSE)
FOR_SOME_PLAYERS = re.compile(r"\bvips?\b")
IN_ENGLISH = re.compile(r"\b(the|is|are|of|you|wins?|winnings|payouts?|profit|bets?|stakes?|wagers?)\b")
MORE_THAN = re.compile(r"more than|plus de")
NEGATION = re.compile(r"\b(not?|never|cannot|ne|n't|aucune?)\b")
