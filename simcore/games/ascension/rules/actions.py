"""Steps that need no decision."""

from simcore.games.ascension.rules.amounts import can_pay_in_full, gain, pay_amount
from simcore.games.ascension.rules.codes import NO_CARD, Ask, Kind, Verb, Zone
from simcore.games.ascension.rules.data import ALL, GameData, Step
from simcore.games.ascension.rules.dreams import dream, gain_gems
from simcore.games.ascension.rules.effects import copy_effect, frame_source
from simcore.games.ascension.rules.force import enforce, review_abilities
from simcore.games.ascension.rules.instructions import Chooser, Ending, Op, Pronoun
from simcore.games.ascension.rules.journal import instance_of, note_extra, trace, trace_funds
from simcore.games.ascension.rules.market import add_slot, reveal_top
from simcore.games.ascension.rules.monsters import at_hand
from simcore.games.ascension.rules.moves import shuffle_in
from simcore.games.ascension.rules.picks import TOPS, amount_now, ceiling_of, list_options, look_for
from simcore.games.ascension.rules.piles import ABSENT, draw, look_at, top_card
from simcore.games.ascension.rules.plays import adopt
from simcore.games.ascension.rules.prices import add_credit
from simcore.games.ascension.rules.pronouns import act_on_named_card, named_position
from simcore.games.ascension.rules.rally import rally_after_pick, refill_and_rally
from simcore.games.ascension.rules.sides import side_of
from simcore.games.ascension.rules.state import Frame, Game, make_source
from simcore.games.ascension.rules.takes import start_own_effect, take_loose
from simcore.games.ascension.rules.temples import claim_temple
from simcore.games.ascension.rules.thefts import rob, steal
from simcore.games.ascension.rules.treasure import dig
from simcore.games.ascension.rules.triggers import claim_use
from simcore.games.ascension.rules.void import take_top
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel
from simcore.kernel.streams import below

ON_NAMED_CARD = 1 << Op.MOVE_THIS | 1 << Op.MOVE_IT | 1 << Op.TRANSFORM | 1 << Op.TAKE_IT


@inline
def perform(game: Game, data: GameData, frame: Frame, step: Step) -> bool:
    """Run a step, and say whether it was done in full."""
    source = frame_source(frame)
    amount = amount_now(game, data, source, step)
    if step.op == Op.GAIN:
        return gain(game, data, frame, step, amount)
    if step.op == Op.DRAW:
        return draw_it(game, frame, amount)
    if step.op == Op.EARMARK or step.op == Op.DISCOUNT:
        add_credit(game, data, step.target, amount, step.op == Op.DISCOUNT)
        game.turn.gained[step.resource] += amount * (step.op == Op.EARMARK)
        verb = Verb.DISCOUNT if step.op == Op.DISCOUNT else Verb.EARMARK
        trace_funds(game, verb, frame.seat, frame.card, step.resource, amount)
    elif step.op == Op.PAY:
        return pay_amount(game, data, frame, step, amount)
    elif step.op == Op.EXTRA_TURN:
        game.turn.extra_turns = game.turn.extra_turns + 1 if data.extra_turns_stack else 1
        trace(game, Verb.EARN_TURN, frame.seat, frame.card, 0)
    elif step.op == Op.TRIGGER:
        open_trigger(game, data, frame, step)
    elif not possible(game, data, frame, step):
        return False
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
        return reveal(game, frame, step.origin, amount)
    elif step.op == Op.COPY_IT:
        copy_effect(game, data, source, frame.it)
    elif step.op == Op.ROLL:
        roll(game, frame, amount, step.sides)
    elif step.op == Op.ADD_SLOT:
        add_slot(game, data)
    elif step.op == Op.DIG:
        dig(game, data, source, amount)
    elif step.op <= Op.RECRUIT:
        return perform_taking(game, data, frame, step)
    else:
        return perform_on_players(game, data, frame, step, amount)
    return True


@inline
def perform_taking(game: Game, data: GameData, frame: Frame, step: Step) -> bool:
    """The steps that take a card with no choice, or give a reward."""
    if step.op == Op.RESOLVE and step.pronoun == Pronoun.THIS:
        start_own_effect(game, data, frame, frame_source(frame), frame.defeat)
    elif step.op == Op.RESOLVE:
        defeated = game.journal.entries[frame.subject].card
        start_own_effect(
            game, data, frame, make_source(frame.seat, defeated, instance_of(game, frame.subject)), frame.subject
        )
    elif step.op == Op.REFILL:
        refill_and_rally(game, data, frame)
    elif step.op == Op.RALLY:
        return rally_after_pick(game, data, frame, frame.step - 1)
    elif step.op == Op.TAKE_TOP:
        return take_top(game, data, frame, step)
    else:
        take_loose(game, data, frame.seat, step.target, Zone.ASIDE, step.destination)
    return True


