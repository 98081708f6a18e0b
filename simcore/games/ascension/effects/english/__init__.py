"""Reads an effect back in plain English, spelling out what the language leaves implicit."""
