"""Refuses effects that are grammatical but could not work as written on their card."""
