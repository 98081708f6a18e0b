"""A folder for each built-in game, with its `hooks`."""
