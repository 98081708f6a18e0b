"""The unconfirmed readings of the rules that a game's results rest on, in words."""

from collections.abc import Iterator

from simcore.games.ascension.data.boxes import SOLO, TEAM
from simcore.games.ascension.data.model import Data
from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.rules.codes import Zone
from simcore.games.ascension.rules.instructions import Audience, Op

# For each switch: the sentence, and its ends for true and for false.
SWITCHES = {
    "banished_supply_returns": ("a banished supply card", "goes back to its pile", "leaves the game"),
    "extra_turns_stack": ("two extra turns earned in one turn give", "two", "one"),
    "replayed_constructs_are_fresh": ("a construct played again in the same turn", "has fresh uses", "stays spent"),
    "unite_needs_hero": ("Unite is met by another", "hero of the faction", "card of the faction"),
    "soul_gems_are_cards": ("a soul gem", "can be discarded or banished", "cannot be discarded or banished"),
    "transforming_is_playing": ("the play that transforms a hero", "counts as a play", "does not count as a play"),
    "banished_transformed_leave": ("a transformed card that is banished", "leaves the game", "goes to the void"),
    "steal_honor_on_tie": ("honor is stolen from an opponent who has", "as many tokens or more", "more tokens"),
    "partner_gift_on_deck": ("a card bought for a partner goes", "on their deck", "to their discard pile"),
    "samael_plays_last_round": ("in the last round Samael", "takes his turn", "takes no turn"),
}


def readings(data: Data) -> Iterator[str]:
    """Those that the game's cards and mode can bring about."""
    clauses = [clause for card in data.cards for clause in s.clauses_of(card.tree)]
    kinds = set(map(type, clauses))
    own = data.is_own_game
    matters = {
        "banished_supply_returns": not own or any(getattr(each, "destination", None) == Zone.VOID for each in clauses),
        "extra_turns_stack": not own or s.Plain(Op.EXTRA_TURN) in clauses,
        "replayed_constructs_are_fresh": any(
            getattr(clause, "destination", None) == Zone.HAND and isinstance(clause, s.Move) for clause in clauses
        ),
        "unite_needs_hero": s.Unite in kinds,
        "soul_gems_are_cards": any(card.tree.uses(Op.SOUL_GEM) for card in data.cards),
        "transforming_is_playing": s.Transform in kinds,
        "banished_transformed_leave": s.Transform in kinds,
        "steal_honor_on_tie": any(
            isinstance(clause, s.Rob) and clause.audience == Audience.RICHEST for clause in clauses
        ),
        "partner_gift_on_deck": data.mode == TEAM,
        "samael_plays_last_round": data.mode == SOLO,
    }
    for name, (sentence, if_true, if_false) in SWITCHES.items():
        if matters.get(name, True):
            yield f"{sentence} {if_true if getattr(data.rules, name) else if_false} (rules.{name})."
    if not own or s.Discount in kinds:
        yield "a discount stops at a cost of 0."
    if any(ability.exchange for card in data.cards for ability in s.abilities_of(card.tree)):
        yield "a cost that other resources may pay is paid in insight last, and otherwise in its own first."
    if s.Rally in kinds:
        yield "a card that a Rally turns up must be taken."
    if data.pile("dream"):
        yield "insight, and the cards left in a dreamscape, score nothing."
