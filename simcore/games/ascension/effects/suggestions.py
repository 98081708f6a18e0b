"""Says where a text stops making sense, and finds the nearest wording that works."""

import difflib
import re
from collections.abc import Iterator

from simcore.games.ascension.effects.grammar.items import GRAMMAR
from simcore.games.ascension.effects.reading import read
from simcore.games.ascension.effects.tokens import WORD, is_all_known, tokens_of
from simcore.games.ascension.effects.vocabulary import Vocabulary, Wording, plural
from simcore.games.ascension.rules.codes import Kind
from simcore.problems import fold, quoted

DECLARING_A_FACTION = (
    'declare it: factions = ["{0}"] in a TOML file that you also pass, or a row "# evenhand: factions={0}" in the sheet'
)
LONGEST_SENTENCE = 200  # characters, beyond which no repair is tried
SPELT_ALIKE = 0.75
# What other games call things.
SYNONYMS = {
    **dict.fromkeys(["trash", "exile", "scrap", "purge", "remove"], "banish"),
    **dict.fromkeys(["kill", "slay", "fight"], "defeat"),
    **dict.fromkeys(["recruit", "take", "obtain"], "acquire"),
    **dict.fromkeys(["add", "earn", "score", "generate", "produce"], "gain"),
    **dict.fromkeys(["vp", "glory"], "Honor"),
    **dict.fromkeys(["graveyard"], "discard pile"),
    **dict.fromkeys(["market", "lineup"], "center row"),
    **dict.fromkeys(["enemy", "rival"], "opponent"),
}
OFTEN_MISSING = (".", ",", "and", "a", "Runes", "card", "a card", "this turn", "in your hand", "on this", "1", "you")
EXAMPLES = (
    "Gain 2 Runes and 1 Power.",
    "Gain 1 Honor for each Construct you control.",
    "Gain Honor equal to its cost.",
    "Draw two cards, then discard a card.",
    "You may banish a card in your hand or discard pile.",
    "You may banish a card in the center row.",
    "You may pay 2 Runes to draw a card.",
    "You may discard a card. If you do, gain 2 Power.",
    "If you have played another Hero this turn, gain 2 Power.",
    "Gain 1 Rune. If you control 2 or more Constructs, gain 3 Runes instead.",
    "Acquire a Hero with cost 3 or less and put it on top of your deck.",
    "Defeat a Monster with cost 4 or less without paying its cost.",
    "Return a Construct from your discard pile to your hand.",
    "Copy the effect of a Hero you played this turn.",
    "The next Construct you acquire this turn costs 1 less.",
    "Heroes in the center row cost 1 less this turn.",
    "The next time you defeat a Monster this turn, gain 2 Honor.",
    "Choose one: Gain 2 Runes or draw a card.",
    "Each opponent must destroy a Construct they control.",
    "Target opponent discards a card at random.",
    "Each opponent loses 2 Honor.",
    "Steal 2 Honor from an opponent.",
    "Take a card at random from each opponent's hand.",
    "Look at the top 3 cards of your deck. Put one into your hand and discard the rest.",
    "Reveal the top card of the center deck. If it is a Monster, defeat it.",
    "Shuffle your discard pile into your deck.",
    "Roll a die. On 4 or more, gain 3 Power.",
    "Once per turn, gain 1 Rune.",
    "When you play a Hero, gain 1 Honor.",
    "When you acquire this, put it on top of your deck.",
    "At the start of your turn, put a Charge counter on this.",
    "You may remove 3 Charge counters from this to draw a card.",
    "At the start of your next turn, draw a card.",
    "You may discard this from your hand to gain 2 Power.",
    "This costs 1 less for each Construct you control.",
    "This is worth 1 Honor for each Hero you own.",
    "You cannot acquire cards from the center row in your first turn.",
    "Take an extra turn after this one.",
)


def complaint(text: str, kind: Kind, vocabulary: Vocabulary, own_name: str) -> str:
    tokens = tokens_of(text.rstrip(". "), vocabulary, own_name)
    farthest = GRAMMAR.read("card", tokens, vocabulary, thorough=True).farthest
    stops_at = tokens[farthest].start if farthest < len(tokens) else len(text.rstrip(". "))
    start = max(text.rfind(sign, 0, stops_at) for sign in ".;") + 1
    end = min(found if (found := text.find(sign, stops_at)) >= 0 else len(text) for sign in ".;")
    word = match[0] if (match := WORD.match(text, stops_at, end)) else ""
    before, after = text[start:stops_at].lstrip(), text[stops_at + len(word) : end]

    def works(sentence: str) -> bool:
        return len(sentence) <= LONGEST_SENTENCE and bool(
            read(f"{text[:start]} {sentence}", kind, vocabulary, own_name).effects
        )

    own_words = Wording(vocabulary)
    place = f'after "{" ".join(before.split()[-4:])}"' if before else "at the start"
    strange = bool(word) and not is_all_known(word) and fold(word) not in vocabulary.factions
    fault = (
        f"{quoted(word)} {place} {'is not an effect word' if strange else 'does not fit there'}"
        if word
        else f"it stops too soon, {place}"
    )
    for sentence in filter(works, _repairs(before, word, after, strange, vocabulary)):
        return f"{fault}. Did you mean {_shown(own_words(sentence))}?"
    if strange and works(f"{before}non-trophy{after}"):
        return f"{fault}. If it is a faction, {DECLARING_A_FACTION.format(fold(word))}"
    if strange and works(f"{before}insight{after}"):
        return f"{fault}. If it is a resource, declare it in a TOML file, under [names] or [resources]"
    if strange and not before and re.fullmatch(r" *\w* *\d* *(:.*|\(.*)?", after):
        return f"{fault}. If it is a keyword, say what it stands for in a TOML file, under [keywords]"
    return f"{fault}. The nearest wording that works is like {_shown(own_words(_most_like(before + word + after)))}"


def _shown(sentence: str) -> str:
    return f'"{" ".join(sentence.split())}"'


def _repairs(before: str, word: str, after: str, strange: bool, vocabulary: Vocabulary) -> Iterator[str]:
    """One word is respelt, or else one that is often left out is put in."""
    own = [*vocabulary.factions, *(name for name, _ in vocabulary.resources), *dict(vocabulary.renamed).values()]
    known = sorted({*own, *GRAMMAR.words, *map(plural, ("rune", "card", "hero", "construct", "monster"))})
    alike = difflib.get_close_matches(fold(word), known, 3, SPELT_ALIKE) if strange else []
    for other in [*filter(None, [SYNONYMS.get(fold(word))]), *alike]:
        yield before + (other.capitalize() if word[0].isupper() else other) + after
    for missing in OFTEN_MISSING * (not strange):
        following = word.capitalize() if missing == "." else word
        yield f"{before.rstrip()}{' ' * missing[0].isalnum()}{missing}{' ' * following[:1].isalnum()}{following}{after}"


def _most_like(sentence: str) -> str:
    words = re.findall(r"[a-z]+", sentence[:LONGEST_SENTENCE].lower())
    return max(
        EXAMPLES, key=lambda each: difflib.SequenceMatcher(None, words, re.findall(r"[a-z]+", each.lower())).ratio()
    )
