"""Checks a card's effect, ability by ability and clause by clause."""

from dataclasses import dataclass, replace

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.sense.places import (
    OUT_OF_TURN,
    OWN_PLACES,
    check_move,
    check_selector,
    check_take,
    looks_at_old_hand,
    possible_as_fate,
    possible_on_leaving,
    possible_out_of_turn,
)
from simcore.games.ascension.rules.codes import Kind, Resource, Tag, Verb, Zone
from simcore.games.ascension.rules.instructions import ABOUT_IT, Audience, Op, Pronoun, Rule, Tally, Tenure, Timing
from simcore.inputs.language import EffectError

MAX_NESTING = 12
# For each tenure: the kinds of card that can have it, and the complaint if another does.
HOLDERS = {
    Tenure.IN_PLAY: (
        {Kind.CONSTRUCT, Kind.EVENT, Kind.CHAMPION, Kind.TEMPLE, Kind.BLANK},
        'only a construct stays in play, so a {} has no "once per turn", "activate", "when you" or "always"; '
        'for the rest of the turn, add "this turn"',
    ),
    Tenure.TROPHY: ({Kind.MONSTER}, "only a monster can be a trophy, not a {}"),
    Tenure.ONGOING_TROPHY: ({Kind.MONSTER}, "only a monster can be a trophy, not a {}"),
    Tenure.REST_OF_GAME: (
        {Kind.MONSTER, Kind.VISION},
        'only a vision or a monster stays "for the rest of the game", not a {}',
    ),
    Tenure.IN_DISCARD: (s.OWNABLE, "a {} is never in a discard pile"),
    Tenure.LEAVING: (s.OWNABLE, "a {} is never banished from a player's cards"),
    Tenure.IN_ROW: (s.ANY_KIND - s.TREASURE | {Kind.VISION}, "a {} has no price in the center row"),
    Tenure.EVENT_TROPHY: ({Kind.EVENT}, 'only an event has an "event trophy", not a {}'),
    Tenure.IN_HAND: (s.OWNABLE, "a {} is never in a hand"),
    Tenure.TAKEN: (s.ANY_KIND - s.TREASURE, 'a {} has no "when acquired" or "when defeated", Empower or Dreamborn'),
    Tenure.PLAYED: ({Kind.MONSTER}, '"when played from hand" is for a monster; a {} needs no heading for that'),
}
ONE_PLAYER = (Audience.ONE, Audience.RICHEST, Audience.LEADING, Audience.RICHER)
BETWEEN_TURNS = (Timing.TURN_END, Timing.TURN_START)
FORGOTTEN = 'a Unite can come later, when "it" is forgotten; write "If you have played another ..."'
TOP_INTO_PLAY = s.TakeTop(Zone.CENTER_DECK, Zone.PLAY)
NEW_EVENT = (Kind.EVENT, s.Effect(new_event=True))
IN_EFFECT = (*ABOUT_IT, Tally.UNDER, Tally.THAT_MANY, Tally.ROLLED)
IN_FRONT = (Kind.CONSTRUCT, Kind.EVENT, Kind.CHAMPION, Kind.TEMPLE, Kind.BLANK)  # kinds that can have counters


@dataclass(frozen=True)
class Context:
    kind: Kind
    factions: frozenset[str]
    ability: s.Ability | None = None
    depth: int = 0
    repeating: str = ""  # the word of the clause around it that can repeat it
    picked: frozenset[Zone] = frozenset()  # the places that its body moves or takes cards from
    shown: frozenset[Zone] = frozenset()  # and those in which a card that it draws, takes or reveals then is
    about_a_construct: bool = False  # under "if it is a construct", or where nothing else is picked

    @property
    def deed(self) -> Verb | None:
        return self.ability.subject.deed if self.ability and self.ability.subject else None


def check_sense(effect: s.Effect, kind: Kind, factions: frozenset[str] = frozenset()) -> None:
    context = Context(kind, factions)
    _check_card(effect, kind)
    for ability in effect.abilities:
        kinds, complaint = HOLDERS[ability.tenure]
        if kind not in kinds:
            raise EffectError(
                complaint.format(kind.name.lower().replace("_", " ").replace("blank", "seat")).replace(
                    "a event", "an event"
                )
            )
        _check_ability(ability, context)
    for body in (effect.on_play, effect.fate):
        _check_body(body, context)
    for body in effect.bodies:
        _check_payments(body, guarded=False)
    for ability in (
        *s.abilities_of(effect),
        s.Ability(Timing.ALWAYS, effect.on_play),
        s.Ability(Timing.ALWAYS, effect.fate),
    ):
        _check_references(ability)
    if not possible_as_fate(effect.fate):
        raise EffectError(
            f"a fate comes on anyone's turn, so it can change the row, the pool or the event; {OUT_OF_TURN}"
        )
    recast = [ability.subject for ability in s.abilities_of(effect) if ability.rule == Rule.KIND]
    for cards in (cards for cards in s.selectors(effect) if cards not in recast):
        check_selector(cards)


