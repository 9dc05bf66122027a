"""Changes in published facts: on pages, in the profile, and by the user's corrections."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime
from itertools import zip_longest

from auditor.profiles import Casino, corrections, fact_values
from auditor.profiles.profile import Profile
from auditor.queries.changes.model import Change, Topic
from auditor.records import Claim
from auditor.reports.tables import claim_cells
from auditor.reports.tables.casino_record import CasinoRecord
from auditor.reports.tables.claim_citations import cite_claim
from auditor.reports.tables.model import Cells
from auditor.reports.tables.other_pages import is_another_page, was_read_later

Subject = tuple[str, str | None]
"""A kind of fact, and its game."""


def on_pages(
    cells: Cells, profile: Profile, claims: Sequence[Claim], corrected: Sequence[Claim], since: datetime
) -> Iterator[Change]:
    """A fact that is read for the first time is news only for a casino that we knew before `since`."""
    was_known = any(claim.stood(since) for claim in claims)
    standing = [corrections.reach(each, claims) for each in corrected if not each.changed_at and _with_a_value(each)]
    for versions in _by_subject(claims).values():
        is_new = was_known and not any(each.stood(since) for each in versions)
        told = set()
        for old, claim in _steps(versions, profile):
            if claim.first_seen is None:
                continue
            learnt = claim.first_seen
            if old and old.changed_at:
                learnt = max(learnt, old.changed_at)
            if learnt < since or not (old or is_new):
                continue
            if old and (old, claim.value) in told:  # both the profile and a copy give the new value
                continue
            told.add((old, claim.value))
            change = _change(cells, profile, "claim", old, claim, learnt.date())
            change = _with_days_of_copies(cells, change, old, claim)
            change = _with_the_other_page(cells, change, old, claim)
            yield _with_warning_of_correction(cells, change, claim, standing)


def _steps(versions: Sequence[Claim], profile: Profile) -> Iterator[tuple[Claim | None, Claim]]:
    """Each reading of one fact that may be news, after the value that it replaces, if there is one."""
    for place, claim in enumerate(versions):
        earlier = versions[:place]
        if claim.method == "profile":
            older_copy = _older_copy(claim, earlier)
            if older_copy:
                yield older_copy, claim
            continue
        replaced = _replaced_by(claim, earlier)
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
            warning = cells.language.text("changes.after_correction", value=_shown(cells, reach.correction))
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
    if old.origin != "user" or old.changed_at is None or _same(old, quoted):
        return None
    return old


def _replaced_by(claim: Claim, earlier: Sequence[Claim]) -> Claim | None:
    """What the same page said just before. Of a limit in several currencies, that is the sum in its own."""
    same_page = [each for each in earlier if each.source == claim.source]
    currency = fact_values.currency(claim.kind, claim.value)
    in_its_currency = [each for each in same_page if fact_values.currency(each.kind, each.value) == currency]
    same_page = [each for each in in_its_currency or same_page if each.method != "profile"]
    for old in reversed(same_page):
        if old.changed_at and old.first_seen != claim.first_seen:
            return None if _same(old, claim) else old
    return None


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
    for each in versions:
        is_older = each.stood(claim.first_seen) and each.first_seen != claim.first_seen
        if is_older or (each.method == "profile" and not each.changed_at):
            on_record.append(each)
    if not on_record or any(_same(each, claim) for each in on_record):
        return None
    old = on_record[-1]
    is_older_copy = old.source == claim.source and claim.changed_at is not None
    return None if is_older_copy else replace(old, changed_at=None)


def in_profile(cells: Cells, earlier: Profile, current: Profile, day: date | None) -> Iterator[Change]:
    before = _by_subject(earlier.stated_claims())
    after = _by_subject(current.stated_claims())
    for subject in {**before, **after}:
        old = before.get(subject, [])
        new = after.get(subject, [])
        gone = [claim for claim in old if not any(_same(claim, each) for each in new)]
        come = [claim for claim in new if not any(_same(claim, each) for each in old)]
        for old_claim, new_claim in zip_longest(gone, come):
            change = _change(cells, current, "claim", old_claim, new_claim, day)
            yield replace(change, text=f"{change.text} {cells.language.text('changes.in_profile')}")


def by_user(
    cells: Cells, casino: Casino, claims: Sequence[Claim], corrected: Sequence[Claim], since: datetime
) -> Iterator[Change]:
    profile = casino.profile
    for subject, versions in _by_subject(corrected).items():
        of_subject = _by_subject(claims).get(subject, [])
        implied = _implied(casino, subject)
        for claim in versions:
            if claim.first_seen and claim.first_seen >= since:
                replaced = [each for each in versions if each.changed_at == claim.first_seen and each is not claim]
                replaced = replaced or _in_force(of_subject, claim.first_seen) or implied
                for old in _differing_from(claim, replaced):
                    yield _change(cells, profile, "correction", old, claim, claim.first_seen.date())
            was_taken_back = not any(each.first_seen == claim.changed_at for each in versions if each is not claim)
            if claim.changed_at and claim.changed_at >= since and was_taken_back:
                day = claim.changed_at.date()
                for restored in _differing_from(claim, _in_force(of_subject, claim.changed_at) or implied):
                    yield _change(cells, profile, "correction", claim, restored, day, "changes.taken_back")


def _differing_from(correction: Claim, readings: Sequence[Claim]) -> Sequence[Claim | None]:
    """The last reading in each currency, unless it gives the corrected value. With no reading at all, one None."""
    if not readings:
        return [None]
    last_by_currency = {fact_values.currency(each.kind, each.value): each for each in readings}
    return [each for each in last_by_currency.values() if not _same(each, correction)]


def _implied(casino: Casino, subject: Subject) -> list[Claim]:
    """What the profile gives without a claim, such as a rule of its blackjack."""
    kind, game = subject
    return [claim for claim in CasinoRecord(casino).ask(kind, (game,)).claims if claim.method != "profile"]


def _in_force(claims: Sequence[Claim], at: datetime) -> list[Claim]:
    """A page's come last, since they outrank the profile's."""
    return sorted((claim for claim in claims if claim.stood(at)), key=lambda claim: claim.method != "profile")


def _by_subject(claims: Iterable[Claim]) -> dict[Subject, list[Claim]]:
    grouped: dict[Subject, list[Claim]] = {}
    for claim in claims:
        grouped.setdefault((claim.kind, claim.game), []).append(claim)
    return grouped


def _same(one: Claim, other: Claim) -> bool:
    return fact_values.same(one.kind, one.value, other.value)


def _with_a_value(claim: Claim | None) -> Claim | None:
    """A removal gives none."""
    if claim is None or claim.value == corrections.REMOVED:
        return None
    return claim


def _shown(cells: Cells, claim: Claim | None) -> str:
    if claim is None:
        return cells.language.text("changes.nothing")
    return claim_cells.value(cells, claim).text


def _change(
    cells: Cells,
    profile: Profile,
    topic: Topic,
    old: Claim | None,
    new: Claim | None,
    day: date | None,
    message: str | None = None,
) -> Change:
    claim = new or old
    assert claim
    old, new = _with_a_value(old), _with_a_value(new)
    subject = claim_cells.subject(cells, claim.game, claim.kind)
    text = cells.language.text(
        message or f"changes.{topic}", subject=subject, before=_shown(cells, old), after=_shown(cells, new)
    )
    citation = cite_claim(new, profile) if new and new.source else None
    if citation and topic == "correction" and citation.read_as == "copy":
        citation = replace(citation, read_as="own_reading", page_of=None)
    before = old.value if old else None
    after = new.value if new else None
    return Change(topic, text, day, claim.game, claim.kind, before, after, citation)
