"""The part of a study's report that belongs to Assault of the Giants."""

from analysis.stats.wording import number, points
from analysis.store.folder import Study
from analysis.store.results import NUMBER, POINTS, Row
from analysis.studies.sides import subject_of
from reports.games.giants import identical, unknowns
from reports.games.giants.run import COLOURS, SOURCES, race_cell, race_grid
from reports.html import figures
from reports.html.figures import Point
from reports.html.page import (
    Cell,
    Example,
    Finding,
    Page,
    Section,
    Table,
    count_cell,
    number_cell,
    percent_cell,
    points_cell,
    shaded,
    signed_cell,
)
from reports.sections.parts import examples, one_decimal, ranked, sentence, span
from reports.sections.sides import Sides

FULL_SHADE = 0.05  # of win rate


def add_to(page: Page, study: Study) -> None:
    races = Sides(study, "race", COLOURS)
    identical.add_to(page, study)
    page.findings += (findings := races.findings())
    names = [sentence(row["path"].split(".")[2]) for row in study.rows("changes", topic="races")]
    what = f"With {study.head.players} players, add Ordning Points to the final scores: {{}}."
    page.changes += races.change(findings, races.head_starts(what, names))
    page.sections.append(_races(races))
    unknowns.add_to(page, study)
    if order := [row["race"] for row in races.at(study.head.players)]:
        page.findings += _why_it_wins(study, order[0]) + _why_it_loses(study, order[-1]) + _card_findings(study)
    page.sections += [_parts(study), _neighbours(study), _cards(study)]


def _races(races: Sides) -> Section:
    cells = [[*races.cells(row), points_cell(row["from_seat"]), percent_cell(row["shuffled"])] for row in races.rows]
    fixed = any(row["seat"] for row in races.rows)
    headings = [*races.headings, "From its seat", "With order shuffled"][: None if fixed else -2]
    order = (
        "Race fixes seat, so the games were played again with the order shuffled."
        if fixed
        else "Turn order is shuffled."
    )
    table = Table(headings, [row[: len(headings)] for row in cells], wide=True)
    return Section("races", "Races", f"{order} {races.lead}", [races.figure(), table])


def _source(study: Study, race: str, sign: int) -> str:
    """The source of points in which a race differs most from the rest."""
    rows = {row["race"]: row for row in study.rows("points_by_source") if row["battles"].n}
    if race not in rows:
        return ""
    own = rows.pop(race)
    means = {source: sum(row[source].value for row in rows.values()) / len(rows) for source in SOURCES}
    source = max(SOURCES, key=lambda source: sign * (own[source].value - means[source]))
    return f" It scores {number(own[source])} from {SOURCES[source]}, where the others score {means[source]:.1f}."


def _why_it_wins(study: Study, race: str) -> list[Finding]:
    rows = ranked(study.rows("parts", race=race), "worth")
    if not rows or not rows[0]["worth"].is_above_zero(len(rows)):
        return []
    row = rows[0]
    size = span(study, ("parts", f"{race}: {row['part']}"), POINTS, row["worth"])
    headline = f"{sentence(race)} owes {size} of win chance to its {row['part']}."
    name = f"{row['name']}{' (a stand-in)' * row['stand_in']}" if row["name"] and row["part"] != "die" else "it"
    detail = f"With the main bot, having {name} adds {points(row['worth'])} to its win rate.{_source(study, race, 1)}"
    return [Finding(headline, detail, "parts", bots=row["bots"], examples=_games_of(study, race))]


def _games_of(study: Study, race: str) -> list[Example]:
    return examples(study, "races", subject_of(race, study.head.players))


def _why_it_loses(study: Study, race: str) -> list[Finding]:
    if not (rows := ranked(study.rows("neighbours", race=race), "harm")):
        return []
    row, rival = rows[0], sentence(rows[0]["rival"])
    if not row["harm"].is_above_zero(len(rows)):
        return []
    size = span(study, ("neighbours", f"{race}: {row['rival']}"), POINTS, row["harm"])
    headline = f"{rival}'s attacks cost {sentence(race)} {size} of win chance, beyond its share of the harm."
    detail = f"If {rival} did not attack, its win rate would change by {points(row['gain'])}.{_source(study, race, -1)}"
    return [Finding(headline, detail, "neighbours", bots=row["bots"], examples=_games_of(study, race), minor=True)]


