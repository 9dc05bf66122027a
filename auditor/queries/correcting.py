"""Records the user's corrections, and the facts of their own columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from difflib import get_close_matches
from typing import Any

from auditor import profiles
from auditor.errors import InputError
from auditor.messages import ENGLISH, Phrase
from auditor.parsing.files import dated_copies
from auditor.parsing.text import excerpt
from auditor.pipeline import stages
from auditor.profiles import fact_values
from auditor.profiles.corrections import OWN, REMOVED
from auditor.profiles.facts import Fact
from auditor.queries import naming, tables, terms
from auditor.records import Claim
from auditor.reports.tables import casinos, claim_cells
from auditor.reports.tables.casino_record import SIDE_BETS, CasinoRecord
from auditor.reports.tables.model import Cells, spelling
from auditor.store import claims
from auditor.workspace import Workspace

ALL_GAMES = "all"
LONGEST_TEXT = 1000
LONGEST_COLUMN_NAME = 60
_EDGES = ("house_edge", "edge")
_FRENCH_EDGES = ("avantage", "avantage de la maison")
_AMBIGUOUS_COMMA = re.compile(r"^\s*(?P<left>[1-9]\d{0,2}),(?P<right>\d{3})\s*(btc|eth|bitcoin|k|m)", re.IGNORECASE)

_Subject = tuple[str, str, str | None]
"""A casino, a kind of fact and a game."""


@dataclass(frozen=True)
class Typed:
    """A correction as the user gave it."""

    casino: str
    kind: str
    value: str
    game: str | None = None
    source: str | None = None
    read_on: date | None = None
    quote: str = ""
    new_column: bool = False
    place: str | None = None
    """Its cell, if it comes from a spreadsheet."""


@dataclass(frozen=True)
class Corrected:
    casino: str
    name: str
    kind: str
    game: str | None
    value: str | None
    """None if a correction was taken back, and empty if the fact was removed."""
    before: str | None = None
    games_apart: Sequence[str] = ()
    """For a fact about all games: those that keep a value of their own."""
    new_column: bool = False
    """Whether it is the first value in a column of the user's own."""

    def to_json(self) -> dict[str, Any]:
        return {**vars(self), "kind": self.kind.removeprefix(OWN)}

    def worded(self, cells: Cells) -> str:
        language = cells.language
        subject = f"{self.name}, {claim_cells.subject(cells, self.game, self.kind)}"
        if self.value is None:
            return language.text("fact.taken_back", subject=subject)
        if self.value == REMOVED:
            return language.text("fact.removed", subject=subject)
        value = claim_cells.value(cells, Claim(self.kind, self.game, self.value)).text
        sentence = language.text("fact.set", subject=subject, value=value)
        if self.before not in (None, self.value):
            before = claim_cells.value(cells, Claim(self.kind, self.game, self.before or "")).text
            sentence = language.text("fact.corrected", subject=subject, value=value, before=before)
        if self.games_apart:
            sentence += " " + language.text("fact.games_apart", games=", ".join(map(language.game, self.games_apart)))
        if self.new_column:
            sentence += " " + language.text("fact.new_column", column=self.kind.removeprefix(OWN))
        return sentence


def set_facts(workspace: Workspace, given: Sequence[Typed]) -> list[Corrected]:
    """All are recorded, or none."""
    if not given:
        return []
    known = _Known(workspace)
    checked = []
    values: dict[_Subject, str] = {}
    for typed in given:
        try:
            record = known.record(typed.casino)
            correction = _correction(typed, record, known)
            is_repeated = (record.casino.slug, correction.kind, correction.game) in values
            _refuse_a_second_value(values, record, correction)
            if not is_repeated:
                checked.append((record, correction))
        except InputError as problem:
            if typed.place is None:
                raise
            raise InputError(Phrase("editors.at", place=typed.place, problem=problem.args[0])) from None

    _store(workspace, checked)
    return [_corrected(record, correction, known) for record, correction in checked]


def _store(workspace: Workspace, checked: Sequence[tuple[CasinoRecord, Claim]]) -> None:
    references = {record.casino.slug: record.casino.reference for record, _ in checked}
    # A record's own profile lacks the facts that were removed, so the whole one is loaded.
    concerned = {slug: profiles.load(reference, workspace) for slug, reference in references.items()}
    with stages.start(workspace, "fact") as pipeline:
        for slug in concerned:
            pipeline.hold(slug)
        with pipeline.database.transaction() as session:
            now = workspace.clock()
            for casino in concerned.values():
                claims.record_profile(session, casino, now)  # so that what is corrected is on record
            for record, correction in checked:
                claims.correct(session, record.casino.slug, correction, now)


def _refuse_a_second_value(values: dict[_Subject, str], record: CasinoRecord, correction: Claim) -> None:
    """`values` holds those of the rows above."""
    subject = record.casino.slug, correction.kind, correction.game
    first = values.setdefault(subject, correction.value)
    if first != correction.value:
        raise InputError(Phrase("fact.two_values", first=excerpt(first), second=excerpt(correction.value)))


