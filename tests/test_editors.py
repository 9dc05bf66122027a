"""Corrections, copies of a page, the sheet of facts, the digest and the house style."""

import csv
import io
import json
from datetime import UTC, date, datetime, timedelta

import pytest
import xlsxwriter
from python_calamine import CalamineWorkbook
from selectolax.lexbor import LexborHTMLParser

from auditor import InputError, profiles
from auditor.messages import ENGLISH, language
from auditor.parsing import dates
from auditor.profiles import Casino, fact_values, names
from auditor.queries import changes, correcting, drafting, fact_sheet, naming, styling, tables
from auditor.queries.changes import imported
from auditor.queries.correcting import Typed
from auditor.queries.table_differences import ChangedCell, changed_cells

import operators
from conftest import finding, troubles
from processes import command

ADDRESS = "https://lantern.example/fair"
FRENCH = language("fr")
LONG_AGO = datetime(2020, 1, 1, tzinfo=UTC)


def page(rtp=96, win="$5,000", more=""):
    return f"<h1>Crash</h1><p>The RTP is {rtp}%.</p><p>The maximum win is {win}.</p>{more}"


def draft(desk, text):
    (desk.root / "first.html").write_text(text, encoding="utf-8")
    drafting.add(ADDRESS, None, str(desk.root / "first.html"), False, desk.root, date(2025, 12, 1))


@pytest.fixture
def lantern(desk):
    """Added from a copy of 1 December."""
    draft(desk, page())
    return desk


def load(desk, text, day=None, url=ADDRESS):
    desk.now += timedelta(minutes=1)
    (desk.root / "copy.html").write_text(text, encoding="utf-8")
    saved_on = day and date(2025, 12, day)
    return desk.auditor.import_files("lantern", desk.root / "copy.html", url=url, saved_on=saved_on).imports[0]


def correct(desk, kind, value, casino="lantern", **more):
    desk.now += timedelta(minutes=1)
    return correcting.set_facts(desk.workspace, [Typed(casino, kind, value, **more)])[0]


def build(desk, name="crash-systems", **options):
    return tables.build(tables.Request(name, **options), desk and desk.workspace)


def cell(desk, column, name="crash-systems", casino="lantern"):
    found = json.loads(build(desk, name, casinos=(casino,), columns=(column,)).json())["rows"][0][column]
    return {**found, "text": " ".join(found["text"].split())}


def digest(desk, since=LONG_AGO, casino="lantern"):
    listed = changes.digest(desk and desk.workspace, since, [casino], [], ENGLISH).to_json()["changes"]
    return [(each["topic"], each["before"], each["after"]) for each in listed]


@pytest.mark.parametrize(
    ("kind", "typed", "value"),
    [
        ("rtp", "98,5 %", "98.5"),
        ("rtp", "97 % à 99,50 %", "97..99.5"),
        ("rtp", "985", None),
        ("rtp", "0.985", None),
        ("max_win", "5\u202f000,50 $ CA", "5000.5 CAD"),
        ("max_win", "€1,000,000", "1000000 EUR"),
        ("max_win", "0,500 btc", "0.5 BTC"),
        ("max_win", "1.125 BTC", "1.125 BTC"),
        ("max_win", "1,125 BTC", None),
        ("chain_length", "10.000", "10000"),
        ("max_win", "$5000", None),
        ("chain_length", "10 000 000", "10000000"),
        ("salt_block", "Bitcoin 584,500", "bitcoin:584500"),
        ("algorithm", "HMAC-SHA256", "hmac-sha256"),
        ("peek", "Oui", "true"),
        ("blackjack_pays", "03:02:00", "3:2"),
        ("anchor", "abc", None),
    ],
)
def test_a_value_as_it_is_typed(kind, typed, value):
    assert fact_values.read(kind, typed) == value


