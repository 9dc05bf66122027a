"""A fact that two of a casino's pages give, or that its page moves from one game to all."""

import json

import pytest

from auditor.queries import site_names

from days import day
from processes import command

FAIRNESS = "https://lantern.example/fairness"
TERMS = "https://lantern.example/terms"
HEAD = '<!doctype html><meta charset="utf-8"><title>Lantern</title>'
PAGES = {
    "first.html": "<h2>Crash</h2><p>The RTP is 97%.</p><h2>Keno</h2><p>The RTP is 95%.</p>",
    "lower.html": "<h2>Crash</h2><p>The RTP is 94%.</p>",
    "for-all.html": "<p>All our games have an RTP of 95%.</p>",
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
