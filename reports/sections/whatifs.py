"""A what-if's findings, and a section for each variant."""

from analysis.experiments.whatifs import MOVES
from analysis.store.folder import Study
from analysis.store.results import NUMBER, Row
from analysis.training.adapting import ADAPTED, AS_BEFORE
from reports.html import figures
from reports.html.figures import Point
from reports.html.page import Cell, Finding, Page, Section, Table, points_cell, signed_cell, unit_cell
from reports.sections.sentences import (
    capital,
    measured,
    metric_name,
    noteworthy,
    of_groups,
    of_variant,
    saving,
    variant_name,
)
from simcore.runs.caps import UNJUDGED

MOST_DRAWN, MOST_FIGURES = 14, 12  # rows of a figure, and variants that get one and a table of everything
BRIEFLY = {"win_when_loyal": "loyal", "at_its_price": "at price", "pick_rate": "picks"}
LUCK = "The intervals of the adapted players leave out the luck of training, which can move a win rate by 1% or 2%."


def add_to(page: Page, stored: Study) -> None:
    variants = stored.rows("variants")
    for number, variant in enumerate(variants, 1):
        headline, detail = of_variant(stored, variant)
        page.findings.append(
            Finding(
                f"{variant_name(stored, variant)}: {headline}",
                detail,
                f"variant-{number}",
                variant["outcome"] in (MOVES, UNJUDGED),
            )
        )
        page.sections.append(_section(stored, variant, f"variant-{number}", len(variants) <= MOST_FIGURES))
    page.findings += [
        Finding(line, "No figure of theirs differs by more than chance.", "assumptions") for line in of_groups(stored)
    ]
    page.assumptions += [
        "Each variant and the baseline are played on the same deals, and the variance saved is against separate ones.",
        "A figure has moved if its change is beyond chance, allowing for the number of figures. The main "
        f"figures were played to \u00b1{stored.head.precision:g}%.",
        LUCK
        if stored.rows("metrics", players=ADAPTED)
        else "The bots were not retrained for the variants. --adapt does that.",
    ]


def _label(row: Row) -> str:
    """A name that keeps its measure when it is cut to fit."""
    measure = str(BRIEFLY.get(row["measure"], row["measure"]))
    return capital(f"{figures.short(row['subject'], 16)}: {measure}" if row["subject"] else measure)


def change_cell(row: Row | None) -> Cell:
    if row is None:
        return Cell("", numeric=True)
    return signed_cell(row["change"], 2) if row["unit"] == NUMBER else points_cell(row["change"])


def _section(stored: Study, variant: Row, anchor: str, in_full: bool) -> Section:
    noted, earlier = noteworthy(stored, variant)
    edits = [[Cell(row["name"]), Cell(row["change"])] for row in stored.rows("edits", variant=variant["variant"])]
    dots = []
    for row in [row for row in noted if row["unit"] != NUMBER][:MOST_DRAWN]:
        dots.append(Point(_label(row), row["change"].scaled(100), figures.BLUE if row["moved"] else figures.GREY))
        dots += (
            [Point("as before", earlier[row["metric"]]["change"].scaled(100), figures.ORANGE)]
            if row["metric"] in earlier
            else []
        )
    caption = "Blue has clearly moved." + " Orange is the row above with the players as before." * bool(earlier)
    cells = [
        [
            Cell(metric_name(row), row["group"]),
            *(unit_cell(row[side], row["unit"]) for side in ("before", "after")),
            *([change_cell(earlier.get(row["metric"]))] * bool(earlier)),
            change_cell(row),
            Cell("moved" * row["moved"], row["verdict"] and f"then {row['verdict']}", alert=True),
            Cell(saving(row), order=row["variance_saved"], numeric=True),
        ]
        for row in (measured(stored, variant)[0] if in_full and noted else noted[:MOST_DRAWN])
    ]
    changes = [f"Change, {AS_BEFORE}", f"Change, {ADAPTED}"] if earlier else ["Change"]
    blocks = [
        figures.gaps(dots, None, "Change (%)", caption) if in_full else None,
        Table(["Edit", "Change"], edits) if edits else None,
        Table(["Figure", "Before", "After", *changes, "Clearly", "Variance saved"], cells, wide=True)
        if cells
        else None,
    ]
    return Section(
        anchor,
        capital(variant_name(stored, variant)),
        "Largest first. Inside and outside are of the tolerance." * bool(cells),
        blocks,
    )
