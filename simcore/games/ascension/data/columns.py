"""The columns of a card sheet, and the other headings that designers give them."""

from simcore.games.ascension.effects.parser import runs_on
from simcore.games.ascension.effects.vocabulary import Vocabulary
from simcore.games.ascension.rules.codes import Kind
from simcore.inputs.tables import Columns
from simcore.inputs.values import key_of

KINDS = [kind.name.lower() for kind in Kind if kind != Kind.BLANK]
MAIN = ("name", "kind", "faction", "cost", "honor", "copies", "effect")
CARD_FIELDS = (*MAIN, "pile", "notes")
NEW = "new"  # says that a card is not the one that its name is like
ANSWERS = (  # the columns that pricing adds to a sheet
    *("fair_cost", "fair_cost_low", "fair_cost_high", "verdict", "bots", "stage"),
    *("value", "value_low", "value_high"),
)
ADVICE = ("best_cost", "price_advice")  # which pricing adds too, though earlier sheets lack them
OURS = "evenhand_"  # goes before an answer's heading where the designer has a column of that name
HEADINGS = {
    "name": ("card", "card name", "title", "card title"),
    "kind": ("type", "card type", "card kind"),
    "faction": ("factions",),
    "cost": ("price", "rune cost", "card cost"),
    "honor": ("honour", "honor points", "honour points", "honor value", "vp", "victory points"),
    "copies": ("qty", "quantity", "count", "number of copies", "no. of copies", "# of copies"),
    "effect": ("effects", "text", "card text", "rules text", "effect text", "ability", "abilities"),
    "notes": ("note",),
}
COLUMNS = Columns(
    MAIN,
    ("pile", "notes", NEW),
    {key_of(heading): name for name, headings in HEADINGS.items() for heading in headings},
    # On a hero's row these would be what it gives.
    {"power": ("cost", "monster"), "power_cost": ("cost", "monster"), "reward": ("effect", "monster")},
    [prefix + name for name in ANSWERS + ADVICE for prefix in ("", OURS)],
    KINDS,
    runs_on,
)


def columns_for(vocabulary: Vocabulary) -> Columns:
    """With the designer's own names for honor and for the kinds."""
    names = {word: key_of(own) for word, own in vocabulary.renamed}
    aliases = {names["honor"]: "honor"} if "honor" in names else {}
    kinds = [*KINDS, *(own for word, own in names.items() if word in KINDS)]
    return COLUMNS._replace(aliases={**COLUMNS.aliases, **aliases}, kinds=kinds)
