"""The words around a percentage that say what it measures. `measures` weighs them."""

import re

from auditor.parsing.claims.prose import return_words

_ROUNDS = (
    r"(?:time|temps|rounds|games|flights|cases|tries|attempts|draws|results|outcomes|rolls"
    r"|calls|guesses|resultats|tirages|manches|parties|cas|tours|vols|essais|coups)"
)
CUE = re.compile(
    rf"""
    \b(?P<other> bonus\w* | cash-?back | rake-?back | rebates? | deposits? | depots? | fees? | frais
        | commissions? | tax(?!e\ a)\w* | contribu\w+ | bankroll | budget | (?<!la\ )balance | solde | capital
        | discount
        | remises? | volatilit\w+ | jackpot | uptime | confiden\w+ | confiance
        | deviation | ecarts?(?!\ entre) | erreur | error | differences? | gap
        | wager(?:ing)?\ requirement | affili\w+ | withdraw\w+ | retraits?(?!\ (?:auto|a\ \d[\d,.]*\ ?[x×]))
        | stop-loss | ratings? | scores?
        | market\ share | part\ de\ marche | weight\w* | ponderation | variance )\b
    | \b(?P<chance> chances? | probab\w+ | proba | odds | likel\w+ | (?:win|hit|success|strike|loss|bust)\ (?:rate|%)
        | (?:taux\ de\ )?(?:reussite|succes) | taux\ d'echec | risks?(?=\ of)
        | (?<!selon\ le\ )risques? | frequen\w+ | p(?=\ ?\()
        | how\ often | shot | (?:of\ the|du)\ (?:time|temps)
        | (?<!pire\ )(?<!meilleur\ )(?:of|des)\ (?:rounds|cas|manches) )\b
    | {return_words.CUE.pattern}
    | \b(?P<more_rtp> return(?:s|ed|ing)? | retours? | redistribu\w+ | rendements? | revers\w+ | redonn\w+ | restitu\w+
        | recuper\w+ | retourn\w+ | rend(?:ait|aient|ra) | back | pay(?:s|ing)?\ out )\b
    | \b(?P<more_edge> edges? | marges? | margins? | avantages | advantage | reglage | setting | vig | cut | ponction
        | (?:pour|a)\ la\ (?:maison|banque) | (?:for|to|gives|leaves)\ the\ house | part\ (?:de\ la\ maison|du\ casino)
        | prelev\w+ | house\ take | (?:house|casino)\ holds?
        | (?:the\ other|remaining)(?=\ (?:\d|$)) | restants? | (?:expected|average)\ loss | esperance\ de\ perte
        | perte\ (?:moyenne|attendue) )\b
    | \b(?P<taking> keep(?:s|ing)? | tak(?:es?|ing) | charg(?:e[sd]?|ing) | cost(?:s|ing)? | skims? | pockets?
        | holds?(?:\ back)? | retains? | gives?\ up | gard(?:e|ent) | pren(?:d|nent) | retien\w+ | factur\w+ | cede[zr]?
        | conced\w+ | conserv\w+ | empoch\w+ | cout(?:e|ent)? | ponctionn\w+
        | se\ contente\ de | se\ reserve | s'octroie )\b
    """,
    re.VERBOSE,
)
BEFORE_A_NAME = re.compile(
    r"[ -]?(?:(?:de |d'|of |in |en )?(?:theoretical|fixed|flat|house|built-in|overall|long-\w+|published|stated"
    r"|advertised"
    r"|base|standard|average|casino|player|win(?= chance| prob)) |de |d'|of (?=chance)|\()*"
)
OF_ROUNDS = re.compile(
    rf" (?:of|des?|du) (?:(?:the|all|its|your|vos|ses|toutes les) )?(?:[\w.']+ )?{_ROUNDS}\b| (?:per|par) {_ROUNDS}"
)
OF_STAKES = re.compile(
    r" (?:of|des?|du) (?:[\w']+ ){0,3}(?:bets?|wager\w*|stakes?|staked|money|dollar|turnover|action|what|everything"
    r"|enjeux?|mises?|misee?s?|sommes|paris?|argent|ce qu\w*)\b"
)
A_GAME_AFTER = re.compile(r" (game|site|casino|table|version)\b")
A_GAME_BEFORE = re.compile(
    r"\b(jeu|jeux|crash|site|casino|hi-?lo|table)( (régl|fix|paramétr)ée?s?)? à $|\bset (to|at) $"
)
OF_PEOPLE = re.compile(
    r" (of|des?|du) (\w+ )?(players|customers|users|people|readers|gamblers|bettors|you|them|those|these|casinos"
    r"|sites|what i"
    r"|joueurs|parieurs|lecteurs|gens|clients|utilisateurs|celles|ceux|gains|winnings|losses|pertes)\b"
)
NEXT_WORD = re.compile(r" (?P<of>of (?:the |all |its )?|des? (?:la |l')?|du |d')?(?P<word>[a-z]+)")
NOUN_BEFORE = re.compile(
    r"(?P<noun>[a-z]+)(?: is| of| est de| (?:stands|sits) at)"
    r"(?: (?:about|around|roughly|just|only|a|an|environ|seulement))* [~≈]?$"
)
RESTATES = re.compile(r"\W*(\(|=|/|or|so|soit|donc|i\.?e|meaning|which|that|ce qui|c'est|autrement)")
NO_NOUN = re.compile(r"moyenne|facon|meme|son|leur|chaque|bon|mauvais|apres|ailleurs|\w+(er|ir|dre|ing)")
A_VERB = re.compile(r"[a-z]{2,}(s|ed|ing|ly|ent|ez)")
STAKED = re.compile(
    r"\b(put|place[rz]?|bet|mise[rz]|(je|tu|on) mises?|wager|raise your \w+|cash out|encaisse[rz]|gardez|reserve[rz]) $"
)
A_DIFFERENCE = re.compile(r" ?(more|less|higher|lower|better|worse|cheaper|extra|de plus|de moins|supplementaire)\b")
CHANGES_BY = re.compile(
    r"\b(by|extra|another|additional) (about |roughly |just |only )?$|\b(adds?|adding|saves?|shaves?|trims?"
    r"|ajout(?!ons qu)\w+|economis\w+"
    r"|(?:augment|redui|baiss|diminu|alourdi)\w+ (?:\S+ ){0,5}de) \D{0,14}(?<!\bto )(?<!\ba )(?<!\bat )$"
)
WE_FIND = re.compile(r", (on (trouve|obtient)|we (find|get)|(work|com)(ing|es|s) out at) $")
# "a house edge of " or "un TRJ de ", just before the figure
CALLED = re.compile(
    r"\b(?:(?P<rtp>rtp|trj|taux de (?:retour|redistribution))|(?P<edge>edge|avantage(?: de la maison| maison)?))"
    r"(?: of| is| de| est de| ?:) $"
)
THE_REST = re.compile(r"\b(the other|remaining) \d|% restants?\b")
