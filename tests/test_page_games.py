"""Pages about several games: each fact goes to its own game, or is left out."""

import pytest

from auditor.parsing.claims import pages
from auditor.profiles import fact_values


def facts(page, kind="rtp"):
    return {(claim.game, claim.value) for claim in pages.read(page.encode()).claims if claim.kind == kind}


def table(*rows):
    """In Markdown. The first row is the header."""
    header, *others = rows
    rule = "|".join("---" for _ in header.split("|"))
    return "".join(f"| {row} |\n" for row in (header, rule, *others))


@pytest.mark.parametrize(
    ("name", "games"),
    [
        ("Moon Hop", {"moon_hop"}),
        ("🚀 Moon Hop (new)", {"moon_hop"}),
        ("Étoile Filante", {"etoile_filante"}),
        ("Moon Hop, any lane", {"moon_hop"}),
        ("Moon Hop, Keno, Star Dash", {"moon_hop", "keno", "star_dash"}),
        ("Limbo · Keno", {"limbo", "keno"}),
        ("Max Bet Mania", {"max_bet_mania"}),
        ("Roue de la fortune", {"wheel"}),
        ("Slot machine", {"slots"}),
        ("Minesweeper", {"mines"}),
        ("Higher / Lower", {"hilo"}),
        ("All games", {None}),
        ("Baccarat, Banker", set()),
        ("Craps pass line", set()),
    ],
)
def test_a_row_gives_its_figure_to_the_games_that_it_names(name, games):
    assert facts(table("Game | RTP", f"{name} | 96.4%")) == {(game, "96.4") for game in games}


def test_the_column_of_games_need_not_be_the_first():
    assert facts(table("Rank | Game | Edge", "1 | Moon Hop | 3%")) == {("moon_hop", "97")}


def test_a_header_may_hold_a_number():
    assert facts(table("Game | Edge | Cost of 50 bets", "Keno | 3% | $1.50")) == {("keno", "97")}


def test_a_row_keeps_its_game_through_a_long_cell():
    page = table("Game | Notes", "Moon Hop | Drawn as Limbo is. Quick to play. The RTP is 96%.")
    assert facts(page) == {("moon_hop", "96")}


def test_a_measured_return_is_not_a_stated_one():
    assert facts(table("Game | Stated RTP | Observed RTP", "Keno | 97% | 96.2%")) == {("keno", "97")}


def test_returns_that_differ_by_setting_are_not_the_game():
    page = "# Plinko\n\nThe RTP is 99%.\n\n" + table("Rows | RTP", "Eight | 98.7%", "Twelve | 98.9%")
    assert facts(page) == {("plinko", "99")}


def test_a_return_that_every_bet_shares_is_the_game():
    page = "# Roulette\n\n" + table("Wager | House edge", "Corner | 2.7%", "Street | 2.7%")
    assert facts(page) == {("roulette", "97.3")}


@pytest.mark.parametrize(
    "layout",
    [
        "<li>{name}: an RTP of {rtp}%</li>",
        "<li>🎯 {name} - quick to play, {rtp}% RTP</li>",
        "<li>{name} ({rtp}% RTP)</li>",
        "<h2>{name}</h2><p>The RTP is {rtp}%.</p>",
        "<p>{name}</p><p>Quick to play. The RTP is {rtp}%.</p>",
    ],
)
def test_an_unknown_game_after_known_ones(layout):
    returns = {"Dice": 99, "Keno": 97, "Moon Hop": 95}
    page = "".join(layout.format(name=name, rtp=rtp) for name, rtp in returns.items())
    assert facts(page) == {("dice", "99"), ("keno", "97"), ("moon_hop", "95")}


def test_the_headings_under_games_are_games():
    page = "<h2>Our games</h2><h3>Moon Hop</h3><p>Max bet: $40<h3>Star Dash</h3><p>Max bet: $90"
    assert facts(page, "max_bet") == {("moon_hop", "40 USD"), ("star_dash", "90 USD")}


def test_a_general_heading_between_games_is_not_one():
    page = "<h2>Dice</h2><p>Roll.<h2>Seeds</h2><p>We use HMAC-SHA512.<h2>Keno</h2><p>Pick."
    assert facts(page, "algorithm") == {(None, "hmac-sha512")}


def test_this_game_is_the_one_in_the_first_line():
    assert facts("Moon Hop rules\nThe RTP of this game is 96%.") == {("moon_hop", "96")}


