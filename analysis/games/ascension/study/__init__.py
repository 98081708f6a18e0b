"""The steps of a study of Ascension."""
