"""Effects typed as they would be printed: what they mean, what is refused, and how they are read back."""

import re
from collections import defaultdict

import pytest

from simcore.games.ascension.data.boxes import BOXES
from simcore.games.ascension.data.loading import builtin
from simcore.games.ascension.effects.compiler import compile_effects
from simcore.games.ascension.effects.parser import parse
from simcore.games.ascension.effects.sense.cards import check_sense
from simcore.games.ascension.effects.suggestions import EXAMPLES
from simcore.games.ascension.effects.vocabulary import Vocabulary
from simcore.games.ascension.rules.codes import Kind
from simcore.games.ascension.rules.instructions import Op, Rule
from simcore.inputs.language import EffectError
from tests.ascension.table import card

HERO, CONSTRUCT, MONSTER = Kind.HERO, Kind.CONSTRUCT, Kind.MONSTER

# fmt: off
SAME = [
    (HERO, "Gain two Runes and one Power. Draw a card.", "gain 2 runes; gain 1 power; draw 1"),
    (HERO, "Draw two cards, then discard a card.", "draw 2; discard 1"),
    (HERO, "Gain 1 Rune or 1 Power.", "choose: gain 1 rune / gain 1 power"),
    (HERO, "Choose one: Gain 2 Honor; or draw a card.", "choose: gain 2 honor / draw 1"),
    (HERO, "Choose one \u2014 \u2022 Gain 2 Honor. \u2022 Draw a card.", "choose: gain 2 honor / draw 1"),
    (HERO, "You may banish a card in your hand or discard pile.", "may banish 1 card from hand or discard"),
    (HERO, "Banish up to two cards in your hand and/or discard pile.", "may banish 2 cards from hand or discard"),
    (HERO, "Gain 1 Honor for each Construct you control.", "gain 1 honor per construct you control"),
    (HERO, "For each Construct you control, draw a card.", "draw 1 per construct you control"),
    (HERO, "You may discard a card. If you do, draw two cards.", "may discard 1; if you did: draw 2"),
    (HERO, "You may pay 2 Runes to draw a card.", "may (pay 2 runes; draw 1)"),
    (HERO, "If you control a Construct, gain 1 Rune and draw a card. Gain 1 Power.",
     "if you control a construct: (gain 1 rune; draw 1); gain 1 power"),
    (HERO, "Gain 2 Power. If you control two or more Constructs, gain 4 Power instead.",
     "if you control 2 constructs: gain 4 power; otherwise: gain 2 power"),
    (HERO, "Gain 2 Power (3 if you control a Construct).",
     "if you control a construct: gain 3 power; otherwise: gain 2 power"),
    (HERO, "Gain 1 Rune. Unite: Draw a card. (Do this if you play another Lifebound Hero this turn.)",
     "gain 1 rune; unite: draw 1"),
    (HERO, "Draw a card. [Shuffle first if your deck has run out.]", "draw 1"),
    (HERO, "Defeat a Monster that has 4 Power or less without paying its cost.", "defeat 1 monster costing 4 or less"),
    (HERO, "Acquire a Hero with cost 3 or less without paying its cost. Place it on top of your deck.",
     "acquire 1 hero costing 3 or less to top of deck"),
    (HERO, "You pay 1 Rune less the next time you acquire a Construct this turn.",
     "next construct you acquire costs 1 less"),
    (HERO, "Copy the effect of a Hero played this turn.", "copy 1 hero from played cards"),
    (HERO, "Whenever you defeat a Monster this turn, gain 1 Honor.",
     "this turn, when you defeat a monster: gain 1 honor"),
    (HERO, "Reveal the top card of your deck. If it's a Hero, draw a card. If it's a Construct, gain 2 Power.",
     "reveal top of deck; if it is a hero: draw 1; otherwise: (if it is a construct: gain 2 power)"),
    (HERO, "Roll a die. If even, draw a card. If odd, gain 2 Power.",
     "roll a die; if even: draw 1; if odd: gain 2 power"),
    (HERO, "You may pay 2 Runes to gain 3 Power. If you control a Construct, gain 5 Power instead.",
     "may (pay 2 runes; if you control a construct: gain 5 power; otherwise: gain 3 power)"),
    (HERO, "Gain 1 Honor for each Hero you have played this turn, including this one.",
     "gain 1 honor per hero you played"),
    (HERO, "Draw a card for each Hero you have played this turn (not counting this one).",
     "draw 1 per other hero you played"),
    (HERO, "Each opponent may pay 2 Honor. Each one who doesn't discards two cards.",
     "each opponent: (may pay 2 honor; if you did not: discard 2)"),
    (HERO, "Each opponent discards a card. If you control a Construct, each opponent discards two cards instead.",
     "if you control a construct: each opponent: discard 2; otherwise: each opponent: discard 1"),
    (HERO, "Void Unite: Draw a card.", "unite with void heroes: draw 1"),
    (HERO, "Draw an extra card at the end of your turn.", "at end of this turn: draw 1"),
    (CONSTRUCT, "Draw an extra card at the end of your turn.", "at end of turn: draw 1"),
    (CONSTRUCT, "Once per turn, gain 1 Rune. Gain 1 Honor at the end of each of your turns.",
     "once per turn: gain 1 rune; at end of turn: gain 1 honor"),
    (CONSTRUCT, "If you control 3 Constructs, draw a card at the end of your turn.",
     "at end of turn: if you control 3 constructs: draw 1"),
    (CONSTRUCT, "Once per turn, you may pay 1 Rune to draw a card at the end of your turn.",
     "once per turn, pay 1 rune: at end of this turn: draw 1"),
    (HERO, "You may spend 2 Runes to gain 2 Power, or spend 2 Power to gain 2 Runes.",
     "may choose: (pay 2 runes; if you did: gain 2 power) / (pay 2 power; if you did: gain 2 runes)"),
    (HERO, "Choose one: Gain 3 Runes; or gain 2 Power; or draw a card.",
     "choose: gain 3 runes / gain 2 power / draw 1"),
    (HERO, "Choose two: Draw a card; gain 3 Runes; gain 2 Power.",
     "choose: (draw 1; gain 3 runes) / (draw 1; gain 2 power) / (gain 3 runes; gain 2 power)"),
    (HERO, "Defeat a Monster in the center row. If there are none, draw a card instead.",
     "defeat 1 monster from center row; if you did not: draw 1"),
    (HERO, "The next Monster you defeat this turn costs 4 less Power.", "next monster you defeat costs 4 less"),
    (HERO, "Gain 2 Runes or 2 Power. Unite: Gain both.",
     "choose: (gain 2 runes; unite: gain 2 power) / (gain 2 power; unite: gain 2 runes)"),
    (HERO, "Gain 2 Honor for each Construct you control. If you gain 5 or more Honor this way, draw a card.",
     "gain 2 honor per construct you control; if you control 3 constructs: draw 1"),
    (HERO, "Name a faction, then reveal the top card of your deck. If you guessed right, gain 3 Honor.",
     "choose a faction: (reveal top of deck; if it is a chosen card: gain 3 honor)"),
    (HERO, "This counts as a Hero of every faction while it is in play.",
     "this counts as enlightened; this counts as lifebound; this counts as mechana; this counts as void"),
    (HERO, "This turn, you may spend Runes as Power and vice versa.",
     "this turn: runes may pay power costs; this turn: power may pay rune costs"),
    (MONSTER, "Fate: Each player who controls three or more Constructs destroys one of them.",
     "fate: each player: if you control 3 constructs: destroy 1 construct"),
    (HERO, "This turn, when you acquire a Hero, if you control a Construct: Draw a card.",
     "this turn, when you acquire a hero, if you control 1 construct: draw 1"),
    (CONSTRUCT, "You may destroy this on your turn to gain 3 Runes.", "activate, destroy this: gain 3 runes"),
    (CONSTRUCT, "Your opponents can't make you destroy this.", "this cannot be destroyed by opponents"),
    (CONSTRUCT, "Once per turn, gain 1 Rune. You may spend it only to acquire Constructs.",
     "once per turn: gain 1 rune for constructs"),
    (CONSTRUCT, "Once per turn, gain 1 Rune. (You may spend it only to acquire Constructs.)",
     "once per turn: gain 1 rune for constructs"),
    (CONSTRUCT, "Once per turn, you may spend 4 Runes to gain 3 Honor.", "once per turn, pay 4 runes: gain 3 honor"),
    (CONSTRUCT, "Once per turn, gain 1 Power. You may destroy this to draw two cards.",
     "once per turn: gain 1 power; activate, destroy this: draw 2"),
    (CONSTRUCT, "The first time you play a Lifebound Hero each turn, gain 1 Honor.",
     "when you play your first lifebound hero: gain 1 honor"),
    (CONSTRUCT, "You may treat all Constructs as Mechana Constructs.", "always: constructs may count as mechana"),
    (MONSTER, "Reward: Gain 4 Honor. Each opponent must destroy a Construct they control.",
     "gain 4 honor; each opponent: destroy 1 construct"),
    (MONSTER, "This can't be banished from the center row. Reward: Gain 5 Honor.", "unbanishable; gain 5 honor"),
    (MONSTER, "Reward: Gain 2 Honor. Trophy: You may banish this to gain 2 Runes.",
     "gain 2 honor; trophy: gain 2 runes"),
]
# fmt: on


