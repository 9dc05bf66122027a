"""What an editor does by mistake, or a page does unannounced, never ends in a wrong figure or a lost draft."""

import json
import re

import pytest
import xlsxwriter

from auditor import profiles
from auditor.messages import language
from auditor.parsing import articles

from days import day
from processes import command

ADDRESS = "https://lanterne.example/equite"
HEAD = '<!doctype html><html lang="fr"><meta charset="utf-8"><title>Lanterne</title><h1>Crash</h1>'
EDGE = "<p>L'avantage de la maison est de 4 %.</p>"
LIMIT = "<p>La mise maximale est de 100 €.</p>"
MARKED = "<!-- auditor table crash-odds -->\n<!-- /auditor table -->\n"


@pytest.fixture
def auditor(tmp_path):
    """Runs a command in a French workspace, and gives all that it printed, with plain spaces."""

    def run(*arguments, status=0):
        done = command(*arguments, cwd=tmp_path)
        assert done.status == status, done.out + done.err
        return (done.out + done.err).replace("\u00a0", " ").replace("\u202f", " ")

    run("init", "--lang", "fr")
    (tmp_path / "lundi.html").write_text(HEAD + EDGE + LIMIT, "utf-8")
    (tmp_path / "jeudi.html").write_text(HEAD + EDGE, "utf-8")
    (tmp_path / "brouillon.md").write_text("Au crash de Lanterne, la mise maximale est de 100 €.\n", "utf-8")
    return run


@pytest.mark.slow
def test_a_fact_that_a_newer_copy_drops_is_told(auditor):
    auditor("add", ADDRESS, "--saved", "lundi.html", "--date", day(9))
    imported = auditor("import", "lanterne", "jeudi.html", "--url", ADDRESS, "--date", day(5))
    assert f"La page indiquait 100 EUR le {day(9)}" in imported

    digest = json.loads(auditor("changes", "--since", day(1), "brouillon.md", "--json"))
    gone = [(each["kind"], each["before"]) for each in digest["changes"] if each["no_longer_read"]]
    assert gone == [("max_bet", "100 EUR")]
    assert [(each["line"], each["no_longer_read"]) for each in digest["lines"]] == [(1, True)]


@pytest.mark.slow
def test_a_dropped_fact_is_marked_until_the_editor_confirms_it(auditor):
    auditor("add", ADDRESS, "--saved", "lundi.html", "--date", day(9))
    auditor("import", "lanterne", "jeudi.html", "--url", ADDRESS, "--date", day(5))
    table = ("table", "crash-systems", "--casinos", "lanterne", "--columns", "casino,max_bet,rtp")
    assert f"100 EUR (non retrouvé dans la page le {day(5)})" in auditor(*table)
    assert auditor(*table).count("non retrouvé") == 1
    assert f"pas retrouvé ce fait dans la page le {day(5)}" in auditor("proofread", "brouillon.md")
    assert "À vérifier sur la page du casino" in auditor("proofread", "brouillon.md", "--html")

    auditor("fact", "set", "lanterne", "max_bet", "100 EUR")
    assert "non retrouvé" not in auditor(*table)
    assert "pas retrouvé" not in auditor("proofread", "brouillon.md")
    assert json.loads(auditor("changes", "--since", day(1), "brouillon.md", "--json"))["lines"] == []


@pytest.mark.slow
def test_an_older_copy_that_lacks_a_fact_drops_nothing(auditor):
    auditor("add", ADDRESS, "--saved", "lundi.html", "--date", day(2))
    assert "ne trouvons plus" not in auditor("import", "lanterne", "jeudi.html", "--url", ADDRESS, "--date", day(5))


@pytest.mark.slow
def test_the_digest_skips_a_correction_that_changes_nothing(auditor):
    auditor("fact", "set", "spribe", "rtp", "96", "--game", "crash")
    auditor("fact", "set", "spribe", "rtp", "96", "--game", "crash")
    auditor("fact", "unset", "spribe", "rtp")
    lines = re.findall("RTP : .*", auditor("changes", "--since", day(0)))
    assert lines == ["RTP : 97,00 % → 96,00 % (votre correction).", "RTP : 96,00 % → 97,00 % (correction retirée)."]


