"""The words that say what a hash is. `hashes` weighs them."""

import re

# "salt", "client seed"
_SALT = r"""
    (?<![a-z])
    ( salt(ed|ing)? | sel | salee?s? | salage | salad[oa]s? | sal
    | (client|global|public|external|block)[ _-]?seed
    | graine\ (client|publique|globale) | seed\ (do\ |del\ )?cliente?
    | semilla\ (del?\ cliente|publica) | semente\ (do\ cliente|publica)
    )
    (?![a-z])
    | (client|public)seed (?=\ ?=)    # the end of a name in code
"""
_HASH_NOUN = r"""(
    hash | sha-?\d{3} | digest | link | value | fingerprint | element | entry
    | hachage | empreinte | maillon | condensat | valeur | eslabon | elo | valor
)"""
# "of our new chain"
_OF_THE_CHAIN = r"""
    (of|in|de|du|da)[ ] (the\ |our\ |this\ |that\ |its\ |la\ |notre\ |cette\ |nuestra\ |nossa\ )? (\w+\ ){0,2}
    (chain|chaine|cadena|cadeia|corrente|sequence|series|serie|suite|list)
"""
_ANCHOR = rf"""
    # "terminating hash"
    (terminating|terminal|termination|terminus|final|last|closing|ending|end|genesis|root|commitment|sealing)
        [ _-]? (sha-?\d+\ |chain\ |published\ |public\ |\(\w+\)\ )? {_HASH_NOUN}
    # "hash final"
    | {_HASH_NOUN} [ _]
        ( final | terminal | racine | ancre | d'(engagement|ancrage|arrivee)
        | de\ (fin|cloture|termin\w+|cierre|fechamento|encerramento|compromis+o) )
    | (dernier|derniere|ultimo)\ {_HASH_NOUN}
    # "terminating seed"
    | (terminating|terminal|final)\ seed | (seed|semente|semilla|graine)\ (finale?|terminale?)
    # "anchor"
    | (?<![a-z]) (anchor(ed|s)?|ancre|ancree|ancrage|ancla|anclaje|ancora) (?![a-z]) | chainanchor | anchorhash
    # "it ends with"
    | \bit\ (terminates|ends|finishes|closes)\ (in|at|on|with)\b
    | \belle\ (se\ termine|s'acheve|finit)\ (par|sur)\b
    # "the chain's tip"
    | chain('s)? [ _]? (tip|head|end|terminates|finishes|closes|commit)
    | (chaine|cadena|cadeia)\ (se\ )?(termin|finit|acaba|acheve|aboutit)
    # "the end of the chain"
    | (tip|head|end|last(\ one)?|bout|extremite|fin|tete|fim|final|dernier|ultimo|extremo|ponta)\ {_OF_THE_CHAIN}
    # "hash any round again and again, and you arrive at"
    | (arrive|land|end\ up|lead\w*(\ back)?|trac\w+\ back|hash\w*\ (back|down))\ (at|on|to|with)\b
    | (eventually|must|will|should)\ reach
    | retomb\w+\ sur | abouti\w+\ a\b | remont\w+\ (jusqu')?a\b | llega\w*\ a\b | chega\w*\ a\b
"""
# "we commit to", "published in advance"
_COMMITMENT = r"""
    commit(ment|ted|s)? | engage(ment|ons) | comprom\w+ | \bseal(ed)?\b | scelle
    | (publi|post|announc|annonc|anunci|divulg|pinned|locked)\w* .{0,25}?
        \b(before|in\ advance|ahead\ of|up\ front|avant|d'avance|a\ l'avance|antes|antemano)
"""
# "server seed", "the hash of round 512"
_SOMETHING_ELSE = r"""
    secret | txid | transaction | transacc | checksum | signature | address | adresse | csrf | token
    | server[ _]?seed | graine\ (du\ )?serveur | semilla\ del\ servidor | semente\ do\ servidor
    | (round|game|bet|result)('s)?[ _]?hash | hash\ of\ (a|the|each)\ (round|game)
    | (round|game|manche|partie|ronda|rodada)\ (n\S{0,2}\ ?|\#)?\d
    | (hash|hachage)\ de\ (la\ )?(manche|ronda) | latest | most\ recent
"""
CUE = re.compile(
    rf"""
    (?P<anchor>{_ANCHOR}) | (?P<commitment>{_COMMITMENT}) | (?P<salt>{_SALT})
    | (?P<block>\b(block|bloc|bloque|bloco)\b) | (?P<other>{_SOMETHING_ELSE})
    """,
    re.VERBOSE,
)
"""Any of the above. The group that matched names its kind."""

# "is mixed with"
SALTING = re.compile(
    rf"{_SALT} | \b(mix(ed|es)?|combined?|stirred|seed(ed|ing)|entropy|melang\w+|combine\w*|mezcla\w*)\b", re.VERBOSE
)
SALT_OR_BLOCK = re.compile(r"salt|\bse?a?l\b|bloc")
CHAIN = re.compile(r"chain|cadena|cadeia|corrente|se[qc]uenc|suite|serie|linked|links|hashe?s|hachages|empreintes")
COMMITMENT_NOUN = re.compile("commitment|engagement|compromis")
SERVER_SEED = re.compile(r"server[ _]?seed|graine (du )?serveur")
PLAYERS_SEED = re.compile(r"\b(your|votre|ton|tu|sua) (\w+ )?(client|graine|semilla|semente)")
LAST = re.compile(r"\b(last|dernier|derniere|ultimo|final seed|seed final)\b")
POINTS_BACK = re.compile(r"\b(voici|here it is|here's|it is|it's|it was|aqui|its value|sa valeur)\b")
# "before the ", at the end of the text
OPENS_AN_ASIDE = re.compile(
    r"(before|since|from|starting|beginning|avant|depuis|a partir|antes|desde|of the|of our)( \w+){0,2} $"
)

# "it looks something like", but not the ending of a host's name
EXAMPLE = re.compile(
    r"""
    (?<!\w\.)exampl | exempl | ejempl | sample | for\ instance | e\.g\. | try\ it | looks?\ (something\ )?like
    | \bdemo\b | dummy | placeholder | arbitrary | \btest | fictif | fictive | illustrat | allure | ressemble
    | such\ as | made[- ]up | invente
    """,
    re.VERBOSE,
)
# "--commitment ", just before a hash
A_COMMANDS_OPTION = re.compile(r"(^| )--[a-z-]+[ =]$")
# "the chain's head, which updates after every round"
NOT_AN_ANCHOR = re.compile(
    r"""
    merkle | reserves | \bupdat(es|ed|ing)\b | (last|just|recently)\ played | hash\ played
    | \b(is|was)\ not\b | n't\b .{0,12} \b(anchor|final|termin)
    | ,\ the\ hash\ of\ (round|game)[ ]
    | \bi\ (think|guess|believe) | \bmaybe\b
    | until\ \w+\ \d | jusqu'(en|au)\ \w*\ ?\d
    """,
    re.VERBOSE,
)
# "previous"
FORMER = re.compile(
    r"""
    \b( old | previous | former | retired | earlier | expired | exhausted
      | ancienne? | precedente? | anterior | antigu[ao] | antig[ao] )\b
    """,
    re.VERBOSE,
)
CURRENT = re.compile(r"\b(new|current|nouvelle|nouveau|actuelle?|nuev[ao]|nov[ao])\b")
PART_OF_A_CHAIN = re.compile(r"chain|season|salt|anchor|terminat|final|chaine|sel\b|cadena|cadeia")
