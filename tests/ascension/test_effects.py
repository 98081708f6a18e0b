"""The parts of the effect language, on cards that a designer might write."""

import re
from contextlib import suppress
from pathlib import Path

import pytest

from simcore.games.ascension.effects.english.cards import read_back
from simcore.games.ascension.effects.parser import parse
from simcore.games.ascension.effects.sense.cards import check_sense
from simcore.games.ascension.rules.codes import Ask, Kind, Zone
from simcore.inputs.language import EffectError
from tests.ascension.table import FILLER, Table, card

DOCS = Path(__file__).parents[2] / "docs"


def hero(effect, hand=(), **table):
    return Table(cards=[card("New", effect)], hand=["New", *hand], **table).play("New")


def construct(effect, play=(), **table):
    return Table(cards=[card("New", effect, "construct")], play=["New", *play], **table)


@pytest.mark.parametrize(
    ("count", "expected"),
    [
        ("card in hand", 2),
        ("card in hand or discard", 5),
        ("void or lifebound card in discard", 2),
        ("hero costing 4 or more in discard", 2),
        ("card costing 3 or less in discard", 1),
        ('"mystic" in hand or discard', 2),
        ("monster in center row", 1),
        ("hero in supply", 2),
        ("construct you control", 1),
        ("hero in played cards", 1),
        ("other hero in played cards", 0),
        ("hero you played this turn", 1),
        ("other hero you played", 0),
        ("faction among cards in hand or discard", 2),
    ],
)
def test_counts(count, expected):
    piles = {"discard": ["Mystic", "Landtalker", "Demon Slayer"], "play": ["Muramasa"], "row": ["Mephit"]}
    assert hero(f"gain 2 honor per {count}", ["Mystic", "Militia"], **piles).honor == 2 * expected


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        ("you control a construct", True),
        ("you control 2 constructs", False),
        ("you control no mechana constructs", True),
        ("hand holds 1 or fewer cards", True),
        ("discard holds no cards", False),
        ("center row holds 6 or more constructs", True),
        ("you played another hero this turn", False),
        ("you defeated a monster this turn", False),
    ],
)
def test_conditions_choose_between_two_clauses(test, holds):
    effect = f"if {test}: gain 1 rune; otherwise: gain 1 power; gain 1 honor"
    assert hero(effect, ["Militia"], play=["Muramasa"], discard=["Mystic"]).gains == (holds, not holds, 1)


def test_deeds_of_the_turn_are_counted_by_where_they_happened():
    effect = (
        "gain 1 honor per monster you defeated from center row; gain 10 honor per hero you acquired; "
        "gain 1 rune per card you banished from hand"
    )
    table = Table(
        cards=[card("New", effect)], hand=["New", "Void Initiate", "Militia"], row=["Tormented Soul"], runes=2, power=5
    )
    table.play("Void Initiate").pick("Militia").take("Tormented Soul", "Cultist", "Mystic")
    assert table.play("New").gains == (1, 0, 2 + 1 + 10)


def test_an_optional_payment():
    effect = "may pay 2 runes; if you did: gain 3 honor; otherwise: gain 1 power"
    assert hero(effect, runes=3).accept().gains == (1, 0, 3)
    assert hero(effect, runes=3).decline().gains == (3, 1, 0)
    assert hero(effect, runes=1).gains == (1, 1, 0)


def test_if_you_did_needs_all_of_a_compulsory_step_and_any_of_an_optional_one():
    assert hero("discard 2; if you did: gain 3 honor", ["Militia"]).pick("Militia").honor == 0
    assert hero("discard 2; if you did: gain 3 honor", ["Militia"] * 2).pick("Militia").pick("Militia").honor == 3
    assert hero("may discard 2; if you did: gain 3 honor", ["Militia"] * 2).pick("Militia").decline().honor == 3