def test_a_game_named_in_the_section_of_an_unknown_one_keeps_its_figure():
    assert facts("Moon Hop\nMoon Hop is a quick game.\nThe house edge of keno is 4%.") == {("keno", "96")}


def test_two_returns_for_every_game_are_left_out():
    assert facts("<p>Hop about for an RTP of 96%.<p>Dash along for an RTP of 94%.") == set()


def test_two_limits_for_one_game_are_left_out():
    page = "# Roulette\n\n" + table("Room | Max bet", "Hall | $200", "Salon | $9,000")
    assert facts(page, "max_bet") == set()


def test_a_limit_may_be_given_in_two_currencies():
    page = "<h1>Dice</h1><p>The maximum bet is $200.<p>The maximum bet is 0.1 ETH."
    assert facts(page, "max_bet") == {("dice", "200 USD"), ("dice", "0.1 ETH")}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Every game except Keno has a 2% house edge.", set()),
        ("Every game has a 2% house edge, except Keno (4%).", {(None, "98"), ("keno", "96")}),
        ("Dice has a 2% house edge, which beats the 5% edge of Keno.", {("dice", "98")}),
        ("Our edges: house edge by game, Slots (5%), Keno (4%).", {("slots", "95"), ("keno", "96")}),
        ("Chicken is a version of the popular Mines, with an RTP of 97%.", {("chicken", "97")}),
        ("Choose your win chance in Dice with a 2% house edge.", {("dice", "98")}),
        ("In Dice the multiplier is 98 / win chance.", {("dice", "98")}),
        ("Dice does not have a 5% house edge.", set()),
        ("No RTP is above 100%.", set()),
        ("The baccarat RTP is 98.9% / 98.7%.", set()),
        ("Si le RTP est de 97 %, vous perdez 3 € sur 100.", set()),
        ("Digamos que a roleta tem um RTP de 97%.", set()),
        ("The house edge is 2% on Dice and 3% on Moon Hop (Crash).", {("dice", "98"), ("crash", "97")}),
        ("The house edge of Dice is 2%, and slots have 4%.", {("dice", "98"), ("slots", "96")}),
        ("Keno pays out 96.123456%.", {("keno", "96.123456")}),
        ("Pour un TRJ de 90 %, la perte est de 10 %.", set()),
        ("In blackjack this rule raises the house edge by 1.4%.", set()),
        ("Le TRJ du baccara est de 98,8 % (joueur).", set()),
        ("No Keno, a casa fica com 4%.", {("keno", "96")}),
    ],
)
def test_returns_in_a_sentence(text, expected):
    assert facts(f"<p>{text}") == expected


def test_a_list_with_bullets_takes_its_meaning_from_its_opener():
    page = "Nos taux de redistribution :\n• Roulette : 97,3 %\n• Grande Boule : 89 % (un zéro)\n• Keno : environ 92 %"
    assert facts(page) == {("roulette", "97.3"), ("grande_boule", "89"), ("keno", "92")}


@pytest.mark.parametrize(
    ("text", "expected"), [("2% flat, taken from the multiplier.", {("keno", "98")}), ("5% of it funds prizes.", set())]
)
def test_a_figure_that_opens_the_text_under_its_heading(text, expected):
    assert facts(f"<h1>Keno</h1><h2>House edge</h2><p>{text}") == expected


@pytest.mark.parametrize("text", ["We use HMAC\u2011SHA512.", "We use HMAC with the SHA-512 function."])
def test_ways_to_name_the_algorithm(text):
    assert facts(f"<meta charset=utf-8><p>{text}", "algorithm") == {(None, "hmac-sha512")}


def test_a_nonce_that_is_initially_one():
    assert facts("<p>The nonce is initially 1.", "first_nonce") == {(None, "1")}


def test_a_list_of_typical_figures_gives_none():
    assert facts("<p>Across the trade, edges are typically these:<ul><li>Keno: house edge of 8%</ul>") == set()


def test_the_last_game_in_a_list_does_not_take_what_follows():
    page = "<pre>Now open: Dice, with a slider\nNow open: Keno, with 40 balls\nOur house edge is 2%</pre>"
    assert facts(page) == {(None, "98")}


def test_a_sentence_wrapped_in_plain_text_is_read_whole():
    assert facts("Keno\nOver many rounds the house\nedge is 4%.") == {("keno", "96")}


