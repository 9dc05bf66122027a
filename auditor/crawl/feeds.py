"""Reads a history feed until it meets what is already stored, and remembers where it was if cut off."""

import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Protocol

from auditor.catalog.sources import Feed
from auditor.crawl import paging
from auditor.crawl.client import HttpError, Reply
from auditor.crawl.paging import Token
from auditor.crawl.visit import Visit
from auditor.errors import SourceError
from auditor.reading import feeds
from auditor.records import Round

REMEMBERED_PAGES = 200
_NO_SUCH_PAGE = (400, 404, 410, 416, 422)


class Memory(Protocol):
    """What the store knows of one feed."""

    state: dict[str, Any]
    last_batch: int
    """The id of its newest batch before this crawl, or 0."""

    def batches_of(self, rows: Sequence[Round]) -> list[int | None]:
        """The batch in which each row was first stored: None for a new round, past all for a changed one."""

    def record(self, reply: Reply | None, rows: Sequence[Round], state: dict[str, Any]) -> None:
        """Stores what is new among the rows and the state, together or not at all."""


@dataclass
class Gap:
    """Unread pages, from `token` until the rounds stored in batch `floor` or before.

    New rounds push old ones to later pages, so meeting just any stored round does not close a gap.
    """

    token: Token
    floor: int
    pages_left: int | None = None
    """For the first crawl, which has no floor."""


@dataclass
class State:
    request: str = ""
    """What the tokens are tokens of."""
    gaps: list[Gap] = field(default_factory=list)
    oldest_first: bool | None = None
    tail: Token = None
    """Where to resume a feed that grows at its end."""
    page_size: int = 0
    rounds: int = 0
    tokens: list[Token] = field(default_factory=list)
    """Some cursors or links of pages already read."""


