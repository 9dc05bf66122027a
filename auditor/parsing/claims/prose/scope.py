"""Whether a stated return is that of a whole game, rather than of one bet, an example or games at large."""

import re
from collections.abc import Sequence

from auditor.parsing.claims.prose import limit_words, return_words
from auditor.parsing.claims.prose.sentences import Sentence
from auditor.parsing.text import fold

# "the insurance bet", "a deposit bonus"
_BESIDE_THE_GAME = re.compile(
    r"""
    side[- ]?bet | insurance | perfect\ pairs? | paires?\ parfaites? | 21\ ?\+\ ?3 | \btie\b
    | bonus | \brake(back)?\b | cash\ ?back | rebate | commission | wagering | affiliate | referral
    | (?<!instant\ )deposit
    | paris?\ annexes? | mises?\ (paralleles?|annexes?|secondaires?) | assurance | remise | \bbono\b | reembolso
    | \bvips?\b | promotion | \bthis\ week(end)?\b | limited\ time | happy\ hour
    | card\ count | counting\ cards | \bplayers?\ (has|have|gains?)\ an\ (edge|advantage)
    | \binvestors?\b | investisseur
    | sportsbook | \bsports?\ bet | paris\ sportifs | lottery\ prize | prize\ (money|pool)
    | \blive\ (casino|dealer|games?|tables?|blackjack|roulette|baccarat)
    """,
    re.VERBOSE,
)
# "excluding side bets", which says that the figure is the main game's
_WITHOUT_SIDE_BETS = re.compile(
    r"\b(excluding|without|not including|hors|sans) (the |any |les )?(side[- ]?bets?|insurance|\w+ annexes)"
)
# "ignoring that rule, the edge is"
_PART_OF_THE_RULES = re.compile(
    r"\b(not (considering|counting)|ignoring|disregarding|leaving (out|aside)|without (this|that|these|those))\b"
)
_CRASHES_AT_ONCE = re.compile(r"instant[- ](crash|bust)")
_CHANCE = re.compile("(?<!by win )chance|probabili")
# "is not a ", just before the figure
_DENIED = re.compile(r"(\bnot|n't|\bpas|\bnao e) (\w+ ){0,3}$")
# "raises the house edge by ", just before a figure that is a difference
_A_DIFFERENCE = re.compile(
    r"\b(increas|rais|reduc|lower|cut|add|aumenta|reduz|diminui)\w* .{0,40}\b(by|em) (about |around |cerca de )?$"
)
_HEADING_BESIDE_THE_GAME = re.compile(r"side[- ]?bets|annexes|paralleles|bonus|^sports?(book)?$")
# "on slots", but not a wheel's "37 slots" or Plinko's "a slot"
_SLOTS = re.compile(
    r"(?<!\d )\bslots\b|(?<!this )\bslot (?:machines?|games|titles|rtp)|(?<!cette )machines? a sous|caca-niquei?[ls]"
)
# "unlike most slots,", "better than slots."
_SLOTS_COMPARED = re.compile(r"\b(?:unlike|than) (?:\w+ ){0,2}slots(?=[,.]|$)")
# "lower than the ", just before another game's figure
_COMPARED = re.compile(r"\b(?:(?:lower|higher|better|worse|smaller|less) than|above|below) (?:the|\w+'s) $")
# What follows the figure in "10% of the profits", "20% goes to stakers" or "a 5% fee on winnings"
_A_SHARE = re.compile(
    r"""
    \ of\ (?:\w+\ ){0,2}(?:profits?|pot|revenues?|pool)\b
    | \ (?:goes\ |is\ \w+\ )?to\ (?:\w+\ )?(?:jackpot|team|treasury|investors|stakers|holders|developers)\b
    | \ fee\ on\ (?:\w+\ )?(?:win|profit)
    | \ house\ edge\ (?:share|rewards?)\b
    """,
    re.VERBOSE,
)
# "97%, which means that you would"
_GLOSS = re.compile(r"%\)?, (?:so|which means|meaning)\b")
# "at 99% RTP, it is better value than", before the games that it is set against
_THEN_A_COMPARISON = re.compile(r"%[^%]{0,80}?\b(?=than\b[^%]*$)")