def _check_card(effect: s.Effect, kind: Kind) -> None:
    transforms, stays = effect.transforms, effect.trophy or effect.has(Tenure.REST_OF_GAME)
    stocks = (node for node in s.nodes(effect) if not isinstance(node, s.Mark))
    counters = any(getattr(node, "resource", None) == Resource.CARD_COUNTER for node in stocks)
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
        'only a card that is bought "also costs" something': effect.own_cost and kind not in s.ANY_KIND - s.TREASURE,
        "only a card that stays in play can have counters on it": counters and kind not in IN_FRONT and not stays,
        'only a monster can "infest"': Tag.INFEST in effect.tags and kind != Kind.MONSTER,
        "a card is light or dark, and not both": {Tag.LIGHT, Tag.DARK} <= effect.tags,
        "a monster transforms as a plain part of its reward, and is then no trophy": (
            transforms and kind == Kind.MONSTER and (transforms[0] not in effect.on_play.clauses or effect.trophy)
        ),
    }
    for complaint, found in faults.items():
        if found:
            raise EffectError(complaint)


def _check_payments(clause: s.Clause, guarded: bool) -> None:
    """A payment that could fail must stop what it pays for."""
    if isinstance(clause, s.Pay) and not (guarded or clause.partial or clause.amount in (None, s.ANY_NUMBER)):
        raise EffectError('a payment can fail, so say what it is for: "Pay 2 Runes to ...". A loss is "Lose 2 Honor"')
    for place, part in enumerate(s.parts(clause)):
        if isinstance(clause, s.May) and isinstance(part, s.Group):
            for index, inner in enumerate(part.clauses):
                _check_payments(inner, index == 0 and isinstance(inner, s.Pay))
        else:
            attempt = isinstance(clause, s.May | s.IfDid) and place == 0
            _check_payments(part, attempt or (guarded and isinstance(clause, s.If | s.Energize | s.Choose)))


def _check_references(ability: s.Ability) -> None:
    """What a clause speaks of must have been done before it."""
    earlier: list[object] = [ability.sacrifice]
    _check_others_picks(ability.body, False)
    for clause in s.walk(ability.body):
        own = (getattr(clause, field, None) for field in ("test", "per", "cards", "ceiling"))
        tallies = {cards.tally for cards in s.selectors(tuple(own))}
        zones = getattr(clause, "cards", None) or getattr(clause, "per", None)
        picks_seat = any(getattr(each, "audience", None) in ONE_PLAYER or each == s.Plain(Op.POINT) for each in earlier)
        faults = {
            '"that many" must follow a payment, a roll, or cards that are picked': Tally.THAT_MANY in tallies
            and not any(isinstance(each, s.Pay | s.Pick | s.Roll | s.Shuffle) for each in earlier),
            '"its Honor reward" is an amount to gain, under a heading such as "when you defeat a monster"': (
                Tally.ITS_REWARD in tallies and not isinstance(clause, s.Gain)
            ),
            'a result must follow "Roll a die"': Tally.ROLLED in tallies
            and not any(isinstance(each, s.Roll) for each in earlier),
            'it must say where the cards are, or follow "Look at the top 3 cards of your deck"': zones
            and Zone.SEEN in zones.zones
            and not any(isinstance(each, s.Reveal) and each.zone == Zone.SEEN for each in earlier),
            '"that player" must follow "Choose an opponent"': getattr(clause, "audience", None) == Audience.CHOSEN
            and not picks_seat,
        }
        for complaint in (complaint for complaint, found in faults.items() if found):
            raise EffectError(complaint)
        earlier.append(clause)


def _check_others_picks(clause: s.Clause, theirs: bool) -> bool:
    """Returns whether the latest cards or amount that "it" or "that many" could mean are now other players'."""
    own = tuple(getattr(clause, field, None) for field in ("test", "per", "cards", "ceiling"))
    refers = isinstance(clause, s.MoveIt) or any(
        each.tally in (*ABOUT_IT, Tally.THAT_MANY) for each in s.selectors(own)
    )
    if theirs and refers:
        raise EffectError('what other players pick or pay is not kept count of, so it is not "it" or "that many" here')
    for part in s.parts(clause):
        theirs = _check_others_picks(part, theirs)
    if isinstance(clause, s.Each):
        return any(isinstance(each, s.Pick | s.Pay) for each in s.walk(clause))
    return theirs and not isinstance(clause, s.Pick | s.Pay | s.Draw | s.Reveal | s.Roll | s.Shuffle)


