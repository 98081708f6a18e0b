"""How a policy is asked for: built-in names, files, and the settings that follow them."""

import json

import pytest

import simcore
from simcore.games import BUILT_IN
from simcore.registry import find_game


@pytest.mark.parametrize(("game", "counts"), [("ascension", [2, 3, 4, 5]), ("giants", [3, 4, 5, 6])])
def test_tuned_is_the_default_with_weights_of_its_own_at_these_player_counts(game, counts):
    policies = [simcore.load(game, players=count).policies[0] for count in counts]
    assert {policy.name for policy in policies} == {"tuned"}
    assert len({json.dumps(policy.tables) for policy in policies}) == len(policies)


@pytest.mark.parametrize("game", BUILT_IN)
def test_every_shipped_policy_keeps_to_its_ranges(game):
    rules = find_game(game)
    for count in simcore.load(game).edition.player_counts:
        setup = simcore.load(game, players=count)
        for name in ("tuned", *setup.styles):
            narrower = setup.styles[name].ranges if name in setup.styles else {}
            assert setup.policy(name).style == name.replace("tuned", "heuristic")
            for weights in setup.policy(name).tables.values():
                ranges = {key: narrower.get(key, rules.weights[key][:2]) for key in weights}
                assert [key for key, (low, high) in ranges.items() if not low <= weights[key] <= high] == []


@pytest.mark.parametrize(
    ("text", "name", "rollouts", "errors"),
    [
        ("Search", "search:1000", 1000, 0),
        ("search:50", "search:50", 50, 0),
        ("search: 50 :errors=5%", "search:50:errors=5%", 50, 0.05),
        ("TUNED:Errors = 0.25", "tuned:errors=25%", 0, 0.25),
        ("heuristic:errors=2,5 %", "heuristic:errors=2.5%", 0, 0.025),
        ("heuristic:search=20:errors=100%", "heuristic:search=20:errors=100%", 20, 1),
    ],
)
@pytest.mark.parametrize("game", BUILT_IN)
def test_settings(game, text, name, rollouts, errors):
    policy = simcore.load(game, policies=text).policies[0]
    assert (policy.name, policy.rollouts, policy.errors) == (name, rollouts, errors)


def test_settings_follow_a_file_too(write):
    path = write("mine.toml", 'buy = ["Mystic"]')
    policy = simcore.load("ascension", policies=f"{path}:errors=10%").policies[0]
    assert (policy.name, policy.style, policy.errors) == ("mine:errors=10%", "priority", 0.1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("search:0", "from 2 to 100000"),
        ("search:many", 'not "many"'),
        ("search:1000000", "from 2 to 100000"),
        ("search:9:search=9", "search is given twice"),
        ("tuned:errors=10", "written as 10% or 0.1"),
        ("tuned:errors=-1%", "from 0% to 100%"),
        ("tuned:errors=1%:errors=2%", "errors is given twice"),
        ("tuned:eror=1%", 'Did you mean "errors"?'),
        ("tunde", 'Did you mean "tuned"?'),
        ("serch:100", 'Did you mean "search"?'),
    ],
)
def test_faulty_settings(refusal, text, message):
    assert message in refusal(simcore.load, "ascension", policies=text)


@pytest.mark.parametrize(
    ("game", "content", "message"),
    [
        ("ascension", 'game = "giants"\n[hill]\npatience = 1', 'the file is for "giants", not for ascension'),
        ("giants", 'game = "ascension"\n[weights]\nthinning = 1', 'the file is for "ascension", not for giants'),
        ("ascension", "[weights]\nstamina = 1", 'there is no weight "stamina"'),
        ("giants", "[weights]\nthinning = 1", 'there is no weight "thinning"'),
        ("ascension", 'style = "mecana"', 'Did you mean "mechana"?'),
        ("ascension", 'style = "void"\nbuy = ["Mystic"]', "this file has lists"),
        ("giants", "# nothing", "is empty"),
        ("giants", 'style = "void"', "Choose from warlike, questing or defensive"),
    ],
)
def test_a_file_for_another_game_or_with_an_unknown_name_is_refused(write, refusal, game, content, message):
    refused = refusal(simcore.load, game, policies=write("mine.toml", content))
    assert message in refused
    assert "mine.toml" in refused


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_run_stored_without_the_newer_weights_and_settings_replays(tmp_path, game):
    simcore.simulate(simcore.load(game, policies="heuristic"), games=2, out=tmp_path)
    manifest = json.loads((tmp_path / "run.json").read_text()) | {"seal": None}
    for policy in manifest["policies"]:
        del policy["errors"], policy["rollouts"]
        for weights in [policy["weights"]] if game == "ascension" else policy["weights"].values():
            del weights["dilution" if game == "ascension" else "raid"]
    (tmp_path / "run.json").write_text(json.dumps(manifest))
    run = simcore.Run(tmp_path)
    assert run.replay(1).scores == run.scan("players").filter(game=1).collect()["score"].to_list()


@pytest.mark.parametrize("game", BUILT_IN)
def test_search_and_errors_replay_and_do_not_depend_on_threads(tmp_path, game):
    setup = simcore.load(game, policies=["search:8", "tuned:errors=20%", "tuned"])
    one, two = (
        simcore.simulate(setup, games=6, out=tmp_path / str(size), threads=threads, chunk_size=size)
        for threads, size in ((1, 6), (2, 1))
    )
    assert one.scan("players").collect().equals(two.scan("players").collect())
    assert simcore.Run(one.folder).replay(5).scores == two.scan("players").filter(game=5).collect()["score"].to_list()
