"""The patch that a study advises, and what the game is measured to be like with it."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from analysis.experiments.parameters import PATCH, Baseline, Parameter, Path
from analysis.sampler import FEWEST_DEALS, FRESH, Arm
from analysis.stats.estimates import Estimate
from analysis.stats.jackknife import Array
from analysis.store.results import BY_ROW, RATE
from analysis.studies import sides
from analysis.studies.context import Context
from simcore.setups import Setup

SOLVING, PREDICTING = 7, 10  # fresh deals of their own, the first for each of the SAMPLES
# Deals, times the precision squared. The scores are sampled anew since the bots play differently with a head start.
SAMPLES = 0.5, 4, 4
SHARPER = 0.4  # a prediction's half-width, as a share of the precision, so that a new study's interval tends to hold it
PANEL_DEALS = 8_000
WORTHWHILE = 0.5  # of the tolerance: by how much a first head start must bring the worst side nearer to a fair share
POWER = 6  # of the gaps that are summed, so that the widest counts most
LARGEST_START = 99


class Edit(NamedTuple):
    """A new value, for the sake of the finding about this topic and subject."""

    topic: str
    subject: str
    path: Path
    new: Any


def patched(context: Context, edits: Iterable[Edit]) -> Any:
    return Baseline(context.setup).data({Parameter(edit.path): edit.new for edit in edits})


def record(context: Context, edits: Sequence[Edit]) -> None:
    """The table `changes`, and the same as a file. With nothing to change, the file changes nothing."""
    panel = Baseline(context.setup)
    rows = [
        {"path": ".".join(path), "old": panel.values[path], "new": new, "topic": topic, "subject": subject}
        for topic, subject, path, new in edits
    ]
    context.results.add("changes", ["path"], {}, rows)
    notes = ["A patch by evenhand study, for --data. The study's report says why, and what it does."]
    notes += (f"{row['path']}: {row['old']} -> {row['new']}" for row in rows)
    context.results.files[PATCH] = panel.file(patched(context, edits), notes)


def predict(
    context: Context, about: tuple[str, str, str], unit: str, players: int, before: Estimate, *after: Estimate
) -> None:
    """A measure of a topic's subject as it is, and with the patch under each bot that was tried, the main one first."""
    values = [estimate.value for estimate in after if estimate.value is not None]
    row = dict(zip(("topic", "subject", "measure"), about, strict=True)) | {"players": players, "unit": unit}
    row |= {
        "before": before,
        "after": after[0],
        "lowest": min(values, default=None),
        "highest": max(values, default=None),
    }
    context.results.add("predictions", [*list(row)[:4]], {"before": BY_ROW, "after": BY_ROW}, [row])


def predict_sides(context: Context, data: Any, counts: Iterable[int]) -> None:
    sampler, noun = context.sampler, context.setup.game.noun
    for players in counts:
        seated = (Setup(context.setup.game, data, (bot,) * players) for bot in context.bots(players))
        main, *panel = (setup.retrained().policies[0] for setup in seated)
        experiment = sides.self_play(context, players, [main], data)
        wins = sampler.measure_precisely(experiment, lambda means: means.widest() / SHARPER, PREDICTING)[0]
        deals = sampler.budget(context.scale * PANEL_DEALS, PREDICTING)
        others = sampler.measure(sides.self_play(context, players, panel, data), deals)
        for side, row in enumerate(context.results.rows(f"{noun}s", players=players)):
            after = [wins[side].rate(), *(others[bot, side].rate() for bot in range(len(panel)))]
            predict(context, (f"{noun}s", row[noun], "win"), RATE, players, row["win"], *after)


def head_starts(context: Context, earlier: Sequence[Edit], paths: Mapping[int, Sequence[Path]]) -> list[Edit]:
    """The starting scores that even out the sides, after the `earlier` edits. `paths` has them by number of players."""
    topic, values = f"{context.setup.game.noun}s", Baseline(context.setup).values
    if context.setup.sides == 1 or not any(context.results.rows(topic, players=n, verdict="outside") for n in paths):
        return []
    names = list(dict.fromkeys(path for group in paths.values() for path in group))
    now = starts = np.array([values[path] for path in names])

    def edits(starts: Array) -> list[Edit]:
        moved = zip(names, now.tolist(), starts.tolist(), strict=True)
        return [Edit(topic, "", path, new) for path, old, new in moved if new != old]

    for attempt in range(len(SAMPLES)):
        data = patched(context, [*earlier, *edits(starts)])
        samples = [
            Sampled(_sample(context, data, players, attempt), list(map(names.index, group)))
            for players, group in paths.items()
        ]
        further = even_out(samples, len(names))
        before, after = (np.abs(_gaps(samples, each)).max() for each in (0 * further, further))
        if not before - after > WORTHWHILE * context.sampler.tolerance * (not attempt):
            break
        starts = np.clip(_plainest(now, starts + further), -LARGEST_START, LARGEST_START)
        if attempt and np.ptp(further) <= 1:
            break
    return edits(starts)


class Sampled(NamedTuple):
    games: Array  # by game, then the wins and the scores, then side
    starts: Sequence[int]  # which head start each side gets


def _sample(context: Context, data: Any, players: int, attempt: int) -> Array:
    sampler, arena = context.sampler, context.arena(context.bots(players)[:1], players, data)
    name, play, chunk = sampler.contest(
        ("scores",), [Arm(arena, (0,) * players)], lambda scores: np.concatenate(scores, axis=1)
    )
    deals = max(round(context.scale * SAMPLES[attempt] / sampler.precision**2), FEWEST_DEALS)
    chunk, first = min(chunk, deals), (SOLVING + attempt) * FRESH
    games = np.vstack(
        list(sampler.collect(name, lambda at: play(range(at, at + chunk)), range(first, first + deals, chunk)))
    )
    finished: Array = games[~np.isnan(games[:, 0, 0])]
    return finished


def _gaps(samples: Sequence[Sampled], further: Array) -> Array:
    """Each side's win rate less a fair share, had it these further points. The measured rates correct for ties."""

    def shares(scores: Array) -> Array:
        ahead = scores == scores.max(axis=1, keepdims=True)
        wins: Array = (ahead / ahead.sum(axis=1, keepdims=True)).sum(axis=0)
        return wins

    gaps = (
        (games[:, 0].sum(axis=0) + shares(games[:, 1] + further[starts]) - shares(games[:, 1])) / max(len(games), 1)
        - 1 / len(starts)
        for games, starts in samples
    )
    return np.concatenate(list(gaps))


def even_out(samples: Sequence[Sampled], count: int) -> Array:
    """The whole head starts with the smallest gaps, by steps of any group of sides together."""
    groups = np.array(list(product((0, 1), repeat=count))[1:-1])
    further = np.zeros(count, int)
    for stride in (8, 2, 1):
        while True:
            options = [further, *(further + stride * groups)]
            best = int(np.argmin([(_gaps(samples, option) ** POWER).sum() for option in options]))
            if not best:
                break
            further = options[best]
    return further


def _plainest(now: Array, starts: Array) -> Array:
    """Adding the same to every side changes nothing. So take the form with no handicap and the fewest changes."""
    forms = [starts - shift for shift in (*(starts - now), starts.min())]
    plainest: Array = min(forms, key=lambda form: ((form < 0).sum(), (form != now).sum(), np.abs(form).sum()))
    return plainest
