"""A fact that a page gives by its layout: a table's headings, a list's opener, a sign, a card."""

import pytest

from auditor.parsing.claims import pages


def facts(body, game="Blackjack"):
    claims = pages.read(f"<html><body><h1>{game}</h1>{body}".encode()).claims
    return {(claim.kind, claim.value) for claim in claims}


def table(*rows):
    """The first row is the header."""
    header, *others = (row.split("|") for row in rows)
    lines = ["".join(f"<th>{cell}</th>" for cell in header)]
    lines += ["".join(f"<td>{cell}</td>" for cell in row) for row in others]
    return "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


@pytest.mark.parametrize(
    ("rule", "kind", "if_refused"),
    [
        ("Double after split", "double_after_split", "false"),
        ("Surrender", "surrender", "false"),
        ("Hit split aces", "one_card_to_split_aces", "true"),
        ("Dealer hits soft 17", "hit_soft_17", "false"),
        ("Dealer stands on soft 17", "hit_soft_17", "true"),
        ("Tirer sur les as séparés", "one_card_to_split_aces", "true"),
    ],
)
@pytest.mark.parametrize(
    "layout",
    [
        "<p>Not allowed:</p><ul><li>{}</li></ul>",
        "<h2>You cannot</h2><ul><li>{}</li></ul>",
        "<h2>Ce que vous ne pouvez pas faire</h2><ul><li>{}</li></ul>",
        "<ul><li>❌ {}</li></ul>",
        table("Rule|Status", "{}|Forbidden"),
        table("Rule|Available", '{}|<img src="cross.svg" alt="No">'),
        table("Rule|Allowed|Not allowed", "{}||✓"),
        table("Autorisé|Interdit", "Assurance|{}"),
    ],
)
def test_a_layout_refuses_a_rule(layout, rule, kind, if_refused):
    assert facts(layout.format(rule)) == {(kind, if_refused)}


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<p>Allowed:</p><ul><li>Surrender</li></ul>", {("surrender", "true")}),
        (
            "<p>Not allowed:</p><ul><li>Insurance</li></ul><p>The dealer stands on soft 17.</p>",
            {("hit_soft_17", "false")},
        ),
        ("<ul><li>❌ No surrender</li></ul>", {("surrender", "false")}),
        ("<h2>Cons</h2><ul><li>❌ Dealer hits soft 17</li></ul>", {("hit_soft_17", "true")}),
        ("<h2>Can I surrender?</h2><p>No, sorry.</p>", {("surrender", "false")}),
        ("<h2>Can I double after splitting?</h2><p>Yes.</p>", {("double_after_split", "true")}),
        ("<h2>Is surrender a good idea?</h2><p>No.</p>", set()),
        ("<h2>Can I surrender?</h2><p>No one has asked.</p>", set()),
        ("<p>The dealer must draw on a soft 17 and does not tip.</p>", {("hit_soft_17", "true")}),
        (table("Rule|Value", "Number of decks|6"), {("shoe", "6")}),
        ("<p>Blackjack : 3 contre 2</p>", {("blackjack_pays", "3:2")}),
        ("<p>Insurance payout: 2:1</p><p>Table limits: $5 – $500</p>", {("max_bet", "500 USD")}),
    ],
)
def test_a_table_rule(body, expected):
    assert facts(body) == expected


def test_a_refused_rule_is_quoted_with_its_refusal():
    (claim,) = pages.read(b"<h1>Blackjack</h1><p>Not allowed:</p><ul><li>Double after split</li></ul>").claims
    assert claim.quote == "Not allowed: […] Double after split"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<p>The maximum bet is €2,500<sup>2</sup></p>", {("max_bet", "2500 EUR")}),
        (table("Game|Max bet", 'Dice|€500<sup><a href="#note">1</a></sup>'), {("max_bet", "500 EUR")}),
        ("<p>Our chain has 10<sup>7</sup> hashes.</p>", {("chain_length", "10000000")}),
        (table("Game|House edge (%)|Max bet (BTC)", "Dice|1.5|0.25"), {("rtp", "98.5"), ("max_bet", "0.25 BTC")}),
        (table("Jeu|Gain maximal (en milliers d’euros)", "Dés|50"), set()),
        (
            "<table><tr><th rowspan=2>Game<th colspan=2>Bet (EUR)<tr><th>Min<th>Max<tr><td>Dice<td>1<td>900</table>",
            {("max_bet", "900 EUR")},
        ),
        (
            "<div><p>900 €</p><p>Mise maximale</p></div><div><p>70 000 €</p><p>Gain maximal</p></div>",
            {("max_bet", "900 EUR"), ("max_win", "70000 EUR")},
        ),
        ("<p>Gain max.</p><p>70 000 €</p>", {("max_win", "70000 EUR")}),
    ],
)
def test_a_figure_keeps_its_label_and_its_unit(body, expected):
    assert facts(body, "Dice") == expected


