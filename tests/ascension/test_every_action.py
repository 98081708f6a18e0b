"""For every action and heading of the language, the bot uses a card that is plainly good and not one that is bad."""

from functools import cache
from typing import NamedTuple

import pytest

from simcore.games.ascension.bots.kernel.choices import card_of
from simcore.games.ascension.effects.grammar.items import GRAMMAR
from simcore.games.ascension.effects.tokens import tokens_of
from simcore.games.ascension.effects.vocabulary import BUILT_IN
from simcore.games.ascension.rules.codes import Ask, Do
from simcore.inputs.phrases import Grammar
from tests.ascension.table import PASS, Table, card

IT = "<the card>"  # in a table, the card that is being judged
EMRI, TYRANT = "Emri, One with the Void", "Sea Tyrant"  # 4 power; 5 honor for 5 power
STRONG_DECK, BARE_ROW = [EMRI, "Landtalker"] * 5, [None] * 6
REFUSED = {"trigger_by_others"}
PAID = "once per turn, pay 1 rune: "

HELPERS = (
    card("Dud", "", cost=6),
    card("Statue", "", cost=6, honor=9),
    card("Giant", "gain 9 power", honor=9, pile="transformed", copies=1),
    card("Curse", "", honor=-9, pile="transformed", copies=1),
    card("Engine", "once per turn: gain 9 power", "construct", honor=9, pile="transformed", copies=1),
    card("Ruin", "", "construct", honor=-9, pile="transformed", copies=1),
    card("Gem", "gain 9 power", "soul_gem", copies=1),
    card("Wish", "gain 9 honor", "vision", pile="dream", copies=1),
    card("Shard", "gain 1 rune", "treasure"),
    card("Dynamo", "once per turn, energize 4: gain 5 honor", "construct"),
    card("Grove", "when you play a lifebound hero: gain 5 honor", "construct"),
    card("Hourglass", "at end of turn: gain 1 honor", "construct"),
    card("Tally", "at end of turn: gain 30 honor per construct you control", "construct"),
    card("Leash", "always: monsters you own count as heroes", "construct"),
    card("Hasten", "take an extra turn"),
    card("Purge", "banish 1 card from discard"),
    card("Plague", "always: monsters cost 9 more", "event"),
    card("Feast", "always: monsters cost 4 less", "event"),
    card("Fanatic", "gain 1 honor; trophy: use the event trophy", "monster"),
    card("Well", "activate, remove 1 tide counter from this: gain 9 honor", "construct"),
    card("Shrine", "", "temple", honor=5, copies=1),
)


class Case(NamedTuple):
    effect: str
    table: dict
    fields: dict


def pair(effect, good, bad, bad_effect=None, kind="construct", **fields):
    """The card is in play, or in hand if it is a hero, unless a table says where. There is one rune to spare."""

    def case(effect, table):
        placed = IT in str(table)
        home = {} if placed else {"hand" if kind == "hero" else "play": [IT]}
        return Case(effect, {"runes": 1} | home | table, {"kind": kind, **fields})

    return case(effect, good), case(bad_effect or effect, bad)


def optional(action):
    return f"may (pay 1 rune; {action})"


def opponent(**holdings):
    return {"others": [holdings]}


def last_seat(mine, theirs):
    """The second seat has the card, and its Hourglass will take the pool's last honor."""
    return {"pool": 1, "tokens": theirs, **opponent(tokens=mine, play=[IT, "Hourglass"], hand=["Apprentice"])}


