"""How games unfold, and skill against luck."""

from analysis.stats.wording import number, percent, plural
from analysis.store.folder import Study
from analysis.store.results import RATE, Row
from analysis.studies.skill import HEADLINE, SUBJECT
from reports.html import figures
from reports.html.figures import Point
from reports.html.page import Cell, Finding, Page, Section, Table, percent_cell, unit_cell
from reports.sections.parts import MEASURES, examples, span, usual_win, whole_percent

MEANINGS = {
    "winning_margin": "over the runner-up",
    "close": "won by a tenth of the score or less",
    "lead_changes": "between the ends of rounds",
    "comeback": "the winner was behind halfway",
    "deficit_overcome": "by the winner",
    "ahead_for_good": "this share of the rounds",
}


def add_to(page: Page, study: Study) -> None:
    rows = {row["measure"]: row for row in study.rows("drama", players=study.head.players)}
    if rows["rounds"]["estimate"].n:
        page.findings += _findings(study, rows)
    page.findings += _skill_findings(study)
    page.sections += [_section(study), _skill(study)]


def _findings(study: Study, rows: dict[str, Row]) -> list[Finding]:
    figure = {name: row["estimate"] for name, row in rows.items()}
    halfway = study.rows("leaders", players=study.head.players, played=0.5)[0]["leader_wins"]
    searched = study.rows("searching", topic="drama", subject="rounds")

    def finding(name: str, headline: str, detail: str, example: str) -> Finding:
        show = "{:.0f}".format if name == "rounds" else whole_percent
        size = span(study, ("drama", name), rows[name]["unit"], figure[name], show)
        found = examples(study, "drama", example)
        return Finding(
            headline.format(size), detail, "drama", False, rows[name]["bots"], found, minor=name == "comeback"
        )

    return [
        finding(
            "rounds",
            "A game lasts about {} rounds.",
            f"With the main bot the mean is {number(figure['rounds'])}"
            + "".join(f", and with one that looks ahead {number(row['estimate'])}" for row in searched)
            + ".",
            "rounds",
        ),
        finding(
            "close",
            "{} of games are close.",
            "They are won by a tenth of the winner's score or less. "
            f"The mean margin is {number(figure['winning_margin'])}.",
            "winning_margin",
        ),
        finding(
            "comeback",
            "In {} of games the winner was behind halfway.",
            f"Whoever leads then wins {percent(halfway)}. The lead changes {number(figure['lead_changes'])} times, "
            f"and the winner is ahead for good after {percent(figure['ahead_for_good'])} of the game.",
            "deficit_overcome",
        ),
    ]


def _section(study: Study) -> Section:
    players, counts = study.head.players, list(dict.fromkeys(row["players"] for row in study.rows("drama")))
    lengths = [Point("", row["share"], x=row["rounds"]) for row in study.rows("lengths")]
    leaders = [
        Point("", row["leader_wins"], figures.BLUE, row["played"]) for row in study.rows("leaders", players=players)
    ]
    cells = [
        [Cell(title, MEANINGS.get(name, ""))]
        + [unit_cell(row["estimate"], row["unit"]) for row in study.rows("drama", measure=name)]
        + [Cell(study.rows("drama", measure=name, players=players)[0]["bots"])]
        for name, title in MEASURES.items()
    ]
    caption = "How early the winner shows in the score. The dashed line is a fair share."
    blocks = [
        figures.shares(lengths, "Rounds", "Share of games", f"How long games last at {plural(players, 'player')}."),
        figures.rates_along(
            leaders, study.setup.fair, "Share of the game played", "The leader goes on to win", caption
        ),
        Table(["", *(plural(count, "player") for count in counts), f"Other bots, at {players}"], cells, wide=True),
    ]
    lead = "The lead is by the score after each round, which says nothing of what a player has built up."
    return Section("drama", "How games unfold", lead, blocks)


def _skill_findings(study: Study) -> list[Finding]:
    row = study.rows("skill", errors=HEADLINE)[0]
    if not row["win"].n:
        return []
    if row["of_fair_share"].value is None:
        return []
    usual = f"{study.setup.fair:.0%} is fair" if study.setup.sides > 1 else f"the main bot wins {usual_win(study):.0%}"
    wins = span(study, ("skill", SUBJECT), RATE, row["win"])
    headline = f"A player who makes one choice in ten at random wins {wins} of games, where {usual}."
    detail = "In a game of pure luck they would lose nothing by it, and in one of pure skill they would never win."
    return [Finding(headline, detail, "skill", bots=row["bots"])]


def _skill(study: Study) -> Section:
    rows = study.rows("skill")
    curve = [Point("", row["win"], figures.BLUE, row["errors"]) for row in rows if row["errors"]]
    caption = "The faster it falls from the dashed fair share, the more that skill counts."
    figure = figures.rates_along(curve, usual_win(study), "Choices made at random", "Win rate", caption)
    cells = [[Cell(row["policy"]), percent_cell(row["win"]), percent_cell(row["of_fair_share"])] for row in rows]
    bot, alone = study.setup.policy_names[0], study.setup.sides == 1
    lead = (
        f"One player is made worse, and takes each seat in turn. All the others play as {bot}."
        if not alone
        else f"Alone, a fair share is what {bot} wins."
    )
    return Section(
        "skill", "Skill against luck", lead, [figure, Table(["Player", "Win rate", "Of a fair share"], cells)]
    )
