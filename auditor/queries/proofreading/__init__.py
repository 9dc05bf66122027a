"""Checks the figures of an editor's draft against what is on record and what can be worked out.

1. The article is read into passages, and each figure is placed in its clause, sentence, row and section (`places`).
2. A reader for each kind of figure says what one states, what it should then be, and whether that is sure.
3. One rule turns that into agrees, differs or unknown (`readings.judge`).
4. A verdict that rests on inference is dropped if the figures around it speak against it (`cross_checks`).
"""

from dataclasses import replace
from pathlib import Path

from auditor import decoding, messages, profiles
from auditor.errors import InputError
from auditor.messages import Phrase, system_cause
from auditor.parsing import articles
from auditor.parsing.articles import figures
from auditor.parsing.articles.model import Article, Table
from auditor.queries import tables
from auditor.queries.proofreading import (
    blackjack,
    chains,
    columns,
    crash,
    cross_checks,
    hilo,
    limits,
    readings,
    results,
    returns,
    stance,
    stated_rules,
)
from auditor.queries.proofreading.draft import Draft
from auditor.queries.proofreading.names import Names
from auditor.queries.proofreading.places import Layout, Place
from auditor.queries.proofreading.readings import Verdict
from auditor.queries.proofreading.results import Checked, Proofread
from auditor.reports import house_style
from auditor.workspace import Workspace

__all__ = ["Checked", "Proofread", "check", "proofread", "rules_in"]

MAX_BYTES = 2_000_000
MAX_FIGURES = 5_000
_READERS = (blackjack.read, returns.read, limits.read, chains.read, crash.read, hilo.read)
_ALWAYS_LISTED = ("percent", "times", "money", "hash", "one_in", "ratio")
"""Other figures, such as a year or a count of cards, are listed only if a reader takes them for something."""
_NOT_TEXT = (b"PK\x03\x04", b"%PDF", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")


def proofread(path: Path, workspace: Workspace | None = None, lang: str | None = None) -> Proofread:
    article = articles.read(_text_of(path), path.suffix)
    language = house_style.language(lang, workspace)
    return Proofread(str(path), article, check(article, workspace, language))


def rules_in(article: Article, workspace: Workspace | None) -> list[stated_rules.StatedRule]:
    return list(stated_rules.find(_draft(article, workspace)))


def check(article: Article, workspace: Workspace | None, language: messages.Language) -> list[Checked]:
    draft = _draft(article, workspace)
    for block in article.blocks:
        if isinstance(block, Table):
            draft.in_columns.update(columns.read(draft, block))

    verdicts = {place: _verdict(draft, place) for place in draft.layout.places}
    checked = []
    for place, verdict in cross_checks.apply(verdicts).items():
        if verdict.expected or place.figure.unit in _ALWAYS_LISTED or _is_a_chain_figure(verdict):
            worded = results.worded(place.figure, verdict, language)
            checked.append(replace(worded, is_asserted=stance.is_asserted(place)))
    return checked


def _is_a_chain_figure(verdict: Verdict) -> bool:
    return verdict.reading is not None and verdict.reading.kind in ("chain_length", "salt_block")


def _verdict(draft: Draft, place: Place) -> Verdict:
    """A figure that is right under any reader's reading agrees."""
    if stance.is_in_a_source_note(place):
        return Verdict("unknown")
    if place in draft.in_columns:
        return readings.judge(place.figure, draft.in_columns[place])
    verdicts = []
    for reader in _READERS:
        found = reader(draft, place)
        if found:
            verdicts.append(readings.judge_all(place.figure, found))
    for status in ("agrees", "differs", "unknown"):
        for verdict in verdicts:
            if verdict.status == status:
                return verdict
    return Verdict("unknown")


def _draft(article: Article, workspace: Workspace | None) -> Draft:
    if workspace:
        known = [profiles.load(slug, workspace) for slug in profiles.known(workspace)]
    else:
        known = profiles.catalogue()
    if sum(len(figures.find(passage, article.language)) for passage in article.passages()) > MAX_FIGURES:
        raise InputError(Phrase("proofread.error.too_many_figures", limit=MAX_FIGURES))
    layout = Layout(article, Names(known, article))
    named = {each.name for span in layout.spans.values() for each in span.mentions if each.kind == "casino"}
    records = tables.records(workspace, [casino for casino in known if casino.slug in named], at=None)
    return Draft(article, layout, {record.casino.slug: record for record in records})


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise InputError(Phrase("proofread.error.missing", path=str(path))) from None
    except OSError as problem:
        raise InputError(Phrase("proofread.error.unreadable", path=str(path), cause=system_cause(problem))) from None
    if data.startswith(_NOT_TEXT):
        raise InputError(Phrase("proofread.error.not_text", path=str(path)))
    if len(data) > MAX_BYTES:
        raise InputError(Phrase("proofread.error.too_long", path=str(path), megabytes=MAX_BYTES // 10**6))
    text = decoding.file_text(data)
    if "\0" in text:
        raise InputError(Phrase("proofread.error.not_text", path=str(path)))
    if not text.strip():
        raise InputError(Phrase("proofread.error.empty", path=str(path)))
    return text