def test_an_edge_as_a_factor_in_code():
    assert facts("<h1>Crash</h1><pre>point = size / (draw + 1) * 0.95</pre>") == {("crash", "95")}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mises de 2 à 300 €.", {"300 EUR"}),
        ("Apostas de R$ 1 a R$ 700.", {"700 BRL"}),
        ("Limits: 0.1 - 4 SOL", {"4 SOL"}),
        ("Stakes start low and can go up to CHF 80.", {"80 CHF"}),
        ("Minimum $2, maximum $60 per round.", {"60 USD"}),
        ("Withdrawals<p>Limits: $20 - $900", set()),
    ],
)
def test_ranges_of_bets(text, expected):
    assert {value for _, value in facts(f"<h1>Keno</h1><p>{text}", "max_bet")} == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Soft 17: the dealer stands", {"hit_soft_17": "false"}),
        ("Soft 17: hit", {"hit_soft_17": "true"}),
        ("The dealer draws until reaching a soft 17 or better.", {"hit_soft_17": "false"}),
        ("A banca para com 17 duro e pede com 17 macio.", {"hit_soft_17": "true"}),
        ("A banca para no soft 17.", {"hit_soft_17": "false"}),
        ("O blackjack paga 6 para 5.", {"blackjack_pays": "6:5"}),
        ("A blackjack pays x2.5.", {"blackjack_pays": "3:2"}),
        ("A two-card 21 pays three to two.", {"blackjack_pays": "3:2"}),
        ("Blackjack: 6 to 5", {"blackjack_pays": "6:5"}),
        ("Easy with basic strategy (6:5 payout, H17).", {"blackjack_pays": "6:5", "hit_soft_17": "true"}),
        ("Le croupier ne prend qu'une carte visible.", {"peek": "false"}),
        ("H17, DAS, BJ pays 6:5", {"hit_soft_17": "true", "double_after_split": "true", "blackjack_pays": "6:5"}),
        ("Pode dobrar depois de dividir.", {"double_after_split": "true"}),
        ("Ases divididos levam só uma carta.", {"one_card_to_split_aces": "true"}),
        ("Cette table n'offre ni assurance ni abandon.", {"surrender": "false"}),
        ("There is no insurance or surrender.", {"surrender": "false"}),
        ("Surrendering costs half of the stake.", {"surrender": "true"}),
        ("You cannot surrender after a hit.", {}),
        ("These rules favour the player:<ul><li>Late surrender</ul>", {}),
        ("It is dealt from 2 to 8 decks.", {}),
        ("It is usually dealt from 8 decks.", {}),
    ],
)
def test_more_blackjack_wordings(text, expected):
    claims = pages.read(f"<h1>Blackjack</h1><p>{text}".encode()).claims
    assert {claim.kind: claim.value for claim in claims} == expected


def test_a_largest_win_is_not_what_a_blackjack_pays():
    assert facts("<p>Blackjack, max win: 2.5x.</p>", "blackjack_pays") == set()
    assert facts("<p>A blackjack wins 2.5x.</p>", "blackjack_pays") == {("blackjack", "3:2")}


@pytest.mark.parametrize(
    ("page", "game"),
    [
        ("Plinko 3 Slot at Lantern\nIt borrows from crash games.\nThe RTP is 96%.", "plinko"),
        ("Aviator Crash Game\nThe RTP is 96%.", "aviator"),
        ("Plinko\nWhatever slot takes the ball, the RTP is 96%.", "plinko"),
        ("Sic Bo\nThree dice give an RTP of 96%.", "sic_bo"),
        ("Moon Hop Slot Review\nThe RTP is 96%.", "moon_hop"),
        ("How to play Moon Hop\nThe RTP is 96%.", "moon_hop"),
        ('Moon Hop\nStake to join the game "Moon Hop".\nThe RTP is 96%.', "moon_hop"),
    ],
)
def test_a_genre_or_a_piece_is_not_the_game(page, game):
    assert facts(page) == {(game, "96")}


def test_a_list_of_games_after_a_figure_shares_it():
    page = "The house edge is 1% on Dice, Limbo and Keno, and 2% on Mines."
    assert facts(page) == {("dice", "99"), ("limbo", "99"), ("keno", "99"), ("mines", "98")}


