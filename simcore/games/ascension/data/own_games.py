"""Whether a designer's files change Ascension or make a game of their own, and which built-in cards that leaves."""

from collections.abc import Mapping, Sequence

from simcore.games.ascension.data.boxes import Fields, text_of
from simcore.games.ascension.data.declaring import Declarations, mentioned
from simcore.games.ascension.effects.vocabulary import FACTIONS, Vocabulary
from simcore.games.ascension.rules.limits import MAX_FACTIONS
from simcore.problems import fold, listing, raise_any, refuse


def settled(
    cards: dict[str, Fields], printed: Mapping[str, Fields], declarations: Declarations, other_texts: Sequence[str]
) -> tuple[bool, Vocabulary]:
    """Whether it is a game of their own, and its vocabulary.

    The built-in cards that are out of the game are taken out of `cards` if it is, or if their factions need the room.
    """
    dealt = [
        fold(text_of(printed[key], "pile")) for key in printed if key in cards and text_of(cards[key], "copies") != "0"
    ]
    is_own_game = not dealt or (bool(declarations.title) and "center" not in dealt)
    own = [
        card
        for key, card in cards.items()
        if key not in printed or text_of(card, "effect") != text_of(printed[key], "effect")
    ]
    texts = [
        *(text_of(card, "effect") for card in own),
        *other_texts,
        *(str(each.value) for each in declarations.keywords.values()),
    ]
    factions: Sequence[str] = FACTIONS
    if is_own_game or len(FACTIONS) + len(declarations.factions) > MAX_FACTIONS:
        _drop_unused(cards, printed, other_texts)
        words = fold(
            " ".join([*texts, *(text_of(card, key) for card in cards.values() for key in ("faction", "effect"))])
        )
        factions = [name for name in FACTIONS if name in words.replace("the void", "")]
    if len(factions) + len(declarations.factions) > MAX_FACTIONS:
        counted = f", with {listing(factions)}," * bool(factions)
        total = len(factions) + len(declarations.factions)
        cause = f"a game can have {MAX_FACTIONS} factions, and this one{counted} has {total}"
        raise refuse(list(declarations.factions.values())[-1], cause)
    built_in = (
        (text_of(card, "effect") for card in cards.values() if card not in own) if any(declarations.own_words()) else ()
    )
    raise_any(list(declarations.check(" ".join(built_in))))
    names = (text_of(card, "name") for card in cards.values())
    return is_own_game, declarations.vocabulary(factions, mentioned(names, texts) if any(texts) else ())


def _drop_unused(cards: dict[str, Fields], printed: Mapping[str, Fields], other_texts: Sequence[str]) -> None:
    unused = {key for key in printed if key in cards and text_of(cards[key], "copies") == "0"}
    said = fold(
        " ".join([*other_texts, *(text_of(card, "effect") for key, card in cards.items() if key not in unused)])
    )
    for key in unused:
        if key not in said:
            del cards[key]
