"""The analysis of Assault of the Giants."""
