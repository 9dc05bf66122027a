"""The words with a capital that may name a casino or a game that we do not know."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

from babel import Locale

from auditor.parsing.articles.model import Article, Passage
from auditor.parsing.text import fold
from auditor.queries.proofreading.mentions import Mention
from auditor.queries.proofreading.vocabulary import DETERMINERS, ORDINARY_WORDS, PREPOSITIONS

FEWEST_WORDS = 200
"""An article of this length uses again the name of the casino or game that its title gives."""
FEWEST_TURNS = 4
"""A word that opens this many passages, before a colon, is a speaker or a label."""

_AN_ADDRESS = re.compile(r"\.\w")
_WORD = re.compile(r"\b[a-z](?!\d+\b)[a-z0-9]+")
_SENTENCE_STARTS = re.compile(r"(^|[.!?:–—|])[^\w]*$")
_ENDS_AS_A_WORD = re.compile(
    r"..(ing|ly|ed|ments?|[ts]ions?|ez|(?:[edtnvz]|[is]s|ll)ons|ier|ieme|[ae]nt|ive|it[ye]s?|ble|ful|ous|ness|ics|[ae]nce)$"
)
_NEXT_WORD = re.compile(r" ([a-z]+|\d+)")
_FOLLOWS_A_NAME = re.compile(
    r"""\ (?: a\ (?:un|une|le|la|son|sa|\w+e)\b | (?:at|a|on|with|avec)\ \d | crash | dice | casino | hi-?lo
    | blackjack )
    | ,?\ (?: on\ the\ other | in\ turn | by\ contrast | meanwhile | however | for\ (?:its|one|example|instance)
            | de\ son | en\ [a-z]+ | quant | lui | elle )
    | ,\ (?: an? | une? | which | whose | where | qui | dont | the\ \w+(?:er|est)\b | [\w.]+(?:,|\ and\b|\ et\b) )\b""",
    re.VERBOSE,
)
# "Dan, who plays", "Luis in Leeds asks whether". A casino too may "play" or "ask", so those verbs alone tell nothing.
_FOLLOWS_A_PERSON = re.compile(
    r"(, (who (plays|asks|writes|wrote)|joueu(r|se)|lect(eur|rice)|a (reader|player)|\d\d ans|aged \d+)"
    r"| (plays|gambles|bets|joue|parie|mise) (at|on|sur|chez) (?!(the|a|its|le|la|les|un|une|son|sa|ses|l)\b)\w+"
    r"|( (in|from|de) \w+)? (asks (whether|if|why|how)|wonders|writes|(nous |m')(ecrit|a ecrit)))\b"
)
_BEFORE_A_PERSON = re.compile(r"\b(call (him|her)|appelons-l[ea]|friend|reader|ami|amie|lecteur|lectrice) $")
# "Sadly not, ", before the reader who is answered
_SPEAKS_TO = re.compile(r"\b(no|not|nobody|yes|relax|sorry|thanks|question|non|oui|merci|en partie), $")
_FOLLOWS_A_LABEL = re.compile(r" \d\d? ?:| \(\d[\d.,]*x\)| ?: (19|20)\d\d\b")
# "(Karine, Lévis)", after a reader's question
_A_SIGNATURE = re.compile(r"\?\W{1,4}\((\w+), ([\w-]+)\)")
_NAME = r"[A-ZÉ][a-zéèëï]+(?:-[A-ZÉ][a-zéèëï]+)?"
# In unfolded text: "Tom in Halifax wants to know", "Sophie, de Lévis, mise", "Marc, lui, demande"
_A_READER = re.compile(
    rf"(?P<names>{_NAME}(?:,? (?:in|from|de) {_NAME})?),? (?:lui, |elle, )?(?:nous |m['’])?"
    r"(?:wants to know|writes|wrote|wonders|says (?:he|she)|demande (?:si|d['’]où|pourquoi|comment|quel|combien)"
    r"|veut savoir|écrit|mise \d)"
)
# In unfolded text, what follows the word in "Fidèle à son nom". Without its accent, "a" would be a verb.
_TO_ITS = re.compile(r" à (son|sa|ses|un|une|la)\b")
# "LÉA :", before what she says
_A_SPEAKER = re.compile(r"(?P<name>[a-z]+) ?: ")
_ABOUT_A_CASINO = re.compile(r"\b(review|avis|test|casino|crash|dice|hi-?lo|blackjack)\b")
_STANDS_APART = re.compile(r"( \w+)? ?($|[:(–—|,]| - )| (ou|et|contre|vs|face)\b")
_BEFORE_A_TITLES_NAME = re.compile(r"^[\W\d]*((notre )?(avis|test|review):? (sur |de |of )?)?")
_GOES_WITH_A_NAME = re.compile(r"casino|review|avis|games?|originals|crash|dice|mines|hi-?lo|blackjack|block|bet|win")
_AN_ENGLISH_VERB = re.compile(
    r"\w+(s|ed|ly)|and|or|also|only|just|still|now|even|can|will|won|doesn|isn|took|went|ran|came"
)
_A_PRONOUN = re.compile(r"[- ](t-)?(je|on|vous|nous|il|elle|y|you|it|them|how|what|why|plus|moins|higher|lower)\b")
# "founded by ", before a person or a place
_NAMES_NO_CASINO = re.compile(
    r"\b(by|par|selon|according to|(licen[cs]\w+|based|registered|base|regulated) (in|from|a|au|en"
    r"|de)) (\w+ (and|et) )?$"
)


class UnknownNames:
    """Those of one article."""

    def __init__(self, article: Article) -> None:
        self._language = article.language
        self._ordinary = {*ORDINARY_WORDS, *_countries(article.language)}
        self._proper: set[str] = set()
        for passage in article.passages():
            self._learn_words(passage)
        self._ordinary |= _only_in_the_title(article) | _speakers(article)

    def _learn_words(self, passage: Passage) -> None:
        """The article shows which words are ordinary, by a small letter, and which are names, by a needless capital.

        A person's name counts as ordinary.
        """
        in_title_case = is_in_title_case(passage)
        for signature in _A_SIGNATURE.finditer(passage.folded):
            self._ordinary.update(_WORD.findall(signature[0]))
        for reader in _A_READER.finditer(passage.text):
            self._ordinary.update(_WORD.findall(fold(reader["names"])))
        for word in _WORD.finditer(passage.folded):
            if _is_a_person(passage, word):
                self._ordinary.add(word[0])
            elif passage.text[word.start()].islower():
                if not _AN_ADDRESS.match(passage.folded, word.end()):
                    self._ordinary.add(word[0])
            elif not in_title_case and not starts_a_sentence(passage, word):
                self._proper.add(word[0])

    def find(self, passage: Passage) -> Iterator[Mention]:
        """Each may be a casino or a game. Words that follow one another make one name."""
        last_end = -2
        for word in _WORD.finditer(passage.folded):
            if passage.text[word.start() : word.end()].islower() or self.is_ordinary(word[0]):
                continue
            goes_on = word.start() == last_end + 1
            last_end = word.end()
            before = passage.folded[max(word.start() - 40, 0) : word.start()]
            if not goes_on and self._may_be_a_name(passage, word) and not _NAMES_NO_CASINO.search(before):
                yield Mention(*word.span(), "unknown", word[0])

    def is_ordinary(self, word: str) -> bool:
        return not self._ordinary.isdisjoint((word, word + "s", word.removesuffix("s")))

    def _may_be_a_name(self, passage: Passage, word: re.Match[str]) -> bool:
        """Where a capital is to be expected, the word's ending and what follows it must tell."""
        if _is_a_label(passage, word):
            return False
        written = passage.text[word.start() : word.end()]
        has_inner_capital = not (written.istitle() or written.isupper())
        if word[0] in self._proper or has_inner_capital or passage.folded.startswith("'s", word.end()):
            return True
        is_a_french_verb = self._language == "fr" and written.endswith(("er", "ir", "é", "ée", "és"))
        if is_a_french_verb or _ENDS_AS_A_WORD.search(word[0]):
            return False
        if is_in_title_case(passage):
            # A name stands first, and nearly alone: "3. Lantern: Best For Beginners", or "Avis Lantern".
            first_part = re.split(r" [-–—|(]|:", _BEFORE_A_TITLES_NAME.sub("", passage.folded))[0].split()
            is_described = any(self.is_ordinary(each) and not _GOES_WITH_A_NAME.fullmatch(each) for each in first_part)
            return word[0] in first_part[:1] and len(first_part) <= 3 and not is_described
        is_a_french_heading = self._language == "fr" and (passage.kind == "heading" or _is_a_short_cell(passage))
        if is_a_french_heading and not _FOLLOWS_A_NAME.match(passage.folded, word.end()):
            # A French heading has a capital on its first word alone, so that says nothing unless the word stands apart.
            return bool(_STANDS_APART.match(passage.folded, word.end()))
        return self._is_followed_as_a_name(passage, word)

    def _is_followed_as_a_name(self, passage: Passage, word: re.Match[str]) -> bool:
        """By its verb, as in "Lantern takes", and not by an object or a noun, as in "Skip the" or "Slick design"."""
        rest = passage.folded[word.end() : word.end() + 40]
        if _TO_ITS.match(passage.text, word.end()):
            return False
        if _FOLLOWS_A_NAME.match(rest):
            return True
        if rest.startswith(", ") or _A_PRONOUN.match(rest):
            return False
        following = _NEXT_WORD.match(rest)
        if not following or passage.text[word.end() + 1].isupper():
            return True
        if following[1] in DETERMINERS | PREPOSITIONS or following[1].isdigit():
            return False
        if self._language == "en":
            return bool(_AN_ENGLISH_VERB.fullmatch(following[1]))
        return True


