"""Whether a command asks for the same work as the one that it is to finish."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from simcore.problems import listing, refuse
from simcore.setups import Setup

Inputs = dict[str, Any]  # all that decides the results, each part under the name that a message gives it


def inputs_of(setup: Setup) -> Inputs:
    return {
        "the game": setup.game.name,
        "the rules version": setup.game.rules_version,
        "--players": setup.players,
        "the data": digest([setup.data]),
        "the policies": digest(setup.policies),
    }


def digest(models: Iterable[BaseModel]) -> dict[str, str]:
    content = json.dumps([model.model_dump(mode="json") for model in models], sort_keys=True)
    return {"sha256": hashlib.sha256(content.encode()).hexdigest()}


def check_resumable(resume: bool, overwrite: bool) -> None:
    if resume and overwrite:
        raise refuse("--resume", "keeps what is at --out, and --overwrite replaces it. Give one of them")


def check_same(folder: Path, then: Mapping[str, Any], now: Mapping[str, Any], command: str | None) -> None:
    differing = [name for name in now if then.get(name) != now[name]]
    if "the game" in differing:
        differing = ["the game"]
    if differing:
        shown = [
            name if isinstance(now[name], dict) else f"{name} ({then.get(name)} then, {now[name]} now)"
            for name in differing
        ]
        cited = f". Its command was: {command}" if command else ""
        raise refuse(folder, f"cannot be resumed with another setup. It differs in {listing(shown)}{cited}")
