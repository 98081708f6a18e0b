"""The choices inside effects, by what each option or ability would bring just now."""

from simcore.games.ascension.bots.kernel.bundles import insight_price, spending_value
from simcore.games.ascension.bots.kernel.picking import outlook_value, pick_value, row_banish_value
from simcore.games.ascension.bots.kernel.ranking import WORST
from simcore.games.ascension.bots.kernel.tables import EVERY_POINT, POINT, Policy, Worth
from simcore.games.ascension.bots.kernel.values import funds_in_sight, play_value, priced, situation_of
from simcore.games.ascension.rules.abilities import price_of
from simcore.games.ascension.rules.codes import CURRENCIES, Ask, Do, Resource, Zone
from simcore.games.ascension.rules.data import ALL, NO_STEP, GameData, Step
from simcore.games.ascension.rules.effects import frame_source, source_of
from simcore.games.ascension.rules.instructions import Op
from simcore.games.ascension.rules.picks import amount_now, ceiling_of, list_options
from simcore.games.ascension.rules.prices import offer_at
from simcore.games.ascension.rules.sides import opposed
from simcore.games.ascension.rules.state import Game, InForce, Move, Source, make_move, make_source
from simcore.games.ascension.rules.traits import matches_offer
from simcore.games.ascension.rules.trophies import acting_ability
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel

TURNS_OUT = 3.0  # for which a destroyed construct is usually out of play
POINTLESS = -1000 * POINT


@kernel
def stake_value(game: Game, data: GameData, policy: Policy, stake: Worth) -> int:
    """Runes and power count for what they would change about this turn's market, the rest at its price."""
    outlook = policy.outlooks[situation_of(game, policy)]
    value = int(POINT * (stake.honor * outlook.honor + stake.draws * outlook.draw + stake.thinning * outlook.thinning))
    for currency in range(CURRENCIES):
        change = stake.runes if currency == Resource.RUNES else stake.power
        if change:
            value += funds_value(game, data, policy, currency, change)
    return value


@kernel
def funds_value(game: Game, data: GameData, policy: Policy, currency: int, change: float) -> int:
    funds = funds_in_sight(game, policy, currency)
    return spending_value(game, data, policy, currency, funds + change) - spending_value(
        game, data, policy, currency, funds
    )


@kernel
def preview(game: Game, data: GameData, policy: Policy, source: Source, index: int) -> int:
    """What a step would do with the cards as they lie. It leaves the number of a pending choice's branches as it is."""
    if index == NO_STEP:
        return 0
    step, branches = data.steps[index], game.decision.count
    if step.op == Op.DISCOUNT or step.op == Op.EARMARK:
        value = discount_value(game, data, policy, source, step)
    elif step.op < Op.EACH:
        value = outlook_value(game, data, policy, source, step)
    elif step.op == Op.EACH:
        value = wrecking_value(game, data, policy, source, data.steps[index + 1])
    else:
        value = picks_value(game, data, policy, source, step)
    game.decision.count = branches
    return value


@inline
def picks_value(game: Game, data: GameData, policy: Policy, source: Source, step: Step) -> int:
    situation, amount, best, total = situation_of(game, policy), amount_now(game, data, source, step), WORST, 0
    list_options(game, data, source, step, ceiling_of(game, data, source, step))
    options = game.decision.count
    for index in range(options):
        value = pick_value(game, data, policy, situation, step, game.decision.options[index])
        best, total = max(best, value), total + value
    value = total if step.amount == ALL or amount >= options else amount * best
    return max(value, 0) if step.optional else value


@inline
def wrecking_value(game: Game, data: GameData, policy: Policy, source: Source, step: Step) -> int:
    situation, value = situation_of(game, policy), 0
    for seat in range(data.players):
        if opposed(data, source.seat, seat):
            list_options(game, data, make_source(seat, source.card, source.instance), step, 0)
            for index in range(game.decision.count if step.amount == ALL else min(game.decision.count, step.amount)):
                value += max(
                    play_value(data, game.players[seat], policy, situation, game.decision.options[index].card), 1
                )
    return value


@inline
def discount_value(game: Game, data: GameData, policy: Policy, source: Source, step: Step) -> int:
    """A discount counts as that much more to spend, if it brings a card that it applies to within reach."""
    amount = amount_now(game, data, source, step)
    for slot in range(data.slots):
        currency = data.cards[game.market.cards[slot]].currency
        within_reach = game.market.prices[currency].slots[slot] <= funds_in_sight(game, policy, currency) + amount
        if within_reach and matches_offer(
            data, game.players[source.seat], data.selectors[step.target], offer_at(game, data, slot)
        ):
            return funds_value(game, data, policy, currency, amount)
    return POINTLESS


