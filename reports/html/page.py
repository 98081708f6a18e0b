"""What a report is made of, and its rendering. Every string here is text, and the template escapes it."""

import html
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from analysis.stats.estimates import Estimate
from analysis.stats.wording import PARTS, number_parts, signed_parts
from analysis.store.results import POINTS, RATE, Row
from simcore.inputs.files import save

GENERATOR = '<meta name="generator" content="evenhand">'  # as the template has it
SVG_TEXT = re.compile(r"(?<=>)[^<>]+(?=</text>)")


@dataclass(frozen=True)
class Cell:
    text: str
    detail: str = ""  # in small type below
    order: float | None = None  # for sorting; a cell without one sorts by its text
    colour: str = ""  # of a dot before the text
    hint: str = ""
    numeric: bool = False
    shade: float = 0  # of its background, from -1 (orange) to 1 (blue)
    alert: bool = False
    tag: str = ""  # a word in a box after the text


def count_cell(count: int) -> Cell:
    return Cell(f"{count:,}", order=count, numeric=True)


def _estimate_cell(estimate: Estimate, parts: tuple[str, str]) -> Cell:
    return Cell(*parts, order=estimate.value, hint=f"n = {estimate.n:,}", numeric=True)


def unit_cell(estimate: Estimate, unit: str) -> Cell:
    return _estimate_cell(estimate, PARTS[unit](estimate))


def percent_cell(estimate: Estimate) -> Cell:
    return unit_cell(estimate, RATE)


def points_cell(estimate: Estimate) -> Cell:
    return unit_cell(estimate, POINTS)


def number_cell(estimate: Estimate, decimals: int = 1) -> Cell:
    return _estimate_cell(estimate, number_parts(estimate, decimals))


def signed_cell(estimate: Estimate, decimals: int = 1) -> Cell:
    return _estimate_cell(estimate, signed_parts(estimate, decimals))


def shaded(cell: Cell, centre: float, reach: float) -> Cell:
    return cell if cell.order is None else replace(cell, shade=min(max((cell.order - centre) / reach, -1), 1))


@dataclass(frozen=True)
class Table:
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    caption: str = ""
    wide: bool = False  # it takes the page's width, and a long one gets a filter
    prose: bool = False  # its cells are sentences, which a phone shows one under the other
    folded: bool = False  # it is for looking things up, and stays shut until the reader opens it


@dataclass(frozen=True)
class Figure:
    svg: Markup
    caption: str


@dataclass(frozen=True)
class Example:
    """A game worth reading."""

    anchor: str
    kind: str
    title: str
    command: str
    lines: Sequence[str]


@dataclass(frozen=True)
class Section:
    anchor: str
    title: str
    lead: str
    blocks: Sequence[Figure | Table | None] = ()
    commands: Sequence[str] = ()
    examples: Sequence[Example] = ()
    findings: "Sequence[Finding]" = ()


@dataclass(frozen=True)
class Finding:
    headline: str
    detail: str
    anchor: str
    alert: bool = False
    bots: str = ""  # its mark: whether it holds under other bots, and other values for the stand-ins
    examples: Sequence[Example] = ()
    size: float = 0  # of an imbalance, in win rate
    minor: bool = False  # it is of interest, and no part of the opening


@dataclass(frozen=True)
class Change:
    what: str
    why: Sequence[Finding]
    effect: str
    edits: Sequence[Row] = ()  # each with a path, and the old and new value
    predictions: Sequence[Row] = ()


@dataclass(frozen=True)
class Group:
    """A part of a page's opening."""

    title: str
    lead: str = ""
    changes: Sequence[Change] = ()
    findings: Sequence[Finding] = ()
    table: Table | None = None
    under: bool = False  # it is a part of the group before


@dataclass
class Page:
    title: str
    subtitle: str
    kind: str = "Balance report"
    notices: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)
    not_modelled: list[str] = field(default_factory=list)
    differences: Table | None = None  # from the built-in game
    commands: list[str] = field(default_factory=list)
    credit: str = ""
    key: str = ""  # to the opening, at its end
    changes: list[Change] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)
    wording: Callable[[str], str] = str  # the game's own, which all of its text is put in as it is rendered

    @property
    def opening(self) -> list[Group]:
        return self.groups or [Group("Findings", findings=self.findings)]

    def html(self) -> str:
        loader = FileSystemLoader(Path(__file__).with_name("templates"))
        environment = Environment(
            loader=loader,
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            finalize=self._worded,
        )
        return environment.get_template("report.html").render(page=self)

    def _worded(self, value: object) -> object:
        if self.wording is str or not isinstance(value, str):
            return value
        if not isinstance(value, Markup):
            return self.wording(value)
        if not value.startswith("<svg"):
            return value
        return Markup(SVG_TEXT.sub(lambda found: escape(self.wording(html.unescape(found[0]))), str(value)))

    def write(self, path: Path) -> None:
        save(path, self.html().encode())
