"""Ascension's part of a report: factions, cards and honor."""

from typing import Any

from analysis.stats.wording import number, percent, plural
from reports.games.ascension.factions import (
    GROUPS,
    SEVERAL,
    colour_of,
    cost_cell,
    faction_of,
    group_of,
    label_of,
    text_of,
)
from reports.games.ascension.mechanics import add_mechanics
from reports.html import figures
from reports.html.figures import Point
from reports.html.page import Cell, Finding, Page, Section, Table, count_cell, number_cell, percent_cell
from reports.sections.run import Rows, RunResults
from simcore.games.ascension.data.boxes import SOLO, TEAM
from simcore.games.ascension.data.model import SNAKE, Data
from simcore.games.ascension.data.readings import readings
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
    "later_seat": "A tie goes to the later {side}.",
    "earlier_seat": "A tie goes to the earlier {side}.",
    "fewest_cards": "A tie goes to the {side} with the fewest cards, and then to the later one.",
    "most_cards": "A tie goes to the {side} with the most cards, and then to the later one.",
    "most_tokens": "A tie goes to the {side} with the most honor tokens, and then to the later one.",
    "most_printed": "A tie goes to the {side} with the most printed honor, and then to the later one.",
    "shared": "A tie is a shared win.",
}
CREDIT = (
    "evenhand is unofficial. Ascension is by John Fiorillo and Justin Gary, and is published by "
    "Stone Blade Entertainment."
)
ENOUGH = 100  # observations, for a row to be named in a finding
NAMED = 3

Row = dict[str, Any]


def add_to(page: Page, results: RunResults) -> None:
    tables = results.tables
    page.findings += _faction_findings(tables["factions"])
    page.findings += _card_findings(tables["cards"]) if results.full else []
    page.findings += _honor_findings(tables["honor_by_source"])
    page.sections += [_factions(results)] * bool(results.run.setup.data.factions)
    page.sections += [*([_cards(results)] if results.full else []), _honor(results)]
    page.sections += [_champions(results)] if "champions" in tables else []
    add_mechanics(page, lambda name: tables.get(name, []), results.run.setup.data)


def add_assumptions(page: Page, setup: Setup) -> None:
    data, rules = setup.data, setup.data.rules
    page.assumptions += [
        _course(setup),
        *(f"{'Rule' if data.is_own_game else 'Unconfirmed reading'}: {reading}" for reading in readings(data)),
        f"A game is capped after {rules.max_turns} turns for a player or {rules.max_actions} actions in a turn.",
    ]
    page.not_modelled += [
        "Every card has its full effect. Constructs that trigger together resolve oldest first, "
        "and restricted runes are spent in the order gained, where a player could choose.",
    ]
    page.credit = "" if data.is_own_game else CREDIT


def _course(setup: Setup) -> str:
    rules, teams = setup.data.rules, setup.data.mode == TEAM
    length = f"The honor pool is {rules.honor_pool(setup.players)} at {plural(setup.players, 'player')}."
    tie = TIES[rules.tie_break].format(side="team" if teams else "seat")
    sentences = {
        f"A game lasts {plural(rules.rounds, 'round')}." if rules.rounds else length: True,
        "Every second round goes from the last seat to the first.": rules.turn_order == SNAKE,
        "Each player may shuffle back their first hand and draw again.": rules.mulligan,
        "Partners sit opposite and add their scores.": teams,
        tie: setup.data.mode != SOLO,
        f"A tie goes to {'Samael' if rules.samael_wins_ties else 'the player'}.": setup.data.mode == SOLO,
    }
    return " ".join(sentence for sentence, holds in sentences.items() if holds)


def _ranked(rows: Rows, column: str) -> Rows:
    """The rows that have enough data, highest first."""
    return sorted((row for row in rows if row[column].n >= ENOUGH), key=lambda row: -row[column].value)


def _faction_findings(factions: Rows) -> list[Finding]:
    ranked = _ranked([row for row in factions if row["faction"] not in GROUPS], "win")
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
    data = results.run.setup.data
    rows = [row for row in results.tables["factions"] if row["faction"] not in GROUPS or row["win"].n]
    # A handful of decks with no faction would stretch the axis over everything else.
    points = [
        Point(label_of(row["faction"]), row["win"], colour_of(row["faction"], data))
        for row in rows
        if row["faction"] != "none"
    ]
    figure = figures.win_rates(points, results.fair, None, "The dashed line is a fair share.")
    cells = [
        [
            Cell(label_of(row["faction"]), colour=colour_of(row["faction"], data)),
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
    data = results.run.setup.data
    rows = results.tables["champions"]
    points = [Point(row["name"], row["win"], colour_of(row["faction"], data)) for row in rows]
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


def _by_cost(cards: Rows, column: str, data: Data) -> dict[str, list[Point]]:
    return {
        label_of(faction): [
            Point(row["name"], row[column], colour_of(faction, data), row["cost"])
            for row in _for_sale(cards)
            if group_of(row["faction"]) == faction
        ]
        for faction in [*data.factions, SEVERAL, "none"]
    }


def _for_sale(cards: Rows) -> Rows:
    return [row for row in cards if row["pile"] == "center" and row["kind"] in ("hero", "construct")]


def _cards(results: RunResults) -> Section:
    data = results.run.setup.data
    cards = [row for row in results.tables["cards"] if row["copies"]]
    caption = "The center deck's heroes and constructs."
    picks = figures.scatter(_by_cost(cards, "pick_rate", data), None, "Cost", "Pick rate when affordable", caption)
    caption = "The same cards. Compare a card with others of its cost."
    wins = figures.scatter(
        _by_cost(cards, "win_when_owned", data), results.fair, "Cost", "Win rate when owned (observed)", caption
    )
    headings = ["Card", "Pick rate when affordable", "Turn taken", "Win rate when owned (observed, not causal)"]
    table = Table([*headings, "Cost", "Honor", "Type"], [_card_row(row, data) for row in cards], wide=True)
    lead = (
        "Pick rate is the share of turns in which a player could pay for the card and did. Turn taken counts "
        "the taker's own turns, free takes included. Owned means in the final deck or, for a monster, defeated "
        "at least once. The win rate is observed, not causal: it is not what the card adds."
    )
    return Section("cards", "Cards", lead, [picks, wins, table])


def _card_row(row: Row, data: Data) -> list[Cell]:
    return [
        Cell(row["name"], text_of(row), colour=colour_of(row["faction"], data)),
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
    data = results.run.setup.data

    def table(heading: str, rows: Rows, labels: list[Cell], caption: str) -> Table:
        cells = [
            [label, *(number_cell(row[column]) for column in ("all", "winner", "other"))]
            for label, row in zip(labels, rows, strict=True)
        ]
        return Table([heading, "All", "Winners", "Others"], cells, caption)

    sources, factions = results.tables["honor_by_source"], results.tables["honor_by_faction"]
    source_labels = [Cell(SOURCES[row["source"]]) for row in sources]
    faction_labels = [Cell(label_of(row["faction"]), colour=colour_of(row["faction"], data)) for row in factions]
    caption = "Printed honor, and tokens from effects. Basic cards and most monsters have no faction."
    blocks = [
        table("Source", sources, source_labels, "Tokens by the card that gave them, then printed honor."),
        table("Faction", factions, faction_labels, caption) if data.factions else None,
    ]
    return Section("honor", "Scores and where they came from", "Mean honor for a player in a game.", blocks)
