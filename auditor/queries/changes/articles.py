"""The lines of an article that a change has made wrong."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

from auditor.messages import Language
from auditor.parsing.articles.model import Article
from auditor.profiles import Casino, fact_values
from auditor.queries import proofreading, tables
from auditor.queries.changes.model import Change
from auditor.queries.proofreading import stated_rules
from auditor.records import Claim
from auditor.reports.tables import claim_cells
from auditor.reports.tables.casino_record import CasinoRecord
from auditor.reports.tables.model import Cells
from auditor.workspace import Workspace

ChangesBySlug = Mapping[str, Sequence[Change]]


@dataclass(frozen=True)
class LineToMend:
    article: str
    line: int
    text: str
    expected: str | None
    casino: str | None
    source: str | None
    reread: bool = False
    """True if it gives the user's correction, and the page has changed since. Nothing is then expected."""
    no_longer_read: bool = False
    """True if it gives a fact that the page's newest copy does not. Nothing is then expected either."""
    caution: str | None = None
    """Why the expected value may itself be out of date."""
    rounds_alike: bool = False
    """True if it gives the old value, to which the new one happens to round."""
    removed: bool = False
    """True if it is about a fact that the user has removed. Nothing is then expected."""
    old_rule: bool = False
    """True if it states a shoe or a blackjack rule that has changed. Its text is then the whole sentence."""

    @property
    def message(self) -> str:
        if self.old_rule:
            return "changes.line_old_rule"
        if self.removed:
            return "changes.line_removed"
        if self.rounds_alike:
            return "changes.line_rounds_alike"
        if self.no_longer_read:
            return "changes.line_no_longer_read"
        return "changes.line_to_reread" if self.reread else "changes.line"


def to_mend(
    paths: Sequence[Path],
    by_casino: Sequence[tuple[Casino, Sequence[Change]]],
    workspace: Workspace | None,
    language: Language,
) -> Iterator[LineToMend]:
    changes_by_slug = {casino.slug: changes for casino, changes in by_casino}
    records = tables.records(workspace, [casino for casino, _ in by_casino])
    records_by_slug = {record.casino.slug: record for record in records}
    for path in paths:
        proofread = proofreading.proofread(path, workspace, language.code)
        lines = list(_with_old_figures(path, proofread.figures, changes_by_slug, records_by_slug, language))
        lines += _with_old_rules(path, proofread.article, changes_by_slug, workspace, language)
        yield from sorted(lines, key=lambda line: line.line)


def _with_old_rules(
    path: Path, article: Article, changes_by_slug: ChangesBySlug, workspace: Workspace | None, language: Language
) -> Iterator[LineToMend]:
    """The sentences that give a shoe or a blackjack rule as it was before a change."""
    if not any(change.kind in stated_rules.KINDS for changes in changes_by_slug.values() for change in changes):
        return
    for line, casino, stated in proofreading.rules_in(article, workspace):
        changes = changes_by_slug.get(casino, ())
        of_rule = [each for each in changes if each.kind == stated.kind and each.game in (stated.game, None)]
        if not any(each.before == stated.value for each in of_rule):
            continue
        latest = of_rule[-1]
        if latest.after not in (None, stated.value):
            cells = Cells(language)
            value = claim_cells.value(cells, replace(stated, value=latest.after or "")).text
            expected = f"{claim_cells.subject(cells, stated.game, stated.kind)} → {value}"
            source = latest.citation.source if latest.citation else None
            yield LineToMend(str(path), line, stated.quote.strip(), expected, casino, source, old_rule=True)


def _with_old_figures(
    path: Path,
    figures: Sequence[proofreading.Checked],
    changes_by_slug: ChangesBySlug,
    records: Mapping[str, CasinoRecord],
    language: Language,
) -> Iterator[LineToMend]:
    """The figures that differ from the record, among those about a fact that has changed."""
    for figure in figures:
        changes = changes_by_slug.get(figure.casino or "", ())
        concerning = [change for change in changes if _concerns(change, figure)]
        line = LineToMend(str(path), figure.line, figure.text, figure.expected, figure.casino, figure.source)
        if figure.status == "differs" and concerning:
            yield replace(line, caution=figure.working if figure.has_a_caution else None)
        elif figure.status == "agrees" and any(change.after_correction for change in concerning):
            yield replace(line, expected=None, reread=True)
        elif figure.status == "agrees" and figure.no_longer_read and any(each.no_longer_read for each in concerning):
            yield replace(line, expected=None, no_longer_read=True)
        elif figure.status == "agrees" and _gives_an_old_return(figure, concerning):
            yield replace(line, rounds_alike=True)
        elif figure.status == "unknown" and concerning and figure.casino and figure.kind:
            on_record = records[figure.casino].ask(figure.kind, (figure.game,)).claims
            if not on_record and any(_removes(change, figure) for change in concerning):
                yield replace(line, removed=True)
            elif on_record and _is_a_replaced_sum(figure, concerning, on_record):
                yield replace(line, expected=_to_write(figure, on_record, language))


def _is_a_replaced_sum(checked: proofreading.Checked, changes: Sequence[Change], on_record: Sequence[Claim]) -> bool:
    """A sum is not compared with one that is far from it, or in another currency. But the very one of old is stale."""
    figure = checked.figure
    if figure.unit != "money" or not checked.is_asserted:
        return False
    written = f"{Decimal(figure.value.numerator) / figure.value.denominator:f} {_currency(checked)}"
    return any(each.before == written for each in changes) and all(each.value != written for each in on_record)


def _to_write(checked: proofreading.Checked, on_record: Sequence[Claim], language: Language) -> str:
    """The sum in the article's currency, if there is one."""
    in_its_currency = [each for each in on_record if fact_values.currency(each.kind, each.value) == _currency(checked)]
    return " / ".join(claim_cells.value(Cells(language), each).text for each in in_its_currency or on_record)


def _currency(checked: proofreading.Checked) -> str | None:
    return "USD" if checked.figure.currency == "$" else checked.figure.currency


def _removes(change: Change, figure: proofreading.Checked) -> bool:
    return change.topic == "correction" and change.after is None and change.kind == figure.kind


def _gives_an_old_return(checked: proofreading.Checked, changes: Sequence[Change]) -> bool:
    """After a change from 98% to 97.5%, "98%" still agrees at its own precision, and so does an edge of "2%"."""
    figure = checked.figure
    if checked.kind != "rtp" or figure.about or figure.bound:
        return False
    of_returns = [change for change in changes if change.kind == "rtp"]
    before = _returns([change.before for change in of_returns])
    after = _returns([change.after for change in of_returns])
    return bool(after) and not {figure.value, 100 - figure.value}.isdisjoint(before - after)


def _returns(values: Sequence[str | None]) -> set[Fraction]:
    return {Fraction(end) for value in values for end in fact_values.rtp_ends(value or "")}


def _concerns(change: Change, figure: proofreading.Checked) -> bool:
    """A blackjack rule or a pay table moves the game's RTP, and so its edge. The RTP moves the game's odds."""
    if change.game and figure.game and change.game != figure.game:
        return False
    if figure.kind == "rtp" and change.kind in (*stated_rules.KINDS, "formula"):
        return True
    is_computed = (figure.kind or "").startswith(("crash_", "hilo_"))
    if is_computed and change.kind in ("rtp", "formula") and not change.no_longer_read:
        return True
    return change.kind == figure.kind
