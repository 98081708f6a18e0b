"""Planning: what the events in sight make of each card and each region."""

from typing import Any

from simcore.games.giants.bots.kernel.rivals import NO_PREY, size_up_rivals, survey_enemies
from simcore.games.giants.bots.kernel.tables import Policy
from simcore.games.giants.notes import Plan
from simcore.games.giants.rules.armies import HEALTHY, WOUNDED
from simcore.games.giants.rules.codes import NOWHERE, Counted, Deck
from simcore.games.giants.rules.data import GameData, Test, Tests
from simcore.games.giants.rules.effects import count
from simcore.games.giants.rules.events import events_in_sight, waived
from simcore.games.giants.rules.limits import LANES
from simcore.games.giants.rules.state import Game, Player
from simcore.kernel.bits import has, lowest_bit
from simcore.kernel.jit import inline, kernel, rare
from simcore.kernel.streams import ahead, skip_ahead

LONG_GAME = 20  # rounds
TIE_BREAK = 0.001  # in points, for a Resource Card at the end
TIE_BREAKS, LEAST_TIE_BREAK = 1 << 20, 1e-12


@kernel
def make_plan(game: Game, data: GameData, policy: Policy, race: int) -> None:
    player, weights = game.players[race], policy.weights
    plan = player.plan
    plan.intended = 0
    if game.round == game.last_round != 0:
        plan_last_turn(game, data, policy, race)
        return
    plan.story_token = 0.0 if player.story_told else weights.story_token
    clear_plan(data, policy, player, weights.region + weights.restlessness * max(game.round - LONG_GAME, 0))
    events = events_in_sight(game, data, race)
    while events:
        aim_at(game, data, policy, race, lowest_bit(events))
        events &= events - 1
    if weights.foresight > 0 and player.next_event + 1 < data.races[race].end_event:
        save_runes(game, data, policy, race, player.next_event + 1)
    value_draws(data, plan)
    size_up_rivals(game, data, policy, race)
    survey_enemies(game, data, policy, race)


@rare
def plan_last_turn(game: Game, data: GameData, policy: Policy, race: int) -> None:
    """Only points are worth anything now. Resource Cards break a tie."""
    plan = game.players[race].plan
    clear_plan(data, policy, game.players[race], 0.0)
    for card in range(data.card_count):
        plan.gain[card] = plan.keep[card] = TIE_BREAK * has(data.resources, card)
    value_draws(data, plan)
    size_up_rivals(game, data, policy, race)
    plan.story_token = plan.casualty = 0.0


@inline
def clear_plan(data: GameData, policy: Policy, player: Player, ground: float) -> None:
    plan, policy_rng = player.plan, player.policy_rng.position
    for card in range(LANES):
        plan.gain[card] = policy.cards[card]
    for card in range(LANES):
        plan.keep[card] = plan.gain[card]
    for region in range(lanes_for(data)):
        plan.hold[region], plan.prey[region] = ground, NO_PREY
        plan.pull[region] = plan.nearness[region] = plan.threat[region] = 0.0
        plan.need[region] = plan.named[region] = 0
        plan.tie_break[region] = ahead(policy_rng, region + 1, TIE_BREAKS) * LEAST_TIE_BREAK
    skip_ahead(player.policy_rng, data.region_count)


@inline
def lanes_for(data: GameData) -> int:
    """A loop of this length needs no bounds checks and has no remainder, so it becomes vector instructions."""
    return LANES if data.region_count > LANES // 2 else LANES // 2


@kernel
def shortfall(game: Game, data: GameData, race: int, tests: Tests) -> int:
    """Roughly how many turns' work these requirements are away."""
    steps = 0
    for index in range(tests.first, tests.end):
        test = data.tests[index]
        missing = max(test.at_least - count(game, race, test.count), 0)
        steps += min(missing, 1) if test.count.what == Counted.GIANTS else missing
    return steps


