"""Shortcuts for scenarios in a mix of the first four sets."""

from collections import Counter

from simcore.games.ascension.rules.codes import Ask, Zone
from tests.ascension.table import FILLER, PASS, Table, prepared

FOUR = "cotg,rotf,sos,ih"
DECK = ["Militia", "Mystic", "Heavy Infantry", "Apprentice"]
GEM = "Soul Gem: Landtalker"
WHELP = "Hoarding Whelp"


def arrange(**given):
    """Every soul gem is the same one unless the test gives others."""
    return Table(**{"sets": FOUR, "gems": [GEM] * 6, **given})


def turn_up(*deals, row=(WHELP,), **given):
    """Deal cards by defeating a Hoarding Whelp, which gives 2 honor and goes to neither the void nor a deck."""
    return arrange(row=row, deals=deals, power=3, **given).take(WHELP)


def spend_fanatic(event, **given):
    return arrange(event=event, trophies=["Fanatic"], **given).use("Fanatic")


def comply(table):
    """Make the compulsory picks of an effect whose outcome does not depend on them."""
    while table.asks == Ask.PICK and PASS not in table.legal_moves():
        table.answer(table.legal_moves()[0])
    return table


def must(table):
    assert table.asks == Ask.PICK
    assert PASS not in table.legal_moves()
    return table


def idle(table):
    return table.asks == Ask.ACTION


def drawn(count):
    return sorted(DECK[:count])


def hand_of(table, seat):
    return sorted(table.pile(Zone.HAND, seat))


def constructs_of(table, seat):
    return sorted(table.pile(Zone.PLAY, seat))


def tokens(table):
    return [table.game.players[seat].tokens for seat in range(table.data.players)]


def totals(sets):
    """The center deck's heroes and constructs by faction, and its other cards by kind."""
    counts = Counter()
    for card in prepared(sets=sets)[0].data.pile("center"):
        counts[card.faction if card.kind in ("hero", "construct") else card.kind] += card.copies
    return counts


def factions(each):
    return dict.fromkeys(("enlightened", "lifebound", "mechana", "void"), each)


def check_hero(name, runes, power, honor, draws):
    table = arrange(hand=[name], deck=DECK).play(name)
    assert (table.gains, table.hand, table.played) == ((runes, power, honor), drawn(draws), [name])
    assert idle(table)


def check_unite(name, alone, united):
    """Each is runes, power, honor and cards gained. The partner, Nairi, gives only 5 honor."""
    partner = "Nairi, Henge Queen"
    check_hero(name, *alone)
    for plays in ([partner, name], [name, partner], [name, partner, partner]):
        table = arrange(hand=plays, deck=DECK).play(*plays)
        assert (table.runes, table.power, table.honor - 5 * plays.count(partner), len(table.hand)) == united, plays


def check_trophy(name, cost, honor, gains, cards):
    assert not arrange(row=[name], power=cost - 1).can_take(name)
    table = arrange(row=[name], power=cost, deck=DECK).take(name)
    assert (table.gains, table.hand, table.trophies, table.void) == ((0, 0, honor), [], [name], [])
    table.use(name)
    assert ((table.runes, table.power), table.honor, table.hand) == (gains, honor, cards)
    assert (table.trophies, table.void, table.usable(name)) == ([], [name], [])


def check_mechana_trigger(name, gains, cards=()):
    """It fires on itself, not again in that turn, and in a later turn only for a mechana construct."""
    table = arrange(hand=[name, FILLER], deck=["Shadow Star", "Battery Monk", FILLER, *["Militia"] * 9]).play(name)
    assert (table.gains, table.hand) == (gains, sorted([FILLER, *cards]))
    assert (table.play(FILLER).gains, table.hand) == (gains, list(cards))
    table.end_turn(2).play("Shadow Star", "Battery Monk")
    assert (table.gains, table.hand) == ((0, 0, gains[2]), [FILLER, *["Militia"] * 3])
    table.play(FILLER)
    assert (table.gains, table.hand) == ((*gains[:2], 2 * gains[2]), sorted([*["Militia"] * 3, *cards]))


def pay_runes(table, count):
    """The first rune of "pay X runes" is the ability's price, and each further one is offered in turn."""
    for _ in range(count - 1):
        table.accept()
    while not idle(table):
        table.decline()
    return table


def rewards_after(name, power):
    """Runes and honor after a Cultist and each of two Whelps, for a hero that gives so much power."""
    table = arrange(hand=[name], row=[WHELP] * 2, power=8 - power).play(name)
    assert table.power == 8
    return [(table.take(monster).runes, table.honor) for monster in ("Cultist", WHELP, WHELP)]