@inline
def perform_on_players(game: Game, data: GameData, frame: Frame, step: Step, amount: int) -> bool:
    if step.op == Op.DREAM:
        return dream(game, frame.seat, amount)
    if step.op == Op.STEAL:
        return steal(game, data, frame, step, amount)
    if step.op == Op.ADOPT:
        return adopt(game, data, frame, step.pronoun, amount)
    if step.op == Op.CLAIM_TEMPLE:
        return claim_temple(game, data, frame.seat, step.target)
    if step.op == Op.ROB:
        rob(game, data, frame, step, amount)
    elif step.op == Op.SHUFFLE:
        shuffle_in(game, frame, step.origin)
    else:
        end_game(game, data, frame, amount)
    return True


@inline
def end_game(game: Game, data: GameData, frame: Frame, ending: int) -> None:
    if ending == Ending.AS_WINNER:
        note_extra(game, Verb.WIN, frame.seat, frame.card, 0)
        game.victor = side_of(data, frame.seat)
    else:
        trace(game, Verb.END_GAME, frame.seat, frame.card, ending)
    if ending == Ending.WITH_THE_ROUND:
        game.called |= game.pool > 0
        game.added -= max(game.pool, 0)
        game.pool = min(game.pool, 0)
    else:
        game.decision.ask = Ask.GAME_OVER


@inline
def open_trigger(game: Game, data: GameData, frame: Frame, step: Step) -> None:
    if step.optional and not claim_use(game, data, frame):
        game.depth -= 1
    else:
        trace(game, Verb.TRIGGER, frame.seat, frame.card, 0)


@inline
def draw_it(game: Game, frame: Frame, count: int) -> bool:
    hand = game.players[frame.seat].piles[Zone.HAND]
    before = hand.size
    done = draw(game, frame.seat, count)
    frame.it = hand.cards[hand.size - 1] if hand.size > before else NO_CARD
    frame.it_zone, frame.it_went = Zone.DECK, Zone.HAND
    return done


@inline
def grant(game: Game, data: GameData, frame: Frame, ability: int) -> None:
    player = game.players[frame.seat]
    enforce(game, data, frame_source(frame), ability, 1)
    if frame.named:
        player.in_force[player.in_force_count - 1].named = frame.named
        review_abilities(game, data, player)


@inline
def roll(game: Game, frame: Frame, dice: int, sides: int) -> None:
    frame.rolled = dice
    for _ in range(dice):
        frame.rolled += below(game.chance, sides)
    frame.number = frame.rolled
    trace(game, Verb.ROLL, frame.seat, frame.card, frame.rolled)


@inline
def reveal(game: Game, frame: Frame, zone: int, count: int) -> bool:
    """The top of a deck or, of the center row's latest refill, the first card (Zone.HOARD) or the last (Zone.ROW)."""
    if zone == Zone.SEEN:
        look_at(game, frame.seat, count)
        return game.players[frame.seat].seen == count
    if zone == Zone.HOARD or zone == Zone.ROW:
        frame.it = game.market.first_dealt if zone == Zone.HOARD else game.market.last_dealt
    else:
        frame.it = top_card(game, frame.seat) if zone == Zone.DECK else reveal_top(game)
        trace(game, Verb.REVEAL, frame.seat, frame.it, 0)
    frame.it_zone, frame.it_went, frame.it_position = zone, zone, game.market.last_slot
    return frame.it != NO_CARD


@kernel
def possible(game: Game, data: GameData, frame: Frame, step: Step) -> bool:
    if step.op == Op.PAY:
        return can_pay_in_full(game, data, frame, step, amount_now(game, data, frame_source(frame), step))
    if has(ON_NAMED_CARD, step.op):
        return named_position(game, data, frame, step) != ABSENT
    if step.op == Op.COPY_IT:
        return frame.it != NO_CARD and data.cards[frame.it].kind != Kind.VISION and not data.cards[frame.it].uncopyable
    if step.op == Op.SEND:
        return at_hand(game, data, frame, step)
    unseen = step.op == Op.MOVE and step.chooser == Chooser.NOBODY and data.selectors[step.target].zones & TOPS
    if step.op >= Op.MOVE and not unseen:
        source = frame_source(frame)
        enough = step.keep + 1 if step.amount == ALL else amount_now(game, data, source, step)
        look_for(game, data, frame, step)
        list_options(game, data, source, step, ceiling_of(game, data, source, step))
        return game.decision.count >= enough
    return True
