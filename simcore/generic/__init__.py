"""What the toolkit makes of a game's `Rules`: its data, its bots and its logs."""