@pytest.mark.parametrize("kind", ["shoe", "rtp"])
def test_two_blackjack_tables_give_no_shoe_or_return(kind):
    page = "Blackjack\nThe hall has two decks. Its edge is 0.3%.\nThe salon has six decks. Its edge is 0.6%."
    assert facts(page, kind) == set()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The advantage of the house is a mere 2%.", {"98"}),
        ("The return to the player is 98%.", {"98"}),
        ("The RTP runs from 95% up to 97%.", {"95..97"}),
        ("The RTP is 97%, so you would keep $97 of $100.", {"97"}),
        ("Unlike most slots, it has an RTP of 97%.", {"97"}),
        ("The house edge is 2%, far lower than the 5% house edge of its rival.", {"98"}),
        ("Look for an RTP of at least 96%.", set()),
        ("We keep 10% of the profits.", set()),
        ("Of the house edge, 20% goes to the treasury.", set()),
        ("Live RTP: 92%", set()),
    ],
)
def test_returns_beside_advice_shares_and_comparisons(text, expected):
    assert {value for _, value in facts(f"<h1>Keno</h1><p>{text}")} == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Max bet: AU$150", {"150 AUD"}),
        ("Max bet: $150 MXN", {"150 MXN"}),
        ("Max bet: ₹2,50,000", {"250000 INR"}),
        ("Max bet: $/€/£150", set()),
        ("Bets start at $0.20 and go up to $70.", {"70 USD"}),
        ("Vous pouvez miser de 0,20 € à 70 €.", {"70 EUR"}),
        ("Our stakes:<li>minimum from 0.1 ETH;<li>maximum – 4 ETH.", {"4 ETH"}),
        ("We recommend bets between $1 and $5.", set()),
        ("If the max bet is $100, doubling soon fails.", set()),
    ],
)
def test_currencies_and_sums_that_are_no_limit(text, expected):
    assert {value for _, value in facts(f"<meta charset=utf-8><h1>Keno</h1><p>{text}", "max_bet")} == expected


@pytest.mark.parametrize("text", ["Set a win limit of $50.", "With a $1 bet the maximum payout is $900."])
def test_a_win_that_is_not_the_limit(text):
    assert facts(f"<h1>Keno</h1><p>{text}", "max_win") == set()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Results are computed with SHA-512 from the seeds.", {"sha512"}),
        ("Results are computed with SHA-512. The call is HMAC-SHA512(key, text).", {"hmac-sha512"}),
        ("The server seed is hashed with SHA-256.", set()),
    ],
)
def test_a_bare_hash_as_the_algorithm(text, expected):
    assert {value for _, value in facts(f"<p>{text}", "algorithm")} == expected


def test_a_letter_before_a_known_name_makes_another_game():
    assert facts("Z-Keno\nZ-Keno is a quick game.\nThe RTP is 96%.") == {("z_keno", "96")}


def test_an_edge_over_the_chance_of_winning():
    assert facts("Hilo\npayout = (1 − 0.03) / probability") == {("hilo", "97")}


def test_a_payout_in_the_entry_for_a_blackjack():
    assert facts("Blackjack: an ace with a ten; it wins 3 to 2.", "blackjack_pays") == {("blackjack", "3:2")}


def test_no_more_cards_to_split_aces_in_french():
    page = "Blackjack\nOn ne peut pas tirer d'autres cartes sur des as séparés."
    assert facts(page, "one_card_to_split_aces") == {("blackjack", "true")}


@pytest.mark.parametrize(
    "page",
    [
        "Mines\nIt has an RTP of 98%, our best alongside Limbo and Plinko.",
        "Mines\nAs you can read in our Lantern Crash review, the house edge is 2%.",
        "Mines\nUnlike standard Crash games, it has an RTP of 98%.",
        "Mines Fairness\nThe RTP is 98% on every board.\nDice\nAnn 12:58 0.5 x2.00\nKeno\nBob 12:59 1.5 x0.00",
    ],
)
def test_a_game_that_is_named_in_passing_does_not_take_the_figure(page):
    assert facts(page) == {("mines", "98")}


def test_a_game_that_is_unlike_crash_is_not_crash():
    page = (
        "How to play Moon Hop\nMoon Hop is a betting game. Unlike Crash, you may bust on a fall of the multiplier.\n"
        "The house edge is 3%."
    )
    assert facts(page) == {("moon_hop", "97")}


def test_a_trail_of_links_opens_no_section():
    assert facts("Keno\nSlot Palace » Home\nThe RTP is 96%. Keno draws ten balls.") == {("keno", "96")}


def test_each_game_beside_a_nonce_is_a_round():
    page = "Keno\nThe nonce starts at 0 and goes up by one for each game."
    assert facts(page, "first_nonce") == {("keno", "0")}