def _check_ability(ability: s.Ability, context: Context) -> None:
    context = replace(context, ability=ability, depth=context.depth + 1)
    if ability.timing not in (Timing.ACTIVATED, Timing.FORCED) and (ability.price or ability.sacrifice):
        raise EffectError('a "when" heading takes no payment; write "you may pay ... to ..." after it')
    if ability.uses and (ability.timing, context.kind) not in (
        (Timing.ACTIVATED, Kind.MONSTER),
        (Timing.WARD, Kind.MONSTER),
    ):
        raise EffectError('"uses" are for what a player activates on a trophy')
    waits = ability.timing == Timing.TRIGGERED and not ability.once_per_turn
    if ability.tenure == Tenure.IN_DISCARD and not (waits or ability.remote):
        raise EffectError('"while in discard" takes a "when you" heading with no limit, or an ability to activate')
    if ability.remote and not (ability.rule or ability.price or ability.sacrifice or ability.once_per_turn):
        raise EffectError('an ability of a card that is not in play needs a payment, or "once per turn"')
    if ability.tenure == Tenure.IN_ROW and not (ability.remote or (ability.rule and ability.subject is None)):
        raise EffectError('"while in center row" is for prices, bans, or an ability to activate')
    transforms = ability.timing == Timing.FORCED and [*map(type, ability.body.clauses)] == [s.Transform]
    if (
        ability.tenure == Tenure.IN_HAND
        and not ability.remote
        and (ability.price or ability.sacrifice or not transforms)
    ):
        raise EffectError('"while in hand" is for "at once, if ...: transform into ...", or an ability to activate')
    if ability.tenure == Tenure.TAKEN and (context.deed == Verb.DEFEAT) != (context.kind == Kind.MONSTER):
        raise EffectError("heroes and constructs are acquired, and only monsters are defeated")
    if ability.alternative or (ability.twin and ability.tenure > Tenure.REST_OF_GAME):
        raise EffectError('"when you ... or if ..." is for a card in play')
    if s.only_rallies(ability) and ability.tenure == Tenure.IN_DISCARD:
        raise EffectError("a card in the discard pile cannot rally")
    if ability.tenure == Tenure.EVENT_TROPHY and (ability.price or ability.energize or ability.once_per_turn):
        raise EffectError('an "event trophy" heading takes only a condition, or a payment in cards')
    if (
        ability.rule == Rule.FACTION
        and ability.subject
        and ability.subject.named
        and ability.tenure != Tenure.THIS_TURN
    ):
        raise EffectError('write "name a hero; this turn: named card counts as ..."')
    if any(cards.tally in IN_EFFECT for cards in s.selectors((ability.condition, ability.sacrifice))):
        raise EffectError('a heading cannot ask about "it", or about what is under "this"; put the "if" after it')
    if any(
        cards.tally in IN_EFFECT and cards.tally != Tally.UNDER for cards in s.selectors((ability.per, ability.price))
    ):
        raise EffectError('a price cannot depend on "it", on a roll, or on what was paid')
    if isinstance(ability.sacrifice, s.Move):
        fodder = ability.sacrifice
        if (
            fodder.amount in (None, s.ANY_NUMBER)
            or fodder.per
            or not fodder.cards.zones <= OWN_PLACES - {Zone.DECK} | {Zone.UNDER}
        ):
            raise EffectError("a payment in cards is a stated number of your own cards")
    if ability.sacrifice:
        _check_clause(ability.sacrifice, context)
    _check_body(ability.body, context)
    if ability.timing == Timing.LEAVING and not possible_on_leaving(ability.body):
        raise EffectError(f"a card can be banished, discarded or destroyed on anyone's turn; {OUT_OF_TURN}")


def _check_body(body: s.Group, context: Context) -> None:
    picks = [clause.cards for clause in s.walk(body) if isinstance(clause, s.Move | s.Take)]
    picked = frozenset(zone for cards in picks for zone in cards.zones)
    others = any(isinstance(clause, s.Reveal | s.Draw | s.Copy | s.Name) for clause in s.walk(body))
    constructs = bool(picks) and not others and all(cards.kinds == {Kind.CONSTRUCT} for cards in picks)
    _check_clause(body, replace(context, picked=picked, shown=_shown_by(body), about_a_construct=constructs))


