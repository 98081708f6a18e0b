"""Batches of games: threads and clusters, run folders, and resuming."""
