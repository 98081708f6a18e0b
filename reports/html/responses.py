"""Charts of a response to one value or two."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axis import Axis
from matplotlib.patches import Rectangle

from reports.html.figures import BAND, GREEN, GREY, INK, Point, chart, draw_line, short
from reports.html.page import Figure

MOST_TICKS, MOST_LABELLED = 12, 100
DARKEST = 5  # tolerances


def _ticks(axis: Axis, values: Sequence[Any], places: Sequence[float], tilt: bool) -> None:
    step = -(-len(values) // MOST_TICKS)
    labels = [short(str(value)) for value in values[::step]]
    slanted = {"rotation": 30, "ha": "right"} if tilt and sum(map(len, labels)) > 45 else {}
    axis.set_ticks(places[::step], labels, **slanted)  # type: ignore[arg-type]


def response(
    values: Sequence[Any],
    series: Mapping[str, Sequence[Point]],
    inside: Sequence[bool],
    tolerance: float,
    x_label: str,
    y_label: str,
    caption: str,
) -> Figure | None:
    """Each series has a point for each value. Values that are not numbers are spaced evenly."""
    if not any(point.estimate.n for points in series.values() for point in points):
        return None
    places = list(values if all(isinstance(value, int) for value in values) else range(len(values)))
    reach = min(np.diff(places), default=1) / 2
    with chart(caption, 3.3) as drawing:
        axes = drawing.axes
        lowest = min(point.estimate.value or 0 for points in series.values() for point in points)
        axes.axhspan(-tolerance * (lowest < 0), tolerance, color=BAND, linewidth=0)
        axes.axhline(0, color=GREY, linewidth=1, linestyle="--")
        for place in np.compress(inside, places):
            axes.axvspan(place - reach, place + reach, color=GREEN, alpha=0.18, linewidth=0)
        for name, points in series.items():
            if known := [point._replace(x=x) for point, x in zip(points, places, strict=True) if point.estimate.n]:
                draw_line(axes, known, " " + short(name))  # a legend leaves out a name that starts with _
        _ticks(axes.xaxis, values, places, tilt=True)
        axes.set(xlabel=short(x_label, 60), ylabel=y_label)
        axes.legend(ncols=3, loc="lower center", bbox_to_anchor=(0.5, 1), columnspacing=1)
    return drawing.figure


def heat_map(
    xs: Sequence[Any],
    ys: Sequence[Any],
    cells: Mapping[Any, tuple[float, str, bool]],
    x_label: str,
    y_label: str,
    caption: str,
) -> Figure | None:
    """A cell has its distance in tolerances, a label, and whether it is inside."""
    if not cells:
        return None
    with chart(caption, 1.3 + 0.35 * min(len(ys), 10)) as drawing:
        axes = drawing.axes
        distances = [[cells.get((x, y), [np.nan])[0] for x in xs] for y in ys]
        darkest = max(DARKEST, *(cell[0] for cell in cells.values()))
        axes.pcolormesh(
            np.arange(len(xs)), np.arange(len(ys)), distances, cmap="Oranges", vmin=0, vmax=darkest, shading="nearest"
        )
        for (x, y), (distance, label, inside) in cells.items():
            column, row = xs.index(x), ys.index(y)
            if len(xs) <= MOST_TICKS and len(cells) <= MOST_LABELLED:
                axes.text(
                    column,
                    row,
                    label,
                    ha="center",
                    va="center",
                    size=8,
                    color="white" if distance > 0.6 * darkest else INK,
                )
            if inside:
                axes.add_patch(
                    Rectangle((column - 0.46, row - 0.44), 0.92, 0.88, fill=False, edgecolor=GREEN, linewidth=2)
                )
        _ticks(axes.xaxis, xs, range(len(xs)), tilt=True)
        _ticks(axes.yaxis, ys, range(len(ys)), tilt=False)
        axes.set(xlabel=short(x_label, 60), ylabel=short(y_label, 36))
    return drawing.figure
