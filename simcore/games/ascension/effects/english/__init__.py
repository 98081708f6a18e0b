"""Writes an effect as card text, which loads again as the same effect."""
