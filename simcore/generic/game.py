"""The `Game` that the toolkit makes of some `Rules`. All that a report needs is in its data, and needs no code."""

import hashlib
import json
import logging
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import tomli_w
from pydantic import Field

from simcore.arena import Match
from simcore.game import Budgets, Difference, Edition, Game
from simcore.generic.arena import NETWORK_TIME, Arena, Profile
from simcore.generic.compiling import Source, find_source, installed
from simcore.generic.config import ConfigLayers, leaves
from simcore.generic.mistakes import explaining, place_of
from simcore.generic.packing import LEAD
from simcore.generic.policy_files import read_policy
from simcore.inputs.documents import FILE_FORMAT, policy_file
from simcore.inputs.files import replacing
from simcore.inputs.values import M, Model, key_of
from simcore.kernel.jit import cache_folder
from simcore.kernel.moves import LONGEST_GAME
from simcore.policies import DEFAULT_POLICY, RANDOM, SEARCH, UNTRAINED, Bot, Weight, Weights
from simcore.problems import fold, listing, printable, refuse
from simcore.runs.builds import this_build
from simcore.runs.executors import Executor, available_cores
from simcore.training.stages import plan_for, train_in_stages
from simcore.training.tournament import Tournament

log = logging.getLogger("evenhand")

ALL_SIDES = "weights"
OWN_COUNT = re.compile(rf"^{DEFAULT_POLICY}-[0-9]$")  # the default policy's file for a number of players
SPREADS = ("features", "compared", "position", "nonzero")  # two sums of squares, each with its count
LARGEST_WEIGHT = 3  # in a feature's own units
PROFILING = range(1 << 45, (1 << 45) + 200)  # deals that no command plays
TRAINING_MOVES, FEWEST_TRAINING_GAMES, MOST_TRAINING_GAMES = 40_000_000, 40_000, 500_000
USUAL_MOVES = 1_000  # in a game for which a study's budgets are right
SEARCHED_MOVES = 500_000_000
BLIND = (
    "The deal is random and the game has no redeal, so its bots never look a move ahead, for fear of seeing hidden "
    "cards. Give it a redeal, which may do nothing if nothing is hidden."
)
FEATURELESS = "The game gives its bots no features, so they play poorly. Its results may not hold for good players."


class About(Model):
    """What a folder keeps of a game's `Rules`."""

    name: str
    title: str
    file: str | None
    code: str  # a digest
    players: tuple[int, ...]
    sides: tuple[str, ...]
    unequal: bool
    weights: tuple[str, ...]
    pieces: tuple[str, ...]
    piece_noun: str = "piece"
    credit: str = ""
    meanings: dict[str, str] = Field(default={})  # of the fields of its config that have a description
    network: bool = False
    shipped: tuple[str, ...] = ()  # the names of its policy files
    panel: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()
    defaults: dict[str, Any]


class Data(Model):
    about: About
    config: dict[str, Any]
    repeated_deal: int | None = Field(default=None, exclude=True)  # whose visible part every game starts with

    def repeating(self, deal: int) -> Self:
        return self.model_copy(update={"repeated_deal": deal})


