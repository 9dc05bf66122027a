"""The algorithm that draws a result, and the first nonce."""

import re
from collections.abc import Iterator

from auditor.parsing.claims.prose.sentences import Sentence
from auditor.records import Claim

# "HMAC-SHA256", "hmac.new(key, message, sha256)", "a SHA-512 HMAC"
_HMAC = re.compile(
    r"""
    hmac (?: [ _("'-]{0,3} | \.(?:new|digest|create)\(.{0,120}?
           | (?:\ \([^()]{1,50}\))? (?:\ function|\ algorithm)?
             \ (?:with|using|over|based\ on|built\ on|avec|en|con|com|base\ sur)\ (?:the\ )?
         ) sha[ _-]?(?P<after>256|512)
    | sha[ _-]?(?P<before>256|512) [ -] (?:based\ )? hmac
    """,
    re.VERBOSE,
)
_SHA = re.compile(r"\bsha[ _-]?(?P<bits>256|512)\b")
# "each outcome is computed with SHA-256"
_RESULT_FROM_A_HASH = re.compile(
    rf"""
    \b(?:outcome|result|roll)s?\ (?:of\ (?:\w+\ ){{1,3}})?
    (?:is|are)\ (?:(?:pre-?)?generated|computed|calculated|derived|determined)
    \ (?:using|with|by|from)\ (?:the\ |an?\ )? {_SHA.pattern}
    """,
    re.VERBOSE,
)
# "a SHA-512 hash of that combination", "SHA256(server seed + client seed)"
_MIXES_THE_SEEDS = re.compile(
    r"\b(?:combin|concaten)\w+|client[ _]?(?:seed|secret).{0,30}(?:nonce|server)|server[ _]?(?:seed|secret).{0,9}client"
)
# "a hash of this string", "hash = SHA-256(material)"
_HASHES_WHAT_CAME_BEFORE = re.compile(r"hash of (?:this|that|the result|the combined)|[=:] ?sha-?\d{3}\(\w+\)")
# "SHA256(seed + bet_id)", where the second input is not the casino's own
_CALL_ON_TWO_INPUTS = re.compile(
    rf"""
    {_SHA.pattern} \ ?\( (?=[^()]{{0,80}}? (?:seed|secret|nonce|block_?hash))
    [^()+|:]{{1,40}} (?:[+:]|\|\|?) [^()]{{0,60}}?
    (?:client|player|user|roller|bet|round|nonce|block|trans|tx|public)
    """,
    re.VERBOSE,
)
# "the SHA-256 hash of 3 separate inputs"
_HASH_OF_SEVERAL_INPUTS = re.compile(
    rf"{_SHA.pattern} hash of (?:[234]|two|three|four) (?:\w+ )?(?:inputs|values|seeds)"
)
# "we publish a public hash", which commits to the server seed and draws nothing
_A_COMMITMENT = re.compile(
    r"public hash|commit|encrypted server seed|hash\w* (?:of )?(?:the |our )?server[ _]?seed\b(?!,| and| with| ?\+)"
)
# "API requests are signed with"
_SIGNS_A_MESSAGE = re.compile(r"\b(?:requests?|webhooks?|callbacks?|cookies?|requetes?) (?:\w+ ){0,2}signe")
_A_DRAW = re.compile(r"client|nonce|result|outcome|roll|round|game|random|block")
_CHOICE_OF_ALGORITHM = re.compile(r"algorit|digest|\b(select|choose|pick|choisi\w+|selectionne\w*)\b")
# "rather than a plain ", just before a name
_DENIED = re.compile(
    r"""
    \b(not|never|unlike|instead\ of|rather\ than|no\ longer|pas|plutot\ que|au\ lieu\ de|contrairement\ a)
    \W+ (\w+\W+){0,2}$
    """,
    re.VERBOSE,
)

