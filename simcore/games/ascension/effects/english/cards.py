"""A card's abilities as sentences: when each works, and its clauses."""

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.english.actions import acting, picking
from simcore.games.ascension.effects.english.phrases import PAST, condition, name_of, noun, origin, per, some
from simcore.games.ascension.rules.codes import Kind, Tag
from simcore.games.ascension.rules.instructions import Audience, Rule, Tenure, Timing
from simcore.games.ascension.rules.limits import MAX_COST
from simcore.problems import listing

MOMENTS = {
    Timing.FORCED: "As soon as you can in your turn",
    Timing.TURN_START: "At the start of your turn",
    Timing.TURN_END: "At the end of your turn, after drawing",
}
AUDIENCES = {Audience.OPPONENTS: "opponent", Audience.OTHERS: "other player", Audience.EVERYONE: "player"}
TENURES = {
    Tenure.TROPHY: "Trophy. ",
    Tenure.ONGOING_TROPHY: "Ongoing trophy. ",
    Tenure.REST_OF_GAME: "It stays in front of you for the rest of the game. ",
    Tenure.IN_DISCARD: "It works from your discard pile. ",
    Tenure.IN_HAND: "It works from your hand. ",
    Tenure.EVENT_TROPHY: "Event trophy. ",
}
HOLDERS = {
    Kind.EVENT: "While it is the current event, it is in play for every player.",
    Kind.TEMPLE: "Every player has its abilities, and it scores for whoever holds it.",
}


def opening_of(ability: s.Ability) -> str:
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


def rule_of(ability: s.Ability) -> str:
    subject = ability.subject or s.Cards()
    faction = listing([each.name.lower() for each in sorted(ability.grants)]) if ability.grants else ""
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
    opening = opening_of(ability)
    opening += f", with at least {ability.energize} energy" * bool(ability.energize)
    opening += f", if {condition(ability.condition)}" if ability.condition else ""
    opening += ", sharing the use above" * (ability.twin < 0)
    if ability.rule:
        return f"{opening}, {rule_of(ability)}"
    payments = [_clause(payment) for payment in (ability.price, ability.sacrifice) if payment]
    if ability.timing == Timing.ACTIVATED:
        opening += f", you may {' and '.join(payments)} to" if payments else ", you may"
    elif payments:
        opening += f", {' and '.join(payments)} to"
    spent = f"; it is banished after {ability.uses} use{'s' * (ability.uses > 1)}" * bool(ability.uses)
    return f"{opening}: {_sequence(ability.body)}{spent}"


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
    return picking(clause) if isinstance(clause, s.Pick) else acting(clause)


def _otherwise(clause: s.Clause | None) -> str:
    return f", and otherwise {_clause(clause)}" if clause else ""
