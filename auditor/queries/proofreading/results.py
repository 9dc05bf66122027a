"""A checked figure as the editor sees it, worded in one language."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, get_args

from auditor.messages import Language
from auditor.parsing.articles.figures import Figure
from auditor.parsing.articles.model import Article
from auditor.queries.proofreading.readings import Expected, Status, Verdict

MOST_DECIMALS = 6
_OVERTAKEN = ("proofread.working.page_changed", "proofread.working.corrected_and_another_page")


@dataclass(frozen=True)
class Checked:
    figure: Figure
    status: Status
    what: str | None = None
    """What it was taken to state."""
    expected: str | None = None
    source: str | None = None
    """Where the expected value was read, or how it was computed."""
    date: str | None = None
    quote: str | None = None
    working: str | None = None
    casino: str | None = None
    game: str | None = None
    kind: str | None = None
    overtaken: bool = False
    """Whether the expected value is a correction whose page has changed since."""
    no_longer_read: bool = False
    """Whether the expected value is one that we did not find in a newer copy of its page."""
    disputed: bool = False
    """Whether another of the casino's pages gives another value."""
    is_asserted: bool = True
    """Whether the article gives it as true today. It is never written out."""

    @property
    def line(self) -> int:
        return self.figure.passage.line_at(self.figure.start)

    @property
    def text(self) -> str:
        return self.figure.text

    @property
    def has_a_caution(self) -> bool:
        return self.overtaken or self.no_longer_read or self.disputed

    @property
    def needs_attention(self) -> bool:
        return self.status == "differs" or self.has_a_caution

    def proof(self, language: Language) -> list[str]:
        """What follows the figure's text, then lines on where that comes from."""
        if self.status == "unknown":
            return [language.text("proofread.not_checked")]
        key = "proofread.should_be" if self.status == "differs" else "proofread.agrees_with"
        lines = [language.text(key, expected=self.expected, what=self.what)]
        if self.working:
            lines.append(self.working[0].upper() + self.working[1:] + ".")
        if self.source != self.working:
            key = "proofread.source_on" if self.date else "proofread.source"
            lines.append(language.text(key, source=self.source, date=self.date))
        if self.quote:
            lines.append(language.text("proofread.quote", quote=self.quote))
        return lines

    def to_json(self) -> dict[str, Any]:
        rest = {key: value for key, value in vars(self).items() if key not in ("figure", "is_asserted")}
        return {"line": self.line, "text": self.text, **rest}


@dataclass(frozen=True)
class Proofread:
    name: str
    article: Article
    figures: list[Checked]

    def count(self, status: Status) -> int:
        return sum(each.status == status for each in self.figures)

    def summary(self, language: Language) -> str:
        counts = {}
        for status in get_args(Status):
            counts[status] = language.text(f"proofread.count.{status}.none")
            if self.count(status):
                counts[status] = language.plural(f"proofread.count.{status}", self.count(status))
        return language.text("proofread.summary", article=self.name, **counts)

    def to_json(self) -> dict[str, Any]:
        counts = {status: self.count(status) for status in get_args(Status)}
        return {"article": self.name, **counts, "figures": [each.to_json() for each in self.figures]}


def worded(figure: Figure, verdict: Verdict, language: Language) -> Checked:
    """An unknown figure is given no expected value, since we cannot say that it should have one."""
    reading, expected = verdict.reading, verdict.expected
    if reading is None:
        return Checked(figure, verdict.status)
    about: dict[str, Any] = {"casino": reading.casino, "game": reading.game, "kind": reading.kind}
    if expected is None or verdict.status == "unknown":
        return Checked(figure, verdict.status, **about)

    working = language.phrase(expected.working) if expected.working else None
    source, day, quote = working, None, None
    if expected.citation:
        source = language.phrase(expected.citation.source)
        day = expected.citation.date.isoformat() if expected.citation.date else None
        quote = expected.citation.quote
    value = _value(figure, expected, language)
    if expected.working:
        about["overtaken"] = expected.working.key in _OVERTAKEN
        about["no_longer_read"] = expected.working.key == "proofread.working.no_longer_read"
        about["disputed"] = expected.working.key == "proofread.working.another_page"
    return Checked(figure, verdict.status, language.phrase(reading.what), value, source, day, quote, working, **about)


def _value(figure: Figure, expected: Expected, language: Language) -> str:
    value = expected.value
    if isinstance(value, str):
        return value.upper() if figure.unit == "algorithm" else value
    decimals = _decimals(value, at_least=figure.decimals)
    if figure.unit in ("percent", "ratio"):
        return language.percent(value, decimals)
    if figure.unit == "times":
        return language.times(value, decimals)
    if figure.unit == "one_in":
        return language.text("proofread.one_in", count=language.number(value, 1 if value < 100 else 0))
    return f"{language.number(value, decimals)}\u00a0{expected.currency or ''}".strip()


def _decimals(value: Fraction, at_least: int) -> int:
    """As many as show it exactly, up to four. Otherwise two, or more for a small value."""
    for decimals in range(at_least, 5):
        if (value * 10**decimals).denominator == 1:
            return decimals
    decimals = max(at_least, 2)
    while value * 10**decimals < 10 and decimals < MOST_DECIMALS:
        decimals += 1
    return decimals
