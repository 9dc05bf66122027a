"""What a percentage measures: a game's return or edge, a chance, or something else.

Verbs are too many to list, so the words that name a thing decide. "A 5% rebate" and "the uptime is 99%" name something
else, whatever the noun. A figure that nothing names is what the figure before it was, or what the text is about.
"""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from auditor.parsing.articles.figures import Figure
from auditor.parsing.claims.prose import numbers
from auditor.queries.proofreading import measure_words as words
from auditor.queries.proofreading.places import Place
from auditor.queries.proofreading.spans import Span
from auditor.queries.proofreading.vocabulary import EMPTY_NOUNS, FUNCTION_WORDS

Kind = Literal["rtp", "edge", "chance", "other", "unnamed"]

LOWEST_RTP = 80
HIGHEST_EDGE = 20

_KIND_OF_CUE: dict[str | None, Kind] = {"other": "other", "chance": "chance", "rtp": "rtp", "more_rtp": "rtp"}
_NO_NAMES = FUNCTION_WORDS | EMPTY_NOUNS | frozenset(numbers.WORDS)


class Measure(NamedTuple):
    kind: Kind
    is_firm: bool = True
    """False if only the text around it says so."""


def of(place: Place, known: Mapping[Place, Measure]) -> Measure:
    """`known` has the measures of the figures before it."""
    figure = place.figure
    if figure.unit == "one_in":
        return Measure("chance")
    if figure.unit != "percent" or figure.value > 100 or is_a_difference(place) or words.STAKED.search(place.before):
        return Measure("other")
    if _is_the_rest_of_a_chance(place, known):
        return Measure("chance")
    kind = _named_after(place)
    if not kind and is_something_else(place):
        return Measure("other", is_firm=False)
    kind = kind or _named_before(place) or _named_by_labels(place) or _named_later(place)
    if kind:
        return Measure(kind, is_firm=kind != "edge" or _is_plainly_an_edge(place))
    if any(_names_something(label) for label in place.labels) and not place.earlier_clauses:
        return Measure("other", is_firm=False)
    return _like_the_figure_before(place, known) or _of_the_context(place)


def _is_the_rest_of_a_chance(place: Place, known: Mapping[Place, Measure]) -> bool:
    """ "The remaining 2%" is an edge after a return, but not after "98% of rounds"."""
    if not words.THE_REST.search(place.own_words):
        return False
    earlier = (measure for each, measure in reversed(list(known.items())) if each.figure.unit == "percent")
    return next(earlier, None) == Measure("chance")


def is_something_else(place: Place) -> bool:
    """Whether its own words tie it to a noun that we do not know."""
    return _qualifies_a_noun(place) or _is_a_share_of_something(place) or _is_some_other_noun(place)


def is_a_difference(place: Place) -> bool:
    has_a_sign = re.search(r"(^|[\s(])[+±−–-]$", place.figure.before(2)) and not place.figure.range_end
    return bool(has_a_sign or words.CHANGES_BY.search(place.before) or words.A_DIFFERENCE.match(place.after))


def has_a_target(place: Place) -> bool:
    """Whether a multiplier stands with it, as with a chance."""
    return any(each.unit == "times" and each.start < place.phrase_end for each in place.clause.figures)


def by_size(figure: Figure) -> Kind | None:
    """Which of the two a figure could be."""
    if LOWEST_RTP <= figure.value <= 100:
        return "rtp"
    return "edge" if figure.value <= HIGHEST_EDGE else None


def misnamed_as(place: Place) -> Kind | None:
    """What it is called, if it has the size of the other: "an edge of 97%", or "an RTP of 3%"."""
    called = words.CALLED.search(place.before)
    size = by_size(place.figure)
    if called is None or size is None or place.figure.unit != "percent" or called.lastgroup == size:
        return None
    return "rtp" if called["rtp"] else "edge"


def _kind_of(cue: re.Match[str]) -> Kind:
    return _KIND_OF_CUE.get(cue.lastgroup, "edge")


def _suits(kind: Kind, figure: Figure) -> bool:
    return kind not in ("rtp", "edge") or kind == by_size(figure)


def _named_after(place: Place) -> Kind | None:
    """ "99% RTP", "49.5% of rounds", "60% of players"."""
    after = place.after
    lead = words.BEFORE_A_NAME.match(after)
    cue = words.CUE.match(after, lead.end() if lead else 0)
    if cue and not cue["taking"] and (_suits(_kind_of(cue), place.figure) or "(" not in after[:2]):
        return _kind_of(cue) if _suits(_kind_of(cue), place.figure) else "other"
    if words.A_GAME_AFTER.match(after) or words.A_GAME_BEFORE.search(place.figure.written_before()):
        return by_size(place.figure)
    if words.OF_ROUNDS.match(after):
        return "chance"
    return "other" if words.OF_PEOPLE.match(after) else None


def _is_a_share_of_something(place: Place) -> bool:
    """Other than of stakes, by a noun that we do not know."""
    word = words.NEXT_WORD.match(place.after)
    if not word or not word["of"] or words.OF_STAKES.match(place.after) or words.NO_NOUN.fullmatch(word["word"]):
        return False
    is_returned = any(_kind_of(cue) == "rtp" for cue in words.CUE.finditer(place.before[-25:]))
    if is_returned and by_size(place.figure) == "rtp":
        return False
    return not _is_a_name(place, place.figure.end + word.start("word"))


