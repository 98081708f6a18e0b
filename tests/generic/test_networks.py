"""A bot that is a network: its arithmetic, its gradient, its training and its file."""

from pathlib import Path

import numpy as np
import pytest

import analysis
import simcore
from analysis.sampler import open_sampler
from analysis.training.adapting import adapted
from simcore.arena import Match
from simcore.training.networks import decoded, encoded

DOORS, MILL = Path(__file__).with_name("doors.py"), Path(__file__).with_name("mill.py")


@pytest.fixture
def trained(tmp_path):
    def trained(name="mine.toml", changes=(), **options):
        setup = simcore.load(DOORS, policies="random", changes=changes)
        analysis.train(setup, out=tmp_path / name, **{"start": "heuristic", "games": 30_000} | options)
        return tmp_path / name

    return trained


def mean_score(policy, changes=()):
    setup = simcore.load(DOORS, policies=policy, changes=changes)
    return setup.game.arena(setup.data, 2, setup.policies[:1]).outcomes(0, Match((0, 0), range(500))).scores.mean()


def test_it_learns_what_depends_on_the_position_on_any_number_of_threads(trained):
    one, three = trained("one/mine.toml", threads=1), trained("three/mine.toml", threads=3)
    assert (mean_score(one), one.read_text() == three.read_text()) == (1, True)
    assert mean_score(trained(against="random")) == 1


def test_a_network_learns_on_when_the_game_changes(trained):
    """With no prize there was nothing to learn."""
    before = trained(changes="prize=0")
    assert mean_score(before) < 0.9
    assert mean_score(trained("after.toml", start=before, games=60_000)) == 1
    setup = adapted(open_sampler(effort=0.25), simcore.load(DOORS, policies=before))
    assert setup.game.arena(setup.data, 2, setup.policies[:1]).outcomes(0, Match((0, 0), range(500))).scores.all()


def scores_at_the_mill(tmp_path, mill):
    setup, out = simcore.load(MILL, policies="random", changes=f"mill={mill}"), tmp_path / "mine.toml"
    analysis.train(setup, out=out, start="heuristic", games=30_000, overwrite=True)
    return setup.game.arena(setup.data, 2, [setup.policy(out)]).outcomes(0, Match((0, 0), range(1))).scores[0].tolist()


def test_a_style_finds_a_strategy_that_is_otherwise_missed_and_is_chosen_only_if_it_wins(tmp_path, monkeypatch):
    assert min(scores_at_the_mill(tmp_path, 20)) >= 20
    assert scores_at_the_mill(tmp_path, 0) == [10, 10]
    monkeypatch.setattr("simcore.training.gradient.STYLED_SHARE", 0)
    assert scores_at_the_mill(tmp_path, 20) == [10, 10]


def test_a_styles_quota_is_measured_in_random_play():
    """One thing in five is a Cog."""
    assert simcore.load(MILL, policies="random").game.profile.used == pytest.approx([2], abs=0.2)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [(('("turned",)', '("turnd",)'), 'Did you mean "turned"?'), (("position=position,", ""), "need position")],
)
def test_a_bad_style_is_refused(write, refusal, edit, cause):
    assert cause in refusal(simcore.load, write("mill.py", MILL.read_text().replace(*edit)), policies="random")


def outputs(network, names, lamps, seat):
    """By the plain formula, in double precision."""
    row = dict(zip(names, network, strict=True))
    layer = (
        lamps[0] * row["position lamps_0"] + lamps[1] * row["position lamps_1"] + row["bias"] + row[f"seat {seat + 1}"]
    )
    layer = np.append(layer.clip(0)[:-1], 1) @ np.array([row[name] for name in names if name.startswith("unit")])
    doors = (row[f"move buy {door}"] + row[f"feature move_{move}"] for move, door in enumerate(["left", "right"]))
    return [np.append(layer.clip(0)[:-1], 1) @ weights for weights in (row["value"], *doors)]


@pytest.fixture
def arena():
    """With a random network, in a game that is always a tie, so that every reward is 0."""
    setup = simcore.load(DOORS, policies="random", changes="prize=0")
    names = setup.game.source.row_names
    network = encoded(names, np.random.default_rng(0).normal(0, 0.2, (len(names), 64)))
    return setup.game.arena(setup.data, 2, [setup.policies[0].model_copy(update={"network": network})])


def test_the_kernel_and_python_make_the_moves_that_the_formula_gives(arena):
    names = arena.source.row_names
    for game in range(12):
        trace = arena._traced(0, match := Match((0, 0), range(game, game + 1))).trace
        lamps, network = trace[0].state.lamps, decoded(names, arena.policies[0].network).astype(float)
        best = [np.argmax(outputs(network, names, lamps[2 * seat :], seat)[1:]) for seat in (0, 1)]
        assert [trace[1].move, trace[2].move] == best
        arena.profile = arena.profile.model_copy(update={"random_deal": False})
        assert arena.live(0, match, 0, ()).deal().hint == best[0]


@pytest.mark.parametrize("term", ["critic", "entropy", "taking_barrier"])
def test_the_gradient_is_that_of_finite_differences(arena, term):
    names, match = arena.source.row_names, Match((0, 0), range(3, 4))
    network, lamps = decoded(names, arena.policies[0].network), arena._traced(0, match).trace[0].state.lamps

    def objective(network):
        values, *logits = np.transpose([outputs(network, names, lamps[2 * seat :], seat) for seat in (0, 1)])
        logs = logits - np.logaddexp(*logits)
        return {
            "critic": -(values**2).sum() / 2,
            "entropy": -(np.exp(logs) * logs).sum(),
            "taking_barrier": logs.sum() / 2,
        }[term]

    gradient = arena.gradient(0, network, {term: 1}, match) - arena.gradient(0, network, {}, match)
    for direction in np.random.default_rng(1).normal(0, 1e-7, (5, *network.shape)):
        rise = (objective(network + direction) - objective(network - direction)) / 2
        assert (gradient * direction).sum() == pytest.approx(rise, rel=1e-3)


@pytest.mark.parametrize(
    ("row", "cause"),
    [('bias = "AAAA"', "network.bias: is damaged"), ("bias = 3", "is damaged"), ('lamp = ""', 'has a row "lamp"')],
)
def test_a_damaged_network_is_refused(write, refusal, row, cause):
    assert cause in refusal(simcore.load, DOORS, policies=write("mine.toml", f"[network]\n{row}"))


def test_check_finds_a_position_that_peeks(tmp_path):
    redeal = "@kernel\ndef redeal(state: State, config: Config, seat: int, rng: Stream) -> None:\n"
    redeal += "    state.lamps[2 * seat] = below(rng, 2)\n\n\nGAME = Rules(redeal=redeal,"
    (path := tmp_path / "doors.py").write_text(DOORS.read_text().replace("GAME = Rules(", redeal))
    setup = simcore.load(path, policies="random")
    audit = setup.game.arena(setup.data, 2, setup.policies[:1]).audit(0, Match((0, 0), range(200)))
    assert audit.peeks / audit.decisions == pytest.approx(1 / 2, abs=0.1)


@pytest.mark.parametrize("size", [1e-9, 1e-4, 1, 1e6])
def test_a_row_of_any_size_is_kept_to_three_digits(size):
    row = np.linspace(size / 2, size, 64, dtype=np.float32)[None]
    assert decoded(["bias"], encoded(["bias"], row)) == pytest.approx(row, rel=1e-3, abs=0)