ON_A_DEFEAT = {"power": 5, "row": [TYRANT]}
DEAR = {"runes": 7, "power": 5, "row": [TYRANT, "Muramasa"]}  # 7 runes have a far better use
DUDS = {"row": ["Dud"] * 6}
CAPTIVES = "always: monsters in play count as mechana constructs; when you defeat a monster: "
INFEST = "infest; gain 5 honor; when played from hand: "
# fmt: off
ACTIONS = {
    "pay": pair(PAID + "gain 3 honor", {}, DEAR, "once per turn, pay 7 runes: gain 1 honor"),
    "discard": pair("once per turn, discard 1: gain 5 honor", {"hand": ["Militia"]},
                    {"hand": [EMRI], "row": ["Mistake of Creation"]}, "once per turn, discard 1: gain 1 rune"),
    "banish": pair(PAID + "banish 1 card from discard", {"discard": ["Militia"], "deck": STRONG_DECK},
                   {"discard": [EMRI], "deck": STRONG_DECK}),
    "move under this": pair(PAID + "move 1 card from discard under this", {"discard": ["Militia"], "deck": STRONG_DECK},
                 {"discard": [EMRI], "deck": STRONG_DECK}),
    "destroy": pair("once per turn, destroy 1 other construct: gain 20 honor", {"play": [IT, "Muramasa"]},
                    {"play": [IT, "Muramasa"]}, "once per turn, destroy 1 other construct: gain 1 rune"),
    "banish_this": pair("activate, banish this: gain 20 honor", {}, {}, "activate, banish this: gain 1 honor", honor=9),
    "destroy_this": pair("once per turn: gain 3 power; activate, destroy this: gain 30 honor", {},
                         {"deck": STRONG_DECK * 2},
                         "once per turn: gain 3 power; activate, destroy this: gain 1 rune"),
    "gain": pair(PAID + "gain 1 power", {"power": 1}, {}),
    "gain equal to": pair("once per turn, pay 4 runes: gain power equal to unspent power", {"runes": 4, "power": 30},
                       {"runes": 4}),
    "soul_gem": pair(PAID + "gain 1 soul gem", {}, {"gems": []}),
    "draw": pair(PAID + "draw 1", {"deck": [EMRI]}, {}),
    "move": pair(PAID + "move 1 hero from discard to hand", {"discard": [EMRI]}, {}),
    "move_this": pair("gain 4 power; " + optional("move this to hand"), {}, {}, optional("move this to hand"), "hero"),
    "move_it": pair("when you acquire a hero: " + optional("move it to hand"), {"runes": 7, "row": [EMRI]},
                    {"runes": 7, "row": ["Statue"], "pool": 5}),
    "acquire": pair(PAID + "acquire 1 hero from center row", {"row": [EMRI]}, {}),
    "defeat": pair(PAID + "defeat 1 monster from center row", {"row": [TYRANT]}, {}),
    "acquire_or_defeat": pair(PAID + "acquire or defeat 1 card from center row", {"row": [TYRANT]}, {"row": BARE_ROW}),
    "paying": pair("once per turn: pay to acquire 1 hero from the void", {"runes": 6, "void": ["Statue"], "pool": 0},
                   {"runes": 6, "void": ["Dud"]}),
    "slay": pair("once per turn: pay power to defeat 1 hero from center row; gain honor equal to its honor",
                 {"power": 6, "row": ["Statue"]}, {"power": 6, "row": ["Dud", TYRANT]}),
    "take_top": pair(PAID + "acquire or defeat the top of the center deck", {"center": [TYRANT]}, {"center": ["Dud"]}),
    "take_top_dream": pair(PAID + "acquire the top of the dream deck", {"dreams": ["Wish"]}, {}),
    "recruit": pair(PAID + 'recruit "Giant"', {}, {}, PAID + 'recruit "Curse"'),
    "rally": pair(PAID + "banish 1 card from center row; if you did: rally void", DUDS | {"center": [EMRI] * 9},
                  DUDS | {"center": ["Landtalker"] * 9}),
    "take_replacement": pair(PAID + "banish 1 card from center row; take the replacement if it is a monster",
                             DUDS | {"center": [TYRANT] * 9}, DUDS | {"center": [EMRI] * 9}),
    "take_it": pair("when you defeat a monster: may acquire it",
                    ON_A_DEFEAT | {"play": [IT, "Leash"], "deck": ["Militia"] * 10},
                    ON_A_DEFEAT | {"deck": STRONG_DECK}),
    "copy": pair(PAID + "copy 1 hero from played cards", {"played": [EMRI]}, {"played": ["Dud"]}),
    "copy_it": pair(PAID + "copy 1 hero from played cards; copy it", {"played": ["Militia"]}, {"played": ["Dud"]}),
    "steal": pair(PAID + "steal 1 card from each opponent", opponent(hand=[EMRI]), {}),
    "steal_discarded": pair(PAID + "each opponent: discard 1; steal 1 discarded card", opponent(hand=[EMRI]), {}),
    "rob": pair(PAID + "steal 3 honor from each opponent", opponent(tokens=5), {}),
    "steal_dream": pair(PAID + "steal 1 dream from each opponent", opponent(dreamscape=["Wish"]), {}),
    "extra_turn": pair(PAID + "take an extra turn", {"deck": STRONG_DECK}, {"deck": STRONG_DECK, "hand": ["Hasten"]}),
    "discount": pair(PAID + "next construct you acquire costs 8 less", {}, {"row": BARE_ROW}),
    "transform": pair(PAID + 'transform into "Giant"', {}, {}, PAID + 'transform into "Curse"'),
    "transform in play": pair(PAID + 'transform into "Engine" in play', {}, {}, PAID + 'transform into "Ruin" in play'),
    "transform_and_acquire": pair(PAID + 'transform into "Giant" and acquire it', {}, {},
                                  PAID + 'transform into "Curse" and acquire it'),
    "name": pair(PAID + "name a card; reveal top of deck; if it is the named card: gain 3 honor",
                 {"deck": ["Dud"] * 5}, {}),
    "reveal_top": pair(PAID + "reveal top of deck; gain honor equal to its honor", {"deck": ["Statue"]},
                       {"deck": ["Militia"]}),
    "reveal_dealt": pair(PAID + "banish 1 card from center row; reveal the first card dealt; if it is a monster: "
                         "gain 9 honor", DUDS | {"center": [TYRANT] * 9}, DUDS | {"center": [EMRI] * 9}),
    "charge": pair(PAID + "energize 1 construct", {"play": [IT, "Dynamo"]}, {"play": [IT, "Muramasa"]}),
    "add_to_pool": pair(PAID + "add 10 honor to the pool", last_seat(0, 30), last_seat(30, 0)),
    "add_slot": pair(PAID + "add a slot", {"power": 5, "center": [TYRANT] * 9}, {"center": [EMRI] * 9}),
    "dig": pair("ongoing trophy, " + PAID + "dig 3 cards for treasure; gain 3 honor per treasure under this",
                {"trophies": [IT], "center": ["Shard"] * 9}, {"trophies": [IT]}, kind="monster"),
    "end_event": pair(PAID + "banish the current event", ON_A_DEFEAT | {"event": "Plague"},
                      {"power": 1, "row": [TYRANT], "event": "Feast"}),
    "dream": pair(PAID + "dream 1", {"dreams": ["Wish"], "insight": 3}, {"insight": 3}),
    "adopt": pair(optional("this counts as lifebound"), {"play": ["Grove"]}, {}, kind="hero"),
    "feign": pair(PAID + "count as playing a lifebound hero", {"play": [IT, "Grove"]}, {}),
    "keep": pair("gain 4 power; " + optional("keep this for next turn"), {"deck": STRONG_DECK},
                 {"deck": STRONG_DECK, "pool": 0}, kind="hero"),
    "repeat_reward": pair("when you defeat a monster: " + optional("repeat its reward"), ON_A_DEFEAT,
                          DEAR | {"power": 2, "row": ["Muramasa"], "runes": 9},
                          "when you defeat a monster: may (pay 3 runes; repeat its reward)"),
    "double_reward": pair("when you defeat a monster: " + optional("double its honor reward"), ON_A_DEFEAT, DEAR,
                          "when you defeat a monster: may (pay 7 runes; double its honor reward)"),
    "send": pair(INFEST + optional("send this to an opponent"), {"hand": [IT], "deck": STRONG_DECK},
                 DEAR | {"hand": [IT], "pool": 9}, INFEST + "may (pay 7 runes; send this to an opponent)", "monster"),
    "send_picked": pair(PAID + "send 1 monster from discard to an opponent", {"discard": [TYRANT], "deck": STRONG_DECK},
                        {"deck": STRONG_DECK}),
    "imprison": pair(CAPTIVES + optional("imprison it"), ON_A_DEFEAT | {"play": [IT, "Tally"]}, DEAR,
                     CAPTIVES + "may (pay 7 runes; imprison it)"),
    "claim": pair(PAID + 'claim "Shrine"', {}, {"temples": ["Shrine"]}),
    "lose_temples": pair(PAID + "each opponent: lose all temples", opponent(temples=["Shrine"]),
                         {"temples": ["Shrine"]}, "once per turn: lose all temples"),
    "shuffle": pair(PAID + "shuffle deck; draw 1", {"deck": STRONG_DECK},
                         {"deck": STRONG_DECK}, PAID + "shuffle deck"),
    "shuffle the discard pile": pair(PAID + "shuffle discard into deck", {"deck": ["Dud"] * 5, "discard": STRONG_DECK},
                            {"deck": STRONG_DECK, "discard": ["Dud"] * 9}),
    "win": pair("once per turn, pay 6 runes: win the game", DEAR, DEAR,
                "once per turn, pay 6 runes: if you control 9 constructs: win the game"),
    "end_game": pair(PAID + "end the game", {"tokens": 9}, opponent(tokens=30)),
    "last_round": pair(PAID + "this is the last round", {"tokens": 30}, opponent(tokens=30)),
    "drain_pool": pair(PAID + "remove 10 honor from the pool", last_seat(30, 0) | {"pool": 9},
                       last_seat(0, 30) | {"pool": 9}),
    "choose_opponent": pair(PAID + "choose an opponent; take 3 honor from that player", opponent(tokens=5), {}),
    "lose": pair(PAID + "each opponent loses 5 honor", opponent(tokens=5), {"tokens": 9},
                 "once per turn: lose 5 honor"),
    "lose_equal": pair(PAID + "each opponent loses honor equal to the number of cards in their hand",
                       opponent(tokens=9, hand=["Dud"] * 5), {}),
    "pay honor": pair("once per turn, pay 1 honor: gain 5 power", {"row": [TYRANT], "tokens": 6},
                      {"tokens": 6}, "once per turn, pay 5 honor: gain 1 rune"),
    "pay_up_to": pair(PAID + "pay up to 2 runes; gain 9 honor per rune paid", {"runes": 3, "row": BARE_ROW},
                      {"row": BARE_ROW}),
    "lose any number": pair("at once: put 3 moss counters on this; once per turn, you may remove any number of moss "
                            "counters from this to gain that much honor", {"pool": 3}, {"tokens": 9},
                            "at once: put 3 rust counters on this; once per turn, you may remove any number of rust "
                            "counters from this to lose that much honor"),
    "remove_some": pair("at once: put a tide counter on this; activate, remove one: gain 9 honor", {}, {"tokens": 9},
                        "at once: put a rust counter on this; activate, remove one: lose 9 honor"),
    "convert": pair("once per turn: convert all runes into honor", {"runes": 2, "row": BARE_ROW, "pool": 9},
                    DEAR, "once per turn: convert all runes into insight"),
    "double": pair("once per turn, pay 4 runes: double your power", {"runes": 4, "power": 30}, {"runes": 4}),
    "plus": pair(PAID + "+1 power", {"power": 1}, {}),
    "draw_plus": pair(PAID + "draw 1 card plus 1 more", {"deck": [EMRI] * 2}, {}),
    "draw_up_to": pair(PAID + "draw until you have 2 cards in hand", {"deck": [EMRI] * 2}, {}),
    "roll": pair(PAID + "roll a die; gain honor equal to the result", {}, {},
                 PAID + "roll a die; if the result is 7 or more: gain 9 honor"),
    "flip": pair(PAID + "flip a coin; if heads: gain 6 honor", {}, {"tokens": 6},
                 PAID + "flip a coin; if heads: lose 6 honor"),
    "put_counters": pair(PAID + "put a tide counter on this; activate, remove 1 tide counter from this: gain 9 honor",
                         {}, {}, PAID + "put a rust counter on this"),
    "put_counters_on": pair(PAID + "put a tide counter on another construct you control", {"play": [IT, "Well"]},
                            {"play": [IT, "Muramasa"]}),
    "destroy_theirs": pair(PAID + "destroy a construct an opponent controls", opponent(play=["Muramasa"]), {}),
    "destroy_all_theirs": pair(PAID + "destroy all constructs your opponents control", opponent(play=["Muramasa"]), {}),
    "give_back": pair("once per turn, return another construct you control to your hand: gain 20 honor",
                      {"play": [IT, "Muramasa"]}, {"hand": [EMRI], "row": ["Mistake of Creation"]},
                      "once per turn, put a card from your hand on the bottom of your deck: draw 0"),
    "play_from": pair(PAID + "play a construct from your discard pile", {"discard": ["Muramasa"]}, {}),
    "search": pair(PAID + "search your deck for a hero and put it into your hand", {"deck": [EMRI, "Dud"]}, {}),
    "move_several": pair(PAID + "look at the top 2 cards of your deck; put one into your hand and the rest back",
                         {"deck": [EMRI, "Dud"]}, {}),
    "reveal_from_hand": pair(PAID + "reveal a card from your hand; if you did: gain 5 honor",
                             {"hand": ["Apprentice"]}, {}),
    "shuffle_in": pair(PAID + "shuffle a hero from your discard pile into your deck; draw 1", {"discard": [EMRI]}, {}),
    "mulligan": pair("once per turn: take a mulligan", {"hand": [TYRANT] * 3, "deck": STRONG_DECK * 3},
                     {"hand": [EMRI] * 3, "deck": ["Dud"] * 30}),
}
# fmt: on


