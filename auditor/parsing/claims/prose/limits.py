"""The most that one bet can stake, and the most that it can win."""

import re
from collections.abc import Iterator, Sequence

from auditor.parsing.claims import games
from auditor.parsing.claims.prose import entries, money, start_dates
from auditor.parsing.claims.prose import limit_words as words
from auditor.parsing.claims.prose.return_words import CHANGED_FROM
from auditor.parsing.claims.prose.sentences import Sentence
from auditor.records import Claim

LONGEST_LIST = 60


def max_win(sentence: Sentence) -> Iterator[Claim]:
    text = sentence.folded
    first_sum = money.SUM.search(text)
    if not first_sum or not _states_a_limit(sentence):
        return
    if _names_both_limits(first_sum):
        yield from _of_a_pair(sentence, "max_win")
        return
    if _answers_a_question_on_wins(sentence, first_sum) or _is_listed_under(sentence, words.MAX_WIN):
        yield from _claims(sentence, "max_win", first_sum)
    for cue in words.MAX_WIN.finditer(text):
        # "Win more than $1,000" is a boast. "You cannot win more than $1,000" is a limit.
        if words.MORE_THAN.search(cue[0]) and not words.NEGATION.search(text):
            continue
        found = _sum_that_it_closes(cue) or _win_after(cue) or _sum_just_before(cue)
        if found is None:
            continue
        around = text[max(0, cue.start() - 40) : found.end() + 15]
        if words.A_RECORD.search(text, cue.start(), found.start()):
            continue
        if not words.ANOTHER_LIMIT.search(f"{around} {sentence.heading}"):
            yield from _claims(sentence, "max_win", found)


def _names_both_limits(first_sum: re.Match[str]) -> bool:
    """As in "Max bet / max win: $200 / $80,000", where the first sum comes after both names."""
    label = first_sum.string[: first_sum.start()]
    return "max" in label and bool(words.BET_THEN_WIN.search(label) or words.WIN_THEN_BET.search(label))


def _of_a_pair(sentence: Sentence, kind: str) -> Iterator[Claim]:
    sums = list(money.SUM.finditer(sentence.folded))
    if len(sums) != 2 or words.ANOTHER_LIMIT.search(f"{sentence.folded} {sentence.heading}"):
        return
    kinds = ["max_bet", "max_win"]
    if words.WIN_THEN_BET.search(sentence.folded, 0, sums[0].start()):
        kinds.reverse()
    yield from _claims(sentence, kind, sums[kinds.index(kind)])


def _states_a_limit(sentence: Sentence) -> bool:
    if "respective" in sentence.folded:  # its first sum is not every listed game's
        return False
    return sentence.is_assertion and not sentence.is_advice and not words.NOT_FIXED.search(sentence.folded)


def _answers_a_question_on_wins(sentence: Sentence, found: re.Match[str]) -> bool:
    """Whether the sum comes straight after a question or label that names the limit."""
    text = sentence.folded
    if not sentence.topic or found.start() >= 30 or words.MAX_WIN.search(text):
        return False
    if _opens_a_row_of_sums(sentence):
        return False
    lead = f"{sentence.topic.rstrip(' ?')} {text[: found.start()]}"
    if not words.MAX_WIN.search(lead) or words.NO_LONGER_THE_WIN.search(lead):
        return False
    if words.BEFORE_A_STAKE.search(text[: found.start()]):
        return False
    return not words.ANOTHER_LIMIT.search(f"{lead} {text[: found.end() + 15]}")


def _is_listed_under(entry: Sentence, limit: re.Pattern[str]) -> bool:
    """Whether it is a game and its sum, in a list whose opening line names this limit and no other."""
    names_its_own = words.MAX_WIN.search(entry.folded) or words.MAX_BET.search(entry.folded)
    if names_its_own or not _is_a_game_and_a_sum(entry):
        return False
    opener = next((line.folded for line in entry.earlier(LONGEST_LIST) if not _is_a_game_and_a_sum(line)), "")
    named = [each for each in (words.MAX_WIN, words.MAX_BET) if each.search(opener)]
    is_another_list = words.ANOTHER_LIMIT.search(opener) or words.RECORD_WINS.search(opener)
    return named == [limit] and not is_another_list


