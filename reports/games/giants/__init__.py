"""The part of each report that belongs to Assault of the Giants."""
