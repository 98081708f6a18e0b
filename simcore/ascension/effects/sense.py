"""Refuses effects that are grammatical but could not work as written on their card."""

from dataclasses import dataclass, replace

from simcore.ascension.effects import syntax as s
from simcore.ascension.kernel.codes import (
    Audience,
    Chooser,
    Faction,
    Kind,
    Op,
    Pronoun,
    Resource,
    Rule,
    Tag,
    Tally,
    Tenure,
    Timing,
    Verb,
    Zone,
)
from simcore.inputs.language import EffectError

MAX_NESTING = 12

KINDS_IN = {
    **dict.fromkeys((Zone.HAND, Zone.DISCARD, Zone.DECK, Zone.WHOLE_DECK, Zone.SPILLED), s.ANY_KIND),
    Zone.PLAYED: s.ANY_KIND - {Kind.CONSTRUCT},
    Zone.DREAMSCAPE: {Kind.HERO, Kind.CONSTRUCT},
    Zone.TEMPLES: {Kind.TEMPLE},
    Zone.PLAY: {Kind.CONSTRUCT},
    Zone.ROW: s.ANY_KIND - s.TREASURE,
    Zone.SUPPLY: s.ANY_KIND,
    Zone.VOID: s.ANY_KIND,
    Zone.HOARD: s.TREASURE,
    Zone.EVENT: {Kind.EVENT},
    Zone.NAMES: s.ANY_KIND,
}
OWN_PLACES = {Zone.HAND, Zone.DISCARD, Zone.PLAYED, Zone.PLAY, Zone.DECK}
# For each tenure: the kinds of card that can have it, and the complaint if another does.
HOLDERS = {
    Tenure.IN_PLAY: (
        {Kind.CONSTRUCT, Kind.EVENT, Kind.CHAMPION, Kind.TEMPLE},
        'only a construct stays in play, so a {} has no "once per turn", "activate", "when you" or "always"',
    ),
    Tenure.TROPHY: ({Kind.MONSTER}, "only a monster can be a trophy, not a {}"),
    Tenure.ONGOING_TROPHY: ({Kind.MONSTER}, "only a monster can be a trophy, not a {}"),
    Tenure.REST_OF_GAME: (
        {Kind.MONSTER, Kind.VISION},
        'only a vision or a monster stays "for the rest of the game", not a {}',
    ),
    Tenure.IN_DISCARD: (s.OWNABLE, "a {} is never in a discard pile"),
    Tenure.BANISHED: (s.OWNABLE, "a {} is never banished from a player's cards"),
    Tenure.IN_ROW: (s.ANY_KIND - s.TREASURE | {Kind.VISION}, "a {} has no price in the center row"),
    Tenure.EVENT_TROPHY: ({Kind.EVENT}, 'only an event has an "event trophy", not a {}'),
    Tenure.IN_HAND: (s.OWNABLE, "a {} is never in a hand"),
    Tenure.TAKEN: (s.ANY_KIND - s.TREASURE, 'a {} has no "when acquired" or "when defeated", Empower or Dreamborn'),
    Tenure.PLAYED: ({Kind.MONSTER}, '"when played from hand" is for a monster; a {} needs no heading for that'),
}
# What the trigger must be for an action that speaks of its card.
NEEDED_DEEDS = {
    Op.REPEAT_REWARD: {Verb.DEFEAT},
    Op.DOUBLE_REWARD: {Verb.DEFEAT},
    Op.IMPRISON: {Verb.DEFEAT, Verb.PLAY},
}
NEW_EVENT = (Kind.EVENT, s.Effect(new_event=True))
OUT_OF_TURN = (
    "out of turn, a player can only gain honor or insight, draw, dream, acquire from the supply, and discard, "
    "destroy, banish or move their own cards (not into play)"
)
IN_EFFECT = (Tally.IT, Tally.IT_NAMED, Tally.ITS_HONOR, Tally.ITS_COST, Tally.UNDER)


@dataclass(frozen=True)
class Context:
    kind: Kind
    factions: frozenset[Faction]
    ability: s.Ability | None = None
    depth: int = 0
    repeating: bool = False
    picked: frozenset[Zone] = frozenset()  # the places that its body moves or takes cards from

    @property
    def deed(self) -> Verb | None:
        return self.ability.subject.deed if self.ability and self.ability.subject else None