def test_an_optional_group_is_offered_only_if_it_can_be_begun():
    effect = "may (destroy 1 construct; gain 7 honor)"
    assert (hero(effect).asks, hero(effect).honor) == (Ask.ACTION, 0)
    assert hero(effect, play=["Muramasa"]).accept().pick("Muramasa").honor == 7


def test_an_optional_trigger_is_spent_when_it_is_accepted_and_only_then():
    table = construct("when you play a hero, once per turn: may draw 9", hand=["Militia"], deck=["Mystic"])
    assert table.play("Militia").accept().play("Mystic").asks == Ask.ACTION
    effect = "when you play a hero, once per turn: may pay 3 runes; if you did: gain 5 honor; if you did: draw 1"
    assert construct(effect, hand=["Mystic"] * 2).play("Mystic", "Mystic").accept().gains == (1, 0, 5)


def test_this_is_one_card_even_among_its_copies():
    table = hero("move this to top of deck; banish this", played=["New"])
    assert (table.deck, table.played, table.void) == (["New"], ["New"], [])


def test_a_named_construct_can_go_into_play():
    assert hero('acquire 1 "Muramasa" into play', row=["Muramasa"]).pick("Muramasa").in_play == ["Muramasa"]


def test_brackets_group_clauses_in_a_choice():
    effect = "choose: (gain 1 rune; gain 1 power) / gain 2 honor / may draw 1; gain 5 runes"
    assert [hero(effect).choose(branch).gains for branch in (0, 1)] == [(6, 1, 0), (5, 0, 2)]
    assert hero(effect, deck=["Mystic"]).choose(2).accept().hand == ["Mystic"]


def test_moving_cards_between_piles():
    table = hero("move 1 construct from discard into play", discard=["Muramasa", "Mystic"]).pick("Muramasa")
    assert table.use("Muramasa").power == 3
    table = hero("move 1 construct from play to top of deck", play=["Muramasa"], deck=["Mystic"]).pick("Muramasa")
    assert (table.deck, table.usable("Muramasa")) == (["Muramasa", "Mystic"], [])


def test_a_construct_that_is_played_again_has_fresh_uses():
    table = Table(
        cards=[card("New", "move 1 construct from play to hand")], hand=["New"], play=["Muramasa", "Shadow Star"]
    )
    table.use("Muramasa").use("Shadow Star").play("New").pick("Muramasa").play("Muramasa")
    assert (table.use("Muramasa").power, table.usable("Shadow Star")) == (7, [])


def test_in_a_copy_this_means_the_copier():
    cards = [card("New", "may banish this; if you did: gain 5 honor")]
    table = Table(cards=cards, hand=["New", "Twofold Askara"]).play("New").decline()
    table.play("Twofold Askara").pick("New").accept()
    assert (table.played, table.void, table.honor) == (["New"], ["Twofold Askara"], 5)


def test_each_opponent_resolves_a_clause_as_their_own():
    others = [{"hand": ["Mystic"], "deck": ["Militia"]}]
    table = hero("each opponent: (discard 1; draw 1; gain 2 honor); gain 1 rune", others=others).pick("Mystic")
    assert (table.pile(Zone.HAND, 1), table.game.players[1].tokens, table.gains) == (["Militia"], 2, (1, 0, 0))


def test_discounts_and_restricted_power_apply_to_monsters():
    effect = "next monster you defeat from center row costs 9 less; gain 2 power for monsters"
    table = hero(effect, row=["Earth Tyrant", "Mephit"]).take("Cultist", "Earth Tyrant")
    assert (table.gains, table.can_take("Mephit")) == ((0, 0, 6), False)


def test_a_heading_can_ask_for_a_condition_and_payments():
    effect = "activate, if you control another construct, pay 1 power, discard 1: gain 2 honor"
    ready = {"play": ["Muramasa"], "power": 2, "hand": ["Militia"] * 2}
    for missing in ready:
        assert (
            construct(effect, **{name: value for name, value in ready.items() if name != missing}).usable("New") == []
        )
    table = construct(effect, **ready).use("New").pick("Militia").use("New").pick("Militia")
    assert (table.gains, table.hand) == ((0, 0, 4), [])


