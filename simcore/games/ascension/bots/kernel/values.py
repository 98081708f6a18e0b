"""What things are worth to a player now, looked up in the policy's tables (see `valuing.py`)."""

from simcore.games.ascension.bots.kernel.tables import (
    DECK_SIZES,
    POINT,
    SCALE_BITS,
    STAGES,
    STARTER_LEVELS,
    SUPPORT_LEVELS,
    Outlook,
    Policy,
    Worth,
)
from simcore.games.ascension.rules.codes import DRAWS, ENERGY_GROUP, TRAITS, Kind, Resource, Zone
from simcore.games.ascension.rules.data import Card, GameData
from simcore.games.ascension.rules.limits import MAX_COUNTERS
from simcore.games.ascension.rules.state import Game, Player
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel, rare

POINT_BITS = POINT.bit_length() - 1
ROUND_UP = (1 << SCALE_BITS) - 1
HAND_SPREAD_BITS = 2  # a hand gives within about 2 of the average, either way
NEEDED_TOKEN = 4  # in printed honor
KEPT_EARLY, KEPT_AT_THE_END = 0.9, 0.4  # of what a counter can be turned into
LONG_GAME = 8.0  # turns
CONSTRUCT_HEAD_START = 3  # turns that a construct gains by being in hand and not in the discard pile


@inline
def situation_of(game: Game, policy: Policy) -> int:
    """The stage of the game and the state of the deciding player's own deck, as a row of the tables."""
    return situation_for(game, policy, game.players[game.decision.seat])


@inline
def goes_on(game: Game) -> bool:
    """Whether the policy expects a further round."""
    return (game.pool > 0) & (not game.notes.last_turn)


@inline
def spare_value(game: Game, policy: Policy, currency: int) -> int:
    """What a rune or a point of power fetches as change. A last turn's bundle leaves none that is worth anything."""
    return policy.spare[currency] * (goes_on(game) | (not policy.bundles))


@inline
def token_value(game: Game) -> int:
    """Of honor from the pool, to a policy that plays for a certain win and so has to empty it first."""
    return POINT * (NEEDED_TOKEN if game.pool > 0 else 1)


@inline
def situation_for(game: Game, policy: Policy, player: Player) -> int:
    pool = max(game.pool + player.stance.lag, 1) * goes_on(game)
    stage = min((pool * policy.stage_scale + ROUND_UP) >> SCALE_BITS, STAGES - 1)
    deck = (player.owned - player.piles[Zone.PLAY].size) * policy.deck_scale >> SCALE_BITS
    starters = (player.summary.starters * policy.starter_scale + ROUND_UP) >> SCALE_BITS
    return (stage * DECK_SIZES + min(deck, DECK_SIZES - 1)) * STARTER_LEVELS + min(starters, STARTER_LEVELS - 1)


@inline
def priced(outlook: Outlook, worth: Worth) -> int:
    funds = worth.runes * outlook.rune + worth.power * outlook.power
    return int(
        POINT * (worth.honor * outlook.honor + funds + worth.draws * outlook.draw + worth.thinning * outlook.thinning)
    )


@inline
def support(player: Player, policy: Policy, card: int) -> int:
    """How well the player's deck feeds a card that counts, or waits for, other cards."""
    appraisal = policy.cards[card]
    return appraisal.support[min(player.summary.census[appraisal.link] >> appraisal.coarse, SUPPORT_LEVELS - 1)]


@inline
def keep_value(data: GameData, player: Player, policy: Policy, situation: int, card: int) -> int:
    """What a card is worth to this deck for the rest of the game, or a monster's reward."""
    value, appraisal, printed = policy.values[situation * data.card_count + card], policy.cards[card], data.cards[card]
    tilt = 0
    for part in range(DRAWS + 1):
        tilt += appraisal.nets[part] * player.stance.tilts[part]
    fed = player.summary.counting[printed.trait] + player.summary.counting[TRAITS + printed.kind]
    if appraisal.energy:
        tilt += policy.feeding_energy * energy_a_use(printed) * player.summary.counting[ENERGY_GROUP] * POINT
    in_context = value.keep_linked * support(player, policy, card) + value.uses * (
        (tilt >> POINT_BITS) + appraisal.feeding * fed
    )
    return value.keep + (in_context >> POINT_BITS)


