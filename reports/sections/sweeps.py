"""A sweep's curve or heat map."""

from collections.abc import Sequence
from itertools import cycle

from analysis.store.folder import Study
from analysis.store.results import NUMBER, POINTS, RATE, Row
from analysis.training.adapting import ADAPTED, AS_BEFORE
from reports.html import figures
from reports.html.figures import Point
from reports.html.page import (
    Cell,
    Figure,
    Finding,
    Page,
    Section,
    Table,
    number_cell,
    points_cell,
    signed_cell,
    unit_cell,
)
from reports.html.responses import heat_map, response
from reports.sections.sentences import capital, gauge_name, of_sweep, several_counts
from reports.sections.whatifs import LUCK

AXES = {
    RATE: "Win rate above its aim (%)",
    POINTS: "Win chance above the cost curve (%)",
    NUMBER: "Rounds from the aim",
}
PALETTE = (figures.BLUE, figures.PURPLE, figures.VERMILION, figures.SKY, figures.GREEN, figures.ORANGE)


def add_to(page: Page, stored: Study) -> None:
    axes, points = stored.rows("axes"), stored.rows("points")
    page.findings.append(Finding(*of_sweep(stored), "response", all(row["verdict"] != "inside" for row in points)))
    keys, several = "xy"[: len(axes)], several_counts(stored)
    cells = [
        [
            *(_value_cell(row[key]) for key in keys),
            Cell(row["verdict"]),
            Cell(gauge_name(row, several)),
            gap_cell(row),
            number_cell(row["rounds"]),
        ]
        for row in points
    ]
    headings = [axis["path"] for axis in axes]
    adapted = "verdict_as_before" in points[0]
    columns = {capital(AS_BEFORE): "as_before", capital(ADAPTED): "estimate"} if adapted else {"Figure": "estimate"}
    page.assumptions.append(LUCK if adapted else "The bots were not retrained for each value. --adapt does that.")
    details = [
        [
            *(_value_cell(row[key]) for key in keys),
            Cell(gauge_name(row, several)),
            *(unit_cell(row[column], row["unit"]) for column in columns.values()),
            Cell(row["verdict"]),
        ]
        for row in stored.rows("gauges")
    ]
    blocks: list[Figure | Table | None] = [*(_curves(stored) if len(axes) == 1 else [_heat_map(axes, points)])]
    blocks.append(Table([*headings, "Tolerance", "Furthest out", "From its aim", "Rounds"], cells, wide=True))
    lead = (
        " ".join(f"The baseline has {axis['path']} = {axis['now']}." for axis in axes)
        + " All values are played on the same deals."
    )
    page.sections += [
        Section("response", "The response", lead, blocks),
        Section("gauges", "Every figure", "", [Table([*headings, "Of", *columns, "Tolerance"], details, wide=True)]),
    ]


def gap_cell(row: Row) -> Cell:
    return signed_cell(row["gap"]) if row["unit"] == NUMBER else points_cell(row["gap"])


def _value_cell(value: int | str) -> Cell:
    return Cell(str(value), order=value, numeric=True) if isinstance(value, int) else Cell(value)


def _curves(stored: Study) -> list[Figure | None]:
    values, several = [row["x"] for row in stored.rows("points")], several_counts(stored)
    inside, curves = [row["verdict"] == "inside" for row in stored.rows("points")], []
    for unit, label in AXES.items():
        rows, scale = stored.rows("gauges", unit=unit), 1 if unit == NUMBER else 100
        names = list(dict.fromkeys(gauge_name(row, several) for row in rows))[: len(PALETTE) * 2]
        series = {
            name: [
                Point("", row["estimate"].shifted(-row["aim"]).scaled(scale), colour)
                for row in rows
                if gauge_name(row, several) == name
            ]
            for name, colour in zip(names, cycle(PALETTE), strict=False)
        }
        if rows:
            caption = "The grey band is the tolerance, and the green marks the values that meet it."
            curves.append(
                response(
                    values, series, inside, scale * rows[0]["tolerance"], stored.rows("axes")[0]["path"], label, caption
                )
            )
    return curves


def _heat_map(axes: Sequence[Row], points: Sequence[Row]) -> Figure | None:
    cells = {
        (row["x"], row["y"]): (
            row["tolerances"],
            f"{row['gap'].value * (1 if row['unit'] == NUMBER else 100):+.1f}",
            row["verdict"] == "inside",
        )
        for row in points
        if row["tolerances"] is not None
    }
    xs, ys = (list(dict.fromkeys(row[key] for row in points)) for key in "xy")
    caption = "How far the furthest figure is from its aim; darker is further. A green frame meets the tolerance."
    return heat_map(xs, ys, cells, axes[0]["path"], axes[1]["path"], caption)
