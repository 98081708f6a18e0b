"""A policy of weights as a file that a person can read and edit, and that `--policy` takes."""

import json
import textwrap
from collections.abc import Iterable

from simcore.game import Game
from simcore.inputs.documents import FILE_FORMAT
from simcore.policies import UNTRAINED, Bot, Policy
from simcore.problems import printable

COMMENT = textwrap.TextWrapper(120, "# ", "#   ", break_long_words=False, break_on_hyphens=False)


def policy_text(game: Game, policy: Policy, paragraphs: Iterable[str]) -> str:
    """`paragraphs` become the comment at its head."""
    lines = [line for text in paragraphs for line in COMMENT.wrap(printable(text)) or ["#"]]
    lines += [f'game = "{game.name}"', f"format = {FILE_FORMAT}"]
    lines += [f'style = "{policy.style}"'] * (policy.style != UNTRAINED)
    if isinstance(policy, Bot) and policy.network:
        rows = (f"{json.dumps(name)} = {json.dumps(row)}" for name, row in policy.network.items())
        return "\n".join([*lines, "", "[network]", *rows]) + "\n"
    column = max(map(len, game.weights)) + len(" = -00.000")
    for role, weights in policy.tables.items():
        lines += ["", f"[{role}]"]
        lines += [
            f"{f'{name} = {weights[name]!r}':{column}}  # {weight.meaning}" for name, weight in game.weights.items()
        ]
    return "\n".join(lines) + "\n"