@pytest.mark.parametrize(("opener", "kind"), [("Max payout per game", "max_win"), ("Maximum bets:", "max_bet")])
def test_a_list_of_games_under_the_name_of_a_limit(opener, kind):
    page = f"{opener}\n1. Dice - $9,000\n2. Moon Hop - R70 000\n3. Keno - $4,000"
    assert facts(page, kind) == {("dice", "9000 USD"), ("moon_hop", "70000 ZAR"), ("keno", "4000 USD")}


@pytest.mark.parametrize("opener", ["Biggest wins", "Maximum daily payout", "Max bet and max win"])
def test_a_list_of_other_sums_gives_no_limit(opener):
    assert ("keno", "4000 USD") not in facts(f"{opener}\nDice: $9,000\nKeno: $4,000", "max_win")


def test_a_casino_called_shuffle_can_speak_of_every_game():
    assert facts("# Dice\n\nAt Shuffle, every game has a house edge of 1%.") == {(None, "99")}


def test_a_shuffle_before_every_game_is_before_every_round():
    assert facts("# Baccarat\n\nWe shuffle 8 decks before every game.", "shoe") == {("baccarat", "8")}


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("What is the house edge?\nMoon Hop: 4%\nWheel: 3%", {("moon_hop", "96"), ("wheel", "97")}),
        ("Dice 2% edge\nKeno 3% edge\nMoon Hop 4% edge", {("dice", "98"), ("keno", "97"), ("moon_hop", "96")}),
        ("# Fairness\n\n## Mines and Keno\n\nThe RTP is 97%.\n\n## Dice\n\nRoll.", {("mines", "97"), ("keno", "97")}),
        ("# Moon Hop\n\nFast arcade jumping game. Hop on.\n\nThe RTP is 96%.", {("moon_hop", "96")}),
        ("# Moon Hop\n\nEste é um jogo de sorte.\n\nRTP: 96%", {("moon_hop", "96")}),
        ("# Fiche technique de Moon Hop\n\nFournisseur : Lanterne\n\nRTP : 96 %", {("moon_hop", "96")}),
        ("# Roulette\n\nWe dropped a zero, cutting the house edge of 5.3% to just 2.7%.", {("roulette", "97.3")}),
        ("El RTP del 98% es alto: los slots promedian el 95% y la ruleta el 97.3%.", set()),
        ("Qual é o RTP?\nO Bacará fica em 98,9% (aposta banca).", set()),
        (
            "What is the RTP?\nIt varies. Dice 99%. Keno 98%. Mines 97%.",
            {("dice", "99"), ("keno", "98"), ("mines", "97")},
        ),
        ("# Aviator Slots\n\nRTP 97%", {("aviator", "97")}),
        (table("Game | RTP", "Baccarat | 98.9% banker / 98.7% player", "Craps — Don't Pass | 98.6%"), set()),
        (
            "# Game list\n\n## Moon Hop\n\nRTP: 96%\n\n## Star Dash\n\nRTP: 94%",
            {("moon_hop", "96"), ("star_dash", "94")},
        ),
        ("# Crash\n\nresult = floor(97 * 2^52 / (2^52 - n))", {("crash", "97")}),
    ],
)
def test_a_return_goes_to_the_games_that_the_page_means(page, expected):
    assert facts(page) == expected


def test_a_game_that_the_last_line_mentions_is_not_the_pages():
    page = (
        "Each result comes from HMAC-SHA256 of both seeds.\nYou may change your seed at any time.\nSee also Roulette."
    )
    assert facts(page, "algorithm") == {(None, "hmac-sha256")}


@pytest.mark.parametrize(("answer", "value"), [("Non", "false"), ("Oui", "true")])
@pytest.mark.parametrize(
    ("rule", "kind"),
    [
        ("Le croupier tire sur 17 souple", "hit_soft_17"),
        ("Doubler après séparation", "double_after_split"),
        ("Le croupier vérifie son blackjack", "peek"),
        ("Abandon", "surrender"),
    ],
)
def test_a_table_answers_a_rule_with_yes_or_no(rule, kind, answer, value):
    assert facts("# Blackjack\n\n" + table("Règle | Valeur", f"{rule} | {answer}"), kind) == {("blackjack", value)}


def test_a_maximum_win_is_not_listed_under_the_bets_beside_it():
    page = table("Game | Min / max bet | Max win", "Keno | $1 / $500 | $90,000")
    assert facts(page, "max_bet") == {("keno", "500 USD")}


def test_the_returns_of_a_games_targets_are_left_out():
    lines = "".join(f"- Target {target}: {edge}% house edge\n" for target, edge in [(50, 1), (70, 5), (90, 9)])
    assert facts(f"# Dice\n\n{lines}") == set()