def test_a_profile_may_write_a_claim_in_french(desk):
    desk.add('name = "Lantern"\n[[claims]]\nkind = "rtp"\ngame = "Hi-Lo"\nvalue = "98,5 %"')
    assert cell(desk, "house_edge", "hilo-casinos")["text"] == "1.50%"


def test_a_profile_may_not_claim_an_impossible_rtp():
    with pytest.raises(InputError, match="985 cannot be an RTP"):
        Casino.from_text("lantern", 'name = "Lantern"\n[[claims]]\nkind = "rtp"\nvalue = "985"')


def test_a_guessed_link_is_no_fact(desk):
    draft(desk, page(more=f"<p>The terminating hash is {'ab' * 32}.</p>"))
    assert cell(desk, "system")["text"] == "Hash chain"
    assert "link" not in [claim.kind for claim in desk.run(offline=True).claims]


def test_blackjack_rules_from_a_page_reach_the_table(desk):
    draft(desk, "<h1>Blackjack</h1><p>We deal from an infinite deck.</p><p>Blackjack pays 6:5.</p>")
    assert cell(desk, "blackjack_pays", "blackjack-rules")["quote"] == "Blackjack pays 6:5."
    assert cell(desk, "derived_edge", "blackjack-rules")["text"] == "1.92% (some rules assumed)"


def test_a_maximum_bet_that_no_page_gives_is_not_published(desk, casino):
    desk.run()
    assert cell(desk, "max_bet")["state"] == "not-published"


def test_a_newer_copy_is_a_change_and_no_conflict(lantern):
    load(lantern, page(rtp=95), day=8)
    report = lantern.run(offline=True)
    assert troubles(report) == {("claim.changed", "warn")}
    assert finding(report, "claim.changed", before="96", after="95").values["source"] == ADDRESS


def test_copies_follow_their_own_dates(lantern):
    load(lantern, page(rtp=94), day=15)
    load(lantern, page(rtp=95), day=8)
    assert (cell(lantern, "rtp")["value"], cell(lantern, "rtp")["date"]) == (94, "2025-12-15")
    assert digest(lantern) == [("claim", "96", "95"), ("claim", "95", "94")]


def test_a_copy_older_than_the_profile_does_not_replace_it(lantern):
    (lantern.root / "old.html").write_text(page(rtp=99))
    lantern.auditor.import_files("lantern", lantern.root / "old.html", url=ADDRESS, saved_on=date(2024, 1, 1))
    assert cell(lantern, "rtp")["value"] == 96
    assert ("claim.conflict", "warn") not in troubles(lantern.run(offline=True))


def test_withdrawing_a_copy_undoes_its_change(lantern):
    lantern.auditor.withdraw(load(lantern, page(rtp=95)).id)
    assert (cell(lantern, "rtp")["value"], digest(lantern)) == (96, [])


def test_the_same_copy_on_a_later_day_confirms_the_facts(lantern):
    load(lantern, page(), day=8)
    load(lantern, page(), day=20)
    assert (cell(lantern, "rtp")["date"], digest(lantern)) == ("2025-12-20", [])


def test_a_copy_names_its_own_address(lantern):
    load(lantern, "<!-- saved from url=(0029)https://lantern.example/limits -->\n<p>The maximum bet is €50.", url=None)
    assert cell(lantern, "max_bet")["source"] == "https://lantern.example/limits"


def test_a_copy_with_no_address_is_known_by_its_wording(lantern):
    stored = load(lantern, page(rtp=95), url=None)
    assert cell(lantern, "rtp")["source"] == ADDRESS
    assert ADDRESS in " ".join(stored.notes)


def test_a_copy_worded_otherwise_is_cited_by_its_name(lantern):
    load(lantern, "<h1>Crash</h1><p>Our house edge is 5%.</p><p>The maximum win is $5,000.</p>", url=None)
    assert cell(lantern, "rtp")["source"] == "copy.html"


def test_another_page_that_disagrees_is_still_a_conflict(lantern):
    load(lantern, page(rtp=95), url="https://lantern.example/help")
    assert troubles(lantern.run(offline=True)) == {("claim.conflict", "warn")}


