"""Ascension's part of a report: factions, cards and honor."""

from typing import Any

from analysis.stats.wording import number, percent, plural
from reports.games.ascension.factions import COLOURS as COLOURS
from reports.games.ascension.factions import SEVERAL, colour_of, cost_cell, faction_of, group_of, label_of
from reports.games.ascension.mechanics import add_mechanics
from reports.html import figures
from reports.html.figures import Point
from reports.html.page import Cell, Finding, Page, Section, Table, count_cell, number_cell, percent_cell
from reports.sections.run import Rows, RunResults
from simcore.games.ascension.data.readings import approximations, readings
from simcore.problems import listing
from simcore.setups import Setup

SOURCES = {
    "tokens_center_monsters": "Center row monsters",
    "tokens_supply_monsters": "Supply monsters",
    "tokens_heroes": "Heroes' effects",
    "tokens_constructs": "Constructs' effects",
    "printed_heroes": "Printed on heroes",
    "printed_constructs": "Printed on constructs",
    "tokens_others": "Other effects, less thefts",
    "printed_others": "Printed on treasure",
    "printed_temples": "Printed on temples",
    "score": "Whole score",
}
TIES = {
    "standard": "A tie goes to the later seat.",
    "team": "Partners sit opposite and add their scores, and a tie goes to the later team.",
    "solo": "A tie goes to {winner}.",
}
ENOUGH = 100  # observations, for a row to be named in a finding
NAMED = 3

Row = dict[str, Any]


def add_to(page: Page, results: RunResults) -> None:
    tables = results.tables
    page.findings += _faction_findings(tables["factions"])
    page.findings += _card_findings(tables["cards"]) if results.full else []
    page.findings += _honor_findings(tables["honor_by_source"])
    page.sections += [_factions(results), *([_cards(results)] if results.full else []), _honor(results)]
    page.sections += [_champions(results)] if "champions" in tables else []
    add_mechanics(page, lambda name: tables.get(name, []))


def add_assumptions(page: Page, setup: Setup) -> None:
    rules = setup.data.rules
    page.assumptions += [
        f"The honor pool is {rules.honor_pool(setup.players)} at {plural(setup.players, 'player')}. "
        + TIES[setup.data.mode].format(winner="Samael" if rules.samael_wins_ties else "the player"),
        *(f"Unconfirmed reading: {reading}" for reading in readings(setup.data)),
        f"A game is capped after {rules.max_turns} turns for a player or {rules.max_actions} actions in a turn.",
    ]
    page.not_modelled += [
        *(f"Approximated, {card}" for card in approximations(setup.data)),
        "Cards that are not named here have their full effect. Constructs that trigger together resolve oldest first, "
        "and restricted runes are spent in the order gained, where a player could choose.",
    ]
    page.credit = (
        "evenhand is unofficial. Ascension is by John Fiorillo and Justin Gary, and is published by "
        "Stone Blade Entertainment."
    )


def _ranked(rows: Rows, column: str) -> Rows:
    """The rows that have enough data, highest first."""
    return sorted((row for row in rows if row[column].n >= ENOUGH), key=lambda row: -row[column].value)


def _faction_findings(factions: Rows) -> list[Finding]:
    ranked = _ranked([row for row in factions if row["faction"] in COLOURS], "win")
    if len(ranked) < 2:
        return []
    best, worst = ranked[0], ranked[-1]
    rates = listing([f"{label_of(row['faction'])} {percent(row['win'])}" for row in ranked])
    if best["win"].low <= worst["win"].high:
        headline = "No faction's decks clearly won more than another's."
    elif best["win"].low <= ranked[1]["win"].high:
        headline = f"Decks led by {label_of(best['faction'])} won more than those led by {label_of(worst['faction'])}."
    else:
        headline = f"Decks led by {label_of(best['faction'])} won most often."
    return [Finding(headline, f"{rates}. This is observed, not causal.", "factions")]


def _factions(results: RunResults) -> Section:
    rows = [row for row in results.tables["factions"] if row["faction"] in COLOURS or row["win"].n]
    # A handful of decks with no faction would stretch the axis over everything else.
    points = [
        Point(label_of(row["faction"]), row["win"], colour_of(row["faction"]))
        for row in rows
        if row["faction"] != "none"
    ]
    figure = figures.win_rates(points, results.fair, None, "The dashed line is a fair share.")
    cells = [
        [
            Cell(label_of(row["faction"]), colour=colour_of(row["faction"])),
            percent_cell(row["share"]),
            percent_cell(row["win"]),
        ]
        for row in rows
    ]
    lead = (
        "The dominant faction has the most cards in a player's final deck. Observed, not causal: "
        "this says which decks won, not what committing to a faction would bring."
    )
    table = Table(["Dominant faction", "Share of decks", "Win rate"], cells)
    return Section("factions", "Win rate by dominant faction", lead, [figure, table])


