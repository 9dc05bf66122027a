"""A claim's value in a reader's words, and what qualifies it."""

from dataclasses import replace

from auditor.messages import worded_rtp
from auditor.profiles import inheritance
from auditor.records import Claim, Finding
from auditor.reports import filters
from auditor.reports.views.audit import Audit


def behind(audit: Audit, finding: Finding) -> Claim | None:
    """The claim that an `rtp.claim` finding compares with."""
    fitting = []
    for claim in inheritance.joined(audit.report.casino, audit.report.claims):
        if claim.kind != "rtp" or claim.changed_at or claim.game not in (finding.game, None):
            continue
        if worded_rtp(claim.value, claim.approximate) == finding.values.get("claim"):
            fitting.append(claim)
    return min(fitting, key=lambda claim: (claim.game is None, claim.method == "profile"), default=None)


def value(audit: Audit, claim: Claim) -> str:
    language = audit.language
    if claim.kind == "rtp":
        ends = [language.text("format.percent", number=_figure(audit, claim, end)) for end in claim.value.split("..")]
        words = ends[0] if len(ends) == 1 else language.text("format.range", low=ends[0], high=ends[-1])
        return language.text("site.about", value=words) if claim.approximate else words
    if claim.kind == "deck_order":
        return language.hand(claim.value)
    if claim.kind == "salt_block":
        return language.block(claim.value)
    if claim.kind == "link":
        return language.catalogue.get(f"site.link.{claim.value}", claim.value)
    if claim.kind == "algorithm":
        return claim.value.upper()
    return filters.claim_value(replace(claim, condition=None), language)


def _figure(audit: Audit, claim: Claim, end: str) -> str:
    """Both ends of a range have the same number of decimals, as in 97.30 to 99.48."""
    decimals = max(len(each.partition(".")[2]) for each in claim.value.split(".."))
    whole, _, fraction = end.partition(".")
    if not whole.isdecimal() or not decimals:
        return end
    return audit.language.decimal(f"{whole}.{fraction:0<{decimals}}")


def qualifiers(audit: Audit, claim: Claim) -> list[str]:
    language = audit.language
    words = []
    if claim.kind == "rtp" and claim.game is None:
        words.append(language.text("qualifier.all_games"))
    if claim.condition and claim.method == "profile":
        words.append(language.phrase(claim.condition))
    elif claim.condition:  # read from a page, so in the operator's own words
        words.append(language.text("format.quoted", words=claim.condition))
    return words
