"""What a policy knows of each card and ability whatever its weights: when to use it, and what to look at first."""

from collections.abc import Sequence
from typing import NamedTuple

from simcore.games.ascension.bots.appraising import most
from simcore.games.ascension.bots.appraising.cards import must_banish
from simcore.games.ascension.bots.appraising.understanding import (
    can_backfire,
    counts_late,
    gives_up_a_card,
    tries_answer,
    tries_play,
    tries_take,
    tries_use,
    uses_its_pick,
)
from simcore.games.ascension.bots.kernel.tables import EVERY_POINT, Order, Question
from simcore.games.ascension.data.model import Card, Data
from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.program import Fields, Program
from simcore.games.ascension.rules.codes import Resource, Verb, Zone
from simcore.games.ascension.rules.data import NO_STEP
from simcore.games.ascension.rules.instructions import Audience, Op, Pronoun, Tally, Tenure, Timing
from simcore.kernel.records import as_set
from simcore.problems import fold

COUNTED = (Tally.CARDS, Tally.DEEDS, Tally.HOLDING)
KEYSTONES = (Resource.LIFE_KEYSTONE, Resource.DEATH_KEYSTONE)
LIKE_DRAWS = (Op.SOUL_GEM, Op.RESOLVE)


class Lead(NamedTuple):
    """A clause that opens with something that a bot can look at in advance, and what follows that."""

    step: int
    rest: s.Clause


def card_timing(card: Card, program: Program) -> Fields:
    number = program.card_ids[fold(card.name)]
    effect, monster = program.cards[number - 1]["effect"], card.kind == "monster"
    if card.kind == "construct" or monster:
        order = Order.OTHER if monster else Order.CONSTRUCT
    elif card.tree.has(Tenure.IN_HAND):
        order = Order.WAITS
    else:
        order = Order.SIMPLE if effect.get("simple") else order_of(card.tree.on_play)
    wrecks, takes = _reward_steps(card.tree.on_play, number, program) if monster else (NO_STEP, NO_STEP)
    return {
        "order": Order.NEVER if tries_play(card) else order,
        "costs_a_card": any(map(gives_up_a_card, card.tree.on_play.clauses)),
        "tried_take": tries_take(card),
        "must_banish": must_banish(card.tree.on_play),
        "situational": monster and bool(wrecks or takes or effect.get("runes")),
        "wrecks": wrecks,
        "takes": takes,
        "lead": lead_of(card.tree.on_play, effect["start"]).step if card.kind == "vision" else NO_STEP,
        "level": min((each.amount for each in card.tree.abilities if each.timing == Timing.LEVEL), default=0),
        "threshold": energy_bonus(card.tree)[0] * (card.kind != "construct"),
    }


def play_doubt(card: Card) -> Fields:
    return _doubt(tries_play(card), card.tree.on_play)


def _doubt(tried: bool, body: s.Group, condition: s.Test | None = None) -> Fields:
    """What needs the hand or adds to it is tried at its place in the order, and the rest when the hand is played."""
    timely, order = counts_late(s.If(condition, body) if condition else body), order_of(body)
    if any(isinstance(clause, s.Move) and Zone.HAND in clause.cards.zones for clause in _now(body)):
        order = min(order, Order.USES_HAND)
    due = Order.CONSTRUCT if timely else order if order < Order.SIMPLE else Order.CHOOSES
    return {"tried": tried, "order": due, "timely": timely}


def _use_doubt(tried: bool, ability: s.Ability, data: Data) -> Fields:
    """An optional rule is left on unless it could do harm, and a card in hand is looked at before it is played."""
    if ability.optional:
        return {"tried": bool(ability.rule) and can_backfire(ability, data), "order": Order.CONSTRUCT, "timely": True}
    doubt = _doubt(tried, s.Group((*filter(None, [ability.sacrifice]), ability.body)), ability.condition)
    return doubt | {"order": min(doubt["order"], Order.WAITS)} if ability.tenure == Tenure.IN_HAND else doubt