def check_sense(effect: s.Effect, kind: Kind, factions: frozenset[Faction] = frozenset()) -> None:
    context = Context(kind, factions)
    _check_card(effect, kind)
    for ability in effect.abilities:
        kinds, complaint = HOLDERS[ability.tenure]
        if kind not in kinds:
            raise EffectError(complaint.format(kind.name.lower().replace("_", " ")).replace("a event", "an event"))
        _check_ability(ability, context)
    for body in (effect.on_play, effect.fate):
        _check_body(body, context)
    for body in effect.bodies:
        _check_payments(body, guarded=False)
    if not all(map(_possible_as_fate, _own_clauses(effect.fate))):
        raise EffectError(
            f"a fate comes on anyone's turn, so it can change the row, the pool or the event; {OUT_OF_TURN}"
        )
    for cards in s.selectors(effect):
        _check_selector(cards)


def possible_kinds(cards: s.Cards) -> frozenset[Kind]:
    return cards.kinds & {kind for zone in cards.zones or KINDS_IN for kind in KINDS_IN[zone]}


def _check_card(effect: s.Effect, kind: Kind) -> None:
    transforms = effect.transforms
    faults = {
        'an event is not played; give it a heading such as "when you", "always" or "event trophy"': (
            kind == Kind.EVENT and effect.on_play.clauses
        ),
        '"new event" is the whole effect of an event': effect.new_event and (kind, effect) != NEW_EVENT,
        'an event has one "event trophy"': sum(each.tenure == Tenure.EVENT_TROPHY for each in effect.abilities) > 1,
        "only a card that enters the center row has a fate": effect.fate.clauses and kind not in s.ANY_KIND,
        'only a construct "counts as" several': effect.weight != 1 and kind != Kind.CONSTRUCT,
        'only a card that is owned is "worth" honor': effect.worth and kind not in s.OWNABLE,
        "a card of this kind cannot transform": transforms and kind not in s.ANY_KIND | {Kind.EVENT},
        "a champion or a temple is not played; give its effect a heading": (
            kind in (Kind.CHAMPION, Kind.TEMPLE) and effect.on_play.clauses
        ),
        'only a hero or a construct "also costs" power': effect.power_cost and kind not in (Kind.HERO, Kind.CONSTRUCT),
        'only a monster can "infest"': Tag.INFEST in effect.tags and kind != Kind.MONSTER,
        "a card is light or dark, and not both": {Tag.LIGHT, Tag.DARK} <= effect.tags,
        '"this" is a temple only on a temple': kind != Kind.TEMPLE and _means_this_temple(effect),
        "a monster transforms as a plain part of its reward, and is then no trophy": (
            transforms and kind == Kind.MONSTER and (transforms[0] not in effect.on_play.clauses or effect.trophy)
        ),
    }
    for complaint, found in faults.items():
        if found:
            raise EffectError(complaint)


def _means_this_temple(effect: s.Effect) -> bool:
    return s.Claim(None) in s.clauses_of(effect) or any(cards.tally == Tally.THIS_HELD for cards in s.selectors(effect))


def _check_selector(cards: s.Cards) -> None:
    if not possible_kinds(cards):
        raise EffectError("it looks for a kind of card in a place where that kind never is")
    if cards.tags & cards.lacks:
        raise EffectError("no card both has a mark and lacks it")
    if cards.present and (cards.zones != {Zone.ROW} or cards.tally != Tally.CARDS):
        raise EffectError('only cards "from center row" are "present"')
    if Tag.TROPHY in cards.tags and Kind.MONSTER not in cards.kinds:
        raise EffectError("only a monster can be a trophy")
    if cards.covering and cards.zones - {Zone.ROW, Zone.SUPPLY}:
        raise EffectError("only a card in the center row covers treasure")
    if cards.adjacent and (cards.zones != {Zone.ROW} or cards.tally != Tally.CARDS):
        raise EffectError('only cards "from center row" are adjacent')
    if cards.extreme and (cards.tally != Tally.CARDS or not cards.zones):
        raise EffectError('"dearest" and "cheapest" are for cards in a place')


