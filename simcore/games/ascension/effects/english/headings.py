"""The headings of abilities, and standing rules."""

from dataclasses import replace

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.english.phrases import (
    condition,
    deed_of,
    faction_of,
    name_of,
    noun,
    per,
    some,
    turns,
    where,
)
from simcore.games.ascension.effects.syntax import Ability, Cards
from simcore.games.ascension.rules.codes import Kind, Verb, Zone
from simcore.games.ascension.rules.instructions import Destroyer, Rule, Tally, Tenure, Timing
from simcore.games.ascension.rules.limits import MAX_COST

TENURES = {
    Tenure.ONGOING_TROPHY: "ongoing Trophy:",
    Tenure.REST_OF_GAME: "for the rest of the game,",
    Tenure.IN_DISCARD: "while this is in your discard pile,",
    Tenure.IN_HAND: "while this is in your hand,",
    Tenure.IN_ROW: "while this is in the center row,",
}
MOMENTS = {
    Timing.FORCED: "at once",
    Timing.TURN_START: "at the start of your turn",
    Timing.TURN_END: "at the end of your turn",
}
DESTROYERS = {Destroyer.OPPONENTS: "opponents", Destroyer.MONSTERS: "Monsters"}
TROPHIES = {Tenure.TROPHY: "Trophy", Tenure.EVENT_TROPHY: "event Trophy"}


def tenure_of(ability: Ability, kind: Kind) -> str:
    tenure = TENURES.get(ability.tenure, "").replace(
        "the center row", "your dreamscape" if kind == Kind.VISION else "the center row"
    )
    return f"{tenure} " * bool(tenure)


def trigger_of(ability: Ability, subject: Cards) -> str:
    deed = f"you {deed_of(subject)} {some(subject, 1)}{where(subject, 'from')}"
    return f"the first time {deed} each turn" if ability.first_only else f"when {deed}"


def moment_of(ability: Ability) -> str:
    """Empty for an ability that is activated."""
    subject = ability.subject
    if ability.timing == Timing.LEVEL:
        return f"at {ability.amount} Reputation"
    if subject is None:
        return TROPHIES.get(ability.tenure) or MOMENTS.get(ability.timing, "")
    if ability.timing == Timing.LEAVING:
        anywhere = Zone.WHOLE_DECK in subject.zones
        return f"when this is {deed_of(subject, True)}{' from anywhere' if anywhere else where(subject, 'from')}"
    if ability.tenure in (Tenure.TAKEN, Tenure.PLAYED):
        origin = " from your hand" if ability.tenure == Tenure.PLAYED else where(subject, "from")
        return f"when you {deed_of(subject)} this{origin}"
    return trigger_of(ability, subject) + (f" or if {condition(ability.alternative)}" if ability.alternative else "")


def rule_of(ability: Ability) -> str:
    subject, may = ability.subject or Cards(), "may " * ability.optional
    every, markup = noun(subject, 2), f"{abs(ability.amount)} {'more' if ability.amount > 0 else 'less'}"
    granted = "all factions" if s.EVERY_FACTION in ability.grants else faction_of(ability.grants)
    if ability.exchange:
        given, owed = map(name_of, ability.exchange)
        only = f" on {every}{where(subject)}" * bool(ability.subject)
        return (
            f"{given} may pay for this" if ability.tenure == Tenure.IN_ROW else f"you may spend {given} as {owed}{only}"
        )
    match ability.rule:
        case Rule.PRICE if ability.subject is None:
            return "this is free" if ability.amount < -MAX_COST else f"this costs {markup}{per(ability.per)}"
        case Rule.PRICE if ability.by_honor:
            return f"{noun(subject, 2, s.OWNABLE)}{where(subject, 'in', s.MARKET)} may cost their Honor"
        case Rule.PRICE if ability.first_only:
            deed = f"{deed_of(subject)}{where(subject, 'from', s.MARKET)}"
            return f"the first {noun(subject, 1)} you {deed} each turn costs {markup}"
        case Rule.PRICE:
            least = f", to a minimum of {ability.least}" * bool(ability.least)
            return f"{every}{where(subject, 'in', s.MARKET)} cost {markup}{least}"
        case Rule.FACTION if subject.named or ability.first_only:
            which = "the named card" if subject.named else f"the first {noun(subject, 1)} you play each turn"
            return f"{which} counts as {granted}"
        case Rule.FACTION:
            return f"{every} {may}also count as {granted}"
        case Rule.KIND:
            place = " in play" if subject.zones == s.IN_PLAY else " you own"
            return (
                f"{every}{place} count as {granted}{' ' * bool(granted)}{noun(Cards(frozenset({ability.becomes})), 2)}"
            )
        case Rule.BAN if subject.deed == Verb.BANISH:
            return f"{every} cannot be banished from the center row"
        case Rule.BAN if subject.deed == Verb.DISCARD:
            which = "this" if subject.named else f"your {every}"
            by = " or ".join(words for destroyer, words in DESTROYERS.items() if ability.amount >> destroyer & 1)
            return f"{which} cannot be destroyed{f' by {by}' * bool(by)}"
        case Rule.BAN:
            return f"you cannot {deed_of(subject)} {every}{where(subject, 'from')}"
        case Rule.HONOR:
            return f"Honor from {every} is doubled"
        case Rule.COUNT if subject.tally != Tally.CARDS:
            return f"it {'may also be' if may else 'is also'} {subject.tally.name.lower()}"
    constructs = noun(replace(subject, factions=ability.grants), ability.amount)
    return f"you count as controlling {ability.amount} more {constructs}"


def standing_of(ability: Ability, kind: Kind) -> str:
    ability = replace(ability, tenure=Tenure.IN_PLAY) if ability.rule == Rule.PRICE and not ability.subject else ability
    test, threshold = ability.condition, f"Energize {ability.energize}: " * bool(ability.energize)
    if test and test.cards.tally == Tally.TURN and not test.further:
        return f"{tenure_of(ability, kind)}{threshold}{rule_of(ability)} {turns(test)}"
    return f"{tenure_of(ability, kind)}{threshold}{f'if {condition(test)}, ' if test else ''}{rule_of(ability)}"
