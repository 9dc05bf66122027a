"""`auditor proofread`. The right values are the operators' published ones, or worked out by hand.

The sentences are made up to be judged, and state nothing about the casinos that they name.
"""

import json

import pytest
from proofreading import ARTICLES, alterations, differing, is_found
from selectolax.lexbor import LexborHTMLParser

from auditor.messages import ENGLISH
from auditor.parsing import articles
from auditor.parsing.articles import figures
from auditor.queries import proofreading

from conftest import shared
from processes import command

STAKE_ANCHOR = "78a9757d3be42b74a3f70239078ad9317125fe9ee630d5bdada46de963e56752"


def _cases(name):
    """Each line of the file is a short draft, with ¶ for a line break."""
    lines = (ARTICLES.parent / name).read_text("utf-8").splitlines()
    return [pytest.param(line.replace("¶", "\n"), id=str(number)) for number, line in enumerate(lines, start=1)]


def status_of(marked, suffix=".md"):
    """Of the figure between ⟦ and ⟧."""
    figure = marked[marked.index("⟦") + 1 : marked.index("⟧")]
    text = marked.replace("⟦", "").replace("⟧", "")
    checked = proofreading.check(articles.read(text, suffix), None, ENGLISH)
    return next((each.status for each in checked if each.text == figure), "not listed")


@pytest.mark.parametrize(
    ("sentence", "right", "wrong"),
    [
        ("BC.Game's crash has a house edge of ⟦{}⟧.", "1%", "2%"),
        ("Le crash de BC.Game a un RTP de ⟦{}⟧.", "99\u202f%", "98,5\u00a0%"),
        ("Aviator returns ⟦{}⟧, says Spribe.", "97%", "96%"),
        ("MetaWin lists 99.5% RTP for blackjack and ⟦{}⟧ for Hi-Lo.", "97%", "99%"),
        ("Shuffle donne un RTP de 97,30 % à ⟦{}⟧ pour ses originaux.", "99,48 %", "99,84 %"),
        ("Thrill and Winna cap Hi-Lo wins at $500,000 and ⟦{}⟧ respectively.", "$400,000", "$450,000"),
        ("La mise maximale au blackjack de Shuffle est de ⟦{}⟧.", "2 000 000 $", "200 000 $"),
        ("Gamdom's crash uses a chain of ⟦{}⟧ hashes.", "ten million", "two million"),
        ("Le crash de 500 Casino est salé avec le bloc Bitcoin #⟦{}⟧.", "811500", "811050"),
        ("Stake's crash chain ends in ⟦{}⟧.", STAKE_ANCHOR, STAKE_ANCHOR.replace("78a9", "78b9")),
        ("The terminating hash of Stake's crash is ⟦{}⟧.", "78a9757d…6752", "11a9757d…6752"),
        ("Quant à bustabit, sa chaîne compte ⟦{}⟧ de maillons.", "100 millions", "10 millions"),
        ("Stake a salé sa chaîne de crash avec le bloc Bitcoin ⟦{}⟧.", "584 500", "584 600"),
        ("Chez BC.Game, le crash ne prélève que ⟦{}⟧.", "1 %", "2 %"),
        ("Winna's Hi-Lo pays out ⟦{}⟧ at most.", "$400,000", "$300,000"),
        ("In crash with a 3% edge, the chance of reaching 2x is ⟦{}⟧.", "48.5%", "47.5%"),
        ("Au crash, avec un avantage de 1 %, vous ratez 10x dix fois de suite ⟦{}⟧ du temps.", "35 %", "45 %"),
        ("At a 1% edge in crash, the chance of two 10x rounds back to back is ⟦{}⟧.", "0.98%", "1.98%"),
        ("In Hi-Lo at 99% RTP, lower or same on a 3 pays ⟦{}⟧.", "4.29x", "4.92x"),
        ("Blackjack from an infinite shoe has an edge of ⟦{}⟧ when it pays 6:5.", "1.92%", "1.29%"),
        ("On an infinite shoe, blackjack's edge is ⟦{}⟧ with doubling on 10 or 11 only.", "0.74%", "0.47%"),
        ("Au blackjack à sabot infini, un double limité de 9 à 11 donne un avantage de ⟦{}⟧.", "0,66 %", "0,86 %"),
        ("On an infinite shoe, hitting split aces brings blackjack's edge to ⟦{}⟧.", "0.37%", "0.73%"),
        ("# FortuneJack, un écart\n\nLe Plinko est annoncé à ⟦{}⟧.", "99 %", "96 %"),
        ("Roobet's crash reaches 2x in 47.76% of rounds. Its RTP is ⟦{}⟧.", "95.52%", "93.52%"),
        ("That beats the ⟦{}⟧ that Spribe publishes for Aviator.", "97%", "95%"),
        ("At 5x, Gamdom's crash has an RTP of ⟦{}⟧.", "97.41%", "97.14%"),
        ("Au Hi-Lo à 99 % de RTP, une annonce à douze rangs paie ⟦{}⟧.", "1,0725x", "1,0752x"),
        ("On an infinite shoe, insurance has a house edge of ⟦{}⟧.", "7.69%", "7.96%"),
        ("Aviator's RTP is ⟦{}⟧, so it lands between Gamdom and Roobet.", "97%", "95%"),
        ("From an eight-deck shoe, insurance has a house edge of ⟦{}⟧.", "7.47%", "7.74%"),  # 1 - 3 x 128/415
        ("At 2x, Roobet's crash has an RTP of ⟦{}⟧.", "95.52%", "95.50%"),
        ("In Hi-Lo at 99% RTP, where a tie wins, higher on a 4 (10/13) then on a 3 (⟦{}⟧) is safe.", "11/13", "9/13"),
        ("In Hi-Lo at 99% RTP, five safe calls in a row pay ⟦{}⟧.", "1.477x", "1.577x"),
        ("# Hi-Lo at 99% RTP\n\nIt rounds each step down. Pressing at random costs ⟦{}⟧.", "1.52%", "1.62%"),
    ],
)
def test_each_kind_of_figure_agrees_or_differs(sentence, right, wrong):
    assert (status_of(sentence.format(right)), status_of(sentence.format(wrong))) == ("agrees", "differs")


