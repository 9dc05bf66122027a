"""Changes in published facts, on pages and in the profile."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime
from itertools import zip_longest
from typing import NamedTuple

from auditor.profiles import corrections, fact_values
from auditor.profiles.profile import Profile
from auditor.queries.changes.model import Change
from auditor.queries.changes.pairs import by_subject, change_of, shown, with_a_value
from auditor.records import Claim
from auditor.reports.tables.model import Cells
from auditor.reports.tables.other_pages import is_another_page, was_read_later


def on_pages(
    cells: Cells, profile: Profile, claims: Sequence[Claim], corrected: Sequence[Claim], since: datetime
) -> Iterator[Change]:
    """A fact that is read for the first time is news only for a casino that we knew before `since`."""
    was_known = any(claim.stood(since) for claim in claims)
    standing = [corrections.reach(each, claims) for each in corrected if not each.changed_at and with_a_value(each)]
    for versions in by_subject(claims).values():
        news = _news(versions, profile, since, was_known)
        for old, new, learnt in news:
            change = _worded(cells, profile, old, new, learnt.date())
            yield _with_warning_of_correction(cells, change, new, standing)
        for dropped in _in_dropped_currencies(versions):
            was_told = any(step.old is dropped for step in news)
            if dropped.changed_at and dropped.changed_at >= since and not was_told:
                yield change_of(cells, profile, "claim", dropped, None, dropped.changed_at.date())


class _News(NamedTuple):
    old: Claim | None
    new: Claim
    learnt: datetime


def _news(versions: Sequence[Claim], profile: Profile, since: datetime, was_known: bool) -> list[_News]:
    """The steps of one fact that we have learnt of since then, each told once."""
    found: list[_News] = []
    for old, claim in _steps(versions, profile):
        if claim.first_seen is None:
            continue
        if claim.inherited and (old is None or old.inherited):  # told once, for all games
            continue
        learnt = claim.first_seen
        if old and old.changed_at:
            learnt = max(learnt, old.changed_at)
        if learnt < since:
            continue
        if old:  # both the profile and a copy may give the new value
            is_news = not any((each.old, each.new.value) == (old, claim.value) for each in found)
        else:
            is_news = was_known and not any(each.stood(since) for each in _in_currency_of(claim, versions))
        if is_news:
            found.append(_News(old, claim, learnt))
    return found


def _worded(cells: Cells, profile: Profile, old: Claim | None, new: Claim, day: date) -> Change:
    change = change_of(cells, profile, "claim", old, new, day)
    if new.inherited:
        change = replace(change, text=f"{change.text} {cells.language.text('changes.now_for_all_games')}")
    change = _with_days_of_copies(cells, change, old, new)
    return _with_the_other_page(cells, change, old, new)


def _in_currency_of(claim: Claim, others: Iterable[Claim]) -> list[Claim]:
    """All of them, for a fact that is no sum."""
    currency = fact_values.currency(claim.kind, claim.value)
    return [each for each in others if fact_values.currency(each.kind, each.value) == currency]


def _in_dropped_currencies(versions: Sequence[Claim]) -> list[Claim]:
    """The last sum in each currency in which its page no longer gives the limit."""
    on_pages = [each for each in versions if each.method != "profile" and not each.inherited]
    dropped = []
    for claim in on_pages:
        same_page = [each for each in versions if each.source == claim.source]
        is_a_sum = bool(fact_values.currency(claim.kind, claim.value))
        if is_a_sum and claim.changed_at and _in_currency_of(claim, same_page)[-1] is claim:
            dropped.append(claim)
    return dropped


def _steps(versions: Sequence[Claim], profile: Profile) -> Iterator[tuple[Claim | None, Claim]]:
    """Each reading of one fact that may be news, after the value that it replaces, if there is one."""
    for place, claim in enumerate(versions):
        earlier = versions[:place]
        if claim.method == "profile":
            older_copy = _older_copy(claim, earlier)
            if older_copy:
                yield older_copy, claim
            continue
        replaced = _replaced_by(claim, earlier, versions[place + 1 :])
        if replaced:
            yield replaced, claim
        elif not _is_an_old_copy(claim, versions, profile):
            yield _contradicted_by(claim, versions), claim


def _with_warning_of_correction(
    cells: Cells, change: Change, new: Claim, standing: Sequence[corrections.Reach]
) -> Change:
    """If the tables still show the user's correction in place of the new value, the change says so."""
    for reach in standing:
        if new in reach.later:
            warning = cells.language.text("changes.after_correction", value=shown(cells, reach.correction))
            change = replace(change, text=f"{change.text} {warning}", after_correction=True)
    return change