class FeedCrawl:
    def __init__(self, visit: Visit, feed: Feed, memory: Memory) -> None:
        self._visit, self._feed, self._memory = visit, feed, memory
        self._settings = visit.client.settings
        known = {name: value for name, value in memory.state.items() if name in State.__dataclass_fields__}
        self._state = state = State(**{**known, "gaps": [Gap(**gap) for gap in known.get("gaps", ())]})
        request = feed.model_dump_json(include={"url", "body", "query", "variables", "paging"}, exclude_defaults=True)
        if state.request != request:
            gaps = [Gap(paging.first(feed), gap.floor, gap.pages_left) for gap in state.gaps]
            self._state = State(request, gaps, rounds=state.rounds)
        if feed.paging and feed.paging.order:
            self._state.oldest_first = feed.paging.order == "oldest-first"
        self._read: list[Token] = []

    async def run(self) -> None:
        state, floor = self._state, self._memory.last_batch
        backfill = None if floor else self._feed.backfill_pages or self._settings.backfill_pages
        if state.oldest_first:
            state.gaps = [Gap(paging.first(self._feed) if state.tail is None else state.tail, floor, backfill)]
        else:
            state.gaps = [Gap(paging.first(self._feed), floor, backfill), *(state.gaps if floor else ())]
        for index, gap in enumerate(list(state.gaps)):
            await self._fill(gap, resumed=index > 0 or state.tail is not None)
        if floor and len(self._read) < self._settings.max_pages:
            await self._look_again()

    async def _fill(self, gap: Gap, resumed: bool) -> None:
        state, met, repeats = self._state, 0, 0
        seen: set[Round] = set()
        before: tuple[Token, list[Round]] | None = None
        while any(gap is each for each in state.gaps) and len(self._read) < self._settings.max_pages:
            token = gap.token
            try:
                reply, page = await self._page(token)
            except HttpError as problem:
                if problem.code not in _NO_SUCH_PAGE or token == paging.first(self._feed):
                    raise
                if resumed and before is None and not isinstance(paging.first(self._feed), int):
                    gap.token = paging.first(self._feed)  # the cursor expired: find the gap again from the top
                    continue
                self._close(gap)
                self._memory.record(None, (), asdict(state))
                return
            rows = self._finished(page.rows, token)
            if before and rows and state.oldest_first is None:
                state.oldest_first = _is_later(rows, before[1])
            batches = self._memory.batches_of(rows)
            met += sum(batch is not None and batch <= gap.floor for batch in batches)
            # A server may ignore the page parameter, or answer with its last page for any later one.
            repeats = repeats + 1 if seen.issuperset(page.rows) else 0
            seen = {*page.rows, *(before[1] if before else ())}
            state.rounds += batches.count(None)
            state.page_size = max(state.page_size, len(page.rows))
            if state.oldest_first and rows and not repeats:
                state.tail = before[0] if before else token
            gap.token = paging.following(self._feed, token, page, reply)
            if gap.pages_left is not None and (None in batches or not resumed):
                gap.pages_left -= 1
            caught_up = met >= len(rows) > 0 and state.oldest_first is False
            if gap.token is None or gap.pages_left == 0 or caught_up or repeats == 2:
                self._close(gap)
            self._remember(token)
            self._memory.record(reply, rows, asdict(state))
            before = token, rows

    def _close(self, gap: Gap) -> None:
        self._state.gaps = [each for each in self._state.gaps if each is not gap]

    async def _page(self, token: Token) -> tuple[Reply, feeds.FeedPage]:
        self._read.append(token)
        reply = await self._visit.fetch(*paging.request(self._feed, token))
        page = feeds.read(self._feed, reply.body, reply.charset)
        if not page.rows and not self._feed.is_json and token == paging.first(self._feed):
            raise SourceError("unreadable", f"`rows` ({self._feed.rows}) matches nothing. Update the profile")
        return reply, page

    def _finished(self, rows: list[Round], token: Token) -> list[Round]:
        """Leaves out the round in play: it has no hash yet, and its result may still be climbing."""
        rows = [row for row in rows if row.hash or (row.crash and (row.number is not None or row.ref))]
        if rows and self._feed.fields.hash and (token == paging.first(self._feed) or self._state.oldest_first):
            newest = [max(rows, key=_age)] if any(map(_age, rows)) else [rows[0], rows[-1]]
            return [row for row in rows if row.hash or row not in newest]
        return rows

    def _remember(self, token: Token) -> None:
        tokens = self._state.tokens
        if token is not None and paging.nth(self._feed, 0, 0) is None and token not in tokens:
            tokens.append(token)
            if len(tokens) > REMEMBERED_PAGES:
                tokens.pop(random.randrange(len(tokens)))

    async def _look_again(self) -> None:
        """Reads one older page at random, so that a rewrite anywhere in the stored history can be noticed."""
        state = self._state
        pages = range(-(-state.rounds // state.page_size) if state.page_size else 0)
        direct = [
            paging.nth(self._feed, i, state.page_size)
            for i in random.sample(pages, min(len(pages), len(self._read) + 1))
        ]
        choices = [token for token in (*direct, *state.tokens) if token is not None and token not in self._read]
        if not choices:
            return
        try:
            reply, page = await self._page(token := random.choice(choices))
        except HttpError as problem:
            if problem.code not in _NO_SUCH_PAGE:
                raise
            state.tokens = [each for each in state.tokens if each != token]
            self._memory.record(None, (), asdict(state))
            return
        rows = self._finished(page.rows, token)
        # The page may reach past the stored history, which is not this look's business.
        stored = [index for index, batch in enumerate(self._memory.batches_of(rows)) if batch is not None]
        if stored:
            self._memory.record(reply, rows[stored[0] : stored[-1] + 1], asdict(state))


def _age(row: Round) -> int:
    return row.number or row.played_at or 0


def _is_later(rows: Sequence[Round], earlier: Sequence[Round]) -> bool:
    return bool(earlier) and min(map(_age, rows)) > max(map(_age, earlier)) > 0
