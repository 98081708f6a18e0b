"""Ascension's cards in a study's report: their values, what is observed of them, and synergies."""

from analysis.estimates import Estimate
from analysis.ledger import Row
from analysis.stored import Study
from analysis.wording import percent, plural, points, signed
from reports import figures
from reports.factions import card_colour, cost_cell
from reports.figures import Point
from reports.page import (
    Cell,
    Finding,
    Page,
    Section,
    Table,
    number_cell,
    percent_cell,
    points_cell,
    signed_cell,
)
from reports.studies.parts import examples, joint_mark, ranked, stands_out, usual_win, verdict_cell
from reports.studies.prices import DRAWN, NAMED, STAGE_COLOURS, card_cell, on_sale, some_of, unless_monster
from simcore.problems import listing


def add_to(page: Page, study: Study) -> None:
    in_game = [row for row in study.rows("cards") if row["copies"]]
    page.findings += _untaken(in_game) + _strongest(study, in_game)
    page.findings += _misleading(study, in_game) + _synergy_findings(study)
    page.sections += [_values(study), _observed(study, in_game), _synergies(study)]


def _untaken(cards: list[Row]) -> list[Finding]:
    if rows := [row for row in cards if row["taken"]]:
        why = {
            "seldom": "is passed over",
            "out of reach": "never comes within reach",
            "only for free": "is only had for free",
        }
        detail = "; ".join(f"{row['name']} {why[row['taken']]}" for row in rows[:DRAWN]) + "."
        headline = f"Hardly anybody takes {some_of([row['name'] for row in rows])}."
        return [
            Finding(headline, detail, "observed", True, joint_mark([{"bots": row["taken_by_bots"]} for row in rows]))
        ]
    if not (picked := ranked(cards, "pick_rate")):
        return []
    least = listing([f"{row['name']} {percent(row['pick_rate'])}" for row in picked[: -NAMED - 1 : -1]])
    return [
        Finding(
            "No card is clearly ignored.",
            f"Taken least, of the turns in which they are affordable: {least}.",
            "observed",
            bots=picked[-1]["taken_by_bots"],
        )
    ]


def _strongest(study: Study, cards: list[Row]) -> list[Finding]:
    if not (rows := ranked(cards, "value")):
        return []
    name, degree = rows[0]["name"], "the best gift" if stands_out(rows, "value") else "among the best gifts"
    values = listing([f"{row['name']} {points(row['value'])}" for row in rows[:NAMED]])
    headline, detail = f"{name} is {degree} on the first turn.", f"Points of win chance from a free copy: {values}."
    return [Finding(headline, detail, "values", False, rows[0]["value_by_bots"], examples(study, "cards", name))]


def _misleading(study: Study, cards: list[Row]) -> list[Finding]:
    fair, rows = usual_win(study), [row for row in cards if row["observed"]]
    rows.sort(
        key=lambda row: (
            row["observed"] != "flatters",
            -abs(row["win_when_owned"].value - fair - row["for_its_takers"].value),
        )
    )
    if not rows:
        return []
    row = rows[0]
    detail = f"Owners of {row['name']} win {percent(row['win_when_owned'])}, where {fair:.1%} is usual, yet taking it "
    detail += f"brings them {points(row['for_its_takers'])} points."
    return [Finding(f"The owners' win rate misleads for {plural(len(rows), 'card')}.", detail, "observed")]


def _synergy_findings(study: Study) -> list[Finding]:
    if not (rows := study.rows("synergies", verdict="confirmed")):
        return []
    row = rows[0]
    detail = f"Together they bring {signed(row['synergy'])} honor more than apart, on fresh deals."
    detail += f" Confirmed in all: {plural(len(rows), 'pair')}."
    found = examples(study, "synergies", f"{row['first']} + {row['second']}")
    degree = "the strongest synergy" if stands_out(rows, "synergy") else "among the strongest synergies"
    return [
        Finding(f"{row['first']} with {row['second']} is {degree}.", detail, "synergies", False, row["bots"], found)
    ]