def test_destroy_this_takes_the_copy_that_was_used():
    table = construct("once per turn: gain 1 rune; activate, destroy this: gain 1 power", ["New"])
    table.use("New", 0).use("New", 0)
    assert (table.gains, table.discard, len(table.usable("New"))) == ((1, 1, 0), ["New"], 2)


def test_a_constructs_first_clauses_happen_when_it_is_played():
    cards = [card("New", "draw 1; when you play another construct: gain 1 honor", "construct")]
    table = Table(cards=cards, hand=["New"], deck=["Muramasa"]).play("New")
    assert (table.honor, table.play("Muramasa").honor) == (0, 1)


def test_a_reward_comes_before_the_triggers_on_the_defeat():
    table = construct("when you defeat a monster: discard 1", row=["Tormented Soul"], power=3, deck=["Mystic"])
    assert table.take("Tormented Soul").options == ["Mystic"]


def test_an_acquired_card_can_be_sent_on():
    table = construct("when you acquire a hero from supply: move it to hand", row=["Wolf Shaman"], runes=6)
    assert (table.take("Mystic", "Wolf Shaman").hand, table.discard) == (["Mystic"], ["Wolf Shaman"])


def test_a_granted_faction_lasts_while_its_construct_is_in_play():
    effect = "always: heroes count as lifebound; activate, destroy this: gain 1 rune"
    table = construct(effect, hand=["Militia", "Runic Lycanthrope", "Twofold Askara"]).play("Militia")
    assert table.play("Runic Lycanthrope").power == 3
    table = construct(effect, hand=["Militia", "Runic Lycanthrope"]).play("Militia").use("New")
    assert table.play("Runic Lycanthrope").power == 1


def test_several_free_takes_each_resolve_before_the_next():
    table = hero("defeat 2 monsters from center row; gain 1 rune", row=["Mephit", "Sea Tyrant"])
    table.pick("Mephit").pick(FILLER).pick("Sea Tyrant")
    assert (table.gains, table.asks) == ((1, 0, 7), Ask.ACTION)


@pytest.mark.parametrize(
    "spelling",
    [
        "Gain 1 Rune; may banish a card from your hand or the discard pile.",
        "gain 1 runes ;may banish 1 cards from discard or hand;",
        "when played: gain a rune;\n may banish 1 card from hand or discard",
    ],
)
def test_spellings_that_mean_the_same(spelling):
    assert parse(spelling) == parse("gain 1 rune; may banish 1 card from hand or discard")


