"""The policies of Assault of the Giants: their tables in Python, and the decisions in `kernel`."""