@pytest.mark.slow
def test_a_correction_outranks_the_live_page(desk, casino):
    desk.run()
    correct(desk, "rtp", "98,5", source="https://lantern.example/terms", read_on=date(2025, 12, 24))
    report = desk.run()
    shown = cell(desk, "rtp")
    assert (shown["value"], shown["source"], shown["date"]) == (98.5, "https://lantern.example/terms", "2025-12-24")
    assert finding(report, "rtp.claim").values["claimed_percent"] == 98.5
    assert troubles(report) == set()


def test_a_page_that_changes_after_a_correction_is_pointed_out(lantern):
    correct(lantern, "max_win", "5000 CAD")
    load(lantern, page(win="$8,000"))
    assert cell(lantern, "max_win")["text"] == "5,000 CAD (our correction; the page has since changed to 8,000 USD)"
    assert cell(lantern, "max_win")["against"]["quote"] == "The maximum win is $8,000."
    (lantern.root / "draft.md").write_text("At Lantern, the maximum win in crash is 5,000 CAD.")
    found = changes.digest(lantern.workspace, LONG_AGO, ["lantern"], [lantern.root / "draft.md"], ENGLISH)
    assert "You had corrected this" in "".join(found.lines(ENGLISH))
    assert [(line.line, line.reread) for line in found.to_mend] == [(1, True)]
    correct(lantern, "max_win", "8000 CAD")
    assert cell(lantern, "max_win")["text"] == "8,000 CAD"


def test_a_correction_can_be_taken_back(lantern):
    correct(lantern, "house_edge", "3 %")
    assert cell(lantern, "rtp")["value"] == 97
    lantern.now += timedelta(minutes=1)
    correcting.unset_fact(lantern.workspace, "lantern", "rtp", None)
    assert cell(lantern, "rtp")["value"] == 96
    assert digest(lantern) == [("correction", "96", "97"), ("correction", "97", "96")]


def test_a_correction_is_covered_by_the_checksum(lantern):
    correct(lantern, "rtp", "97")
    lantern.sql("UPDATE claims SET value = '99' WHERE value = '97'")
    with pytest.raises(InputError, match="has changed since"):
        cell(lantern, "rtp")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (Typed("lantern", "rtp", "985"), "cannot be a value of rtp"),
        (Typed("lantern", "max_wins", "5 CAD"), "Try: max_win"),
        (Typed("lantern", "rtp", "98", game="crahs"), "Try: crash"),
        (Typed("lantern", "derived_rtp", "98", new_column=True), "cannot be set"),
        (Typed("lanternn", "rtp", "98"), "Did you mean `lantern`"),
    ],
)
def test_a_slip_records_nothing(lantern, typed, message):
    with pytest.raises(InputError, match=message):
        correcting.set_facts(lantern.workspace, [Typed("lantern", "rtp", "97"), typed])
    assert cell(lantern, "rtp")["value"] == 96


def test_a_column_of_ones_own_is_in_tables_and_not_in_reports(lantern):
    correct(lantern, "Licence", "<b>Curaçao</b>", new_column=True)
    writer = build(lantern, casinos=("lantern",), columns=("licence",))
    assert LexborHTMLParser(writer.html()).css_first("td").text() == "<b>Curaçao</b>"
    assert {claim.kind for claim in lantern.run(offline=True).claims} == {"rtp", "max_win"}


def exported(desk, name, casinos=("lantern",), separator=None):
    fact_sheet.export(desk.workspace, desk.root / name, casinos, ENGLISH, separator)
    return desk.root / name


def take_back_in(desk, path):
    desk.now += timedelta(minutes=1)
    done = correcting.set_facts(desk.workspace, fact_sheet.edits(desk.workspace, str(path)))
    return [(each.kind, each.game, each.value) for each in done]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["facts.csv", "facts.xlsx"])