@pytest.mark.parametrize(
    ("written", "status"),
    [("0.57%", "agrees"), ("0.6%", "agrees"), ("0.570%", "agrees"), ("0.5%", "unknown"), ("0.60%", "differs")],
)
def test_a_figure_is_judged_at_its_own_precision(written, status):
    assert status_of(f"Under Shuffle's blackjack rules, the house edge is about ⟦{written}⟧.") == status


@pytest.mark.parametrize(
    "text",
    [
        "Unlike Stake, Lantern has a ⟦5%⟧ edge on crash.",
        "Stake's crash has a 1% edge. Lantern takes an edge of ⟦5%⟧.",
        "Stake's crash has a 1% edge. Most casinos have an edge of ⟦4%⟧.",
        "# Stake crash\n\n## Lantern\n\nThe house edge is ⟦5%⟧.",
        "If Stake raised its crash edge to ⟦4%⟧, players would leave.",
        "En 2019, le crash de BC.Game avait un RTP de ⟦97 %⟧.",
        "Stake's crash RTP is not ⟦97%⟧.",
        "We measured an RTP of ⟦96.1%⟧ on Stake's crash.",
        "Stake's crash players get ⟦5%⟧ of the house edge as rakeback.",
        "Stake's slots have an RTP of ⟦96%⟧.",
        "Thrill caps Hi-Lo wins at ⟦€460,000⟧.",
        "A Stake-style crash game has an edge of ⟦3%⟧.",
        "Your stake returns ⟦96%⟧ on this crash game.",
        "In crash, the chance of reaching 2x is ⟦48%⟧.",
        "Six-deck blackjack has an edge of ⟦0.41%⟧ with basic strategy.",
        "Le crash de BC.Game coûte moins cher qu'un jeu à ⟦5 %⟧ d'avantage.",
        "Over 1,000 rounds of Stake's crash, my return was ⟦87%⟧.",
        "A player won ⟦$120,000⟧ on Thrill's Hi-Lo, well short of the max win.",
        "On an infinite shoe, never busting is a blackjack strategy with a ⟦3.9%⟧ edge.",
        "This crash game has a 1% edge. That one has a 3% edge. You reach 10x ⟦9.9%⟧ of the time.",
        "Hi-Lo has a 99% RTP. One streamer rode a run to ⟦1,250.75x⟧.",
        "Roobet's crash gives you less than a game set to ⟦99%⟧.",
        "Stake and Lantern both have crash. The RTP is ⟦96.35%⟧.",
        "# Stake or Duel\n\nLantern and Stake both have dice. The first has an edge of ⟦3%⟧.",
    ],
)
def test_a_figure_in_doubt_is_unknown(text):
    assert status_of(text) == "unknown"


