"""What a designer's files declare: a title, factions, resources, keywords and other names."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from simcore.games.ascension.effects.grammar.items import GRAMMAR
from simcore.games.ascension.effects.tokens import FILLERS, NUMBERS, is_all_known, respelt, words_of
from simcore.games.ascension.effects.vocabulary import (
    FACTIONS,
    LAPSES,
    LASTS,
    PARAMETER,
    RENAMABLE,
    VERBS,
    Vocabulary,
    singular,
)
from simcore.inputs.documents import entries_of, list_of
from simcore.inputs.language import MAX_LENGTH
from simcore.inputs.values import Given
from simcore.problems import Problem, fold, is_plain, quoted, tidy, unknown

DECLARED = ("title", "factions", "resources", "keywords", "names")  # keys of a TOML file
OWN_WORD = re.compile(r"[^\W\d_]+(?:[ '-][^\W\d_]+){0,3}")
LONGEST_WORD, MOST_KEYWORDS = 40, 100
# Words of the language that a game can do without, and so can give another meaning.
SPARE_WORDS = {
    *("coin", "energy", "insight", "reputation", "treasure", "temple", "dream", "trophy", "event", "point", "token"),
    *("gem", "soul", "life", "death", "keystone", "light", "dark", "day", "night", "echo", "serenity", "fate"),
    *("rally", "dig", "recruit", "claim", "imprison", "infest", "empower", "sacrifice", "steal", "save", "search"),
    *("supply", "order", "time", "target", "exchange", "land", "trail", "lead", "slot", "area"),
}
# What reports and --policy call things that are no faction.
NO_FACTIONS = {
    *("none", "tied", "several"),
    *("economy", "thin", "tuned", "heuristic", "greedy", "rush", "random", "priority", "search"),
}


@dataclass
class Declarations:
    """A later file adds to an earlier one's."""

    title: str = ""
    factions: dict[str, str] = field(default_factory=dict)  # each with its place
    resources: dict[str, Given] = field(default_factory=dict)
    keywords: dict[str, Given] = field(default_factory=dict)
    names: dict[str, Given] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)

    def add(self, document: Mapping[str, Given]) -> None:
        nothing = Given({}, "")
        if "title" in document and self._is_text(document["title"], 80):
            self.title = tidy(str(document["title"].value))
        for value, place in list_of(document.get("factions", Given([], ""))):
            for name in re.split(r"\s*[+,;]\s*", value) if isinstance(value, str) else [value]:
                self._add_faction(Given(name, place))
        for name, given in entries_of(document.get("resources", nothing), self.problems):
            self._add_resource(name, given)
        for name, given in entries_of(document.get("keywords", nothing), self.problems)[: MOST_KEYWORDS + 1]:
            self._add_keyword(tidy(name), given)
        for word, given in entries_of(document.get("names", nothing), self.problems):
            self._add_name(fold(word).replace("_", " "), given)

    def _refuse(self, given: Given, cause: str) -> None:
        self.problems.append(Problem(given.place, cause))

    def _is_text(self, given: Given, longest: int) -> bool:
        if not (isinstance(given.value, str) and len(given.value) <= longest and is_plain(tidy(given.value))):
            self._refuse(given, f"must be plain text in quotes, of up to {longest:,} characters")
            return False
        return True

    def _is_free(self, given: Given, meaning: str = "") -> bool:
        """Whether it can be a word of the designer's own. It may be the language's word for the same `meaning`."""
        name = fold(str(given.value))
        if not (isinstance(given.value, str) and len(name) <= LONGEST_WORD and OWN_WORD.fullmatch(name)):
            self._refuse(given, f"{quoted(given.value)} must be one to four words, of letters")
            return False
        word = " ".join(respelt(name))
        same = word in (singular(meaning), *["buy", "bought"] * (meaning == "acquire"))
        taken = name in FILLERS or name in NUMBERS or name in FACTIONS or word in GRAMMAR.words
        if taken and not (same or word in SPARE_WORDS):
            self._refuse(given, f"{quoted(given.value)} already has a meaning in effects. Choose another word")
            return False
        return True

    def _add_faction(self, given: Given) -> None:
        name = fold(str(given.value))
        if name in NO_FACTIONS:
            self._refuse(given, f"a faction cannot be called {quoted(given.value)}, which reports or --policy use")
        elif name not in FACTIONS and self._is_free(given):
            self.factions.setdefault(name, given.place)

    def _add_resource(self, name: str, given: Given) -> None:
        if fold(str(given.value)) not in (LASTS, LAPSES):
            self._refuse(given, f'must be "{LASTS}", from turn to turn, or "{LAPSES}", as the turn ends')
        elif self._is_free(Given(name, given.place)):
            self.resources[fold(name)] = Given(fold(str(given.value)), given.place)

    def _add_keyword(self, name: str, given: Given) -> None:
        if len(self.keywords) == MOST_KEYWORDS:
            self._refuse(given, f"there are more than the limit of {MOST_KEYWORDS} keywords")
        elif self._is_text(given, MAX_LENGTH) and self._is_free(Given(name.removesuffix(f" {PARAMETER}"), given.place)):
            self.keywords[name] = Given(tidy(str(given.value)), given.place)

    def _add_name(self, word: str, given: Given) -> None:
        known = next((each for each in RENAMABLE if singular(each) == singular(word.replace("honour", "honor"))), None)
        forms = list_of(given) if isinstance(given.value, list) else [given]
        if known is None:
            self._refuse(given, unknown("word to rename", word, RENAMABLE))
        elif len(forms) not in (1, 4 if known in VERBS else 2):
            example = '["buy", "buys", "bought", "buying"]' if known in VERBS else '["knife", "knives"]'
            self._refuse(given, f"must be one name, or all its forms, as in {example}")
        elif all(self._is_free(form, known) for form in forms):
            self.names[known] = Given(tuple(fold(str(form.value)) for form in forms), given.place)

    def own_words(self) -> Iterator[tuple[str, str]]:
        """Each with its place."""
        yield from self.factions.items()
        yield from ((name, given.place) for name, given in self.resources.items())
        yield from ((name.removesuffix(f" {PARAMETER}"), given.place) for name, given in self.keywords.items())
        yield from ((forms[0], place) for forms, place in self.names.values() if isinstance(forms, tuple))

    def vocabulary(self, built_in: Iterable[str] = FACTIONS, cards: Iterable[str] = ()) -> Vocabulary:
        tables: dict[str, Any] = {
            table: tuple((name, given.value) for name, given in sorted(getattr(self, table).items()))
            for table in ("resources", "keywords", "names")
        }
        return Vocabulary(factions=(*built_in, *sorted(self.factions)), cards=tuple(sorted(cards)), **tables)

    def check(self, built_in_text: str) -> Iterator[Problem]:
        """No word may have two meanings, among the designer's own or on a built-in card in the game."""
        used, seen = {part for word in words_of(built_in_text) for part in respelt(word)}, set[str]()
        for name, place in self.own_words():
            if singular(fold(name)) in seen:
                yield Problem(place, f"{quoted(name)} is declared twice, as different things")
            elif " ".join(respelt(fold(name))) in used & SPARE_WORDS:
                yield Problem(
                    place, f"{quoted(name)} has a meaning on the built-in cards of this game. Choose another word"
                )
            seen.add(singular(fold(name)))


def as_document(vocabulary: Vocabulary, title: str) -> dict[str, Any]:
    """As a TOML file declares it."""
    names = {word: forms[0] if len(forms) == 1 else list(forms) for word, forms in vocabulary.names}
    tables = (title, vocabulary.own_factions, dict(vocabulary.resources), dict(vocabulary.keywords), names)
    return {key: value for key, value in zip(DECLARED, tables, strict=True) if value}


def mentioned(names: Iterable[str], texts: Iterable[str]) -> list[str]:
    """The cards that effects name without quotes. A name that is all words of the language needs them."""
    text = f" {' '.join(word for each in texts for word in words_of(each))} "
    stems = {name: " ".join(words_of(name)).removesuffix("y") for name in names}
    return [name for name, stem in stems.items() if f" {stem}" in text and not is_all_known(name)]