@pytest.mark.slow
def test_a_sheet_keeps_the_units_that_it_shows(auditor, tmp_path):
    cells = {"bonus": (1, "0%"), "dépôt": (20, "#,##0.00\\ [$€-40C]"), "note": (4.5, "General")}
    cells |= {"max_bet": (300.5, '#,##0.00\\ "€"'), "rtp": (0.985, "0.0%")}
    with xlsxwriter.Workbook(tmp_path / "faits.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(1, 1, ["casino", "game", *cells])
        sheet.write_row(2, 1, ["gamdom", "crash"])
        for column, (number, pattern) in enumerate(cells.values(), 3):
            sheet.write_number(2, column, number, book.add_format({"num_format": pattern}))
    auditor("fact", "import", "faits.xlsx")
    table = auditor("table", "crash-systems", "--casinos", "gamdom", "--columns", ",".join(cells))
    assert "| 100 % | 20 € | 4,5 | 300,50 EUR | 98,50 % |" in table


@pytest.mark.slow
def test_a_table_in_an_html_file_says_its_encoding(auditor, tmp_path):
    auditor("table", "crash-odds", "-o", "cotes.html")
    assert (tmp_path / "cotes.html").read_text("utf-8").startswith('<meta charset="utf-8">\n<table')


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("proofread brouillon.md --html relu.docx", "nous n’écrivons pas ce format"),
        ("proofread brouillon.md --html lundi.html", "n’est pas une page écrite par proofread"),
        ("table rtp -o rtp.xlsx --format csv", "désigne un classeur"),
        ("add lundi.html", "auditor add URL --saved lundi.html"),
        ("fact set gamdom max_bet 5000$", "de quel dollar"),
        ("withdraw 99", "Aucun import ne porte le numéro 99"),
    ],
)
def test_a_slip_is_refused_and_writes_nothing(auditor, tmp_path, typed, cause):
    def drafts():
        return {path.name: path.read_bytes() for path in tmp_path.glob("*.*") if ".db" not in path.name}

    before = drafts()
    assert cause in auditor(*typed.split(), status=2)
    assert drafts() == before


@pytest.mark.slow
def test_proofread_replaces_its_own_page(auditor, tmp_path):
    auditor("proofread", "lundi.html", "--html", "relu.html")
    auditor("proofread", "brouillon.md", "--html", "relu.html")
    assert "brouillon.md" in (tmp_path / "relu.html").read_text("utf-8")


@pytest.mark.slow
def test_a_check_goes_on_past_a_missing_article(auditor, tmp_path):
    (tmp_path / "guide.md").write_text(MARKED, "utf-8")
    printed = auditor("table", "--update", "absent.md", "guide.md", "--check", status=1)
    assert "absent.md est illisible" in printed
    assert "guide.md" in printed


@pytest.mark.slow
@pytest.mark.parametrize(
    ("address", "title", "slug", "name"),
    [
        ("https://café-doré.example/", "Café Doré – Équité", "cafe-dore", "Café Doré"),
        ("https://xn--caf-dma.example/", "Café", "cafe", "Café"),
        ("https://etoile.example/", "Équité | L’Étoile", "etoile", "L’Étoile"),
    ],
)
def test_a_name_keeps_its_accents_and_its_article(auditor, tmp_path, address, title, slug, name):
    (tmp_path / "page.html").write_text(HEAD.replace("Lanterne", title) + EDGE, "utf-8")
    assert json.loads(auditor("add", address, "--saved", "page.html", "--json"))["casino"] == slug
    assert auditor("fact", "list", name).startswith(name)


@pytest.mark.slow
def test_odds_keep_the_decimals_that_tell_them_apart(auditor):
    auditor("style", "--decimals", "0")
    assert "| 0,57 % |" in auditor("table", "blackjack-edges")
    assert "| 49,5 % |" in auditor("table", "crash-odds", "--set", "rtp=99 %")
    assert "| 97 % |" in auditor("table", "rtp", "--casinos", "spribe")


@pytest.mark.slow
def test_a_second_import_with_a_date_gives_one_message(auditor):
    auditor("import", "gamdom", "lundi.html", "--url", ADDRESS)
    again = auditor("import", "gamdom", "lundi.html", "--date", day(3))
    assert "portent maintenant l’adresse ou la date" in again
    assert "retirez" not in again
    assert "a été retiré de gamdom" in auditor("withdraw", "1")


@pytest.mark.slow
def test_with_no_workspace_the_error_is_in_the_systems_language(tmp_path, monkeypatch):
    monkeypatch.setenv("LC_ALL", "fr_FR.UTF-8")
    assert "est introuvable" in command("fact", "set", "gamdom", "rtp", "98", cwd=tmp_path).err


@pytest.mark.parametrize("suffix", [".txt", ".md", ".html"])
@pytest.mark.parametrize("opening", ["<style>", "<script>", "<s>", "<textarea>", "<!--"])
def test_a_tag_that_is_never_closed_hides_nothing(opening, suffix):
    article = articles.read(f"Mind the {opening} tag.\n\nAviator has an RTP of 91%.\n", suffix)
    assert "91%" in " ".join(passage.text for passage in article.passages())


def test_each_guide_is_named_in_french():
    texts = [casino.profile.model_dump_json() for casino in profiles.catalogue()]
    guides = {name for text in texts for name in re.findall("the guide “[^”]+”", text)}
    assert len(guides) == 4
    assert [name for name in guides if not language("fr").phrase(name).startswith("le guide")] == []


