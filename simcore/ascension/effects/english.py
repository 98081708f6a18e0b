"""Reads an effect back in plain English, spelling out what the language leaves implicit."""

from simcore.ascension.effects import syntax as s
from simcore.ascension.effects.phrases import (
    PAST,
    PLACES,
    amount_of,
    condition,
    count,
    name_of,
    noun,
    origin,
    per,
    some,
)
from simcore.ascension.kernel.codes import (
    Audience,
    Chooser,
    Faction,
    Kind,
    Op,
    Pronoun,
    Rule,
    Tag,
    Tenure,
    Timing,
    Zone,
)
from simcore.ascension.kernel.limits import MAX_COST
from simcore.problems import listing

AUDIENCES = {Audience.OPPONENTS: "opponent", Audience.OTHERS: "other player", Audience.EVERYONE: "player"}
CHOOSERS = {Chooser.OWNER: "", Chooser.CHANCE: ", at random", Chooser.ACTIVE_PLAYER: ", picked by the active player"}
TENURES = {
    Tenure.TROPHY: "Trophy. ",
    Tenure.ONGOING_TROPHY: "Ongoing trophy. ",
    Tenure.REST_OF_GAME: "It stays in front of you for the rest of the game. ",
    Tenure.IN_DISCARD: "It works from your discard pile. ",
    Tenure.IN_HAND: "It works from your hand. ",
    Tenure.EVENT_TROPHY: "Event trophy. ",
}
MOMENTS = {
    Timing.FORCED: "As soon as you can in your turn",
    Timing.TURN_START: "At the start of your turn",
    Timing.TURN_END: "At the end of your turn, after drawing",
}
STEPS = {
    Op.EXTRA_TURN: "take an extra turn after this one",
    Op.TAKE_IT: "acquire that card",
    Op.COPY_IT: "copy the effect of that card",
    Op.ADD_SLOT: "the center row gains one further slot, or deals it anew if it has one",
    Op.END_EVENT: "banish the current event",
    Op.STEAL: "take {cards} at random from each opponent's hand into yours, for good",
    Op.SOUL_GEM: "take {amount} soul gem{s} into your hand, for this turn",
    Op.DIG: "take {amount} cards off the center deck, treasure to go under this and the rest to the void",
    Op.REPEAT_REWARD: "resolve that monster's reward once more",
    Op.DOUBLE_REWARD: "gain the honor of that monster's reward once more",
    Op.DREAM: "move {cards} from the dream deck to your dreamscape",
    Op.STEAL_DREAM: "take {cards} at random from each opponent's dreamscape into yours",
    Op.IMPRISON: "put that monster into play",
    Op.LOSE_TEMPLES: "leave your temples unclaimed",
    Op.DISCARD_DECK: "move your whole deck to your discard pile",
    Op.WIN: "end the game at once, as its winner",
}
HOLDERS = {
    Kind.EVENT: "While it is the current event, it is in play for every player.",
    Kind.TEMPLE: "Every player has its abilities, and it scores for whoever holds it.",
}


def read_back(effect: s.Effect, kind: Kind) -> str:
    marks = {
        "It cannot be banished from the center row.": effect.unbanishable,
        "It cannot be copied.": effect.uncopyable,
        f"It counts as {effect.weight} constructs.": effect.weight != 1,
        "When it is turned up, the top of the event deck becomes the current event.": effect.new_event,
        f"It also costs {effect.power_cost} power.": effect.power_cost,
        "It is light.": Tag.LIGHT in effect.tags,
        "It is dark.": Tag.DARK in effect.tags,
    }
    sentences = [sentence for sentence, holds in marks.items() if holds]
    if effect.on_play.clauses:
        moment = {Kind.MONSTER: "Reward", Kind.VISION: "When acquired"}.get(kind, "When played")
        sentences.append(f"{moment}: {_sequence(effect.on_play)}.")
    if kind in HOLDERS and effect.has(Tenure.IN_PLAY):
        sentences.append(HOLDERS[kind])
    sentences += (f"{TENURES.get(ability.tenure, '')}{_ability(ability)}." for ability in effect.abilities)
    if effect.fate.clauses:
        sentences.append(f"When it enters the center row: {_sequence(effect.fate)}.")
    if effect.worth:
        sentences.append(f"It is worth {effect.worth.amount} honor{per(effect.worth.per)}.")
    return " ".join(sentences) or "It has no effect."


