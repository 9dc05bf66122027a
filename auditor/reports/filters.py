"""Template filters that word one value. Whatever came from a page, a file or a profile stays text."""

import re
from typing import get_args

from markupsafe import Markup, escape

from auditor.messages import ENGLISH, Language
from auditor.profiles.fields import RuleKind
from auditor.records import Claim, Period
from auditor.untrusted import is_web_address

NOTHING = "—"

_CODE = re.compile(r"\b(?:0x)?[0-9a-f]{64,128}\b|`([^`]{1,80})`")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_BREAKING_SPACE = re.compile(r"[^\S\u00a0\u202f]+")
_MARKDOWN = re.compile(
    r"""[\\`*_\[\]|#~$]
    | :(?=//) | (?<=www)\.                  # an address that would become a link
    | :(?=[a-z_+-][\w+-]*:)                 # an emoji's name
    | ^[-+=](?=[-=\ ]|$)                    # a list, a rule, or a heading's underline""",
    re.VERBOSE | re.IGNORECASE,
)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


def printable(value: str) -> str:
    """Without the characters that XML forbids, or that reverse the text around them."""
    return _UNPRINTABLE.sub("\ufffd", value)


def markdown(value: object) -> str:
    """One line of inert text, in GitHub's dialect too."""
    line = printable(_BREAKING_SPACE.sub(" ", str(value)).strip(" "))
    line = _MARKDOWN.sub(r"\\\g<0>", line)
    line = _LIST_NUMBER.sub(r"\1\\\2", line)
    line = line.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    # A backslash stops neither a mention nor an email link. A word joiner does.
    return line.replace("@", "@&#8288;")


def markdown_address(value: str) -> str:
    if is_web_address(value):
        return f"<{value}>"
    return markdown(value)


def with_code(value: str) -> Markup:
    """HTML with each hash, and whatever is in backticks, in a fixed-width font."""
    return Markup(_CODE.sub(lambda match: f"<code>{match[1] or match[0]}</code>", str(escape(value))))


def html(value: str) -> Markup:
    return escape(printable(value))


def check_name(check: str, language: Language) -> str:
    return language.catalogue.get(f"check_name.{check}", check)


def attention(period: Period, language: Language) -> str:
    """Names each check that failed or warned, and each status of a source that could not be read."""
    names = []
    for check_or_status in period.attention:
        status = language.catalogue.get(f"status_name.{check_or_status}")
        if status:
            names.append(f"{check_name('source.health', language)} ({status})")
        else:
            names.append(check_name(check_or_status, language))
    return ", ".join(names) or NOTHING


def claim_value(claim: Claim, language: Language = ENGLISH) -> str:
    value = _bare_value(claim, language)
    if claim.approximate:
        value = language.text("site.about", value=value)
    if not claim.condition:
        return value
    if claim.method == "profile":
        return f"{value} ({language.phrase(claim.condition)})"
    return f"{value} ({claim.condition})"  # read from a page, so in the operator's own words


def _bare_value(claim: Claim, language: Language) -> str:
    if claim.kind == "rtp":
        ends = [language.text("format.percent", number=language.decimal(end)) for end in claim.value.split("..")]
        if len(ends) == 1:
            return ends[0]
        return language.text("format.range", low=ends[0], high=ends[-1])
    if claim.kind in get_args(RuleKind) and claim.value in ("true", "false", "any"):
        return language.text(f"table.rule.{claim.value}")
    if claim.kind in ("chain_length", "max_win", "max_bet"):
        amount, space, currency = claim.value.partition(" ")
        return language.figure(amount) + space + currency
    if claim.kind == "formula":
        return language.formula(claim.value)
    if claim.kind == "shoe":
        return language.phrase(claim.value)
    return claim.value
