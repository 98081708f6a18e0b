"""One language for effects, requirements and cards, terse or as printed. `parser.py` says what may stand where."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from simcore.games.giants.effects.syntax import HERE, Boost, Clause, Count, Item, Test
from simcore.games.giants.rules.codes import Bonus, Counted, Deck, Op, Role, Scope, Unit
from simcore.inputs.language import MAX_NUMBER, EffectError
from simcore.inputs.phrases import Grammar

GRAMMAR = Grammar()
rule, table, phrase = GRAMMAR.rule, GRAMMAR.table, GRAMMAR.phrase

Clauses = tuple[Clause, ...]
PAYMENTS = (Op.PAY, Op.PAY_UP_TO)
DEFEATED = Count(Counted.DEFEATED, "enemy defeated")

phrase("number", "<value:numeral>")
table("number", {"a": 1})
phrase("and", ", [and | then | and then] | and [then] | then")

# What can be counted.

table("cards", {f"{kind} [card]": Count(Counted.CARDS, kind) for kind in ("food", "ore", "rune", "artifact")})
table("cards", {f"{deck} [card]": Count(Counted.CARDS, deck) for deck in ("resource", "spell")})
table("giants", {words: words for words in ("giant", "wounded giant")})
table("giants", {f"{unit} [giant | unit]": unit for unit in ("regular", "elite", "leader", "champion")})
phrase("place", "in <value:name>")
table("place", {"here | there | in (this | that | event's | event\u2019s) region": HERE})
phrase("held", "[that] you (control | hold | have | occupy) | in hand", "[you have] (in play | on (board | map))")
phrase("count", "<value:cards> [<_:held>]")
table(
    "count",
    {
        "region [<_:held>]": Count(Counted.REGIONS, "region"),
        "small folk region [<_:held>]": Count(Counted.REGIONS, "small folk region"),
        "story token [<_:held>]": Count(Counted.STORY_TOKENS, "story token"),
        "enemy [giant] [[that] you have] defeated": DEFEATED,
        "card to left [of this [card]] [in command row]": Count(Counted.LEFT, "card to left"),
        "card (paid | discarded) [this way]": Count(Counted.PAID, "card paid"),
        "arcane [result] [[you] rolled]": Count(Counted.ARCANE_ROLLED, "arcane rolled"),
    },
)


@rule("cards", "<name> [card]")
def named(name: str) -> Count:
    return Count(Counted.CARDS, card=name)


@rule("count", "<giants> [<_:held>] [<place>]")
def giants_in(giants: str, place: str | None = None) -> Count:
    return Count(Counted.GIANTS, giants, place)


@rule("count", "castle <place>")
def castle(place: str) -> Count:
    return Count(Counted.CASTLE, "castle", place)


@rule("bound", "[at least] <number> [or more] <count>")
def bound(number: int, count: Count) -> Test:
    return Test(number, count)


phrase("have", "[you] [must] (have | control | hold | occupy)")
phrase("test", "[<_:have>] <value:bound>", "<value:stated>", "[you] [must] (control | occupy) <value:region>")


@rule("stated", "[<number>] <count:standing>")
def standing_there(count: Count, number: int = 1) -> Test:
    return Test(number, count)


@rule("region", "<name>")
def controls(name: str) -> Test:
    return Test(1, giants_in("giant", name))


@rule("stated", "[you] [must] have defeated [at least] <number> [or more] [enemy] (giant | enemy)")
def has_defeated(number: int) -> Test:
    return Test(number, DEFEATED)


phrase("is", "is | are | must be")
rule("standing", "<giants> [must] occupy <place:name>")(giants_in)
rule("standing", "<giants> <_:is> <place>")(giants_in)
rule("standing", "castle <_:is> <place>")(castle)

# Bonuses.

table(
    "added",
    {
        "[battle] die": Bonus.DICE,
        "reroll": Bonus.REROLLS,
        "hit": Bonus.HITS,
        "block": Bonus.BLOCKS,
        "maneuver [(with | to | when you) move]": Bonus.MANEUVERS,
        "plunder": Bonus.PLUNDER,
        "trade | to trade limit": Bonus.TRADE,
        "recruit point [(with | when you) recruit]": Bonus.RECRUIT_POINTS,
        "giantslayer action [(with | when you) rest]": Bonus.GIANTSLAYER_ACTIONS,
    },
)
table(
    "drawn",
    {
        "(card | resource [card]) (with | when you) plunder": Bonus.PLUNDER,
        "(card | spell [card]) (with | when you (play | use)) magic": Bonus.SPELLS,
    },
)
table("symbol", {"hit": Bonus.ARCANE_TO_HITS, "block": Bonus.ARCANE_TO_BLOCKS})
table("as_dice", {"[battle] die": Bonus.DICE})
table("as_spells", {"spell": Bonus.SPELLS})
table("as_rerolls", {"die": Bonus.REROLLS})
table("as_enemy_dice", {"[battle] die": Bonus.ENEMY_DICE})
table("as_wounds", {"[healthy] enemy giant": Bonus.WOUNDS})


@rule("addition", "['+'] <number> [more] <bonus:added>")
@rule(
    "bonus",
    "([you | giant] (add | gain | get) ['+'] | '+') <number> [more] <bonus:added>",
    "add <number> <bonus:as_spells>",
    "draw <number> more <bonus:drawn>",
    "[you | giant] roll <number> more <bonus:as_dice>",
    "reroll [up to] <number> <bonus:as_rerolls>",
    "remove <number> enemy <bonus:as_enemy_dice> | enemy roll <number> fewer <bonus:as_enemy_dice>",
    "wound <number> <bonus:as_wounds>",
    "convert [up to] <number> arcane [result] (to | into) <bonus:symbol>",
)
def boost(number: int, bonus: Bonus) -> Boost:
    return Boost(bonus, number)


@rule("bonuses", "<boosts*:bonus> {<_:and> (<boosts*:bonus> | <boosts*:addition>)}")
def bonuses(boosts: tuple[Boost, ...]) -> tuple[Boost, ...]:
    return boosts


# Actions.

table("gained", {"[ordning] point": Op.POINTS, "story token": Op.STORY_TOKENS})
table("deck", {"resource [card] | card from resource deck": Deck.RESOURCES})
table("deck", {"spell [card] | card from spell deck": Deck.SPELLS})
table("unit", {unit.name.lower().replace("_", " "): unit for unit in Unit})
table("payment", {"pay | discard | spend": Op.PAY, "(pay | discard | spend) up to": Op.PAY_UP_TO})
table("scope", {"until [you | next | you next] rest": Scope.UNTIL_REST})
table("scope", {"for good | for rest of game": Scope.FOR_GOOD})
table("role", {"(when | while) (attacking | you attack)": Role.ATTACKER})
table("role", {"(when | while) (defending | you defend)": Role.DEFENDER})
SIMPLE = {
    "roll <number> [standard] die": Op.ROLL,
    "heal [up to] <number> [of] [wounded] giant": Op.HEAL,
    "recruit with <number> [recruit] point": Op.RECRUIT,
    "move with <number> maneuver": Op.MOVE,
    "fly [castle] [up to] <number> region": Op.FLY,
}
for pattern, simple in SIMPLE.items():
    rule("action", pattern)(lambda number, op=simple: Clause(op, number))


@rule("action", "(gain | score) <number> <op:gained>")
def gain(number: int, op: Op) -> Clause:
    return Clause(op, number)


@rule("action", "(place | put) <number> story token [on (story goal [card] | this card)]")
def place_tokens(number: int) -> Clause:
    return gain(number, Op.STORY_TOKENS)


@rule("action", "draw <number> <deck>")
def draw(number: int, deck: Deck) -> Clause:
    return Clause(Op.DRAW, number, deck)


@rule("action", "<op:payment> <number> <cards>")
def pay(op: Op, number: int, cards: Count) -> Clause:
    return Clause(op, number, cards=cards)


table("action", {"heal all [of] [wounded] giant": Clause(Op.HEAL, MAX_NUMBER)})


@rule("action", "(summon | place | put | bring) <_:name> [into play | in starting region]")
def summon_by_name() -> Clause:
    raise EffectError('a text names a unit by its kind, as in "Summon your second champion"')


@rule("step", "draw <number> <deck> and <further:number> <other:deck>")
def two_draws(number: int, deck: Deck, further: int, other: Deck) -> Clauses:
    return draw(number, deck), draw(further, other)


@rule("action", "summon [a] <unit> | (bring | put) [a] <unit> into play")
def summon(unit: Unit) -> Clause:
    return Clause(Op.SUMMON, which=unit)


phrase("per", "(per | for each [of]) <value:count>")


@rule("step", "[you] <action> [<per>] [, or else stop [here]]")
def step(action: Clause, per: Count | None = None) -> Clauses:
    return (replace(action, per=per),)


@rule("step", "gain <number> <op:gained> and <further:number> <other:gained> [<per>]")
def two_gains(number: int, op: Op, further: int, other: Op, per: Count | None = None) -> Clauses:
    return joined([(Clause(op, number), Clause(other, further, per=per))])


@rule(
    "step",
    "<scope> [[,] <role>] (: | ,) <bonuses> [<per> | in each battle]",
    "<scope> , <bonuses> [<per>] <role>",
    "<bonuses> [<per>] ([<role>] <scope> | <scope> <role>)",
)
def lasting(scope: Scope, bonuses: Sequence[Boost], role: Role | None = None, per: Count | None = None) -> Clauses:
    if any(each.bonus == Bonus.WOUNDS or (role is not None and each.bonus < Bonus.DICE) for each in bonuses):
        raise EffectError("only a card can wound, and only a battle's bonus can be for attacking or defending")
    clauses = tuple(Clause(Op.BONUS, each.amount, each.bonus, scope=scope, role=role) for each in bonuses)
    return joined([clauses[:-1], (replace(clauses[-1], per=per),)])


@rule("steps", "<steps*:step> {<_:and> <steps*:step>}")
def joined(steps: Sequence[Clauses]) -> Clauses:
    clauses = tuple(chain.from_iterable(steps))
    if clauses[-1].per and clauses[1:] and not clauses[-2].per and clauses[-2].op not in (Op.ROLL, *PAYMENTS):
        raise EffectError('it is not clear how much "for each" covers. Start with "For each ...," or use two sentences')
    return clauses


@rule("steps", "for each <count> , <steps>")
def for_each(count: Count, steps: Clauses) -> Clauses:
    if any(clause.per for clause in steps):
        raise EffectError("an amount can be multiplied by only one count")
    return tuple(replace(clause, per=count) for clause in steps)


@rule("sentence", "if <test> (: | ,) <steps>", "<steps:step> if <test>")
def conditional(test: Test, steps: Clauses) -> Clauses:
    if any(clause.op in PAYMENTS for clause in steps[:-1]):
        raise EffectError('"if" is tested anew for each action, so a payment under it must come last')
    return tuple(replace(clause, condition=test) for clause in steps)


@rule("tests", "<tests*:bound> {<_:and> <tests*:bound>}")
def tests_of(tests: tuple[Test, ...]) -> tuple[Item, ...]:
    if tests[-1].count.region is not None and any(_is_anywhere(test.count) for test in tests[:-1]):
        raise EffectError("it is not clear which giants must be in that region. Name it for each, or use two sentences")
    return tests


def _is_anywhere(count: Count) -> bool:
    return count.what == Counted.GIANTS and count.region is None


@rule("demand", "<parts*:stated>", "[you] [must] (control | occupy) <parts*:region> {<_:and> <parts*:region>}")
@rule("payments", "(pay | discard | spend) <parts*:owed> {<_:and> <parts*:owed>}")
def listed(parts: tuple[Item, ...]) -> tuple[Item, ...]:
    return parts


@rule("owed", "<number> <cards>")
def owed(number: int, cards: Count) -> Clause:
    return Clause(Op.PAY, number, cards=cards)


phrase("demand", "<_:have> <value:tests>", "[you must] <value:payments>")


@rule("sentence", "(<parts*:tests> | <parts*:demand>) {<_:and> <parts*:demand>}", "if <parts*:demand>")
def demands(parts: Sequence[Sequence[Item]]) -> tuple[Item, ...]:
    """After the first, each has a verb, so that "and 1 Ore" goes with the verb before it."""
    return tuple(chain.from_iterable(parts))


@rule("sentence", "(when | once) <_:test> , <_:steps>")
def waiting() -> Clauses:
    raise EffectError('nothing can wait for that. A Story Goal\'s number goes under Tokens; or else start with "If"')


@rule("sentence", "(you do not need | you need no | ignore) rune if <_:test>")
def waiver() -> Clauses:
    raise EffectError('put only the condition, under "Waived if", as in "You have 4 story tokens"')


phrase("sentence", "<value:steps>", "[(discard | play | cast) (this [card] | it) to] <value:bonuses>")
table("sentence", {"nothing | none | no effect": ()})


@rule("purchase", "<payments> (to | (. | , | ;) if you do [,]) <steps>")
def purchase(payments: Clauses, steps: Clauses) -> Clauses:
    """It is the last sentence, since a payment that cannot be made ends the effect."""
    return *payments, *steps


@rule("purchase", "<_:payments> (to | (. | , | ;) if you do [,]) <_:steps> (. | ;) <_:sentence> {(. | ;) <_:sentence>}")
def after_a_purchase() -> Clauses:
    raise EffectError("a payment that cannot be made ends the effect, so put first what does not depend on it")


@rule("text", "{. | ;} {<parts*:sentence> (. | ;) {. | ;} [then [,]]} (<parts*:sentence> | <parts*:purchase>) {. | ;}")
def text(parts: Sequence[Sequence[Item]]) -> tuple[Item, ...]:
    return tuple(chain.from_iterable(parts))