@pytest.mark.slow
@pytest.mark.parametrize("text", _cases("misleading.txt"))
def test_a_right_figure_in_a_misleading_place_raises_no_alarm(text):
    assert differing(text, ".md") == []


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("# Stake\n\n## Limbo\n\nIt is quick. The casino's cut stays at ⟦{}⟧.", "1%", "2%"),
        ("The RTP of each crash game:\n\n- Aviator: ⟦{}⟧\n- Lantern: 95%", "97%", "96%"),
        ("- Stake\n  - chain: ⟦{}⟧ hashes\n- Lantern\n  - chain: 3 million hashes", "10 million", "3 million"),
        ("Quel est le gain maximal au Hi-Lo de Thrill ?\n\n⟦{}⟧ par manche.", "500 000 $", "250 000 $"),
        ("| Casino | Crash RTP (%) |\n|--|--|\n| BC.Game | ⟦{}⟧ |", "99", "98"),
        ("Crash at a 1% edge\n\nTarget    Chance\n2x        49.5%\n5x        ⟦{}⟧", "19.8%", "18.9%"),
        ("# Crash at 97% RTP\n\n## Aiming for 10x\n\nYou get there once every ⟦{}⟧ rounds.", "10.3", "13.3"),
        ("# Hi-Lo at 99% RTP\n\nYou hold a 4. Higher or same pays ⟦{}⟧.", "1.287x", "1.387x"),
        ("# BC.Game or Aviator\n\nBC.Game's crash has an edge of 1%, against ⟦{}⟧ for its rival.", "3%", "4%"),
        ("# BC.Game or Aviator\n\nBoth are crash games. The latter has an RTP of ⟦{}⟧.", "97%", "96%"),
        (
            "# Questions\n\n## Is blackjack cheap?\n\nMore than keno or dice.\n\n## Where?\n\nMetaWin's RTP is ⟦{}⟧.",
            "99.5%",
            "99.3%",
        ),
        ("# Le crash de BC.Game\n\n## Honnête ne veut pas dire gratuit\n\nSon avantage est de ⟦{}⟧.", "1 %", "2 %"),
    ],
    ids=[
        *("headings", "lead-in", "nested list", "question", "unit in header", "aligned table", "target", "card"),
        *("its rival", "the latter", "question before", "French heading"),
    ],
)
def test_what_a_figure_is_about_carries_over(text, right, wrong):
    assert differing(text.format(right), ".md") == []
    assert len(differing(text.format(wrong), ".md")) == 1


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("# Stake\n\nA few games vary. We checked them all.\n\n- Limbo: ⟦{}⟧ RTP", "99%", "97%"),
        ("Les autres jeux de 500 Casino rendent plus : le blackjack a un RTP de ⟦{}⟧.", "99,48 %", "97,48 %"),
        ("If price is all that matters, Duel's dice has an RTP of ⟦{}⟧.", "99.9%", "99.7%"),
        ("BC.Game's video poker falls short of its advertised ⟦{}⟧ RTP.", "98%", "96%"),
        (
            "La chaîne de Stake, annoncée sur le forum Bitcointalk, compte ⟦{}⟧ de hachages.",
            "10 millions",
            "30 millions",
        ),
        (
            "# BC.Game\n\n| | |\n|-|-|\n| Founded | 2017 |\n| Offer | a big deposit match |\n| Crash RTP | ⟦{}⟧ |",
            "99%",
            "97%",
        ),
        (
            "# Shuffle\n\nShuffle's max bet at blackjack is $2M.\n\n- Blackjack max bet: ⟦{}⟧",
            "$2,000,000",
            "$4,000,000",
        ),
        ("Au crash à 1 % d'avantage, visez 2x. Tu gagnes ⟦{}⟧ des manches et tu en perds 50,5 %.", "49,5 %", "64,4 %"),
        ("Climb all ten floors of 500 Casino's Towers and the return is ⟦{}⟧.", "59.87%", "77.83%"),
        ("Roulette is dear. So is baccarat.\n\nAt Duel, a 2x cash-out wins ⟦{}⟧ of rounds.", "49.95%", "49.75%"),
        (
            "# Crash\n\nWe aim at 2x, with a 1% edge.\n\n## Streaks\n\nTen losses in a row come ⟦{}⟧ times.",
            "1 in 927",
            "1 in 1205",
        ),
        ("# Stake or Duel\n\nAt crash, the first keeps 1%, the second ⟦{}⟧.", "0.1%", "0.3%"),
        (
            "Tom in Halifax wants to know about bustabit. Relax, Tom. The chain has ⟦{}⟧ hashes.",
            "100 million",
            "300 million",
        ),
        ("FortuneJack's Plinko has a return of as little as ⟦{}⟧.", "96.9%", "96.7%"),
        ("FortuneJack présente son Plinko comme un jeu à ⟦{}⟧ de RTP.", "99 %", "95 %"),
        ("Hi-Lo, 99% RTP. You hold a 4. Calling higher wins ⟦{}⟧ of the time.", "76.9%", "53.8%"),
        ("## Side bets\n\nTake 21+3. At Shuffle, it has a house edge of ⟦{}⟧.", "3.68%", "4.78%"),
        ("Aviator is popular. It ties with bustabit, whose chain has ⟦{}⟧ hashes.", "100 million", "300 million"),
        ("## FortuneJack\n\nAt BC.Game, video poker is worse. The published RTP is ⟦{}⟧.", "98%", "95%"),
        ("Top two\n\n1. Shuffle\n\nIt is quick.\n\n2. Thrill\n\nBlackjack max bet: ⟦{}⟧", "50,000 USD", "70,000 USD"),
        ("# Stake ou BC.Game\n\nAu vidéo poker, Stake fait mieux. Son rival annonce un RTP de ⟦{}⟧.", "98 %", "95 %"),
        ("You would pay less at BC.Game, where crash has an RTP of ⟦{}⟧.", "99%", "97%"),
        ("Le Hi-Lo, où tu devines si la carte monte, a un RTP de ⟦{}⟧ chez MetaWin.", "97 %", "95 %"),
        (
            "Spribe annonce 97 % pour Aviator. La maison garde ⟦{}⟧, ce qui est peu face à une machine à sous.",
            "3 %",
            "5 %",
        ),
        (
            "Au crash à 1 % d'avantage, viser 2x n'est pas du pile ou face. Tu gagnes ⟦{}⟧ des manches.",
            "49,5 %",
            "49,7 %",
        ),
        (
            "# Top\n\n## Blaze\n\nTrès populaire au Brésil, il a une chaîne de ⟦{}⟧ de hachages.",
            "10 millions",
            "30 millions",
        ),
        ("# Top\n\n## Bitsler\n\nSon jeu Blast repose sur ⟦{}⟧ d'empreintes.", "5 millions", "7 millions"),
        ("Thierry joue sur bustabit. La chaîne compte ⟦{}⟧ de hachages.", "100 millions", "300 millions"),
        (
            "# Avis Shuffle\n\nOn ne vient pas pour les titres de Pragmatic. Passons.\n\nLe Limbo a un RTP de ⟦{}⟧.",
            "99 %",
            "97 %",
        ),
        ("Crash at a 1% edge:\n\n- Bold (4x): wins ⟦{}⟧ of rounds", "24.75%", "32.18%"),
        ("Crash at a 1% edge. Lantern wins 49.5% of rounds at 2x. Lantern reaches 3x in ⟦{}⟧ of rounds.", "33%", "35%"),
        ("Gamdom propose un crash à ⟦{}⟧ de RTP.", "99 %", "95 %"),
        ("FortuneJack advertises 99% on Plinko, yet its multipliers imply a return of ⟦{}⟧.", "96.90%", "96.50%"),
        ("The odds at MetaWin's Hi-Lo are poor. The site advertises ⟦{}⟧ on it.", "97%", "95%"),
        ("# Top\n\n## Duel's crash\n\nWith an edge of ⟦{}⟧, this is the cheapest.", "0.1%", "0.3%"),
        ("Thrill accepts up to ⟦{}⟧ per seat.", "$50,000", "$70,000"),
        ("Thrill's maximum bet at blackjack is ⟦{}⟧.", "$50,000", "$500"),
        ("Avec un RTP de 99 %, « plus haut ou égal » sur une dame paie ⟦{}⟧.", "6,435x", "6,635x"),
        ("Au crash de Duel, le doublement sort dans ⟦{}⟧ des manches.", "49,95 %", "49,75 %"),
        ("In blackjack with an infinite shoe, the house edge on insurance is ⟦{}⟧.", "7.7%", "9.7%"),
        ("# Stake review\n\n## Scorecard\n\n| Game | RTP |\n|-|-|\n| Limbo | ⟦{}⟧ |", "99%", "97%"),
        ("Shuffle 21+3 has a house edge of ⟦{}⟧.", "3.68%", "4.68%"),
        ("## Hi-Lo\n\nMetaWin, so cheap at blackjack, keeps ⟦{}⟧ here.", "3%", "5%"),
        ("Stake's Dragon Tower has a house edge of ⟦{}⟧, twice what Limbo charges.", "2%", "4%"),
        ("# MetaWin Hi-Lo\n\nAn edge of ⟦{}⟧ at MetaWin looks steep when HouseBets charges 1%.", "3%", "5%"),
        ('Crash at a 1% edge. Try 1.2x.\n\n3. "2x is a coin flip."\n\nYou win ⟦{}⟧ of the time.', "49.5%", "47.1%"),
        ("Le dé de Duel rend ⟦{}⟧ selon nos calculs.", "99,9 %", "97,9 %"),
        ("Sur papier, le Plinko de FortuneJack a un RTP de ⟦{}⟧.", "99 %", "97 %"),
        ("At blackjack, Shuffle will take ⟦{}⟧ on a hand.", "$2m", "$3m"),
        ("## bustabit\n\nOuvert en 2014, il a une chaîne de ⟦{}⟧ de hashs.", "100 millions", "130 millions"),
        ("Fidèle à son nom, EtherCrash s'appuie sur le bloc Ethereum ⟦{}⟧.", "6 217 364", "8 082 573"),
        ("LÉA : Oui.\n\n" * 4 + "LÉA : Chez bustabit, l'avantage est de ⟦{}⟧.", "1 %", "2 %"),
        ("# Crash\n\n## Hash\n\nStake links its rounds.\n\n## Walk\n\nThe chain has ⟦{}⟧ hashes.", "10m", "13m"),
    ],
)
def test_what_is_said_in_passing_does_not_hide_a_wrong_figure(text, right, wrong):
    assert differing(text.format(right), ".md") == []
    assert len(differing(text.format(wrong), ".md")) == 1


