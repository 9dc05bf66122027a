"""Prints what `auditor odds` found."""

from collections.abc import Iterable, Sequence
from typing import Any

from auditor.cli import output

Figures = dict[str, Any]


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = [list(map(str, row)) for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    output.say()
    for line in lines:
        output.say("  ".join(cell.rjust(width) for cell, width in zip(line, widths, strict=True)))


def _percent(value: float) -> str:
    return f"{value:.4f}%"


def _times(value: float) -> str:
    return f"{value:,.4f}".removesuffix("00") + "x"


def crash(found: Figures) -> None:
    streak, doubling = found["streak"], found["doubling"]
    output.fields(
        [
            ("Formula", found["formula"] + ", unconfirmed" * (not found["confirmed"])),
            (f"RTP at {_times(found['target'])}", _percent(found["rtp_percent"])),
            ("RTP at a huge target", _percent(found["rtp_limit_percent"])),
            ("Rounds at 1.00x", _percent(found["instant_percent"])),
            ("Expected cost", f"{found['volume_cost']:,.2f} for {found['volume']:,.2f} wagered"),
            (
                "Doubling from 1",
                f"{streak} losses cost {doubling['lost']:,}, and the next stake is {doubling['next_stake']:,}",
            ),
        ]
    )
    rows = (
        (
            _times(row["target"]),
            *(_percent(row[f"{key}_percent"]) for key in ("chance", "rtp", "streak")),
            f"{row['streak_one_in']:,.0f}" if row["streak_one_in"] < 1e12 else f"{row['streak_one_in']:.1e}",
        )
        for row in found["targets"]
    )
    _table(("Target", "Chance", "RTP", f"{streak} losses running", "One in"), rows)


_RUN = ("Chance", "Fair", "Pays", "House edge")


def _run(row: Figures) -> tuple[str, ...]:
    return (
        _percent(row["chance_percent"]),
        _times(row["fair_multiplier"]),
        _times(row["multiplier"]),
        _percent(row["house_edge_percent"]),
    )


def hilo(found: Figures) -> None:
    if "fits" in found:
        for each in found["readings"]:
            output.say(
                f"{_times(each['shown'])} after {each['calls']} implies an RTP of "
                f"{_percent(each['implied_rtp_percent'])}."
            )
        for each in found["fits"]:
            output.say(
                f"`{each['rounding']}` fits, set from {each['rtp_from_percent']:.2f}% to {each['rtp_to_percent']:.2f}%."
            )
        if not found["fits"]:
            output.say("No method fits all of them. Check the counts of winning ranks.")
        return
    output.say(f"RTP set to {found['rtp_percent']:g}%, with the edge taken by the method `{found['rounding']}`.")
    if "calls" in found:
        output.fields(zip(_RUN, _run(found), strict=True))
        return
    buttons = (
        (row["winning_ranks"], *_run(row), _times(row["odds"]), _percent(row["lost_to_floor_percent"]))
        for row in found["buttons"]
    )
    _table(("Winning ranks", *_RUN, "Later calls", "Lost to the floor"), buttons)
    cards = (
        (
            row["card"],
            *_run(row["higher"])[::2],
            _run(row["higher"])[3],
            *_run(row["lower"])[::2],
            _run(row["lower"])[3],
            row["cheaper"],
        )
        for row in found["cards"]
    )
    _table(("Card", "Higher", "pays", "edge", "Lower", "pays", "edge", "Cheaper"), cards)
    _table(
        ("Button chosen", "House edge"),
        ((name.replace("_", " "), _percent(edge)) for name, edge in found["strategies"].items()),
    )
    _table(
        (f"Calls at {found['ladder'][0]['winning_ranks']}/13", *_RUN),
        ((row["calls"], *_run(row)) for row in found["ladder"]),
    )


def blackjack(found: Figures) -> None:
    rules, insurance = found["rules"], found["insurance"]
    lines = [
        (
            "Dealer",
            f"{'hits soft 17' if rules['hit_soft_17'] else 'stands on all 17s, soft ones too'}; "
            f"{'peeks' if rules['peek'] else 'no peek'}",
        ),
        (
            "Doubling",
            f"on {rules['double_on']} two cards, {'also' if rules['double_after_split'] else 'not'} after a split",
        ),
        ("Splitting", f"once; aces {'get one card' if rules['one_card_to_split_aces'] else 'play on'}"),
        ("Blackjack pays", rules["blackjack_pays"] + "; surrender is allowed" * rules["surrender"]),
        ("House edge", f"{_percent(found['house_edge_percent'])}, with basic strategy on an infinite shoe"),
        (
            "Insurance",
            f"wins {_percent(insurance['chance_percent'])}; edge {_percent(insurance['house_edge_percent'])}",
        ),
        *(
            (f"Edge on {name.replace('_', ' ')}", _percent(edge))
            for name, edge in found["side_bet_edges_percent"].items()
        ),
    ]
    if played := found.get("simulation"):
        estimate, error = _percent(played["house_edge_percent"]), _percent(played["standard_error_percent"])
        lines.append(("Simulated edge", f"{estimate}, standard error {error}, over {played['hands']:,} hands"))
    output.fields(lines)
    for kind, rows in found["chart"].items():
        _table(
            (kind.capitalize().rjust(5), *(f"{up:>2}" for up in (*range(2, 11), "A"))),
            ((name, *cells) for name, cells in rows.items()),
        )
    output.say(
        "\nH hit, S stand, P split, D double, R surrender. After D or R comes what to do if that is not allowed."
    )
