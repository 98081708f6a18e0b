"""Clauses that govern others, and whole effects."""

from dataclasses import dataclass, replace
from typing import Any

from lark import v_args

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.building.headings import Settings
from simcore.games.ascension.effects.building.keywords import spelt_out, with_faction
from simcore.games.ascension.effects.building.standing import ALL_FACTIONS, StandingBuilder, standing
from simcore.games.ascension.effects.building.words import Zones, deeds
from simcore.games.ascension.effects.syntax import Ability, Cards, Clause, Test
from simcore.games.ascension.rules.codes import Resource, Tag, Verb
from simcore.games.ascension.rules.instructions import Audience, Rule, Tally, Tenure
from simcore.inputs.language import EffectError


@dataclass(frozen=True)
class Sequel:
    """An "if you did", "if you did not" or "otherwise", until it is joined to the clause before it."""

    words: str
    body: Clause


@dataclass(frozen=True)
class Headed:
    """A heading and its first clause. It opens an ability, or names one of the effect's own bodies."""

    heading: Ability | str
    clause: Clause


def join(clauses: list[Clause | Sequel]) -> s.Group:
    joined: list[Clause] = []
    for clause in clauses:
        last = joined[-1] if joined else None
        if not isinstance(clause, Sequel):
            joined.append(clause)
        elif last and clause.words == "if you did":
            joined[-1] = s.IfDid(last, clause.body)
        elif (
            isinstance(last, s.IfDid if clause.words == "if you did not" else s.If | s.IfDid | s.Energize)
            and not last.otherwise
        ):
            joined[-1] = replace(last, otherwise=clause.body)
        elif last and clause.words == "if you did not":
            joined[-1] = s.IfDid(last, s.Group(), clause.body)
        else:
            needed = 'an "if"' if clause.words == "otherwise" else "another clause"
            raise EffectError(f'"{clause.words}" must come straight after {needed}')
    return s.Group(tuple(joined))


def alone(clause: Clause | Sequel) -> Clause:
    return join([clause]).clauses[0]


def for_the_turn(ability: Ability, body: Clause | None = None) -> Clause:
    clauses = () if body is None else body.clauses if isinstance(body, s.Group) else (alone(body),)
    return s.Later(replace(ability, tenure=Tenure.THIS_TURN, body=s.Group(clauses)))


@v_args(inline=True)
class TreeBuilder(StandingBuilder):
    def start(self, *items: Any) -> s.Effect:
        """A heading governs the clauses up to the next one."""
        bodies: dict[str, list[Clause | Sequel]] = {"on_play": [], "fate": []}
        clauses: list[Clause | Sequel] | None = bodies["on_play"]
        abilities: list[tuple[Ability, list[Clause | Sequel]]] = []
        marks: Settings = {"tags": frozenset(item for item in items if isinstance(item, Tag))}
        for item in items:
            if isinstance(item, Headed):
                clauses = bodies[item.heading] if isinstance(item.heading, str) else []
                clauses.append(item.clause)
                abilities += [] if isinstance(item.heading, str) else [(item.heading, clauses)]
            elif isinstance(item, Ability):
                clauses = None
                abilities.append((item, []))
            elif isinstance(item, dict | Tag):
                marks |= item if isinstance(item, dict) else {}
            elif clauses is None:
                raise EffectError('what follows an "always" needs a heading, such as "when played:"')
            else:
                clauses.append(item)
        finished = tuple(replace(ability, body=join(body)) for ability, body in abilities)
        effect = s.Effect(join(bodies["on_play"]), finished, fate=join(bodies["fate"]), **marks)
        if with_faction(effect, min(ALL_FACTIONS)) != effect:
            raise EffectError('"chosen" needs a "choose a faction:" before it')
        return spelt_out(effect)

    def headed(self, heading: Ability | str, clause: Clause) -> Headed:
        return Headed(heading, clause)

    def on_play(self) -> str:
        return "on_play"

    def fate(self) -> str:
        return "fate"

    # Marks, which stand alone.

    def unbanishable(self) -> Settings:
        return {"unbanishable": True}

    def uncopyable(self) -> Settings:
        return {"uncopyable": True}

    def new_event(self) -> Settings:
        return {"new_event": True}

    def keyword(self, word: str) -> Tag:
        return self.tag(word)

    def dual_cost(self, power: int) -> Settings:
        return {"power_cost": power}

    def weight(self, constructs: int) -> Settings:
        return {"weight": constructs}

    def worth(self, amount: int, cards: Cards) -> Settings:
        if cards != Cards(cards.kinds, cards.factions):
            raise EffectError("the cards owned are counted by kind and faction only")
        return {"worth": s.Gain(amount, Resource.HONOR, replace(cards, tally=Tally.OWNED))}

    # Clauses.

    def condition(self, test: Test, body: Clause) -> Clause:
        return s.If(test, alone(body))

    def if_did(self, body: Clause) -> Sequel:
        return Sequel("if you did", alone(body))

    def if_not(self, body: Clause) -> Sequel:
        return Sequel("if you did not", alone(body))

    def otherwise(self, body: Clause) -> Sequel:
        return Sequel("otherwise", alone(body))

    def energize(self, energy: int, body: Clause) -> Clause:
        return s.Energize(energy, alone(body))

    def unite(self, cards: Cards | None, body: Clause) -> s.Unite:
        return s.Unite(alone(body), cards and deeds(cards, Verb.PLAY, None))

    def multi_unite(self, cards: Cards | None, body: Clause) -> Clause:
        return replace(self.unite(cards, body), multi=True)

    def as_long_as(self, test: Test, body: Clause) -> Clause:
        return s.While(test, alone(body))

    def active_player(self, body: Clause) -> Clause:
        return s.Each(alone(body), Audience.ACTIVE)

    def choose_faction(self, body: Clause) -> Clause:
        branches = tuple(with_faction(alone(body), faction) for faction in sorted(ALL_FACTIONS))
        if branches[0] == body:
            raise EffectError('"choose a faction" needs the word "chosen" in its clause')
        return s.Choose(branches)

    def keep(self) -> Clause:
        return for_the_turn(standing(Rule.KEEP))

    def each(self, audience: Audience, most: Cards | None, body: Clause) -> Clause:
        return s.Each(alone(body), audience, most and self.count_control(most))

    def repeat(self, times: int, body: Clause) -> Clause:
        return s.Repeat(times, alone(body))

    def choose(self, *branches: Clause) -> Clause:
        return s.Choose(branches)

    def standing_this_turn(self, ability: Ability) -> Clause:
        return for_the_turn(ability)

    def later(self, *parts: Any) -> Clause:
        *heading, body = parts
        # A trigger that follows "once this turn" takes the heading over, so it comes before any proviso.
        heading[1:] = sorted(heading[1:], key=lambda part: not isinstance(part, Ability))
        return for_the_turn(self.heading(*heading), body)

    def next_time(self, verb: Verb | None, cards: Cards, zones: Zones | None, body: Clause) -> Clause:
        return for_the_turn(replace(self.trigger(verb, cards, zones), once_per_turn=True, refundable=False), body)

    def may(self, body: Clause) -> Clause:
        return s.May(body)

    def group(self, *clauses: Clause | Sequel) -> Clause:
        group = join(list(clauses))
        return group.clauses[0] if len(group.clauses) == 1 else group