@kernel
def event_worth(data: GameData, policy: Policy, index: int) -> float:
    special = index >= data.universal_events
    taste = policy.weights.special_event if special else policy.weights.universal_event
    return taste * (data.events[index].points + policy.weights.reward * data.events[index].rewards)


@kernel
def aim_at(game: Game, data: GameData, policy: Policy, race: int, index: int) -> None:
    """Share an event's worth among its requirements: the fewer are missing, the more each counts."""
    event = data.events[index]
    needs_runes = not waived(game, data, race, event)
    missing = shortfall(game, data, race, event.requires)
    missing += shortfall(game, data, race, event.runes_held) if needs_runes else 0
    share = event_worth(data, policy, index) / (1 + abs(policy.weights.focus) * missing)
    for test in range(event.requires.first, event.runes_held.end if needs_runes else event.requires.end):
        wish_for(game, data, policy, race, data.tests[test], share)


@kernel
def save_runes(game: Game, data: GameData, policy: Policy, race: int, index: int) -> None:
    """Wish for the Runes of an event that is not yet on top of the stack, which lies face up."""
    share, runes = policy.weights.foresight * event_worth(data, policy, index), data.events[index].runes_held
    for test in range(runes.first, runes.end):
        wish_for(game, data, policy, race, data.tests[test], share)


@kernel
def wish_for(game: Game, data: GameData, policy: Policy, race: int, test: Test, share: float) -> None:
    plan, counted = game.players[race].plan, test.count
    spare = count(game, race, counted) - test.at_least
    if counted.what == Counted.REGIONS and spare <= 0:
        raise_each(plan.hold, counted.mask & (1 << data.region_count) - 1, share)
    elif counted.what == Counted.CARDS and spare <= 0:
        raise_each(plan.keep, counted.mask & (1 << data.card_count) - 1, share)
        raise_each(plan.gain, counted.mask & (1 << data.card_count) - 1, share * (spare < 0))
    if counted.what == Counted.STORY_TOKENS and spare < 0:
        plan.story_token += share
    elif counted.region != NOWHERE:
        wish_for_region(data, policy, plan, test, share)


@inline
def raise_each(values: Any, members: int, floor: float) -> None:
    while members:
        values[lowest_bit(members)] = max(values[lowest_bit(members)], floor)
        members &= members - 1


@inline
def wish_for_region(data: GameData, policy: Policy, plan: Plan, test: Test, share: float) -> None:
    region, slots = test.count.region, test.count.mask
    plan.pull[region] += share
    plan.need[region] = max(plan.need[region], test.at_least)
    if test.count.what == Counted.GIANTS and slots != HEALTHY | WOUNDED:
        plan.named[region] = slots
    fading = policy.fading[region]
    for other in range(lanes_for(data)):
        plan.nearness[other] = max(plan.nearness[other], share * fading[other])


@kernel
def best_card(plan: Plan, cards: int, gaining: bool) -> int:
    """Of a set of cards, the one most worth gaining or the one least worth keeping."""
    best = lowest_bit(cards)
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        if plan.gain[card] > plan.gain[best] if gaining else plan.keep[card] < plan.keep[best]:
            best = card
    return best


@kernel
def any_region(plan: Plan, regions: int) -> int:
    best = lowest_bit(regions)
    while regions:
        best = lowest_bit(regions) if plan.tie_break[lowest_bit(regions)] < plan.tie_break[best] else best
        regions &= regions - 1
    return best


@kernel
def value_draws(data: GameData, plan: Plan) -> None:
    """The worth of a card drawn from each full deck, whose make-up is public."""
    resources = spells = 0.0
    for card in range(data.card_count):
        worth = plan.gain[card] * data.cards[card].copies
        if has(data.resources, card):
            resources += worth
        else:
            spells += worth
    plan.draws[Deck.RESOURCES] = resources / max(data.deck_sizes[Deck.RESOURCES], 1)
    plan.draws[Deck.SPELLS] = spells / max(data.deck_sizes[Deck.SPELLS], 1)
