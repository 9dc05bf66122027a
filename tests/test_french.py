"""The French catalogue is whole, and a French site holds no English of ours."""

import json
import re
import string
from collections import Counter
from pathlib import Path

import pytest
from selectolax.lexbor import LexborHTMLParser

import auditor
from auditor import messages, profiles
from auditor.messages import ENGLISH, Phrase
from auditor.records import Claim, Finding
from auditor.reports.filters import claim_value

import dealer
from operators import csv_text, stray

FRENCH = messages.language("fr")
PACKAGE = Path(auditor.__file__).parent


def own(language):
    """Its messages, without the phrases and the help, whose English is in the code."""
    return {key: text for key, text in language.catalogue.items() if not key.startswith(("phrase.", "help"))}


def fields(template):
    """A library's own explanation exists only in English, so French may leave it out."""
    return {name for _, name, _, _ in string.Formatter().parse(template)} - {None, "english_cause"}


def spaced(text):
    return text.replace("\u00a0", " ").replace("\u202f", " ")


def test_both_languages_have_the_same_messages():
    french = {key: fields(text) for key, text in own(FRENCH).items()}
    english = {key: fields(text) for key, text in own(ENGLISH).items()}
    french["json.invalid"].add("reason")  # stored findings hold the JSON parser's English under this name
    french["fact.kind"] = {"name"}  # English gives a kind's key, and French its term
    assert french == english


@pytest.mark.parametrize("code", messages.CODES)
def test_no_key_is_in_two_files(code):
    files = (PACKAGE / "messages" / code).glob("*.po")
    counts = Counter(key for file in files for key in re.findall(r'(?m)^msgid "(.+)"', file.read_text("utf-8")))
    assert [key for key, count in counts.items() if count > 1] == []


def test_french_punctuation_never_starts_a_line():
    loose = re.compile(r" [:;?!%»]|« |[\w}][:;?!%](?: |$)")
    assert [key for key, text in FRENCH.catalogue.items() if loose.search(text)] == []


def test_the_built_in_profiles_sources_have_phrases():
    claims = [claim for casino in profiles.catalogue() for claim in casino.profile.stated_claims()]
    texts = {text for claim in claims for text in (claim.source, claim.condition) if text}
    assert [text for text in texts if not text.startswith("http") and f"phrase.{text}" not in FRENCH.catalogue] == []


@pytest.mark.parametrize(
    ("notation", "french"),
    [
        ("inverse32 (edge 0.01)", "inverse32 (avantage 0,01)"),
        ("inverse52 (edge 0.01, digits 9)", "inverse52 (avantage 0,01, 9 chiffres)"),
        ("instant52 (one_in 101, divisor 100)", "instant52 (une fois sur 101, diviseur 100)"),
        ("moonshot (tilt 3)", "moonshot (tilt 3)"),
    ],
)
def test_a_formula(notation, french):
    assert FRENCH.formula(notation) == french


def test_english_shows_each_built_in_formula_in_its_own_notation():
    claims = [claim for casino in profiles.catalogue() for claim in casino.profile.stated_claims()]
    notations = [claim.value for claim in claims if claim.kind == "formula"]
    assert [ENGLISH.formula(notation) for notation in notations] == notations


@pytest.mark.parametrize(("decks", "french"), [(1, "Un paquet"), (8, "8 paquets")])
def test_a_message_with_plural_forms(decks, french):
    assert FRENCH.plural("table.shoe.decks", decks) == french


def test_numbers():
    assert (FRENCH.percent(97.3), FRENCH.times(1.85)) == ("97,30\u00a0%", "1,85x")
    assert (
        spaced(claim_value(Claim("rtp", None, "97.3..99.48", approximate=True), FRENCH)) == "environ 97,3 % à 99,48 %"
    )
    assert spaced(claim_value(Claim("chain_length", None, "10000000"), FRENCH)) == "10 000 000"
    assert [FRENCH.decimal(each) for each in ("1.85x", "1,2,3", "12345", "v1.2")] == ["1,85x", "1,2,3", "12345", "v1.2"]
    assert (FRENCH.game("dice"), FRENCH.game("moon_shot")) == ("Dés", "moon shot")


def test_details_inside_a_finding():
    values = {"bet": Phrase("bets.with_nonce", nonce=4), "published": "1.50", "expected": "1.85", "server_seed": "s"}
    values |= {"mismatched": 1, "compared": 1200}
    remarks = (Phrase("note.cause", cause=Phrase("bets.unseeded"), count=2),)
    found = Finding("bet.outcome", "fail", "bet.outcome.mismatch", values=values, remarks=remarks)
    assert spaced(found.worded(FRENCH)) == (
        "La mise de nonce 4 affiche 1,50, mais le seed serveur s donne 1,85. Écarts : 1 sur 1 200 résultats. "
        "Sans vérification : 2 (la mise n’a ni seed serveur ni engagement)."
    )


@pytest.mark.slow
def test_a_french_site_holds_no_english(desk, casino):
    settings = desk.root / "auditor.toml"
    settings.write_text('lang = "fr"\n' + settings.read_text())
    casino.hashes[50] = stray()
    desk.add(casino.profile() + f'\n[[pages]]\nurl = "http://{casino.host}/x"\n' + dealer.scheme())
    bets = [dealer.row(0), dealer.row(1, result="1.23"), dealer.row(2, game="keno")]
    (desk.root / "bets.csv").write_text(csv_text(bets, dealer.COLUMNS))
    desk.auditor.import_files("lantern", desk.root / "bets.csv")
    desk.run()
    desk.auditor.run("winna", offline=True)

    texts = []
    for path in (
        each for each in (desk.root / "reports").rglob("*.*") if each.suffix not in (".toml", ".txt", ".sig", ".pem")
    ):
        text = path.read_text("utf-8")
        if path.suffix in (".html", ".xml"):
            tree = LexborHTMLParser(text)
            tree.strip_tags(["script", "style", "pre"])
            labels = [
                node.attributes.get(name) or "" for name in ("aria-label", "data-label") for node in tree.css("*")
            ]
            text = " ".join([tree.text(separator=" "), *labels])
        elif path.suffix == ".json":
            text = " ".join(each["message"] for each in json.loads(text).get("findings", ()))
        texts.append(re.sub(r"(?m)^    .*|https?\\?://\S+|\]\(\S+|«.*?»|\b[a-z]+\.[a-z_]+\b", " ", text))

    def words(sentences):
        return set(re.findall(r"\b[a-z]{3,}\b", re.sub(r"\{.*?\}", " ", " ".join(sentences).lower())))

    english_only = words(own(ENGLISH).values()) - words(FRENCH.catalogue.values())
    names = {"hash", "keyed", "text", "lantern"}  # as in the profile's `sha256-text`
    assert words(texts) & english_only - names == set()
    assert "99,00\u00a0%" in " ".join(texts) and not re.search(r"\d\.\d+ ?[%x]", " ".join(texts))


@pytest.mark.parametrize("code", ["en", "fr"])
def test_no_message_is_defined_twice(code):
    catalogues = (Path(messages.__file__).parent / code).glob("*.po")
    keys = Counter(key for path in catalogues for key in re.findall(r'^msgid "(.+)"', path.read_text("utf-8"), re.M))
    assert keys
    assert [key for key, count in keys.items() if count > 1] == []
