"""Dominion, second edition: the base game for two to four players."""

from pathlib import Path

from simcore.rules import Rules

from . import features, turns, words
from .cards import BASIC_NAMES, NAMES, VERBS
from .config import Config
from .state import State, score

GAME = Rules(
    name="dominion",
    credit="Dominion is by Donald X. Vaccarino, and is published by Rio Grande Games. This model is unofficial.",
    config=Config,
    state=State,
    players=(2, 3, 4),
    deal=turns.deal,
    mover=turns.mover,
    on_turn=turns.on_turn,
    moves=turns.moves,
    apply=turns.apply,
    score=score,
    tiebreak=turns.tiebreak,
    redeal=turns.redeal,
    features=features.features,
    position=features.position,
    styles=("chosen_draw",),
    policies=Path(__file__).with_name("policies"),
    panel=("second", "tuned:errors=10%"),
    pieces=NAMES,
    piece_noun="card",
    basic_pieces=BASIC_NAMES,
    in_game=turns.in_game,
    supply="left",
    give=turns.give,
    piece_of=turns.piece_of,
    verbs=VERBS,
    verb_of=turns.verb_of,
    words=words.words,
    label=words.label,
    view=words.view,
)
