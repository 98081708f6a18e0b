"""The part of a report that belongs to Assault of the Giants."""

from collections.abc import Mapping

from analysis.stats.wording import number, percent
from reports.games.giants.board import Place, board
from reports.html import figures
from reports.html.figures import Point
from reports.html.page import Cell, Figure, Finding, Page, Section, Table, count_cell, number_cell, percent_cell
from reports.sections.run import Rows, RunResults
from simcore.games.giants.data.model import RACES, Components, by_name
from simcore.problems import fold, listing
from simcore.setups import Setup

COLOURS = dict(
    zip(
        RACES,
        (figures.BLUE, figures.PURPLE, figures.VERMILION, figures.SKY, figures.GREEN, figures.ORANGE),
        strict=True,
    )
)
SOURCES = {
    "battles": "battles",
    "giantslayers": "giantslayers",
    "special_events": "special events",
    "universal_events": "universal events",
    "commands": "its own command and leader",
    "story_goal": "its story goal",
}
ENOUGH = 100  # observations, for a row to be named in a finding


def add_to(page: Page, results: RunResults) -> None:
    data, tables = results.run.setup.data, results.tables
    game: Components = data.components
    if results.summary.lengths:
        page.findings += _why(results) + _point_findings(tables["point_shares"])
    page.sections += [_places(results), _points(results)]
    if not results.full:
        page.sections.append(_commands(results))
        return
    if results.summary.lengths:
        page.findings += _attack_findings(tables["attacks"]) + _event_findings(tables["events"])
    page.sections += [_attacks(results), _commands(results), _events(results), _map(game, tables["regions"])]


def add_assumptions(page: Page, setup: Setup) -> None:
    data, game = setup.data, setup.data.components
    npc_races = game.players[str(setup.players)].npc_races
    switches = [f"{name} {'on' if value else 'off'}" for name, value in game.rules if isinstance(value, bool)]
    page.assumptions += [
        f"NPC races at {setup.players} players: {listing(npc_races) or 'none'}. "
        f"A game is capped after {game.rules.max_rounds} rounds.",
        "The rules for story goals, healing and the flight of Lyn Armaal are not known, and those used are stand-ins.",
        f"The switches, for the turn order and for readings that are not official: {', '.join(switches)}.",
    ]
    page.not_modelled += [
        *data.not_modelled(),
        "Abilities printed on champion and giantslayer cards, and any hand limit; none is known.",
        "Approximated: the stacking limit is checked as each group arrives, so two full regions cannot swap giants "
        "directly, and a group takes a shortest route between stops. Re-rolls come before conversions.",
    ]
    page.credit = "evenhand is unofficial. Assault of the Giants is by Andrew Parks, and is published by WizKids."


def race_cell(race: str, detail: str = "") -> Cell:
    return Cell(race.capitalize(), detail, colour=COLOURS[race])


def _marked(row: Mapping[str, object], key: str) -> Cell:
    return Cell(str(row[key]), "stand-in" if row["stand_in"] else "")


def _why(results: RunResults) -> list[Finding]:
    """The source of points in which the best and the worst race differ most from the rest."""
    sources, findings = {row["race"]: row for row in results.tables["points_by_source"]}, []
    ranked = sorted(results.summary.races, key=lambda race: race.win.value or 0)
    if results.summary.games < ENOUGH:
        return []
    for race, sign, words in (
        (ranked[-1].name, 1, "leads the others most in"),
        (ranked[0].name, -1, "trails them most in"),
    ):
        others = [row for name, row in sources.items() if name != race]
        means = {source: sum(row[source].value for row in others) / len(others) for source in SOURCES}
        source = max(SOURCES, key=lambda source: sign * (sources[race][source].value - means[source]))
        detail = f"It scores {number(sources[race][source])} there, and the other races {means[source]:.1f} on average."
        findings.append(Finding(f"{race.capitalize()} {words} points from {SOURCES[source]}.", detail, "points"))
    return findings


def _point_findings(shares: Rows) -> list[Finding]:
    ranked = sorted(shares, key=lambda row: -row["share"].value)
    names = [row["source"].replace("_", " ") for row in ranked]
    detail = listing([f"{name} {percent(row['share'])}" for name, row in zip(names, ranked, strict=True)])
    return [Finding(f"The largest share of all points comes from {names[0]}.", f"Shares: {detail}.", "points")]


def _attack_findings(attacks: Rows) -> list[Finding]:
    common = [row for row in attacks if not row["giantslayers"] and row["conquered"].n >= ENOUGH]
    if not common:
        return []
    row = max(common, key=lambda row: row["battles"].value)
    detail = f"It happens {number(row['battles'])} times a game, and {percent(row['conquered'])} take the region."
    return [Finding(f"The most common battle was {row['attacker']} attacking {row['defender']}.", detail, "attacks")]


