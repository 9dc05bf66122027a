"""A fact that two of a casino's pages give, or that its page moves to other games or another currency."""

import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from auditor.profiles import inheritance
from auditor.queries import site_names
from auditor.records import Claim

from days import day
from processes import command

FAIRNESS = "https://lantern.example/fairness"
TERMS = "https://lantern.example/terms"
HEAD = '<!doctype html><meta charset="utf-8"><title>Lantern</title>'
PAGES = {
    "first.html": "<h2>Crash</h2><p>The RTP is 97%.</p><h2>Keno</h2><p>The RTP is 95%.</p>",
    "lower.html": "<h2>Crash</h2><p>The RTP is 94%.</p>",
    "for-all.html": "<p>All our games have an RTP of 95%.</p>",
    "euros.html": "<h2>Crash</h2><p>The maximum bet is 1,000 EUR.</p>",
    "coins.html": "<h2>Crash</h2><p>The maximum bet is 0.02 BTC.</p>",
    "euros-and-coins.html": "<h2>Crash</h2><p>The maximum bet is 1,000 EUR. The maximum bet is 0.02 BTC.</p>",
    "dollars-and-coins.html": "<h2>Crash</h2><p>The maximum bet is 1,200 USD. The maximum bet is 0.01 BTC.</p>",
    "less-and-coins.html": "<h2>Crash</h2><p>The maximum bet is 500 EUR. The maximum bet is 0.02 BTC.</p>",
    "million.html": "<h2>Crash</h2><p>The maximum bet is 1,000,000 EUR.</p>",
    "both.html": "<p>All our games have an RTP of 95%.</p><h2>Crash</h2><p>The RTP is 97%.</p>",
}
TABLE = ("table", "rtp", "--casinos", "lantern", "--game", "crash", "--sources")


@pytest.fixture
def auditor(tmp_path):
    def run(*arguments, status=0):
        done = command(*arguments, cwd=tmp_path)
        assert done.status == status, done.out + done.err
        return done.out

    run("init")
    for name, body in PAGES.items():
        (tmp_path / name).write_text(HEAD + body, "utf-8")
    return run


def add(auditor, name):
    auditor("add", FAIRNESS, "--saved", name, "--date", day(9))


def import_(auditor, name, address):
    return auditor("import", "lantern", name, "--url", address, "--date", day(5))


def digest_of(auditor, *drafts):
    """Each value that was replaced with its new one, and each line to mend with what it should give."""
    digest = json.loads(auditor("changes", "--since", day(1), *drafts, "--json"))
    changed = {(each["before"], each["after"]) for each in digest["changes"] if each["before"]}
    return changed, [(each["line"], each["expected"].replace("\u00a0", " ")) for each in digest["lines"]]


@pytest.mark.slow
def test_one_figure_for_all_games_replaces_a_games_own(auditor, tmp_path):
    add(auditor, "first.html")
    assert "Crash, RTP: 97.00% → 95.00%. The page now gives one" in import_(auditor, "for-all.html", FAIRNESS)

    (tmp_path / "draft.md").write_text("Lantern's crash has an RTP of 95%.\n\nLantern's crash returns 97%.\n")
    digest = json.loads(auditor("changes", "--since", day(1), "draft.md", "--json"))
    changed = [(each["game"], each["before"], each["after"]) for each in digest["changes"] if each["before"]]
    assert changed == [("crash", "97", "95")]
    assert [(each["line"], each["expected"]) for each in digest["lines"]] == [(3, "95%")]


@pytest.mark.slow
def test_a_figure_for_all_games_that_stood_beside_the_games_own_does_not_replace_it(auditor):
    add(auditor, "both.html")
    import_(auditor, "for-all.html", FAIRNESS)
    assert "97.00% (not found in the page" in auditor(*TABLE)


@pytest.mark.slow
def test_a_new_figure_for_all_games_overtakes_a_games_correction(auditor):
    add(auditor, "first.html")
    auditor("fact", "set", "lantern", "rtp", "97.5", "--game", "crash")
    assert "You had corrected this to 97.50%" in import_(auditor, "for-all.html", FAIRNESS)
    assert "97.50% (our correction; the page has since changed to 95.00%" in auditor(*TABLE)


@pytest.mark.slow
def test_a_disputed_cell_cites_both_pages(auditor):
    add(auditor, "first.html")
    assert f"another page, which may still give it ({FAIRNESS})" in import_(auditor, "lower.html", TERMS)
    assert (
        f"<{TERMS}> (the operator), {day(5)}: “The RTP is 94%.” Another page gives another value: "
        f"<{FAIRNESS}> (the operator), {day(9)}: “The RTP is 97%.”"
    ) in auditor(*TABLE)


