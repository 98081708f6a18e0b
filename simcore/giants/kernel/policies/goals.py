"""Planning: what the events in sight make of each card and each region."""

from simcore.giants.kernel.codes import NOWHERE, Counted, Deck
from simcore.giants.kernel.data import GameData, Test, Tests
from simcore.giants.kernel.policies.tables import Policy
from simcore.giants.kernel.rules.armies import HEALTHY, WOUNDED, strength
from simcore.giants.kernel.rules.board import attackable, enemy_regions
from simcore.giants.kernel.rules.dice import dice_for
from simcore.giants.kernel.rules.effects import count
from simcore.giants.kernel.rules.events import events_in_sight, waived
from simcore.giants.kernel.state import Game, Plan
from simcore.kernel.bits import has, lowest_bit
from simcore.kernel.jit import inline, kernel

NO_PREY = -99.0
LONG_GAME = 20  # rounds


@kernel
def make_plan(game: Game, data: GameData, policy: Policy, race: int) -> None:
    player, weights = game.players[race], policy.weights
    plan = player.plan
    plan.story_token = 0.0 if player.story_told else weights.story_token
    for card in range(data.card_count):
        plan.gain[card] = plan.keep[card] = policy.cards[card]
    ground = weights.region + weights.restlessness * max(game.round - LONG_GAME, 0)
    for region in range(data.region_count):
        plan.hold[region], plan.prey[region] = ground, NO_PREY
        plan.pull[region] = plan.nearness[region] = 0.0
        plan.need[region] = plan.named[region] = plan.threat[region] = 0
    events = events_in_sight(game, data, race)
    while events:
        aim_at(game, data, policy, race, lowest_bit(events))
        events &= events - 1
    for deck in range(Deck.SPELLS + 1):
        plan.draws[deck] = draw_value(data, plan, deck)
    survey_enemies(game, data, policy, race)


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
    share = event_worth(data, policy, index) / (1 + missing)
    for test in range(event.requires.first, event.runes_held.end if needs_runes else event.requires.end):
        wish_for(game, data, policy, race, data.tests[test], share)


@kernel
def wish_for(game: Game, data: GameData, policy: Policy, race: int, test: Test, share: float) -> None:
    plan, counted = game.players[race].plan, test.count
    spare = count(game, race, counted) - test.at_least
    members = counted.mask if counted.what == Counted.CARDS or counted.what == Counted.REGIONS else 0
    while members and spare <= 0:
        member = lowest_bit(members)
        members &= members - 1
        if counted.what == Counted.REGIONS:
            plan.hold[member] = max(plan.hold[member], share)
        else:
            plan.keep[member] = max(plan.keep[member], share)
            plan.gain[member] = max(plan.gain[member], share if spare < 0 else 0.0)
    if counted.what == Counted.STORY_TOKENS and spare < 0:
        plan.story_token += share
    elif counted.region != NOWHERE:
        wish_for_region(data, policy, plan, test, share)


@inline
def wish_for_region(data: GameData, policy: Policy, plan: Plan, test: Test, share: float) -> None:
    region, slots = test.count.region, test.count.mask
    plan.pull[region] += share
    plan.need[region] = max(plan.need[region], test.at_least)
    if test.count.what == Counted.GIANTS and slots != HEALTHY | WOUNDED:
        plan.named[region] = slots
    for other in range(data.region_count):
        distance = data.regions[region].distances[other]
        plan.nearness[other] = max(plan.nearness[other], share * policy.fading[distance])


@kernel
def survey_enemies(game: Game, data: GameData, policy: Policy, race: int) -> None:
    plan, enemies, targets = game.players[race].plan, enemy_regions(game, race), attackable(game, data, race)
    while enemies:
        region = lowest_bit(enemies)
        enemies &= enemies - 1
        enemy = data.races[game.regions[region].race]
        dice = dice_for(data, strength(enemy, game.regions[region].army), 0)
        lure = plan.pull[region] / 2 - policy.weights.prey * dice / 2 if has(targets, region) else NO_PREY
        beside = data.regions[region].neighbours
        while beside:
            other = lowest_bit(beside)
            beside &= beside - 1
            plan.prey[other] = max(plan.prey[other], lure)
            plan.threat[other] = max(plan.threat[other], dice * enemy.played)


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
def draw_value(data: GameData, plan: Plan, deck: int) -> float:
    """The worth of a card drawn from a full deck, whose make-up is public."""
    total, copies = 0.0, 0
    for card in range(data.card_count):
        if data.cards[card].deck == deck:
            total += plan.gain[card] * data.cards[card].copies
            copies += data.cards[card].copies
    return total / max(copies, 1)