def test_a_sheet_that_was_not_edited_changes_nothing(lantern, name):
    sheet = exported(lantern, name, casinos=())
    load(lantern, page(rtp=95))
    assert take_back_in(lantern, sheet) == []


def test_decimal_commas_go_out_and_change_nothing_on_their_return(lantern):
    sheet = exported(lantern, "facts.csv", casinos=("shuffle",), separator="semicolon")
    assert ";97,3..99,48;" in sheet.read_text("utf-8-sig")
    assert take_back_in(lantern, sheet) == []


def edit(rows):
    headings, everything, crash = rows
    crash[headings.index("rtp")] = "96,00"
    crash[headings.index("max_win")] = "5 000 CAD"
    return [[*headings, "Licence"], [*everything, "Curaçao"], [*crash, ""]]


EDITS = [("own:Licence", None, "Curaçao"), ("max_win", "crash", "5000 CAD")]


def test_a_csv_file_comes_back_from_a_french_spreadsheet(lantern):
    sheet = exported(lantern, "facts.csv", separator="semicolon")
    rows = list(csv.reader(io.StringIO(sheet.read_text("utf-8-sig")), delimiter=";"))
    sheet.write_text("".join(";".join(row) + "\r\n" for row in edit(rows)), encoding="cp1252")
    assert take_back_in(lantern, sheet) == EDITS
    assert take_back_in(lantern, sheet) == []
    assert "Curaçao" in exported(lantern, "again.csv").read_text("utf-8-sig")


def test_a_workbook_comes_back(lantern):
    sheet = exported(lantern, "facts.xlsx")
    rows = CalamineWorkbook.from_path(sheet).get_sheet_by_index(0, load_merged_cells=False).to_python()
    with xlsxwriter.Workbook(sheet) as book:
        page = book.add_worksheet()
        for number, row in enumerate(edit(rows)):
            page.write_row(number, 0, row)
    assert take_back_in(lantern, sheet) == EDITS


def test_a_sheet_may_have_a_title_and_a_french_date(lantern):
    (lantern.root / "facts.csv").write_text("Mes faits\n\ncasino;game;rtp;date\nlantern;crash;97,5;24/12/2025\n")
    assert take_back_in(lantern, lantern.root / "facts.csv") == [("rtp", "crash", "97.5")]
    assert cell(lantern, "rtp")["date"] == "2025-12-24"


def test_a_date_that_could_be_two_is_refused(lantern):
    (lantern.root / "facts.csv").write_text("casino,game,rtp,date\nlantern,crash,97,05/06/2025\n")
    with pytest.raises(InputError, match="like 2026-11-25"):
        take_back_in(lantern, lantern.root / "facts.csv")


def test_a_bad_cell_is_named(lantern):
    (lantern.root / "facts.csv").write_text("casino,game,rtp\nlantern,crash,985\n")
    with pytest.raises(InputError, match="row 2, column rtp: '985' cannot"):
        take_back_in(lantern, lantern.root / "facts.csv")


@pytest.mark.slow
def test_the_digest_has_a_live_pages_change_only_from_its_day(desk, casino):
    desk.run()
    casino.rtp = "97%"
    desk.run(hours=48)
    assert ("claim", "99", "97") in digest(desk, desk.now - timedelta(hours=1))
    assert digest(desk, desk.now + timedelta(hours=1)) == []


@pytest.mark.slow
def test_the_digest_has_verdicts(desk, casino):
    desk.run()
    casino.hashes[101:], casino.played = operators.chain(secret="second chain")[1:], 130
    verdict = desk.run(hours=48).verdict
    assert verdict != "verified"
    assert ("verdict", "verified", verdict) in digest(desk, desk.now - timedelta(hours=1))


def test_the_digest_has_an_edited_formula(desk, hashes):
    desk.add(operators.profile(hashes[0]))
    desk.run(offline=True)
    desk.add(operators.profile(hashes[0]).replace("0.01", "0.04"))
    assert ("pay_table", "99.0", "96.0") in digest(desk)