@pytest.mark.parametrize(
    ("written", "status"),
    [("95.52%", "agrees"), ("95.25%", "differs"), ("93.52%", "differs"), ("95.53%", "unknown"), ("96.17%", "unknown")],
)
def test_a_figure_in_doubt_differs_if_it_is_one_slip_from_a_precise_value(written, status):
    assert status_of(f"Roobet's crash has an RTP of ⟦{written}⟧.") == status


@pytest.mark.parametrize(("beside", "status"), [("1 in 660", "differs"), ("1 in 500", "unknown")])
def test_a_right_figure_beside_it_settles_a_doubt(beside, status):
    sentence = f"On the dearer one, you miss 2x ten times in a row ⟦0.17%⟧ of the time, or {beside}."
    text = f"# Crash\n\nRoobet and Lantern are dear. {sentence}"
    assert status_of(text) == status


@pytest.mark.slow
@pytest.mark.parametrize(
    ("others", "written", "status"),
    [
        ("0.57%, or 1.92% at 6:5", "0.49%", "agrees"),  # LIQD's audit finds 0.4877%
        ("0.57%, or 1.92% at 6:5", "0.62%", "differs"),
        ("low", "0.62%", "unknown"),
    ],
)
def test_eight_decks_are_judged_where_the_article_follows_our_rules(others, written, status):
    text = (
        f"# Blackjack\n\nOn an infinite shoe the edge is {others}.\n\n## Shoes\n\nWith eight decks it is ⟦{written}⟧."
    )
    assert status_of(text) == status


