"""How Ascension's factions and costs are shown on a page."""

from dataclasses import replace

from analysis.store.results import Row
from reports.html import figures
from reports.html.page import Cell, count_cell

COLOURS = {
    "enlightened": figures.BLUE,
    "lifebound": figures.GREEN,
    "mechana": figures.ORANGE,
    "void": figures.PURPLE,
}
SEVERAL = "several"
GROUPS = {"tied": "Tied for most", SEVERAL: "Several factions", "none": "No faction"}


def group_of(faction: str) -> str:
    return SEVERAL if "+" in faction else faction


def label_of(faction: str) -> str:
    return GROUPS.get(faction, faction.capitalize())


def colour_of(faction: str) -> str:
    return (COLOURS | {SEVERAL: figures.INK}).get(group_of(faction), figures.GREY)


def card_colour(card: Row) -> str:
    return colour_of(card["faction"])


def faction_of(card: Row) -> str:
    return "" if card["faction"] == "none" else str(card["faction"]).replace("+", ", ")


def further_cost(card: Row) -> str:
    """What follows the number of a cost that is not simply runes or power."""
    return "insight" if card["pile"] == "dream" else f"+ {card['power_cost']} power" if card.get("power_cost") else ""


def cost_cell(card: Row) -> Cell:
    cell = Cell("", numeric=True) if card["cost"] is None else count_cell(card["cost"])
    return replace(cell, detail=further_cost(card))


def cost_of(card: Row, number: str | None = None) -> str:
    return f"{number or card['cost']} {further_cost(card)}".rstrip()
