"""The shoes and blackjack rules that a draft states, read as a casino's page would be."""

from collections.abc import Iterator
from typing import NamedTuple

from auditor.parsing.claims import passages, prose
from auditor.profiles.schemes import RULE_KEYS
from auditor.queries.proofreading.draft import Draft
from auditor.queries.proofreading.spans import Span
from auditor.records import Claim

KINDS = (*RULE_KEYS, "shoe")


class StatedRule(NamedTuple):
    line: int
    casino: str
    claim: Claim


def find(draft: Draft) -> Iterator[StatedRule]:
    """Each is taken to be said of the casino that was named last."""
    casino = None
    for span in draft.layout.spans.values():
        for claim in _claims(span):
            start = max(span.passage.text.find(claim.quote), 0)
            named = span.part(0, start + len(claim.quote)).casinos
            owner = named[-1] if named else casino
            if owner:
                yield StatedRule(span.passage.line_at(start), owner, claim)
        if span.casinos:
            casino = span.casinos[-1]


def _claims(span: Span) -> list[Claim]:
    """A rule that names no game is blackjack's."""
    read = prose.extract([passages.Passage("Blackjack", is_heading=True), passages.Passage(span.passage.text)])
    return [claim for claim in read if claim.kind in KINDS]