def energy_bonus(effect: s.Effect) -> tuple[int, s.Clause]:
    """The energy that playing a card waits for, and what that brings."""
    for clause in s.walk(effect.on_play):
        if isinstance(clause, s.Energize):
            return clause.energy, s.Group((clause.body, s.Avoided(clause.otherwise or s.Group())))
        if isinstance(clause, s.Gain | s.Draw | s.Discount) and clause.per and clause.per.tally == Tally.ENERGY:
            return EVERY_POINT, clause
    return 0, s.Group()


def _reward_steps(reward: s.Clause, card: int, program: Program) -> tuple[int, int]:
    """The first step at which each opponent loses constructs, and the first that takes from the row."""
    theirs = (clause for each in _now(reward) if isinstance(each, s.Each) for clause in _now(each))
    wrecks = (clause for clause in theirs if isinstance(clause, s.Move) and clause.cards.zones == s.IN_PLAY)
    takes = (each for each in _now(reward) if isinstance(each, s.Take) and Zone.ROW in (each.cards.zones or Zone))
    first, second = (next((program.first_steps[card, each] for each in found), NO_STEP) for found in (wrecks, takes))
    return first, second


def order_of(body: s.Clause) -> Order:
    """When in a turn an effect that is not simple does most good."""
    clauses = list(_now(body))
    takes = [clause for clause in clauses if isinstance(clause, s.Take)]
    counts = [clause.test.cards for clause in clauses if isinstance(clause, s.If)]
    counts += filter(None, (getattr(clause, "per", None) for clause in clauses))
    if any(isinstance(clause, s.Adopt) and clause.pronoun != Pronoun.NO_CARD for clause in clauses):
        return Order.COUNTS
    if (
        any(take.slays for take in takes)
        or any(isinstance(clause, s.Choose | s.Mark) for clause in clauses)
        or any(take.paying for take in takes)
    ):
        return Order.CHOOSES
    if any(isinstance(clause, s.Copy) for clause in clauses):
        return Order.COPIES
    if any(
        isinstance(clause, s.Later) or (isinstance(clause, s.Gain) and clause.resource == Resource.ENERGY)
        for clause in clauses
    ):
        return Order.SETS_UP
    if any(cards.tally in COUNTED and Zone.EVENT not in cards.zones for cards in counts):
        return Order.COUNTS
    if any(getattr(clause, "destination", None) == Zone.DECK for clause in clauses):
        return Order.STACKS_DECK
    if any(isinstance(clause, s.Move) and Zone.HAND in clause.cards.zones for clause in clauses):
        return Order.USES_HAND
    draws = any(
        isinstance(clause, s.Draw | s.Transform) or getattr(clause, "op", None) in LIKE_DRAWS for clause in clauses
    )
    return Order.DRAWS if draws else Order.OTHER


def _now(clause: s.Clause) -> list[s.Clause]:
    """The clauses that resolve with it, and not later in the turn."""
    parts = () if isinstance(clause, s.Later) else s.parts(clause)
    return [clause, *(inner for part in parts for inner in _now(part))]


def lead_of(clause: s.Clause, step: int) -> Lead:
    """`step` is where the clause was compiled. The lead's step is NO_STEP if there is nothing to look at."""
    match clause:
        case s.Group([first, *rest]):
            lead = lead_of(first, step)
            return Lead(lead.step, s.Group((lead.rest, *rest)))
        case s.IfDid(attempt, body, None) if (lead := lead_of(attempt, step)).step:
            return Lead(step, s.Group((lead.rest, body)))
        case s.May(pick) if isinstance(pick, s.Pick) and pick.amount is not None and lead_of(pick, step).step:
            return Lead(step, s.Group())
        case s.Move(_, cards) if cards.zones & {Zone.DECK, Zone.CENTER_DECK, Zone.SPILLED, Zone.EVENT, Zone.TEMPLES}:
            pass  # looking would be peeking
        case s.Move(destination=Zone.HOARD):
            pass
        case s.Each(s.Move(_, s.Cards(zones=s.IN_PLAY), Zone.DISCARD), Audience.OPPONENTS):
            return Lead(step, s.Group())
        case s.Discount() | s.Move() | s.Take() | s.Copy():
            return Lead(step, s.Group())
    return Lead(NO_STEP, clause)


