"""What each card that a step offers is worth picking, and each faction or keystone worth naming."""

from simcore.games.ascension.bots.kernel.bundles import insight_price, loss_by_bill
from simcore.games.ascension.bots.kernel.ranking import kept_from_samael, slot_value
from simcore.games.ascension.bots.kernel.tables import POINT, Order, Policy
from simcore.games.ascension.bots.kernel.values import (
    denial_value,
    funds_in_sight,
    goes_on,
    hand_value,
    keep_value,
    owned_value,
    play_value,
    priced,
    rival_reach,
    situation_of,
    uses_counter,
    value_apart,
)
from simcore.games.ascension.rules.buying import can_afford_elsewhere
from simcore.games.ascension.rules.codes import FACTIONS, Kind, Resource, Verb, Zone
from simcore.games.ascension.rules.data import ALL, GameData, Step
from simcore.games.ascension.rules.funds import can_pay
from simcore.games.ascension.rules.instructions import Chooser, Op
from simcore.games.ascension.rules.picks import amount_now
from simcore.games.ascension.rules.sides import opposed, score
from simcore.games.ascension.rules.state import LASTING_INSTANCE, Game, Option, Player, Source
from simcore.games.ascension.rules.stocks import counter_for
from simcore.games.ascension.rules.traits import matches
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel, rare

IN_VIEW = (
    1 << Zone.HAND | 1 << Zone.DISCARD | 1 << Zone.PLAYED | 1 << Zone.PLAY | 1 << Zone.WHOLE_DECK | 1 << Zone.UNDER
)
DIGGING_FUNDS = 6.0  # with this much to spend, a fresh card in the row is as welcome as it gets


@kernel
def pick_value(game: Game, data: GameData, policy: Policy, situation: int, step: Step, option: Option) -> int:
    player, card = game.players[game.decision.seat], option.card
    if step.op == Op.COPY:
        # Copiers that copy each other could go round for ever.
        return 0 if policy.cards[card].order == Order.COPIES else play_value(data, player, policy, situation, card)
    if step.op == Op.TAKE and option.zone <= Zone.SUPPLY and not step.slays:
        denied = denial_value(data, player, policy, situation, card) * (option.zone == Zone.ROW and goes_on(game))
        beside = slot_value(game, data, policy, situation, option.position) if data.rich_row else 0
        return value_apart(data, player, policy, situation, card) + denied + beside
    if step.op != Op.MOVE or not has(IN_VIEW, option.zone) or step.chooser != Chooser.OWNER:
        return rare_pick_value(game, data, policy, situation, step, option)
    at_hand = hand_value(data, player, policy, situation, card)
    if step.destination == Zone.VOID or step.destination == Zone.UNDER:
        # A card under a construct is out of the deck, and still scores.
        saved = policy.cards[card].farewell if step.destination == Zone.VOID else data.cards[card].honor * POINT
        unplayed = at_hand * (option.zone == Zone.HAND) * policy.banish_unplayed // POINT
        return policy.banish_bias - owned_value(data, player, policy, situation, card) + saved - unplayed
    if option.zone == Zone.PLAY and step.destination == Zone.HAND:
        again = play_value(data, player, policy, situation, card) * policy.replay // POINT
        return again if game.decision.seat == game.turn.seat else 0
    return (readiness(step.destination) - readiness(option.zone)) * at_hand // 2 - policy.wear * (
        option.zone == Zone.PLAY
    )


@inline
def readiness(zone: int) -> int:
    """How soon a card in a zone works for its owner, in halves."""
    if zone == Zone.HAND or zone == Zone.PLAY:
        return 2
    return 1 if zone == Zone.DECK else 0


@kernel
def row_banish_value(
    game: Game, data: GameData, policy: Policy, situation: int, slot: int, runes: float, power: float
) -> int:
    """Banish what is good but out of reach, since the next player would get it."""
    player, card = game.players[game.decision.seat], game.market.cards[slot]
    value, funds = keep_value(data, player, policy, situation, card), power if data.cards[card].currency else runes
    digging = int(policy.digging * min(max(runes, power), DIGGING_FUNDS) / DIGGING_FUNDS)
    if data.cards[card].cost <= funds and not policy.cards[card].shunned:
        return min(-value, 0) + digging
    if data.solo:
        return kept_from_samael(game, data, policy, slot) + digging - value // 4
    missed = policy.banish_aim * (POINT - rival_reach(data, player, card)) // POINT
    return value * (POINT - missed) // POINT - policy.deny_above + digging


