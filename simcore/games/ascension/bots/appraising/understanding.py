"""Which effects the appraisal can judge on its own.

Each test lists what is understood, so anything that is added to the language is tried and measured until it is listed.
"""

from collections.abc import Iterator, Mapping

from simcore.games.ascension.bots.appraising.actions import ActionAppraiser
from simcore.games.ascension.data.model import OWNED, Card, Data
from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.rules.codes import Resource, Verb, Zone
from simcore.games.ascension.rules.instructions import Audience, Chooser, Op, Rule, Tally, Tenure, Timing

# Actions that never hurt the player who takes them.
BENEFITS = (s.Gain, s.Draw, s.Discount, s.Rob, s.Steal, s.Mark, s.Name, s.Reveal, s.Roll, s.Adopt, s.Copy, s.Taking)
BENEFICIAL_OPS = {Op.EXTRA_TURN, Op.SOUL_GEM, Op.COPY_IT, Op.RESOLVE, Op.DREAM, Op.DIG, Op.ADD_SLOT, Op.POINT}
OTHERS = (
    Audience.OPPONENTS,
    Audience.OTHERS,
    Audience.ONE,
    Audience.CHOSEN,
    Audience.LEFT,
    Audience.RIGHT,
    Audience.LEADING,
    Audience.RICHER,
)
# Counts that spending changes. The usual order of play is over before anything is spent.
LATE_DEEDS = (Verb.ACQUIRE, Verb.DEFEAT, Verb.BANISH)
ABOUT_IT = (Tally.IT, Tally.ITS_HONOR, Tally.ITS_COST)
IN_USE = frozenset({Zone.HAND, Zone.PLAY})
FUNDS = (Resource.RUNES, Resource.POWER)


def is_harmless(clause: s.Clause) -> bool:
    """Whether its owner is never the worse for it. Any choice inside it is judged when it comes."""
    match clause:
        case s.May():
            return True
        case s.Choose(branches):
            return any(map(is_harmless, branches))
        case s.Each(body, audience) if audience in OTHERS:
            return _is_loss(body)
        case s.Each(body, audience):
            return audience == Audience.ACTIVE and is_harmless(body)
        case s.Group() if _trades_a_card(clause):
            return True
        case s.IfDid(s.May()):
            return clause.otherwise is None or is_harmless(clause.otherwise)
        case s.Later(ability) if ability.timing == Timing.ACTIVATED:
            return True
        case s.Later(ability) if ability.timing == Timing.ALWAYS:
            return not _restricts(ability)
        case s.Gain(resource=Resource.POOL) | s.Move(destination=Zone.NOWHERE):
            return False
        case s.Move(_, cards, destination):
            return not cards.zones & s.OWN_CARDS or (destination != Zone.VOID and not cards.zones & IN_USE)
        case s.Take(paying=paying, slays=slays):
            return not (paying or slays)
        case s.MoveThis(destination) | s.MoveIt(destination):
            return destination != Zone.VOID and destination != Zone.DISCARD
        case s.Plain(op):
            return op in BENEFICIAL_OPS
        case s.Send(_, audience):
            return audience != Audience.EVERYONE
    return all(map(is_harmless, parts)) if (parts := s.parts(clause)) else _is_benefit(clause)


def _is_benefit(clause: s.Clause) -> bool:
    return isinstance(clause, (*BENEFITS, s.Transform, s.Group))


def _restricts(ability: s.Ability) -> bool:
    bans = (
        ability.rule == Rule.BAN and ability.subject is not None and ability.subject.deed in (Verb.ACQUIRE, Verb.DEFEAT)
    )
    return bans or (ability.rule == Rule.PRICE and ability.amount > 0)


def _is_loss(clause: s.Clause) -> bool:
    if isinstance(clause, s.Group):
        return all(map(_is_loss, clause.clauses))
    if isinstance(clause, s.Move):
        in_use = clause.cards.zones <= IN_USE and clause.destination in (Zone.DISCARD, Zone.DECK)
        return in_use or Zone.TEMPLES in clause.cards.zones
    return isinstance(clause, s.Pay) and clause.resource == Resource.HONOR


def _trades_a_card(group: s.Group) -> bool:
    """It gives up one card of the player's choice from hand, and brings at least one there."""
    clauses = [part for clause in group.clauses for part in _unconditional(clause)]
    match [clause for clause in clauses if not is_harmless(clause)]:
        case [s.Move(1, cards, per=None, chooser=Chooser.OWNER)] if cards.zones == {Zone.HAND}:
            return any(map(_brings_a_card, clauses))
    return False


def _brings_a_card(clause: s.Clause) -> bool:
    match clause:
        case s.Draw(amount, None):
            return amount > 0
        case s.Take(cards=cards, destination=Zone.HAND):
            return cards.zones == {Zone.SUPPLY}
    return False


def gives_up_a_card(clause: s.Clause) -> bool:
    return not all(map(is_harmless, _unconditional(clause)))


