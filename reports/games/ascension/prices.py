"""The section on Ascension's prices."""

from dataclasses import replace

from analysis.games.ascension.study.advice import advice_on
from analysis.games.ascension.study.curves import FEWEST_CARDS, FEWEST_COSTS
from analysis.games.ascension.study.prices import HALF, MISPRICED, TOO_FEW
from analysis.stats.estimates import Estimate
from analysis.stats.wording import fair_cost_parts
from analysis.store.folder import Study
from analysis.store.results import Row
from reports.games.ascension.advice import own_first
from reports.games.ascension.factions import card_colour, cost_cell, faction_of, text_of
from reports.html import figures
from reports.html.figures import Point
from reports.html.page import Cell, Figure, Page, Section, Table, count_cell, number_cell, percent_cell
from reports.sections.parts import verdict_cell

STAGE_COLOURS = {"early": figures.GREEN, "mid": figures.BLUE, "late": figures.VERMILION}
CURVES = {"Heroes and constructs": ("hero", "construct"), "Monsters": ("monster",)}
DRAWN = 20
WIDEST = 6  # costs from the fair one, beyond which a card is drawn at the edge
GAP_LABEL = "Fair cost, less the printed cost"


def add_to(page: Page, study: Study) -> None:
    rows = sorted(filter(on_sale, study.rows("cards")), key=own_first)
    judged = [row for row in rows if row["excess"].n and (row["copies"] or row["yours"])]
    dots = [Point(row["name"], gap_of(row), card_colour(row, study.setup.data)) for row in judged[:DRAWN]]
    dots.sort(key=lambda dot: -(dot.estimate.value or 0))
    caption = "Cards to the right of the band are cheap for what they do, and those to its left are dear."
    blocks: list[Figure | Table | None] = [figures.gaps(dots, HALF, GAP_LABEL, caption)]
    blocks += [_curve(study, title, [row for row in judged if row["kind"] in kinds]) for title, kinds in CURVES.items()]
    cells = [
        [
            card_cell(study, row, with_effect=True),
            verdict_cell(row),
            cost_cell(row),
            best_cost_cell(row),
            fair_cost_cell(row["fair_cost"]),
            count_cell(row["honor"]),
            unless_monster(row, number_cell(row["fair_honor"])),
            _advice_cell(row),
            Cell(row["kind"], faction_of(row)),
        ]
        for row in rows
    ]
    headings = ["Card", "Verdict", "Cost", "Cost to print", "Fair cost", "Honor", "Or fair honor", "Advice", "Type"]
    own = {"own"} if study.setup.data.is_own_game else {row.get("fitted_to") for row in study.rows("cost_curves")}
    against = (
        "built-in cards as printed" if "own" not in own else "game's other cards" if len(own) == 1 else "other cards"
    )
    lead = (
        f"A card's fair cost is the one at which it is as good a buy as a typical one of the {against}. It does not "
        "depend on the cost that the card has now. A card is mispriced only if another whole cost is clearly better. "
        "Printed honor is part of its value, so a card can also be mended by its honor."
    )
    if any(row["verdict"] == TOO_FEW for row in rows):
        lead += (
            f" It takes {FEWEST_CARDS} other cards of {FEWEST_COSTS} different costs, paid for in the same way, "
            "to price a card."
        )
    lead += " In a dual cost each power counts as a rune." * any(row["power_cost"] for row in rows)
    page.sections.append(Section("prices", "Prices", lead, [*blocks, Table(headings, cells, wide=True)]))


def gap_of(row: Row) -> Estimate:
    gap: Estimate = row["fair_cost"].shifted(-row["cost"]).clipped(WIDEST)
    return gap


def card_cell(study: Study, row: Row, with_effect: bool = False) -> Cell:
    detail = "Not in the game. " * (row["copies"] == 0) + text_of(row) * with_effect
    return Cell(
        row["name"], detail, colour=card_colour(row, study.setup.data), hint=text_of(row), tag="yours" * row["yours"]
    )


def on_sale(row: Row) -> bool:
    return any(row["kind"] in kinds for kinds in CURVES.values()) and row["pile"] in ("center", "supply")


def best_cost_cell(row: Row) -> Cell:
    return Cell("", numeric=True) if row["best_cost"] is None else count_cell(row["best_cost"])


def fair_cost_cell(estimate: Estimate) -> Cell:
    text, detail = fair_cost_parts(estimate)
    return replace(number_cell(estimate), text=text, detail=detail)


def unless_monster(row: Row, cell: Cell) -> Cell:
    """A monster has no printed honor."""
    return Cell("", numeric=True) if row["kind"] == "monster" else cell


def taken_cell(row: Row) -> Cell:
    """For a card that has no cost yet, at the cost to print."""
    blank = row["cost"] is None
    cell, extreme = (
        percent_cell(row["then_pick_rate" if blank else "pick_rate"]),
        row["then_taken" if blank else "taken"],
    )
    return replace(cell, detail=extreme or cell.detail)


def _advice_cell(row: Row) -> Cell:
    if not row["trial"] or not row["then_pick_rate"].n:
        return Cell(advice_on(row))
    trial = (
        f"Then worth {row['then_fair_cost'].value or 0:.1f}, and taken at {row['then_pick_rate'].value:.0%} of chances."
    )
    return Cell(advice_on(row), trial)


def _curve(study: Study, title: str, cards: list[Row]) -> Figure | None:
    """Most cards are taken between the two later stages."""
    named = [row for row in cards[:4] if row["verdict"] in MISPRICED]
    lines, dots = dict[str, list[Point]](), []
    for stage, name in (("mid", "Mid-game"), ("late", "Late")):
        curve, colour = study.rows("cost_curves", kind=CURVES[title][0], stage=stage), STAGE_COLOURS[stage]
        lines |= {name: [Point("", row["honor"], colour, row["cost"]) for row in curve]} if curve else {}
        dearest = max((row["cost"] for row in curve), default=0)
        for row in (row for row in cards if row["cost"] <= dearest + WIDEST):
            label = row["name"] * (row in named and (stage == "late") == (row["stage"] == "late"))
            cost = row["cost"] + row["power_cost"] + 0.12 * (stage == "late")
            dots.append(Point(label, row[f"honor_{stage}"], colour, cost))
    return figures.around_lines(lines, dots, "Cost", "Value in honor", f"{title}, each at two stages of the game.")
