"""The parts of a report that any game has."""
