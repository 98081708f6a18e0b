"""Texts as they are printed, their terse forms, and reading back."""

import random
import re
from pathlib import Path

import pytest

from simcore.games.giants.data.loading import builtin
from simcore.games.giants.data.model import TEXT_FIELDS
from simcore.games.giants.effects.english import read_back
from simcore.games.giants.effects.grammar import GRAMMAR
from simcore.games.giants.effects.parser import EXAMPLES, parse
from simcore.inputs.language import EffectError
from simcore.inputs.phrases import Slot
from tests.fuzzing import wording


@pytest.mark.parametrize(
    ("printed", "terse"),
    [
        ("Draw two Resource Cards and draw a Spell Card.", "draw 2 resources; draw 1 spell"),
        ("Gain 1 Ordning Point for each Small Folk Region you control.", "gain 1 point per small folk region"),
        ("For each region you hold, gain 1 OP and draw a resource.",
         "gain 1 point per region; draw 1 resource per region"),
        ("Gain 2 points and 1 story token.", "gain 2 points; gain 1 story token"),
        ("Discard 2 Ore to gain 5 Ordning Points.", "pay 2 ore; gain 5 points"),
        ("Discard a Wind Rune. If you do, heal 2 giants.", 'pay 1 "Wind Rune"; heal 2 giants'),
        ("Roll 4 dice, then gain a story token for each arcane result rolled.",
         "roll 4 dice; gain 1 story token per arcane rolled"),
        ("Until you Rest, add 1 hit and 1 block when defending.",
         "until rest when defending: add 1 hit; until rest when defending: add 1 block"),
        ("Roll 1 extra die when attacking for the rest of the game.", "for good when attacking: add 1 die"),
        ("If you have 3 or more story tokens, gain 5 points and draw a spell. Heal 1 giant.",
         "if 3 story tokens: gain 5 points; if 3 story tokens: draw 1 spell; heal 1 giant"),
        ("Control 3 regions and have a champion in Sea of Swords.", '3 regions; a champion in "Sea of Swords"'),
        ("Your leader must be in the High Moor. Discard 1 Food.", 'a leader in "High Moor"; pay 1 food'),
        ("Put your second champion into play.", "summon second champion"),
        ("Discard this card to re-roll up to 3 dice.", "add 3 rerolls"),
        ("Your opponent rolls two fewer dice.", "remove 2 enemy dice"),
        ("Until your next Rest, your giants roll 1 additional die when attacking. Then heal one of your giants.",
         "until rest when attacking: add 1 die; heal 1 giant"),
        ("For each Arcane result, place a Story Token on your Story Goal card.",
         "gain 1 story token per arcane rolled"),
        ("For the remainder of the game, you get +1 block whenever you defend.",
         "for good when defending: add 1 block"),
        ("Draw a Resource Card for every champion you have on the board.", "draw 1 resource per champion"),
        ("You have defeated at least 4 enemy giants.", "4 enemies defeated"),
        ("Control Luskan, and have a leader in The Pale Waste.", 'a giant in "Luskan"; a leader in "The Pale Waste"'),
        ("If you have 2 giants in Three Sisters.", '2 giants in "Three Sisters"'),
        ("Discard 2 Food, 1 Ore and an Artifact.", "pay 2 food; pay 1 ore; pay 1 artifact"),
        ("Discard a Food and an Ore to gain 4 points.", "pay 1 food; pay 1 ore; gain 4 points"),
        ("Discard 1 Food and have 1 Ore.", "pay 1 food; 1 ore"),
        ("Have 2 regions and 2 giants here.", "2 regions; 2 giants here"),
        ("Control Luskan and High Moor.", 'a giant in "Luskan"; a giant in "High Moor"'),
        ("Draw a Resource Card and a Spell Card.", "draw 1 resource; draw 1 spell"),
        ("+2 hits", "add 2 hits"),
        ("Draw 1 additional card when you Plunder.", "add 1 plunder"),
    ],
)  # fmt: skip
def test_a_printed_text_means_what_its_terse_form_does(printed, terse):
    assert parse(printed) == parse(terse)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Gain 1 point and draw 1 resource for each region.", 'how much "for each" covers'),
        ("Discard 2 Ore to gain 5 points. Draw a spell.", "put first what does not depend on it"),
        ("If you have 2 Ore, discard 2 Ore and gain 5 points.", "a payment under it must come last"),
        ("You may discard 2 Ore to gain 5 points.", '"may" after "You" is a choice'),
        ("Gain 3 points and 1 story token for each card discarded.", 'how much "for each" covers'),
        ("When you have 5 story tokens, score 5 points.", "goes under Tokens"),
        ("You do not need the rune if you have 4 story tokens.", "put only the condition"),
        ("Have a giant in Sun and Moon Hills.", "put that name in double quotes"),
        ("Have 1 champion and 2 regulars here.", "which giants must be in that region"),
        ("Discard 2 Ore and 3 giants here.", "does not fit there"),
        ("Summon The Sleeper.", "names a unit by its kind"),
        ("Gain 2 pionts.", 'Did you mean "points"?'),
        ("Heal two of them.", "The nearest wording that works is: Heal 2 giants."),
        ("Draw 100 spells.", "too large"),
    ],
)
def test_what_is_unclear_is_refused(text, message):
    with pytest.raises(EffectError, match=re.escape(message)):
        parse(text)


def test_reading_back():
    assert read_back("pay 2 ore; if a story token: gain 1 point per region; until rest when attacking: add 2 dice") == (
        "Discard 2 Ore cards, or else stop. If you have at least 1 story token, gain 1 Ordning Point for each region "
        "you have. Until you Rest, roll 2 more battle dice when attacking."
    )
    assert read_back('2 giants in "High Moor"') == "You have at least 2 giants in High Moor."
    assert read_back('2 giants in "the pit"') == 'You have at least 2 giants in "the pit".'


def test_every_built_in_and_documented_text_is_read_back_as_the_same():
    reference = (Path(__file__).parents[2] / "docs" / "giants-effects.md").read_text()
    examples = re.findall(r"^\|.*\| `([^`]+)` \|$", reference, re.MULTILINE)
    assert len(examples) > 25
    for text in [*examples, *EXAMPLES, *(value.value for value in builtin().values if value.path[-1] in TEXT_FIELDS)]:
        assert parse(read_back(text)) == parse(text) != (), text


def test_so_is_any_text_of_the_grammar():
    chance, leaves, read = random.Random(0), {"numeral": ["1", "2", "three"], "name": ['"High Moor"', '"Rune Fire"']}, 0
    for _ in range(1500):
        text = " ".join(wording(GRAMMAR, [Slot("", chance.choice(["text", "steps", "sentence"]))], chance, leaves))
        try:
            items = parse(text)
        except EffectError:
            continue
        read += 1
        assert parse(read_back(text)) == items, text
    assert read > 750
