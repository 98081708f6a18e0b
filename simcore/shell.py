"""A command as it must be typed on this system."""

import shlex
import sys
from collections.abc import Sequence

import mslex


def command_text(words: Sequence[str]) -> str:
    return mslex.join(list(words)) if sys.platform == "win32" else shlex.join(words)
