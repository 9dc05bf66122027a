"""The cells about a casino, by column."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from auditor.games.odds.blackjack import Solver
from auditor.messages import Phrase
from auditor.messages.wording import Number
from auditor.parsing.claims.bounds import reversed_bound
from auditor.profiles.facts import Offer
from auditor.profiles.inheritance import FOR_ALL_GAMES
from auditor.records import Claim, Period
from auditor.reports import filters
from auditor.reports.tables import claim_cells, quotes
from auditor.reports.tables.casino_record import CHAIN_FACTS, SIDE_BETS, CasinoRecord, Games
from auditor.reports.tables.model import OUR_AUDIT, Cell, Cells, Citation


@dataclass(frozen=True)
class CasinoRow:
    """A casino, and the games that the row is about."""

    cells: Cells
    record: CasinoRecord
    games: Games

    def column(self, key: str) -> Cell:
        """A key that names no other column is a kind of claim, or a column of the user's own."""
        if key in _COLUMNS:
            return _COLUMNS[key](self)
        if key in _AUDIT_COLUMNS:
            return self._audited(key)
        side_bet = key.removesuffix("_edge")
        if side_bet in SIDE_BETS:
            return replace(self, games=(side_bet,)).house_edge()
        return self._claimed(self.record.kind_of(key))

    @property
    def _main_game(self) -> str:
        return self.games[0] or ""

    def _not_checked(self) -> Cell:
        return self.cells.unknown("not-checked")

    def casino(self) -> Cell:
        return Cell(self.record.profile.name, self.record.casino.slug)

    def game(self) -> Cell:
        game = self.games[0]
        if game is None:
            return replace(self.cells.term("all_games"), value=None)
        return Cell(self.cells.language.game(game), game)

    def _offer(self, by_studio: bool) -> Offer | None:
        for offer in self.record.profile.games:
            if offer.game in self.games and bool(offer.studio) == by_studio:
                return offer
        return None

    def _method_citation(self) -> Citation | None:
        """Where the game's scheme or chain comes from."""
        profile = self.record.profile
        scheme = profile.scheme_for(self._main_game)
        if scheme:
            citation = self.record.cite_table(scheme.source_of_draw(self._main_game))
            return quotes.for_value(citation, "algorithm", scheme.algorithm or "seed")
        chain = profile.newest_chain(self._main_game)
        if chain is None:
            return None
        return quotes.for_value(self.record.cite_table(chain), "algorithm", chain.link.partition("-")[0])

    def system(self) -> Cell:
        """As the profile describes it, or else as its scheme or chain implies."""
        offer = self._offer(by_studio=False)
        if offer:
            described = offer.system_in(self.cells.language.code)
            if described:
                citation = self.record.cite_table(offer)
                return Cell(described, offer.system_in("en"), citation=citation)
        scheme = self.record.profile.scheme_for(self._main_game)
        if scheme and scheme.algorithm:
            key = "system.beacon" if scheme.rules_of(self._main_game).beacon else "system.seeds"
            algorithm = claim_cells.algorithm_name(scheme.algorithm)
            return self.cells.term(key, algorithm=algorithm).cited(self._method_citation())
        chain = self.record.profile.newest_chain(self._main_game)
        if chain and chain.link_guessed:
            return self.cells.term("system.some_chain").cited(self._method_citation())
        if chain:
            link = claim_cells.algorithm_name(chain.link.partition("-")[0])
            return self.cells.term("system.chain", link=link).cited(self._method_citation())
        return self._not_checked()

    def verifiable(self) -> Cell:
        level = self.record.profile.verifiable(self._main_game)
        cell = self.cells.term(f"verifiable.{level}")
        if level == "nothing":
            return cell
        return cell.cited(self._method_citation())

    def studio(self) -> Cell:
        offer = self._offer(by_studio=True)
        if offer is None or not offer.studio:
            return self._not_checked()
        return Cell(offer.studio, offer.studio, citation=self.record.cite_table(offer))

    def title(self) -> Cell:
        offer = self._offer(by_studio=True)
        if offer is None or not offer.title:
            return self._not_checked()
        return Cell(offer.title, offer.title, citation=self.record.cite_table(offer))

    def house_edge(self) -> Cell:
        return self._claimed("rtp", as_edge=True)

    def derived_rtp(self) -> Cell:
        return self._derived(as_edge=False)

    def derived_edge(self) -> Cell:
        return self._derived(as_edge=True)

    def _derived(self, as_edge: bool) -> Cell:
        if self._main_game == "blackjack":
            return self._derived_from_rules(as_edge)
        derived = self.record.derived.get(self._main_game)
        if derived is None:
            return self._not_checked()
        rtp = derived.headline.rtp
        conditions = []
        if derived.assumption == "crash_varies":
            conditions.append(_condition("at_2x"))
        elif derived.varies and derived.headline is derived.worst:
            conditions.append(_condition("worst_setting"))
        elif derived.varies and derived.assumption == "baccarat":
            conditions.append(_condition("best_bet"))
        if not derived.confirmed:
            conditions.append(_condition("unconfirmed"))
        if derived.scheme:
            source = derived.scheme.source_of_prices(self._main_game)
        else:
            source = self.record.source_of_era(self._main_game)
        return self._qualified(self._return_cell(rtp, as_edge, self.record.cite_table(source)), conditions)

    def _return_cell(self, rtp: Number, as_edge: bool, citation: Citation | None) -> Cell:
        """A figure that we worked out is quoted only where the source gives the same."""
        if citation:
            citation = quotes.for_value(citation, "rtp", f"{100 * float(rtp):.8f}")
        return self.cells.return_or_edge(1 - rtp if as_edge else rtp).cited(citation)

    def _derived_from_rules(self, as_edge: bool) -> Cell:
        """A blackjack figure is shown only if some of the table's rules are on record."""
        rtp = self._blackjack_rtp()
        if rtp is None:
            return self._not_checked()
        cell = self._return_cell(rtp, as_edge, self.record.source_of_blackjack_table)
        if self.record.assumed_blackjack_rules:
            return self._qualified(cell, [_condition("some_rules_assumed")])
        return cell

    def _blackjack_rtp(self) -> Number | None:
        """The scheme's, if its rules are those on record. Others are solved afresh, which needs an infinite shoe."""
        rules = self.record.blackjack_table
        if rules is None:
            return None
        of_scheme = self.record.blackjack_rules
        if of_scheme and of_scheme.build() == rules and "blackjack" in self.record.derived:
            return self.record.derived["blackjack"].headline.rtp
        if [claim.value for claim in self.record.ask("shoe", ("blackjack",)).claims] != ["infinite"]:
            return None
        return 1 - Solver(rules).house_edge()

    def _audited(self, key: str) -> Cell:
        period = self.record.period
        if period is None:
            return self._not_checked()
        cell = _AUDIT_COLUMNS[key](self, period)
        return cell.cited(Citation(OUR_AUDIT, "user", period.until.date()))

    def verdict(self, period: Period) -> Cell:
        if period.verdict == "unverified" and "blocked" in period.attention:
            return self.cells.unknown("blocked")
        conditions = []
        if period.rests_on_user_file:
            conditions.append(_condition("user_file_only"))
        if period.rounds and not period.observed:
            conditions.append(_condition("known_rounds_only"))
        cell = Cell(self.cells.language.text(f"verdict_name.{period.verdict}"), period.verdict)
        return self._qualified(cell, conditions)

    def rounds(self, period: Period) -> Cell:
        return self.cells.number(period.rounds)

    def attention(self, period: Period) -> Cell:
        return Cell(filters.attention(period, self.cells.language), ", ".join(period.attention))

    def checked(self, period: Period) -> Cell:
        day = period.until.date().isoformat()
        return Cell(day, day)

    def _claimed(self, kind: str, as_edge: bool = False) -> Cell:
        answer = self.record.ask(kind, self.games)
        if answer.state != "known":
            scheme = self.record.profile.scheme_for(self._main_game)
            if kind in CHAIN_FACTS and scheme and scheme.replayable:
                return Cell(filters.NOTHING)  # a seed-pair game has no chain
            return self.cells.unknown(answer.state, answer.citation)
        shown = [self._claim_cell(claim, as_edge) for claim in answer.claims]
        if answer.later:
            now_given = self._claim_cell(answer.later[-1], as_edge).text
            caution = "corrected_and_another_page" if answer.later_is_on_another_page else "page_changed"
            shown[0] = self._qualified(shown[0], [self.cells.text(f"condition.{caution}", value=now_given)])
        if answer.rival:
            elsewhere = self._claim_cell(answer.rival, as_edge).text
            shown[-1] = self._qualified(shown[-1], [self.cells.text("condition.another_page", value=elsewhere)])
        if answer.missing_on:
            not_found = self.cells.text("condition.no_longer_read", day=str(answer.missing_on))
            shown[-1] = self._qualified(shown[-1], [not_found])
        if len(shown) == 1:
            return shown[0].cited(answer.citation)
        text = " / ".join(cell.text for cell in shown)
        return Cell(text, [cell.value for cell in shown], citation=answer.citation)

    def _claim_cell(self, claim: Claim, as_edge: bool) -> Cell:
        if as_edge:
            cell = claim_cells.house_edge(self.cells, claim)
            condition = reversed_bound(claim.condition)
        else:
            cell = claim_cells.value(self.cells, claim)
            condition = claim.condition
        if claim.approximate:
            cell = replace(cell, text=self.cells.language.text("site.about", value=cell.text), pattern=None)

        conditions = []
        if condition:
            conditions.append(condition)
        if claim.game is None and self.games[0] is not None and claim.kind in FOR_ALL_GAMES:
            conditions.append(_condition("all_games"))
        return self._qualified(cell, conditions)

    def _qualified(self, cell: Cell, conditions: Sequence[str]) -> Cell:
        if not conditions:
            return cell
        words = ", ".join(self.cells.language.phrase(condition) for condition in conditions)
        words = claim_cells.in_house_currency(self.cells, words)
        return replace(cell, text=f"{cell.text} ({words})", pattern=None)


def _condition(name: str) -> Phrase:
    return Phrase(f"table.condition.{name}")


_COLUMNS: dict[str, Callable[[CasinoRow], Cell]] = {
    "casino": CasinoRow.casino,
    "game": CasinoRow.game,
    "system": CasinoRow.system,
    "verifiable": CasinoRow.verifiable,
    "studio": CasinoRow.studio,
    "title": CasinoRow.title,
    "house_edge": CasinoRow.house_edge,
    "derived_rtp": CasinoRow.derived_rtp,
    "derived_edge": CasinoRow.derived_edge,
}
_AUDIT_COLUMNS: dict[str, Callable[[CasinoRow, Period], Cell]] = {
    "verdict": CasinoRow.verdict,
    "rounds": CasinoRow.rounds,
    "attention": CasinoRow.attention,
    "checked": CasinoRow.checked,
}
"""The columns that need a verification."""