_COLOUR = r"(?:red|black|green|blue|gr[ae]y|gold|yellow|purple|white|orange|rouge|noir|vert|bleu|gris|jaune)"
# "Gray covers 26 slots", "Banker: 1.06%", at the start of a paragraph
_OPENS_WITH_ONE_BET = re.compile(
    rf"""
    \W{{0,3}} (?:the\ |le\ |la\ )?
    (?: {_COLOUR}\b (?!\ ?jack|\ tiger) | (?:banker|banquier|banque|player|joueur)(?=\ ?[,:(]|\ bets?\b|\ has\b) )
    """,
    re.VERBOSE,
)
# "a bet on red", "the five-number bet", "in hard mode", "with the en prison rule"
_ONE_BET = re.compile(
    rf"""
    \b(?:on|for|sur|pour)\ (?:the\ |le\ |la\ )?(?:{_COLOUR}|banker|banquier|banque)\b (?!\ ?jack)
    | \b(?:{_COLOUR}|banker|player|pair|number|straight[- ]up|even[- ]money|inside|outside|basket)\ (?:bet|wager)s?\b
    | \b(?:proposition|field)\ bets?\b | \bplace\ bets\ on\ (?:the\ )?\d | \bpass\ line\b
    | \bdon't\ (?:pass|come)\b | [—–-]\ field\b
    | {limit_words.SETTING}
    | \b(?:sur|pour|pari)\ (?:l'|une\ )?egalite\b
    | \b(?:with|on|at|avec|sur)\ \d\d?\ (?:mines|rows|picks|rangees|lignes|numeros) (?=,|\W*$)
    | \b(?:cash(?:ing)?[ -]?out|target|encaissement|retrait|cible)\ (?:at|of|a|de)\ \d[\d.,]*\ ?[x×]
    | \b(?:baccarat|craps|sic\ bo)\W{{1,3}}(?:banker|player|banque|joueur|pass|don't|big|small)\b
    | \((?:aposta\ |na\ |apuesta\ )?(?:banker|player|banque|banquier|joueur|banc[ao]|jogador|(?:don't\ )?pass)\)
    | \b(?:en\ prison|la\ partage)\b | \brandom\ play\b | \bat\ max(?:imum)?\ bet\b
    """,
    re.VERBOSE,
)
# What follows the figure in "98.9% banker"
_A_BET_AFTER = re.compile(r" (banker|tie)\b")
# Baccarat has a return for each bet, and a sentence that names one is seldom about the game.
_BACCARAT_BET = re.compile(r"\bbanker (bet|hand|wager)")
# "typically", "the industry's average"
_GAMES_AT_LARGE = re.compile(
    r"""
    \b( typical(ly)? | usually | often | generally | industry(?![ -](leading|best|low)) | traditional
      | compared\ (to|with) | beats | versus | vs
      | (most|many|some)\ (\w+\ ){0,2}(games|slots|sites|casinos|versions|providers) | in\ (las\ )?vegas
      | (most|many|some)\ others | average\ (rtp|house\ edge)\ (of|for|across)\ (online|other|casino)
      | most\ of\ (our|the|its|their)\ (\w+\ )?(games|originals) | ^crash\ games\ (have|offer|pay|return)
      | most\ (run|are|have|pay|return) | tend\ to
      | generalement | souvent | en\ general | promedi\w+ | suelen | generalmente | geralmente | costumam )\b
    """,
    re.VERBOSE,
)
# "the game's RTP is typically", which is not said of games at large
_ITS_USUAL_RETURN = re.compile(
    r"\b(?:its|our|(?:the|this) game's) (?:rtp|house edge|return) is (?:typically|usually|generally)\b"
)
# "Eight titles", "three of our games"
_SO_MANY_GAMES = re.compile(
    r"(?:^|: )(?:two|three|four|five|six|seven|eight|nine|[2-9]) (?:of (?:our|the) )?(?:\w+ )?(?:games|titles)\b"
)
_OUR_OWN = re.compile(r"\b(we|our|ours|here|nous|notre|nos|ici)\b")
# "An RTP of 96% means", "a game with a 4% edge"
_DEFINITION = re.compile(
    r"""
    (?:^|;\ )(?:so\ |thus\ )?(?:an?|une?)\ [^,;]{0,45}? %[^,;]{0,20}?
        \ (?:means|implies|is\ (?:the\ )?equivalent|signifie|indique|veut\ dire)\b
    | \b(?:an?|une?)\ (?:\w+\ )?(?:game|slot|jeu|machine)\ (?:with|avec)\b
    | \ba\ (?:\w+\ )?fair\ (?:game|bet)\ has\b
    | \bpour\ un\ (?:taux|rtp|trj|avantage)\b
    | \b(?:um|uma)\ (?:\w+\ )?(?:jogo|slot)\ (?:com|que\ tenha)\b | \bjogo\ com\ rtp\b
    | ^with\ an?\ [\d.]+\ ?%\ (?:house\ )?edge,?\ the\ (?:long|expected|average)
    """,
    re.VERBOSE,
)
# "if we bet 2x", "100 - (1.99 * 50) = "
_CALCULATION = re.compile(
    r"\bif (we|you) (bet|wager|stake) \W?\d|\d ?[*×] ?\d[^%]{0,30}= |100 ?% ?[-–] ?\d"
    r"|in this case|neste caso|dans ce cas"
)
# "the observed RTP", "a simulation gave"
_MEASURED = re.compile(
    r"\b(observed|measure[ds]|actual|empirical|realized|constate|mesure|observe|observado|medido|simula\w+)\b"
    r"|\b(my|live) rtp\b"
)
# "100% minus the RTP", "never above 100%"
_THE_WHOLE = re.compile(r"(above|over|exceeds?|than|below|under|close to|superi\w+ a|proxim\w+ d\w+|quase) $")


