"""A blackjack table's rules. Each is a claim whose kind and value are those of a profile's `rules`."""

import re
from collections.abc import Iterator

from auditor.parsing.claims.prose import answers, blackjack_payout
from auditor.parsing.claims.prose.blackjack_words import BARE_LABELS, WORDINGS, Wording
from auditor.parsing.claims.prose.sentences import Sentence
from auditor.records import Claim

# "in some casinos", "you should double", "if the dealer hits soft 17"
_NOT_THIS_TABLE = re.compile(
    r"""
    \b( (?:some|many|most|other|certain|certaine?s|plupart\ des|beaucoup\ de)[ ]
        (?:\w+\ ){0,2}(?:casinos|tables|games|vari\w+|versions)
      | usually | typically | generally | sometimes | often | depending | var(?:y|ies)
      | (?<!verifies\ )(?<!checks\ )whether(?!\ (?:soft|hard)) | dit\ si | not\ considering
      | generalement | souvent | parfois | selon
      | should(?!\ you) | look\ for | avoid | recommend\w* | best\ to
      | (?<!with\ basic\ )(?<!with\ optimal\ )strategy | strategie
      | free\ (?:doubl|split)\w* | side\ ?bet\ (?:is\ )?active
      | devriez | evitez | ^(?:always|never)\ (?:hit|stand|double|split|surrender)
      | (?:if|when|where|si)\ (?:the\ |a\ |le\ |une\ )?(?:dealer|croupier|table)\ (?:hits|stands|tire|reste|fait)
      | (?:increases?|reduces?|adds?|lowers?|raises?)\b[^.;]{0,30}\b(?:edge|advantage)
    )\b
    """,
    re.VERBOSE,
)
# "These rules favour the player:", above a list
_RULES_AT_LARGE = re.compile(r"beneficial|favou?r|variations|variantes|look for|typical|common|courant")
_NEGATION = re.compile(
    r"\b(?:no|not|never|cannot|without|pas|jamais|sans|ni|aucune?|impossible|interdit|nao|sem|sin)\b|n't\b"
    r"|\bne \w+ plus\b"
)
# What follows the rule in "…is not allowed" or "…: no"
_DENIED_AFTER = re.compile(
    r"""
    \ ?[:–-]\ ?(?:no|non|none|not|nao)\b | \ (?:no|non)$
    | :?\ (?:(?!and\ |but\ |et\ |mais\ )\w+\ ){0,2}?
        (?:not|isn't|aren't|n'est\ pas|unavailable|forbidden|prohibited|interdit)\b
    """,
    re.VERBOSE,
)
# What follows "not allowed" in "…when the dealer shows an ace"
_ONLY_IN_ONE_CASE = re.compile(
    r"[^.;,(]{0,25}? \b(?:when|if|after|against|once|si|apres|contre|lorsque|quand|se|apos)\b"
)
# "…except after a split"
_EXCEPT_AFTER = re.compile(r"\b(?:except|sauf|exceto|excepto) (?:after|following|apres|apos|depois|despues|tras)\b")
# "players may ", just before a choice that is not the dealer's
_THE_PLAYER = re.compile(r"\b(?:you|players?|vous|joueurs?) (?:\w+ ){0,2}$")
_CLAUSE_START = re.compile(r"[,;:(]|\b(?:and|but|et|mais)\b")
_COMPARISON = re.compile(
    r"\b(?:(?:better|worse|friendly|able|rather) than|unlike|instead of|versus|vs|plutot que?|au lieu d\w)\b"
)
# In "para no 17", "no" means "on the".
_PORTUGUESE_ON = re.compile(r"(?:(?<=para )|(?<=pede )|(?<=fica )|(?<=compra ))no\b")
_HYPHEN_IN_WORDS = re.compile(r"(?<=[a-z])-(?=[a-z])")


def rules(sentence: Sentence) -> Iterator[Claim]:
    if "blackjack" not in sentence.page.games and not sentence.page.has_a_dealers_rule:
        return
    answer = answers.given_to(sentence)
    is_answered = answer is not None and sentence.folded.endswith("?")
    if not (sentence.is_assertion or is_answered) or not _is_about_this_table(sentence):
        return
    # What follows "better than" is another table's rule.
    text = _COMPARISON.split(_HYPHEN_IN_WORDS.sub(" ", sentence.folded))[0]
    text = _PORTUGUESE_ON.sub("em", text)
    for wording in WORDINGS if answer is None else (*WORDINGS, *BARE_LABELS):
        match = wording.pattern.search(text)
        if match is None or _is_only_its_heading(sentence, wording):
            continue
        value = _value_if_refused(wording, match) if answer is False else _value(wording, match)
        if value:
            yield Claim(wording.kind, "blackjack", value, _quote(sentence, match, answer))
    if answer is not False:
        yield from blackjack_payout.find(sentence, text)


def _quote(sentence: Sentence, match: re.Match[str], answer: bool | None) -> str:
    """With the reply to its question, or the words above its list."""
    quote = sentence.quote(match.start())
    if answer is None:
        return quote
    return answers.quoted_with(sentence, quote)


def _value_if_refused(wording: Wording, match: re.Match[str]) -> str | None:
    """Where the layout says no. A cross beside "No surrender" repeats it, but "No surrender: no" could mean either."""
    if match[0].startswith("early surrender"):
        return None
    if _NEGATION.search(_clause_before(match) + match[0]):
        is_a_reply = ":" in match.string or "?" in match.string
        return None if is_a_reply else wording.value_if_denied
    if wording.kind in ("hit_soft_17", "one_card_to_split_aces"):
        return "false" if wording.value == "true" else "true"
    return wording.value_if_denied


def _is_about_this_table(sentence: Sentence) -> bool:
    if sentence.context not in ("blackjack", None) and "blackjack" not in sentence.games():
        return False
    return not _NOT_THIS_TABLE.search(sentence.folded) and not _RULES_AT_LARGE.search(sentence.list_opener)


def _is_only_its_heading(sentence: Sentence, wording: Wording) -> bool:
    """Whether it is a label, such as "Dealer peeks", above the sentence that says if that is so."""
    below = sentence.after
    return below is not None and below.topic == sentence.folded and bool(wording.pattern.search(below.folded))


def _value(wording: Wording, match: re.Match[str]) -> str | None:
    if wording.kind == "hit_soft_17" and _THE_PLAYER.search(_clause_before(match)):
        return None
    if not _is_denied(match):
        return wording.value
    # A table with no early surrender may still offer the late kind.
    if match[0].startswith("early surrender"):
        return None
    # "You cannot surrender after a split" does not say that you never can.
    if wording.kind == "surrender" and _ONLY_IN_ONE_CASE.match(match.string, match.end()):
        return None
    return wording.value_if_denied


def _is_denied(match: re.Match[str]) -> bool:
    """Whether its clause says no before it, within it, or straight after it."""
    if _NEGATION.search(_clause_before(match) + match[0]) or _EXCEPT_AFTER.search(match[0]):
        return True
    return bool(_DENIED_AFTER.match(match.string, match.end()))


def _clause_before(match: re.Match[str]) -> str:
    lead = match.string[max(0, match.start() - 40) : match.start()]
    return _CLAUSE_START.split(lead)[-1]
