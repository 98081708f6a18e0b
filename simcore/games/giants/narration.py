"""The readable log of a game, told from the kernel's own journal."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from simcore.arena import Story
from simcore.games.giants.batch import PlayerRow, Rows
from simcore.games.giants.data.model import RACES, UNITS, Data, by_name
from simcore.games.giants.effects.english import bonus_text, duration
from simcore.games.giants.rules.armies import BITS, MOST
from simcore.games.giants.rules.codes import GIANTSLAYERS, SLOTS, Cap, Command, Result, Slay, Source, Verb
from simcore.games.giants.rules.dice import FACE_BITS
from simcore.games.giants.rules.state import Entry
from simcore.problems import listing

RESULTS = {
    Result.CONQUERED: "No defender is left",
    Result.HELD: "The defenders hold",
    Result.REPELLED: "No attacker is left",
    Result.BOTH_FELL: "Both sides have fallen",
}
CAPS = {Cap.TURNS: "it reached rules.max_rounds", Cap.ACTIONS: "a turn went on too long"}
ROLES = {0b01: 0, 0b10: 1}  # a set of one role


class Narrator:
    def __init__(self, data: Data, policy_names: Mapping[str, str]) -> None:
        self.data, self.game, self.policy_names = data, data.components, policy_names
        self.regions, self.cards = by_name(self.game.regions), list(self.game.cards())
        self.events = [path[-1] for path in self.game.all_events()]
        self.figures = by_name(self.game.giantslayers)

    def tell(self, rows: Rows) -> Story:
        races = [RACES[row.race] for row in rows.players]
        lines = [", ".join(f"{race.capitalize()}: {self.policy_names[race]}" for race in races)]
        lines += [*self.data.notices(), "", "Set-up"]
        for row in rows.events:
            entry = row.entry
            if entry.verb == Verb.TURN:
                lines += ["", f"Round {entry.first}, {RACES[entry.race]}. Points left in the pools: {entry.amount}"]
            else:
                opens = entry.verb in (Verb.CLAIM, Verb.COMMAND) or row.round == 0
                lines.append(("  " if opens else "    ") + self._sentence(entry))
        return Story([*lines, "", *self._ending(rows.players)], [row.score for row in rows.players])

    def _ending(self, rows: Sequence[PlayerRow]) -> Iterator[str]:
        if rows[0].cap:
            yield f"The game was capped, and has no winner: {CAPS[Cap(rows[0].cap)]}."
        else:
            winners = [self._side(row.race) for row in rows if row.place == 1]
            yield f"{listing(winners)} {'wins' if len(winners) == 1 else 'share the win'}."
        for row in sorted(rows, key=lambda row: row.place):
            sources = [f"{row.points[source]} from {_words(source)}" for source in Source if row.points[source]]
            sources += [f"{start:+} by a house rule"] if (start := row.score - sum(row.points)) else []
            yield f"  {row.place}. {self._side(row.race)}: {listing(sources) or 'no points'}"
        yield "Final scores: " + ", ".join(f"{self._side(row.race)} {row.score}" for row in rows)

    def _side(self, race: int) -> str:
        return "The giantslayers' side" if race == GIANTSLAYERS else RACES[race].capitalize()

    def _unit(self, race: int, slot: int) -> str:
        return self._army(race, 1 << (BITS * slot))

    def _army(self, race: int, army: int) -> str:
        names, kinds = [], Counter[str]()
        for slot in reversed(range(SLOTS)):
            if count := army >> (BITS * slot) & MOST:
                unit, state = UNITS[slot // 2], "wounded " * (slot % 2)
                slayer = race == GIANTSLAYERS
                name = self.figures[slot // 2] if slayer else getattr(self.game.races[RACES[race]], unit).name
                if name and count == 1:
                    names.append(state + name)
                else:
                    kinds[state + (name or unit.removeprefix("second_"))] += count
        return listing(names + [f"{count} {kind}{'s' * (count > 1)}" for kind, count in kinds.items()])

    def _dice(self, entry: Entry) -> str:
        own = self.game.dice.standard if entry.race == GIANTSLAYERS else self.game.races[RACES[entry.race]].die
        shown = (entry.amount >> (FACE_BITS * die) & ((1 << FACE_BITS) - 1) for die in range(entry.first))
        return ", ".join((self.game.dice.standard if die else own)[face] for die, face in enumerate(shown)) or "no dice"

    def _sentence(self, entry: Entry) -> str:
        match entry.verb:
            case Verb.REVEAL:
                return f"The event {self.events[entry.first]} is turned up"
            case Verb.FINAL_ORDNING:
                return "The first pool is empty, and the Final Ordning begins"
            case Verb.ENDGAME:
                return f"The second pool is empty, and the Endgame begins: round {entry.amount} is the last"
            case Verb.RESULT:
                return RESULTS[Result(entry.first)]
        return f"{self._side(entry.race)} {self._with_cards(entry) or self._on_board(entry) or self._in_battle(entry)}"

    def _with_cards(self, entry: Entry) -> str | None:
        first, amount = entry.first, entry.amount
        match entry.verb:
            case Verb.CLAIM:
                return f"claims {self.events[first]}"
            case Verb.COMMAND:
                own = self.game.races[RACES[entry.race]].unique_command.name or "its own command"
                return f"plays {own if first == Command.UNIQUE else Command(first).name.title()}, {amount} to its left"
            case Verb.POINTS:
                return f"scores {amount} ({_words(Source(first))})"
            case Verb.STORY_TOKENS:
                return f"gains {amount} story token{'s' * (amount != 1)}"
            case Verb.STORY_GOAL:
                return "completes its story goal"
            case Verb.DRAW:
                return f"takes {self.cards[first]} from the discards" if amount else f"draws {self.cards[first]}"
            case Verb.DISCARD | Verb.USE | Verb.DRAFT:
                return f"{_words(Verb(entry.verb))}s {self.cards[first]}"
            case Verb.GIVE:
                return f"gives {self.cards[first]} to {RACES[amount]}"
            case Verb.REFUSE:
                return "refuses a trade"
            case Verb.BONUS:
                return f"has {bonus_text(first, amount)}{duration(entry.second, ROLES.get(entry.third))}"
            case Verb.SEARCH:
                return f"rolls {amount} dice, for {first} arcane"
        return None

    def _on_board(self, entry: Entry) -> str | None:
        race, first, regions = entry.race, entry.first, self.regions
        match entry.verb:
            case Verb.MOVE:
                return f"moves {self._army(race, entry.amount)} from {regions[first]} to {regions[entry.second]}"
            case Verb.TOLL:
                return f"owes a toll in {regions[first]}"
            case Verb.FLY:
                return f"flies its castle to {regions[first]}"
            case Verb.ENTER:
                return f"places {self._army(race, entry.amount)} in {regions[first]}"
            case Verb.HEAL:
                return f"heals {self._unit(race, first)}"
            case Verb.SLAYER:
                action = "recruits {} in {}" if entry.third == Slay.RECRUIT else "moves {} to {}"
                return action.format(self.figures[first], regions[entry.second])
        return None

    def _in_battle(self, entry: Entry) -> str:
        race = entry.race
        match entry.verb:
            case Verb.BATTLE:
                target = f"{RACES[entry.third]} in {self.regions[entry.second]}"
                return f"attacks {target} with {self._army(race, entry.amount)}"
            case Verb.DEFEND:
                return f"defends with {self._army(race, entry.amount)}"
            case Verb.ROLL:
                return f"rolls {self._dice(entry)}"
            case Verb.REROLL:
                return f"re-rolls {entry.second.bit_count()}, and shows {self._dice(entry)}"
            case Verb.TOTALS:
                return f"ends with hits {entry.amount}, blocks {entry.first}"
            case Verb.WOUND:
                return f"has {self._unit(race, entry.first)} wounded"
        return f"loses {self._unit(race, entry.first)}"


def _words(code: Source | Verb) -> str:
    return code.name.lower().replace("_", " ")