def test_a_return_within_a_games_range_is_one_setting_of_it():
    assert facts("# Mines\n\nThe RTP is 92–99%.\n\nThe multipliers are shown at 99% RTP.") == {("mines", "92..99")}


@pytest.mark.parametrize("cell", ["2.7% (EU) / 5.3% (US)", "~2.7% / ~5.3%"])
def test_a_cell_with_two_edges_gives_neither(cell):
    assert facts(table("Game | Edge", "Dice | 1%", f"Roulette | {cell}")) == {("dice", "99")}


def test_a_return_stands_though_it_is_set_against_other_casinos():
    assert facts("# Keno\n\nAt 98% RTP, it is better value than keno elsewhere.") == {("keno", "98")}


def test_a_title_may_go_on_after_the_games_name():
    assert facts("# Moon Hop — odds and risks\n\nThis game has an RTP of 97%.") == {("moon_hop", "97")}


def test_a_sentence_that_is_broken_around_its_links_is_whole():
    assert facts("Wheel\nKeno rules\nKeno has a \nhouse edge\n of just 2%.") == {("keno", "98")}


def test_a_game_that_is_singled_out_is_not_the_page():
    page = "# Questions\n\nThe nonce starts at 0 for each new pair of seeds.\n\nFor Crash specifically: wait."
    assert facts(page, "first_nonce") == {(None, "0")}


@pytest.mark.parametrize(("network", "code"), [("Bitcoin Cash", "bch"), ("Binance Smart Chain", "bsc")])
def test_a_salts_block_on_another_network(network, code):
    page = f"# Crash\n\nThe salt is the hash of {network} block 693830."
    assert facts(page, "salt_block") == {("crash", f"{code}:693830")}
    assert fact_values.read("salt_block", f"{code}:693830") == f"{code}:693830"


@pytest.mark.parametrize(
    ("text", "kind", "value"),
    [
        ("Pas d'assurance ni d'abandon.", "surrender", "false"),
        ("Surrender your first two cards.", "surrender", "true"),
        ("Blackjack naturel : 3:2", "blackjack_pays", "3:2"),
        ("The first bet would have a nonce of 1.", "first_nonce", "1"),
        ("Input: client seed + server seed + nonce\n\nHash: SHA256(input)", "algorithm", "sha256"),
        ("The maximum bet is ₦50,000.", "max_bet", "50000 NGN"),
        ("The terminating (public) hash is " + "ab" * 32, "anchor", "ab" * 32),
    ],
)
def test_other_wordings(text, kind, value):
    assert facts(f"# Blackjack\n\n{text}", kind) == {("blackjack", value)}


def test_a_hash_on_its_own_line_is_for_the_game_that_introduces_it():
    page = "Each game has a chain.\n"
    for game, digits in (("Crash", "ab"), ("Roulette", "cd")):
        page += f"Here is the final hash for {game}, starting at game 5,001:\n{digits * 32}\n"
    assert facts(page, "anchor") == {("crash", "ab" * 32), ("roulette", "cd" * 32)}


def test_a_salt_may_stand_only_in_an_explorers_address():
    salt = "0" * 16 + "ab" * 24
    page = f"Crash\nWe made a chain.\nThe hash of block 612750 is on BTC (https://blocks.example/block/{salt})."
    assert facts(page, "salt") == {("crash", salt)}
    assert facts(page, "salt_block") == {("crash", "bitcoin:612750")}


def test_an_unmarked_title_after_those_of_other_games_is_a_game():
    page = "Dice\nOne float makes a roll.\nKeno\nTen floats are drawn.\nMoon Hop\nIn Moon Hop, the edge is 2%."
    assert facts(page) == {("moon_hop", "98")}


def test_a_name_in_a_series_may_have_small_words():
    page = "".join(f"{name}\nThe house edge is 2%.\n" for name in ("Dice", "Keno", "Hop the fence"))
    assert facts(page) == {("dice", "98"), ("keno", "98"), ("hop_the_fence", "98")}


def test_a_return_for_some_unnamed_games_is_not_that_of_the_one_named_next():
    assert facts("Six titles have a 99% RTP, while Keno has a 97% RTP. Try Dice.") == {("keno", "97")}


def test_a_change_for_the_originals_is_not_that_of_a_game_given_as_an_example():
    page = "We adjusted the RTP for our original games, changing it from 99% to 97%.\nTake Crash as an example."
    assert facts(page) == {(None, "97")}