def _qualifies_a_noun(place: Place) -> bool:
    """As in "a 5% surcharge", where the noun is none that we know."""
    word = words.NEXT_WORD.match(place.after)
    if (
        not word
        or word["of"]
        or not re.search(r"\b(an?|the|its|your|is|are|advertises|claims|boasts) $", place.figure.written_before())
    ):
        return False
    if word["word"] in FUNCTION_WORDS | EMPTY_NOUNS or words.A_VERB.fullmatch(word["word"]):
        return False
    leads_to_a_name = any(0 < each.start - place.figure.end < 15 for each in place.clause.mentions)
    return not leads_to_a_name and not words.CUE.search(place.after[:30])


def _is_a_name(place: Place, offset: int) -> bool:
    return any(each.start <= offset < each.end for each in place.sentence.mentions)


def _named_before(place: Place) -> Kind | None:
    """The nearest word decides. A verb such as "takes" names an edge only if nothing else names the figure."""
    cues = list(words.CUE.finditer(place.before))
    nouns = [cue for cue in cues if not cue["taking"]]
    if nouns and _kind_of(nouns[-1]) in ("chance", "other") and not _is_left_behind(nouns[-1], place):
        return _kind_of(nouns[-1])
    for cue in reversed(cues):
        if _is_left_behind(cue, place):
            break
        is_adjacent = len(place.before) - cue.end() < 25
        if _suits(_kind_of(cue), place.figure) and (not cue["taking"] or is_adjacent):
            return _kind_of(cue)
    return None


def _is_left_behind(cue: re.Match[str], place: Place) -> bool:
    """In "weighing each prize by its chance, we find 96.9%", the chance is no longer spoken of."""
    if _kind_of(cue) not in ("chance", "other") or place.figure.value < LOWEST_RTP:
        return False
    return bool(words.WE_FIND.search(place.before, cue.end()))


def _is_some_other_noun(place: Place) -> bool:
    """As in "the uptime is 99%", where the noun is none that we know."""
    noun = words.NOUN_BEFORE.search(place.before)
    if not noun or noun["noun"] in _NO_NAMES or words.CUE.search(place.before):
        return False
    return not _is_a_name(place, place.clause.start + noun.start())


def follows_a_word_for_returns(place: Place) -> bool:
    """Whatever its size."""
    cues = list(words.CUE.finditer(place.before.rpartition(", ")[2]))
    return bool(cues) and _kind_of(cues[-1]) == "rtp" and place.figure.value > HIGHEST_EDGE


def is_called_a_chance(place: Place) -> bool:
    """By its own words or labels, and not just as the figure before it was."""
    named = (_named_after(place), _named_before(place), _named_by_labels(place), _named_later(place))
    return place.figure.unit != "percent" or "chance" in named


def _is_plainly_an_edge(place: Place) -> bool:
    """Anything may "cost 4%". With no word for an edge, it is one only if a casino or a game is said to."""
    has_a_word = any(not cue["taking"] for cue in words.CUE.finditer(place.own_words))
    return has_a_word or bool(place.labels or place.sentence.mentions)


def _named_in(span: Span, figure: Figure) -> Kind | None:
    kinds = [_kind_of(cue) for cue in words.CUE.finditer(span.folded)]
    return next((kind for kind in kinds if _suits(kind, figure)), None)


def _named_by_labels(place: Place) -> Kind | None:
    for label in place.labels:
        kind = _named_in(label, place.figure)
        if kind:
            return kind
    return None


def _names_something(label: Span) -> bool:
    """A label that is no casino, game or figure names what is in the cell, even by a word that we do not know."""
    written = set(re.findall(r"[a-z]{2,}", label.folded))
    return not label.mentions and not label.figures and not written <= FUNCTION_WORDS | EMPTY_NOUNS


def _named_later(place: Place) -> Kind | None:
    """ "1% of each bet is the house's edge"."""
    phrase = re.split(r"[,;:(—–]", place.after)[0]
    for cue in words.CUE.finditer(phrase):
        is_remote = cue["other"] and cue.start() > 30
        if not cue["taking"] and not is_remote and _suits(_kind_of(cue), place.figure):
            return _kind_of(cue)
    return None


def _like_the_figure_before(place: Place, known: Mapping[Place, Measure]) -> Measure | None:
    """ "Stake's edge is 1%, and Roobet's 4%", or "an RTP of 99% (1%)"."""
    for earlier in place.earlier_neighbours:
        if earlier.figure.unit in ("percent", "one_in") and not is_a_difference(earlier):
            measure = known[earlier]
            if measure.kind not in ("rtp", "edge"):
                return None if measure.kind == "unnamed" or not measure.is_firm else measure
            if by_size(place.figure) == measure.kind:
                return measure
            size = by_size(place.figure)
            return Measure(size, is_firm=False) if size and words.RESTATES.match(place.clause.folded) else None
    return None


def _of_the_context(place: Place) -> Measure:
    """A question or a lead-in names its answers as firmly as a label does."""
    for index, span in enumerate([*place.earlier_clauses, *place.context]):
        cues = [cue for cue in words.CUE.finditer(span.folded) if _suits(_kind_of(cue), place.figure)]
        if cues:
            introduces = span in place.frame.lead_in or (index == 0 and span.is_question)
            kind = _kind_of(cues[-1])
            has_moved_on = index > 0 or bool(place.clause.games)
            if kind == "other" and has_moved_on and not introduces and span not in place.frame.headings[:-1]:
                break
            return Measure(kind, is_firm=introduces and not place.in_table)
    return Measure("unnamed", is_firm=False)
