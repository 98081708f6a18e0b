"""Ascension's policies: the appraisal of cards in Python, and the decisions in `kernel`."""