@pytest.fixture
def went_back(auditor, tmp_path):
    """The edge goes from 4% to 5%, back to 4%, and to 5% again. Gives what the last import says."""
    (tmp_path / "cinq.html").write_text(HEAD + EDGE.replace("4", "5"), "utf-8")
    auditor("add", ADDRESS, "--saved", "jeudi.html", "--date", day(40))
    auditor("import", "lanterne", "cinq.html", "--url", ADDRESS, "--date", day(30))
    auditor("import", "lanterne", "jeudi.html", "--url", ADDRESS, "--date", day(20))
    return auditor("import", "lanterne", "cinq.html", "--url", ADDRESS, "--date", day(10))


@pytest.mark.slow
def test_a_page_that_goes_back_to_an_earlier_copy_keeps_every_change(auditor, went_back):
    assert "96,00 % → 95,00 %" in went_back
    changes = json.loads(auditor("changes", "--since", day(1), "--json"))["changes"]
    assert [(each["before"], each["after"]) for each in changes] == [("96", "95"), ("95", "96"), ("96", "95")]
    assert "95,00 %" in auditor("table", "rtp", "--casinos", "lanterne")


@pytest.mark.slow
def test_a_copy_that_was_imported_undated_is_only_given_its_date(auditor, tmp_path):
    (tmp_path / "cinq.html").write_text(HEAD + EDGE.replace("4", "5"), "utf-8")
    auditor("add", ADDRESS, "--saved", "jeudi.html", "--date", day(20))
    auditor("import", "lanterne", "cinq.html", "--url", ADDRESS)
    auditor("import", "lanterne", "cinq.html", "--url", ADDRESS, "--date", day(30))
    assert "96,00 %" in auditor("table", "rtp", "--casinos", "lanterne")


@pytest.mark.slow
@pytest.mark.parametrize(
    "address", [f"{ADDRESS}?utm_source=lettre", f"{ADDRESS}/", "http://www.lanterne.example/equite"]
)
def test_another_spelling_of_an_address_is_the_same_page(auditor, address):
    auditor("add", ADDRESS, "--saved", "lundi.html", "--date", day(9))
    auditor("import", "lanterne", "jeudi.html", "--url", address, "--date", day(5))
    assert set(re.findall(r"http\S+", auditor("fact", "list", "lanterne"))) == {ADDRESS}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["guide.md", "guide.html"])
def test_the_overruled_words_in_a_source_note_raise_no_alarm(auditor, tmp_path, name):
    auditor("add", ADDRESS, "--saved", "lundi.html", "--date", day(9))
    auditor("fact", "set", "lanterne", "max_bet", "120 EUR")
    (tmp_path / name).write_text(MARKED.replace("crash-odds", "limits --casinos lanterne --sources"), "utf-8")
    auditor("table", "--update", name)
    figures = json.loads(auditor("proofread", name, "--json"))["figures"]
    assert [(each["text"], each["status"]) for each in figures] == [("120\u00a0EUR", "agrees"), ("100 €", "unknown")]


@pytest.mark.slow
def test_a_corrected_blackjack_rule_moves_every_edge(auditor, tmp_path):
    auditor("fact", "set", "shuffle", "blackjack_pays", "6:5")
    rows = json.loads(auditor("table", "blackjack-edges", "--casino", "shuffle", "--format", "json"))["rows"]
    assert "1,92" in json.dumps(rows[0])
    (tmp_path / "avis.md").write_text("Au blackjack de Shuffle, nous calculons un avantage de 1,92 %.", "utf-8")
    assert "1 chiffre concorde" in auditor("proofread", "avis.md")
    (tmp_path / "ancien.md").write_text("Au blackjack de Shuffle, nous calculons un avantage de 0,57 %.", "utf-8")
    digest = auditor("changes", "--since", day(0), "ancien.md")
    assert "3:2 → 6:5" in digest
    assert "ancien.md, ligne 1" in digest
    cited = auditor("table", "blackjack-rules", "--casinos", "shuffle", "--columns", "casino,derived_edge", "--sources")
    assert "notre propre relevé" in cited


def test_a_guides_limit_is_never_credited_to_the_operator(auditor):
    assert "500 000" in auditor("table", "limits", "--casinos", "thrill")
    assert "500 000" not in auditor("table", "limits", "--casinos", "thrill", "--no-guides")


@pytest.mark.slow
def test_a_sheet_knows_a_shortened_heading_and_announces_a_new_one(auditor, tmp_path):
    (tmp_path / "faits.csv").write_text("casino;jeu;Gain max.;Licence\ngamdom;crash;900 EUR;Malte\n", "utf-8")
    said = auditor("fact", "import", "faits.csv")
    assert "gain maximal : 900 EUR" in said
    assert re.findall("« (.*) » est une nouvelle colonne", said) == ["Licence"]


