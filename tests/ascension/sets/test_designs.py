"""Cards made at random from the parts of the language are read back as they are, and lose no card and no honor."""

from unittest.mock import patch

from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from simcore.games.ascension.data.model import UNPRICED
from simcore.games.ascension.effects.parser import parse
from simcore.games.ascension.effects.reading import makes_sense, read
from simcore.games.ascension.rules.codes import Kind
from tests.ascension.table import card, load
from tests.ascension.watched_games import audit
from tests.stored import play

ACTIONS = [
    "gain 2 energy",
    "gain 3 power",
    "gain 2 soul gems",
    "draw 1",
    "discard 2 at random",
    "banish all cards from center row",
    "banish 1 adjacent card from center row",
    "acquire or defeat all cards from center row",
    "acquire all treasure from center row",
    "acquire 1 hero from supply to hand",
    "move 1 treasure from center row to another slot",
    "pay to acquire 1 card from the void",
    "defeat 1 monster from the void to bottom of center deck",
    "move 2 trophy monsters from the void to your trophies",
    "move 1 card from top of deck to hand",
    "move 1 construct from play to hand",
    "put 1 card from hand under this",
    "destroy all constructs",
    "banish this",
    "move this to hand",
    "acquire it",
    "copy it",
    "copy 1 hero from center row or the void",
    "name a card",
    "reveal the first card dealt",
    "steal 1 discarded card",
    "steal 3 honor from the richest opponent",
    'transform into "Scrabbling Squad"',
    "energize 1 construct",
    "dig 9 cards for treasure",
    "add a slot",
    "add 1 honor to the pool per energy",
    "banish the current event",
    "(this turn: honor from other cards is doubled)",
    "(this turn: monsters you own count as heroes)",
]
LATER_ACTIONS = [
    "gain 3 insight",
    "gain 3 reputation",
    "gain 1 life keystone",
    "dream 2",
    "steal 1 dream from each opponent",
    "steal 2 insight from each opponent",
    "acquire 1 card from dreamscape",
    "acquire the top of the dream deck",
    "acquire or defeat the top of the center deck with heroes to hand",
    "acquire any number of present heroes from center row to hand",
    "pay power to defeat 1 hero from center row",
    "(banish 1 card from center row; rally void)",
    "rally monster",
    'recruit "Nairi, Wild Queen" to hand',
    'transform into "Voidsworn Champion" and acquire it',
    "send this to any player",
    "send 1 monster from hand or the void to an opponent",
    "imprison it",
    "repeat its reward",
    "banish 2 cards from whole deck or played cards",
    "move all cards from whole deck to discard at random",
    "shuffle discard into deck",
    "(draw 1; move it to discard)",
    'claim "Temple of Death"',
    "lose all temples",
    "keep this for next turn",
    "count as playing a void hero",
    "(choose a faction: this counts as the chosen faction)",
    "(this turn: power may pay rune costs)",
    "(this turn: heroes you own are constructs)",
    "(this turn: monsters in play count as void constructs)",
]
PRINTED_ACTIONS = [
    "lose 2 Honor",
    "(you may pay 1 Honor to draw a card)",
    "(pay any amount of Runes, then gain that much Power)",
    "remove 3 Honor from the pool",
    "(roll two dice and gain Honor equal to half the result, rounded down)",
    "(choose an opponent, then that player discards a card at random)",
    "(the opponent with the most Honor must destroy a Construct they control)",
    "(each opponent with more Honor than you loses 1 Honor)",
    "take a card at random from the player to your left",
    "destroy a Construct an opponent controls",
    "(reveal the top card of the center deck and acquire or defeat it)",
    "banish the top card of the center deck",
    "(look at the top three cards of your deck, then put one into your hand and the rest on the bottom)",
    "search your deck for a Hero and put it into your hand",
    "take a mulligan",
    "put two Tide counters on this",
    "put a Tide counter on each Construct you control",
    "(remove all Tide counters from this to gain that many Runes)",
    "gain a Curse counter for each card you have drawn this turn",
    "steal 1 Curse counter from an opponent",
    "banish up to two transformed cards in your hand or discard pile",
    "(Heroes in the center row cost 1 more this turn)",
    "(you cannot defeat Monsters this turn)",
    "(you may treat Constructs as Void this turn)",
    "end the game at the end of this round",
    "end the game",
]
FRAMES = ["({}; {})", "may {}", "(energize 1: {}; otherwise: {})", "(each player: {})", "(2 times: {})"]
FRAMES += ["(next time you defeat a card: {})", "(once this turn: {})", "(this turn, when you acquire a card: {})"]
FRAMES += ["(multi-unite with cards: {})", "(night: {}; otherwise: {})", "(active player: {})"]
FRAMES += ["(if you have gained 2 or more Honor this turn, {}. Otherwise, {})", "(choose one: {}, or {})"]
FRAMES += ["(at the start of your next turn, {})", "(at the end of this turn, {})", "(you may discard a card to {})"]
FRAMES += ["(roll a die. On 4 or more, {})", "(if you acquire a card this turn, {})", "(an opponent: {})"]
ACTIONS += LATER_ACTIONS + PRINTED_ACTIONS
CLAUSES = st.recursive(
    st.sampled_from(ACTIONS),
    lambda inner: st.builds(str.format, st.sampled_from(FRAMES), inner, inner),
    max_leaves=3,
)
HEADINGS = {
    "hero": ["when played", "fate", "while in discard, when you play a card", "when this is banished"],
    "construct": ["at once", "at start of turn", "at end of turn", "once per turn", "when you discard a card"],
    "monster": ["reward", "trophy", "ongoing trophy, when you defeat a card", "ongoing trophy, once per turn, 2 uses"],
    "treasure": ["when played", "fate"],
    "soul_gem": ["when played"],
    "event": ["event trophy", "once per turn", "when you defeat a card", "at end of turn"],
}
HEADINGS["hero"] += ["when acquired", "when this is banished from anywhere"]
HEADINGS["monster"] += ["when defeated", "when played from hand"]
HEADINGS |= {"vision": ["when played", "ongoing, once per turn"], "temple": ["once per turn"]}
HEADINGS |= {"champion": ["at 1 reputation", "when you acquire or defeat a card from center row"]}
HEADINGS["hero"] += ["while in hand, discard this", "while in discard, once per turn", "when this is discarded"]
HEADINGS["construct"] += ["when this is destroyed", "pay 1 Honor", "remove a Tide counter from this"]
HEADINGS["monster"] += ["while in the center row, once per turn, pay 1 Rune"]
PLACES = [(kind, heading) for kind, headings in HEADINGS.items() for heading in headings]
COPIES = {"temple": 1, "champion": 4, "vision": 6}


