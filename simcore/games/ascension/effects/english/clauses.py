"""Clauses as sentences, in the freest of three styles or in one that leaves no doubt."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.english.actions import CHOOSERS, PLAYERS, acting, gained
from simcore.games.ascension.effects.english.headings import moment_of, rule_of, tenure_of, trigger_of
from simcore.games.ascension.effects.english.phrases import condition, more_or_fewer, noun, state_of
from simcore.games.ascension.effects.grammar.conditions import HONOR
from simcore.games.ascension.effects.grammar.headings import as_payment
from simcore.games.ascension.effects.grammar.mechanics import KEEP
from simcore.games.ascension.effects.syntax import Ability, Clause
from simcore.games.ascension.rules.codes import Kind, Resource
from simcore.games.ascension.rules.instructions import Chooser, Margin, Tenure, Timing

NOT_GAINED = (Resource.POOL, Resource.CARD_COUNTER)
OF_YOUR_CHOICE = r" of your choice\1"


class Style(IntEnum):
    PRINTED = 0
    BRACKETED = 1  # what a clause governs is in brackets if it is more than one thing
    TERSE = 2  # and every governing word ends in a colon


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


@dataclass(frozen=True)
class Writer:
    kind: Kind
    style: Style = Style.PRINTED

    def sentences(self, clauses: Sequence[Clause]) -> str:
        texts = [self._gains(run) for run in self._runs(clauses)]
        if self.style != Style.PRINTED:
            return "; ".join(texts)
        return ". ".join([*texts[:1], *map(capitalised, texts[1:])])

    def _runs(self, clauses: Sequence[Clause]) -> list[list[Clause]]:
        """Plain gains that follow each other are told as one."""
        runs: list[list[Clause]] = []
        for clause in clauses:
            if runs and self.style == Style.PRINTED and _is_plain_gain(clause) and _is_plain_gain(runs[-1][-1]):
                runs[-1].append(clause)
            else:
                runs.append([clause])
        return runs

    def _gains(self, run: Sequence[Clause]) -> str:
        gains = [gained(clause) for clause in run if isinstance(clause, s.Gain)]
        return self.clause(run[0]) if len(run) == 1 else f"gain {', '.join(gains[:-1])} and {gains[-1]}"

    def body(self, clause: Clause) -> str:
        """What a clause governs, to the end of its sentence."""
        *first, last = parts = s.sequence(clause) or (s.Group(),)
        if self.style == Style.PRINTED and all(isinstance(each, s.Action) for each in first):
            texts = [self._gains(run) for run in self._runs(parts)] if clause != s.Group() else [self.clause(last)]
            return (" and " if len(texts) == 2 and isinstance(last, s.Gain | s.Draw) else ", then ").join(texts)
        if self.style == Style.PRINTED:
            return self.sentences(parts)
        return self.part(clause)

    def part(self, clause: Clause) -> str:
        """One that nothing after it can be taken to be a part of."""
        if isinstance(clause, s.Action) or clause == s.Group():
            return self.clause(clause)
        return f"({self.sentences(s.sequence(clause))})"

    def _opened(self, words: str, body: Clause, keyword: bool = False) -> str:
        colon = keyword or self.style == Style.TERSE
        text = self.body(body)
        text = f"({text})" if self.style == Style.BRACKETED and text[0] != "(" else text
        return f"{words}: {capitalised(text) if self.style == Style.PRINTED else text}" if colon else f"{words}, {text}"

    def _sequel(self, words: str, body: Clause | None) -> str:
        if body is None:
            return ""
        if self.style == Style.PRINTED:
            return f". {capitalised(self._opened(words.replace('did', 'do'), body))}"
        return f"; {self._opened(words.replace('did', 'did' if self.style == Style.TERSE else 'do'), body)}"

    def clause(self, clause: Clause) -> str:
        match clause:
            case s.Group():
                return self.part(clause) if clause.clauses else "put it back"
            case s.May(body):
                return self._optional(body)
            case s.If(test, body, otherwise):
                state = state_of(test)
                return self._opened(state or f"if {condition(test)}", body, bool(state)) + self._sequel(
                    "otherwise", otherwise
                )
            case s.Energize(energy, body, otherwise):
                return self._opened(f"Energize {energy}", body, True) + self._sequel("otherwise", otherwise)
            case s.IfDid(attempt, body, otherwise):
                opening = (
                    self.clause(attempt)
                    if self.style == Style.PRINTED or (isinstance(attempt, s.May) and self.style == Style.BRACKETED)
                    else self.part(attempt)
                )
                did = self._sequel("if you did", None if body == s.Group() and otherwise else body)
                return opening + did + self._sequel("if you did not", otherwise)
            case s.Unite(body, cards, multi):
                return self._opened(f"{'Multi-' * multi}Unite{f' with {noun(cards, 2)}' if cards else ''}", body, True)
            case s.While(test, body):
                return self._opened(f"as long as {condition(test)}", body, True)
            case s.Repeat(times, body):
                return self._opened(f"{times} times", body)
            case s.Choose(branches, template):
                return self._opened("choose a faction", template, True) if template else self._choice(branches)
            case s.Each():
                return self._each(clause)
            case s.Later(ability):
                return "keep this for your next turn" if clause == KEEP else self._later(ability)
        return acting(clause, self.kind, self.style == Style.PRINTED)

    def _optional(self, body: Clause) -> str:
        amount, counted = getattr(body, "amount", 1), getattr(body, "per", None)
        if s.asks_for_cards(body) and (amount > 1 or counted):
            return f"you may {acting(body, self.kind, False, up_to=True)}" if amount else f"may {self.part(body)}"
        first, *rest = s.sequence(body) or (body,)
        if self.style == Style.PRINTED and _starts_with_a_verb(rest) and _is_payment(first):
            return f"you may {self._payment(first)} to {self.body(s.group(*rest))}"
        if isinstance(body, s.Group) and len(body.clauses) == 1:
            return f"you may {self.clause(first)}"
        return f"{'you ' * (self.style != Style.TERSE)}may {self.body(body)}"

    def _payment(self, payment: Clause) -> str:
        return self.clause(payment).replace("spend ", "remove ", 1)

    def _choice(self, branches: Sequence[Clause]) -> str:
        if self.style != Style.PRINTED:
            return f"choose one: {' / '.join(map(self.part, branches))}"
        texts = [
            self.body(branch) if isinstance(branch, s.Action) or self._is_listed(branch) else self.part(branch)
            for branch in branches
        ]
        return f"choose one: {capitalised(', or '.join(texts))}"

    def _is_listed(self, clause: Clause) -> bool:
        return all(isinstance(each, s.Gain | s.Draw) for each in s.sequence(clause)) and "then" not in self.body(clause)

    def _each(self, each: s.Each) -> str:
        who = PLAYERS[each.audience]
        who += "" if each.most is None else f" with the most {'Honor' if each.most == HONOR else noun(each.most, 2)}"
        if isinstance(each.body, s.If) and each.body.test.cards.margin == Margin.OVER_ACTIVE:
            who, each = f"{who} with {more_or_fewer(each.body.test)} than you", replace(each, body=each.body.body)
        text = self._in_third_person(each.body) if self.style == Style.PRINTED else None
        if text is None:
            return self._opened(who, each.body, True)
        if (picked := re.fullmatch(rf"must (destroy .*?){CHOOSERS[Chooser.ACTIVE_PLAYER]}", text)) and not each.most:
            return f"{picked[1].replace(' they control', '')} controlled by {who}"
        return f"{who} {re.sub(f'( they control)?{CHOOSERS[Chooser.ACTIVE_PLAYER]}', OF_YOUR_CHOICE, text)}"

    def _in_third_person(self, body: Clause) -> str | None:
        match body:
            case s.IfDid(s.May(s.Group([payment]) | payment), s.Group([]), penalty) if isinstance(penalty, s.Action):
                text = f"must {self.clause(penalty)} unless you {self._payment(payment)}"
            case s.May(inner) | inner if all(isinstance(part, s.Action) for part in s.sequence(inner)):
                text = self.body(body).removeprefix("you ") if inner is not body else f"must {self.body(body)}"
            case _:
                return None
        text = re.sub(r"\byou\b", "they", re.sub(r"\byour\b", "their", text))
        return re.sub(r"^(must destroy (?:an?|all|\d+) (?:[\w-]+ )?Constructs?)\b(?! they)", r"\1 they control", text)

    def _later(self, ability: Ability) -> str:
        body, subject = s.group(*ability.body.clauses), ability.subject
        if ability.rule:
            return f"{rule_of(ability)} this turn" if self.style == Style.PRINTED else f"this turn: {rule_of(ability)}"
        if ability.timing in (Timing.TURN_START, Timing.TURN_END):
            starts = ability.timing == Timing.TURN_START
            return self._opened("at the start of your next turn" if starts else "at the end of this turn", body)
        if subject and not ability.refundable:
            return self._opened(f"the next time{trigger_of(ability, subject).removeprefix('when')} this turn", body)
        terms = self._terms(ability)
        if subject and not (terms or ability.once_per_turn or ability.first_only):
            return self._opened(f"{trigger_of(ability, subject)} this turn", body)
        moment = [trigger_of(ability, subject)] if subject else ["activate"] * (not ability.once_per_turn)
        return self._opened(
            ", ".join(["once this turn" if ability.once_per_turn else "this turn", *moment, *terms]), body, True
        )

    def _terms(self, ability: Ability) -> list[str]:
        uses = ability.uses and ability.tenure != Tenure.TROPHY
        return [
            *[f"Energize {ability.energize}"] * bool(ability.energize),
            *[f"{ability.uses} uses"] * bool(uses),
            *([f"if {condition(ability.condition)}"] if ability.condition else []),
            *(self._payment(each) for each in (ability.price, ability.sacrifice) if each),
        ]

    def ability(self, ability: Ability, in_one_sentence: bool) -> str:
        """In one sentence, its condition and payments follow the heading. Or else they are in it, before a colon."""
        moment, once = moment_of(ability), ability.once_per_turn and ability.timing != Timing.FORCED
        pieces = [*["once per turn"] * once, *filter(None, [moment])] or ["during your turn"]
        body = self.sentences(ability.body.clauses) or "put it back"
        awkward = (ability.price or ability.sacrifice) and not _starts_with_a_verb(ability.body.clauses)
        if not in_one_sentence or awkward or ability.uses or ability.tenure == Tenure.EVENT_TROPHY:
            text = capitalised(body) if self.style == Style.PRINTED else body
            return f"{tenure_of(ability, self.kind)}{', '.join(pieces + self._terms(ability))}: {text}"
        payments = [self._payment(each) for each in (ability.price, ability.sacrifice) if each]
        payments += ["banish this"] * (ability.tenure == Tenure.TROPHY)
        if payments or ability.condition:
            body = self.body(s.group(*ability.body.clauses))
        body = f"you may {' and '.join(payments)} to {body}" if payments else body
        body = f"if {condition(ability.condition)}, {body}" if ability.condition else body
        threshold = f"Energize {ability.energize}: " * bool(ability.energize)
        if ability.tenure == Tenure.TROPHY:
            return f"{threshold}{', '.join(pieces)}: {body}"
        return f"{tenure_of(ability, self.kind)}{threshold}{', '.join(pieces)}, {body}"


def _is_plain_gain(clause: Clause) -> bool:
    return isinstance(clause, s.Gain) and not (clause.per or clause.only_for) and clause.resource not in NOT_GAINED


def _is_payment(clause: Clause) -> bool:
    return isinstance(clause, s.Name) or (as_payment(clause) is not None and not getattr(clause, "partial", False))


def _starts_with_a_verb(clauses: Sequence[Clause]) -> bool:
    return bool(clauses) and isinstance(clauses[0], s.Action | s.Choose) and not isinstance(clauses[0], s.Discount)