@pytest.mark.slow
def test_a_sheet_with_two_values_for_one_fact_is_refused(auditor, tmp_path):
    (tmp_path / "faits.csv").write_text("casino;jeu;rtp\ngamdom;crash;98\ngamdom;crash;97\n", "utf-8")
    assert "Une ligne précédente donne '98'" in auditor("fact", "import", "faits.csv", status=2)


@pytest.mark.slow
def test_a_ticked_box_in_a_sheet_is_a_word_of_the_editors_language(auditor, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "faits.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["casino", "Application"])
        sheet.write_row(1, 0, ["gamdom", True])
    assert "Application : oui" in auditor("fact", "import", "faits.xlsx")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("fact", "set", "gamdom", "max_win", "2,125 BTC"), "2.125 ou 2125"),
        (("table", "crash-odds", "--set", "rtp=985"), "un pourcentage de 50 à 100"),
    ],
)
def test_a_doubtful_figure_is_refused_with_its_cause(auditor, arguments, cause):
    assert cause in auditor(*arguments, status=2)


def test_only_a_card_game_has_a_deck(auditor):
    rows = json.loads(auditor("fact", "list", "stake", "--json"))["rows"]
    with_a_deck = {row["game"]["value"] for row in rows if row["kind"]["value"] == "deck_order"}
    assert {"hilo", "blackjack"} <= with_a_deck <= {None, "hilo", "blackjack", "baccarat", "video_poker"}


@pytest.fixture
def added(auditor, tmp_path):
    """The page gives an edge of 4%, and `cinq.html` is a copy that gives 5%."""
    (tmp_path / "cinq.html").write_text(HEAD + EDGE.replace("4", "5"), "utf-8")
    auditor("add", ADDRESS, "--saved", "jeudi.html", "--date", day(40))


@pytest.mark.slow
def test_an_old_copy_of_another_page_changes_nothing(auditor, added):
    auditor("import", "lanterne", "cinq.html", "--url", "https://lanterne.example/cgu", "--date", day(700))
    assert "96,00 %" in auditor("table", "rtp", "--casinos", "lanterne")
    assert json.loads(auditor("changes", "--since", day(1), "--json"))["changes"] == []


@pytest.mark.slow
def test_a_page_that_goes_back_after_a_correction_is_flagged(auditor, added):
    auditor("fact", "set", "lanterne", "rtp", "95")
    auditor("import", "lanterne", "cinq.html", "--url", ADDRESS, "--date", day(20))
    auditor("import", "lanterne", "jeudi.html", "--url", ADDRESS, "--date", day(10))
    assert "la page indique depuis 96,00 %" in auditor("table", "rtp", "--casinos", "lanterne")


@pytest.mark.slow
def test_a_copy_from_before_a_dated_correction_is_no_later_change(auditor, added):
    auditor("fact", "set", "lanterne", "rtp", "94", "--source", "https://lanterne.example/cgu", "--date", day(5))
    auditor("import", "lanterne", "cinq.html", "--url", ADDRESS, "--date", day(20))
    assert "depuis" not in auditor("table", "rtp", "--casinos", "lanterne", "--sources")


@pytest.mark.slow
def test_the_digest_names_a_chance_that_a_new_edge_has_moved(auditor, added, tmp_path):
    (tmp_path / "avis.md").write_text("Au crash de Lanterne, la chance d'atteindre 2x est de 48,0 %.", "utf-8")
    auditor("import", "lanterne", "cinq.html", "--url", ADDRESS, "--date", day(20))
    lines = json.loads(auditor("changes", "--since", day(1), "avis.md", "--json"))["lines"]
    assert [each["expected"] for each in lines] == ["47,5\u00a0%"]


@pytest.mark.slow
def test_a_report_gives_the_day_of_a_copy_and_words_a_rule(auditor, tmp_path):
    rule = "<h1>Blackjack</h1><p>Le croupier {} sur un 17 souple.</p>"
    for name, move in (("avant.html", "reste"), ("apres.html", "tire")):
        (tmp_path / name).write_text(rule.format(move), "utf-8")
    auditor("add", ADDRESS, "--saved", "avant.html", "--date", "2026-01-05")
    auditor("import", "lanterne", "apres.html", "--url", ADDRESS, "--date", "2026-02-10")
    auditor("run", "--offline")
    report = " ".join((tmp_path / "reports/lanterne/index.html").read_text("utf-8").split())
    assert "daté du 10 février 2026" in report
    assert "de non à oui" in report