@pytest.mark.parametrize(("others", "status"), [(("99%", "97%"), "differs"), (("96%", "95%"), "unknown")])
def test_a_column_with_an_unknown_heading_is_read_only_if_its_other_cells_are_right(others, status):
    rows = f"| BC.Game | {others[0]} |\n| Aviator | {others[1]} |\n| bustabit | ⟦98%⟧ |"
    assert status_of("# Crash\n\n| Casino | Generosity |\n|--|--|\n" + rows) == status


@pytest.mark.slow
@pytest.mark.parametrize(("written", "status"), [("1.82%", "agrees"), ("1.79%", "unknown"), ("2.37%", "differs")])
def test_six_decks_are_judged_with_one_rule_changed(written, status):
    """Six decks cost 0.46%, and 6:5 takes 0.3 of a bet from each of the 4.53% of hands that win with a blackjack."""
    opening = "# Blackjack\n\nOn an infinite shoe the edge is 0.57%, or 1.92% at 6:5.\n\n## Shoes\n\n"
    assert status_of(f"{opening}With six decks and a 6:5 payout, the edge is ⟦{written}⟧.") == status


@pytest.mark.parametrize(("written", "status"), [("7.69%", "agrees"), ("7.4%", "unknown"), ("9.6%", "differs")])
def test_insurance_with_no_shoe_is_wrong_only_if_it_is_for_every_shoe(written, status):
    """It pays 2 to 1 on 4 ranks in 13, and so costs 1/13. With six decks it costs 23/311."""
    assert status_of(f"At blackjack, the edge on insurance is ⟦{written}⟧.") == status


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("Aviator has a house edge of ⟦97%⟧.", "differs"),
        ("Aviator a un TRJ de ⟦3 %⟧.", "differs"),
        ("Aviator has a house edge of ⟦90%⟧.", "unknown"),
        ("Shuffle's blackjack has a house edge of ⟦99.43%⟧.", "differs"),
    ],
)
def test_a_return_that_is_called_an_edge_does_not_agree(text, status):
    assert status_of(text) == status


