"""What a report is made of, and its rendering. Every string here is text, and the template escapes it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from analysis.estimates import Estimate
from analysis.wording import number_parts, percent_parts


@dataclass(frozen=True)
class Cell:
    text: str
    detail: str = ""  # in small type below
    order: float | None = None  # for sorting; a cell without one sorts by its text
    colour: str = ""  # of a dot before the text
    hint: str = ""
    numeric: bool = False


def count_cell(count: int) -> Cell:
    return Cell(f"{count:,}", order=count, numeric=True)


def percent_cell(estimate: Estimate) -> Cell:
    return Cell(*percent_parts(estimate), order=estimate.value, hint=f"n = {estimate.n:,}", numeric=True)


def number_cell(estimate: Estimate, decimals: int = 1) -> Cell:
    return Cell(*number_parts(estimate, decimals), order=estimate.value, hint=f"n = {estimate.n:,}", numeric=True)


@dataclass(frozen=True)
class Table:
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    caption: str = ""
    wide: bool = False  # it takes the page's width, and a long one gets a filter


@dataclass(frozen=True)
class Figure:
    svg: Markup
    caption: str


@dataclass(frozen=True)
class Section:
    anchor: str
    title: str
    lead: str
    blocks: Sequence[Figure | Table | None] = ()
    commands: Sequence[str] = ()


@dataclass(frozen=True)
class Finding:
    headline: str
    detail: str
    anchor: str
    alert: bool = False


@dataclass
class Page:
    title: str
    subtitle: str
    notices: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)
    not_modelled: list[str] = field(default_factory=list)
    changes: Table | None = None
    commands: list[str] = field(default_factory=list)
    credit: str = ""

    def html(self) -> str:
        loader = FileSystemLoader(Path(__file__).with_name("templates"))
        environment = Environment(
            loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
        )
        return environment.get_template("report.html").render(page=self)
