"""Which casino and game a figure is about, and whether the article leaves room for doubt.

The figure's own clause or cell says so first. Otherwise the subject carries on from the text before, as it does for a
reader. Where that text allows several subjects, the likeliest is taken and the others are its rivals: a figure is wrong
only if it is wrong for them too.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from auditor.queries.proofreading import pairs, subject_games
from auditor.queries.proofreading.binding import CONTRAST, LONGEST_LEAD, Found, find, has_a_like_figure, is_nearby
from auditor.queries.proofreading.choices import HERE, POINTS_BACK, Choice, Theme
from auditor.queries.proofreading.game_names import ALL_GAMES
from auditor.queries.proofreading.mentions import Mention
from auditor.queries.proofreading.places import Place
from auditor.queries.proofreading.spans import Span, names_of
from auditor.queries.proofreading.vocabulary import ORDINARY_WORDS

_AS_A_RULE = re.compile(
    r"\b(typical\w*|usual\w*|often|general\w*|common\w*|normally|tend\w*|configur\w+|varies|vary"
    r"|typique\w*|habituel\w*|souvent|d'ordinaire|varie\w*)\b"
)
# "What is a good RTP?"
_ASKS_FOR_THE_NORM = re.compile(
    r"\b(good|normal|typical|best|fair|bon|meilleur) (rtp|trj|house edge|edge|avantage|taux)|\b(rtp|avantage) normal\b"
)
_IN_HOUSE = re.compile(r"\b(in-house|originals?|originaux|(?<!la )(?<!avantage )maison)\b")
_OPENS_WITH_A_NOUN = re.compile(r"\W*(?:(?:the|le|la|les) |l')(?P<noun>[a-z]+)")
_THE_CHAIN = re.compile(r"\W*(the (full |whole |entire )?(chain|salt)|la chaine|le sel)\b")
_RANKS = ("bottom", "worst", "next", "second", "third", "last", "pire", "deuxieme", "troisieme", "dernier")
_THAT_GAME = re.compile(r"\b(it|the game|le jeu(?! de)|l'(?=offre|propose|affiche))")
_OUR_OWN = re.compile(
    r"\b(our|we|notre|nos|nous|formula|formule|calcul\w*|(works?|comes?) out|ressort|grille|pay ?table)\b"
)


@dataclass(frozen=True)
class Subject:
    casino: Choice
    game: Choice
    strangers: list[str]
    """The names that the figure belongs to, if we know none of them."""

    @property
    def sure(self) -> bool:
        return self.casino.sure and (self.game.sure or not self.game.names)


def of(place: Place, theme: Theme) -> Subject:
    owner = find(place, lambda span: span.owners)
    game = find(place, lambda span: _games_of(place, span))
    casino_choice = _casino(place, owner, theme)
    if owner and game and _opens_its_paragraph(place, owner, game):
        casino_choice = replace(casino_choice, rivals=[])
    game_choice = subject_games.choose(place, game, theme)
    if owner and _has_unknown_game(place, owner, game):
        game_choice = replace(game_choice, sure=False)
        casino_choice = replace(casino_choice, sure=casino_choice.sure and bool(game_choice.names))
    if game and _is_hosted(place, game, casino_choice):
        casino_choice = replace(casino_choice, rivals=[*casino_choice.rivals, "spribe"])
    strangers = []
    if owner and all(each.kind == "unknown" for each in owner.chosen):
        strangers = names_of(owner.chosen)
    return Subject(casino_choice, game_choice, strangers)


def _opens_its_paragraph(place: Place, owner: Found, game: Found) -> bool:
    """A paragraph that opens with one casino and its game is about them, whatever casino its heading names."""
    is_first = bool(place.earlier_sentences) and owner.span is place.earlier_sentences[-1] and owner.span.start == 0
    is_alone = len(owner.span.owners) == 1 and not HERE.search(place.sentence.folded)
    return is_first and is_alone and game.span is owner.span


def _games_of(place: Place, span: Span) -> list[Mention]:
    """ "Its originals" gives way to a game that a label names."""
    if span.games == [ALL_GAMES] and any(label.games not in ([], [ALL_GAMES]) for label in place.labels):
        return []
    return span.game_mentions


def _casino(place: Place, found: Found | None, theme: Theme) -> Choice:
    in_heading = place.section.casinos if place.section else []
    of_the_pair = pairs.pointed_to(place, in_heading if len(in_heading) == 2 else theme.pair)
    if of_the_pair:
        return Choice([of_the_pair], sure=True, is_near=True)
    if found is None:
        return _casino_taken_as_read(place, theme)
    return _casino_found(place, found)


def _casino_taken_as_read(place: Place, theme: Theme) -> Choice:
    """Where nothing around the figure names one: the article's casino, or else that of the section before."""
    sure = not _is_a_generality(place) and not place.sentence.casinos
    if theme.casino:
        return Choice([theme.casino], sure=sure)
    return _of_the_section_before(place, sure)


