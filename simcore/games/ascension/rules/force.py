"""Cards entering and leaving play, and the abilities that a player has in force."""

from simcore.games.ascension.rules.codes import CURRENCIES, DEEDS, FACTIONS, Cap, Kind, Verb, Zone
from simcore.games.ascension.rules.data import Ability, GameData
from simcore.games.ascension.rules.instructions import Rule, Tenure, Timing
from simcore.games.ascension.rules.journal import trace_move
from simcore.games.ascension.rules.limits import MAX_IN_FORCE
from simcore.games.ascension.rules.piles import unshelve
from simcore.games.ascension.rules.prices import set_prices
from simcore.games.ascension.rules.state import EVENT_INSTANCE, NO_INSTANCE, Game, InForce, Player, Source
from simcore.games.ascension.rules.traits import EVERY_FACTION
from simcore.games.ascension.rules.waking import wake_all
from simcore.kernel.bits import has, lowest_bit
from simcore.kernel.jit import inline, kernel, rare
from simcore.kernel.piles import push, remove

TIMED = 1 << Timing.FORCED | 1 << Timing.TURN_START | 1 << Timing.TURN_END
FLEETING = 1 << Tenure.THIS_TURN | 1 << Tenure.NEXT_TURN


@kernel
def enforce(game: Game, data: GameData, source: Source, first: int, count: int) -> None:
    """Put some of the abilities in force, on behalf of a card."""
    player = game.players[source.seat]
    if player.in_force_count + count > MAX_IN_FORCE:
        game.capped = Cap.CAPACITY
        return
    for ability in range(first, first + count):
        held = player.in_force[player.in_force_count]
        held.ability, held.instance, held.card = ability, source.instance, source.card
        held.named = held.uses = 0
        held.charged = False
        if game.turn.worn_count and source.seat == game.turn.seat:
            player.spent |= int(was_worn(game, ability)) << player.in_force_count
        player.in_force_count += 1
    review_abilities(game, data, player)


@kernel
def withdraw(game: Game, data: GameData, player: Player, instance: int) -> None:
    """End the abilities of a card that has left or, with NO_INSTANCE, those that were granted for the turn."""
    kept = spent = 0
    for index in range(player.in_force_count):
        held, fleeting = player.in_force[index], has(player.fleeting, index)
        over = fleeting and (held.uses > 0 or data.abilities[held.ability].tenure != Tenure.NEXT_TURN)
        if not (over if instance == NO_INSTANCE else held.instance == instance and not fleeting):
            player.in_force[kept] = held
            spent |= int(has(player.spent, index)) << kept
            kept += 1
        elif has(player.spent, index) and instance >= 0 and not data.replayed_constructs_are_fresh:
            wear(game, data, held)
    player.in_force_count = kept
    player.spent = spent
    for index in range(player.marker_count):
        marker = player.markers[index]
        marker.gone |= marker.instance == instance != EVENT_INSTANCE
        marker.amount *= not marker.instance == instance == EVENT_INSTANCE  # which the next event will have too
    review_abilities(game, data, player)


@rare
def wear(game: Game, data: GameData, held: InForce) -> None:
    if data.cards[held.card].kind == Kind.CONSTRUCT and game.turn.worn_count < MAX_IN_FORCE:
        game.turn.worn[game.turn.worn_count] = held.ability
        game.turn.worn_count += 1


@rare
def was_worn(game: Game, ability: int) -> bool:
    turn = game.turn
    for index in range(turn.worn_count):
        if turn.worn[index] == ability:
            turn.worn_count -= 1
            turn.worn[index] = turn.worn[turn.worn_count]
            return True
    return False