def test_figures_given_respectively_go_each_to_its_game():
    page = "Sur les dés, le crash et le keno, l’avantage de la maison est respectivement de 1 %, 2 % et 5 %."
    claims = pages.read(page.encode()).claims
    assert {(claim.game, claim.value) for claim in claims} == {("dice", "99"), ("crash", "98"), ("keno", "95")}


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            table("Rule|Before|Now", "House edge|2%|1%", "Maximum bet|$100|$500"),
            {("rtp", "99"), ("max_bet", "500 USD")},
        ),
        (
            "<h2>Our chains</h2>" + table("Chain|Status|Length", "2|Active|5,000,000", "1|Finished|1,000,000"),
            {("chain_length", "5000000")},
        ),
        ("<h2>Chaîne précédente</h2><p>Elle compte 1 000 000 de hachages.</p>", set()),
        ("<p>L’avantage de la maison passe de 2 % à 1 %.</p>", {("rtp", "99")}),
        ("<p>RTP: 98% → 99%</p>", {("rtp", "99")}),
        ("<p>Gain maximal 50 000 € → 75 000 €.</p>", {("max_win", "75000 EUR")}),
        ("<p>Maximum win raised from $100 to $500.</p>", {("max_win", "500 USD")}),
        (table("Currency|Minimum bet|Maximum bet", "BTC|0.0001|0.5"), {("max_bet", "0.5 BTC")}),
    ],
)
def test_only_the_value_in_force_is_read(body, expected):
    assert facts(body, "Dice") == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<p>Le croupier ne tire plus sur un 17 souple.</p>", {("hit_soft_17", "false")}),
        (table("Rule|Classic|Salon", "Dealer hits soft 17|Yes|No"), set()),
        ("<h2>Can I surrender?</h2><p>Unfortunately not.</p>", {("surrender", "false")}),
        ("<h2>Puis-je abandonner ?</h2><p>Bien sûr.</p>", {("surrender", "true")}),
    ],
)
def test_a_rule_that_is_ended_disputed_or_answered(body, expected):
    assert facts(body) == expected


@pytest.mark.parametrize(
    "body",
    [
        '<button class="accordion">Dice</button><p>{}</p><button class="accordion">Keno</button><p>{}</p>',
        '<button role="tab" aria-controls="a">Dice</button><button role="tab" aria-controls="b">Keno</button>'
        '<div id="a"><h2>Limits</h2><p>{}</p></div><div id="b"><p>{}</p></div>',
        "<table><caption>Dice</caption><tr><td>{}</table><table><caption>Keno</caption><tr><td>{}</table>",
    ],
)
def test_a_tab_a_fold_or_a_caption_names_the_game(body):
    page = "<html><body><h1>Limits</h1>" + body.format("The maximum win is $100.", "The maximum win is $700.")
    claims = pages.read(page.encode()).claims
    assert {(claim.game, claim.value) for claim in claims} == {("dice", "100 USD"), ("keno", "700 USD")}


def test_the_first_of_two_sums_is_for_its_own_game():
    (claim,) = pages.read("Le gain maximal est de 900 € aux dés et de 700 € au Limbo.".encode()).claims
    assert (claim.game, claim.value) == ("dice", "900 EUR")


def by_game(body):
    claims = pages.read(f'<html><meta charset="utf-8"><body><h1>Lantern</h1>{body}'.encode()).claims
    return {(claim.game, claim.kind, claim.value) for claim in claims}


