"""Reads an export of the BG Stats app, which may hold the plays of any number of games."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import AliasGenerator, BaseModel, BeforeValidator, ConfigDict, ValidationError
from pydantic.alias_generators import to_camel

from analysis.playtesting.records import Noted, NotedGame, Playtests, UnreadableError
from simcore.inputs.files import read_bytes
from simcore.problems import Problem, quoted, refuse, some_of

MAX_FILE_BYTES = 100_000_000
TERM = r"[+-]?[0-9]{1,9}(?:\.[0-9]+)?"


def _sum(value: Any) -> Any:
    """The app keeps a score as it was typed, which may be a sum."""
    text = re.sub(r"\s", "", str("" if value is None else value))
    if text and not re.fullmatch(rf"{TERM}(?:(?=[+-]){TERM})*", text):
        raise ValueError("not a number")
    return sum(map(float, re.findall(TERM, text))) if text else None


class Part(BaseModel):
    model_config = ConfigDict(alias_generator=AliasGenerator(to_camel), coerce_numbers_to_str=True, allow_inf_nan=False)


class PlayerScore(Part):
    score: Annotated[float | None, BeforeValidator(_sum)] = None
    winner: bool | None = None
    start_player: bool | None = None
    seat_order: int | None = None  # from 1, or 0 if it was not noted
    role: str | None = None


class Expansion(Part):
    game_ref_id: str


class Play(Part):
    player_scores: list[PlayerScore]
    rounds: float | None = None  # or 0
    ignored: bool | None = None
    expansion_plays: list[Expansion] | None = None


def read_export(path: Path, playtests: Playtests) -> None:
    try:
        document = json.loads(read_bytes(path, MAX_FILE_BYTES))
        plays = [(play, str(play.get("gameRefId"))) for play in document["plays"]]
        titles = {str(game["id"]): str(game["name"]) for game in document.get("games") or ()}
    except (ValueError, RecursionError) as error:
        raise refuse(path, f"cannot be read as JSON ({error})") from None
    except (TypeError, KeyError, AttributeError):
        raise refuse(path, 'is not an export of BG Stats, which has a list of "plays"') from None
    played = {reference: titles.get(reference, "") for _, reference in plays}
    ours = {reference for reference, title in played.items() if playtests.is_title(title)}
    if not ours and (len(played) > 1 or any(played.values())):
        found = some_of([quoted(title or "a game with no name") for title in played.values()])
        raise refuse(path, f"has no play of {playtests.setup.edition.title}. Its plays are of {found}")
    for number, (play, reference) in enumerate(plays, 1):
        if reference in ours or not ours:
            try:
                playtests.add(_game(f"{path}, play {number}", play, played[reference], titles))
            except UnreadableError as cause:
                playtests.left_out.append(Problem(f"{path}, play {number}", str(cause)))
    if ours and (others := sum(reference not in ours for _, reference in plays)):
        playtests.notes.append(Problem(str(path), f"passed over {others:,} of its plays, which are of other games"))


def _game(place: str, given: Any, title: str, titles: Mapping[str, str]) -> NotedGame:
    try:
        play = Play.model_validate(given)
    except ValidationError as error:
        field = [part for part in error.errors()[0]["loc"] if isinstance(part, str)][-1]
        raise UnreadableError(f"its {field} cannot be read") from None
    if play.ignored:
        raise UnreadableError("the app is set to ignore it for statistics")
    if not play.player_scores:
        raise UnreadableError("it has no players")
    orders = [each.seat_order for each in play.player_scores]
    first = 0 if sorted(order or 0 for order in orders) == list(range(len(orders))) and None not in orders else 1
    players = [
        Noted(
            seat=order - first if order is not None and order >= first else None,
            side=each.role or "",
            score=each.score,
            won=each.winner,
            started=bool(each.start_player),
        )
        for each, order in zip(play.player_scores, orders, strict=True)
    ]
    sets = [title, *(titles.get(each.game_ref_id, "unknown") for each in play.expansion_plays or ())]
    return NotedGame(place, players, rounds=play.rounds or None, sets=", ".join(sets))