@pytest.mark.parametrize(("kind", "printed", "terse"), SAME)
def test_printed_text_means_what_its_terse_form_does(kind, printed, terse):
    assert parse(printed, kind) == parse(terse, kind)


@pytest.mark.parametrize(
    ("lines", "terse"),
    [
        ("Gain 2 Runes\nDraw a card", "gain 2 runes; draw 1"),
        ("Gain 2 Runes.\r\nDraw a card.", "gain 2 runes; draw 1"),
        ("Gain 1 Honor for each\nConstruct you control.", "gain 1 honor per construct you control"),
        ("Unite: Gain 2 Runes.\nDraw a card.", "unite: gain 2 runes; draw 1"),
    ],
)
def test_a_line_break_ends_a_sentence_unless_the_words_run_on(lines, terse):
    assert card("New", lines, faction="void").tree == parse(terse)


def test_a_card_is_named_without_quotes_and_its_own_name_is_this():
    vocabulary = Vocabulary(cards=("Apprentice", "Old Sage"))
    printed = "You may banish Old Sage to banish up to two Apprentices from your discard pile."
    terse = 'may (banish this; may banish 2 "Apprentice" from discard)'
    assert card("Old Sage", printed, vocabulary=vocabulary).tree == parse(terse)


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        (
            "Gain 1 Rune and 1 Power for each Construct you control.",
            [
                "gain 1 rune; gain 1 power per construct you control",
                "gain 1 rune per construct you control; gain 1 power per construct you control",
            ],
        ),
        (
            "Gain 2 Runes and draw a card if you control a Construct.",
            ["if you control a construct: (gain 2 runes; draw 1)", "gain 2 runes; if you control a construct: draw 1"],
        ),
        ("Unite: Gain 2 Runes. Draw a card.", ["unite: gain 2 runes; draw 1", "unite: (gain 2 runes; draw 1)"]),
        (
            "Draw a card and gain 1 Honor or discard a card.",
            ["choose: (draw 1; gain 1 honor) / discard 1", "draw 1; choose: gain 1 honor / discard 1"],
        ),
    ],
)
def test_a_text_with_two_meanings_is_refused_with_a_wording_for_each(text, readings):
    with pytest.raises(EffectError, match="it could mean") as refusal:
        parse(text)
    assert {parse(each) for each in re.findall('"([^"]+)"', str(refusal.value))} == set(map(parse, readings))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Gain 1 Rune. (Draw a card.)", "could be a reminder, which does nothing, or a rule"),
        ("Draw a card. If it's a Hero, draw a card. If it costs 3 or less, gain 1 Rune.", "either of two cards"),
        ("Each opponent discards a card and draw a card.", "not clear who does the last part"),
        ("Gain 1 Rune and 1 Power. If you control a Construct, draw a card instead.", 'what "instead" replaces'),
        ("Acquire a Hero. Unite: Put it into your hand.", "a Unite can come later"),
        ("You may draw a card. If you control a Construct, draw two cards instead.", 'what "instead" replaces'),
        ("Gain 1 Rune. Unite: Gain 2 Runes; if you control a Construct, gain 3 Runes instead.", '"instead" replaces'),
        ("Gain 4 Power. Banish this at the end of your turn.", "has been discarded by then"),
        ("At the end of your turn, if you have no cards in hand, gain 2 Honor.", "after its new hand is drawn"),
        ("Discard a card. Unite: Gain Power equal to its cost.", "a Unite can come later"),
        ("Pay 2 Runes to gain 3 Power, or draw a card.", "it could mean"),
        ("Each opponent destroys a Construct. Gain that much Honor.", "what other players pick or pay"),
        ("Fate: Gain 2 Runes.", "a fate comes on anyone's turn"),
        ("Whenever an opponent acquires a card, gain 1 Honor.", "what another player does"),
        ("Gain Honor equal to half the number of cards in your hand.", '"rounded up" or "rounded down"'),
    ],
)
def test_what_is_unclear_is_not_guessed(text, message):
    with pytest.raises(EffectError, match=re.escape(message)):
        check_sense(parse(text), HERO, frozenset({"void"}))


