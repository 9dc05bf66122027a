"""Whether an article gives a figure as true today: not supposed, past, denied, measured or asked."""

import re

from auditor.queries.proofreading import stance_words as words
from auditor.queries.proofreading.places import Place

LONGEST_QUOTE = 700


def is_asserted(place: Place, in_any_tense: bool = False) -> bool:
    """`in_any_tense` is for what was done once and still holds, as in "the chain was salted in 2019"."""
    if _is_a_difference(place) or _sums_up_a_table(place) or words.THE_NORM.search(place.before):
        return False
    if _is_supposed(place, in_any_tense) or _is_denied(place) or place.sentence.is_question:
        return False
    if words.ANOTHER_TIME.search(_phrase(place)):
        return False
    if words.CHANGED_FROM.search(place.before) and not place.figure.range_end and not in_any_tense:
        return False
    if words.NOW.search(place.own_words):
        return True
    if _is_set_in_another_time(place):
        return False
    return in_any_tense or not _is_past(place)


def is_in_a_source_note(place: Place) -> bool:
    """Whether it is a page's, given as our tables do: in its words after their date, or set against the cell's figure.

    Those are not to be mended.
    """
    before = place.figure.before(LONGEST_QUOTE)
    return bool(words.OPEN_DATED_QUOTE.search(before) or words.A_PAGE_GIVES.search(before[-80:]))


def is_only_a_contrast(place: Place) -> bool:
    """In "pays 12.74x instead of 12.87x", the second figure holds under terms that the sentence does not give."""
    has_one_before = any(each.figure.unit == place.figure.unit for each in place.earlier_neighbours)
    return has_one_before and bool(words.IN_PLACE_OF.search(place.figure.before()))


def is_set_aside(place: Place) -> bool:
    """Whether its own words say that it is not today's figure for everyone, whatever it may be about."""
    if _is_a_difference(place) or _is_denied(place) or is_a_premise(place) or is_qualified(place):
        return True
    if _sums_up_a_table(place):
        return True
    if words.NOW.search(place.own_words):
        return False
    return bool(words.ANOTHER_TIME.search(place.statement)) or _is_set_in_another_time(place) or _is_past(place)


def is_a_premise(place: Place) -> bool:
    """As in "if a bet wins 25% of the time", where the figure is given, and not worked out."""
    return bool(words.SUPPOSES.search(place.before.rpartition(", ")[2]))


def follows_an_if(place: Place) -> bool:
    return bool(words.A_CONDITION.match(place.sentence.folded))


def is_disowned(place: Place) -> bool:
    """Whether it is somebody else's mistake. Its sentence may say so, or the next one."""
    return bool(words.DISOWNED.search(place.statement) or words.REFUTATION.match(place.what_follows))


def is_qualified(place: Place) -> bool:
    """Whether somebody measured it, or it holds only for some players or some bets."""
    near_it = [
        place.figure.passage.folded[place.clause.start : place.phrase_end],
        *(label.folded for label in place.labels),
    ]
    if words.QUALIFIED.search(" | ".join(near_it)) or is_measured(place):
        return True
    if words.ADJUSTED.search(f"{_up_to_it(place)} {place.own_words}"):
        return True
    questions = [span.folded for span in place.context[:1] if span.is_question]
    return any(words.BY_LAW.search(text) for text in [place.own_words, *questions])


def is_for_one_baccarat_bet(place: Place) -> bool:
    return bool(words.A_BACCARAT_BET.search(place.own_words))


def is_the_result_of_a_change(place: Place) -> bool:
    """As in "standing on 16 pushes the edge to 0.9%"."""
    return bool(words.TAKES_IT_TO.search(place.before))


def is_measured(place: Place) -> bool:
    """Whether it comes from somebody's play. One sentence may tell of the trial, and the next give its results."""
    if words.IN_THEORY.search(place.own_words):
        return False
    if is_in_our_column(place) or any(words.TALLY_COLUMN.fullmatch(each.folded) for each in place.frame.header):
        return True
    told_in = [place.sentence, *place.earlier_sentences[:3], *place.frame.lead_in[:2], *place.frame.headings[:1]]
    if place.section and words.RESULTS_HEADING.fullmatch(place.section.folded):
        told_in += place.frame.section_before
    return any(words.A_TRIAL.search(span.folded) for span in told_in)


