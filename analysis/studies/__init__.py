"""The balance study. Each game's package lists its own `STEPS`, its `PANEL` of other bots, and a budget `SCALE`."""
