"""The figures in a passage, each with the precision to which it is written."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import Literal

from auditor.parsing.articles.model import Passage
from auditor.parsing.claims.prose import money, numbers

Unit = Literal["percent", "times", "money", "one_in", "ratio", "number", "hash", "algorithm"]

_DECIMAL = r"(?:\d{1,3}(?:[ ,]\d{3}){1,3}\.\d{1,8}|[1-9]\d{0,2}(?:[ ,]000)+|\d{1,9}(?:[.,]\d{1,10})?)(?!\d)"
_PERCENT = r"\ ?(?:%|percent\b|per\ cent\b|pour\ ?cent\b)"
_TIMES_THE_STAKE = r"\ (?:times|fois)(?=\ (?:your|the|their|la|leur|votre|sa|ta)\ (?:stake|bet|money|wager|mise))"
_ROUNDS = r"(?:rounds|games|bets|tries|attempts|flights|manches|parties|tours|essais|tentatives)"
_ROUGHLY = r"(?:(?:about|around|roughly|environ|approximately)\ |~)?"
_FIGURE = re.compile(
    rf"""
    (?P<skipped> https?://\S+ | \b21\ ?\+\ ?3\b | \b\d{{4}}-\d\d-\d\d\b | \b\d\d?/\d\d?/\d{{2,4}}\b | \b24/7\b
               | \b500\ casino | \b1win\b )
    | (?<!\w) (?:0x)? (?P<hash> [0-9a-f]{{60,68}} | [0-9a-f]{{6,40}}\ ?(?:…|\.\.\.)[0-9a-f]{{0,40}} ) (?!\w)
    | \b (?P<algorithm> (?:hmac[-_ ]?)?sha[- ]?(?:256|384|512) ) \b
    | (?<![\w.,]) (?P<percent> {_DECIMAL} ) (?: {_PERCENT} | (?=\ ?(?:[-–]|to|a)\ ?{_DECIMAL}{_PERCENT}) )
    | (?<![\w.,]) (?P<times> {_DECIMAL} ) (?: [x×](?![a-z\d]) | \ [x×](?!\ ?[\w(]) | {_TIMES_THE_STAKE} )
    | (?<![\w)]) (?<![\d)]\ ) [x×] (?P<times_after> {_DECIMAL} )
    | (?<![\w.,]) (?P<part> \d{{1,2}} ) (?:\ ?/\ ?|\ (?:[a-z]+\ )?(?:sur|in|out\ of)\ ) (?P<whole> 13|52|100 )
      (?![.,\ ]?\d)
    | (?: \b(?:1|one|once|une?)[\ -](?:[a-z']+\ ){{0,2}}? (?:sur|in|out\ of|(?:in\ )?every|tou(?:te)?s\ les)[\ -]
        | \b(?:every|tou(?:te)?s\ les)\ (?={_ROUGHLY}[\d,.\ ]+{_ROUNDS}) | (?<![\w.,/])1/(?=\d\d) )
      (?:every\ )? {_ROUGHLY} (?! 20[012]\d\b(?!\ {_ROUNDS}) )
      (?P<one_in> {numbers.WHOLE} (?:[.,]\d+)? ) (?![\dx×]|[.,]\d|\ ?(?:mill|%|\$|€))
    | \b (?P<percent_word> {numbers.WORD} ) \ (?:percent|per\ cent|pour\ ?cent)\b
    | \b (?P<half> half\ a\ million | (?:un\ )?demi-million ) \ (?:de\ )?dollars\b
    | (?P<money> {money.SUM.pattern} )
    | (?<![\w.,]) (?P<decimal> \d{{1,3}}[.,]\d+ ) (?![.,\ ]?\d|\ ?(?:m\b|k\b|mill|bill))
    | (?P<number> {numbers.AMOUNT} ) (?!\w)
    """,
    re.VERBOSE,
)
_ABOUT = re.compile(
    r"""(?: \b(?: about | around | approx\w*\.? | roughly | nearly | almost | close\ to | some | circa
               | environ | pres\ de | autour\ de | a\ peu\ pres | quelque | presque | de\ l'ordre\ de | avoisine\w* )
         | [~≈] ) [ «"“]* (?:an?\ |les\ )? $""",
    re.VERBOSE,
)
_BOUND = re.compile(
    r"""(?: \b(?: up\ to | at\ most | at\ least | as\ (?:high|low|little|much)\ as | under | over | above | below
               | (?:less|more|higher|lower)\ than | exceed\w* | jusqu'a | moins\ de | plus\ de | au\ moins | au\ plus
               | sous | (?:inferieur|superieur)e?s?\ a | depass\w+ | a\ partir\ de | des(?=\ \d) | start\w*\ (?:at|from)
               | descendre\ a | (?:can|could|may)\ \w+\ down\ to | au-dela\ de | au-dessus\ de
               | (?:en|au)[\ -]dessous\ de )
         | [<>≤≥] ) \ ? (?:les\ |an?\ |environ\ |about\ |~)? $""",
    re.VERBOSE,
)
_JOINS_A_RANGE = re.compile(r" ?([-–—]|to|a) ?(environ |about )?")
_BETWEEN = re.compile(r"\b(between|entre) (environ |about |le )?$")
_MULTIPLIED_BY = re.compile(
    r"\b(multipl\w+ (\w+ ){0,3}(by|par)|multiplier of|multiplicateur de|cote de) (about |environ )?$"
)
_UNITS_OF_LABELS: dict[Unit, re.Pattern[str]] = {
    "percent": re.compile(r"(?<![\d ]) ?\(?(en |in )?%|^(rtp|trj|house edge|edge|avantage( de la)?( maison)?)$"),
    "money": re.compile(r"\((en |in )?(\$|usd|\$ ?us|us\$)\)|\b(en|in) (\$|usd|dollars)"),
    "times": re.compile(r"\([x×]\)|^(multiplier|multiplicateur|target|cible|cash-?out|payout|cote)$"),
    "one_in": re.compile(r"\b(1|one|une) (chance |fois )?(in|sur)\W*([nx]\W*)?$"),
}
_NEARBY = 30


@dataclass(frozen=True)
class Figure:
    passage: Passage
    start: int
    end: int
    unit: Unit
    value: Fraction = Fraction(0)
    """A percentage is out of 100."""
    step: Fraction = Fraction(1)
    """What its last digit is worth: 0.1 in "49.5%", and a million in "10 million"."""
    currency: str | None = None
    about: bool = False
    bound: bool = False
    """Whether it is a ceiling or a floor, as in "up to 99%"."""
    range_end: Literal["low", "high"] | None = None

    @property
    def text(self) -> str:
        return self.passage.text[self.start : self.end]

    @property
    def folded(self) -> str:
        return self.passage.folded[self.start : self.end]

    @property
    def decimals(self) -> int:
        return len(str(self.step.denominator)) - 1

    def before(self, length: int = _NEARBY) -> str:
        return self.passage.folded[max(self.start - length, 0) : self.start]

    def written_before(self) -> str:
        """With its accents, which tell "à" from "a"."""
        return self.passage.text[max(self.start - _NEARBY, 0) : self.start].lower()

    def after(self, length: int = _NEARBY) -> str:
        return self.passage.folded[self.end : self.end + length]

    @cached_property
    def _limits(self) -> tuple[Fraction, Fraction, Fraction]:
        """Half a step either side, and a whole step above. But nobody calls 500,000 a million."""
        below = self.step / 2
        if self.unit in ("money", "number") and self.value >= 100:
            below = min(below, self.value / 4)
        return self.value - below, self.value + self.step / 2, self.value + self.step

    def rounds(self, exact: Fraction) -> bool:
        """Whether it is that value, at its own precision."""
        low, high, _ = self._limits
        return low <= exact <= high

    def cuts(self, exact: Fraction) -> bool:
        """Whether it is that value with its last digits cut off."""
        return self.value <= exact < self._limits[2]


def find(passage: Passage, language: str) -> list[Figure]:
    found = []
    for match in _FIGURE.finditer(passage.folded):
        is_cut_short = match["money"] and money.is_cut_short(match, in_english=language == "en")
        if not match["skipped"] and not is_cut_short:
            found.append(_hedged(_figure(passage, match, language)))
    return _with_ranges(found)


def in_unit_of(figure: Figure, labels: Sequence[str]) -> Figure:
    """A bare number that fills a cell has the unit that its column or row gives, as in "RTP (%)"."""
    if figure.unit == "number" and figure.text == figure.passage.text.strip(" ~≈"):
        for unit, words in _UNITS_OF_LABELS.items():
            if any(words.search(label.strip()) for label in labels):
                return replace(figure, unit=unit, currency="$" if unit == "money" else None)
    return figure


def _figure(passage: Passage, match: re.Match[str], language: str) -> Figure:
    figure = Figure(passage, match.start(), match.end(), "number")
    if match["hash"]:
        return replace(figure, unit="hash", start=match.start("hash"))
    if match["algorithm"]:
        return replace(figure, unit="algorithm")
    return _amount(figure, match, language)


def _amount(figure: Figure, match: re.Match[str], language: str) -> Figure:
    if match["percent"]:
        return _decimal(replace(figure, unit="percent"), match["percent"], "fr")
    if match["percent_word"]:
        return replace(figure, unit="percent", value=Fraction(numbers.WORDS[match["percent_word"]]))
    if match["half"]:
        return replace(figure, unit="money", value=Fraction(500_000), step=Fraction(100_000), currency="$")
    if match["times"] or match["times_after"]:
        return _decimal(replace(figure, unit="times"), match["times"] or match["times_after"], language)
    if match["part"]:
        whole = int(match["whole"])
        return replace(figure, unit="ratio", value=Fraction(100 * int(match["part"]), whole), step=Fraction(100, whole))
    if match["one_in"]:
        return _decimal(replace(figure, unit="one_in"), match["one_in"], language)
    if match["decimal"]:
        unit: Unit = "times" if _MULTIPLIED_BY.search(figure.before(45)) else "number"
        return _decimal(replace(figure, unit=unit), match["decimal"], language)
    if match["money"]:
        return _sum(figure, match, language)
    return replace(figure, value=Fraction(numbers.amount(match["number"])), step=_step_of_amount(match["number"]))


def _sum(figure: Figure, match: re.Match[str], language: str) -> Figure:
    """A bare dollar is kept as "$", since it may be that of any country."""
    decimal_mark = "." if language == "en" else ","
    amount, currency = money.value_of(match, decimal_mark).split()
    rest = re.sub(r"dollars|[mb]illi\w+|de|(mln|mio|mn|mm|bn|[mk])\b", "", match[0])
    if not re.search(f"[a-z{money.SIGNS}]", rest):
        currency = "$"
    step = _step_of_amount(match["first"] or match["second"])
    if money.doubtful_mark(match) == decimal_mark:
        step = Fraction(1, 1000)
    step /= money.parts_per_unit(match)
    return replace(figure, unit="money", value=Fraction(amount), step=step, currency=currency)


def _decimal(figure: Figure, written: str, language: str) -> Figure:
    """A comma before three digits groups thousands in English, and is the decimal mark in French."""
    grouped = re.fullmatch(r"[1-9]\d{0,2}([ ,.]\d{3})+(\.\d+)?", written)
    if grouped and "," in written and (language == "en" or "." in written or written.count(",") > 1):
        written = written.replace(",", "")
    elif written.count(".") > 1:
        written = written.replace(".", "")
    digits = re.sub(r"[ _']", "", written).replace(",", ".")
    whole, _, decimals = digits.rpartition(".")
    if not whole:
        return replace(figure, value=Fraction(digits))
    exact = Decimal(f"{whole.replace('.', '')}.{decimals}")
    return replace(figure, value=Fraction(exact), step=Fraction(1, 10 ** len(decimals)))


def _step_of_amount(written: str) -> Fraction:
    scaled = re.fullmatch(r"\d+(?:[.,](\d+))?([ -]?[a-z]+)", written)
    if scaled:
        return Fraction(int(numbers.amount("1" + scaled[2])), 10 ** len(scaled[1] or ""))
    decimals = re.fullmatch(r"0[.,](\d+)|.*[.,](\d\d?|\d{4,})", written)
    if decimals:
        return Fraction(1, 10 ** len(decimals[1] or decimals[2]))
    return Fraction(1)


def _hedged(figure: Figure) -> Figure:
    """In "about 900", the zeros only hold places. In "about 100%" or "about 10" they may not, so two digits stay."""
    about = bool(_ABOUT.search(figure.before()) or re.match(r" (environ|or so)\b", figure.after()))
    bound = bool(_BOUND.search(figure.before()) or re.match(r"\+| (or|ou|et) (more|less|plus|moins)\b", figure.after()))
    step = figure.step
    if about and figure.unit in ("one_in", "number", "money") and figure.value >= 100:
        while figure.value % (10 * step) == 0:
            step *= 10
        if figure.value % (5 * step) == 0 and figure.value >= 100 * step:
            step *= 5
    elif about and step == 1 and figure.value % 10 == 0 and 10 < figure.value < 100:
        step = Fraction(5)
    return replace(figure, about=about, bound=bound, step=step)


def _with_ranges(found: list[Figure]) -> list[Figure]:
    marked = list(found)
    for index, (first, second) in enumerate(pairwise(found)):
        between = first.passage.folded[first.end : second.start]
        joined = _JOINS_A_RANGE.fullmatch(between)
        if _BETWEEN.search(first.before()) and re.fullmatch(r" (and|et) (environ |about )?", between):
            joined = _BETWEEN.search(first.before())
        if joined and first.unit == second.unit:
            rising = first.value <= second.value
            marked[index] = replace(first, range_end="low" if rising else "high", bound=False)
            marked[index + 1] = replace(second, range_end="high" if rising else "low")
    return marked