# "0" or "one", but not the start of "1.5" or "un nombre"
_FIRST = r"(?P<first>0|1|zero|one|un|cero|uno|um)(?![\w%]|[.,]\d|\ [a-z]*(?:nombre|compteur|numero))"
# "starts at 0"
_STARTS_AT = re.compile(
    rf"""
    (?: start(?:s|ing)? | begin(?:s|ning)? | resets? | restarts? | counts? | counting | counted | numbered
      | numerot\w+ | comptons | initiali[sz]ed | set(?=\ to) | goes\ back | returns
      | commenc\w+ | demarr\w+ | debut\w* | part | partant | repart | revient | remis | initialise
      | empieza | comienza | inicia | reinicia | comeca | recomeca
    )
    (?:\ \w+){{0,3}}? \ (?:at|from|with|to|a|de|par|en|em|desde)\ {_FIRST}
    """,
    re.VERBOSE,
)
# "the initial nonce is 0"
_FIRST_NONCE = re.compile(
    rf"""
    (?: (?:first|initial|starting|opening|premier|primer|primeiro)\ nonce
      | nonce,?\ (?:dont\ la\ valeur\ (?:initiale|de\ depart)|whose\ (?:initial|starting)\ value)
      | nonce\ (?:initial|is\ initially|de\ depart|inicial) )
    \W+ (?:\w+\ ){{0,4}}? {_FIRST}
    """,
    re.VERBOSE,
)
# "your first bet has a nonce of 0", "when you start, your nonce is 1"
_FIRST_BET_HAS = re.compile(
    rf"""
    (?:first|opening|premier|premiere|you\ (?:start|begin)|vous\ commence[rz]|au\ (?:debut|depart))\b [^.;]{{0,50}}?
    \bnonce (?:\ (?:of|de|=|is|vaut|est\ de))? \ {_FIRST}
    """,
    re.VERBOSE,
)
# "starts a new pair at nonce 0"
_STARTS_AT_NONCE = re.compile(
    rf"\b(?:re)?(?:starts?|begins?)\b [^.;]{{0,30}}? \b(?:at|from|with)\ nonce\ {_FIRST}", re.VERBOSE
)
# "the nonce is 0 on your first bet"
_ON_THE_FIRST_BET = re.compile(
    rf"(?:nonce|^it|^il)\ (?:is|vaut|est\ (?:de|a)|equals)\ {_FIRST} .{{0,25}} \b(?:first|premiere?)\b", re.VERBOSE
)
# "the nonce is a zero-based counter", "the nonce counts bets (0, 1, 2…)"
_COUNTS_FROM = re.compile(
    r"nonce\b(?:(?!cursor|index|round)[^.;]){0,50}?\b(?P<first>0|1|zero|one)(?:-based|-indexed|(?<!, .), [12], [23]\b)"
)
# "The first bet would have a nonce of 1" supposes nothing.
_THE_FIRST_WOULD = re.compile(r"(the|your) (very )?first (round|bet|game|roll)\b[a-z ]{0,20} would (have|use)\b[^?]*$")
_COUNTER = re.compile(r"nonce|cursor|curseur|index|round")


def algorithm(sentence: Sentence) -> Iterator[Claim]:
    if "hmac" not in sentence.folded:
        yield from _algorithm_in_steps(sentence)
        yield from _plain_hash(sentence)
        return
    if _only_commits(sentence) or _SIGNS_A_MESSAGE.search(sentence.folded):
        return
    for match in _HMAC.finditer(sentence.folded):
        if sentence.asserts_up_to(match.end()) and not _DENIED.search(sentence.preceding(match.start(), 40)):
            bits = match["after"] or match["before"]
            yield from sentence.claim_for_each_game("algorithm", f"hmac-sha{bits}", match.start())


def _only_commits(sentence: Sentence) -> bool:
    """Some casinos make the commitment with one HMAC, and the result with another."""
    text = sentence.folded
    if sentence.before and text.startswith(("this ", "it ", "the hash function")):
        text = f"{sentence.before.folded} {text}"
    return bool(_A_COMMITMENT.search(text)) and not _A_DRAW.search(text)


