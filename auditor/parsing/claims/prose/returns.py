"""A game's RTP, from a stated return or house edge."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from auditor.parsing.claims import games
from auditor.parsing.claims.bounds import reversed_bound
from auditor.parsing.claims.prose import entries, numbers, scope, start_dates
from auditor.parsing.claims.prose import return_words as words
from auditor.parsing.claims.prose.sentences import Sentence
from auditor.records import Claim

MOST_FIGURES = 20
"""In one sentence. With more it is not prose."""
LOWEST_RTP = 75
"""A figure that gives less is taken to be about something else."""

_CLAUSE_END = re.compile(r"[,;(](?!\d)|\b(?:and|et|y|but|mais|while)\b(?! \w+$)")
_PAUSE = re.compile(r"[,;](?!\d)| and | et | y | (?=then|puis)")
_NOTE = re.compile(r" ?\([^()\d,]{1,20}\)")
_THEN_ITS_PAIR = re.compile(r"(?: \(\w{1,12}\))? ?/ ?~?[\d.,]{1,7} ?%(?! ?(?:house|edge|rtp))")
# The name in "• Dice 99%"
_BARE_NAME = re.compile(r"^\W{0,3}[\w -]{0,14}")
_THAT_OF = re.compile(r"(that of|celui d[eu]s?) ")
_ASIDES = re.compile(r"about|around|environ|cerca|\([^()]*\)")
# "About 2%, taken from…", but not "5% of it goes to…"
_OPENS_WITH_A_FIGURE = re.compile(r"(about |environ |~)?[\d.,]{1,7} ?%(?! (of|de|des|du|d[ao]s?)\b)")


@dataclass(frozen=True)
class _Figure:
    """A percentage or a range, with the words around it."""

    sentence: Sentence
    match: re.Match[str]
    lead: str
    """All the words since the figure before."""
    own_lead: str
    """The end of the lead. Up to a pause, the words after a figure are still that figure's."""
    tail: str
    """The words after it, to the end of its clause."""

    @property
    def clause_start(self) -> int:
        return self.match.start() - len(self.own_lead)

    @property
    def clause_end(self) -> int:
        return self.match.end() + len(self.tail)

    @property
    def games(self) -> list[str]:
        """Those named in its own words, and not far from it."""
        start = max(self.clause_start, self.match.start() - 150)
        named_before = self.sentence.games(start, self.match.start())
        # A game under a name of the casino's own may be given its usual one, as in "3% on Moon Hop (Crash)".
        note = _NOTE.match(self.sentence.folded, self.clause_end)
        stop = note.end() if note and self.tail.strip() else self.clause_end
        stop = min(stop, games.before_the_others(self.sentence.folded, self.match.end()))
        return named_before or self.sentence.games(self.match.end(), stop)


def rtp_value(match: re.Match[str], is_edge: bool, changed: bool = False) -> str | None:
    """A percentage or a range as an RTP, if it is a believable one. Of a change, only the new figure holds."""
    ends = _ends(match)
    if changed:
        ends = ends[-1:]
    if is_edge:
        ends = [100 - end for end in ends]
    if min(ends) < LOWEST_RTP or max(ends) > 100:
        return None
    return "..".join(numbers.plain(end) for end in sorted(set(ends)))


def _ends(match: re.Match[str]) -> list[Decimal]:
    return [Decimal(end.replace(",", ".")) for end in (match["low"], match["high"]) if end]


def rtp(sentence: Sentence) -> Iterator[Claim]:
    figures = _figures(sentence)
    if not figures or scope.rules_out(sentence):
        return
    # A cue is "rtp" or "edge". It carries on through a list, as in "The RTP is 99% for Dice and 97% for Keno".
    cue = _cue_from_above(sentence)
    if "respective" in sentence.folded and len(figures) > 1:
        yield from _in_order(figures, _own_cue(figures[0]) or _own_cue(figures[-1]))
        return
    left_out = False
    for figure in figures:
        if figure is not figures[0] and not _continues_a_list(figure):
            cue = None
        cue = _own_cue(figure) or cue
        # The same bet may be given twice, as in "has an edge of 7.89% and a return of 92.11%".
        restates = left_out and _adds_up(figures, figure)
        left_out = restates or _is_about_something_else(figure)
        if cue and not left_out:
            yield from _claims(figure, is_edge=cue == "edge")
        # One item left out does not end a list of games.
        if left_out and not figure.games:
            cue = None


