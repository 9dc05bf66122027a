"""Anchors and salts: a whole hash, and the nearest words that say what it is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from auditor.parsing.claims.prose import blocks
from auditor.parsing.claims.prose import hash_words as words
from auditor.parsing.claims.prose.sentences import Sentence
from auditor.records import Claim

# 64 or 128 hex characters
HASH = re.compile(
    r"""
    (?: (?<![0-9a-z…/]) (?<!\.\.)       # not the end of a word, an address or a shortened hash
      | (?<=/block/) (?=0{8}) )         # but a block explorer's address gives the block's hash
    (?P<prefix>0x)?
    (?P<digits>
        [0-9a-f]{128} | [0-9a-f]{64}
        | (?<![0-9a-f]{8}\ )            # or 64 in two, four or eight equal groups, and no more
          (?: [0-9a-f]{32}\ [0-9a-f]{32} | (?:[0-9a-f]{16}\ ){3}[0-9a-f]{16} | (?:[0-9a-f]{8}\ ){7}[0-9a-f]{8} )
          (?!\ [0-9a-f]{8})
    )
    (?![0-9a-z…]|\.\.)
    """,
    re.VERBOSE,
)
_CLAUSE_END = re.compile(r"[;(]|\b(?:and|et|while)\b")


@dataclass(frozen=True)
class _Mention:
    """A hash in a sentence, with the words around it."""

    sentence: Sentence
    lead: str
    """The words that introduce it, which may start in the sentence before."""
    tail: str
    cue: str | None
    """What those words call it: the name of a group of `hash_words.CUE`."""
    is_mined: bool
    """Whether it starts with many zeros, as only a block's hash does."""

    @property
    def nearby(self) -> str:
        sentence = self.sentence
        return f"{self.lead} {self.tail} {sentence.heading} {sentence.paragraph[:3000]} {_neighbours(sentence)}"


def value_of(match: re.Match[str], kind: str) -> str:
    """Bare hex. A salt is used as text, so it keeps its `0x`."""
    digits = match["digits"].replace(" ", "")
    if kind == "salt" and match["prefix"]:
        return match["prefix"] + digits
    return digits


def find(sentence: Sentence) -> Iterator[Claim]:
    if "respective" in sentence.folded:  # its first hash is not every listed game's
        return
    previous_end = 0
    kind = None
    for match in HASH.finditer(sentence.folded):
        # In "Slide: ec31…, Crash: 844e…", the second hash is of the same kind as the first.
        if kind is None or not _is_only_a_game(sentence, previous_end, match.start()):
            kind = _kind(_mention(sentence, match, previous_end))
        if kind:
            yield sentence.claim(kind, value_of(match, kind), match.start())
        previous_end = match.end()


def _mention(sentence: Sentence, match: re.Match[str], previous_end: int) -> _Mention:
    """Looks for the cue before the hash, then after it, then in the sentence before, then in the heading."""
    lead = sentence.folded[previous_end : match.start()]
    tail = sentence.folded[match.end() : match.end() + 80]
    is_mined = match["digits"].startswith("00000000")
    cue = _last_cue(lead) or _cue_after(tail)
    before = _introduction(sentence)
    if cue or before is None or not _continues(before, lead):
        return _Mention(sentence, lead, tail, cue, is_mined)

    cue = _last_cue(before.folded)
    in_one_section = before.passage.headings == sentence.passage.headings
    if not cue and in_one_section and _count_words(lead) == 0:
        cue = _last_cue(sentence.heading)
    return _Mention(sentence, f"{before.folded} {lead}", tail, cue, is_mined)


def _introduction(sentence: Sentence) -> Sentence | None:
    """The sentence before. In a list of games and their hashes, the one that opens the list."""
    if not _is_a_game_and_its_hash(sentence):
        return sentence.before
    for earlier in sentence.earlier(20):
        if not _is_a_game_and_its_hash(earlier):
            return earlier
    return None


def _is_a_game_and_its_hash(sentence: Sentence) -> bool:
    """As in "Crash: 844e…"."""
    match = HASH.search(sentence.folded[:200])
    return match is not None and _is_only_a_game(sentence, 0, match.start())


def _is_only_a_game(sentence: Sentence, start: int, stop: int) -> bool:
    between = sentence.folded[start:stop]
    return _count_words(between) <= 2 and bool(sentence.games(start, stop)) and not words.CUE.search(between)