def test_a_heading_of_two_games_reaches_its_subsections():
    page = "# Mines and Keno\n\n## Method\n\nWe use HMAC-SHA256."
    assert facts(page, "algorithm") == {("mines", "hmac-sha256"), ("keno", "hmac-sha256")}


def test_a_limit_for_one_difficulty_is_left_out():
    assert facts("# Towers\n\nOn medium difficulty, the maximum bet is $300.", "max_bet") == set()


def test_a_chains_length_stands_though_the_sentence_goes_on_to_statistics():
    page = "# Crash\n\nWe pre-generated 2 million rounds and we checked them statistically."
    assert facts(page, "chain_length") == {("crash", "2000000")}


def test_a_hash_of_a_block_and_a_round_is_the_algorithm():
    assert facts("# Dice\n\nSHA256(blockhash:roundId)", "algorithm") == {("dice", "sha256")}


@pytest.mark.parametrize(
    "sentence",
    [
        "Sur l’égalité, l’avantage de la maison est de 14,36 %.",
        "En risque élevé, le TRJ est de 98,9 %.",
        "Avec 3 mines, le TRJ est de 97 %.",
        "The RTP is 97% with 16 rows.",
        "Pour un encaissement à 2x, le TRJ est de 98 %.",
    ],
)
def test_a_return_for_one_setting_is_left_out(sentence):
    assert facts(f"# Mines\n\n{sentence}") == set()


@pytest.mark.parametrize(
    "sentence", ["Le gain maximal pour une mise de 1 € est de 9 900 €.", "The maximum win on a bet of $1 is $9,900."]
)
def test_what_one_stake_can_win_is_no_limit(sentence):
    assert facts(f"# Dice\n\n{sentence}", "max_win") == set()


@pytest.mark.parametrize(
    "text",
    [
        "Mise max / Gain max : 200 € / 80 000 €",
        "Mise et gain maximaux : 200 € et 80 000 €.",
        "Max win / max bet: €80,000 / €200",
        table("Jeu | Mise max / Gain max", "Limbo | 200 € / 80 000 €"),
    ],
)
def test_two_limits_under_one_label_keep_their_order(text):
    assert facts(f"# Limbo\n\n{text}", "max_bet") == {("limbo", "200 EUR")}
    assert facts(f"# Limbo\n\n{text}", "max_win") == {("limbo", "80000 EUR")}


@pytest.mark.parametrize(
    ("page", "game"),
    [
        ("<h1>Moon Hop</h1><h2>How to play</h2><p>Pick a lane.</p>", "moon_hop"),
        ("<h1>Lantern</h1><h2>How to play</h2><p>Open one of our games.</p>", None),
        ("<h2>Is MoonHop a fair game?</h2>", "moonhop"),
        ("<div>Moon Hop Game</div>", "moon_hop"),
        ("<h1>House of Owls</h1><p>A woodland slot.</p>", "house_of_owls"),
    ],
)
def test_a_page_may_show_by_its_outline_that_it_is_about_one_game(page, game):
    assert facts(f"{page}<p>The house edge is 2%.</p>") == {(game, "98")}


def test_the_result_of_each_game_is_that_of_each_round():
    page = "<h1>Mines</h1><p>We draw the result of each game with HMAC-SHA256.</p>"
    assert facts(page, "algorithm") == {("mines", "hmac-sha256")}


def test_a_platform_wide_limit_is_for_every_game():
    page = "<h1>Keno</h1><p>Maximum bet: $900, platform-wide.</p>"
    assert facts(page, "max_bet") == {(None, "900 USD")}


def test_a_games_own_usual_return_is_read():
    assert facts("<h1>Keno</h1><p>Its RTP is usually about 96%.</p>") == {("keno", "96")}


def test_an_edge_that_heads_a_column_of_payouts_is_not_the_games():
    payouts = table("Hits | 1% edge | 3% edge | 5% edge", "Two | 4x | 3.9x | 3.8x")
    assert facts(f"# Keno\n\n{payouts}\nThe house edge is 3%.") == {("keno", "97")}


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("You may double on your first two cards.", {"any"}),
        ("Vous pouvez doubler sur vos deux premières cartes.", {"any"}),
        ("You may double on your first two cards if they total 10 or 11.", {"10-11"}),
        ("You may double on your first two cards. Doubling is limited to 9, 10 or 11.", {"9-11"}),
        ("Double on any two cards. At the second table, double on 10 or 11.", set()),
    ],
)
def test_doubling_on_the_first_two_cards_is_on_any_unless_totals_are_given(text, values):
    assert facts(f"<h1>Blackjack</h1><p>{text}</p>", "double_on") == {("blackjack", value) for value in values}


