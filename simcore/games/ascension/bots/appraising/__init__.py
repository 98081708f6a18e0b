"""Reads from a card's effects what it does for its owner, so that a policy can judge a card it has never seen."""
