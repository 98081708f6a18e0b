"""A card's abilities and clauses, as sentences."""

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.english.actions import acting, picking
from simcore.games.ascension.effects.english.headings import opening_of, rule_of
from simcore.games.ascension.effects.english.phrases import condition, noun, per
from simcore.games.ascension.rules.codes import Kind, Tag
from simcore.games.ascension.rules.instructions import Audience, Tenure, Timing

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
