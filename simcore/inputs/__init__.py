"""Reading what designers write: sheets, TOML files and `--change` edits, each value with its place."""