def headed(heading, kind="construct", before="", **table):
    """Under any heading it gives up Muramasa for 40 honor, and not for nothing."""
    table |= {"play": [*table.get("play", [IT] * (IT not in str(table))), "Muramasa"]}
    bodies = 'may (destroy 1 "Muramasa"; gain 40 honor)', 'may (destroy 1 "Muramasa"; draw 0)'
    good, bad = (f"{before}{heading}: {body}" for body in bodies)
    return pair(good, table, table, bad, kind)


IN_HAND, ON_SALE = "while in hand, at once, if you played a hero: transform into ", {"row": [IT], "runes": 3}
A_PLAY, REWARD = {"hand": ["Apprentice"]}, "gain 5 honor; "
HEADINGS = {
    "headed when played": headed("when played", hand=[IT]),
    "headed by fate": headed("fate: each player", "hero", deals=[IT], **ON_A_DEFEAT),
    "as_soon_as": headed("as soon as you control 2 constructs"),
    "trigger_on_entering": headed("when another construct enters play", hand=["Shadow Star"]),
    "in_row": headed("while in the center row, once per turn", "hero", row=[IT]),
    "in_hand to activate": headed("while in hand, once per turn", "hero", hand=[IT]),
    "once": headed("once per turn"),
    "activate": headed("activate"),
    "trigger": headed("when you play a hero", **A_PLAY),
    "trigger by another": headed("when you play another construct", hand=["Shadow Star"]),
    "trigger_on_later_one": headed("when you play your second hero", hand=["Apprentice"] * 2),
    "trigger_first": headed("the first time you play a hero", **A_PLAY),
    "triggered": headed("when you play a hero or if you control 2 constructs, once per turn"),
    "trophy": headed("trophy", "monster", REWARD, trophies=[IT], pool=5),
    "event_trophy": headed("event trophy", "event", event=IT, trophies=["Fanatic"], pool=5),
    "ongoing_trophy at a moment": headed("ongoing trophy, at end of turn", "monster", REWARD, trophies=[IT]),
    "ongoing_trophy": headed("ongoing trophy, once per turn", "monster", REWARD, trophies=[IT]),
    "rest_of_game": headed("for the rest of the game, once per turn", "monster", REWARD, row=[IT], power=3),
    "in_hand": pair(IN_HAND + '"Giant"', ON_SALE, ON_SALE, IN_HAND + '"Curse"', "hero"),
    "in_discard": headed("while in discard, when you play a hero", "hero", discard=[IT], **A_PLAY),
    "level": headed("at 1 reputation", "champion", "once per turn: gain 1 reputation; ", champion=IT),
    "when_acquired": headed("when acquired", "hero", "gain 9 power; ", row=[IT], runes=3),
    "when_defeated": headed("when defeated", "monster", REWARD, row=[IT], power=3),
    "when_played": headed("when played from hand", "monster", "infest; " + REWARD, hand=[IT]),
    "forced": headed("at once, if you control 2 constructs"),
    "turn_start": headed("at start of turn"),
    "turn_end": headed("at end of turn"),
    "when_leaving": headed("when this is banished from discard", "hero", discard=[IT], hand=["Purge"]),
    "when_banished_anywhere": headed("when this is banished from anywhere", "hero", discard=[IT], hand=["Purge"]),
}
CASES = ACTIONS | HEADINGS


