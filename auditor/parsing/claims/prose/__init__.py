"""Claims from prose, by general rules in English, French, Spanish and Portuguese. When unsure, nothing.

Each rule takes one sentence and gives the claims in it. Patterns match folded text (lower case, no accents)
unless they say otherwise, and the comment above a pattern is an example of what it matches.
"""

from collections.abc import Sequence

from auditor.parsing.claims.passages import Passage
from auditor.parsing.claims.prose import (
    blackjack,
    blocks,
    cards,
    chains,
    disagreements,
    formulas,
    hashes,
    limits,
    returns,
    seeds,
    shoe,
    stacks,
    units,
)
from auditor.parsing.claims.prose.sentences import sentences
from auditor.records import Claim

MAX_CLAIMS = 500

_RULES = (
    hashes.find,
    chains.length,
    blocks.salt_block,
    seeds.algorithm,
    seeds.first_nonce,
    cards.order,
    shoe.size,
    returns.rtp,
    formulas.rtp,
    limits.max_win,
    limits.max_bet,
    blackjack.rules,
)


def extract(passages: Sequence[Passage], title: str = "", game: str | None = None) -> list[Claim]:
    """`game` is what the page is about where it does not say. A fact that is repeated keeps its first quote."""
    found: dict[tuple[str, str | None, str], Claim] = {}
    for sentence in sentences(units.written_out(stacks.paired(passages)), title, game):
        if sentence.is_under_a_heading_of_the_past:
            continue
        for rule in _RULES:
            for claim in rule(sentence):
                found.setdefault((claim.kind, claim.game, claim.value), claim)
    return disagreements.left_out(list(found.values()))[:MAX_CLAIMS]
