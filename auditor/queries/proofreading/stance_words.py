"""The words that say how an article means a figure. `stance` weighs them."""

import re

# "if the edge were", but not "if you cash out at 2x"
SUPPOSES = re.compile(
    r"""\b(?: (?:if|unless)(?!\ (?:you|he|she)\b|\ (?:\w+\ ){1,9}?(?:is|are)\ (?:right|correct)\b)
    | were\ \w+\ to | (?<!\ben\ )suppos(?!er\b)\w+ | imagin\w+ | (?<!n't\ )(?<!not\ )hypotheti\w+ | hypothese | say,
    | ,\ say | let's(?!\ (?:compute|calculate|look|see|check))
    | pretend | ^\W*(?:add(?!\ up)|double|raise|ajoutez|doublez)(?=\ .*\ (?:and|et)\ )
    | (?:si|s'ils?)(?!\ (?:vous|tu|l'on|on|(?:\w+\ formule|elle)\ est\ (?:la\ )?(?:bonne|exacte|juste))\b)
    | admettons )\b""",
    re.VERBOSE,
)
# "If price matters, ", with no figure that the rest could follow from
A_CONDITION = re.compile(r"\W*(?:and |but |et |mais )?(?:if |si |s'il )[^,\d]+, ")
WOULD = re.compile(
    r"\b(would|could|should(?! (know|note))|might|\w{2,}[ei]rai(en)?t|[sf]erai(en)?t|aurait|devrait|pourrait)\b|'d\b"
)
# "A chain of 1 million hashes", which may go on "would last a year"
OPENS_ON_ANY = re.compile(r"\W*(an?|une?) [^,]*$")
# French reports hearsay in the conditional.
IS_SAID_TO_BE = re.compile(r"\b(serait|compterait|aurait ete)\b")
WHENEVER = re.compile(r"\b(once|when(ever)?|as soon as|quand|lorsqu\w*|des qu\w*)\b")
# ", which takes", a remark that stands by itself
OPENS_A_REMARK = re.compile(r", (?:which|whose|where|qui|dont|ou(?= (?:tu|vous|on|l'on|le|la) ))\b")

PAST_TENSE = re.compile(
    r"""\b(?: was | were | had | etai(?:en)?t | avai(?:en)?t | a\ ete | took | (?<!is\ )(?<!are\ )kept | stood | sat
    | came\ to | gave | wrote | printed | (?:ecriv|indiqu|annonc|donn)ions
    | (?:affich|annonc|offr|propos|indiqu|plafonn|pay|compt|utilis|prelev|donn|pren|gard|rend|tourn)ai(?:en)?t )\b""",
    re.VERBOSE,
)
# "used to be"
_ONCE = r"""
    (?<!'re\ )(?<!are\ )used\ to | former\w* | previous\w* | originally | initially | until | old | older | earlier
    | at\ launch | (?:launched|debuted|started\ out)\ (?:\w+\ ){0,2}(?:at|with) | once\ (?:had|offered|paid)
    | last\ (?:year|month) | ago | back\ (?:in|then) | history | historique
    | (?:before|avant)\ (?:the|la|le)\ (?:update|change|patch|relaunch|mise\ a\ jour|changement|refonte)
    | autrefois | auparavant | ancien(?:ne)?s? | ^20[012]\d$ | jusqu'en | a\ l'epoque | a\ l'origine | lancement
    | an\ dernier
    | annee\ derniere
"""
# "plans to raise it", "players are asking for"
_ONE_DAY = r"""
    next\ (?:year|month) | soon | will\ (?:be|become|rise|fall|drop|go|move|change|raise|lower|cut)
    | (?:plans?|planning|promises|intends|aims|expected|going)\ to | considering | petition\w*
    | (?:ask|call|push|hop|wish|look)(?:s|e|es|ing)?\ for
    | (?:sera|seront)(?!\ attendu) | passera | bientot | (?:promet|envisage|prevoit|projette)(?:nt|tent)?\ d[e']
    | (?:its|son|sa)\ (?:next|prochaine?|future?) | compte\ (?:porter|passer|relever|baisser) | reclam\w+
    | cherchez | exigez
"""
ANOTHER_TIME = re.compile(rf"\b(?:{_ONCE}|{_ONE_DAY})\b", re.VERBOSE)
OPENS_ON_THE_OLD = re.compile(r"\W*(l'ancien(ne)?|the (old|former|previous))\b")
YEAR = re.compile(r"\b20\d\d\b")
BEFORE_A_CHANGE = re.compile(r"\b(before|avant|precedent)\W*($|\|)")
DATED = re.compile(r"\b(in|en|before|avant) ([a-z]+ )?20[012]\d")
FOUNDED = re.compile(r"\b(founded|launched|released|opened|established|created|fondee?|lancee?|creee?|sortie?|nee?) $")
NOW = re.compile(
    r"\b(now|today|currently|still|aujourd'hui|desormais|maintenant|actuellement|toujours"
    r"|(when )?(we|our) last \w+|notre dernier \w+)\b"
)
CHANGED_FROM = re.compile(r"\b(from|pass\w+ de) (an? |about |environ )?~?$")