def forms_of(*symbols):
    """The functions that give these symbols a meaning. A table or a phrase is only another wording."""
    return {name for symbol in symbols for rule in GRAMMAR.rules[symbol] if (name := rule.build.__name__)[0].isalpha()}


def form_of(case):
    return case.split()[0]


def test_every_action_and_heading_has_its_cases():
    assert set(map(form_of, ACTIONS)) == forms_of("action", "take", "payment")
    assert set(map(form_of, HEADINGS)) == {"headed", *forms_of("opener", "tenure", "trigger", "frequency")} - REFUSED


def name_of(form, good):
    return f"{'Good' if good else 'Bad'} {form}"


@cache
def all_cards():
    """One game has them all, since packing takes longer than a turn."""
    cases = ((name_of(form, not at), case) for form, both in CASES.items() for at, case in enumerate(both))
    return (*HELPERS, *(card(name, case.effect, **case.fields) for name, case in cases))


def named(value, name):
    if isinstance(value, dict):
        return {key: named(each, name) for key, each in value.items()}
    return [named(each, name) for each in value] if isinstance(value, list) else name if value == IT else value


def is_used(name, case):
    """Whether the bot says yes to the card's "may" or, if it has none, uses its ability or buys it."""
    table, used = Table(cards=all_cards(), policies="tuned", **named(case.table, name)), False
    if "Hourglass" in str(case.table):
        table.end_turn()
    while table.asks < Ask.NEXT_TURN:
        move, step = table.bots_move(), table.data.steps[table.game.decision.step]
        assert move.do in (Do.PLAY_ALL, Do.PASS) or move in table.legal_moves()
        if "may " in case.effect:
            used |= table.asks == Ask.MAY and table.names[step.card] == name and move.do != Do.PASS
        else:
            used |= move.do in (Do.USE, Do.TAKE) and table.names[card_of(table.game, move)] == name
        table.answer(move if move.do != Do.PASS else PASS)
    return used


@pytest.mark.parametrize("form", CASES)
def test_a_good_card_is_used_and_a_bad_one_is_not(form):
    good, bad = CASES[form]
    assert (is_used(name_of(form, True), good), is_used(name_of(form, False), bad)) == (True, False)


@pytest.mark.parametrize("form", CASES)
def test_a_case_has_the_form_that_it_stands_for(form):
    without = Grammar()
    for symbol, rules in GRAMMAR.rules.items():
        without.rules[symbol] = [rule for rule in rules if rule.build.__name__ != form_of(form)]
    tokens = tokens_of(CASES[form][0].effect, BUILT_IN)
    assert without.read("card", tokens, BUILT_IN).values != GRAMMAR.read("card", tokens, BUILT_IN).values
