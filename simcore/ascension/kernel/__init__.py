"""Ascension's compiled kernel. It imports nothing from the project but `simcore.kernel`."""
