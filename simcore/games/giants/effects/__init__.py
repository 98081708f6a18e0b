"""The language of rewards, abilities, requirements and cards."""
