"""What must hold between the components for a game to be playable."""

from collections import Counter
from collections.abc import Iterable, Iterator

from simcore.games.giants.data.model import PLAYER_COUNTS, RACES, TEXT_FIELDS, UNITS, Components, Event, Race, Resource
from simcore.games.giants.effects import parser, syntax
from simcore.games.giants.rules import limits
from simcore.games.giants.rules.codes import Op
from simcore.problems import fold, nearest, quoted

Path = tuple[str, ...]
Faults = Iterator[tuple[Path, str]]

MISSPELT = 0.7  # as a cutoff for `nearest`
MOST_CLAUSES = 1000  # of all effects and requirements together


def faults(game: Components) -> Faults:
    yield from _sizes(game)
    if len(game.regions) > limits.MAX_REGIONS:
        return
    yield from _map(game)
    in_races = [fault for name, race in game.races.items() for fault in _race(game, name, race)]
    yield from in_races
    for players in () if in_races else PLAYER_COUNTS:
        yield from _table(game, players)
    for path, event in game.all_events().items():
        yield from _event(game, path, event)


def cards_meant(game: Components, count: syntax.Count) -> set[str]:
    if count.card is not None:
        return {name for name in game.cards() if fold(name) == fold(count.card)}
    if count.words in ("resource", "spell"):
        return set(game.spells if count.words == "spell" else game.resources)
    return {name for name, card in game.resources.items() if card.kind == count.words}


def _known(path: Path, what: str, name: str, choices: Iterable[str]) -> Faults:
    if fold(name) not in map(fold, choices):
        guess = nearest(name, choices, MISSPELT) if " and " not in name else None
        remedy = f" Did you mean {quoted(guess)}?" if guess else " Put commas between names." * (" and " in name)
        remedy += " In a text, such a name needs double quotes." * (bool(guess) and path[-1] in TEXT_FIELDS)
        yield path, f"there is no {what} {quoted(name)}.{remedy}"


def _twice(names: Iterable[str]) -> list[str]:
    return [name for name, count in Counter(map(fold, names)).items() if count > 1]


def _sizes(game: Components) -> Faults:
    texts = [text for event in game.all_events().values() for text in (event.requires, event.waived_if, event.reward)]
    for section, what, size, limit in [
        ("regions", "regions", len(game.regions), limits.MAX_REGIONS),
        ("events", "universal and special events", len(game.all_events()), limits.MAX_EVENTS),
        ("events", "clauses in its events", sum(len(parser.parse(text)) for text in texts), MOST_CLAUSES),
        ("resources", "different resources and spells", len(game.resources) + len(game.spells), limits.MAX_CARDS),
        ("resources", "Resource Cards", sum(card.copies for card in game.resources.values()), limits.MAX_DECK),
        ("spells", "Spell Cards", sum(card.copies for card in game.spells.values()), limits.MAX_DECK),
        ("giantslayers", "giantslayers", len(game.giantslayers), limits.MAX_GIANTSLAYERS),
    ]:
        if size > limit:
            yield (section,), f"the kernel holds at most {limit:,} {what}, and there are {size:,}"
    if _resource_cards(game) < (needed := game.rules.draft_rounds * len(RACES)):
        yield ("resources",), f"the draft needs {needed} Resource Cards"
    for name in _twice([*game.resources, *game.spells]):
        yield ("spells",), f"{quoted(name)} is both a resource and a spell"
    for name in _twice(path[-1] for path in game.all_events()):
        yield ("events",), f"two events are called {quoted(name)}"


def _resource_cards(game: Components) -> int:
    return sum(copies for name, copies in game.copies().items() if name in game.resources)


def _map(game: Components) -> Faults:
    borders = {fold(name): set(map(fold, region.borders)) for name, region in game.regions.items()}
    found: list[tuple[Path, str]] = []
    for name, region in game.regions.items():
        path = ("regions", name, "borders")
        for other in region.borders:
            found += _known(path, "region", other, game.regions)
            if fold(other) == fold(name):
                found.append((path, "a region cannot border itself"))
            elif fold(name) not in borders.get(fold(other), {fold(name)}):
                found.append((path, f"the border is one-way: {quoted(other)} does not list {quoted(name)}"))
    yield from found
    if found:
        return
    parts = {name: {name} for name in borders}
    for name, others in borders.items():
        joined = parts[name].union(*(parts[other] for other in others))
        parts |= dict.fromkeys(joined, joined)
    mainland = max(parts.values(), key=len, default=set())
    for name in game.regions:
        if fold(name) not in mainland:
            yield ("regions", name, "borders"), f"{quoted(name)} cannot be reached from the rest of the map"


