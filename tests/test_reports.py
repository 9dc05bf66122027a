import json

from selectolax.lexbor import LexborHTMLParser

import auditor
from auditor import catalog

from operators import stray


def written(desk, name):
    return (desk.root / "reports" / name).read_text(encoding="utf-8")


def test_a_failure_shows_its_evidence_in_every_format(desk, casino):
    true_hash, casino.hashes[50] = casino.hashes[50], stray()
    desk.run()
    digest = catalog.load(str(desk.root / "casinos" / "lantern.toml")).digest
    page = LexborHTMLParser(written(desk, "lantern/index.html")).css_first("body").text()
    for text in (page, written(desk, "lantern/report.md"), written(desk, "lantern/report.json")):
        parts = (
            "failed",
            "Round 50",
            stray(),
            true_hash,
            f"printf %s {casino.hashes[51]} | sha256sum",
            digest,
            auditor.__version__,
        )
        assert [part for part in parts if part not in text] == []
        assert text.index("failed") < text.index("chain.link")
    assert page.index("What failed") < page.index("What was proved")
    assert json.loads(written(desk, "index.json"))["casinos"] == [
        {"casino": "lantern", "name": "Lantern", "verdict": "failed"}
    ]


def test_the_stages_as_separate_commands_give_the_same_report(desk, casino):
    assert [desk.command(stage).status for stage in ("crawl", "verify", "report")] == [0, 0, 0]
    staged = json.loads(written(desk, "lantern/report.json"))
    assert (staged["verdict"], staged["games"][0]["last_round"]) == ("verified", 100)
    assert [{"casino": "lantern", **each} for each in staged["findings"]] == desk.command("findings", "--json").json
    assert desk.command("verify", "--json").json["reports"][0]["findings"] == staged["findings"]


def test_running_one_casino_keeps_the_others_in_the_index(desk, casino):
    desk.add('name = "Other"', "other")
    desk.run()
    desk.auditor.run("other")
    assert [link.text() for link in LexborHTMLParser(written(desk, "index.html")).css("td a")] == ["Lantern", "Other"]


def test_hostile_text_stays_text(desk, casino):
    name = "<script>alert(1)</script> a|b [x](javascript:y) \\u001b[2J '; DROP TABLE rounds; --"
    casino.routes["/fairness"] = "<p>The RTP is 99% &lt;img src=x onerror=alert(1)&gt; | ok.</p>"
    desk.add(casino.profile(page=False).replace("Lantern", name) + casino.page_table(""))
    assert "\x1b" not in desk.command("run").out
    for page in ("index.html", "lantern/index.html"):
        tree = LexborHTMLParser(written(desk, page))
        assert not tree.css("script, img") and "<script>alert(1)</script>" in tree.text()
    for page in ("index.md", "lantern/report.md"):
        assert r"&lt;script&gt;alert(1)&lt;/script&gt; a\|b \[x\](javascript:y)" in written(desk, page)
    assert desk.count("rounds") == [100]