# "a myth", "some people think"
DISOWNED = re.compile(
    r"""\b(?: myth\w* | wrong\w* | false\w* | mistaken\w* | incorrect\w* | misconception | rumou?r\w* | outdated
    | forums | (?:a|un)\ forum | forum\ (?:post|user|thread)\w* | reddit | alleg\w+ | pretend\w* | typo | misquot\w+
    | you\ may\ (?:read|see)
    | (?:people|players|beginners|newcomers|many|some|most)\ (?:\w+\ )?(?:think|believe|assume|expect)
    | implie[sd]\ a | s'attendrait | would\ expect | intuiti\w+ | predictors? | signal\ (?:sellers|groups) | scam\w*
    | a\ tort | faux(?!\ pile) | fausse | errone\w* | rumeur | perime\w* | coquille | on\ lit | idees?\ recues?
    | croient | pensent | s'imaginent | predicteurs? | signaux | arnaque\w* )\b""",
    re.VERBOSE,
)
# "They are wrong.", "Faux.", as the next thing that the article says
REFUTATION = re.compile(
    r"""\W*(?: (?:\w+\ ?:\ )? (?:false|wrong|faux|myth|mythe|not\ (?:true|quite|so))\ ?[.,!:]
    | (?:they|that|this|it)(?:\ is|\ are|'s|'re)\ (?:\w+\ )?(?:wrong|false|untrue|not\ true|a\ myth)
    | c'est\ (?:\w+\ )?(?:faux|inexact|une\ erreur) | ils\ (?:se\ trompent|ont\ tort) )""",
    re.VERBOSE,
)
DENIED = re.compile(
    r"(\bnot|n't|\bnever|\bpas|\bnon(?! (confirm|verifi|offici))|\bjamais|instead of|rather than|au lieu d[eu]"
    r"|no longer|plutot que|loin d[eu]s?|\bplus d'"
    r"|far from|short of|nowhere near)\b ?([\w']+ ){0,4}$"
)
# "instead of ", just before a figure that holds for something else
IN_PLACE_OF = re.compile(r"\b(instead of|in place of|rather than|au lieu de|plutot que) (the |about |environ )?$")
# These look like denials, and do give the figure: "no less than", "short of its advertised"
NO_LESS = re.compile(r"\b(pas moins de|no less than|no fewer than|(its|the) (advertised|stated|published|claimed)) $")
THE_NORM = re.compile(r"\b(typical|usual|customary|l'habituel(le)?) $")
EXCEEDS_BY = re.compile(
    r"\b(depass|exced|superieur|inferieur)\w* de $|\b(exceeds|beats|trails|short) .{0,30}\bby $"
    r"|\b(manque|lacks) (environ |about )?$"
)
# The name of a table's row or column that sums up the others
SUMS_UP = re.compile(
    r"\W*(average|mean|median|spread|gap|difference|moyenne|mediane|ecart)( (generale|d\w+ [\w ]+|of [\w ]+))?\W*"
)
MORE_THAN = re.compile(r" (\w+ )?(more|fewer|less|longer|shorter) than\b| (de \w+ )?de (plus|moins)\b")

