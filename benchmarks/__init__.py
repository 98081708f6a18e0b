"""Measurements of speed, memory and playing strength. Run each from the project's root with `python -m`."""