def _champions(results: RunResults) -> Section:
    rows = results.tables["champions"]
    points = [Point(row["name"], row["win"], colour_of(row["faction"])) for row in rows]
    cells = [
        [Cell(point.label, colour=point.colour), percent_cell(row["win"]), number_cell(row["reputation"])]
        for point, row in zip(points, rows, strict=True)
    ]
    blocks = [
        figures.win_rates(points, results.fair, None, "The dashed line is a fair share."),
        Table(["Champion", "Win rate", "Final reputation"], cells),
    ]
    lead = "Champions are dealt at random, except to a seat that was given one."
    return Section("champions", "Win rate by champion", lead, blocks)


def _card_findings(cards: Rows) -> list[Finding]:
    bought = _for_sale(cards)
    findings = []
    if len(picked := _ranked(bought, "pick_rate")) >= 2 * NAMED:
        least, most = (_names(rows, "pick_rate") for rows in (picked[: -NAMED - 1 : -1], picked[:NAMED]))
        detail = f"When affordable, least taken: {least}. Most taken: {most}."
        findings.append(Finding(f"The bots passed over {picked[-1]['name']} most.", detail, "cards"))
    if len(winning := _ranked(bought, "win_when_owned")) >= 2 * NAMED:
        detail = (
            f"Highest: {_names(winning[:NAMED], 'win_when_owned')}. "
            "This is observed, not causal: whoever is ahead affords the dear cards."
        )
        findings.append(Finding(f"Owners of {winning[0]['name']} won most often.", detail, "cards"))
    return findings


def _names(rows: Rows, column: str) -> str:
    return "; ".join(f"{row['name']} {percent(row[column])}" for row in rows)


def _by_cost(cards: Rows, column: str) -> dict[str, list[Point]]:
    return {
        label_of(faction): [
            Point(row["name"], row[column], colour_of(faction), row["cost"])
            for row in _for_sale(cards)
            if group_of(row["faction"]) == faction
        ]
        for faction in [*COLOURS, SEVERAL, "none"]
    }


def _for_sale(cards: Rows) -> Rows:
    return [row for row in cards if row["pile"] == "center" and row["kind"] in ("hero", "construct")]


def _cards(results: RunResults) -> Section:
    cards = [row for row in results.tables["cards"] if row["copies"]]
    caption = "The center deck's heroes and constructs."
    picks = figures.scatter(_by_cost(cards, "pick_rate"), None, "Cost", "Pick rate when affordable", caption)
    caption = "The same cards. Compare a card with others of its cost."
    wins = figures.scatter(
        _by_cost(cards, "win_when_owned"), results.fair, "Cost", "Win rate when owned (observed)", caption
    )
    headings = ["Card", "Pick rate when affordable", "Turn taken", "Win rate when owned (observed, not causal)"]
    table = Table([*headings, "Cost", "Honor", "Type"], list(map(_card_row, cards)), wide=True)
    lead = (
        "Pick rate is the share of turns in which a player could pay for the card and did. Turn taken counts "
        "the taker's own turns, free takes included. Owned means in the final deck or, for a monster, defeated "
        "at least once. The win rate is observed, not causal: it is not what the card adds."
    )
    return Section("cards", "Cards", lead, [picks, wins, table])


def _card_row(row: Row) -> list[Cell]:
    return [
        Cell(row["name"], row["effect"], colour=colour_of(row["faction"])),
        percent_cell(row["pick_rate"]),
        number_cell(row["turn"]),
        percent_cell(row["win_when_owned"]),
        cost_cell(row),
        count_cell(row["honor"]),
        Cell(row["kind"], faction_of(row) or ("" if row["pile"] == "center" else row["pile"])),
    ]


def _honor_findings(sources: Rows) -> list[Finding]:
    *parts, score = sources
    if score["winner"].value is None or score["other"].value is None:
        return []
    largest = max(parts, key=lambda row: row["all"].value)
    gap = max(parts, key=lambda row: row["winner"].value - row["other"].value)
    detail = (
        f"Winners score {number(score['winner'])} and others {number(score['other'])}. The widest gap is in "
        f"{_source(gap)}: {number(gap['winner'])} against {number(gap['other'])}."
    )
    return [Finding(f"The largest share of a score is {_source(largest)}.", detail, "honor")]


def _source(row: Row) -> str:
    name = SOURCES[row["source"]].lower()
    return f"honor {name}" if name.startswith("printed") else f"honor from {name}"


def _honor(results: RunResults) -> Section:
    def table(heading: str, rows: Rows, labels: list[Cell], caption: str) -> Table:
        cells = [
            [label, *(number_cell(row[column]) for column in ("all", "winner", "other"))]
            for label, row in zip(labels, rows, strict=True)
        ]
        return Table([heading, "All", "Winners", "Others"], cells, caption)

    sources, factions = results.tables["honor_by_source"], results.tables["honor_by_faction"]
    source_labels = [Cell(SOURCES[row["source"]]) for row in sources]
    faction_labels = [Cell(label_of(row["faction"]), colour=colour_of(row["faction"])) for row in factions]
    caption = "Printed honor, and tokens from effects. Basic cards and most monsters have no faction."
    blocks = [
        table("Source", sources, source_labels, "Tokens by the card that gave them, then printed honor."),
        table("Faction", factions, faction_labels, caption),
    ]
    return Section("honor", "Scores and where they came from", "Mean honor for a player in a game.", blocks)