@rare
def rare_pick_value(game: Game, data: GameData, policy: Policy, situation: int, step: Step, option: Option) -> int:
    player, card = game.players[game.decision.seat], option.card
    if option.zone == Zone.SEATS:
        return victim_value(game, data, policy, situation, step, option.position)
    if step.destination == Zone.DREAM_DECK:
        return data.cards[card].price * insight_price(game, policy) - value_apart(data, player, policy, situation, card)
    if (
        step.op == Op.POINT
        and data.cards[card].kind == Kind.MONSTER
        and data.steps[game.decision.step + 2].op == Op.SEND
    ):
        return POINT - owned_value(data, player, policy, situation, card) * (option.zone != Zone.VOID)
    if step.op == Op.MARK:
        return mark_value(game, data, policy, situation, step, option)
    if option.zone == Zone.SEEN:
        return seen_value(game, data, policy, situation, step, card)
    if option.zone == Zone.NAMES:
        return likelihood(game, data, step, card)
    if step.op == Op.POINT and option.zone == Zone.HAND:
        return POINT + data.cards[card].cost
    if step.op == Op.SHIFT or step.op == Op.POINT:
        return shift_value(game, data, policy, situation, step, option)
    if option.zone == Zone.ROW:
        runes, power = funds_in_sight(game, policy, Resource.RUNES), funds_in_sight(game, policy, Resource.POWER)
        return row_banish_value(game, data, policy, situation, option.position, runes, power)
    playing = play_value(data, player, policy, situation, card)
    if option.zone == Zone.DECK:
        return int(POINT * policy.outlooks[situation].draw) - playing
    if step.op == Op.MOVE and step.chooser == Chooser.ACTIVE_PLAYER:
        return playing
    if step.slays:
        can_pay(game, data, Resource.POWER, data.cards[card].cost)
        return data.cards[card].honor * POINT + playing - loss_by_bill(game, data, policy)
    value = value_apart(data, player, policy, situation, card) + playing * (option.zone == Zone.SPILLED)
    if step.paying:
        can_afford_elsewhere(game, data, card, Zone.ROW)
        value -= loss_by_bill(game, data, policy)
    return value


@inline
def victim_value(game: Game, data: GameData, policy: Policy, situation: int, step: Step, seat: int) -> int:
    """The opponent who has most to lose to a theft, or who is furthest ahead."""
    if not opposed(data, game.decision.seat, seat):
        return -POINT
    theirs = game.players[seat]
    theft = data.steps[game.decision.step + 2]  # after the pick and its IF_DID
    if step.op == Op.POINT:
        return min(theirs.tokens, theft.amount) * POINT * POINT * (theft.op == Op.ROB) + score(theirs)
    # A tie goes clockwise, so that it does not always fall on the first seat.
    nearness = (game.decision.seat - seat) % data.players
    return int(policy.infest * policy.outlooks[situation].clog) + max(score(theirs), 0) * data.players + nearness


@inline
def seen_value(game: Game, data: GameData, policy: Policy, situation: int, step: Step, card: int) -> int:
    """Of the cards that go back on the deck, the worst is picked first, so that the best ends on top."""
    player, average = game.players[game.decision.seat], int(POINT * policy.outlooks[situation].draw)
    at_hand = hand_value(data, player, policy, situation, card)
    if step.destination == Zone.VOID:
        return policy.banish_bias - owned_value(data, player, policy, situation, card)
    if step.destination == Zone.HAND or step.destination == Zone.PLAY:
        return at_hand
    return at_hand - average if step.destination == Zone.DECK and step.amount != ALL else average - at_hand