def _continues(before: Sentence, lead: str) -> bool:
    """Whether a hash with this lead is what the sentence before announced, as in "Here it is: …"."""
    if HASH.search(before.folded):
        return False
    return _count_words(lead) < 3 or bool(words.POINTS_BACK.search(lead))


def _count_words(text: str) -> int:
    return len(re.findall("[a-z]{2,}", text))


def _cue_after(tail: str) -> str | None:
    """Words between two hashes introduce the second."""
    if HASH.search(tail):
        return None
    return _last_cue(_CLAUSE_END.split(tail)[0])


def _last_cue(text: str) -> str | None:
    """The cue nearest the end of the text, unless it only qualifies an earlier one."""
    cues = list(words.CUE.finditer(text))
    if not cues:
        return None
    last = cues[-1]
    earlier = [cue.lastgroup for cue in cues[:-1]]
    if not earlier:
        return last.lastgroup
    # "The salt is the hash of block…" names the salt.
    if last.lastgroup == "block" and "salt" in earlier:
        return "salt"
    # "Published in advance" says when, not what. "Our commitment" does say what.
    if last.lastgroup == "commitment":
        is_noun = words.COMMITMENT_NOUN.match(text, last.start())
        return "commitment" if is_noun and earlier[-1] == "other" else earlier[-1]
    # "The terminating hash, from before round 1, is…" still names the anchor.
    if earlier[-1] in ("anchor", "commitment") and words.OPENS_AN_ASIDE.search(text[: last.start()]):
        return earlier[-1]
    return last.lastgroup


def _kind(mention: _Mention) -> str | None:
    if _is_an_example(mention) or _is_of_a_former_chain(mention):
        return None
    if mention.is_mined or mention.cue in ("block", "salt"):
        return "salt" if _is_the_salt(mention) else None
    return "anchor" if _is_the_anchor(mention) else None


def _is_an_example(mention: _Mention) -> bool:
    """So is an argument of a command line, which only shows how to use a tool."""
    if words.A_COMMANDS_OPTION.search(mention.lead):
        return True
    return bool(words.EXAMPLE.search(f"{mention.lead} {mention.tail[:40]} {mention.sentence.heading}"))


def _is_of_a_former_chain(mention: _Mention) -> bool:
    last_clause = mention.lead.rpartition(",")[2]
    if words.CURRENT.search(last_clause[-120:]):
        return False
    return _names_a_former_chain(mention.lead) or _names_a_former_chain(mention.sentence.heading)


def _names_a_former_chain(text: str) -> bool:
    for former in words.FORMER.finditer(text):
        around = text[max(0, former.start() - 10) : former.end() + 15]
        if words.PART_OF_A_CHAIN.search(around):
            return True
    return False


def _is_the_salt(mention: _Mention) -> bool:
    """A block's hash is the salt if the text speaks of salting. Any other hash must be called so."""
    if mention.cue != "salt":
        return bool(words.SALTING.search(mention.nearby)) or blocks.is_of_a_games_chain(mention.sentence)
    if mention.is_mined:
        return True
    # Operators call the salt a "client seed", but a player's own client seed is not one.
    if words.PLAYERS_SEED.search(mention.lead):
        return False
    return mention.sentence.page.has_chain or bool(words.SALT_OR_BLOCK.search(mention.nearby))


def _is_the_anchor(mention: _Mention) -> bool:
    sentence = mention.sentence
    if not sentence.is_assertion:
        return False
    if words.NOT_AN_ANCHOR.search(f"{mention.lead[-200:]} {mention.tail} {sentence.heading}"):
        return False
    if mention.cue == "commitment":
        return bool(words.CHAIN.search(mention.nearby)) and not words.SERVER_SEED.search(mention.lead)
    return mention.cue == "anchor" and not _may_be_the_last_played(mention)


def _may_be_the_last_played(mention: _Mention) -> bool:
    """A "last hash" is the anchor only where a chain is spoken of. A short label must say so itself."""
    if not words.LAST.search(mention.lead) or words.CHAIN.search(mention.lead):
        return False
    is_a_label = len(mention.lead) <= 30
    return is_a_label or not words.CHAIN.search(_neighbours(mention.sentence))


def _neighbours(sentence: Sentence) -> str:
    return " ".join(each.folded for each in (*sentence.earlier(2), sentence.after) if each)