@inline
def energy_a_use(printed: Card) -> int:
    return printed.effect.energy or 1


@kernel
def value_apart(data: GameData, player: Player, policy: Policy, situation: int, card: int) -> int:
    """`take_value`, compiled once for all the places that are off the hot path."""
    return take_value(data, player, policy, situation, card)


@inline
def take_value(data: GameData, player: Player, policy: Policy, situation: int, card: int) -> int:
    """What a card is worth in the market."""
    reward = data.cards[card].effect.honor * (data.cards[card].kind == Kind.MONSTER)
    value = keep_value(data, player, policy, situation, card)
    return value + reward * player.stance.tempo - policy.cards[card].shunned


@inline
def rival_reach(data: GameData, player: Player, card: int) -> int:
    """The chance that the next player can afford a card, out of POINT."""
    printed = data.cards[card]
    spare = player.stance.rival_funds[printed.currency] - printed.cost * POINT
    return min(max(POINT // 2 + (spare >> HAND_SPREAD_BITS), 0), POINT)


@inline
def denial_value(data: GameData, player: Player, policy: Policy, situation: int, card: int) -> int:
    """What it is worth that a card leaves the row, for one that the next player is less likely to want."""
    threat = max(policy.values[situation * data.card_count + card].keep - policy.deny_above, 0)
    denied = threat * rival_reach(data, player, card) * policy.denial >> 2 * POINT_BITS
    return denied + policy.row_bias[data.cards[card].currency]


@inline
def play_value(data: GameData, player: Player, policy: Policy, situation: int, card: int) -> int:
    value = policy.values[situation * data.card_count + card]
    return value.play + (value.play_linked * support(player, policy, card) >> POINT_BITS)


@inline
def hand_value(data: GameData, player: Player, policy: Policy, situation: int, card: int) -> int:
    """What a card gives for being played now and not a shuffle later."""
    plays = CONSTRUCT_HEAD_START if data.cards[card].kind == Kind.CONSTRUCT else 1
    return 0 if is_junk(data, player, card) else plays * play_value(data, player, policy, situation, card)


@inline
def is_junk(data: GameData, player: Player, card: int) -> bool:
    """Whether a card of the player's own is a monster that does nothing for them."""
    return data.cards[card].kind == Kind.MONSTER and not player.recast & data.cards[card].traits


@inline
def owned_value(data: GameData, player: Player, policy: Policy, situation: int, card: int) -> int:
    if is_junk(data, player, card):
        return -int(POINT * policy.outlooks[situation].clog)
    return keep_value(data, player, policy, situation, card)


@inline
def early_share(outlook: Outlook) -> float:
    """From 1 to 0: how much of the game is left for what pays off only in later turns."""
    return min(outlook.construct_turns / LONG_GAME, 1.0)


@kernel
def counter_value(policy: Policy, situation: int, resource: int) -> float:
    """What keeping one is worth. That falls as the game runs out, so that none is left over."""
    outlook, worth = policy.outlooks[situation], policy.counters[(resource - Resource.COUNTER) % MAX_COUNTERS]
    return priced(outlook, worth) * (KEPT_AT_THE_END + (KEPT_EARLY - KEPT_AT_THE_END) * early_share(outlook))


@rare
def uses_counter(player: Player, policy: Policy, instance: int, resource: int) -> bool:
    """Whether a card in front of a player has an ability that mentions these counters."""
    for index in range(player.in_force_count):
        held = player.in_force[index]
        if held.instance == instance and has(policy.plans[held.ability].counters, resource - Resource.CARD_COUNTER):
            return True
    return False


@kernel
def funds_in_sight(game: Game, policy: Policy, currency: int) -> float:
    """The deciding player's runes or power, with what their hand will add."""
    seat = game.decision.seat
    funds = float(game.turn.funds[currency]) if seat == game.turn.seat else 0.0
    hand = game.players[seat].piles[Zone.HAND]
    for position in range(hand.size):
        funds += policy.cards[hand.cards[position]].gives[currency]
    return funds