def _shown_by(body: s.Clause) -> frozenset[Zone]:
    clauses = [clause for clause in s.walk(body) if isinstance(clause, s.Reveal | s.Draw | s.Take)]
    return frozenset(clause.zone if isinstance(clause, s.Reveal) else Zone.HAND for clause in clauses)


def _check_clause(clause: s.Clause, context: Context) -> None:
    if context.depth > MAX_NESTING:
        raise EffectError(f"its clauses are nested more than {MAX_NESTING} deep")
    # A Unite with a named card may hold a second, which is how a card waits for two others.
    doubles = isinstance(clause, s.Repeat) or (isinstance(clause, s.Unite) and not _waits_for_two(clause, context))
    word = ("times" if isinstance(clause, s.Repeat) else "unite") * doubles
    if word and context.repeating:
        raise EffectError(f'"{word}" cannot be inside {"another " * (word == context.repeating)}"{context.repeating}"')
    if isinstance(clause, s.Later) and looks_at_old_hand(clause.ability):
        raise EffectError("a turn ends after its new hand is drawn, so the hand and the played cards are gone by then")
    if isinstance(clause, s.Later):
        return _check_ability(clause.ability, context)
    if (
        isinstance(clause, s.If)
        and clause.test.cards.tally == Tally.IT
        and not (clause.test.either or (clause.otherwise and s.MoveIt(Zone.PLAY) in s.walk(clause.otherwise)))
    ):
        context = replace(
            context, about_a_construct=clause.test.at_least > 0 and clause.test.cards.kinds == {Kind.CONSTRUCT}
        )
    if isinstance(clause, s.Unite):  # it may resolve later, when what came before it is forgotten
        asks = any(cards.tally in ABOUT_IT for cards in s.selectors(clause.body))
        own = any(isinstance(each, s.Pick | s.Draw | s.Reveal) for each in s.walk(clause))
        if asks and not own and (context.shown or context.picked):
            raise EffectError(FORGOTTEN)
        around = context.ability and replace(context.ability, subject=None)
        context = replace(context, shown=_shown_by(clause), ability=around)
    for part in s.parts(clause):
        _check_clause(part, replace(context, depth=context.depth + 1, repeating=context.repeating or word))
    match clause:
        case s.Move():
            check_move(clause, context.kind)
        case s.Take():
            check_take(clause)
        case _ if isinstance(clause, s.OnThisOrIt):
            _check_pronoun(clause, context)
        case _:
            _check_setting(clause, context)
    return None


def _check_setting(clause: s.Clause, context: Context) -> None:
    """Clauses that need a certain card or heading around them."""
    match clause:
        case s.Copy(_, cards) if cards.zones & {Zone.DECK, Zone.WHOLE_DECK}:
            raise EffectError("the top of the deck is hidden, and cannot be copied")
        case s.Unite(cards=cards) if not (cards or context.factions) or context.kind != Kind.HERO:
            raise EffectError('"unite" is for a hero that has a faction')
        case s.Plain(Op.DIG) if context.kind != Kind.MONSTER:
            raise EffectError('the treasure from a "dig" goes under a trophy, so it is for a monster')
        case s.Plain(Op.RESOLVE) | s.Gain(per=s.Cards(tally=Tally.ITS_REWARD)) if not _is_about_monsters(
            context, Verb.DEFEAT
        ):
            raise EffectError('"it" must be a monster here, under a heading such as "when you defeat a monster"')
        case s.Send(destination=Zone.PLAY) if not _is_about_monsters(context, Verb.DEFEAT, Verb.PLAY):
            raise EffectError('"it" must be a monster here, under a heading such as "when you defeat a monster"')
        case s.Rally() if not (context.ability and s.only_rallies(context.ability)) and Zone.ROW not in context.picked:
            raise EffectError(
                'a rally stands alone after "when acquired" or the like, or follows a banish from center row'
            )
        case s.TakeIt() if not (context.shown & {Zone.CENTER_DECK, Zone.HOARD} or context.deed == Verb.DEFEAT):
            raise EffectError('"it" must be the revealed top of the center deck, or a monster that was just defeated')
        case s.TakeIt(_, to) if to not in (Zone.HAND, Zone.DISCARD, Zone.DECK) or (
            to != Zone.DISCARD and Zone.CENTER_DECK not in context.shown
        ):
            raise EffectError("the revealed top of the center deck is acquired to hand, discard or top of deck")
        case s.Mark(cards=cards) if Kind.CONSTRUCT not in cards.kinds:
            raise EffectError("counters go on this, or on constructs that you control")
        case s.Send(Pronoun.THIS) if context.kind != Kind.MONSTER:
            raise EffectError("only a monster can be sent to a player")
        case s.TakeTop(_, to) | s.Recruit(_, to) if to not in OWN_PLACES or clause == TOP_INTO_PLAY:
            raise EffectError("a card is acquired to hand, discard or top of deck")
        case s.IfDid(s.Each()):
            raise EffectError('for what an opponent did, write "If they do, they ..."')
        case s.Each(body, audience) if audience != Audience.ACTIVE and not possible_out_of_turn(body):
            raise EffectError(OUT_OF_TURN)