def _in_order(figures: list[_Figure], cue: str | None) -> Iterator[Claim]:
    """ "Dice and Keno have edges of 1% and 3% respectively": each figure goes with its own game."""
    sentence = figures[0].sentence
    named = sentence.games()
    if cue is None or len(named) != len(figures) or any(map(_is_about_something_else, figures)):
        return
    for game, figure in zip(named, figures, strict=True):
        value = rtp_value(figure.match, is_edge=cue == "edge")
        if value:
            yield Claim("rtp", game, value, sentence.quote(figure.match.start()))


def _figures(sentence: Sentence) -> list[_Figure]:
    text = sentence.folded
    pattern = words.ONE_PERCENT if "respective" in text else words.PERCENT
    matches = list(pattern.finditer(text))
    if not 0 < len(matches) <= MOST_FIGURES:
        return []
    starts = [0] + [match.end() for match in matches[:-1]]
    stops = [match.start() for match in matches[1:]] + [len(text)]
    clauses = games.without_closing_lists(text)
    figures = []
    for match, start, stop in zip(matches, starts, stops, strict=True):
        lead = text[start : match.start()]
        own_lead = lead
        pause = _PAUSE.search(clauses[start : match.start()])
        if start > 0 and pause:
            own_lead = lead[pause.end() :]
        tail_length = len(_CLAUSE_END.split(clauses[match.end() : stop])[0])
        tail = text[match.end() : match.end() + tail_length]
        figures.append(_Figure(sentence, match, lead, own_lead, tail))
    return figures


def _is_about_something_else(figure: _Figure) -> bool:
    if figure.match[0].startswith("100") and scope.is_only_the_whole(figure.lead, figure.tail):
        return True
    if _is_one_of_a_pair(figure):
        return True
    if not figure.games and scope.opens_on_games_at_large(figure.sentence):
        return True
    # A short note in brackets is the figure's too, as in "98.9% (banker bet)".
    note = _NOTE.match(figure.sentence.folded, figure.match.end())
    tail = note[0] if note else figure.tail
    return scope.is_about_something_else(figure.own_lead, tail, _games_of(figure))


def _is_one_of_a_pair(figure: _Figure) -> bool:
    """Two bare figures, as in "98.9% / 98.7%", are for two bets or variants, and we cannot say which is the game's."""
    return figure.lead.strip() == "/" or bool(_THEN_ITS_PAIR.match(figure.sentence.folded, figure.match.end()))


def _adds_up(figures: list[_Figure], figure: _Figure) -> bool:
    """Whether it makes 100% with the figure before it."""
    previous = figures[figures.index(figure) - 1]
    return _ends(previous.match)[0] + _ends(figure.match)[0] == 100


def _continues_a_list(figure: _Figure) -> bool:
    return bool(figure.games or words.CONDITION.search(figure.lead))


def _own_cue(figure: _Figure) -> str | None:
    """Whether the figure is called a return or an edge: just after it, or else shortly before."""
    if _is_a_share_of_the_edge(figure.tail):
        return None
    if words.OF_STAKES_RETURNED.match(figure.tail):
        return "rtp"
    after = words.CUE.match(words.BEFORE_A_CUE.sub("", figure.tail))
    if after:
        return after.lastgroup
    if re.match(r" edge\b", figure.tail):
        return "edge"
    if figure.tail.startswith(" advantage") and words.HOUSE_HAS.search(figure.own_lead):
        return "edge"
    in_brackets = words.CUE_IN_BRACKETS.match(figure.sentence.folded, figure.match.end())
    if in_brackets:
        return in_brackets.lastgroup
    before = list(words.CUE.finditer(figure.own_lead))
    if before and len(figure.own_lead) - before[-1].end() < 90:
        return before[-1].lastgroup
    return None


def _is_a_share_of_the_edge(tail: str) -> bool:
    cue = words.CUE.search(tail[:40])
    return bool(words.SHARE_OF.match(tail) and cue and cue["edge"])