def _check_payments(clause: s.Clause, guarded: bool) -> None:
    """A payment that could fail must stop what it pays for."""
    if isinstance(clause, s.Pay) and not guarded:
        raise EffectError('a payment can fail, so follow it with "if you did:" or open a "may (...)" with it')
    for place, part in enumerate(s.parts(clause)):
        if isinstance(clause, s.May) and isinstance(part, s.Group):
            for index, inner in enumerate(part.clauses):
                _check_payments(inner, index == 0 and isinstance(inner, s.Pay))
        else:
            attempt = isinstance(clause, s.May | s.IfDid) and place == 0
            _check_payments(part, attempt or (guarded and isinstance(clause, s.If | s.Energize | s.Choose)))


def _check_ability(ability: s.Ability, context: Context) -> None:
    context = replace(context, ability=ability, depth=context.depth + 1)
    if ability.timing not in (Timing.ACTIVATED, Timing.FORCED) and (ability.price or ability.sacrifice):
        raise EffectError('a "when" heading takes no payment; write "may pay ...; if you did: ..." after it')
    if ability.uses and (ability.timing, context.kind) not in (
        (Timing.ACTIVATED, Kind.MONSTER),
        (Timing.WARD, Kind.MONSTER),
    ):
        raise EffectError('"uses" are for what a player activates on a trophy')
    if ability.tenure == Tenure.IN_DISCARD and (ability.timing != Timing.TRIGGERED or ability.once_per_turn):
        raise EffectError('"while in discard" takes a "when you" heading, with no limit')
    transforms = ability.timing == Timing.FORCED and [*map(type, ability.body.clauses)] == [s.Transform]
    if ability.tenure == Tenure.IN_HAND and (ability.price or ability.sacrifice or not transforms):
        raise EffectError('"while in hand" is for "at once, if ...: transform into ..."')
    if ability.tenure == Tenure.TAKEN and (context.deed == Verb.DEFEAT) != (context.kind == Kind.MONSTER):
        raise EffectError("heroes and constructs are acquired, and only monsters are defeated")
    if ability.alternative or (ability.twin and ability.tenure > Tenure.REST_OF_GAME):
        raise EffectError('"when you ... or if ..." is for a card in play')
    if s.only_rallies(ability) and ability.tenure == Tenure.IN_DISCARD:
        raise EffectError("a card in the discard pile cannot rally")
    if ability.tenure == Tenure.EVENT_TROPHY and (ability.price or ability.energize or ability.once_per_turn):
        raise EffectError('an "event trophy" heading takes only a condition, or a payment in cards')
    if ability.rule == Rule.FACTION_OF_NAMED and ability.tenure != Tenure.THIS_TURN:
        raise EffectError('write "name a hero; this turn: named card counts as ..."')
    if any(cards.tally in IN_EFFECT for cards in s.selectors((ability.condition, ability.sacrifice))):
        raise EffectError('a heading cannot ask about "it", or about what is under "this"; put the "if" after it')
    if isinstance(ability.sacrifice, s.Move):
        fodder = ability.sacrifice
        if fodder.amount in (None, s.ANY_NUMBER) or fodder.per or not fodder.cards.zones <= OWN_PLACES - {Zone.DECK}:
            raise EffectError("a payment in cards is a stated number of your own cards")
    if ability.sacrifice:
        _check_clause(ability.sacrifice, context)
    _check_body(ability.body, context)
    if ability.timing == Timing.BANISHED and not all(map(_possible_out_of_turn, _own_clauses(ability.body))):
        raise EffectError(f"a card can be banished on anyone's turn; {OUT_OF_TURN}")


def _check_body(body: s.Group, context: Context) -> None:
    picks = (clause for clause in s.walk(body) if isinstance(clause, s.Move | s.Take))
    _check_clause(body, replace(context, picked=frozenset(zone for pick in picks for zone in pick.cards.zones)))


