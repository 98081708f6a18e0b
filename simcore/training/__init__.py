"""Fits a policy's weights by playing. It is here because loading a game can need it."""
