"""Lays a designer's files and edits over the built-in data, and checks the result."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from simcore.games.ascension.data.boxes import (
    BASE,
    BOXES,
    BUILTIN,
    MARK,
    STANDARD,
    Fields,
    cards_of,
    printed_name,
    text_of,
)
from simcore.games.ascension.data.checking import check_counters, check_mix, check_sizes, too_many
from simcore.games.ascension.data.columns import KINDS, NEW
from simcore.games.ascension.data.declaring import Declarations, as_document
from simcore.games.ascension.data.files import (
    Opener,
    check_agrees,
    check_sets_selected,
    declare,
    edition_of,
    open_file,
    opener_for,
)
from simcore.games.ascension.data.model import OWNED, PILES, SEATS, UNPRICED, Bonus, Card, Data, Rules
from simcore.games.ascension.data.names import check_new_names, check_unlisted, follow_names
from simcore.games.ascension.data.own_games import settled
from simcore.games.ascension.effects.assembly import SEAT
from simcore.games.ascension.effects.parser import parse
from simcore.games.ascension.effects.sense.places import possible_kinds
from simcore.games.ascension.effects.syntax import Cards, Effect, Take, nodes, selectors
from simcore.games.ascension.effects.vocabulary import Vocabulary, Wording
from simcore.games.ascension.rules import limits
from simcore.inputs.documents import as_toml, entries_of, list_of, read_change, table_of
from simcore.inputs.language import QUOTES
from simcore.inputs.layers import Layers
from simcore.inputs.sheets import Sheet
from simcore.inputs.tables import OWN
from simcore.inputs.values import Given, key_of, validate
from simcore.problems import InputError, Problem, fold, listing, quoted, raise_any, refuse, tidy, unknown

RENAMING = "a card cannot be renamed here. Change its name in an export, or set its copies to 0 and add a new one"
NEEDED_BY_A_NEW_CARD = ("kind", "cost", "copies")

log = logging.getLogger("evenhand")


@cache
def builtin(sets: tuple[str, ...] = (BASE,), mode: str = STANDARD) -> Data:
    return load_data([], [], sets=sets, mode=mode)


def load_data(
    files: Sequence[Path],
    changes: Sequence[str],
    unpriced: bool = False,
    sets: Sequence[str] = (),
    mode: str | None = None,
    opener: Opener | None = None,
) -> Data:
    opener = opener or opener_for(files)
    sets, mode = edition_of(files, sets, mode, opener)
    draft = Draft(allows_unpriced=unpriced, sets=sets, mode=mode, opener=opener)
    draft.lay_cards(cards_of(sets))
    draft.read(BUILTIN / "rules.toml")
    for setting in (setting for code in sets for setting in BOXES[code].rules):
        draft.change(setting)
    declare(draft.declarations, files, opener)
    return draft.lay(files, changes)


def edited(data: Data, files: Sequence[Path], changes: Sequence[str]) -> Data:
    def given(fields: Iterable[tuple[str, object]]) -> Fields:
        return {name: Given(value, str(BUILTIN)) for name, value in fields}

    draft = Draft(given(data.rules), {key: given(data.as_typed(card).items()) for key, card in data.by_name.items()})
    draft.sets, draft.mode, draft.allows_unpriced = data.sets, data.mode, bool(data.unpriced)
    draft.seats = {seat: given(bonus) for seat, bonus in data.seats.items()}
    draft.opener = opener_for(files, data.vocabulary)
    draft.declarations.add(given(as_document(data.vocabulary, data.title).items()))
    declare(draft.declarations, files, draft.opener)
    for key, card in _built_in_cards(data.sets).items():
        draft.cards.setdefault(key, card | given([("copies", 0)]))
    draft.last_edits = dict.fromkeys(draft.cards, str(BUILTIN))
    return draft.lay(files, changes)


@cache
def _built_in_cards(sets: tuple[str, ...]) -> dict[str, Fields]:
    return {fold(text_of(card, "name")): card for card in cards_of(sets)}


@dataclass
class Draft(Layers[Data]):
    """The data so far. Each value keeps the place that it came from, and is checked at the end."""

    rules: Fields = field(default_factory=dict)
    cards: dict[str, Fields] = field(default_factory=dict)  # by folded name
    last_edits: dict[str, str] = field(default_factory=dict)  # where each card was last touched
    seats: dict[str, Fields] = field(default_factory=dict)
    allows_unpriced: bool = False
    sets: tuple[str, ...] = (BASE,)
    mode: str = STANDARD
    opener: Opener = open_file
    declarations: Declarations = field(default_factory=Declarations)  # of all the files, before any is laid

    def _in_built_in_words(self, fields: Fields) -> Fields:
        if not self.declarations.names:
            return fields
        wording = Wording(self.declarations.vocabulary())
        return {wording.setting(key): given for key, given in fields.items()}

    def read(self, path: Path) -> None:
        file = self.opener(path)
        for note in file.content.notes if isinstance(file.content, Sheet) else ():
            log.warning("%s", note)
        self.problems += file.problems
        check_agrees(stated := file.stated(), self.sets, self.mode)
        if isinstance(file.content, Sheet):
            self._lay_sheet(file.content, path, stated.whole)
        else:
            self._lay_document(file.content, path, stated.whole)

    def change(self, text: str) -> None:
        owner, name, given = read_change(text)
        (name,) = self._in_built_in_words({name: given})
        if fold(owner) == "rules":
            self.rules[name] = given
        elif fold(owner) not in self.cards and fold(owner).startswith("seats."):
            self._seat(owner.partition(".")[2], given.place)[name] = as_toml(given)
        elif (key := self._key(owner, given.place)) not in self.cards:
            raise refuse(given.place, unknown("card", owner, [*self._names(), "rules", "seats.2"]))
        elif name == "name":
            raise refuse(given.place, RENAMING)
        else:
            self._edit(key, {name: given}, given.place)

    def _seat(self, seat: str, place: str) -> Fields:
        if fold(seat) not in SEATS:
            raise refuse(place, f"the seats are {listing(SEATS)}, and not {quoted(seat)}")
        return self.seats.setdefault(fold(seat), {})

    def _key(self, name: str, place: str) -> str:
        """A card may be marked with its set, as in "Landtalker (cotg10)", and must be if two sets have its name."""
        key, bare, mark = fold(name), fold(printed_name(tidy(name))), MARK.search(tidy(name))
        if key in self.cards:
            return key
        if mark:
            boxed = mark[1].lower() in self.sets and bare in {
                fold(str(row["name"].value)) for row in cards_of([mark[1].lower()])
            }
            return bare if boxed and bare in self.cards else key
        marked = [known for known in self._names() if fold(printed_name(known)) == key]
        if len(marked) > 1:
            raise refuse(place, f"several sets have a {quoted(name)}. Write {listing([*map(quoted, marked)], 'or')}")
        return key

    def _names(self) -> list[str]:
        return [str(card["name"].value) for card in self.cards.values()]

    def _edit(self, key: str, fields: Fields, place: str) -> None:
        self.cards[key] |= fields
        self.last_edits[key] = place

    def _lay_sheet(self, sheet: Sheet, path: Path, whole: bool) -> None:
        new = (row for row in sheet.rows if "kind" in row.cells and fold(text_of(row.cells, "name")) not in self.cards)
        for table in dict.fromkeys(row.table for row in new if row.table.unread and "effect" not in row.cells):
            others = listing([*map(quoted, table.unread)], "or")
            cause = f'has new cards and no column "effect". If their effects are under {others}, call it so. {OWN}'
            self.problems.append(Problem(f"{table.tab.place}, row {table.header.number}", cause))
        # A row that is at fault is left out, and its card is not thereby removed.
        self._lay_file([row.cells for row in sheet.rows], path, whole, bool(sheet.problems))

    def _lay_document(self, document: Fields, path: Path, whole: bool) -> None:
        nothing = Given({}, "")
        self.rules |= self._in_built_in_words(table_of(document.get("rules", nothing), self.problems))
        for seat, bonus in entries_of(document.get("seats", nothing), self.problems):
            self._seat(seat, bonus.place).update(self._in_built_in_words(table_of(bonus, self.problems)))
        entries = [self._entry(*each) for each in entries_of(document.get("cards", nothing), self.problems)]
        listed = {self._key(str(entry["name"].value), entry["name"].place) for entry in entries}
        for pile, place in list_of(document.get("replace", Given([], ""))):
            if fold(str(pile)) not in PILES:
                self.problems.append(Problem(place, unknown("pile", pile, PILES)))
            for key in self.cards.keys() - listed:
                if (fold(text_of(self.cards[key], "pile")) or "center") == fold(str(pile)):
                    self._edit(key, {"copies": Given(0, place)}, place)
        self._lay_file(entries, path, whole)
        for name, place in list_of(document.get("remove", Given([], ""))):
            if (key := self._key(str(name), place)) in self.cards:
                self._edit(key, {"copies": Given(0, place)}, place)
            else:
                self.problems.append(Problem(place, unknown("card", name, self._names())))

    def _entry(self, name: str, table: Given) -> Fields:
        fields = self._in_built_in_words(table_of(table, self.problems))
        if "name" in fields and fold(text_of(fields, "name")) != fold(name):
            self.problems.append(Problem(fields["name"].place, RENAMING))
        return fields | {"name": Given(name, table.place)}

    def _lay_file(self, entries: list[Fields], path: Path, whole: bool, faulty: bool = False) -> None:
        earlier, problems = list(self.cards), len(self.problems)
        if not whole:
            check_sets_selected((text_of(entry, "name") for entry in entries), self._names(), self.sets, path)
        listed = self.lay_cards(entries)
        unlisted = [key for key in earlier if key not in listed and text_of(self.cards[key], "copies") != "0"]
        new = [key for key in self.cards if key not in earlier]
        if not whole:
            self.problems += check_new_names(self.cards, new, unlisted)
        elif not faulty and len(self.problems) == problems:
            check_unlisted(self.cards, unlisted, path)
            self.problems += follow_names(self.cards, unlisted, new)
            for key in unlisted:
                self._edit(key, {"copies": Given(0, str(path))}, str(path))
        for key in listed & self.cards.keys():
            self.cards[key].pop(NEW, None)

    def lay_cards(self, entries: list[Fields]) -> set[str]:
        """Known names replace the fields that are given, and new names add a card. Returns the keys of them all."""
        known, seen = self._names(), dict[str, str]()
        if len(entries) > limits.MAX_CARDS:
            raise refuse(entries[limits.MAX_CARDS]["name"].place, too_many("different cards", limits.MAX_CARDS))
        for entry in entries:
            name, place = str(entry["name"].value), entry["name"].place
            try:
                key = self._key(name, place) if known else fold(name)
            except InputError as error:
                self.problems.extend(error.problems)
                continue
            if not key:
                self.problems.append(Problem(place, "a card needs a name"))
            elif key in seen:
                self.problems.append(Problem(place, f"{quoted(name)} is already at {seen[key]}"))
            elif key in self.cards:
                # An empty pile cell must not move Mystic into the center deck.
                kept = {"name", *([] if text_of(entry, "pile") else ["pile"])}
                self._edit(key, {name: given for name, given in entry.items() if name not in kept}, place)
            else:
                self._add(key, entry, known)
            seen.setdefault(key, place)
        return set(seen)

    def _add(self, key: str, entry: Fields, known: list[str]) -> None:
        name, place = str(entry["name"].value), entry["name"].place
        entry = dict.fromkeys(("cost", "copies") * self.allows_unpriced, Given("", place)) | entry
        if key_of(text_of(entry, "kind")) in UNPRICED:
            entry["cost"] = entry["cost"] if text_of(entry, "cost") else Given(0, place)
        if missing := [field for field in NEEDED_BY_A_NEW_CARD if field not in entry]:
            cause = f"{unknown('card', name, known)} A new card also needs {listing(missing)}."
            self.problems.append(Problem(place, cause))
            return
        self.cards[key] = {}
        self._edit(key, entry, place)

    def finish(self) -> Data:
        raise_any(self.declarations.problems and [*self.declarations.problems, *self.problems])
        printed = _built_in_cards(self.sets)
        is_own_game, vocabulary = settled(self.cards, printed, self.declarations, self._seat_texts())
        rules = validate(Rules, self.rules, "rules", self.problems, vocabulary)
        self._respell_kinds(vocabulary)
        blanks = self._fill_blanks() if self.allows_unpriced else {}
        cards = [card for key in self.cards if (card := self._finish_card(key, vocabulary))]
        self.problems += check_sizes(cards, self._place_of_copies)
        seats = {
            seat: bonus for seat in sorted(self.seats) if (bonus := self._finish_seat(seat, vocabulary)) != Bonus()
        }
        raise_any(self.problems)
        assert rules
        # A card that has no cost cannot be dealt.
        unpriced = {card.name: str(card.copies) * blanks[key] for card in cards if (key := fold(card.name)) in blanks}
        cards = [card.model_copy(update={"copies": 0}) if card.name in unpriced else card for card in cards]
        cards.sort(key=lambda card: fold(card.name))
        data = Data(
            rules=rules,
            cards=tuple(cards),
            seats=seats,
            sets=self.sets,
            mode=self.mode,
            unpriced=unpriced,
            vocabulary=vocabulary,
            title=self.declarations.title,
            is_own_game=is_own_game,
        )
        effects = [(card.tree, self.last_edits[fold(card.name)]) for card in cards]
        for text, fields in ((rules.effect, self.rules), *((seats[seat].effect, self.seats[seat]) for seat in seats)):
            if text:
                effects.append((parse(text, SEAT, vocabulary), fields["effect"].place))
                self._check_names(*effects[-1])
        raise_any([*self.problems, *check_counters(data, effects)])
        check_mix(data, {name: given.place for name, given in self.rules.items()}, self.last_edits)
        return data

    def _seat_texts(self) -> list[str]:
        """Whatever the rules and the seats say that may name a card."""
        return [text_of(fields, key) for fields in (self.rules, *self.seats.values()) for key in ("effect", "cards")]

    def _finish_seat(self, seat: str, vocabulary: Vocabulary) -> Bonus:
        bonus = validate(Bonus, self.seats[seat], f"seats.{seat}", self.problems, vocabulary) or Bonus()
        for name in bonus.cards:
            card, place = self.cards.get(fold(name)), self.seats[seat]["cards"].place
            if card is None or (kind := fold(str(card["kind"].value))) not in OWNED:
                cause = f"a {kind} cannot be in a starting deck" if card else unknown("card", name, self._names())
                self.problems.append(Problem(place, cause))
        champions = [
            str(card["name"].value) for card in self.cards.values() if fold(str(card["kind"].value)) == "champion"
        ]
        if bonus.champion and fold(bonus.champion) not in map(fold, champions):
            cause = (
                unknown("champion", bonus.champion, champions)
                if champions
                else "there are no champions, so add doc to --sets"
            )
            self.problems.append(Problem(self.seats[seat]["champion"].place, cause))
        return bonus

    def _respell_kinds(self, vocabulary: Vocabulary) -> None:
        own = {fold(name): word for word, name in vocabulary.renamed if word in KINDS}
        for card in self.cards.values() if own else ():
            card["kind"] = Given(own.get(fold(text_of(card, "kind")), card["kind"].value), card["kind"].place)

    def _fill_blanks(self) -> dict[str, bool]:
        """For each card that has no cost, whether it has a number of copies."""
        blanks = {}
        for key, card in self.cards.items():
            if card["cost"].value == "":
                blanks[key], card["cost"] = card["copies"].value != "", Given(limits.MAX_COST, card["cost"].place)
            if card["copies"].value == "":
                card["copies"] = Given(0, card["copies"].place)
        return blanks

    def _finish_card(self, key: str, vocabulary: Vocabulary) -> Card | None:
        # A fault in a built-in value comes from what the designer changed beside it.
        fields = {
            name: Given(value, f"{self.last_edits[key]}, with the card's built-in {name}")
            if place.startswith(str(BUILTIN))
            else Given(value, place)
            for name, (value, place) in self.cards[key].items()
        }
        card = validate(Card, fields, self.last_edits[key], self.problems, vocabulary)
        if card is None:
            return None
        if card.effect and (vocabulary.cards or vocabulary.keywords or set(card.effect) & set(QUOTES)):
            self._check_names(card.tree, fields["effect"].place)
        if card.kind == "monster" and card.pile == "supply" and card.copies > 1:
            cause = "a supply monster never runs out, so more than 1 copy changes nothing"
            log.warning("%s", Problem(fields["copies"].place, cause))
        return card

    def _check_names(self, effect: Effect, place: str) -> None:
        causes = (self._cannot_mean(cards, name) for cards in dict.fromkeys(selectors(effect)) for name in cards.names)
        self.problems += (Problem(place, cause) for cause in causes if cause)
        for name in (name for take in nodes(effect) if isinstance(take, Take) for name in take.cards.names):
            if fold(text_of(self.cards.get(fold(name), {}), "pile")) in ("starter", "transformed"):
                cause = f'{quoted(name)} is never on offer to acquire. For a new copy, write: recruit "{name}"'
                log.warning("%s", Problem(place, cause))

    def _cannot_mean(self, cards: Cards, name: str) -> str | None:
        namesakes = (card for key, card in self.cards.items() if printed_name(key) == fold(name))
        named = self.cards.get(fold(name)) or next(namesakes, None)
        if named is None:
            return unknown("card", name, self._names())
        kind = fold(str(named["kind"].value))
        if kind in KINDS and kind not in {possible.name.lower() for possible in possible_kinds(cards)}:
            return f"{quoted(name)} is a {kind}, which this can never apply to"
        return None

    def _place_of_copies(self, card: Card) -> str | None:
        """Where the designer last touched a card, or None if they never did."""
        places = (self.cards[fold(card.name)]["copies"].place, self.last_edits[fold(card.name)])
        return next((place for place in places if not place.startswith(str(BUILTIN))), None)