class GenericGame(Game):
    rules_version = 1  # of the play loop; the game's own code is known by its digest
    partners = (UNTRAINED, RANDOM)
    scores_add_up, retrains = False, True

    def __init__(self, about: About, source: Source | None = None) -> None:
        self.about, self.name, self.file, self._source = about, about.name, about.file, source
        self.weights = {name: Weight(-LARGEST_WEIGHT, LARGEST_WEIGHT, "a feature of a move") for name in about.weights}
        shipped = (OWN_COUNT.sub(DEFAULT_POLICY, name) for name in about.shipped)
        self.policy_names = tuple(dict.fromkeys((DEFAULT_POLICY, *shipped, UNTRAINED, RANDOM)))
        self.panel, self.has_network = about.panel or self.panel, about.network

    @classmethod
    def named(cls, name: str) -> Self:
        source = find_source(name)
        rules = source.rules
        with explaining(source.texts, rules):
            defaults = rules.config().model_dump(mode="json")
        about = About(
            name=rules.name,
            title=printable(rules.title or rules.name.capitalize()),
            file=source.file,
            code=source.digest,
            players=tuple(rules.players),
            sides=tuple(map(printable, rules.sides)) or tuple(f"Player {n + 1}" for n in range(max(rules.players))),
            unequal=bool(rules.sides),
            weights=(*source.feature_names, LEAD),
            pieces=tuple(map(printable, rules.pieces)),
            piece_noun=printable(rules.piece_noun),
            credit=printable(rules.credit),
            meanings={
                name: field.description for name, field in rules.config.model_fields.items() if field.description
            },
            network=rules.position is not None,
            shipped=tuple(_shipped(source)),
            panel=tuple(rules.panel),
            defaults=defaults,
        )
        for taken in (name for name in about.shipped if name in (DEFAULT_POLICY, UNTRAINED, RANDOM, SEARCH)):
            cause = (
                f"has the name of a built-in policy. The default bot's file is {DEFAULT_POLICY}-2.toml at two players"
            )
            raise refuse(_shipped(source)[taken], cause)
        game = cls(about, source)
        notices = [BLIND] * game.blind + [FEATURELESS] * (not rules.features and not rules.position)
        game.about = about.model_copy(update={"notices": tuple(notices)})
        return game

    @property
    def source(self) -> Source:
        if not (self._source or (self.file is None and self.name in installed())):
            remedy = "Name its file with --game" if self.file else "Install it"
            raise refuse(self.name, f"is not built in, and a folder cannot say what code to run. {remedy}")
        return self._source or find_source(self.name)

    def hint(self, check: str) -> str:
        rules = self.source.rules
        if check == "ending":
            return f" In {place_of(rules.mover)}, mover does not return OVER within {LONGEST_GAME:,} moves."
        if check == "hidden":
            return "" if rules.redeal is None else self._hidden()
        reading = ("moves", "features", "position")
        places = [f"{name} ({place_of(part)})" for name in reading if (part := getattr(rules, name))]
        return f" Either {' or '.join(places)} reads something hidden, or redeal changes something that is in view."

    def _hidden(self) -> str:
        data, players = self.built_in(None), self.about.players[0]
        fields = self.arena(data, players, [self._bot(RANDOM, {})]).redealt_fields(PROFILING[:5])
        return (
            f" redeal changes {listing(fields) if fields else 'nothing'}. The bots take all else in the state to be "
            "in view, so make sure that nothing hidden is missing from that list."
        )

    @cached_property
    def profile(self) -> Profile:
        """Of the default config, so that a weight means the same in every variant."""
        return self._kept("profile", Profile, [], lambda: self._profile(self.built_in(None)))

    def _profile(self, data: Data) -> Profile:
        batches, moves = [], 0
        for players in self.about.players:
            bots, roles = [self._bot(RANDOM, {})], self.roles(data, players)
            arena, match = Arena(self.source, data, players, bots, Profile(), roles), Match((0,) * players, PROFILING)
            if arena.outcomes(0, match._replace(games=PROFILING[:20])).capped.all():
                raise refuse(place_of(self.source.rules.mover), f"no game ends in {LONGEST_GAME:,} random moves")
            batches.append(batch := arena.audited(0, match))
            moves = moves or batch.audit.decisions / len(PROFILING)
        sums = {name: sum(np.asarray(batch.spreads)[name] for batch in batches) for name in SPREADS}
        units, sizes = (_roots(sums[squares], sums[count]) for squares, count in (SPREADS[:2], SPREADS[2:]))
        used = tuple(
            float(f"{total / (len(PROFILING) * self.about.players[0]):.2g}") for total in batches[0].spreads.used[:-1]
        )
        random_deal = any(batch.random_deals for batch in batches)
        return Profile(moves=moves, units=units, sizes=sizes, used=used, random_deal=random_deal)

    @property
    def blind(self) -> bool:
        return self.profile.random_deal and self.source.rules.redeal is None

    @property
    def budgets(self) -> Budgets:
        moves, rollouts = self.profile.moves, 0 if self.blind else 30
        effort = moves * (NETWORK_TIME if self.has_network else 1)
        training = int(min(max(TRAINING_MOVES / moves, FEWEST_TRAINING_GAMES), MOST_TRAINING_GAMES))
        study, searched = (
            min(max(USUAL_MOVES / effort, 0.1), 2),
            int(min(SEARCHED_MOVES / (15 * moves * effort), 2_000)),
        )
        candidates, rollouts = min(max(len(self.weights), 12), 32), rollouts * (searched >= 100)
        return Budgets(training, candidates, 10, training // 4, study, rollouts, searched, int(8_000 * study))

    def built_in(self, data: Data | None) -> Data:
        return Data(about=self.about, config=self.about.defaults)

    def edition(self, data: Data) -> Edition:
        counts = self.about.players
        return Edition(self.about.title, self.name, sorted(counts), counts[0], sorted(counts))

    def edited(self, data: Data, files: Sequence[Path], changes: Sequence[str]) -> Data:
        layers = ConfigLayers(self.name, self.source.rules.config, deepcopy(data.config))
        return Data(about=self.about, config=layers.lay(files, changes))

    def values(self, data: Data) -> dict[tuple[str, ...], Any]:
        return dict(leaves(data.config))

    def export(self, data: Data, suffix: str) -> bytes:
        return tomli_w.dumps({"game": self.name, "format": FILE_FORMAT} | data.config).encode()

    def differences(self, data: Data, earlier: Data) -> list[Difference]:
        before, after = self.values(earlier), self.values(data)
        changed = (path for path in before | after if before.get(path) != after.get(path))
        found = [Difference(".".join(path), f"{before.get(path)} -> {after.get(path)}") for path in changed]
        return found + [Difference("the game's code", "edited")] * (data.about.code != earlier.about.code)

    def restore(self, data: Any, policies: Sequence[Any]) -> tuple[Data, list[Bot]]:
        return Data.model_validate(data), list(map(Bot.model_validate, policies))

    def sides(self, data: Data, players: int) -> list[str]:
        return list(self.about.sides[:players])

    def roles(self, data: Data | None, players: int) -> list[str]:
        return [key_of(side) if self.about.unequal else ALL_SIDES for side in self.about.sides[:players]]

    def notices(self, data: Data) -> list[str]:
        return list(data.about.notices)

    def idle_weights(self, data: Data) -> set[str]:
        if self.has_network:
            return set()
        units = zip(self.weights, self._profile(data).units, strict=True)
        return {name for name, unit in units if not unit or (name == LEAD and self.blind)}

    def arena(self, data: Data, players: int, policies: Sequence[Bot]) -> Arena:
        if self.blind and any(bot.rollouts or any(own[LEAD] for own in bot.weights.values()) for bot in policies):
            raise refuse("--policy", f"this bot looks ahead. {BLIND}")
        if (
            data.about.weights != self.about.weights
            or self.values(data).keys() != self.values(self.built_in(data)).keys()
        ):
            raise refuse(
                self.file or self.name, "has another config or other features than when those games were played"
            )
        return Arena(self.source, data, players, policies, self.profile, self.roles(data, players))

    def load_policy(self, name_or_file: str, data: Data, players: int) -> Bot:
        name = fold(name_or_file)
        if name in (UNTRAINED, RANDOM):
            return self._untrained(name)
        if name == DEFAULT_POLICY:
            return self._tuned(data, players)
        if name in self.policy_names:
            path = _shipped(self.source)[name]
        else:
            path, name = policy_file(name_or_file, (*self.policy_names, SEARCH))
        # Lists are a yardstick, so the bot behind them is the same whatever the data.
        return read_policy(path, self._bot(name, {}), self.source, lambda: self._tuned(self.built_in(data), players))

    def _tuned(self, data: Data, players: int) -> Bot:
        """The game's own bot is trained further on any other config. Without one, it is trained from nothing."""
        start, games = self._untrained(UNTRAINED), self.budgets.training
        if path := _shipped(self.source).get(f"{DEFAULT_POLICY}-{players}"):
            start, games = read_policy(path, self._bot(DEFAULT_POLICY, {}), self.source, start.model_copy), games // 2
            if (data.config == self.about.defaults and data.repeated_deal is None) or start.listed:
                return start
        details = [data.config, data.repeated_deal, players, start.model_dump()]
        return self._kept(DEFAULT_POLICY, Bot, details, lambda: self._trained(start, data, players, games))

    def _untrained(self, name: str) -> Bot:
        return self._bot(name, {} if name == RANDOM or self.blind else {LEAD: 1.0})

    def _bot(self, name: str, weights: Weights) -> Bot:
        table = dict.fromkeys(self.weights, 0.0) | weights
        tables = dict.fromkeys(self.roles(None, max(self.about.players)), table)
        return Bot(name=name, style=RANDOM if name == RANDOM else UNTRAINED, weights=tables)

    def _trained(self, start: Bot, data: Data, players: int, games: int) -> Bot:
        best, plan = start, plan_for(self, data, players, start, games)
        if plan.spaces:
            log.info("Training the bot for %s players, which is kept for later commands.", players)
            tournament = Tournament(self, data, players, plan, 0, Executor(available_cores()), lambda _: None)
            *_, best = train_in_stages(tournament, plan, list(map(self._untrained, self.partners)))
        return best.model_copy(update={"name": DEFAULT_POLICY})

    def _kept(self, what: str, model: type[M], details: list[Any], make: Callable[[], M]) -> M:
        """What depends on the game and these details alone is kept beside the compiled kernel."""
        key, folder = json.dumps([*details, this_build()], sort_keys=True), cache_folder(self.source.kernel.loop)
        path = folder and folder / f"{what}-{hashlib.sha256(key.encode()).hexdigest()[:32]}.json"
        with suppress(OSError, ValueError):
            return model.model_validate_json(path.read_bytes() if path else b"")
        made = make()
        if path:
            with suppress(OSError), replacing(path) as draft:
                draft.write_text(made.model_dump_json())
        return made


def _shipped(source: Source) -> dict[str, Path]:
    folder = source.rules.policies
    return {fold(path.stem): path for path in sorted(Path(folder).glob("*.toml"))} if folder else {}


def _roots(squares: Any, counts: Any) -> tuple[float, ...]:
    return tuple(float(f"{root:.2g}") for root in np.sqrt(squares / np.maximum(counts, 1)))
