"""Ascension's part of a study's report."""

from analysis.ledger import Row
from analysis.stored import Study
from analysis.studies.ascension.factions import COMMITTING, DOING_WITHOUT, DOMINANT, subject_of
from analysis.studies.ascension.strategies import SIMPLE
from analysis.wording import percent
from reports import figures
from reports.factions import COLOURS
from reports.figures import Point
from reports.mechanics import add_mechanics
from reports.page import Cell, Figure, Finding, Page, Section, Table, percent_cell, points_cell, shaded
from reports.studies import cards, champions, dreams, methods, prices, temples
from reports.studies.parts import examples, joint_mark, ranked, sentence, size, usual_win, verdict_cell
from reports.studies.sides import Sides
from simcore.problems import listing

METHODS = methods.ASCENSION
QUESTIONS = {
    COMMITTING: "What if I buy from this faction alone, and the others each from another?",
    DOING_WITHOUT: "What if I never buy from it, and the others buy freely?",
    DOMINANT: "How did decks that ended with most of it fare? Observed, not causal.",
}


def add_to(page: Page, study: Study) -> None:
    seats = Sides(study, "seat", {})
    page.findings += seats.findings()
    table = Table(seats.headings, list(map(seats.cells, seats.rows)))
    if study.setup.sides == 1:
        page.sections.append(_solo(study))
    else:
        lead = f"{seats.name(seats.rows[0])} goes first. {seats.lead}"
        page.sections.append(Section("seats", f"{seats.word.capitalize()}s", lead, [seats.figure(), table]))
    prices.add_to(page, study)
    cards.add_to(page, study)
    page.findings += _committing(study) + _doing_without(study) + _dominance(study)
    for mechanic in (champions, dreams, temples):
        mechanic.add_to(page, study)
    add_mechanics(page, study.rows)
    page.sections += [_factions(study), *([_strategies(study)] if study.setup.sides > 1 else [])]


def _solo(study: Study) -> Section:
    rows, styles = study.rows("solo"), study.setup.game.styles
    dots = [Point(row["strategy"], row["win"], COLOURS.get(row["strategy"], figures.INK)) for row in rows]
    cells = [
        [
            Cell(row["strategy"], styles[row["strategy"]].constraint if row["strategy"] in styles else ""),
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
    detail = f"When each player buys from one faction alone, they win: {_rates(rows)}."
    found = examples(study, "factions", subject_of(COMMITTING, rows[0]["faction"]))
    if not (outside := [row for row in rows if row["verdict"] == "outside"]):
        word = "is" if all(row["verdict"] == "inside" for row in rows) else "may be"
        return [
            Finding(
                f"Each faction {word} as good to commit to as another.",
                detail,
                "factions",
                False,
                joint_mark(rows),
                found,
            )
        ]
    row = max(outside, key=lambda row: abs(row["gap"].value))
    par = "a fair share" if study.setup.sides > 1 else "their mean"
    best, side = ("best", "above") if row["gap"].value > 0 else ("worst", "below")
    headline = f"{sentence(row['faction'])} is the {best} faction to commit to, {size(row, 'gap')} {side} {par}."
    return [Finding(headline, detail, "factions", True, row["bots"], found * (row is rows[0]), abs(row["gap"].value))]


def _doing_without(study: Study) -> list[Finding]:
    if not (rows := ranked(study.rows("factions", question=DOING_WITHOUT), "gap")):
        return []
    detail = f"A player who never buys from one faction wins, without: {_rates(rows)}."
    if not (outside := [row for row in rows if row["verdict"] == "outside"]):
        return [Finding("No faction is clearly missed more than another.", detail, "factions", bots=joint_mark(rows))]
    row = max(outside, key=lambda row: abs(row["gap"].value))
    word, side = ("least", "less") if row["gap"].value > 0 else ("most", "more")
    headline = (
        f"{sentence(row['faction'])} is missed {word}: doing without it costs {size(row, 'gap')} {side} than the mean."
    )
    return [Finding(headline, detail, "factions", True, row["bots"], size=abs(row["gap"].value) / 2)]


def _factions(study: Study) -> Section:
    blocks: list[Figure | Table | None] = []
    for question, asked in QUESTIONS.items():
        rows, judged = study.rows("factions", question=question), question != DOMINANT
        dots = [Point(sentence(row["faction"]), row["win"], COLOURS[row["faction"]]) for row in rows]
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


def _dominance(study: Study) -> list[Finding]:
    row = next(iter(study.rows("dominance")), None)
    if not (row and row["win"].n):
        return []
    name, dominates = row["strategy"], row["verdict"] == "dominates"
    own = name not in study.setup.game.styles and name not in SIMPLE
    if dominates:
        headline = f"No fixed strategy matches the free play of {name}." if own else f"One strategy dominates: {name}."
    elif row["verdict"] == "undecided":
        headline = f"The best strategy is {name}, and it is too close to say whether it dominates."
    else:
        headline = "No strategy dominates."
    detail = f"In its hardest matchup {name} wins {percent(row['win'])}, against {row['closest']}."
    if rest := [other["strategy"] for other in study.rows("strategies") if other["mixture_without_leader"].value]:
        detail += f" Without it, the equilibrium is {'a mixture of' if len(rest) > 1 else 'always'} {listing(rest)}."
    lead = row["win"].value - study.setup.fair
    return [
        Finding(headline, detail, "strategies", dominates and not own, row["bots"], size=lead * (dominates and not own))
    ]


def _strategies(study: Study) -> Section:
    rows, fair, leader = study.rows("strategies"), study.setup.fair, study.rows("dominance")[0]
    names = [row["strategy"] for row in rows]
    wins = {
        (row["strategy"], row["against"]): shaded(percent_cell(row["win"]), fair, fair)
        for row in study.rows("matchups")
    }
    matrix = [[Cell(a), *(wins.get((a, b), Cell("", numeric=True)) for b in names)] for a in names]
    columns = {"Mean win rate": "mean_win"}
    if study.setup.sides == 2:
        columns |= {"Share in equilibrium": "mixture", f"Without {leader['strategy']}": "mixture_without_leader"}
    styles = study.setup.game.styles
    cells = [
        [
            Cell(row["strategy"], styles[row["strategy"]].constraint if row["strategy"] in styles else ""),
            *(percent_cell(row[column]) for column in columns.values()),
        ]
        for row in rows
    ]
    checks = [f"{row['policy']} {percent(row['estimate'])}" for row in study.rows("robustness", topic="strategies")]
    caption = f"The hardest matchup of {leader['strategy']}, by the strength of the bots: {'; '.join(checks)}."
    lead = "One seat of the row's strategy against the column's in the others, in each seat in turn."
    blocks = [Table(["", *names], matrix, wide=True), Table(["Strategy", *columns], cells, caption, wide=True)]
    return Section("strategies", "Strategies", lead + " The equilibrium is for two players.", blocks)