@pytest.mark.parametrize(
    ("arguments", "qualifier"),
    [
        (("rtp", "--casinos", "stake", "--game", "keno"), "98,65 % (pire réglage"),
        (("blackjack-edges", "--casino", "liqd"), "LIQD utilise un sabot fini (paquets : 8)"),
        (("blackjack-edges", "--casino", "thrill"), "payé 3:2 (supposé)"),
    ],
)
def test_a_computed_figure_says_what_it_rests_on(auditor, arguments, qualifier):
    assert qualifier in auditor("table", *arguments)


@pytest.mark.slow
def test_millibitcoins_are_typed_as_they_are_read(auditor):
    assert "0,5 BTC" in auditor("fact", "set", "gamdom", "max_bet", "500 mBTC")


@pytest.mark.slow
def test_a_limit_in_two_currencies_changes_in_one(auditor, tmp_path):
    limits = "<p>Mise maximale (EUR) : {} €</p><p>Mise maximale (CAD) : 150 $</p>"
    for name, euros in (("avant.html", 100), ("apres.html", 200)):
        (tmp_path / name).write_text(HEAD + limits.format(euros), "utf-8")
    auditor("add", ADDRESS, "--saved", "avant.html", "--date", day(9))
    auditor("import", "lanterne", "apres.html", "--url", ADDRESS, "--date", day(5))
    auditor("run", "--offline")
    changes = json.loads(auditor("changes", "--since", day(1), "--json"))["changes"]
    assert [(each["before"], each["after"]) for each in changes] == [("100 EUR", "200 EUR")]
    report = " ".join((tmp_path / "reports/lanterne/index.html").read_text("utf-8").split())
    assert set(re.findall(r"passée de (\d+ \w+) à (\d+ \w+)", report)) == {("100 EUR", "200 EUR")}
    cited = auditor("table", "limits", "--casinos", "lanterne", "--sources")
    assert "200 €" in cited
    assert "150 \\$" in cited


@pytest.mark.slow
def test_two_pages_that_disagree_are_both_shown(auditor, added, tmp_path):
    (tmp_path / "avis.md").write_text("Le crash de Lanterne a un RTP de 96 %.", "utf-8")
    auditor("import", "lanterne", "cinq.html", "--url", "https://lanterne.example/cgu", "--date", day(20))
    assert "95,00 % (une autre page indique 96,00 %)" in auditor("table", "rtp", "--casinos", "lanterne")
    assert f"Attention : {ADDRESS} indique un RTP de 96" in auditor("changes", "--since", day(1), "avis.md")


@pytest.mark.slow
def test_giving_a_copy_its_address_keeps_its_date(auditor, added):
    auditor("import", "lanterne", "cinq.html", "--date", day(20))
    auditor("import", "lanterne", "cinq.html", "--url", ADDRESS)
    assert day(20) in auditor("fact", "list", "lanterne")


@pytest.mark.slow
def test_an_edge_computed_from_a_pages_rules_is_not_held_against_its_claim(auditor, added, tmp_path):
    for kind, value in (("shoe", "infini"), ("blackjack_pays", "6:5"), ("rtp", "99")):
        auditor("fact", "set", "lanterne", kind, value, "--game", "blackjack")
    (tmp_path / "avis.md").write_text("Au blackjack de Lanterne, l'avantage calculé est de 1,92 %.", "utf-8")
    assert "1 chiffre concorde" in auditor("proofread", "avis.md")


@pytest.mark.slow
def test_imports_gives_each_copys_address_and_day(auditor, added):
    auditor("import", "lanterne", "cinq.html", "--url", ADDRESS, "--date", day(20))
    assert f"{ADDRESS}, en date du {day(20)}" in auditor("imports")
    [listed] = json.loads(auditor("imports", "--json"))
    assert (listed["url"], listed["saved_on"]) == (ADDRESS, [day(20)])


@pytest.mark.slow
def test_imports_says_that_a_copy_has_no_address(auditor, added, tmp_path):
    (tmp_path / "mises.html").write_text(HEAD + LIMIT, "utf-8")
    auditor("import", "lanterne", "mises.html", "--date", day(20))
    assert f"Sans adresse, en date du {day(20)}" in auditor("imports")


@pytest.mark.slow
@pytest.mark.parametrize("host", ["phare.example", "aide.phare.example"])
def test_a_page_from_another_casinos_site_is_pointed_out(auditor, added, host):
    auditor("add", "https://phare.example/jeux", "--saved", "lundi.html")
    said = auditor("import", "lanterne", "cinq.html", "--url", f"https://{host}/equite")
    assert "semble être le site de phare" in said


@pytest.mark.slow
@pytest.mark.parametrize("host", ["www.lanterne.example", "aide.lanterne.example", "forum.example"])
def test_a_page_from_its_own_site_or_a_forum_is_not(auditor, added, host):
    assert "semble être" not in auditor("import", "lanterne", "cinq.html", "--url", f"https://{host}/cgu")


