"""A chain's length, and the block that salts it."""

import re
from collections.abc import Iterator

from auditor.reading.prose import hashes, numbers
from auditor.reading.prose.sentences import Sentence
from auditor.records import Claim

_AMOUNT = re.compile(numbers.AMOUNT)
_FILLER = r"(?:[ -](?!bets?\b|of\b|in\b|and\b)[a-z0-9'-]{1,14}){0,2}?[ -](?:d')?"
_HASHES = re.compile(rf"{_FILLER}(hash(es)?|links?|digests|hachages|empreintes|maillons|condensats|eslabones|elos)\b")
_ROUNDS = re.compile(
    rf"{_FILLER}(rounds?|games|times|iterations|seeds|values|entries|long|manches|parties|fois|rondas"
    r"|rodadas|veces|vezes)\b"
)
_LENGTH = re.compile(
    r"(chain[ _]?(length|size|len)|(length|size) of (the|our|each) (hash )?chain|(longueur|taille) de (la "
    r"|notre )?chaine"
    r"|(longitud|tamanho|comprimento) d[ea] (la )?(cadena|cadeia))[^\d]{0,25}$"
)
_CHAINING = re.compile(r"chain|cadena|cadeia|sha-?\d{3}|\bhashed\b|\bhach[eo]|hashe[ao]")
_NOT_A_LENGTH = re.compile(
    r"(round|game|spin|block|bloc|manche|ronda|#|n°|last|first|latest|past|every|another|about|over|than"
    r"|already|derniers?|dernieres|premieres) ?$"
)
NETWORKS = {
    "bitcoin": "bitcoin",
    "btc": "bitcoin",
    "ethereum": "ethereum",
    "eth": "ethereum",
    "eos": "eos",
    "tron": "tron",
    "litecoin": "litecoin",
    "solana": "solana",
}
NETWORK = re.compile(rf"(?<![a-z])({'|'.join(NETWORKS)})(?![a-z])")
_BLOCK = re.compile(
    rf"(?<![a-z])(?:block|bloc|bloque|bloco)(?:[ _,]+(?:{NETWORK.pattern}|de|do|height|number|numero|num"
    r"|no\.?|nr|at|of|a la hauteur|hauteur|altura|is))*"
    rf"[ :=(]*(?:n\.?[°º] ?|#)?(?P<height>{numbers.WHOLE})(?![\w])"
)
_NOT_THE_SALT = re.compile(
    r"\btip\b|right now|current(ly)?\b|actuel|transaction|txid|timestamp|horodat|exampl|exempl|ejempl"
    r"|at the time"
)


def length(sentence: Sentence) -> Iterator[Claim]:
    text = sentence.folded
    if not sentence.is_assertion or re.search(
        r"\b(often|usually|typically|souvent|remain\w*|left|restent?|per second)\b", text
    ):
        return
    for match in _AMOUNT.finditer(text):
        before, value = text[max(0, match.start() - 60) : match.start()], numbers.amount(match[0])
        if not 1000 <= value <= 10**10 or value % 1 or _NOT_A_LENGTH.search(before):
            continue
        counted = _HASHES.match(text, match.end()) or (_ROUNDS.match(text, match.end()) and _CHAINING.search(text))
        if (
            counted
            or _LENGTH.search(before)
            or (text[match.end() :].strip(" .") == "" and _follows_label(sentence, before))
        ):
            yield sentence.claim("chain_length", int(value), match.start())


def _follows_label(sentence: Sentence, before: str) -> bool:
    return not before.strip() and bool(sentence.before and _LENGTH.search(sentence.before.folded))


def salt_block(sentence: Sentence) -> Iterator[Claim]:
    text = sentence.folded
    neighbours = " ".join(each.folded for each in (sentence.before, sentence, sentence.after) if each)
    for match in _BLOCK.finditer(text):
        clause = (
            re.split(r"[;,] (?!\d)|\b(?:and|but|et|mais)\b", text[: match.start()])[-1]
            + re.split(r"[;,] (?!\d)", text[match.start() :])[0]
        )
        height = int(numbers.amount(match["height"]))
        networks = NETWORK.findall(text) or NETWORK.findall(f"{neighbours} {sentence.paragraph[:3000]}")
        named = {NETWORKS[name] for name in networks}
        if height < 1000 or len(named) != 1 or _NOT_THE_SALT.search(clause):
            continue
        if hashes.is_salt_context(f"{neighbours} {sentence.heading}") or (
            sentence.page_has_chain and re.search(r"future?\b|not (yet )?(been )?mined|unmined|pas encore", text)
        ):
            yield sentence.claim("salt_block", f"{named.pop()}:{height}", match.start())