def _with_days_of_copies(cells: Cells, change: Change, old: Claim | None, new: Claim) -> Change:
    """A change is dated by the day on which we learnt of it. One found in an earlier copy gives that day too."""
    first_copy = new.first_copy or new.last_seen
    if first_copy is None or change.date is None or first_copy.date() >= change.date:
        return change
    days = {"after": str(first_copy.date()), "learnt": str(change.date)}
    if old and old.source == new.source and old.last_seen:
        sentence = cells.language.text("changes.between_copies", before=str(old.last_seen.date()), **days)
    else:
        sentence = cells.language.text("changes.in_copy", **days)
    return replace(change, text=f"{change.text} {sentence}")


def _with_the_other_page(cells: Cells, change: Change, old: Claim | None, new: Claim) -> Change:
    """If the old value was read in another page, the two may only disagree."""
    if old is None or not is_another_page(new, [old]):
        return change
    sentence = cells.language.text("changes.from_another_page", address=old.source)
    return replace(change, text=f"{change.text} {sentence}")


def _older_copy(quoted: Claim, earlier: Sequence[Claim]) -> Claim | None:
    """What the user's copy said before the reading of the same page that the profile quotes."""
    same_page = [each for each in earlier if each.source == quoted.source and each.method != "profile"]
    if not same_page or not quoted.quote or quoted.changed_at:
        return None
    old = same_page[-1]
    if old.origin != "user" or old.changed_at is None or fact_values.same(old, quoted):
        return None
    return old


def _replaced_by(claim: Claim, earlier: Sequence[Claim], later: Sequence[Claim]) -> Claim | None:
    """What the same page said just before.

    Of a limit in several currencies, that is the sum in its own, or else in one that the page dropped for it.
    """
    same_page = [each for each in earlier if each.source == claim.source]
    beside_it = [each for each in (*earlier, *later) if each.first_seen == claim.first_seen]
    dropped = [each for each in same_page if not _in_currency_of(each, beside_it)]
    candidates = _in_currency_of(claim, same_page)
    if not candidates or any(_stood_between(each, candidates[-1], claim) for each in dropped):
        candidates = dropped
    for old in reversed([each for each in candidates if each.method != "profile"]):
        if old.changed_at and old.first_seen != claim.first_seen:
            return None if fact_values.same(old, claim) else old
    return None


def _stood_between(claim: Claim, old: Claim, new: Claim) -> bool:
    """As dollars do where a limit goes from euros to dollars, and back."""
    if not (old.changed_at and claim.first_seen and claim.changed_at and new.first_seen):
        return False
    return old.changed_at <= claim.first_seen and claim.changed_at <= new.first_seen


def _is_an_old_copy(claim: Claim, versions: Sequence[Claim], profile: Profile) -> bool:
    """Whether it is the user's copy of one page, from before what we read in another. Tables keep the newer value."""
    if claim.origin != "user" or claim.last_seen is None:
        return False
    earlier = [each for each in versions if each.method != "profile" and each.stood(claim.first_seen)]
    is_older = any(each.last_seen and each.last_seen > claim.last_seen for each in earlier)
    return is_older or was_read_later(claim, profile)


def _contradicted_by(claim: Claim, versions: Sequence[Claim]) -> Claim | None:
    """The last value on record when it was read, if none of those agrees with it."""
    on_record = []
    for each in _in_currency_of(claim, versions):
        is_older = each.stood(claim.first_seen) and each.first_seen != claim.first_seen
        if is_older or (each.method == "profile" and not each.changed_at):
            on_record.append(each)
    if not on_record or any(fact_values.same(each, claim) for each in on_record):
        return None
    old = on_record[-1]
    is_older_copy = old.source == claim.source and claim.changed_at is not None
    return None if is_older_copy else replace(old, changed_at=None)


def in_profile(cells: Cells, earlier: Profile, current: Profile, day: date | None) -> Iterator[Change]:
    before = by_subject(earlier.stated_claims())
    after = by_subject(current.stated_claims())
    for subject in {**before, **after}:
        old = before.get(subject, [])
        new = after.get(subject, [])
        gone = [claim for claim in old if not any(fact_values.same(claim, each) for each in new)]
        come = [claim for claim in new if not any(fact_values.same(claim, each) for each in old)]
        for old_claim, new_claim in zip_longest(gone, come):
            change = change_of(cells, current, "claim", old_claim, new_claim, day)
            yield replace(change, text=f"{change.text} {cells.language.text('changes.in_profile')}")