@pytest.mark.slow
def test_the_digest_names_an_old_return_to_which_the_new_one_rounds(auditor, added, tmp_path):
    (tmp_path / "peu.html").write_text(HEAD + EDGE.replace("4", "4,4"), "utf-8")
    lines = ["un RTP de 96 %", "un avantage de la maison de 4 %", "un RTP de 95,6 %", "un RTP d’environ 96 %"]
    (tmp_path / "avis.md").write_text("".join(f"Le crash de Lanterne a {line}.\n\n" for line in lines), "utf-8")
    auditor("import", "lanterne", "peu.html", "--url", ADDRESS, "--date", day(2))
    named = json.loads(auditor("changes", "--since", day(1), "avis.md", "--json"))["lines"]
    assert [(line["line"], line["rounds_alike"]) for line in named] == [(1, True), (3, True)]


@pytest.mark.slow
def test_a_marker_with_an_unquoted_name_points_to_the_word(auditor, tmp_path):
    (tmp_path / "a.md").write_text(MARKED.replace("crash-odds", "rtp --casinos 500 Casino"))
    assert "un mot de trop : Casino" in auditor("table", "--update", "a.md", status=2)


@pytest.mark.slow
def test_a_sum_may_be_typed_as_swiss_pages_write_it(auditor, added):
    assert "30 000 CHF" in auditor("fact", "set", "lanterne", "max_win", "CHF 30’000.–")


@pytest.mark.slow
def test_run_gives_its_results_in_the_editors_language(auditor, added):
    assert "Lanterne (lanterne) : 0 manche" in auditor("run", "--offline")


@pytest.mark.slow
def test_a_change_keeps_its_days_when_a_later_copy_repeats_the_value(auditor, added, tmp_path):
    (tmp_path / "encore.html").write_text(HEAD + EDGE.replace("4", "5") + "<p>Bienvenue.</p>", "utf-8")
    auditor("import", "lanterne", "cinq.html", "--url", ADDRESS, "--date", day(20))
    auditor("import", "lanterne", "encore.html", "--url", ADDRESS, "--date", day(3))
    assert f"entre le {day(40)} et le {day(20)}" in auditor("changes", "--since", day(1))


@pytest.mark.slow
def test_the_digest_gives_each_currency_that_a_correction_replaces(auditor, tmp_path):
    (tmp_path / "deux.html").write_text(HEAD + LIMIT + "<p>La mise maximale est de 120 USD.</p>", "utf-8")
    auditor("add", ADDRESS, "--saved", "deux.html", "--date", day(9))
    auditor("fact", "set", "lanterne", "max_bet", "150 CAD")
    digest = json.loads(auditor("changes", "--since", day(1), "brouillon.md", "--json"))
    assert {each["before"] for each in digest["changes"]} == {"100 EUR", "120 USD"}


@pytest.mark.slow
@pytest.mark.parametrize("action", ["remove", "unset"])
def test_only_set_offers_a_new_column(auditor, added, action):
    assert "--new-column" not in auditor("fact", action, "lanterne", "licence", status=2)


@pytest.mark.slow
def test_a_name_cannot_be_removed(auditor, added):
    assert "ne peut pas rester sans nom" in auditor("fact", "remove", "lanterne", "nom", status=2)


@pytest.mark.slow
def test_a_draft_that_a_table_replaces_is_kept(auditor, tmp_path):
    draft = (tmp_path / "brouillon.md").read_bytes()
    assert "conservé dans brouillon.md.bak" in auditor("table", "crash-odds", "-o", "brouillon.md")
    (tmp_path / "brouillon.md").write_text("Un autre brouillon.")
    auditor("table", "crash-odds", "-o", "brouillon.md")
    assert (tmp_path / "brouillon.md.bak").read_bytes() == draft
    assert (tmp_path / "brouillon.md.2.bak").read_text() == "Un autre brouillon."


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["md", "html", "csv", "json", "xlsx"])
def test_an_earlier_version_of_a_table_is_not_kept(auditor, tmp_path, ending):
    auditor("table", "rtp", "--game", "crash", "--casinos", "spribe,gamdom", "--sources", "-o", f"t.{ending}")
    auditor("table", "rtp", "--game", "crash", "--casinos", "spribe,bcgame", "--sources", "-o", f"t.{ending}")
    assert list(tmp_path.glob("*.bak")) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("title", "is_pointed_out"),
    [
        ("Mises | Phare", True),
        ("Casino Phare – Mises", True),
        ("Mises - Phare.example", True),
        ("Mises | Lanterne", False),
        ("Lanterne : Phare", False),
        ("Le jeu phare de l'été", False),
    ],
)
def test_a_page_with_no_address_and_another_casinos_title(auditor, added, tmp_path, title, is_pointed_out):
    auditor("add", "https://phare.example/jeux", "--saved", "lundi.html")
    (tmp_path / "mises.html").write_text(HEAD.replace("Lanterne", title) + LIMIT, "utf-8")
    assert ("nomme phare" in auditor("import", "lanterne", "mises.html")) == is_pointed_out


