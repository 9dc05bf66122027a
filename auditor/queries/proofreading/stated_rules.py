"""The shoes and blackjack rules that a draft states, read as a casino's page would be."""

from collections.abc import Iterator
from typing import NamedTuple

from auditor.parsing.articles.model import Table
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
    """Each is said of the casino of its row or column, or else of the one that was named last."""
    casino = None
    for block in draft.article.blocks:
        if isinstance(block, Table):
            yield from _in_table(draft, block, casino)
            continue
        span = draft.layout.spans.get(block)
        if span:
            yield from _in_prose(span, casino)
            casino = span.casinos[-1] if span.casinos else casino


def _in_prose(span: Span, casino: str | None) -> Iterator[StatedRule]:
    for claim in _claims(span.passage.text):
        start = max(span.passage.text.find(claim.quote), 0)
        named = span.part(0, start + len(claim.quote)).casinos
        owner = named[-1] if named else casino
        if owner:
            yield StatedRule(span.passage.line_at(start), owner, claim)


def _in_table(draft: Draft, table: Table, casino: str | None) -> Iterator[StatedRule]:
    """Of a cell's two headings, one may name its casino. The other says which rule it gives."""
    spans = draft.layout.spans
    names_its_casinos = any(spans[cell].casinos for cell in table.cells if cell in spans)
    for row in table.rows[1:]:
        for heading, cell in zip(table.rows[0][1:], row[1:], strict=False):
            if row[0] not in spans or heading not in spans or not cell.text:
                continue
            of_row, of_column = spans[row[0]].casinos, spans[heading].casinos
            owner = next(iter(of_row or of_column), None if names_its_casinos else casino)
            label = heading if of_row else row[0]
            if owner:
                for claim in _claims(f"{label.text}: {cell.text}"):
                    yield StatedRule(cell.line_at(0), owner, claim)


def _claims(text: str) -> list[Claim]:
    """A rule that names no game is blackjack's."""
    read = prose.extract([passages.Passage("Blackjack", is_heading=True), passages.Passage(text)])
    return [claim for claim in read if claim.kind in KINDS]