def rules_out(sentence: Sentence) -> bool:
    """Whether no figure in the sentence is a game's return."""
    if not _is_asserted(sentence) or sentence.is_advice:
        return True
    if sentence.is_in_an_example or _DEFINITION.search(sentence.folded):
        return True
    if _CALCULATION.search(sentence.folded) and not sentence.games():
        return True
    if sentence.folded.startswith("//") and any(_CRASHES_AT_ONCE.search(line.folded) for line in sentence.earlier(6)):
        return True  # the edge in this comment is only the formula's share
    if _HEADING_BESIDE_THE_GAME.search(sentence.heading) or _is_for_one_setting(sentence):
        return True
    if _GAMES_AT_LARGE.search(sentence.list_opener) or _MEASURED.search(sentence.list_opener):
        return True
    if _BACCARAT_BET.search(sentence.folded) and sentence.games() in ([], ["baccarat"]):
        return True
    # A paragraph that opens with one bet is about that bet, until it names the game.
    return bool(_OPENS_WITH_ONE_BET.match(sentence.paragraph)) and not sentence.games()


def _is_asserted(sentence: Sentence) -> bool:
    """A figure stands though the sentence goes on to suppose what it would mean, or to speak of other casinos."""
    gloss = _GLOSS.search(sentence.folded)
    if gloss:
        return sentence.asserts_up_to(gloss.start())
    comparison = _THEN_A_COMPARISON.search(sentence.folded)
    if comparison:
        return sentence.asserts_up_to(comparison.end())
    return sentence.is_assertion


def is_about_something_else(lead: str, tail: str, games: Sequence[str | None]) -> bool:
    """Whether the words before and after one figure tie it to something other than the stated return of these games."""
    lead = lead.rpartition(";")[2]
    around = _WITHOUT_SIDE_BETS.sub("", f"{lead} {tail[:45]}")
    if _PART_OF_THE_RULES.search(lead) or _COMPARED.search(lead[-40:]) or _A_SHARE.match(tail):
        return True
    if _SLOTS.search(_SLOTS_COMPARED.sub("", around)) and "slots" not in games:
        return True
    without_comparison = _SLOTS_COMPARED.sub("", lead)
    if _GAMES_AT_LARGE.search(_ITS_USUAL_RETURN.sub("", without_comparison)):
        return True
    if _MEASURED.search(lead[-40:]) or _DENIED.search(lead[-40:]):
        return True
    if _A_BET_AFTER.match(tail):
        return True
    if _is_a_chance(lead, tail[:45]) or _A_DIFFERENCE.search(lead[-90:]):
        return True
    return bool(_BESIDE_THE_GAME.search(around) or _ONE_BET.search(around))


def opens_on_games_at_large(sentence: Sentence) -> bool:
    """Each figure of "Most games have a 3% edge, or even 5%" is theirs. Nor is that of "Eight titles" every game's."""
    lists_them = ":" in sentence.folded.partition("%")[2]
    if _SO_MANY_GAMES.search(sentence.folded) and not lists_them:
        return True
    return bool(_GAMES_AT_LARGE.match(sentence.folded)) and not _OUR_OWN.search(sentence.folded)


def _is_a_chance(lead: str, tail: str) -> bool:
    """Whether a chance is spoken of nearer to the figure than a return or an edge is."""
    if return_words.CUE.match(return_words.BEFORE_A_CUE.sub("", tail)):
        return False
    since_the_cue = max((cue.end() for cue in return_words.CUE.finditer(lead)), default=0)
    return bool(_CHANCE.search(f"{lead[since_the_cue:]} {tail}"))


def _is_for_one_setting(sentence: Sentence) -> bool:
    """Whether it is in a table's column of returns, which differ by row, and the rows are not games.

    So is a figure that only heads a column, as "2% edge" does in a table of payouts.
    """
    cell = sentence.passage.cell
    if cell is None:
        return False
    if return_words.PERCENT.search(fold(cell.column)) and cell.text.count("%") == cell.column.count("%"):
        return True
    if sentence.games() or sentence.entry_games:
        return False
    return cell.column_varies and bool(return_words.CUE.search(fold(cell.column)))


def is_only_the_whole(lead: str, tail: str) -> bool:
    """Whether a figure of 100% is what a return is compared with or taken from, rather than a return."""
    return bool(_THE_WHOLE.search(lead) or re.match(r" ?(minus|moins|menos|[-−–] )", tail))