def _card_findings(study: Study) -> list[Finding]:
    rows = ranked(study.rows("cards"), "points")
    if not rows or not rows[0]["points"].is_above_zero(len(rows)):
        return []
    row = rows[0]
    size = span(study, ("cards", row["name"]), NUMBER, row["points"], one_decimal)
    headline = f"Starting with one more {row['name']} is worth {size} Ordning Points."
    detail = f"With the main bot no other card came out higher, and it adds {points(row['value'])} to a win rate."
    return [Finding(headline, detail + " It is a stand-in." * row["stand_in"], "cards", bots=row["bots"], minor=True)]


def _marked(row: Row, text: str) -> str:
    return "; ".join(filter(None, [text, "stand-in" * row["stand_in"]]))


def _parts(study: Study) -> Section:
    rows = study.rows("parts")
    dots = [
        Point(f"{sentence(row['race'])}: {row['part']}", row["worth"].scaled(100), COLOURS[row["race"]]) for row in rows
    ]
    saved = [row["variance_saved"] for row in rows if row["variance_saved"]]
    caption = f"Pairing on deals cut the variance {min(saved):.1f} to {max(saved):.1f} times." if saved else ""
    unused = any(row["points"].low == row["points"].high == 0 for row in rows)
    caption += " Exactly 0 means that the bot never used it." * unused
    cells = [
        [
            Cell(dot.label, _marked(row, row["name"]), colour=dot.colour),
            points_cell(row["worth"]),
            signed_cell(row["points"]),
        ]
        for dot, row in zip(dots, rows, strict=True)
    ]
    sources = race_grid(study.rows("points_by_source"))
    blocks = [
        Table(sources.headings, sources.rows, "Mean Ordning Points by source, as observed.", wide=True),
        figures.gaps(dots, None, "Win rate (%)", "What a race loses when one part is switched off."),
        Table(["Part", "Win rate", "Ordning Points"], cells, caption),
    ]
    lead = "Where each race scores, and what its own parts are worth. Its die is measured against a standard one."
    return Section("parts", "Why a race wins or loses", lead, blocks)


def _neighbours(study: Study) -> Section:
    rows = {(row["race"], row["rival"]): row for row in study.rows("neighbours")}
    races = list(dict.fromkeys(race for race, _ in rows))

    def grid(cells: dict[tuple[str, str], Cell], caption: str) -> Table:
        body = [
            [race_cell(race), *(cells.get((race, rival), Cell("", numeric=True)) for rival in races)] for race in races
        ]
        return Table(["", *(f"By {sentence(race)}" for race in races)], body, caption, wide=True)

    gain, harm = (
        {key: shaded(points_cell(row[column]), 0, -FULL_SHADE) for key, row in rows.items()}
        for column in ("gain", "harm")
    )
    attacks = {key: number_cell(row["attacks"], 2) for key, row in rows.items()}
    blocks = [
        grid(gain, "The win rate that the row's race would gain if the column's did not attack."),
        grid(harm, "The same, beyond its share of the wins that the column's race would give up: who is singled out."),
        grid(attacks, "How many times in a game the row's race is attacked by the column's giants, as observed."),
    ]
    return Section("neighbours", "Who hurts whom", "Each race in turn was made to hold back its Attack.", blocks)


def _cards(study: Study) -> Section:
    rows = sorted(study.rows("cards"), key=lambda row: -(row["points"].value or 0))
    colours = {"resources": figures.VERMILION, "spells": figures.BLUE}
    dots = [Point(row["name"], row["points"], colours[row["deck"]]) for row in rows]
    cells = [
        [
            Cell(row["name"], _marked(row, row["effect"]), colour=dot.colour),
            points_cell(row["value"]),
            signed_cell(row["points"], 2),
            count_cell(row["copies"]),
        ]
        for dot, row in zip(dots, rows, strict=True)
    ]
    figure = figures.gaps(dots, None, "Ordning Points", "Resources are orange, and spells blue.")
    table = Table(["Card", "Win rate", "Ordning Points", "Copies"], cells)
    return Section(
        "cards", "Resources and spells", "What a further copy at the start adds for the average race.", [figure, table]
    )