def _event_findings(events: Rows) -> list[Finding]:
    if not events or events[0]["claimed"].n < ENOUGH:
        return []
    row = min(events, key=lambda row: row["claimed"].value)
    name = row["event"] + " (a stand-in)" * row["stand_in"]
    return [
        Finding(
            f"The event claimed least was {name}.", f"It is claimed in {percent(row['claimed'])} of games.", "events"
        )
    ]


def _places(results: RunResults) -> Section:
    rows = [
        [race_cell(row["race"]), number_cell(row["place"]), percent_cell(row["last"])]
        for row in results.tables["places"]
    ]
    lead = "Places follow Ordning Points, then Resource Cards, then regions held."
    return Section("places", "Place", lead, [Table(["Race", "Mean place", "Last"], rows), _progress(results)])


def _progress(results: RunResults) -> Figure | None:
    if not results.full:
        return None
    series = {
        race.name.capitalize(): [
            Point("", row["score"], COLOURS[race.name], row["round"])
            for row in results.tables["points_by_round"]
            if row["race"] == race.name and row["round"] <= results.last_common_round
        ]
        for race in results.summary.races
    }
    caption = "Mean Ordning Points after each round, in the games that got that far."
    return figures.lines(series, "Round", "Ordning Points", caption)


def race_grid(rows: Rows) -> Table:
    """A mean for each race under each heading."""
    columns = [name for name in rows[0] if name != "race"]
    cells = [[race_cell(row["race"]), *(number_cell(row[name]) for name in columns)] for row in rows]
    return Table(["Race", *(name.replace("_", " ").capitalize() for name in columns)], cells, wide=True)


def _points(results: RunResults) -> Section:
    lead = (
        "Mean points in a game. Giantslayers score for whoever leads them; commands are a race's own and its leader's."
    )
    return Section("points", "Ordning Points by source", lead, [race_grid(results.tables["points_by_source"])])


def _commands(results: RunResults) -> Section:
    lead = "How many times a race plays each Command Card in a game."
    return Section("commands", "Commands", lead, [race_grid(results.tables["commands"])])


def _attacks(results: RunResults) -> Section:
    played = [race.name for race in results.summary.races]
    headings = ["Attacker", "Defender", "Battles a game", "Defenders wiped out", "Attacker scores", "Defender scores"]

    def table(giantslayers: bool) -> Table | None:
        cells = [
            [
                race_cell(row["attacker"], "leading giantslayers" * giantslayers),
                race_cell(row["defender"], "" if row["defender"] in played else "NPC"),
                number_cell(row["battles"], decimals=2),
                percent_cell(row["conquered"]),
                number_cell(row["attacker_points"]),
                number_cell(row["defender_points"]),
            ]
            for row in results.tables["attacks"]
            if row["giantslayers"] == giantslayers
        ]
        return Table(headings, cells, wide=True) if cells else None

    lead = (
        "First with giants, then with giantslayers. Defenders wiped out is the share of battles that leave an "
        "attacker and no defender, which for giants takes the region. Scores are for one battle."
    )
    return Section("attacks", "Who attacks whom", lead, [table(False), table(True)])


def _events(results: RunResults) -> Section:
    cells = [
        [
            _marked(row, "event"),
            percent_cell(row["claimed"]),
            number_cell(row["round"]),
            race_cell(row["race"])
            if row["race"]
            else Cell("Universal", row["mostly_by"] and f"most often {row['mostly_by']}"),
            count_cell(row["points"]),
        ]
        for row in results.tables["events"]
    ]
    table = Table(["Event", "Claimed in", "In round", "Whose", "Points"], cells, wide=True)
    return Section("events", "Events", "The share of games in which each event is claimed, and when.", [table])


def _map(game: Components, regions: Rows) -> Section:
    names = {fold(name): name for name in game.regions}
    places = [
        Place(name, region.x, region.y, [names[fold(other)] for other in region.borders])
        for name, region in ((name, game.regions[name]) for name in by_name(game.regions))
    ]
    mark = " The map is a stand-in." if any(row["stand_in"] for row in regions) else ""
    shares = {row["region"]: {race: row[race].value or 0.0 for race in RACES} for row in regions}
    battles = {row["region"]: row["battles"].value or 0.0 for row in regions}
    caption = f"Battles a game, by area; the largest disc is {max(battles.values()):.1f}.{mark}"
    cells = [
        [_marked(row, "region"), number_cell(row["battles"], decimals=2), *(percent_cell(row[race]) for race in RACES)]
        for row in regions
    ]
    blocks: list[Figure | Table | None] = [
        board(places, f"Who holds each region at the end, as a share of games.{mark}", shares, COLOURS),
        board(places, caption, amounts=battles),
        Table(["Region", "Battles a game", *map(str.capitalize, RACES)], cells, "Held at the end by each race.", True),
    ]
    return Section("map", "The map", "Control at the end of the game, and where the battles are.", blocks)
