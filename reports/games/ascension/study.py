"""Ascension's part of a study's report."""

from analysis.games.ascension.study.factions import COMMITTING, DOING_WITHOUT, DOMINANT, subject_of
from analysis.stats.wording import percent
from analysis.store.folder import Study
from analysis.store.results import POINTS, Row
from reports.games.ascension import advice, cards, expansions, own_cards, prices
from reports.games.ascension.factions import colour_of, colours_of
from reports.games.ascension.mechanics import add_mechanics
from reports.html import figures
from reports.html.figures import Point
from reports.html.page import Cell, Figure, Finding, Page, Section, Table, percent_cell, points_cell
from reports.sections import strategies
from reports.sections.parts import examples, joint_mark, ranked, sentence, span, usual_win, verdict_cell
from reports.sections.sides import Sides
from simcore.problems import listing

SIMPLE = {"greedy": "it buys the most printed honor that it can", "rush": "it buys only power, and fights"}
HEAD_START = "Give starting honor from the box: {}."
QUESTIONS = {
    COMMITTING: "What if I buy from this faction alone, and the others each from another?",
    DOING_WITHOUT: "What if I never buy from it, and the others buy freely?",
    DOMINANT: "How did decks that ended with most of it fare? Observed, not causal.",
}


def add_to(page: Page, study: Study) -> None:
    seats = Sides(study, "seat", {})
    page.findings += (findings := seats.findings())
    names = [
        f"{seats.name(seats.rows[0]).split()[0]} {row['path'].split('.')[1]}"
        for row in study.rows("changes", topic="seats")
    ]
    advice.add_to(page, study)
    patched = {row["subject"] for row in study.rows("changes", topic="cards")}
    own = sum(row["name"] in patched for row in study.rows("cards", yours=True))  # their changes come first
    page.changes[own:own] = seats.change(findings, seats.head_starts(HEAD_START, names))
    own_cards.add_to(page, study)
    own_cards.add_bot_check(page, study)
    order = f"{seats.name(seats.rows[0])} goes first. "
    page.sections.append(_solo(study) if study.setup.sides == 1 else seats.section(order))
    prices.add_to(page, study)
    cards.add_to(page, study)
    page.findings += _committing(study) + _doing_without(study)
    for add in (expansions.add_champions, expansions.add_dreams, expansions.add_temples):
        add(page, study)
    add_mechanics(page, study.rows, study.setup.data)
    page.sections += [_factions(study)] if study.setup.data.factions else []
    strategies.add_to(page, study, _strategies_of(study))


def add_cards_to(page: Page, study: Study) -> None:
    """For a page on some cards alone."""
    advice.add_to(page, study)
    own_cards.add_to(page, study)
    own_cards.add_bot_check(page, study)
    prices.add_to(page, study)
    page.sections.append(cards.values(study))


def _solo(study: Study) -> Section:
    rows = study.rows("solo")
    dots = [
        Point(row["strategy"], row["win"], colours_of(study.setup.data.vocabulary).get(row["strategy"], figures.INK))
        for row in rows
    ]
    cells = [
        [
            Cell(row["strategy"], _strategies_of(study).get(row["strategy"], "")),
            percent_cell(row["win"]),
        ]
        for row in rows
    ]
    figure = figures.win_rates(dots, study.setup.fair, None, "The dashed line is an even game.")
    lead = "How often each strategy beats Samael, on the same deals."
    return Section("seats", "Against Samael", lead, [figure, Table(["Strategy", "Win rate"], cells)])


def _rates(rows: list[Row]) -> str:
    return listing([f"{sentence(row['faction'])} {percent(row['win'])}" for row in rows])


def _committing(study: Study) -> list[Finding]:
    if not (rows := ranked(study.rows("factions", question=COMMITTING), "gap")):
        return []
    detail = f"When each player buys from one faction alone, the main bot wins with {_rates(rows)}."
    found = examples(study, "factions", subject_of(COMMITTING, rows[0]["faction"]))
    if not (row := _furthest_outside(rows)):
        word = "is" if all(row["verdict"] == "inside" for row in rows) else "may be"
        headline = f"Each faction {word} as good to commit to as another."
        return [Finding(headline, detail, "factions", False, joint_mark(rows), found)]
    above, mean = row["gap"].value > 0, row["win"].value - row["gap"].value
    standing = f"the {'best' if above else 'worst'}" if row["rank"] else f"a {'strong' if above else 'weak'}"
    rates = span(study, ("factions", subject_of(COMMITTING, row["faction"])), POINTS, row["gap"], above=mean)
    headline = f"{sentence(row['faction'])} is {standing} faction to commit to: it wins {rates} of games, "
    headline += f"where {mean:.0%} is {'fair' if study.setup.sides > 1 else 'the mean'}."
    return [Finding(headline, detail, "factions", True, row["bots"], found * (row is rows[0]), abs(row["gap"].value))]


def _doing_without(study: Study) -> list[Finding]:
    if not (rows := ranked(study.rows("factions", question=DOING_WITHOUT), "gap")):
        return []
    detail = f"When the main bot never buys from one faction, it wins without {_rates(rows)}."
    if not (row := _furthest_outside(rows)):
        return [Finding("No faction is clearly missed more than another.", detail, "factions", bots=joint_mark(rows))]
    easy = row["gap"].value > 0
    standing = f"the {'easiest' if easy else 'hardest'} faction" if row["rank"] else "easy" if easy else "hard"
    gap = span(study, ("factions", subject_of(DOING_WITHOUT, row["faction"])), POINTS, row["gap"])
    headline = f"{sentence(row['faction'])} is {standing} to do without: a player who shuns it wins {gap} "
    headline += f"{'more' if easy else 'less'} of their games than one who shuns an average faction."
    return [Finding(headline, detail, "factions", True, row["bots"], size=abs(row["gap"].value) / 2)]


def _furthest_outside(rows: list[Row]) -> Row | None:
    return max(
        (row for row in rows if row["verdict"] == "outside"), key=lambda row: abs(row["gap"].value), default=None
    )


def _factions(study: Study) -> Section:
    blocks: list[Figure | Table | None] = []
    for question, asked in QUESTIONS.items():
        rows, judged = study.rows("factions", question=question), question != DOMINANT
        dots = [Point(row["faction"].title(), row["win"], colour_of(row["faction"], study.setup.data)) for row in rows]
        cells = [
            [
                Cell(dot.label, colour=dot.colour),
                percent_cell(row["win"]),
                *[points_cell(row["gap"]), verdict_cell(row)] * judged,
            ]
            for dot, row in zip(dots, rows, strict=True)
        ]
        headings = [sentence(question), "Win rate", *["From the mean", "Tolerance"] * judged]
        blocks += [
            figures.win_rates(dots, usual_win(study), None, asked),
            Table(headings, cells) if rows else None,
        ]
    lead = "A faction has no one win rate. These three answer different questions. The dashed lines are a fair share."
    return Section("factions", "Factions", lead, blocks)


def _strategies_of(study: Study) -> dict[str, str]:
    return {name: style.constraint for name, style in study.setup.styles.items()} | SIMPLE
