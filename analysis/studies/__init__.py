"""The balance study."""