def design(name, kind, heading, clause):
    """None if the words make no sense there, or have two meanings. Any other refusal is a fault."""
    text = f"{heading}: {clause}"
    try:
        made = card(name, text, kind, cost=int(kind not in UNPRICED), copies=COPIES.get(kind, 15))
    except ValidationError:
        meanings, fault = read(text, Kind[kind.upper()])
        assert fault or len(meanings) > 1 or not makes_sense(meanings[0], Kind[kind.upper()], frozenset())
        return None
    assert parse(made.reading, made.kind_code) == made.tree, text
    return made


def test_every_part_makes_sense_somewhere():
    """Or the next test would pass over it in silence."""
    clauses = [*ACTIONS, *(frame.format("draw 1", "gain 3 power") for frame in FRAMES)]
    assert [clause for clause in clauses if not any(design("New", *place, clause) for place in PLACES)] == []
    assert [place for place in PLACES if not any(design("New", *place, clause) for clause in clauses)] == []


@patch("simcore.games.ascension.bots.measuring.DEALS", range(8))  # how well the bots know these cards is not at issue
@settings(max_examples=60)
@given(
    st.lists(st.tuples(st.sampled_from(PLACES), CLAUSES), min_size=8, max_size=8),
    st.sampled_from(["standard", "team", "solo"]),
    st.sets(
        st.sampled_from(["rules.rounds=9", "rules.mulligan=on", "rules.tie_break=shared", "rules.turn_order=snake"]),
        max_size=2,
    ),
)
def test_designers_cards_with_the_new_parts_conserve_cards_and_honor(designs, mode, rules):
    made = (design(f"New {number}", *place, clause) for number, (place, clause) in enumerate(designs))
    assume(cards := list(filter(None, made)))
    changes = ["rules.max_turns=15", "rules.max_actions=200", *(sorted(rules) if mode == "standard" else ())]
    setup = load(cards, sets="ih,du,doc,ds,vota", mode=mode, changes=changes)
    assert not audit(setup, 40, 40).faults.any()
    assert len(play(setup, 40)["players"]) == 40 * setup.players
