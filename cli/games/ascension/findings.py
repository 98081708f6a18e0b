"""What a pricing of cards found, in the terminal."""

from collections.abc import Callable

from analysis.games.ascension.study import bot_check
from analysis.games.ascension.study.advice import advice_on
from analysis.games.ascension.study.cards import BREAKS, distance
from analysis.games.ascension.study.uptake import ALWAYS, SELDOM
from analysis.stats.wording import fair_cost, in_unit, points
from analysis.store.results import NUMBER, Results, Row
from cli.findings import say_capped
from cli.terminal import say, say_table


def say_cards(result: Results) -> None:
    for row in result.rows("capped"):
        say_capped(row)
    rows = sorted(
        result.rows("cards"), key=lambda row: (row["verdict"] != BREAKS, row["cost"] is not None, -distance(row))
    )
    columns: dict[str, Callable[[Row], str]] = {
        "Card": lambda row: row["name"],
        "Cost": lambda row: "" if row["cost"] is None else str(row["cost"]),
        "Print": lambda row: str(row["best_cost"] or ""),
        "Fair cost": lambda row: fair_cost(row["fair_cost"]),
        "Verdict": lambda row: row["verdict"],
        "Other bots": lambda row: row["bots"],
        "Value": lambda row: points(row["value"]),
        "Taken": lambda row: in_unit(row["then_pick_rate" if row["cost"] is None else "pick_rate"], "rate", bare=True),
    }
    if "value_as_before" in rows[0]:
        say("The players have adapted, but for the last two columns.")
        columns["Value as before"] = lambda row: points(row["value_as_before"])
        columns["Fair cost as before"] = lambda row: fair_cost(row["fair_cost_as_before"])
    say_table(list(columns), [[cell(row) for cell in columns.values()] for row in rows])
    for row in rows:
        # The table says all that there is to say of a plain cost that was filled in.
        if row["advice"] and (row["cost"] is not None or advice_on(row) != f"Print a cost of {row['best_cost']}."):
            say(f"{row['name']}: {advice_on(row)}")
        elif row["taken"] in (SELDOM, ALWAYS):
            say(f"{row['name']}: It is {row['taken']} taken when a player can afford it.")
        if row["capped"]:
            say(f"{row['name']}: A gift of it leaves up to {row['capped']:.1%} more games capped, which are left out.")
    _say_bot_check(result)
    say("Print: the whole cost to print. Value: what a free copy on the first turn adds to the chance of a win.")
    say("Taken: in what share of the turns in which it is affordable. Brackets hold 95% intervals.")
    say(f"Games: {result.games:,}. Capped: {result.capped:,}.")


def _say_bot_check(result: Results) -> None:
    for row in (row for row in result.rows(bot_check.TABLE) if row["outcome"] != bot_check.PLAIN):
        used = f"its option is taken at {row['used'].value:.0%} of chances" if row["used"].value is not None else ""
        gain = f"a search gains {in_unit(row['search_gain'], NUMBER)} honor with it" if row["search_gain"].n else ""
        found = "; ".join(filter(None, [row["outcome"], used, gain]))
        say(f"Check of the bot with {row['name']}: {found}. {bot_check.remark_on(row)}".rstrip())