def _ability(ability: s.Ability) -> str:
    if ability.timing == Timing.WARD:
        return f"Spend it when constructs of yours would be destroyed, and {ability.amount} of them stays in play"
    if ability.borrows:
        return "Banish it in your turn for the trophy effect of the current event"
    opening = _opening(ability)
    opening += f", with at least {ability.energize} energy" * bool(ability.energize)
    opening += f", if {condition(ability.condition)}" if ability.condition else ""
    opening += ", sharing the use above" * (ability.twin < 0)
    if ability.rule:
        return f"{opening}, {_rule(ability)}"
    payments = [_clause(payment) for payment in (ability.price, ability.sacrifice) if payment]
    if ability.timing == Timing.ACTIVATED:
        opening += f", you may {' and '.join(payments)} to" if payments else ", you may"
    elif payments:
        opening += f", {' and '.join(payments)} to"
    spent = f"; it is banished after {ability.uses} use{'s' * (ability.uses > 1)}" * bool(ability.uses)
    return f"{opening}: {_sequence(ability.body)}{spent}"


def _opening(ability: s.Ability) -> str:
    subject, fleeting = ability.subject, ability.tenure == Tenure.THIS_TURN
    if ability.rule:
        place = "in the center row" if ability.tenure == Tenure.IN_ROW else "in play"
        return "For the rest of this turn" if fleeting else f"While this is {place}"
    if subject and ability.timing == Timing.BANISHED:
        return f"When this is banished{origin(subject)}"
    if ability.timing == Timing.LEVEL:
        return f"When you reach {ability.amount} reputation"
    if subject and subject.deed is not None and ability.tenure in (Tenure.TAKEN, Tenure.PLAYED):
        return f"When this is {PAST[subject.deed]}{origin(subject)}{', before the row is refilled' * ability.prompt}"
    if subject and subject.deed is not None:
        what = f"your first {noun(subject, 1)}" if ability.first_only else some(subject, 1)
        deed = f"you {subject.deed.name.lower()}{' or defeat' * subject.or_defeat} {what}{origin(subject)}"
        if not ability.refundable:
            return f"The next time in this turn that {deed}"
        limit = " in a turn" * ability.first_only + ", at most once per turn" * ability.once_per_turn
        return f"{'Later in this turn, when' if fleeting else 'When'} {deed}{limit}"
    if fleeting and not ability.once_per_turn:
        return "Any number of times, later in this turn"
    if fleeting or ability.tenure in (Tenure.TROPHY, Tenure.EVENT_TROPHY):
        return "Once, later in this turn" if fleeting else "In your turn"
    usual = "Once in each of your turns" if ability.once_per_turn else "Any number of times in your turn"
    return MOMENTS.get(ability.timing, usual)


def _rule(ability: s.Ability) -> str:
    subject, faction = (
        ability.subject or s.Cards(),
        listing([each.name.lower() for each in sorted(ability.grants)]) if ability.grants else "",
    )
    first = f"the first {noun(subject, 1)} that you {'play' if faction else 'take'}{origin(subject)} in a turn"
    markup = f"{abs(ability.amount)} {'more' if ability.amount > 0 else 'less'}"
    if ability.exchange:
        given, owed = map(name_of, ability.exchange)
        what = f"costs in {owed}{f' of {noun(subject, 2)}' * bool(ability.subject)}"
        return f"{given} may pay {'any part of its cost' if ability.tenure == Tenure.IN_ROW else what}, one for one"
    if ability.tenure == Tenure.IN_ROW:
        return "it is free" if ability.amount < -MAX_COST else f"it costs {markup}{per(ability.per)}"
    markup += f", but at least {ability.least}" * bool(ability.least)
    every = f"{noun(subject, 2)}{origin(subject)}"
    return {
        Rule.FACTION: f"{every} are also {faction} for you",
        Rule.FACTION_OF_NAMED: f"cards of that name are also {faction} for you",
        Rule.FACTION_OF_FIRST: f"{first} is also {faction}",
        Rule.PRICE: f"{first} costs {markup}" if ability.first_only else f"{every} cost you {markup}",
        Rule.PRICE_BY_HONOR: f"{every} cost you their printed honor if that is less",
        Rule.UNBANISHABLE: f"{every} cannot be banished in your turn",
        Rule.TAME_MONSTERS: "the monsters that you own are heroes, each played for power equal to its cost",
        Rule.DOUBLE_HONOR: "the honor that you gain from other cards is doubled",
        Rule.DOUBLE_PEACEFUL_HONOR: "the honor that you gain from cards other than monsters is doubled",
        Rule.FACTION_OF_SOME: f"{every} are also {faction} for you",
        Rule.DAY: "it is also day in your turn",
        Rule.PHANTOMS: f"you count as controlling {ability.amount} more {faction} constructs".replace("  ", " "),
        Rule.CAPTIVES: f"the monsters that you have in play are {faction} constructs",
        Rule.GEARED_HEROES: f"{every} in your hand and in play are constructs, with their effect once per turn",
        Rule.KEEP: "this goes back to your hand as the turn ends, beside the new cards",
    }[ability.rule]


