"""The pairs of pieces that are worth more together than apart."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from analysis.progress import Forecast
from analysis.sampler import Experiment, Played
from analysis.stats.jackknife import Means
from analysis.store.results import POINTS, Row
from analysis.studies.context import Context
from analysis.studies.pieces import values
from analysis.studies.pieces.trials import SURVEYED, Treatment, Trying, sides_of, subject_of
from analysis.studies.robustness import ABOVE_ZERO

TABLE = "synergies"
UNITS = dict.fromkeys(["synergy", "together", "first_alone", "second_alone"], POINTS)
CONFIRMED, UNCONFIRMED = "confirmed", "not confirmed"
SEARCH_GAMES, CONFIRMING_DEALS, PANEL_DEALS = 400_000, 6_000, 3_000
MOST_PAIRED, KEPT = 40, 10
RARE = 0.25  # of a usual pair's share of the games
SEARCHING, CONFIRMING = 11, 12  # fresh deals of their own

Pair = tuple[int, int]


def measure(context: Context, names: Sequence[str] = ()) -> None:
    """With `names`, the pairs that have one of those."""
    if not any(row["value"].n for row in context.results.rows(values.TABLE)):
        return
    trying, sampler, known = Trying.of(context), context.sampler, context.setup.data.about.pieces
    if not (pairs := _candidates(context, trying, names)):
        return
    found = sampler.measure(_search(trying, pairs), sampler.budget(context.scale * SEARCH_GAMES, SEARCHING)).value
    best = np.argsort(-np.nan_to_num(found, nan=-np.inf), axis=None, kind="stable")[:KEPT]
    kept = [(pairs[at], side) for at, side in zip(*np.unravel_index(best, found.shape), strict=True)]
    main, *panel = (
        _gains(context, Trying.of(context, bot), [pair for pair, _ in kept], PANEL_DEALS if at else CONFIRMING_DEALS)
        for at, bot in enumerate(context.bots())
    )
    rows: list[Row] = []
    for at, (pair, side) in enumerate(kept):
        estimates = [(each[3 * at, side] - each[3 * at + 1, side] - each[3 * at + 2, side]) for each in (main, *panel)]
        synergy, *others = (each.estimate() for each in estimates)
        row = {"first": known[pair[0]], "second": known[pair[1]], "side": sides_of(context)[side], "synergy": synergy}
        row |= {column: main[3 * at + arm, side].estimate() for arm, column in enumerate(list(UNITS)[1:])}
        about, confirmed = (TABLE, subject(row)), synergy.is_above_zero(len(kept))
        marked = context.check(about, POINTS, ABOVE_ZERO, [synergy, *others], len(kept)) if confirmed else ""
        rows.append(row | {"verdict": CONFIRMED if confirmed else UNCONFIRMED, "bots": marked})
    rows.sort(key=lambda row: -(row["synergy"].value or 0))
    context.results.add(TABLE, ["first", "second", "side"], UNITS, rows)


def subject(row: Row) -> str:
    return subject_of(f"{row['first']} + {row['second']}", row["side"])


def _candidates(context: Context, trying: Trying, names: Sequence[str]) -> list[Pair]:
    """Among the pieces that are taken most, those that are in one game often enough to be measured."""
    usual = values.chosen(context)
    named = values.chosen(context, names) if names else usual
    taken = trying.arena.tried(trying.seed, trying.arena.usual_trials(SURVEYED)).taken.sum(axis=(0, 1))
    most = sorted({*named, *usual}, key=lambda piece: (piece not in named, -taken[piece], piece))[:MOST_PAIRED]
    pairs = [pair for pair in combinations(sorted(most), 2) if set(pair) & set(named)]
    shares = dict(zip(pairs, trying.shares(pairs), strict=True))
    usual_share = np.median([share for share in shares.values() if share] or [1])
    return [pair for pair, share in shares.items() if share >= RARE * usual_share]


def _search(trying: Trying, pairs: Sequence[Pair]) -> Experiment:
    """A factorial design: a coin decides, for each player and piece, whether it may be taken.

    So each game says something of every pair in it, where trying one pair at a time would take fifty times the games.
    """
    arena, pieces, (first, second) = trying.arena, np.unique(pairs), np.transpose(pairs)

    def play(deals: range) -> Played:
        trials = arena.usual_trials(deals)
        shape = len(deals), arena.players, len(pieces)
        coins = np.random.Generator(np.random.PCG64(trying.seed).advance(deals.start * shape[1] * shape[2]))
        trials.forbidden[:, :, pieces] = coins.random(shape) < 1 / 2
        (outcomes, _, in_game), signs = arena.tried(trying.seed, trials), 1 - 2 * trials.forbidden.transpose(0, 2, 1)
        effects = 4 * signs[:, first] * signs[:, second] * (outcomes.wins - 1 / arena.players)[:, None]
        counted = in_game[:, first] & in_game[:, second] & ~outcomes.capped[:, None]
        seen = trying.by_side(np.where(counted[..., None], effects, np.nan))
        return Played(seen, len(deals), int(outcomes.capped.sum()))

    return Experiment(("pairs", arena, pairs), play, min(trying.chunk(1), len(SURVEYED)))


def _gains(context: Context, trying: Trying, pairs: Sequence[Pair], deals: int) -> Means:
    """For each pair, of having both, the first and the second, while nobody else may take either."""
    treatments = [Treatment(pair, allowed) for pair in pairs for allowed in (pair, pair[:1], pair[1:])]
    return context.sampler.measure(trying.gains(treatments), trying.deals(context, deals, pairs, CONFIRMING))


def forecast(context: Context) -> Forecast:
    confirming = 3 * KEPT * context.setup.players * (CONFIRMING_DEALS + len(context.panel) * PANEL_DEALS)
    return context.forecast(context.scale * (SEARCH_GAMES + confirming) * (len(context.setup.data.about.pieces) > 1))
