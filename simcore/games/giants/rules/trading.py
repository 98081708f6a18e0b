"""The Trade command: forced, friendly or with the deck. An offer is built a card at a time."""

from simcore.games.giants.rules.board import neighbours_of
from simcore.games.giants.rules.cards import add_card, count_cards, discard, draw, hand_over, take_named
from simcore.games.giants.rules.codes import RACES, Deck, Phase, Trade, Verb
from simcore.games.giants.rules.data import GameData
from simcore.games.giants.rules.state import Game, Offer, Player, note
from simcore.kernel.bits import lowest_bit
from simcore.kernel.jit import kernel
from simcore.kernel.piles import cards_in


@kernel
def partners(game: Game, data: GameData, race: int, kind: int) -> int:
    """NPC races hold no cards and cannot trade."""
    beside, found = neighbours_of(data, game.players[race].regions), 0
    anywhere = kind == Trade.FRIENDLY and not data.friendly_trade_needs_adjacency
    for other in range(RACES):
        if other != race and data.races[other].played and (anywhere or beside & game.players[other].regions):
            found |= 1 << other
    return found


@kernel
def open_offer(game: Game, data: GameData, kind: int, partner: int) -> None:
    offer = game.offer
    offer.kind, offer.partner = kind, partner
    offer.giving = offer.taking = 0
    for card in range(data.card_count):
        offer.give[card] = offer.take[card] = 0
    game.phase = Phase.GIVE


@kernel
def unpromised(player: Player, resources: int, offer: Offer, giving: bool) -> int:
    cards, found = player.holding & resources, 0
    while cards:
        card = lowest_bit(cards)
        found |= int(player.cards[card] > (offer.give[card] if giving else offer.take[card])) << card
        cards &= cards - 1
    return found


@kernel
def givable(game: Game, data: GameData) -> int:
    offer, limit = game.offer, game.turn.budget
    if offer.kind == Trade.FORCED:
        limit = min(limit, count_cards(game.players[offer.partner], data.resources))
    return unpromised(game.players[game.turn.race], data.resources, offer, True) if offer.giving < limit else 0


@kernel
def takable(game: Game, data: GameData) -> int:
    offer = game.offer
    if offer.kind == Trade.DECK:
        return cards_in(game.discards[Deck.RESOURCES]) if offer.giving and not offer.taking else 0
    if offer.kind == Trade.FORCED and offer.taking == offer.giving:
        return 0
    return unpromised(game.players[offer.partner], data.resources, offer, False)


@kernel
def finish_giving(game: Game, data: GameData) -> None:
    if game.offer.kind == Trade.DECK:
        for card in range(data.card_count):
            for _ in range(game.offer.give[card]):
                discard(game, data, game.turn.race, card, Verb.DISCARD)
    game.phase = Phase.TAKE


@kernel
def take(game: Game, card: int) -> None:
    game.offer.take[card] += 1
    game.offer.taking += 1
    if game.offer.kind == Trade.DECK:
        take_named(game.discards[Deck.RESOURCES], card)
        add_card(game.players[game.turn.race], card, 1)
        note(game, Verb.DRAW, game.turn.race, card, 1)


@kernel
def finish_taking(game: Game, data: GameData) -> None:
    offer = game.offer
    game.phase = Phase.EFFECT
    if offer.kind == Trade.DECK:
        draw(game, data, game.turn.race, Deck.RESOURCES, offer.giving - offer.taking)
    elif offer.kind == Trade.FORCED:
        swap(game, data)
    elif offer.giving + offer.taking:
        game.phase = Phase.ACCEPT


@kernel
def swap(game: Game, data: GameData) -> None:
    offer = game.offer
    for card in range(data.card_count):
        for _ in range(offer.give[card]):
            hand_over(game, game.turn.race, offer.partner, card)
        for _ in range(offer.take[card]):
            hand_over(game, offer.partner, game.turn.race, card)
    game.phase = Phase.EFFECT


@kernel
def refuse(game: Game) -> None:
    """After a refusal the player may still make another kind of trade."""
    game.offer.refused = True
    note(game, Verb.REFUSE, game.offer.partner, 0, 0)
    game.phase = Phase.TRADE
