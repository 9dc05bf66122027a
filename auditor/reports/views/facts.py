"""The published facts, each with whose it is, the rounds that it covers, and whether it still holds."""

from datetime import date
from typing import NamedTuple

from auditor.profiles import inheritance, omissions
from auditor.profiles.chains import Chain, Era
from auditor.profiles.schemes import Scheme
from auditor.records import Claim
from auditor.reports.readers import capitalised
from auditor.reports.views import claimed, credits
from auditor.reports.views.audit import Audit
from auditor.reports.views.statement import Statement


class FactView(NamedTuple):
    kind: str
    statement: Statement


def by_scope(audit: Audit) -> dict[str, list[FactView]]:
    """By game and chain."""
    groups: dict[str, list[FactView]] = {}
    claims = inheritance.joined(audit.report.casino, audit.report.claims)
    omitted = list(omissions.find(audit.report.casino, claims))
    for claim in claims:
        if claim.inherited:  # it is listed for all games
            continue
        # A value that the user has since corrected in the profile says nothing about the casino.
        if claim.method == "profile" and claim.changed_at:
            continue
        missing_on = next((each.missing_on for each in omitted if each.is_of(claim, claim.source)), None)
        kind = capitalised(audit.language.text(f"kind.{claim.kind}"))
        groups.setdefault(_scope(audit, claim), []).append(FactView(kind, statement(audit, claim, missing_on)))
    return groups


def statement(audit: Audit, claim: Claim, missing_on: date | None = None) -> Statement:
    """`missing_on` is the day of a newer copy of its page, in which we did not find it."""
    language = audit.language
    qualifiers = claimed.qualifiers(audit, claim)
    whose = (credits.of_claim(audit, claim),)
    past = ""
    if claim.changed_at:
        past = language.text("site.replaced", day=language.day(claim.changed_at))
    if claim.quote and claim.method != "selector":
        qualifiers.append(language.text("format.quoted", words=claim.quote))
    if missing_on and not claim.changed_at:
        qualifiers.append(language.text("table.condition.no_longer_read", day=language.day(missing_on)))

    chain = audit.chain(claim.chain) if claim.method == "profile" else None
    eras = _eras_with(chain, claim) if chain else []
    if chain and eras:
        qualifiers += _of_eras(audit, chain, eras)
        confirmed_first = sorted(eras, key=lambda era: not era.confirmed)
        whose = (credits.of_table(audit, chain.source_of_fact(claim.kind, confirmed_first[0])),)
    if chain and audit.is_past(chain, eras[-1] if eras else None):
        past = language.text("past.version")
    elif chain and audit.may_have_ended(chain):
        qualifiers.append(language.text("qualifier.may_have_ended"))
    schemes = _schemes_with(audit, claim)
    if schemes and not any(scheme.confirmed for scheme in schemes):
        qualifiers.append(language.text("qualifier.unconfirmed"))
    if schemes and all(scheme.has_ended for scheme in schemes):
        past = language.text("past.version")
    return Statement(claimed.value(audit, claim), tuple(qualifiers), whose, past)


def rounds_of(audit: Audit, chain: Chain, era: Era) -> str:
    last_round = _last_round_of(chain, era)
    if last_round is None and audit.is_past(chain):
        return audit.language.text("qualifier.rounds_to_unknown", first=era.from_round)
    if last_round is None:
        return audit.language.text("qualifier.rounds_from", first=era.from_round)
    return audit.language.text("qualifier.rounds_between", first=era.from_round, last=last_round)


def _last_round_of(chain: Chain, era: Era) -> int | None:
    later_starts = [each.from_round for each in chain.eras if each.from_round > era.from_round]
    if era.to_round is None and later_starts:
        return min(later_starts) - 1
    return era.to_round


def _scope(audit: Audit, claim: Claim) -> str:
    if claim.game:
        return audit.scope(claim)
    schemes = _schemes_with(audit, claim)
    if schemes:
        games = dict.fromkeys(game for scheme in schemes for game in scheme.games)
        return ", ".join(map(audit.language.game, games))
    return audit.language.text("site.whole_casino")


def _eras_with(chain: Chain, claim: Claim) -> list[Era]:
    """Those that state this claim, oldest first."""
    eras = []
    for _, era in chain.era_ranges:
        stated = {"salt": era.salt, "salt_block": era.salt_block, "formula": era.formula, "algorithm": era.algorithm}
        if claim.kind in stated and str(stated[claim.kind]) == claim.value:
            eras.append(era)
    return eras


def _of_eras(audit: Audit, chain: Chain, eras: list[Era]) -> list[str]:
    qualifiers = []
    if not any(era.confirmed for era in eras):
        qualifiers.append(audit.language.text("qualifier.unconfirmed"))
    if len(eras) < len(chain.eras):
        qualifiers += [rounds_of(audit, chain, era) for era in eras]
    return qualifiers


def _schemes_with(audit: Audit, claim: Claim) -> list[Scheme]:
    """The present schemes that state this claim."""
    if claim.method != "profile" or claim.chain or audit.profile.fact_behind(claim):
        return []
    schemes = []
    for scheme in audit.profile.schemes:
        stated = {"algorithm": scheme.algorithm, "deck_order": scheme.deck, "first_nonce": scheme.first_nonce}
        is_about_it = claim.game in scheme.games or (claim.game is None and len(scheme.games) > 1)
        if scheme.until is None and is_about_it and str(stated.get(claim.kind)) == claim.value:
            schemes.append(scheme)
    return schemes
