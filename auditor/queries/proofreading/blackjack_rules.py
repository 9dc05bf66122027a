"""The blackjack rules that a piece of text names, where they depart from the usual ones."""

import re
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

from auditor.games.blackjack_hand import Rules
from auditor.games.odds.blackjack import Solver

_AFTER_SPLIT = (
    r"(doubl\w+[ -](\w+ ){0,2}(after|apres)[ -](a |une |la |le |un |you |avoir )?(split|separ|partage)\w*|\bdas\b)"
)
_FORBIDS = (
    r"\b(no|not|without|sans|pas|cannot|can't|remov\w+|los[ei]\w*|drop\w*|tak\w+ away|take|disallow\w*|forbid\w*|ban\w*"
    r"|interdi\w+|supprim\w+|retir\w+|enlev\w+|perd\w+|priv\w+|refus\w+|impossib\w+|absence)"
)
_FORBIDDEN = r"(not|no(?! \w)|non|forbidden|banned|disallowed|removed|interdit|refuse|supprime|impossible)\b"
_SOFT_17 = r"(soft[ -]17|17 (souple|soft|doux))"
_ONLY = r"\b(only|limit\w+|restrict\w+|restreint\w*|seul\w*|uniquement|reserv\w+|que sur)\b"
_NINE_TO_ELEVEN = r"\b9(, 10,?)? ?(-|–|to|through|a|or|ou|and|et) ?11\b"
_TEN_OR_ELEVEN = r"(?<!9, )\b10 ?(-|–|/|to|a|or|ou|and|et) ?11\b"


def _doubling_only_on(totals: str) -> re.Pattern[str]:
    """Without a word such as "only", it is advice on when to double."""
    gap = r"[^.|;]{0,30}?"
    return re.compile(rf"doubl{gap}({_ONLY}{gap}{totals}|{totals} {_ONLY})|{_ONLY}{gap}doubl{gap}{totals}")


CHANGES: dict[str, tuple[re.Pattern[str], dict[str, Any]]] = {
    "hit_soft_17": (
        re.compile(
            rf"\bh17\b|\b(hit|tir|draw|pioch)\w* ([\w']+ ){{0,3}}{_SOFT_17}|{_SOFT_17}\W+(\w+ ){{0,2}}(hit|tir)"
            rf"|\b(combin|add|pair)\w* the {_SOFT_17} rule"
        ),
        {"hit_soft_17": True},
    ),
    "no_double_after_split": (
        re.compile(
            rf"{_FORBIDS} (\S+ ){{0,4}}{_AFTER_SPLIT}|{_AFTER_SPLIT}[ :]+(is |est )?{_FORBIDDEN}|\bndas\b"
            r"|doubl\w+ (est )?(interdit|impossible|refuse) apres"
        ),
        {"double_after_split": False},
    ),
    "six_to_five": (
        re.compile(
            r"(?<!instead of )(?<!than )(?<!not )(?<!pas )(?<!lieu de )\b(6|six)( ?[:/] ?|[ -](to|for|pour"
            r"|contre)[ -])(5|five|cinq)\b"
        ),
        {"blackjack_pays": Fraction(6, 5)},
    ),
    "surrender": (
        re.compile(r"(?<!no )(?<!sans )(?<!pas d')(?<!without )(?<!ni )\b(surrender|abandon(ner)?\b)"),
        {"surrender": True},
    ),
    "no_peek": (
        re.compile(
            r"\b(no[ -]peek|no[ -]hole|(not|n't|never) (peek|check)|enhc)|n't (peek|check)|ne (verifie|regarde) pas"
            r"|(absence de|pas de|sans) (verification|carte cachee)"
        ),
        {"peek": False},
    ),
    "double_9_to_11": (_doubling_only_on(_NINE_TO_ELEVEN), {"double_on": "9-11"}),
    "double_10_or_11": (_doubling_only_on(_TEN_OR_ELEVEN), {"double_on": "10-11"}),
    "hit_split_aces": (
        re.compile(
            r"(?<!no )(?<!not )(?<!n't )(?<!pas )(?<!pas de )(?<!sans )(?<!impossible de )(?<!interdit de )"
            r"\b(hit|hitting|tirer|tirage( autorise| permis)?) (to |on |sur )?(des |les |your )?(split aces|as separes)"
            rf"(?![ :]+(is |est )?{_FORBIDDEN})"
        ),
        {"one_card_to_split_aces": False},
    ),
}
COMMON_CHANGES = ("hit_soft_17", "no_double_after_split", "six_to_five", "surrender", "no_peek")
"""Those that writers call by many names."""
_TOPICS = {
    "hit_soft_17": re.compile(_SOFT_17),
    "no_double_after_split": re.compile(r"(after|apres) (\w+ )?(split|separ|partage)|\bdas\b"),
    "surrender": re.compile(r"\b(surrender|abandon\b)"),
    "no_peek": re.compile(r"\b(peek|hole card|carte cachee)"),
}


def touched_in(text: str) -> list[str]:
    """Also those that it only speaks of, without saying which way they go."""
    return list(dict.fromkeys(named_in(text) + [name for name, words in _TOPICS.items() if words.search(text)]))


def named_in(text: str) -> list[str]:
    return [name for name, (words, _) in CHANGES.items() if words.search(text)]


@lru_cache(maxsize=1024)
def without_changes(text: str) -> str:
    for words, _ in CHANGES.values():
        text = words.sub("", text)
    return text


def edge(rules: Rules, changes: Iterable[str] = ()) -> Fraction:
    """In percent, on an infinite shoe."""
    return _solved(changed(rules, changes))


def changed(rules: Rules, changes: Iterable[str]) -> Rules:
    for name in changes:
        rules = replace(rules, **CHANGES[name][1])
    return rules


@cache
def _solved(rules: Rules) -> Fraction:
    return 100 * Fraction(Solver(rules).house_edge())