@pytest.mark.parametrize("corner", ["", "Jeu", "Game", "Critère"])
def test_games_may_head_the_columns(corner):
    assert by_game(table(f"{corner}|Crash|Dés", "TRJ|97 %|99 %", "Mise maximale|200 €|300 €")) == {
        ("crash", "rtp", "97"),
        ("dice", "rtp", "99"),
        ("crash", "max_bet", "200 EUR"),
        ("dice", "max_bet", "300 EUR"),
    }


def test_a_game_that_is_new_to_us_may_head_a_column():
    found = by_game(table("|Crash|Moon Hop", "House edge|3%|2%"))
    assert found == {("crash", "rtp", "97"), ("moon_hop", "rtp", "98")}


def test_a_badge_above_a_cards_title_is_that_cards():
    card = "<div>\n<span>RTP {}%</span>\n<h3>{}</h3></div>\n"
    found = by_game(card.format(97, "Crash") + card.format(99, "Dice"))
    assert found == {("crash", "rtp", "97"), ("dice", "rtp", "99")}


@pytest.mark.parametrize("heading", ["Avis des joueurs", "Player reviews (12)", "3 comments"])
def test_readers_comments_are_not_the_pages_claims(heading):
    body = f"<p>The RTP is 97%.</p><h2>{heading}</h2><h3>A scam</h3><p>The RTP is 80%.</p>"
    assert facts(f"{body}<h2>Limits</h2><p>The maximum bet is €5.</p>", "Crash") == {
        ("rtp", "97"),
        ("max_bet", "5 EUR"),
    }


@pytest.mark.parametrize(
    "answer",
    [
        "Pour une mise de 10 €, vous pouvez gagner gros.",
        "Quelle que soit la mise, dès 0,10 €, vous pouvez gagner gros.",
        "En misant 5 €, vous pouvez gagner gros.",
    ],
)
def test_a_stake_in_the_answer_is_not_the_maximum_win(answer):
    assert by_game(f"<h3>Quel est le gain maximal ?</h3><p>{answer}</p>") == set()


@pytest.mark.parametrize("bet", ["Paires parfaites", "le 21+3", "l'assurance", "les mises secondaires"])
def test_a_side_bets_limit_is_not_the_games(bet):
    assert facts(f"<p>Mise maximale sur {bet} : 50 €.</p>") == set()


@pytest.mark.parametrize(
    "notice", ["Le TRJ passera de 99 % à 98 % en mars.", "The house edge will rise from 1% to 2% in March."]
)
def test_a_change_to_come_is_no_range(notice):
    assert facts(f"<p>{notice}</p>", "Dice") == set()


@pytest.mark.parametrize(
    ("sentence", "condition"),
    [
        ("Le TRJ peut atteindre 99 %.", "peut atteindre"),
        ("Avantage de la maison à partir de 1 %.", "up to"),
        ("House edge from just 1%.", "up to"),
        ("The house edge ranges from just 1% to 3%.", None),
    ],
)
def test_a_best_case_keeps_its_bound(sentence, condition):
    [claim] = pages.read(f'<meta charset="utf-8"><h1>Dice</h1><p>{sentence}</p>'.encode()).claims
    assert claim.condition == condition


def test_a_line_above_a_lone_heading_stays_with_what_came_before():
    found = by_game("<div><h2>Crash</h2></div><div><p>RTP: 97%</p><h2>Dice</h2><p>Roll under.</p></div>")
    assert found == {("crash", "rtp", "97")}


def test_a_soft_17_shows_a_page_to_be_about_blackjack():
    found = by_game("<p>The dealer hits soft 17. No double after split.</p>")
    assert found == {("blackjack", "hit_soft_17", "true"), ("blackjack", "double_after_split", "false")}


def test_games_may_head_columns_whose_rows_have_no_names():
    assert by_game(table("Dice|Crash", "RTP 99%|RTP 98%", "Max bet 10 EUR|Max bet 20 EUR")) == {
        ("dice", "rtp", "99"),
        ("crash", "rtp", "98"),
        ("dice", "max_bet", "10 EUR"),
        ("crash", "max_bet", "20 EUR"),
    }


def test_averages_and_old_values_in_a_table_are_passed_over():
    rows = ("|Dice|Crash|Average", "RTP|99%|<s>96%</s> 97%|98%", "Previous max bet|10 EUR|20 EUR|15 EUR")
    assert by_game(table(*rows)) == {("dice", "rtp", "99"), ("crash", "rtp", "97")}


