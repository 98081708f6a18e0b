"""Why a race wins or loses: what each of its own parts is worth, and which rivals hurt it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from analysis.sampler import Arm, Experiment, Scores
from analysis.stats.estimates import NO_DATA
from analysis.stats.jackknife import Array, Means
from analysis.store.results import NUMBER, POINTS, Row
from analysis.studies.context import Context
from analysis.studies.robustness import side_of
from simcore.games.giants.data.model import Components, Data
from simcore.inputs.documents import MAX_WEIGHT

PARTS = {
    "leader_ability": "leader ability",
    "unique_command": "unique command",
    "events": "special events",
    "die": "die",
}
PART_DEALS, PEACE_DEALS, PANEL_DEALS, DRAWN_DEALS = 12_000, 14_000, 2_500, 50
WIN, SCORE, WITH, WITHOUT = range(4)

Part = tuple[str, str]  # a race, and one of PARTS


def measure_parts(context: Context) -> None:
    sampler, data = context.sampler, context.setup.data
    races = data.components.played(context.setup.players)
    parts = [(race, part) for race in races for part in PARTS]
    worth = sampler.measure(_switching_off(context, data, context.policy, parts), sampler.budget(PART_DEALS))
    sizes = np.nan_to_num(worth[:, WIN].value).reshape(len(races), len(PARTS))
    best = [parts[side * len(PARTS) + part] for side, part in enumerate(sizes.argmax(axis=1))]
    others = [
        sampler.measure(_switching_off(context, data, bot, best), sampler.budget(PANEL_DEALS)) for bot in context.panel
    ]
    by_draw = context.across(lambda drawn: _switching_off(context, drawn, context.policy, best), DRAWN_DEALS)
    rows = []
    for at, (race, part) in enumerate(parts):
        win, apart = worth[at, WIN], worth[at, WITH].variance + worth[at, WITHOUT].variance
        row = {"race": race, "part": PARTS[part], "name": _name(data.components, race, part)}
        row |= {
            "stand_in": data.stand_ins(race, part) > 0,
            "worth": win.estimate(),
            "points": worth[at, SCORE].estimate(),
        }
        row |= {"variance_saved": round(float(apart / win.variance), 2) if win.variance > 0 else None, "bots": ""}
        if (race, part) in best:
            estimates = [win.estimate(), *(other[races.index(race), WIN].estimate() for other in others)]
            claim, about = side_of(estimates[0], 0, sampler.tolerance), ("parts", f"{race}: {PARTS[part]}")
            drawn = [each[races.index(race), WIN].estimate() for each in by_draw]
            invented = bool(row["stand_in"])
            row["bots"] = context.check(about, POINTS, claim, estimates, len(parts), drawn, invented=invented)
        rows.append(row)
    context.results.add("parts", ["race", "part"], {"worth": POINTS, "points": NUMBER}, rows)


def _name(game: Components, race: str, part: str) -> str:
    own = getattr(game.races[race], part)
    return ", ".join(own) if part in ("events", "die") else str(own.name)


def switched_off(game: Components, race: str, part: str) -> Data:
    """An ability or a command stays as a card that does nothing, and a standard die replaces the race's own."""
    own = game.races[race]
    if part in ("events", "die"):
        blank: Any = game.dice.standard if part == "die" else {}
    else:
        blank = getattr(own, part).model_copy(update={"effect": ""})
    return Data(components=game.model_copy(update={race: own.model_copy(update={part: blank})}), values=())


def _switching_off(context: Context, whole: Data, bot: Any, parts: Sequence[Part]) -> Experiment:
    game, players = whole.components, context.setup.players
    games = [whole, *(switched_off(game, *part) for part in parts)]
    arms = [Arm(context.arena([bot], data=data), (0,) * players) for data in games]
    off, sides = np.arange(1, len(arms)), [game.played(players).index(race) for race, _ in parts]

    def observe(scores: Scores) -> Array:
        wins, points = (column[:, 0, sides] - column[:, off, sides] for column in scores)
        return np.stack([wins, points, scores.wins[:, 0, sides], scores.wins[:, off, sides]], axis=-1)

    return context.sampler.contest(("parts",), arms, observe)


def measure_neighbours(context: Context) -> None:
    sampler, races = context.sampler, context.setup.data.components.played(context.setup.players)
    budgets = [PEACE_DEALS, *[PANEL_DEALS] * len(context.panel)]
    bots = zip(context.bots(), budgets, strict=True)
    wins = [sampler.measure(_in_peace(context, context.setup.data, bot), sampler.budget(deals)) for bot, deals in bots]
    by_draw = context.across(lambda drawn: _in_peace(context, drawn, context.policy), DRAWN_DEALS)
    harms, drawn_harms = (
        [[beyond_share(each[0], each[1 + rival], rival) for rival in range(len(races))] for each in group]
        for group in (wins, by_draw)
    )
    attacks = {
        (row["attacker"], row["defender"]): row for row in context.observed["attacks"] if not row["giantslayers"]
    }
    rows: list[Row] = []
    for side, race in enumerate(races):
        rivals = [rival for rival in range(len(races)) if rival != side]
        worst = max(rivals, key=lambda rival: np.nan_to_num(harms[0][rival][side].value))
        for rival in rivals:
            estimates, seen = [harm[rival][side].estimate() for harm in harms], attacks.get((races[rival], race), {})
            gain = (wins[0][1 + rival, side] - wins[0][0, side]).estimate()
            row = {"race": race, "rival": races[rival], "gain": gain, "harm": estimates[0], "bots": ""}
            row |= {"attacks": seen.get("battles", NO_DATA), "points_given_up": seen.get("attacker_points", NO_DATA)}
            if rival == worst:
                claim, about = side_of(estimates[0], 0, sampler.tolerance), ("neighbours", f"{race}: {races[rival]}")
                drawn = [harm[rival][side].estimate() for harm in drawn_harms]
                row["bots"] = context.check(about, POINTS, claim, estimates, len(races) * len(rivals), drawn)
            rows.append(row)
    units = {"gain": POINTS, "harm": POINTS, "attacks": NUMBER, "points_given_up": NUMBER}
    context.results.add("neighbours", ["race", "rival"], units, rows)


def peaceful(bot: Any) -> Any:
    """A bot that holds back its Attack until the last round."""
    return bot.with_tables({race: weights | {"play_attack": -MAX_WEIGHT} for race, weights in bot.tables.items()})


def _in_peace(context: Context, data: Data, bot: Any) -> Experiment:
    """The wins of each race: as usual, and then with each race peaceful in turn."""
    arena, sides = context.arena([bot, peaceful(bot)], data=data), range(context.setup.players)
    arms = [Arm(arena, tuple(int(side == rival) for side in sides)) for rival in (None, *sides)]
    return context.sampler.contest(("in-peace",), arms, lambda scores: scores.wins)


def beyond_share(before: Means, after: Means, rival: int) -> Means:
    """A rival that wins less helps all the others, so each race's share of those wins is taken off its gain."""
    return after - before * (after[rival] - 1) / (before[rival] - 1)
