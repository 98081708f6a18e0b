"""A designer's own cards at the top of a report: what they do to the game, and how well the bot plays them."""

from analysis.experiments.metrics import OTHERS
from analysis.games.ascension.study.bot_check import MISPLAYED, MUCH, PLAIN, TABLE, WITHHELD, remark_on
from analysis.stats.wording import in_unit, plural
from analysis.store.folder import Study
from analysis.store.results import Row
from reports.games.ascension.advice import own_first
from reports.games.ascension.factions import cost_cell
from reports.games.ascension.prices import best_cost_cell, card_cell, fair_cost_cell, taken_cell
from reports.html.page import Cell, Finding, Group, Page, Section, Table, percent_cell, signed_cell, unit_cell
from reports.sections.parts import verdict_cell
from reports.sections.sentences import capital, metric_name
from reports.sections.whatifs import change_cell
from simcore.problems import listing

MOST_CARDS, NAMED = 12, 4  # in the opening
MOVES = {
    "rounds": "a game takes {new} rounds instead of {old}",
    "score": "a player scores {new} honor instead of {old}",
    "win": "{subject} wins {new} of games instead of {old}",
    "win_when_loyal": "a player who buys only {subject} cards wins {new} instead of {old}",
    "pick_rate": "{subject} is taken at {new} of the chances instead of {old}",
    "capped": "{new} of games do not end, instead of {old}",
}


def add_to(page: Page, study: Study) -> None:
    """It adds the group that follows the changes, and a section."""
    own = sorted(study.rows("cards", yours=True), key=own_first)
    names = {row["name"] for row in own}
    rows = [row for row in study.rows("impact") if row["subject"] not in names and row["change"].n]
    rows = [row for row in rows if row["moved"] or (row["group"] != OTHERS and row["measure"] != "capped")]
    rows.sort(key=lambda row: row["group"] == OTHERS)
    if not own and not rows:
        return
    cells = [
        [
            card_cell(study, row),
            cost_cell(row),
            best_cost_cell(row),
            fair_cost_cell(row["fair_cost"]),
            verdict_cell(row),
            taken_cell(row),
        ]
        for row in own[:MOST_CARDS]
    ]
    caption = "Taken is the share of the turns in which a player could afford the card."
    caption += f" The table of prices has the other {plural(len(own) - MOST_CARDS, 'card')}." * (len(own) > MOST_CARDS)
    table = Table(["Card", "Cost", "Cost to print", "Fair cost", "Verdict", "Taken"], cells, caption) if own else None
    findings = [_finding(rows)] if rows else []
    page.findings += findings
    page.groups.append(Group("Your cards", findings=findings, table=table))
    page.sections += [_section(rows)] if rows else []


def _finding(rows: list[Row]) -> Finding:
    if not (moves := [_move(row) for row in rows if row["moved"]]):
        headline = "Your cards do not clearly change the seats, the factions or the length of a game."
        return Finding(headline, "The same deals were played with them and without.", "impact")
    detail = f"Also, {listing(moves[1:NAMED])}. " * (len(moves) > 1) + "That is against the built-in cards alone."
    return Finding(f"With your cards, {moves[0]}.", detail, "impact")


def _move(row: Row) -> str:
    old, new = (in_unit(row[side], row["unit"], bare=True) for side in ("before", "after"))
    subject = capital(row["subject"]) if row["measure"] == "win_when_loyal" else row["subject"]
    return MOVES[row["measure"]].format(subject=subject, old=old, new=new)


def _section(rows: list[Row]) -> Section:
    cells = [
        [
            Cell(metric_name(row)),
            *(unit_cell(row[side], row["unit"]) for side in ("before", "after")),
            change_cell(row),
            Cell("moved" * row["moved"], alert=True),
        ]
        for row in rows
    ]
    lead = (
        "The same deals, with the built-in cards alone and with yours, under the same rules and the main bot. "
        "A card that has no cost yet is dealt as advised. Only the pick rates that moved are listed."
    )
    table = Table(["Figure", "Without", "With yours", "Change", "Clearly"], cells, wide=True)
    return Section("impact", "What your cards do to the game", lead, [table])


LEAD = (
    "A card's value is only as good as the bot's play of it. Each of your cards was given to a player in their first "
    "turn. Used is the share of the turns in which they took an option that it gave them. The same games were played "
    "by a bot that searches ahead. If that bot clearly gets more from the card, by {much:.0f} honor or more, the card "
    "gets no price. When buying, the bot judges most cards by their text. Where it could not, the card's worth was "
    "measured first."
)


def add_bot_check(page: Page, study: Study) -> None:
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
