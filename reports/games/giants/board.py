"""A map of regions: who holds each, and how much is fought over it."""

import math
import textwrap
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from matplotlib.patches import Circle, Patch, Wedge

from reports.html.figures import BAND, GREY, INK, chart
from reports.html.page import Figure

RADIUS = 3.6
LABEL_WIDTH = 11


class Place(NamedTuple):
    name: str
    x: int | None  # from 0 in the west to 100
    y: int | None  # from 0 in the north
    borders: Sequence[str]


def _positions(places: Sequence[Place]) -> dict[str, tuple[float, float]]:
    """A map in which some region has no position is drawn as a ring."""
    given = {
        place.name: (float(place.x), float(place.y)) for place in places if place.x is not None and place.y is not None
    }
    turn = 2 * math.pi / len(places)
    ring = {
        place.name: (50 + 46 * math.sin(turn * at), 50 - 46 * math.cos(turn * at)) for at, place in enumerate(places)
    }
    return given if len(given) == len(places) else ring


def board(
    places: Sequence[Place],
    caption: str,
    shares: Mapping[str, Mapping[str, float]] | None = None,
    colours: Mapping[str, str] | None = None,
    amounts: Mapping[str, float] | None = None,
    colour: str = INK,
) -> Figure | None:
    """Each region as a pie of `shares` in `colours`, or as a disc whose area is its amount."""
    positions = _positions(places)
    with chart(caption, 5.5) as drawing:
        axes = drawing.axes
        for place in places:
            x, y = positions[place.name]
            for other in place.borders:
                axes.plot([x, positions[other][0]], [y, positions[other][1]], color="#c3ccd5", linewidth=0.8, zorder=1)
            label = textwrap.fill(place.name, LABEL_WIDTH, max_lines=2, placeholder="\u2026")
            backing = {"facecolor": "white", "edgecolor": "none", "pad": 0.4, "alpha": 0.8}
            axes.text(x, y + RADIUS + 0.8, label, ha="center", va="top", size=7.5, linespacing=0.95, bbox=backing)
            if amounts:
                radius = 1.2 * RADIUS * math.sqrt(amounts[place.name] / (max(amounts.values()) or 1))
                axes.add_patch(Circle((x, y), max(radius, 0.4), color=colour, zorder=2))
            elif shares and colours:
                axes.add_patch(Circle((x, y), RADIUS, facecolor=BAND, edgecolor=GREY, linewidth=0.5, zorder=2))
                start = -90.0
                for holder, share in shares[place.name].items():
                    axes.add_patch(
                        Wedge((x, y), RADIUS, start, start + 360 * share, facecolor=colours[holder], zorder=3)
                    )
                    start += 360 * share
        if colours:
            handles = [Patch(color=fill, label=name.capitalize()) for name, fill in [*colours.items(), ("empty", BAND)]]
            axes.legend(handles=handles, ncols=4, loc="lower center", bbox_to_anchor=(0.5, 1), columnspacing=1)
        axes.set(xlim=(-4, 104), ylim=(106, -2), aspect="equal")
        axes.set_axis_off()
    return drawing.figure