def test_a_construct_does_not_take_a_faction_for_its_play_alone():
    with pytest.raises(EffectError, match="both factions"):
        check_sense(parse("This also counts as Mechana.", CONSTRUCT), CONSTRUCT)


@pytest.mark.parametrize(
    ("text", "suggestion"),
    [
        ("Gian 2 Runes.", "Gain 2 Runes"),
        ("Gain 2.", "Gain 2 Runes"),
        ("Trash a card in your hand.", "Banish a card in your hand"),
        ("Gain 1 Rune Draw a card.", "Gain 1 Rune. Draw a card"),
        ("Draw a card for each Mecana Construct you control.", "Draw a card for each Mechana Construct you control"),
        ("Each opponent hands over 2 Honor.", "Each opponent loses 2 Honor."),
    ],
)
def test_an_error_suggests_one_wording(text, suggestion):
    with pytest.raises(EffectError, match=re.escape(f'"{suggestion}"')) as refusal:
        parse(text)
    assert len(str(refusal.value)) < 160


@pytest.mark.parametrize("example", EXAMPLES)
def test_every_wording_that_can_be_suggested_works(example):
    lasting = re.match("Once per|When you play|At the start of your turn|You may remove|You cannot", example)
    made = card("New", example, "construct" if lasting else "hero")
    assert parse(made.reading, made.kind_code) == made.tree


