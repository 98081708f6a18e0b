"""The analysis of Ascension."""

# The functions that it adds to `analysis`, each with its module.
PUBLIC = {"atlas": "study.atlas"}