def _sequence(group: s.Group) -> str:
    return "; then ".join(map(_clause, group.clauses))


def _clause(clause: s.Clause) -> str:
    match clause:
        case s.Group():
            return f"({_sequence(clause)})"
        case s.May(s.Move() | s.Take() | s.Copy() as pick) if (pick.amount or 0) > 1:
            return "you may " + _clause(pick).replace(f" {pick.amount} ", f" up to {pick.amount} ", 1)
        case s.May(body):
            return f"you may {_clause(body)}"
        case s.If(test, body, otherwise):
            return f"if {condition(test)}, {_clause(body)}{_otherwise(otherwise)}"
        case s.Energize(energy, body, otherwise):
            return f"if you had at least {energy} energy as this began, {_clause(body)}{_otherwise(otherwise)}"
        case s.IfDid(attempt, s.Group(()), otherwise) if otherwise:
            return f"{_clause(attempt)}, and if you did not, {_clause(otherwise)}"
        case s.IfDid(attempt, body, otherwise):
            return f"{_clause(attempt)}, and if you did, {_clause(body)}{_otherwise(otherwise)}"
        case s.Unite(body, cards, multi):
            what = f"other {noun(cards, 1)}" if cards else "other hero of this faction"
            times = f"once for each {what} that you play" if multi else f"once, if you play an{what}"
            return f"{times} in this turn, earlier or later, {_clause(body)}"
        case s.While(test, body):
            return f"for as long as {condition(test)}, {_clause(body)}"
        case s.Each(body, Audience.ACTIVE):
            return f'the player whose turn it is does this as their own: "{_clause(body)}"'
        case s.Later(ability):
            return _ability(ability)[0].lower() + _ability(ability)[1:]
        case s.Repeat(times, body):
            return f"{times} times over, {_clause(body)}"
        case s.Choose(branches):
            return "either " + ", or ".join(map(_clause, branches))
        case s.Each(body, audience, most):
            who = f" who controls the most {noun(most, 2)} of all players" if most else ""
            return f'each {AUDIENCES[audience]}{who} does this as their own: "{_clause(body)}"'
    return _picking(clause) if isinstance(clause, s.Pick) else _action(clause)


def _picking(pick: s.Pick) -> str:
    match pick:
        case s.Move(amount, cards, destination, keep, each, chooser, halves):
            every = "half, rounded up, of the" if halves else f"all but {keep} of the" if keep else "all"
            what = f"{every} {noun(cards, 2)}" if amount is None else some(cards, amount)
            return _moving(f"{what}{origin(cards)}", destination) + per(each) + CHOOSERS[chooser]
        case s.Send(pronoun, audience, cards):
            what = (
                f"{some(cards, 1)}{origin(cards)}"
                if cards
                else f"{'this' if pronoun == Pronoun.THIS else 'that'} monster"
            )
            return f"put {what} in {'any player' if audience == Audience.EVERYONE else 'an opponent'}'s discard pile"
        case s.Take(amount, cards, slays=True):
            return f"defeat {some(cards, amount or 0)}{origin(cards)}, paying its cost in power"
        case s.Take(amount, cards, destination, ceiling, paying):
            verbs = ["acquire"] * bool(cards.kinds & s.OWNABLE) + ["defeat"] * (Kind.MONSTER in cards.kinds)
            what = f"all {noun(cards, 2)}" if amount is None else some(cards, amount)
            where = "" if destination == Zone.DISCARD else f", {_to(destination)}"
            price = "at its center row price" if paying else "for free"
            return f"{' or '.join(verbs)} {what}{origin(cards)} {price}{_ceiling(ceiling)}{where}"
        case s.Copy(amount, cards):
            return f"copy the effect of {some(cards, amount)}{origin(cards)}, not one of this card's name"
        case s.Name(cards):
            return f"name {some(cards, 1)}"
        case s.Charge(amount, cards):
            return f"pick {some(cards, amount)} of yours, whose Energize counts as met in this turn"
        case s.Filch(amount):
            return f"take {some(s.Cards(), amount)} that opponents have just discarded into your hand, for good"