# "we observed"
_MEASURED = r"""
    observ\w+ | measur\w+ | (?<!\ba\ )mesur\w+ | simulat\w+ | sample | echantillon | sessions? | effecti[fv]\w*
    | empiri\w+ | our\ tests? | nos\ tests? | live\ rtp | logged | tracked
    | (?<!have\ )(?<!formula\ )(?<!the\ one\ )recorded(?!\ formula)
    | (?:i|we)\ (?:got|saw|ended|finished) | j'ai(?!\ (?:mis|ajoute|choisi|retenu|place)\b) | constat\w+ | obtenu
    | over\ (?:\w+\ )?\d[\d,]*\ \w+ | sur\ \d[\d\ ]*\ (?:manches|parties|mains|mises|tours)
    | (?:my|our|mon|notre)\ (?:own\ )?(?:return|retour|rtp) | players\ see
"""
# "without a strategy"
_FOR_SOME_PLAYERS = r"""
    vip | promo(?!te[sd]?\b)\w* | happy\ hour | boost\w* | bonus | mode
    | (?<!past\ your\ )(?<!after\ your\ )(?:first|premiers)\ \$?\d
    | mistakes? | erreurs? | poorly | poor\ (?:play|strategy|decisions|choices) | without\ (?:\w+\ )?strategy
    | sans\ strategie | (?:sans|without)(?=\ ?[.,;])
    | casual | occasionnels? | random(?:ly)?(?!\ number) | hasard | hunch\w* | gut | instinct | by\ feel | au\ feeling
    | beginners? | debutants? | (?:average|typical)\ (?:\w+\ )?player | joueur\ moyen | who\ guesses
    | ignor\w+\ (?:\w+\ ){0,2}strateg\w+
"""
# "on the tie", "French roulette"
_FOR_SOME_BETS = r"""
    (?:tie|player)\ bet | (?:on|\|)\ (?:the\ |a\ )?tie | (?:sur\ l'|pari\ |\|\ )egalite | banker | banquier
    | american | americaine | french\ roulette | roulette\ francaise | la\ partage | en\ prison
"""
# "the average RTP", "a further 1%", "operators can order it with"
_NOT_THE_WHOLE_GAMES = r"""
    (?:average|mean|combined|blended|your\ overall)\ (?:rtp|edge|house\ edge) | (?:rtp|trj|avantage)\ moyen
    | a\ further | starts\ with
    | (?:operators|casinos)\ (?:can|may) | (?:operateurs|casinos)\ peuvent
"""
QUALIFIED = re.compile(rf"\b(?:{_MEASURED}|{_FOR_SOME_PLAYERS}|{_FOR_SOME_BETS}|{_NOT_THE_WHOLE_GAMES})\b", re.VERBOSE)
"""Said in a figure's own clause or labels, any of these makes it less than the game's figure for everyone."""
# "after tax", which may come earlier in the sentence
ADJUSTED = re.compile(r"\b(rake-?back|cash-?back|rebates?|tax|taxes?|impots?)\b")
BY_LAW = re.compile(r"\b(law|laws|legal minimum|minimum legal|regulators?|loi|regulateurs?)\b")
# "pushes the edge to ", or "with a double zero, the edge rises to ", just before the figure
TAKES_IT_TO = re.compile(
    r"""
    (?: \b(?:push|rais|lift|bring|tak|driv|cut|drop|lower|port|fait\ (?:monter|grimper|passer|tomber)|ramen|redui)\w*
        \ (?:the\ |your\ |l'|le\ |votre\ )(?:house\ )?(?:edge|rtp|return|avantage|trj)\b[\w'\ ]{0,20}
      | ^\W*(?:with|avec)\ [^,]+,\ .{0,30}\b(?:falls|drops|rises|jumps|climbs|passe|tombe|monte|grimpe|descend) )
    \ (?:to|a)\ (?:about\ |environ\ )?$
    """,
    re.VERBOSE,
)
A_BACCARAT_BET = re.compile(r"\b(banker|player|tie|banque|banquier|joueur|egalite|banco|punto)\b")