def _race(game: Components, name: str, race: Race) -> Faults:
    yield from _known((name, "starting_region"), "region", race.starting_region, game.regions)
    for other in RACES[: RACES.index(name)]:
        if fold(game.races[other].starting_region) == fold(race.starting_region):
            yield (name, "starting_region"), f"{other} starts there too"
        if game.races[other].ordning_number == race.ordning_number:
            yield (name, "ordning_number"), f"{other} has that number too"
    if any(region.small_folk and fold(place) == fold(race.starting_region) for place, region in game.regions.items()):
        yield (name, "starting_region"), "a Small Folk Region cannot be a Starting Region"
    yield from _armies(race, {(name, "starting_units"): race.starting_units})
    yield from _armies(race, {(name, "npc", region): army for region, army in race.npc.items()})
    for region in race.npc:
        yield from _known((name, "npc", region), "region", region, game.regions)
    for field in ("leader_ability", "unique_command", "story_goal"):
        yield from _text(game, (name, field, "effect"), getattr(race, field).effect, "")
    if len({event.order for event in race.events.values()}) < len(race.events):
        yield (name, "events"), "each special event needs its own order"


def _armies(race: Race, armies: dict[Path, tuple[str, ...]]) -> Faults:
    used = Counter[str]()
    for path, army in armies.items():
        if len(army) > race.stacking_limit:
            yield path, f"{len(army)} units are more than the race's stacking_limit of {race.stacking_limit}"
            continue
        used.update(army)
        for kind in dict.fromkeys(army):
            unit = getattr(race, kind.replace(" ", "_"))
            if used[kind] > (count := 0 if unit is None or unit.reserved else unit.count):
                yield path, f"it takes {used[kind]} of the {kind} units, and the race has {count} that are not reserved"


def _table(game: Components, players: int) -> Faults:
    if str(players) not in game.players:
        yield ("players",), f"the set-up for {players} players is missing"
        return
    played = game.played(players)
    if len(played) != players:
        yield ("players", str(players), "npc_races"), f"it leaves {len(played)} races to be played"
        return
    yield from _house_rules(game, players)
    held = {fold(game.races[name].starting_region): name for name in played}
    for name in (name for name in RACES if name not in played):
        for region in game.races[name].npc:
            if held.setdefault(fold(region), name) != name:
                yield (name, "npc", region), f"at {players} players {held[fold(region)]} starts there too"


def _house_rules(game: Components, players: int) -> Faults:
    starts = {name: game.start(name, players) for name in game.played(players)}
    for name, start in starts.items():
        path, race = ("players", str(players), name, "regulars"), game.races[name]
        if -start.regulars > (usual := race.starting_units.count("regular")):
            yield path, f"{name} starts with only {usual} regulars"
        elif start.regulars:
            yield from _armies(race, {path: game.starting_units(name, players)})
    needed = game.rules.draft_rounds * players + (drawn := sum(start.resources for start in starts.values()))
    if drawn and needed > _resource_cards(game):
        yield ("players", str(players)), f"these and the draft need {needed} Resource Cards"


def _event(game: Components, path: Path, event: Event) -> Faults:
    if event.region:
        yield from _known((*path, "region"), "region", event.region, game.regions)
    runes = [name for name, card in game.cards().items() if isinstance(card, Resource) and card.kind == "rune"]
    for rune in event.runes:
        yield from _known((*path, "runes"), "Rune", rune, runes)
    for field in ("requires", "waived_if", "reward"):
        yield from _text(game, (*path, field), getattr(event, field), event.region)
    payments = [cards_meant(game, pay.cards) for pay in parser.requirement(event.requires)[1] if pay.cards]
    if _twice([*set(map(fold, event.runes)), *(name for cards in payments for name in cards)]):
        yield (*path, "requires"), "one card could count towards two of its payments or Runes"


def _text(game: Components, path: Path, text: str, here: str) -> Faults:
    for count in parser.counts_in(text):
        if count.region == syntax.HERE and not here:
            yield path, '"here" needs an event with a region'
        elif count.region:
            yield from _known(path, "region", count.region, game.regions)
        elif count.card is not None:
            yield from _known(path, "card", count.card, game.cards())
    race = game.races.get(path[0])
    for item in parser.parse(text):
        if race and isinstance(item, syntax.Clause):
            if item.op == Op.FLY and not race.has_castle:
                yield path, f"{path[0]} has no castle to fly"
            if item.op == Op.SUMMON and getattr(race, UNITS[item.which]) is None:
                yield path, f"{path[0]} has no {UNITS[item.which]} to summon"
