"""A named casino's hash chain: its length, its anchor, its salt and that salt's block, and its hash function."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

from auditor.messages import Phrase
from auditor.queries.proofreading import on_record, stance
from auditor.queries.proofreading.draft import Draft
from auditor.queries.proofreading.places import Place
from auditor.queries.proofreading.readings import Expected, Reading, matches
from auditor.queries.proofreading.vocabulary import FUNCTION_WORDS
from auditor.reports.tables.casino_record import CasinoRecord
from auditor.reports.tables.model import Citation

SHORTEST_CHAIN = 100_000
MOST_TYPOS = 8
FEWEST_TELLING = 6
"""Characters by which a shortened hash is recognised."""

_CHAIN = re.compile(
    r"\b(chaine?s?|pre-?(gener|comput|calcul|determin|commit)\w+|generated|generee?s?|in advance|up ?front"
    r"|d'avance|a l'avance|hash(es|ed)"
    r"|hachages|hachee?|empreintes|maillons|links)\b"
)
_COUNTED = re.compile(r"[ -](?:de |d')?(?P<words>[a-z][\w-]*(?: [\w-]+){0,2})")
_LINKS = re.compile(r"\b(hash|hach|empreinte|maillon|link|chain|long\b|deep\b)")
_ROUNDS = re.compile(
    r"\b(games?|rounds?|seeds?|results?|outcomes?|points|values|entries|times|manches|parties|tours|graines|resultats"
    r"|fois|valeurs|elements)\b"
)
_PART_OF_IT = re.compile(
    r"\b(played|remain\w*|left|so far|already|every|verified|checked|replayed|first|last \d|jouees?|restent?"
    r"|deja|(per|par|an?|each) (second|minute|hour|day|year|seconde|heure|jour|an)|been used|used up|leaving|takes?"
    r"|months|mois|reste|verifie\w*|premiers"
    r"|premieres|seconds"
    r"|secondes)\b|\b((round|game|manche|partie) (number |numero |no\.? |n° ?|#)?$)"
)
_BLOCK = re.compile(r"\b(blocks?|blocs?|height|hauteur|salt\w*|sel|salee?)\b")
_SALTING = re.compile(r"\b(salt\w*|seed\w*|chaine?s?|hash\w*|fair\w*|sel|salee?s?|graine|hachage\w*|equit\w+)\b")
_JUST_AFTER_BLOCK = re.compile(
    r"\bblock?\b( (bitcoin|btc|ethereum|eth|number|numero|height|de|hauteur|no\.?|n°|nº))*[ :#(]*$"
)
_AT_A_BLOCK = re.compile(r"\b(at|around|(etait|est) au|vers le) (bitcoin )?block?\b[^,]{0,12}$")
_SALT = re.compile(r"\b(salt\w*|sel|salee?)\b")
_THE_SALT_IS = re.compile(r"\b(the salt|le sel)\b[^,;]* (is|est) \W?$")
_ANCHOR = re.compile(
    r"\b(anchor|ancre|(terminat\w+|terminal|final|last) hash|(dernier|derniere) (hash|hachage|empreinte)"
    r"|(hash|hachage|empreinte) (final|terminal|de fin)e?|(ends?|terminates?) (in|with|at|on)|dernier maillon"
    r"|last link|se termine par)\b"
)
# "my withdrawal was confirmed in block", "the last hash of your session"
_NOT_THE_CHAINS = re.compile(
    r"\b(deposits?|withdrawals?|transactions?|depots?|retraits?|api|for example|par exemple|such as"
    r"|(your|my|votre|ton|mon|ma|ta) (history|session|round|bet|historique|manche|partie))\b"
)
_PAST = re.compile(r"\b(first|second|original\w*|premiere|deuxieme|seconde|initial\w*|used|a utilise)\b")
_GOES_AS_FAR_AS = re.compile(
    r"\b((va|allee?|monte|pousse\w*( \w+){0,2}|goes|went|runs|et|and) (jusqu'a|up to)|pas moins de|no less than) $"
)
_CURRENT = re.compile(r"\b(current\w*|today|now|actuel\w*|aujourd'hui|desormais|en cours)\b")


def read(draft: Draft, place: Place) -> list[Reading]:
    figure = place.figure
    kind = _kind(place)
    is_a_guess = kind is None and place.fills_a_cell and figure.unit == "number" and figure.value >= SHORTEST_CHAIN
    if is_a_guess:
        kind = "salt_block" if figure.value % SHORTEST_CHAIN else "chain_length"
    if kind is None:
        return []
    is_a_bound = figure.bound and not _GOES_AS_FAR_AS.search(place.before)
    sure = stance.is_asserted(place, in_any_tense=True) and not is_a_bound and not figure.range_end
    sure = sure and not _NOT_THE_CHAINS.search(place.before)
    if figure.unit == "hash":
        recognised = _recognised_hash(draft, place)
        if recognised:
            return [recognised]
        if _is_called_a_salt(place):
            return []
        sure = sure and bool(_ANCHOR.search(place.own_words))
    found = on_record.readings(draft, place, partial(_reading, place, kind), sure, for_any_game=kind != "algorithm")
    if kind == "salt_block" and _is_a_time(place):
        return [each.only_if_right(figure) for each in found]
    is_inferred = not draft.subjects[place].casino.is_own
    return [replace(each, is_inferred=is_inferred, is_a_guess=is_a_guess) for each in found]


def _reading(place: Place, kind: str, record: CasinoRecord, game: str | None) -> Reading:
    expected = list(_on_record(record, kind, game, _means_the_current_chain(place, kind, record, game)))
    sure = _is_all_on_record(record, kind, game)
    tolerated = []
    has_an_hmac = any(str(each.value).startswith("hmac") for each in expected)
    if kind == "algorithm" and not has_an_hmac:
        # Only the chain's own hash function is on record, and it says nothing of an HMAC.
        is_the_link = game is not None and bool(record.profile.chains_for(game))
        sure = is_the_link and not place.figure.folded.startswith("hmac")
    elif kind == "algorithm" and not place.figure.folded.startswith("hmac"):
        # A bare SHA-256 may be the hash inside the HMAC, or that of the commitment, which we have no record of.
        tolerated = ["sha256", *(str(each.value).removeprefix("hmac-") for each in expected)]
    what = on_record.describe(kind, record, game)
    return Reading(kind, what, expected, sure, tolerated, record.casino.slug, game)


def _means_the_current_chain(place: Place, kind: str, record: CasinoRecord, game: str | None) -> bool:
    """ "Its chain has 10 million links" does, if we know which chain is in play. A salt is often told as history."""
    if _CURRENT.search(place.own_words):
        return True
    is_known = any(chain.current for chain in record.profile.chains_for(game))
    return kind == "chain_length" and is_known and stance.is_asserted(place) and not _PAST.search(place.own_words)


def _kind(place: Place) -> str | None:
    figure = place.figure
    if figure.unit == "hash":
        return "anchor"
    if figure.unit == "algorithm":
        return "algorithm"
    if figure.unit != "number" or figure.value < SHORTEST_CHAIN:
        return None
    if _is_a_block(place):
        return "salt_block"
    return "chain_length" if _is_a_length(place) else None


def _is_a_block(place: Place) -> bool:
    """A block's number is not round, unlike a chain's length, and counts nothing."""
    if _JUST_AFTER_BLOCK.search(place.before):
        nearby = [place.sentence, *place.labels, *place.context[:2], *place.frame.headings]
        return bool(place.sentence.casinos) or place.in_table or any(_SALTING.search(span.folded) for span in nearby)
    if place.figure.value % SHORTEST_CHAIN == 0 or _counted(place) or _PART_OF_IT.search(place.before[-25:]):
        return False
    around = [*place.own_spans, *place.earlier_clauses, *place.context[:1]]
    return any(_BLOCK.search(span.folded) for span in around)


def _is_a_time(place: Place) -> bool:
    """In "the chain was announced at block 779,500", the block only says when."""
    return bool(_AT_A_BLOCK.search(place.before)) and not _SALT.search(place.before)


def _is_a_length(place: Place) -> bool:
    """It counts hashes. Or it is a round number, in a text about a chain, that counts rounds or names nothing."""
    if _PART_OF_IT.search(place.before[-25:].rpartition(", ")[2]) or _PART_OF_IT.search(place.after[:30] + "."):
        return False
    counted = _counted(place)
    if _LINKS.search(counted):
        return place.figure.value % SHORTEST_CHAIN == 0 or bool(re.search(r"\bchaine? (of|de) $", place.before))
    if place.figure.value % SHORTEST_CHAIN or (counted and not _ROUNDS.search(counted)):
        return False
    around = [place.sentence, *place.labels, *place.context[:2], *place.frame.headings[:1]]
    is_labelled = any(re.search(r"\b(length|longueur|maillons|links)\b", label.folded) for label in place.own_spans)
    return is_labelled or any(_CHAIN.search(span.folded) for span in around)


def _counted(place: Place) -> str:
    """The words after a number, if they may be what it counts: "players" or "pre-generated rounds"."""
    following = _COUNTED.match(place.after)
    if not following or following["words"].split()[0] in FUNCTION_WORDS:
        return ""
    words = following["words"]
    return words if re.search(r"s\b", words) or _LINKS.search(words) or "-" in place.after[:1] else ""


def _on_record(record: CasinoRecord, kind: str, game: str | None, current_only: bool) -> Iterator[Expected]:
    """The value in use first. Those of earlier chains are right too, unless the article speaks of the current one."""
    profile = record.profile
    games = [game] if game else list(dict.fromkeys([*profile.own_games, *record.games_with(kind), None]))
    for each in games:
        answer = record.ask(kind, (each,))
        for claim in answer.claims:
            yield from _expected(kind, claim.value, answer.citation, on_record.caution(answer))
        if answer.claims and (current_only or answer.claims[0].last_seen):
            continue
        for claim in profile.stated_claims():
            if claim.game == each and (claim.kind == kind or (kind, claim.kind) == ("algorithm", "link")):
                chain = next(iter(profile.chains_for(each, claim.chain)), None)
                citation = record.cite_table(chain) if chain else record.cite(claim.source, claim.origin)
                is_earlier = answer.claims and kind != "algorithm" and claim.value != answer.claims[0].value
                note = Phrase("proofread.working.earlier_chain") if is_earlier else None
                yield from _expected(kind, claim.value, citation, note)


def _expected(kind: str, value: str, citation: Citation | None, note: Phrase | None) -> Iterator[Expected]:
    if kind == "algorithm":
        yield Expected(re.sub(r"-(hex|raw|bytes|text)$", "", value.lower()), citation, note)
    elif kind == "anchor":
        yield Expected(value.lower(), citation, note)
    elif value.rpartition(":")[2].isdecimal():
        yield Expected(Fraction(value.rpartition(":")[2]), citation, note)


def _is_all_on_record(record: CasinoRecord, kind: str, game: str | None) -> bool:
    """A chain whose anchor we lack may have any."""
    if kind == "anchor":
        return all(chain.anchor for chain in record.profile.chains_for(game)[-1:])
    return True


def _recognised_hash(draft: Draft, place: Place) -> Reading | None:
    """A hash that is on record for a casino of the article, or that one would be but for a few characters."""
    written = place.figure.folded
    casinos = draft.subjects[place].casino.names
    for slug in casinos or draft.records:
        record = draft.records[slug]
        hashes: list[tuple[str, str | None, Expected]] = []
        if not _is_called_a_salt(place):
            game = _own_game_with_a_chain(draft, place, record)
            hashes += [("anchor", game, each) for each in _on_record(record, "anchor", game, current_only=False)]
        for chain in record.profile.chains:
            hashes += [("salt", chain.game, Expected(era.salt.lower(), record.cite_table(era))) for era in chain.eras]
        for kind, game, expected in hashes:
            value = str(expected.value).removeprefix("0x")
            if matches(place.figure, value) or _is_mistyped(written, value):
                is_past = expected.working and expected.working.key == "proofread.working.earlier_chain"
                if kind == "anchor" and _CURRENT.search(place.own_words) and casinos and is_past:
                    return None
                found = [Expected(value, expected.citation, expected.working)]
                return Reading(kind, on_record.describe(kind, record, game), found, sure=True, casino=slug, game=game)
    return None


def _is_called_a_salt(place: Place) -> bool:
    return bool(_THE_SALT_IS.search(place.before)) and not _ANCHOR.search(place.own_words)


def _own_game_with_a_chain(draft: Draft, place: Place, record: CasinoRecord) -> str | None:
    """The one game that its own words name, if that has a chain. Another game's anchor is then not this one's."""
    game = draft.subjects[place].game
    if game.is_own and len(game.names) == 1 and not game.rivals and record.profile.chains_for(game.names[0]):
        return game.names[0]
    return None


def _is_mistyped(written: str, value: str) -> bool:
    """Two unrelated hashes share about 4 of their 64 characters, besides the zeros that start a block's."""
    if len(value) < 60:
        return False
    if len(written) < 60:
        start, _, end = written.replace("...", "…").replace(" ", "").partition("…")
        pairs = list(zip(start + end, value[: len(start)] + value[len(value) - len(end) :], strict=False))
        same = [one for one, other in pairs if one == other]
        return len(same) - same.count("0") >= FEWEST_TELLING and len(pairs) - len(same) <= 2
    from_the_start = [one == other for one, other in zip(written, value, strict=False)]
    from_the_end = [one == other for one, other in zip(written[::-1], value[::-1], strict=False)]
    if len(written) == len(value):
        return from_the_start.count(False) <= MOST_TYPOS
    return [*from_the_start, False].index(False) + [*from_the_end, False].index(False) >= len(value) - MOST_TYPOS