def _check_clause(clause: s.Clause, context: Context) -> None:
    if context.depth > MAX_NESTING:
        raise EffectError(f"its clauses are nested more than {MAX_NESTING} deep")
    # A Unite with a named card may hold a second, which is how a card waits for two others.
    doubles = isinstance(clause, s.Repeat) or (isinstance(clause, s.Unite) and not _waits_for_two(clause, context))
    if doubles and context.repeating:
        raise EffectError('"times" and "unite" cannot be inside each other')
    if isinstance(clause, s.Later):
        return _check_ability(clause.ability, context)
    for part in s.parts(clause):
        _check_clause(part, replace(context, depth=context.depth + 1, repeating=context.repeating or doubles))
    match clause:
        case s.Move():
            _check_move(clause, context)
        case s.Take():
            _check_take(clause)
        case s.Copy(_, cards) if cards.zones & {Zone.DECK, Zone.WHOLE_DECK}:
            raise EffectError("the top of the deck is hidden, and cannot be copied")
        case s.Unite(cards=cards) if not (cards or context.factions) or context.kind != Kind.HERO:
            raise EffectError('"unite" is for a hero that has a faction')
        case s.Plain(Op.DIG) if context.kind != Kind.MONSTER:
            raise EffectError('the treasure from a "dig" goes under a trophy, so it is for a monster')
        case s.Plain(op) if op in NEEDED_DEEDS and (
            context.deed not in NEEDED_DEEDS[op] or not _about_monsters(context)
        ):
            raise EffectError('"it" must be a monster here, under a heading such as "when you defeat a monster"')
        case s.Rally() if not (context.ability and s.only_rallies(context.ability)) and Zone.ROW not in context.picked:
            raise EffectError(
                'a rally stands alone after "when acquired" or the like, or follows a banish from center row'
            )
        case s.Send(Pronoun.THIS) if context.kind != Kind.MONSTER:
            raise EffectError("only a monster can be sent to a player")
        case s.TakeTop(_, to) | s.Recruit(_, to) if to not in OWN_PLACES or (to, type(clause)) == (
            Zone.PLAY,
            s.TakeTop,
        ):
            raise EffectError("a card is acquired to hand, discard or top of deck")
        case s.IfDid(s.Each()):
            raise EffectError('for what an opponent did, write "each opponent: (...; if you did: ...)"')
        case s.Each(body, audience) if audience != Audience.ACTIVE and not all(
            map(_possible_out_of_turn, _own_clauses(body))
        ):
            raise EffectError(OUT_OF_TURN)
        case _ if isinstance(clause, s.OnThisOrIt):
            _check_pronoun(clause, context)
    return None


def _waits_for_two(unite: s.Unite, context: Context) -> bool:
    inner = unite.body
    return (
        isinstance(inner, s.Unite)
        and not isinstance(inner.body, s.Unite)
        and bool(unite.cards)
        and not (unite.multi or context.repeating)
    )


def _about_monsters(context: Context) -> bool:
    return bool(context.ability and context.ability.subject and context.ability.subject.kinds == {Kind.MONSTER})


def _check_pronoun(clause: s.OnThisOrIt, context: Context) -> None:
    subject = context.ability.subject if context.ability else None
    match clause:
        case s.MoveThis(to) | s.MoveIt(to) | s.Transform(_, to) if to not in OWN_PLACES | {Zone.VOID}:
            raise EffectError("it can go to hand, discard or top of deck")
        case s.MoveThis() if context.kind == Kind.MONSTER:
            raise EffectError('a defeated monster is already in the void, so it cannot move "this"')
        case s.MoveThis() if context.kind in (Kind.VISION, Kind.CHAMPION, Kind.TEMPLE):
            raise EffectError('a card of this kind is in no pile, so it cannot move "this"')
        case s.Adopt(Pronoun.IT) if context.deed != Verb.PLAY:
            raise EffectError('"it counts as" needs a "when you play" heading')
        case s.MoveIt(to) if context.deed is None and context.picked & OWN_PLACES and to != Zone.PLAY:
            pass
        case s.MoveThis() if context.kind == Kind.EVENT:
            raise EffectError('an event is nobody\'s card; write "banish current event"')
        case s.MoveThis(Zone.PLAY):
            raise EffectError('"this" has already been played')
        case s.MoveIt() if context.deed not in (Verb.ACQUIRE, Verb.DISCARD):
            raise EffectError('"it" is the card just acquired or discarded, and needs a "when you acquire" heading')
        case s.MoveIt(Zone.PLAY) if subject and subject.kinds != {Kind.CONSTRUCT} and not _is_own_construct(context):
            raise EffectError('"move it into play" needs a heading about constructs')


