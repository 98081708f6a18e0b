"""Steps that need no decision."""

from simcore.games.ascension.rules.champions import gain_reputation
from simcore.games.ascension.rules.codes import NO_CARD, Ask, Kind, Resource, Verb, Zone
from simcore.games.ascension.rules.data import ALL, GameData, Step
from simcore.games.ascension.rules.dreams import dream, gain_gems, steal_dreams
from simcore.games.ascension.rules.effects import copy_effect, frame_source, gain_honor
from simcore.games.ascension.rules.events import end_event
from simcore.games.ascension.rules.force import enforce, review_abilities
from simcore.games.ascension.rules.funds import add_funds, can_pay, pay_bill
from simcore.games.ascension.rules.instructions import Op, Pronoun
from simcore.games.ascension.rules.journal import deed_of, note_extra, trace, trace_funds
from simcore.games.ascension.rules.limits import LARGEST_GAIN
from simcore.games.ascension.rules.market import add_slot
from simcore.games.ascension.rules.monsters import at_hand, imprison
from simcore.games.ascension.rules.moves import shuffle_deck
from simcore.games.ascension.rules.picks import amount_now, ceiling_of, list_options
from simcore.games.ascension.rules.piles import ABSENT, draw, top_card
from simcore.games.ascension.rules.plays import adopt, play_as
from simcore.games.ascension.rules.prices import add_credit
from simcore.games.ascension.rules.pronouns import act_on_named_card, named_position
from simcore.games.ascension.rules.rally import rally_after_pick, refill_and_rally
from simcore.games.ascension.rules.sides import side_of
from simcore.games.ascension.rules.state import NO_SUBJECT, Frame, Game
from simcore.games.ascension.rules.takes import start_own_effect, take_loose
from simcore.games.ascension.rules.temples import claim_temple, lose_temples
from simcore.games.ascension.rules.thefts import rob_each, steal
from simcore.games.ascension.rules.traits import guise_of
from simcore.games.ascension.rules.treasure import dig
from simcore.games.ascension.rules.triggers import claim_use
from simcore.games.ascension.rules.void import reward_again, take_top
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel

ON_NAMED_CARD = 1 << Op.MOVE_THIS | 1 << Op.MOVE_IT | 1 << Op.TRANSFORM | 1 << Op.TAKE_IT


@inline
def perform(game: Game, data: GameData, frame: Frame, step: Step) -> bool:
    """Run a step, and say whether it was done in full."""
    source = frame_source(frame)
    amount = amount_now(game, data, source, step)
    if step.op == Op.GAIN:
        gain(game, data, frame, step.resource, amount)
    elif step.op == Op.DRAW:
        return draw_it(game, frame, amount)
    elif step.op == Op.EARMARK or step.op == Op.DISCOUNT:
        add_credit(game, data, step.target, amount, step.op == Op.DISCOUNT)
        verb = Verb.DISCOUNT if step.op == Op.DISCOUNT else Verb.EARMARK
        trace_funds(game, verb, frame.seat, frame.card, step.resource, amount)
    elif step.op == Op.STEAL:
        return steal(game, data, frame.seat, amount)
    elif step.op == Op.EXTRA_TURN:
        game.turn.extra_turns = game.turn.extra_turns + 1 if data.extra_turns_stack else 1
        trace(game, Verb.EARN_TURN, frame.seat, frame.card, 0)
    elif step.op == Op.TRIGGER:
        open_trigger(game, data, frame, step)
    elif not possible(game, data, frame, step):
        return False
    elif step.op == Op.PAY:
        pay_bill(game, Verb.SPEND, frame.card, step.resource)
    elif has(ON_NAMED_CARD, step.op):
        act_on_named_card(game, data, frame, step)
    else:
        return perform_other(game, data, frame, step, amount)
    return True


@kernel
def perform_other(game: Game, data: GameData, frame: Frame, step: Step, amount: int) -> bool:
    source = frame_source(frame)
    if step.op == Op.GRANT:
        grant(game, data, frame, step.target)
    elif step.op == Op.UNITE:
        note_extra(game, Verb.UNITE, frame.seat, step.card, 0)
    elif step.op == Op.SOUL_GEM:
        return gain_gems(game, frame.seat, amount)
    elif step.op == Op.REVEAL:
        return reveal(game, frame, step.destination)
    elif step.op == Op.COPY_IT:
        copy_effect(game, data, source, frame.it)
    elif step.op == Op.ADD_POOL:
        return add_to_pool(game, frame, amount)
    elif step.op == Op.ADD_SLOT:
        add_slot(game, data)
    elif step.op == Op.DIG:
        dig(game, data, source, amount)
    elif step.op == Op.END_EVENT:
        return end_event(game, data)
    elif step.op <= Op.RECRUIT:
        return perform_taking(game, data, frame, step)
    else:
        return perform_on_players(game, data, frame, step, amount)
    return True


