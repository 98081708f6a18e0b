"""Fits a policy's weights to a game."""