@pytest.mark.parametrize(
    "parts", ["Dice|100 EUR|Max bet|5,000 EUR|Max win", "Max bet|100 EUR|Max win|5,000 EUR|Good luck"]
)
def test_each_figure_of_a_card_keeps_its_label(parts):
    card = "".join(f"<div>{part}</div>" for part in parts.split("|"))
    assert facts(f"<div>{card}</div>", "Dice") == {("max_bet", "100 EUR"), ("max_win", "5000 EUR")}


@pytest.mark.parametrize(
    "comments", ["<h2>2 thoughts on “Mines”</h2>{}", "<h2>Vos réactions (2)</h2>{}", "<ol class=commentlist>{}</ol>"]
)
def test_a_blogs_comments_are_not_its_claims(comments):
    assert facts(comments.format("<li>The RTP is 80%.</li>"), "Mines") == set()


def grid(title, *cards):
    """`title` is the markup of a card's title, and each card is "name|text"."""
    parts = (card.split("|") for card in cards)
    return "<div>" + "".join(f"<div>{title.format(name)}<p>{text}</p></div>" for name, text in parts) + "</div>"


CARD_TITLES = ["<h3>{}</h3>", "<strong>{}</strong>", "<div><img src=a.png><span>{}</span></div>"]


@pytest.mark.parametrize("title", CARD_TITLES)
def test_a_card_among_those_of_games_is_a_game(title):
    cards = grid(title, "Dice|Max bet: 10 EUR", "Keno|Max bet: 20 EUR", "Moon Hop|Max bet: 30 EUR")
    assert by_game(cards) == {
        ("dice", "max_bet", "10 EUR"),
        ("keno", "max_bet", "20 EUR"),
        ("moon_hop", "max_bet", "30 EUR"),
    }


@pytest.mark.parametrize("title", CARD_TITLES)
def test_a_sentence_after_a_grid_is_not_the_last_cards(title):
    cards = grid(title, "Dice|RTP: 99%", "Keno|RTP: 97%")
    assert (None, "max_win", "9000 EUR") in by_game(f"{cards}<p>The maximum win is 9,000 EUR.</p>")


@pytest.mark.parametrize(
    ("sentence", "condition"),
    [
        ("From 1 March 2027, the house edge is 2%.", "from 1 March 2027"),
        ("The maximum bet is 500 EUR, effective March 1, 2027.", "effective March 1, 2027"),
        ("À compter du 01/03/2027, le RTP est de 98 %.", "à compter du 01/03/2027"),
        ("The RTP ranges from 97 to 99%.", None),
    ],
)
def test_a_figure_keeps_the_day_from_which_it_holds(sentence, condition):
    [claim] = pages.read(f"<meta charset=utf-8><h1>Dice</h1><p>{sentence}</p>".encode()).claims
    assert claim.condition == condition


def test_a_page_may_nest_up_to_the_limit():
    assert facts("<div>" * 390 + "The RTP is 99%." + "</div>" * 390, "Dice") == {("rtp", "99")}


@pytest.mark.parametrize(
    "body",
    [
        "<p>$100 max bet | $10,000 max win</p>",
        "<p>It has a $100 max bet, $10,000 max win and fast rounds.</p>",
        "<meta charset=utf-8><p>100 $ de mise maximale, 10 000 $ de gain maximal.</p>",
        "<div><b>$100</b><br>Max bet</div><div><b>$10,000</b><br>Max win</div><div><b>$1</b><br>Min bet</div>",
        "<p>$100</p><p>Max bet</p><p>$10,000</p><p>Max win</p>",
        "<div><p>Min bet</p><p>Max bet</p><p>Max win</p></div><div><p>$1</p><p>$100</p><p>$10,000</p></div>",
        "<p>Jackpot</p><p>$5,000</p><p>Max bet</p><p>$100</p><p>Max win</p><p>$10,000</p>",
    ],
)
def test_a_sum_keeps_its_label_on_whichever_side(body):
    assert facts(body, "Crash") == {("max_bet", "100 USD"), ("max_win", "10000 USD")}


