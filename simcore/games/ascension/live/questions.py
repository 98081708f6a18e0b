"""A decision and its moves, in words."""

from dataclasses import dataclass

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.compiler import OWN_EFFECT
from simcore.games.ascension.effects.english.clauses import Writer, capitalised
from simcore.games.ascension.effects.program import Program
from simcore.games.ascension.live.view import View
from simcore.games.ascension.narration import PLACES, player
from simcore.games.ascension.rules.codes import NO_CARD, Ask, Do, Kind, Zone
from simcore.games.ascension.rules.instructions import Op, Timing
from simcore.games.ascension.rules.state import Move

PLAY_ALL = "Play every card that only gives runes, power or honor"
PASSES = {Ask.ACTION: "End the turn", Ask.MAY: "No", Ask.PICK: "None, or no more"}
OWN_PLACES = PLACES | {Zone.TROPHIES: "trophies", Zone.TEMPLES: "temples", Zone.SPILLED: "the discarded cards"}
FAMILIAR = (Zone.HAND, Zone.DISCARD, Zone.PLAYED, Zone.NAMES)  # whose cards need no text
NUMBERED = (Zone.ROW, Zone.PLAY, Zone.HOARD)  # where two copies of a card may differ


@dataclass(frozen=True)
class Questions:
    view: View
    program: Program

    def question(self) -> str:
        decision = self.view.game.decision
        if decision.ask == Ask.ACTION:
            return "What next?"
        if decision.ask == Ask.MAY and self.program.steps[decision.step]["op"] == Op.MOVE:
            return "Give up a trophy to save your constructs?"
        card, clause = self._clause()
        if isinstance(clause, s.Move) and clause.destination == Zone.DREAM_DECK:
            return f"Keep {clause.keep} of your dreams. Which goes back?"
        words = "choose one" if decision.ask == Ask.CHOOSE else self._writer(card).clause(clause)
        return f"{self._name(card)}: {capitalised(words)}."

    def label(self, move: Move) -> str:
        """Two moves with one label do the same."""
        game = self.view.game
        match move.do:
            case Do.PASS:
                return PASSES[Ask(game.decision.ask)]
            case Do.PLAY_ALL:
                return PLAY_ALL
            case Do.OPTION:
                return self._option(move.which)
            case Do.BRANCH if game.decision.ask == Ask.MAY:
                return "Yes"
            case Do.BRANCH:
                card, choice = self._clause()
                assert isinstance(choice, s.Choose)
                return capitalised(self._writer(card).sentences(s.sequence(choice.branches[move.which])) or "nothing")
        return self._action(move)

    def _action(self, move: Move) -> str:
        view, own = self.view, self.view.game.players[self.view.seat]
        if move.do == Do.USE:
            return self._use(move.which)
        if move.do == Do.PLAY:
            card = view.card(own.piles[Zone.HAND].cards[move.which])
            return f"Play {card.name}: {card.reading}"
        if move.do == Do.DREAM:
            card = view.card(own.dreamscape.cards[move.which])
            return f"Acquire {view.described(card, f'{card.cost} insight')}"
        card = view.card(view.game.market.cards[move.which])
        verb = "Buy for your partner" if move.do == Do.GIVE else "Defeat" if card.kind == "monster" else "Acquire"
        treasure = f", on {(under := view.game.market.under[move.which])} treasure" * bool(under)
        return f"{verb} {view.described(card, view.price(move.which) + treasure)}"

    def _use(self, index: int) -> str:
        own = self.view.game.players[self.view.seat]
        held = own.in_force[index]
        ability, name = self.program.ability_trees[held.ability], self._name(held.card)
        counters = sum(each.amount for each in own.markers[: own.marker_count] if each.instance == held.instance)
        if ability.timing == Timing.ALWAYS:
            return f"Switch {name} {'off' if ability.rule else 'on'}"
        if ability == OWN_EFFECT:
            return f"Use {name}: {self.view.card(held.card).reading}"
        words = "use the event Trophy" if ability.borrows else self._writer(held.card).ability(ability, True)
        return f"Use {name}{f' ({counters} on it)' * bool(counters)}: {capitalised(words)}."

    def _option(self, index: int) -> str:
        option, data = self.view.game.decision.options[index], self.view.data
        if option.zone == Zone.SEATS:
            return player(option.position) if option.position < self.view.players else "Samael"
        name = "An empty slot" if option.card == NO_CARD else data.cards[option.card - 1].name
        place = OWN_PLACES.get(Zone(option.zone), "") + f", no. {option.position + 1}" * (option.zone in NUMBERED)
        text = f": {self.view.card(option.card).reading}" if option.card and option.zone not in FAMILIAR else ""
        return name + f" ({place})" * bool(place) + text

    def _clause(self) -> tuple[int, s.Clause]:
        """An action can take several steps, and is filed under its first."""
        step = self.view.game.decision.step
        return self.program.clauses[max(each for each in self.program.clauses if each <= step)]

    def _name(self, card: int) -> str:
        return "Your seat" if card == NO_CARD else self.view.card(card).name

    def _writer(self, card: int) -> Writer:
        return Writer(Kind.CONSTRUCT if card == NO_CARD else self.view.card(card).kind_code)
