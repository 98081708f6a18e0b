"""Quick tests for the decisions at which a policy takes a second look."""

from simcore.games.ascension.bots.kernel.tables import Most, Order, Policy, Question
from simcore.games.ascension.rules.abilities import unspent
from simcore.games.ascension.rules.codes import Ask, Do, Verb, Zone
from simcore.games.ascension.rules.data import NO_ABILITY, GameData
from simcore.games.ascension.rules.instructions import Rule
from simcore.games.ascension.rules.limits import MAX_CENTER_DECK, MAX_PILE
from simcore.games.ascension.rules.order import moves_last
from simcore.games.ascension.rules.state import Game, Move
from simcore.games.ascension.rules.trophies import acting_ability
from simcore.kernel.bits import has, lowest_bit
from simcore.kernel.jit import inline, kernel


@kernel
def in_doubt(game: Game, data: GameData, policy: Policy) -> bool:
    """Whether the decision may have an answer that has to be tried."""
    if game.decision.ask != Ask.ACTION:
        return policy.questions[game.decision.step] == Question.TRIED
    player, found = game.players[game.turn.seat], False
    # A sleeping ability counts too, so that whether it sleeps changes no game.
    hand, abilities, slots = player.piles[Zone.HAND], unspent(player) & ~player.simple, game.turn.affordable
    for position in range(hand.size):
        found |= policy.cards[hand.cards[position]].doubt.tried
    for position in range(player.dreamscape.size if game.turn.dreams else 0):
        found |= policy.cards[player.dreamscape.cards[position]].tried_take
    while abilities:
        acting = acting_ability(game, data, player.in_force[lowest_bit(abilities)])
        found |= acting != NO_ABILITY and policy.plans[acting].doubt.tried
        abilities &= abilities - 1
    while slots:
        found |= policy.cards[game.market.cards[lowest_bit(slots)]].tried_take
        slots &= slots - 1
    return found


@inline
def near_the_end(game: Game, data: GameData, policy: Policy, move: Move) -> bool:
    """Whether the last seat's move could end the game, or cost it a win."""
    last = game.pool <= policy.closing_pool and game.decision.seat == game.turn.seat and moves_last(game, data)
    if not last or game.notes.far_from_end == cards_seen(game) or game.notes.sure_to_win == all_seen(game):
        return False
    hopeful = game.notes.far_from_win != cards_seen(game)
    return (hopeful and not is_routine(game, data, policy, move)) or may_empty_pool(game, data, policy, move)


@inline
def cards_seen(game: Game) -> int:
    """A number that changes when the active player gets a further card to play."""
    piles = game.players[game.turn.seat].piles
    at_hand = piles[Zone.HAND].size + piles[Zone.PLAYED].size + piles[Zone.PLAY].size
    return (game.turn.number * MAX_PILE + at_hand) * MAX_PILE + piles[Zone.DECK].size


@inline
def all_seen(game: Game) -> int:
    """One that also changes when a card is dealt."""
    return cards_seen(game) * MAX_CENTER_DECK + game.center.size


@inline
def is_routine(game: Game, data: GameData, policy: Policy, move: Move) -> bool:
    """Whether a move closes no way to win."""
    player = game.players[game.turn.seat]
    if game.decision.ask != Ask.ACTION:
        if policy.questions[game.decision.step] != Question.TIDYING or move.do == Do.PASS:
            return policy.questions[game.decision.step] == Question.TIDYING
        option = game.decision.options[move.which]
        return option.zone == Zone.DISCARD and data.cards[option.card].honor <= 0
    if move.do == Do.PLAY:
        appraisal = policy.cards[player.piles[Zone.HAND].cards[move.which]]
        return not appraisal.costs_a_card and comes_first(game, appraisal.order)
    if move.do == Do.USE:
        plan = policy.plans[player.in_force[move.which].ability]
        return plan.free and comes_first(game, plan.order)
    return move.do == Do.PLAY_ALL


@inline
def comes_first(game: Game, order: int) -> bool:
    """What counts other cards may be better after a purchase, if a purchase sets something off."""
    return order < Order.COUNTS or (order < Order.NEVER and not game.players[game.turn.seat].triggers[Verb.ACQUIRE])


@kernel
def may_empty_pool(game: Game, data: GameData, policy: Policy, move: Move) -> bool:
    if game.pool <= 0 or (move.do == Do.PASS and game.decision.ask == Ask.ACTION):
        return False
    player, tokens = game.players[game.turn.seat], 0
    hand, abilities = player.piles[Zone.HAND], (player.triggered | player.timed) & ~player.spent
    if move.do == Do.PLAY:
        tokens = tokens_of(policy, policy.cards[hand.cards[move.which]].most)
    elif move.do == Do.TAKE:
        tokens = tokens_of(policy, policy.cards[game.market.cards[move.which]].reward)
    elif move.do == Do.PLAY_ALL:
        abilities |= player.simple & ~player.spent
        for position in range(hand.size):
            tokens += data.cards[hand.cards[position]].effect.honor
    elif move.do == Do.USE and not data.abilities[player.in_force[move.which].ability].borrows:
        abilities |= 1 << move.which
    elif game.decision.ask == Ask.ACTION or policy.questions[game.decision.step] != Question.TIDYING:
        return True
    while abilities:
        tokens += tokens_of(policy, policy.plans[player.in_force[lowest_bit(abilities)].ability].most)
        abilities &= abilities - 1
    return tokens >= game.pool or has(player.standing, Rule.HONOR)


@inline
def tokens_of(policy: Policy, most: Most) -> int:
    return most.honor + most.cards * policy.largest_reward
