"""Sums of money, as an amount and a currency code: "$500k" is "500000 USD"."""

import re
from decimal import Decimal

from auditor.parsing.claims.prose import numbers
from auditor.profiles.fact_values import PARTS_OF_A_BITCOIN

_CODES = {
    "$": "USD",
    "us$": "USD",
    "$ us": "USD",
    "$us": "USD",
    "dollars": "USD",
    "dolares": "USD",
    "€": "EUR",
    "euro": "EUR",
    "euros": "EUR",
    "£": "GBP",
    "pounds": "GBP",
    "r$": "BRL",
    "reais": "BRL",
    "ca$": "CAD",
    "c$": "CAD",
    "$ ca": "CAD",
    "cad$": "CAD",
    "a$": "AUD",
    "au$": "AUD",
    "aud$": "AUD",
    "nz$": "NZD",
    "mx$": "MXN",
    "hk$": "HKD",
    "s$": "SGD",
    "sg$": "SGD",
    "₿": "BTC",
    "bitcoin": "BTC",
    "bitcoins": "BTC",
    "ether": "ETH",
    "₹": "INR",
    "₦": "NGN",
    "₱": "PHP",
    "₽": "RUB",
    "₩": "KRW",
    "₺": "TRY",
    "gh₵": "GHS",
    "r": "ZAR",
    "ksh": "KES",
    "kshs": "KES",
}
# The start of a word that says which dollar it is, with that dollar's code
_DOLLARS = {
    "can": "CAD",
    "australi": "AUD",
    "new": "NZD",
    "neo": "NZD",
    "americ": "USD",
    "singap": "SGD",
    "hong": "HKD",
}
_NATIONALITY = r"canad\w+ | australi\w+ | new\ zealand | neo-zelandais | americ\w+ | singapore | hong\ kong"
_DOLLAR_CODE = r"usd[tc]? | cad | aud | nzd | mxn | sgd | hkd | ars | clp | cop"
# "AUD", "Canadian dollars" or "dollars canadiens"
_A_DOLLAR = re.compile(
    rf"""\b(?: (?P<code>{_DOLLAR_CODE})
    | (?P<whose>{_NATIONALITY})\ dollars | dollars\ (?P<whose_after>{_NATIONALITY}) )\b""",
    re.VERBOSE,
)
# "(AUD)", just after a sum
_NOTE = re.compile(rf"\ ?\( (?:in\ |en\ )? {_A_DOLLAR.pattern} \)", re.VERBOSE)
# "amounts are shown in", with the few words that follow
_ALL_AMOUNTS = re.compile(r"\b(?:amounts|prices|sums|montants|prix|sommes) (?:\w+ ){0,4}(?:in|en) [^.;,\n]{3,25}")
_DEAR_COINS = {"BTC", "ETH", "LTC", "BNB", "BCH", "SOL", "XMR", "ZEC"}
"""A sum in one of these may well have three decimals."""
_ONE_MARK = re.compile(r"[1-9]\d{0,2}(?P<mark>[.,])\d{3}")
SIGNS = "€£₿₹₦₱₽₩₺"
"""Those that stand for one currency, as a dollar sign does not."""
_CURRENCY = rf"""(?:
    (?<![a-z])
    (?: usdt|usdc|usd|eur|gbp|cad|aud|nzd|chf|sek|nok|dkk|pln|zar|mxn|pkr|kes|ngn|jpy|brl|inr
        | kshs?|ugx|tzs|ghs|fcfa|idr|thb|vnd|myr|bdt|krw|cny|rub|uah|czk|huf
        | m?btc|eth|ltc|doge|trx|bnb|sol|xrp|bch|eos|xmr|zec|avax|busd )
    (?![a-z$])
    | (?:us|cad?|aud?|nz|mx|hk|sg?|r|c|a)? \$ (?:\ ?us\b|\ ca\b)?
    | [{SIGNS}] | gh₵
)"""
# These only follow their amount. "Bitcoin 584500" and "584 500 de Bitcoin" are blocks.
_CURRENCY_WORD = r"""
    (?<![a-z])
    (?: reais|dollars|dolares|euros?|pounds|bitcoins|(?<!de\ )bitcoin|ether|sats|satoshis?
        | matic|shib|dai|xlm|ada|sui|ton )
    (?![a-z])
"""
# "R20 000". A bare letter is a currency only before thousands.
_RAND = r"(?<![\w.]) r (?=\ ?\d{1,3}[ ,]000)"
SUM = re.compile(
    rf"""
    (?<![$€£]/)                                                                 # "$/€/£5" has no one currency
    (?P<before>{_CURRENCY}|{_RAND}) \ ? (?P<first>{numbers.FIGURE})
        (?:\ (?P<code>{_DOLLAR_CODE})\b)?                                       # $500 CAD
        (?:\ (?P<whose>{_NATIONALITY})(?=\ dollars))?                           # $500 Canadian dollars
    | (?P<second>{numbers.AMOUNT}) \ ?(?:de\ |d')?                              # 2 millions d'euros
        (?: (?:\$|dollars|dolares)\ ?
            (?: (?P<code_after>{_DOLLAR_CODE})\b                                # 500 $ CAD
              | (?P<whose_after>{_NATIONALITY}|can(?!\ (?!par\b)\w))\b )        # 500 dollars canadiens
          | (?P<whose_before>{_NATIONALITY})\ dollars\b                         # 500 Canadian dollars
          | (?P<after>{_CURRENCY}|{_CURRENCY_WORD}) )
    """,
    re.VERBOSE,
)