@kernel
def review_abilities(game: Game, data: GameData, player: Player) -> None:
    """Bring the player's summary of the abilities in force up to date."""
    granted, changing = player.granted, player.changing
    wake_all(game)
    player.granted = player.activated = player.simple = player.priced = player.triggered = 0
    player.timed = player.fleeting = player.standing = player.prompt = player.rallying = 0
    player.recast = player.changing = player.pricing = player.repriced_zones = player.staging = 0
    for verb in range(DEEDS):
        player.triggers[verb] = data.lurking[verb]
    for index in range(player.in_force_count):
        ability = data.abilities[player.in_force[index].ability]
        player.activated |= int(ability.timing == Timing.ACTIVATED or ability.switch != 0) << index
        player.simple |= int(ability.effect.simple) << index
        player.priced |= int(ability.price > 0 and ability.resource < CURRENCIES) << index
        player.timed |= int(has(TIMED, ability.timing)) << index
        player.fleeting |= int(has(FLEETING, ability.tenure) or ability.remote) << index
        if ability.timing == Timing.TRIGGERED:
            review_trigger(data, player, ability, index)
        elif ability.rule:
            review_rule(data, player, ability, index)
    # A granted faction can bring a card within reach of restricted runes.
    if game.turn.credit_count and (player.granted != granted or player.changing != changing):
        set_prices(game, data, (1 << data.slots) - 1)


@inline
def review_trigger(data: GameData, player: Player, ability: Ability, index: int) -> None:
    subject = data.selectors[ability.subject]
    if ability.prompt or ability.rally:
        player.prompt |= int(ability.prompt) << index
        player.rallying |= int(not ability.prompt) << index
        player.staging |= subject.traits
        return
    player.triggered |= 1 << index
    player.triggers[lowest_bit(subject.verbs)] |= subject.traits
    player.triggers[Verb.DEFEAT] |= subject.traits * has(subject.verbs, Verb.DEFEAT)


@inline
def review_rule(data: GameData, player: Player, ability: Ability, index: int) -> None:
    player.standing |= 1 << ability.rule
    subject = data.selectors[ability.subject]
    if ability.rule == Rule.PRICE:
        player.pricing |= 1 << index
        player.repriced_zones |= subject.zones
    elif ability.rule == Rule.KIND:
        player.changing |= 1 << index
        player.recast |= subject.traits * has(subject.zones, Zone.HAND)
    elif ability.rule == Rule.FACTION and not ability.first_only:
        whole_kinds = not (subject.narrow or subject.named)
        for kind in range(Kind.EVENT):
            of_kind = subject.traits >> kind * FACTIONS & EVERY_FACTION
            whole_kinds &= of_kind == 0 or of_kind == EVERY_FACTION
        for kind in range(Kind.EVENT * whole_kinds):
            player.granted |= ability.grants << kind * FACTIONS & subject.traits
        player.changing |= int(not whole_kinds) << index
    # A play that a rule may change is waited for, so that it is made singly and looked at.
    player.triggers[Verb.PLAY] |= player.recast | subject.traits * (ability.rule == Rule.FACTION and ability.first_only)


@kernel
def put_in_play(game: Game, source: Source) -> None:
    player = game.players[source.seat]
    player.instances[player.piles[Zone.PLAY].size] = source.instance
    push(player.piles[Zone.PLAY], source.card)
    wake_all(game)


@kernel
def enter_play(game: Game, data: GameData, source: Source) -> None:
    """With its abilities."""
    card = data.cards[source.card]
    put_in_play(game, source)
    enforce(game, data, source, card.first_ability, card.abilities)


@kernel
def leave_play(game: Game, data: GameData, seat: int, position: int) -> int:
    """The cards under it go to the discard pile."""
    player = game.players[seat]
    instance = player.instances[position]
    card = remove(player.piles[Zone.PLAY], position)
    player.instances[position] = player.instances[player.piles[Zone.PLAY].size]
    withdraw(game, data, player, instance)
    for under in range(player.tucked.size - 1, -1, -1):
        if player.tucked.instances[under] == instance:
            trace_move(game, seat, player.tucked.cards[under], Zone.UNDER, Zone.DISCARD)
            push(player.piles[Zone.DISCARD], unshelve(player.tucked, under))
    return card
