"""A fact's value as a person types it, in English or French, put in the form that pages are read into."""

import re
from collections.abc import Callable
from decimal import Decimal

from auditor.profiles.fields import parse_hash
from auditor.records import Claim

LOWEST_RTP = 20
HIGHEST_RTP = 110
"""A figure outside these is a slip: a lost decimal mark, a share of 1, or the house edge."""

NETWORKS = {
    "bitcoin cash": "bch",
    "bch": "bch",
    "bitcoin": "bitcoin",
    "btc": "bitcoin",
    "ethereum": "ethereum",
    "eth": "ethereum",
    "eos": "eos",
    "tron": "tron",
    "litecoin": "litecoin",
    "solana": "solana",
    "binance smart chain": "bsc",
    "bnb chain": "bsc",
    "bsc": "bsc",
    "polygon": "polygon",
    "dogecoin": "dogecoin",
}
"""Each name that a page may give a network, with its code. A longer name comes before one that starts it."""

_PERCENT = r"([0-9]{1,15}(?:[.,][0-9]{1,12})?) ?%?"
_RTP = re.compile(rf"{_PERCENT}(?: ?(?:\.\.|-|–|to|à) ?{_PERCENT})?")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([ ,._'])[0-9]{3}(?:\1[0-9]{3}){0,4}(?![0-9])")
_NETWORK_CODE = "|".join(dict.fromkeys(NETWORKS.values()))
_SUM = re.compile(r"(?P<before>[^0-9]*)(?P<amount>[0-9](?:[0-9 ,._']{0,30}[0-9])?)(?P<after>[^0-9]*)")
_NO_CENTS = re.compile(r"(?<=[0-9])[.,][-–—]{1,2}")
"""As in "CHF 500.–"."""
PARTS_OF_A_BITCOIN = {"MBTC": 1_000, "SATS": 10**8, "SATOSHI": 10**8, "SATOSHIS": 10**8}
_SYMBOLS = {"€": "EUR", "£": "GBP", "₿": "BTC", "US$": "USD", "$US": "USD", "CA$": "CAD", "C$": "CAD", "$CA": "CAD"}
_NAMES = {
    **dict.fromkeys(("EURO", "EUROS"), "EUR"),
    **dict.fromkeys(("BITCOIN", "BITCOINS"), "BTC"),
    **dict.fromkeys(("DOLLARSAMÉRICAINS", "DOLLARSUS", "USDOLLARS"), "USD"),
    **dict.fromkeys(("DOLLARSCANADIENS", "CANADIANDOLLARS", "$CAN", "CAN$"), "CAD"),
    **dict.fromkeys(("DOLLARSAUSTRALIENS", "AUSTRALIANDOLLARS", "A$", "AU$"), "AUD"),
}
_IN_CENTS = ("EUR", "USD", "CAD", "GBP", "CHF", "AUD")
"""These have no third decimal, so "5.000 €" is five thousand."""
_SCALES = {"k": 10**3, "m": 10**6, "million": 10**6, "millions": 10**6}
_SCALE = re.compile(rf" ?(k|m|millions?)(?: (?:de |d['’])?|$|(?=[€$£]|{'|'.join(_IN_CENTS)}))", re.IGNORECASE)
"""As in "10k USD", "1 M€" or "2 millions d’euros". The m of mBTC is part of the currency."""
_YES_OR_NO = {
    **dict.fromkeys(("true", "yes", "oui", "vrai"), "true"),
    **dict.fromkeys(("false", "no", "non", "faux"), "false"),
}


def read(kind: str, typed: str) -> str | None:
    """None if the text is no such value."""
    text = " ".join(typed.split())
    if not text or len(text) > 1000:
        return None
    return _READERS[kind](text)


def rtp_ends(typed: str) -> list[Decimal]:
    """The figure, or both ends of the range, whatever their size. Empty if the text is neither."""
    match = _RTP.fullmatch(" ".join(typed.split()))
    if not match:
        return []
    return [Decimal(end.replace(",", ".")) for end in match.groups() if end]


def is_possible_rtp(percent: Decimal) -> bool:
    return LOWEST_RTP <= percent <= HIGHEST_RTP


def same(one: Claim, other: Claim) -> bool:
    """Whether their values say the same, as "99" and "99.00" do."""
    if one.value == other.value:
        return True
    if one.kind != "rtp":
        return False
    ends = rtp_ends(one.value)
    return bool(ends) and ends == rtp_ends(other.value)


def currency(kind: str, value: str) -> str:
    """That of a limit. Other facts have none."""
    if kind not in ("max_bet", "max_win"):
        return ""
    return value.partition(" ")[2]


def _plain(number: Decimal) -> str:
    return f"{number.normalize():f}"


def _rtp(text: str) -> str | None:
    ends = rtp_ends(text)
    if not ends or not all(map(is_possible_rtp, ends)):
        return None
    return "..".join(map(_plain, sorted(set(ends))))


def _amount(text: str) -> str | None:
    """A mark before exactly three digits groups thousands, as in "5,000". A lone point is always decimal."""
    grouped = _GROUPED.match(text)
    if grouped and not re.fullmatch(r"[0-9]+\.[0-9]{3}", text):
        text = grouped[0].replace(grouped[1], "") + text[grouped.end() :]
    if not re.fullmatch(r"[0-9]{1,15}(?:[.,][0-9]{1,12})?", text):
        return None
    return _plain(Decimal(text.replace(",", ".")))


def _count(text: str) -> str | None:
    if not _GROUPED.fullmatch(text) and not re.fullmatch("[0-9]{1,15}", text):
        return None
    return str(int(re.sub("[^0-9]", "", text)))


def _sum(text: str) -> str | None:
    """A lone `$` is refused, since it is the very thing that needs correcting."""
    match = _SUM.fullmatch(_NO_CENTS.sub("", text).replace("’", "'"))
    if not match:
        return None
    scale = _SCALE.match(match["after"])
    after = match["after"][scale.end() :] if scale else match["after"]
    words = (match["before"] + after).upper().replace(" ", "")
    currency = _SYMBOLS.get(words) or _NAMES.get(words) or words.strip("$")
    if scale and re.fullmatch(r"[0-9]+,[0-9]{3}", match["amount"]):
        return None  # "1,250 M€" is as likely a French 1.25 million as an English 1250
    if currency in _IN_CENTS and not scale and _GROUPED.fullmatch(match["amount"]):
        amount = _count(match["amount"])
    else:
        amount = _amount(match["amount"])
    if amount is None or not re.fullmatch("[A-Z]{3,5}|SATOSHIS?", currency):
        return None
    if currency in ("BTC", "ETH") and re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", match["amount"]):
        return None  # "1,250 BTC" is as likely a French 1.25 as an English 1250
    if scale:
        amount = _plain(Decimal(amount) * _SCALES[scale[1].lower()])
    if currency in PARTS_OF_A_BITCOIN:
        return f"{_plain(Decimal(amount) / PARTS_OF_A_BITCOIN[currency])} BTC"
    return f"{amount} {currency}"


def _anchor(text: str) -> str | None:
    try:
        return parse_hash(text).hex()
    except ValueError:
        return None


def _salt_block(text: str) -> str | None:
    match = re.fullmatch(rf"({_NETWORK_CODE})?[ :#]*([0-9].*)", text.lower())
    if not match or not _count(match[2]):
        return None
    return f"{match[1] or 'bitcoin'}:{_count(match[2])}"


def _algorithm(text: str) -> str | None:
    match = re.fullmatch(r"(hmac)?[ _-]?sha[ _-]?(256|512)", text.lower())
    if not match:
        return None
    if match[1]:
        return f"hmac-sha{match[2]}"
    return f"sha{match[2]}"


def _deck_order(text: str) -> str | None:
    deck = text.upper().replace(",", " ").split()
    if sorted(deck) != sorted(rank + suit for rank in (*"23456789JQKA", "10") for suit in "DHSC"):
        return None
    return " ".join(deck)


def _shoe(text: str) -> str | None:
    if text.lower() in ("infinite", "infini"):
        return "infinite"
    match = re.fullmatch(r"([1-9][0-9]{0,2})(?: decks?| paquets?| jeux)?", text.lower())
    return match[1] if match else None


def _yes_or_no(text: str) -> str | None:
    return _YES_OR_NO.get(text.lower())


def _double_on(text: str) -> str | None:
    """A spreadsheet takes 9-11 for the ninth of November, and writes it back as a date."""
    if text.lower() in ("any", "toutes"):
        return "any"
    match = re.fullmatch(r"0?(9|10)(?:(?: à | to |[-–/])11(?:/[0-9]{2,4})?|-nov\.?)|[0-9]{4}-11-0?(9|10)", text.lower())
    return f"{match[1] or match[2]}-11" if match else None


def _odds(text: str) -> str | None:
    """A spreadsheet takes 3:2 for a time of day, and writes it back as 03:02:00."""
    match = re.fullmatch(r"0?([1-9][0-9]?) ?(?::|to|pour) ?0?([1-9][0-9]?)(?::00)?", text.lower())
    return f"{match[1]}:{match[2]}" if match else None


_READERS: dict[str, Callable[[str], str | None]] = {
    "rtp": _rtp,
    "max_bet": _sum,
    "max_win": _sum,
    "chain_length": _count,
    "anchor": _anchor,
    "salt": str,
    "salt_block": _salt_block,
    "algorithm": _algorithm,
    "deck_order": _deck_order,
    "first_nonce": _count,
    "shoe": _shoe,
    "hit_soft_17": _yes_or_no,
    "peek": _yes_or_no,
    "double_on": _double_on,
    "double_after_split": _yes_or_no,
    "one_card_to_split_aces": _yes_or_no,
    "surrender": _yes_or_no,
    "blackjack_pays": _odds,
}
KINDS = tuple(_READERS)