def _is_own_construct(context: Context) -> bool:
    return context.kind == Kind.CONSTRUCT and context.ability is not None and context.ability.tenure == Tenure.TAKEN


def _check_take(take: s.Take) -> None:
    zones = take.cards.zones
    if not zones <= s.SOURCES | {Zone.HOARD}:
        raise EffectError("cards are acquired and defeated from center row or supply, or from void or dreamscape")
    if take.destination == Zone.PLAY and take.cards.kinds != {Kind.CONSTRUCT}:
        raise EffectError('only "constructs" can be acquired into play')
    if take.amount is None and not zones <= {Zone.ROW, Zone.HOARD}:
        raise EffectError('"all" can be taken only from center row')


def _check_move(move: s.Move, context: Context) -> None:
    zones, to = move.cards.zones, move.destination
    faults = {
        'a supply card cannot be moved or banished; "acquire" takes one': Zone.SUPPLY in zones,
        'a center row card cannot be moved; "acquire" takes one': Zone.ROW in zones and to != Zone.VOID,
        'only "1 treasure from center row" moves, and "to another slot"': (Zone.HOARD in zones or to == Zone.HOARD)
        and not (zones == {to} == {Zone.HOARD} and move.amount == 1),
        'only "trophy monsters from void" move, and "to your trophies"': (Zone.VOID in zones or to == Zone.TROPHIES)
        and not (zones == {Zone.VOID} and to == Zone.TROPHIES and Tag.TROPHY in move.cards.tags),
        "only a defeated monster goes to the bottom of the center deck": to == Zone.BOTTOM,
        "it moves cards to where they already are": to in zones - {Zone.HOARD},
        'only "constructs" can be moved into play': to == Zone.PLAY and move.cards.kinds != {Kind.CONSTRUCT},
        "cards go under a construct, from hand or discard": to == Zone.UNDER
        and (context.kind != Kind.CONSTRUCT or not zones <= {Zone.HAND, Zone.DISCARD}),
        "a dream or an opponent's discard cannot be moved": zones & {Zone.DREAMSCAPE, Zone.SPILLED},
        'cards from the "whole deck" can only be banished': Zone.WHOLE_DECK in zones and to != Zone.VOID,
        '"all" takes no "per"': move.amount is None and move.per,
        "the active player cannot see another's hand or deck": move.chooser == Chooser.ACTIVE_PLAYER
        and zones & {Zone.HAND, Zone.DECK, Zone.WHOLE_DECK},
    }
    for complaint, found in faults.items():
        if found:
            raise EffectError(complaint)


def _own_clauses(clause: s.Clause) -> list[s.Clause]:
    """Without those that are left to the active player."""
    if isinstance(clause, s.Each) and clause.audience == Audience.ACTIVE:
        return []
    return [clause, *(inner for part in s.parts(clause) for inner in _own_clauses(part))]


def _possible_out_of_turn(clause: s.Clause) -> bool:
    match clause:
        case s.Gain():
            return clause.resource in (Resource.HONOR, Resource.INSIGHT)
        case s.Plain(op):
            return op in (Op.DREAM, Op.LOSE_TEMPLES, Op.SHUFFLE, Op.DISCARD_DECK)
        case s.Move():
            return clause.destination in OWN_PLACES - {Zone.PLAY} | {Zone.VOID} and Zone.ROW not in clause.cards.zones
        case s.Take(_, cards, destination):
            return cards.zones == {Zone.SUPPLY} and cards.kinds <= s.OWNABLE and destination != Zone.PLAY
    return isinstance(clause, s.Draw | s.Reveal | s.May | s.If | s.IfDid | s.Choose | s.Repeat | s.Group)


def _possible_as_fate(clause: s.Clause) -> bool:
    from_row = isinstance(clause, s.Move) and clause.cards.zones == {Zone.ROW}
    on_table = clause in (s.Plain(Op.ADD_SLOT), s.Plain(Op.END_EVENT)) or isinstance(clause, s.AddToPool | s.Each)
    return from_row or on_table or _possible_out_of_turn(clause)
