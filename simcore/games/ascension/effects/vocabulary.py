"""The words that a designer adds to the language: factions, resources, keywords, and other names for its own words."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

from simcore.inputs.values import Model, key_of

FACTIONS = ("enlightened", "lifebound", "mechana", "void")
NO_FACTION = "none"
LASTS, LAPSES = "lasts", "lapses"
PARAMETER = "N"  # in a keyword, for a number
RESOURCES = ("runes", "power", "honor")
VERBS = ("acquire", "defeat", "banish")
RENAMABLE = (*RESOURCES, "hero", "construct", "monster", "center row", "center deck", "void", *VERBS)
SETTING = r"(?P<setting>\b(?:rules|seats\.\d)\.\w+|\.honor\b)"
FILE_OR_OPTION = r"(?<!\S)(?:\S*[/\\]\S*|\S+\.(?:toml|csv|tsv|txt|xlsx|html|json)\b|--\S+)"


def singular(word: str) -> str:
    return re.sub(r"(?:(?<=sh|ch|ss|ro)es|(?<=x)es|(?<![su])s)$", "", re.sub(r"(?<=..)ies$", "y", word))


def plural(word: str) -> str:
    word = singular(word)
    return word + "es" if re.search("(?i)(s|x|sh|ch|hero)$", word) else re.sub("(?<![aeiou])y$", "ie", word) + "s"


def forms_of(word: str, given: Sequence[str]) -> tuple[str, ...]:
    """The singular and the plural of a name. Of a verb: as after "you", after "it", its past and its -ing."""
    name = given[0]
    if word in VERBS:
        stem = name.removesuffix("e")
        regular: tuple[str, ...] = (name, plural(name), stem + "ed", stem + "ing")
    else:
        regular = (singular(name), name if word in RESOURCES else plural(name))
    return (*given, *regular[len(given) :]) if len(given) > 1 else regular


class Vocabulary(Model):
    factions: tuple[str, ...] = FACTIONS
    resources: tuple[tuple[str, str], ...] = ()  # each with LASTS or LAPSES
    keywords: tuple[tuple[str, str], ...] = ()  # each with what it stands for
    names: tuple[tuple[str, tuple[str, ...]], ...] = ()  # each of RENAMABLE with its name, or with all forms of that
    cards: tuple[str, ...] = ()  # that an effect names without quotes

    @property
    def own_factions(self) -> list[str]:
        return [faction for faction in self.factions if faction not in FACTIONS]

    @cached_property
    def renamed(self) -> list[tuple[str, str]]:
        """Each form of a renamed word, with its own form."""
        return [
            pair
            for word, given in self.names
            for pair in zip(forms_of(word, [word]), forms_of(word, given), strict=True)
        ]


BUILT_IN = Vocabulary()


class Wording:
    """Puts a text in a game's own words. The names that it is told to keep stay as they are."""

    def __init__(self, vocabulary: Vocabulary, kept: Iterable[str] = ()) -> None:
        self.plural, self.singular = dict(vocabulary.renamed), dict(reversed(vocabulary.renamed))
        # "Void" alone is a faction.
        words = "|".join(r"(?<=the )void" if word == "void" else word for word in sorted(self.plural, key=len)[::-1])
        found = rf"(?i:\b(?P<article>(?:an?|1|one|each|every|per) )?(?P<word>{words})\b)"
        names = [name for name in {*kept, *self.plural.values()} if words and re.search(found, name)]
        same = [rf"(?<!\w){re.escape(name)}(?!\w)" for name in sorted(names, key=len, reverse=True)]
        self.pattern = re.compile("|".join([*same, SETTING, FILE_OR_OPTION, found]))
        self.keys = {key_of(own): word for word, own in self.plural.items() if word in RESOURCES}

    def __call__(self, text: str) -> str:
        return self.pattern.sub(self._replacement, text) if self.plural else text

    def setting(self, key: str) -> str:
        """The name of a setting in the built-in words, which it can be given in too."""
        for own, word in self.keys.items():
            key = re.sub(rf"(?<![^_]){re.escape(own)}(?![^_])", word, key)
        return key

    def _replacement(self, found: re.Match[str]) -> str:
        word, article = found["word"], found["article"] or ""
        if found["setting"]:
            return re.sub("[a-z]+", lambda part: key_of(self.plural.get(part[0], part[0])), found[0])
        if not word:
            return found[0]
        own = (self.singular if article else self.plural)[word.lower()]
        if article.lower() in ("a ", "an "):
            article = article[0] + "n" * (own[0].lower() in "aeiou") + " "
        return article + (own[0].upper() + own[1:] if word[0].isupper() else own)
