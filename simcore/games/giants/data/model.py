"""The components as a designer sees them, and where each value came from."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator

from simcore.games.giants.effects import parser
from simcore.games.giants.rules import codes, limits
from simcore.inputs.language import MAX_LENGTH
from simcore.inputs.values import Model, one_of, switch, text, whole
from simcore.problems import fold, listing, quoted

NAME = "giants"
RACES = [race.name.lower() for race in codes.Race]
UNITS = [unit.name.lower() for unit in codes.Unit]
PLAYER_COUNTS = range(3, len(RACES) + 1)
RESOURCE_KINDS = ["food", "ore", "rune", "artifact", "other"]
ROW_PLACES = codes.COMMANDS - 1  # a card other than Rest has 0 to 7 cards to its left
SYMBOLS = re.compile(r"([0-9]?) ?(hit|block|arcane)s?(?:[ ,+&]|and)*")
TEXT_FIELDS = {"effect", "requires", "waived_if", "reward"}
GUESS = "guess"  # in a file, marks a stand-in of the designer's own
MISSES = ("miss", "blank")
THIN_DECKS = 69  # cards: what one unverified count of 162 in the box leaves for resources and spells


class Face(NamedTuple):
    hits: int
    blocks: int
    arcane: int


@lru_cache(maxsize=1 << 10)
def read_face(face: str) -> Face:
    if fold(face) not in MISSES and (not face or SYMBOLS.sub("", fold(face))):
        raise ValueError(f'{quoted(face)} is not a face such as "miss", "hit", "2 blocks" or "1 hit 1 arcane"')
    shown = SYMBOLS.findall(fold(face))
    return Face(*(sum(int(n or 1) for n, symbol in shown if symbol == name) for name in ("hit", "block", "arcane")))


def _passes(check: Callable[[Any], object]) -> AfterValidator:
    def validate(value: Any) -> Any:
        check(value)
        return value

    return AfterValidator(validate)


def _length(low: int, high: int, advice: str) -> AfterValidator:
    def check(items: tuple[Any, ...]) -> None:
        if not low <= len(items) <= high:
            raise ValueError(f"has {len(items) or 'no'} {advice}")

    return _passes(check)


Name = Annotated[str, text(80)]
Switch = Annotated[bool, switch()]
Small = Annotated[int, whole(0, 99)]
Positive = Annotated[int, whole(1, 99)]
Effect = Annotated[str, text(MAX_LENGTH), _passes(parser.effect)]
Die = Annotated[
    tuple[Annotated[str, text(40), _passes(read_face)], ...],
    _length(1, limits.MAX_FACES, f"faces; a die has from 1 to {limits.MAX_FACES}"),
]
ByPlace = Annotated[
    tuple[Small, ...], _length(ROW_PLACES, ROW_PLACES, "numbers; it needs 8, for 0 to 7 cards to the left")
]
Army = tuple[Annotated[str, one_of("unit", [unit.replace("_", " ") for unit in UNITS])], ...]


class Rules(Model):
    max_dice: Annotated[int, whole(1, limits.MAX_DICE)]
    strength_per_die: Positive
    face_up_events: Small
    draft_rounds: Small
    npc_rerolls: Small
    npc_conversions: Small
    giantslayer_cost: Positive
    empty_region_limit: Small
    max_rounds: Annotated[int, whole(1, limits.MAX_ROUNDS)]
    shuffle_turn_order: Switch
    events_reshuffle: Switch
    decks_reshuffle: Switch
    starting_regions_open: Switch
    toll_defeat_scores: Switch
    forced_trade_victim_picks: Switch
    friendly_trade_needs_adjacency: Switch
    leaders_can_be_recruited: Switch
    defeated_units_return: Switch
    convert_whole_dice: Switch
    conquest_counts_survivors: Switch
    giantslayer_wounds_last: Switch
    awards_spill_over: Switch
    last_seat_ends_round: Switch
    # These two change the components before play.
    all_small_folk: Switch = False
    thin_decks: Switch = False


class Dice(Model):
    standard: Die


class Start(Model):
    """A house rule: what a race starts with, beyond the usual."""

    points: Annotated[int, whole(-99, 99)] = 0  # from outside the pools
    resources: Annotated[int, whole(0, 20)] = 0  # drawn before the draft, like the spells
    spells: Annotated[int, whole(0, 20)] = 0
    regulars: Annotated[int, whole(-limits.MAX_STACK, limits.MAX_STACK)] = 0


class Table(Model):
    """The set-up for one number of players."""

    npc_races: tuple[Annotated[str, one_of("race", RACES)], ...]
    pool_1: Annotated[int, whole(1, 9999)]
    pool_2: Annotated[int, whole(1, 9999)]
    storm: Start = Start()
    cloud: Start = Start()
    fire: Start = Start()
    frost: Start = Start()
    stone: Start = Start()
    hill: Start = Start()


class Region(Model):
    borders: tuple[Name, ...]
    small_folk: Switch = False
    x: Annotated[int, whole(0, 100)] | None = None
    y: Annotated[int, whole(0, 100)] | None = None


class Unit(Model):
    name: Name = ""
    count: Small
    cost: Positive
    strength: Small
    fortitude: Positive
    wounded_strength: Small | None = None
    wounded_fortitude: Positive | None = None
    ordning_value: Small
    reserved: Switch = False
    not_modelled: Switch = False


class Event(Model):
    order: Small = 0  # of a special event in its stack
    region: Name = ""
    requires: Annotated[str, text(MAX_LENGTH), _passes(parser.requirement)] = ""
    runes: tuple[Name, ...] = ()
    waived_if: Annotated[str, text(MAX_LENGTH), _passes(parser.conditions)] = ""
    points: Small
    reward: Effect = ""
    not_modelled: Switch = False


class Card(Model):
    copies: Annotated[int, whole(0, limits.MAX_DECK)]
    effect: Annotated[str, text(MAX_LENGTH), _passes(parser.boosts)] = ""
    not_modelled: Switch = False


class Resource(Card):
    kind: Annotated[str, one_of("kind", RESOURCE_KINDS)]


class Giantslayer(Model):
    strength: Small
    fortitude: Positive
    not_modelled: Switch = False


class Ability(Model):
    name: Name = ""
    effect: Effect = ""
    not_modelled: Switch = False


class StoryGoal(Ability):
    tokens: Small


class Race(Model):
    ordning_number: Small
    starting_region: Name
    starting_units: Army
    has_castle: Switch = False
    stacking_limit: Annotated[int, whole(1, limits.MAX_STACK)]
    die: Die
    move_base: Small
    plunder_base: Small
    plunder_bonus: ByPlace
    trade_limit: ByPlace
    recruit_points: ByPlace
    spell_draw: ByPlace
    leader_ability: Ability
    unique_command: Ability
    story_goal: StoryGoal
    regular: Unit | None = None
    elite: Unit | None = None
    leader: Unit | None = None
    second_leader: Unit | None = None
    champion: Unit | None = None
    second_champion: Unit | None = None
    events: dict[Name, Event] = {}  # noqa: RUF012 (pydantic copies defaults)
    npc: dict[Name, Army] = {}  # noqa: RUF012


class Components(Model):
    rules: Rules
    players: dict[Annotated[str, one_of("number of players", map(str, PLAYER_COUNTS))], Table]
    dice: Dice
    regions: dict[Name, Region]
    storm: Race
    cloud: Race
    fire: Race
    frost: Race
    stone: Race
    hill: Race
    events: dict[Name, Event] = {}  # noqa: RUF012
    resources: dict[Name, Resource] = {}  # noqa: RUF012
    spells: dict[Name, Card] = {}  # noqa: RUF012
    giantslayers: dict[Name, Giantslayer] = {}  # noqa: RUF012

    @property
    def races(self) -> dict[str, Race]:
        return {name: getattr(self, name) for name in RACES}

    def played(self, players: int) -> list[str]:
        """The played races, highest Ordning Number first."""
        played = [name for name in RACES if name not in self.players[str(players)].npc_races]
        return sorted(played, key=lambda name: -self.races[name].ordning_number)

    def start(self, race: str, players: int) -> Start:
        start: Start = getattr(self.players[str(players)], race)
        return start

    def starting_units(self, race: str, players: int) -> tuple[str, ...]:
        units = self.races[race].starting_units
        regulars = units.count("regular") + self.start(race, players).regulars
        return *(unit for unit in units if unit != "regular"), *["regular"] * regulars

    def all_events(self) -> dict[tuple[str, ...], Event]:
        """By path: the universal events by name, then each race's stack from the top."""
        found: dict[tuple[str, ...], Event] = {("events", name): self.events[name] for name in by_name(self.events)}
        for owner, race in self.races.items():
            stack = sorted(race.events.items(), key=lambda entry: entry[1].order)
            found |= {(owner, "events", name): event for name, event in stack}
        return found

    def small_folk(self) -> list[str]:
        homes = {fold(race.starting_region) for race in self.races.values()}
        others = {name for name in self.regions if self.rules.all_small_folk and fold(name) not in homes}
        return [name for name in by_name(self.regions) if self.regions[name].small_folk or name in others]

    def copies(self) -> dict[str, int]:
        """In the decks. Thinning takes from each card in proportion, by the largest remainder."""
        printed = {name: card.copies for name, card in self.cards().items()}
        if not self.rules.thin_decks or (total := sum(printed.values())) <= THIN_DECKS:
            return printed
        kept = {name: copies * THIN_DECKS // total for name, copies in printed.items()}
        by_remainder = sorted(printed, key=lambda name: -(printed[name] * THIN_DECKS % total))
        return kept | {name: kept[name] + 1 for name in by_remainder[: THIN_DECKS - sum(kept.values())]}

    def cards(self) -> dict[str, Card]:
        """Resources and then spells, each by name."""
        decks: tuple[dict[str, Any], ...] = self.resources, self.spells
        return {name: deck[name] for deck in decks for name in by_name(deck)}


def by_name(entries: dict[str, Any]) -> list[str]:
    """So that the order of a file's entries changes nothing."""
    return sorted(entries, key=fold)


class Value(Model):
    """One value of the components, with its provenance. What a designer has changed or confirmed is "yours"."""

    path: tuple[str, ...]
    value: Any
    mark: Literal["sourced", "inferred", "stand_in", "setting", "yours"]
    range: tuple[Any, Any] | None = None  # a stand-in's plausible lowest and highest
    note: str = ""


class Data(Model):
    components: Components
    values: tuple[Value, ...]

    def stand_ins(self, *prefix: str) -> int:
        return sum(value.mark == "stand_in" and value.path[: len(prefix)] == prefix for value in self.values)

    def not_modelled(self) -> list[str]:
        flags = (value for value in self.values if value.path[-1] == "not_modelled" and value.value)
        return [".".join(value.path[:-1]) for value in flags]

    def notices(self) -> list[str]:
        notices = []
        if stand_ins := self.stand_ins():
            notices.append(
                f"{stand_ins:,} of the {len(self.values):,} values in this game's data are stand-ins. "
                "The rates describe this model, and not the published game."
            )
        if not_modelled := self.not_modelled():
            notices.append(f"Not modelled, in whole or in part: {listing(not_modelled)}.")
        return notices
