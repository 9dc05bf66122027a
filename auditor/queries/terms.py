"""What a French editor reads, such as « gain maximal » or « Dés », can be typed in place of its key."""

import re
import unicodedata
from collections.abc import Collection

from auditor import messages
from auditor.messages import Language, Phrase
from auditor.profiles.corrections import OWN
from auditor.profiles.fields import game_name
from auditor.reports.tables.model import spelling

_KEY_AFTER_TERM = re.compile(r".*\((.+)\)")
_OTHER_NAMES = {
    "max_win": ("gain-max", "gain-maximum", "gains-max", "maximum-win", "max-payout"),
    "max_bet": ("mise-max", "mise-maximum", "maximum-bet", "max-stake"),
}


def with_key(key: str, language: Language) -> str:
    """A kind of fact. Its key is English, so another language gives its own term first: "gain maximal (max_win)"."""
    term = language.catalogue.get(f"kind.{key}")
    if term is None or language.code == "en":
        return key
    return f"{term} ({key})"


def in_a_message(kind: str) -> str:
    """A kind of fact, for a message that is worded later: its key in English, and its term in French."""
    if f"kind.{kind}" not in messages.ENGLISH.catalogue:
        return kind.removeprefix(OWN)
    return Phrase("fact.kind", name=kind, term=Phrase(f"kind.{kind}"))


def key_of(typed: str, keys: Collection[str]) -> str:
    """The kind of fact or the column that is meant. Text that names none of the keys is given back as it is."""
    by_spelling = {spelling(key): key for key in keys}
    if spelling(typed) in by_spelling:
        return typed
    after_term = _KEY_AFTER_TERM.fullmatch(unicodedata.normalize("NFKC", typed).strip())
    if after_term and spelling(after_term[1]) in by_spelling:
        return by_spelling[spelling(after_term[1])]
    french = messages.language("fr").catalogue
    wanted = spelling(typed).replace("trj", "rtp")
    for key in keys:
        if wanted.replace(".", "") in _OTHER_NAMES.get(key, ()):
            return key
        if wanted in (spelling(french.get(f"{group}.{key}", key)) for group in ("kind", "table.column")):
            return key
    return typed


def game_of(typed: str) -> str:
    """The game's usual name, from any spelling of it or from its French one."""
    for key, term in messages.language("fr").catalogue.items():
        if key.startswith("game.") and spelling(term) == spelling(typed):
            return key.removeprefix("game.")
    return game_name(typed)


def game(name: str, language: Language) -> str:
    """As it can be typed again: in English that is its key."""
    if language.code == "en":
        return name
    return language.catalogue.get(f"game.{name}", name)