@pytest.mark.parametrize("code", BOXES)
def test_every_built_in_cards_read_back_loads_as_the_same_effect(code):
    for each in builtin((code,)).cards:
        assert parse(each.reading, each.kind_code) == each.tree, each.name


def test_a_read_back_is_card_text():
    made = card("New", "once per turn, pay 1 rune: if you control 2 constructs: draw 1; gain 1 honor", "construct")
    assert made.reading == (
        "Once per turn, pay 1 Rune: If you control 2 or more Constructs, draw a card. Gain 1 Honor."
    )
    assert card("New", "gain 4 honor; each opponent: destroy 1 construct", "monster").reading == (
        "Reward: Gain 4 Honor. Each opponent must destroy a Construct they control."
    )


def test_few_opcodes_and_standing_rules_serve_only_one_built_in_card():
    users = defaultdict(set)
    for code in BOXES:
        data = builtin((code,))
        program, names = compile_effects(data), [None, *(each.printed_name for each in data.cards)]
        for step in program.steps:
            users["op", step["op"]].add(names[step["card"]])
        for ability in program.abilities:
            users["rule", ability["rule"]].add(names[ability["card"]])
    codes = [*(("op", op) for op in Op), *(("rule", rule) for rule in Rule)]
    assert len([code for code in codes if len(users[code] - {None}) == 1]) <= 8