def test_the_digest_has_a_dated_version_with_no_workspace():
    (ended,) = [scheme.until for scheme in profiles.load("yeet").profile.schemes if scheme.until]
    since = datetime(ended.year, ended.month, ended.day, tzinfo=UTC)
    assert [topic for topic, _, _ in digest(None, since, "yeet")] == ["pay_table"]
    assert digest(None, since + timedelta(days=1), "yeet") == []


def test_a_source_is_linked_and_its_quote_stays_text(desk):
    draft(desk, "<h1>Crash</h1><p>The RTP is 96% &lt;script&gt; [here](https://other.example).</p>")
    writer = build(desk, casinos=("lantern",), columns=("rtp",), sources=True)
    note = LexborHTMLParser(writer.html()).css_first("li")
    assert ([link.attributes["href"] for link in note.css("a")], note.css("script")) == ([ADDRESS], [])
    assert f"1. <{ADDRESS}> (the operator), 2025-12-01: “The RTP is 96% &lt;script&gt; \\[here\\]" in writer.md()


@pytest.mark.parametrize("name", ["crash-systems", "hilo-casinos", "limits", "card-draws"])
def test_what_rests_on_a_guide_can_be_left_out(name):
    assert "the guide “" in build(None, name, sources=True).md()
    assert "the guide “" not in build(None, name, sources=True, guides=False).md()


def test_rows_with_nothing_on_record_can_be_dropped():
    rows = build(None, columns=("casino", "rtp"), drop_empty=True).grid.rows
    assert {"gamdom", "gamba"} & {row["casino"].value for row in rows} == {"gamdom"}


def test_the_house_style(lantern):
    chosen = {"lang": "fr", "decimals": 1, "currency": "symbol", "csv": "semicolon", "headings": {"RTP": "TRJ"}}
    styling.change(lantern.workspace, chosen, reset=False)
    styling.change(lantern.workspace, {"sort": "-rtp", "first": ("Lantern",)}, reset=False)
    correct(lantern, "max_win", "5000 EUR")
    lines = build(lantern, columns=("casino", "rtp", "max_win")).csv().splitlines()
    assert [" ".join(line.split()) for line in lines[:2]] == ["Casino;TRJ;Gain maximal", "Lantern;96,0 %;5 000 €"]
    assert lines[2].split(";")[1].startswith("99,0")


def test_a_format_that_we_do_not_write_is_refused(tmp_path):
    done = command("table", "rtp", "-o", tmp_path / "rtp.docx", "--lang", "fr")
    assert (done.status, "nous n’écrivons pas ce format" in done.err, list(tmp_path.iterdir())) == (2, True, [])


def test_every_article_is_checked_and_the_cell_named(tmp_path):
    marker = "<!-- auditor table crash-odds --set targets=2 --columns target,reached -->\n<!-- /auditor table -->\n"
    articles = [tmp_path / "a.md", tmp_path / "b.html"]
    for article in articles:
        article.write_text(marker)
    assert command("table", "--update", *articles).status == 0
    articles[1].write_text(articles[1].read_text().replace("49.50", "48.00"))
    done = command("table", "--update", *articles, "--check")
    assert done.status == 1
    assert done.out.splitlines()[-1].endswith("48.00% → 49.50%")


def test_rows_are_told_apart_by_casino_and_game():
    table = "| Casino | Game | RTP |\n| --- | --- | --- |\n| A | Dice | 99% \\[1\\] |\n| A | Crash | {} |\n"
    assert changed_cells(table.format("97%"), table.format("96%")) == [ChangedCell("A, Crash", "RTP", "97%", "96%")]