def value_of(match: re.Match[str], decimal_mark: str = ".") -> str:
    """`decimal_mark` is that of the text's language. It tells 2.125 BTC from 2,125 BTC."""
    written = match["first"] or match["second"]
    currency = _currency(match)
    amount = numbers.amount(written)
    if doubtful_mark(match) == decimal_mark:
        amount = Decimal(written.replace(",", "."))
    if currency in PARTS_OF_A_BITCOIN:
        return f"{numbers.plain(amount / PARTS_OF_A_BITCOIN[currency])} BTC"
    return f"{numbers.plain(amount)} {currency}"


def parts_per_unit(match: re.Match[str]) -> int:
    """How many of the units in which it is written make one of its value's, as 1,000 mBTC make 1 BTC."""
    return PARTS_OF_A_BITCOIN.get(_currency(match), 1)


def is_cut_short(match: re.Match[str], in_english: bool) -> bool:
    """Whether the sum is not what it seems: "$5,000 million", "12€50", or "$1 mil", which in Spanish is a thousand."""
    if in_english and (match["first"] or match["second"]).endswith("mil"):
        return True
    following = match.string[match.end() : match.end() + 12]
    return following[:1].isdigit() or bool(numbers.LEFT_OVER_SCALE.match(following))


def is_a_bare_dollar(match: re.Match[str]) -> bool:
    return (match["before"] or match["after"]) in ("$", "dollars") and _as_noted(match) is None


def dollar_named_in(text: str) -> str | None:
    """The code of the one dollar that the text names."""
    named = {_named(each) for each in _A_DOLLAR.finditer(text)}
    return named.pop() if len(named) == 1 else None


def dollar_of_page(folded: str) -> str | None:
    """As in "All amounts are in Canadian dollars"."""
    return dollar_named_in(" ".join(each[0] for each in _ALL_AMOUNTS.finditer(folded)))


def doubtful_mark(match: re.Match[str]) -> str | None:
    """The mark in "2.125 BTC", which is a decimal mark in one language and groups thousands in another."""
    one_mark = _ONE_MARK.fullmatch(match["first"] or match["second"])
    if one_mark is None or _currency(match) not in _DEAR_COINS:
        return None
    return one_mark["mark"]


def _currency(match: re.Match[str]) -> str:
    noted = _as_noted(match)
    if noted:
        return noted
    written: str = match["before"] or match["after"]
    return _CODES.get(written, written.upper())


def _as_noted(match: re.Match[str]) -> str | None:
    """The currency that a code or a nationality beside the sum gives."""
    nationality = match["whose"] or match["whose_after"] or match["whose_before"]
    if nationality:
        return _dollar_of(nationality)
    code: str | None = match["code"] or match["code_after"]
    if code:
        return code.upper()
    note = _NOTE.match(match.string, match.end())
    if note and (match["before"] or match["after"]) in ("$", "dollars"):
        return _named(note)
    return None


def _named(dollar: re.Match[str]) -> str:
    if dollar["code"]:
        return dollar["code"].upper()
    return _dollar_of(dollar["whose"] or dollar["whose_after"])


def _dollar_of(nationality: str) -> str:
    return next(code for start, code in _DOLLARS.items() if nationality.startswith(start))
