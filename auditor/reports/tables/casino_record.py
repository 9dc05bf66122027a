"""What is known of one casino at one time, and which source a cell should follow."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property

from auditor.games.blackjack import BlackjackGameRules, Rules
from auditor.games.odds import side_bets
from auditor.messages import Phrase
from auditor.profiles import Casino, fact_values, returns
from auditor.profiles.corrections import OWN, Reach
from auditor.profiles.facts import Fact, Sourced
from auditor.profiles.omissions import Omission
from auditor.profiles.profile import Profile
from auditor.profiles.returns import GameReturn
from auditor.profiles.schemes import RULE_KEYS, BlackjackRules, Scheme
from auditor.records import Claim, Origin, Period
from auditor.reports.tables import implied_facts, other_pages, quotes
from auditor.reports.tables.claim_citations import cite_claim, cite_correction, with_rival
from auditor.reports.tables.model import THE_PROFILE, Citation, State

SIDE_BETS = tuple(side_bets.BETS)
CHAIN_FACTS = ("anchor", "chain_length", "salt_block")

Games = Sequence[str | None]
"""None stands for all games."""


@dataclass(frozen=True)
class Answer:
    state: State
    claims: Sequence[Claim] = ()
    citation: Citation | None = None
    later: Sequence[Claim] = ()
    """If the answer is the user's correction: the other values that a page has given since."""
    rival: Claim | None = None
    """Another value that another of the casino's pages gives."""
    missing_on: date | None = None
    """If we did not find the fact in a newer copy of its page: the day of that copy."""

    @property
    def later_is_on_another_page(self) -> bool:
        return bool(self.later and self.citation and self.citation.against_another_page)


@dataclass(frozen=True)
class PageAttempt:
    """How the last attempt to read a page went."""

    status: str
    day: date