@inline
def mark_value(game: Game, data: GameData, policy: Policy, situation: int, step: Step, option: Option) -> int:
    """Energy is for a construct that waits for it, and counters for one that has an ability to spend them."""
    player, value = game.players[game.decision.seat], 0
    instance = player.instances[option.position]
    if step.resource != Resource.ENERGY:
        return POINT * uses_counter(player, policy, instance, counter_for(data, step, option.card))
    for index in range(player.in_force_count):
        held = player.in_force[index]
        if held.instance == instance:
            waits = data.abilities[held.ability].energize > game.turn.energy
            unmet = waits and not (held.charged or has(player.spent, index))
            value += priced(policy.outlooks[situation], policy.plans[held.ability].worth) * unmet
    return value


@inline
def likelihood(game: Game, data: GameData, step: Step, card: int) -> int:
    """A name is a guess at the next card drawn or, where only heroes can be named, is for this turn's heroes."""
    player, found = game.players[game.decision.seat], 0
    guessing = has(data.selectors[step.target].traits, Kind.CONSTRUCT * FACTIONS)
    unseen = Zone.DECK if player.piles[Zone.DECK].size else Zone.DISCARD
    for zone in (unseen, unseen) if guessing else (Zone.HAND, Zone.PLAYED):
        for position in range(player.piles[zone].size):
            found += player.piles[zone].cards[position] == card
    return found


@inline
def shift_value(game: Game, data: GameData, policy: Policy, situation: int, step: Step, option: Option) -> int:
    """Treasure goes from under what will not be taken in this turn to under the best card that can be."""
    player, best, own = game.players[game.decision.seat], 0, 0
    chosen = option.position if step.op == Op.SHIFT else game.hoard.slots[option.position]
    for slot in range(data.row_size):
        printed = data.cards[game.market.cards[slot]]
        within_reach = printed.cost <= funds_in_sight(game, policy, printed.currency)
        value = max(value_apart(data, player, policy, situation, game.market.cards[slot]), 0) * within_reach
        best, own = max(best, value), value if slot == chosen else own
    return own if step.op == Op.SHIFT else best - own


@rare
def outlook_value(game: Game, data: GameData, policy: Policy, source: Source, step: Step) -> int:
    player = game.players[source.seat]
    if step.op == Op.ADOPT:
        return POINT * waiting_for(data, player, policy, Kind.HERO * FACTIONS + step.amount)
    if step.op == Op.GRANT:
        return best_awaited(game, data, policy, data.abilities[step.target].subject)
    if step.resource >= Resource.LIFE_KEYSTONE:
        return POINT * honor_unlocked(data, player, step.resource)
    return POINT * amount_now(game, data, source, step)


@inline
def waiting_for(data: GameData, player: Player, policy: Policy, trait: int) -> int:
    """How many abilities in force and cards in hand wait for the play of such a card."""
    found, hand = int(has(player.triggers[Verb.PLAY], trait)), player.piles[Zone.HAND]
    for index in range(player.in_force_count):
        ability = data.abilities[player.in_force[index].ability]
        found += has(player.triggered & ~player.spent, index) and has(data.selectors[ability.subject].traits, trait)
    for position in range(hand.size):
        found += policy.cards[hand.cards[position]].counts == trait
    return found


@inline
def best_awaited(game: Game, data: GameData, policy: Policy, subject: int) -> int:
    """The best row card within reach whose acquisition would set off a trigger."""
    player, best, runes = game.players[game.turn.seat], 0, funds_in_sight(game, policy, Resource.RUNES)
    for slot in range(data.row_size):
        card = game.market.cards[slot]
        affordable = game.market.prices[Resource.RUNES].slots[slot] <= runes
        if affordable and matches(data, player, data.selectors[subject], card):
            best = max(best, value_apart(data, player, policy, situation_of(game, policy), card))
    return best


@inline
def honor_unlocked(data: GameData, player: Player, keystone: int) -> int:
    """A keystone takes its own temple or, if the player holds that, the best of the others."""
    own = best = 0
    for index in range(player.in_force_count):
        held = player.in_force[index]
        temple = data.cards[held.card]
        if held.instance == LASTING_INSTANCE and temple.kind == Kind.TEMPLE and not has(player.temples, temple.temple):
            ability = data.abilities[held.ability]
            own = temple.honor if ability.price and ability.resource == keystone else own
            best = best if ability.price else max(best, temple.honor)
    return own or best