def _is_a_game_and_a_sum(line: Sentence) -> bool:
    """As in "Dice: $5,000"."""
    sums = list(money.SUM.finditer(line.folded))
    if len(sums) != 1 or re.search(r"\w", line.folded[sums[0].end() :]):
        return False
    name = entries.name_of(line.text)
    return bool(name and (line.entry_games or games.distinct(name)))


def _win_after(cue: re.Match[str]) -> re.Match[str] | None:
    found = _next_sum(cue)
    if found is None:
        return None
    between = words.MULTIPLE_OR_SUM.sub("", cue.string[cue.start() : found.start()])
    if words.NO_LONGER_THE_WIN.search(between):
        return None
    return found


def max_bet(sentence: Sentence) -> Iterator[Claim]:
    text = sentence.folded
    first_sum = money.SUM.search(text)
    if not first_sum or not _states_a_limit(sentence) or sentence.is_in_an_example:
        return
    if words.ANOTHER_BET.search(f"{text} {sentence.heading} {sentence.topic}"):
        return
    if _names_both_limits(first_sum):
        yield from _of_a_pair(sentence, "max_bet")
        return
    if words.BARE_LIMITS.match(text) and not _is_about_one_game(sentence):
        return
    found = _top_of_a_range(text) or _named_maximum(text) or _bet_under_its_label(sentence)
    if not found and _is_listed_under(sentence, words.MAX_BET):
        found = first_sum
    if found:
        yield from _claims(sentence, "max_bet", found)


def _top_of_a_range(text: str) -> re.Match[str] | None:
    for cue in words.BET_RANGE.finditer(text):
        for found in money.SUM.finditer(text, cue.end(), cue.end() + 70):
            if words.LOWER_END.fullmatch(text, cue.end(), found.start()):
                return found
    return None


def _named_maximum(text: str) -> re.Match[str] | None:
    for cue in words.MAX_BET.finditer(text):
        found = _sum_that_it_closes(cue)
        if found:
            return found
        found = _next_sum(cue)
        if found and not words.NO_LONGER_THE_BET.search(text, cue.end(), found.start()):
            return found
        found = _sum_just_before(cue)
        if found:
            return found
    return None


def _bet_under_its_label(sentence: Sentence) -> re.Match[str] | None:
    """A lone sum under "Maximum bet", a range under "Bet limits", or a game's "Max" after its "Min"."""
    text = sentence.folded
    sums = list(money.SUM.finditer(text))
    if words.BARE_MAXIMUM.match(text) and sentence.before and words.BARE_MINIMUM.match(sentence.before.folded):
        return sums[0] if _is_about_one_game(sentence) or _is_listed_under_bets(sentence) else None
    if words.BET_RANGE.search(sentence.topic) and words.LOWER_END.fullmatch(text, 0, sums[-1].start()):
        return sums[-1]
    if not words.MAX_BET.search(sentence.topic) or len(sums) > 1 or sums[0].start() >= 30:
        return None
    if _opens_a_row_of_sums(sentence):
        return None
    if words.NO_LONGER_THE_BET.search(f"{sentence.topic} {text[: sums[0].start()]}"):
        return None
    return sums[0]


def _opens_a_row_of_sums(sentence: Sentence) -> bool:
    """Lone sums in one currency, under one label, are a grid's row. We cannot tell whose each is."""
    if sentence.after is None:
        return False
    own, following = money.SUM.fullmatch(sentence.folded), money.SUM.fullmatch(sentence.after.folded)
    if own is None or following is None:
        return False
    return money.value_of(own).split()[1] == money.value_of(following).split()[1]


def _is_about_one_game(sentence: Sentence) -> bool:
    """Deposits and withdrawals have a "Min" and a "Max" too."""
    above = " ".join(line.folded for line in sentence.earlier(4))
    return sentence.context is not None and not words.ANOTHER_LIMIT.search(f"{sentence.heading} {above}")