@dataclass(frozen=True)
class CasinoRecord:
    casino: Casino
    claims: Sequence[Claim] = ()
    """Those that stood on a crawled or imported page."""
    attempts: Mapping[str, PageAttempt] = field(default_factory=dict)
    """By the source's name."""
    period: Period | None = None
    corrections: Sequence[Reach] = ()
    omissions: Sequence[Omission] = ()
    guides: bool = True
    """Whether a fact that rests on a guide alone counts."""
    removals: Sequence[Claim] = ()
    """The corrections by which the user removed a fact. The other fields are already without it."""

    @property
    def profile(self) -> Profile:
        return self.casino.profile

    @cached_property
    def derived(self) -> dict[str, GameReturn]:
        """By game, the version in use."""
        current = {}
        for version in returns.of_profile(self.profile):
            if version.until is None and version.game not in current:
                current[version.game] = version
        return current

    def cite(self, source: str | None, origin: Origin) -> Citation:
        """Something that the profile says. It dates from when the profile's facts were gathered.

        A user's correction to a built-in profile dates from when their file was edited.
        """
        if origin == "user" and self.casino.overrides:
            day = self.casino.edited or self.profile.gathered
        else:
            day = self.profile.gathered or self.casino.edited
        return Citation(source or THE_PROFILE, origin, day)

    def cite_table(self, table: Sourced) -> Citation:
        """One table of the profile, which may say when it was read, and in what words."""
        citation = self.cite(table.source, table.source_kind)
        return replace(
            citation,
            date=table.read_on or citation.date,
            quote=table.quote,
            unquoted=table.unquoted,
            undated_copy=table.undated_copy,
            guide_only=table.guide_only,
            copy_at=table.copy_at,
        )

    def _implied_answer(self, claim: Claim, table: Sourced) -> Answer:
        return Answer("known", [claim], quotes.for_value(self.cite_table(table), claim.kind, claim.value))

    def source_of_era(self, game: str, kind: str = "formula") -> Sourced:
        """Where a fact of the game's newest era comes from."""
        era = self.profile.newest_era(game)
        for chain in self.profile.chains_for(game):
            if era and any(era is each for each in chain.eras):
                return chain.source_of_fact(kind, era)
        return Sourced()

    @property
    def blackjack_rules(self) -> BlackjackRules | None:
        """Those of the profile's scheme."""
        scheme = self.profile.scheme_for("blackjack")
        if scheme is None:
            return None
        game = scheme.rules_as("blackjack", BlackjackGameRules)
        return game.rules if game else None

    @property
    def stated_blackjack_rules(self) -> dict[str, Answer]:
        """By key, each rule that the user, a page or the profile gives."""
        answers = {key: self.ask(key, ("blackjack",)) for key in RULE_KEYS}
        return {key: answer for key, answer in answers.items() if answer.claims}

    @cached_property
    def blackjack_table(self) -> Rules | None:
        """Those rules, with the usual ones for the rest. None if none is given, or if one cannot be read."""
        values = {key: answer.claims[0].value for key, answer in self.stated_blackjack_rules.items()}
        if not values:
            return None
        try:
            return BlackjackRules.model_validate(values).build()
        except ValueError:
            return None

    @property
    def source_of_blackjack_table(self) -> Citation | None:
        """That of a rule which the user or a page gives, if there is one, since a figure then follows from it."""
        answers = list(self.stated_blackjack_rules.values())
        corrected = [each.correction for each in self.corrections]
        by_the_user = [answer for answer in answers if answer.claims[0] in corrected]
        by_a_page = [answer for answer in answers if answer.claims[0].last_seen]
        return next((answer.citation for answer in by_the_user + by_a_page + answers), None)

    @property
    def departs_from_its_scheme(self) -> bool:
        """Whether the blackjack rules on record are not those that the profile plays by."""
        of_scheme = self.blackjack_rules
        return bool(of_scheme and self.blackjack_table and of_scheme.build() != self.blackjack_table)

    @property
    def assumed_blackjack_rules(self) -> list[str]:
        stated = self.stated_blackjack_rules
        return [key for key in RULE_KEYS if key not in stated or stated[key].claims[0].condition]

    @property
    def _stated(self) -> list[Claim | Fact]:
        return [*self.claims, *self.profile.claims, *(each.correction for each in self.corrections)]

    @property
    def own_columns(self) -> list[str]:
        """The names of the user's own columns that this casino has a value in."""
        kinds = dict.fromkeys(each.correction.kind for each in self.corrections)
        return [kind.removeprefix(OWN) for kind in kinds if kind.startswith(OWN)]

    def kind_of(self, column: str) -> str:
        if column in fact_values.KINDS:
            return column
        return OWN + column

    def games_with(self, *kinds: str) -> list[str | None]:
        """Those for which a page, the profile or the user gives such a fact."""
        return list(dict.fromkeys(each.game for each in self._stated if each.kind in kinds))

    def subjects(self) -> list[tuple[str | None, str]]:
        """The game and column of each fact with a value, game by game."""
        stated = {(each.game, each.kind) for each in self._stated}
        found = []
        for game in dict.fromkeys([None, *self.profile.own_games, *(each.game for each in self._stated)]):
            for column in (*fact_values.KINDS, *self.own_columns):
                kind = self.kind_of(column)
                answer = self._within(kind, (game,)) if (game, kind) in stated else self._implied(kind, (game,))
                if answer and answer.claims:
                    found.append((game, column))
        return found

    def ask(self, kind: str, games: Games) -> Answer:
        """A fact about the game wins, then one about all games.

        What is said of all games does not cover a side bet.
        """
        answer = self._within(kind, games)
        if answer is None and games[0] not in SIDE_BETS:
            answer = self._within(kind, [None])
        return answer or self._unanswered(kind, games)

    def _within(self, kind: str, games: Games) -> Answer | None:
        """The user's correction wins, then a page, then the profile."""
        answer = self._on_pages(kind, games) or self._in_profile(kind, games) or self._implied(kind, games)
        for each in self.corrections:
            if each.correction.kind == kind and each.correction.game in games:
                replaced = _with_every_quote(answer or Answer("not-checked"))
                citation = cite_correction(each, replaced.claims, replaced.citation, self.profile)
                return Answer("known", [each.correction], citation, each.later)
        if answer is None or not answer.claims:
            return answer
        rival = other_pages.rival(answer.claims, self.claims, self.casino)
        answer = replace(_with_every_quote(answer), missing_on=self._missing_on(answer), rival=rival)
        if rival and answer.citation:
            return replace(answer, citation=with_rival(answer.citation, rival, self.profile))
        return answer

    def _missing_on(self, answer: Answer) -> date | None:
        if answer.citation is None:
            return None
        for omission in self.omissions:
            if omission.is_of(answer.claims[0], answer.citation.source):
                return omission.missing_on
        return None

    def _on_pages(self, kind: str, games: Games) -> Answer | None:
        """The live page wins, then a saved copy. A page that the profile no longer lists says nothing."""
        listed = {self.profile.name_of(page) for page in self.profile.pages}
        claims = [claim for claim in self.claims if claim.kind == kind and claim.game in games]
        claims = [claim for claim in claims if claim.origin == "user" or claim.source in listed]
        claims = [claim for claim in claims if not other_pages.was_read_later(claim, self.profile)]
        if not claims:
            return None
        live = {name for name, attempt in self.attempts.items() if attempt.status == "ok"}
        best = max(reversed(claims), key=lambda claim: (claim.source in live, claim.last_seen, claim.first_seen))
        if kind in CHAIN_FACTS:
            return Answer("known", [best], cite_claim(best, self.profile))
        return Answer(
            "known", [claim for claim in claims if _read_together(claim, best)], cite_claim(best, self.profile)
        )

    def _in_profile(self, kind: str, games: Games) -> Answer | None:
        for game in games:
            facts = [fact for fact in self.profile.claims if fact.kind == kind and fact.game == game]
            facts = [fact for fact in facts if self.guides or not fact.guide_only]
            if not facts:
                continue
            citation = self.cite_table(facts[0])
            claims = [fact.as_claim() for fact in facts if fact.published]
            if not claims:
                return Answer("not-published", citation=citation)
            return Answer("known", claims, citation)
        return None

    def _implied(self, kind: str, games: Games) -> Answer | None:
        """By a game's seed scheme, or else by its newest chain."""
        for game in games:
            if game is None or self._is_known_from_a_guide(kind, game):
                continue
            if kind in RULE_KEYS:
                return self._rule_of_scheme(kind) if game == "blackjack" else None
            method = self.profile.scheme_for(game) or self.profile.newest_chain(game)
            if method is None:
                continue
            if isinstance(method, Scheme):
                claim = implied_facts.by_scheme(method, kind, game)
                source = method.source_of_draw(game)
            else:
                claim = implied_facts.by_chain(self.profile, method, kind)
                source = self.source_of_era(game, kind)
                if kind in ("anchor", "chain_length"):
                    source = method.source_of_fact(kind)
            if claim:
                return self._implied_answer(claim, source)
        return None

    def _is_known_from_a_guide(self, kind: str, game: str) -> bool:
        """Then a scheme has the value from that guide too, and not from the page that describes its draw."""
        return any(fact.guide_only and (fact.kind, fact.game) == (kind, game) for fact in self.profile.claims)

    def _rule_of_scheme(self, key: str) -> Answer | None:
        rules = self.blackjack_rules
        if rules is None or key not in rules.model_fields_set:
            return None
        condition = Phrase("table.condition.assumed") if key in rules.assumed else None
        claim = Claim(key, "blackjack", str(dict(rules)[key]).lower(), condition=condition)
        return self._implied_answer(claim, rules)

    def _unanswered(self, kind: str, games: Games) -> Answer:
        """A fact is "not published" only if every page that could give it was read.

        We read neither side bets nor the user's own columns from pages, so those are never "not published".
        """
        if kind.startswith(OWN):
            return Answer("not-checked")
        pages = [page for page in self.profile.pages if page.game is None or page.game in games]
        read = []
        for page in pages:
            attempt = self.attempts.get(self.profile.name_of(page))
            if attempt is None:
                continue
            citation = Citation(page.url, page.source_kind, attempt.day)
            if attempt.status == "blocked":
                return Answer("blocked", citation=citation)
            if attempt.status == "ok":
                read.append(citation)
        if games[0] not in SIDE_BETS and pages and len(read) == len(pages):
            return Answer("not-published", citation=read[0])
        return Answer("not-checked")


def _with_every_quote(answer: Answer) -> Answer:
    """A cell with several values, such as a limit in three currencies, quotes the words for each."""
    quotes_given = list(dict.fromkeys(claim.quote for claim in answer.claims if claim.quote))
    if answer.citation is None or len(quotes_given) < 2 or len({claim.source for claim in answer.claims}) > 1:
        return answer
    return replace(answer, citation=replace(answer.citation, quote=" […] ".join(quotes_given)))


def _read_together(one: Claim, other: Claim) -> bool:
    return one.source == other.source and one.game == other.game and one.last_seen == other.last_seen
