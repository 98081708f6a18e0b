"""Charts as inline SVG, each with its intervals."""

import io
import math
import re
import warnings
from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from statistics import fmean
from typing import Any, NamedTuple, cast

import matplotlib as mpl
import matplotlib.figure
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.ft2font import LoadFlags
from matplotlib.ticker import MaxNLocator, PercentFormatter

from analysis.stats.estimates import Estimate
from reports.html.page import Figure

# Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
BLUE, GREEN, ORANGE, PURPLE, SKY, VERMILION = "#0072b2", "#009e73", "#e69f00", "#cc79a7", "#56b4e9", "#d55e00"
INK, GREY, BAND = "#1f2933", "#7b8794", "#e4ebf1"

WIDTH = 5.0  # inches; narrow enough that a phone does not shrink the type
LONGEST_LABEL = 26
LETTER, SQUARE = 0.55, 1.15  # ems
LABEL_BOX = {"facecolor": "white", "alpha": 0.75, "linewidth": 0, "pad": 0.5}
STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "text.parse_math": False,  # a card may have a $ in its name
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.axisbelow": True,
    "grid.color": BAND,
    "legend.frameon": False,
    "legend.fontsize": 9,
    **dict.fromkeys(["text.color", "axes.labelcolor", "xtick.color", "ytick.color"], INK),
}


class Point(NamedTuple):
    label: str
    estimate: Estimate
    colour: str = INK
    x: float = 0


@dataclass
class Chart:
    axes: Axes
    figure: Figure | None = None


