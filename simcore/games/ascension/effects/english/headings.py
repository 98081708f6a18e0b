"""When an ability works, and what a standing rule changes."""

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.english.phrases import PAST, name_of, noun, origin, per, some
from simcore.games.ascension.rules.instructions import Rule, Tenure, Timing
from simcore.games.ascension.rules.limits import MAX_COST
from simcore.problems import listing

MOMENTS = {
    Timing.FORCED: "As soon as you can in your turn",
    Timing.TURN_START: "At the start of your turn",
    Timing.TURN_END: "At the end of your turn, after drawing",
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
