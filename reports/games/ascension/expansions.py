"""The champions, the dream deck and the temples, in a study's report."""

from analysis.stats.wording import number, percent, plural, points
from analysis.store.folder import Study
from analysis.store.results import NUMBER, POINTS, Row
from analysis.studies.sides import subject_of
from reports.games.ascension.factions import card_colour, text_of
from reports.html import figures
from reports.html.figures import Point
from reports.html.page import Cell, Finding, Page, Section, Table, count_cell, number_cell, percent_cell, points_cell
from reports.sections.parts import joint_mark, one_decimal, ranked, span, usual_win, verdict_cell
from simcore.problems import listing


def add_champions(page: Page, study: Study) -> None:
    if not (rows := ranked(study.rows("champions"), "gap")):
        return
    dots = [Point(row["name"], row["win"], card_colour(row, study.setup.data)) for row in rows]
    cells = [
        [
            Cell(row["name"], colour=card_colour(row, study.setup.data)),
            percent_cell(row["win"]),
            points_cell(row["gap"]),
            verdict_cell(row),
            number_cell(row["reputation"]),
            percent_cell(row["reaches_most"]),
        ]
        for row in rows
    ]
    most = study.setup.data.rules.max_reputation
    headings = ["Champion", "Win rate", "From the mean", "Tolerance", "Final reputation", f"Reaches {most}"]
    figure = figures.win_rates(dots, usual_win(study), study.head.tolerance / 100, "The band is the tolerance.")
    lead = "Champions are dealt at random, so these rates are what each champion does for its player."
    page.findings.append(_champion_finding(study, rows))
    page.sections.append(Section("champions", "Champions", lead, [figure, Table(headings, cells, wide=True)]))


def _champion_finding(study: Study, rows: list[Row]) -> Finding:
    detail = "They win: " + listing([f"{row['name']} {percent(row['win'])}" for row in rows]) + "."
    if not (outside := [row for row in rows if row["verdict"] == "outside"]):
        even = all(row["verdict"] == "inside" for row in rows)
        headline = "The champions are even." if even else "No champion is clearly out of balance."
        return Finding(headline, detail, "champions", bots=joint_mark(rows))
    row = max(outside, key=lambda row: abs(row["gap"].value))
    word, mean = "often" if row["gap"].value > 0 else "seldom", row["win"].value - row["gap"].value
    rates = span(study, ("champions", row["name"]), POINTS, row["gap"], above=mean)
    headline = f"The champion {row['name']} wins too {word}: {rates} of games, where {mean:.0%} is the mean."
    return Finding(headline, detail, "champions", True, row["bots"], size=abs(row["gap"].value))


DREAM_HEADINGS = [
    *("Dream", "Insight", "Honor for each", "Under other bots", "Mid-game, in honor", "Early, in win chance"),
    *("At its price", "Pick rate"),
]


def add_dreams(page: Page, study: Study) -> None:
    if not (priced := ranked(study.rows("dreams"), "per_insight")):
        return
    best, worst = priced[0], priced[-1]
    gap = span(study, ("dreams", best["name"]), NUMBER, best["gap"], one_decimal)
    headline = f"{best['name']} brings {gap} more honor for each insight than the dream deck as a whole."
    detail = f"In mid-game it brings {number(best['per_insight'])} honor for each insight, "
    detail += f"and {worst['name']} brings {number(worst['per_insight'])}."
    page.findings.append(Finding(headline, detail, "dreams", bots=best["bots"], minor=True))
    cells = [
        [
            Cell(row["name"], f"{row['kind']}: {text_of(row)}", colour=card_colour(row, study.setup.data)),
            count_cell(row["cost"]),
            number_cell(row["per_insight"]),
            Cell(row["bots"]),
            number_cell(row["honor"]),
            points_cell(row["value"]),
            points_cell(row["at_its_price"]),
            percent_cell(row["pick_rate"]),
        ]
        for row in priced + [row for row in study.rows("dreams") if row not in priced]
    ]
    dots = [Point(row["name"], row["gap"], card_colour(row, study.setup.data)) for row in priced]
    caption = "Against the dream deck as a whole. A cheap card's figure is the less certain."
    figure = figures.gaps(dots, None, "Honor for each insight, above the usual", caption)
    lead = (
        "What a free copy of each dream card adds, and that divided by its cost. A vision is given whether or not the "
        "moment suits it, and a player who can wait gets more. At its price is what a player loses by never taking it."
    )
    page.sections.append(Section("dreams", "Dream cards", lead, [figure, Table(DREAM_HEADINGS, cells, wide=True)]))


TEMPLE_HEADINGS = ["Seat", "Players", "With temples", "Without", "Change", "Under other bots", "Honor from temples"]


def add_temples(page: Page, study: Study) -> None:
    if not (main := ranked(study.rows("temples", players=study.head.players), "change")):
        return
    rows = study.rows("temples")
    dots = [Point(f"{row['seat']} ({plural(row['players'], 'player')})", row["change"].scaled(100)) for row in rows]
    cells = [
        [
            Cell(row["seat"]),
            count_cell(row["players"]),
            percent_cell(row["win"]),
            percent_cell(row["without"]),
            points_cell(row["change"]),
            Cell(row["bots"]),
            number_cell(row["honor"]),
        ]
        for row in rows
    ]
    figure = figures.gaps(dots, study.head.tolerance, "Win rate that the temples add (%)", "The band is the tolerance.")
    lead = "The same deals with the temples and with none, in which keystones buy nothing. The bots are not retrained."
    page.findings.append(_temple_finding(study, main, study.head.tolerance / 100))
    page.sections.append(
        Section("temples", "Temples and seats", lead, [figure, Table(TEMPLE_HEADINGS, cells, wide=True)])
    )


def _temple_finding(study: Study, rows: list[Row], tolerance: float) -> Finding:
    row, change = rows[0], rows[0]["change"]
    detail = f"{row['seat']} wins {percent(row['win'])} with them and {percent(row['without'])} without, "
    detail += f"a change of {points(change)}."
    if not change.is_above_zero(len(rows)):
        return Finding("The temples do not clearly favour any seat.", detail, "temples", bots=joint_mark(rows))
    size = span(study, ("temples", subject_of(row["seat"], row["players"])), POINTS, change)
    headline = f"The temples favour {row['seat']}: they add {size} to its chance of a win."
    return Finding(headline, detail, "temples", change.low > tolerance, row["bots"], size=change.value)