def _unconditional(clause: s.Clause) -> list[s.Clause]:
    if isinstance(clause, s.Group) or (isinstance(clause, s.IfDid) and isinstance(clause.attempt, s.Move)):
        return [part for inner in s.parts(clause) for part in _unconditional(inner)]
    return [clause]


def counts_late(clause: s.Clause) -> bool:
    """Whether it counts something that the rest of the turn changes."""
    match clause:
        case s.Later() | s.Unite():
            return False
        case s.If(counted) | s.While(counted) | s.Name(counted):
            late = any(map(_is_late, s.selectors(counted)))
        case _:
            late = (per := getattr(clause, "per", None)) is not None and _is_late(per)
    return late or any(map(counts_late, s.parts(clause)))


def _is_late(cards: s.Cards) -> bool:
    own_hand = Zone.HAND in cards.zones and cards.whose == Audience.OWN and cards.tally == Tally.CARDS
    funds = cards.tally == Tally.HOLDING and cards.resource in FUNDS
    return own_hand or funds or cards.tally in (Tally.GAINED, Tally.DRAWN) or cards.deed in LATE_DEEDS


def _is_routine(body: s.Clause) -> bool:
    """Whether it can be done whenever its place in the usual order comes."""
    return is_harmless(body) and not counts_late(body)


def _is_tabulated(clause: s.Clause) -> bool:
    """Whether it is all fixed amounts, which a policy prices by what they would buy just now.

    A payment for runes or power is not, since those may then go unspent.
    """
    amounts = list(_amounts(clause))
    pays = any(isinstance(each, s.Pay) for each in amounts)
    return all(
        _is_fixed(each) and not (pays and isinstance(each, s.Gain) and each.resource in FUNDS) for each in amounts
    )


def _amounts(clause: s.Clause) -> Iterator[s.Clause]:
    match clause:
        case s.Group() | s.IfDid(s.Pay(), _, None):
            for part in s.parts(clause):
                yield from _amounts(part)
        case s.Avoided(body):
            yield from _amounts(body)
        case _:
            yield clause


def _is_fixed(clause: s.Clause) -> bool:
    match clause:
        case s.Pay(amount, per=per) if per or amount is None or amount == s.ANY_NUMBER:
            return False
        case s.Gain(_, resource, None, None) | s.Pay(_, resource):
            return resource <= Resource.INSIGHT
        case s.Draw(_, None) | s.Plain(Op.SOUL_GEM | Op.DREAM) | s.Rally():
            return True
        case s.Take(cards=cards, paying=False):
            return cards.zones == {Zone.SUPPLY}
    return False


def tries_answer(rest: s.Clause) -> bool:
    """`rest` is what saying yes to a question sets off, after any opening pick that a policy can look at in advance."""
    match rest:
        case s.MoveIt(Zone.HAND | Zone.PLAY | Zone.DECK) | s.MoveThis(Zone.HAND):
            return False
        case s.Gain(per=s.Cards(tally=Tally.ITS_REWARD)):
            return False
    return not _is_tabulated(rest)


def is_plain(card: Card) -> bool:
    """Whether all that it does is to give fixed amounts for nothing, so that no player can get more out of it."""
    free = all(each == s.Ability(Timing.ACTIVATED, each.body, once_per_turn=True) for each in card.tree.abilities)
    clauses = [clause for body in card.tree.bodies for clause in body.clauses]
    return free and all(isinstance(each, s.Gain | s.Draw) and _is_fixed(each) for each in clauses)


def unvalued_cards(data: Data, weights: Mapping[str, float]) -> list[Card]:
    """Those that a player can get, and that have a part for which the appraisal has no worth."""
    appraiser = ActionAppraiser(weights, data)
    return [card for card in data.cards if card.giftable and not _is_valued(card, appraiser)]


def _is_valued(card: Card, appraiser: ActionAppraiser) -> bool:
    abilities = [each for each in s.abilities_of(card.tree) if each.tenure != Tenure.IN_ROW or each.remote]
    if card.tree.counters or any(map(_is_guessed, s.nodes(card.tree))):
        return False
    if any(each.remote or is_unlimited(each) or _restricts(each) for each in abilities):
        return False
    clauses = [clause for body in (card.tree.on_play, *(each.body for each in abilities)) for clause in s.walk(body)]
    for clause in clauses:
        per = getattr(clause, "per", None)
        if isinstance(clause, s.While) or (per and (per.tally == Tally.HOLDING or _is_late(per))):
            return False
    actions = (each for each in clauses if isinstance(each, s.Action) and not isinstance(each, s.Transform))
    return all(appraiser.action(action) is not None for action in actions)


def _is_guessed(node: object) -> bool:
    """Whether the appraisal has no more than a typical figure for it."""
    if isinstance(node, s.Ability):
        destroyed = node.subject is not None and (node.subject.deed, node.subject.zones) == (Verb.DISCARD, s.IN_PLAY)
        return node.tenure == Tenure.NEXT_TURN or destroyed
    if isinstance(node, s.Cards):
        return node.tally in (Tally.ROLLED, Tally.THAT_MANY, Tally.DRAWN, Tally.TURN)
    return isinstance(node, s.Reveal) and node.zone in (Zone.SEEN, Zone.CENTER_DECK)