def _is_listed_under_bets(sentence: Sentence) -> bool:
    opener = sentence.list_opener
    return bool(re.search(rf"\b{words.BET}\b", opener)) and not words.ANOTHER_LIMIT.search(opener)


def _next_sum(cue: re.Match[str]) -> re.Match[str] | None:
    found = money.SUM.search(cue.string, cue.end(), cue.end() + 140)
    if found is None or found.start() > cue.end() + 95:
        return None
    return found


def _sum_that_it_closes(cue: re.Match[str]) -> re.Match[str] | None:
    """In "$100 max bet, $10,000 max win", each name ends its item, and so is for the sum before it."""
    if not words.ENDS_AN_ITEM.match(cue.string, cue.end()):
        return None
    return _sum_just_before(cue)


def _sum_just_before(cue: re.Match[str]) -> re.Match[str] | None:
    """As in "a $10,000 maximum win". A sum after a colon belongs to the label before it."""
    text = cue.string
    for found in money.SUM.finditer(text, max(0, cue.start() - 25), cue.start()):
        is_labelled = text[: found.start()].rstrip().endswith((":", "="))
        if text[found.end() : cue.start()].strip() in ("", "de") and not is_labelled:
            return found
    return None


def _claims(sentence: Sentence, kind: str, found: re.Match[str]) -> Iterator[Claim]:
    new = _new_sum(found)
    if new is None and words.CHANGED_BY.search(sentence.preceding(found.start(), 60)):
        return
    found = new or found
    if _may_be_misread(sentence, found) or _is_for_some_bets(sentence, found):
        return
    value = money.value_of(found)
    if money.is_a_bare_dollar(found):
        value = value.replace("USD", _dollar_meant(sentence, found))
    per_hand = words.PER_HAND.match(sentence.folded, found.end())
    condition = per_hand[1] if per_hand and kind == "max_bet" else start_dates.in_sentence(sentence)
    for game in sentence.with_those_listed(_games_of(sentence, found)):
        yield Claim(kind, game, value, sentence.quote(found.start()), condition=condition)


def _may_be_misread(sentence: Sentence, found: re.Match[str]) -> bool:
    if money.is_cut_short(found, in_english=bool(words.IN_ENGLISH.search(sentence.folded))):
        return True
    # Pages in other languages write sums both ways, so there "2,125 BTC" could be a thousand times off.
    return bool(money.doubtful_mark(found)) and not words.IN_ENGLISH.search(f"{sentence.topic} {sentence.folded}")


def _is_for_some_bets(sentence: Sentence, found: re.Match[str]) -> bool:
    """Those on one number, of some players, or at one difficulty."""
    if words.ON_ONE_NUMBER.match(sentence.folded, found.end()):
        return True
    return bool(words.FOR_SOME_PLAYERS.search(sentence.folded) or words.ONE_SETTING.search(sentence.folded))


def _new_sum(old: re.Match[str]) -> re.Match[str] | None:
    """The second sum of "$100 → $500", or of "raised from $100 to $500"."""
    text = old.string
    leads_on = words.ARROW.match(text, old.end())
    if leads_on is None and CHANGED_FROM.search(text[max(0, old.start() - 100) : old.start()]):
        leads_on = words.TO.match(text, old.end())
    return money.SUM.match(text, leads_on.end()) if leads_on else None


def _games_of(sentence: Sentence, found: re.Match[str]) -> Sequence[str | None]:
    """In "$100 on Dice and $500 on Limbo", the first sum is for the game before the second."""
    following = money.SUM.search(sentence.folded, found.end())
    if following and not sentence.entry_games and not sentence.games(0, found.start()):
        between = sentence.games(found.end(), following.start())
        if len(between) == 1:
            return between
    return sentence.games_at(found.start())


def _dollar_meant(sentence: Sentence, found: re.Match[str]) -> str:
    """That of its row or label, as in "Maximum bet (CAD): $300", or else that of the page."""
    label, colon, _ = sentence.folded[: found.start()].partition(":")
    in_its_label = money.dollar_named_in(label) if colon else None
    return in_its_label or sentence.page.dollar or "USD"
