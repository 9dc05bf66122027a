"""The words which show that a sentence supposes, advises, illustrates or looks back. `sentences` weighs them."""

import re

# "Suppose the edge is 4%", "most casinos keep 4%", "it used to be 4%", "the law requires 85%"
NOT_ASSERTED = re.compile(
    r"""
    \b( suppose | imagine | hypothetical\w* | would | if\ (a|an|the)\ (game|casino|house|rtp|edge) | let's\ say
      | supposons | imaginons | si\ une?\ (table|jeu|casino) | si\ (l'avantage|le\ (rtp|trj|taux))
      | \w+erait | \w+eraient
      | digamos | suponha\w* | supondo | se\ (um|uma)\ \w+ | si\ (un|una)\ (juego|mesa)
      | other\ (casinos|sites|operators) | most\ (casinos|sites) | competitors? | elsewhere | land-based
      | casinos\ (offering|that|with) | (most|least)\ favou?rable
      | (almost|nearly)\ (every|all)\ (\w+\ ){0,2}(site|casino)s?
      | ailleurs | (autres|plupart\ des)\ (casinos|sites) | terrestres? | typical(ly)?\ (casino|slot)s?
      | (?<!is\ )(?<!are\ )(?<!be\ )used\ to[ ]
          (be|have|pay|offer|charge|keep|take|use|start|run|return|deal|stand|hit|cap)
      | until\ (19|20)\d\d | (rtp|edge)\ was | traditionally | tradicionalmente
      | (law|regulators?|regulations?)\ (requires?|mandates?|imposes?|sets?) | legal\ minimum | minimum\ legal
      | (loi|regulateur|reglementation)\ (impose|exige|fixe|prevoit)
      | formerly | previously | autrefois | auparavant
    )\b
    """,
    re.VERBOSE,
)
# ", contre 5 BTC auparavant", after the value that holds now
THEN_THE_OLD_VALUE = re.compile(
    r",? (contre|au lieu de|versus|compared (to|with)|up from|down from) [^;]{1,25}? (auparavant|previously)\W*$"
)
# "look for an RTP of 96%", "set a win limit of $50"
ADVICE = re.compile(
    r"""
    \b( look\ for | aim\ for(?!\ the\ (?!high|best|low))
      | (?:choose|pick|play|prefer|stick\ to)\ (?:\w+\ )?(?:games|slots|titles)\ (?:with|that)
      | recommend\w*\ (?:\w+\ )?(?:bet|stak|wager|play)\w* | should\ (?:only\ )?(?:bet|stake|wager|choose|pick|keep)
      | keep\ your\ (?:\w+\ )?(?:bets?|stakes?) | (?:increase|raise|lower|reduce)\ your\ (?:bets?|stakes?|wagers?)\ from
      | set\ (?:yourself\ )?an?\ [\w-]+\ (?:limit|target|goal) | a\ (?:good|decent)\ (?:rtp|house\ edge)\ is
      | (?:is|are)\ considered\ (?:good|decent|high|low)
      | privilegiez | visez | (?:conseill|recommand)\w+\ de\ (?:miser|choisir|jouer) | fixez
      | (?:you\ (?:can|may)\ (?:also\ )?(?:set|choose)|pouvez\ (?:\w+\ )?(?:fixer|definir|choisir))
        \ (?:an?|une?|your\ own|votre\ propre)\ (?:\w+\ )?(?:max\w*|limite?|cap|plafond)
    )\b
    """,
    re.VERBOSE,
)
# "Previous chain", "Anciennes limites"
HEADS_THE_PAST = re.compile(
    r"""
    (old|previous|former|retired|anciennes?)\ (hash\ )?(chaine?s?|limite?s|rules|regles)
    | (chaines?|limites|regles)\ (precedente|terminee)s?
    """,
    re.VERBOSE,
)
# "For example", "let's assume"
EXAMPLE = re.compile(
    r"""
    \b( for\ (example|instance) | as\ an\ example | in\ this\ example | e\.g\. | suppose | imagine
      | assum(e|ing)\b(?!\ (basic|perfect|optimal))
      | let's\ say | par\ exemple | supposons | imaginons | por\ (ejemplo|exemplo) | digamos | consider\ an?\b )
    """,
    re.VERBOSE,
)
EXAMPLE_LABEL = re.compile(r"(an? |un |worked )?(example|sample|exemple|ejemplo|exemplo)s?\b(?! (de )?code)")