@kernel
def value_now(game: Game, data: GameData, policy: Policy, held: InForce) -> int:
    """What using an ability would bring, less what it gives up: its card, or a trophy's chance of a better turn."""
    situation, plan = situation_of(game, policy), policy.plans[acting_ability(game, data, held)]
    player, outlook = game.players[game.turn.seat], policy.outlooks[situation]
    value = stake_value(game, data, policy, plan.rest) + preview(
        game, data, policy, source_of(game.turn.seat, held), plan.lead
    )
    if data.abilities[held.ability].resource == Resource.INSIGHT:
        price = price_of(game, data, source_of(game.turn.seat, held), data.abilities[held.ability])
        value -= price * insight_price(game, policy)
    if plan.energy:
        value += energy_value(game, data, policy, situation, plan.energy)
    if plan.held and game.pool > policy.ending_pool:
        value -= max(priced(outlook, plan.worth), 0) * policy.patience // POINT
    if plan.sacrifice != Zone.PLAY:
        turns = outlook.construct_turns if plan.sacrifice == Zone.VOID else min(outlook.construct_turns, TURNS_OUT)
        value -= int(max(play_value(data, player, policy, situation, held.card), 0) * turns)
        value -= data.cards[held.card].honor * POINT if plan.sacrifice == Zone.VOID else policy.wear * (game.pool > 0)
    return value


@inline
def energy_value(game: Game, data: GameData, policy: Policy, situation: int, more: int) -> int:
    """What further energy would set off: in hand, in play, and on the monsters that can be defeated."""
    player, energy, value = game.players[game.turn.seat], game.turn.energy, 0
    hand, power = player.piles[Zone.HAND], funds_in_sight(game, policy, Resource.POWER)
    for position in range(hand.size):
        value += boost(policy, hand.cards[position], energy, more)
    for slot in range(data.row_size):
        if game.market.prices[Resource.POWER].slots[slot] <= power:
            value += boost(policy, game.market.cards[slot], energy, more)
    for index in range(player.in_force_count):
        ability = player.in_force[index].ability
        if energy < data.abilities[ability].energize <= energy + more and not has(player.spent, index):
            value += priced(policy.outlooks[situation], policy.plans[ability].worth)
    return value


@inline
def boost(policy: Policy, card: int, energy: int, more: int) -> int:
    appraisal = policy.cards[card]
    return appraisal.boost * (
        more if appraisal.threshold == EVERY_POINT else energy < appraisal.threshold <= energy + more
    )


@kernel
def choose(game: Game, data: GameData, policy: Policy) -> Move:
    if game.decision.ask == Ask.PICK:
        return best_pick(game, data, policy)
    if game.decision.ask == Ask.MAY:
        return make_move(Do.BRANCH if accepts(game, data, policy) else Do.PASS, 0)
    best, which = WORST, 0
    for branch in range(game.decision.count):
        value = answer_value(game, data, policy, game.decision.step + 1 + branch)
        if value > best:
            best, which = value, branch
    return make_move(Do.BRANCH, which)


@kernel
def answer_value(game: Game, data: GameData, policy: Policy, step: int) -> int:
    source = frame_source(game.frames[game.depth - 1])
    return stake_value(game, data, policy, policy.stakes[step]) + preview(
        game, data, policy, source, policy.leads[step]
    )


@inline
def accepts(game: Game, data: GameData, policy: Policy) -> bool:
    ward = data.steps[game.decision.step].op == Op.MOVE  # which has no other use
    return ward or answer_value(game, data, policy, game.decision.step) > 0


@inline
def best_pick(game: Game, data: GameData, policy: Policy) -> Move:
    decision, situation = game.decision, situation_of(game, policy)
    step = data.steps[decision.step]
    runes = power = 0.0
    if step.op == Op.MOVE and decision.options[decision.count - 1].zone == Zone.ROW:
        runes, power = funds_in_sight(game, policy, Resource.RUNES), funds_in_sight(game, policy, Resource.POWER)
    best, which, tie_break = WORST, 0, game.players[decision.seat].stance.tie_break
    for index in range(decision.count):
        option = decision.options[index]
        if step.op == Op.MOVE and option.zone == Zone.ROW:
            value = row_banish_value(game, data, policy, situation, option.position, runes, power)
        else:
            value = pick_value(game, data, policy, situation, step, option)
        if value > best or (value == best and index ^ tie_break < which ^ tie_break):
            best, which = value, index
    if step.optional and best + priced(policy.outlooks[situation], policy.stakes[decision.step]) <= 0:
        return make_move(Do.PASS, 0)
    return make_move(Do.OPTION, which)