def test_sums_that_could_go_with_the_line_above_or_below_are_left_out():
    assert facts("<p>Jackpot</p><p>$5,000</p><p>Max bet</p><p>$100</p><p>Max win</p><p>Unlimited</p>", "Crash") == set()


@pytest.mark.parametrize(
    ("written", "values"),
    [
        ("$2 mln", {"2000000 USD"}),
        ("$1MM", {"1000000 USD"}),
        ("INR 10 lakh", {"1000000 INR"}),
        ("INR 1 crore", {"10000000 INR"}),
        ("$1 mil", set()),
        ("$5,000 million", set()),
        ("12€50", set()),
    ],
)
def test_a_sum_is_read_with_its_magnitude_or_not_at_all(written, values):
    assert {value for _, value in facts(f"<meta charset=utf-8>The maximum win is {written}.", "Crash")} == values


@pytest.mark.parametrize(
    "sentence",
    [
        "The maximum bet has been raised by $500.",
        "La mise maximale a été relevée de 50 €.",
        "Le gain maximal quotidien est de 20 000 €.",
        "Mise maximale : 500 € sur un numéro plein.",
    ],
)
def test_a_rise_or_a_narrower_cap_is_not_the_limit(sentence):
    assert facts(f"<meta charset=utf-8><p>{sentence}</p>", "Roulette") == set()


@pytest.mark.parametrize("last", ["10,000x|Max multiplier", "$4.2M|Wagered this week", "High|Volatility"])
def test_a_card_of_another_kind_does_not_shift_the_others(last):
    lines = "".join(f"<p>{line}</p>" for line in f"Cash out in time.|$100|Max bet|$900|Max win|{last}".split("|"))
    assert facts(lines, "Crash") == {("max_bet", "100 USD"), ("max_win", "900 USD")}


def test_a_no_above_a_rule_denies_it():
    cards = "".join(f"<div><div>No</div><div>{rule}</div></div>" for rule in ("Dealer hits soft 17", "Surrender"))
    assert facts(f"<p>RTP: 99%</p>{cards}") == {("rtp", "99"), ("hit_soft_17", "false"), ("surrender", "false")}


def test_a_hash_may_have_its_caption_below():
    lines = ("ab" * 32, "Crash terminating hash", "cd" * 32, "Slide terminating hash")
    found = by_game("".join(f"<p>{line}</p>" for line in lines))
    assert found == {("crash", "anchor", "ab" * 32), ("slide", "anchor", "cd" * 32)}


def test_a_figure_and_its_label_above_a_cards_title_are_that_cards():
    cards = (("99", "Dice"), ("97", "Crash"))
    found = by_game("".join(f"<div><p>{rtp}%</p><p>RTP</p><h3>{game}</h3></div>" for rtp, game in cards))
    assert found == {("dice", "rtp", "99"), ("crash", "rtp", "97")}


def test_a_row_of_sums_under_one_label_is_left_out():
    assert by_game("".join(f"<div>{cell}</div>" for cell in ("Dice", "Crash", "Max bet", "$20", "$10"))) == set()


def test_each_value_may_come_before_its_game():
    found = by_game("<p>The salt will be the hash of Bitcoin block 915000 for Crash and block 915010 for Slide.</p>")
    assert found == {("crash", "salt_block", "bitcoin:915000"), ("slide", "salt_block", "bitcoin:915010")}


def test_the_indexes_of_cards_outrank_their_layout():
    ranks = [*map(str, range(2, 11)), *"JQKA"]
    cards = (
        f"{rank}{suit} ({4 * row + column})" for column, suit in enumerate("DHSC") for row, rank in enumerate(ranks)
    )
    [(_, order)] = facts(f"<p>{', '.join(cards)}</p>")
    assert order.startswith("2D 2H 2S 2C 3D")


@pytest.mark.parametrize("text", ["Cons: no 3:2 payout.", "Le blackjack payait 3:2."])
def test_a_payout_that_is_denied_or_past_is_left_out(text):
    assert facts(f"<p>{text}</p>") == set()


def test_similar_games_are_not_the_pages_own():
    assert facts("<p>Le TRJ est de 98 %.</p><h2>Jeux similaires</h2><p>Roue TRJ 96 %</p>", "Plinko") == {("rtp", "98")}
