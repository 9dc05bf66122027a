"""Amounts as prose writes them: 10,000,000, 10 000 000, 2.5 million, dix millions, 1e7, 500k.

The patterns here are parts for others to use, in verbose mode.
"""

import re
from decimal import Decimal

_SPELLINGS = {
    1: "a one single un une seul um uma uno",
    2: "two deux dos dois",
    3: "three trois tres",
    4: "four quatre cuatro quatro",
    5: "five cinq cinco",
    6: "six seis",
    7: "seven sept siete sete",
    8: "eight huit ocho oito",
    9: "nine neuf nueve nove",
    10: "ten dix diez dez",
    12: "twelve douze doce doze",
    15: "fifteen quinze quince",
    20: "twenty vingt veinte vinte",
    25: "twenty-five vingt-cinq",
    30: "thirty trente treinta trinta",
    40: "forty quarante",
    50: "fifty cinquante cincuenta cinquenta",
    100: "hundred cent cien cem",
}
WORDS = {word: value for value, words in _SPELLINGS.items() for word in words.split()}
WORD = "(?:" + "|".join(sorted(WORDS, key=len, reverse=True)) + ")"

# "10,000,000" or "10000000"
WHOLE = r"(?:\d{1,3}(?:[,. _']\d{3}){1,4}(?!\d)|\d{1,15})"
_SCALE_IN_WORDS = r"(?:millions?|millon(?:es)?|milh(?:ao|oes)|billion|milliards?|crores?|lakhs?|thousand|mille|mil)\b"
_SCALE = rf"(?:{_SCALE_IN_WORDS}|(?:mln|mio|mn|mm|bn|[mk])\b)"
"""A letter scales only digits, or "am" would be a million."""
_FRACTION = r"(?:0[.,]\d{3,8}|\d{1,3}\.\d{4,8})(?!\d)"
"""Its mark cannot be one of thousands."""
FIGURE = rf"""(?:
    \d(?:\.\d)?e\d\b                                                                    # 1e7
    | 10\ ?(?:\^|\*\*)\ ?\d\b                                                           # 10^7
    | \d{{1,4}}(?:[.,]\d{{1,2}})? [ -]?{_SCALE}                                         # 2.5 million
    | {WORD}(?:\ hundred|\ cents?)? [ -]?{_SCALE_IN_WORDS}                              # two million
    | \d\d?(?:,\d\d){{1,3}},\d{{3}}(?!\d)                                               # 1,00,000, as in India
    | {_FRACTION}                                                                       # 0.005
    | {WHOLE}(?:[.,]\d\d?(?!\d))?                                                       # 1,234.50
)"""
AMOUNT = rf"(?<![\w.,])(?![0-9a-f]{{16}}){FIGURE}"
"""A figure that is not the end of a word, nor the start of a hash."""

# What follows the figure in "5,000 million", which FIGURE does not take whole
LEFT_OVER_SCALE = re.compile(rf" ?{_SCALE_IN_WORDS}")
ANY_AMOUNT = re.compile(AMOUNT, re.VERBOSE)

_POWER_OF_TEN = re.compile(r"10 ?(?:\^|\*\*) ?(?P<exponent>\d)")
_SCALED = re.compile(rf"(?P<count>.+?)(?P<hundred> hundred| cents?)?[ -]?(?P<scale>{_SCALE})")
_THOUSANDS_MARK = re.compile(r"[,. _'](?=\d{3}|\d\d,\d)")


def amount(text: str) -> Decimal:
    """The value of a match of FIGURE."""
    power = _POWER_OF_TEN.fullmatch(text)
    if power:
        return Decimal(10) ** int(power["exponent"])
    scaled = _SCALED.fullmatch(text)
    if scaled:
        count = Decimal(WORDS.get(scaled["count"]) or scaled["count"].replace(",", "."))
        if scaled["hundred"]:
            count *= 100
        return count * _size_of(scaled["scale"])
    if "e" in text or re.fullmatch(_FRACTION, text):
        return Decimal(text.replace(",", "."))
    return Decimal(_THOUSANDS_MARK.sub("", text).replace(",", "."))


def _size_of(scale: str) -> int:
    if scale in ("k", "thousand", "mille", "mil"):
        return 10**3
    if scale.startswith("lakh"):
        return 10**5
    if scale.startswith("crore"):
        return 10**7
    if scale in ("billion", "bn", "milliard", "milliards"):
        return 10**9
    return 10**6


def plain(value: Decimal) -> str:
    """99.50 is "99.5", and 1E+7 is "10000000"."""
    return format(value.normalize(), "f")
