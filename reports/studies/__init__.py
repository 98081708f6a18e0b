"""The report of a study. Each game has a module with its own `add_to` and `METHODS`."""