@pytest.mark.parametrize(
    ("kind", "typed", "value"),
    [
        ("max_win", "5.000 €", "5000 EUR"),
        ("max_win", "1.125 BTC", "1.125 BTC"),
        ("max_win", "5 000 euros", "5000 EUR"),
        ("max_win", "5 000 dollars canadiens", "5000 CAD"),
        ("max_win", "10k USD", "10000 USD"),
        ("max_win", "1,5 M€", "1500000 EUR"),
        ("max_win", "2 millions d’euros", "2000000 EUR"),
        ("max_win", "5 mBTC", "0.005 BTC"),
        ("max_win", "250 000 sats", "0.0025 BTC"),
        ("max_win", "1,250 M€", None),
        ("max_win", "5 000 dollars", None),
        ("double_on", "09-nov", "9-11"),
        ("double_on", "2026-11-10", "10-11"),
        ("double_on", "toutes", "any"),
    ],
)
def test_a_value_as_a_french_editor_or_spreadsheet_writes_it(kind, typed, value):
    assert fact_values.read(kind, typed) == value


@pytest.mark.parametrize(
    ("typed", "code", "day"),
    [
        ("05/06/2025", "fr", date(2025, 6, 5)),
        ("05/06/25", "fr", date(2025, 6, 5)),
        ("05/06/2025", "en", None),
        ("jeudi 1er mai 2025", "fr", date(2025, 5, 1)),
        ("14 juillet 2025", "en", date(2025, 7, 14)),
        ("05-févr-25", "fr", date(2025, 2, 5)),
        ("31 février 2025", "fr", None),
    ],
)
def test_a_typed_date(typed, code, day):
    found = dates.typed(typed, code)
    assert (found and found.date()) == day


@pytest.mark.parametrize(
    ("kind", "game", "expected"),
    [("TRJ", "Dés", ("rtp", "dice", "98")), ("Avantage", "tous les jeux", ("rtp", None, "98"))],
)
def test_a_correction_in_french_terms(lantern, kind, game, expected):
    typed = Typed("lantern", kind, "2" if kind == "Avantage" else "98", game)
    (done,) = correcting.set_facts(lantern.workspace, [typed])
    assert (done.kind, done.game, done.value) == expected


def test_a_table_is_asked_for_in_french_terms():
    request = tables.Request("rtp", "fr", ("stake",), game="Dés", columns=("Jeu", "TRJ annoncé"), sort="-TRJ")
    assert tables.build(request, None).md().splitlines()[2].startswith("| Dés |")


def test_a_french_sheet_comes_back_unchanged(lantern):
    sheet = lantern.root / "faits.csv"
    fact_sheet.export(lantern.workspace, sheet, ["lantern", "stake"], FRENCH, "semicolon")
    assert sheet.read_text("utf-8-sig").startswith("casino;jeu;RTP (rtp);mise maximale (max_bet);")
    assert fact_sheet.edits(lantern.workspace, str(sheet), FRENCH) == []


def test_a_sheet_with_a_french_editor_s_own_headings(lantern):
    sheet = lantern.root / "faits.csv"
    sheet.write_text("Casino;Jeu;Gain maximal;Date\r\nLantern;Dés;1 M€;05/06/2025\r\n", encoding="cp1252")
    (typed,) = fact_sheet.edits(lantern.workspace, str(sheet), FRENCH)
    (done,) = correcting.set_facts(lantern.workspace, [typed])
    assert (done.kind, done.game, done.value, typed.read_on) == ("max_win", "dice", "1000000 EUR", date(2025, 6, 5))


def test_a_workbook_s_percentage_cell_is_a_percentage(lantern):
    with xlsxwriter.Workbook(lantern.root / "faits.xlsx") as book:
        page = book.add_worksheet()
        page.write_row(0, 0, ["casino", "game", "rtp"])
        page.write_row(1, 0, ["lantern", "crash", 0.973], book.add_format({"num_format": "0.0%"}))
    (typed,) = fact_sheet.edits(lantern.workspace, str(lantern.root / "faits.xlsx"))
    assert typed.value == "97.3%"