@pytest.mark.parametrize(
    ("kind", "effect", "message"),
    [
        (Kind.HERO, "gian 2 runes", '"gian" at the start is not an effect word. Did you mean "gain 2 runes"?'),
        (Kind.HERO, "gain 2 rnues", 'Did you mean "gain 2 runes"?'),
        (Kind.HERO, "draw 1 per mecana construct you control", 'Did you mean "draw 1 per mechana construct'),
        (Kind.HERO, "gain -1 runes", '"-" after "gain" does not fit there'),
        (Kind.HERO, "gain 2", 'it stops too soon, after "gain 2"'),
        (Kind.HERO, "gain 1 rune draw 1", '"draw" after "gain 1 rune" does not fit there'),
        (Kind.HERO, "gain 100 runes", "up to 99"),
        (Kind.HERO, "draw 1; " * 200, "limit is 1,000"),
        (Kind.HERO, "may " * 200 + "draw 1", "nested more than 12 deep"),
        (Kind.HERO, "if you did: draw 1", "must come straight after"),
        (Kind.HERO, "draw 1; otherwise: draw 1", 'must come straight after an "if"'),
        (Kind.HERO, "once per turn: draw 1", "only a construct stays in play"),
        (Kind.HERO, "defeat 1 hero", "only monsters are defeated"),
        (Kind.HERO, "destroy 1 hero", "never is"),
        (Kind.HERO, "acquire 1 hero from discard", "center row or supply"),
        (Kind.HERO, "acquire 1 card into play", 'only "constructs"'),
        (Kind.HERO, "acquire all heroes from supply", "only from center row"),
        (Kind.HERO, "trophy: draw 1", "only a monster can be a trophy"),
        (Kind.HERO, "fate: gain 2 runes", "anyone's turn"),
        (Kind.HERO, "unite: draw 1", "has a faction"),
        (Kind.HERO, "2 times: 2 times: draw 1", '"times" cannot be inside another "times"'),
        (Kind.HERO, "put 1 card from hand under this", "under a construct"),
        (Kind.HERO, 'transform into "Mystic" to the void', "it can go to hand"),
        (Kind.HERO, "draw 1; draw 1 per its honor reward", "an amount to gain"),
        (Kind.HERO, "this costs 1 less per its cost", "a price cannot depend"),
        (Kind.HERO, "pay to acquire 1 hero", "from void"),
        (Kind.HERO, "move 1 hero from the void to hand", "trophy monsters from void"),
        (Kind.HERO, "if top of deck holds a hero: draw 1", "is hidden"),
        (Kind.HERO, "each opponent: discard 1 picked by the active player", "cannot see"),
        (Kind.HERO, "banish 1 adjacent card from hand", "adjacent"),
        (Kind.HERO, "gain 1 energy for heroes", "not spent"),
        (Kind.EVENT, "draw 1", "an event is not played"),
        (Kind.EVENT, "event trophy: draw 1; event trophy: draw 2", 'one "event trophy"'),
        (Kind.SOUL_GEM, "fate: add a slot", "enters the center row"),
        (Kind.MONSTER, 'energize 2: transform into "Mystic"', "plain part of its reward"),
        (Kind.CONSTRUCT, "once per turn, 3 uses: draw 1", "on a trophy"),
        (Kind.CONSTRUCT, "once per turn: save 1 construct", "stands alone"),
        (Kind.CONSTRUCT, "once per turn, if it is a hero: draw 1", "a heading cannot ask"),
        (Kind.CONSTRUCT, "always: the named card counts as void", "name a hero"),
        (Kind.HERO, "banish 1 card from supply", "supply card"),
        (Kind.HERO, "move it to hand", '"when you acquire"'),
        (Kind.HERO, "each opponent: gain 1 rune", "out of turn"),
        (Kind.HERO, "each opponent: discard 1; if you did: draw 1", "for what an opponent did"),
        (Kind.HERO, "choose: (pay 9 power; gain 7 honor) / draw 1", "a payment can fail"),
        (Kind.HERO, "may (pay 1 rune; pay 9 power); if you did: draw 1", "a payment can fail"),
        (Kind.MONSTER, "banish this", "already in the void"),
        (Kind.CONSTRUCT, "when you play a hero, pay 1 rune: draw 1", "takes no payment"),
        (Kind.CONSTRUCT, "always: heroes count as void; draw 1", "needs a heading"),
    ],
)
def test_faulty_effects_say_why(kind, effect, message):
    with pytest.raises(EffectError, match=re.escape(message)):
        check_sense(parse(effect, kind), kind)


def makes_sense(effect, kind):
    with suppress(EffectError):
        check_sense(parse(effect, kind), kind, frozenset({"void"}))
        return kind != Kind.BLANK
    return False


@pytest.mark.parametrize("page", ["effects.md", "mechanics.md"])
def test_every_example_in_the_reference_is_a_working_effect(page):
    examples = re.findall(r"^\|.*\| `([^`]+)` \|$", (DOCS / page).read_text(), re.MULTILINE)
    assert len(examples) > 30
    for example in examples:
        assert (kind := next((kind for kind in Kind if makes_sense(example, kind)), None)), example
        assert parse(read_back(parse(example, kind), kind), kind) == parse(example, kind)