def branch_lead(branch: s.Clause, step: int) -> Lead:
    """Branches that differ only in a faction or a keystone are told apart by the table."""
    match branch:
        case s.Gain(_, resource, per) if (per and resource == Resource.HONOR) or resource in KEYSTONES:
            return Lead(step, s.Group())
        case s.Adopt(Pronoun.THIS | Pronoun.IT) | s.Later(
            s.Ability(subject=s.Cards(deed=Verb.ACQUIRE), timing=Timing.TRIGGERED)
        ):
            return Lead(step, s.Group())
    return lead_of(branch, step)


def stake_of(program: Program, step: int) -> Lead:
    clause, start, is_branch = program.stakes[step]
    return Lead(NO_STEP, clause) if start == NO_STEP else (branch_lead if is_branch else lead_of)(clause, start)


def questions(program: Program, cards: Sequence[Card]) -> list[Question]:
    """For each step, how a question at it is answered."""
    doubtful = {step for step in program.stakes if tries_answer(stake_of(program, step).rest)}
    remembering = {number for number, card in enumerate(cards, 1) if uses_its_pick(card)}
    found = [Question.APPRAISED] * len(program.steps)
    for step, (card, clause) in program.clauses.items():
        match clause:
            case s.Choose(branches) if not doubtful.isdisjoint(range(step + 1, step + 1 + len(branches))):
                found[step] = Question.TRIED
            case s.May() if step in doubtful:
                found[step] = Question.TRIED
            case s.Each() | s.Plain(Op.POINT):
                found[step] = Question.TRIED
            case s.Move() | s.Take() | s.May(s.Move(int()) | s.Take(int())) if card in remembering:
                found[step] = Question.TRIED
            case s.May(s.Move(destination=Zone.VOID)) if step not in program.stakes:
                found[step] = Question.TIDYING
    return found


def ability_lead(ability: s.Ability, compiled: Fields) -> Lead:
    start = compiled["effect"]["start"]
    if isinstance(ability.sacrifice, s.Move):
        return lead_of(s.Group((ability.sacrifice, ability.body)), start)
    return lead_of(ability.body, start + bool(ability.sacrifice))


def plan(data: Data, program: Program, ability: s.Ability, compiled: Fields) -> Fields:
    priced = compiled["price"] and compiled["resource"] <= Resource.POWER
    for_insight = bool(compiled["price"]) and compiled["resource"] == Resource.INSIGHT
    held = bool(ability.uses or ability.tenure == Tenure.EVENT_TROPHY)
    lead, rest = ability_lead(ability, compiled)
    tried = tries_use(ability, rest)
    if ability.timing != Timing.ACTIVATED or priced or tried:
        order = Order.NEVER
    elif for_insight:
        order = Order.HELD
    elif compiled["effect"].get("simple"):
        order = Order.SIMPLE
    else:
        order = order_of(s.Group((*filter(None, [ability.sacrifice]), ability.body)))
        # What gives up a card waits until it is known what the turn lacks, unless it draws or needs the hand.
        costly = held or (lead and (ability.sacrifice or order == Order.OTHER))
        order = Order.HELD if costly and order not in (Order.DRAWS, Order.USES_HAND, Order.CHOOSES) else order
    forms = [clause for clause in ability.body.clauses if isinstance(clause, s.Transform | s.Recruit)]
    gains = [clause for clause in ability.body.clauses if isinstance(clause, s.Gain)]
    return {
        "order": order,
        "sacrifice": ability.sacrifice.destination if isinstance(ability.sacrifice, s.MoveThis) else Zone.PLAY,
        "earns_turn": s.Plain(Op.EXTRA_TURN) in s.walk(ability.body),
        "judged": bool(held or lead or for_insight) and not priced,
        "held": held,
        "counters": as_set(map(data.counters.index, s.Effect(abilities=(ability,)).counters)) if data.counters else 0,
        "lead": lead,
        "recruits": next((program.named(each.into) for each in forms if priced), 0),
        "reputation": sum(gain.amount for gain in gains if gain.resource == Resource.REPUTATION),
        "doubt": _use_doubt(tried, ability, data),
        "energy": sum(gain.amount for gain in gains if gain.resource == Resource.ENERGY),
        "free": ability.once_per_turn and not (priced or for_insight or held or ability.sacrifice),
        "readies": most.readies(ability),
        "most": most.of_ability(ability)._asdict(),
    }