@pytest.mark.slow
def test_another_page_is_not_said_to_have_changed_since_a_correction(auditor):
    add(auditor, "first.html")
    auditor("fact", "set", "lantern", "rtp", "97.5", "--game", "crash")
    import_(auditor, "lower.html", TERMS)
    table = auditor(*TABLE)
    assert "97.50% (our correction; another page gives 94.00%)" in table
    assert "changed" not in table


@pytest.mark.slow
def test_an_overtaken_correction_is_not_held_against_the_casino(auditor):
    add(auditor, "first.html")
    auditor("fact", "set", "lantern", "rtp", "97.5", "--game", "crash")
    import_(auditor, "lower.html", FAIRNESS)
    audited = auditor("run", "--offline")
    assert "claim.changed" in audited
    assert "claim.conflict" not in audited


@pytest.mark.parametrize(
    ("host", "name"),
    [
        ("lantern.example", "lantern"),
        ("play.lantern.example", "lantern"),
        ("fr.casino.lantern.example:8443", "lantern"),
        ("www.lantern.example.", "lantern"),
        ("help.example.co.uk", "example"),
        ("example.github.io", "example"),
        ("example.zendesk.com", "example"),
        ("xn--caf-dma.example", "café"),
        ("localhost:8000", "localhost"),
        ("127.0.0.1", "127.0.0.1"),
    ],
)
def test_a_casino_is_named_after_its_domain(host, name):
    assert site_names.of(f"https://{host}/fairness") == name


@pytest.mark.slow
def test_the_pages_figure_beside_a_correction_is_not_proofread_as_ours(auditor, tmp_path):
    (tmp_path / "cap.html").write_text(f"{HEAD}<h2>Crash</h2><p>The maximum win is $5,000.</p>")
    (tmp_path / "raised.html").write_text(f"{HEAD}<h2>Crash</h2><p>The maximum win is $8,000.</p>")
    add(auditor, "cap.html")
    auditor("fact", "set", "lantern", "max_win", "5000 CAD")
    import_(auditor, "raised.html", FAIRNESS)
    auditor("style", "--currency", "symbol")
    auditor("table", "limits", "--casinos", "lantern", "-o", "limits.md")
    figures = json.loads(auditor("proofread", "limits.md", "--json"))["figures"]
    assert [(each["text"], each["status"]) for each in figures] == [("CA$5,000", "agrees"), ("$8,000", "unknown")]


@pytest.mark.slow
def test_withdrawing_a_page_prints_no_verdict_on_no_rounds(auditor):
    add(auditor, "first.html")
    import_(auditor, "lower.html", TERMS)
    [imported] = json.loads(auditor("imports", "--json"))
    assert auditor("withdraw", str(imported["id"])) == ""


@pytest.mark.slow
def test_the_audit_follows_a_figure_that_moves_to_all_games(auditor, tmp_path):
    add(auditor, "first.html")
    import_(auditor, "for-all.html", FAIRNESS)
    [report] = json.loads(auditor("run", "--offline", "--json"))["reports"]
    changes = [each for each in report["findings"] if each["check"] == "claim.changed"]
    assert [(each["game"], each["values"]["before"], each["values"]["after"]) for each in changes] == [
        ("crash", "97", "95")
    ]
    lines = (tmp_path / "reports" / "lantern" / "report.md").read_text("utf-8").splitlines()
    [old] = [line for line in lines if line.startswith("- ") and "The RTP is 97" in line]
    assert "replaced" in old.lower()


@pytest.mark.slow
def test_a_page_may_go_from_all_games_to_one_and_back(auditor, tmp_path):
    add(auditor, "for-all.html")
    assert "95.00% → 94.00%" in import_(auditor, "lower.html", FAIRNESS)
    (tmp_path / "again.html").write_text(f"{HEAD}{PAGES['for-all.html']}<p>Good luck.</p>")
    assert "94.00% → 95.00%" in auditor("import", "lantern", "again.html", "--url", FAIRNESS, "--date", day(3))
    assert "| Crash | 95.00% " in auditor(*TABLE)


@pytest.mark.slow
def test_a_casino_that_is_asked_for_answers_for_a_game_with_its_figure_for_all(auditor):
    add(auditor, "for-all.html")
    assert "| All games | 95.00% " in auditor(*TABLE)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "second", "changed", "expected"),
    [
        ("euros", "million", {("1000 EUR", "1000000 EUR")}, "1,000,000 EUR"),
        ("euros-and-coins", "coins", {("1000 EUR", None)}, "0.02 BTC"),
        (
            "euros-and-coins",
            "dollars-and-coins",
            {("1000 EUR", "1200 USD"), ("0.02 BTC", "0.01 BTC")},
            "1,200 USD / 0.01 BTC",
        ),
    ],
)
def test_the_line_with_a_limits_old_sum_is_named(auditor, tmp_path, first, second, changed, expected):
    add(auditor, f"{first}.html")
    import_(auditor, f"{second}.html", FAIRNESS)
    today = "The maximum bet on Lantern's crash is 1,000 EUR."
    (tmp_path / "draft.md").write_text(f"{today}\n\nThe maximum bet on Lantern's crash used to be 1,000 EUR.\n")
    assert digest_of(auditor, "draft.md") == (changed, [(1, expected)])


