"""Reads an effect back in plain English, spelling out what the language leaves implicit."""

from simcore.ascension.effects import syntax as s
from simcore.ascension.kernel.codes import Kind, Resource, Timing, Verb, Zone
from simcore.problems import listing

PLACES = {
    Zone.HAND: "your hand",
    Zone.DISCARD: "your discard pile",
    Zone.PLAYED: "your played cards",
    Zone.PLAY: "play",
    Zone.DECK: "the top of your deck",
    Zone.ROW: "the center row",
    Zone.SUPPLY: "the supply",
}
PAST = {Verb.PLAY: "played", Verb.ACQUIRE: "acquired", Verb.DEFEAT: "defeated", Verb.BANISH: "banished"}
PLURALS = {"hero": "heroes"}


def read_back(effect: s.Effect, kind: Kind) -> str:
    sentences = ["It cannot be banished from the center row."] if effect.unbanishable else []
    if effect.on_play.clauses:
        opening = "Reward" if kind == Kind.MONSTER else "When played"
        sentences.append(f"{opening}: {_sequence(effect.on_play)}.")
    sentences += map(_ability, effect.abilities)
    return " ".join(sentences) or "It has no effect."


def _ability(ability: s.Ability) -> str:
    if ability.subject and ability.grants:
        return f"While this is in play, {_noun(ability.subject, 2)} are also {ability.grants.name.lower()} for you."
    if ability.subject and ability.subject.deed is not None:
        noun = f"your first {_noun(ability.subject, 1)}" if ability.first_only else _some(ability.subject, 1)
        opening = f"When you {ability.subject.deed.name.lower()} {noun}{_origin(ability.subject)}"
        opening += " in a turn" * ability.first_only + ", at most once per turn" * ability.once_per_turn
    else:
        opening = "Once in each of your turns" if ability.once_per_turn else "Any number of times in your turn"
    if ability.condition:
        opening += f", if {_test(ability.condition)}"
    payments = [_clause(payment) for payment in (ability.price, ability.sacrifice) if payment]
    if ability.timing == Timing.ACTIVATED:
        opening += f", you may {' and '.join(payments)} to" if payments else ", you may"
    return f"{opening}: {_sequence(ability.body)}."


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
            return f"if {_test(test)}, {_clause(body)}{_otherwise(otherwise)}"
        case s.IfDid(attempt, body, otherwise):
            return f"{_clause(attempt)}, and if you did, {_clause(body)}{_otherwise(otherwise)}"
        case s.Choose(branches):
            return "either " + ", or ".join(map(_clause, branches))
        case s.EachOpponent(body):
            return f'each opponent does this as their own: "{_clause(body)}"'
    return _action(clause)


def _action(action: s.Action) -> str:
    match action:
        case s.Gain(amount, resource, per, only_for):
            restriction = f", to be spent only on {_noun(only_for, 2)}" if only_for else ""
            return f"gain {amount_of(amount, resource)}{_per(per)}{restriction}"
        case s.Draw(amount, per):
            return f"draw {_some(s.Cards(), amount)}{_per(per)}"
        case s.Pay(amount, resource):
            return f"pay {amount_of(amount, resource)}"
        case s.Discount(amount, cards):
            return f"the next {_noun(cards, 1)} that you take{_origin(cards)} this turn costs {amount} less"
        case s.Move(amount, cards, destination, keep):
            every = f"all but {keep} of the" if keep else "all"
            what = f"{every} {_noun(cards, 2)}" if amount is None else _some(cards, amount)
            return _moving(f"{what}{_origin(cards)}", destination)
        case s.MoveThis(destination):
            return _moving("this card", destination)
        case s.MoveIt(destination):
            return _moving("that card", destination)
        case s.Take(amount, cards, destination):
            verbs = ["acquire"] * bool(cards.kinds & s.OWNABLE) + ["defeat"] * (Kind.MONSTER in cards.kinds)
            where = "" if destination == Zone.DISCARD else f", {_to(destination)}"
            return f"{' or '.join(verbs)} {_some(cards, amount)}{_origin(cards)} for free{where}"
        case s.Copy(amount, cards):
            return f"copy the effect of {_some(cards, amount)}{_origin(cards)}, not one of this card's name"
        case s.Steal(amount):
            return f"take {_some(s.Cards(), amount)} at random from each opponent's hand into yours, for good"
        case s.ExtraTurn():
            return "take an extra turn after this one"


def amount_of(amount: int, resource: Resource) -> str:
    return f"{amount} {'rune' if (resource, amount) == (Resource.RUNES, 1) else resource.name.lower()}"


def _otherwise(clause: s.Clause | None) -> str:
    return f", and otherwise {_clause(clause)}" if clause else ""


def _moving(what: str, destination: Zone) -> str:
    return f"banish {what}" if destination == Zone.VOID else f"move {what} {_to(destination)}"


def _to(zone: Zone) -> str:
    return "into play" if zone == Zone.PLAY else f"to {PLACES[zone]}"


def _places(cards: s.Cards) -> str:
    return listing([PLACES[zone] for zone in sorted(cards.zones)], "or")


def _origin(cards: s.Cards) -> str:
    return f" from {_places(cards)}" if cards.zones else ""


def _whereabouts(cards: s.Cards) -> str:
    if cards.deed is not None:
        return f"that you have {PAST[cards.deed]}{_origin(cards)} so far this turn"
    return "that you control" if cards.zones == {Zone.PLAY} else f"in {_places(cards)}"


def _per(cards: s.Cards | None) -> str:
    if cards is None:
        return ""
    noun = f"different faction among the {_noun(cards, 2)}" if cards.by_faction else _noun(cards, 1)
    return f" for each {noun} {_whereabouts(cards)}"


def _test(test: s.Test) -> str:
    bound, number = ("at least", test.at_least) if test.at_most is None else ("at most", test.at_most)
    verb = "is" if number == 1 else "are"
    return f"there {verb} {bound} {_some(test.cards, number)} {_whereabouts(test.cards)}"


def _some(cards: s.Cards, number: int) -> str:
    return f"{number} {_noun(cards, number)}"


def _noun(cards: s.Cards, number: int) -> str:
    any_kind = cards.name or cards.kinds == s.ANY_KIND
    kinds = ["card"] if any_kind else [kind.name.lower() for kind in sorted(cards.kinds)]
    words = [
        "other" * cards.other,
        " or ".join(faction.name.lower() for faction in sorted(cards.factions)),
        " or ".join(kind if number == 1 else PLURALS.get(kind, kind + "s") for kind in kinds),
        f'named "{cards.name}"' if cards.name else "",
        f"costing {cards.lowest_cost} or more" if cards.lowest_cost else "",
        f"costing {cards.highest_cost} or less" if cards.highest_cost is not None else "",
    ]
    return " ".join(filter(None, words))