def _action(action: s.Action) -> str:
    match action:
        case s.Gain(amount, resource, each, only_for):
            restriction = f", to be spent only on {noun(only_for, 2)}" if only_for else ""
            return f"gain {amount_of(amount, resource)}{per(each)}{restriction}"
        case s.Draw(amount, each):
            return f"draw {some(s.Cards(), amount)}{per(each)}"
        case s.Pay(amount, resource, minus):
            return f"pay {amount_of(amount, resource)}{f' less {count(minus)}' if minus else ''}"
        case s.Discount(amount, cards, each):
            return f"the next {noun(cards, 1)} that you take{origin(cards)} this turn costs {amount} less{per(each)}"
        case s.MoveThis(destination):
            return _moving("this card", destination)
        case s.MoveIt(destination):
            return _moving("that card", destination)
        case s.Rob(amount, resource, audience):
            richest = "the opponent with the most, if that is more than yours"
            whom = {Audience.RICHEST: richest, Audience.EVERYONE: "each opponent"}.get(audience, "an opponent")
            return f"take up to {amount} {name_of(resource)} tokens from {whom}"
        case s.Transform(into, destination, acquires):
            return (
                f'replace this card for good with "{into.name}", {"and acquire that" if acquires else _to(destination)}'
            )
        case s.Adopt(pronoun, faction):
            which = "this" if pronoun == Pronoun.THIS else "that"
            return f"{which} card counts as played with the faction {faction.name.lower()}"
        case s.Plain(Op.FEIGN, faction):
            return f"count as having played a hero of the faction {Faction(faction).name.lower()}"
        case s.Plain(Op.SHUFFLE, amount):
            return f"shuffle {'your discard pile into ' * amount}your deck"
        case s.Plain(op, amount):
            return STEPS[op].format(amount=amount, cards=some(s.Cards(), amount), s="s" * (amount != 1))
        case s.Reveal(zone):
            return "reveal the top of your deck" if zone == Zone.DECK else "look at the first card of the latest refill"
        case s.AddToPool(amount, each):
            return f"add {amount} honor to the pool{per(each)}, unless it is empty"
    assert isinstance(action, s.Taking)
    return _taking(action)


def _taking(action: s.Taking) -> str:
    match action:
        case s.TakeTop(Zone.DREAM_DECK):
            return "acquire the top of the dream deck for free"
        case s.TakeTop(_, heroes_to):
            return f"acquire or defeat the top of the center deck for free, a hero going {_to(heroes_to)}"
        case s.Rally(cards, true):
            unless = ", unless a treasure was dealt first" * true
            return f"if the card that refills its slot is {some(cards, 1)}, take that for free{unless}"
        case s.Recruit(into, destination):
            return f'acquire the set-aside "{into.name}" {_to(destination)}'
        case s.Claim(temple):
            return f'take control of "{temple.name}"' if temple else "take control of this temple"


def _ceiling(ceiling: s.Ceiling | None) -> str:
    if ceiling is None:
        return ""
    measure, plus = "printed honor" if ceiling.by_honor else "cost", f" plus {ceiling.plus}" * bool(ceiling.plus)
    return f", its {measure} at most {count(ceiling.count)}{plus}"


def _otherwise(clause: s.Clause | None) -> str:
    return f", and otherwise {_clause(clause)}" if clause else ""


def _moving(what: str, destination: Zone) -> str:
    return f"banish {what}" if destination == Zone.VOID else f"move {what} {_to(destination)}"


def _to(zone: Zone) -> str:
    return {Zone.PLAY: "into play", Zone.UNDER: "under this", Zone.HOARD: "to another slot"}.get(
        zone
    ) or f"to {PLACES[zone]}"
