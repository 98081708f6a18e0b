"""What a game adds to the analysis. The defaults are all that a game of `Rules` needs."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple, cast

from analysis.experiments.metrics import Design, Measurement, overall, sides
from analysis.experiments.parameters import Baseline, Parameter, Path
from analysis.experiments.searching import Search
from analysis.experiments.targets import OwnTargets, Shares, Target, read_targets
from analysis.playtesting.figures import Samples
from analysis.progress import Forecast
from analysis.sampler import Sampler, lengths
from analysis.store.results import Results, Row
from analysis.studies import patching, strategies
from analysis.studies.context import Context, Step
from analysis.studies.pieces import costs, fair_costs, pairs, practice, values
from analysis.studies.sides import SEATS
from analysis.tallying import Tallying
from simcore.game import Game
from simcore.games import BUILT_IN
from simcore.inputs.values import key_of
from simcore.policies import DEFAULT_POLICY
from simcore.problems import refuse
from simcore.runs.run import Run
from simcore.setups import FileName, Setup

DEALS = 10_000
REACH, MOST_TRIED = 10, 40  # a search moves a number by this much or by its own size, in at most so many steps
SHARPNESS, MOST_CHANGES = 0.35, 3  # of a study's search for a patch
PRACTICE = Step("Weak pieces, after practice", practice.measure, practice.forecast)


class Asked(NamedTuple):
    """Of `cards`."""

    names: Sequence[str]
    new: bool
    impact: bool
    out: FileName | None
    overwrite: bool


class Valuing(NamedTuple):
    steps: Sequence[Step]
    withhold: Callable[[Results], None] = lambda results: None  # if too few games end for the steps to be taken
    save: Callable[[Results], None] = lambda results: None


class Hooks:
    targets: OwnTargets = {}  # noqa: RUF012 (it is never changed)

    @property
    def steps(self) -> Sequence[Step]:
        """Of a study, between those that every game has."""
        return [
            SEATS,
            Step("Values", _value_pieces, values.forecast),
            PRACTICE,
            Step("Fair costs", fair_costs.measure, fair_costs.forecast),
            Step("Pairs", pairs.measure, pairs.forecast),
            Step("Strategies", _measure_strategies, _forecast_strategies),
            Step("What to change", self._propose, _forecast_changes),
        ]

    def valuing(self, setup: Setup, asked: Asked) -> Valuing:
        """What `cards` is to do."""
        name = setup.game.file or setup.game.name
        if setup.game.name in BUILT_IN or not setup.data.about.pieces:
            raise refuse("GAME", f"{name} has no pieces that cards can value alone. Run evenhand study {name}")
        if asked.new or asked.out:
            raise refuse("--new" if asked.new else "--out", f"is for a card sheet, and {name} has none")
        return Valuing(
            [
                Step("Values", partial(values.measure, names=asked.names), partial(values.forecast, names=asked.names)),
                PRACTICE,
                Step(
                    "Fair costs",
                    partial(fair_costs.measure, names=asked.names),
                    partial(fair_costs.forecast, names=asked.names),
                ),
                Step("Pairs", partial(pairs.measure, names=asked.names), pairs.forecast),
                Step("Costs", _mend_costs, costs.forecast),
            ]
        )

    def tallying(self, run: Run) -> Tallying:
        """The game's own result tables of a run."""
        return Tallying()

    def draws(self, sampler: Sampler, setup: Setup) -> Sequence[Any] | None:
        """Other data that the game's stand-ins allow, or None if it has no stand-in."""
        return None

    def doubts(self, sampler: Sampler, setup: Setup, noted: Samples) -> list[Row] | None:
        """The stand-ins that these playtests speak against, or None if the game has no stand-in."""
        return None

    def likes(self, tables: Mapping[str, Any], data: Any) -> list[str]:
        """What a trained policy is seen to do, from the logs of its games."""
        return []

    def measurements(self, edits: Mapping[Path, Any]) -> tuple[list[Measurement], set[str]]:
        """What a what-if measures after these edits, and the names of the pieces that they change."""
        return [Measurement("sides", sides, DEALS, True), Measurement("course", _course, DEALS)], set()

    def suspects(
        self, baseline: Baseline, target: Target, astray: Sequence[str], house_rules: bool
    ) -> Iterator[tuple[Parameter, Sequence[int]]]:
        """The values that a search moves unless it is told which. `astray` names the gauges that are not yet right.

        A piece's own numbers are the same for every seat, so they are left out of evening seats that play alike.
        """
        alike = isinstance(target, Shares) and not baseline.setup.unequal
        pieces = set(map(key_of, baseline.setup.data.about.pieces if alike else ()))
        paths = (path for path, value in baseline.values.items() if type(value) is int)
        for parameter in (Parameter(path) for path in paths if pieces.isdisjoint(map(key_of, path[:-1]))):
            now = baseline.now(parameter)
            reach = max(abs(now), REACH)
            tried = range(now - reach, now + reach + 1, -(-2 * reach // MOST_TRIED))
            yield parameter, [value for value in tried if value * now >= 0 and baseline.permits({parameter: value})]

    def house_rule(self, path: Path, before: int, after: int) -> str | None:
        """A sentence to read out, for a value that needs no reprinting."""
        return f"Change {'.'.join(path)} from {before} to {after}."

    def touches(self, path: Path, players: int) -> bool:
        """Whether a value can matter at this number of players."""
        return True

    def natural_targets(self, baseline: Baseline, parameters: Sequence[Parameter]) -> list[str]:
        """What a sweep shows unless it is told. With none, that is even sides."""
        return []

    def _propose(self, context: Context) -> None:
        priced = costs.propose(context)
        seats = self._even_seats(context, context.setup.with_data(patching.patched(context, priced)))
        edits = [*seats, *costs.confirm(context, priced, seats)]
        patching.record(context, edits)
        patching.predict_sides(context, patching.patched(context, edits), context.counts if seats else ())

    def _even_seats(self, context: Context, setup: Setup) -> list[patching.Edit]:
        """The patch that `balance` finds for every number of players, if it leaves fewer seats uneven.

        A network plays too slowly for a search at several numbers, so it is then for the main one.
        """
        counts = [setup.players] if setup.game.has_network else context.counts
        if not any(context.results.rows("seats", players=players, verdict="outside") for players in counts):
            return []
        sampler, baseline = context.sampler, Baseline(setup)
        bots = {players: context.bots(players)[0] for players in counts}
        setups = [setup.seating(bot, players) for players, bot in bots.items()]
        sharpness = max(SHARPNESS, min(sampler.precision / sampler.tolerance / 2, 1))
        search = Search(sampler, baseline, read_targets(sampler, setups, (), {}), bots, sharpness, MOST_CHANGES)
        if not search.start(lambda target, astray: self.suspects(baseline, target, astray, False)):
            return []
        search.screen()
        best = search.grow(bots, 1)
        best = search.retrain() if setup.retrains else best
        helps = best.reading.verdict == "inside" or best.reading.worst < search.tried[0].reading.worst - 0.5
        return [patching.Edit("seats", "", path, new) for (path, _), new in best.patch.items() if helps]


def _value_pieces(context: Context) -> None:
    values.measure(context)
    values.illustrate(context)


def _measure_strategies(context: Context) -> None:
    if context.lists and context.setup.sides > 1:
        flexible = [context.setup.policy(DEFAULT_POLICY)] if context.policy.listed else []
        strategies.measure(context, [*flexible, *context.lists])


def _forecast_strategies(context: Context) -> Forecast:
    return strategies.forecast(context, len(context.lists))


def _mend_costs(context: Context) -> None:
    patching.record(context, costs.confirm(context, costs.propose(context)))


def _forecast_changes(context: Context) -> Forecast:
    return Forecast(context.forecast(100_000, 300_000).games + costs.forecast(context).games)


def _course(sampler: Sampler, setup: Setup) -> Design:
    arena = setup.game.arena(setup.data, setup.players, setup.policies[:1])
    return Design(lengths(sampler, arena), lambda means: overall(setup, means[-1], means[setup.sides : -1]))


def hooks_of(game: Game) -> Hooks:
    return cast(Hooks, import_module(f"analysis.games.{game.name}.hooks").HOOKS) if game.name in BUILT_IN else Hooks()
