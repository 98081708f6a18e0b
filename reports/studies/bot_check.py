"""The check on how well the bot plays a designer's cards."""

from analysis.ledger import Row
from analysis.stored import Study
from analysis.studies.ascension.bot_check import MISPLAYED, MUCH, PLAIN, TABLE, WITHHELD, remark_on
from reports.page import Cell, Finding, Page, Section, Table, percent_cell, signed_cell

LEAD = (
    "A card's value is only as good as the bot's play of it. Each of your cards was given to a player in their first "
    "turn. Used is the share of the turns in which they took an option that it gave them. The same games were played "
    "by a bot that searches ahead. If that bot clearly gets more from the card, by {much:.0f} honor or more, the card "
    "gets no price. When buying, the bot judges most cards by their text. Where it could not, the card's worth was "
    "measured first."
)


def add_to(page: Page, study: Study) -> None:
    rows = sorted(study.rows(TABLE), key=lambda row: (row["outcome"] != MISPLAYED, row["outcome"] == PLAIN))
    page.findings += [
        Finding(f"Your {row['name']} gets no price, since the bot plays it badly.", row["advice"], "bot-check", True)
        for row in study.rows("cards", verdict=WITHHELD)
    ]
    if any(row["outcome"] != PLAIN for row in rows):
        table = Table(["Card", "Check", "Used", "Honor gained by searching", "Judged by"], list(map(_cells, rows)))
        page.sections.append(Section("bot-check", "How well the bot plays your cards", LEAD.format(much=MUCH), [table]))


def _cells(row: Row) -> list[Cell]:
    blank = Cell("", numeric=True)
    return [
        Cell(row["name"]),
        Cell(row["outcome"], remark_on(row), alert=row["outcome"] == MISPLAYED),
        percent_cell(row["used"]) if row["used"].value is not None else blank,
        signed_cell(row["search_gain"]) if row["search_gain"].n else blank,
        Cell("measurement" if row["measured"] else "its text"),
    ]
