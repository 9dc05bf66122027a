"""Template filters that word one value. Whatever came from a page, a file or a profile stays text."""

import re
from datetime import datetime

from markupsafe import Markup, escape

from auditor.messages import ENGLISH, Language
from auditor.records import ChainMap, Claim, Finding, GameVerdict, Period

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
_EVIDENCE = ("first_bad_round", "client_seed", "nonce", "published", "computed", "expected")


def printable(value: str) -> str:
    """Without the characters that XML forbids, or that reverse the text around them."""
    return _UNPRINTABLE.sub("\ufffd", value)


def markdown(value: object) -> str:
    """One line of inert text, in GitHub's dialect too."""
    text = _MARKDOWN.sub(r"\\\g<0>", printable(_BREAKING_SPACE.sub(" ", str(value)).strip(" ")))
    text = re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", text)
    # A backslash stops neither a mention nor an email link. A word joiner does.
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("@", "@&#8288;")


def is_web_address(value: str) -> bool:
    """Whether it can be a link, as it stands, in HTML and in Markdown."""
    return re.fullmatch(r"https?://[^\s<>\"`|\\]+", value) is not None and value.isprintable()


def markdown_address(value: str) -> str:
    return f"<{value}>" if is_web_address(value) else markdown(value)


def with_code(value: str) -> Markup:
    """HTML with each hash, and whatever is in backticks, in a fixed-width font."""
    return Markup(_CODE.sub(lambda match: f"<code>{match[1] or match[0]}</code>", str(escape(value))))


def day(moment: datetime | None) -> str:
    return moment.strftime("%Y-%m-%d") if moment else NOTHING


def minute(moment: datetime | str | None) -> str:
    moment = datetime.fromisoformat(moment) if isinstance(moment, str) else moment
    return moment.strftime("%Y-%m-%d %H:%M UTC") if moment else NOTHING


def percent(value: float | None, language: Language) -> str:
    return NOTHING if value is None else language.percent(value)


def rounds(counted: Period | GameVerdict, language: Language) -> str:
    if not counted.rounds:
        return language.text("site.none")
    return language.number(counted.rounds) if counted.observed else language.text("site.known", rounds=counted.rounds)


def coverage(game: GameVerdict, language: Language) -> str:
    if not game.rounds or game.first_round == game.last_round:
        return rounds(game, language)
    return language.text("site.span", rounds=rounds(game, language), first=game.first_round, last=game.last_round)


def check_name(check: str, language: Language) -> str:
    return language.catalogue.get(f"check_name.{check}", check)


def attention(period: Period, language: Language) -> str:
    names = (
        f"{check_name('source.health', language)} ({status})"
        if (status := language.catalogue.get(f"status_name.{each}"))
        else check_name(each, language)
        for each in period.attention
    )
    return ", ".join(names) or NOTHING


def scope(about: Finding | Claim | ChainMap, language: Language) -> str:
    """Its game, and its chain unless that has the game's name."""
    chain = about.chain if about.chain != about.game else None
    parts = (about.game and language.game(about.game), chain and language.text("site.chain", chain=chain))
    return ", ".join(filter(None, parts))


def origins(finding: Finding, language: Language) -> str:
    if not finding.origins:
        return ""
    *others, last = (language.text(f"origin.{origin}") for origin in finding.origins)
    names = language.text("format.and", one=", ".join(others), other=last) if others else last
    return language.text("site.data_from", origins=names)


def evidence(finding: Finding, language: Language) -> list[tuple[str, str]]:
    """The values that a reader compares."""
    given = {key: str(value) for key in _EVIDENCE if (value := finding.values.get(key)) is not None}
    given |= {key: language.decimal(given[key]) for key in ("published", "expected") if key in given}
    if finding.check == "round.beacon" and "expected" in given:
        given["expected"] = language.phrase(given["expected"])
    return [(language.text(f"label.{key}"), value) for key, value in given.items()]


def claim_value(claim: Claim, language: Language = ENGLISH) -> str:
    value = claim.value
    if claim.kind == "rtp":
        ends = [language.text("format.percent", number=language.decimal(end)) for end in value.split("..")]
        value = language.text("format.range", low=ends[0], high=ends[-1]) if len(ends) > 1 else ends[0]
    elif claim.kind in ("chain_length", "max_win", "max_bet"):
        amount, space, currency = value.partition(" ")
        value = language.figure(amount) + space + currency
    elif claim.kind in ("formula", "shoe"):
        value = language.phrase(value)
    value = language.text("site.about", value=value) if claim.approximate else value
    if not claim.condition:
        return value
    # A condition read from a page is the operator's own words.
    return f"{value} ({language.phrase(claim.condition) if claim.method == 'profile' else claim.condition})"


def claim_scope(claim: Claim, language: Language) -> str:
    return scope(claim, language) or language.text("site.all_games")


def claim_origin(claim: Claim, language: Language) -> str:
    origin = language.text(f"origin.{claim.origin}")
    if claim.method != "profile":
        return origin
    return language.text("site.profile_citing", origin=origin) if claim.source else language.text("site.profile")
