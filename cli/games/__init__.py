"""The commands that only one game has. Each game's package lists its `COMMANDS`."""
