"""A person against the bots."""