def can_backfire(rule: s.Ability, data: Data) -> bool:
    """Whether some effect in the game could hurt a player for the faction, or the day, that an optional rule adds."""

    def asks(node: object) -> bool:
        sky = rule.subject.tally if rule.subject and rule.rule == Rule.COUNT else None
        return any(cards.tally == sky if sky else cards.factions for cards in s.selectors(node))

    governed = [(each.test, each.body) for tree in data.trees for each in s.clauses_of(tree) if isinstance(each, s.If)]
    abilities = (each for tree in data.trees for each in s.abilities_of(tree) if each.timing != Timing.ACTIVATED)
    compulsory = [((each.subject, each.condition), each.body) for each in abilities]
    losses = [
        (each, each) for tree in data.trees for each in s.clauses_of(tree) if isinstance(each, s.Pay) and each.per
    ]
    return any(asks(test) and not is_harmless(body) for test, body in (*governed, *compulsory, *losses))


def needed_currency(card: Card) -> Resource | None:
    """Runes or power, if its owner has to pay or to hold some for the card to work."""
    prices = [each.price for each in s.abilities_of(card.tree) if each.price]
    prices += [clause for clause in s.clauses_of(card.tree) if isinstance(clause, s.Pay)]
    held = [cards.resource for cards in s.selectors(card.tree) if cards.tally == Tally.HOLDING]
    return next((each for each in (*(price.resource for price in prices), *held) if each in FUNDS), None)


def tries_play(card: Card) -> bool:
    """Whether it matters if, or when, the card is played."""
    compulsory = (each for each in card.tree.abilities if each.timing != Timing.ACTIVATED)
    burden = any(
        each.tenure == Tenure.IN_PLAY and (_restricts(each) or not is_harmless(each.body)) for each in compulsory
    )
    # A hero that is made to be played once is played, unless its printed honor is as much as it gives.
    given = sum(each.amount for each in card.tree.on_play.clauses if isinstance(each, s.Gain | s.Draw) and not each.per)
    once = card.kind == "hero" and card.honor < given
    body = s.Group(tuple(each for each in card.tree.on_play.clauses if not (once and each == s.MoveThis(Zone.VOID))))
    return card.kind in OWNED and (burden or not _is_routine(body))


def tries_take(card: Card) -> bool:
    """Whether what happens as the card is taken may be no benefit, or may end the game."""
    bodies = [each.body for each in card.tree.abilities if each.tenure == Tenure.TAKEN]
    return not all(map(is_harmless, bodies + [card.tree.on_play] * (card.kind in ("monster", "vision"))))


def tries_use(ability: s.Ability, rest: s.Clause) -> bool:
    """`rest` is what an activated ability does after any opening pick, which a policy can look at in advance."""
    price, body = ability.price, ability.body
    if ability.timing != Timing.ACTIVATED or ability.borrows:
        return False
    if ability.remote or isinstance(ability.sacrifice, s.Pay) or any(cards.counter for cards in s.selectors(body)):
        return True
    if price and price.resource in FUNDS:
        return bool(ability.sacrifice) or not _is_purchase(ability)
    if is_unlimited(ability) and not price:
        # One that gains something at each use is used until the game is capped, so that the designer hears of it.
        return bool(ability.sacrifice) or not (_is_routine(body) and any(map(s.Effect(body).fixed_gain, Resource)))
    if isinstance(ability.sacrifice, s.MoveThis):
        return body.clauses != (s.Plain(Op.EXTRA_TURN),)
    if ability.sacrifice or ability.uses or ability.tenure == Tenure.EVENT_TROPHY:
        return not _is_tabulated(rest)
    if price and price.resource == Resource.INSIGHT:
        return not _is_tabulated(rest)
    return not _is_routine(body)


def is_unlimited(ability: s.Ability) -> bool:
    """Whether an activated ability can be used again and again in a turn."""
    spent = ability.uses or ability.tenure == Tenure.EVENT_TROPHY or isinstance(ability.sacrifice, s.MoveThis)
    return ability.timing == Timing.ACTIVATED and not (ability.once_per_turn or spent or ability.borrows)


def _is_purchase(ability: s.Ability) -> bool:
    """Like a card in the market, it gives for its price something that lasts."""
    match ability.body.clauses:
        case [s.Gain(amount, Resource.HONOR | Resource.REPUTATION, None, None)]:
            return amount > 0
        case [s.Recruit() | s.Transform(acquires=True)]:
            return True
    return False


def uses_its_pick(card: Card) -> bool:
    """Whether a pick's worth depends on what a later clause makes of the card picked."""
    bodies = [card.tree.on_play, *(each.body for each in card.tree.abilities if each.subject is None)]
    for body in bodies:
        clauses = list(s.walk(body))
        later = any(cards.tally in ABOUT_IT for cards in s.selectors(body))
        if later and any(isinstance(clause, s.Move | s.Take) for clause in clauses):
            return True
    return False