def _cue_from_above(sentence: Sentence) -> str | None:
    """A short answer takes its meaning from its question, and "Dice: 99%" from what opens its list."""
    if sentence.before and _THAT_OF.match(sentence.folded) and len(_cues_in(sentence.before.folded)) == 1:
        return _cues_in(sentence.before.folded).pop()
    asked_for = _cues_in(sentence.topic)
    if sentence.topic.endswith("?") and len(asked_for) == 1:
        return asked_for.pop() if len(sentence.folded) < 60 else None
    if len(asked_for) == 1 and _OPENS_WITH_A_FIGURE.match(sentence.folded):
        return asked_for.pop()
    if not _is_a_list_item(sentence) or _says_more_than_its_figure(sentence):
        return None
    opener = _list_opener(sentence)
    if opener is None or words.PERCENT.search(opener.folded):
        return None
    cues = _cues_in(opener.folded) or _cues_in(sentence.heading)
    return cues.pop() if len(cues) == 1 else None


def _says_more_than_its_figure(item: Sentence) -> bool:
    """Whether it has words besides its name, an "about" and a note in brackets."""
    name = entries.name_of(item.folded)
    rest = item.folded.partition(name)[2] if name else _BARE_NAME.sub("", item.folded)
    return bool(re.search("[a-z]{4}", _ASIDES.sub("", rest)))


def _cues_in(text: str) -> set[str | None]:
    return {cue.lastgroup for cue in words.CUE.finditer(text)}


def _list_opener(item: Sentence) -> Sentence | None:
    for earlier in item.earlier(60):
        if not _is_a_list_item(earlier):
            return earlier
    return None


def _is_a_list_item(sentence: Sentence) -> bool:
    """A short line with a game or a percentage, which does not say what the percentage is."""
    if len(sentence.folded) > 60 or words.CUE.search(sentence.folded):
        return False
    return bool(words.PERCENT.search(sentence.folded) or sentence.games())


def _claims(figure: _Figure, is_edge: bool) -> Iterator[Claim]:
    # "97 and 99%" is a range only after "between".
    if figure.match["joiner"] in ("and", "et", "y", "e") and not words.BETWEEN.search(figure.lead):
        return
    if words.WILL_CHANGE_FROM.search(figure.lead[-100:]):
        return
    changed = figure.match["joiner"] in ("→", "->") or bool(words.CHANGED_FROM.search(figure.lead[-100:]))
    if changed and not figure.match["high"]:
        return  # the old figure, with the new one further on
    value = rtp_value(figure.match, is_edge, changed)
    if value is None:
        return
    approximate = bool(words.ABOUT.search(figure.lead))
    condition = _condition(figure, approximate)
    if is_edge:
        condition = reversed_bound(condition)
    offset = figure.match.start()
    quote = figure.sentence.quote(offset)
    for game in figure.sentence.with_those_listed(_games_of(figure)):
        if game is None and _leaves_out_some_games(figure.sentence):
            continue
        yield Claim("rtp", game, value, quote, approximate, condition)


def _leaves_out_some_games(sentence: Sentence) -> bool:
    """A figure for "all games except Keno" would be held against Keno too, unless Keno is given its own."""
    return games.makes_an_exception(sentence.folded) and sentence.folded.count("%") == 1


def _games_of(figure: _Figure) -> Sequence[str | None]:
    sentence = figure.sentence
    return sentence.entry_games or figure.games or sentence.games_at(figure.match.start())


def _condition(figure: _Figure, approximate: bool) -> str | None:
    """In the page's own words: a bound just before the figure, or else a condition after or before it."""
    text = figure.sentence.folded
    start = figure.match.start()
    found = None
    if not approximate and not figure.match["high"]:  # a range is its own bound
        found = words.BOUND.search(text, start - len(figure.lead), start)
    found = found or words.CONDITION.search(text, figure.match.end(), figure.clause_end)
    found = found or words.CONDITION.search(text, figure.clause_start, start)
    if found is None:
        return start_dates.in_sentence(figure.sentence)
    return figure.sentence.text[found.start() : found.end()].strip(" .:")
