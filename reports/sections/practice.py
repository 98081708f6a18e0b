"""What a network that has practised on single deals makes of the pieces that looked too weak."""

from collections.abc import Collection

from analysis.stats.wording import points
from analysis.store.folder import Study
from analysis.studies.pieces.practice import TABLE, UNITS
from analysis.studies.pieces.trials import piece_subject
from analysis.studies.robustness import DEPENDS
from reports.html.page import Cell, Finding, Table, count_cell, points_cell
from reports.sections.methods import Method
from reports.sections.parts import ranked
from simcore.problems import listing, some_of

NAMED = 6


def findings(study: Study, anchor: str) -> list[Finding]:
    """On the pieces whose verdict was withdrawn."""
    if not (rows := ranked(study.rows(TABLE, withdrawn=True), "value")):
        return []
    names, them = some_of(list(map(piece_subject, rows)), NAMED), "them" if rows[1:] else "it"
    headline = f"The main bot makes little of {names}, but a bot that has practised on one set-up can use {them}."
    added = listing([f"{piece_subject(row)} adds {points(row['value'])}" for row in rows[:NAMED]])
    detail = f"Over the set-ups that were practised, {added} to the chance of a win. Other values may be too low too."
    return [Finding(headline, detail, anchor, bots=DEPENDS)]


def at_their_best(study: Study, names: Collection[str]) -> str:
    """A sentence on those of these pieces that are clearly above the tolerance in some deal, or nothing."""
    rows = (row for row in ranked(study.rows(TABLE), "highest") if piece_subject(row) in names)
    above = [row for row in rows if (row["highest"].low or 0) > study.head.tolerance / 100]
    best = listing([f"{piece_subject(row)} {points(row['highest'])}" for row in above[:NAMED]])
    return f"A bot that practises on one set-up of the game can get more there, at best: {best}." if above else ""


def table(study: Study) -> Table | None:
    cells = [
        [Cell(piece_subject(row)), count_cell(row["deals"]), *(points_cell(row[column]) for column in UNITS)]
        for row in ranked(study.rows(TABLE), "value")
    ]
    headings = [study.setup.data.about.piece_noun.capitalize(), "Set-ups practised", "Mean value", "Highest value"]
    return Table(headings, cells, "Those that looked too weak, to a bot that has practised.") if cells else None


def methods(study: Study) -> list[Method]:
    noun = study.setup.data.about.piece_noun
    method = (
        "Practice",
        f"The bot is trained further on one set-up of the game, with the same {noun}s every time. A {noun} is not "
        "called too weak if its mean value over a few such set-ups is clearly above the tolerance.",
        f"The set-ups are picked for their weak {noun}s, so it is no value for all games.",
    )
    return [method] * bool(study.rows(TABLE))
