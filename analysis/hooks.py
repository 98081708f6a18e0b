"""What a game adds to the analysis. The defaults are all that a game of `Rules` needs."""

from collections.abc import Iterator, Mapping, Sequence
from importlib import import_module
from typing import Any, cast

from analysis.experiments.metrics import Design, Measurement, overall, sides
from analysis.experiments.parameters import Baseline, Parameter, Path
from analysis.experiments.searching import Search
from analysis.experiments.targets import OwnTargets, Target, read_targets
from analysis.playtesting.figures import Samples
from analysis.sampler import Sampler, lengths
from analysis.store.results import Row
from analysis.studies import patching, pieces
from analysis.studies.context import Context, Step, usually
from analysis.studies.sides import SEATS
from simcore.game import Game
from simcore.games import BUILT_IN
from simcore.runs.run import Run
from simcore.setups import Setup

DEALS = 10_000
REACH, MOST_TRIED = 10, 40  # a search moves a number by this much or by its own size, in at most so many steps
SHARPNESS, MOST_CHANGES = 0.35, 3  # of a study's search for a patch


class Hooks:
    targets: OwnTargets = {}  # noqa: RUF012 (it is never changed)

    @property
    def steps(self) -> Sequence[Step]:
        """Of a study, between those that every game has."""
        return [
            SEATS,
            Step("Pieces", pieces.measure, pieces.forecast),
            Step("What to change", self._propose, usually(100_000, 300_000)),
        ]

    def tables(self, run: Run) -> dict[str, Any]:
        """The game's own result tables of a run."""
        return {}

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
        """The values that a search moves unless it is told which. `astray` names the gauges that are not yet right."""
        for parameter in (Parameter(path) for path, value in baseline.values.items() if type(value) is int):
            now = baseline.now(parameter)
            reach = max(abs(now), REACH)
            values = range(now - reach, now + reach + 1, -(-2 * reach // MOST_TRIED))
            yield parameter, [value for value in values if value * now >= 0 and baseline.permits({parameter: value})]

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
        """The patch is the one that `balance` finds for every number of players, if it leaves fewer seats uneven."""
        sampler, baseline, edits = context.sampler, Baseline(context.setup), []
        if context.results.rows("seats", verdict="outside"):
            bots = {players: context.bots(players)[0] for players in context.counts}
            setups = [context.setup.seating(bot, players) for players, bot in bots.items()]
            sharpness = max(SHARPNESS, min(sampler.precision / sampler.tolerance / 2, 1))
            search = Search(sampler, baseline, read_targets(sampler, setups, (), {}), bots, sharpness, MOST_CHANGES)
            if search.start(lambda target, astray: self.suspects(baseline, target, astray, False)):
                search.screen()
                best = search.grow(bots, 1)
                best = search.retrain() if context.setup.retrains else best
                helps = best.reading.verdict == "inside" or best.reading.worst < search.tried[0].reading.worst - 0.5
                edits = [patching.Edit("seats", "", path, new) for (path, _), new in best.patch.items() if helps]
        patching.record(context, edits)
        patching.predict_sides(context, patching.patched(context, edits), context.counts if edits else ())


def _course(sampler: Sampler, setup: Setup) -> Design:
    arena = setup.game.arena(setup.data, setup.players, setup.policies[:1])
    return Design(lengths(sampler, arena), lambda means: overall(setup, means[-1], means[setup.sides : -1]))


def hooks_of(game: Game) -> Hooks:
    return cast(Hooks, import_module(f"analysis.games.{game.name}.hooks").HOOKS) if game.name in BUILT_IN else Hooks()
