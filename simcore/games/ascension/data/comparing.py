"""How a designer's data differs from the built-in game, or from earlier data."""

from collections.abc import Iterator

from simcore.game import Difference, losses
from simcore.games.ascension.data.columns import CARD_FIELDS
from simcore.games.ascension.data.declaring import as_document
from simcore.games.ascension.data.exporting import in_box_order
from simcore.games.ascension.data.loading import builtin
from simcore.games.ascension.data.model import SEATS, Bonus, Card, Data, Rules
from simcore.games.ascension.data.names import renamed
from simcore.games.ascension.effects.assembly import SEAT
from simcore.games.ascension.effects.english.cards import read_back
from simcore.games.ascension.effects.parser import parse
from simcore.problems import fold, listing, some_of


def _settings(data: Data, earlier: Data) -> Iterator[Difference]:
    for name in ("sets", "mode"):
        before, after = (getattr(side, name) for side in (earlier, data))
        if before != after:
            yield Difference(name, " -> ".join(",".join(each) if name == "sets" else each for each in (before, after)))
    before_words, after_words = (as_document(side.vocabulary, side.title) for side in (earlier, data))
    for name, value in after_words.items():
        if value != before_words.get(name):
            entries = [f"{key} = {each}" for key, each in value.items()] if isinstance(value, dict) else value
            yield Difference(name, entries if isinstance(entries, str) else listing(entries))
    for name in Rules.model_fields:
        before, after = getattr(earlier.rules, name), getattr(data.rules, name)
        if before != after and name == "effect":
            yield _seat_effect("rules", after, data)
        elif before != after:
            yield Difference(f"rules.{name}", f"{before} -> {after}".lower())
    for seat in SEATS:
        for (name, old), (_, new) in zip(*(side.seats.get(seat, Bonus()) for side in (earlier, data)), strict=True):
            if old != new and name == "effect":
                yield _seat_effect(f"seats.{seat}", new, data)
            elif old != new:
                shown = (
                    (listing(value) or "none") if name == "cards" else "random" if value == "" else value
                    for value in (old, new)
                )
                yield Difference(f"seats.{seat}.{name}", " -> ".join(map(str, shown)))


def _seat_effect(owner: str, text: str, data: Data) -> Difference:
    reading = read_back(parse(text, SEAT, data.vocabulary), SEAT, data.vocabulary)
    return Difference(f"{owner}.effect", "new effect", reading)


def differences(data: Data, earlier: Data) -> Iterator[Difference]:
    yield from _settings(data, earlier)
    for card in in_box_order(data):
        original = earlier.by_name.get(fold(card.name))
        if original is None:
            numbers = f"cost {card.cost}, honor {card.honor}, copies {card.copies}"
            faction = "" if card.faction == "none" else f"{card.faction} "
            yield Difference(
                card.name, f"new {faction}{card.kind.replace('_', ' ')}: {numbers}, pile {card.pile}", card.reading
            )
        elif card.copies == 0 and original.copies:
            yield Difference(card.name, "removed")
        elif changes := _changes(original, card):
            yield Difference(card.name, ", ".join(changes), card.reading if card.tree != original.tree else None)
    yield from (Difference(card.name, "removed") for key, card in earlier.by_name.items() if key not in data.by_name)


def summary(data: Data, earlier: Data) -> list[str]:
    """The differences in a line or two."""
    before, after = ({c.name: c for c in side.cards if c.copies or c.name in side.unpriced} for side in (earlier, data))
    gone = {name: card for name, card in before.items() if name not in after}
    new = {card.name: card for card in data.cards if fold(card.name) not in earlier.by_name}
    names = renamed(*({name: (c.kind, c.faction, c.effect) for name, c in side.items()} for side in (gone, new)))
    kept = [(card, earlier.by_name[fold(name)]) for name, card in after.items() if name not in new]
    counts = [f"{len(new) - len(names)} added", f"{sum(bool(_changes(old, card)) for card, old in kept)} changed"]
    counts += [f"{len(gone) - len(names)} removed", *[f"{len(names)} renamed"] * bool(names)]
    settings = [each.name for each in _settings(data, earlier)]
    lost = [card.name for card, old in kept if old.effect and not card.effect]
    counted = f"Cards: {listing(counts)}." + f" Also changed: {some_of(settings)}." * bool(settings)
    return [counted, *losses([name for name in gone if name not in names], lost)]


def is_built_in(data: Data, card: Card) -> bool:
    """Whether it is a card of the built-in game as printed, in whatever number of copies."""
    original = builtin(data.sets).by_name.get(fold(card.name))
    return (
        original is not None
        and not data.is_own_game
        and not _changes(original, card.model_copy(update={"copies": original.copies}))
    )


def text_of(data: Data, card: Card) -> str:
    """For a report: the designer's own wording, or else the effect as card text."""
    original = builtin(data.sets).by_name.get(fold(card.name))
    return card.reading if card.effect and original and original.effect == card.effect else card.effect


def _changes(original: Card, card: Card) -> list[str]:
    changes = [
        f"{name} {getattr(original, name)} -> {getattr(card, name)}"
        for name in CARD_FIELDS
        if name not in ("effect", "notes") and getattr(original, name) != getattr(card, name)
    ]
    return changes + ["new effect"] * (card.tree != original.tree)
