"""The worth of the cards that the appraisal cannot value, measured by giving them to a player.

The measuring is done by the untrained policy on fixed deals, so the result depends on the game alone. Every bot uses
it, and it is kept beside the compiled kernel. A card that needs runes or power is also measured with an owner
who buys more of them, and the better way is kept.
"""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from simcore.arena import Match
from simcore.games.ascension import batch
from simcore.games.ascension.bots.appraising.understanding import needed_currency, unvalued_cards
from simcore.games.ascension.bots.policy_files import UNTRAINED_BOTS, Bot, default_weights
from simcore.games.ascension.bots.valuing import MEASURED_AT, Measured, Measurement
from simcore.games.ascension.data.loading import builtin
from simcore.games.ascension.data.model import Card, Data
from simcore.inputs.files import replacing
from simcore.kernel.jit import cache_folder
from simcore.policies import UNTRAINED
from simcore.problems import fold

DEALS = range(1 << 46, (1 << 46) + 600)  # which no command plays
NEUTRAL_COST = 4  # of a new card, until it has been priced
WORTH_KEEPING = 1.0  # in honor: what a card is taken to be worth while it is measured, so that it is not banished
CLEARLY = 1.0  # honor, which building towards a card must add to be more than luck
RECENT_GAMES = 64

Arenas = Callable[[Data, int, Sequence[Bot], Measured], Any]


@lru_cache(maxsize=RECENT_GAMES)
def measured_worths(data: Data, players: int, arena_for: Arenas) -> Measured:
    if not unvalued_cards(data, default_weights()):
        return {}
    return _kept_or_measured(measuring_game(data), players, arena_for)


def measuring_game(data: Data) -> Data:
    """Without the seats' bonuses and, if most of its cards are built in, without the costs that the designer typed.

    So the variants of an experiment share one measurement, and a typed cost has no part in a card's price. A new card
    that is to be measured is then not dealt.
    """
    printed, center = builtin(data.sets).by_name, data.pile("center")
    mostly_built_in = 2 * sum(fold(card.name) in printed for card in center) > len(center)
    unvalued = {card.name for card in unvalued_cards(data, default_weights()) if fold(card.name) not in printed}

    def neutral(card: Card) -> Card:
        original = printed.get(fold(card.name))
        typed = card.name in data.unpriced or (mostly_built_in and card.for_sale and card.pile == "center")
        copies = int(data.unpriced.get(card.name) or card.copies) * (not typed or card.name not in unvalued)
        cost = original.cost if original and mostly_built_in else NEUTRAL_COST if typed else card.cost
        return card.model_copy(update={"cost": cost, "copies": copies, "notes": ""})

    return data.changed(cards=tuple(map(neutral, data.cards)), seats={}, unpriced={})


@lru_cache(maxsize=RECENT_GAMES)
def _kept_or_measured(data: Data, players: int, arena_for: Arenas) -> Measured:
    def arena(aims: Mapping[str, int | None]) -> Any:
        guesses = {name: Measurement((WORTH_KEEPING,) * len(MEASURED_AT), aim) for name, aim in aims.items()}
        return arena_for(data, players, [UNTRAINED_BOTS[UNTRAINED](data)], guesses)

    aims = {card.name: needed_currency(card) for card in unvalued_cards(data, default_weights())}
    aiming = arena(aims)
    path = _file_for(aiming)
    if kept := _read(path, list(aims)):
        return kept
    found = {name: Measurement(worths) for name, worths in _measure(arena(dict.fromkeys(aims)), list(aims)).items()}
    for name, worths in _measure(aiming, [name for name, aim in aims.items() if aim is not None]).items():
        if fmean(worths) > fmean(found[name].worths) + CLEARLY:
            found[name] = Measurement(worths, aims[name])
    if path:
        with suppress(OSError), replacing(path) as draft:
            draft.write_text(json.dumps(list(found.values())))
    return found


def _read(path: Path | None, names: Sequence[str]) -> Measured:
    """A damaged file counts as missing."""
    try:
        kept = json.loads(path.read_text()) if path else []
        return {name: Measurement(*each) for name, each in zip(names, kept, strict=True)}
    except (OSError, ValueError, TypeError):
        return {}


def _file_for(arena: Any) -> Path | None:
    """Named after all that the kernel is given, in a folder that is named after the kernel."""
    digest = hashlib.sha256(repr((DEALS, MEASURED_AT, CLEARLY)).encode())
    for records in arena.packed:
        digest.update(np.asarray(records).tobytes())
    folder = cache_folder(batch)
    return folder and folder / f"worths-{digest.hexdigest()[:32]}.json"


def _measure(arena: Any, names: Sequence[str]) -> Mapping[str, Sequence[float]]:
    """What a gift adds to the lead, beyond its printed honor. A stage that no game reaches repeats the last."""
    match, gifts = Match((0,) * arena.players, DEALS), [(), *([name] for name in names)]
    printed = np.array([arena.data.by_name[fold(name)].honor for name in names])
    largest, stages = arena.data.rules.honor_pool(arena.players), [np.zeros(len(names))]
    for pool_left in MEASURED_AT * bool(names):
        gifted = arena.gifts(0, match, pool_left, gifts)
        gains = (gifted.lead[:, 1:] - gifted.lead[:, :1])[gifted.turn > 0].clip(-largest, largest)
        stages.append(gains.mean(axis=0) - printed if len(gains) else stages[-1])
    return dict(zip(names, np.array(stages[1:]).T.round(3).tolist(), strict=True))