def is_in_our_column(place: Place) -> bool:
    """Under a heading such as "Observed", or "Our 1,000 rounds"."""
    labels = [label.folded for label in place.labels]
    return any(words.OUR_COLUMN.search(label) and not words.IN_THEORY.search(label) for label in labels)


def _is_set_in_another_time(place: Place) -> bool:
    """By a label, a lead-in, the nearest heading under the title, or the first few words of its sentence."""
    around = [span.folded for span in [*place.labels, *place.frame.lead_in[:1], *place.frame.headings[:-1][:1]]]
    opening = place.sentence.folded.partition(",")[0]
    is_in_apposition = place.before.strip(", ") in ("", opening)
    if len(opening) < 30 or (is_in_apposition and words.OPENS_ON_THE_OLD.match(opening)):
        around.append(opening)
    return any(words.ANOTHER_TIME.search(text) for text in around) or _is_in_an_earlier_column(place)


def _is_in_an_earlier_column(place: Place) -> bool:
    """Under "RTP before", or under "RTP 2025" beside "RTP 2026"."""
    if not place.in_table:
        return False
    labels = " | ".join(label.folded for label in place.labels)
    if words.BEFORE_A_CHANGE.search(labels):
        return True
    own_years = words.YEAR.findall(labels)
    years = words.YEAR.findall(" ".join(heading.folded for heading in place.frame.header))
    return bool(own_years and years) and max(own_years) < max(years)


def _is_a_difference(place: Place) -> bool:
    return bool(words.EXCEEDS_BY.search(place.before) or words.MORE_THAN.match(place.after))


def _sums_up_a_table(place: Place) -> bool:
    return place.in_table and any(words.SUMS_UP.fullmatch(label.folded) for label in place.labels)


def _is_supposed(place: Place, in_any_tense: bool) -> bool:
    up_to_it = _without_other_clauses(_up_to_it(place))
    if words.SUPPOSES.search(up_to_it) and not _follows_a_mere_condition(place):
        return True
    if words.SUPPOSES.search(place.after):
        return True
    if words.OPENS_ON_ANY.match(up_to_it) and words.WOULD.search(place.after.partition(", ")[0]):
        return True
    if in_any_tense and words.IS_SAID_TO_BE.search(up_to_it):
        return False
    return bool(words.WOULD.search(up_to_it)) and not words.WHENEVER.search(up_to_it)


def _follows_a_mere_condition(place: Place) -> bool:
    """In "If price matters, Duel's dice returns 99.9%", the "if" is about the reader, and not about the figure."""
    condition = words.A_CONDITION.match(place.sentence.folded)
    if condition is None:
        return False
    rest = place.sentence.part(place.sentence.start + condition.end(), place.figure.start)
    return bool(rest.casinos) and not words.SUPPOSES.search(rest.folded)


def _up_to_it(place: Place) -> str:
    return place.figure.passage.folded[place.sentence.start : place.figure.end]


def _without_other_clauses(up_to_it: str) -> str:
    """A remark has a mood of its own. "You would pay more at Lantern, which takes 4%" does assert the 4%.

    Likewise, the "if" of a remark that has ended says nothing of what follows.
    """
    remarks = list(words.OPENS_A_REMARK.finditer(up_to_it))
    if not remarks:
        return up_to_it
    last = remarks[-1]
    _, comma, after_it = up_to_it[last.end() :].partition(", ")
    if comma:
        return f"{up_to_it[: last.start()]}, {after_it}"
    return up_to_it[last.start() :]


def _is_denied(place: Place) -> bool:
    if is_disowned(place) or is_only_a_contrast(place):
        return True
    return bool(words.DENIED.search(place.before)) and not words.NO_LESS.search(place.before)


def _phrase(place: Place) -> str:
    """The words of its clause between the commas on either side."""
    return f"{re.split(', ', place.before)[-1]} {re.split(', ', place.after)[0]}"


def _is_past(place: Place) -> bool:
    """A clause with no verb of its own has the tense of the one before."""
    phrase = _phrase(place)
    if len(place.before.split()) <= 4 and place.earlier_clauses:
        phrase = f"{place.earlier_clauses[0].folded} {phrase}"
    if words.PAST_TENSE.search(phrase):
        return True
    for text in [place.own_words, *(span.folded for span in place.frame.headings[:-1][:1])]:
        if any(not words.FOUNDED.search(text[: date.start()]) for date in words.DATED.finditer(text)):
            return not re.search(r"\b(is|has|est|a un)\b", phrase)
    return False