def _algorithm_in_steps(sentence: Sentence) -> Iterator[Claim]:
    """Instructions may open an HMAC calculator in one step, and choose its algorithm in another."""
    match = _SHA.search(sentence.folded)
    if match is None or len(sentence.folded) > 60 or not sentence.is_assertion:
        return
    if not _CHOICE_OF_ALGORITHM.search(f"{sentence.topic} {sentence.folded}"):
        return
    steps = [step.folded for step in sentence.earlier(16) if step.passage.headings == sentence.passage.headings]
    if any("hmac" in step for step in steps) and not any(_HMAC.search(step) for step in steps):
        yield sentence.claim("algorithm", f"hmac-sha{match['bits']}", match.start())


def _plain_hash(sentence: Sentence) -> Iterator[Claim]:
    """On a page with no HMAC, a bare hash is the algorithm if the seeds go into it together.

    So it is if results are said to come from it, unless the page has a chain, whose links it may make.
    """
    if sentence.page.has_hmac or not sentence.is_assertion:
        return
    match = _call_that_draws(sentence.folded)
    if _hashes_the_seeds(sentence):
        match = _SHA.search(sentence.folded)
    elif not match and not sentence.page.has_chain:
        match = _RESULT_FROM_A_HASH.search(sentence.folded)
    if match:
        yield from sentence.claim_for_each_game("algorithm", f"sha{match['bits']}", match.start("bits"))


def _call_that_draws(text: str) -> re.Match[str] | None:
    call = _CALL_ON_TWO_INPUTS.search(text) or _HASH_OF_SEVERAL_INPUTS.search(text)
    if call is None or _A_COMMITMENT.search(text, 0, call.start()):
        return None
    return call


def _hashes_the_seeds(sentence: Sentence) -> bool:
    """A crash page may speak loosely of "combining hashes" for its HMAC, so there a nonce must go in too."""
    text = sentence.folded
    if sentence.before and _HASHES_WHAT_CAME_BEFORE.search(text):
        text = f"{sentence.before.folded} {text}"
    if not _MIXES_THE_SEEDS.search(text) or _A_COMMITMENT.search(sentence.folded):
        return False
    has_a_nonce = any("nonce" in each.folded for each in (sentence, *sentence.earlier(3)))
    has_an_outside_seed = "client" in text or "block" in text
    return has_a_nonce or (has_an_outside_seed and sentence.context != "crash")


def first_nonce(sentence: Sentence) -> Iterator[Claim]:
    is_about_nonces = "nonce" in sentence.folded or _nonce_is_implied(sentence)
    if not is_about_nonces:
        return
    if not sentence.is_assertion and not _THE_FIRST_WOULD.match(sentence.folded):
        return
    match = _stated_first(sentence) or _start_of_the_nonce(sentence)
    if match:
        first = 0 if match["first"] in ("0", "zero", "cero") else 1
        yield from sentence.claim_for_each_game("first_nonce", first, match.start())


def _nonce_is_implied(sentence: Sentence) -> bool:
    """Whether its label or question names the nonce, or its "it" stands for one."""
    if "nonce" in sentence.topic:
        return True
    if sentence.before is None or not sentence.folded.startswith(("it ", "il ")):
        return False
    return "nonce" in sentence.before.folded[-120:]


def _stated_first(sentence: Sentence) -> re.Match[str] | None:
    text = sentence.folded
    # A figure alone on its line is read with the label above it.
    if len(text) < 6:
        return _FIRST_NONCE.search(f"{sentence.topic}: {text}")
    for wording in (_FIRST_NONCE, _FIRST_BET_HAS, _STARTS_AT_NONCE, _ON_THE_FIRST_BET, _COUNTS_FROM):
        match = wording.search(text)
        if match:
            return match
    return None


def _start_of_the_nonce(sentence: Sentence) -> re.Match[str] | None:
    """A cursor starts somewhere too, so the counter named last before the figure must be the nonce."""
    for start in _STARTS_AT.finditer(sentence.folded):
        counters = _COUNTER.findall(sentence.folded[: start.start("first")])
        if counters and counters[-1] == "nonce":
            return start
        if not counters and _nonce_is_implied(sentence):
            return start
    return None
