"""The cards among which a step lets a player pick."""

from simcore.ascension.kernel.codes import Resource, Zone
from simcore.ascension.kernel.data import NO_SELECTOR, GameData, Step
from simcore.ascension.kernel.instructions import Op, Rule
from simcore.ascension.kernel.rules.buying import can_afford_elsewhere
from simcore.ascension.kernel.rules.counts import count
from simcore.ascension.kernel.rules.funds import can_pay
from simcore.ascension.kernel.rules.selectors import gather
from simcore.ascension.kernel.rules.standing import shielded
from simcore.ascension.kernel.rules.thefts import list_seats
from simcore.ascension.kernel.state import NOT_STARTED, Frame, Game, Option, Source
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel


@inline
def ceiling_of(game: Game, data: GameData, source: Source, step: Step) -> int:
    return 0 if step.ceiling == NO_SELECTOR else step.keep + count(game, data, source, data.selectors[step.ceiling])


@kernel
def list_options(game: Game, data: GameData, source: Source, step: Step, ceiling: int) -> None:
    game.decision.count = 0
    if step.op >= Op.ROB:
        list_seats(game, data, source.seat, step.audience)
        return
    gather(game, data, source, data.selectors[step.target])
    if step.op == Op.MOVE and not has(data.selectors[step.target].zones, Zone.ROW):
        return
    decision, kept = game.decision, 0
    for index in range(decision.count):
        decision.options[kept] = decision.options[index]
        kept += int(allowed(game, data, source, step, decision.options[kept], ceiling))
    decision.count = kept


@inline
def allowed(game: Game, data: GameData, source: Source, step: Step, option: Option, ceiling: int) -> bool:
    printed = data.cards[option.card]
    if step.op == Op.COPY:
        # Ruling: Twofold Askara cannot copy another Twofold Askara.
        own = printed.namesake == data.cards[source.card].namesake or printed.namesake == data.cards[step.card].namesake
        return not (own or printed.uncopyable)
    if step.op == Op.MOVE:
        guarded = has(game.players[game.turn.seat].standing, Rule.UNBANISHABLE) and shielded(game, data, option.card)
        return option.zone != Zone.ROW or not (printed.unbanishable or guarded)
    if step.slays:
        return can_pay(game, data, Resource.POWER, printed.cost)
    if step.paying and not can_afford_elsewhere(game, data, option.card, Zone.ROW):
        return False
    return step.ceiling == NO_SELECTOR or (printed.honor if step.by_honor else printed.cost) <= ceiling


@kernel
def keep_to_targets(game: Game, data: GameData, frame: Frame, step: Step) -> None:
    """Ruling: the targets in the center row are fixed first, and their replacements are left alone."""
    if frame.picks_left == NOT_STARTED:
        frame.targets = (1 << data.row_size) - 1
        if data.selectors[step.target].adjacent:
            frame.targets &= 0 if frame.slot < 0 else 0b101 << frame.slot >> 1
        elif step.op == Op.SHIFT:
            frame.targets &= ~(1 << game.hoard.slots[frame.it_position])
    decision, kept, listed = game.decision, 0, 0
    for index in range(decision.count):
        option = decision.options[index]
        if option.zone != Zone.ROW or has(frame.targets, option.position):
            listed |= int(option.zone == Zone.ROW) << (option.position * (option.zone == Zone.ROW))
            decision.options[kept] = option
            kept += 1
    decision.count, frame.targets = kept, listed