def _values(study: Study) -> Section:
    columns = {"Early": "value", "Mid-game": "value_mid", "Late": "value_late"}
    honor = {f"{stage.capitalize()}, in honor": f"honor_{stage}" for stage in STAGE_COLOURS}
    rows = sorted(study.rows("cards"), key=lambda row: -(row["value"].value or -1))
    cells = [
        [
            card_cell(row),
            cost_cell(row),
            *(points_cell(row[column]) for column in columns.values()),
            unless_monster(row, points_cell(row["value_end"])),
            *(signed_cell(row[column]) for column in honor.values()),
            percent_cell(row["win_when_owned"]),
        ]
        for row in rows
    ]
    turns = listing([f"turn {row['turn']:g}" for row in study.rows("stages") if row["turn"]])
    lead = f"The points of win chance, and the lead in honor, that a free copy adds. On average the stages are {turns}."
    saved = [row["variance_saved"] for row in rows if row["variance_saved"]]
    caption = (
        f"Pairing on deals cut the early values' variance {min(saved):.1f} to {max(saved):.1f} times." if saved else ""
    )
    caption += "".join(
        f" With {row['name']}, up to {row['capped']:.1%} more games were capped." for row in rows if row["capped"]
    )
    table = Table(
        ["Card", "Cost", *columns, "Printed honor alone", *honor, "Owners win (observed)"], cells, caption, wide=True
    )
    return Section("values", "Card values", lead, [table])


def _observed(study: Study, cards: list[Row]) -> Section:
    fair, known = usual_win(study), [row for row in cards if row["for_its_takers"].n and row["win_when_owned"].n]
    known.sort(key=lambda row: row["win_when_owned"].value - row["for_its_takers"].value)
    named = [row for row in known[:2] + known[-2:] if row["observed"]]
    dots = [
        Point(
            row["name"] * (row in named),
            row["for_its_takers"].scaled(100),
            card_colour(row),
            100 * (row["win_when_owned"].value - fair),
        )
        for row in known
    ]
    ends = [function((dot.x for dot in dots), default=0) for function in (min, max)]
    line = {
        "If the owners' rate were causal": [Point("", Estimate(end, None, None, 1), figures.GREY, end) for end in ends]
    }
    caption = "Below the line the owners' win rate flatters a card, and above it, it hides one."
    figure = figures.around_lines(
        line, dots, "Points that its owners win above a fair share", "Points that it brings its takers", caption
    )
    cells = [
        [
            card_cell(row),
            points_cell(row["at_its_price"]),
            points_cell(row["for_its_takers"]),
            percent_cell(row["win_when_owned"]),
            Cell(row["observed"], alert=True),
            percent_cell(row["pick_rate"]),
            number_cell(row["turn"]),
            Cell(row["taken"], alert=True),
        ]
        for row in sorted(study.rows("cards"), key=lambda row: -(row["at_its_price"].value or 0))
        if on_sale(row)
    ]
    headings = [
        "Card",
        "At its price",
        "For its takers",
        "Owners win (observed)",
        "That figure",
        "Pick rate",
        "Turn taken",
        "Hardly taken",
    ]
    lead = (
        "What a card is worth at its price is what a player loses by never taking it, in points. The win rate of its "
        "owners is observed, not causal. The pick rate is of the turns in which it is affordable."
    )
    return Section("observed", "Cards at their prices", lead, [figure, Table(headings, cells, wide=True)])


def _synergies(study: Study) -> Section:
    cells = [
        [
            Cell(row["first"], f"with {row['second']}"),
            signed_cell(row["synergy"]),
            number_cell(row["together"]),
            number_cell(row["apart"]),
            verdict_cell(row),
        ]
        for row in study.rows("synergies")
    ]
    lead = "In honor, for two cards given on the first turn. The best of a search, measured on fresh deals."
    return Section(
        "synergies", "Synergies", lead, [Table(["Pair", "Synergy", "Together", "Apart", "Verdict"], cells, wide=True)]
    )
