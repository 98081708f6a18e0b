"""Any input gives a game or a clear error. EVENHAND_FUZZ=N tries N times as many, from another seed."""

import json
import os
import random
import shutil
import tomllib
from collections import Counter
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

import pytest
import tomli_w

import analysis
import simcore
from analysis.experiments.variants import read_request, resolve
from simcore.games.ascension.effects.grammar.items import GRAMMAR
from simcore.games.giants.effects.grammar import GRAMMAR as GIANTS
from simcore.inputs.phrases import Slot
from tests.ascension.wordings import LEAVES, words_for
from tests.fuzzing import NUMBERS, garbled, scratched, spoilt, wording
from tests.test_formats import INPUTS, unpack

SCALE = int(os.environ.get("EVENHAND_FUZZ", "1"))
SHORT = {"ascension": ["rules.max_turns=20", "rules.max_actions=200"], "giants": ["rules.max_rounds=12"]}


@pytest.fixture
def chance():
    return random.Random(SCALE)


def fuzz(count, make, use):
    """Both outcomes must come up, or the inputs are too tame or too wild to show anything."""
    outcomes = Counter()
    for _ in range(count * SCALE):
        made = make()
        try:
            use(made)
            outcomes["accepted"] += 1
        except simcore.InputError as error:
            assert all(problem.cause for problem in error.problems)
            outcomes["refused"] += 1
        except Exception as error:
            error.add_note(f"The input: {str(made)[:1500]}")
            raise
    assert len(outcomes) == 2, outcomes


def play(setup):
    engine = setup.game.engine(setup.data, setup.policies)
    assert len(engine.play(0, range(3)).tables["players"])
    assert engine.narrate(0, 0).lines
    setup.differences()


def test_ascension_effects(chance, tmp_path):
    path, cards = tmp_path / "odd.toml", simcore.load("ascension", sets="cotg,rotf,sos,ih,rov,du").data.cards
    leaves = LEAVES | {"numeral": list(map(str, NUMBERS)), "card_name": ['"Mystic"', '"Cultist"', '"Odd"']}

    def make():
        symbol = chance.choice(["card", "item", "chain", "action", "action"])
        effect = " ".join(words_for((Slot(symbol, symbol),), chance, leaves))
        effect = (
            garbled(chance.choice(cards).effect, sorted(GRAMMAR.words), chance) if chance.random() < 0.2 else effect
        )
        return chance.choice(["hero", "hero", "construct", "construct", "monster", "event", "treasure"]), effect

    def use(made):
        kind, effect = made
        fields = {
            "kind": kind,
            "cost": int(kind not in ("event", "treasure")),
            "honor": 0,
            "copies": 30,
            "effect": effect,
        }
        path.write_text(tomli_w.dumps({"cards": {"Odd": fields}}))
        play(simcore.load("ascension", data=path, changes=SHORT["ascension"], policies=["random", "heuristic"]))

    fuzz(100, make, use)


def test_giants_effects(chance):
    document = simcore.load("giants").data.components.model_dump(exclude_none=True)
    names = [*document["regions"]][:3] + [*document["resources"]][:2]
    words = {"numeral": list(map(str, NUMBERS)), "name": [f'"{name}"' for name in names]}
    texts = [(path, text) for path, text in leaves(document) if path[-1] in ("effect", "requires", "reward")]

    def make():
        path, text = chance.choice(texts)
        said = " ".join(wording(GIANTS, [Slot("", chance.choice(["text", "step", "test", "bonus"]))], chance, words))
        return f"{'.'.join(path)}={garbled(text, sorted(GIANTS.words), chance) if chance.random() < 0.2 else said}"

    def use(change):
        play(simcore.load("giants", changes=[change, *SHORT["giants"]], policies=["random", "heuristic"] * 3))

    fuzz(50, make, use)


def leaves(table, path=()):
    for key, value in table.items():
        yield from leaves(value, (*path, key)) if isinstance(value, dict) else [((*path, key), value)]


def spoiling(path, chance):
    """A function that rewrites the file, spoilt anew each time."""
    content = path.read_bytes()
    document = path.suffix == ".toml" and tomllib.loads(content.decode())

    def make():
        by_value = document and chance.random() < 0.8
        made = tomli_w.dumps(spoilt(document, chance)).encode() if by_value else scratched(content, chance)
        path.write_bytes(made)
        return set(made.splitlines()) ^ set(content.splitlines())

    return make


def as_json(document):
    return json.dumps(document, indent=1, default=str)


@pytest.mark.parametrize(("game", "name"), [("ascension", "a.csv"), ("ascension", "a.toml"), ("giants", "a.toml")])
def test_data_files(chance, tmp_path, game, name):
    simcore.load(game).export(path := tmp_path / name)
    fuzz(25, spoiling(path, chance), lambda _: play(simcore.load(game, data=path)))


def test_workbooks(chance, tmp_path):
    """A workbook is spoilt inside its zip, whose checksums would otherwise stop nearly everything."""
    simcore.load("ascension").export(path := tmp_path / "a.xlsx")
    with ZipFile(path) as book:
        members = {name: book.read(name) for name in book.namelist() if not name.startswith("docProps")}

    def make():
        chosen = chance.choice(sorted(members))
        with ZipFile(path, "w") as book:
            for name, content in members.items():
                book.writestr(name, scratched(content, chance) if name == chosen else content)
        return chosen

    fuzz(25, make, lambda _: play(simcore.load("ascension", data=path)))


@pytest.mark.parametrize(("game", "name"), [("ascension", "weights"), ("ascension", "lists"), ("giants", "races")])
def test_policy_files(chance, tmp_path, game, name):
    path = Path(shutil.copy(INPUTS / f"{name}.toml", tmp_path))
    fuzz(25, spoiling(path, chance), lambda _: play(simcore.load(game, policies=path)))


def test_experiment_files(chance, tmp_path):
    shutil.copytree(INPUTS, tmp_path, dirs_exist_ok=True)
    path, setup = tmp_path / "experiment.toml", simcore.load("ascension")
    fuzz(40, spoiling(path, chance), lambda _: resolve(setup, read_request("ascension", path, (), ()).variants))


@pytest.mark.parametrize("name", ["run-2-ascension", "run-2-giants", "run-2-totals"])
def test_run_folders(chance, tmp_path, name):
    def use(_):
        run = simcore.Run(tmp_path)
        analysis.summarize(run)
        with suppress(simcore.InputError):  # as it is once the rules have changed
            run.replay(0)

    def make():
        # Most of its values are under the seal, so every second change is kept to the others.
        part = chance.choice([manifest, {key: manifest[key] for key in manifest if key not in ("data", "policies")}])
        path.write_text(as_json({key: manifest[key] for key in manifest if key not in part} | spoilt(part, chance)))
        return set(path.read_text().splitlines()) ^ set(as_json(manifest).splitlines())

    path = unpack(name, tmp_path) / "run.json"
    manifest = json.loads(path.read_text())
    fuzz(40, make, use)
