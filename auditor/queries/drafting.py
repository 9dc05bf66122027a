"""Drafts a profile from a page. It holds what was read, and a chain in it can warn but not accuse."""

import re
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

from auditor.errors import InputError, SourceError, WorkspaceError
from auditor.messages import ENGLISH, Language, Phrase, system_cause
from auditor.parsing.files import dated_copies
from auditor.parsing.text import fold
from auditor.pipeline import inputs
from auditor.pipeline.inputs import Location
from auditor.profiles import SLUG, built_in, names, writing
from auditor.profiles.chains import MAX_LENGTH
from auditor.queries import inspecting, redating, site_names
from auditor.records import Claim

_FEED_EXAMPLE = """\
# game = "crash"
# rows = "$.data[*]"
# fields = { round = "$.id", hash = "$.hash", crash = "$.crash" }
# paging = { kind = "page", parameter = "page", first = 1 }"""


def add(
    url: str,
    slug: str | None,
    saved: str | None,
    render: bool,
    folder: Location,
    saved_on: date | None = None,
    language: Language = ENGLISH,
) -> dict[str, Any]:
    """Drafts a profile, and saves it if there is a workspace. `saved` is a copy of the page to read instead.

    `language` is that of the profile's comments.
    """
    slug = slug_for(inspecting.page_at(url).url, slug)
    url = dated_copies.without_tracking(url)
    workspace = inputs.nearby_workspace(folder)
    path = workspace.casinos / f"{slug}.toml" if workspace else None
    may_be_redated = bool(saved and saved_on)
    if path and (slug in built_in() or (path.exists() and not may_be_redated)):
        raise InputError(Phrase("editors.name_taken", casino=slug))
    page = inspecting.inspect(saved or url, render, folder)
    if page.status != "ok" and saved:
        problem = Phrase("file.page_without_content", name=saved, status=page.status, cause=page.detail)
        raise SourceError(page.status, problem)
    if page.status != "ok":
        raise SourceError(page.status, Phrase("page.draft_from_a_copy", problem=page.message))
    name = names.in_title(slug, page.title) or slug.capitalize()
    read_on = saved_on or _day_of_copy(saved)
    profile = _profile(name, url, page.claims, render, read_on, bool(saved), language)
    redated = False
    if workspace and path and path.exists():
        redated = redating.redate(workspace, slug, profile, read_on)
        if not redated:
            raise InputError(Phrase("editors.name_taken", casino=slug))
    elif path:
        _save(path, profile)
    return {
        "casino": slug,
        "path": str(path) if path else None,
        "profile": profile,
        "claims": page.to_json()["claims"],
        "read_on": read_on.isoformat(),
        "redated": redated,
    }


def _day_of_copy(saved: str | None) -> date:
    """Today, unless the copy gives an earlier day."""
    today = datetime.now(UTC).date()
    if saved is None or not Path(saved).is_file():
        return today
    return min(dated_copies.day_of_archive(Path(saved)) or today, today)


def slug_for(url: str, wanted: str | None) -> str:
    slug = wanted or re.sub(r"[^a-z0-9]+", "-", fold(site_names.of(url))).strip("-") or "casino"
    if not SLUG.fullmatch(slug):
        raise InputError(Phrase("usage.bad_slug"))
    return slug


def _save(path: Path, profile: str) -> None:
    try:
        path.parent.mkdir(exist_ok=True)
        path.write_text(profile, encoding="utf-8")
    except OSError as problem:
        raise WorkspaceError(Phrase("usage.profile_unwritable", path=path, cause=system_cause(problem))) from None


def _profile(
    name: str, url: str, claims: list[Claim], render: bool, read_on: date, from_a_copy: bool, language: Language
) -> str:
    """A page that we can fetch gives its facts again at each crawl. Those of a saved copy are kept in the profile."""
    sections = [_heading(name, read_on, language)]
    for game, anchor in _first_anchors(claims).items():
        sections.append(_chain(game, anchor, claims, language) + _read_at(url, read_on))
    sections.append(_page(url, render))
    if from_a_copy:
        sections.extend(_fact(claim, url, read_on) for claim in claims)
    elif claims:
        sections.append(_summary(claims, language))
    sections.append(_feed_example(language))
    return writing.document(sections)


def _heading(name: str, read_on: date, language: Language) -> list[str]:
    return [writing.comment(language.text("draft.from_page")), _entry("name", name), f"gathered = {read_on}"]


def _first_anchors(claims: list[Claim]) -> dict[str, Claim]:
    """Each game's first anchor. A chain must have a game, so one that names none is drafted as crash."""
    by_game: dict[str, Claim] = {}
    for claim in claims:
        is_taken = any(anchor.value == claim.value for anchor in by_game.values())
        if claim.kind == "anchor" and not is_taken:
            by_game.setdefault(claim.game or "crash", claim)
    return by_game


def _chain(game: str, anchor: Claim, claims: list[Claim], language: Language) -> list[str]:
    """It has no era: a formula that was not read would give results and an RTP that nobody published."""
    link = "sha512-text" if len(anchor.value) == 128 else "sha256-text"
    lines = ["[[chains]]", _entry("id", game), _entry("game", game)]
    lines.append(_entry("link", link))
    lines.append(f"link_guessed = true  # {language.text('draft.link_guessed')}")
    length = _chain_length(game, claims)
    if length:
        lines.append(writing.comment(length.quote))
        lines.append(f"length = {int(length.value):_}")
    lines.append(_entry("anchor", anchor.value))
    lines.append(_entry("quote", anchor.quote))
    lines.append(f"current = false  # {language.text('draft.not_current')}")
    lines.append(writing.comment(language.text("draft.add_era")))
    return lines


def _chain_length(game: str, claims: list[Claim]) -> Claim | None:
    for claim in claims:
        if claim.kind == "chain_length" and claim.game in (game, None) and int(claim.value) <= MAX_LENGTH:
            return claim
    return None


def _page(url: str, render: bool) -> list[str]:
    lines = ["[[pages]]", _entry("url", url)]
    if render:
        lines.append(_entry("render", True))
    return lines


def _fact(claim: Claim, url: str, read_on: date) -> list[str]:
    keys = {
        "kind": claim.kind,
        "game": claim.game,
        "value": claim.value,
        "approximate": claim.approximate,
        "condition": claim.condition,
        "quote": claim.quote,
    }
    return ["[[claims]]", *(_entry(key, value) for key, value in keys.items() if value), *_read_at(url, read_on)]


def _read_at(url: str, read_on: date) -> list[str]:
    return [_entry("source", url), _entry("source_kind", "operator"), f"read_on = {read_on}"]


def _summary(claims: list[Claim], language: Language) -> list[str]:
    lines = [writing.comment(language.text("draft.read_at_each_crawl"))]
    for claim in claims:
        game = claim.game or language.text("inspect.all_games")
        lines.append(writing.comment(f"{claim.kind} ({game}): {claim.value}"))
    return lines


def _feed_example(language: Language) -> list[str]:
    address = _entry("url", f"<{language.text('draft.feed_address')}>")
    return [writing.comment(language.text("draft.feed")), "# [[feeds]]", f"# {address}", _FEED_EXAMPLE]


def _entry(key: str, value: object) -> str:
    return f"{key} = {writing.inline(value)}"
