"""How far an owner has come, and what is best entered next."""

from collections import Counter

from simcore.games.giants.data.drawing import ONLY_DRAWN
from simcore.games.giants.data.model import Data, Value
from simcore.games.giants.data.workbook.layout import FIRST_TAB, LAYOUTS, layout_of
from simcore.problems import listing

# The stand-ins whose ranges move the six races' win rates most, by the search of a study's "Unknown values".
WEIGHTIEST = (
    "hill.unique_command.effect",
    "storm.unique_command.effect",
    "rules.decks_reshuffle",
    "hill.leader_ability.effect",
    "rules.all_small_folk",
    "cloud.story_goal.tokens",
    "cloud.leader_ability.effect",
    "cloud.events.Trove of Dragon Magic.points",
    "resources.Food.copies",
    "cloud.regular.strength",
    "storm.leader_ability.effect",
    "cloud.events.Trove of Dragon Magic.requires",
    "hill.events.The Great Feast.points",
    "cloud.unique_command.effect",
    "rules.thin_decks",
    "cloud.champion.fortitude",
    "stone.events.Unmake the Towns.requires",
    "storm.story_goal.tokens",
    "storm.events.Slay Iymrith.order",
    "hill.events.The Great Feast.requires",
)
NAMED = 3


def weightiest(data: Data) -> list[Value]:
    """Those that are still stand-ins, in that order."""
    left = {".".join(value.path): value for value in data.values if value.mark == "stand_in"}
    return [left[path] for path in WEIGHTIEST if path in left]


def next_steps(data: Data, printed: Data) -> list[str]:
    left = [value for value in data.values if value.mark == "stand_in"]
    entered = sum(value.mark == "yours" for value in data.values)
    so_far = f"You have entered or confirmed {entered:,} value{'s' * (entered != 1)}."
    if not left:
        return [f"{so_far} No stand-in is left. The bots were trained on stand-ins, so run evenhand train giants next."]
    by_tab = Counter(layout_of(value.path).title for value in left)
    counts = [f"{layout.title} {by_tab[layout.title]}" for layout in LAYOUTS if by_tab[layout.title]]
    lines = [f"{so_far} Stand-ins left, of {printed.stand_ins():,} at first, by tab: {', '.join(counts)}."]
    if first := weightiest(data)[:NAMED]:
        names = listing([".".join(value.path) for value in first])
        return [*lines, f'Enter next: {names}, on the tab "{FIRST_TAB}". Of what is left, these move the results most.']
    telling = [value for value in left if value.path[-1] not in (*ONLY_DRAWN, "name")] or left
    layout = min((layout_of(value.path) for value in telling), key=LAYOUTS.index)
    rows = [*dict.fromkeys(" ".join(keys) for value in telling if (keys := layout.row_of(value.path)))]
    return [*lines, f'Enter next: the tab "{layout.title}", starting with {listing(rows[:NAMED])}.']
