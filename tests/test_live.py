"""A person against the bots."""

import io
import random
import re
from pathlib import Path

import numpy as np
import pytest

import simcore
from simcore.games.ascension.data.boxes import SETS
from simcore.games.ascension.rules.codes import Zone

ROOT = Path(__file__).parents[1]
PIG, CUPS = ROOT / "examples/pig.py", ROOT / "tests/generic/cups.py"


@pytest.fixture
def play(evenhand, monkeypatch):
    def play(typed, *options, game="ascension"):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        return evenhand("play", game, "--seed", 1, *options)

    return play


def live(game="ascension", seed=0, seat=0, cards=(), **options):
    setup = simcore.load(game, **options)
    return setup.game.engine(setup.data, setup.policies).live(seed, seat, cards)


def prompts(game, chance):
    """Of a player who follows the hint half of the time."""
    prompt = game.deal()
    while prompt.moves:
        yield prompt
        prompt = game.answer(prompt.hint if chance.random() < 0.5 else chance.randrange(len(prompt.moves)))
    yield prompt


@pytest.mark.parametrize("game", ["ascension", PIG])
def test_a_scripted_player_finishes_a_game_in_80_columns(play, game):
    done = play(["1"] * 3000, game=game)
    assert (done.status, done.err.count("Error")) == (0, 0)
    assert done.out.splitlines()[-1].startswith("Final scores: Player 1 ")
    assert max(map(len, done.out.splitlines())) <= 80


@pytest.mark.parametrize("options", [{}, {"sets": "ds,sos", "players": 3}, {"mode": "team"}, {"game": PIG}])
def test_a_person_who_follows_every_hint_plays_the_bots_game(options):
    setup = simcore.load(**{"game": "ascension"} | options)
    game = live(seed=5, seat=1, **options)
    prompt = game.deal()
    while prompt.moves:
        prompt = game.answer(prompt.hint)
    assert prompt.told[-1] == setup.game.engine(setup.data, setup.policies).narrate(5, 0).lines[-1]


@pytest.mark.parametrize("options", [*({"sets": code} for code in SETS), {"mode": "solo"}, {"mode": "team"}])
def test_every_decision_of_a_set_has_words(options):
    for seed in range(3):
        *asked, last = prompts(live(seed=seed, **options), random.Random(seed))
        assert all(prompt.question and len(set(prompt.moves)) == len(prompt.moves) for prompt in asked)
        assert last.told[-1].startswith("Final scores")


SECRETS = """
[cards.Secret]
kind = "hero"
cost = 1
honor = 0
copies = 0
effect = "Gain 1 Rune."
[cards.Peek]
kind = "hero"
cost = 1
honor = 0
copies = 0
effect = "Draw a card. Look at the top two cards of your deck. Put a card from your hand on top of your deck."
[seats.2]
cards = ["Secret", "Secret", "Peek", "Peek"]
"""


def test_an_opponents_card_is_named_only_where_all_see_it(play, write):
    out = play(["b"] * 3000, "--data", write("secrets.toml", SECRETS)).out
    text = " ".join(out[out.index("Player 1 (you), turn 1") :].split())
    assert "plays Peek: draws a card; reveals a card" in text
    assert "moves a card from hand to the top of the deck" in text
    seen = re.findall(r"(\w+) Secret", text)
    assert "plays" in seen
    assert set(seen) <= {"plays", "banishes", "discards"}


def test_an_opponents_dreams_and_soul_gems_are_not_named():
    told = [line for prompt in prompts(live(sets="ds,ih", seat=1), random.Random(0)) for line in prompt.told]
    theirs, whose = [], ""
    for line in told:
        whose = line[:8] if line.startswith("Player") else whose
        theirs += [line] * (whose == "Player 1")
    text = re.sub(r"Player 2 [^;]*", "", "; ".join(theirs))
    assert {"dreams", "draws", "returns"} <= set(re.findall(r"(\w+) a card", text))
    assert not re.findall(r"\b(?:dreams|draws|returns|gains) (?!a card)", text)


@pytest.mark.parametrize("sets", ["cotg", "ds,du"])
def test_what_is_shown_does_not_depend_on_what_is_hidden(sets):
    game, rng, checked = live(sets=sets, players=3), np.random.default_rng(0), 0
    for prompt in prompts(game, random.Random(0)):
        state, before = game.batch.game, np.asarray(game.batch.game).tobytes()
        piles = [state.center, state.dreams, *(each.piles[Zone.DECK] for each in state.players)]
        piles += [pile for each in state.players[1:] for pile in (each.piles[Zone.HAND], each.dreamscape)]
        for pile in piles:
            pile.cards[: pile.size] = rng.integers(1, len(game.data.cards), pile.size)
        if prompt.moves:
            assert game._prompt([])._replace(new_turn=False) == prompt._replace(told=[], new_turn=False)
            checked += 1
        np.asarray(state).reshape(1).view(np.uint8)[:] = np.frombuffer(before, np.uint8)
    assert checked > 40


def test_a_game_of_rules_hides_what_redeal_changes():
    game = live(CUPS, seat=1, cards=["lamp"])
    prompt = game.deal()
    assert prompt.told == ["Hider moves."]
    assert "order: [?, " in prompt.status[0]
    assert "lifts: 2" in prompt.status[0]
    assert prompt.moves[:3] == ["Move 0", "Move 1", "Move 2"]


def test_a_hint_changes_nothing_and_undo_takes_a_move_back(play):
    def ending(*typed):
        return play([*typed, *["b"] * 3000]).out.rpartition("Player 1 (you), turn 3")[2]

    assert ending("2", "h", "t", "c mystic", "what", "1", "1", "u", "u") == ending("2") != ending("4", "4")


def test_one_can_start_with_a_card_in_hand_or_a_monster_in_the_row(play):
    out = " ".join(play(["c arha initiate"], "--hand", "arha initiate", "--hand", "Avatar of the Fallen").out.split())
    assert "Play Arha Initiate: Draw a card." in out
    assert "On offer:" in out
    assert "Avatar of the Fallen (monster, 7 power)" in out
    assert "Player 1 (you): 1 honor, 0 of it in tokens; hand 6, deck 5" in out
    assert out.endswith("The game was left unfinished.")


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        ("ascension", ["--hand", "Mistic"], 'Did you mean "Mystic"?'),
        ("ascension", ["--seat", 3], "--seat: must be from 1 to 2"),
        ("ascension", ["--hand", "Mystic"] * 3, "at most 2"),
        ("giants", [], "too many to list"),
        (PIG, ["--hand", "die"], "has no pieces"),
    ],
)
def test_bad_options_are_refused(play, game, options, message):
    done = play([], *options, game=game)
    assert (done.status, message in done.err) == (2, True)
