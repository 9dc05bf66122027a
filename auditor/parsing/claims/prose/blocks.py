"""The block whose hash salts a chain: its network and its height."""

import re
from collections.abc import Iterator

from auditor.parsing.claims.prose import chains, hash_words, numbers
from auditor.parsing.claims.prose.sentences import Sentence
from auditor.profiles.fact_values import NETWORKS
from auditor.records import Claim

LOWEST = 1000

_NETWORK_NAME = "|".join(map(re.escape, NETWORKS))
# "Bitcoin", also inside a name in code such as "saltBtcBlock"
_NETWORK = re.compile(rf"(?:(?<![a-z])|(?<=salt))({_NETWORK_NAME})(?:(?![a-z])|(?=block))")

_CHOSEN = r"""(?:
    (?:that\ |which\ )? (?:we|i)(?:'ll|'ve|\ will|\ have)?\ (?:use|picked|pick|chose|chosen|choose|selected)
    | chosen | selected | choisi | retenu
)"""
# "the block we picked", "the chosen block"
_THE_CHOSEN_BLOCK = re.compile(rf"bloc\w*\ {_CHOSEN} | (?:chosen|selected|target)\ (?:\w+\ )?block", re.VERBOSE)
# "block #612,750", "the block at height 612750", "the block we picked is 612750"
_BLOCK = re.compile(
    rf"""
    (?:block|bloc|bloque|bloco) (?!chain)
    (?: [^\d.;]{{0,60}}? (?:height|hauteur|altura|number|numero) \W{{0,3}} (?:of\ |de\ )?
      | (?: [\W_]{{1,3}} (?:{_NETWORK_NAME}|de|du|do|no|nr|num|at|of|is|salt|sel|salage|used) ){{0,4}} \W{{0,3}}?
      | \ {_CHOSEN} \ (?:is|was|will\ be|est|sera)
      | \ [^\d.;]{{0,40}}? \b(?:mined|mine)\ ?:
    )
    [ :=(]* (?:n\.?[°º]\ ?|\#)?
    (?P<height>{numbers.WHOLE})
    (?! \w | \ ?(?:million|%|{chains.LINKS}|{chains.ROUNDS}) )
    """,
    re.VERBOSE,
)
# "we are at block 612,700 right now"
_ANOTHER_BLOCK = re.compile(
    r"""
    \btip\b | right\ now | current(ly)?\b | actuel | transaction | txid | timestamp | horodat
    | (?<!\w\.)exampl | exempl | ejempl | as\ i\ (type|write) | we('re|\ are)\ (on|at)
    | (en\ sommes|est)\ au\ bloc | latest\ block | today
    """,
    re.VERBOSE,
)
_HASH_OF_A_BLOCK = re.compile(r"the hash of (\w+ )?block #?\d")
_NOT_YET_MINED = re.compile(r"future?\b|n[o']t (yet )?(been )?mined|yet to be mined|unmined|pas encore")
_PAUSE = r"[;,] (?!\d)"
_PAUSE_OR_CONJUNCTION = rf"{_PAUSE}|\b(?:and|but|et|mais)\b"


def networks_in(text: str) -> list[str]:
    return [NETWORKS[name] for name in _NETWORK.findall(text)]


def salt_block(sentence: Sentence) -> Iterator[Claim]:
    if sentence.is_in_an_example:
        return
    text = sentence.folded
    # A figure alone on its line is read with the label above it.
    if sentence.topic and re.fullmatch(rf"#?{numbers.WHOLE}", text):
        text = f"{sentence.topic}: {text}"
    for block in _BLOCK.finditer(text):
        height = int(numbers.amount(block["height"]))
        if height < LOWEST or _is_another_block(_clause_at(text, block.start())):
            continue
        network = _network(sentence, text)
        if network and _is_about_the_salt(sentence, text):
            yield sentence.claim("salt_block", f"{network}:{height}", min(block.start(), len(sentence.text)))


def _is_another_block(clause: str) -> bool:
    """The block "at the time of writing" is the newest one, unless it is said not to be mined by then."""
    if "at the time" in clause and not _NOT_YET_MINED.search(clause):
        return True
    return bool(_ANOTHER_BLOCK.search(clause))


def _clause_at(text: str, offset: int) -> str:
    opening = re.split(_PAUSE_OR_CONJUNCTION, text[:offset])[-1]
    rest = re.split(_PAUSE, text[offset:])[0]
    return opening + rest


def _network(sentence: Sentence, text: str) -> str | None:
    """The only network in the sentence, or else the only one near it."""
    named = set(networks_in(text))
    if not named:
        named = set(networks_in(f"{_with_neighbours(sentence)} {sentence.paragraph[:3000]}"))
    return named.pop() if len(named) == 1 else None


def _is_about_the_salt(sentence: Sentence, text: str) -> bool:
    if "salt" in text or hash_words.SALTING.search(f"{_with_neighbours(sentence)} {sentence.heading}"):
        return True
    if is_of_a_games_chain(sentence):
        return True
    return sentence.page.has_chain and bool(_NOT_YET_MINED.search(text))


def is_of_a_games_chain(sentence: Sentence) -> bool:
    """On a page with a chain, "the hash of block 612750" in a game's own section can only be its salt."""
    return sentence.page.has_chain and sentence.context is not None and bool(_HASH_OF_A_BLOCK.match(sentence.folded))


def _with_neighbours(sentence: Sentence) -> str:
    """The sentence, those on either side, and any short labels above. "The block we picked" looks further back."""
    adjacent = [each.folded for each in (sentence.before, sentence, sentence.after) if each]
    labels = [each.folded for each in sentence.earlier(3) if len(each.folded) < 25]
    text = " ".join(adjacent + labels)
    if _THE_CHOSEN_BLOCK.search(text):
        return " ".join([text, *(each.folded for each in sentence.earlier(4))])
    return text