@inline
def perform_taking(game: Game, data: GameData, frame: Frame, step: Step) -> bool:
    """The steps that take a card with no choice, or give a reward."""
    if step.op == Op.OWN_EFFECT:
        start_own_effect(game, data, frame, frame_source(frame), frame.defeat)
    elif step.op == Op.REFILL:
        refill_and_rally(game, data, frame)
    elif step.op == Op.RALLY:
        return rally_after_pick(game, data, frame, frame.step - 1)
    elif step.op == Op.TAKE_TOP:
        return take_top(game, data, frame, step)
    elif step.op == Op.RECRUIT:
        take_loose(game, data, frame.seat, step.target, Zone.ASIDE, step.destination)
    else:
        reward_again(game, data, frame, step.op == Op.DOUBLE_REWARD)
    return True


@inline
def perform_on_players(game: Game, data: GameData, frame: Frame, step: Step, amount: int) -> bool:
    seat = frame.seat
    if step.op == Op.DREAM:
        return dream(game, seat, amount)
    if step.op == Op.STEAL_DREAM:
        return steal_dreams(game, data, seat, amount)
    if step.op == Op.ADOPT:
        return adopt(game, data, frame.subject if step.pronoun == Pronoun.IT else deed_of(game, frame.instance), amount)
    if step.op == Op.CLAIM_TEMPLE:
        return claim_temple(game, data, seat, step.target)
    if step.op == Op.LOSE_TEMPLES:
        return lose_temples(game, data, seat, game.players[seat].temples)
    if step.op == Op.ROB_EACH:
        rob_each(game, data, frame_source(frame), step.resource, amount)
    elif step.op == Op.FEIGN:
        play_as(game, data, seat, frame.card, guise_of(Kind.HERO, 1 << amount))
    elif step.op == Op.IMPRISON:
        imprison(game, data, frame)
    elif step.op == Op.SHUFFLE:
        shuffle_deck(game, seat, amount > 0)
    else:
        note_extra(game, Verb.WIN, seat, frame.card, 0)
        game.victor, game.decision.ask = side_of(data, seat), Ask.GAME_OVER
    return True


@inline
def open_trigger(game: Game, data: GameData, frame: Frame, step: Step) -> None:
    if step.optional and not claim_use(game, data, frame):
        game.depth -= 1
    else:
        trace(game, Verb.TRIGGER, frame.seat, frame.card, 0)


@inline
def gain(game: Game, data: GameData, frame: Frame, resource: int, amount: int) -> None:
    amount = min(amount, LARGEST_GAIN)
    trace_funds(game, Verb.GAIN, frame.seat, frame.card, resource, amount)
    if resource == Resource.HONOR:
        gain_honor(game, data, frame.seat, frame.card, amount)
        if data.staged and frame.defeat != NO_SUBJECT:
            game.journal.entries[frame.defeat].further_honor += amount
    elif resource == Resource.ENERGY:
        game.turn.energy += amount
    elif resource == Resource.REPUTATION:
        gain_reputation(game, data, amount)
    else:
        add_funds(game, frame.seat, resource, amount)


@inline
def draw_it(game: Game, frame: Frame, count: int) -> bool:
    hand = game.players[frame.seat].piles[Zone.HAND]
    before = hand.size
    done = draw(game, frame.seat, count)
    frame.it, frame.it_zone = hand.cards[hand.size - 1] if hand.size > before else NO_CARD, Zone.DECK
    return done


@inline
def grant(game: Game, data: GameData, frame: Frame, ability: int) -> None:
    player = game.players[frame.seat]
    enforce(game, data, frame_source(frame), ability, 1)
    if frame.named:
        player.in_force[player.in_force_count - 1].named = frame.named
        review_abilities(game, data, player)


@inline
def reveal(game: Game, frame: Frame, zone: int) -> bool:
    """The top of the player's deck, or the first card that was dealt in the center row's latest refill."""
    frame.it = top_card(game, frame.seat) if zone == Zone.DECK else game.market.first_dealt
    frame.it_zone, frame.it_position = zone, game.market.last_slot
    if zone == Zone.DECK:
        trace(game, Verb.REVEAL, frame.seat, frame.it, 0)
    return frame.it != NO_CARD


@inline
def add_to_pool(game: Game, frame: Frame, amount: int) -> bool:
    """Ruling on Loamspeaker Druid: an empty pool stays empty."""
    if game.pool <= 0:
        return False
    game.pool += amount
    game.added += amount
    trace(game, Verb.ADD_POOL, frame.seat, frame.card, amount)
    return True


@kernel
def possible(game: Game, data: GameData, frame: Frame, step: Step) -> bool:
    if step.op == Op.PAY:
        return can_pay(game, data, step.resource, step.amount)
    if has(ON_NAMED_CARD, step.op):
        return named_position(game, data, frame, step) != ABSENT
    if step.op == Op.COPY_IT:
        return frame.it != NO_CARD and data.cards[frame.it].kind != Kind.VISION and not data.cards[frame.it].uncopyable
    if step.op == Op.IMPRISON or step.op == Op.SEND:
        return at_hand(game, data, frame, step)
    if step.op >= Op.MOVE:
        source = frame_source(frame)
        enough = step.keep + 1 if step.amount == ALL else amount_now(game, data, source, step)
        if has(data.selectors[step.target].zones, Zone.DECK):
            top_card(game, frame.seat)
        list_options(game, data, source, step, ceiling_of(game, data, source, step))
        return game.decision.count >= enough
    return True