@pytest.mark.slow
def test_a_day_that_was_forgotten_at_add_can_be_given_later(auditor, tmp_path):
    (tmp_path / "cinq.html").write_text(HEAD + EDGE.replace("4", "5"), "utf-8")
    assert f"datée du {day(0)}" in auditor("add", ADDRESS, "--saved", "jeudi.html")
    auditor("import", "lanterne", "cinq.html", "--url", ADDRESS, "--date", day(4))
    assert f"maintenant datée du {day(9)}" in auditor("add", f"{ADDRESS}/", "--saved", "jeudi.html", "--date", day(9))
    assert "95,00 %" in auditor("table", "rtp", "--casinos", "lanterne")
    changes = json.loads(auditor("changes", "--since", day(1), "--json"))["changes"]
    assert [(each["before"], each["after"]) for each in changes] == [("96", "95")]


@pytest.mark.slow
def test_another_copy_does_not_redate_a_casino(auditor, added, tmp_path):
    profile = (tmp_path / "casinos" / "lanterne.toml").read_bytes()
    auditor("add", ADDRESS, "--saved", "cinq.html", "--date", day(9), status=2)
    assert (tmp_path / "casinos" / "lanterne.toml").read_bytes() == profile


def archive(page, saved):
    headers = f"Snapshot-Content-Location: {ADDRESS}\r\nDate: {saved}\r\n"
    headers += 'Content-Type: multipart/related; boundary="b"\r\n\r\n'
    return f"From: <Saved by Blink>\r\n{headers}--b\r\nContent-Type: text/html\r\n\r\n{page}\r\n--b--\r\n".encode()


@pytest.mark.slow
def test_a_page_saved_as_one_file_gives_its_own_day(auditor, tmp_path):
    (tmp_path / "un.mhtml").write_bytes(archive(HEAD + EDGE, "Mon, 7 Dec 2020 10:00:00 +0100"))
    (tmp_path / "deux.mhtml").write_bytes(archive(HEAD + LIMIT, "Mon, 21 Dec 2020 10:00:00 +0100"))
    assert "datée du 2020-12-07" in auditor("add", ADDRESS, "--saved", "un.mhtml")
    auditor("import", "lanterne", "deux.mhtml")
    assert f"{ADDRESS}, en date du 2020-12-21" in auditor("imports")


@pytest.mark.slow
def test_a_title_is_pointed_out_though_the_page_is_worded_like_the_casinos_own(auditor, added, tmp_path):
    (tmp_path / "phare.html").write_text(HEAD.replace("Lanterne", "Phare") + EDGE, "utf-8")
    auditor("add", "https://phare.example/jeux", "--saved", "phare.html")
    assert "nomme phare" in auditor("import", "lanterne", "phare.html")


@pytest.mark.slow
def test_a_marker_that_shares_its_line_is_named(auditor, tmp_path):
    (tmp_path / "a.html").write_text(MARKED + "<p>x</p>" + MARKED.replace("\n", ""))
    assert "ligne 3 : un repère doit être seul" in auditor("table", "--update", "a.html", "--check", status=2)


@pytest.mark.slow
def test_a_marker_that_is_only_quoted_is_passed_over(auditor, tmp_path):
    (tmp_path / "a.md").write_text(MARKED + "Write `<!-- auditor table NAME -->` above it.\n")
    assert "mis à jour" in auditor("table", "--update", "a.md")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["faits.csv", "faits.xlsx"])
def test_a_sheet_of_facts_that_a_table_replaces_is_kept(auditor, tmp_path, name):
    auditor("fact", "export", name, "--casinos", "gamdom")
    sheet = (tmp_path / name).read_bytes()
    auditor("table", "crash-odds", "-o", name)
    assert (tmp_path / f"{name}.bak").read_bytes() == sheet


@pytest.mark.slow
def test_a_paragraph_added_under_a_table_is_kept(auditor, tmp_path):
    auditor("table", "crash-odds", "-o", "t.md")
    with (tmp_path / "t.md").open("a") as file:
        file.write("\nNotre avis suit.\n")
    auditor("table", "crash-odds", "-o", "t.md")
    assert "Notre avis" in (tmp_path / "t.md.bak").read_text()