@pytest.mark.parametrize(
    ("written", "status"),
    [("about ⟦$1,000,000⟧", "differs"), ("⟦$1 million⟧", "differs"), ("about ⟦$500,000⟧", "agrees")],
)
def test_a_sum_does_not_round_to_its_double(written, status):
    assert status_of(f"Thrill's maximum win at Hi-Lo is {written}.") == status


@pytest.mark.parametrize(
    ("headings", "status"),
    [
        ("TRJ 2025 | TRJ 2026", "unknown"),
        ("TRJ avant | TRJ après", "unknown"),
        ("TRJ testé | TRJ", "unknown"),
        ("TRJ réel (1 000 manches) | TRJ", "unknown"),
        ("TRJ 2026 | TRJ 2025", "differs"),
    ],
)
def test_a_column_of_the_past_or_of_a_trial_is_not_judged(headings, status):
    assert status_of(f"| Jeu | {headings} |\n|--|--|--|\n| Aviator | ⟦96 %⟧ | 97 % |") == status


def test_a_sum_is_not_judged_without_its_magnitude():
    assert status_of("Thrill's maximum win at Hi-Lo is ⟦$500,000⟧ million.") == "not listed"


@pytest.mark.parametrize(("written", "status"), [("97%", "agrees"), ("98%", "differs")])
def test_a_badge_above_a_cards_title_is_that_cards(written, status):
    cards = (("99%", "BC.Game Crash"), (f"⟦{written}⟧", "Aviator"))
    html = "".join(f"<div><span>RTP {rtp}</span><h3>{name}</h3><p>A classic.</p></div>" for rtp, name in cards)
    assert status_of(f"<h1>Crash games</h1>{html}", ".html") == status


