"""What a kernel counts for `evenhand check`: choices that depend on hidden things, and forks that end differently."""

from simcore.kernel.jit import kernel
from simcore.kernel.records import Record
from simcore.kernel.streams import Stream

FORK_EVERY = 13  # decisions
MODULUS, BASE = (1 << 31) - 1, 1_000_003


class Audit(Record):
    on: bool
    decisions: int
    peeks: int
    forks: int
    strays: int
    expecting: bool
    expected: int  # how the latest fork of this game ended
    rng: Stream


@kernel
def note_decision(audit: Audit, same_when_redealt: bool) -> bool:
    """Says whether a fork is to be played out from here."""
    audit.decisions += 1
    audit.peeks += not same_when_redealt
    return audit.decisions % FORK_EVERY == 1


@kernel
def note_end(audit: Audit, ending: int, original: bool) -> None:
    audit.strays += audit.expecting and audit.expected != ending
    audit.forks += not original
    audit.expecting, audit.expected = not original, ending


@kernel
def with_score(digest: int, score: int) -> int:
    return (digest * BASE + score) % MODULUS