@pytest.mark.slow
def test_the_digest_names_a_line_with_an_old_rule(auditor, tmp_path):
    rules = "<h1>Blackjack</h1><p>Le sabot compte {} jeux. Le blackjack paie 3:2.</p>"
    (tmp_path / "huit.html").write_text(HEAD + rules.format(8), "utf-8")
    (tmp_path / "six.html").write_text(HEAD + rules.format(6), "utf-8")
    lines = ["# Lanterne", "Le sabot compte 8 jeux.", "Le blackjack paie 3:2.", "Chez Shuffle, le sabot compte 8 jeux."]
    (tmp_path / "avis.md").write_text("\n\n".join(lines), "utf-8")
    auditor("add", ADDRESS, "--saved", "huit.html", "--date", day(9))
    auditor("import", "lanterne", "six.html", "--url", ADDRESS, "--date", day(2))
    named = json.loads(auditor("changes", "--since", day(1), "avis.md", "--json"))["lines"]
    assert [(line["line"], line["old_rule"]) for line in named] == [(3, True)]
    assert "6 paquets" in auditor("changes", "--since", day(1), "avis.md").splitlines()[-1]


@pytest.mark.slow
def test_a_return_and_its_edge_keep_the_same_decimals(auditor):
    auditor("style", "--decimals", "1")
    assert "| 0,57 % | 99,43 % |" in auditor("table", "blackjack-edges")


@pytest.mark.slow
def test_the_last_digits_of_a_pay_table_are_no_edge(auditor):
    table = auditor("table", "rtp", "--casinos", "duel", "--game", "roulette", "--columns", "casino,derived_rtp")
    assert "| 100,00 %" in table
    assert "100,000" not in table


@pytest.mark.slow
def test_the_digest_names_a_sum_whose_currency_was_corrected(auditor):
    auditor("add", ADDRESS, "--saved", "lundi.html", "--date", day(9))
    auditor("fact", "set", "lanterne", "max_bet", "150 CAD")
    assert "« 100 € » doit devenir 150 CAD" in auditor("changes", "--since", day(1), "brouillon.md")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("draft", "line"),
    [
        ("| Casino | Le blackjack paie |\n|--|--|\n| Shuffle | 3:2 |\n| Lanterne | 3:2 |", 4),
        ("| Rule | Shuffle | Lanterne |\n|--|--|--|\n| Blackjack pays | 3:2 | 3:2 |", 3),
        ("# Lanterne\n\n| Rule | Lanterne | Best |\n|--|--|--|\n| Blackjack pays | 3:2 | 3:2 |", 5),
        ("Lanterne pays 3 to 2 on a natural.", 1),
    ],
)
def test_the_digest_names_an_old_rule_in_a_table_or_in_other_words(auditor, added, tmp_path, draft, line):
    (tmp_path / "bj.html").write_text(HEAD + "<h1>Blackjack</h1><p>Le blackjack paie 3:2.</p>", "utf-8")
    (tmp_path / "avis.md").write_text(draft, "utf-8")
    auditor("import", "lanterne", "bj.html", "--url", f"{ADDRESS}/bj", "--date", day(9))
    auditor("fact", "set", "lanterne", "blackjack_pays", "6:5")
    named = json.loads(auditor("changes", "--since", day(1), "avis.md", "--json"))["lines"]
    assert [(each["line"], each["casino"]) for each in named] == [(line, "lanterne")]


@pytest.mark.slow
def test_a_capture_whose_page_is_escaped_is_imported(auditor, added, tmp_path):
    content = {"mimeType": "text/html", "text": HEAD + "<div>x</div>" * 600 + LIMIT}
    entry = {
        "startedDateTime": f"{day(2)}T10:00:00Z",
        "request": {"method": "GET", "url": ADDRESS, "headers": []},
        "response": {"status": 200, "headers": [], "content": content},
    }
    (tmp_path / "c.har").write_text(json.dumps({"log": {"entries": [entry]}}).replace("</", "<\\/"))
    auditor("import", "lanterne", "c.har")
    assert "100 EUR" in auditor("fact", "list", "lanterne")


@pytest.mark.slow
def test_a_new_day_leaves_the_rest_of_a_profile_as_it_was_saved(auditor, added, tmp_path):
    profile = tmp_path / "casinos" / "lanterne.toml"
    saved = ("# Vérifié, à relire en été\n" + profile.read_text("utf-8")).encode("cp1252")
    profile.write_bytes(saved)
    auditor("add", ADDRESS, "--saved", "jeudi.html", "--date", day(9))
    assert profile.read_bytes() == saved.replace(day(40).encode(), day(9).encode())


@pytest.mark.slow
def test_a_refused_value_names_its_kind_in_french(auditor):
    assert "une valeur de « gain maximal »" in auditor("fact", "set", "gamdom", "max_win", "beaucoup", status=2)


@pytest.mark.slow
def test_a_sheet_that_gives_both_an_rtp_and_its_edge_makes_one_correction(auditor, tmp_path):
    (tmp_path / "faits.csv").write_text("casino,game,rtp,house_edge\ngamdom,crash,96,4\n", "utf-8")
    assert auditor("fact", "import", "faits.csv").count("Gamdom, Crash, RTP") == 1
