"""Ascension's cards in a study's report: their values, what is observed of them, and synergies."""

from analysis.games.ascension.study.uptake import SELDOM
from analysis.stats.estimates import Estimate
from analysis.stats.wording import percent, plural, points
from analysis.store.folder import Study
from analysis.store.results import NUMBER, Row
from analysis.studies.robustness import weakest
from reports.games.ascension.factions import card_colour, cost_cell
from reports.games.ascension.prices import STAGE_COLOURS, card_cell, on_sale, unless_monster
from reports.html import figures
from reports.html.figures import Point
from reports.html.page import Cell, Finding, Page, Section, Table, number_cell, percent_cell, points_cell, signed_cell
from reports.sections.parts import examples, one_decimal, ranked, span, stands_out, usual_win, verdict_cell
from simcore.problems import listing, some_of

NAMED = 3
UNTAKEN = {
    SELDOM: "is passed over",
    "out of reach": "never comes within reach",
    "only for free": "is only had for free",
}


def add_to(page: Page, study: Study) -> None:
    in_game = sorted((row for row in study.rows("cards") if row["copies"]), key=lambda row: not row["yours"])
    page.findings += _untaken(in_game) + _strongest(study, in_game) + _synergy_findings(study)
    page.sections += [values(study), _observed(study, in_game), _synergies(study)]


def _untaken(cards: list[Row]) -> list[Finding]:
    if rows := [row for row in cards if row["taken"] in UNTAKEN]:
        detail = "; ".join(f"{row['name']} {UNTAKEN[row['taken']]}" for row in rows[: 2 * NAMED]) + "."
        headline = f"Hardly anybody takes {some_of([row['name'] for row in rows], NAMED)}."
        return [Finding(headline, detail, "observed", True, weakest(row["taken_by_bots"] for row in rows))]
    if not (picked := ranked(cards, "pick_rate")):
        return []
    least = listing([f"{row['name']} {percent(row['pick_rate'])}" for row in picked[: -NAMED - 1 : -1]])
    detail = f"Taken least, of the turns in which they are affordable: {least}."
    marked = weakest(row["taken_by_bots"] for row in picked)
    return [
        Finding("Every card is taken at one chance in twenty, or more.", detail, "observed", bots=marked, minor=True)
    ]


def _strongest(study: Study, cards: list[Row]) -> list[Finding]:
    if not (rows := ranked(cards, "value")):
        return []
    name, degree = rows[0]["name"], "the best" if stands_out(rows, "value") else "among the best"
    listed = listing([f"{row['name']} {points(row['value'])}" for row in rows[:NAMED]])
    headline, detail = (
        f"{name} is {degree} to get for free on the first turn.",
        f"To the chance of a win, a copy adds: {listed}.",
    )
    return [
        Finding(headline, detail, "values", False, rows[0]["value_by_bots"], examples(study, "cards", name), minor=True)
    ]


def _synergy_findings(study: Study) -> list[Finding]:
    if not (rows := study.rows("synergies", verdict="confirmed")):
        return []
    row, about = rows[0], ("synergies", f"{rows[0]['first']} + {rows[0]['second']}")
    gain = span(study, about, NUMBER, row["synergy"], one_decimal)
    headline = f"{row['first']} and {row['second']} bring {gain} more honor together than apart."
    detail = f"With the main bot that is the most of the {plural(len(rows), 'pair')} that fresh deals confirmed."
    return [Finding(headline, detail, "synergies", False, row["bots"], examples(study, *about), minor=True)]


def values(study: Study) -> Section:
    columns = {"Early": "value", "Mid-game": "value_mid", "Late": "value_late"}
    honor = {f"{stage.capitalize()}, in honor": f"honor_{stage}" for stage in STAGE_COLOURS}
    rows = sorted(study.rows("cards"), key=lambda row: (not row["yours"], -(row["value"].value or -1)))
    cells = [
        [
            card_cell(study, row),
            cost_cell(row),
            *(points_cell(row[column]) for column in columns.values()),
            unless_monster(row, points_cell(row["value_end"])),
            *(signed_cell(row[column]) for column in honor.values()),
            percent_cell(row["win_when_owned"]),
        ]
        for row in rows
    ]
    turns = listing([f"turn {row['turn']:g}" for row in study.rows("stages") if row["turn"]])
    lead = f"What a free copy adds to the chance of a win, and to the lead in honor. On average the stages are {turns}."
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
            card_colour(row, study.setup.data),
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
        line, dots, "Its owners' win rate above a fair share (%)", "Win chance that it brings them (%)", caption
    )
    cells = [
        [
            card_cell(study, row),
            points_cell(row["at_its_price"]),
            points_cell(row["for_its_takers"]),
            percent_cell(row["win_when_owned"]),
            Cell(row["observed"], alert=True),
            percent_cell(row["pick_rate"]),
            number_cell(row["turn"]),
            Cell(row["taken"], alert=True),
        ]
        for row in sorted(study.rows("cards"), key=lambda row: (not row["yours"], -(row["at_its_price"].value or 0)))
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
        "Taken",
    ]
    lead = (
        "What a card is worth at its price is the win chance that a player loses by never taking it. The win rate of "
        "its owners is observed, not causal. The pick rate is of the turns in which it is affordable."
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