def _waits_for_two(unite: s.Unite, context: Context) -> bool:
    inner = unite.body
    return (
        isinstance(inner, s.Unite)
        and not isinstance(inner.body, s.Unite)
        and bool(unite.cards)
        and not (unite.multi or context.repeating)
    )


def _is_about_monsters(context: Context, *deeds: Verb) -> bool:
    subject = context.ability and context.ability.subject
    return bool(subject and subject.kinds == {Kind.MONSTER} and subject.deed in deeds)


def _check_pronoun(clause: s.OnThisOrIt, context: Context) -> None:
    subject = context.ability.subject if context.ability else None
    match clause:
        case s.MoveIt(to) if context.shown == {Zone.CENTER_DECK} and not context.picked & OWN_PLACES:
            if to not in (Zone.VOID, Zone.BOTTOM):
                raise EffectError("the top of the center deck can be acquired, defeated, banished or put on the bottom")
        case s.MoveThis(to) if context.ability and context.ability.tenure == Tenure.IN_ROW:
            if to not in (Zone.VOID, Zone.BOTTOM):
                raise EffectError("from the center row, a card can banish itself")
        case s.Transform(_, Zone.DECK_BOTTOM | Zone.VOID):
            raise EffectError("it can go to hand, discard or top of deck")
        case s.MoveThis(to) | s.MoveIt(to) | s.Transform(_, to) if to not in OWN_PLACES | {Zone.VOID, Zone.DECK_BOTTOM}:
            raise EffectError("it can go to hand, discard or top of deck")
        case s.MoveThis() if context.kind == Kind.HERO and context.ability and context.ability.timing in BETWEEN_TURNS:
            raise EffectError('a hero has been discarded by then; write "Banish this" or "Keep this for next turn"')
        case s.MoveThis() if context.kind == Kind.MONSTER:
            raise EffectError('a defeated monster is already in the void, so it cannot move "this"')
        case s.MoveThis() if context.kind in (Kind.VISION, Kind.CHAMPION, Kind.TEMPLE, Kind.BLANK):
            raise EffectError('a card of this kind is in no pile, so it cannot move "this"')
        case s.Adopt(Pronoun.THIS) if context.kind != Kind.HERO:
            raise EffectError("only a hero takes a faction as it is played; give any other card both factions")
        case s.Adopt(Pronoun.IT) if context.deed != Verb.PLAY:
            raise EffectError('"it counts as" needs a "when you play" heading')
        case s.MoveIt(to) if (
            context.deed not in (Verb.ACQUIRE, Verb.DISCARD)
            and (context.picked | context.shown) & OWN_PLACES
            and to != Zone.PLAY
        ):
            pass
        case s.MoveThis() if context.kind == Kind.EVENT:
            raise EffectError('an event is nobody\'s card; write "banish current event"')
        case s.MoveThis(Zone.PLAY) if (
            context.kind == Kind.CONSTRUCT
            and context.ability
            and context.ability.tenure in (Tenure.IN_HAND, Tenure.IN_DISCARD)
        ):
            pass
        case s.MoveThis(Zone.PLAY):
            raise EffectError('"this" has already been played')
        case s.MoveIt(Zone.PLAY) if context.deed is None and context.about_a_construct:
            pass
        case s.MoveIt() if context.repeating == "unite" and context.deed is None:
            raise EffectError(FORGOTTEN)
        case s.MoveIt() if context.deed not in (Verb.ACQUIRE, Verb.DISCARD):
            raise EffectError(
                '"it" is a card of yours that was just picked, drawn or revealed, or follows "when you acquire"'
            )
        case s.MoveIt(Zone.PLAY) if subject and subject.kinds != {Kind.CONSTRUCT} and not _is_own_construct(context):
            raise EffectError('"move it into play" needs a heading about constructs')


def _is_own_construct(context: Context) -> bool:
    return (
        context.kind == Kind.CONSTRUCT
        and context.ability is not None
        and context.ability.tenure in (Tenure.TAKEN, Tenure.LEAVING)
    )
