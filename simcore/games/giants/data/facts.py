"""What the sources say of values that they do not give. No single range can hold these, since each spans several."""

from collections.abc import Iterator, Sequence

from simcore.games.giants.data.model import RACES, UNITS, Components, read_face

SEEN_HITS = (3, 4)  # on some face: rules summary, and rulebook p. 16
HILL_FORTITUDES = (2, 3)  # of some side: the casualties of rulebook p. 18


def contradictions(game: Components) -> Iterator[tuple[str, Sequence[str]]]:
    """Each fact that these components break, with the sections that could mend it."""
    dice = [game.dice.standard, *(race.die for race in game.races.values())]
    for hits in set(SEEN_HITS) - {read_face(face).hits for die in dice for face in die}:
        yield f"some die has a face of {hits} hits", ["dice", *RACES]
    hill = [unit for name in UNITS if (unit := getattr(game.hill, name))]
    for fortitude in set(HILL_FORTITUDES) - {
        side for unit in hill for side in (unit.fortitude, unit.wounded_fortitude)
    }:
        yield f"some hill side has Fortitude {fortitude}", ["hill"]
    for name, race in game.races.items():
        for champion in filter(None, (race.champion, race.second_champion)):
            if race.elite and (champion.strength < race.elite.strength or champion.fortitude < race.elite.fortitude):
                yield f"a {name} champion is no weaker than an elite", [name]