@pytest.mark.parametrize("subject", ["The terminating hash of Stake's Slide", "The salt of Stake's crash"])
def test_an_anchor_does_not_agree_as_another_hash(subject):
    assert status_of(f"{subject} is ⟦{STAKE_ANCHOR}⟧.") != "agrees"


def test_a_row_may_spell_out_its_call():
    """Each pays 0.99 * 13 / its winning ranks, rounded down. On a queen, 6.43 * 2 / 13 leaves 1.08%."""
    rows = [("Higher on a 9", "1.15%"), ("Higher on a 7", "1.46%"), ("Higher on a 4", "1.54%")]
    lines = "".join(f"| {call} | {edge} |\n" for call, edge in [*rows, ("Higher on a queen", "⟦1.40%⟧")])
    assert status_of("Hi-Lo at 99% RTP\n\n| Call | Edge |\n|---|---|\n" + lines) == "differs"


def test_a_column_of_odds_is_read_without_its_heading():
    rows = "".join(
        f"| {target}x | {chance} |\n" for target, chance in [(2, "48%"), (4, "24%"), (8, "⟦13%⟧"), (10, "9.6%")]
    )
    assert status_of("Crash\n\n| Goal | ? |\n|---|---|\n" + rows) == "differs"


@pytest.mark.parametrize("path", sorted(ARTICLES.iterdir()), ids=lambda path: path.name)
def test_a_right_article_raises_no_alarm(path):
    assert differing(path.read_text("utf-8"), path.suffix) == []


@pytest.mark.slow
def test_nine_altered_figures_in_ten_are_found():
    found = []
    for path in sorted(ARTICLES.iterdir()):
        found += [is_found(each, path.suffix) for each in list(alterations(path.read_text("utf-8")))[::3]]
    assert sum(found) >= 0.9 * len(found)


DRAFT = "# Comparatif\n\nLe Hi-Lo de MetaWin a un RTP\nde 98 %. Un bonus de 50 % s’y ajoute.\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("encoding", "ending"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("cp1252", "\r\n"), ("utf-16", "\r")]
)
def test_the_command_names_the_line_and_the_right_value(desk, tmp_path, encoding, ending):
    path = tmp_path / "draft.md"
    path.write_bytes(DRAFT.replace("\n", ending).encode(encoding))
    done = desk.command("proofread", str(path), "--json")
    wrong, bonus = json.loads(done.out)["figures"]
    assert done.status == 1
    assert (wrong["line"], wrong["text"], wrong["status"], wrong["expected"]) == (4, "98 %", "differs", "97%")
    assert wrong["source"]
    assert (bonus["status"], bonus["expected"]) == ("unknown", None)


@pytest.mark.slow
def test_the_page_marks_each_figure_and_runs_nothing_of_the_article(desk, tmp_path):
    path = tmp_path / "draft.html"
    path.write_text(
        "<p onclick=x()>Aviator's RTP is 97%, &lt;script&gt;x()&lt;/script&gt;<p>Its house edge is 4%.<p>5%"
    )
    page = LexborHTMLParser(desk.command("proofread", str(path), "--html").out)
    assert [node.attributes["class"] for node in page.css(".figure")] == [
        "figure agrees",
        "figure differs",
        "figure unknown",
    ]
    assert "should be 3%" in page.css_first(".figure.differs .proof").text()
    assert page.css("script, [onclick]") == []


