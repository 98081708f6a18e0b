"""The steps of a study of Assault of the Giants."""
