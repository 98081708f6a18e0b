"""What one seat may see of the table and of the journal."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from simcore.games.ascension.data.boxes import SOLO
from simcore.games.ascension.data.model import Card, Data
from simcore.games.ascension.effects.vocabulary import NO_FACTION
from simcore.games.ascension.narration import funds, player, times
from simcore.games.ascension.rules.codes import FUNDS, NO_CARD, Resource, Verb, Zone
from simcore.games.ascension.rules.piles import LOOKED_AT
from simcore.games.ascension.rules.state import SAMAEL, Entry, Game, Player
from simcore.problems import listing

IN_SIGHT = {Zone.HAND, Zone.SEEN, Zone.DREAMSCAPE}  # of their owner alone
FACE_DOWN = {Zone.DECK, Zone.WHOLE_DECK, Zone.DECK_BOTTOM, Zone.UNDER, Zone.DREAM_DECK, Zone.CENTER_DECK, Zone.BOTTOM}
PRIVATE = (Verb.DRAW, Verb.DREAM, Verb.SOUL_GEM, Verb.LOSE)


def is_hidden(entry: Entry, seat: int) -> bool:
    """Whether the card of a journal's entry is."""
    own = entry.seat == seat
    if entry.verb == Verb.MOVE:
        ends = {Zone(entry.origin), Zone(entry.destination)}
        return ends <= IN_SIGHT | FACE_DOWN and not (own and ends & IN_SIGHT)
    if entry.verb in (Verb.STEAL, Verb.STEAL_DREAM):
        return not own and entry.amount != seat
    return not own and (entry.verb in PRIVATE or (entry.verb == Verb.REVEAL and entry.amount == LOOKED_AT))


def cards_in(pile: Any) -> list[int]:
    return [int(card) for card in pile.cards[: pile.size]]


@dataclass(frozen=True)
class View:
    game: Game
    data: Data
    players: int
    seat: int

    def card(self, number: int) -> Card:
        return self.data.cards[number - 1]

    def names(self, cards: Iterable[int]) -> str:
        """In an order that tells nothing."""
        counts = Counter(self.card(card).name for card in cards)
        return " | ".join(times(name, count) for name, count in sorted(counts.items())) or "nothing"

    def described(self, card: Card, price: str = "") -> str:
        """Its text is as evenhand understands it, since that is what a designer has come to check."""
        factions = [faction for faction in card.factions if faction != NO_FACTION]
        facts = [
            " ".join([*factions, card.kind.replace("_", " ")]),
            price,
            f"{card.honor} honor" * bool(card.honor),
        ]
        return f"{card.name} ({', '.join(filter(None, facts))}): {card.reading}"

    def price(self, slot: int) -> str:
        """What the active player would pay."""
        card = self.card(self.game.market.cards[slot])
        currency = Resource.POWER if card.kind == "monster" else Resource.RUNES
        parts = [funds(self.data, currency, self.game.market.prices[currency].slots[slot])]
        return listing(parts + [funds(self.data, Resource.POWER, card.tree.power_cost)] * bool(card.tree.power_cost))

    def status(self) -> list[str]:
        own, turn = self.game.players[self.seat], self.game.turn
        lines = [f"Hand: {self.names(cards_in(own.piles[Zone.HAND]))}"]
        if turn.seat == self.seat:
            held = [(code, turn.funds[code]) for code in range(FUNDS) if turn.funds[code] or code <= Resource.POWER]
            held += [(Resource.ENERGY, turn.energy)] * bool(turn.energy)
            restricted = sum(credit.amount for credit in turn.credits[: turn.credit_count] if not credit.discount)
            amounts = [funds(self.data, *each) for each in held] + [f"{restricted} for certain cards"] * bool(
                restricted
            )
            lines.append(f"You have {listing([*amounts, *self._holdings(own)])}.")
        return lines

    def table(self) -> Iterator[str]:
        game, market, rounds = self.game, self.game.market, self.data.rules.rounds
        clock = f"Round {game.turn.round} of {rounds}" if rounds else f"Honor pool: {max(game.pool, 0)}"
        yield f"{clock}. Center deck: {game.center.size}. Void: {game.void.size}."
        for seat in range(self.players):
            yield from self._player(seat)
        if self.data.mode == SOLO:
            yield f"Samael: {game.players[SAMAEL].tokens + game.players[SAMAEL].printed_honor} honor"
        if game.event != NO_CARD:
            yield f"Event: {self.card(game.event).name}: {self.card(game.event).reading}"
        yield "On offer:"
        for slot, number in enumerate(market.cards):
            if number != NO_CARD:
                treasure = f", on {market.under[slot]} treasure" * bool(market.under[slot])
                yield f"  {self.described(self.card(number), self.price(slot) + treasure)}"

    def _player(self, seat: int) -> Iterator[str]:
        one, own = self.game.players[seat], seat == self.seat
        sizes = (f"{zone.name.lower()} {one.piles[zone].size}" for zone in (Zone.HAND, Zone.DECK, Zone.DISCARD))
        honor = f"{one.tokens + one.printed_honor} honor, {one.tokens} of it in tokens"
        yield f"{player(seat)}{' (you)' * own}: {'; '.join([honor, ', '.join(sizes), *self._holdings(one)])}"
        temples = self.data.of_kind("temple")
        held = [card.name for at, card in enumerate(temples) if one.temples >> at & 1]
        yield from [f"  Temples: {' | '.join(held)}"] * bool(held)
        shown = {
            "Champion": [one.champion] * (one.champion != NO_CARD),
            "In play": cards_in(one.piles[Zone.PLAY]),
            "Trophies": cards_in(one.trophies),
            "Played": cards_in(one.piles[Zone.PLAYED]),
            "Discard": cards_in(one.piles[Zone.DISCARD]) * own,
            "Dreamscape": cards_in(one.dreamscape) * own,
        }
        yield from (f"  {heading}: {self.names(cards)}" for heading, cards in shown.items() if cards)
        in_play = dict(zip(one.instances, shown["In play"], strict=False))
        for marker in (each for each in one.markers[: one.marker_count] if each.amount and each.instance in in_play):
            yield f"  On {self.card(in_play[marker.instance]).name}: {funds(self.data, marker.resource, marker.amount)}"

    def _holdings(self, one: Player) -> list[str]:
        held: dict[int, int] = {Resource.INSIGHT: one.insight, Resource.REPUTATION: one.reputation}
        held |= {Resource.COUNTER + at: amount for at, amount in enumerate(one.counters)}
        return [funds(self.data, code, amount) for code, amount in held.items() if amount]
