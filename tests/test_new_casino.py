"""`inspect`, `add` and `fit`: from an unknown page and file to a profile."""

import hashlib
import hmac
import math

import pytest

import operators
from conftest import shared
from processes import command

SALT = "0" * 19 + operators.stray()[:45]


@pytest.fixture
def page(casino):
    casino.routes["/fair"] = f"""<h1>Crash</h1><p>Our chain has 1,000 hashes. Its "final" hash\\ is fixed.
Terminating hash: {casino.anchor}.</p><p>The salt is the hash of Bitcoin block 800,000: {SALT}. The RTP is 99%.</p>"""
    return f"{casino.url}/fair"


def test_inspect_an_address(desk, casino, page):
    found = desk.command("inspect", page, "--json").json
    assert {claim["kind"]: claim["value"] for claim in found["claims"]} == {
        "chain_length": "1000",
        "anchor": casino.anchor,
        "salt": SALT,
        "salt_block": "bitcoin:800000",
        "rtp": "99",
    }
    assert found["claims"][0]["snapshot"] == hashlib.sha256(casino.routes["/fair"].encode()).hexdigest()


def test_inspect_a_blocked_page():
    done = command("inspect", "-", "--json", stdin=b"<title>Just a moment...</title>")
    assert (done.status, done.json["status"], done.json["claims"]) == (3, "blocked", [])


def test_a_draft_is_valid_and_cannot_accuse(desk, casino, page):
    assert desk.command("add", page, "--slug", "new").status == 0
    path = desk.root / "rounds.csv"
    for hashes, salt, verdict in (
        (casino.hashes, SALT, "verified"),
        (casino.hashes, "other", "partial"),
        (operators.chain(secret="x"), SALT, "partial"),
    ):
        path.write_text(operators.csv_text(operators.rows(hashes, range(1, 30), salt=salt)))
        assert desk.command("check", "new", path, "--json").json["verdict"] == verdict
    assert desk.command("add", page, "--slug", "new").status == 2


def test_a_blocked_page_drafts_nothing(desk, casino):
    casino.routes["/fair"] = (403, "")
    done = desk.command("add", f"{casino.url}/fair", "--slug", "new")
    assert (done.status, "--saved" in done.err, (desk.root / "casinos" / "new.toml").exists()) == (3, True, False)


def test_fit_finds_an_edge_that_no_profile_has():
    rows = operators.rows(operators.chain(link="sha256-bytes"), range(300, 0, -1), salt="own salt", edge=0.0275)
    body = operators.csv_text(rows).encode()
    found = command("fit", "-", "--salt", "own salt", "--json", stdin=body).json
    assert (found["link"], found["mix"], found["matched"]) == ("sha256-bytes", "hash-keyed", 300)
    assert found["formula"] == {"name": "inverse32", "edge": "0.0275"}
    assert "--salt" in command("fit", "-", stdin=body).out


def test_fit_finds_a_rate_of_instant_crashes():
    def crash(value):
        digest = hmac.new(value.encode(), b"s", "sha256").hexdigest()
        r = int(digest[:13], 16)
        return 1 if int(digest, 16) % 20 == 0 else math.floor((100 * 2**52 - r) / (2**52 - r)) / 100

    body = operators.csv_text([{"hash": value, "crash": crash(value)} for value in operators.chain()]).encode()
    assert (
        'formula = { name = "instant52", one_in = 20, divisor = 100 }'
        in command("fit", "-", "--salt", "s", stdin=body).out
    )


@pytest.mark.parametrize(
    ("name", "mix", "formula"),
    [
        ("gamdom-2026-09.csv", "hash-keyed", {"name": "instant52", "one_in": 100, "divisor": 50}),
        ("bustabit-v3.csv", "salt-keyed", {"name": "inverse52", "edge": "0.01"}),
        ("roobet-2020-09.csv", "hash-keyed", {"name": "instant52", "one_in": 25, "divisor": 100}),
    ],
)
def test_fit_on_real_rounds(name, mix, formula):
    found = command("fit", shared(f"data/crash/{name}"), "--json").json
    assert (found["mix"], found["formula"], found["matched"]) == (mix, formula, found["compared"])