@cache
def _countries(language: str) -> frozenset[str]:
    names = Locale(language).territories.values()
    return frozenset(fold(name) for name in names if name.isalpha())


def _only_in_the_title(article: Article) -> set[str]:
    """Such a word names the newsletter or the column, and nothing that has figures."""
    texts = [passage.folded for passage in article.passages()]
    in_the_body = _WORD.findall(" ".join(texts[1:]))
    if len(in_the_body) < FEWEST_WORDS:
        return set()
    has_a_casino = _ABOUT_A_CASINO.search(texts[0])
    return set() if has_a_casino else set(_WORD.findall(texts[0])) - set(in_the_body)


def _speakers(article: Article) -> set[str]:
    openings = (_A_SPEAKER.match(passage.folded) for passage in article.passages())
    turns = Counter(opening["name"] for opening in openings if opening)
    return {name for name, count in turns.items() if count >= FEWEST_TURNS}


def _is_a_short_cell(passage: Passage) -> bool:
    """Two words, the second in lower case, as in "Sortie automatique". "Lanterne casino" is still a name."""
    words = passage.text.split()
    if passage.kind != "cell" or len(words) != 2:
        return False
    return words[1].islower() and not _GOES_WITH_A_NAME.fullmatch(fold(words[1]))


def _is_a_person(passage: Passage, word: re.Match[str]) -> bool:
    before = passage.folded[max(word.start() - 20, 0) : word.start()]
    if _FOLLOWS_A_PERSON.match(passage.folded, word.end()) or _BEFORE_A_PERSON.search(before):
        return True
    return bool(_SPEAKS_TO.search(before)) and passage.folded.startswith(".", word.end())


def _is_a_label(passage: Passage, word: re.Match[str]) -> bool:
    """Of a step or a style of play, as in "Étape 2 :" or "Bold (4x)". Or the currency in "500 FCFA"."""
    if _FOLLOWS_A_LABEL.match(passage.folded, word.end()):
        return True
    follows_a_number = re.search(r"\d $", passage.folded[max(word.start() - 2, 0) : word.start()])
    return bool(follows_a_number) and passage.text[word.start() : word.end()].isupper()


def is_in_title_case(passage: Passage) -> bool:
    if passage.kind not in ("heading", "cell"):
        return False
    initials = [word[0] for word in re.findall(r"[^\W\d]{4,}", passage.text)]
    return all(initial.isupper() for initial in initials)


def starts_a_sentence(passage: Passage, word: re.Match[str]) -> bool:
    before = passage.folded[max(word.start() - 6, 0) : word.start()]
    return bool(_SENTENCE_STARTS.search(before if word.start() <= 6 else "x" + before))
