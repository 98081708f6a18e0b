"""The readable log of a game, told from the kernel's own trace."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from simcore.arena import Story
from simcore.games.ascension.batch import PlayerRow, Rows
from simcore.games.ascension.data.boxes import SOLO, TEAM
from simcore.games.ascension.data.model import Data
from simcore.games.ascension.effects.english.phrases import amount_of
from simcore.games.ascension.rules.abilities import SWITCHED_ON
from simcore.games.ascension.rules.codes import FACTIONS, NO_CARD, Cap, Kind, Resource, Verb, Zone
from simcore.games.ascension.rules.instructions import Ending
from simcore.games.ascension.rules.limits import MAX_COUNTERS
from simcore.games.ascension.rules.state import Entry
from simcore.problems import listing

PLACES = {
    Zone.HAND: "hand",
    Zone.DISCARD: "discard",
    Zone.PLAYED: "the played cards",
    Zone.PLAY: "play",
    Zone.DECK: "the top of the deck",
    Zone.ROW: "the row",
    Zone.SUPPLY: "the supply",
    Zone.VOID: "the void",
    Zone.HOARD: "under a row card",
    Zone.UNDER: "under it",
    Zone.BOTTOM: "the center deck",
    Zone.CENTER_DECK: "the center deck",
    Zone.WHOLE_DECK: "the deck",
    Zone.SEEN: "the top of the deck",
    Zone.DECK_BOTTOM: "the bottom of the deck",
    Zone.DREAMSCAPE: "the dreamscape",
    Zone.DREAM_DECK: "the dream deck",
}
# What is told in one way whatever else has happened, with the entry's card and amount.
RESULTS = {
    Verb.DISCOUNT: "a discount of {amount}",
    Verb.DRAW: "draws {card}",
    Verb.SHUFFLE: "reshuffles",
    Verb.SHUFFLE_VOID: "the void is shuffled into a new center deck",
    Verb.COPY: "copies {card}",
    Verb.EARN_TURN: "earns an extra turn",
    Verb.EVENT: "{card} is now the event",
    Verb.END_EVENT: "{card} ends",
    Verb.UNITE: "Unite",
    Verb.ENERGIZE: "Energize {amount} is met",
    Verb.FALL_SHORT: "Energize {amount} is not met",
    Verb.SOUL_GEM: "gains {card}",
    Verb.BECOME: "transforms into {card}",
    Verb.CLAIM_TROPHY: "takes {card} from the void as a trophy",
    Verb.SPEND_TROPHY: "gives up the trophy",
    Verb.SAVE: "spends {card} to save {amount} of their constructs",
    Verb.DOUBLE: "+{amount} honor more for {card}",
    Verb.REVEAL: "reveals {card}",
    Verb.NAME: "names {card}",
    Verb.ROLL: "rolls {amount}",
    Verb.ADD_SLOT: "slot {amount} of the row is dealt",
    Verb.RECEIVE: "receives it",
    Verb.RALLY: "{card} rallies",
    Verb.DREAM: "dreams {card}",
    Verb.INFEST: "gets {card} in their discard pile",
    Verb.IMPRISON: "puts {card} into play",
    Verb.CLAIM_TEMPLE: "takes {card}",
    Verb.LOSE_TEMPLE: "loses {card}",
    Verb.WIN: "wins the game",
}
GOES_ON = "and"  # heads what an effect does after a person's decision
NAMED_SOURCES = (Zone.VOID, Zone.CENTER_DECK, Zone.DREAMSCAPE, Zone.DREAM_DECK)
TIES = {"later_seat": " the tie, being later in turn order", "shared": " together"}
CAPS = {
    Cap.TURNS: "a player reached rules.max_turns",
    Cap.ACTIONS: "a turn went past rules.max_actions",
    Cap.CAPACITY: "a deck, or the effects in force, outgrew the kernel",
}


@dataclass
class Line:
    """Something that a player did, and what came of it."""

    headline: str
    results: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return f"{self.headline}: {'; '.join(self.results)}" if self.results else self.headline


def player(seat: int) -> str:
    return f"Player {seat + 1}"


def narrate(rows: Rows, data: Data, policy_names: Sequence[str]) -> Story:
    lines = [", ".join(f"{player(seat)}: {name}" for seat, name in enumerate(policy_names))]
    for seat, bonus in data.seats.items():
        parts = [f"{name} {_bonus(value)}" for name, value in bonus if value]
        lines += [f"Player {seat} starts with {'; '.join(parts)}"] * (int(seat) <= len(policy_names))
    turns: list[tuple[int, list[Entry]]] = []
    for row in rows.trace:
        if row.entry.verb in (Verb.TURN, Verb.EXTRA_TURN):
            turns.append((row.turn, []))
        turns[-1][1].append(row.entry)
    for number, entries in turns:
        lines += ["", *TurnTeller(data, entries).tell(number)]
    outright = any(row.entry.verb == Verb.WIN for row in rows.trace)
    lines += ["", *ending(rows.players, data, outright)]
    return Story(list(map(data.wording, lines)), [int(row.score) for row in rows.players])


def _bonus(value: int | str | Sequence[str]) -> str:
    return f"{value:+}" if isinstance(value, int) else value if isinstance(value, str) else listing(value)


def ending(rows: Sequence[PlayerRow], data: Data, outright: bool) -> Iterator[str]:
    winners = [row for row in rows if row.won]
    if rows[0].cap:
        yield f"The game was capped, and has no winner: {CAPS[Cap(rows[0].cap)]}."
    elif data.mode == SOLO:
        yield f"{player(0) if winners else 'Samael'} wins. Samael has {rows[0].score - rows[0].lead} honor."
    else:
        tie = TIES.get(data.rules.tie_break, f" the tie, by the tie-break {data.rules.tie_break}")
        how = " by a card's effect" if outright else tie * int(winners[0].lead == 0)
        yield f"{listing([player(row.seat) for row in winners])} {'win' if winners[1:] else 'wins'}{how}."
    for row in rows:
        yield f"  {player(row.seat)}: {row.score - sum(row.printed)} in tokens and {sum(row.printed)} printed on cards"
    for side in range(len(rows) // 2 * (data.mode == TEAM)):
        partners = rows[side :: len(rows) // 2]
        names = listing([player(row.seat) for row in partners])
        yield f"  Team {side + 1}, of {names}: {sum(row.score for row in partners)}"
    yield "Final scores: " + ", ".join(f"{player(row.seat)} {row.score}" for row in rows)


class TurnTeller:
    def __init__(self, data: Data, entries: Sequence[Entry], hides: Callable[[Entry], bool] = lambda _: False) -> None:
        self.hides = hides
        self.data, self.entries, self.names = data, entries, ["nothing", *(card.name for card in data.cards)]
        self.seat = entries[0].seat
        self.lines: list[Line] = []
        self.paid: list[str] = []
        self.latest, self.ended = self.entries[0].verb, False

    def tell(self, number: int) -> Iterator[str]:
        opening = self.entries[0]
        extra = " (extra)" * int(opening.verb == Verb.EXTRA_TURN)
        rounds = self.data.rules.rounds
        clock = f"Round {opening.amount} of {rounds}" if rounds else f"Honor pool: {max(opening.amount, 0)}"
        yield f"{player(self.seat)}, turn {number}{extra}. {clock}"
        row = [
            self.names[entry.card] + f" (on {entry.amount} treasure)" * bool(entry.amount)
            for entry in self.entries
            if entry.verb == Verb.IN_ROW
        ]
        hand = Counter(self.names[entry.card] for entry in self.entries if entry.verb == Verb.IN_HAND)
        yield f"  Row: {' | '.join(row)}"
        yield from (f"  Event: {self.names[entry.card]}" for entry in self.entries if entry.verb == Verb.IN_FORCE)
        yield f"  Hand: {' | '.join(times(name, count) for name, count in sorted(hand.items()))}"
        if dreams := [self.names[entry.card] for entry in self.entries if entry.verb == Verb.IN_DREAMSCAPE]:
            yield f"  Dreamscape: {' | '.join(sorted(dreams))}"
        for entry in (entry for entry in self.entries if entry.verb == Verb.HOLDING):
            holder = self.names[entry.card] if entry.card else "Holding"
            yield f"  {holder}: {funds(self.data, entry.origin, entry.amount)}"
        yield from self.go_on(self.entries[1:])

    def go_on(self, entries: Sequence[Entry]) -> list[str]:
        """Tell further entries of the turn."""
        self.lines = [Line(GOES_ON)] * bool(self.lines)
        for entry in entries:
            self._hear(entry)
        told = (line for line in map(str, self.lines) if line != GOES_ON)
        return [f"  {times(line, len(list(repeats)))}" for line, repeats in groupby(told)]

    def _card(self, entry: Entry) -> str:
        return "a card" if self.hides(entry) else self.names[entry.card]

    def _hear(self, entry: Entry) -> None:
        if entry.verb == Verb.PAY:
            self.paid.append(funds(self.data, entry.origin, entry.amount))
        elif entry.destination == Zone.DREAM_DECK:
            self.lines.append(Line(f"{player(entry.seat)} returns {self._card(entry)} to the dream deck"))
        elif headline := self._headline(entry):
            self.lines.append(Line(headline))
            self.latest, self.ended = entry.verb, self.ended or entry.verb == Verb.END_TURN
        elif self._goes_unsaid(entry):
            return
        elif result := self._result(entry):
            actor = "" if entry.seat == self.seat else f"{player(entry.seat)} "
            self.lines[-1].results.append(actor + result)

    def _goes_unsaid(self, entry: Entry) -> bool:
        """The opening event is in the heading, the new hand in the next turn's, and unused Energize in the logs."""
        tallied = self.ended and entry.verb in (Verb.ENERGIZE, Verb.FALL_SHORT)
        return not self.lines or self.latest == Verb.END_TURN or tallied

    def _headline(self, entry: Entry) -> str | None:
        card = self.names[entry.card] if entry.card else "their own ability"
        source = f" from {PLACES[Zone(entry.origin)]}" if entry.origin in NAMED_SOURCES else ""
        match entry.verb:
            case Verb.FATE:
                return f"the Fate of {card}"
            case Verb.DREAMBORN:
                return f"{card} is Dreamborn"
            case Verb.PLAY if entry.guise >> FACTIONS:
                return f"plays {card} as a {Kind(entry.guise >> FACTIONS).name.lower()}"
            case Verb.SAMAEL:
                return f"Samael takes {card} for {entry.amount} honor"
            case Verb.PLAY | Verb.SHED:
                return f"plays {card}"
            case Verb.USE if entry.amount:
                return f"switches {card} {'on' if entry.amount == SWITCHED_ON else 'off'}"
            case Verb.USE:
                return f"uses {card}"
            case Verb.TRIGGER:
                return f"{card} triggers"
            case Verb.ACQUIRE if entry.origin != Zone.HOARD:
                where = (
                    ""
                    if entry.destination in (Zone.DISCARD, Zone.NOWHERE)
                    else f", to {PLACES[Zone(entry.destination)]}"
                )
                return f"acquires {card}{source} for {self._price()}{where}"
            case Verb.DEFEAT:
                return f"defeats {card}{source} for {self._price()}"
            case Verb.END_TURN:
                return f"ends the turn with {entry.amount} honor in all"
            case Verb.UNTRACED:
                return "(the turn is so long that details are left out from here on)"
        return None

    def _price(self) -> str:
        paid, self.paid = self.paid, []
        return listing(paid) or "free"

    def _result(self, entry: Entry) -> str | None:
        card, verb, amount = self._card(entry), entry.verb, entry.amount
        match verb:
            case Verb.GAIN | Verb.EARMARK:
                return f"+{funds(self.data, entry.origin, entry.amount)}{' (restricted)' * int(verb == Verb.EARMARK)}"
            case Verb.SPEND:
                return f"pays {funds(self.data, entry.origin, entry.amount)}" if amount else None
            case Verb.ROB:
                return f"loses {funds(self.data, entry.origin, entry.amount)} to it"
            case Verb.ADOPT:
                return f"{card} counts as {self.data.vocabulary.factions[amount - 1].title()}"
            case Verb.MARK:
                return (
                    f"energizes {card}"
                    if entry.origin == Resource.ENERGY
                    else f"+{funds(self.data, entry.origin, entry.amount)} on {card}"
                )
            case Verb.END_GAME:
                return "ends the game" + " with this round" * int(amount == Ending.WITH_THE_ROUND)
            case Verb.ACQUIRE:
                return f"takes {card}"
            case Verb.DEAL:
                return "the slot stays empty" if entry.card == NO_CARD else f"{card} enters the row"
            case Verb.BANISH:
                return f"banishes {card} from {PLACES[Zone(entry.origin)]}"
            case Verb.MOVE:
                return _moving(card, Zone(entry.origin), Zone(entry.destination))
            case Verb.STEAL | Verb.STEAL_DREAM:
                return f"steals {card} from {player(amount)}"
        return RESULTS.get(Verb(verb), "").format(card=card, amount=amount)


def funds(data: Data, resource: int, amount: int) -> str:
    if resource >= Resource.COUNTER:
        return amount_of(amount, Resource.COUNTER, data.counters[(resource - Resource.COUNTER) % MAX_COUNTERS])
    pooled = resource == Resource.POOL
    return amount_of(amount, Resource.HONOR if pooled else Resource(resource)).lower() + " in the pool" * pooled


def _moving(card: str, origin: Zone, destination: Zone) -> str:
    if destination == Zone.DISCARD and origin in (Zone.HAND, Zone.PLAY):
        return f"{'discards' if origin == Zone.HAND else 'destroys'} {card}"
    if destination == Zone.HOARD:
        return f"moves {card} to another slot"
    return f"moves {card} from {PLACES[origin]} to {PLACES[destination]}"


def times(text: str, count: int) -> str:
    return text if count == 1 else f"{text} (x{count})"
