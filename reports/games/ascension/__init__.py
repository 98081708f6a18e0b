"""Ascension's part of each report."""
