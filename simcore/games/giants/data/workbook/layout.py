"""Which tab, row and column each value has."""

from collections.abc import Sequence
from typing import NamedTuple

from simcore.games.giants.data import model
from simcore.games.giants.data.model import PLAYER_COUNTS, RACES, ROW_PLACES, UNITS
from simcore.games.giants.rules.limits import MAX_FACES
from simcore.inputs.values import Model

Path = tuple[str, ...]

FIRST_TAB, RECORD_TAB = "Start here", "evenhand"
CHECKED, EXPORTED_AS, VALUE = "checked", "exported_as", "value"
SWITCHES = ("reserved", "not_modelled", "has_castle", "small_folk")
COMMAND_CARDS = ("plunder_bonus", "trade_limit", "recruit_points", "spell_draw")
ABILITIES = ("leader_ability", "unique_command", "story_goal")


class Key(NamedTuple):
    """A column that says what a row is about."""

    heading: str
    choices: Sequence[str] = ()  # with none, it is any name


class Layout(NamedTuple):
    """A row is a table of `fields`. Or else it is one value, in a cell or as a list over the columns `spread`."""

    title: str
    guide: str
    forms: Sequence[Sequence[str | Key]]  # of a row's path
    fields: Sequence[str] = ()
    spread: Sequence[str] = ()
    single: str = VALUE  # the column of a row that is one cell
    whole: bool = False  # whether rows can be added and deleted

    @property
    def keys(self) -> list[str]:
        return [part.heading for part in self.forms[0] if isinstance(part, Key)]

    @property
    def columns(self) -> Sequence[str]:
        return self.fields or self.spread or [self.single]

    @property
    def has_names(self) -> bool:
        return any(isinstance(part, Key) and not part.choices for part in self.forms[0])

    def choices(self, heading: str) -> list[str]:
        keys = (part for form in self.forms for part in form if isinstance(part, Key) and part.heading == heading)
        return [choice for key in keys for choice in key.choices]

    def row_of(self, path: Path) -> tuple[str, ...] | None:
        """The keys of the row that has a value, if this tab has it."""
        row = path[:-1] if self.fields else path
        for form in self.forms if not self.fields or path[-1] in self.fields else ():
            if len(form) == len(row) and all(map(_fits, form, row)):
                return tuple(word for part, word in zip(form, row, strict=True) if isinstance(part, Key))
        return None

    def path_of(self, keys: Sequence[str]) -> Path:
        """Of a row whose keys are among their choices."""
        for form in self.forms:
            words = iter(keys)
            path = tuple(next(words, "") if isinstance(part, Key) else part for part in form)
            if all(map(_fits, form, path)):
                return path
        raise KeyError(keys)


def _fits(part: str | Key, word: str) -> bool:
    return word == part if isinstance(part, str) else not part.choices or word in part.choices


def _fields(of: type[Model], *but: str) -> list[str]:
    return [name for name in of.model_fields if name not in but]


RACE, PLAYERS = Key("race", RACES), Key("players", list(map(str, PLAYER_COUNTS)))
OWN_TABS = ("die", *COMMAND_CARDS, *ABILITIES, *UNITS, "events", "npc")
AS_PRINTED = "Type texts in plain sentences, like those here. Where a card does more, set Not modelled to yes."
EVENTS = (
    '"Here" in a text means the row\'s Region. Runes are names, with commas between them, and are not needed when '
    f"what is under Waived if holds. {AS_PRINTED}"
)
# In the order in which they are best entered.
LAYOUTS = [
    Layout(
        "Units",
        "A row for each kind of token or figure. Leave the wounded side empty if it is the same. Delete the row of a "
        "unit that a race lacks. A reserved unit is one that an effect brings into play.",
        [(RACE, Key("unit", UNITS))],
        _fields(model.Unit),
        whole=True,
    ),
    Layout(
        "Dice",
        'A row for each die, and a cell for each face, such as "miss", "hit", "2 blocks" or "hit + arcane".',
        [("dice", Key("die", ["standard"])), (Key("die", RACES), "die")],
        spread=[f"face_{face + 1}" for face in range(MAX_FACES)],
    ),
    Layout(
        "Command cards",
        "What each card gives with so many cards to its left in the command row.",
        [(RACE, Key("card", COMMAND_CARDS))],
        spread=[f"{left}_left" for left in range(ROW_PLACES)],
    ),
    Layout(
        "Abilities",
        f"The leader card, the unique command and the Story Goal, which pays once at so many Tokens. {AS_PRINTED}",
        [(RACE, Key("card", ABILITIES))],
        ["name", "effect", "tokens", "not_modelled"],
    ),
    Layout(
        "Races",
        'Starting units are a list, such as "leader, champion, 2 regulars".',
        [(RACE,)],
        _fields(model.Race, *OWN_TABS),
    ),
    Layout(
        "Map",
        "A row for each region. Type each border once, in either region's row, with commas between the names. X and Y "
        "(0 to 100, from the north-west) only draw the map, and can be left empty. Regions are also named on the tabs "
        "Races, NPC armies and both of events.",
        [("regions", Key("region"))],
        _fields(model.Region),
        whole=True,
    ),
    Layout(
        "Special events",
        f"Each race claims its own in this order. {EVENTS}",
        [(RACE, "events", Key("event"))],
        _fields(model.Event),
        whole=True,
    ),
    Layout(
        "Universal events",
        EVENTS,
        [("events", Key("event"))],
        _fields(model.Event, "order"),
        whole=True,
    ),
    Layout(
        "Resources",
        f"A row for each different Resource Card. A card with an effect is discarded to use it. {AS_PRINTED}",
        [("resources", Key("card"))],
        ["kind", *_fields(model.Card)],
        whole=True,
    ),
    Layout(
        "Spells",
        f"A row for each different Spell Card. {AS_PRINTED}",
        [("spells", Key("card"))],
        _fields(model.Card),
        whole=True,
    ),
    Layout(
        "Giantslayers",
        "A row for each giantslayer.",
        [("giantslayers", Key("giantslayer"))],
        _fields(model.Giantslayer),
        whole=True,
    ),
    Layout(
        "NPC armies",
        'Where a race stands when nobody plays it. The units are a list, such as "champion, 2 regulars".',
        [(RACE, "npc", Key("region"))],
        single="units",
        whole=True,
    ),
    Layout(
        "Rules",
        "The rules' numbers, and a switch for each question that the rulebook will settle.",
        [("rules", Key("rule", _fields(model.Rules)))],
    ),
    Layout(
        "Set-up",
        "The races that nobody plays, and the two pools of Ordning Points.",
        [("players", PLAYERS)],
        _fields(model.Table, *RACES),
    ),
    Layout(
        "House rules",
        "What a race starts with beyond the usual, at a number of players. The box has none.",
        [("players", PLAYERS, RACE)],
        _fields(model.Start),
        whole=True,
    ),
]


def layout_of(path: Path) -> Layout:
    return next(layout for layout in LAYOUTS if layout.row_of(path))


def column_for(field: str) -> str:
    """A sheet's own column "name" is the one that says what a row is about."""
    return "printed_name" if field == "name" else field


def heading_of(column: str) -> str:
    return column.replace("_", " ").capitalize().replace("Npc", "NPC")