@contextmanager
def chart(caption: str, height: float) -> Iterator[Chart]:
    """Axes to draw on, which become `Chart.figure` afterwards."""
    # The browser draws the text, so a glyph that matplotlib's font lacks is no loss.
    with mpl.rc_context(STYLE | {"svg.hashsalt": caption}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")
        canvas = matplotlib.figure.Figure(figsize=(WIDTH, height), layout="constrained")
        drawing = Chart(canvas.add_subplot())
        yield drawing
        text = io.StringIO()
        canvas.savefig(text, format="svg", metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"]))
    svg = text.getvalue()[text.getvalue().index("<svg") :]
    # Each figure numbers its groups from 1, and a page must not repeat an id.
    drawing.figure = Figure(Markup(re.sub(r'<g id="[^"]*"', "<g", svg)), caption)


def _known(points: Sequence[Point]) -> list[Point]:
    return [point for point in points if point.estimate.value is not None]


def _columns(points: Sequence[Point]) -> tuple[list[float], list[float], list[float]]:
    """Values, lows and highs. An estimate without an interval is drawn as a bare point."""
    values = [point.estimate.value or 0.0 for point in points]
    lows, highs = (
        [value if bound is None else bound for value, bound in zip(values, bounds, strict=True)]
        for bounds in ([point.estimate.low for point in points], [point.estimate.high for point in points])
    )
    return values, lows, highs


def short(label: str, longest: int = LONGEST_LABEL) -> str:
    """Cut to the width of so many average letters."""
    ends = list(accumulate(map(_width, label[: 4 * longest])))
    kept = bisect(ends, longest * LETTER)
    return label if kept == len(label) else label[: kept - 1] + "\u2026"


@cache
def _width(letter: str) -> float:
    """In ems. The browser draws what matplotlib's font lacks, and the layout takes that as a square."""
    font = get_font(findfont(FontProperties()))
    if not font.get_char_index(ord(letter)):
        return SQUARE
    return font.load_char(ord(letter), LoadFlags.NO_SCALE).horiAdvance / font.units_per_EM


@contextmanager
def _dots(points: Sequence[Point], centre: float, tolerance: float | None, caption: str) -> Iterator[Chart]:
    """A dot and its interval for each row, against a dashed line in a band."""
    values, lows, highs = _columns(points)
    rows, colours = range(len(points)), [point.colour for point in points]
    with chart(caption, 1.0 + (0.36 if len(points) < 10 else 0.24) * len(points)) as drawing:
        axes = drawing.axes
        if tolerance is not None:
            axes.axvspan(centre - tolerance, centre + tolerance, color=BAND, linewidth=0)
        axes.axvline(centre, color=GREY, linewidth=1, linestyle="--")
        axes.hlines(rows, lows, highs, colors=colours, linewidth=2)
        axes.scatter(values, rows, color=colours, s=42 if len(points) < 10 else 26, zorder=3, clip_on=False)
        axes.set_ylim(len(points) - 0.4, -0.6)
        axes.set_yticks(rows, [short(point.label) for point in points])
        axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        yield drawing


def win_rates(points: Sequence[Point], fair: float, tolerance: float | None, caption: str) -> Figure | None:
    if not (points := _known(points)):
        return None
    _, lows, highs = _columns(points)
    with _dots(points, fair, tolerance, caption) as drawing:
        reach = 1.25 * max(0.02, tolerance or 0, *(abs(bound - fair) for bound in lows + highs))
        drawing.axes.set(xlim=(max(fair - reach, 0), min(fair + reach, 1)), xlabel="Win rate")
        drawing.axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return drawing.figure


def gaps(points: Sequence[Point], tolerance: float | None, label: str, caption: str) -> Figure | None:
    """Differences to either side of 0. Rates are to be scaled to percent first."""
    if not (points := _known(points)):
        return None
    with _dots(points, 0, tolerance, caption) as drawing:
        drawing.axes.set_xlabel(label)
        drawing.axes.xaxis.set_major_formatter(_signed)
        drawing.axes.grid(axis="y")
    return drawing.figure


def amounts(points: Sequence[Point], label: str, caption: str) -> Figure | None:
    """Plain numbers, around their mean."""
    if not (points := _known(points)):
        return None
    with _dots(points, fmean(_columns(points)[0]), None, caption) as drawing:
        drawing.axes.set_xlabel(label)
        drawing.axes.grid(axis="y")
    return drawing.figure


def _signed(value: float, _: object) -> str:
    return f"{value:+g}".replace("-", "\u2212") if abs(value) > 1e-9 else "0"


def rates_along(points: Sequence[Point], fair: float, x_label: str, y_label: str, caption: str) -> Figure | None:
    """A rate against a share, such as that of the game which has been played."""
    if not (points := _known(points)):
        return None
    with chart(caption, 2.7) as drawing:
        axes = drawing.axes
        draw_line(axes, points, "")
        axes.axhline(fair, color=GREY, linewidth=1, linestyle="--")
        axes.set(xlabel=x_label, ylabel=y_label, xlim=0, ylim=0)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
            axis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.grid(axis="y")
    return drawing.figure


def draw_line(axes: Axes, points: Sequence[Point], name: str, marker: str = ".") -> None:
    values, lows, highs = _columns(points)
    places, colour = [point.x for point in points], points[0].colour
    axes.fill_between(places, lows, highs, color=colour, alpha=0.25, linewidth=0)
    axes.plot(places, values, color=colour, marker=marker, label=name)


def around_lines(
    series: Mapping[str, Sequence[Point]], points: Sequence[Point], x_label: str, y_label: str, caption: str
) -> Figure | None:
    """Dots around the lines that they are judged by. A dot that has a label is named."""
    if not (points := _known(points)):
        return None
    values, lows, highs = _columns(points)
    places, colours = [point.x for point in points], [point.colour for point in points]
    with chart(caption, 3.4) as drawing:
        axes = drawing.axes
        for name, line in series.items():
            draw_line(axes, line, name, marker="")
        axes.vlines(places, lows, highs, colors=colours, linewidth=1)
        axes.scatter(places, values, color=colours, s=22, zorder=3)
        axes.set(xlabel=x_label, ylabel=y_label)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        _name_dots(axes, [(value, point.x, point.label) for value, point in zip(values, points, strict=True)])
        if series:
            axes.legend(ncols=3, loc="lower center", bbox_to_anchor=(0.5, 1), columnspacing=1)
    return drawing.figure


def _name_dots(axes: Axes, dots: Sequence[tuple[float, float, str]]) -> None:
    """Beside each dot, and higher up with a line to it if another name is in the way."""
    (bottom, top), middle, taken = axes.get_ylim(), sum(axes.get_xlim()) / 2, -math.inf
    for value, place, label in sorted(dot for dot in dots if dot[2]):
        taken, sign = max(value, taken + 0.065 * (top - bottom)), -1 if place > middle else 1
        at, arrow = (place + sign * 0.08 * (middle - axes.get_xlim()[0]), taken), {"arrowstyle": "-", "color": GREY}
        side = {
            "ha": "left" if sign > 0 else "right",
            "va": "center",
            "arrowprops": arrow | {"relpos": (sign < 0, 0.5)},
        }
        axes.annotate(short(label), (place, value), at, size=9, bbox=LABEL_BOX, **cast(Any, side))


def shares(points: Sequence[Point], x_label: str, y_label: str, caption: str) -> Figure | None:
    """A bar and its interval at each whole number."""
    if not (points := _known(points)):
        return None
    values, lows, highs = _columns(points)
    places = [point.x for point in points]
    with chart(caption, 2.7) as drawing:
        axes = drawing.axes
        axes.bar(places, values, color=SKY, width=0.85)
        axes.vlines(places, lows, highs, color=INK, linewidth=1)
        axes.set(xlabel=x_label, ylabel=y_label)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.grid(axis="y")
    return drawing.figure


def lines(series: Mapping[str, Sequence[Point]], x_label: str, y_label: str, caption: str) -> Figure | None:
    """A line for each series, in a band of its intervals."""
    if not (series := {name: known for name, points in series.items() if (known := _known(points))}):
        return None
    with chart(caption, 2.9) as drawing:
        axes = drawing.axes
        for name, points in series.items():
            draw_line(axes, points, name)
        axes.set(xlabel=x_label, ylabel=y_label)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        axes.grid(axis="y")
        axes.legend()
    return drawing.figure


def scatter(
    series: Mapping[str, Sequence[Point]], fair: float | None, x_label: str, y_label: str, caption: str
) -> Figure | None:
    """Rates against a whole number, the series side by side. The highest and the lowest are named."""
    if not (series := {name: known for name, points in series.items() if (known := _known(points))}):
        return None
    with chart(caption, 3.8) as drawing:
        axes, placed = drawing.axes, list[tuple[float, float, str]]()
        if fair is not None:
            axes.axhline(fair, color=GREY, linewidth=1, linestyle="--")
        for index, (name, points) in enumerate(series.items()):
            values, lows, highs = _columns(points)
            places = [point.x + 0.12 * (index - (len(series) - 1) / 2) for point in points]
            axes.vlines(places, lows, highs, color=points[0].colour, linewidth=1)
            axes.scatter(places, values, color=points[0].colour, marker="osD^vPX"[index % 7], s=22, label=name)
            placed += zip(values, places, (point.label for point in points), strict=True)
        for (value, place, label), lift in ((max(placed), 6), (min(placed), -13)):
            side = "right" if place > sum(axes.get_xlim()) / 2 else "left"
            axes.annotate(short(label), (place, value), (0, lift), textcoords="offset points", ha=side, size=9)
        low, high = axes.get_ylim()
        margin = max(0.1 * (high - low), 0.03)
        axes.set_ylim(low - margin, high + margin)
        axes.set(xlabel=x_label, ylabel=y_label)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.legend(ncols=4, loc="lower center", bbox_to_anchor=(0.5, 1), columnspacing=1, handletextpad=0.1)
    return drawing.figure
