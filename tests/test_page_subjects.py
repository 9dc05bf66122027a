"""Whole pages, as sites write them: which game they are about, and which of their words are the casino's."""

import pytest

from auditor.parsing.claims import pages


def facts(page, kind="rtp"):
    return {(claim.game, claim.value) for claim in pages.read(page.encode()).claims if claim.kind == kind}


@pytest.mark.parametrize(
    ("opening", "game"),
    [
        ("<h1>Moon Hop</h1><p>Pump it up, with Dice and Keno.</p><h2>How to play Moon Hop</h2>", "moon_hop"),
        ("<h1>Le Saut</h1><p>Nos jeux : Dice, Keno.</p><h2>Comment jouer à Le Saut ?</h2>", "le_saut"),
        ("<h1>Introducing Moon Hop, our latest Original</h1><p>Dice was the first.</p>", "moon_hop"),
        ("<h1>Nouveau : Étoile Noire</h1><p>Après Keno, découvrez Étoile Noire, un jeu rapide.</p>", "etoile_noire"),
    ],
)
def test_a_page_that_presents_a_game_is_about_it_whatever_others_it_mentions(opening, game):
    assert facts(f"{opening}<p>RTP: 96%</p>") == {(game, "96")}


@pytest.mark.parametrize(
    "text",
    [
        "If you enjoy Mines, you will like its RTP of 96%.",
        "Fans of Mines will like its RTP of 96%.",
        "Dans la lignée de Mines et de Crash, il affiche un RTP de 96 %.",
        "Après le succès de Plinko, voici un RTP de 96 %.",
    ],
)
def test_a_game_that_is_only_a_forerunner_does_not_take_the_figure(text):
    assert facts(f"<h1>Keno</h1><p>{text}</p>") == {("keno", "96")}


def test_a_game_that_is_set_against_the_pages_has_its_own_figure():
    page = "<h1>Mines</h1><p>RTP: 99%</p><h2>Mines vs Moon Hop</h2><p>Moon Hop needs no skill. Its RTP is 96%.</p>"
    assert facts(page) == {("mines", "99"), ("moon_hop", "96")}


@pytest.mark.parametrize(("name", "game"), [("Roue", "wheel"), ("Lancer de dés", "dice"), ("Mine Cart", "mine_cart")])
def test_an_entry_among_games_gets_its_games_usual_name(name, game):
    page = f"<p>RTP :</p><ul><li>Keno : 97 %<li>Limbo : 99 %<li>{name} : 96 %</ul>"
    assert (game, "96") in facts(page)


@pytest.mark.parametrize(
    "post",
    [
        '<article class="cPost"><aside><h3 class="cAuthorPane_author">{}</h3></aside><p>{}</p></article>',
        '<article class="message--post"><h4 class="message-name">{}</h4><p>{}</p></article>',
        '<div class="crawler-post"><span class="creator">{}</span><p>{}</p></div>',
        '<table><tr><td class="poster_info"><b>{}</b><td><table><tr><td>Re: seeds</table><div>{}</div></table>',
    ],
)
def test_in_a_forums_thread_only_the_first_author_speaks_for_the_casino(post):
    posts = (("lantern", "Dice has a 1% house edge."), ("ann", "Limbo has a 5% edge."), ("lantern", "Keno: 97% RTP."))
    assert facts("".join(post.format(*each) for each in posts)) == {("dice", "99"), ("keno", "97")}


def test_a_button_that_unfolds_an_answer_is_its_heading():
    page = '<div><button aria-expanded="false">Quel est le RTP de Dice ?</button><p>Il est de 99 %.</p></div>'
    assert facts(page) == {("dice", "99")}


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Investors earned a return of 92% last year.", "rtp"),
        ("API requests are signed with HMAC-SHA256.", "algorithm"),
        ("Les gains issus de l’offre sont plafonnés à 100 €.", "max_win"),
        ("// houseEdge of 0.99 (3%)", "rtp"),
        ("const houseEdge = 0.99; const fee = (bet + tip) * houseEdge / 100;", "rtp"),
        ("Sports bets have a 3% house edge.", "rtp"),
        ("Roulette in Las Vegas carries a 5.26% house edge.", "rtp"),
        ("The maximum payout on a parlay is $9,000.", "max_win"),
        ("Our first chain of 2 million games has nearly run out.", "chain_length"),
    ],
)
def test_what_is_not_about_the_games_play_is_left_out(text, kind):
    assert facts(f"<h1>Limbo</h1><p>{text}</p>", kind) == set()


@pytest.mark.parametrize(
    ("text", "kind", "value"),
    [
        ("Max profit: 5,000 SOL", "max_win", "5000 SOL"),
        ("You can win up to 8 BTC in a single round.", "max_win", "8 BTC"),
        ("Winnings from a single game round shall not exceed $9,000.", "max_win", "9000 USD"),
        ("Embrace a maximum win of $9,000.", "max_win", "9000 USD"),
        ("Aim for the moon, with bets up to $2,500.", "max_bet", "2500 USD"),
        ("La maison ne garde que 2 % des mises.", "rtp", "98"),
        ("// with houseEdge of 0.99 (1%)", "rtp", "99"),
        ("const houseEdge = 0.99; const point = 1e8 / (float * 1e8) * houseEdge;", "rtp", "99"),
        ("The maximum amount that can be won in a round is $9,000.", "max_win", "9000 USD"),
        ("Le gain maximum est porté à 10 BTC, contre 5 BTC auparavant.", "max_win", "10 BTC"),
        ("Le RTP est de 98 %, contre 97 % auparavant.", "rtp", "98"),
        ("La limite de table est désormais de 300 €.", "max_bet", "300 EUR"),
        ("Il y a un nonce, dont la valeur initiale est 1.", "first_nonce", "1"),
        ("Cards are drawn with replacement.", "shoe", "infinite"),
    ],
)
def test_an_ordinary_wording_is_read(text, kind, value):
    assert facts(f"<h1>Limbo</h1><p>{text}</p>", kind) == {("limbo", value)}


def test_doubling_may_be_refused_on_hands_that_have_been_split():
    page = "<h1>Blackjack</h1><p>Doubling is not offered on hands that have been split.</p>"
    assert facts(page, "double_after_split") == {("blackjack", "false")}


def test_a_liking_is_no_condition():
    [claim] = pages.read(b"<p>If you like speed try Limbo with its 99% RTP.</p>").claims
    assert claim.condition is None


def test_that_of_another_game_is_the_same_kind_of_figure():
    assert facts("<p>Le RTP de Mines est de 99 %. Celui de Keno reste à 98 %.</p>") == {("mines", "99"), ("keno", "98")}


def test_a_quote_keeps_a_figure_apart_from_the_next_element():
    [claim] = pages.read(b"<p><span>House edge: 2%</span><span>Lantern Originals</span></p>").claims
    assert claim.quote == "House edge: 2% Lantern Originals"