def _casino_found(place: Place, found: Found) -> Choice:
    """The name that was found, weighed against the heading above it."""
    is_own, is_near = found.span in place.own_spans, is_nearby(place, found.span)
    names = _casinos_of(found)
    if not is_own and len(names) == len(found.chosen) == 2:
        names = _one_of_two(place, names)
    rivals = list(found.rivals)
    heading = next((span for span in place.frame.headings if span.owners), None)
    if not is_near and heading and len(heading.casinos) == 1:
        # Under a casino's heading, a new paragraph or a word such as "here" comes back to that casino.
        comes_back = found.span in place.frame.earlier_blocks and (names or found.chosen[0].kind == "general")
        if comes_back or (not names and HERE.search(place.sentence.folded)):
            rivals = [each for each in [*found.chosen, *rivals] if each.kind == "casino"]
            names = heading.casinos
        elif names and (heading is not place.frame.headings[-1] or not place.clause.games):
            rivals += [each for each in heading.owners if each.kind == "casino"]

    sure = bool(names) and not _is_contested(found, rivals, is_own)
    if not is_own:
        sure = sure and _carries_over(place, found, names)
    if not is_near and heading and not heading.casinos:
        sure = sure and not _is_a_strangers_section(heading, found)
    if is_own and found.span is not place.clause:
        sure = sure and not any(each.kind == "unknown" for label in place.labels for each in label.owners[:1])
    others = [name for name in names_of([each for each in rivals if each.kind == "casino"]) if name not in names]
    return Choice(names, others, sure, is_own, is_near)


def _of_the_section_before(place: Place, sure: bool) -> Choice:
    """In the steps of a guide, "the chain" or "the salt" is still that of the one casino in the step before."""
    owners = [each for span in place.frame.section_before for each in span.owners]
    names = names_of(owners)
    if len(names) != 1 or owners[0].kind != "casino" or not _THE_CHAIN.match(place.sentence.folded):
        return Choice()
    return Choice(names, sure=sure)


def _is_a_strangers_section(heading: Span, found: Found) -> bool:
    """Under "Lantern review", a casino that we know takes over only as the subject of a sentence."""
    if not any(each.kind == "unknown" for each in heading.owners) or found.span is heading:
        return False
    lead = found.span.passage.folded[found.span.start : found.chosen[0].start]
    return len(lead.split()) > LONGEST_LEAD


def _carries_over(place: Place, found: Found, names: list[str]) -> bool:
    """Whether a casino that was named before is still the subject."""
    if _is_a_generality(place) or _turns_to_something_else(place):
        return False
    if names == _casinos_of(found) and any(each.kind != "casino" for each in found.chosen):
        return False  # after "Stake and Lantern", either may be meant
    if names == ["spribe"] and _IN_HOUSE.search(place.own_words):
        return False  # Spribe is a studio, and a casino's own games are set against its Aviator
    return is_nearby(place, found.span) or not _has_another_subject(place)


def _one_of_two(place: Place, names: list[str]) -> list[str]:
    """ "The former" and "the latter"."""
    if pairs.THE_FORMER.match(place.clause.folded):
        return names[:1]
    return names[1:] if pairs.THE_LATTER.match(place.clause.folded) else names


def _casinos_of(found: Found) -> list[str]:
    return names_of([each for each in found.chosen if each.kind == "casino"])


def _is_contested(found: Found, rivals: Sequence[Mention], is_own: bool) -> bool:
    """By a name that we do not know. "Most casinos" contests a subject only if it came later, or in the same clause."""
    for each in rivals:
        is_a_place = not is_own and found.span.passage.text[: each.start].endswith((" in ", " à "))
        if each.kind == "unknown" and not is_a_place and (is_own or found.span.passage.kind != "heading"):
            return True
        if each.kind == "general" and is_own and each.start > found.chosen[0].start:
            return True
    return False


def _is_a_generality(place: Place) -> bool:
    if any(span.is_question and _ASKS_FOR_THE_NORM.search(span.folded) for span in place.context[:1]):
        return True
    own_words = place.own_words.rpartition(" : ")[2] if " : " in place.before else place.own_words
    return bool(_AS_A_RULE.search(own_words)) and not POINTS_BACK.search(place.own_words)


def _has_another_subject(place: Place) -> bool:
    """Its sentence opens with a thing that is no part of a casino: "The runner-up takes 2%"."""
    opening = _OPENS_WITH_A_NOUN.match(place.sentence.folded)
    if not opening or place.sentence.mentions or place.in_table or opening["noun"].endswith("ed"):
        return False
    if place.clause.folded.startswith((", and the ", ", et l")) or re.search(r" and the [\w ]+$", place.before):
        return False
    noun = opening["noun"]
    return noun in _RANKS or ORDINARY_WORDS.isdisjoint((noun, noun.removesuffix("s")))


def _turns_to_something_else(place: Place) -> bool:
    """As in "Stake takes 1%, against 4% for the worst": a second such figure, with no game or name of its own."""
    if not place.earlier_clauses or place.clause.games or place.figure.unit not in ("percent", "money", "number"):
        return False
    if place.figure.passage.text.startswith(", où", place.clause.start) or _OUR_OWN.search(place.before):
        return False
    return bool(CONTRAST.match(place.clause.folded)) and has_a_like_figure(place.earlier_clauses[0], place)


def _has_unknown_game(place: Place, owner: Found, game: Found | None) -> bool:
    """An unknown name that is nearer than the game's may be another game: "Stake's Blue Samurai returns 96.7%"."""
    if game and game.span is place.clause:
        return False
    for span in [*place.own_spans, *place.earlier_clauses, *place.context]:
        if game and span is game.span:
            return False
        unknown = [each for each in span.owners if each.kind == "unknown" and not each.aside]
        is_close = span in [*place.own_spans, *place.earlier_sentences[:1]]
        if unknown and (is_close or span is owner.span or span.passage.kind == "heading"):
            return True
    return False


def _is_hosted(place: Place, game: Found, casino: Choice) -> bool:
    """Many casinos offer Aviator, so "Stake lists it at 97%" need not be about Stake's own crash."""
    name = game.span.passage.folded[game.chosen[0].start : game.chosen[-1].end]
    if "aviator" not in name or "spribe" in casino.names:
        return False
    if game.span in [*place.own_spans, *place.frame.headings[:1]]:
        return True
    return bool(_THAT_GAME.search(place.clause.folded))