@pytest.mark.slow
def test_another_pages_limit_in_another_currency_replaces_nothing(auditor):
    add(auditor, "euros.html")
    import_(auditor, "coins.html", TERMS)
    assert digest_of(auditor) == (set(), [])
    assert "(another page gives 1,000\u00a0EUR)" in auditor("table", "limits", "--casinos", "lantern")


@pytest.mark.slow
def test_a_second_currency_does_not_hide_a_conflict_in_the_first(auditor):
    add(auditor, "euros.html")
    import_(auditor, "less-and-coins.html", TERMS)
    assert "claim.conflict" in auditor("run", "--offline")


@pytest.mark.slow
def test_the_digest_ends_on_a_correction_that_was_made_again(auditor):
    add(auditor, "lower.html")
    auditor("fact", "set", "lantern", "rtp", "97")
    auditor("fact", "unset", "lantern", "rtp")
    auditor("fact", "set", "lantern", "rtp", "97")
    assert json.loads(auditor("changes", "--since", day(1), "--json"))["changes"][-1]["after"] == "97"


@pytest.mark.slow
def test_a_correction_with_two_sums_is_refused_with_the_reason(auditor, tmp_path):
    add(auditor, "euros-and-coins.html")
    refused = command("fact", "set", "lantern", "max_bet", "900 EUR / 0.02 BTC", cwd=tmp_path)
    assert "A correction holds one" in refused.err


def crawled(*readings):
    """Each reading is a game and its RTP. The page gives it alone, for ten days."""
    claims = []
    for number, (game, value) in enumerate(readings):
        start = datetime(2026, 3, 1, tzinfo=UTC) + timedelta(days=10 * number)
        seen = {"first_seen": start, "last_seen": start + timedelta(days=9)}
        claims = [replace(each, changed_at=each.changed_at or start) if each.game == game else each for each in claims]
        claims.append(Claim("rtp", game, value, source=FAIRNESS, snapshot=str(number), **seen))
    return claims


def test_a_games_history_takes_in_the_figures_for_all_games():
    joined = inheritance.joined("lantern", crawled(("crash", "97"), (None, "98"), (None, "95"), ("crash", "96")))
    of_crash = [(each.value, each.changed_at and each.changed_at.day) for each in joined if each.game == "crash"]
    assert of_crash == [("97", 11), ("98", 21), ("95", 31), ("96", None)]


@pytest.mark.slow
def test_a_second_figure_for_all_games_is_one_change(auditor, tmp_path):
    add(auditor, "lower.html")
    import_(auditor, "for-all.html", FAIRNESS)
    (tmp_path / "cut.html").write_text(f"{HEAD}<p>All our games have an RTP of 91%.</p>")
    auditor("import", "lantern", "cut.html", "--url", FAIRNESS, "--date", day(3))
    assert digest_of(auditor) == ({("94", "95"), ("95", "91")}, [])
    assert auditor("run", "--offline").count("claim.changed") == 1


@pytest.mark.slow
def test_a_cut_from_the_figure_for_all_games_warns(auditor, tmp_path):
    add(auditor, "for-all.html")
    import_(auditor, "lower.html", FAIRNESS)
    assert "claim.changed (crash)" in auditor("run", "--offline")
    assert "not found in the page on" in (tmp_path / "reports" / "lantern" / "report.md").read_text("utf-8")


@pytest.mark.slow
def test_a_limit_that_changes_currency_and_back_is_two_changes(auditor, tmp_path):
    add(auditor, "euros.html")
    import_(auditor, "coins.html", FAIRNESS)
    auditor("import", "lantern", "million.html", "--url", FAIRNESS, "--date", day(3))
    assert digest_of(auditor) == ({("1000 EUR", "0.02 BTC"), ("0.02 BTC", "1000000 EUR")}, [])


@pytest.mark.slow
def test_a_figure_that_names_no_game_replaces_nothing_beside_another_games(auditor, tmp_path):
    add(auditor, "first.html")
    body = "<h2>News</h2><p>The RTP is 92%.</p><h2>Keno</h2><p>RTP: 95%</p><h2>Dice</h2>"
    (tmp_path / "mixed.html").write_text(HEAD + body)
    import_(auditor, "mixed.html", FAIRNESS)
    assert "97.00% (not found in the page" in auditor(*TABLE)