@pytest.mark.parametrize(
    ("exported", "saved"), [("10000000", "1,00E+07"), ("10000000", "10000000,00"), ("(as_exported)", "(As Exported)")]
)
def test_what_a_spreadsheet_rewrites_is_no_edit(lantern, exported, saved):
    sheet = lantern.root / "faits.csv"
    fact_sheet.export(lantern.workspace, sheet, ["gamdom"], FRENCH, "semicolon")
    text = sheet.read_text("utf-8-sig")
    assert exported in text
    sheet.write_text(text.replace(exported, saved), encoding="cp1252")
    assert fact_sheet.edits(lantern.workspace, str(sheet), FRENCH) == []


def test_a_faulty_cell_of_a_later_sheet_is_named_by_its_own_row(lantern):
    with xlsxwriter.Workbook(lantern.root / "faits.xlsx") as book:
        book.add_worksheet().write(0, 0, "Notes")
        page = book.add_worksheet()
        page.write_row(3, 0, ["casino", "game", "rtp"])
        page.write_row(4, 0, ["", "crash", 97])
    with pytest.raises(InputError, match="row 5, column rtp: This row names no casino"):
        fact_sheet.edits(lantern.workspace, str(lantern.root / "faits.xlsx"))


def test_a_page_saved_as_a_single_file(desk):
    """Its lines are broken anywhere, even within a figure."""
    archive = (
        "From: <Saved by Blink>\r\nSubject: =?utf-8?Q?=C3=89quit=C3=A9?=\r\n =?utf-8?Q?_du_jeu?=\r\n"
        'Content-Type: multipart/related;\r\n\ttype="text/html";\r\n\tboundary="B"\r\n\r\n'
        "--B\r\nContent-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n"
        '<meta charset=3D"utf-8"><h1>Crash</h1><p>Le gain maximal est de {}=\r\n00 =E2=82=AC.</p>\r\n--B--\r\n'
    )
    draft(desk, archive.format(50))
    assert [claim.value for claim in profiles.load("lantern", desk.workspace).profile.stated_claims()] == ["5000 EUR"]
    load(desk, archive.format(80))
    request = tables.Request("limits", casinos=("lantern",), columns=("max_win",))
    assert "8,000\u00a0EUR" in tables.build(request, desk.workspace).md()


def footnotes(desk, column="rtp"):
    writer = build(desk, casinos=("lantern",), columns=(column,), sources=True)
    return writer.footnote(writer.grid.rows[0][column].citation)


def test_a_correction_is_cited_apart_from_the_page_that_it_contradicts(lantern):
    correct(lantern, "rtp", "95")
    page_says = f"{ADDRESS} (the operator), 2025-12-01: “The RTP is 96%.”"
    assert footnotes(lantern) == f"our correction, {lantern.now.date()}. It replaces our reading of {page_says}"


def test_a_corrected_cell_has_no_quote_of_another_figure(lantern):
    correct(lantern, "rtp", "95")
    load(lantern, page(rtp=94), day=5)
    found = cell(lantern, "rtp")
    assert found["quote"] is None
    assert found["against"] == {"source": ADDRESS, "date": "2025-12-05", "quote": "The RTP is 94%."}


def test_a_page_that_has_come_to_agree_with_a_correction_is_its_source(lantern):
    correct(lantern, "rtp", "95")
    load(lantern, page(rtp=95), day=5)
    assert footnotes(lantern) == f"{ADDRESS} (the operator), 2025-12-05: “The RTP is 95%.”"


@pytest.mark.parametrize(
    ("decimals", "rtp", "printed"),
    [
        (1, "98.55", ["98.55%", "1.45%"]),
        (1, "98.56", ["98.6%", "1.4%"]),
        (1, "99.96", ["99.96%", "0.04%"]),
        (0, "99.5", ["99.5%", "0.5%"]),
        (0, "99.95", ["99.95%", "0.05%"]),
        (1, "100", ["100.0%", "0.0%"]),
    ],
)
def test_a_return_and_its_edge_sum_to_100_as_printed(lantern, decimals, rtp, printed):
    styling.change(lantern.workspace, {"decimals": decimals}, reset=False)
    correct(lantern, "rtp", rtp)
    assert [cell(lantern, column)["text"] for column in ("rtp", "house_edge")] == printed