def remove_fact(workspace: Workspace, casino: str, kind: str, game: str | None) -> Corrected:
    """For what a page was read to say, or a profile's claim. What follows from a chain or a scheme stays."""
    known = _Known(workspace)
    record = known.record(casino)
    if naming.is_the_name(kind):
        raise InputError(Phrase("fact.name_stays", casino=record.casino.slug))
    kind = known.existing_kind(kind)
    game = _game_to_remove(record, kind, game)
    _store(workspace, [(record, Claim(kind, game, REMOVED))])
    return Corrected(record.casino.slug, record.profile.name, kind, game, REMOVED)


def _game_to_remove(record: CasinoRecord, kind: str, typed: str | None) -> str | None:
    """A removal would replace the user's own value, which could not be brought back. So that is refused."""
    stated: list[Claim | Fact] = [*record.claims, *record.profile.claims]
    games = list(dict.fromkeys(each.game for each in stated if each.kind == kind))
    removed = [each.game for each in record.removals if each.kind == kind]
    corrected = [each.correction.game for each in record.corrections if each.correction.kind == kind]
    every_game = list(dict.fromkeys([*games, *removed, *corrected]))
    about = {"casino": record.casino.slug, "kind": terms.in_a_message(kind)}
    if not every_game:
        raise InputError(Phrase("fact.nothing_to_remove", **about))

    choices = ", ".join(f"--game {each or ALL_GAMES}" for each in every_game)
    if typed is None and len(every_game) > 1:
        raise InputError(Phrase("fact.remove_which", choices=choices, **about))
    game = _game(typed, record, every_game)
    if game in corrected:
        raise InputError(Phrase("fact.remove_your_own", **about))
    if game in games:
        return game
    if game in removed:
        raise InputError(Phrase("fact.already_removed", **about))
    raise InputError(Phrase("fact.not_on_record_for_it", choices=choices, **about))


def unset_fact(workspace: Workspace, casino: str, kind: str, game: str | None) -> Corrected:
    known = _Known(workspace)
    record = known.record(casino)
    kind = known.existing_kind(kind)
    made = [*(each.correction for each in record.corrections), *record.removals]
    corrected_games = [each.game for each in made if each.kind == kind]
    about = {"casino": record.casino.slug, "kind": terms.in_a_message(kind)}
    if not corrected_games:
        raise InputError(Phrase("fact.no_correction", **about))
    choices = ", ".join(f"--game {each or ALL_GAMES}" for each in corrected_games)
    if game is None and len(corrected_games) > 1:
        raise InputError(Phrase("fact.which_game", choices=choices, **about))
    game = _game(game, record, corrected_games)
    if game not in corrected_games:
        raise InputError(Phrase("fact.not_that_game", choices=choices, **about))
    with stages.start(workspace, "fact") as pipeline:
        pipeline.hold(record.casino.slug)
        with pipeline.database.transaction() as session:
            claims.take_back(session, record.casino.slug, kind, game, workspace.clock())
    return Corrected(record.casino.slug, record.profile.name, kind, game, None)


class _Known:
    """The casinos and the kinds of fact that a correction may name."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        every_record = tables.records(workspace, tables.every_casino(workspace))
        self._by_slug = {record.casino.slug: record for record in every_record}
        self._kinds = {spelling(kind): kind for kind in fact_values.KINDS}
        for column in casinos.own_columns(every_record):
            self._kinds[spelling(column)] = OWN + column
        self.new_columns: set[str] = set()
        """Those that have been made, and not yet announced."""

    def record(self, name: str) -> CasinoRecord:
        if name in self._by_slug:
            return self._by_slug[name]
        return tables.records(self.workspace, [profiles.load(name, self.workspace)])[0]

    def key_of(self, typed: str) -> str:
        """A column of the user's own keeps its name, even one that is our French for something else."""
        if spelling(typed) in self._kinds:
            return typed
        if spelling(typed) in map(spelling, _FRENCH_EDGES):
            return "house_edge"
        return terms.key_of(typed, [*fact_values.KINDS, *casinos.ALL_COLUMNS])

    def existing_kind(self, typed: str) -> str:
        """A house edge is kept as an RTP."""
        name = self.key_of(typed)
        return self.kind("rtp" if name in _EDGES else name, may_be_new=False, if_unknown="fact.no_such_kind")

    def kind(self, name: str, may_be_new: bool, if_unknown: str = "fact.unknown_kind") -> str:
        if spelling(name) in self._kinds:
            return self._kinds[spelling(name)]
        if spelling(name) in map(spelling, casinos.ALL_COLUMNS):
            raise InputError(Phrase("fact.computed", kind=name))
        if may_be_new and 0 < len(name.strip()) <= LONGEST_COLUMN_NAME:
            column = OWN + " ".join(name.split())
            self._kinds[spelling(name)] = column
            self.new_columns.add(column)
            return column
        names = [kind.removeprefix(OWN) for kind in self._kinds.values()]
        choices = get_close_matches(name.lower(), names, n=1) or names
        raise InputError(Phrase(if_unknown, kind=excerpt(name), choices=", ".join(choices)))