def test_the_page_never_replaces_the_article(desk, tmp_path):
    path = tmp_path / "draft.html"
    path.write_text(DRAFT, "utf-8")
    assert desk.command("proofread", str(path), "--html", str(path)).status == 2
    assert path.read_text("utf-8") == DRAFT


@pytest.mark.slow
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK\x03\x04word", "not text"),
        (b" \n", "empty"),
        (b"a " * 1_000_001, "larger than 2 MB"),
        (b"1% " * 5001, "5,000 figures"),
    ],
    ids=["docx", "empty", "long", "figures"],
)
def test_what_is_no_article_is_refused(desk, tmp_path, content, cause):
    path = tmp_path / "draft.txt"
    path.write_bytes(content)
    done = desk.command("proofread", str(path))
    assert done.status == 2
    assert cause in done.err


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Aviator has an RTP of 97%. The odds of missing 10x ten times running are 36%.\n\n"
            "By week four I was chasing 100x, a 0.95% shot.",
            "0.97%",
        ),
        ("Pour un retrait à 2x, la formule d'EtherCrash rend 98,51 %, celle de Gamdom 96 %.", "98%"),
    ],
)
def test_the_right_value_is_the_one_that_the_sentence_asks_for(text, expected):
    assert [each.expected for each in differing(text, ".md")] == [expected]


def test_a_computed_return_is_not_proved_by_a_quote_about_something_else():
    (checked,) = differing("Stake's Limbo has an RTP of 97%.", ".md")
    assert checked.quote is None


@pytest.mark.parametrize("guide", ["blackjack-guide", "crash-guide", "hilo-engine-rounding", "hilo-guide"])
def test_a_real_guide_raises_no_alarm(guide):
    done = proofreading.proofread(shared(f"articles/{guide}.fr.txt"))
    assert done.count("differs") == 0
    assert done.count("agrees") > 10


@pytest.mark.parametrize(("written", "step"), [("250,001 sats", "1/100000000"), ("25 mBTC", "1/1000")])
def test_a_part_of_a_bitcoin_keeps_its_own_precision(written, step):
    [passage] = articles.read(f"The maximum bet is {written}.", ".md").passages()
    [figure] = figures.find(passage, "en")
    assert str(figure.step) == step


@pytest.mark.parametrize(
    "draft",
    [
        "# Winna review\n\n## Hi-Lo tournament\n\nThe maximum win is ⟦$300,000⟧.",
        "# Winna Hi-Lo\n\n## Key facts\n\n- Bonus: up to $500\n- Wagering: 35x\n- Max win: ⟦$300,000⟧",
        "# BC.Game crash review\n\n## Pros and cons\n\n- Overall payout rate: ⟦97.4%⟧",
        "# 500 Casino\n\nIts RTP is ⟦99.48%⟧.\n\nSee https://code.example/500casino-towers/rules",
    ],
)
def test_a_figure_for_a_promotion_the_whole_site_or_no_game_is_unknown(draft):
    assert status_of(draft) == "unknown"


def test_a_round_target_is_not_taken_for_a_run_of_hilo_calls():
    assert status_of("# Hi-Lo at 99% RTP\n\nWinning three times in a row at ⟦2x⟧ is rare.") == "unknown"


@pytest.mark.parametrize(("figure", "status"), [("49.5%", "agrees"), ("47.5%", "differs")])
def test_under_a_title_with_two_games_a_chance_of_reaching_a_multiplier_is_crashs(figure, status):
    assert status_of(f"# Hi-Lo and crash\n\nWith a 1% edge, the chance of reaching 2x is ⟦{figure}⟧.") == status


@pytest.mark.slow
@pytest.mark.parametrize(("table", "name"), [("hilo-first-call", "table.html"), ("blackjack-casinos", "table.md")])
def test_our_own_tables_raise_no_alarm(tmp_path, table, name):
    assert command("table", table, "--sources", "-o", name, cwd=tmp_path).status == 0
    assert command("proofread", name, cwd=tmp_path).status == 0