@pytest.mark.parametrize(
    "text",
    ["La tabla te dice que la ventaja de la casa es del 2 %.", "Protegemos seus dados, e a vantagem da casa é de 2%."],
)
def test_a_word_that_is_spelt_like_dice_names_no_game(text):
    assert facts(f"<p>{text}</p>") == {(None, "98")}


def test_a_dealers_rule_for_17_shows_that_the_page_is_about_blackjack():
    assert facts("<h1>Table rules</h1><p>Six decks. The dealer stands on 17.</p>", "shoe") == {("blackjack", "6")}


@pytest.mark.parametrize(
    ("text", "kind", "values"),
    [
        ("Split a pair into two hands (aces get one card each).", "one_card_to_split_aces", {"true"}),
        ("Rendirse: te devolvemos la mitad de lo apostado.", "surrender", {"true"}),
        ("Table avec abandon tardif.", "surrender", {"true"}),
        ("Free doubles on hard 9, 10 or 11.", "double_on", set()),
        ("Double on your first two cards only.", "double_on", set()),
        ("Un as et une figure font un blackjack. Payé 6 pour 5.", "blackjack_pays", {"6:5"}),
        ("When she shows an ace or a ten, the dealer checks for twenty-one.", "peek", {"true"}),
    ],
)
def test_a_blackjack_rule_in_a_short_list_of_moves(text, kind, values):
    assert facts(f"<h1>Blackjack</h1><p>{text}</p>", kind) == {("blackjack", value) for value in values}


@pytest.mark.parametrize(
    ("page", "value"),
    [
        ("<p>Maximum bet (EUR): 250</p>", "250 EUR"),
        ("<p>Maximum bet(INR):</p><span>8000</span>", "8000 INR"),
        ("<p>The maximum bet is 250,000 sats.</p>", "0.0025 BTC"),
        ("<p>The maximum bet is 40 TON.</p>", "40 TON"),
    ],
)
def test_a_limit_may_have_its_unit_in_its_label_or_in_a_small_coin(page, value):
    assert facts(page, "max_bet") == {(None, value)}


@pytest.mark.parametrize(
    ("known", "other", "game"),
    [
        ("Dice fairness", "Moon Hop fairness", "moon_hop"),
        ("How does Dice work?", "How does Moon Hop work?", "moon_hop"),
        ("¿Cómo funciona la Ruleta en vivo?", "¿Cómo funciona el Salto?", "salto"),
        ("Game 1: Dice", "Game 2: Moon Hop", "moon_hop"),
        ("Dice", "Chicken Run", "chicken_run"),
    ],
)
def test_headings_of_one_pattern_each_name_a_game(known, other, game):
    assert facts(f"<h2>{known}</h2><p>Have fun.</p><h2>{other}</h2><p>The RTP is 96%.</p>") == {(game, "96")}


def test_a_question_on_what_something_is_names_no_game():
    page = "<h2>What is Dice?</h2><p>A game.</p><h2>What is Keno?</h2><h2>What is Lantern?</h2><p>The RTP is 96%.</p>"
    assert facts(page) == {(None, "96")}


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("<p>La loi impose un RTP minimal de 85 %.</p>", "rtp"),
        ("<p>The regulator requires an RTP of at least 90%.</p>", "rtp"),
        ("<p>Vous pouvez fixer une mise maximale de 10 € dans votre compte.</p>", "max_bet"),
        ("<p>You can set your own maximum win of $500 in autoplay.</p>", "max_win"),
        ("<h2>Responsible gambling</h2><p>Maximum bet: $5</p>", "max_bet"),
    ],
)
def test_what_the_law_or_the_player_sets_is_not_the_casinos(text, kind):
    assert facts(f"<h1>Crash</h1>{text}", kind) == set()


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("The RTP of Dice, Moon Hop and Keno is 96%.", {"dice", "moon_hop", "keno"}),
        ("Two more, Wheel and Moon Hop, have an RTP of 96%.", {"wheel", "moon_hop"}),
        ("At Lantern, Dice and Keno have an RTP of 96%.", {"dice", "keno"}),
        ("On Dice, Lantern offers an RTP of 96%.", {"dice"}),
        ("Dice takes Bitcoin and Litecoin, and has an RTP of 96%.", {"dice"}),
    ],
)
def test_a_name_in_a_list_of_games_is_one_more(text, games):
    assert facts(f"<p>{text}</p>") == {(game, "96") for game in games}