def _correction(typed: Typed, record: CasinoRecord, known: _Known) -> Claim:
    if max(len(typed.value), len(typed.quote)) > LONGEST_TEXT:
        raise InputError(Phrase("fact.too_long", limit=LONGEST_TEXT))
    name = known.key_of(typed.kind)
    is_edge = spelling(name) in map(spelling, _EDGES)
    kind = "rtp" if is_edge else known.kind(name, typed.new_column)
    games_on_record = [game for game, each in record.subjects() if each == kind]
    if kind in casinos.BLACKJACK_RULES:
        games_on_record = ["blackjack"]
    return Claim(
        kind,
        _game(typed.game, record, games_on_record),
        _value(kind, typed.value, is_edge),
        quote=typed.quote,
        source=typed.source or "",
        last_seen=dated_copies.as_of(typed.read_on, known.workspace.clock()),
    )


def _value(kind: str, typed: str, is_edge: bool) -> str:
    if kind.startswith(OWN):
        if not typed.strip():
            raise InputError(Phrase("fact.empty"))
        return " ".join(typed.split())
    text = typed
    if is_edge:
        text = "..".join(str(100 - end) for end in fact_values.rtp_ends(typed))
    value = fact_values.read(kind, text)
    if value is None and kind in ("max_bet", "max_win") and re.fullmatch(r"[\d\s.,kKmM]*\$[\d\s.,kKmM]*", typed):
        raise InputError(Phrase("fact.which_dollar", value=excerpt(typed)))
    if value is None and kind in ("max_bet", "max_win") and " / " in typed:
        raise InputError(Phrase("fact.one_sum", value=excerpt(typed)))
    ambiguous = _AMBIGUOUS_COMMA.search(typed)
    if value is None and kind in ("max_bet", "max_win") and ambiguous:
        raise InputError(Phrase("fact.ambiguous_comma", value=excerpt(typed), **ambiguous.groupdict()))
    if value is None:
        kind = "house_edge" if is_edge else kind
        example = _EXAMPLES.get(kind) or Phrase("fact.example.yes_or_no")
        if kind in ("rtp", "house_edge", "shoe", "double_on"):
            example = Phrase(f"fact.example.{kind}")
        named = terms.in_a_message(kind)
        raise InputError(Phrase("fact.bad_value", value=excerpt(typed), kind=named, example=example))
    return value


def is_all_games(typed: str) -> bool:
    return spelling(typed) in (ALL_GAMES, "all-games", "tous", "tous-les-jeux", "")


def _game(typed: str | None, record: CasinoRecord, games_on_record: Sequence[str | None]) -> str | None:
    """With no game named, it is the one game that has such a fact, or else all games."""
    if typed is None:
        return games_on_record[0] if len(games_on_record) == 1 else None
    if is_all_games(typed):
        return None
    usual = [key.removeprefix("game.") for key in ENGLISH.catalogue if key.startswith("game.")]
    offered = [offer.game for offer in record.profile.games]
    claimed = [game for game, _ in record.subjects() if game]
    claimed += [each.game for each in record.removals if each.game]
    games = list(dict.fromkeys([*record.profile.own_games, *offered, *claimed, *usual, *SIDE_BETS]))
    game = terms.game_of(typed)
    if game in games:
        return game
    choices = get_close_matches(game, games, n=1) or games
    raise InputError(Phrase("fact.unknown_game", game=excerpt(typed), choices=", ".join(choices)))


def _corrected(record: CasinoRecord, correction: Claim, known: _Known) -> Corrected:
    column = correction.kind.removeprefix(OWN)
    earlier = record.ask(correction.kind, (correction.game,)).claims
    games_apart = []
    if correction.game is None:
        games_apart = [game for game, kind in record.subjects() if game and kind == column]
    before = earlier[0].value if earlier else None
    is_new = correction.kind in known.new_columns
    known.new_columns.discard(correction.kind)
    slug, name = record.casino.slug, record.profile.name
    return Corrected(slug, name, correction.kind, correction.game, correction.value, before, games_apart, is_new)


_EXAMPLES = {
    "max_bet": "5000 CAD",
    "max_win": "5000 CAD",
    "chain_length": "10000000",
    "anchor": "3f9a… (64, 128)",
    "salt": "0000…",
    "salt_block": "bitcoin:584500",
    "algorithm": "hmac-sha256, sha512",
    "deck_order": "2D 2H 2S 2C … AC",
    "first_nonce": "0, 1",
    "blackjack_pays": "3:2",
}
