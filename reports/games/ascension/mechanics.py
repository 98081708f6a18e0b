"""What Ascension's expansions and modes add to a report, of a run or of a study."""

from collections.abc import Callable

from analysis.games.ascension.mechanics import MECHANICS
from analysis.stats.wording import number, percent, signed
from analysis.store.results import Row
from analysis.studies.robustness import weakest
from reports.games.ascension.factions import card_colour, text_of
from reports.html import figures
from reports.html.figures import Point
from reports.html.page import (
    Cell,
    Figure,
    Finding,
    Page,
    Section,
    Table,
    count_cell,
    number_cell,
    percent_cell,
    points_cell,
    signed_cell,
)
from simcore.games.ascension.data.model import Data

ENOUGH = 100  # observations, for a row to be named in a finding

Rows = Callable[[str], list[Row]]  # of the table with this name; none if it was not made


def add_mechanics(page: Page, rows: Rows, data: Data) -> None:
    page.findings += _event_findings(rows("events")) + _energize_findings(rows) + _transform_findings(rows)
    page.sections += [_events(rows("events"), data)] if rows("events") else []
    page.sections += [_mechanics(rows, data)] if rows("mechanics") else []


def _ends(rows: list[Row], column: str) -> list[Row]:
    """The highest and the lowest of the rows that have enough data, or none."""
    known = sorted((row for row in rows if row[column].n >= ENOUGH), key=lambda row: -row[column].value)
    return [known[0], known[-1]] if known else []


def _per_game(rows: Rows, action: str) -> Row | None:
    return next((row for row in rows("mechanics") if row["mechanic"] == MECHANICS[action]), None)


def _event_findings(events: list[Row]) -> list[Finding]:
    if not (ends := _ends(events, "rounds")):
        return []
    row = max(ends, key=lambda row: abs(row["rounds"].value))
    if row["rounds"].low <= 0 <= row["rounds"].high:
        marked = weakest(event["bots"] for event in events)
        return [Finding("No event clearly changes the length of a game.", "", "events", bots=marked, minor=True)]
    headline = f"The event {row['name']} {'lengthens' if row['rounds'].value > 0 else 'shortens'} a game."
    detail = (
        f"With the main bot no event does more. Current throughout, it changes the rounds by {signed(row['rounds'])}"
    )
    detail += f" and a player's score by {signed(row['score'])}."
    return [Finding(headline, detail, "events", bots=row["bots"], minor=True)]


def _energize_findings(rows: Rows) -> list[Finding]:
    if not ((met := _per_game(rows, "energize")) and (ends := _ends(rows("energize"), "met"))):
        return []
    most, least = (f"{row['name']} {percent(row['met'])}" for row in ends)
    detail = f"The mean is {number(met['per_game'])}. Met most often: {most}. Least often: {least}."
    return [
        Finding(f"An Energize is met about {met['per_game'].value:.0f} times a game.", detail, "mechanics", minor=True)
    ]


def _transform_findings(rows: Rows) -> list[Finding]:
    if not ((changes := _per_game(rows, "transform")) and (ends := _ends(rows("transforms"), "transformed"))):
        return []
    detail = f"The mean is {number(changes['per_game'])} a game. Of the copies taken, {ends[1]['name']} transforms "
    detail += f"least often, at {percent(ends[1]['transformed'])}."
    return [Finding(f"{changes['in_games'].value:.0%} of games see a transform.", detail, "mechanics", minor=True)]


def _events(events: list[Row], data: Data) -> Section:
    events = sorted(events, key=lambda row: row["rounds"].value or 0)
    dots = [Point(row["name"], row["rounds"], card_colour(row, data)) for row in events]
    cells = [
        [
            Cell(row["name"], text_of(row), colour=card_colour(row, data)),
            signed_cell(row["rounds"], 2),
            Cell(row["bots"]),
            signed_cell(row["score"]),
            points_cell(row["first_wins"]),
        ]
        for row in events
    ]
    lead = (
        "What an event changes if it is current from the start and no other comes, against the same deals with no "
        "event. In a real game it is current for a part of the time, and does less."
    )
    headings = ["Event", "Rounds", "Under other bots", "A player's score", "The first side's win rate"]
    figure = figures.gaps(dots, 0, "Change in rounds", "Each event's effect on the length of a game.")
    return Section("events", "Events", lead, [figure, Table(headings, cells, wide=True)])


def _mechanics(rows: Rows, data: Data) -> Section:
    counts = [
        [Cell(row["mechanic"]), number_cell(row["per_game"]), percent_cell(row["in_games"])]
        for row in rows("mechanics")
    ]
    blocks: list[Figure | Table | None] = [Table(["", "In a game", "Games with any"], counts, "All players together.")]
    if energize := sorted(rows("energize"), key=lambda row: (row["energy"], -(row["met"].value or 0))):
        cells = [
            [
                Cell(row["name"], colour=card_colour(row, data)),
                count_cell(row["energy"]),
                percent_cell(row["met"]),
                Cell(row["kind"]),
            ]
            for row in energize
        ]
        caption = "Of a hero's plays, a monster's defeats, or a construct's turns in play."
        blocks.append(Table(["Card", "Energize", "Met", "Type"], cells, caption, wide=True))
    if transforms := rows("transforms"):
        cells = [
            [
                Cell(row["name"], f"into {row['into']}", colour=card_colour(row, data)),
                percent_cell(row["transformed"]),
                number_cell(row["turn"]),
            ]
            for row in transforms
        ]
        blocks.append(Table(["Card", "Copies taken that transform", "In turn"], cells))
    return Section("mechanics", "How often the mechanics come about", "Observed in games between the bots.", blocks)