_PLAYED = r"""(?:
    logged|played|recorded|tracked|watched|counted|simulated|ran|placed|sampled|tested|analy[sz]ed|collected
    |(?:joue|releve|note|simule|suivi|enregistre|compte|analyse|teste)e?s?
)"""
_SO_MANY_ROUNDS = (
    r"\d[\d,\ ]*\ (?:\w+\ )?(?:rounds|bets|games|hands|rolls|cards|manches|parties|mains|mises|tours|essais)"
)
# "we played 500 rounds", "1,000 rounds logged"
A_TRIAL = re.compile(
    rf"""\b(?: {_PLAYED}\ (?:\w+\ ){{0,2}}{_SO_MANY_ROUNDS} | {_SO_MANY_ROUNDS}\ {_PLAYED}
    | (?:my|our|mes|nos|after|apres)\ (?:own\ )?{_SO_MANY_ROUNDS}
    | live\ stat\w+ | statistiques\ en\ direct | yesterday | last\ night | this\ morning | for\ me | hier | ce\ matin
    | pour\ moi
    | (?:our|my)\ (?:own\ )?(?:sample|logs?|results?|sessions?)
    | (?:notre|mon)\ echantillon | (?:nos|mes)\ (?:resultats|sessions) )\b""",
    re.VERBOSE,
)
RESULTS_HEADING = re.compile(r"\W*(the |our |les |nos |le )?(results?|resultats?|outcome|bilan)\W*")
OUR_COLUMN = re.compile(
    r"\b(our|my|notre|nos|mes|observ\w+|measured|mesuree?s?|tests?|constat\w+|simul\w+|actual hits"
    r"|24 ?h(ours|eures)?|tested|testee?s?|\d[\d, ]* (rounds|bets|manches|parties|mises)(?=\)))\b"
)
# The heading of a column that only a table of somebody's play has
TALLY_COLUMN = re.compile(r"sessions?|hits|(rounds|bets) played|(manches|parties) jouees")
# "advertises", but not in "three times what it advertises"
PUBLISHED = re.compile(
    r"""\b(?<!ce\ qu'il\ )(?<!ce\ qu'elle\ )(?<!what\ it\ )(?<!than\ it\ )(?<!than\ )
    (?: publi\w+ | advertis\w+ | claim\w* | state[sd] | list(?:s|ed) | says | sold | marketed | markets | quotes?
    | promis\w+ | promot(?:es|ed) | label(?:s|l?ed)? | billed
    | vendu\w* | revendiq\w+ | promet\w* | annonc\w+ | mise?\ en\ avant | donnee?s?\ pour | affich\w+ | indiqu\w+
    | communique\ sur | declaree?s? | presentee?s? | attribu\w+ | etiquette
    | (?:fiche|page|site)\ dit | sur\ (?:le\ )?papier | on\ paper | sur\ la\ page )\b""",
    re.VERBOSE,
)
IN_THEORY = re.compile(
    r"\b(theor\w+|expected|attendue?s?|predict\w+|advertis\w+|publi\w+|stated|annonc\w+|official"
    r"|(?<!historique )affich\w+|calcul\w+|comput\w+|solve\w+|our (figure|maths?|estimate)|notre chiffre)\b"
)
# "2026-11-23: “The maximum win is ", with the quotation still open
OPEN_DATED_QUOTE = re.compile(r"\d{4}-\d\d-\d\d ?: (?:“[^”]*|«[^»]*|\"[^\"]*)$")
# "(another page gives ", with the bracket still open
A_PAGE_GIVES = re.compile(
    r"(the page has since changed to|another page gives|la page indique depuis|une autre page indique) [^()]*$"
)
COMPUTED = re.compile(
    r"\b(real\w*|actual\w*|true|reel\w*|en fait|(re)?calcul\w*|(re)?comput\w+|estim\w+|deriv\w+|formul\w+|maths"
    r"|pay ?tables?"
    r"|worst (setting|case)|at worst|pire (reglage|des cas)|au pire"
    r"|we (get|find|make)|(works?|comes?) out|nous (trouvons|obtenons|arrivons)"
    r"|on (trouve|obtient|arrive))\b"
)