def test_a_sum_in_a_condition_follows_the_house_currency(desk):
    styling.change(desk.workspace, {"currency": "symbol"}, reset=False)
    assert "once $5,000 have been wagered" in build(desk, "rtp", casinos=("gamdom",), columns=("rtp",)).md().replace(
        "\\", ""
    )


@pytest.mark.parametrize(
    ("slug", "title", "name"),
    [
        ("erable", "Équité prouvable | Casino Érable", "Érable"),
        ("cote-dor", "Côte d’Or : équité", "Côte d’Or"),
        ("erable", "ÉQUITÉ | ÉRABLE", "Érable"),
        ("erable", "Un jeu vénérable", None),
    ],
)
def test_the_name_in_a_title(slug, title, name):
    assert names.in_title(slug, title) == name


def test_a_draft_is_named_as_its_page_names_it(desk):
    draft(desk, f"<title>Fairness | Lantérn</title>{page()}")
    assert cell(desk, "casino", casino="LANTÉRN")["text"] == "Lantérn"


def test_a_casino_answers_to_the_name_that_it_is_given(lantern):
    naming.rename(lantern.workspace, "lantern", "Le Phare doré")
    assert cell(lantern, "casino", casino="le phare dore")["text"] == "Le Phare doré"
    assert naming.take_back(lantern.workspace, "lantern").name == "Lantern"


def test_naming_a_built_in_casino_does_not_follow_it(desk):
    naming.rename(desk.workspace, "bcgame", "BC Jeu")
    assert "bcgame" not in profiles.followed(desk.workspace)


@pytest.mark.parametrize(("name", "problem"), [("Gamdom", "already names"), (" - ", "needs a letter")])
def test_a_name_that_cannot_be_used_is_refused(lantern, name, problem):
    with pytest.raises(InputError, match=problem):
        naming.rename(lantern.workspace, "lantern", name)


def test_a_change_in_an_earlier_copy_gives_its_days_and_ours(lantern):
    load(lantern, page(rtp=95), day=5)
    (change,) = changes.digest(lantern.workspace, LONG_AGO, ["lantern"], [], ENGLISH).to_json()["changes"]
    assert change["text"].endswith(f"between 2025-12-01 and 2025-12-05; we learnt of it on {lantern.now.date()}.")


def test_a_copy_older_than_the_first_shows_the_change_between_them(lantern):
    (lantern.root / "old.html").write_text(page(rtp=97), encoding="utf-8")
    lantern.auditor.import_files("lantern", lantern.root / "old.html", url=ADDRESS, saved_on=date(2025, 11, 20))
    assert digest(lantern) == [("claim", "97", "96")]
    assert cell(lantern, "rtp")["value"] == 96


def test_an_import_lists_only_what_it_changed(lantern):
    load(lantern, page(rtp=95), day=5)
    copy = load(lantern, page(rtp=95, win="$8,000"), day=6)
    heading, change = imported.lines(lantern.workspace, "lantern", [copy], ENGLISH)
    assert heading.startswith("1 value has changed")
    assert "5,000 USD → 8,000 USD" in " ".join(change.split())


@pytest.mark.parametrize("game", [None, "mines"])
def test_taking_back_one_of_several_corrections_names_their_games(lantern, game):
    correct(lantern, "max_win", "5 CAD", game="crash")
    correct(lantern, "max_win", "6 CAD", game="all")
    with pytest.raises(InputError, match="--game crash, --game all"):
        correcting.unset_fact(lantern.workspace, "lantern", "max_win", game)


def test_the_style_shows_the_workspace_language(tmp_path):
    command("-C", tmp_path, "init", "--lang", "fr")
    assert command("-C", tmp_path, "style").out.split()[:2] == ["Langue", "français"]
